//! Every cut is announced, and its command shows the rest.

use crate::support::{Outcome, Sandbox};

/// The command in the last notice of a cut.
fn command_for_rest(outcome: &Outcome) -> &str {
    let notice = outcome.stderr.lines().rfind(|line| line.contains(" not shown: ")).expect("a notice on stderr");
    notice.split_once(" not shown: ").unwrap().1.strip_suffix(']').unwrap()
}

fn with_commits(count: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let commit = |n| {
        format!("commit refs/heads/main\ncommitter T <t@example.invalid> {n} +0000\ndata <<.\nchange number {n}\n.\n\n")
    };
    sandbox.sh("git init -q");
    sandbox.command("git fast-import --quiet").stdin((1..=count).map(commit).collect::<String>()).run().expect(0);
    sandbox
}

#[test]
fn a_long_log_pages_through_every_commit() {
    let sandbox = with_commits(900);
    for (first, expected) in [("safe-git log", 900), ("safe-git log -700", 700)] {
        let (mut command, mut subjects) = (first.to_owned(), Vec::new());
        loop {
            let page = sandbox.run(&command).expect(0);
            assert!(page.stdout.len() <= 16_000);
            subjects.extend(
                page.stdout.lines().filter_map(|line| line.split_once("change number ")?.1.parse::<usize>().ok()),
            );
            if page.stderr.is_empty() {
                break;
            }
            command = command_for_rest(&page).to_owned();
        }
        assert_eq!(subjects, (1..=900).rev().take(expected).collect::<Vec<_>>());
    }
}

#[test]
fn exact_forms_are_cut_only_on_request_or_without_a_bound() {
    let sandbox = with_commits(900);
    let all = sandbox.sh("git log --oneline");
    assert_eq!(sandbox.run("safe-git log --oneline -900").stdout, all);
    assert_eq!(sandbox.run("safe-git rev-list HEAD").stdout.lines().count(), 900);
    for command in ["safe-git log --oneline", "safe-git log --oneline -900 --budget 500"] {
        let cut = sandbox.run(command).expect(0);
        assert!(cut.stdout.len() < all.len() && all.starts_with(&cut.stdout));
        assert_eq!(sandbox.run(command_for_rest(&cut)).stdout, all);
    }
    assert_eq!(sandbox.run("safe-git log --json").json()["has_more"], true);
}

#[test]
fn a_large_diff_lists_every_file_and_shows_lockfiles_last() {
    let sandbox = Sandbox::repository();
    sandbox.sh("mkdir d; seq 2000 >Cargo.lock; seq 2000 >'d/z*.rs'; seq 160000 >huge; echo small >zz; git add .");
    let cut = sandbox.command("safe-git diff --cached").dir(sandbox.project.join("d")).run().expect(0);
    let cut = cut
        .has("== A Cargo.lock +2000 -0 [not shown]")
        .has("== A huge +160000 -0 [not shown]")
        .has("z*.rs +2000 -0\n@@")
        .has("+small");
    assert!(cut.stdout.len() <= 16_000);
    let rest = |cut: &Outcome| sandbox.command(command_for_rest(cut)).dir(sandbox.project.join("d")).run().expect(0);
    let second = rest(&cut).has("Cargo.lock +2000 -0\n@@").lacks("+small");
    rest(&second).has("+160000\n").lacks("Cargo.lock");
}

