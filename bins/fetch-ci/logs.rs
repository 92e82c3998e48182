//! Keeps the whole logs, redacted, under `.curbs/ci/`.

use std::io::{Read, Take};

use anyhow::{Context, Result};
use curbs::failures::excerpt::{self, Clock, Log};
use curbs::output::Store;
use curbs::policy::Project;
use curbs::state::ci::{self, Fetched, SavedLog};

use crate::bundle::{Bundle, LONGEST_EXCERPT};
use crate::model::Job;
use crate::providers::Gaps;

const PREFIX: &str = "job-";
const KEPT_LOGS: usize = 40;
const MAX_LOG_BYTES: u64 = 1 << 30;

pub fn file_name(job_id: u64) -> String {
    format!("{PREFIX}{job_id}.log")
}

pub fn capped<R: Read>(raw: R) -> Take<R> {
    raw.take(MAX_LOG_BYTES)
}

/// The logs of one fetch.
pub struct SavedLogs<'p> {
    project: &'p Project,
    saved: Vec<SavedLog>,
    first: Option<(u64, Log, Clock)>,
}

impl<'p> SavedLogs<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self { project, saved: Vec::new(), first: None }
    }

    /// Reads a raw log, saving it on the way. A log that cannot be saved is still read.
    pub fn read(&mut self, job: &Job, raw: impl Read, gaps: &mut Gaps) -> Result<(Log, Clock)> {
        let name = file_name(job.id);
        // Only a whole log may take the name, and the place of one that an earlier fetch saved.
        let draft = format!("{name}.{}.part", std::process::id());
        let store = || Store::create(self.project, ci::AREA);
        let mut file = store().and_then(|store| store.create_log(&draft));
        let (mut log, mut raw) = (Log::new(LONGEST_EXCERPT), capped(raw));
        let clock = excerpt::tidy(&mut raw, |block| {
            log.push(block);
            if let Ok(file) = &mut file {
                file.lines(block);
            }
        });
        let is_whole = clock.is_ok() && log.total_lines() > 0;
        let saved = file.and_then(|file| {
            let finished = file.finish();
            if is_whole && finished.is_ok() { store()?.rename(&draft, &name) } else { store()?.remove(&draft) }?;
            Ok(finished?)
        });
        let clock = clock.context("the download broke off")?;
        if raw.limit() == 0 {
            gaps.note(format!("the end of the log of {}: it is over {} MB", job.name, MAX_LOG_BYTES >> 20));
        }
        if gaps.attempt("saving logs", saved).is_some() && is_whole {
            let path = format!(".curbs/{}/{name}", ci::AREA);
            self.saved.push(SavedLog { job_id: job.id, job_name: job.name.clone(), path, lines: log.total_lines() });
        }
        Ok((log, clock))
    }

    /// Holds on to the first log of a fetch, which a green log may help to rank again.
    pub fn keep_for_ranking(&mut self, job: &Job, log: Log, clock: Clock) {
        self.first.get_or_insert((job.id, log, clock));
    }

    pub fn first_log(&self) -> Option<(u64, &Log, &Clock)> {
        self.first.as_ref().map(|(id, log, clock)| (*id, log, clock))
    }

    /// Lists the logs in the bundle, records its verdict, and removes old logs.
    pub fn close(self, bundle: &mut Bundle) {
        bundle.logs = self.saved.clone().into();
        let fetched = Fetched {
            verdict: crate::render::verdict(bundle),
            commit: bundle.commit.clone(),
            branch: bundle.branch.clone(),
            fetched_at: jiff::Timestamp::now(),
            logs: self.saved,
        };
        let prune = |()| Store::create(self.project, ci::AREA)?.prune(PREFIX, KEPT_LOGS);
        bundle.unavailable.attempt("saving logs", ci::record(self.project, &fetched).and_then(prune));
    }
}
