//! `curbs undo`.

use serde_json::json;

use super::agent::{Agent, ENABLED, id_of, project};
use crate::support::Sandbox;

const WORK: &str = "git switch -qc topic; echo topic > topic.txt; git add .; git commit -qm unpushed
    echo stashed >> README.md; git stash -q; echo staged > staged.txt; git add .; echo more >> staged.txt; echo A=1 > .env";

#[test]
fn a_bare_undo_skips_calls_that_changed_nothing_and_can_itself_be_undone() {
    let sandbox = project();
    sandbox.call("echo 1 > first.txt");
    let before = sandbox.state();
    sandbox.call("rm -r src; echo > README.md");
    let after = sandbox.state();
    sandbox.call("git status");
    sandbox.call("mkdir __pycache__; touch __pycache__/a.pyc");

    sandbox.run("curbs undo --dry-run").expect(0).has("Would return").has("A src/main.py +2 -0");
    sandbox.run("curbs undo").expect(2).has("add --yes");
    sandbox.sh("test ! -e src");
    sandbox
        .run("curbs undo --yes")
        .expect(0)
        .has("and 2 later calls")
        .has("stay, since no snapshot holds them: __pycache__");
    sandbox.sh("rm -r __pycache__");
    sandbox.state().assert_is(&before);
    sandbox.run("curbs undo --yes").expect(0).has("`curbs undo ");
    sandbox.state().assert_is(&after);
}

#[test]
fn paths_limit_an_undo_to_those_files() {
    let sandbox = project();
    sandbox.write("src/other.py", "other");
    sandbox.call("rm -r src; git commit -qam gone");
    sandbox.call("echo later > README.md");
    sandbox.run("curbs undo --yes -- src/main.py").expect(0);
    assert_eq!(sandbox.sh("ls src; cat README.md; git log -1 --format=%s"), "main.py\nlater\ngone\n");
    let first = id_of(&sandbox.steps()[2]).to_owned();
    sandbox.command(&format!("curbs undo {first} --yes -- other.py")).dir(sandbox.project.join("src")).run().expect(0);
    assert_eq!(sandbox.read("src/other.py"), "other");
    sandbox.run("curbs undo --yes -- ../outside").expect(2).has("outside the project");
    sandbox.run("curbs undo --yes -- never").expect(1).has("no step changed those paths");
    sandbox.run("curbs undo ffffffff0 --yes").expect(4).has("there is no step");
}

#[test]
fn file_edits_of_both_agents_are_covered() {
    let sandbox = project();
    let patch = "*** Begin Patch\n*** Update File: src/main.py\n@@\n-print(1)\n+print(0)\n*** End Patch\n";
    for event in [
        json!({ "cwd": sandbox.project, "tool_name": "Write", "tool_input": { "file_path": sandbox.project.join("src/main.py") } }),
        json!({ "cwd": sandbox.project, "turn_id": "1", "tool_name": "apply_patch", "tool_input": { "command": patch } }),
    ] {
        assert_eq!(sandbox.send(&event), None);
        sandbox.write("src/main.py", "overwritten");
        sandbox.run("curbs undo --yes").expect(0);
        assert_eq!(sandbox.read("src/main.py"), "print(1)\nprint(2)\n");
    }
    sandbox.run("curbs log").has("claude Write src/main.py").has("codex apply_patch src/main.py");
}

#[test]
fn work_returns_into_a_fresh_clone() {
    let mut sandbox = project();
    sandbox.sh("git init -q --bare ../remote.git; git remote add origin ~/remote.git; git push -q origin main");
    sandbox.sh(WORK);
    let before = sandbox.state();
    sandbox.script("rm -rf .git src");
    sandbox.run("curbs undo --yes").expect(1).has("the repository is gone; clone it again");
    assert_eq!(sandbox.read("src/main.py"), "print(1)\nprint(2)\n");
    let step = id_of(sandbox.steps().last().unwrap()).to_owned();

    sandbox.sh("cd ..; rm -rf project; git clone -q remote.git project; git clone -q remote.git other");
    sandbox.run(&format!("curbs undo {step} --yes")).expect(0);
    sandbox.state().assert_is(&before);

    sandbox.project = sandbox.home.join("other");
    sandbox.run("curbs undo --yes").expect(1).has("--from");
    sandbox.run(&format!("curbs undo {step} --from ../project --yes")).expect(0);
    sandbox.state().assert_is(&before);
}

