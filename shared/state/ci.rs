//! The last fetched CI verdict, and the logs that came with it.

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::output::Store;
use crate::policy::Project;

/// The folder under `.curbs/`.
pub const AREA: &str = "ci";
const RECORD: &str = "last.json";

/// What fetch-ci last found. The agent can edit the record, so it proves nothing.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Fetched {
    /// The first line of the report, such as `FAIL acme/shop main 1a2b3c4: 1 of 3 jobs failed`.
    pub verdict: String,
    pub commit: String,
    pub branch: Option<String>,
    pub fetched_at: Timestamp,
    /// The logs that `fetch-ci log` reads.
    pub logs: Vec<SavedLog>,
}

/// A job's whole log, redacted.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct SavedLog {
    pub job_id: u64,
    pub job_name: String,
    /// Relative to the project's root.
    pub path: String,
    pub lines: usize,
}

/// The last verdict fetched in this project, if any.
pub fn last(project: &Project) -> Result<Option<Fetched>> {
    Store::open(project, AREA)?.map_or(Ok(None), |store| store.load(RECORD))
}

pub fn record(project: &Project, fetched: &Fetched) -> Result<()> {
    Store::create(project, AREA)?.save(RECORD, fetched)
}
