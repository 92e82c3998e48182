//! The source lines that errors name, at the commit that was tested.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};
use curbs::encoding;
use curbs::failures::excerpt::Line;
use curbs::output::{redact, visible, words};
use curbs::policy::Policy;

use crate::bundle::{Failure, Source};
use crate::checkout::Checkout;
use crate::model::{Kind, Run, short};
use crate::places::{self, Files};
use crate::providers::{Gaps, Provider};

const MAX_PLACES: usize = 5;
const MAX_PLACES_BESIDE_TESTS: usize = 3;
const CONTEXT: usize = 3;
const WORKFLOW_LINES: usize = 60;
const LONGEST_LINE: usize = 200;

pub struct Reader<'a> {
    pub provider: &'a dyn Provider,
    pub policy: &'a Policy,
    pub checkout: Option<&'a Checkout>,
    /// No request is made once this many have been.
    pub max_requests: usize,
    /// Paths known to be in the repository, for when its tree cannot be listed.
    pub changed: Vec<String>,
    /// The files that any error names, shown or not.
    pub named: Vec<String>,
    pub texts: HashMap<(String, String), Rc<str>>,
}

impl Reader<'_> {
    pub fn add_to(&mut self, failure: &mut Failure, run: &Run, gaps: &mut Gaps) {
        if failure.kind == Kind::BadWorkflow && failure.jobs.total == 0 {
            let source = run.file.as_ref().map(|path| self.source(run, &run.commit, path, None));
            failure.sources = source
                .and_then(|source| gaps.attempt("the workflow file", source))
                .into_iter()
                .collect::<Vec<_>>()
                .into();
            return;
        }
        let places = places::named_by(failure);
        if places.is_empty() || !failure.kind.is_fault() {
            return;
        }
        let commit = failure.merge.clone().unwrap_or_else(|| run.commit.clone());
        let files = self.files(run, &commit);
        let max_places = if failure.is_told_by_tests() { MAX_PLACES_BESIDE_TESTS } else { MAX_PLACES };
        let mut tried = 0;
        for (path, line) in
            places.iter().filter_map(|(path, line)| Some((files.resolve(path, &run.repository)?, *line)))
        {
            let covers =
                |source: &Source| source.path == path && source.line.is_some_and(|at| at.abs_diff(line) <= CONTEXT);
            let is_link = !files.complete && self.checkout.is_some_and(|local| local.is_link(&path));
            if tried < max_places && !is_link && !failure.sources.items.iter().any(covers) {
                tried += 1;
                let could_ask = self.has_requests_left();
                let source = self.tested_source(run, &commit, &path, line, gaps);
                // A guess at a path is wrong more often than it is worth a line.
                let was_guess = !files.complete && source.as_ref().is_err_and(|e| crate::http::status(e) == Some(404));
                // Having run out of requests is said once.
                if source.is_err() && !could_ask {
                    tried = max_places;
                }
                if !was_guess || (tried == 1 && path.contains('/')) {
                    gaps.attempt(&format!("source of {path}"), source)
                        .into_iter()
                        .for_each(|s| failure.sources.push(s));
                }
            }
            self.named.push(path);
        }
    }

    fn has_requests_left(&self) -> bool {
        self.provider.client().requests() < self.max_requests
    }

    fn files(&self, run: &Run, commit: &str) -> Files {
        let local = |commit: &str| self.checkout?.tree(commit);
        let listed = local(commit).or_else(|| self.has_requests_left().then(|| self.provider.tree(run, commit))?);
        if let Some(paths) = listed {
            return Files { paths, complete: true };
        }
        let nearby = local(&run.commit).or_else(|| local(&self.checkout?.head()?));
        let mut paths = [nearby.unwrap_or_default(), self.changed.clone()].concat();
        paths.sort();
        paths.dedup();
        Files { paths, complete: false }
    }

    /// A merge made for a pull request is deleted in time. Then its head is the next best thing.
    fn tested_source(&mut self, run: &Run, commit: &str, path: &str, line: usize, gaps: &mut Gaps) -> Result<Source> {
        self.source(run, commit, path, Some(line)).or_else(|error| {
            let source = (commit != run.commit).then(|| self.source(run, &run.commit, path, Some(line)).ok());
            let source = source.flatten().ok_or(error)?;
            gaps.note(format!("the tested merge {}: source is from the head, where lines may differ", short(commit)));
            Ok(source)
        })
    }

    fn source(&mut self, run: &Run, commit: &str, path: &str, line: Option<usize>) -> Result<Source> {
        let text = self.text(run, commit, path)?;
        let shown = line.map_or(1..=WORKFLOW_LINES, |line| line.saturating_sub(CONTEXT)..=line + CONTEXT);
        let length = text.lines().count();
        ensure!(line.is_none_or(|line| line <= length), "it has only {}", words::count(length, "line"));
        let numbered = (1..).zip(text.lines()).filter(|(number, _)| shown.contains(number));
        let lines = numbered.map(|(number, text)| Line { number, text: words::clip(&visible(text), LONGEST_LINE) });
        Ok(Source {
            path: path.to_owned(),
            line,
            commit: commit.to_owned(),
            lines: lines.collect(),
            total_lines: length,
        })
    }

    /// Redacted whole, since a window on a private key would not show its markers.
    fn text(&mut self, run: &Run, commit: &str, path: &str) -> Result<Rc<str>> {
        ensure!(!self.policy.secret_paths().is_secret(Path::new(path)), "it is a secret path");
        let key = (commit.to_owned(), path.to_owned());
        if let Some(text) = self.texts.get(&key) {
            return Ok(Rc::clone(text));
        }
        let bytes = match self.checkout.and_then(|local| local.file(commit, path)) {
            Some(bytes) => bytes,
            None => {
                ensure!(self.has_requests_left(), "not in the clone, and not fetched to save requests");
                self.provider.file(run, commit, path)?
            }
        };
        ensure!(!bytes.contains(&0), "it is not text");
        let text: Rc<str> = redact(&encoding::decode(&bytes)).into();
        self.texts.insert(key, Rc::clone(&text));
        Ok(text)
    }
}
