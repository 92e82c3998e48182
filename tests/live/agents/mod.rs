//! What `curbs init` installs, in the real Claude Code and Codex.

pub mod client;

use client::{Client, STUB, Verdict};

use crate::support::Sandbox;

/// Without this, the tests of what curbs changes could pass on the clients' own behaviour.
#[test]
fn without_curbs_nothing_is_allowed_or_denied() {
    let sandbox = Sandbox::repository();
    sandbox.stub("git", STUB);
    sandbox.stub("safe-git", STUB);
    let commands = ["safe-git status", "git push --force"];
    Client::Claude.session(&sandbox).run(commands).expect([Verdict::Asked; 2]);
    let seen = Client::Codex.session(&sandbox).run(commands).expect([Verdict::Ran; 2]);
    assert!(seen.calls[0].output.contains("STUB[sandbox]"), "{seen:?}");
    assert_eq!(seen.warnings, [""; 0]);
}
