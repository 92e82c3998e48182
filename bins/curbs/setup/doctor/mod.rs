//! `curbs doctor`: whether what was installed is there, current, and obeyed.

mod agent;
mod files;
mod programs;
mod walls;

use anyhow::Result;
use curbs::agents::{Agent, Scope};
use curbs::cli::curbs::setup::Doctor;
use curbs::output::words::count;
use curbs::output::{Colour, DEFAULT_BUDGET, Output, Page, Report};
use curbs::policy::Policy;
use curbs::process::Confinement;
use curbs::{Error, Exit};
use serde::Serialize;

pub use files::{dropped_files, setting_in_force};
pub use walls::try_walls;

use super::record::Record;
use super::{is_distinct, layout, recognise};

#[derive(Serialize)]
pub struct Check {
    /// What was checked: `programs`, `policy`, `files`, `rules`, `hooks`, `sandbox` or `confinement`.
    topic: &'static str,
    agent: Option<Agent>,
    pub message: String,
    /// What to do about it. Only a problem has one.
    mend: Option<String>,
}

impl Check {
    pub fn fine(topic: &'static str, message: impl Into<String>) -> Self {
        Self { topic, agent: None, message: message.into(), mend: None }
    }

    pub fn problem(topic: &'static str, message: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { mend: Some(mend.into()), ..Self::fine(topic, message) }
    }

    fn failure(topic: &'static str, error: &anyhow::Error) -> Self {
        Self::problem(topic, Error::flatten(error).message, "fix that file, and run `curbs doctor` again")
    }
}

#[derive(Serialize)]
struct Checks {
    problems: Vec<Check>,
    fine: Vec<Check>,
}

pub fn run(request: Doctor) -> Result<Exit> {
    let mut checks = programs::check()?;
    let policy = Policy::load(None).inspect_err(|error| checks.push(Check::failure("policy", error))).ok();
    let failing = policy.iter().flat_map(crate::guard::failing_examples);
    checks.extend(failing.map(|failure| Check::problem("policy", failure, "fix the rule or its example")));
    let mut record =
        Record::load().inspect_err(|error| checks.push(Check::failure("files", error))).unwrap_or_default();
    let place = Policy::built_in_at(curbs::invocation::dir()?)?;
    let root = place.project().root();
    let mut installs = [record.take(None), record.take(Some(root))];
    for (scope, install) in [Scope::User, Scope::Project].into_iter().zip(&mut installs) {
        if is_distinct(scope, root)? {
            recognise::adopt(install, scope, policy.as_ref().unwrap_or(&place))?;
        }
    }
    checks.extend(walls::moved_git_config(root));

    let mut agents = Vec::new();
    for agent in Agent::ALL {
        agents.push(agent::CheckedAgent::new(agent, root, &installs)?);
    }
    let (found, any_installed) = (layout::agents_found(), agents.iter().any(agent::CheckedAgent::is_installed));
    for checked in agents {
        let is_chosen = match &request.agents[..] {
            [] if any_installed => checked.is_installed(),
            [] => found.is_empty() || found.contains(&checked.agent),
            named => named.contains(&checked.agent),
        };
        if is_chosen {
            checks.extend(checked.check(policy.as_ref())?);
        } else if request.agents.is_empty() && found.contains(&checked.agent) {
            let (agent, name) = (checked.agent, checked.agent.program());
            checks.push(Check::fine(
                "rules",
                format!("{agent} has no curbs rules; `curbs init --agent {name}` adds them"),
            ));
        }
    }
    checks.push(confinement(policy.as_ref()));

    let (problems, fine) = checks.into_iter().partition(|check| check.mend.is_some());
    Output::new(request.output, DEFAULT_BUDGET).print(&Checks { problems, fine })
}

fn confinement(policy: Option<&Policy>) -> Check {
    let missing = "confinement is not available: it needs Linux's Landlock";
    if Confinement::available() {
        Check::fine("confinement", "confinement is available (Landlock)")
    } else if policy.is_some_and(|policy| policy.test_confinement().is_some()) {
        let mend = "enable Landlock, or remove `tests.confine` from the policy";
        Check::problem("confinement", format!("{missing}, so quiet-test refuses to run"), mend)
    } else {
        Check::fine("confinement", missing)
    }
}

impl Report for Checks {
    fn render(&self, page: &mut Page) {
        page.line(if self.problems.is_empty() { "No problems".into() } else { count(self.problems.len(), "problem") });
        let line = |check: &Check| match &check.mend {
            Some(mend) => format!("problem: {}\n   fix: {mend}", check.message),
            None => format!("ok: {}", check.message),
        };
        page.list("checks", self.problems.iter().chain(&self.fine).map(line));
    }

    fn exit(&self) -> Exit {
        if self.problems.is_empty() { Exit::Done } else { Exit::No }
    }

    fn verdict_colour(&self) -> Option<Colour> {
        Some(Colour::of_exit(self.exit()))
    }
}