#[test]
fn a_repository_with_no_remote_returns_whole() {
    for init in ["git init -q", "git init -q --object-format=sha256"] {
        let sandbox = Sandbox::new();
        sandbox.policy(ENABLED);
        sandbox.sh(&format!("{init}; echo 1 > README.md; git add .; git commit -qm first"));
        sandbox.call("git commit -q --allow-empty -m second");
        sandbox.script(WORK);
        let before = sandbox.state();
        sandbox.script("find . -mindepth 1 -delete");
        sandbox.run("curbs undo --yes").expect(0);
        sandbox.state().assert_is(&before);
    }
}

#[test]
fn a_damaged_head_or_index_is_mended() {
    for damage in ["rm .git/HEAD", "echo junk > .git/index", "rm .git/index", "rm -r .git/refs/heads"] {
        let sandbox = project();
        sandbox.sh(WORK);
        let before = sandbox.state();
        sandbox.script(damage);
        sandbox.run("curbs undo --yes").expect(0);
        sandbox.state().assert_is(&before);
    }
}

#[test]
fn what_no_snapshot_holds_is_named_and_never_overwritten() {
    let sandbox = project();
    sandbox.policy(&format!("{ENABLED}max_file_mb = 2"));
    sandbox.sh("mkdir node_modules .idea data; touch node_modules/a .idea/a; echo 1 > run.log; seq -f data/%g 600 | xargs touch
        head -c 3000000 /dev/zero > large.bin; head -c 1500000 /dev/zero | tee large.log > medium.bin");
    sandbox.call("rm -r node_modules .idea data *.log *.bin; head -c 3000000 /dev/zero > README.md");
    let undo = sandbox.run("curbs undo --yes").expect(1).has("Partly returned");
    let undo =
        undo.has("NOT RESTORED README.md (over `undo.max_file_mb`)").has("node_modules (a dependency or build folder)");
    undo.has("data (ignored and large)").has("large.bin (over").has("large.log (ignored and large)");
    assert_eq!(
        sandbox.sh("ls -d .idea/* *.bin *.log; wc -c < README.md | tr -d ' '"),
        ".idea/a\nmedium.bin\nrun.log\n3000000\n"
    );
}

#[test]
fn a_tracked_file_is_held_in_any_folder() {
    let sandbox = project();
    sandbox.sh(
        "mkdir -p node_modules/patched target build; echo 1 | tee node_modules/patched/a.js target/keep > build/new.sh
        git add -f node_modules target",
    );
    let before = sandbox.state();
    sandbox.call("rm -r node_modules target build");
    sandbox.run("curbs undo --yes").expect(0);
    sandbox.state().assert_is(&before);
}

#[test]
fn another_worktrees_work_is_left_alone() {
    let sandbox = project();
    sandbox.sh("git worktree add -q -b theirs trees/theirs");
    sandbox.call("rm README.md");
    sandbox.call("ls");
    sandbox.sh("cd trees/theirs; echo theirs > new.txt; git add .; git commit -qm theirs");
    sandbox.run("curbs undo --yes").expect(0).has("refs/heads/theirs stays as it is");
    assert_eq!(
        sandbox.sh("cat README.md trees/theirs/new.txt; git log -1 --format=%s theirs"),
        "hello\ntheirs\ntheirs\n"
    );
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    let sandbox = project();
    sandbox.sh("touch -t 202001010000 README.md; sleep 0.1");
    sandbox.call("printf 'HELLO\\n' > README.md; touch -t 202001010000 README.md");
    sandbox.call("echo third > README.md");
    sandbox.run("curbs undo --yes").expect(0);
    assert_eq!(sandbox.read("README.md"), "HELLO\n");
}

#[test]
fn a_folder_that_is_no_repository_is_covered_and_the_home_is_not() {
    let mut sandbox = Sandbox::new();
    sandbox.policy(ENABLED);
    sandbox.project = sandbox.home.clone();
    sandbox.call("true");
    assert!(!sandbox.home.join(".local").exists());
    sandbox.project = sandbox.home.join("project");
    sandbox.write("notes.txt", "mine");
    sandbox.call("rm notes.txt");
    sandbox.run("curbs undo --yes").expect(0);
    assert_eq!(sandbox.read("notes.txt"), "mine");
}

#[test]
fn outside_a_repository_the_sessions_project_is_covered() {
    let sandbox = project();
    sandbox.sh("mkdir ../elsewhere");
    let event =
        json!({ "cwd": sandbox.home.join("elsewhere"), "tool_name": "Bash", "tool_input": { "command": "./x" } });
    sandbox
        .command("curbs hook pre-tool")
        .env("CLAUDE_PROJECT_DIR", &sandbox.project)
        .stdin(event.to_string())
        .run()
        .expect(0);
    let before = sandbox.state();
    sandbox.sh("rm -rf .git README.md");
    sandbox.command("curbs undo --yes").dir(sandbox.project.join("src")).run().expect(0);
    sandbox.state().assert_is(&before);
}
