//! What runs with no prompt, and where.

use serde_json::json;

use super::client::Verdict::{Asked, Denied, Ran};
use super::client::{Client, STUB};
use super::{CLIENTS, installed, stubbed};
use crate::support::Sandbox;

/// Without this, the other tests could pass on the clients' own behaviour.
#[test]
fn without_curbs_nothing_is_allowed_or_denied() {
    let sandbox = stubbed("git safe-git");
    let commands = ["safe-git status", "git push --force"];
    Client::Claude.session(&sandbox).run(commands).expect([Asked; 2]);
    Client::Codex.session(&sandbox).run(commands).expect([Ran; 2]).outputs(["STUB[sandbox]"; 2]);
}

#[test]
fn wrappers_run_unprompted_and_a_lookalike_gains_nothing() {
    for scope in ["user", "project"] {
        let commands = ["safe-git -C sub status", "safe-aws sts get-caller-identity", "fetch-ci", "quiet-test"];
        let commands = [&commands[..], &["./safe-git status", "./curbs brief", "curbs man pages"]].concat();
        let sandbox = stubbed("safe-git safe-aws fetch-ci quiet-test");
        sandbox.write("safe-git", format!("#!/bin/sh\n{STUB}"));
        sandbox.sh("chmod +x safe-git; cp safe-git curbs");
        let flags = format!("--scope {scope}");

        installed(Client::Claude, &sandbox, &flags).run(&commands).expect([Ran, Ran, Ran, Ran, Asked, Asked, Asked]);
        let [host, confined] = ["STUB[host]", "STUB[sandbox]"];
        let seen = installed(Client::Codex, &sandbox, &flags).run(&commands[..6]).expect([Ran; 6]);
        assert_eq!(seen.outputs([host, host, host, confined, confined, confined]).warnings, [""; 0]);
    }
}

#[test]
fn the_real_commands_answer_and_the_skill_is_offered() {
    for client in CLIENTS {
        let sandbox = Sandbox::repository();
        let commands = ["safe-git log", "curbs note add 'make gen comes first'", "curbs explain 'git push --force'"];
        let seen = installed(client, &sandbox, "").run(commands).expect([Ran; 3]);
        let seen = seen.outputs(["first", "AGENT-NOTES.md", "force"]);
        // Codex lists skills by name and file only.
        let offer = if client == Client::Codex { "curbs/SKILL.md" } else { "need no approval and answer briefly" };
        assert!(seen.requests[0].to_string().contains(offer), "{client:?}");
    }
}

#[test]
fn recipes_run_unprompted_and_trust_is_for_people() {
    for client in CLIENTS {
        let sandbox = stubbed("kubectl");
        let recipe = |name| format!("[recipes.{name}]\ndescription = 'd'\nrun = ['kubectl', '{name}']\n");
        sandbox.policy(&format!("{}{}unsandboxed = true", recipe("lint"), recipe("deploy")));
        sandbox.write(".curbs.toml", recipe("proposed"));
        let lint = if client == Client::Codex { "STUB[sandbox] kubectl lint" } else { "STUB[host] kubectl lint" };
        let commands = ["curbs run deploy", "curbs run lint", "curbs trust --yes", "curbs trust --yes 2>&1"];
        let seen = installed(client, &sandbox, "").run(commands).expect([Ran, Ran, Denied, Denied]);
        seen.outputs(["STUB[host] kubectl deploy", lint, "", ""]);
        let seen = installed(client, &sandbox, "").unrestricted().run(["curbs trust --yes", "curbs run proposed"]);
        seen.expect([Denied, Ran]).outputs(["", "is not trusted"]);
    }
}

#[test]
fn only_the_network_wrappers_leave_claude_codes_sandbox_unasked() {
    let sandbox = stubbed("safe-git fetch-ci quiet-test");
    sandbox.write("../.claude/settings.json", r#"{"sandbox": {"enabled": true, "failIfUnavailable": true}}"#);
    let calls = [
        json!({ "command": "safe-git fetch" }),
        json!({ "command": "fetch-ci" }),
        json!({ "command": "quiet-test" }),
        json!({ "command": "quiet-test", "dangerouslyDisableSandbox": true }),
    ];
    let seen = installed(Client::Claude, &sandbox, "").call(calls.map(|input| ("Bash", input)));
    seen.expect([Ran, Ran, Ran, Asked]).outputs(["STUB[host]", "STUB[host]", "STUB[sandbox]", ""]);
}
