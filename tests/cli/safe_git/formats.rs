//! The compact formats, and the faults that other wrappers have been reported for.

use insta::assert_snapshot;

use super::suite::parity::BUSY;
use crate::support::Sandbox;

/// Each command with its output and exit code, as a terminal would show them.
pub fn transcript(sandbox: &Sandbox, commands: &[&str]) -> String {
    let run = |command: &&str| {
        let outcome = sandbox.command("bash -c").args([format!("safe-git {command} 2>&1")]).run();
        format!("$ safe-git {command}\n{}(exit {})\n", sandbox.scrub(&outcome.stdout), outcome.code)
    };
    commands.iter().map(run).collect::<Vec<_>>().join("\n")
}

fn busy() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.sh(BUSY);
    sandbox
}

#[test]
fn compact_formats() {
    let commands = [
        "status",
        "log",
        "log --all -1 --stat",
        "log -p -1 side",
        "show",
        "show HEAD~1",
        "diff HEAD",
        "blame -L39,42 src/a.rs",
        "changes",
        "review v1",
    ];
    assert_snapshot!(transcript(&busy(), &commands));
}

#[test]
fn json_formats() {
    let commands =
        ["status --json", "diff --json src", "log -1 --json", "blame -L1,2 src/a.rs --json", "branch --json"];
    assert_snapshot!(transcript(&busy(), &commands));
}

#[test]
fn refusals_teach() {
    let commands = [
        "push",
        "stash",
        "sttus",
        "diff --output=x",
        "log --onelin",
        "branch new",
        "-c a.b=c log",
        "diff ../x same",
        "config alias.x",
        "log --format=%G?",
        "log -n",
        "log nothing",
    ];
    assert_snapshot!(transcript(&busy(), &commands));
}

#[test]
fn an_empty_answer_says_why() {
    let commands = [
        "diff same",
        "log --author=nobody",
        "log --oneline main..main",
        "grep nothing",
        "diff -- new",
        "diff -- nosuch",
        "log -- nosuch",
        "show HEAD -- nosuch",
        "diff --stat -- src nosuch",
        "conflicts",
    ];
    assert_snapshot!(transcript(&busy(), &commands));
}

#[test]
fn secret_paths_are_listed_but_withheld() {
    let sandbox = Sandbox::repository();
    sandbox.sh("seq 9 >.env; echo NAME= >.env.example; git add .; git commit -qm env; git mv .env moved; echo 10 >>moved; git add .");
    let commands = [
        "show",
        "show -p --format=",
        "diff --cached",
        "show HEAD:.env",
        "show HEAD:.env.example",
        "grep -e 5 -e NAME HEAD",
    ];
    assert_snapshot!(transcript(&sandbox, &commands));
}

#[test]
fn a_redacted_file_or_patch_exits_3() {
    let sandbox = Sandbox::repository();
    let token = ["ghp", "_", &"a1B2".repeat(9)].concat();
    sandbox.sh(&format!("echo {token} >notes; git add .; git commit -qm 'use {token}'"));
    for (command, code) in [
        ("show HEAD:notes", 3),
        ("diff --patch HEAD~1", 3),
        ("log --oneline", 0),
        ("show", 0),
        ("--json show :notes", 3),
    ] {
        sandbox.run(&format!("safe-git {command}")).expect(code).has("[redacted]").lacks(&token);
    }
}

#[test]
fn patches_apply_whatever_is_configured() {
    let sandbox = busy();
    sandbox.sh("git config diff.external 'echo viewer'; git config color.ui always; git config diff.noprefix true");
    sandbox.sh("safe-git diff --patch --binary v1 | git apply -R --check");
    sandbox.run("safe-git diff").expect(0).has("+end\n\\ No newline").lacks("viewer");
}

#[test]
fn lines_that_look_like_headers_stay_contents() {
    let sandbox = Sandbox::repository();
    sandbox.sh("printf -- '-- a/x\\nkeep\\n' >q; git add q; git commit -qm q -m 'diff --git a/b b/b'; printf '++ b/x\\nkeep\\n' >q");
    assert_eq!(sandbox.run("safe-git diff").stdout, "== M q +1 -1\n@@ -1,2 +1,2 @@\n--- a/x\n+++ b/x\n keep\n");
    sandbox.run("safe-git show").has("q\n  diff --git a/b b/b\n== A q +2 -0\n");
}

#[test]
fn exit_codes_follow_the_verdict() {
    let sandbox = Sandbox::repository();
    sandbox.run("safe-git diff --exit-code").expect(0);
    sandbox.write("README.md", "trailing \n");
    for flag in ["--exit-code", "--quiet", "--check"] {
        sandbox.run(&format!("safe-git diff {flag}")).expect(1);
    }
}

#[test]
fn status_names_each_state() {
    let sandbox = Sandbox::new();
    let headline = || sandbox.run("safe-git status").expect(0).stdout.lines().next().unwrap().to_owned();
    sandbox.sh("git init -q; echo a >a; git add a");
    assert_eq!(headline(), "main, no commits yet");
    sandbox.run("safe-git changes").expect(0).has("== A a +1 -0");
    sandbox.run("safe-git log").expect(4).has("does not have any commits");
    sandbox.sh("git commit -qm a; echo b >a; git commit -qam b; echo c >a; git commit -qam c; git checkout -q HEAD~1");
    let id = &sandbox.sh("git rev-parse HEAD")[..8];
    assert_eq!(headline(), format!("detached at {id}"));
    sandbox.sh("git checkout -q main; git -c sequence.editor='sed -i.old s/^pick/edit/' rebase -qi HEAD~2");
    assert_eq!(headline(), format!("detached at {id}; rebasing 1/2 of main"));
}

#[test]
fn hardening_says_what_it_changed() {
    let sandbox = Sandbox::repository();
    sandbox.sh(
        "git config filter.upper.clean 'tr a-z A-Z'; echo '*.up filter=upper' >.gitattributes; echo text >a.up; git add .
         git commit -qm up; touch -t 200101010000 a.up; echo new >new; git config status.showUntrackedFiles no
         git config core.excludesFile ~/outside",
    );
    sandbox.run("safe-git status").has("filter not run").has("?? new").has("`core.excludesFile` is out of scope");
    sandbox.run("safe-git diff").has("filter not run, so git may see these differently: a.up");
    sandbox.run("safe-git status --porcelain").has("hides untracked files");
    sandbox.sh("git clone -q --depth 1 file://$PWD shallow");
    for command in ["log", "log --oneline", "blame README.md", "why README.md:1", "rev-list --count HEAD"] {
        sandbox.run(&format!("safe-git -C shallow {command}")).expect(0).has("shallow clone");
    }
}
