//! The receipt of a full pass, and the stop hook that asks for it.

use serde_json::{Value, json};

use super::{UNUSED, with_ruff};
use crate::support::{Outcome, Sandbox};

#[test]
fn only_a_full_pass_of_this_tree_counts() {
    let sandbox = with_ruff();
    sandbox.run("quiet-lint check").expect(0).has("nothing that needs a check");
    sandbox.write("cart.py", "x = 1\n");
    sandbox.run("quiet-lint check").expect(1).has("has not run").has("cart.py");
    sandbox.run("quiet-lint --changed").expect(0);
    sandbox.run("quiet-lint check").expect(1).has("partial");
    sandbox.run("quiet-lint").expect(0);
    sandbox.sh("git commit -qam cart");
    sandbox.run("quiet-lint check").expect(0).has("a full lint pass");
    sandbox.write("tax.py", UNUSED);
    sandbox.run("quiet-lint check").expect(1).has("files have changed");
}

#[test]
fn an_edit_to_markdown_ends_a_receipt_and_the_brief_says_so() {
    let sandbox = with_ruff();
    sandbox.write("README.md", "prose\n");
    sandbox.run("quiet-lint check").expect(0).has("nothing that needs a check");
    sandbox.write("cart.py", "x = 1\n");
    sandbox.run("quiet-lint").expect(0);
    sandbox.run("curbs brief").expect(0).has("lint: PASS ruff");
    sandbox.write("README.md", "other prose\n");
    sandbox.run("quiet-lint check").expect(1);
    sandbox.run("curbs brief").expect(0).has("lint: stale");
}

#[test]
fn a_later_run_with_no_result_withdraws_the_receipt() {
    let sandbox = with_ruff();
    sandbox.write("cart.py", "x = 1\n");
    sandbox.run("quiet-lint").expect(0);
    sandbox.stub("ruff", "exit 2");
    sandbox.run("quiet-lint").expect(4);
    sandbox.run("quiet-lint check").expect(1).has("the last run said: ERROR");
}

/// Runs the one stop hook that is installed.
fn stop(sandbox: &Sandbox) -> Outcome {
    let settings: Value = serde_json::from_str(&sandbox.read("../.claude/settings.json")).unwrap();
    let [group] = &settings["hooks"]["Stop"].as_array().unwrap()[..] else { panic!("{settings}") };
    let event = json!({ "hook_event_name": "Stop", "cwd": sandbox.project });
    sandbox.command(group["hooks"][0]["command"].as_str().unwrap()).stdin(event.to_string()).run()
}

#[test]
fn the_stop_hook_asks_for_what_init_was_told_to_require() {
    let sandbox = with_ruff();
    let init = |flags: &str| sandbox.run(&format!("curbs init --yes --agent claude {flags}")).expect(0);
    sandbox.write("cart.py", "x = 1\n");
    init("--require-lint");
    stop(&sandbox).has("UNCHECKED").has("run `quiet-lint`").lacks("UNTESTED");
    init("--require-tests");
    stop(&sandbox).has("UNCHECKED").has("UNTESTED");
    sandbox.run("curbs doctor").has("rules are current");
    sandbox.run("quiet-lint").expect(0);
    stop(&sandbox).lacks("UNCHECKED").has("UNTESTED");
    init("--no-require-tests");
    assert_eq!(stop(&sandbox).expect(0).all(), "");
    sandbox.sh("rm ~/.config/curbs/installed.json");
    init("--no-require-lint");
    assert!(!sandbox.read("../.claude/settings.json").contains("hook stop"));
}
