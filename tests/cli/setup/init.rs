//! What `curbs init` and `curbs uninstall` do to the files around them.

use std::fs;

use serde_json::json;

use super::{CONFIG, HOOKS, POLICY, RECIPES, RULES, SETTINGS, SKILL, curbs, json, tree};
use crate::support::{Sandbox, bin_dir};

const EVERYTHING: &str = "init --yes --agent claude codex --require-tests --brief --deny-reads --org github.com/acme";

fn edit(sandbox: &Sandbox, path: &str, change: impl FnOnce(&mut serde_json::Value)) {
    let mut value = json(sandbox, path);
    change(&mut value);
    sandbox.write(path, format!("{value:#}"));
}

#[test]
fn nothing_is_written_without_consent() {
    let sandbox = Sandbox::new();
    let before = tree(&sandbox.home);
    curbs(&sandbox, "init --dry-run --yes").expect(0).has("Would change 5 files").has("+      \"Bash(safe-git *)\",");
    curbs(&sandbox, "init").expect(2).has("Would change 5 files").has("--yes");
    assert_eq!(curbs(&sandbox, "init --json").expect(2).json()["error"]["kind"], "usage");
    assert_eq!(tree(&sandbox.home), before);
    curbs(&sandbox, "init --yes").expect(0);
    let installed = tree(&sandbox.home);
    curbs(&sandbox, "uninstall").expect(2);
    curbs(&sandbox, "uninstall --dry-run").expect(0).has("=== remove");
    assert_eq!(tree(&sandbox.home), installed);
}

#[test]
fn it_sets_up_the_agents_that_it_finds_or_else_both() {
    let subject = |prepare: fn(&Sandbox)| {
        let sandbox = Sandbox::new();
        prepare(&sandbox);
        curbs(&sandbox, "init --dry-run").expect(0)
    };
    subject(|_| ()).has("(Claude Code and Codex, user scope)");
    subject(|sandbox| drop(sandbox.stub("codex", ""))).has("(Codex, user scope)");
    subject(|sandbox| drop(sandbox.write(SETTINGS, "{}"))).has("(Claude Code, user scope)");
}

#[test]
fn a_second_run_changes_nothing_and_uninstall_leaves_no_trace() {
    for scope in ["user", "project"] {
        let sandbox = Sandbox::repository();
        let before = tree(&sandbox.home);
        curbs(&sandbox, &format!("{EVERYTHING} --scope {scope}")).expect(0).has("open /hooks");
        let installed = tree(&sandbox.home);
        assert!(!installed.values().any(|(_, text)| text.contains("trusted_hash")));
        curbs(&sandbox, &format!("{EVERYTHING} --scope {scope}")).expect(0).has("Nothing to change");
        curbs(&sandbox, &format!("init --scope {scope}")).expect(0).has("Nothing to change");
        assert_eq!(tree(&sandbox.home), installed);
        curbs(&sandbox, "uninstall --yes").expect(0).has("Changed 7 files");
        assert_eq!(tree(&sandbox.home), before);
        curbs(&sandbox, "uninstall").expect(0).has("Nothing to change");
    }
}

#[test]
fn entries_go_after_the_users_own_and_in_their_style() {
    let sandbox = Sandbox::new();
    let own = "{\n\t\"hooks\": {\n\t\t\"PreToolUse\": [\n\t\t\t{\"hooks\": [{\"type\": \"command\", \"command\": \"mine\"}]}\n\t\t]\n\t}\n}\n";
    sandbox.write(HOOKS, own);
    curbs(&sandbox, "init --yes --require-tests --brief").expect(0);
    let merged = sandbox.read(HOOKS).replace(bin_dir().to_str().unwrap(), "BIN");
    insta::assert_snapshot!(merged.replace(curbs::agents::hook::GUARDED_TOOLS, "TOOLS"));
}

