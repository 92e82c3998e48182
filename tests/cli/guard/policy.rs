//! `[guard]` in the user's and the project's policy.

use serde_json::json;

use super::{Answer, event, send, shell, workplace};

const SHIP: &str = "[[guard.rules]]\nid = 'ship'\nreason = 'It is live.'\ncommands = ['./ship.sh prod']\n";

#[test]
fn the_user_switches_off_rules_and_categories() {
    let sandbox = workplace();
    sandbox.policy("guard.off = ['git-clean', 'publishing']");
    assert_eq!(shell(&sandbox, "git clean -fd && npm publish"), Answer::Pass);
    shell(&sandbox, "git reset --hard").denies("git-reset-hard");
}

#[test]
fn a_softened_rule_asks_in_claude_code_and_stays_denied_in_codex() {
    let sandbox = workplace();
    sandbox.policy("guard.ask = ['git-force-push']");
    assert!(matches!(shell(&sandbox, "git push -f"), Answer::Ask(_)));
    shell(&sandbox, "git push -f; npm publish").denies("publish-package");
    let mut from_codex = event(&sandbox, "Bash", json!({ "command": "git push -f" }));
    from_codex["turn_id"] = "1".into();
    send(&sandbox, &from_codex).denies("git-force-push");
}

#[test]
fn both_layers_add_rules() {
    let sandbox = workplace();
    sandbox.policy(SHIP);
    sandbox.write(".curbs.toml", "[[guard.rules]]\nid = 'applied'\nreason = 'They ran.'\nwrites = ['./migrations']");
    shell(&sandbox, "sudo bash bin/ship.sh --fast prod").denies("removing it from /");
    shell(&sandbox, "cd sub && sed -i s/a/b/ ../migrations/1.sql").denies("removing it from .curbs.toml");
    assert_eq!(shell(&sandbox, "./ship.sh staging; cat migrations/1.sql"), Answer::Pass);
}

#[test]
fn scratch_folders_may_be_emptied() {
    let sandbox = workplace();
    sandbox.policy("guard.scratch = ['~/.cache']");
    assert_eq!(shell(&sandbox, "rm -rf ~/.cache/pip"), Answer::Pass);
    shell(&sandbox, "rm -rf ~/.cache/../other").denies("delete-outside-project");
}

#[test]
fn a_project_cannot_loosen_a_rule() {
    let sandbox = workplace();
    let softer = "[[guard.rules]]\nid = 'mine'\nreason = 'r'\naction = 'ask'\ncommands = ['git push']";
    let namesake = softer.replace("mine", "git-force-push");
    for text in ["guard.off = ['git']", "guard.ask = ['git']", "guard.scratch = ['/']", softer, &namesake] {
        sandbox.write(".curbs.toml", text);
        shell(&sandbox, "git push -f").denies("git");
    }
}

#[test]
fn breaking_the_projects_file_keeps_the_users_rules() {
    let sandbox = workplace();
    sandbox.policy(SHIP);
    sandbox.write(".curbs.toml", "[");
    shell(&sandbox, "./ship.sh prod").denies("rule ship");
}

#[test]
fn mistakes_are_named_with_their_line() {
    let sandbox = workplace();
    for (text, complaint) in [
        ("\nguard.off = ['git-forcepush']", "policy.toml:2: `guard.off`: no built-in rule or category"),
        ("guard.ask = ['git-forcepush']", "did you mean `git-force-push`?"),
        ("guard.scratch = ['cache']", "an absolute path"),
        (&SHIP.replace("commands", "command"), "unknown field `command`"),
        (&SHIP.replace("'./ship.sh prod'", ""), "rule `ship` matches nothing"),
        (&SHIP.replace("./ship.sh", "*"), "starts with a program's name"),
        (&SHIP.replace("prod", "a | b"), "one side of a `|`"),
        (&format!("{SHIP}reads = ['$NOPE/a']"), "the known variables are"),
    ] {
        sandbox.policy(text);
        sandbox.run("curbs explain ls").expect(3).has(complaint);
    }
}
