//! `curbs suggest`, on transcripts in the form that the real clients write.

use serde_json::json;

use super::*;

/// Later than any `--since` that a test gives.
const NOW: &str = "2999-01-02T03:04:05.000Z";

/// A command, the size of its output, and whether the user was asked.
type Use<'a> = (&'a str, usize, bool);

fn claude_lines(sandbox: &Sandbox, uses: &[Use]) -> String {
    let pair = |(id, (command, bytes, prompted)): (usize, &Use)| {
        let line = |kind, block| json!({ "type": kind, "uuid": format!("{kind}{id}"), "timestamp": NOW, "cwd": sandbox.project, "message": { "content": [block] } });
        let call = line(
            "assistant",
            json!({ "type": "tool_use", "id": id.to_string(), "name": "Bash", "input": { "command": command } }),
        );
        let mut result = line(
            "user",
            json!({ "type": "tool_result", "tool_use_id": id.to_string(), "content": "x".repeat(*bytes) }),
        );
        result["permissionDecision"] =
            json!({ "decision": "accept", "source": if *prompted { "user_temporary" } else { "user_permanent" } });
        format!("{call}\n{result}\n")
    };
    uses.iter().enumerate().map(pair).collect()
}

fn codex_lines(sandbox: &Sandbox, uses: &[Use]) -> String {
    let line = |kind, payload| format!("{}\n", json!({ "timestamp": NOW, "type": kind, "payload": payload }));
    let triple = |(id, (command, bytes, prompted)): (usize, &Use)| {
        let (id, output) = (id.to_string(), "x".repeat(*bytes));
        let arguments =
            json!({ "cmd": command, "sandbox_permissions": prompted.then_some("require_escalated") }).to_string();
        let item = json!({ "type": "CommandExecution", "id": id, "command": ["/bin/bash", "-lc", command], "aggregated_output": output });
        line(
            "response_item",
            json!({ "type": "function_call", "name": "exec_command", "call_id": id, "arguments": arguments }),
        ) + &line("response_item", json!({ "type": "function_call_output", "call_id": id, "output": "still running" }))
            + &line("event_msg", json!({ "type": "item_completed", "item": item }))
    };
    line("session_meta", json!({ "cwd": sandbox.project })) + &uses.iter().enumerate().map(triple).collect::<String>()
}

fn write_claude(sandbox: &Sandbox, name: &str, lines: impl AsRef<[u8]>) {
    sandbox.write(format!("{}/{name}.jsonl", transcripts_dir(sandbox)), lines);
}

fn write_codex(sandbox: &Sandbox, name: &str, lines: impl AsRef<[u8]>) {
    sandbox.write(format!("../.codex/sessions/2026/01/02/rollout-{name}.jsonl"), lines);
}

fn suggest(sandbox: &Sandbox) -> Value {
    curbs(sandbox, "suggest --json --top 0 --budget 0").expect(0).json()
}

/// What is suggested for a family of commands, each of which prompted.
fn advice(commands: &[&str]) -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    write_claude(&sandbox, "a", claude_lines(&sandbox, &commands.iter().map(|it| (*it, 1, true)).collect::<Vec<_>>()));
    let advice = suggest(&sandbox)["suggestions"][0].take();
    (sandbox, advice)
}

#[test]
fn the_docs_show_both_agents_ranked_together() {
    let sandbox = Sandbox::new();
    let restart = |service| format!("kubectl rollout restart deployment/{service} --namespace=staging");
    let (api, web) = (restart("api"), restart("web"));
    write_claude(
        &sandbox,
        "a",
        claude_lines(
            &sandbox,
            &[(&api, 30, true), (&web, 30, true), ("cargo test", 9000, false), ("safe-git status", 80, false)],
        ),
    );
    write_codex(
        &sandbox,
        "a",
        codex_lines(
            &sandbox,
            &[(&api, 30, true), ("cd app && cargo test 2>&1 | tail -99", 5000, false), ("ls", 9, false)],
        ),
    );
    sandbox.check_examples("suggest", |run| run);
    let first = json!({ "command": "cargo test", "runs": 2, "prompts": 0, "output_bytes": 14_000, "replacement": "quiet-test" });
    assert_eq!(suggest(&sandbox)["suggestions"][1], first);
    curbs(&sandbox, "suggest --top 1 --since 2w").has("1 command not shown: curbs suggest --since 2w --top 0");
}

