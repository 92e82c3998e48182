//! `quiet-test check` and the stop hook, which must always agree.

use serde_json::{Value, json};

use super::flaky::quarantine;
use super::{FAILS, PASSES, rescript, scripted};
use crate::support::Sandbox;

fn stop(sandbox: &Sandbox, sent_back: bool) -> Value {
    let event = json!({ "hook_event_name": "Stop", "cwd": sandbox.project, "stop_hook_active": sent_back });
    let answer = sandbox.command("curbs hook stop").dir(&sandbox.home).stdin(event.to_string()).run().expect(0);
    if answer.stdout.is_empty() { Value::Null } else { answer.json() }
}

#[track_caller]
fn blocks(sandbox: &Sandbox, reason: &str) {
    let answer = stop(sandbox, false);
    assert_eq!(answer["decision"], "block");
    assert_eq!(answer["reason"], sandbox.run("quiet-test check").expect(1).has(reason).stdout.trim_end());
}

#[track_caller]
fn lets_go(sandbox: &Sandbox) {
    sandbox.run("quiet-test check").expect(0);
    assert_eq!(stop(sandbox, false)["decision"], Value::Null);
}

#[test]
fn only_a_full_pass_of_this_very_tree_counts() {
    let sandbox = scripted(PASSES);
    lets_go(&sandbox);
    sandbox.write("cart.py", "1");
    blocks(&sandbox, "no test has run\n  cart.py\nnext: run `quiet-test`");
    sandbox.run("quiet-test -k fine").expect(0);
    blocks(&sandbox, "the last run was partial");
    sandbox.run("quiet-test").expect(0);
    lets_go(&sandbox);
    for (edit, undo) in [
        ("printf 2 > cart.py", "printf 1 > cart.py"),
        ("touch data.json", "rm data.json"),
        ("rm test_cart.py", "touch test_cart.py"),
        ("chmod +x cart.py", "chmod -x cart.py"),
    ] {
        sandbox.sh(edit);
        blocks(&sandbox, "files have changed since the last run");
        sandbox.sh(undo);
        lets_go(&sandbox);
    }
    rescript(&sandbox, FAILS);
    sandbox.run("quiet-test").expect(1);
    blocks(&sandbox, "the last run said: FAIL 1 failed");
}

#[test]
fn committing_neither_spoils_a_pass_nor_stands_in_for_one() {
    for branch in ["git switch -qc work", "true", "git update-ref refs/remotes/origin/main HEAD"] {
        let sandbox = scripted(&format!("mkdir -p __pycache__; echo $$ > __pycache__/x; echo $$ > out.log; {PASSES}"));
        sandbox.sh(&format!("{branch}; echo 1 > cart.py; ln -s cart.py link"));
        sandbox.run("quiet-test").expect(0);
        sandbox.sh("git add -A; git commit -qm tested");
        lets_go(&sandbox);
        sandbox.sh("echo 2 > cart.py; git commit -qam untested");
        blocks(&sandbox, "cart.py");
    }
}

#[test]
fn an_edit_during_the_run_leaves_no_receipt() {
    let sandbox = scripted(&format!("echo edit >> test_cart.py; {PASSES}"));
    sandbox.run("quiet-test").expect(0).has("no receipt for the stop hook: test_cart.py changed during the run");
    blocks(&sandbox, "test_cart.py");
}

#[test]
fn each_kind_of_edit_during_the_run_is_told_from_a_touch() {
    let cases = [
        ("true", "rm file", true),
        ("true", "chmod +x file", true),
        ("true", "echo b > file; git commit -qam edited", true),
        ("echo b > file", "echo c > file", true),
        ("echo b > file", "echo a > file", true),
        ("true", "touch -t 202001010000 file", false),
        ("echo b > file", "git commit -qam same", false),
        ("git config core.fileMode false", "chmod +x file; touch -t 202001010000 file", false),
        (r"git config core.autocrlf true; printf 'a\r\n' > file; git add file", "touch -t 202001010000 file", false),
    ];
    for (before, during, is_edit) in cases {
        let sandbox = scripted(&format!("{during}; {PASSES}"));
        sandbox.sh(&format!("echo a > file; git add file; git commit -qm file; {before}"));
        let run = sandbox.run("quiet-test").expect(0);
        assert_eq!(run.stdout.contains("file changed during the run"), is_edit, "{before}; {during}: {}", run.all());
        if !is_edit {
            sandbox.run("quiet-test check").expect(0).has("a full pass covers");
        }
    }
}

#[test]
fn the_users_policy_says_which_paths_need_no_test() {
    let sandbox = scripted(PASSES);
    sandbox.sh("mkdir docs; echo new >> README.md; echo new > docs/guide.md");
    lets_go(&sandbox);
    sandbox.write("docs/logo.svg", "");
    blocks(&sandbox, "docs/logo.svg");
    sandbox.policy("tests.exempt = ['*.md', 'docs/']");
    lets_go(&sandbox);
    sandbox.policy("tests.exempt = []");
    blocks(&sandbox, "README.md");
}

