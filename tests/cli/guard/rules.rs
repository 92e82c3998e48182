//! The built-in rules, against the table of commands and their own examples.

use std::path::Path;

use curbs::agents::{Decision, claude, codex};
use curbs::policy::Policy;
use curbs::policy::guard::Rule;

use super::{Answer, event, send, shell, workplace};

/// The rows with this expectation. Home is `/mnt/home`, and `json:` marks an escaped string.
fn table(expect: &str) -> Vec<String> {
    let rows = include_str!("commands.tsv").lines().filter_map(|row| row.strip_prefix(expect)?.strip_prefix('\t'));
    let decode =
        |row: &str| row.strip_prefix("json:").map_or(row.to_owned(), |text| serde_json::from_str(text).unwrap());
    let commands: Vec<_> = rows.map(|row| decode(row).replace("{bin}", "/usr/bin")).collect();
    assert!(commands.len() > 200);
    commands
}

fn built_in() -> Vec<Rule> {
    Policy::built_in_at(Path::new("/")).unwrap().guard_rules()
}

fn wrong_answers(expect: &str, is_right: fn(&Answer) -> bool) -> Vec<(String, Answer)> {
    let sandbox = workplace();
    let answer = |command: &str| shell(&sandbox, &command.replace("/mnt/home", sandbox.home.to_str().unwrap()));
    let answers = table(expect).into_iter().map(|command| (command.clone(), answer(&command)));
    answers.filter(|(_, answer)| !is_right(answer)).collect()
}

#[test]
fn every_destructive_command_is_denied() {
    assert_eq!(wrong_answers("deny", |answer| matches!(answer, Answer::Deny(_))), []);
}

#[test]
fn every_harmless_command_passes() {
    assert_eq!(wrong_answers("pass", |answer| *answer == Answer::Pass), []);
}

#[test]
fn every_rules_examples_hold() {
    let sandbox = workplace();
    sandbox.write("api/.env", "KEY=1");
    for rule in built_in() {
        for example in &rule.must_match {
            shell(&sandbox, example).denies(&format!("rule {} ", rule.id));
        }
        for example in &rule.must_not_match {
            assert_eq!(shell(&sandbox, example), Answer::Pass, "{example}");
        }
    }
}

#[test]
fn static_rules_hit_no_harmless_command() {
    let rules = built_in();
    let patterns = rules.iter().flat_map(|rule| &rule.claude);
    let denies: Vec<_> = patterns.map(|text| claude::Rule::new(Decision::Deny, format!("Bash({text})"))).collect();
    let prefixes = rules.iter().flat_map(Rule::codex_prefixes);
    let starlark: Vec<_> =
        prefixes.map(|prefix| format!("prefix_rule(pattern={prefix:?}, decision=\"forbidden\")")).collect();
    let forbids = codex::Rules::parse(&starlark.join("\n")).unwrap();
    let hits = |command: &str| (claude::decide(&denies, command).is_some(), forbids.decide(command).is_some());
    assert_eq!(hits("git push --force"), (true, true));
    for command in table("pass").iter().chain(rules.iter().flat_map(|rule| &rule.must_not_match)) {
        assert_eq!(hits(command), (false, false), "{command}");
    }
}

#[test]
fn the_hook_denies_whatever_a_static_rule_is_for() {
    let sandbox = workplace();
    for pattern in built_in().iter().flat_map(|rule| &rule.claude) {
        shell(&sandbox, &pattern.replace('*', "x")).denies("curbs rule");
    }
}

