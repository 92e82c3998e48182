//! The one-call answers, and the examples in the docs.

use insta::assert_snapshot;

use super::formats::transcript;
use crate::support::Sandbox;

/// A retry limit that was raised for a reason, and then moved by a refactoring.
fn shop() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.sh(r#"git init -q; mkdir src; commit() { printf "$1" >src/pay.py; git add .; shift; git commit -q "$@"; }
        commit 'import bank\n\nRETRIES = 1\n' -m 'Add payments'
        commit 'import bank\n\nRETRIES = 3\n' -m 'Retry three times' -m 'The bank drops one call in fifty.'
        commit 'import bank\n\nMAX_RETRIES = 3\n' -m 'Rename constants'"#);
    sandbox
}

#[test]
fn the_docs_show_what_safe_git_prints() {
    let sandbox = shop();
    sandbox.check_examples("git-history", |run| run);
    sandbox.sh("printf 'import bank\\n\\nMAX_RETRIES = 5\\n' >src/pay.py; echo TOKEN=x >.env");
    sandbox.check_examples("git-changes", |run| run);
    sandbox.check_examples("git-refusal", |run| run);
}

#[test]
fn why_and_when_follow_a_line_through_edits_and_renames() {
    let sandbox = shop();
    sandbox.sh("git mv src/pay.py src/billing.py; git commit -qm Move; (echo '# new'; cat src/billing.py) >t; mv t src/billing.py");
    let commands = [
        "-C src why billing.py:4",
        "why src/billing.py:1",
        "why src/billing.py:9",
        "why src",
        "when 'RETRIES = 1'",
        "when never",
    ];
    assert_snapshot!(transcript(&sandbox, &commands));
}

#[test]
fn conflicts_show_the_base_that_markers_leave_out() {
    let sandbox = Sandbox::repository();
    sandbox.sh(r"edit() { seq 30 | sed $1 >f; git add -A; git commit -qm $2; }
        echo x >gone; edit s/x/x/ base; git checkout -qb side
        rm gone; echo theirs >both; edit '2s/$/t/;4s/$/t/;20s/$/t/;21s/$/same/' theirs; git checkout -q main
        echo y >gone; echo ours >both; edit '2s/$/o/;4s/$/o/;20s/$/o/;21s/$/same/' ours; ! git merge -q side");
    let merging = transcript(&sandbox, &["conflicts", "status"]);
    sandbox.sh("git merge --abort; ! git rebase -q side; echo resolved >both");
    assert_snapshot!(merging + "\n" + &transcript(&sandbox, &["conflicts both"]));
}

#[test]
fn review_finds_the_main_branch() {
    let sandbox = shop();
    sandbox.sh("git checkout -qb topic HEAD~1; echo new >new; git add .; git commit -qm 'Add new'");
    sandbox
        .run("safe-git review")
        .expect(0)
        .has("topic: 1 ahead of and 1 behind main")
        .has("== A new +1 -0")
        .lacks("pay.py");
    sandbox.sh("git branch -m main other");
    sandbox.run("safe-git review").expect(4).has("review BASE");
}
