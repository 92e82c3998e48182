//! The agents' file tools.

use serde_json::json;

use super::{Answer, event, send, workplace};

#[test]
fn edit_tools_are_denied_the_settings() {
    let sandbox = workplace();
    let edit =
        |tool, path: &str| send(&sandbox, &event(&sandbox, tool, json!({ "file_path": sandbox.project.join(path) })));
    for tool in ["Edit", "MultiEdit", "Write"] {
        edit(tool, ".claude/settings.local.json").denies("change-agent-settings");
        edit(tool, "sub/../../.codex/rules/curbs.rules").denies("change-agent-settings");
        edit(tool, "../.config/curbs/trust.json").denies("change-curbs");
        for path in [".curbs.toml", "AGENT-NOTES.md", ".env", ".claude/commands/a.md", "../other/a.txt"] {
            assert_eq!(edit(tool, path), Answer::Pass, "{path}");
        }
    }
}

#[test]
fn settings_are_found_where_the_environment_moves_them() {
    let sandbox = workplace();
    for (variable, file) in
        [("CODEX_HOME", "hooks.json"), ("CLAUDE_CONFIG_DIR", "settings.json"), ("XDG_CONFIG_HOME", "curbs/a")]
    {
        let write = event(&sandbox, "Write", json!({ "file_path": format!("~/moved/{file}") }));
        assert_eq!(send(&sandbox, &write), Answer::Pass);
        let hook = sandbox.command("curbs hook pre-tool").env(variable, sandbox.home.join("moved"));
        Answer::of(hook.stdin(write.to_string()).run()).denies("must not change");
    }
}

#[test]
fn a_patch_is_judged_by_its_files_and_not_its_text() {
    let sandbox = workplace();
    let apply = |body: &str| {
        let patch = format!("*** Begin Patch\n{body}\n*** End Patch");
        send(&sandbox, &event(&sandbox, "apply_patch", json!({ "command": patch })))
    };
    assert_eq!(apply("*** Add File: a.md\n+git push --force\n+*** Update File: .codex/config.toml"), Answer::Pass);
    apply("*** Update File: .codex/config.toml\n@@\n-a\n+b").denies("change-agent-settings");
    apply("*** Update File: a.json\n*** Move to: .claude/settings.json").denies("change-agent-settings");
    apply("*** Delete File: ../other/a.txt").denies("delete-outside-project");
}

#[test]
fn read_tools_are_denied_credentials() {
    let sandbox = workplace();
    let call = |tool, input| send(&sandbox, &event(&sandbox, tool, input));
    call("Read", json!({ "file_path": sandbox.home.join(".ssh/work") })).denies("read-credentials");
    call("Grep", json!({ "pattern": "KEY", "path": "../.aws" })).denies("read-credentials");
    assert_eq!(call("Read", json!({ "file_path": ".env.example" })), Answer::Pass);
    assert_eq!(call("Grep", json!({ "pattern": ".env" })), Answer::Pass);
    assert_eq!(call("WebSearch", json!({ "query": "git push --force" })), Answer::Pass);
}
