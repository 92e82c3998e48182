//! curbs-mcp in the official Python client, and in both agents after `curbs init --mcp`.

use serde_json::{Value, json};

use super::client::Client;
use super::client::Verdict::{Asked, Denied, Ran};
use super::{CLIENTS, day, installed};
use crate::counterpart;
use crate::support::Sandbox;

fn tool(name: &'static str, args: &[&str]) -> (&'static str, Value) {
    (name, json!({ "args": args }))
}

#[test]
fn the_official_client_lists_and_calls_in_both_protocols() {
    let sandbox = Sandbox::repository();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/live/agents/mcp_client.py");
    for (mode, version) in [("auto", "2026-07-28"), ("legacy", "2025-11-25")] {
        let python = sandbox.command("env").args([counterpart("mcp/venv/bin/python")]);
        let seen = python.args(["-B", script, mode, "status", "push"]).run().expect(0).json();
        assert_eq!(seen["version"], version);
        assert!(seen["tools"].as_array().unwrap().contains(&json!("safe-git")));
        let status = json!([{ "type": "text", "text": sandbox.run("safe-git status").stdout }]);
        assert_eq!(seen["results"][0]["content"], status);
        assert_eq!([&seen["results"][0]["is_error"], &seen["results"][1]["is_error"]], [false, true]);
    }
}

#[test]
fn a_tool_runs_with_no_prompt_at_either_scope() {
    for client in CLIENTS {
        for scope in ["user", "project"] {
            let sandbox = Sandbox::repository();
            let session = installed(client, &sandbox, &format!("--mcp --scope {scope}"));
            let seen = session.call([tool("mcp__curbs__safe-git", &["log"])]).expect([Ran]).outputs(["first"]);
            assert!(seen.warnings.is_empty(), "{:?}", seen.warnings);
        }
    }
}

#[test]
fn without_inits_allow_the_same_tool_prompts() {
    for client in CLIENTS {
        let sandbox = Sandbox::repository();
        let forget = "sed -i '/mcp__curbs__safe-git/d; /approval_mode/d' ~/.c*/settings.json ~/.c*/config.toml || true";
        installed(client, &sandbox, &format!("--mcp; {forget}"))
            .call([tool("mcp__curbs__safe-git", &["log"])])
            .expect([Asked]);
    }
}

#[test]
fn with_reads_denied_codex_is_redirected_to_the_tool_and_pushes() {
    let sandbox = day::project();
    sandbox.sh("git commit -qm more --allow-empty --no-verify");
    // The server finds the policy that allows the push only if Codex passes this variable on.
    let init = "export XDG_CONFIG_HOME=~/elsewhere; echo XDG_CONFIG_HOME=$XDG_CONFIG_HOME > /mnt/variables
        curbs init --yes --agent codex --unattended --deny-reads --mcp --org github.com/acme";
    let shell = |command: &str| ("Bash", json!({ "command": command }));
    let calls = [
        shell("git push -u origin HEAD"),
        shell("safe-push -u origin HEAD"),
        ("tool_search", json!({ "query": "safe_push" })),
        tool("mcp__curbs__safe_push", &["-u", "origin", "HEAD"]),
    ];
    let redirect = r#"the tool safe_push of the curbs MCP server with {"args":["-u","origin","HEAD"]}"#;
    let seen = Client::Codex.session(&sandbox).before(init).call(calls);
    let seen = seen.expect([Denied, Denied, Ran, Ran]);
    let seen = seen.outputs([redirect, redirect, r#""name": "safe_push""#, "pushed second"]);
    assert!(seen.calls[2].output.contains(r#""name": "mcp__curbs""#), "{}", seen.calls[2].output);
    assert_eq!(sandbox.sh("git -C ~/server/acme/shop.git rev-parse second"), sandbox.sh("git rev-parse HEAD"));
}

#[test]
fn after_the_client_has_rewritten_its_file_uninstall_takes_only_our_server() {
    for (client, scope, file) in
        [(Client::Claude, "--scope user", "../.claude/.claude.json"), (Client::Codex, "", "../.codex/config.toml")]
    {
        let sandbox = Sandbox::repository();
        let program = if client == Client::Claude { "claude.exe" } else { "codex" };
        let add = format!("/mnt/opt/client/bin/{program} mcp add {scope} mine -- my-server");
        let after = format!("{add}; curbs init --yes; curbs uninstall --yes");
        let seen = installed(client, &sandbox, "--mcp").after(&after).run(["true"]);
        let left = sandbox.read(file);
        assert!(seen.after.contains("Nothing to change"), "{}", seen.after);
        assert!(left.contains("my-server") && !left.contains("curbs-mcp") && !left.contains("env_vars"), "{left}");
    }
}

#[test]
fn codex_still_starts_when_uninstall_leaves_a_key_of_the_users_in_the_server() {
    let own = r#"sed -i '1i mcp_servers.curbs.disabled_tools = ["safe-gh"]' ~/.codex/config.toml"#;
    let sandbox = Sandbox::repository();
    let session = installed(Client::Codex, &sandbox, &format!("--mcp; {own}; curbs uninstall --yes"));
    let seen = session.run(["true"]).expect([Ran]);
    assert!(seen.warnings.is_empty(), "{:?}", seen.warnings);
}
