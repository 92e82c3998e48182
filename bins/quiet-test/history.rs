//! Remembers each failed test until it passes, for `--failed`, and for saying that a failure is not new.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use anyhow::{Result, bail};
use curbs::output::{Store, clean};
use curbs::policy::Policy;
use curbs::state::tests::{AREA, Record};
use curbs::{Error, files};
use regex::Regex;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use crate::receipt::Tested;
use crate::report::{Failed, Report, Verdict};
use crate::selection::{Build, Selection, TestId, WILDCARD};
use crate::suites::Suite;
use crate::tally::Tally;

const FAILING: &str = "failing.json";

/// Redaction numbers its masks when one run has several secrets.
static NUMBERED_MASK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\[redacted #\d+\]").expect("the pattern is valid"));

#[derive(Serialize, Deserialize)]
struct Failing {
    suite: Suite,
    /// It is redacted like all that is saved, so the test is recognised by its fingerprint.
    id: TestId,
    fingerprint: String,
    build: Build,
    /// Set if it was seen to fail before the work in hand began.
    before_changes: Option<Sighting>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Sighting {
    tree: String,
    /// `at 1a2b3c4`, or `in the first run`.
    when: String,
}

/// What one run learns about the tests that were failing.
pub struct History {
    failing: Vec<Failing>,
    /// The suites and fingerprints of those that no longer fail.
    mended: HashSet<(String, String)>,
    is_first_run: bool,
}

impl History {
    pub fn load(store: &Store) -> Self {
        let is_first_run = matches!(Record::load(store), Ok(None));
        Self { failing: load(store).unwrap_or_default(), mended: HashSet::new(), is_first_run }
    }

    pub fn is_empty(&self) -> bool {
        self.failing.is_empty()
    }

    /// A test is mended when it passes, or when a run that would have had it no longer finds it failing.
    pub fn note(&mut self, suite: &Suite, selection: &Selection, tally: &Tally) {
        let passed: HashSet<_> = tally.passed_ids.iter().flatten().map(fingerprint).collect();
        let asked_for: HashSet<_> = selection.tests.iter().filter(|_| selection.is_rerun).collect();
        for test in self.failing.iter().filter(|test| test.suite.runner == suite.runner && test.suite.dir == suite.dir)
        {
            // A race, or a tagged test's failure, is not mended by a run that is built without it.
            let is_built_alike = test.build == selection.build || test.build == Build::default();
            let was_in_reach = test.suite == *suite && test.build == selection.build && !selection.is_partial();
            let is_gone = tally.ran_to_the_end() && (was_in_reach || asked_for.contains(&test.id));
            if is_gone || (is_built_alike && passed.contains(&test.fingerprint)) {
                self.mended.insert(test.key());
            }
        }
    }

    /// Saves the tests that are failing now, and labels those of the report that were failing before.
    pub fn save(self, policy: &Policy, store: &Store, tested: Option<&Tested>, report: &mut Report) -> Result<()> {
        let sighting = tested.filter(|_| !report.failures.is_empty()).and_then(|tested| self.sighting(policy, tested));
        let trees: Vec<_> = tested.iter().flat_map(|tested| [tested.digest_before(), tested.digest()]).collect();
        // Another run may have ended since this one began.
        let _lock = files::lock(store.path())?;
        let mut earlier: HashMap<_, _> = load(store).into_iter().flatten().map(|test| (test.key(), test)).collect();
        let mut failing = Vec::new();
        for failed in &mut report.failures {
            let mut test = Failing::of(failed);
            let seen = earlier.remove(&test.key()).and_then(|known| known.before_changes);
            if let Some(Sighting { when, .. }) = seen.as_ref().filter(|seen| !trees.contains(&seen.tree)) {
                let other = failed.failure.label.take().map(|label| format!("; {label}")).unwrap_or_default();
                failed.failure.label = Some(format!("already failed {when}, before these changes{other}"));
            }
            test.before_changes = seen.or_else(|| sighting.clone());
            failing.push(test);
        }
        let is_full_pass = report.verdict == Verdict::Pass && !report.partial;
        earlier.retain(|key, test| !(self.mended.contains(key) || is_full_pass && test.build == Build::default()));
        // A test that has now failed under another runner is rerun with that one alone.
        let runners: HashMap<_, _> =
            failing.iter().map(|test| ((&test.suite.dir, &test.fingerprint), test.suite.runner)).collect();
        earlier.retain(|_, test| {
            runners.get(&(&test.suite.dir, &test.fingerprint)).is_none_or(|runner| *runner == test.suite.runner)
        });
        let mut unsettled: Vec<_> = earlier.into_values().collect();
        unsettled.sort_by(|a, b| a.id.cmp(&b.id));
        failing.extend(unsettled);
        store.save(FAILING, &failing)
    }

    /// What this run shows, if it tested the project as it was before the work in hand.
    fn sighting(&self, policy: &Policy, tested: &Tested) -> Option<Sighting> {
        const SHORT_ID: usize = 7;
        let commit = tested.clean_commit(policy).map(|commit| format!("at {}", &commit[..SHORT_ID]));
        let when = commit.or_else(|| self.is_first_run.then(|| "in the first run".into()))?;
        Some(Sighting { tree: tested.digest(), when })
    }
}

impl Failing {
    fn of(failed: &Failed) -> Self {
        // Saving drops invisible characters, and the name must still match afterwards.
        let visible = |character: char| match character.to_string() {
            text if clean(&text) == text => text,
            _ => WILDCARD.to_owned(),
        };
        let name = failed
            .id
            .name
            .as_ref()
            .map(|name| if clean(name) == *name { name.clone() } else { name.chars().map(visible).collect() });
        Self {
            suite: failed.suite.clone(),
            id: TestId { name, ..failed.id.clone() },
            fingerprint: fingerprint(&failed.id),
            build: failed.build.clone(),
            before_changes: None,
        }
    }

    fn key(&self) -> (String, String) {
        (self.suite.label(), self.fingerprint.clone())
    }
}

fn fingerprint(id: &TestId) -> String {
    let parts = [&id.path, &id.unit, &id.name].map(|part| part.as_deref().unwrap_or_default());
    hex::encode(&digest(&SHA256, parts.join("\0").as_bytes()).as_ref()[..8])
}

fn load(store: &Store) -> Option<Vec<Failing>> {
    let mut failing: Vec<Failing> = store.load(FAILING).ok().flatten()?;
    for name in failing.iter_mut().filter_map(|test| test.id.name.as_mut()).filter(|name| name.contains(" #")) {
        *name = NUMBERED_MASK.replace_all(name, WILDCARD).into_owned();
    }
    Some(failing)
}

/// The failing tests, by suite. The agent can edit their record, so it is checked as arguments are.
pub fn reruns(policy: &Policy, all: &[Suite], selection: &Selection) -> Result<Vec<(Suite, Selection)>> {
    let failing = match Store::open(policy.project(), AREA)?.as_ref().and_then(load) {
        Some(failing) => failing,
        None => Report::load_last(policy)?.0.failures.iter().map(Failing::of).collect(),
    };
    let mut steps: Vec<(Suite, Selection)> = Vec::new();
    let mut exists = HashMap::new();
    for test in failing {
        let path = policy.project().root().join(&test.suite.dir);
        let place = (path.clone(), test.id.path.clone());
        if !exists.contains_key(&place) {
            let dir = policy.permit_test_path(&path)?;
            let file =
                policy.permit_test_path(&dir.join(format!("./{}", test.id.path.as_deref().unwrap_or_default())))?;
            exists.insert(place.clone(), file.exists());
        }
        if !exists[&place] {
            continue;
        }
        let known = all.iter().find(|suite| **suite == test.suite).cloned();
        let suite = known.unwrap_or_else(|| Suite::new(test.suite.runner, &test.suite.dir));
        let build = if selection.build == Build::default() { test.build.checked()? } else { selection.build.clone() };
        match steps.iter_mut().find(|(other, rerun)| *other == suite && rerun.build == build) {
            Some((_, rerun)) => rerun.tests.push(test.id),
            None => steps.push((suite, Selection { build, ..selection.for_rerun(vec![test.id]) })),
        }
    }
    if steps.is_empty() {
        let has_passed = Report::load_last(policy)?.0.verdict == Verdict::Pass;
        let ending = if has_passed { "" } else { ", which went wrong outside its tests" };
        let none = Error::no_answer(format!("no test failed in the last run{ending}"));
        bail!(none.hint("run `quiet-test` to run them all"));
    }
    Ok(steps)
}
