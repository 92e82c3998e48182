//! What becomes of gh's output: secrets, the budget, `--save` and exit codes.

use serde_json::json;

use super::*;

const PASSWORD: &str = "DB_PASSWORD=q7Zp2LmX9wRt";

fn file_diff(path: &str, lines: usize) -> String {
    format!(
        "diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -0,0 +1,{lines} @@\n{}",
        format!("+in {path}\n").repeat(lines)
    )
}

#[test]
fn harmless_json_is_passed_on_byte_for_byte() {
    let printed = format!(r#"{{"z": 1.50, "body": "a\r\n\u003cb\u003e", "long": "{}"}}"#, "x ".repeat(20_000));
    assert_eq!(answered(&clone(), &printed, "api repos/acme/shop/pulls/7").expect(0).all(), printed);
}

#[test]
fn json_over_a_given_budget_stays_valid() {
    let printed = json!({ "rows": vec!["row"; 900] });
    let run = answered(&clone(), printed, "api repos/acme/shop/pulls --budget 900").expect(0).has("not shown");
    assert!(run.stdout.len() <= 900 && run.json()["rows"][0] == "row");
}

#[test]
fn a_filter_sees_no_secret() {
    let sandbox = clone();
    let printed = json!([
        { "body": format!("\u{1b}[2J{PASSWORD}\u{200b}"), "temp_clone_token": "q7Zp2LmX" },
        { "filename": "moved.txt", "previous_filename": ".env", "patch": "+q7Zp" },
        { "path": "a.py", "download_url": "https://raw.test/a.py?token=q7Zp" },
    ]);
    let plain = answered(&sandbox, &printed, "api repos/acme/shop/pulls/7/files").expect(0).lacks("q7Zp").has(".env");
    assert_eq!(plain.json()[0]["body"], "DB_PASSWORD=[redacted]");
    safe_gh(&sandbox, "api repos/acme/shop/pulls/7/files --jq 'tojson | ascii_upcase'").expect(0).lacks("Q7ZP");
    safe_gh(&sandbox, "pr list --json body --jq '.[] | select(.id)'").expect(0).has("selected nothing");
    answered(&sandbox, "acme/shop:.env: GREETING=q7Zp\nacme/shop:a.py: hello\n", "search code a")
        .has("hello")
        .lacks("q7Zp");
}

#[test]
fn a_diff_is_cut_between_files_and_says_how_to_get_them() {
    let sandbox = clone();
    let diff = [file_diff(".env", 1), file_diff("big.lock", 3000), file_diff("src/a b.py", 2)].concat();
    let run = answered(&sandbox, &diff, "pr diff 7").expect(0).has("+in src/a b.py").has("withheld").lacks("+in .env");
    run.has("[1 of 3 files not shown: safe-gh pr diff 7 -- big.lock]");
    safe_gh(&sandbox, "pr diff 7 -- big.lock")
        .has("+in big.lock")
        .has("not shown: safe-gh --budget 0 pr diff 7 -- big.lock]");
    assert_eq!(safe_gh(&sandbox, "pr diff 7 -- src").stdout, file_diff("src/a b.py", 2));
    assert_eq!(safe_gh(&sandbox, "pr diff 7 --stat").stdout, ".env +1 -0\nbig.lock +3000 -0\nsrc/a b.py +2 -0\n");
    assert_eq!(safe_gh(&sandbox, "pr diff 7 --name-only -- src").stdout, "src/a b.py\n");
}

#[test]
fn a_log_keeps_its_end_and_save_keeps_all_of_it() {
    let sandbox = clone();
    let log = format!("first\n{}{PASSWORD}\nlast\n", "filler\n".repeat(9000));
    let run =
        answered(&sandbox, &log, "run view 20 --log-failed").expect(0).has("last\n").lacks("first\n").lacks("q7Zp");
    assert!(run.stdout.len() <= 16_000 && run.stderr.contains("of 9003 lines not shown"));
    let saved = safe_gh(&sandbox, "run view 20 --log --save=run.log").expect(0);
    assert!(saved.stdout.ends_with(" bytes to .curbs/gh/run.log\n"), "{}", saved.stdout);
    assert_eq!(sandbox.read(".curbs/gh/run.log"), log.replace("q7Zp2LmX9wRt", "[redacted]"));

    let saved = answered(&sandbox, r#"[{"id":1}]"#, "api repos/acme/shop/pulls --save").expect(0).stdout;
    assert_eq!(sandbox.read(saved.trim_end().rsplit(' ').next().unwrap()), "[{\"id\":1}]\n");
    assert_eq!(sandbox.sh("git status --porcelain"), "");
}

#[test]
fn save_follows_no_link() {
    let sandbox = clone();
    sandbox.sh("mkdir -p .curbs/gh; echo mine > ../victim; ln -s ../../../victim .curbs/gh/out");
    answered(&sandbox, "text", "pr view --save=out").expect(0);
    assert_eq!((sandbox.read("../victim"), sandbox.read(".curbs/gh/out")), ("mine\n".into(), "text\n".into()));
}

#[test]
fn an_empty_or_full_list_says_so() {
    let sandbox = clone();
    safe_gh(&sandbox, "pr list").expect(0).has("found nothing");
    answered(&sandbox, "row\n".repeat(30), "pr list").has("gh stops at 30");
    answered(&sandbox, json!(vec![1; 30]), "api repos/acme/shop/pulls").has("--paginate");
    answered(&sandbox, "<html>", "pr list --json url").expect(4).has("not JSON");
}

#[test]
fn only_a_verdict_of_gh_is_a_no() {
    let sandbox = clone();
    for (code, stderr, arguments, exit) in [
        ("1", "", "pr checks", 1),
        ("8", "", "pr checks", 5),
        ("1", "", "run view 20 --exit-status", 1),
        ("1", "HTTP 502", "pr checks", 4),
        ("1", "", "pr view", 4),
        ("4", "", "pr view", 4),
    ] {
        sandbox.write("../code", code);
        sandbox.write("../stderr", stderr);
        answered(&sandbox, "table", arguments).expect(exit);
    }
}

#[test]
fn lines_from_the_middle_of_a_key_are_hidden_in_a_hunk() {
    let sandbox = clone();
    let line = "q7ZpK2mXw9RtB4vNc8LdY1sHf6GjA3eUo5TiW0zPb7MkQ2xVr9CnD4yJh8FaE1uS";
    let hunk = format!("@@ -9,2 +9,2 @@\n total = 1\n+{line}\n");
    let diff = format!("diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n{hunk}");
    answered(&sandbox, diff, "pr diff 7").expect(0).has("total = 1").lacks("q7Zp");
    let files = json!([{ "filename": "a.py", "patch": hunk }]);
    answered(&sandbox, files, "api repos/acme/shop/pulls/7/files").expect(0).has("total = 1").lacks("q7Zp");
}
