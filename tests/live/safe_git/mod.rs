//! safe-git with the oldest supported git, Debian's, and the newest, conda-forge's.

#[path = "../../cli/safe_git/suite/mod.rs"]
mod suite;

mod push;

use std::path::{Path, PathBuf};

use curbs::cli::safe_git::{SUBCOMMANDS, Takes};
use suite::{guards, layouts, network, parity};

use crate::counterpart;

fn newest() -> PathBuf {
    counterpart("git/conda/bin/git")
}

fn everything_holds(git: &Path) {
    let git = Some(git);
    guards::hold(git);
    parity::holds(git);
    layouts::match_git(git);
    layouts::partial_clones_say_what_is_missing(git);
    network::fetch_moves_only_tracking_refs_and_new_tags(git);
    network::fetch_keeps_the_layout(git);
    network::clone_goes_into_a_root_and_runs_nothing(git);
}

#[test]
fn everything_holds_with_debians_git() {
    everything_holds(Path::new("/usr/bin/git"));
}

#[test]
fn everything_holds_with_the_newest_git() {
    everything_holds(&newest());
}

#[test]
fn reftable_gets_gits_answers() {
    let git = newest();
    layouts::check(Some(&git), "reftable", "git init -q --ref-format=reftable; history");
    let (sandbox, _server) = network::hosted(Some(&git), "", "--ref-format=reftable");
    sandbox.sh("cd ../work; echo a >f; git add f; git commit -qm a; git push -q origin main");
    sandbox.run("safe-git fetch").expect(0).has("1 updated");
    sandbox.sh("echo b >f; git add f; git commit -qm b; ! git cherry-pick origin/main");
    sandbox.run("safe-git conflicts").expect(0).has("cherry-picking").has("theirs: ");
}

#[test]
fn a_touched_lfs_file_is_unchanged() {
    let sandbox = suite::sandbox(Some(&newest()));
    std::os::unix::fs::symlink(counterpart("git/conda/bin/git-lfs"), sandbox.stubs.join("git-lfs")).unwrap();
    sandbox
        .sh("git init -q; git lfs install; git lfs track '*.bin'; seq 999 >touched.bin; seq 99 >edited.bin; git add .
         git commit -qm lfs; touch -t 200101010000 touched.bin; seq 100 >edited.bin");
    for command in ["status", "changes", "diff", "diff --stat HEAD"] {
        sandbox
            .run(&format!("safe-git {command}"))
            .expect(0)
            .has("filter not run")
            .has("edited.bin")
            .lacks("touched.bin");
    }
    parity::compare(&sandbox, ".", "status --porcelain; diff --name-only; diff --quiet -- touched.bin");
}

/// A flag that git does not know in the spelling that we build would be accepted in name only.
#[test]
fn git_knows_every_flag_in_the_table() {
    let sandbox = suite::sandbox(Some(&newest()));
    sandbox.sh(parity::BUSY);
    let mut unknown = Vec::new();
    let mut tried = std::collections::HashSet::new();
    for subcommand in
        SUBCOMMANDS.iter().filter(|subcommand| !matches!(subcommand.name, "fetch" | "clone" | "ls-remote"))
    {
        // These share the parser of `log`, so a flag is tried with the first that has it.
        let is_log =
            ["log", "show", "stash list", "stash show", "reflog show", "diff", "diff-tree", "diff-index", "diff-files"];
        let family = if is_log.contains(&subcommand.name) { "log" } else { subcommand.name };
        for (flag, name) in subcommand.flags().flat_map(|flag| flag.names().map(move |name| (flag, name))) {
            if !tried.insert((family, name)) {
                continue;
            }
            let value = (flag.takes == Takes::Value).then(|| flag.choices().map_or("1", |choices| choices[0]));
            let operand = matches!(subcommand.name, "blame" | "grep" | "when").then_some("same");
            let operand = operand.or((name == "--merge-base").then_some("HEAD"));
            let outcome =
                sandbox.command(&format!("safe-git {} {name}", subcommand.name)).args(value).args(operand).run();
            let signs =
                ["unknown option", "unknown switch", "unrecognized argument", "invalid option", "read-only flags"];
            if signs.iter().any(|sign| outcome.stderr.contains(sign)) {
                unknown.push(format!("{} {name}: {}", subcommand.name, outcome.stderr));
            }
        }
    }
    assert!(unknown.is_empty(), "{}", unknown.concat());
}

/// Mounts placeholders as the agents' sandboxes do, with the same program.
#[test]
fn the_sandboxs_placeholders_are_not_the_users_files() {
    let sandbox = crate::support::Sandbox::repository();
    sandbox.sh("echo tracked >masked; git add .; git commit -qm second; echo edit >>README.md; echo new >real");
    let placeholders = [".bashrc", ".gitmodules", ".claude/commands", ".idea/a b", "masked"];
    let inside = |command: &str| {
        let mut run = sandbox.command("bwrap --dev-bind / /");
        for path in placeholders {
            run = run.args(["--ro-bind", "/dev/null"]).args([sandbox.project.join(path)]);
        }
        // Codex's kind is an empty file that no folder holds.
        run = run.args(["--ro-bind-data", "0"]).args([sandbox.project.join(".codex")]);
        run.args(command.split(' ')).run().expect(0)
    };
    inside("git status -s").has(".bashrc");
    for command in ["status", "status -s", "status --porcelain -uall", "changes", "diff --stat", "ls-files -om"] {
        let answer = inside(&format!("safe-git {command}")).has("README.md");
        [".bashrc", ".gitmodules", ".claude", ".idea", ".codex", "masked"]
            .into_iter()
            .fold(answer, |answer, name| answer.lacks(name));
    }
    inside("curbs brief").has("?? real").lacks(".bashrc").lacks(".claude");
}