#[test]
fn a_wrapper_is_named_only_where_it_does_the_job() {
    for (command, replacement) in [
        ("git --no-pager -C sub log --oneline HEAD~3", Some("safe-git -C sub log --oneline 'HEAD~3'")),
        ("timeout 99 python3 -m pytest tests/test_a.py -q -k total", Some("quiet-test tests/test_a.py -k total")),
        ("npm run test", Some("quiet-test")),
        ("cargo test parser::empty", Some("quiet-test -k parser::empty")),
        ("cargo nextest run --package=core -q -- total", Some("quiet-test -p core -k total")),
        ("go test -v -race -run TestCart ./cart/...", Some("quiet-test --race -k TestCart ./cart/...")),
        ("npx vitest run src/a.test.ts -t 'adds up'", Some("quiet-test src/a.test.ts -k 'adds up'")),
        ("./gradlew test --tests CartTest", Some("quiet-test -k CartTest")),
        ("cargo test -- --ignored", None),
        ("go test -run 'A|B' ./...", Some("quiet-test -k A -k B")),
        ("go test -tags=e2e -timeout 2m -count 1 ./...", Some("quiet-test --tags e2e --timeout 120")),
        ("pytest -m slow -s", Some("quiet-test -m slow --show-output")),
        ("cargo test --lib total -- --nocapture", Some("quiet-test --lib -k total --show-output")),
        ("bun test src/", Some("quiet-test src/")),
        ("npx playwright test -g login", Some("quiet-test --runner playwright -k login")),
        ("mise run test", Some("quiet-test")),
        ("go test -run 'A.*B' ./...", None),
        ("go test", None),
        ("pytest ../other/tests", None),
        ("make test SUITE=slow", None),
        ("gh run view 12 --log-failed", Some("fetch-ci --run 12")),
        ("gh pr checks 7 --watch -R acme/api", Some("fetch-ci --pr 7 --repo acme/api --wait")),
        ("glab ci status", Some("fetch-ci")),
        ("aws ec2 describe-instances", cfg!(feature = "aws").then_some("safe-aws ec2 describe-instances")),
        ("aws kms get-public-key --key-id a", None),
        ("git fetch origin", None),
        ("aws secretsmanager get-secret-value --secret-id a", None),
        ("git push origin main", None),
        ("git branch new", None),
    ] {
        assert_eq!(advice(&[command]).1["replacement"].as_str(), replacement, "{command}");
    }
}

#[test]
fn github_and_pushes_go_to_their_wrappers_as_far_as_the_policy_allows() {
    for (command, replacement, is_write) in [
        ("gh pr checks 7 --json state", "safe-gh pr checks 7 --json state", false),
        ("gh api repos/acme/shop/pulls/7/comments", "safe-gh api repos/acme/shop/pulls/7/comments", false),
        ("gh pr comment 7 --body Done", "safe-gh pr comment 7 --body Done", true),
        ("git push -u origin topic", "safe-push -u origin topic", true),
    ] {
        let (sandbox, _) = advice(&[command]);
        sandbox.sh("git init -qb topic; git commit -qm first --allow-empty; git remote add origin https://github.com/acme/shop");
        let offered = || suggest(&sandbox)["suggestions"][0]["replacement"].as_str().map(str::to_owned);
        assert_eq!(offered().as_deref(), Some(replacement).filter(|_| !is_write));
        sandbox.policy("orgs = ['github.com/acme']\npublish = { push = true, pull_requests = true }");
        assert_eq!(offered().unwrap(), replacement);
    }
    assert!(advice(&["curl -sS https://status.test/"]).1["recipe"].is_string());
}

#[test]
fn a_draft_loads_and_runs_what_was_seen() {
    for (commands, call, vector) in [
        (&["make -j 4 all", "make -j 16 all", "make --silent"][..], "make --value 8", "make -j 8 all"),
        (&["./7z --json a --mode=x", "./7z --json b --mode=y"], "z --json-2 b --mode x", "./7z --json b --mode=x"),
        (&["say '\"a\" \\ {b}'", "say '\"a\" \\ é'"], "say", "say '\"a\" \\ é'"),
    ] {
        let (sandbox, advice) = advice(commands);
        sandbox.policy(advice["recipe"].as_str().unwrap());
        assert_eq!(curbs(&sandbox, &format!("run {call} --dry-run")).expect(0).stdout.trim_end(), vector);
        assert!(suggest(&sandbox)["suggestions"][0]["replacement"].as_str().unwrap().starts_with("curbs run "));
    }
}

