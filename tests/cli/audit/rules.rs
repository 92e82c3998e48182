//! Allow rules that grant too much, and rules that do nothing.

use serde_json::json;

use super::*;

/// Asserts that exactly the rules in `flagged` give a finding of `kind`.
#[track_caller]
fn only_flags(sandbox: &Sandbox, kind: &str, flagged: &[String]) {
    let found = findings(sandbox, kind);
    let missed: Vec<_> =
        flagged.iter().filter(|rule| !found.iter().any(|it| it.contains(&format!(" `{rule}`")))).collect();
    assert!(missed.is_empty() && found.len() == flagged.len(), "missed {missed:#?} in {found:#?}");
}

fn bash(patterns: &[&str]) -> Vec<String> {
    patterns.iter().map(|pattern| format!("Bash({pattern})")).collect()
}

fn allows(prefixes: &[&str]) -> Vec<String> {
    let rule =
        |prefix: &&str| format!("prefix_rule(pattern=[\"{}\"], decision=\"allow\")", prefix.replace(' ', "\", \""));
    prefixes.iter().map(rule).collect()
}

#[test]
fn an_allow_that_runs_anything_is_found() {
    let sandbox = project();
    let mut open = bash(&[
        "*",
        "python3 *",
        "python3:*",
        "pyth*",
        ".venv/bin/python3.12 -c *",
        "python3 -c ' *",
        "node -e:*",
        "uv run *",
        "timeout 60 bash *",
        "A=1 sh -c *",
        "sudo *",
        "npx:*",
        "npm *",
        "* --version",
        "xargs *",
        "docker run *",
        "docker exec *",
        "docker compose exec app *",
        "kubectl exec *",
        "rtk *",
        "rtk err *",
    ]);
    open.push("Bash".into());
    let narrow = bash(&[
        "python3 --version",
        "python3 -m pytest *",
        "python3 tools/gen.py *",
        "uv run pytest *",
        "npx tsc *",
        "npm test",
        "npm run *",
        "ls *",
        "shellcheck *",
        "docker ps *",
        "command -v *",
        "node --check *",
        "curbs run deploy *",
    ]);
    claude_rules(&sandbox, json!({ "allow": ([&open[..], &narrow].concat()) }));
    let codex = allows(&["bash", "/bin/zsh -lc", "python3", "env", "find"]);
    sandbox.write(CODEX_RULES, [codex.clone(), allows(&["bash -lc make", "git status"])].concat().join("\n"));
    only_flags(&sandbox, "runs_anything", &[open, codex].concat());
}

#[test]
fn a_skill_and_a_starlark_loop_can_hide_such_an_allow() {
    let sandbox = project();
    let skill = |tools: &str| format!("\u{feff}---\r\nname: a\r\nallowed-tools:{tools}\r\n---\r\nBash(*)");
    for tools in [" Read, Bash(python3 *)", " [\"Bash(python3 *)\"]", "\r\n  - Read\r\n  - Bash(python3 *)"] {
        let texts = [&*skill(tools), &skill(" Read Bash(git log *)")];
        planted_and_clean(
            &sandbox,
            "runs_anything",
            ".claude/skills/a/SKILL.md",
            texts,
            "allowed-tools `Bash(python3 *)`",
        );
    }
    let rules = |start| format!("for end in ['sh']:\n    prefix_rule(pattern = [f\"{start}{{end}}\"])");
    planted_and_clean(&sandbox, "runs_anything", CODEX_RULES, [&rules("ba"), &rules("pu")], "line 2");
}

#[test]
fn an_allow_that_reaches_destructive_commands_is_found() {
    let sandbox = project();
    let wide = bash(&[
        "git *",
        "git push:*",
        "rm *",
        "aws *",
        "kubectl delete *",
        "cargo *",
        "git -C app clean -xdf",
        "curbs *",
    ]);
    let narrow =
        bash(&["git status *", "git log:*", "cargo test *", "cat *", "echo *", "find *", "safe-git *", "aws s3 ls *"]);
    claude_rules(&sandbox, json!({ "allow": ([&wide[..], &narrow].concat()) }));
    let codex = allows(&["git push", "gh"]);
    let forbid = "prefix_rule(['git', 'push', '--force'], decision='forbidden')\n".to_owned();
    sandbox.write(CODEX_RULES, forbid + &[codex.clone(), allows(&["git fetch"])].concat().join("\n"));
    only_flags(&sandbox, "reaches_destructive", &[wide, codex].concat());
}

#[test]
fn a_long_prefix_that_can_go_on_to_a_forbidden_command_is_found() {
    let sandbox = project();
    sandbox.policy("[[guard.rules]]\nid = 'ship'\nreason = 'No.'\ncommands = ['ship now --live']");
    let long = bash(&[
        "git push -u origin:*",
        "git push origin HEAD *",
        "git -C /home/me/app *",
        "docker compose down:*",
        "docker-compose down *",
        "npx prisma db push *",
        "php artisan *",
        "PGHOST=db psql *",
        "docker exec db psql -U app *",
        "rtk git push *",
        "rm -f *",
        "terraform apply *",
        "ship now *",
        "gcloud compute instances *",
    ]);
    let harmless = bash(&[
        "git push -u origin main",
        "git -C /home/me/app status *",
        "git config user.name *",
        "git stash list *",
        "git commit *",
        "docker compose logs *",
        "docker exec db ls *",
        "php artisan test *",
        "gcloud compute instances list *",
        "kubectl get pods *",
        "gh pr view *",
        "npm install *",
        "rtk git status *",
        "ship later *",
        "git remote -v *",
        "gcloud auth login *",
        "npx prisma generate *",
        "bin/rails routes *",
        "cp *",
    ]);
    claude_rules(&sandbox, json!({ "allow": ([&long[..], &harmless].concat()) }));
    let codex = allows(&["git push -u origin", "git push --set-upstream origin topic"]);
    sandbox.write(CODEX_RULES, codex.join("\n"));
    only_flags(&sandbox, "reaches_destructive", &[long, codex].concat());
}

