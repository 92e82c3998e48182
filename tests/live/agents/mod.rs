//! What `curbs init` installs, in the real Claude Code and Codex.

mod allows;
pub mod client;
mod day;
mod denies;
mod hooks;
mod mcp;

use client::{Client, STUB, Session};

use crate::support::Sandbox;

const CLIENTS: [Client; 2] = [Client::Claude, Client::Codex];

/// A repository whose `programs` are stubs.
fn stubbed(programs: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    programs.split_whitespace().for_each(|name| drop(sandbox.stub(name, STUB)));
    sandbox
}

/// A session after `curbs init` with these flags.
fn installed<'a>(client: Client, sandbox: &'a Sandbox, flags: &str) -> Session<'a> {
    client.session(sandbox).before(&format!("curbs init --yes --agent {} {flags}", client.name()))
}

#[test]
fn at_a_terminal_init_shows_the_diff_and_asks() {
    let sandbox = Sandbox::new();
    let answer = |word: &str| {
        let at_terminal = "import pty; pty.spawn(['curbs', 'init', '--agent', 'claude'])";
        let python = sandbox.command("env").args([crate::counterpart("agents/python")]).args(["-c", at_terminal]);
        python.stdin(word).run().has("Make these changes? [y/N]")
    };
    answer("\n\n").has("Set up unattended work?").has("declined");
    assert!(!sandbox.home.join(".claude").exists());
    answer("n\ny\n").has("Changed 2 files").has("\x1b[32m+");
    assert!(sandbox.read("../.claude/settings.json").contains("safe-git"));
    sandbox.sh("git init -q; git remote add origin git@github.com:acme/shop.git");
    answer("y\ny\ny\n").has("Set `orgs` to github.com/acme?").has("Still asks you");
    assert!(sandbox.read("../.config/curbs/policy.toml").starts_with("orgs = [\"github.com/acme\"]\n"));
}
