//! With undo on, a discard passes exactly when the snapshot holds what it would lose.

use super::agent::{Agent, ENABLED, project};
use crate::support::Sandbox;

fn with_work() -> Sandbox {
    let sandbox = project();
    sandbox.policy(&format!("{ENABLED}max_file_mb = 1"));
    sandbox.sh("git switch -qc side; echo side > side.txt; git add .; git commit -qm side; git switch -q main
        echo stashed >> README.md; git stash -q; echo edited >> src/main.py; echo new > new.txt; echo A=1 > .env");
    sandbox
}

#[track_caller]
fn denies(sandbox: &Sandbox, command: &str, why: &str) {
    let reason = sandbox.denial(command).unwrap_or_else(|| panic!("`{command}` passes"));
    assert!(reason.contains(why), "`{command}`: {reason}");
}

#[test]
fn local_discards_pass_and_are_undone() {
    let sandbox = with_work();
    let before = sandbox.state();
    for command in [
        "git checkout -- src/main.py",
        "git restore .",
        "git reset -q --hard HEAD~",
        "git switch -qf side",
        "git clean -qfdx",
        "git stash drop -q",
        "git stash clear",
        "git branch -D side",
        "git update-ref -d refs/heads/side",
        "mv new.txt README.md; git checkout -- README.md",
        "cd src && git reset -q --hard && git clean -qfd",
    ] {
        sandbox.call(command);
        sandbox.run("curbs undo --yes").expect(0);
        sandbox.state().assert_is(&before);
    }
}

#[test]
fn what_reaches_beyond_the_project_is_still_denied() {
    let sandbox = with_work();
    sandbox.sh("git init -q ../other; git worktree add -q ../linked; ln -s ../other away; echo mine > ../mine.txt");
    for (command, why) in [
        ("git reset --hard; git push --force", "git-force-push"),
        ("git clean -fd && rm -rf .git", "delete-repository"),
        ("git stash clear; git gc --prune=now", "git-erase-history"),
        ("git -C ../other reset --hard", "outside this project"),
        ("cd away && git clean -fd", "outside this project"),
        ("cd \"$(cat where)\" && git clean -fd", "in which folder"),
        ("git --work-tree=../other checkout -f", "undo could not"),
        ("export GIT_DIR=../other/.git; git branch -D main", "GIT_DIR"),
        ("git -c core.x=1 reset --hard", "with -c"),
        ("ssh server git reset --hard", "undo could not"),
        ("docker exec box git clean -fd", "undo could not"),
        ("git worktree remove --force ../linked", "another worktree"),
        ("git update-ref -d refs/notes/commits", "only branches"),
        ("git submodule deinit -f .", "git submodule"),
        ("mv ../mine.txt README.md; git checkout -- README.md src", "outside the project"),
        ("mv -t src ~/mine.txt; git clean -fd", "outside the project"),
        ("ln -s ../other later; git -C later reset --hard", "undo could not"),
    ] {
        denies(&sandbox, command, why);
    }
}

#[test]
fn a_discard_is_denied_only_if_it_would_take_something_that_is_left_out() {
    let sandbox = with_work();
    sandbox.sh("large() { head -c 2000000 /dev/zero > $1; }; git stash -qu
        git switch -q side; echo small > other.bin; git add other.bin; git commit -qm other; git switch -q main
        large tracked.bin; git add tracked.bin; git commit -qm large; git stash pop -q
        mkdir node_modules assets; touch node_modules/a; large assets/video.bin; large other.bin");
    for command in
        ["git reset --hard", "git checkout -- .", "git clean -f new.txt", "git stash drop", "git branch -D side"]
    {
        assert_eq!(sandbox.denial(command), None, "{command}");
    }
    for (command, why) in [
        ("git clean -fd assets", "leaves out assets/video.bin, which is over `undo.max_file_mb`"),
        ("cd assets && git clean -f", "assets/video.bin"),
        ("git clean -fdx node_modules", "node_modules, which is a dependency or build folder"),
        ("git reset --hard side", "other.bin"),
        ("git restore --source side other.bin", "other.bin"),
        ("git add -A && git reset --hard", "leaves out"),
        ("git stash -u && git stash drop", "leaves out"),
        ("mv other.bin README.md; git checkout -- .", "other.bin"),
        ("git clean -f $(cat list)", "leaves out"),
    ] {
        denies(&sandbox, command, why);
    }

    sandbox.sh("rm -r assets other.bin; echo changed >> tracked.bin");
    assert_eq!(sandbox.denial("git clean -fd; git checkout -- src"), None);
    denies(&sandbox, "git reset --hard", "tracked.bin");
    denies(&sandbox, "rm .gitignore; git clean -fd", "node_modules");
    sandbox.sh("git update-index --assume-unchanged tracked.bin");
    denies(&sandbox, "git checkout -- .", "tracked.bin");
}

#[test]
fn a_script_with_too_many_discards_to_check_is_denied() {
    denies(&with_work(), &"git add .; git reset --hard\n".repeat(100), "too many steps");
}

#[test]
fn a_reset_that_changes_what_is_ignored_widens_a_later_clean() {
    let sandbox = with_work();
    sandbox.sh("echo huge.bin >> .gitignore; head -c 2000000 /dev/zero > huge.bin");
    assert_eq!(sandbox.denial("git clean -fd"), None);
    denies(&sandbox, "git reset --hard && git clean -fd", "huge.bin");
}

#[test]
fn a_nested_repository_is_not_cleaned_away() {
    let sandbox = with_work();
    sandbox.sh("git init -q nested");
    assert_eq!(sandbox.denial("git clean -fd"), None);
    denies(&sandbox, "git clean -ffd", "nested/.git, which is a repository");
}

#[test]
fn with_no_snapshot_discards_are_denied_and_other_calls_run() {
    let sandbox = with_work();
    sandbox.write("../.local/state", "a file, where a folder is needed");
    denies(&sandbox, "git reset --hard", "no snapshot was taken: cannot create");
    denies(&sandbox, "git reset --hard", "Instead: Use `git stash` first");
    assert_eq!(sandbox.denial("ls"), None);
}

#[test]
fn only_built_in_rules_are_lifted() {
    let sandbox = with_work();
    sandbox.write(".curbs.toml", "[[guard.rules]]\nid = 'ours'\nreason = 'No.'\ncommands = ['git clean']\n");
    denies(&sandbox, "git clean -fd", "rule ours");
}

#[test]
fn the_examples_of_the_stores_rule_hold() {
    let sandbox = project();
    let file: toml::Table = toml::from_str(include_str!("../../../policies/guard/settings.toml")).unwrap();
    let rule = file["rules"].as_array().unwrap().iter().find(|rule| rule["id"].as_str() == Some("undo-store")).unwrap();
    let examples = |key: &str| rule[key].as_array().unwrap().iter().map(|example| example.as_str().unwrap());
    examples("match").for_each(|example| denies(&sandbox, example, "rule undo-store"));
    examples("not_match").for_each(|example| assert_eq!(sandbox.denial(example), None));
}

#[test]
fn init_leaves_the_static_denies_out_and_denies_the_store() {
    let sandbox = with_work();
    let installed = || {
        sandbox.run("curbs init --agent claude,codex --yes").expect(0);
        sandbox.read("../.claude/settings.json") + &sandbox.read("../.codex/rules/curbs.rules")
    };
    let discards =
        ["git reset --hard", "git clean -fd", "git stash clear", "git branch -D", r#"["git", "reset", "--hard"]"#];
    let rules = installed();
    assert!(discards.iter().all(|discard| !rules.contains(discard)), "{rules}");
    assert!(
        rules.contains("git push --force") && !rules.contains("curbs undo") && !rules.contains(r#""curbs", "undo""#)
    );
    assert!(rules.contains("Read(~/.local/state/curbs") && rules.contains("Edit(~/.local/state/curbs"), "{rules}");
    sandbox.run("curbs explain 'git reset --hard'").expect(0).has("PASS").has("snapshot");
    denies(&sandbox, "rm -r ~/.local/state", "curbs rule");

    sandbox.policy("");
    let rules = installed();
    assert!(discards.iter().all(|discard| rules.contains(discard)) && !rules.contains(".local/state"), "{rules}");
}
