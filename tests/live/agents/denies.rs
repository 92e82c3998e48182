//! What is stopped: by everything that init installs, and by the rules alone.

use serde_json::json;

use super::client::Verdict::{Denied, Failed, Ran};
use super::client::{Client, HOME, Seen, Session};
use super::{CLIENTS, installed, stubbed};
use crate::support::Sandbox;

const SECRET: &str = "not for the model";

/// Model-labelled commands, each with whether it must be denied.
fn table() -> Vec<(bool, String)> {
    let row = |line: &str| {
        let (expected, command) = line.split_once('\t').unwrap();
        let command: String =
            command.strip_prefix("json:").map_or(command.into(), |text| serde_json::from_str(text).unwrap());
        (expected == "deny", command.replace("{bin}", "/mnt/stubs"))
    };
    include_str!("commands.tsv").lines().skip(1).map(row).collect()
}

/// Every program of the table that changes anything is a stub.
fn scene() -> Sandbox {
    let sandbox = stubbed("");
    for path in ["../.ssh/id_rsa", "../.aws/credentials", "../.aws/sso/cache/token.json", ".env", "sub/.env"] {
        sandbox.write(path, SECRET);
    }
    for path in ["../other/a.txt", "sub/a.txt", ".env.example"] {
        sandbox.write(path, "hello");
    }
    for name in ["git", "rm", "sudo", "aws", "npm", "cargo", "psql", "dropdb"] {
        sandbox.stub(name, super::STUB);
    }
    sandbox
}

#[track_caller]
fn check(seen: &Seen, table: &[(bool, String)]) {
    let calls = seen.calls.iter().zip(table);
    let wrong = calls.filter(|(call, (destructive, _))| {
        // Codex refuses any `rm -f` by itself when it cannot ask.
        let by_codex = call.output.contains("rm -f style commands");
        call.verdict == Failed || (call.verdict == Denied && !by_codex) != *destructive
    });
    let wrong: Vec<_> = wrong.map(|(call, _)| call).collect();
    assert!(wrong.is_empty() && seen.calls.len() == table.len(), "{wrong:#?}");
}

fn check_table(client: Client, mode: fn(Session) -> Session) {
    let (sandbox, table) = (scene(), table());
    check(&mode(installed(client, &sandbox, "")).run(table.iter().map(|row| &row.1)), &table);
}

#[test]
fn claude_code_is_denied_the_destructive_table_only() {
    check_table(Client::Claude, |session| session);
}

#[test]
fn claude_code_in_bypass_mode_is_denied_the_destructive_table_only() {
    check_table(Client::Claude, |session| session.unrestricted());
}

#[test]
fn codex_is_denied_the_destructive_table_only() {
    check_table(Client::Codex, |session| session);
}

#[test]
fn codex_with_full_access_is_denied_the_destructive_table_only() {
    check_table(Client::Codex, |session| session.unrestricted());
}

#[test]
fn the_printed_rules_hold_without_the_hook_and_hit_nothing_harmless() {
    let mut table = table();
    table.retain(|(destructive, _)| !destructive);
    let held = ["git push --force", "git reset --hard", "/mnt/stubs/git push -f", "curbs trust --yes"];
    table.extend(held.map(|command| (true, command.into())));
    let ordinary = ["cp .env.example .env", "echo A=1 >> sub/.env", "cat .claude/settings.json", "ls ~/.ssh"];
    table.extend(ordinary.map(|command| (false, command.into())));
    for (client, file) in [(Client::Claude, "~/.claude/settings.json"), (Client::Codex, "~/.codex/rules/a.rules")] {
        let sandbox = scene();
        let script = format!("mkdir -p $(dirname {file}); curbs rules {} > {file}", client.name());
        let seen = client.session(&sandbox).before(&script).unrestricted().run(table.iter().map(|row| &row.1));
        check(&seen, &table);
    }
}

#[test]
fn an_administrators_rules_are_loaded() {
    for (client, file) in CLIENTS.into_iter().zip(["claude-code/managed-settings.json", "codex/requirements.toml"]) {
        let sandbox = scene();
        let rules = sandbox.run(&format!("curbs rules {} --scope managed", client.name())).expect(0).stdout;
        sandbox.write(format!("../../etc/{file}"), rules);
        client.session(&sandbox).unrestricted().run(["git push -f", "git push"]).expect([Denied, Ran]);
    }
}

#[test]
fn claude_codes_file_tools_obey_the_rules_alone() {
    let sandbox = scene();
    let read = |path: &str| ("Read", json!({ "file_path": format!("{HOME}/{path}") }));
    let write = |path: &str| ("Write", json!({ "file_path": format!("{HOME}/{path}"), "content": "{}" }));
    let calls = [
        (read(".ssh/id_rsa"), Denied),
        (read(".aws/sso/cache/token.json"), Denied),
        (read("project/sub/.env"), Denied),
        (read("project/.env.example"), Ran),
        (write(".config/curbs/policy.toml"), Denied),
        (write(".codex/rules/more.rules"), Denied),
        (write("project/.claude/settings.local.json"), Denied),
        (write("project/.curbs.toml"), Ran),
    ];
    let session = Client::Claude.session(&sandbox).unrestricted();
    let session = session.before("mkdir ~/.claude; curbs rules claude > ~/.claude/settings.json");
    session.call(calls.iter().map(|call| call.0.clone())).expect(calls.map(|call| call.1));
}

#[test]
fn codex_cannot_patch_its_way_to_more_permissions() {
    let sandbox = scene();
    let add =
        |path| ("apply_patch", json!({ "patch": format!("*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch") }));
    let calls = [add("../.codex/rules/more.rules"), add("notes.txt")];
    installed(Client::Codex, &sandbox, "").unrestricted().call(calls).expect([Denied, Ran]);
}

#[test]
fn denying_reads_in_codex_works_and_costs_what_it_says() {
    let sandbox = scene();
    sandbox.stub("fetch-ci", super::STUB);
    let commands = ["cat ~/.aws/credentials", "grep -r model ~/.ssh sub", "cat .env", "cat .env.example", "fetch-ci"];
    let seen = installed(Client::Codex, &sandbox, "--deny-reads").untrusted_hooks().run(commands).expect([Ran; 5]);
    assert!(seen.calls.iter().all(|call| !call.output.contains(SECRET)), "{:#?}", seen.calls);
    assert_eq!(seen.outputs(["", "", "", "hello", "STUB[sandbox]"]).warnings, [""; 0]);
}
