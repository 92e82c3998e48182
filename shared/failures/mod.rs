//! Pure readers of test reports and logs, and the one way that failures are shown.

mod causes;
pub mod excerpt;
pub mod junit;
mod trace;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use crate::text::Ends;
pub use causes::{Cause, Detail, group, render, render_with_source};

/// A test that failed, or a file that would not build or load.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub name: String,
    /// What went wrong, with expected and actual values and without the stack.
    pub message: String,
    /// The project's own frames, innermost first.
    pub frames: Vec<Frame>,
    /// What the test printed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// A few words that follow the name, such as `failed 2 of 5 runs`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl Failure {
    /// Splits what a runner said into message and frames. It knows the stacks of Rust, Python, Go,
    /// JavaScript and the JVM, and drops the frames of libraries.
    pub fn parse(name: impl Into<String>, text: &str) -> Self {
        let (message, frames) = trace::split(&crate::output::clean(text));
        Self { name: name.into(), message, frames, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    pub file: String,
    pub line: u32,
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
