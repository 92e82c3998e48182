//! A policy that does not load allows no more than it did, names the cause, and can be repaired.

use serde_json::json;

use super::{Answer, event, send, shell, workplace};

const RULES: &str = "[[guard.rules]]\nid = 'prod'\nreason = 'No.'\ncommands = ['deploy.sh prod', 'ls vault']\n";
const CONFLICT: &str = "<<<<<<< HEAD\n[tests]\n=======\n[guard]\n>>>>>>> other\n";

#[test]
fn no_kind_of_mistake_lifts_the_users_rules() {
    let sandbox = workplace();
    for (text, cause) in [
        (format!("{RULES}alternativ = 'x'"), "unknown field `alternativ`"),
        (RULES.replace("commands", "comands"), "unknown field `comands`"),
        (RULES.replace("guard", "gaurd"), "unknown field `gaurd`"),
        (RULES.replace("'No.'", "'No."), "policy.toml:3"),
        (format!("orgs = 3\n{RULES}"), "policy.toml:1: `orgs`"),
    ] {
        sandbox.policy(&text);
        for command in ["./deploy.sh prod", "sh -c './deploy.sh prod'", "./deploy.sh 'prod", "ls vault"] {
            shell(&sandbox, command).denies(cause);
        }
        assert_eq!(shell(&sandbox, "ls -la && cat sub/a.txt | head; curbs doctor"), Answer::Pass);
    }
    shell(&sandbox, "cat ~/.ssh/id_rsa").denies("read-credentials");
}

#[test]
fn files_that_a_broken_rule_may_protect_stay_closed() {
    let sandbox = workplace();
    sandbox.policy("[[guard.rules]]\nid = 'a'\nreads = ['sub']\nwrites = ['sub']");
    let tool = |name, path| send(&sandbox, &event(&sandbox, name, json!({ "file_path": path })));
    tool("Read", "sub/a.txt").denies("missing field `reason`");
    tool("Edit", "sub/a.txt").denies("missing field `reason`");
    assert_eq!(tool("Read", "~/.config/curbs/policy.toml"), Answer::Pass);
    tool("Edit", "~/.config/curbs/policy.toml").denies("change-curbs");
}

#[test]
fn a_link_that_leads_nowhere_is_a_broken_policy() {
    for link in [
        "mkdir -p ~/.config/curbs; ln -s ~/gone.toml ~/.config/curbs/policy.toml",
        "mkdir -p ~/.config; rm -rf ~/.config/curbs; ln -s ~/gone ~/.config/curbs",
    ] {
        let sandbox = workplace();
        sandbox.sh(link);
        shell(&sandbox, "./deploy.sh prod").denies("which does not exist");
        sandbox.run("safe-git changes").expect(3).has("which does not exist");
        sandbox.run("curbs doctor").expect(1).has("which does not exist");
    }
}

#[test]
fn a_conflict_in_the_projects_file_can_be_repaired() {
    let sandbox = workplace();
    sandbox.write(".curbs.toml", CONFLICT);
    for command in [
        "git status --short",
        "git diff",
        "git merge --abort",
        "git rebase --abort",
        "git checkout --theirs .curbs.toml && git add .curbs.toml",
        "git show HEAD:.curbs.toml > .curbs.toml",
        "sed -i '/^[<=>]/d' .curbs.toml",
        "curbs doctor",
        "curbs policy --check .curbs.toml",
    ] {
        assert_eq!(shell(&sandbox, command), Answer::Pass, "{command}");
    }
    for tool in ["Read", "Edit", "Write"] {
        assert_eq!(send(&sandbox, &event(&sandbox, tool, json!({ "file_path": ".curbs.toml" }))), Answer::Pass);
    }
    shell(&sandbox, "git push --force").denies("git-force-push");
    shell(&sandbox, "git status; make deploy").denies(".curbs.toml:1").denies("merge conflict");
}

#[test]
fn curbs_policy_gives_each_values_source() {
    let sandbox = workplace();
    sandbox.policy(&format!("orgs = ['github.com/acme']\n[guard]\noff = ['money']\nask = ['git-clean']\n{RULES}"));
    sandbox.write(".curbs.toml", "\u{feff}# note\r\n[publish]\r\nprotected = ['live']\r\n");
    let outcome = sandbox.run("curbs policy").expect(0);
    let outcome = outcome.has("orgs = [\"github.com/acme\"]  # user, line 1").has("git-clean (ask)");
    let outcome = outcome.has("publish.protected = [\"live\"]  # project, line 3").has("guard rules, user: prod");
    outcome.has("undo.enabled  # default").has("tests.runner  # default").lacks("move-money");
    let settings = sandbox.run("curbs policy --json").json()["settings"].clone();
    assert_eq!((&settings[1]["key"], &settings[1]["value"]), (&json!("guard.off"), &json!(["money"])));
}

#[test]
fn curbs_policy_checks_a_file_whatever_the_state_of_the_others() {
    let sandbox = workplace();
    sandbox.policy("[");
    sandbox.run("curbs policy").expect(3).has("policy.toml:1");
    for name in ["draft.toml", ".curbs.toml"] {
        sandbox.write(name, "guard.off = ['money']");
    }
    sandbox.run("curbs policy --check draft.toml").expect(0).has("No problems");
    sandbox.run("curbs policy --check .curbs.toml").expect(1).has(".curbs.toml:1: `guard.off`");
    sandbox.write("draft.toml", format!("{RULES}match = ['deploy.sh test']"));
    sandbox.run("curbs policy --check draft.toml").expect(1).has("should match, and does not");
    sandbox.run("curbs policy --check missing.toml").expect(2).has("does not exist");
}
