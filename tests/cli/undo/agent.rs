//! Plays an agent: shows each call to the hook, and then runs it.
#![allow(dead_code, reason = "each tier uses its own part")]

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::Sandbox;

pub const ENABLED: &str = "[undo]\nenabled = true\n";

/// A repository with undo on, a source file and some ignore rules.
pub fn project() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.policy(ENABLED);
    sandbox.write("src/main.py", "print(1)\nprint(2)\n");
    sandbox.write(".gitignore", ".env\nnode_modules\ntarget\n*.log\n.idea\ndata\n");
    sandbox.sh("git add .; git commit -qm sources");
    sandbox
}

/// Each entry's mode and its bytes or link, by path. Git directories are left out.
pub type Files = BTreeMap<PathBuf, (u32, Vec<u8>)>;

pub fn files_in(top: &Path, skip: &str) -> Files {
    let (mut files, mut pending) = (Files::new(), vec![top.to_owned()]);
    while let Some(folder) = pending.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let metadata = path.symlink_metadata().unwrap();
            let contents = match fs::read_link(&path) {
                Ok(target) => target.into_os_string().into_vec(),
                Err(_) if metadata.is_dir() && path.ends_with(skip) => continue,
                Err(_) if metadata.is_file() => fs::read(&path).unwrap(),
                Err(_) => Vec::new(),
            };
            pending.extend(metadata.is_dir().then(|| path.clone()));
            files.insert(path.strip_prefix(top).unwrap().to_owned(), (metadata.permissions().mode(), contents));
        }
    }
    files
}

/// All that an undo must bring back.
pub struct State {
    files: Files,
    git: String,
}

const DESCRIBE_REPOSITORY: &str = "
    export GIT_OPTIONAL_LOCKS=0
    git symbolic-ref -q HEAD || true; git rev-parse -q --verify HEAD || true
    git for-each-ref refs/heads refs/tags; git stash list --format='%H %gs'
    git ls-files --stage -v; git status --porcelain --untracked-files=all
    git fsck --connectivity-only --no-dangling --no-reflogs --no-progress
    cd \"$(git rev-parse --git-dir)\"
    for file in MERGE_HEAD MERGE_MSG REBASE_HEAD CHERRY_PICK_HEAD rebase-merge/*; do
        [ ! -f $file ] || { echo $file; cat $file; }
    done";

impl State {
    #[track_caller]
    pub fn assert_is(&self, wanted: &Self) {
        let paths = self.files.keys().chain(wanted.files.keys());
        let differing: Vec<_> = paths.filter(|path| self.files.get(*path) != wanted.files.get(*path)).collect();
        assert!(differing.is_empty(), "these differ: {differing:?}");
        assert_eq!(self.git, wanted.git);
    }
}

pub trait Agent {
    /// The hook's reason, if it denies the event.
    fn send(&self, event: &Value) -> Option<String>;
    fn denial(&self, command: &str) -> Option<String>;
    /// Runs a command that the hook must pass.
    fn call(&self, command: &str);
    /// Runs a script whose text the hook does not see.
    fn script(&self, script: &str);
    fn state(&self) -> State;
    /// Every step, newest first.
    fn steps(&self) -> Vec<Value>;
    /// The folder of the one store.
    fn store(&self) -> PathBuf;
}

impl Agent for Sandbox {
    fn send(&self, event: &Value) -> Option<String> {
        let answer = self.command("curbs hook pre-tool").dir(&self.home).stdin(event.to_string()).run().expect(0);
        assert_eq!(answer.stderr, "");
        let reason = || answer.json()["hookSpecificOutput"]["permissionDecisionReason"].as_str().unwrap().to_owned();
        (!answer.stdout.is_empty()).then(reason)
    }

    fn denial(&self, command: &str) -> Option<String> {
        self.send(&json!({ "cwd": self.project, "tool_name": "Bash", "tool_input": { "command": command } }))
    }

    #[track_caller]
    fn call(&self, command: &str) {
        assert_eq!(self.denial(command), None, "{command}");
        self.sh(command);
    }

    #[track_caller]
    fn script(&self, script: &str) {
        assert_eq!(self.denial("./script.sh"), None);
        self.sh(script);
    }

    fn state(&self) -> State {
        let script = format!("({DESCRIBE_REPOSITORY}); [ ! -e module/.git ] || (cd module; {DESCRIBE_REPOSITORY})");
        State { files: files_in(&self.project, ".git"), git: self.sh(&script) }
    }

    fn steps(&self) -> Vec<Value> {
        self.run("curbs log --all --json --budget 0 -n 0").expect(0).json()["steps"].as_array().unwrap().clone()
    }

    fn store(&self) -> PathBuf {
        let mut stores = self.home.join(".local/state/curbs/undo").read_dir().unwrap();
        stores.next().unwrap().unwrap().path()
    }
}

pub fn id_of(step: &Value) -> &str {
    step["id"].as_str().unwrap()
}
