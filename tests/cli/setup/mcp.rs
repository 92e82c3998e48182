//! `curbs init --mcp`, and where init refuses to run from.

use serde_json::{Value, json};

use super::{CONFIG, SETTINGS, curbs, json, tree};
use crate::support::{Sandbox, bin_dir};

const STATE: &str = "../.claude/.claude.json";
const OWN_STATE: &str = "{\n  \"numStartups\": 3,\n  \"mcpServers\": {\"mine\": {\"command\": \"mine\"}}\n}";
const OWN_CONFIG: &str = "model = 'a' # mine\n\n[mcp_servers.mine]\ncommand = 'mine'\n";

fn codex_servers(sandbox: &Sandbox, path: &str) -> Value {
    toml::from_str::<Value>(&sandbox.read(path)).unwrap()["mcp_servers"].take()
}

fn machine() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.stub("git", "");
    sandbox
}

#[test]
fn both_agents_get_the_server_at_either_scope_and_uninstall_restores_every_byte() {
    let program = bin_dir().join("curbs-mcp");
    for (scope, program, settings, servers, config) in [
        ("user", program.to_str().unwrap(), SETTINGS, STATE, CONFIG),
        ("project", "curbs-mcp", ".claude/settings.json", ".mcp.json", ".codex/config.toml"),
    ] {
        for has_own_servers in [false, true] {
            let sandbox = machine();
            if has_own_servers {
                sandbox.write(servers, OWN_STATE);
                sandbox.write(config, OWN_CONFIG);
            }
            let before = tree(&sandbox.home);
            let init = format!("init --yes --agent claude codex --scope {scope}");
            curbs(&sandbox, &format!("{init} --mcp")).expect(0);

            assert_eq!(json(&sandbox, servers)["mcpServers"]["curbs"], json!({ "command": program }));
            assert!(sandbox.read(settings).contains("\"mcp__curbs__safe-git\""));
            assert!(!sandbox.read(settings).contains("mcp__curbs__safe-push"), "the policy allows no push");
            assert_eq!(json(&sandbox, settings)["enabledMcpjsonServers"] == json!(["curbs"]), scope == "project");
            let server = &codex_servers(&sandbox, config)["curbs"];
            assert_eq!([&server["command"], &server["default_tools_approval_mode"]], [program, "approve"]);
            assert!(server["env_vars"].as_array().unwrap().contains(&json!("XDG_CONFIG_HOME")));

            curbs(&sandbox, &format!("{init} --mcp")).expect(0).has("Nothing to change");
            curbs(&sandbox, &init).expect(0).has("Nothing to change");
            curbs(&sandbox, "uninstall --yes").expect(0);
            assert_eq!(tree(&sandbox.home), before, "{scope}");
        }
    }
}

#[test]
fn no_mcp_takes_only_the_server_away_and_what_claude_code_wrote_since_stays() {
    let sandbox = machine();
    sandbox.write(STATE, OWN_STATE);
    sandbox.write(CONFIG, OWN_CONFIG);
    curbs(&sandbox, "init --yes --agent claude codex").expect(0);
    let settings = sandbox.read(SETTINGS);
    curbs(&sandbox, "init --yes --mcp").expect(0);
    sandbox.write(STATE, sandbox.read(STATE).replace("\"numStartups\": 3", "\"numStartups\": 4"));
    curbs(&sandbox, "init --yes --no-mcp").expect(0);
    assert_eq!(sandbox.read(STATE), OWN_STATE.replace('3', "4"));
    assert_eq!([sandbox.read(SETTINGS), sandbox.read(CONFIG)], [&settings, OWN_CONFIG]);
}

#[test]
fn with_no_record_the_server_is_recognised_and_removed() {
    let sandbox = machine();
    sandbox.write(STATE, OWN_STATE);
    sandbox.write(CONFIG, OWN_CONFIG);
    curbs(&sandbox, "init --yes --agent claude codex --mcp").expect(0);
    sandbox.sh("rm ~/.config/curbs/installed.json");
    curbs(&sandbox, "uninstall --yes").expect(0);
    assert_eq!(json(&sandbox, STATE)["mcpServers"], json!({ "mine": { "command": "mine" } }));
    assert_eq!(sandbox.read(CONFIG), OWN_CONFIG);
}

