//! `--list`: what a run would do.

use anyhow::Result;
use curbs::Exit;
use curbs::cli::quiet_lint::Options;
use curbs::output::{Page, Report, words};
use curbs::policy::Policy;
use serde::Serialize;

use crate::plan::Plan;

#[derive(Serialize)]
pub struct Listing {
    partial: bool,
    checks: Vec<Listed>,
    not_run: Vec<String>,
    #[serde(skip)]
    has_any_check: bool,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    /// The commands that run in place of a task which would edit files or run tests.
    commands: Vec<String>,
}

pub fn list(policy: &Policy, options: &Options) -> Result<Listing> {
    let Plan { tasks, checks, not_run, partial, has_any_check, .. } = Plan::make(policy, options)?;
    let tasks = tasks.iter().map(|task| Listed {
        name: task.label(),
        commands: task.stand_in.iter().flatten().map(|step| step.text.clone()).collect(),
    });
    let checks = checks.iter().map(|check| Listed { name: check.label(), commands: Vec::new() });
    Ok(Listing { partial, checks: tasks.chain(checks).collect(), not_run, has_any_check })
}

impl Report for Listing {
    fn render(&self, page: &mut Page) {
        let partial = if self.partial { " (partial run)" } else { "" };
        if self.has_any_check {
            page.line(format!("would run {}{partial}", words::count(self.checks.len(), "check")));
        } else {
            page.line(format!("ERROR {}", crate::report::NO_CHECK));
        }
        if !self.not_run.is_empty() {
            page.line(format!("not run: {}", self.not_run.join("; ")));
        }
        for listed in &self.checks {
            page.line(&listed.name);
            listed.commands.iter().for_each(|command| page.line(format!("  $ {command}")));
        }
    }

    fn exit(&self) -> Exit {
        if self.has_any_check { Exit::Done } else { Exit::NoAnswer }
    }
}