#[test]
fn a_denial_names_the_rule_the_alternative_and_the_way_out() {
    let sandbox = workplace();
    let Answer::Deny(reason) = shell(&sandbox, "git add . && git push -f 2>&1 | tail") else { panic!("not denied") };
    insta::assert_snapshot!(sandbox.scrub(&reason), @r#"
    curbs rule git-force-push denies `git push -f`. A force push overwrites commits on the remote that may exist nowhere else.
    Instead: Push without force, or use `git push --force-with-lease --force-if-includes` on your own branch.
    The user can run it themselves in a terminal, or switch the rule off with `off = ["git-force-push"]` under [guard] in ~/.config/curbs/policy.toml.
    "#);
}

#[test]
fn a_denial_quotes_no_secret() {
    let command = format!("git push -f https://me:{}@example.invalid/app", ["hunter", "2hunter2"].concat());
    shell(&workplace(), &command).denies("denies `git push -f …`.");
}

#[test]
fn links_are_followed_as_the_command_would() {
    let sandbox = workplace();
    sandbox.sh("ln -s ../other away; ln -s ../.ssh/work key; mkdir ../.claude; touch ../other/mine.json");
    sandbox.sh("ln -s ../other/mine.json ../.claude/settings.json");
    assert_eq!(shell(&sandbox, "rm -f away key"), Answer::Pass);
    shell(&sandbox, "rm -rf away/").denies("delete-outside-project");
    shell(&sandbox, "rm away/a.txt").denies("delete-outside-project");
    shell(&sandbox, "cat key").denies("read-credentials");
    shell(&sandbox, "echo {} > ../other/mine.json").denies("change-agent-settings");
}

#[test]
fn a_branch_named_like_a_folder_can_be_checked_out() {
    let sandbox = workplace();
    shell(&sandbox, "git checkout sub").denies("git-discard-changes");
    sandbox.sh("git add .; git commit -qm first; git branch sub");
    assert_eq!(shell(&sandbox, "git checkout sub"), Answer::Pass);
}

#[test]
fn named_files_can_be_restored_only_if_no_change_is_lost() {
    let sandbox = workplace();
    sandbox.sh("touch clean edited staged hidden; git add .; git commit -qm first; git branch side; git branch clean");
    sandbox.sh("git update-index --assume-unchanged hidden; echo work | tee edited staged hidden; git add staged");
    sandbox.sh(": >staged");
    for restore in ["git checkout --", "git checkout side --", "git checkout HEAD", "git restore", "git restore -SW"] {
        assert_eq!(shell(&sandbox, &format!("{restore} sub/a.txt")), Answer::Pass, "{restore}");
        assert_eq!(shell(&sandbox, &format!("cd sub && {restore} a.txt")), Answer::Pass, "{restore}");
        for files in ["edited", "staged", "hidden", "sub/a.txt edited", "sub", ".", "missing.txt"] {
            shell(&sandbox, &format!("{restore} {files}")).denies("git-discard-changes");
        }
        shell(&sandbox, &format!("git stash pop && {restore} sub/a.txt")).denies("git-discard-changes");
    }
    for forced in ["git checkout -f", "git checkout -f side", "git checkout -f clean", "git checkout -fb new HEAD"] {
        shell(&sandbox, forced).denies("git-discard-changes");
    }
}

#[test]
fn a_worktree_in_a_temporary_folder_is_not_scratch() {
    let sandbox = workplace();
    let beside_home = sandbox.home.parent().unwrap().to_str().unwrap();
    sandbox.policy(&format!("guard.scratch = ['{beside_home}']"));
    sandbox.sh("git add .; git commit -qm first; git worktree add -q ../../linked; git init -q ../../throwaway");
    assert_eq!(shell(&sandbox, "git -C ../../throwaway reset --hard"), Answer::Pass);
    shell(&sandbox, "git -C ../../linked reset --hard").denies("git-reset-hard");
}

#[test]
fn the_home_directory_is_no_project() {
    let sandbox = workplace();
    let mut from_home = event(&sandbox, "Bash", serde_json::json!({ "command": "rm -rf project/sub" }));
    from_home["cwd"] = sandbox.home.to_str().into();
    send(&sandbox, &from_home).denies("delete-outside-project");
    let hook = sandbox.command("curbs hook pre-tool").env("CLAUDE_PROJECT_DIR", &sandbox.project);
    assert_eq!(Answer::of(hook.stdin(from_home.to_string()).run()), Answer::Pass);
}

#[test]
fn the_manual_lists_every_rule() {
    for rule in built_in() {
        assert!(include_str!("../../../docs/guard.md").contains(&format!("`{}`", rule.id)), "{}", rule.id);
    }
}
