//! The same answers as git on every layout of a repository.

use super::parity::compare;
use super::{Git, sandbox};

const HISTORY: &str =
    "mkdir d e; seq 9 >d/f; echo e >e/g; git add .; git commit -qm one; seq 10 >d/f; git commit -qam two";
const EDIT: &str = "echo edit >>d/f; echo new >d/new";
const QUESTIONS: &str = "status --porcelain; log --format=%H,%aN,%s; show -p; diff -p; diff --name-status; blame -s -l HEAD d/f; grep -n 10";

/// A name, then a script that makes the layout in the project's folder.
const LAYOUTS: [(&str, &str); 14] = [
    ("index v4", "git init -q; git config feature.manyFiles true; history"),
    ("split index", "git init -q; history; git update-index --split-index"),
    ("commit graph", "git init -q; history; git gc -q; git commit-graph write --reachable; git multi-pack-index write"),
    ("SHA-256", "git init -q --object-format=sha256; history"),
    ("shallow", "elsewhere; git clone -q --depth 1 file://$HOME/src ."),
    ("sparse index", "git init -q; history; git sparse-checkout set --sparse-index d"),
    ("linked worktree", "elsewhere; git -C ../src worktree add -q ../project"),
    ("mailmap", "git init -q; history; echo 'Mapped <tester@example.invalid>' >.mailmap"),
    ("autocrlf", "git init -q; history; git config core.autocrlf true; rm e/g; git checkout -q e/g"),
    ("replace refs", "git init -q; history; git replace --graft HEAD"),
    ("intent to add", "git init -q; history; echo n >n; git add -N n"),
    (
        "encoding",
        "git init -q; echo 'u working-tree-encoding=UTF-16LE' >.gitattributes; printf 'a\\0\\n\\0' >u; history; touch -t 200101010000 u",
    ),
    (
        "dirty submodule",
        "elsewhere; git init -q; git -c protocol.file.allow=always submodule -q add ../src sub; history; echo x >>sub/d/f",
    ),
    (
        "includes",
        "git init -q; history; echo new >~/ig; git config -f ~/inc core.excludesFile '~/ig'; git config --global includeIf.gitdir:~/project/.path inc",
    ),
];

pub fn match_git(git: Git) {
    LAYOUTS.iter().for_each(|(name, script)| check(git, name, script));
}

pub fn check(git: Git, name: &str, script: &str) {
    println!("layout: {name}");
    let sandbox = sandbox(git);
    sandbox.sh(&format!(
        "history() {{ {HISTORY}; }}; elsewhere() (git init -q ../src; cd ../src; history); {script}; {EDIT}"
    ));
    for (command, line) in [("changes", "+edit"), ("log", "two"), ("blame d/f", "not committed"), ("why d/f:10", "two")]
    {
        sandbox.run(&format!("safe-git {command}")).expect(0).has(line);
    }
    compare(&sandbox, ".", QUESTIONS);
}

/// A missing blob is an error that says so, and is not fetched.
pub fn partial_clones_say_what_is_missing(git: Git) {
    let sandbox = sandbox(git);
    sandbox.sh(&format!(
        "(git init -q ../src; cd ../src; {HISTORY}; git config uploadpack.allowFilter true)
         git clone -q --filter=blob:none file://$HOME/src ."
    ));
    for command in ["show", "show HEAD~1:d/f", "blame d/f", "log -p", "diff --stat HEAD~1", "grep 9 HEAD~1", "when 10"]
    {
        sandbox.run(&format!("safe-git {command}")).expect(4).has("partial clone");
    }
    compare(&sandbox, ".", "status --porcelain; log --oneline --name-only; show HEAD:d/f");
}
