//! Which repositories and URLs safe-git reaches.

use super::suite::network::hosted;
use crate::support::Sandbox;

#[test]
fn a_repository_outside_orgs_is_refused() {
    let sandbox = Sandbox::repository();
    sandbox.policy("orgs = ['github.com/acme']");
    sandbox.run("safe-git status").expect(0);
    sandbox.sh("git remote add origin x");
    for (url, code) in [
        ("https://GitHub.com/ACME/shop.git", 0),
        ("ssh://git@github.com/acme/shop", 0),
        ("git@github.com:Acme/shop.git", 0),
        ("https://github.com/acme-evil/shop", 3),
        ("git@gitlab.com:acme/shop.git", 3),
        ("../local", 3),
    ] {
        sandbox.sh(&format!("git remote set-url origin {url}"));
        sandbox.run("safe-git log").expect(code);
        sandbox.run("safe-git config user.name").expect(code);
    }
    sandbox.sh("git remote add upstream https://github.com/acme/shop");
    sandbox.run("safe-git log").expect(0);
    sandbox.sh("git config url.https://github.com/evil/.insteadOf https://github.com/acme/");
    sandbox.run("safe-git log").expect(3).has("`orgs`");
}

#[test]
fn dash_c_reaches_the_project_its_worktrees_and_roots() {
    let sandbox = Sandbox::repository();
    sandbox.sh("mkdir sub; git worktree add -q ../tree; git init -q ../src/a; git init -q ../other");
    sandbox.policy("roots = ['~/src']");
    for (dir, code) in [("sub", 0), ("../tree", 0), ("../src/a", 0), ("../other", 3), ("..", 3), ("missing", 2)] {
        sandbox.run(&format!("safe-git -C {dir} status")).expect(code);
    }
    sandbox.command("safe-git status -C ../project").dir(sandbox.home.join("tree")).run().expect(0).has("main ");
}

#[test]
fn a_borrowed_object_store_needs_a_root() {
    let sandbox = Sandbox::new();
    sandbox.sh("git init -q ../src; git -C ../src commit -q --allow-empty -m lent; git clone -q --shared ../src .");
    sandbox.run("safe-git log").expect(3).has("`roots`");
    sandbox.policy("roots = ['~/src']");
    sandbox.run("safe-git log").expect(0).has("lent");
}

#[test]
fn a_submodule_and_a_bare_repository_are_repositories_too() {
    let sandbox = Sandbox::repository();
    sandbox.sh("git clone -q --bare . ../bare; git -c protocol.file.allow=always submodule -q add ../bare sub");
    sandbox.run("safe-git -C sub log").expect(0).has("first");
    for dir in ["project/sub", "bare"] {
        sandbox.command("safe-git show").dir(sandbox.home.join(dir)).run().expect(0).has("+hello");
    }
    sandbox.command("safe-git log").dir(&sandbox.home).run().expect(4).has("not in a git repository");
    sandbox.command("safe-git config user.name").dir(&sandbox.home).run().expect(0).has("Tester");
}

#[test]
fn a_git_planted_in_the_project_is_not_run() {
    let sandbox = Sandbox::repository();
    sandbox.sh("mkdir bin; printf '#!/bin/sh\\necho planted\\n' >bin/git; chmod +x bin/git");
    sandbox.command("bash -c 'PATH=$PWD/bin:bin:$PATH safe-git log'").run().expect(0).has("first").lacks("planted");
}

#[test]
fn a_git_that_hangs_meets_the_deadline() {
    let sandbox = Sandbox::repository();
    sandbox.stub("git", "exec /bin/sleep 600");
    sandbox.policy("git.timeout_seconds = 1");
    sandbox.run("safe-git log").expect(4).has("git.timeout_seconds");
}

#[test]
fn no_request_leaves_orgs() {
    let (sandbox, server) = hosted(None, "", "");
    let (url, asked) = (&server.url, server.requests().len());
    for command in [
        &format!("ls-remote {url}/acme-evil/shop.git"),
        "clone acme-evil/shop",
        "clone acme/../acme-evil/shop",
        "fetch ../work",
    ] {
        sandbox.run(&format!("safe-git {command}")).expect(3);
    }
    sandbox
        .sh(&format!("git remote add second {url}/acme/x; git config url.{url}/acme-evil/shop.insteadOf {url}/acme/x"));
    sandbox.run("safe-git fetch second").expect(3).has("acme-evil");
    sandbox.sh(&format!("git config --global url.{url}/acme-evil/shop.insteadOf {url}/acme/y"));
    sandbox.run(&format!("safe-git ls-remote {url}/acme/y")).expect(3).has("acme-evil");
    assert_eq!(server.requests().len(), asked);

    sandbox.run(&format!("safe-git ls-remote {url}/acme/moved")).expect(4);
    assert!(server.requests().iter().all(|request| !request.path().contains("evil")));
    sandbox.policy("");
    for command in ["fetch", "ls-remote", "clone acme/shop"] {
        sandbox.run(&format!("safe-git {command}")).expect(3).has("`orgs`");
    }
}

#[test]
fn the_systems_config_is_read_unless_git_is_told_not_to() {
    let sandbox = Sandbox::repository();
    // A git under PREFIX/bin has its system config in PREFIX/etc.
    sandbox.sh("ln -s \"$(command -v git)\" ../../stubs/git");
    sandbox.write("../../etc/gitconfig", "[core]\nabbrev = 20\n");
    let id = |off: &str| sandbox.command("safe-git rev-parse --short HEAD").env("GIT_CONFIG_NOSYSTEM", off).run();
    assert_eq!(id("0").expect(0).stdout.trim_end().len(), 20);
    assert_eq!(id("1").expect(0).stdout.trim_end().len(), 7);
}
