//! Which branches may move, and how.

use super::Shop;

const COLLEAGUE: &str = "cd ../work; git fetch -q origin; git checkout -qB topic origin/topic
    echo theirs >theirs; git add theirs; git commit -qm theirs; git push -q origin topic";

#[test]
fn the_docs_show_what_safe_push_prints() {
    let shop = Shop::new();
    shop.sandbox.sh("hook=../served/acme/shop.git/hooks/post-receive
        printf '#!/bin/sh\\necho Create a pull request:; echo https://github.com/acme/shop/pull/new/topic' >$hook
        chmod +x $hook");
    shop.sandbox.check_examples("push-first", |run| run);
    assert_eq!(shop.sandbox.sh("git rev-parse --abbrev-ref @{u}"), "origin/topic\n");
    shop.sandbox.run("safe-git status").has("up to date with origin/topic");
    shop.sandbox.sh("echo x >.env; git add .env; git commit -qm env");
    shop.sandbox.check_examples("push-secret", |run| run);
}

#[test]
fn the_usual_spellings_push_the_branch() {
    let shop = Shop::new();
    shop.sends_nothing("safe-push --dry-run -u", 0).has("would push topic").lacks("upstream");
    for (arguments, branch) in [
        ("", "topic"),
        ("-qu origin topic", "topic"),
        ("origin HEAD --no-verify", "topic"),
        ("--force-with-lease --force-if-includes origin refs/heads/topic", "topic"),
        ("-C . origin HEAD:refs/heads/fix/one", "fix/one"),
        ("origin topic:other", "other"),
    ] {
        shop.sandbox.sh("git commit -q --allow-empty -m more");
        let outcome = shop.pushes(&format!("safe-push {arguments}"), branch);
        assert_eq!(outcome.all().lines().count(), 1);
    }
    assert_eq!(shop.sends_nothing("safe-push origin HEAD:other --json", 0).json()["movement"], "up_to_date");
    shop.sandbox.sh("git switch -q --detach");
    shop.sends_nothing("safe-push", 2).has("HEAD:BRANCH");
    shop.pushes("safe-push origin HEAD:detached", "detached");
    shop.sends_nothing("safe-push origin nosuch", 4).has("no local branch");
}

#[test]
fn a_push_needs_the_users_policy() {
    let shop = Shop::new();
    let requests = shop.server.requests().len();
    for (policy, reason) in [
        ("orgs = ['127.0.0.1/acme']", "`publish.push`"),
        ("publish.push = true", "`orgs`"),
        ("orgs = ['127.0.0.1/other']\npublish.push = true", "outside `orgs`"),
    ] {
        shop.sandbox.policy(policy);
        shop.sandbox.run("safe-push").expect(3).has(reason);
    }
    shop.sandbox.policy("orgs = ['127.0.0.1/acme']");
    shop.sandbox.write(".curbs.toml", "publish.push = true");
    shop.sandbox.run("safe-push").expect(3).has(".curbs.toml");
    assert_eq!(shop.server.requests().len(), requests);
}

#[test]
fn the_agents_may_run_it_only_when_the_policy_enables_it() {
    let shop = Shop::new();
    shop.sandbox.run("curbs rules claude").expect(0).has("Bash(safe-push");
    shop.sandbox.policy("");
    shop.sandbox.run("curbs rules claude").expect(0).has("Bash(safe-git").lacks("Bash(safe-push");
}

#[test]
fn protected_branches_tags_and_deletions_are_refused() {
    let shop = Shop::new();
    shop.allow("protected = ['release/*']");
    shop.sandbox.write(".curbs.toml", "publish.protected = ['stable']");
    shop.sandbox.sh("git tag v2; cd ../served/acme/shop.git; git branch trunk main
        git symbolic-ref HEAD refs/heads/trunk; git symbolic-ref refs/heads/alias refs/heads/main");
    for (arguments, reason) in [
        ("origin main", "always protected"),
        ("origin HEAD:refs/heads/Master", "always protected"),
        ("origin HEAD:release/1.0", "release/*"),
        ("origin HEAD:stable", "`publish.protected`"),
        ("origin HEAD:trunk", "default branch"),
        ("origin HEAD:alias", "another name"),
        ("origin HEAD:HEAD", "not the name of a branch"),
        ("origin HEAD:heads/main", "not the name of a branch"),
        ("origin HEAD:refs/for/main", "not the name of a branch"),
        ("origin refs/heads/*:refs/heads/*", "not the name of a branch"),
        ("origin v2", "is a tag"),
        ("origin HEAD:v1", "is a tag"),
        ("origin HEAD:refs/tags/v3", "not the name of a branch"),
        ("origin tag v2", "only one branch"),
        ("--follow-tags", "pushes tags"),
        ("origin :gone", "deletes"),
        ("origin --delete gone", "deletes"),
        ("-uf", "--force-with-lease"),
        ("--force", "--force-with-lease"),
        ("origin +topic", "--force-with-lease"),
        ("--mirror", "more than one branch"),
        ("--receive-pack=x", "another program"),
        ("-o merge_request.auto_merge", "merge"),
        ("../served/acme/shop.git", "not one of this repository's remotes"),
    ] {
        shop.sends_nothing(&format!("safe-push {arguments}"), 3).has(reason);
    }
    shop.sandbox.sh("git switch -q main");
    shop.sends_nothing("safe-push", 3).has("git switch -c");
    shop.sandbox.sh("git switch -q topic; cd ../served/acme; rm -rf shop.git; git init -q --bare shop.git");
    shop.sends_nothing("safe-push", 3).has("would become its default branch");
}

#[test]
fn a_lease_drops_only_what_this_branch_has_had() {
    let shop = Shop::new();
    shop.pushes("safe-push -u", "topic");
    shop.sandbox.sh("git commit -q --amend -m reworded");
    shop.sends_nothing("safe-push", 1).has("1 commit that this branch lacks");
    shop.sends_nothing("safe-push --force-with-lease=other", 1);
    shop.sends_nothing("safe-push --force-with-lease=topic:main", 1).has("not where");
    shop.pushes("safe-push --force-with-lease=topic:origin/topic", "topic").has("forced");

    shop.sandbox.sh(COLLEAGUE);
    shop.sandbox.sh("git commit -q --amend -m again");
    shop.sends_nothing("safe-push --force-with-lease", 3).has("never fetched");
    // From here on, git's own lease would let the colleague's commit go.
    shop.sandbox.sh("git fetch -q");
    shop.sends_nothing("safe-push --force-with-lease", 3).has("1 commit that this local branch never had");
    shop.sends_nothing("safe-push --force-with-lease=topic:origin/topic", 3);
    shop.sandbox.sh("git reset -q --hard origin/topic; git commit -q --amend -m 'theirs, reworded'");
    shop.pushes("safe-push --force-with-lease", "topic");
}

#[test]
fn the_servers_refusal_is_passed_on() {
    let shop = Shop::new();
    shop.sandbox.sh("hook=../served/acme/shop.git/hooks/pre-receive
        printf '#!/bin/sh\\necho \"sign \\033[2Jyour commits\"; exit 1' >$hook; chmod +x $hook");
    shop.sandbox.run("safe-push -u").expect(1).has("hook declined").has("remote: sign your commits");
    shop.sandbox.sh("! git rev-parse -q --verify origin/topic && ! git config branch.topic.remote");
}

#[test]
fn every_layout_can_push_after_main_has_moved() {
    for (init, clone) in [("--object-format=sha256", ""), ("", "--depth 1"), ("", "--filter=blob:none")] {
        let shop = Shop::cloned_with(init, clone);
        shop.sandbox.sh("cd ../work; git commit -q --allow-empty -m three; git push -q origin main :gone :v1");
        shop.pushes("safe-push -u", "topic").has(": 1 commit;");
        shop.sandbox.sh("git fsck; git -C ../served/acme/shop.git fsck");
    }
    let shop = Shop::new();
    shop.sandbox.sh("git switch -q main; git worktree add -q ../tree topic");
    shop.sandbox.run("safe-push -C ../tree -u").expect(0).has("upstream set");
}

#[test]
fn a_push_is_recorded_for_the_log() {
    let shop = Shop::new();
    shop.allow("[undo]\nenabled = true");
    shop.sends_nothing("safe-push --dry-run origin HEAD:rehearsal", 0);
    shop.pushes("safe-push", "topic");
    shop.sandbox.run("curbs log").expect(0).has("(new branch) to origin").lacks("rehearsal");
}