#[test]
fn the_pages_of_a_patch_show_each_line_once_and_source_first() {
    let sandbox = Sandbox::repository();
    sandbox.sh("git switch -qc topic; mkdir .config src tests; lines() { seq -f \"$1 line %g\" $2 >$1; }
        lines .config/a 900; lines a.lock 900; lines tests/t.py 700; lines src/big.py 3000
        for n in $(seq 150); do lines src/small$n.py 3; done; git add .; git commit -qm work");
    let added = |text: &str| Vec::from_iter(text.lines().filter(|line| line.starts_with('+')).map(String::from));
    let mut expected = added(&sandbox.run("safe-git --budget 0 diff main").stdout);
    expected.sort();
    for first in ["review", "diff main...topic", "--budget 5000 show", "log -p -1"] {
        let mut pages = vec![sandbox.run(&format!("safe-git {first}")).expect(0).has("+src/small").lacks("+.config")];
        while let Some(page) = pages.last().filter(|page| !page.stderr.is_empty()) {
            assert!(command_for_rest(page).contains("--page"), "{}", page.stderr);
            pages.push(sandbox.run(command_for_rest(page)).expect(0));
        }
        assert!(pages.iter().all(|page| page.stdout.len() <= 16_000));
        let mut shown: Vec<_> = pages.iter().flat_map(|page| added(&page.stdout)).collect();
        shown.sort();
        assert!(shown == expected, "{first}");
    }
    sandbox.run("safe-git review --page 99").has("there is no page 99");
    sandbox.run("safe-git diff --patch --page 2").expect(2);
}

#[test]
fn untracked_files_do_not_crowd_out_an_edit() {
    for folder in ["site/reference", "."] {
        let sandbox = Sandbox::repository();
        sandbox.sh(&format!(
            "echo the real edit >>README.md; mkdir -p {folder}; for n in $(seq 400); do seq 9 >{folder}/page-$n.html; done
             echo mine >zz.py"
        ));
        let page = sandbox.run("safe-git changes").expect(0).has("+the real edit").has("+mine").has(" unlisted");
        assert!(folder == "." || page.stdout.len() < 500 && page.stdout.contains("400 unlisted under site/reference/"));
    }
}

#[test]
fn no_file_or_line_uses_up_the_budget_of_grep() {
    let sandbox = Sandbox::repository();
    sandbox.write("a.min.js", "needle;".repeat(4000));
    sandbox.sh("printf 'before\\nneedle = 1\\nafter\\n' >z.py; git add .");
    sandbox.run("safe-git grep needle").expect(0).has("z.py:needle = 1").has("a.min.js:needle;").has("1 long line");
    sandbox.sh("seq -f 'needle %g' 9000 >b.py; git add .");
    sandbox.run("safe-git grep -n needle").expect(0).has("z.py:2:needle = 1").has("b.py:99:").has("lines of 1 file");
    sandbox.run("safe-git grep -C1 needle").expect(0).has("z.py-before\nz.py:needle = 1\nz.py-after");
    sandbox.run("safe-git grep --heading needle").expect(0).has("z.py\nneedle = 1");
    assert_eq!(sandbox.run("safe-git grep needle --budget 0").stdout, sandbox.sh("git grep needle"));
}

#[test]
fn no_budget_is_exceeded_and_no_cut_is_silent() {
    let sandbox = Sandbox::repository();
    sandbox.sh("for n in $(seq 30); do seq 90 >file$n; done; git add .; git commit -qm many -m \"$(seq 50)\"; seq 2 3 400 >file1; seq 300 >new");
    for command in
        ["show", "diff HEAD~1", "changes", "review HEAD~1", "log -p", "blame file1", "grep 1", "diff --stat HEAD~1"]
    {
        let whole = sandbox.run(&format!("safe-git --budget 0 {command}")).expect(0).stdout;
        for budget in [500, 1500, 6000] {
            let cut = sandbox.run(&format!("safe-git --budget {budget} {command}")).expect(0);
            assert!(cut.stdout.len() <= budget, "{command} at {budget}:\n{}", cut.stdout);
            assert!(cut.stdout == whole || sandbox.run(command_for_rest(&cut)).code == 0, "{command} at {budget}");
        }
    }
}

#[test]
fn a_file_is_exact_however_large() {
    let sandbox = Sandbox::repository();
    let bytes: Vec<u8> = (0..400_000_u32).map(|n| (n * 7 % 251) as u8).collect();
    sandbox.write("blob", &bytes);
    sandbox.sh("git add blob; git commit -qm blob");
    assert!(sandbox.run("safe-git show HEAD:blob").expect(0).bytes == bytes);
    assert!(
        sandbox.run(&format!("safe-git cat-file -p {}", sandbox.sh("git rev-parse HEAD:blob"))).expect(0).bytes
            == bytes
    );
    sandbox.sh("set -o pipefail; safe-git show HEAD:blob | head -c 1");
}
