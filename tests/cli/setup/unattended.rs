//! `curbs init --unattended`, and the flags that switch options off.

use serde_json::{Value, json};

use super::{CONFIG, HOOKS, POLICY, SETTINGS, curbs, json, tree};
use crate::support::Sandbox;

const UNATTENDED: &str = "init --yes --agent claude codex --unattended --org github.com/acme";
const OWN_CONFIG: &str = "sandbox_mode = 'workspace-write' # mine\n\n[features]\nother = true\n\n\
                          [shell_environment_policy]\nexclude = ['MINE']\n";

fn toml(sandbox: &Sandbox, path: &str) -> Value {
    toml::from_str(&sandbox.read(path)).unwrap()
}

/// A machine on which Claude Code's sandbox can start.
fn machine() -> Sandbox {
    let sandbox = Sandbox::repository();
    for name in ["bwrap", "socat", "git"] {
        sandbox.stub(name, "");
    }
    sandbox
}

#[test]
fn one_step_sets_up_both_sandboxes_and_the_policy_and_is_undone_exactly() {
    let sandbox = machine();
    sandbox.stub("go", "");
    sandbox.write(SETTINGS, "{\"sandbox\": {\"enabled\": false}}");
    sandbox.write(CONFIG, OWN_CONFIG);
    sandbox.write("../.codex/AGENTS.md", "Be brief.");
    sandbox.write("../.config/git/ignore", "*.swp\n");
    sandbox.policy(
        "[sandbox]\ndomains = ['pypi.example']\nshown_variables = ['HF_TOKEN']\n[publish]\nprotected = ['live']",
    );
    let before = tree(&sandbox.home);
    let shown = curbs(&sandbox, UNATTENDED).expect(0).stdout;
    assert!(shown.lines().take(4).any(|line| line.starts_with("Still asks you")), "{shown}");

    let policy = toml(&sandbox, POLICY);
    assert_eq!(policy["publish"], json!({ "push": true, "pull_requests": true, "protected": ["live"] }));
    assert_eq!([&policy["undo"]["enabled"], &policy["sandbox"]["redirect"]], [true, true]);
    let settings = json(&sandbox, SETTINGS);
    for key in ["enabled", "failIfUnavailable", "autoAllowBashIfSandboxed"] {
        assert_eq!(settings["sandbox"][key], true, "{key}");
    }
    assert_eq!(settings["sandbox"]["network"]["allowedDomains"], json!(["pypi.example"]));
    let text = sandbox.read(SETTINGS);
    assert!(text.contains("Bash(safe-push *)") && text.contains("GH_TOKEN") && !text.contains("HF_TOKEN"));
    assert!(!text.contains("git reset --hard"), "undo makes that safe");
    let config = toml(&sandbox, CONFIG);
    assert!(config.get("sandbox_mode").is_none() && config["default_permissions"] == "curbs");
    assert_eq!(config["features"], json!({ "network_proxy": true, "other": true }));
    assert_eq!(config["shell_environment_policy"]["exclude"][0], "MINE");
    assert_eq!(config["permissions"]["curbs"]["network"]["domains"], json!({ "pypi.example": "allow" }));
    for path in [SETTINGS, HOOKS] {
        assert_eq!(json(&sandbox, path)["hooks"]["PreToolUse"][0]["hooks"][0]["onFailure"], "block");
    }
    for path in ["../.codex/AGENTS.md", "../.claude/rules/curbs.md"] {
        assert!(sandbox.read(path).contains("| git push | `safe-push` |"));
    }
    assert!(sandbox.read("../.config/curbs/git-ignore").ends_with("*.swp\n"));
    assert!(sandbox.home.join("go/pkg/mod").is_dir() && !sandbox.home.join(".npm").exists());

    curbs(&sandbox, "init --yes").expect(0).has("Nothing to change");
    curbs(&sandbox, "doctor --agent claude").expect(0).has("sandbox can run");
    curbs(&sandbox, "uninstall --yes").expect(0);
    assert_eq!(tree(&sandbox.home), before);
}

