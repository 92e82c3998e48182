//! What Claude Code's settings mean, and those that lift its prompts or its sandbox.

use std::path::Path;

use anyhow::Result;
use curbs::agents::{Decision, claude};
use curbs::policy::guard::Rule;

use super::{Claude, sandbox, transcripts};
use crate::agents::{Auditing, Meaning};
use crate::audit::Severity::{High, Medium};
use crate::audit::harm::{self, Opening};
use crate::audit::{Finding, Kind, Matcher, RuleSet, Survey, TranscriptReader, bypass_findings};

const MEANINGS: &[Meaning] = &[
    ("permissions.defaultMode", "default", "Asks before edits, and before commands that no rule allows"),
    ("permissions.defaultMode", "manual", "Asks before edits, and before commands that no rule allows"),
    ("permissions.defaultMode", "acceptEdits", "May edit the project without asking"),
    ("permissions.defaultMode", "plan", "Starts by planning, and changes nothing until you agree"),
    ("permissions.defaultMode", "auto", "A classifier, not you, approves what no rule settles"),
    ("permissions.defaultMode", "dontAsk", "Refuses whatever no rule allows"),
    ("permissions.defaultMode", "bypassPermissions", "May do anything that no rule or hook stops, without asking"),
    ("permissions.disableBypassPermissionsMode", "disable", "Cannot be put in bypass mode"),
    ("permissions.additionalDirectories", "*", "Treats `{}` as part of the project"),
    ("sandbox.enabled", "true", "Runs commands in a sandbox"),
    ("sandbox.enabled", "false", "Runs commands with no sandbox"),
    ("sandbox.autoAllowBashIfSandboxed", "true", "May run any sandboxed command without asking"),
    ("sandbox.allowUnsandboxedCommands", "false", "Cannot ask to leave the sandbox"),
    ("sandbox.excludedCommands", "*", "Runs `{}` outside the sandbox"),
    ("sandbox.filesystem.allowWrite", "*", "May write to `{}` from the sandbox"),
    ("sandbox.filesystem.denyRead", "*", "Cannot read `{}` from the sandbox"),
    ("sandbox.network.allowedDomains", "*", "May reach `{}` from the sandbox"),
    ("enableAllProjectMcpServers", "true", "Starts every MCP server that a project names"),
    ("disableAllHooks", "true", "Runs no hooks"),
];

impl Auditing for Claude {
    fn survey(&self, survey: &mut Survey, dir: &Path) -> Result<()> {
        survey.read_claude(dir)
    }

    fn read_transcripts(&self, reader: &mut TranscriptReader) -> Result<()> {
        transcripts::read_all(reader)
    }

    fn rule_set(&self, _: &Survey) -> Box<dyn RuleSet> {
        Box::new(Vec::<claude::Rule>::new())
    }

    fn denies(&self, survey: &Survey, rule: &Rule, prefixes: Vec<Vec<Vec<String>>>) -> Result<Vec<Matcher>> {
        let mut rules: Vec<_> = rule.claude.iter().map(|command| format!("Bash({command})")).collect();
        for (tool, patterns) in [("Read", rule.read_denies()?), ("Edit", rule.edit_denies()?)] {
            let paths = patterns.iter().filter_map(|pattern| pattern.for_claude(&survey.home));
            rules.extend(paths.map(|path| format!("{tool}({path})")));
        }
        let commands = prefixes.iter().flat_map(|prefix| harm::expand(prefix));
        rules.extend(commands.map(|words| format!("Bash({} *)", words.join(" "))));
        Ok(rules.into_iter().map(|text| Matcher::new(claude::Rule::new(Decision::Deny, text))).collect())
    }

    fn write_denies(&self, rules: &[String]) -> (&'static str, String) {
        let quoted: Vec<_> = rules.iter().map(|rule| serde_json::json!(rule).to_string()).collect();
        ("`permissions.deny`", quoted.join(",\n"))
    }

    fn findings(&self, survey: &Survey) -> Vec<Finding> {
        findings(survey)
    }

    fn folder_settings(&self) -> &'static [&'static str] {
        &["permissions.additionalDirectories", "sandbox.filesystem.allowWrite"]
    }

    fn meanings(&self) -> &'static [Meaning] {
        MEANINGS
    }

    fn defaults(&self) -> &'static str {
        "Unless set above, there is no sandbox, and reads and read-only commands need no approval."
    }

    fn allow_lifts_sandbox(&self) -> bool {
        false
    }

    /// It asks about `find -delete`, and about edits to its own settings.
    fn asks_anyway(&self, rule: &Rule, program: &str) -> bool {
        program == "find" || (!rule.writes.is_empty() && program != "curbs")
    }

    fn rules_in(&self, text: &str) -> Vec<Matcher> {
        claude::Settings::parse(text).iter().flat_map(claude::Settings::rules).map(Matcher::new).collect()
    }

    fn always_asks_about(&self) -> &'static [&'static str] {
        &["find", "watch", "setsid", "flock"]
    }

    /// It gains events often, so none is called unknown.
    fn has_event(&self, _: &str) -> bool {
        true
    }
}

fn findings(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    if survey.setting("permissions.disableBypassPermissionsMode").is_none() {
        findings = bypass_findings(
            survey,
            "permissions.defaultMode",
            "bypassPermissions",
            "whatever no rule or hook stops runs unasked",
        );
    }
    if let Some(place) = survey.sets("sandbox.enabled", false) {
        findings.push(Kind::SandboxDisabled.at(
            Medium,
            &place,
            "false: commands have your own access to files and the network",
        ));
    }
    if let Some(place) = survey.sets("sandbox.enabled", true)
        && let Some((cause, fix)) = sandbox::obstacle(&survey.root)
    {
        let fails_closed = survey.sets("sandbox.failIfUnavailable", true).is_some();
        let (severity, effect) =
            if fails_closed { (Medium, "Claude Code does not start") } else { (High, "commands run with no sandbox") };
        findings.push(Kind::SandboxNotRunning.at(severity, &place, format!("true, but {cause}, so {effect}; {fix}")));
    }
    for (place, excluded) in survey.listed("sandbox.excludedCommands") {
        let opening = |(head, _): (&str, _)| {
            let words = head.trim_end_matches(':').split_whitespace().collect();
            Opening { words, unfinished: false }.runs_anything(&[])
        };
        if excluded.split_once('*').is_some_and(opening) {
            findings.push(Kind::SandboxDisabled.at(
                Medium,
                &place,
                format!("`{excluded}` lets any code out of the sandbox"),
            ));
        }
    }
    if let Some(place) = survey.sets("enableAllProjectMcpServers", true) {
        findings.push(Kind::BroadAccess.at(
            Medium,
            &place,
            "true: any program named in a project's .mcp.json is started",
        ));
    }
    for entry in survey.rules.iter().filter(|entry| entry.matcher.decision() == Decision::Allow) {
        let Some(rule) = entry.matcher.downcast::<claude::Rule>() else { continue };
        let folder =
            rule.specifier().and_then(|path| path.strip_suffix("**")).filter(|path| path.starts_with(['~', '/']));
        // A single leading slash is the project.
        let folder =
            folder.map(|path| path.strip_prefix('/').unwrap_or(path)).filter(|path| path.starts_with(['~', '/']));
        if matches!(rule.tool(), "Read" | "Edit") && folder.is_some_and(|folder| survey.holds_home(folder)) {
            let detail = format!("`{}` takes in the whole home directory", entry.shown);
            findings.push(Kind::BroadAccess.at(Medium, &entry.place, detail));
        }
    }
    findings
}
