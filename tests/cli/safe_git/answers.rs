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

#[test]
fn markers_are_conflicts_even_when_staged() {
    let sandbox = Sandbox::repository();
    sandbox.sh(r"edit() { printf 'top\n%s\nend\n' $1 | tee z.py >.env; git add -A; git commit -qm $1; }
        printf '<<<<<<< a\n=======\n>>>>>>> b\n' >lesson; edit base; git switch -qc side; edit theirs
        git switch -q main; edit ours; ! git merge -q side; echo more >>lesson; git add -A");
    let staged = sandbox.run("safe-git conflicts").expect(0).lacks("lesson");
    staged
        .has("== z.py staged, and still has markers, 1 region\n--- before\ntop\n<<< ours, lines 2-6")
        .has("theirs\n--- after\nend")
        .has("== .env staged, and still has markers, withheld");
    sandbox.sh("echo resolved | tee z.py >.env");
    sandbox.run("safe-git conflicts").expect(0).has("z.py has markers only as staged");
    sandbox.sh("git add -A");
    sandbox.run("safe-git conflicts").expect(0).has("no conflicts");
}

#[test]
fn review_takes_another_branch() {
    let sandbox = shop();
    sandbox.sh("git switch -qc theirs HEAD~1; echo their-line >new; git add .; git commit -qm new; git switch -q main
        echo edit >>src/pay.py");
    for range in ["main...theirs", "main..theirs", "...theirs"] {
        let review = sandbox.run(&format!("safe-git review {range}")).expect(0);
        review.has("theirs: 1 ahead of and 1 behind main").has("+their-line").lacks("pay.py").lacks("uncommitted");
    }
    sandbox.run("safe-git review main...--output=x").expect(3);
    sandbox.run("safe-git review main...nosuch").expect(4);
    sandbox.run("safe-git review --pr 1").expect(3).has("`orgs`");
}

#[test]
fn review_fetches_a_pull_request_and_its_base() {
    let (sandbox, _server) = super::suite::network::hosted(None, "", "");
    sandbox.sh("cd ../work; add() { echo $1 >$1; git add .; git commit -qm $1; git push -q origin HEAD:$2; }
        add merged main; add proposed refs/pull/7/head; add second refs/merge-requests/8/head");
    let review = sandbox.run("safe-git review --pr 7").expect(0);
    review.has("origin/pull/7/head: 1 ahead of and 0 behind origin/main").has("+proposed").lacks("+merged");
    sandbox.run("safe-git review --pr 8").expect(0).has("2 ahead").has("+second");
    sandbox.run("safe-git review --pr 9").expect(4).has("cannot fetch pull request 9");
    sandbox.run("safe-git review --pr x").expect(2);
}

#[test]
fn when_does_not_take_a_failed_search_for_no_match() {
    let sandbox = shop();
    sandbox.sh("git clone -q --bare . bare.git; mv bare.git ..");
    let in_bare = sandbox.command("safe-git when MAX_RETRIES").dir(sandbox.home.join("bare.git"));
    in_bare.run().expect(0).has("now in src/pay.py");
    sandbox.sh("git config grep.threads -1");
    sandbox.run("safe-git when MAX_RETRIES").expect(4).has("Rename constants").has("unknown").lacks("no tracked file");
}
