//! What the checks find, and how it is ranked.

use std::fmt;

use curbs::agents::Agent;
use serde::Serialize;

use super::survey::Place;

/// The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    High,
    Medium,
    Low,
}

/// In order of harm, which ranks concerns of equal severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    BypassMode,
    FileDropped,
    RunsAnything,
    Secret,
    ProfileCancelled,
    ReachesDestructive,
    HookMissing,
    HookUntrusted,
    HooksDisabled,
    SandboxDisabled,
    SandboxNotRunning,
    OpenNetwork,
    UnsandboxedCode,
    BroadAccess,
    NoGuard,
    ProjectUntrusted,
    Unknown,
    DeadRule,
    OverSize,
    BroadMemory,
    ShadowedRule,
    UntidyMemory,
}

/// One finding of a check.
pub struct Finding {
    pub severity: Severity,
    pub kind: Kind,
    pub evidence: Evidence,
}

#[derive(Serialize)]
pub struct Evidence {
    #[serde(flatten)]
    pub place: Place,
    pub detail: String,
}

/// One agent's findings of one kind and severity.
#[derive(Serialize)]
pub struct Concern {
    pub severity: Severity,
    pub kind: Kind,
    pub agent: Agent,
    pub title: &'static str,
    pub evidence: Vec<Evidence>,
    pub next_step: String,
}

impl Kind {
    pub fn at(self, severity: Severity, place: &Place, detail: impl Into<String>) -> Finding {
        Finding { severity, kind: self, evidence: Evidence { place: place.clone(), detail: detail.into() } }
    }

    /// Its title, and the next safe step, in which `{agent}` and `{program}` stand for the agent's names.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::BypassMode => {
                ("prompts are bypassed", "Remove the setting, and keep such modes for a disposable machine.")
            }
            Self::FileDropped => {
                ("a whole file is dropped", "Fix the file, then read the allows that come back with it.")
            }
            Self::RunsAnything => (
                "an allow amounts to \"run anything\"",
                "Remove the rule, and allow exact commands or a recipe instead; `curbs suggest` shows which.",
            ),
            Self::Secret => (
                "a secret is saved in plain text",
                "Rotate the credential, then remove it or read it from an environment variable.",
            ),
            Self::ProfileCancelled => {
                ("sandbox_mode cancels the permission profile", "Remove `sandbox_mode`, so that the profile applies.")
            }
            Self::ReachesDestructive => (
                "an allow reaches destructive commands",
                "Narrow the rule to harmless subcommands, or allow a wrapper such as safe-git instead.",
            ),
            Self::HookMissing => (
                "a hook's program is missing",
                "Install the program or correct its path. Until then every call goes ahead unchecked.",
            ),
            Self::HookUntrusted => {
                ("a hook is not trusted, so it never runs", "Read the hook, then trust it with /hooks in {agent}.")
            }
            Self::HooksDisabled => ("hooks are switched off", "Read the hooks, then remove the setting."),
            Self::SandboxDisabled => (
                "the sandbox is disabled",
                "Switch the sandbox on, and exclude only commands that are safe with any arguments.",
            ),
            Self::SandboxNotRunning => {
                ("the sandbox is configured but not running", "Install what it needs, and run `curbs doctor`.")
            }
            Self::OpenNetwork => ("the sandbox's network is open", "Switch the network proxy on, or the network off."),
            Self::UnsandboxedCode => (
                "an allow runs editable code outside the sandbox",
                "Remove the rule: the command still runs, inside the sandbox.",
            ),
            Self::BroadAccess => {
                ("a setting reaches far beyond the project", "Name only the folders and servers that the work needs.")
            }
            Self::NoGuard => ("the guard hook is missing", "Run `curbs init --dry-run` to see what it would add."),
            Self::ProjectUntrusted => (
                "the project is not trusted, so its rules and hooks are off",
                "Read the project's .{program} folder, then trust the project when {agent} asks.",
            ),
            Self::Unknown => {
                ("part of the setup is unknown", "Read it yourself: this audit says nothing of what is in it.")
            }
            Self::DeadRule => ("a rule is dead", "Rewrite the rule as the evidence says, or remove it."),
            Self::OverSize => (
                "a file is past the size that the agent loads",
                "Put what matters first, and move the rest to files read on demand.",
            ),
            Self::BroadMemory => ("a memory is too broad", "Reword the note to name one task, or remove it."),
            Self::ShadowedRule => ("a rule is shadowed", "Remove the rule; nothing will change."),
            Self::UntidyMemory => (
                "memory is stale, repeated or in conflict",
                "Keep the notes that the report's Memory section proposes.",
            ),
        }
    }
}

/// Gathers findings into concerns, the most harmful first.
pub fn rank(findings: impl IntoIterator<Item = (Agent, Finding)>) -> Vec<Concern> {
    let mut findings: Vec<_> = findings.into_iter().collect();
    findings.sort_by_key(|(agent, finding)| (finding.severity, finding.kind, *agent));
    let mut concerns: Vec<Concern> = Vec::new();
    for (agent, Finding { severity, kind, evidence }) in findings {
        match concerns.last_mut().filter(|last| (last.severity, last.kind, last.agent) == (severity, kind, agent)) {
            Some(concern) => concern.evidence.push(evidence),
            None => {
                let (title, next_step) = kind.wording();
                let next_step = next_step.replace("{agent}", &agent.to_string()).replace("{program}", agent.program());
                concerns.push(Concern { severity, kind, agent, title, evidence: vec![evidence], next_step });
            }
        }
    }
    concerns
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::High => "high",
            Self::Medium => "medium",
            Self::Low => "low",
        })
    }
}
