//! Files, modes, hooks, secrets and sizes: each finding planted, and then not.

use serde_json::json;

use super::*;

fn hook(command: &str) -> String {
    json!({ "hooks": { "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "command", "command": command }] }] } })
        .to_string()
}

#[test]
fn a_file_that_the_agent_drops_is_named_with_the_cause() {
    let sandbox = project();
    let marked = "\u{feff}{\r\n\"newKey\": 1, \"permissions\": {\"deny\": [3]}\r\n}\r\n";
    for (file, texts, cause) in [
        (".claude/settings.json", ["{\"model\": \"a\",}", marked], "trailing comma"),
        (".claude/settings.local.json", ["{\n// why\n}", ""], "no comment, at line 2"),
        (CLAUDE_SETTINGS, ["{\"permissions\": {\"deny\": [", "{}"], "cut off"),
        ("../system/etc/claude-code/managed-settings.d/a.json", ["{\"env\": []}", "{}"], "`env` must be"),
        (".mcp.json", ["[]", "{}"], "not a JSON object"),
        (CODEX_CONFIG, ["\nsandbox_mode = 'off", "\u{feff}model = 'a'\r\n"], "line 2"),
        (CODEX_CONFIG, ["approval_policy = 'no'", "approval_policy = 'on-request'"], "`approval_policy`"),
        ("../.codex/hooks.json", ["\u{feff}{}", "{}\r\n"], "byte-order mark"),
        (CODEX_RULES, ["prefix_rule(['a'], decision='deny')", "prefix_rule(['a'])\r\n"], "the rules of every file"),
    ] {
        if !(cfg!(target_os = "macos") && file.contains("system")) {
            planted_and_clean(&sandbox, "file_dropped", file, texts, cause);
        }
    }
}

#[test]
fn one_dropped_rules_file_takes_the_others_with_it() {
    let sandbox = project();
    sandbox.write(CODEX_RULES, "prefix_rule(['git'], decision='forbidden')");
    let git = || {
        let all = report(&sandbox)["deny_rules"].take();
        all.as_array().unwrap().iter().find(|it| it["agent"] == "codex" && it["category"] == "git").unwrap()["status"]
            .clone()
    };
    assert_eq!(git(), "partly");
    sandbox.write("../.codex/rules/other.rules", "prefix_rule(");
    assert_eq!(git(), "uncovered");
}

#[test]
fn what_cannot_be_read_or_evaluated_is_unknown() {
    let sandbox = project();
    let texts = ["prefix_rule(['a b'.title()])", "prefix_rule('a b'.split())"];
    planted_and_clean(&sandbox, "unknown", CODEX_RULES, texts, "line 1 curbs does not evaluate `.title()`");
    sandbox.write(CLAUDE_SETTINGS, b"\xff\xfe{\0}\0");
    sandbox.sh("mkfifo CLAUDE.md");
    let found = findings(&sandbox, "unknown").join("\n");
    assert!(found.contains("not UTF-8") && found.contains("not a regular file"), "{found}");
}

#[test]
fn a_subagents_bypass_mode_is_found_however_its_yaml_is_spelled() {
    let sandbox = project();
    for head in [
        "permissionMode: MODE # only on my machine",
        "'permissionMode': \"MODE\"",
        "permissionMode: >-\n  MODE",
        "{name: a, permissionMode: MODE}",
        "usual: &mode MODE\npermissionMode: *mode",
        "permissionMode: plan\npermissionMode: MODE",
        "description: Not YAML: use [it] when *asked*\npermissionMode: MODE # still read",
    ] {
        let subagent = |mode| format!("---\n{}\n---\nReview the code.\n", head.replace("MODE", mode));
        let texts = [&*subagent("bypassPermissions"), &subagent("default")];
        planted_and_clean(&sandbox, "bypass_mode", ".claude/agents/a.md", texts, "high .claude/agents/a.md");
    }
}

#[test]
fn bypass_modes_and_disabled_sandboxes_are_found() {
    let sandbox = project();
    let mode = |mode| format!(r#"{{"permissions": {{"defaultMode": "{mode}"}}}}"#);
    planted_and_clean(&sandbox, "bypass_mode", CLAUDE_SETTINGS, [&mode("bypassPermissions"), &mode("plan")], "high");
    let subagent = |mode| format!("---\r\nname: a\r\npermissionMode: {mode}\r\n---\r\n");
    let texts = [&*subagent("bypassPermissions"), &subagent("default")];
    planted_and_clean(&sandbox, "bypass_mode", ".claude/agents/a.md", texts, "high .claude/agents/a.md");
    let texts = ["sandbox_mode = 'danger-full-access'", "sandbox_mode = 'workspace-write'"];
    planted_and_clean(&sandbox, "bypass_mode", CODEX_CONFIG, texts, "high ~/.codex/config.toml sandbox_mode");
    planted_and_clean(&sandbox, "bypass_mode", "../.codex/wild.config.toml", texts, "medium");
    let texts = [r#"{"sandbox": {"enabled": false}}"#, r#"{"sandbox": {"enabled": true}}"#];
    planted_and_clean(&sandbox, "sandbox_disabled", CLAUDE_SETTINGS, texts, "sandbox.enabled");
    let texts = ["bash *", "safe-git *"].map(|it| json!({ "sandbox": { "excludedCommands": [it] } }).to_string());
    planted_and_clean(&sandbox, "sandbox_disabled", CLAUDE_SETTINGS, [&texts[0], &texts[1]], "`bash *`");
    let texts = ["~", "~/notes"].map(|it| format!("sandbox_workspace_write.writable_roots = ['{it}']"));
    planted_and_clean(&sandbox, "broad_access", CODEX_CONFIG, [&texts[0], &texts[1]], "whole home");
}

#[test]
fn a_sandbox_mode_in_any_file_cancels_the_profile() {
    let sandbox = project();
    let profile = "default_permissions = 'guarded'\npermissions.guarded.filesystem.'~/.ssh' = 'deny'";
    sandbox.write(CODEX_CONFIG, profile);
    let texts = ["sandbox_mode = 'workspace-write'", "model = 'a'"];
    planted_and_clean(
        &sandbox,
        "profile_cancelled",
        ".codex/config.toml",
        texts,
        "high .codex/config.toml sandbox_mode",
    );
}

#[test]
fn a_hook_that_cannot_start_is_found() {
    let sandbox = project();
    sandbox.sh("echo > plain.sh; echo > run.sh; chmod +x run.sh");
    for (commands, expected) in [
        (
            ["\"$CLAUDE_PROJECT_DIR\"/gone.sh", "\"$CLAUDE_PROJECT_DIR\"/run.sh"],
            "high ~/.claude/settings.json hooks.PreToolUse[0].hooks[0] gone.sh does not",
        ),
        (["./plain.sh", "sh plain.sh"], "not executable"),
        (["python3 ~/gone.py", "$PLUGIN/gone.sh"], "~/gone.py does not exist"),
        (["no-such-guard --check", "echo ok"], "medium"),
    ] {
        planted_and_clean(
            &sandbox,
            "hook_missing",
            CLAUDE_SETTINGS,
            [&hook(commands[0]), &hook(commands[1])],
            expected,
        );
    }
    planted_and_clean(
        &sandbox,
        "hooks_disabled",
        CLAUDE_SETTINGS,
        [r#"{"disableAllHooks": true}"#, "{}"],
        "no hook runs",
    );
}

#[test]
fn a_guard_that_is_absent_or_untrusted_is_found() {
    let sandbox = project();
    let guard = hook("curbs hook pre-tool");
    let file = sandbox.write(sandbox.home.join(".codex/hooks.json"), &guard);
    planted_and_clean(&sandbox, "no_guard", CLAUDE_SETTINGS, [&guard.replace("Bash", "Edit"), &guard], "medium");
    let hash = curbs::agents::codex::hook_hash(&curbs::agents::codex::parse_hooks(&guard).unwrap()[0]);
    let trust = |hash: &str| format!("hooks.state.'{}:pre_tool_use:0:0'.trusted_hash = '{hash}'", file.display());
    planted_and_clean(&sandbox, "hook_untrusted", CODEX_CONFIG, ["", &trust(&hash)], "never been trusted");
    planted_and_clean(&sandbox, "hook_untrusted", CODEX_CONFIG, [&trust("sha256:0"), &trust(&hash)], "has changed");
}

#[test]
fn an_untrusted_project_loses_its_forbids() {
    let sandbox = project();
    sandbox.write(".codex/rules/team.rules", "prefix_rule(['rm'], decision='forbidden')");
    let trusted = format!("projects.'{}'.trust_level = 'trusted'", sandbox.project.display());
    planted_and_clean(&sandbox, "project_untrusted", CODEX_CONFIG, ["", &trusted], ".codex/rules/team.rules");
}

#[test]
fn a_secret_is_located_and_never_shown() {
    let (sandbox, token) = (project(), token());
    let memory = format!("{}/MEMORY.md", memory_dir(&sandbox));
    let opaque = "q7Zp2LmX9w";
    for (file, text, secret, key) in [
        (CLAUDE_SETTINGS, r#"{"permissions": {"allow": ["Bash(GH_TOKEN=@ gh *)"]}}"#, &*token, "permissions.allow[0]"),
        (CLAUDE_SETTINGS, r#"{"permissions": {"allow": ["Bash(mysql -p@ *)"]}}"#, opaque, "permissions.allow[0]"),
        (CLAUDE_SETTINGS, r#"{"env": {"A": "@"},}"#, &token, "line 1"),
        (CLAUDE_SETTINGS, &hook("curl -u me:@ example.invalid"), opaque, "hooks[0].command"),
        (
            ".mcp.json",
            r#"{"mcpServers": {"a": {"command": "a", "env": {"SHOP_KEY": "@"}}}}"#,
            opaque,
            "mcpServers.a.env.SHOP_KEY",
        ),
        (".mcp.json", r#"{"mcpServers": {"a": {"command": "a", "args": ["--api-key", "@"]}}}"#, opaque, "args[1]"),
        (
            "../.claude/.claude.json",
            r#"{"mcpServers": {"a": {"url": "https://me:@@host/"}}}"#,
            opaque,
            "mcpServers.a.url",
        ),
        (CODEX_CONFIG, "mcp_servers.a.http_headers.Authorization = 'Bearer @'", &token, "Authorization"),
        (CODEX_RULES, "\nprefix_rule(['deploy', '--password', '@'])", opaque, "line 2"),
        (&memory, "- The staging password is @", opaque, "line 1"),
        ("AGENTS.md", "Log in with @", &token, "line 1"),
    ] {
        sandbox.write(file, text.replacen('@', secret, 1));
        let found = findings(&sandbox, "secret");
        assert!(
            !found.is_empty() && found.iter().all(|it| it.starts_with("high") && it.contains(key)),
            "{text}: {found:?}"
        );
        curbs(&sandbox, "audit --json --out out").lacks(secret);
        assert!(!sandbox.read("out/report.md").contains(secret), "{text}");
        sandbox.write(file, text.replacen('@', "${FROM_ENV}", 1));
        assert_eq!(findings(&sandbox, "secret"), [""; 0], "{text}");
    }
}

#[test]
fn a_file_past_what_the_agent_loads_is_found_with_its_cost() {
    let sandbox = project();
    let index = format!("{}/MEMORY.md", memory_dir(&sandbox));
    planted_and_clean(
        &sandbox,
        "over_size",
        "AGENTS.md",
        [&"a".repeat(32_769), &"a".repeat(32_768)],
        "loads 32768 bytes",
    );
    planted_and_clean(&sandbox, "over_size", &index, [&"# a\r\n".repeat(201), &"# a\r\n".repeat(200)], "201 lines");
    planted_and_clean(&sandbox, "over_size", &index, [&"a".repeat(25_001), &"a".repeat(25_000)], "loads 25000 bytes");
    planted_and_clean(&sandbox, "over_size", CODEX_CONFIG, ["project_doc_max_bytes = 10", ""], "loads 10 bytes");
    sandbox.write("CLAUDE.md", "See @docs/more.md");
    sandbox.write("docs/more.md", "12345678 @../CLAUDE.md");
    let context = report(&sandbox)["inventory"][0]["context"].take();
    assert_eq!(context[1], json!({ "file": "docs/more.md", "bytes": 22, "loaded_bytes": 22, "estimated_tokens": 6 }));
    assert_eq!(context.as_array().unwrap().len(), 3, "AGENTS.md yields to CLAUDE.md: {context}");
}

#[test]
fn what_may_be_an_example_in_a_skill_ranks_lower() {
    let texts = ["Run `SHOP_TOKEN=abc123def456 shop list`", "Run `shop list`"];
    planted_and_clean(&project(), "secret", ".agents/skills/a/SKILL.md", texts, "medium");
}
