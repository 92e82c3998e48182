//! `curbs explain`.

use serde_json::json;

use super::workplace;

#[test]
fn the_documented_examples_hold() {
    workplace().check_examples("explain", |run| run);
}

#[test]
fn json_gives_the_rule_and_each_agents_layers() {
    let report = workplace().run("curbs explain --json 'git push --force 2>&1'").expect(0).json();
    assert_eq!((&report["verdict"], &report["rule"]["id"]), (&json!("deny"), &json!("git-force-push")));
    assert_eq!(report["claude"], json!({ "hook": "deny", "static_rule": "Bash(git push --force *)" }));
    assert_eq!(report["codex"], json!({ "hook": "deny", "static_rule": null }));
}

#[test]
fn a_softened_rule_is_explained_for_each_agent() {
    let sandbox = workplace();
    sandbox.policy("guard.ask = ['git']");
    let outcome = sandbox.run("curbs explain 'git clean -xf'").expect(0).has("ASK git clean");
    outcome.has("Claude Code: the hook asks").has("Codex: the hook denies");
}

#[test]
fn a_static_rule_that_stops_more_than_the_hook_is_told() {
    workplace().run("curbs explain 'git push -f --dry-run'").expect(0).has("PASS").has("but the static rule");
}

#[test]
fn claude_codes_read_denies_count_as_a_layer() {
    let sandbox = workplace();
    let layer = |command: &str| sandbox.run(&format!("curbs explain --json '{command}'")).json()["claude"].clone();
    assert_eq!(layer("cat ~/.ssh/id_rsa"), json!({ "hook": "deny", "static_rule": "Read(~/.ssh/id_rsa)" }));
    assert_eq!(layer("grep ^PORT= sub/.env"), json!({ "hook": "pass", "static_rule": "Read(**/.env)" }));
    assert_eq!(layer("tar c ~/.ssh/id_rsa"), json!({ "hook": "deny", "static_rule": null }));
}

#[test]
fn a_command_that_cannot_be_checked_is_explained() {
    workplace().run("curbs explain 'git push; fi'").expect(0).has("DENY the guard cannot check this: it names `git`");
}

#[test]
fn an_added_rules_failing_examples_are_reported() {
    let sandbox = workplace();
    sandbox.policy(
        "[[guard.rules]]\nid = 'a'\nreason = 'r'\ncommands = ['ship']\nmatch = ['shop']\nnot_match = ['ship x']",
    );
    let outcome = sandbox.run("curbs explain ls").expect(0);
    outcome.has("`shop` should match, and does not").has("`ship x` should not match, and does");
}

#[test]
fn the_command_is_never_run() {
    let sandbox = workplace();
    sandbox.run("curbs explain 'touch made; echo $(touch made) > made'").expect(0).has("PASS");
    assert!(!sandbox.project.join("made").exists());
}
