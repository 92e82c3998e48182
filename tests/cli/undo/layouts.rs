//! The property of `properties.rs`, in each kind of repository.

use super::properties::holds;

#[test]
fn with_converted_line_ends_and_a_filter() {
    let attributes = "printf '*.txt text eol=crlf\n*.bin filter=swap\n' > .gitattributes
        git config --global filter.swap.clean 'tr xy yx'; git config --global filter.swap.smudge 'tr xy yx'";
    holds(1, |_| {}, attributes, "");
}

#[test]
fn with_a_submodule() {
    let add = "git init -q ../library; (cd ../library; for n in 1 2; do echo $n > m.txt; git add .; git commit -qm $n; done)
        git -c protocol.file.allow=always submodule add -q ~/library module; git commit -qm module; echo 3 >> module/m.txt";
    holds(2, |_| {}, "", add);
}

#[test]
fn in_a_linked_worktree() {
    holds(3, |_| {}, "", "git worktree add -q -b linked ../linked");
}

#[test]
fn in_the_middle_of_a_rebase() {
    holds(4, |_| {}, "", "echo mine >> a.txt; git rebase --autostash side || true; echo A=1 > .env");
}
