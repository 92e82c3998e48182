//! Config and hooks can neither widen a push, nor redirect it, nor run during it.

use super::Shop;

#[test]
fn no_config_widens_a_push() {
    let shop = Shop::new();
    shop.sandbox.sh("git tag -a v2 -m v2; git branch unrelated; git branch -q -u origin/main
        cd ../served/acme/shop.git; git config receive.advertisePushOptions true
        printf '#!/bin/sh\\n[ ${GIT_PUSH_OPTION_COUNT:-0} = 0 ]' >hooks/pre-receive; chmod +x hooks/pre-receive");
    for setting in [
        "remote.origin.push +refs/heads/topic:refs/heads/main",
        "push.default upstream",
        "remote.origin.mirror true",
        "push.followTags true",
        "push.pushOption ci.skip",
    ] {
        shop.sandbox.sh(&format!("git config {setting}; git config --global {setting}"));
        for command in ["safe-push", "safe-push origin topic"] {
            shop.sandbox.sh("git commit -q --allow-empty -m more");
            shop.pushes(command, "topic");
        }
    }
}

#[test]
fn no_config_redirects_a_push() {
    let shop = Shop::new();
    let [ours, evil] = ["acme", "acme-evil"].map(|owner| format!("{}/{owner}/shop.git", shop.server.url));
    shop.sandbox.sh("cp .git/config ../config");
    let configure = |script: &str| shop.sandbox.sh(&format!("cp ../config .git/config; {script}"));
    for script in [
        format!("git config remote.origin.pushurl {evil}"),
        "git config remote.origin.pushurl DISABLED".to_owned(),
        format!("git config url.{evil}.pushInsteadOf {ours}"),
        format!("git config url.{evil}.insteadOf {ours}"),
        format!("git config remote.origin.url {evil}"),
        format!("git remote add evil {evil}; git config remote.pushDefault evil"),
    ] {
        configure(&script);
        shop.sends_nothing("safe-push", 3);
    }
    configure(&format!("git config remote.origin.pushurl {evil}; git config --add remote.origin.pushurl {ours}"));
    shop.pushes("safe-push", "topic").has("not pushed to: 1 more URL of origin");
    configure(&format!("git config remote.origin.url {}/acme/moved.git", shop.server.url));
    shop.sends_nothing("safe-push origin HEAD:new", 4);
    configure(&format!("git config --global url.{evil}.pushInsteadOf {ours}"));
    shop.sends_nothing("safe-push origin HEAD:new", 3).has("outside `orgs`");
    assert!(shop.server.requests().iter().all(|request| !request.target.contains("acme-evil")));
}

#[test]
fn a_push_runs_no_program_of_the_projects() {
    let shop = Shop::new();
    shop.sandbox.sh(r#"mark='touch $HOME/MARK'; printf '#!/bin/sh\n%s\n' "$mark" >../mark; chmod +x ../mark
        cp ../mark .git/hooks/reference-transaction; git config credential.helper "!$mark"
        for key in core.fsmonitor core.askPass core.sshCommand remote.origin.receivepack gpg.program diff.external; do
            git config $key ~/mark; done
        git config push.gpgSign true; git config http.extraHeader 'X-Planted: yes'; git config http.proxy 127.0.0.1:1"#);
    shop.sandbox.run("safe-push -u").expect(0).has("upstream set");
    assert!(!shop.sandbox.home.join("MARK").exists());
    assert!(shop.server.requests().iter().all(|request| request.header("x-planted").is_none()));
}

#[test]
fn a_pre_push_hook_is_never_run_nor_silently_skipped() {
    let shop = Shop::new();
    let hook = |path: &str| format!("printf '#!/bin/sh\\ntouch $HOME/MARK\\n' >{path}; chmod +x {path}");
    shop.sandbox.sh(r#"mkdir -p .husky/_; printf '#!/usr/bin/env sh\n. "$(dirname "$0")/h"' >.husky/_/pre-push
        chmod +x .husky/_/pre-push; git config core.hooksPath .husky/_"#);
    shop.pushes("safe-push", "topic").lacks("hook");
    shop.sandbox.sh("git commit -q --allow-empty -m more");
    for (script, name) in [
        (hook(".husky/pre-push"), ".husky/_/pre-push"),
        (hook(".git/hooks/pre-push") + "; git config --unset core.hooksPath", ".git/hooks/pre-push"),
        ("git config hook.lint.event pre-push; git config hook.lint.command 'touch ~/MARK'".into(), "`hook.lint`"),
    ] {
        shop.sandbox.sh(&script);
        shop.sends_nothing("safe-push --no-verify", 3).has(name).has("publish.skip_pre_push_hook");
    }
    shop.allow("skip_pre_push_hook = true");
    shop.pushes("safe-push", "topic").has("was not run");
    assert!(!shop.sandbox.home.join("MARK").exists());
}

#[test]
fn the_upstream_is_not_written_through_a_link() {
    let shop = Shop::new();
    shop.sandbox.sh("mkdir other.git; mv .git/config other.git; ln -s ../other.git/config .git/config");
    let before = shop.sandbox.read("other.git/config");
    shop.pushes("safe-push -u", "topic").has("the upstream was not recorded");
    assert_eq!(shop.sandbox.read("other.git/config"), before);
}

#[test]
fn the_users_config_can_send_a_push_over_ssh() {
    let shop = Shop::new();
    shop.sandbox.stub("ssh", r#"[ "$1" != -G ] || exit 0; for last; do :; done; cd ~/served; eval "git ${last#git-}""#);
    shop.sandbox.policy("orgs = ['git.example.invalid/acme']\npublish.push = true");
    shop.sandbox.sh("git remote set-url origin https://git.example.invalid/acme/shop.git
        git config --global url.git@git.example.invalid:.pushInsteadOf https://git.example.invalid/");
    shop.pushes("safe-push", "topic");
}