#[test]
fn a_stricter_rule_or_the_guard_lessens_an_allow() {
    let sandbox = project();
    let settings = |ask| json!({ "permissions": { "allow": ["Bash(git push *)"], "ask": [ask] } }).to_string();
    let texts = [&*settings("Bash(git push --force *)"), &settings("Bash(git *)")];
    planted_and_clean(&sandbox, "reaches_destructive", ".claude/settings.local.json", texts, "high");
    curbs(&sandbox, "init --yes --agent claude").expect(0);
    planted_and_clean(&sandbox, "reaches_destructive", ".claude/settings.local.json", texts, "medium");
}

#[test]
fn a_codex_allow_for_editable_code_is_found() {
    let rules = |program| format!("prefix_rule(['{program}'])\nhost_executable('{program}', [])");
    let sandbox = project();
    planted_and_clean(&sandbox, "unsandboxed_code", CODEX_RULES, [&rules("make"), &rules("safe-git")], "medium");
    planted_and_clean(
        &sandbox,
        "unsandboxed_code",
        CODEX_RULES,
        ["prefix_rule(['safe-git'])", &rules("safe-git")],
        "./safe-git",
    );
}

#[test]
fn a_dead_rule_is_found() {
    let sandbox = project();
    let dead =
        ["Write(.env)", "Glob(src/**)", "Bash(docker * rm:*)", "Read(/home/me/.ssh/**)", "Bash(rm", "bash(rm *)"]
            .map(String::from);
    let live = ["Edit(.env)", "Write", "Bash(docker rm:*)", "Read(//home/me/.ssh/**)", "Read(/docs/**)", "mcp__a__b"]
        .map(String::from);
    claude_rules(&sandbox, json!({ "deny": ([&dead[..], &live].concat()) }));
    only_flags(&sandbox, "dead_rule", &dead);
    claude_rules(&sandbox, json!({}));
    let clean = "prefix_rule(['git', 'push'], decision='forbidden')";
    for (planted, why) in [
        ("prefix_rule(['aws', 'ec2', 'delete-*'], decision='forbidden')", "literally"),
        ("prefix_rule(['git push'], decision='forbidden')", "a string of its own"),
        (&format!("{clean}\nhost_executable('git', ['/usr/bin/git'])"), "host_executable"),
    ] {
        planted_and_clean(&sandbox, "dead_rule", CODEX_RULES, [planted, clean], why);
    }
}

#[test]
fn a_shadowed_rule_is_found() {
    let sandbox = project();
    let allow = [
        "Bash(git push origin *)",
        "Bash(ls -l)",
        "Bash(ls:*)",
        "Bash(ls *)",
        "Bash(git log *)",
        "Bash(make *)",
        "mcp__a__b",
    ];
    claude_rules(&sandbox, json!({ "allow": allow, "deny": ["Bash(git push *)", "Bash(make)", "mcp__a"] }));
    let found = findings(&sandbox, "shadowed_rule");
    let shadowed: Vec<_> = found.iter().map(|it| it.split('`').nth(1).unwrap()).collect();
    assert_eq!(shadowed, ["Bash(git push origin *)", "Bash(ls -l)", "Bash(ls *)", "mcp__a__b"]);
    claude_rules(&sandbox, json!({}));
    let rules = |wide, narrow| format!("prefix_rule(['git'], '{wide}')\nprefix_rule(['git', 'log'], '{narrow}')");
    planted_and_clean(
        &sandbox,
        "shadowed_rule",
        CODEX_RULES,
        [&rules("prompt", "allow"), &rules("allow", "prompt")],
        "line 2",
    );
}

#[test]
fn the_rules_to_add_load_and_cover_their_categories() {
    let sandbox = project();
    let before = report(&sandbox)["deny_rules"].take();
    let to_add = |agent: &str| -> Vec<&str> {
        let own = before.as_array().unwrap().iter().filter(|it| it["agent"] == agent);
        own.flat_map(|it| it["add"].as_array().unwrap()).map(|rule| rule.as_str().unwrap()).collect()
    };
    assert!(before.as_array().unwrap().iter().all(|it| it["status"] == "uncovered" && it["guarded"] == false));
    claude_rules(&sandbox, json!({ "deny": to_add("claude") }));
    sandbox.write(CODEX_RULES, to_add("codex").join("\n"));
    for (after, before) in report(&sandbox)["deny_rules"].as_array().unwrap().iter().zip(before.as_array().unwrap()) {
        assert_eq!((&after["add"], &after["still_missed"]), (&json!([]), &before["still_missed"]), "{after}");
        assert_ne!(after["status"], "uncovered");
    }
    assert_eq!(findings(&sandbox, "dead_rule"), [""; 0]);
}
