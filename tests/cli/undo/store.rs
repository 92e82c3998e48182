//! The store: private, shared between processes, proof against being killed, and pruned.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::Value;

use super::agent::{Agent, ENABLED, files_in, id_of, project};
use crate::support::Sandbox;

fn in_store(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.command(&format!("git {arguments}")).env("GIT_DIR", sandbox.store()).run().expect(0).stdout
}

fn objects(sandbox: &Sandbox) -> String {
    in_store(sandbox, "cat-file --batch-all-objects --batch")
}

fn wait_for(sandbox: &Sandbox, lock: &str) {
    if let Ok(file) = File::open(sandbox.store().join(lock)) {
        file.lock().unwrap();
    }
}

/// Waits for any upkeep in the background, and then runs one to its end.
fn upkeep(sandbox: &Sandbox) {
    wait_for(sandbox, "upkeep.lock");
    sandbox.run("curbs undo-upkeep").expect(0);
}

#[test]
fn it_is_a_git_repository_for_its_owner_alone() {
    let sandbox = project();
    sandbox.call("echo 1 > a");
    sandbox.call("echo 2 > a");
    upkeep(&sandbox);
    let files = files_in(&sandbox.home.join(".local/state"), "nothing");
    let open: Vec<_> = files.iter().filter(|(_, (mode, _))| mode & 0o077 != 0).map(|(path, _)| path).collect();
    assert!(open.is_empty(), "{open:?}");
    in_store(&sandbox, "fsck --no-dangling");
    let journal = sandbox.read(sandbox.store().join("journal.jsonl"));
    let last: Value = serde_json::from_str(journal.lines().last().unwrap()).unwrap();
    assert_eq!(in_store(&sandbox, &format!("show {}:files/a", last["snapshot"].as_str().unwrap())), "1\n");
}

#[test]
fn an_unchanged_tree_adds_nothing_and_starts_no_git() {
    let sandbox = project();
    sandbox.sh("mkdir node_modules; sleep 0.1");
    sandbox.call("true");
    let before = files_in(&sandbox.store().join("objects"), "nothing");
    sandbox.stub("git", "touch ~/STARTED; exit 1");
    sandbox.call("touch node_modules/new");
    sandbox.call("true");
    assert!(files_in(&sandbox.store().join("objects"), "nothing") == before);
    assert!(!sandbox.home.join("STARTED").exists());
}

#[test]
fn agents_at_work_together_lose_no_step() {
    let sandbox = project();
    std::thread::scope(|scope| {
        for agent in 0..3 {
            let sandbox = &sandbox;
            scope.spawn(move || (0..3).for_each(|call| sandbox.call(&format!("echo {call} >> agent{agent}.txt"))));
        }
    });
    let steps = sandbox.steps();
    assert_eq!(steps.len(), 9);
    let oldest = steps.iter().rfind(|step| step["note"].is_null()).unwrap();
    sandbox.run(&format!("curbs undo {} --yes", id_of(oldest))).expect(0);
    assert_eq!(sandbox.sh("git status --porcelain"), "");
}

#[test]
fn a_snapshot_that_fails_or_is_killed_costs_no_earlier_one() {
    let real_git = which::which("git").unwrap();
    for fault in ["echo 'fatal: No space left on device' >&2; exit 128", "kill -KILL $PPID; exit 1"] {
        let sandbox = project();
        sandbox.call("echo work > src/main.py");
        let stub = sandbox
            .stub("git", &format!("case $* in *index-pack*) {fault};; esac; exec {} \"$@\"", real_git.display()));
        let event = serde_json::json!({ "tool_name": "Bash", "tool_input": { "command": "git reset --hard" } });
        let answer = sandbox.command("curbs hook pre-tool").stdin(event.to_string()).run();
        assert!(answer.code == -1 || answer.stdout.contains("No space left on device"), "{}", answer.all());
        fs::remove_file(stub).unwrap();
        sandbox.sh(&format!("printf '{{\"id\":\"torn' >> {}/journal.jsonl", sandbox.store().display()));

        sandbox.call("git reset -q --hard");
        sandbox.run("curbs undo --yes").expect(0).has("1 line of the journal cannot be read");
        assert_eq!(sandbox.read("src/main.py"), "work\n");
    }
}

#[test]
fn a_damaged_cache_is_made_anew() {
    let sandbox = project();
    sandbox.call("echo work > src/main.py");
    File::options().write(true).open(sandbox.store().join("cache")).unwrap().set_len(700).unwrap();
    sandbox.call("rm -r src");
    sandbox.run("curbs undo --yes").expect(0);
    assert_eq!(sandbox.read("src/main.py"), "work\n");
}

#[test]
fn a_slow_snapshot_is_given_up_and_finished_in_the_background() {
    let sandbox = project();
    let wait = "case $* in *index-pack*) for _ in $(seq 600); do [ -e ~/GO ] && break; sleep 0.1; done;; esac";
    sandbox.stub("git", &format!("{wait}; exec {} \"$@\"", which::which("git").unwrap().display()));
    assert!(sandbox.denial("git reset --hard").unwrap().contains("no snapshot was taken"));
    sandbox.write("../GO", "");
    let cache = sandbox.store().join("cache");
    sandbox.sh(&format!("for _ in $(seq 600); do [ -e {} ] && exit; sleep 0.1; done; false", cache.display()));
    wait_for(&sandbox, "catch-up.lock");
    // What it took is something to go back to, even if the next call has no snapshot of its own.
    sandbox.sh("rm -r src");
    sandbox.run("curbs undo --yes").expect(0).has("finished in the background");
    assert_eq!(sandbox.read("src/main.py"), "print(1)\nprint(2)\n");
    assert_eq!(sandbox.denial("git reset --hard"), None);
    upkeep(&sandbox);
}

#[test]
fn old_steps_and_abandoned_stores_are_pruned() {
    let sandbox = project();
    sandbox.write("note.txt", "ancient words");
    sandbox.call("echo recent words > note.txt");
    sandbox.call("rm note.txt");
    let journal = sandbox.store().join("journal.jsonl");
    let year = regex::Regex::new(r#""time":"\d{4}"#).unwrap();
    sandbox.write(&journal, year.replace(&sandbox.read(&journal), r#""time":"2020"#).as_bytes());
    assert!(objects(&sandbox).contains("ancient words"));
    let abandoned = sandbox.write(sandbox.store().with_file_name("gone-0/journal.jsonl"), "");
    File::create(&abandoned).unwrap().set_modified(SystemTime::now() - Duration::from_hours(24 * 15)).unwrap();

    sandbox.run("curbs undo-upkeep").expect(0);
    assert!(!abandoned.exists() && !objects(&sandbox).contains("ancient words"));
    assert_eq!(sandbox.steps().len(), 1);
    sandbox.run("curbs undo --yes").expect(0);
    assert_eq!(sandbox.read("note.txt"), "recent words\n");
}

#[test]
fn a_store_over_its_size_loses_its_oldest_steps() {
    let sandbox = project();
    sandbox.policy(&format!("{ENABLED}max_store_mb = 1"));
    (0..6).for_each(|_| sandbox.call("head -c 300000 /dev/urandom > noise.bin"));
    let before = sandbox.state();
    sandbox.call("rm noise.bin");
    upkeep(&sandbox);
    let size: usize =
        files_in(&sandbox.store().join("objects"), "nothing").values().map(|(_, bytes)| bytes.len()).sum();
    assert!(size < 1 << 20, "{size}");
    sandbox.run("curbs undo --yes").expect(0);
    sandbox.state().assert_is(&before);
}
