//! The forms that are git's own must be git's, byte for byte and with the same verdict.

use super::{Git, sandbox};
use crate::support::Sandbox;

/// Branches, a merge, tags, a stash and a remote, with odd names and text, and every kind of uncommitted change.
pub const BUSY: &str = r#"
git init -q; mkdir src; seq 40 >src/a.rs; printf 'caf\351\r\n' >latin; echo x >'é b.txt'; echo y >$'tab\t"q'; printf '\0a' >bin
echo '*.log' >.gitignore; echo same >same; git add .; git commit -qm 'first' -m 'A body.'; git tag -a v1 -m 'one'
git checkout -qb side; echo side >src/side.rs; git add .; git commit -qm '- side ♻️'; git checkout -q main
git mv 'é b.txt' 'é c.txt'; seq 41 >src/a.rs; chmod +x latin; printf '\0b' >bin; git commit -qam 'second'
git merge -q --no-ff side -m merge; git remote add origin https://example.invalid/acme/shop.git
git update-ref refs/remotes/origin/main HEAD~1; git branch -q -u origin/main
echo stashed >>src/a.rs; git stash -q
printf 'end' >>src/a.rs; echo staged >>latin; git add latin; rm $'tab\t"q'; echo new >new; echo log >a.log
mkdir -p ~/.config/git; echo '*.tmp' >~/.config/git/ignore; echo tmp >a.tmp; touch -t 200101010000 same
"#;

const AT_THE_TOP: &str = "
status --porcelain; status --porcelain=v2 --branch -z; status -sb; status --short --ignored -uall
diff --patch; diff -p --binary v1 HEAD; diff --name-only; diff --name-status HEAD; diff --numstat -z HEAD~1; diff --stat
diff --raw --cached; diff --name-only side...main; diff --quiet -- same; diff --exit-code --name-only same; diff --quiet
diff --shortstat -w @{u}..; diff --name-status -M50% --diff-filter=R v1 HEAD; diff -p -U1 HEAD src; diff -p v1:src HEAD:src
diff --exit-code -p -- same; diff -p v1^{tree} HEAD^{tree}; diff --name-only HEAD^! ; diff --name-only -- . :!src
log --oneline; log --oneline --graph --all --decorate; log -2 --format=%H%x00%an%x1f%B; log -n 2 --pretty=fuller --stat
log --oneline --no-merges --since 2020-01-01 --author=Tester -i --grep FIRST; log --oneline --follow -- 'é c.txt'
log --format=%s -p v1..side; log --name-status -z; log --oneline -S 41; log --oneline -L 1,2:src/a.rs
log --oneline --left-right main...side; log --oneline main --not side; log -1 --format=%cd --date=iso-strict
show HEAD:latin; show v1:bin; show :latin; show HEAD:src; show side:src/side.rs HEAD:same; show -p HEAD~1; show -s v1
show --stat --format=%h HEAD~1; show --name-only HEAD; show --oneline -s :/second
blame --porcelain -L 2,3 HEAD -- src/a.rs; blame -s src/a.rs
grep -n 4; grep -l -z side side; grep -c -e 1 --or -e 2 -- src; grep -h -C1 20 HEAD; grep --heading --break -n s; grep a bin
grep -q nothing; grep -q same; grep -L 1; grep -z -n side; grep --untracked new
branch; branch -avv; branch --show-current; branch --merged; branch -r --contains v1; branch --list 's*' --format=%(refname)
tag; tag -n -l 'v*'; tag --points-at v1 --sort=-creatordate; remote -v; remote get-url origin
stash list; stash list --format=%gd; stash show; stash show -p stash@{0}; stash show --name-only; worktree list --porcelain
reflog -3; reflog show --format=%gs side; shortlog -sn HEAD; describe; describe --tags --always --dirty; cherry -v v1 side
rev-parse --git-dir --show-toplevel --abbrev-ref HEAD @{u}; rev-parse -q --verify nothing; rev-parse --short=10 HEAD:src
rev-list --left-right --count main...side; rev-list --objects --all; merge-base main side; merge-base --is-ancestor main side
name-rev HEAD~1; symbolic-ref --short HEAD; for-each-ref --format='%(refname) %(upstream:track)'; show-ref --tags -d
ls-files -z; ls-files -o --exclude-standard; ls-files -s src; ls-files --error-unmatch new; ls-tree -rl HEAD
cat-file -p HEAD; cat-file -p HEAD:bin; cat-file -t v1; cat-file -p HEAD^{tree}; cat-file blob HEAD:latin
check-ignore -v a.log a.tmp; check-ignore same; check-attr -a same; diff-tree -r -p HEAD~1; diff-index --cached HEAD
config user.name; config --get remote.origin.url; config --get-regexp ^branch; config core.pager; config --local -l
";

const IN_A_FOLDER: &str = "
status --short; diff --name-only; diff --relative -p; log --oneline -- a.rs; show HEAD:./a.rs; show HEAD:../same
grep -n 4; grep -l same -- ..; ls-files; rev-parse --show-prefix --show-cdup --git-dir; diff --stat ../latin a.rs
";

pub fn holds(git: Git) {
    let sandbox = sandbox(git);
    sandbox.sh(BUSY);
    compare(&sandbox, ".", AT_THE_TOP);
    compare(&sandbox, "src", IN_A_FOLDER);
}

/// Compares each of `commands`, which are separated by `;` or a newline.
pub fn compare(sandbox: &Sandbox, dir: &str, commands: &str) {
    let dir = sandbox.project.join(dir);
    let commands: Vec<_> = commands.split([';', '\n']).filter(|command| !command.is_empty()).collect();
    // Git refreshes the index, which would make the rest easy for safe-git, so git goes last.
    let run = |program: &str| {
        commands.iter().map(|args| sandbox.command(&format!("{program} {args}")).dir(&dir).run()).collect()
    };
    let (ours, gits): (Vec<_>, Vec<_>) = (run("safe-git"), run("git"));
    let differs = |(command, (ours, gits)): (&&str, (&crate::support::Outcome, &crate::support::Outcome))| {
        let same = ours.bytes == gits.bytes && ours.code == gits.code;
        (!same).then(|| format!("{command}: exit {}\n{}git: exit {}\n{}", ours.code, ours.all(), gits.code, gits.all()))
    };
    let differences: Vec<_> = commands.iter().zip(ours.iter().zip(&gits)).filter_map(differs).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