#[test]
fn no_recipe_is_drafted_for_harm_secrets_or_inline_code() {
    let secret = "q7Zp2LmX9w";
    for (command, why) in [
        ("git push origin dev -f", "git-force-push"),
        (&format!("deploy --password '{secret}'"), "credential"),
        ("python3 -c 'print(1)'", "inline code"),
        ("deploy $TARGET", "needs a shell"),
        ("STAGE=prod deploy", "needs a shell"),
        ("gh api repos/acme/shop/issues/7/comments -f body=Done", "posts or writes"),
        ("gh api -XPUT repos/acme/shop/subscription", "posts or writes"),
        ("gh issue create --title Bug", "posts or writes"),
        ("glab mr note 7 -m Done", "posts or writes"),
        ("curl -sd text=hi https://chat.test/hook", "posts or writes"),
        ("curl --request PUT https://chat.test/hook", "posts or writes"),
        ("git commit -m Fix", "posts or writes"),
        ("aws sqs send-message --message-body hi", "posts or writes"),
        ("sed -i s/a/b/ notes.txt", "posts or writes"),
    ] {
        let advice = advice(&[command]).1.to_string();
        assert!(advice.contains(why) && !advice.contains("recipes.") && !advice.contains(secret), "{advice}");
    }
}

#[test]
fn other_projects_old_calls_and_forked_copies_are_left_out() {
    let sandbox = Sandbox::new();
    curbs(&sandbox, "suggest").expect(0).has("No commands since");
    let uses = [("make", 1, false)];
    let (claude, codex) = (claude_lines(&sandbox, &uses), codex_lines(&sandbox, &uses));
    let moved = |lines: &str, to: &str| lines.replace("/project\"", &format!("/project{to}\""));
    write_claude(&sandbox, "a", &claude);
    write_claude(&sandbox, "fork", &claude);
    write_claude(
        &sandbox,
        "a/subagents/old",
        claude.replace(NOW, "2020-01-02T00:00:00Z").replace("assistant0", "other"),
    );
    for (suffix, to) in [("-sub", "/sub"), ("-2", "-2")] {
        sandbox.write(
            format!("{}{suffix}/a.jsonl", transcripts_dir(&sandbox)),
            moved(&claude, to).replace("assistant0", to),
        );
        write_codex(&sandbox, suffix, moved(&codex, to));
    }
    assert_eq!(suggest(&sandbox)["calls"], 3);
    assert_eq!(curbs(&sandbox, "suggest --json --since 2020-01-01").json()["calls"], 4);
    curbs(&sandbox, "suggest --since soon").expect(2).has("30d");
}

#[test]
fn marks_line_ends_and_strange_lines_change_nothing_and_a_cut_is_told() {
    let sandbox = Sandbox::new();
    let uses = [("make", 5, false), ("make", 5, true)];
    let write = |change: &dyn Fn(String) -> String| {
        write_claude(&sandbox, "a", change(claude_lines(&sandbox, &uses)));
        write_codex(&sandbox, "a", change(codex_lines(&sandbox, &uses)));
        let report = suggest(&sandbox);
        json!([report["suggestions"][0]["runs"], report["suggestions"][0]["output_bytes"], report["unreadable_lines"]])
    };
    let strange = "{\"type\": \"new\", \"message\": \"tool_result\", \"payload\": [\"function_call\"]}\n\n";
    assert_eq!(write(&|lines| format!("\u{feff}{lines}{strange}").replace('\n', "\r\n")), json!([4, 20, 0]));
    assert_eq!(write(&|lines| lines.replace("xxxxx", "xx\\ud83d")), json!([4, 20, 0]));
    assert_eq!(write(&|lines| lines[..lines.len() - 2].to_owned())[2], 2);
    assert_eq!(write(&|lines| format!("{lines}{{\"a\": \"{}\"}}\n", "x".repeat(16 << 20))), json!([4, 20, 2]));
    curbs(&sandbox, "suggest").has("skipped 2 lines");
}
