//! After any edits, deletions and git commands, undo restores every byte, and so does undoing that.
//! The live tier runs this too, with the real Git LFS.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, TestRunner};

use super::agent::{Agent, ENABLED, id_of};
use crate::support::{Sandbox, seeded};

/// Two branches that conflict, a remote that has one of them, and work in every state.
const HISTORY: &str = r"
    [ -d .git ] || git init -q; mkdir -p src/deep; printf '.env\n*.log\n' > .gitignore
    printf 'one\r\ntwo\r\n' > a.txt; printf 'x\0y' > b.bin; echo 1 > src/c.py; echo 2 > src/deep/d.py
    git add .; git commit -qm first
    git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -q origin main
    git switch -qc side; echo side > src/c.py; git commit -qam side; git switch -q main
    echo main > src/c.py; git commit -qam main";
const WORK: &str = "
    echo kept >> a.txt; git stash -q; echo staged > new.txt; git add new.txt; echo more >> new.txt
    echo A=1 > .env; chmod 600 .env; ln -s a.txt link; mkdir empty";

#[rustfmt::skip]
const PATHS: &[&str] = &[
    "a.txt", "b.bin", "src", "src/c.py", "src/deep", "src/deep/d.py", "new.txt", ".env", "link", "empty", "run.log",
    ".gitignore", "module/m.txt", "'odd \"name\"'", "$'line\\nbreak'", "./-f", "ünï/cödé",
];
/// `$a` and `$b` are paths. Any of these may fail.
#[rustfmt::skip]
const ACTIONS: &[&str] = &[
    r#"echo $n >> "$a""#, r#"printf 'crlf\r\nlf\n%s' $n > "$a""#, r#": > "$a""#, r#"rm -rf "$a""#, r#"rm -rf "$a" "$b""#,
    r#"rm -rf "$a"; mkdir -p "$a/in"; echo $n > "$a/in/f""#, r#"rm -rf "$a"; echo $n > "$a""#, r#"mv "$a" "$b""#,
    r#"rm -rf "$a"; ln -s "nowhere/$b" "$a""#, r#"chmod 750 "$a""#, r#"mkdir -p "$a""#, r#"git add -f -- "$a""#,
    r#"git rm -rq --cached -- "$a""#, r#"git checkout -- "$a""#, r#"git add -N -- "$a""#,
    "git add -A", "git add -A; git commit -qm $n", "git commit -q --amend -m $n", "git reset -q --hard", "git reset -q --hard HEAD~",
    "git clean -qfdx", "git stash -qu", "git stash pop -q", "git stash drop -q", "git stash clear", "git switch -qf side",
    "git switch -qc topic/$n", "git checkout -qf --detach HEAD~", "git branch -D side", "git tag -am note v$n", "git merge -q side",
    "git reset -q --hard; git rebase side", "git rebase --abort", "git add -A; GIT_EDITOR=true git rebase --continue",
    "git push -q origin HEAD:refs/heads/pushed$n", "git -C module commit -qam $n", "git -C module reset -q --hard HEAD~",
    "git stash clear; git branch -D side; git reset -q --hard; git reflog expire --expire=now --all; git gc -q --prune=now",
];

fn scripts() -> impl Strategy<Value = Vec<String>> {
    let script = (select(ACTIONS), select(PATHS), select(PATHS), 0..100_u8);
    prop::collection::vec(
        script.prop_map(|(action, a, b, n)| format!("a={a} b={b} n={n}; set +e; {action}; true")),
        3..10,
    )
}

/// `first` runs in the empty project and `then` once it has a history. `then` may move the project to `../linked`.
pub fn holds(seed: u64, prepare: impl Fn(&Sandbox), first: &str, then: &str) {
    let config = Config { max_shrink_iters: 20, ..seeded::config(seed, 5) };
    let verdict = TestRunner::new(config).run(&(scripts(), any::<Index>()), |(scripts, chosen)| {
        let mut sandbox = Sandbox::new();
        prepare(&sandbox);
        sandbox.policy(ENABLED);
        sandbox.sh(&format!("{first}\n{HISTORY}\n{then}"));
        if sandbox.home.join("linked").exists() {
            sandbox.project = sandbox.home.join("linked");
        }
        sandbox.sh(&format!("[ -d .git/rebase-merge ] || {{ {WORK}; }}"));

        let (earlier, later) = scripts.split_at(chosen.index(scripts.len()));
        earlier.iter().for_each(|script| sandbox.script(script));
        let before = sandbox.state();
        later.iter().for_each(|script| sandbox.script(script));
        let after = sandbox.state();

        let undo = format!("curbs undo {} --yes --json", id_of(&sandbox.steps()[later.len() - 1]));
        let undone = sandbox.run(&undo).expect(0).json();
        sandbox.state().assert_is(&before);
        if let Some(step) = undone["step"].as_str() {
            sandbox.run(&format!("curbs undo {step} --yes")).expect(0);
        }
        sandbox.state().assert_is(&after);
        Ok(())
    });
    verdict.unwrap();
}
