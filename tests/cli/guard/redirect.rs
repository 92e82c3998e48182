//! The lines that the hook gives for a command that cannot work in the sandbox.

use regex::Regex;
use serde_json::{Value, json};

use super::{Answer, event, send, shell};
use crate::support::Sandbox;

fn unattended() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.sh("git switch -qc topic; mkdir sub; git remote add origin https://github.com/acme/shop.git");
    sandbox.run("curbs init --yes --agent claude codex --unattended --org github.com/acme").expect(0);
    sandbox
}

fn explain(sandbox: &Sandbox, command: &str) -> Value {
    sandbox.command("curbs explain --json --").args([command]).run().expect(0).json()
}

fn replacement(sandbox: &Sandbox, command: &str) -> Vec<String> {
    serde_json::from_value(explain(sandbox, command)["replacement"].clone()).unwrap()
}

#[test]
fn each_kind_of_line_gets_exact_lines_that_the_hook_then_passes() {
    let sandbox = unattended();
    let cases: &[(&str, &[&str])] = &[
        ("git push 2>&1 | tail -3", &["safe-push"]),
        ("\\\ngit -C sub push -u origin $(git branch --show-current)", &["safe-push -u origin HEAD"]),
        (
            "git add é.txt && git commit -m 'a && b' && git push; git status",
            &["git add é.txt && git commit -m 'a && b'", "safe-push", "git status"],
        ),
        (
            "git commit -m \"$(cat <<'E'\nit's (done)\nE\n)\" && git push",
            &["git commit -m \"$(cat <<'E'\nit's (done)\nE\n)\"", "safe-push"],
        ),
        ("git commit -F - <<'E' && git push\nfix\nE", &["git commit -F - <<'E'\nfix\nE", "safe-push"]),
        (
            "# first\ncd sub && git fetch origin && git log | head",
            &["safe-git fetch origin", "cd ~/project/sub && git log | head"],
        ),
        ("git pull", &["safe-git fetch", "git merge --ff-only"]),
        ("git pull --rebase origin main", &["safe-git fetch origin main", "git rebase origin/main"]),
        ("git fetch && git reset --hard origin/topic", &["safe-git fetch", "git reset --hard origin/topic"]),
        ("gh pr view 7 --json title | jq -r .title | head -1", &["safe-gh pr view 7 --json title --jq .title"]),
        ("GH_PAGER= timeout 30 gh pr list 2>/dev/null || echo none", &["safe-gh pr list"]),
        ("gh pr diff 7 | grep -c x", &["safe-gh pr diff 7 --save=ID.txt", "cat .curbs/gh/ID.txt | grep -c x"]),
        ("gh pr diff 7 > a.diff", &["safe-gh pr diff 7 --save=ID.txt", "cat .curbs/gh/ID.txt > a.diff"]),
        (
            "n=$(gh pr view --json number -q .number) && echo \"PR $n\"",
            &["safe-gh pr view --json number -q .number --save=ID.txt", "echo \"PR $(cat .curbs/gh/ID.txt)\""],
        ),
        (
            "for n in 1 2; do echo $n; gh pr view \"$n\"; done",
            &["n=1; echo $n", "safe-gh pr view 1", "n=2; echo $n", "safe-gh pr view 2"],
        ),
        ("gh pr comment 7 --body 'Fixed'", &["safe-gh pr comment 7 --body Fixed"]),
        ("gh pr comment 7 --body \"\\`a\\`\"", &["safe-gh pr comment 7 --body-file .curbs/bodies/ID.md"]),
        (
            "gh pr comment 7 --body \"in $(git rev-parse HEAD)\"",
            &[
                "printf '%s' \"in $(git rev-parse HEAD)\" > .curbs/bodies/ID.md",
                "safe-gh pr comment 7 --body-file .curbs/bodies/ID.md",
            ],
        ),
        (
            "gh pr checks 7 | grep -q fail || echo green > state",
            &["safe-gh pr checks 7 --save=ID.txt", "cat .curbs/gh/ID.txt | grep -q fail || echo green > state"],
        ),
        ("safe-gh pr list | head -5", &["safe-gh pr list"]),
        ("gh run watch 12 --exit-status", &["fetch-ci 12 --wait"]),
    ];
    let id = Regex::new("[0-9a-f]{8}\\.").unwrap();
    for (typed, wanted) in cases {
        let lines = replacement(&sandbox, typed);
        assert_eq!(
            lines.iter().map(|line| id.replace_all(&sandbox.scrub(line), "ID.").into_owned()).collect::<Vec<_>>(),
            *wanted,
            "{typed}"
        );
        shell(&sandbox, typed).denies(&lines[0]);
        for line in &lines {
            assert_eq!(shell(&sandbox, line), Answer::Pass, "{line}");
        }
    }
    sandbox.run("curbs log").expect(0).has("git push 2>&1");
}

