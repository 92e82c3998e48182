//! The hook and `curbs undo` run outside the sandbox, on a project that the agent can write.

use super::agent::{Agent, files_in, project};
use crate::support::Sandbox;

const CANARY: &str = "OUTSIDE_CANARY";

/// Every object in the store, and every object in the packs that it holds.
fn stored(sandbox: &Sandbox) -> String {
    let script = r#"
        git init -q --bare ~/unpacked; all() { git --git-dir="$1" cat-file --batch-all-objects "$2"; }
        for id in $(all "$0" '--batch-check=%(objectname)'); do
            git --git-dir="$0" cat-file -p $id | git --git-dir=$HOME/unpacked unpack-objects -q 2> /dev/null || true
        done
        all "$0" --batch; all ~/unpacked --batch"#;
    sandbox.command("bash -ec").args([script]).args([sandbox.store()]).run().expect(0).stdout
}

#[test]
fn no_program_of_the_repository_runs_and_a_snapshot_changes_no_byte() {
    let sandbox = project();
    sandbox.sh(r#"
        echo stashed >> README.md; git stash -q; git branch side; echo edited >> src/main.py; git add .; touch README.md
        printf '#!/bin/sh\ntouch ~/MARK; cat\n' > ~/program; chmod +x ~/program; mkdir -p .git/hooks
        for hook in reference-transaction post-index-change post-checkout pre-auto-gc; do cp ~/program .git/hooks/$hook; done
        echo '* filter=f diff=d' > .gitattributes; head -c 2000000 /dev/zero > large.log
        for key in core.fsmonitor filter.f.clean filter.f.smudge filter.f.process diff.d.textconv diff.external gpg.program \
            core.alternateRefsCommand core.pager; do git config $key ~/program; done; git config log.showSignature true"#);
    let before = files_in(&sandbox.project, "nothing");
    assert_eq!(sandbox.denial("git reset --hard; git clean -fd; git stash drop"), None);
    assert!(files_in(&sandbox.project, "nothing") == before);

    sandbox.sh("rm -r src .git/refs/heads/side .git/refs/stash .git/logs/refs/stash .git/index");
    sandbox.run(&format!("curbs log {}", super::agent::id_of(&sandbox.steps()[0]))).expect(0);
    sandbox.run("curbs undo --yes").expect(0).has("branch side").has("stash entries");
    assert!(!sandbox.home.join("MARK").exists());
}

#[test]
fn nothing_outside_the_project_is_read() {
    for trap in [
        "ln -s ~/other folder; ln -s ~/other/secret.txt file",
        "echo ~/other/.git > .git/commondir",
        "rm -rf .git; echo gitdir: ~/other/.git > .git",
        "rm -rf .git; ln -s ~/other/.git .git",
        "mkdir nested; echo gitdir: ~/other/.git > nested/.git",
        "echo ~/other/.git/objects > .git/objects/info/alternates; git -C ~/other rev-parse HEAD > .git/refs/heads/stolen",
        "ln -s ~/other/secret.txt .git/MERGE_MSG",
        "mkdir -p .git/sequencer; ln -s ~/other/secret.txt .git/sequencer/todo",
        "ln -s ~/other .git/rebase-merge",
        "git config core.worktree ~/other",
    ] {
        let sandbox = project();
        sandbox.sh(&format!(
            "git init -q ~/other; cd ~/other; echo {CANARY} > secret.txt; git add .; git commit -qm {CANARY}"
        ));
        sandbox.sh(trap);
        assert_eq!(sandbox.denial("ls"), None);
        let stored = stored(&sandbox);
        assert!(stored.contains("print(2)") && !stored.contains(CANARY), "{trap}");
        if !trap.contains("folder") && !trap.contains("nested") {
            assert!(sandbox.denial("git reset --hard").is_some(), "{trap}");
        }
    }
}

#[test]
fn an_undo_writes_through_no_link() {
    for trap in [
        "rm -r src; ln -s ~/other src",
        "ln -sf ~/other/main.py src/main.py",
        "ln -f ~/other/main.py src/main.py",
        "git branch new; rm -r .git/logs; ln -s ~/other .git/logs",
        "git rm -q --cached README.md; ln -sf ~/other/main.py .git/index",
        "git branch new; echo ~/other/.git > .git/commondir",
    ] {
        let sandbox = project();
        sandbox.sh("git init -q ~/other; echo theirs > ~/other/main.py");
        sandbox.script(trap);
        let outside = files_in(&sandbox.home.join("other"), "nothing");
        sandbox.run("curbs undo --yes").lacks("internal error");
        assert!(files_in(&sandbox.home.join("other"), "nothing") == outside, "{trap}");
        assert_eq!(sandbox.read("src/main.py"), "print(1)\nprint(2)\n", "{trap}");
    }
}

#[test]
fn odd_names_and_kinds_of_file_do_no_harm() {
    let sandbox = project();
    sandbox.sh(r#"mkdir odd; cd odd; mkfifo pipe; ln -s loop loop; mkdir .GIT git~1; touch .GIT/config git~1/config
        touch -- -rf ' ' '*' '\' $'\e[2J' $'a\nM forged'; [ "$(uname)" = Darwin ] || touch $'\xff\xfe'
        mkdir read-only; touch read-only/file; chmod 555 read-only; mkdir -p "../$(printf 'deep/%.0s' $(seq 150))""#);
    let mut before = files_in(&sandbox.project.join("odd"), "nothing");
    before.remove(std::path::Path::new("pipe"));
    sandbox.script("chmod 755 odd/read-only; rm -r odd");
    sandbox.run("curbs undo --yes --budget 0").expect(0).lacks("\x1b").lacks("\nM forged");
    assert!(files_in(&sandbox.project.join("odd"), "nothing") == before);
    sandbox.sh("chmod 755 odd/read-only");
}