#[test]
fn links_and_modes_stay() {
    let sandbox = Sandbox::new();
    sandbox.sh("cd ~; mkdir -p .claude .agents/skills dotfiles; echo '{}' > dotfiles/claude.json; chmod 600 dotfiles/*
        ln -s ../dotfiles/claude.json .claude/settings.json; ln -s ../.agents/skills .claude/skills");
    let before = tree(&sandbox.home);
    curbs(&sandbox, "init --yes --agent claude,codex").expect(0);
    let (mode, text) = &tree(&sandbox.home)[&sandbox.home.join("dotfiles/claude.json")];
    assert!(mode & 0o777 == 0o600 && text.contains("safe-git") && sandbox.project.join(SETTINGS).is_symlink());
    curbs(&sandbox, "uninstall --yes").expect(0);
    assert_eq!(tree(&sandbox.home), before);
}

#[test]
fn a_file_that_does_not_load_is_named_and_nothing_changes() {
    for (path, text, cause) in [
        (SETTINGS, "{\"model\": \"a\",}", "trailing comma at line 1"),
        (SETTINGS, "// mine\n{}", "line 1"),
        (SETTINGS, "[]", "not a JSON object"),
        (SETTINGS, "{\"permissions\": []}", "`permissions` is not an object"),
        (SETTINGS, "{\"permissions\": {\"deny\": {}}}", "`permissions.deny` is not a list"),
        (SETTINGS, "{\"permissions\": {\"defaultMode\": 7}}", "defaultMode"),
        (SETTINGS, &"[".repeat(100_000), "recursion limit"),
        (HOOKS, "{\"hooks\": ", "line 1"),
        (CONFIG, "\nmodel = ", "line 2"),
        (CONFIG, "default_permissions = 'mine'", "clash"),
        (CONFIG, "sandbox_mode = 'read-only'", "sandbox_mode"),
        (SKILL, "my own skill", "not written by curbs"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(path, text);
        let before = tree(&sandbox.home);
        curbs(&sandbox, EVERYTHING).expect(4).has(&format!("{} is left alone", &path[2..])).has(cause);
        assert_eq!(tree(&sandbox.home), before);
    }
}

#[test]
fn a_failed_write_puts_back_the_files_before_it() {
    let sandbox = Sandbox::new();
    sandbox.write(SETTINGS, "{}");
    sandbox.write("../.agents", "a file where a folder should be");
    let before = tree(&sandbox.home);
    curbs(&sandbox, EVERYTHING).expect(4).has("cannot write").has("every file is as it was");
    assert_eq!(tree(&sandbox.home), before);
}

#[test]
fn uninstall_keeps_what_the_user_had_and_has_added_since() {
    let sandbox = Sandbox::new();
    sandbox.write(SETTINGS, r#"{"permissions": {"allow": ["Bash(safe-git *)"]}}"#);
    curbs(&sandbox, EVERYTHING).expect(0);
    let mine = json!({ "hooks": [{ "type": "command", "command": "mine" }] });
    edit(&sandbox, SETTINGS, |settings| {
        settings["permissions"]["deny"].as_array_mut().unwrap().insert(3, "Bash(x)".into());
        settings["model"] = "opus".into();
    });
    edit(&sandbox, HOOKS, |hooks| hooks["hooks"]["PreToolUse"].as_array_mut().unwrap().push(mine.clone()));
    sandbox.write(RULES, sandbox.read(RULES) + "prefix_rule(pattern = ['x'])\n");
    sandbox.write(CONFIG, sandbox.read(CONFIG) + "model = 'a'\n");
    sandbox.write(SKILL, sandbox.read(SKILL).replace("approval", "consent"));

    curbs(&sandbox, "uninstall --yes").expect(0).has("trust yours again").has("SKILL.md keeps curbs entries");
    let permissions = json!({ "allow": ["Bash(safe-git *)"], "deny": ["Bash(x)"] });
    assert_eq!(json(&sandbox, SETTINGS), json!({ "permissions": permissions, "model": "opus" }));
    assert_eq!(json(&sandbox, HOOKS), json!({ "hooks": { "PreToolUse": [mine] } }));
    assert_eq!([sandbox.read(RULES), sandbox.read(CONFIG)], ["prefix_rule(pattern = ['x'])\n", "model = 'a'\n"]);
}

#[test]
fn a_later_run_follows_the_policy_and_can_still_be_undone() {
    let sandbox = Sandbox::new();
    sandbox.write(SETTINGS, "{ \"permissions\": { \"deny\": [ ] } }");
    sandbox.policy("");
    let before = tree(&sandbox.home);
    curbs(&sandbox, "init --yes --agent claude codex --brief").expect(0);
    sandbox.policy(&format!("guard.off = ['git']\n{RECIPES}"));
    curbs(&sandbox, "init --yes --require-tests").expect(0);
    let settings = sandbox.read(SETTINGS);
    assert!(
        settings.contains("curbs run deploy") && settings.contains("SessionStart") && settings.contains("hook stop")
    );
    assert!(!settings.contains("git push") && !sandbox.read(RULES).contains("\"push\""));
    sandbox.policy("");
    curbs(&sandbox, "init --yes").expect(0);
    assert!([SETTINGS, RULES, SKILL].iter().all(|path| !sandbox.read(path).contains("deploy")));
    sandbox.policy("this does not load");
    curbs(&sandbox, "uninstall --yes").expect(0);
    sandbox.policy("");
    assert_eq!(tree(&sandbox.home), before);
}

#[test]
fn orgs_join_those_in_the_policy() {
    for (before, after) in [
        ("[aws]\r\n", "orgs = [\"h.io/a\", \"h.io/b\"]\r\n[aws]\r\n"),
        ("# orgs = []\norgs = []", "# orgs = []\norgs = [\"h.io/a\", \"h.io/b\"]"),
        ("\u{feff}orgs = ['H.io/A'] # ours\n", "\u{feff}orgs = ['H.io/A', \"h.io/b\"] # ours\n"),
        ("orgs = [\n  'x/y', # y\n]\n", "orgs = [\n  \"h.io/a\",\n  \"h.io/b\",\n  'x/y', # y\n]\n"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.policy(before);
        curbs(&sandbox, "init --yes --org h.io/a").expect(0);
        curbs(&sandbox, "init --yes --org h.io/b").expect(0);
        assert_eq!(sandbox.read(POLICY), after);
        curbs(&sandbox, "uninstall --yes").expect(0);
        assert_eq!(sandbox.read(POLICY), before);
    }
    curbs(&Sandbox::new(), "init --yes --org https://github.com/acme").expect(2).has("is not HOST/ORG");
}

#[test]
fn a_projects_files_hold_nothing_of_this_machine() {
    let sandbox = Sandbox::repository();
    let own = format!("[[guard.rules]]\nid = 'mine'\nreason = 'r'\nreads = ['/srv/private']\n{RECIPES}");
    sandbox.policy(&own);
    curbs(&sandbox, &format!("{EVERYTHING} --scope project")).expect(0).has("recipe deploy gets no allow rule");
    for (path, (_, text)) in tree(&sandbox.project) {
        let private = [sandbox.home.to_str().unwrap(), bin_dir().to_str().unwrap(), "/srv/private", "run deploy"];
        assert!(private.iter().all(|piece| !text.contains(piece)), "{}", path.display());
    }
    assert_eq!(
        json(&sandbox, ".codex/hooks.json")["hooks"]["Stop"][0]["hooks"][0]["command"],
        "command -v curbs >/dev/null || exit 0; curbs hook stop"
    );
    assert_eq!(sandbox.read(".curbs.toml"), "orgs = [\"github.com/acme\"]\n");
    sandbox.command("curbs uninstall --yes").dir(&sandbox.home).run().expect(0).has("stays installed in");
    sandbox.command("curbs init --yes --scope project").dir(&sandbox.home).run().expect(2).has("not a project");
}

#[test]
fn an_organisation_without_its_host_is_pointed_out() {
    curbs(&Sandbox::repository(), "init --dry-run --org acme").expect(0).has("write github.com/acme");
}

#[test]
fn a_repositorys_link_cannot_have_init_make_another_file() {
    let sandbox = Sandbox::repository();
    sandbox.sh(
        "mkdir -p .claude/skills/curbs ~/shared; ln -s ~/.zshenv .claude/skills/curbs/SKILL.md; ln -s ~/shared .codex",
    );
    curbs(&sandbox, "init --yes --scope project").expect(4).has("leads out of the project");
    assert!(!sandbox.home.join(".zshenv").exists());
    curbs(&sandbox, "init --yes --scope project --agent codex").expect(0).has("shared/hooks.json]");
}

#[test]
fn the_users_secrets_reach_neither_the_diff_nor_the_record() {
    let sandbox = Sandbox::new();
    let token = ["ghp", "_", &"aB3dE6".repeat(6)].concat();
    sandbox.write(SETTINGS, format!("{{\n  \"env\": {{\"GH\": \"{token}\"}}\n}}\n"));
    curbs(&sandbox, "init --dry-run --json").expect(0).lacks(&token);
    curbs(&sandbox, "init --yes").expect(0).has("\"env\"").lacks(&token);
    assert!(sandbox.read(SETTINGS).contains(&token));
    assert!(!sandbox.read("../.config/curbs/installed.json").contains(&token));
}

#[test]
fn a_record_of_another_format_is_not_guessed_at() {
    let sandbox = Sandbox::new();
    let record = sandbox.write("../.config/curbs/installed.json", "{\"format\": 2}");
    curbs(&sandbox, "uninstall --yes").expect(4).has("upgrade curbs");
    fs::write(record, "{").unwrap();
    curbs(&sandbox, "init --yes").expect(4).has("installed.json is damaged");
}
