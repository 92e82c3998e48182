//! The stop hook: sends an agent back, once, when no full test pass covers its changes.

use anyhow::Result;
use curbs::agents::hook::{self, Event};
use curbs::cli::OutputFlags;
use curbs::git::Repo;
use curbs::output::{self, Output};
use curbs::policy::Policy;
use curbs::state::tests::{self, Coverage};
use curbs::{Error, Exit};

const BUDGET: usize = 4_000;

pub fn run() -> Result<Exit> {
    let event = Event::read()?;
    let (covered, text) = match coverage(&event) {
        Ok(None) => return Ok(Exit::Done),
        Ok(Some(coverage)) if coverage.covered => (true, coverage.quarantine_lines().collect::<Vec<_>>().join("\n")),
        Ok(Some(coverage)) => (false, Output::new(OutputFlags::default(), BUDGET).text(&coverage)),
        Err(error) => (false, format!("curbs cannot tell whether the changes are tested: {}", Error::flatten(&error))),
    };
    // An agent that was sent back once may stop, or the two would loop. Then the user is told.
    if !covered && !event.stop_hook_active {
        hook::block_stop(text.trim_end())
    } else if text.is_empty() {
        Ok(Exit::Done)
    } else {
        output::print_generated(&output::to_json(&serde_json::json!({ "systemMessage": text.trim_end() }))?)
    }
}

/// `None` outside a repository, where nothing tells what has changed.
fn coverage(event: &Event) -> Result<Option<Coverage>> {
    let policy = Policy::load_at(&event.cwd()?)?;
    Repo::find(&policy)?.map(|repo| tests::coverage(&policy, &repo)).transpose()
}
