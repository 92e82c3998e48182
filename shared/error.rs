//! Exit codes, and errors that carry one together with a hint.

use std::fmt;

use serde::Serialize;

/// How a command ends. The numbers are part of the command-line contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    /// The work is done.
    Done = 0,
    /// The answer is no: tests failed, nothing matched, a check found problems.
    No = 1,
    /// The arguments make no sense.
    Usage = 2,
    /// Policy forbids the request.
    Refused = 3,
    /// There is no trustworthy answer: a crash, a timeout, the network.
    NoAnswer = 4,
    /// What was asked about has not finished.
    Running = 5,
}

/// A failure with its exit code. It travels inside [`anyhow::Error`], where any other error
/// counts as [`Exit::NoAnswer`].
#[derive(Clone, Debug, Serialize)]
pub struct Error {
    pub kind: Exit,
    pub message: String,
    /// What to run or ask for instead.
    pub hint: Option<String>,
}

impl Error {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Exit::Usage, message)
    }

    /// The message names what is refused and by which rule; add a [`hint`](Self::hint).
    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(Exit::Refused, message)
    }

    pub fn no_answer(message: impl Into<String>) -> Self {
        Self::new(Exit::NoAnswer, message)
    }

    pub fn new(kind: Exit, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None }
    }

    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Joins an error's chain of causes into one message, keeping the kind and hint found in it.
    pub fn flatten(error: &anyhow::Error) -> Self {
        let cause = error.downcast_ref::<Self>();
        Self {
            kind: cause.map_or(Exit::NoAnswer, |cause| cause.kind),
            message: format!("{error:#}"),
            hint: cause.and_then(|cause| cause.hint.clone()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The known word that `typed` most likely meant, for "did you mean" hints.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(typed, word), word))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}
