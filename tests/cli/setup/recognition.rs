//! init and uninstall find curbs' entries whatever has become of the record.

use serde_json::json;

use super::{HOOKS, SETTINGS, alone, curbs, json, tree};
use crate::support::{Sandbox, bin_dir};

const EVERYTHING: &str = "init --yes --agent claude codex --unattended --brief --require-tests";
const RECORD: &str = "../.config/curbs/installed.json";
const OWN: &str = "{\n  \"permissions\": {\n    \"deny\": [\n      \"Bash(curl *)\"\n    ]\n  }\n}\n";

fn guard_hooks(sandbox: &Sandbox, path: &str) -> usize {
    sandbox.read(path).matches("hook pre-tool").count()
}

#[test]
fn settings_from_another_machine_get_no_second_hook_and_can_be_uninstalled() {
    for refreshes in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.write(SETTINGS, OWN);
        let before = tree(&sandbox.home);
        curbs(&sandbox, EVERYTHING).expect(0);
        std::fs::remove_file(sandbox.project.join(RECORD)).unwrap();
        for path in [SETTINGS, HOOKS] {
            sandbox.write(path, sandbox.read(path).replace(bin_dir().to_str().unwrap(), "/elsewhere/bin"));
        }
        if refreshes {
            curbs(&sandbox, "init --yes").expect(0);
            assert_eq!([guard_hooks(&sandbox, SETTINGS), guard_hooks(&sandbox, HOOKS)], [1, 1]);
            let settings = sandbox.read(SETTINGS);
            assert!(
                !settings.contains("/elsewhere") && settings.contains("onFailure") && settings.contains("hook stop")
            );
        }
        curbs(&sandbox, "uninstall --yes").expect(0).lacks("keeps curbs entries");
        assert_eq!(tree(&sandbox.home), before);
    }
}

#[test]
fn a_renamed_home_is_still_uninstalled_exactly() {
    let mut sandbox = Sandbox::new();
    sandbox.write(SETTINGS, r#"{"sandbox": { "enabled": false }, "permissions": {"allow": ["Bash(safe-git *)"]}}"#);
    let own = sandbox.read(SETTINGS);
    curbs(&sandbox, EVERYTHING).expect(0);
    let renamed = sandbox.home.with_file_name("renamed");
    std::fs::rename(&sandbox.home, &renamed).unwrap();
    (sandbox.project, sandbox.home) = (renamed.join("project"), renamed);
    curbs(&sandbox, "uninstall --yes").expect(0);
    assert_eq!(sandbox.read(SETTINGS), own);
    assert!(!sandbox.home.join(".codex").exists() && !sandbox.home.join(".config").exists());
}

#[test]
fn another_tools_hook_may_share_the_group() {
    let sandbox = Sandbox::new();
    curbs(&sandbox, "init --yes --agent claude").expect(0);
    let (mut settings, theirs) = (json(&sandbox, SETTINGS), json!({ "type": "command", "command": "their-guard" }));
    settings["hooks"]["PreToolUse"][0]["hooks"].as_array_mut().unwrap().push(theirs.clone());
    sandbox.write(SETTINGS, format!("{settings:#}"));
    curbs(&sandbox, "init --yes").expect(0).has("Nothing to change");
    curbs(&sandbox, "init --yes --unattended").expect(0);
    assert_eq!(guard_hooks(&sandbox, SETTINGS), 1);
    assert_eq!(json(&sandbox, SETTINGS)["hooks"]["PreToolUse"][0]["hooks"][0]["onFailure"], "block");
    curbs(&sandbox, "uninstall --yes").expect(0);
    assert_eq!(json(&sandbox, SETTINGS)["hooks"]["PreToolUse"][0]["hooks"], json!([theirs]));
}

#[test]
fn an_init_that_was_killed_after_its_record_is_finished_or_undone() {
    for finishes in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.write(SETTINGS, OWN);
        let before = tree(&sandbox.home);
        curbs(&sandbox, EVERYTHING).expect(0);
        // As if only the record and Codex's files had been written, and the next draft begun.
        sandbox.write(SETTINGS, OWN);
        if finishes {
            let draft = sandbox.write("../.claude/.draft-0123456789abcdef", "half");
            curbs(&sandbox, "init --yes").expect(0);
            assert!(guard_hooks(&sandbox, SETTINGS) == 1 && !draft.exists());
        }
        curbs(&sandbox, "uninstall --yes").expect(0);
        assert_eq!(tree(&sandbox.home), before);
    }
}

#[test]
fn a_projects_hook_passes_where_curbs_is_not_installed() {
    let sandbox = Sandbox::repository();
    curbs(&sandbox, "init --yes --scope project --agent claude --unattended").expect(0);
    let hook = &json(&sandbox, ".claude/settings.json")["hooks"]["PreToolUse"][0]["hooks"][0];
    assert!(hook.get("onFailure").is_none());
    let event = json!({ "tool_name": "Bash", "tool_input": { "command": "git push --force" } }).to_string();
    let shell = || sandbox.command("/bin/sh -c").args([hook["command"].as_str().unwrap()]).stdin(&event);
    assert_eq!(shell().env("PATH", "/nowhere").run().expect(0).all(), "");
    alone(&sandbox, shell()).run().expect(0).has("\"deny\"");
}
