//! The hook's part: a snapshot before each call, in a time that never holds the agent up for long.

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use curbs::journal::{Entry, Kind};
use curbs::policy::Policy;
use curbs::policy::undo::Settings;

use super::coverage::{self, Discard};
use super::deadline::Deadline;
use super::snapshot::{self, Taken};
use super::store::{self, Store};
use super::upkeep;

/// Counted from the start of the hook, to which the agents give ten seconds.
const ALLOWED: Duration = Duration::from_secs(4);
/// How much longer to wait for a read that cannot be interrupted, as on a stalled network disk.
const GRACE: Duration = Duration::from_secs(1);

/// A call that may change files.
pub struct Call<'a> {
    pub agent: Option<&'a str>,
    /// The command, or the tool and its files.
    pub text: &'a str,
    /// Whether the agent can put a rule's question to the user.
    pub can_ask: bool,
    /// When the hook began to judge it.
    pub started: Instant,
}

/// Takes a snapshot, and records the call that is about to run.
///
/// A call with no `discards` runs even without a snapshot. Otherwise, an error says why it must not run.
pub fn before_call(policy: &Policy, call: &Call, discards: Vec<Discard>) -> Result<()> {
    let needs_snapshot = !discards.is_empty();
    let store = match Store::of(&covered_folder(policy)) {
        Err(_) if !needs_snapshot => return Ok(()),
        store => store?,
    };
    let (deadline, settings, own_store) = (Deadline::new(call.started, ALLOWED), policy.undo(), store.clone());
    let (sender, receiver) = mpsc::channel();
    // If the thread cannot start, the sender is dropped, which reads as a crash below.
    let _ = thread::Builder::new()
        .spawn(move || sender.send(take_and_check(&own_store, settings, &discards, deadline)).is_ok());
    // Redacting takes a while, so it is done meanwhile.
    let entry = Entry::new(Kind::Call, call.agent, call.text);
    let taken =
        receiver.recv_timeout(deadline.left() + GRACE).unwrap_or_else(|_| Err(anyhow!("the snapshot did not finish")));

    let is_late = deadline.has_passed();
    let recorded = match taken {
        Ok(taken) => {
            let recorded = store.journal.append(&Entry { snapshot: Some(taken.id.clone()), ..entry });
            let is_new = taken.is_new;
            drop(taken);
            if is_new && upkeep::is_due(&store, settings) {
                upkeep::start(&store, false);
            }
            recorded.context("the journal cannot be written")
        }
        Err(error) => {
            if is_late {
                upkeep::start(&store, true);
            }
            if !needs_snapshot {
                // Whatever kept the snapshot from being written may stop this too.
                let _ = store.journal.append(&entry.with_note(&format!("{error:#}")));
            }
            Err(error)
        }
    };
    if needs_snapshot { recorded } else { Ok(()) }
}

/// An agent's working directory may follow `cd`. Outside any repository, the session's own project is the one to cover.
fn covered_folder(policy: &Policy) -> PathBuf {
    let root = policy.project().root();
    let session = || {
        let mut variables = crate::agents::adapters().filter_map(|adapter| adapter.project_variable());
        let started_in = variables.find_map(std::env::var_os).map(PathBuf::from).filter(|dir| dir.is_absolute())?;
        let top = Policy::built_in_at(&started_in).ok()?.project().root().to_owned();
        Store::of(&top).is_ok().then_some(top)
    };
    if store::has_repository(root) { root.to_owned() } else { session().unwrap_or_else(|| root.to_owned()) }
}

fn take_and_check(store: &Store, settings: Settings, discards: &[Discard], deadline: Deadline) -> Result<Taken> {
    let take = || {
        upkeep::check_not_paused(store)?;
        snapshot::take(store, settings, deadline)
    };
    let taken = take().context("no snapshot was taken")?;
    if !discards.is_empty() {
        coverage::check(&store.root, &taken, discards, deadline)?;
    }
    Ok(taken)
}