#[test]
fn a_quarantine_counts_once_committed_and_is_reported() {
    let sandbox = scripted(FAILS);
    sandbox.sh("git switch -qc work");
    sandbox.write(".curbs.toml", quarantine("2999-01-01"));
    sandbox.run("quiet-test").expect(0);
    blocks(&sandbox, "the quarantine of test_cart.py::sums, which is not committed");
    sandbox.sh("git add .; git commit -qm quarantine");
    let said = "quarantined on this branch: test_cart.py::sums until 2999-01-01 (races the clock)";
    sandbox.run("quiet-test check").expect(0).has(said);
    assert_eq!(stop(&sandbox, false), json!({ "systemMessage": said }));
}

#[test]
fn the_hook_never_loops() {
    let sandbox = scripted(PASSES);
    for (file, text) in [("cart.py", "1"), (".curbs.toml", "not toml")] {
        sandbox.write(file, text);
        assert_eq!(stop(&sandbox, false)["decision"], "block");
        let second = stop(&sandbox, true);
        assert!(second["decision"].is_null() && second["systemMessage"].is_string());
    }
    assert_eq!(stop(&Sandbox::new(), false), Value::Null);
}

#[test]
fn a_stored_receipt_still_names_its_tree() {
    let sandbox = Sandbox::new();
    sandbox.sh(r"git init -q; printf 'test:\n\t@true\n' > Makefile; mkdir a a.b; echo 1 > a/x; echo 2 > a.b/y
        echo 3 > gone; echo 4 > é; ln -s a/x link; echo 5 > notes.md; git add -A; git commit -qm files
        echo 6 > a/x; rm gone; echo 7 > b; chmod +x b");
    blocks(&sandbox, "no test has run");
    let tree = "a6d3467cf20c7367d8d3726a9605f53648b2925525f457035c2550657f6b0707";
    let receipts = json!({ "anchor": null, "passes": [{ "tree": tree, "excused": [] }] });
    sandbox.write(".curbs/tests/receipts.json", receipts.to_string());
    lets_go(&sandbox);
}

#[test]
fn a_failure_withdraws_the_pass_however_the_run_ends() {
    for (arguments, ending) in [
        ("--timeout 1", "sleep 60"),
        ("--timeout 3 -k sums", "sleep 60"),
        ("", "kill -KILL $PPID"),
        ("-k sums", "rm .curbs/tests/last.json; mkdir -p .curbs/tests/last.json/x; end; exit 1"),
    ] {
        let sandbox = scripted(PASSES);
        sandbox.write("cart.py", "1");
        sandbox.run("quiet-test").expect(0);
        rescript(&sandbox, &format!("say fail sums; {ending}"));
        sandbox.run(&format!("quiet-test {arguments}"));
        blocks(&sandbox, "cart.py");
    }
}

#[test]
fn an_untracked_file_that_is_edited_during_the_run_is_not_tested() {
    for (setup, file) in [("true", "New.cs"), ("touch prices.json", "prices.json")] {
        let sandbox = scripted(&format!("echo $$ >> {file}; echo $$ > junit.xml; {PASSES}"));
        sandbox.sh(&format!("touch junit.xml; {setup}"));
        sandbox.run("quiet-test").expect(0).has(&format!("{file} changed during the run"));
        blocks(&sandbox, file);
    }
}

#[test]
fn a_commit_keeps_the_pass_where_git_names_a_file_otherwise() {
    for setup in [
        r"echo '* text=auto' > .gitattributes; printf 'a\r\n' > file",
        "head -c 9000000 /dev/zero > file",
        "git config core.fileMode false; echo a > file; chmod +x file",
    ] {
        let sandbox = scripted(PASSES);
        sandbox.sh(&format!("git switch -qc work; {setup}"));
        sandbox.run("quiet-test").expect(0);
        sandbox.sh("git add -A; git commit -qm tested");
        lets_go(&sandbox);
        sandbox.sh("cp -p file ../kept; echo b >> file; git commit -qam untested");
        blocks(&sandbox, "file");
        sandbox.sh("cp -p ../kept file; git commit -qam back");
        lets_go(&sandbox);
        rescript(&sandbox, FAILS);
        sandbox.run("quiet-test -k sums").expect(1);
        blocks(&sandbox, "file");
    }
}

#[test]
fn passes_of_single_suites_add_up() {
    let sandbox = scripted(&format!("echo $$ > out.log; test -e ~/broken && {{ {FAILS}; }}; {PASSES}"));
    sandbox.sh("git switch -qc work; mkdir api web; cp pytest.ini test_cart.py api; mv pytest.ini test_cart.py web");
    sandbox.run("quiet-test api").expect(0).has("(partial run)");
    sandbox.run("quiet-test web -k fine").expect(0);
    blocks(&sandbox, "the last run was partial");
    sandbox.run("quiet-test -C web").expect(0).has("every suite has now passed");
    lets_go(&sandbox);

    sandbox.write("../broken", "");
    sandbox.run("quiet-test api -k sums").expect(1);
    sandbox.sh("rm ../broken");
    sandbox.run("quiet-test web").expect(0);
    blocks(&sandbox, "the last run was partial");
    sandbox.write("web/cart.py", "");
    sandbox.run("quiet-test api").expect(0);
    blocks(&sandbox, "the last run was partial");
}
