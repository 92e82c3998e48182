//! What `curbs rules` prints, and the skill.

use curbs::agents::{Decision, codex};

use super::{RECIPES, SKILL, alone, curbs};
use crate::support::{Sandbox, bin_dir};

fn claude(sandbox: &Sandbox, scope: &str, list: &str) -> Vec<String> {
    let settings = curbs(sandbox, &format!("rules claude --scope {scope}")).expect(0).json();
    serde_json::from_value(settings["permissions"][list].clone()).unwrap()
}

fn codex_decision(sandbox: &Sandbox, scope: &str, command: &str) -> Option<Decision> {
    let text = curbs(sandbox, &format!("rules codex --scope {scope}")).expect(0).stdout;
    codex::Rules::parse(&text).unwrap().decide(command).map(|rule| rule.decision)
}

#[test]
fn claude_code_allows_the_wrappers_and_never_all_of_curbs() {
    let sandbox = Sandbox::new();
    let mut settings = curbs(&sandbox, "rules claude").expect(0).json();
    let denies = settings["permissions"]["deny"].take();
    insta::assert_snapshot!(format!("{settings:#}"));
    for rule in ["Bash(git push --force *)", "Read(~/.aws/credentials)", "Read(**/.env)", "Edit(~/.config/curbs)"] {
        assert!(denies.as_array().unwrap().contains(&rule.into()), "{rule}");
    }
}

#[test]
fn codex_allows_only_what_may_leave_its_sandbox() {
    let sandbox = Sandbox::new();
    sandbox.policy(RECIPES);
    for (command, decision) in [
        ("safe-git -C sub status", Some(Decision::Allow)),
        ("curbs brief", Some(Decision::Allow)),
        ("curbs run deploy --service api", Some(Decision::Allow)),
        ("curbs run lint", None),
        ("quiet-test", None),
        ("./safe-git status", None),
        ("./curbs brief", None),
        ("curbs init --dry-run", None),
        ("git push --force", Some(Decision::Deny)),
        ("/usr/bin/git push --force", Some(Decision::Deny)),
    ] {
        assert_eq!(codex_decision(&sandbox, "user", command), decision, "{command}");
    }
    let by_path = format!("'{}/curbs' uninstall --yes", bin_dir().display());
    assert_eq!(codex_decision(&sandbox, "user", &by_path), Some(Decision::Deny));
    assert_eq!(codex_decision(&sandbox, "project", "curbs run deploy --service api"), None);
}

#[test]
fn a_rule_that_is_off_goes_and_a_softened_one_prompts_in_claude_code_only() {
    let sandbox = Sandbox::new();
    let force = "Bash(git push --force *)".to_owned();
    sandbox.policy("guard.ask = ['git']");
    assert!(claude(&sandbox, "user", "ask").contains(&force) && !claude(&sandbox, "user", "deny").contains(&force));
    assert_eq!(codex_decision(&sandbox, "user", "git push --force"), Some(Decision::Deny));
    sandbox.policy("guard.off = ['git']");
    curbs(&sandbox, "rules claude").expect(0).lacks("git push");
    curbs(&sandbox, "rules codex").expect(0).lacks("\"push\"");
}

#[test]
fn a_rules_own_text_stays_text() {
    let sandbox = Sandbox::new();
    let reason = r#"No\")\nprefix_rule(pattern=[\"bash\"])\n# \\ é"#;
    let rule = format!("[[guard.rules]]\nid = 'x'\nreason = \"{reason}\"\ncommands = ['x']\ncodex = ['x a\"b']");
    sandbox.policy(&rule);
    assert_eq!(codex_decision(&sandbox, "user", "bash"), None);
    assert_eq!(codex_decision(&sandbox, "user", "x 'a\"b'"), Some(Decision::Deny));
    let managed: toml::Value = toml::from_str(&curbs(&sandbox, "rules codex --scope managed").stdout).unwrap();
    let rules = managed["rules"]["prefix_rules"].as_array().unwrap();
    assert!(rules.iter().all(|rule| rule["decision"].as_str() == Some("forbidden")));
    assert_eq!(rules.last().unwrap()["pattern"][1]["token"].as_str(), Some("a\"b"));
}

#[test]
fn a_projects_recipe_is_allowed_only_once_trusted_and_only_there() {
    let sandbox = Sandbox::repository();
    sandbox.write(".curbs.toml", "[recipes.docs]\ndescription = 'Build the docs'\nrun = ['echo']");
    let allowed = |scope| claude(&sandbox, scope, "allow").contains(&"Bash(curbs run docs *)".into());
    assert!(!allowed("project"));
    curbs(&sandbox, "init --scope project --dry-run").expect(0).has("run `curbs trust` first").lacks("Build the docs");
    sandbox.run("curbs trust --yes").expect(0);
    assert!(allowed("project") && !allowed("user") && !allowed("managed"));
}

#[test]
fn moved_settings_folders_are_protected_where_they_are_but_not_in_shared_files() {
    let sandbox = Sandbox::new();
    let rules = |scope| {
        let command = sandbox.command(&format!("curbs rules claude --scope {scope}"));
        alone(&sandbox, command).env("CODEX_HOME", "/srv/me/codex").run().expect(0)
    };
    rules("user").has("\"Edit(//srv/me/codex/rules)\"");
    rules("project").has("\"Edit(~/.codex/rules)\"").lacks("/srv/me");
}

#[test]
fn denying_reads_in_codex_states_its_cost() {
    let sandbox = Sandbox::new();
    curbs(&sandbox, "rules codex").expect(0).lacks("default_permissions");
    let profile = curbs(&sandbox, "rules codex --deny-reads").expect(0).has("lose the network");
    let config = codex::Config::parse(&profile.stdout).unwrap();
    assert_eq!(config.values["permissions"]["curbs"]["filesystem"]["~/.aws/credentials"], "deny");
    curbs(&sandbox, "init --deny-reads --dry-run").expect(0).has("lose the network");
    curbs(&sandbox, "rules claude --deny-reads").expect(2);
}

#[test]
fn the_skill_names_every_wrapper_and_recipe() {
    let sandbox = Sandbox::new();
    sandbox.policy(&RECIPES.replace("'Lint'", "'Lint !`touch x`'"));
    curbs(&sandbox, "init --yes").expect(0);
    let skill = sandbox.read(SKILL);
    assert_eq!(skill, sandbox.read("../.agents/skills/curbs/SKILL.md"));
    let policy = curbs::policy::Policy::built_in_at(&sandbox.project).unwrap();
    for wrapper in curbs::commands::enabled_wrappers(&policy).into_iter().map(curbs::commands::Row::definition) {
        assert!(skill.contains(&format!("`{}`: {}", wrapper.get_name(), wrapper.get_about().unwrap())), "{skill}");
    }
    assert!(skill.contains("raise your tool's timeout"));
    assert!(
        skill
            .ends_with("- curbs run deploy --service api|web: Deploy one service\n- curbs run lint: Lint !'touch x'\n")
    );
}