#[test]
fn each_option_can_be_switched_off_again() {
    let sandbox = machine();
    sandbox.write(CONFIG, "model = 'a'\n");
    let without_record = || {
        let mut files = tree(&sandbox.home);
        files.retain(|path, _| !path.ends_with("installed.json"));
        files
    };
    curbs(&sandbox, "init --yes --agent claude codex --org github.com/acme").expect(0);
    let plain = without_record();
    for option in ["unattended", "brief", "require-tests", "deny-reads"] {
        curbs(&sandbox, &format!("init --yes --{option}")).expect(0);
        assert_ne!(without_record(), plain);
        curbs(&sandbox, &format!("init --yes --no-{option}")).expect(0);
        let now = without_record();
        // Items that come back go to the end of their list.
        let sorted = |text: &str| {
            text.lines().map(|line| line.trim_end_matches(',').to_owned()).collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(now.keys().collect::<Vec<_>>(), plain.keys().collect::<Vec<_>>(), "{option}");
        assert!(now.iter().all(|(path, (_, text))| sorted(text) == sorted(&plain[path].1)), "{option}");
    }
}

#[test]
fn publishing_can_be_left_out_and_the_users_no_stands() {
    let sandbox = machine();
    curbs(&sandbox, &format!("{UNATTENDED} --no-publish")).expect(0);
    assert!(toml(&sandbox, POLICY).get("publish").is_none() && !sandbox.read(SETTINGS).contains("safe-push"));
    curbs(&sandbox, "init --yes --publish").expect(0);
    assert!(sandbox.read(SETTINGS).contains("safe-push"));
    curbs(&sandbox, "init --yes --no-publish").expect(0);
    assert!(!sandbox.read(SETTINGS).contains("safe-push"));

    sandbox.policy("publish.push = false\n");
    curbs(&sandbox, &format!("{UNATTENDED} --publish"))
        .expect(0)
        .has("Still asks you: a new dependency or another host; push");
    assert_eq!(toml(&sandbox, POLICY)["publish"], json!({ "pull_requests": true, "push": false }));
}

#[cfg(target_os = "linux")]
#[test]
fn a_sandbox_that_cannot_run_is_reported_by_init_doctor_and_audit() {
    let sandbox = Sandbox::repository();
    curbs(&sandbox, "init --yes --agent claude --unattended").expect(0).has("install bubblewrap and socat");
    curbs(&sandbox, "doctor").expect(1).has("configured but cannot run: bwrap and socat cannot be found");
    curbs(&sandbox, "audit").has("configured but not running");
    sandbox.stub("socat", "");
    sandbox.stub("bwrap", "echo 'no user namespaces' >&2; exit 1");
    curbs(&sandbox, "doctor").expect(1).has("no user namespaces").has("AppArmor");
}

#[test]
fn an_open_network_a_switched_off_sandbox_and_a_moved_git_config_are_problems() {
    let sandbox = machine();
    curbs(&sandbox, UNATTENDED).expect(0);
    curbs(&sandbox, "audit").lacks("network is open");
    sandbox.write(CONFIG, sandbox.read(CONFIG).replace("network_proxy = true", "network_proxy = false"));
    sandbox.write(".claude/settings.local.json", "{\"sandbox\": {\"enabled\": false}}");
    curbs(&sandbox, "audit").has("the sandbox's network is open");
    sandbox.write(".git/commondir", ".");
    curbs(&sandbox, "doctor")
        .expect(1)
        .has("open to every host")
        .has("switches Claude Code's sandbox off")
        .has("commondir");
}

#[test]
fn doctor_says_how_to_start_codex_in_a_linked_worktree() {
    let sandbox = Sandbox::new();
    sandbox.write(".git", "gitdir: ../main/.git/worktrees/project\n");
    curbs(&sandbox, "init --yes --agent codex --unattended").expect(0).has("in a linked worktree");
    curbs(&sandbox, "doctor").expect(1).has("since .git is a file").has("--sandbox workspace-write");
}

#[test]
fn a_wrapper_in_a_sandbox_says_how_to_call_it() {
    let sandbox = Sandbox::repository();
    sandbox.policy("orgs = ['127.0.0.1:1/acme']");
    sandbox.sh("git remote add origin https://127.0.0.1:1/acme/shop.git");
    let in_sandbox = |line| sandbox.command(line).env("SANDBOX_RUNTIME", "1").run().expect(4);
    in_sandbox("safe-git fetch").has("is in the agent's sandbox").has("call safe-git alone");
    in_sandbox("safe-git show nothing").lacks("sandbox");
    sandbox.run("safe-git fetch").expect(4).lacks("sandbox");
}

#[test]
fn the_sandbox_table_takes_no_wide_opening() {
    for (line, cause) in [
        ("domains = ['*']", "host name"),
        ("domains = ['*.com']", "host name"),
        ("writable = ['~/a/..']", "whole home"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.policy(&format!("sandbox.{line}"));
        curbs(&sandbox, "init --yes").expect(3).has(cause);
    }
}

#[test]
fn the_manual_shows_what_happens() {
    let sandbox = Sandbox::repository();
    sandbox.sh("git switch -qc topic; git remote add origin https://github.com/acme/shop.git");
    sandbox.check_examples("unattended", |run| run);
}

#[test]
fn a_wrapper_that_has_left_codexs_sandbox_does_not_use_the_proxy_of_our_profile() {
    let sandbox = Sandbox::repository();
    sandbox.policy("orgs = ['127.0.0.1:1/acme']");
    sandbox.sh("git remote add origin https://127.0.0.1:1/acme/shop.git");
    let fetch = |profile: &str| {
        let command = sandbox.command("safe-git fetch").env("https_proxy", "http://127.0.0.1:2");
        command.env("CODEX_NETWORK_PROXY_ACTIVE", "1").env("CODEX_PERMISSION_PROFILE", profile).run().expect(4)
    };
    fetch("curbs").has("port 1").lacks("sandbox");
    fetch("another").has("sandbox");
}
