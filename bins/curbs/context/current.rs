//! The part of the brief that changes: the working tree, and the last test and CI verdicts.

use curbs::policy::Policy;
use serde::Serialize;

/// A fact, or why it could not be had. One missing fact does not cost the agent the others.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Known<T> {
    Value(T),
    Unknown { unknown: String },
}

impl<T> From<anyhow::Result<T>> for Known<T> {
    fn from(result: anyhow::Result<T>) -> Self {
        result.map_or_else(|error| Self::Unknown { unknown: format!("{error:#}").replace('\n', " ") }, Self::Value)
    }
}

#[derive(Serialize)]
pub struct Current {}

impl Current {
    pub fn gather(_: &Policy) -> Self {
        Self {}
    }

    pub fn lines(&self) -> Vec<String> {
        Vec::new()
    }

    pub fn pointers(&self) -> Vec<String> {
        Vec::new()
    }
}
