//! The reasons why evidence about a commit is not complete.

use std::fmt;

use curbs::output::words;

use crate::model::short;

/// Each one rules out a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A source of evidence, and why it could not be read.
    Unread(String),
    Conflicts,
    /// The branch has moved on to this commit, which has no run.
    NewerCommit(String),
    /// The name of a required check.
    NotReported(String),
    /// The names of what passed, none of which is the branch's CI.
    NotTested(Vec<String>),
    /// Only other services have answered, and CI may be about to start.
    NotStarted,
    /// A pipeline of a temporary merge whose parents are not known.
    UnknownMerge(u64),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unread(what) => write!(f, "could not read {what}"),
            Self::Conflicts => f.write_str("the pull request has conflicts, so its CI has not run"),
            Self::NewerCommit(commit) => write!(f, "the branch is at {}, which has no CI run yet", short(commit)),
            Self::NotReported(name) => write!(f, "the required check {name} has not reported"),
            Self::NotTested(passed) => {
                write!(f, "no CI tested this commit; all that passed is {}", words::some_of(passed.iter().cloned()))
            }
            Self::NotStarted => f.write_str("no CI run has started yet"),
            Self::UnknownMerge(id) => write!(f, "could not read which commit pipeline {id} merged"),
        }
    }
}
