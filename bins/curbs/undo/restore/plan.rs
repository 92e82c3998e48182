//! What an undo would change, and what it cannot.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::git::quoted;
use curbs::output::words::some_of;

use crate::undo::node::{LeftOut, Node};
use crate::undo::reader::{Change, Reader, Snapshot};

#[derive(Default)]
pub struct Plan {
    /// From the project as it is, to the snapshot.
    pub files: Vec<Change>,
    /// The paths of the repositories to restore.
    pub repositories: Vec<String>,
    pub git: Vec<String>,
    /// What the snapshot holds, and cannot be put back as things stand.
    pub blocked: Vec<String>,
    pub notices: Vec<String>,
}

/// Whether a change is to one of `paths`, or is to a folder that must be made on the way to one.
pub fn is_chosen(change: &Change, paths: &[PathBuf]) -> bool {
    let is_folder = |node: Option<Node>| node.is_some_and(Node::is_folder);
    let makes_folder = is_folder(change.new) && !is_folder(change.old);
    let is_left_out = [change.old, change.new].into_iter().flatten().any(|node| node.why_left_out().is_some());
    paths.is_empty()
        || paths.iter().any(|path| {
            change.path.starts_with(path) || ((makes_folder || is_left_out) && path.starts_with(&change.path))
        })
}

impl Plan {
    /// With `paths`, only those are restored.
    pub fn new(reader: &Reader, now: &Snapshot, target: &Snapshot, paths: &[PathBuf]) -> Result<Self> {
        let mut plan = Self::default();
        let mut changes = reader.changes(Some(now.files), Some(target.files))?;
        changes.retain(|change| is_chosen(change, paths));
        plan.add_files(changes);
        if paths.is_empty() {
            plan.add_repositories(now, target);
        }
        for path in paths.iter().filter(|path| !plan.files.iter().any(|change| change.path.starts_with(path))) {
            plan.notices.push(format!("the snapshot has nothing else for {}", quoted(&Path::new(".").join(path))));
        }
        Ok(plan)
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.repositories.is_empty()
    }

    /// Nothing that a snapshot leaves out is ever overwritten or removed, since that could not be undone.
    fn add_files(&mut self, changes: Vec<Change>) {
        let (mut lost, mut staying) = (Vec::new(), Vec::new());
        for change in changes {
            let named = |reason: LeftOut| format!("{} ({})", quoted(&change.path), reason.describe());
            match (change.old.and_then(Node::why_left_out), change.new.and_then(Node::why_left_out)) {
                // A repository is restored through git, and the project's own is never swapped for another.
                (_, Some(LeftOut::GitDirectory)) => {}
                _ if change.path == Path::new(".git") && change.old.is_some() => {}
                (_, Some(reason)) => lost.push(named(reason)),
                (Some(reason), None) if change.new.is_some() => {
                    self.blocked.push(format!(
                        "{}: no snapshot holds what is there now; move it away, and undo again",
                        named(reason)
                    ));
                }
                (Some(reason), None) => staying.push((change.path.clone(), named(reason))),
                (None, None) => self.files.push(change),
            }
        }
        // A folder stays while something in it does.
        let holds_one = |change: &Change| {
            !change.new.is_some_and(Node::is_folder) && staying.iter().any(|(path, _)| path.starts_with(&change.path))
        };
        for change in self.files.extract_if(.., |change| holds_one(change)).filter(|change| change.new.is_some()) {
            self.blocked.push(format!("{}: the folder that is there now cannot be emptied", quoted(&change.path)));
        }
        if !lost.is_empty() {
            self.notices.push(format!("cannot take back changes to what the snapshot left out: {}", some_of(lost)));
        }
        if !staying.is_empty() {
            let names = some_of(staying.into_iter().map(|(_, name)| name));
            self.notices.push(format!("these are new and stay, since no snapshot holds them: {names}"));
        }
    }

    fn add_repositories(&mut self, now: &Snapshot, target: &Snapshot) {
        for wanted in &target.repositories {
            let Some(state) = &wanted.state else {
                let why = wanted.problem.as_deref().unwrap_or_default();
                self.notices.push(wanted.label(&format!("the snapshot lacks HEAD, branches, stash and index: {why}")));
                continue;
            };
            let current = now.repository(&wanted.path);
            let changes = match current.and_then(|current| current.state.as_ref()) {
                Some(current) => {
                    let has_moved = |name: &&String| current.refs.named.get(*name) != state.refs.named.get(*name);
                    for name in current.refs.elsewhere.iter().filter(has_moved) {
                        self.notices
                            .push(wanted.label(&format!("{name} stays as it is, since another worktree is on it")));
                    }
                    current.changes_to(state)
                }
                None => vec!["HEAD, branches, stash and index".into()],
            };
            if !changes.is_empty() {
                self.repositories.push(wanted.path.clone());
                self.git.extend(changes.iter().map(|line| wanted.label(line)));
                if let Some(problem) = current.and_then(|current| current.problem.as_ref()) {
                    self.notices
                        .push(wanted.label(&format!("undoing this undo may not bring the repository back: {problem}")));
                }
            }
        }
    }
}
