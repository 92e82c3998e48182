//! The first list of test runners, which `TestRunner` extends.
#![allow(deprecated)]

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::policy::Policy;
use crate::policy::tests::TestRunner;

#[deprecated(note = "quiet-test has more runners than this lists")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Runner {
    Cargo,
    Nextest,
    Pytest,
    Unittest,
    Go,
    Jest,
    Vitest,
    Node,
    Maven,
    Gradle,
    Npm,
    Make,
    Custom,
}

impl fmt::Display for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

fn released(runner: TestRunner) -> Option<Runner> {
    Runner::from_str(&runner.to_string(), false).ok()
}

impl Policy {
    /// The suites that policy names. It is an error if one has a runner that [`Runner`] lacks.
    #[deprecated(note = "quiet-test has more runners than `Runner` lists")]
    pub fn declared_suites(&self) -> Result<Vec<(Runner, PathBuf)>> {
        let convert = |(runner, dir)| Ok((released(runner).with_context(|| format!("unknown runner {runner}"))?, dir));
        self.test_suites()?.into_iter().map(convert).collect()
    }

    /// The runner that the project chooses over the detected one, if [`Runner`] has it.
    #[deprecated(note = "quiet-test has more runners than `Runner` lists")]
    pub fn preferred_runner(&self) -> Option<Runner> {
        self.test_runner().and_then(released)
    }
}