#[test]
fn the_server_adds_no_concern_and_doctor_misses_it_when_it_is_gone() {
    for scope in ["user", "project"] {
        let sandbox = machine();
        let findings = |flag: &str| {
            curbs(&sandbox, &format!("init --yes --agent claude codex --scope {scope} {flag}")).expect(0);
            ["doctor", "audit"].map(|command| curbs(&sandbox, command).stdout.lines().next().unwrap().to_owned())
        };
        assert_eq!(findings(""), findings("--mcp"), "{scope}");
        sandbox.write(if scope == "user" { STATE } else { ".mcp.json" }, "{}");
        curbs(&sandbox, "doctor --agent claude").expect(1).has(if scope == "user" {
            ".claude.json"
        } else {
            ".mcp.json"
        });
    }
}

#[test]
fn init_refuses_to_run_from_a_launchers_cache() {
    let sandbox = machine();
    let init_from = |folder: &str| {
        sandbox.sh(&format!("mkdir -p ~/{folder}; mv ~/curbs ~/{folder}/"));
        let run = sandbox.command("env").args([sandbox.home.join(folder).join("curbs")]).args(["init", "--yes"]);
        let outcome = run.run();
        sandbox.sh(&format!("mv ~/{folder}/curbs ~/"));
        outcome
    };
    sandbox.sh("cp \"$(command -v curbs)\" ~/");
    for (folder, launcher) in [
        (".cache/uv/archive-v0/Ab3/bin", "uvx"),
        (".npm/_npx/1f/node_modules/curbs/bin", "npx"),
        (".cache/pipx/1f/bin", "pipx run"),
    ] {
        init_from(folder).expect(3).has(launcher).has("uv tool install");
        assert!(!sandbox.home.join(".claude").exists());
    }
    for folder in [".local/share/uv/tools/curbs/bin", ".local/share/pipx/venvs/curbs/bin", "archive-very-old/bin"] {
        init_from(folder).expect(0);
    }
}

#[test]
fn variables_that_the_user_lists_for_codex_are_kept() {
    let sandbox = machine();
    curbs(&sandbox, "init --yes --agent codex --mcp").expect(0);
    let config = sandbox.read(CONFIG);
    let ours = config.lines().find(|line| line.contains("env_vars")).unwrap();
    sandbox.write(CONFIG, config.replace(ours, "mcp_servers.curbs.env_vars = ['MINE']"));
    curbs(&sandbox, "init --yes --agent codex").expect(0);
    let names = codex_servers(&sandbox, CONFIG)["curbs"]["env_vars"].to_string();
    assert!(names.contains("MINE") && names.contains("GH_TOKEN"), "{names}");
}

#[test]
fn a_server_that_holds_keys_of_the_users_is_switched_off_and_keeps_its_command() {
    let off = json!({ "command": bin_dir().join("curbs-mcp"), "enabled": false, "disabled_tools": ["safe-gh"] });
    for (flags, leave) in
        [("", "uninstall --yes"), ("", "init --yes --no-mcp"), ("--deny-reads", "init --yes --no-mcp")]
    {
        let sandbox = machine();
        let init = format!("init --yes --agent codex --mcp {flags}");
        curbs(&sandbox, &init).expect(0);
        sandbox.write(CONFIG, format!("mcp_servers.curbs.disabled_tools = ['safe-gh']\n{}", sandbox.read(CONFIG)));
        let on = codex_servers(&sandbox, CONFIG);
        curbs(&sandbox, leave).expect(0);
        assert_eq!(codex_servers(&sandbox, CONFIG)["curbs"], off, "{leave}");
        curbs(&sandbox, leave).expect(0).has("Nothing to change");
        curbs(&sandbox, &init).expect(0);
        assert_eq!(codex_servers(&sandbox, CONFIG), on);
    }
}
