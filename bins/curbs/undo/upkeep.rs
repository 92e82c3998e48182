//! The work that no agent should wait for: compacting and pruning the store, and finishing a slow snapshot.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use curbs::Exit;
use curbs::journal::{self, Entry, Kind};
use curbs::policy::Policy;
use curbs::policy::undo::Settings;
use curbs::process::Spawn;
use jiff::Timestamp;

use super::deadline::Deadline;
use super::snapshot;
use super::store::{Lock, Store};

/// Each snapshot adds a pack. At this many they are merged, and similar objects become deltas.
const MAX_PACKS: usize = 32;
/// Lists the snapshots that were kept at the last pruning. Its time is that pruning's.
const KEPT: &str = "packed-refs";
/// Says why the last snapshot in the background failed.
const PAUSED: &str = "paused";
/// How long the hook does not try again after that.
const PAUSE: Duration = Duration::from_mins(30);
const DAY: Duration = Duration::from_hours(24);

/// Whether there is work for [`run`].
pub fn is_due(store: &Store, settings: Settings) -> bool {
    pack_files(store).iter().filter(|path| is_pack(path)).count() >= MAX_PACKS
        || since_pruning(store) > DAY
        || (since_pruning(store) > Duration::from_mins(1) && size(store) > settings.max_store())
}

/// Starts [`run`] in a process of its own. If that fails, a later call tries again.
pub fn start(store: &Store, catch_up: bool) {
    if let Ok(program) = std::env::current_exe() {
        let upkeep = Spawn::new(&program, &store.root, Duration::MAX).inherit_env(|_| true).args(["undo-upkeep"]);
        let _ = upkeep.args(catch_up.then_some("--catch-up")).detach();
    }
}

/// Fails for a while after a snapshot that could not be taken even in the background, so that a
/// project which is too large does not cost every call the whole deadline.
pub fn check_not_paused(store: &Store) -> Result<()> {
    if store.age_of(PAUSED).is_some_and(|age| age < PAUSE) {
        bail!("{}", fs::read_to_string(store.folder().join(PAUSED))?);
    }
    Ok(())
}

/// Lets the hook try again at once.
pub fn resume(store: &Store) {
    // There is usually no such file.
    let _ = fs::remove_file(store.folder().join(PAUSED));
}

pub fn run(catch_up: bool) -> Result<Exit> {
    let (policy, _) = Policy::best_effort_at(curbs::invocation::dir()?)?;
    let (store, settings) = (Store::of(policy.project().root())?, policy.undo());
    if !settings.enabled || !store.packs().exists() {
        return Ok(Exit::Done);
    }
    if catch_up {
        let Some(_lock) = store.try_lock(Lock::CatchUp)? else {
            return Ok(Exit::Done);
        };
        match snapshot::take(&store, settings, Deadline::generous()) {
            // As a step, it is something to go back to from the calls that ran meanwhile.
            Ok(taken) if taken.is_new => {
                let entry = Entry::new(Kind::Snapshot, None, "finished in the background");
                store.journal.append(&Entry { snapshot: Some(taken.id.clone()), ..entry })?;
            }
            Ok(_) => {}
            Err(error) => store.write(PAUSED, format!("{error:#}").as_bytes())?,
        }
    }
    let Some(_lock) = store.try_lock(Lock::Upkeep)? else {
        return Ok(Exit::Done);
    };
    let oldest_kept = Timestamp::now().checked_sub(settings.max_age())?;
    let has_old_steps = store.journal.read()?.0.first().is_some_and(|entry| entry.time + DAY <= oldest_kept);
    // A snapshot that ran out of time leaves objects behind, which only pruning removes.
    if catch_up || has_old_steps || since_pruning(&store) > DAY || size(&store) > settings.max_store() {
        prune(&store, settings, oldest_kept)?;
        remove_abandoned_stores(&store, settings)?;
    } else {
        Deadline::generous().output(store.git(&[
            "repack",
            "-q",
            "-d",
            "-n",
            "--geometric=2",
            "--no-write-bitmap-index",
        ])?)?;
    }
    Ok(Exit::Done)
}

/// Drops the steps that are too old, and then the older half of the rest for as long as the store is too large.
fn prune(store: &Store, settings: Settings, oldest_kept: Timestamp) -> Result<()> {
    let mut kept = keep_only_after(store, oldest_kept)?;
    while size(store) > settings.max_store() && kept.len() > 1 {
        kept = keep_only_after(store, kept[kept.len() / 2 - 1].time)?;
    }
    Ok(())
}

/// Makes one pack of what the later steps need, and removes the others. Gives those steps.
fn keep_only_after(store: &Store, time: Timestamp) -> Result<Vec<Entry>> {
    let deadline = Deadline::generous();
    let lock = store.lock(Lock::Snapshot, deadline)?;
    let entries = store.journal.forget_until(time)?;
    let ids: BTreeSet<_> =
        entries.iter().filter_map(|entry| entry.snapshot.clone()).chain(snapshot::latest(store)).collect();
    store.write(KEPT, ids.iter().map(|id| format!("{id} refs/snapshots/{id}\n")).collect::<String>().as_bytes())?;
    let old_files = pack_files(store);
    // Snapshots go on meanwhile. They add packs, and need nothing old that the latest one lacks.
    drop(lock);

    let name =
        deadline.output(store.git(&["pack-objects", "-q", "--all", "--delta-base-offset", "objects/pack/pack"])?)?;
    let new_pack = format!("pack-{}", String::from_utf8(name)?.trim());
    for file in old_files.iter().filter(|file| file.file_stem().is_none_or(|stem| *stem != *new_pack)) {
        fs::remove_file(file)?;
    }
    Ok(entries)
}

/// No hook runs in a project that was deleted or left, so its neighbours' upkeep removes its store.
fn remove_abandoned_stores(own: &Store, settings: Settings) -> Result<()> {
    for folder in fs::read_dir(journal::all_projects()?)?.flatten() {
        let written = fs::metadata(folder.path().join(journal::FILE)).and_then(|journal| journal.modified());
        let is_abandoned = written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > settings.max_age()));
        if is_abandoned && own.folder().file_name() != Some(&folder.file_name()) {
            fs::remove_dir_all(folder.path())?;
        }
    }
    Ok(())
}

fn since_pruning(store: &Store) -> Duration {
    store.age_of(KEPT).or_else(|| store.age_of("HEAD")).unwrap_or_default()
}

/// The packs, their indexes, and the drafts of processes that were killed.
fn pack_files(store: &Store) -> Vec<PathBuf> {
    fs::read_dir(store.packs()).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn is_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "pack")
}

fn size(store: &Store) -> u64 {
    pack_files(store).iter().filter_map(|path| fs::metadata(path).ok()).map(|file| file.len()).sum()
}
