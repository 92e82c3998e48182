//! The audit as a whole: its forms, its exit code, and what it leaves alone.

use serde_json::json;

use super::*;

fn untidy() -> Sandbox {
    let sandbox = project();
    curbs(&sandbox, "init --yes --agent claude").expect(0);
    sandbox.write(".claude/settings.local.json", r#"{"permissions": {"allow": ["Bash(python3 *)", "Bash(git *)"]}}"#);
    sandbox.write(CODEX_RULES, "prefix_rule([\"rm\"], decision = \"deny\")\n");
    sandbox
}

#[test]
fn the_docs_show_the_summary() {
    let sandbox = untidy();
    sandbox.check_examples("audit", |run| isolated(&sandbox, run));
}

#[test]
fn the_report_has_its_sections_in_order() {
    let sandbox = project();
    let rules =
        json!({ "allow": ["Bash(npm test)", "Bash(git *)", "WebFetch(domain:docs.rs)"], "deny": ["Read(~/.ssh/**)"] });
    let settings =
        json!({ "model": "opus", "permissions": rules, "enabledPlugins": { "lint@acme": true, "old@acme": false } });
    sandbox.write(CLAUDE_SETTINGS, settings.to_string());
    sandbox.write(".mcp.json", r#"{"mcpServers": {"docs": {"url": "https://docs.example.invalid/mcp?a=b"}}}"#);
    sandbox.write(CODEX_CONFIG, "sandbox_mode = 'workspace-write'");
    sandbox.write("AGENTS.md", "Be brief.\n");
    sandbox.write("../.codex/memories/MEMORY.md", "- 2026-01-02: Prefer small commits\n");
    sandbox.policy("guard.off = ['settings', 'files', 'git', 'databases', 'cloud', 'publishing', 'money', 'credentials', 'send-message']");
    curbs(&sandbox, "audit --out out").expect(0).has("Full report: out/report.md");
    let text = sandbox.read("out/report.md");
    let varying = ["- Files absent", "- Command rules would", "- The guard misses"];
    let stable = text.lines().filter(|line| !varying.iter().any(|start| line.starts_with(start)));
    insta::assert_snapshot!(stable.collect::<Vec<_>>().join("\n"));
    assert!(varying.iter().all(|start| text.contains(start)));
}

#[test]
fn only_fail_on_makes_a_concern_an_exit_code() {
    let sandbox = project();
    let codes = || {
        ["", "--fail-on high", "--fail-on medium --json"].map(|flags| curbs(&sandbox, &format!("audit {flags}")).code)
    };
    assert_eq!(codes(), [0, 0, 1]);
    claude_rules(&sandbox, json!({ "allow": ["Bash(*)"] }));
    assert_eq!(codes(), [0, 1, 1]);
}

#[test]
fn a_clean_init_gives_no_high_concern() {
    for scope in ["user", "project"] {
        let sandbox = project();
        sandbox.policy("recipes.say = { description = 'Say', run = ['echo', 'hi'], unsandboxed = true }");
        curbs(&sandbox, &format!("init --yes --brief --require-tests --scope {scope}")).expect(0);
        let report = curbs(&sandbox, "audit --fail-on high --json").expect(0).json();
        for concern in report["concerns"].as_array().unwrap() {
            assert!(concern["kind"] == "hook_untrusted" || concern["kind"] == "project_untrusted", "{concern}");
        }
    }
}

#[test]
fn ten_concerns_are_listed_and_the_rest_counted() {
    let sandbox = project();
    let allow = ["Bash(sh *)", "Bash(git *)", "Write(a)", "Bash(git log)"];
    claude_rules(&sandbox, json!({ "defaultMode": "bypassPermissions", "allow": allow, "deny": ["Glob(a)"] }));
    sandbox.write(CODEX_RULES, "prefix_rule(['sh'])\nprefix_rule(['git'])\nprefix_rule(['make'])");
    sandbox.write(CODEX_CONFIG, "sandbox_mode = 'danger-full-access'");
    let text =
        curbs(&sandbox, "audit").has("1. [high] Claude Code: prompts are bypassed").has("\n10. ").lacks("\n11. ");
    text.has("2 concerns not shown: curbs audit --all");
    curbs(&sandbox, "audit --all").has("\n12. [low]").lacks("not shown");
}

#[test]
fn an_audit_changes_nothing_but_the_report_and_runs_nothing_of_the_project() {
    let sandbox = untidy();
    sandbox.sh("mkdir bin out; echo mine > ../mine; ln -s ../../mine out/report.md; printf '#!/bin/sh\\ntouch %s/ran' $PWD > bin/codex; chmod +x bin/codex");
    let listing = || sandbox.sh("cd ..; find . -type f ! -name report.md -exec cksum {} + | sort");
    let before = listing();
    let path = format!("{0}/bin:bin:{1}:/usr/bin:/bin", sandbox.project.display(), sandbox.stubs.display());
    let run = sandbox.command(&format!("{}/curbs audit --out out", crate::support::bin_dir().display()));
    isolated(&sandbox, run).env("PATH", path).run().expect(0).has("Codex 0.177.3");
    assert_eq!(listing(), before);
}

#[test]
fn text_from_files_stays_text() {
    let sandbox = project();
    claude_rules(
        &sandbox,
        json!({ "allow": ["Bash(a | `b` <img src=x>\n# Heading \u{1b}[2J *)", "Write(`<b>x</b>)"] }),
    );
    curbs(&sandbox, "audit --out out").lacks("\u{1b}").lacks("\n# Heading");
    let text = sandbox.read("out/report.md");
    assert!(text.contains(r"`` Bash(a \| `b` <img src=x>\n# Heading  *) ``"), "{text}");
    assert!(text.contains(r"\<b\>x\</b\>") && !text.contains("\n# Heading"), "{text}");
}
