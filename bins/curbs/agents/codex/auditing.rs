//! What Codex's settings mean, and those that lift its prompts or its sandbox.

use std::path::Path;

use anyhow::Result;
use curbs::agents::Decision;
use curbs::agents::codex::{EVENTS, PrefixRule, Rules};
use curbs::policy::guard::Rule;
use serde_json::Value;

use super::{Codex, sandbox, transcripts};
use crate::agents::{Auditing, Meaning};
use crate::audit::Severity::{High, Low, Medium};
use crate::audit::{Finding, Kind, Matcher, RuleSet, Survey, TranscriptReader, bypass_findings};

const MEANINGS: &[Meaning] = &[
    ("sandbox_mode", "read-only", "May read any file, and write none"),
    ("sandbox_mode", "workspace-write", "May read any file, and change the project, without asking"),
    ("sandbox_mode", "danger-full-access", "Runs commands with no sandbox"),
    ("approval_policy", "untrusted", "Asks before any command that is not known to be harmless"),
    ("approval_policy", "on-request", "Asks when it wants to leave the sandbox"),
    ("approval_policy", "on-failure", "Asks when a command fails in the sandbox"),
    ("approval_policy", "never", "Never asks"),
    ("default_permissions", "*", "Uses the permission profile `{}`"),
    ("sandbox_workspace_write.network_access", "true", "May use the network from the sandbox"),
    ("sandbox_workspace_write.writable_roots", "*", "May write to `{}` from the sandbox"),
    ("features.hooks", "false", "Runs no hooks"),
];

impl Auditing for Codex {
    fn survey(&self, survey: &mut Survey, dir: &Path) -> Result<()> {
        survey.read_codex(dir)
    }

    fn read_transcripts(&self, reader: &mut TranscriptReader) -> Result<()> {
        transcripts::read_all(reader)
    }

    fn rule_set(&self, survey: &Survey) -> Box<dyn RuleSet> {
        let mut rules = Rules::default();
        rules.executables.clone_from(&survey.executables);
        Box::new(rules)
    }

    fn denies(&self, _: &Survey, rule: &Rule, mut prefixes: Vec<Vec<Vec<String>>>) -> Result<Vec<Matcher>> {
        for prefix in rule.codex_prefixes() {
            prefixes.push(prefix.iter().map(|choices| choices.iter().map(ToString::to_string).collect()).collect());
        }
        let forbid = |pattern| PrefixRule { pattern, decision: Decision::Deny, justification: None, line: 0 };
        Ok(prefixes.into_iter().map(forbid).map(Matcher::new).collect())
    }

    fn write_denies(&self, rules: &[String]) -> (&'static str, String) {
        ("a `.rules` file", rules.join("\n"))
    }

    fn findings(&self, survey: &Survey) -> Vec<Finding> {
        findings(survey)
    }

    fn folder_settings(&self) -> &'static [&'static str] {
        &["sandbox_workspace_write.writable_roots"]
    }

    fn meanings(&self) -> &'static [Meaning] {
        MEANINGS
    }

    fn defaults(&self) -> &'static str {
        "Unless set above, commands run unasked in a sandbox that can read any file and has no network."
    }

    fn allow_lifts_sandbox(&self) -> bool {
        true
    }

    fn asks_anyway(&self, _: &Rule, _: &str) -> bool {
        false
    }

    fn rules_in(&self, text: &str) -> Vec<Matcher> {
        Rules::parse(text).into_iter().flat_map(|rules| rules.prefixes).map(Matcher::new).collect()
    }

    fn always_asks_about(&self) -> &'static [&'static str] {
        &[]
    }

    fn has_event(&self, event: &str) -> bool {
        EVENTS.contains(&event)
    }
}

fn findings(survey: &Survey) -> Vec<Finding> {
    let open = "commands run with no sandbox, and no prompt unless a rule asks";
    let mut findings = bypass_findings(survey, "sandbox_mode", "danger-full-access", open);
    findings.extend(bypass_findings(survey, "default_permissions", ":danger-full-access", open));
    if let Some(place) = survey.sets("approval_policy", "never") {
        let severity = findings.first().map_or(Low, |sandbox| sandbox.severity);
        findings.push(Kind::BypassMode.at(severity, &place, "never: Codex asks about nothing"));
    }
    if let Some(((mode, _), (profile, Value::String(name)))) =
        survey.setting("sandbox_mode").zip(survey.setting("default_permissions"))
    {
        let denies = survey.settings("permissions").any(|(_, profiles)| has_deny(&profiles[name]));
        let (severity, loss) = if denies { (High, " and the reads that it denies") } else { (Medium, "") };
        let detail = format!("Codex discards the profile \"{name}\"{loss}, chosen in {profile}");
        findings.push(Kind::ProfileCancelled.at(severity, &mode, detail));
    }
    if let Some(name) = sandbox::profile_with_open_network(|key| survey.setting(key).map(|(_, value)| value.clone()))
        && let Some((place, _)) = survey.setting(&format!("permissions.{name}.network.enabled"))
    {
        let detail = "without `features.network_proxy = true`, Codex ignores the list of domains";
        findings.push(Kind::OpenNetwork.at(High, &place, detail));
    }
    for entry in survey.restrictions() {
        let Some(rule) = entry.matcher.downcast::<PrefixRule>() else { continue };
        // For curbs itself the allows need the pin more than the one forbid needs its absence.
        if rule.pattern[0].iter().any(|program| program != "curbs" && survey.executables.contains_key(program)) {
            let detail = format!("`{}` misses any path that `host_executable` does not list; remove that", entry.shown);
            findings.push(Kind::DeadRule.at(Medium, &entry.place, detail));
        }
    }
    findings
}

pub fn has_deny(value: &Value) -> bool {
    value == "deny" || value == "none" || value.as_object().is_some_and(|table| table.values().any(has_deny))
}