#[test]
fn a_long_or_quoted_body_is_kept_whole_in_a_file() {
    let sandbox = unattended();
    let body = "## Why\n\nIt's `total()`: $5 \\ \"each\"";
    for typed in [
        format!("gh pr create --title T --body \"$(cat <<'EOF'\n{body}\nEOF\n)\""),
        format!("gh pr comment 7 --body-file - <<'EOF'\n{body}\nEOF"),
        "gh api repos/acme/shop/pulls/7/comments/9/replies -f body=$'## Why\\n\\nIt\\'s `total()`: $5 \\\\ \"each\"'"
            .into(),
    ] {
        let lines = replacement(&sandbox, &typed);
        let file = &lines[0][lines[0].find(".curbs/bodies").unwrap()..];
        assert_eq!(sandbox.read(file).trim_end(), body, "{typed}");
    }
}

#[test]
fn what_has_no_exact_replacement_is_left_to_the_agents_rules() {
    let sandbox = unattended();
    let token = ["ghp", "_", &"aB3dE6".repeat(6)].concat();
    for typed in [
        "make test 2>&1 | tail",
        "safe-git log | head",
        "safe-gh pr view \"7\"",
        "echo 'gh pr list'",
        "gh pr merge 7",
        "git push origin main",
        "gh pr list && gh repo delete",
        "gh pr view -R other/repo 1",
        "gh pr view $NUMBER",
        "GH_HOST=example.invalid gh pr list",
        "old=$(git rev-parse HEAD); git pull; git diff $old",
        "if true; then git push; fi",
        "false || git push",
        "git fetch &",
        "git ls-remote origin | grep -q old && git push",
        "git fetch origin main && git merge FETCH_HEAD",
        "git clone https://github.com/acme/shop.git && cd shop",
        &format!("gh pr comment 7 --body '`{token}`'"),
    ] {
        assert_eq!(replacement(&sandbox, typed), [""; 0], "{typed}");
        assert!(!format!("{:?}", shell(&sandbox, typed)).contains("nothing ran"), "{typed}");
    }
    assert!(!sandbox.project.join(".curbs/bodies").exists());
}

#[test]
fn the_users_own_rules_and_a_request_to_leave_come_first() {
    let sandbox = unattended();
    let leaving = json!({ "command": "git push", "dangerouslyDisableSandbox": true });
    assert_eq!(send(&sandbox, &event(&sandbox, "Bash", leaving)), Answer::Pass);
    for (settings, typed) in [
        (json!({ "permissions": { "ask": ["Bash(git push *)"] } }), "git -C sub push"),
        (json!({ "permissions": { "deny": ["Bash(safe-push *)"] } }), "git push"),
        (json!({ "sandbox": { "excludedCommands": ["gh *"] } }), "gh pr list"),
        (json!({ "sandbox": { "enabled": false } }), "git push"),
    ] {
        sandbox.write(".claude/settings.local.json", settings.to_string());
        assert_eq!(shell(&sandbox, typed), Answer::Pass, "{settings}");
    }
    let mut from_codex = event(&sandbox, "Bash", json!({ "command": "git push 2>&1" }));
    from_codex["turn_id"] = "t".into();
    send(&sandbox, &from_codex).denies("safe-push");
    sandbox.write("../.codex/rules/mine.rules", "prefix_rule(pattern = ['git', 'push'], decision = 'prompt')");
    assert_eq!(send(&sandbox, &from_codex), Answer::Pass);
}

#[test]
fn explain_says_whether_a_command_prompts() {
    let sandbox = Sandbox::repository();
    let prompts =
        |command| ["claude", "codex"].map(|agent| explain(&sandbox, command)["prompts"][agent].as_bool().unwrap());
    sandbox.run("curbs init --yes --agent claude codex").expect(0);
    assert_eq!(
        [prompts("make lint"), prompts("safe-git status"), prompts("git status")],
        [[true, false], [false; 2], [false; 2]]
    );
    assert_eq!(replacement(&sandbox, "git fetch"), [""; 0]);
    sandbox.run("curbs init --yes --unattended").expect(0);
    assert_eq!([prompts("make lint"), prompts("rm -f a")], [[false; 2], [false, true]]);
}

#[test]
fn where_codex_lets_no_command_out_the_redirect_names_the_tool() {
    let sandbox = unattended();
    let lines = |flags: &str| {
        sandbox.run(&format!("curbs init --yes --agent codex {flags}")).expect(0);
        let mut call = event(&sandbox, "Bash", json!({ "command": "git commit -am x && git push -u origin HEAD" }));
        call["turn_id"] = "turn".into();
        sandbox.command("curbs hook pre-tool").stdin(call.to_string()).run().expect(0)
    };
    lines("--mcp").has("safe-push -u origin HEAD").lacks("MCP");
    lines("--deny-reads")
        .has("git commit -am x")
        .has(r#"safe_push of the curbs MCP server with {\"args\":[\"-u\",\"origin\",\"HEAD\"]}"#);
    let config = sandbox.read("../.codex/config.toml");
    sandbox.write("../.codex/config.toml", format!("mcp_servers.curbs.disabled_tools = ['safe-push']\n{config}"));
    assert_eq!(lines("").stdout, "", "a tool that the user switched off is not offered");
    sandbox.write("../.codex/config.toml", config);
    assert_eq!(lines("--no-mcp").stdout, "");
}

#[test]
fn explain_says_that_a_network_command_with_no_redirect_needs_the_user() {
    let sandbox = unattended();
    sandbox.run("curbs explain 'gh pr merge 3'").expect(0).has("the agent must ask you");
    sandbox.run("curbs explain 'git status'").expect(0).lacks("must ask you");
}
