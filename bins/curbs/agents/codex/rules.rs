//! Codex's rules, and its managed requirements.

use anyhow::Result;
use curbs::output::sanitize;
use curbs::policy::guard::Rule;

use crate::setup::rules::{Source, own_commands};
use crate::setup::{SIGNATURE, installed_as};

/// A whole `.rules` file.
pub fn rules(source: &Source) -> Result<String> {
    let mut text = format!("# {SIGNATURE}. Change the policy and run `curbs init`; edits here are replaced.\n\n");
    for name in source.wrapper_names(|row| row.runs_project_code) {
        text += &format!("# An allowed command runs outside the sandbox, so {name} has no rule.\n");
    }
    let unsandboxed = source.recipes.iter().filter(|recipe| recipe.unsandboxed());
    for command in source.network_wrappers().chain(own_commands(unsandboxed)) {
        let pattern = list(command.split(' ').map(quote));
        text += &format!("prefix_rule(pattern = {pattern}, decision = \"allow\")\n");
    }
    text += "\n# Only the bare names match: a ./safe-git that the agent wrote gains nothing.\n";
    for program in source.network_wrappers().chain(["curbs".into()]) {
        text += &format!("host_executable(name = {}, paths = [])\n", quote(&program));
    }
    let installed = installed_as(source.scope)?;
    for rule in source.rules.iter().filter(|rule| !rule.codex_prefixes().is_empty()) {
        text += &format!("\n# {}\n", rule.id);
        for mut prefix in rule.codex_prefixes() {
            // `host_executable` narrows forbids as well, so these name the path themselves.
            if prefix[0] == ["curbs"] && installed != "curbs" {
                prefix[0].push(&installed);
            }
            let pattern = list(prefix.iter().map(|choices| match choices[..] {
                [word] => quote(word),
                _ => list(choices.iter().copied().map(quote)),
            }));
            let why = justification(rule);
            text += &format!("prefix_rule(pattern = {pattern}, decision = \"forbidden\", justification = {why})\n");
        }
    }
    Ok(text)
}

/// A whole `requirements.toml`, which can forbid and cannot allow.
pub fn requirements(source: &Source) -> String {
    let mut text = format!("# {SIGNATURE}, for /etc/codex/requirements.toml. It cannot hold the wrappers' allows.\n");
    for rule in &source.rules {
        for prefix in rule.codex_prefixes() {
            let pattern = list(prefix.iter().map(|choices| match choices[..] {
                [word] => format!("{{ token = {} }}", quote(word)),
                _ => format!("{{ any_of = {} }}", list(choices.iter().copied().map(quote))),
            }));
            text += &format!("\n[[rules.prefix_rules]]\npattern = {pattern}\ndecision = \"forbidden\"\n");
            text += &format!("justification = {}\n", justification(rule));
        }
    }
    text
}

fn justification(rule: &Rule) -> String {
    quote(&sanitize(&format!("{} {}", rule.reason.trim(), rule.alternative.trim())))
}

/// JSON's escapes mean the same in Starlark and in TOML.
fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}
