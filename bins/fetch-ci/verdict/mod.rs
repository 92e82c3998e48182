//! The one decision: what all the evidence about a commit amounts to. It makes no request.
//!
//! A pass needs evidence that is complete. Something has tested the commit, nothing on it is red or
//! unfinished, and no [`Obstacle`] is in the way.

#[cfg(test)]
mod properties;
mod standing;

pub use standing::{needs_jobs, standing};

use crate::model::{Obstacle, Role, Run, State, Subject};

/// Of several states, the earliest here is the verdict.
const WORST_FIRST: [State; 5] = [State::Running, State::Waiting, State::Failed, State::Unapproved, State::Cancelled];

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub state: State,
    /// The runs that count: the subject's own before those of other branches, the newest first.
    pub runs: Vec<Run>,
    /// The names of the runs and checks that passed.
    pub passed: Vec<String>,
    /// Why the evidence is not complete.
    pub obstacles: Vec<Obstacle>,
}

pub fn decide(subject: &Subject) -> Verdict {
    let runs = standing(&subject.runs);
    let passed = names_of_passes(&runs, subject);
    let mut obstacles = subject.obstacles.clone();
    let missing = subject.required_checks.iter().filter(|name| !subject.reported_checks.contains(name));
    obstacles.extend(missing.cloned().map(Obstacle::NotReported));

    let of_checks = subject.checks.iter().map(|check| check.state);
    let states: Vec<_> = runs.iter().map(Run::outcome).chain(of_checks).collect();
    if let Some(state) = WORST_FIRST.into_iter().find(|state| states.contains(state)) {
        return Verdict { state, runs, passed, obstacles };
    }
    if !passed.is_empty() && !is_tested(&runs, subject) {
        obstacles.push(Obstacle::NotTested(passed.clone()));
    }
    let state = if !obstacles.is_empty() {
        State::Incomplete
    } else if passed.is_empty() {
        State::Skipped
    } else {
        State::Passed
    };
    Verdict { state, runs, passed, obstacles }
}

/// Given that all which ran has passed, whether any of it speaks for the code.
fn is_tested(runs: &[Run], subject: &Subject) -> bool {
    let by_own_ci = runs.iter().any(|run| run.role == Role::Tests && run.state == State::Passed);
    let by_the_repositorys_rules = !subject.required_checks.is_empty();
    let only_other_services_report = runs.iter().all(|run| run.role == Role::OtherService);
    by_own_ci || by_the_repositorys_rules || only_other_services_report
}

fn names_of_passes(runs: &[Run], subject: &Subject) -> Vec<String> {
    let name = |run: &Run| match run.role {
        Role::Tests => run.name.clone(),
        _ => format!("{} on {}", run.name, run.event),
    };
    let mut runs: Vec<_> = runs.iter().filter(|run| run.state == State::Passed).collect();
    runs.sort_by_key(|run| run.role != Role::Tests);
    let checks = subject.checks.iter().filter(|check| check.state == State::Passed);
    runs.into_iter().map(name).chain(checks.map(|check| check.name.clone())).collect()
}
