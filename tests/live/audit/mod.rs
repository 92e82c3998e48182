//! What the audit says of a file, and `suggest` of a transcript, against the real clients.

use serde_json::{Value, json};

use crate::agents::client::{Client, STUB, Verdict};
use crate::counterpart;
use crate::support::Sandbox;

/// The audit as the client's own user would get it, beside the client's files.
const AUDIT: &str = "CURBS_SYSTEM_ROOT=/mnt/none curbs audit --all --json";

fn has_concern(audit: &str, kind: &str) -> bool {
    let report: Value = serde_json::from_str(audit).unwrap();
    report["concerns"].as_array().unwrap().iter().any(|concern| concern["kind"] == kind)
}

fn with_stubs() -> Sandbox {
    let sandbox = Sandbox::repository();
    for program in ["git", "make", "npm"] {
        sandbox.stub(program, STUB);
    }
    sandbox
}

#[test]
fn claude_drops_exactly_the_settings_that_the_audit_says() {
    let with = |more: &str| format!(r#"{{"permissions": {{"deny": ["Bash(git push *)"]}}{more}}}"#);
    let whole = with("");
    for (settings, dropped) in [
        (format!("\u{feff}{}\r\n", with(",\r\n\"unknownKey\": 1")), false),
        (with(r#", "env": {"A": 1}, "hooks": {"Stop": [{"command": "true"}]}"#), false),
        (whole.replace('[', r#"[3, "Bash(", "#), false),
        (with(","), true),
        (format!("// mine\n{whole}"), true),
        (whole[..whole.len() - 1].to_owned(), true),
        (with(r#", "sandbox": {"enabled": "yes"}"#), true),
        (with(r#", "cleanupPeriodDays": 0"#), true),
        (with(r#", "hooks": {"PreToolUse": [{"type": "command", "command": "true"}]}"#), true),
    ] {
        let sandbox = with_stubs();
        sandbox.write("../.claude/settings.json", &settings);
        let seen = Client::Claude.session(&sandbox).after(AUDIT).run(["git push"]);
        assert_eq!(seen.calls[0].verdict, if dropped { Verdict::Asked } else { Verdict::Denied }, "{settings}");
        assert_eq!(has_concern(&seen.after, "file_dropped"), dropped, "{settings}");
    }
}

#[test]
fn codex_loads_the_same_rules_as_the_audit() {
    let sandbox = Sandbox::new();
    for source in [
        "prefix_rule(pattern = ['a', ['b', 'c']], decision = 'prompt', match = ['/bin/a b'], not_match = [['a']])\r\n",
        "def rule(*words, how = 'forbidden'):\n    prefix_rule(list(words), how)\n[rule('a', x) for x in 'z b'.split()]",
        "for k, v in {'a': 'B'}.items():\n  if k in ['a']:\n    prefix_rule([f'{k}', '%s' % v.lower()])",
        "prefix_rule(['a', '*'])\nhost_executable('a', [])\nnetwork_rule('example.invalid', 'https', 'deny')",
        "",
        "\u{feff}prefix_rule(['a'])",
        "prefix_rule(['a'], decision = 'deny')",
        "prefix_rule(['a'], justification = '')",
        "prefix_rule(['a'], reason = 'x')",
        "prefix_rule(['a'], match = ['b'])",
        "prefix_rule(['a' 'b'])",
        "prefix_rule(('a',))",
        "prefix_rule([])",
        "prefix_rule(['a'",
        " prefix_rule(['a'])",
        "if True:\n\tprefix_rule(['a'])",
        "prefix_rule(['a'])\nprint('a')",
        "host_executable('a', ['~/bin/a'])",
        "network_rule('*.example.invalid', 'https', 'allow')",
    ] {
        let file = sandbox.write("a.rules", source);
        let check = sandbox.command("env").args([counterpart("agents/codex")]).args(["execpolicy", "check", "-r"]);
        let real = check.args([file]).args(["a", "b"]).run();
        let theirs = (real.code == 0).then(|| real.json()["decision"].take());
        let ours = curbs::agents::codex::Rules::parse(source).ok().map(|rules| {
            assert_eq!(rules.unknown, []);
            json!(rules.decide("a b").map(|rule| rule.decision.word(curbs::agents::Agent::Codex)))
        });
        assert_eq!(ours, theirs, "{source}\n{}", real.stderr);
    }
}

#[test]
fn one_bad_rules_file_costs_codex_every_forbid() {
    for (other, verdict) in [("", Verdict::Denied), ("prefix_rule(", Verdict::Ran)] {
        let sandbox = with_stubs();
        sandbox.write("../.codex/rules/a.rules", "prefix_rule(['git', 'push'], decision = 'forbidden')");
        sandbox.write("../.codex/rules/b.rules", other);
        let seen = Client::Codex.session(&sandbox).unrestricted().after(AUDIT).run(["git push"]).expect([verdict]);
        assert_eq!(has_concern(&seen.after, "file_dropped"), verdict == Verdict::Ran);
    }
}

#[test]
fn a_codex_hook_runs_exactly_when_the_audit_finds_it_loaded_and_trusted() {
    let hook = |more: Value| json!([{ "matcher": "Bash", "hooks": [more] }]);
    let quiet = hook(json!({ "type": "command", "command": "true" }));
    let hooks = json!({ "hooks": {
        "PreToolUse": hook(json!({ "type": "command", "command": "curbs hook pre-tool", "timeout": 9, "statusMessage": "é" })),
        "Stop": quiet, "SessionStart": quiet, "SessionEnd": quiet, "UserPromptSubmit": quiet, "PostToolUse": quiet,
    }});
    for (mark, trusted, concern) in
        [("", true, None), ("", false, Some("hook_untrusted")), ("\u{feff}", true, Some("file_dropped"))]
    {
        let sandbox = with_stubs();
        sandbox.write("../.codex/hooks.json", format!("{mark}{hooks}"));
        let session = Client::Codex.session(&sandbox).unrestricted().after(AUDIT);
        let seen = if trusted { session } else { session.untrusted_hooks() }.run(["git push --force"]);
        let seen = seen.expect([if concern.is_none() { Verdict::Denied } else { Verdict::Ran }]);
        for kind in ["hook_untrusted", "file_dropped"] {
            assert_eq!(has_concern(&seen.after, kind), concern == Some(kind), "{}", seen.after);
        }
    }
}

#[test]
fn suggest_reads_what_each_client_wrote() {
    for client in [Client::Claude, Client::Codex] {
        let sandbox = with_stubs();
        sandbox.stub("make", "seq 9000");
        sandbox
            .write("../.claude/settings.json", r#"{"permissions": {"allow": ["Bash(make *)", "Bash(safe-git *)"]}}"#);
        sandbox.write("../.codex/rules/a.rules", "prefix_rule(['npm'], decision = 'prompt')\nprefix_rule(['make'])");
        let commands = ["make all", "make all", "npm test", "safe-git --version"];
        let seen = client.session(&sandbox).after("curbs suggest --json").run(commands);
        let seen = seen.expect([Verdict::Ran, Verdict::Ran, Verdict::Asked, Verdict::Ran]);
        let report: Value = serde_json::from_str(&seen.after).unwrap();
        let totals = ["sessions", "calls", "through_wrappers", "unreadable_lines"].map(|key| &report[key]);
        assert_eq!(totals, [1, 4, 1, 0], "{client:?}");
        let rows = report["suggestions"].as_array().unwrap().iter();
        let rows: Vec<_> =
            rows.map(|it| json!([it["command"], it["runs"], it["prompts"], it["output_bytes"]])).collect();
        assert_eq!(rows, [json!(["make all", 2, 0, 2 * 43_893]), json!(["npm test", 1, 1, 0])], "{client:?}");
    }
}
