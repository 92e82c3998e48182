//! Undo with the real Git LFS, and with the newest git and its other formats.

#[path = "../cli/undo/agent.rs"]
mod agent;
#[path = "../cli/undo/properties.rs"]
mod properties;

use std::os::unix::fs::symlink;

use crate::counterpart;
use crate::support::Sandbox;

fn use_newest(sandbox: &Sandbox) {
    for program in ["git", "git-lfs"] {
        symlink(counterpart(&format!("git/conda/bin/{program}")), sandbox.stubs.join(program)).unwrap();
    }
}

#[test]
fn with_git_lfs() {
    let track = "git init -q; git lfs install > /dev/null; git lfs track '*.bin' '*.txt' > /dev/null";
    properties::holds(5, use_newest, track, "git lfs ls-files | grep -q b.bin");
}

#[test]
fn with_reftable_and_a_split_index() {
    properties::holds(6, use_newest, "git init -q --ref-format=reftable; git config core.splitIndex true", "");
}
