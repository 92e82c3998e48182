//! The decision, over generated histories of one commit.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::model::{Check, JobResult};

#[path = "../../../tests/support/seeded.rs"]
mod seeded;

const EVENTS: [(&str, Role); 4] =
    [("push", Role::Tests), ("pull_request", Role::Tests), ("schedule", Role::Side), ("issues", Role::Unrelated)];
const JOB_STATES: [State; 9] = {
    use State::{Cancelled, Failed, Passed, Running, Skipped};
    [Passed, Passed, Passed, Passed, Skipped, Skipped, Failed, Cancelled, Running]
};

/// A run as it really went, and whether the API will list its jobs.
#[derive(Clone, Debug)]
struct Truth {
    workflow: u64,
    event: (&'static str, Role),
    branch: &'static str,
    jobs: [State; 2],
    has_readable_jobs: bool,
    /// A rerun keeps its id, so ids do not follow time.
    id: u64,
}

fn history(states: &'static [State]) -> impl Strategy<Value = Vec<Truth>> {
    let jobs = [select(states), select(states)];
    let branch = select(&["fix", "fix", "fix", "other"][..]);
    let run = (0..2_u64, select(&EVENTS[..]), branch, jobs, prop::bool::weighted(0.9), 0..100_u64);
    let run = run.prop_map(|(workflow, event, branch, jobs, has_readable_jobs, id)| Truth {
        workflow,
        event,
        branch,
        jobs,
        has_readable_jobs,
        id,
    });
    prop::collection::vec(run, 0..8)
}

/// The evidence as it is gathered: jobs are known only where they were asked for.
fn subject(history: &[Truth]) -> Subject {
    let worst_first = [State::Running, State::Cancelled, State::Failed, State::Passed];
    let run = |(time, truth): (i64, &Truth)| Run {
        id: truth.id * 100 + time.unsigned_abs(),
        state: worst_first.into_iter().find(|state| truth.jobs.contains(state)).unwrap_or(State::Skipped),
        workflow: truth.workflow,
        event: truth.event.0.into(),
        role: truth.event.1,
        branch: Some(truth.branch.into()),
        is_of_other_branch: truth.branch != "fix",
        started: jiff::Timestamp::from_second(time).unwrap(),
        ..Run::default()
    };
    let mut runs: Vec<_> = (0..).zip(history).map(run).collect();
    let wanted = needs_jobs(&runs);
    for (run, truth) in runs.iter_mut().zip(history) {
        let jobs = ["lint", "test"].into_iter().zip(truth.jobs);
        let jobs = jobs.map(|(name, state)| JobResult { name: name.into(), state });
        run.job_results = (truth.has_readable_jobs && wanted.contains(&run.id)).then(|| jobs.collect());
    }
    Subject { runs, ..Subject::default() }
}

/// Whether any job is running, or failed the last time that it ran to its end.
fn has_red_or_unfinished_work(history: &[Truth]) -> bool {
    let mut last = HashMap::new();
    for truth in history.iter().filter(|truth| truth.event.1 != Role::Unrelated) {
        for (job, state) in truth.jobs.into_iter().enumerate() {
            match state {
                State::Running => return true,
                State::Passed | State::Failed => last.insert((truth.workflow, truth.event.0, truth.branch, job), state),
                _ => None,
            };
        }
    }
    last.values().any(|state| *state == State::Failed)
}

fn has_own_pass(history: &[Truth]) -> bool {
    history
        .iter()
        .any(|truth| truth.event.1 == Role::Tests && truth.branch == "fix" && truth.jobs.contains(&State::Passed))
}

proptest! {
    #![proptest_config(seeded::config(18, 20_000))]

    #[test]
    fn no_pass_while_work_is_red_unfinished_or_unread(
        history in history(&JOB_STATES),
        check in select(&JOB_STATES[..]),
        is_unread in prop::bool::weighted(0.1),
    ) {
        let mut subject = subject(&history);
        subject.checks.push(Check { state: check, ..Check::default() });
        subject.obstacles.extend(is_unread.then(|| Obstacle::Unread("checks".into())));
        let state = decide(&subject).state;
        if state == State::Passed {
            prop_assert!(!has_red_or_unfinished_work(&history));
            prop_assert!(!is_unread && matches!(check, State::Passed | State::Skipped));
        }
        subject.runs.reverse();
        prop_assert_eq!(decide(&subject).state, state, "the order of the list must not matter");
    }

    #[test]
    fn passes_and_skips_are_a_pass_just_when_the_branch_was_tested(history in history(&[State::Passed, State::Skipped])) {
        prop_assert_eq!(decide(&subject(&history)).state == State::Passed, has_own_pass(&history));
    }
}
