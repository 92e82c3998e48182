//! The stop hook: sends an agent back, once, when no full pass of the tests or the linters covers its changes.

use anyhow::Result;
use curbs::agents::hook::{self, Event};
use curbs::cli::OutputFlags;
use curbs::cli::curbs::switches::StopChecks;
use curbs::git::Repo;
use curbs::output::{self, Output, Report};
use curbs::policy::Policy;
use curbs::state::{lint, tests};
use curbs::{Error, Exit};

const BUDGET: usize = 4_000;

#[derive(Default)]
struct Verdict {
    is_blocked: bool,
    /// For the agent if it is sent back, and otherwise for the user.
    text: String,
}

pub fn run(checks: StopChecks) -> Result<Exit> {
    let event = Event::read()?;
    let Verdict { is_blocked, text } = judge(&event, checks).unwrap_or_else(|error| {
        let what = if checks.no_tests { "checked" } else { "tested" };
        let text = format!("curbs cannot tell whether the changes are {what}: {}", Error::flatten(&error));
        Verdict { is_blocked: true, text }
    });
    // An agent that was sent back once may stop, or the two would loop. Then the user is told.
    if is_blocked && !event.stop_hook_active {
        hook::block_stop(text.trim_end())
    } else if text.is_empty() {
        Ok(Exit::Done)
    } else {
        output::print_generated(&output::to_json(&serde_json::json!({ "systemMessage": text.trim_end() }))?)
    }
}

fn judge(event: &Event, checks: StopChecks) -> Result<Verdict> {
    let (policy, mut verdict) = (Policy::load_at(&event.cwd()?)?, Verdict::default());
    // Outside a repository, nothing tells what has changed.
    let Some(repo) = Repo::find(&policy)? else { return Ok(verdict) };
    if !checks.no_tests {
        match tests::coverage(&policy, &repo)? {
            coverage if coverage.covered => verdict.text.extend(coverage.quarantine_lines().map(|line| line + "\n")),
            coverage => verdict.block(&coverage),
        }
    }
    if checks.lint {
        let coverage = lint::coverage(&policy.counting_markdown(), &repo)?;
        if !coverage.covered {
            verdict.block(&coverage);
        }
    }
    Ok(verdict)
}

impl Verdict {
    fn block(&mut self, why: &impl Report) {
        self.is_blocked = true;
        self.text += &Output::new(OutputFlags::default(), BUDGET).text(why);
    }
}
