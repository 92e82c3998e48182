//! Undo with the real Git LFS, and with the newest git and its other formats.

#[path = "../cli/undo/agent.rs"]
mod agent;
#[path = "../cli/undo/properties.rs"]
mod properties;

use std::os::unix::fs::symlink;

use agent::{Agent, ENABLED};

use crate::counterpart;
use crate::support::Sandbox;

fn use_newest(sandbox: &Sandbox) {
    for program in ["git", "git-lfs"] {
        symlink(counterpart(&format!("git/conda/bin/{program}")), sandbox.stubs.join(program)).unwrap();
    }
}

#[test]
fn at_a_terminal_the_summary_has_bars_and_undo_asks() {
    let sandbox = agent::project();
    sandbox.call("rm README.md");
    let at_terminal = |command: &str, typed: &str| {
        sandbox.command("script --quiet --return /dev/null --command").args([command]).stdin(typed).run()
    };
    at_terminal("curbs log --summary", "").expect(0).has("████");
    at_terminal("curbs undo", "n\n").expect(1).has("A README.md").has("Restore this? [y/N]");
    assert!(!sandbox.project.join("README.md").exists());
    at_terminal("curbs undo", "y\n").expect(0).has("Returned to");
    assert_eq!(sandbox.read("README.md"), "hello\n");
}

#[test]
fn with_git_lfs() {
    let track = "git init -q; git lfs install > /dev/null; git lfs track '*.bin' '*.txt' > /dev/null";
    properties::holds(5, use_newest, track, "git lfs ls-files | grep -q b.bin");
}

#[test]
fn unpushed_versions_of_lfs_files_return_into_a_fresh_clone() {
    let sandbox = Sandbox::new();
    use_newest(&sandbox);
    sandbox.policy(ENABLED);
    sandbox.sh("git init -q; git lfs install; git lfs track '*.bin'; git add .; git commit -qm first
        git init -q --bare ../remote.git; git remote add origin ~/remote.git; git push -q origin main
        for version in committed later; do echo $version > a.bin; git add .; git commit -qm $version; done
        echo staged > a.bin; git add .; echo working > a.bin");
    sandbox.script("find . -mindepth 1 -delete; git clone -q ~/remote.git .");
    sandbox.run("curbs undo --yes").expect(0);
    let versions = sandbox.sh("cat a.bin; for at in '' HEAD HEAD~; do git cat-file --filters $at:a.bin; done");
    assert_eq!(versions, "working\nstaged\nlater\ncommitted\n");
}

#[test]
fn with_reftable_and_a_split_index() {
    properties::holds(6, use_newest, "git init -q --ref-format=reftable; git config core.splitIndex true", "");
}
