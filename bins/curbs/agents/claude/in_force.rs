//! What Claude Code does with a command line under the settings that it has here.

use std::path::Path;

use anyhow::{Result, bail};
use curbs::agents::claude::{self, Rule, Settings};
use curbs::agents::shell::Line;
use curbs::agents::{Agent, Decision, Loaded, MAX_FILE, Scope};

use crate::agents::{Outcome, RulesInForce};

/// The commands that it runs with no rule and no sandbox.
const UNPROMPTED: &str = "cd|ls|cat|echo|pwd|head|tail|grep|rg|find|wc|which|diff|stat|du|docker ps|git status|git diff|git log|\
                          git show|git blame|git rev-parse|git ls-files|git grep|git merge-base|git stash list|git worktree list";

#[derive(Default)]
pub struct InForce {
    rules: Vec<Rule>,
    /// `sandbox.excludedCommands`, as rules.
    excluded: Vec<Rule>,
    has_sandbox: bool,
    allows_sandboxed: bool,
    bypasses_prompts: bool,
}

impl InForce {
    pub fn read(root: &Path) -> Result<Self> {
        let mut in_force = Self::default();
        for scope in [Scope::User, Scope::Project, Scope::Local, Scope::Managed] {
            let settings = match Settings::read(&Agent::Claude.settings_file(scope, root)?) {
                Loaded::Read(settings) => settings,
                Loaded::Absent | Loaded::Dropped(_) => continue,
                Loaded::Unreadable(why) => bail!(why),
            };
            let allows_count = scope != Scope::Project || trusts(root)?;
            in_force
                .rules
                .extend(settings.rules().into_iter().filter(|rule| allows_count || rule.decision != Decision::Allow));
            let sandbox = &settings.values["sandbox"];
            let excluded =
                sandbox["excludedCommands"].as_array().into_iter().flatten().filter_map(|entry| entry.as_str());
            in_force.excluded.extend(excluded.map(|pattern| Rule::new(Decision::Allow, format!("Bash({pattern})"))));
            in_force.has_sandbox = sandbox["enabled"].as_bool().unwrap_or(in_force.has_sandbox);
            in_force.allows_sandboxed =
                sandbox["autoAllowBashIfSandboxed"].as_bool().unwrap_or(in_force.allows_sandboxed);
            if let Some(mode) = settings.values["permissions"]["defaultMode"].as_str() {
                in_force.bypasses_prompts = mode == "bypassPermissions";
            }
        }
        Ok(in_force)
    }

    /// An exclusion covers one plain command, with `2>&1` at most.
    fn leaves_sandbox(&self, text: &str) -> bool {
        let text = text.trim().trim_end_matches("2>&1").trim_end();
        let has_comment_line = text.lines().skip(1).any(|line| line.trim_start().starts_with('#'));
        let is_one_plain_command = |line: &Line| {
            let is_expanded = line.substitutes || (line.intricate && text.contains(['$', '<', '`']));
            let is_alone = matches!(&line.commands[..], [command] if command.variables.is_empty());
            is_alone && !is_expanded && !line.writes_file
        };
        let is_excluded = |line: Line| self.excluded.iter().any(|rule| rule.fits(&line.commands[0].words.join(" ")));
        !has_comment_line
            && !text.contains("\\`")
            && Line::parse(text).filter(is_one_plain_command).is_some_and(is_excluded)
    }
}

fn trusts(root: &Path) -> Result<bool> {
    let state = curbs::files::read_text(&claude::state_file()?, MAX_FILE).ok().flatten().unwrap_or_default();
    Ok(claude::trusts_project(&claude::parse_json(&state).unwrap_or_default(), root))
}

fn needs_no_rule(text: &str) -> bool {
    let is_unprompted = |command: &curbs::agents::shell::Simple| {
        let words = command.words.join(" ") + " ";
        UNPROMPTED.split('|').any(|start| words.starts_with(&format!("{start} ")))
    };
    Line::parse(text)
        .is_some_and(|line| !line.substitutes && !line.writes_file && line.commands.iter().all(is_unprompted))
}

impl RulesInForce for InForce {
    fn outcome(&self, line: &str) -> Outcome {
        let decision = claude::decide(&self.rules, line).map(|rule| rule.decision);
        let is_confined = self.has_sandbox && !self.leaves_sandbox(line);
        let runs = decision.is_some() || self.bypasses_prompts || needs_no_rule(line);
        match decision {
            Some(Decision::Deny) => Outcome::Denied,
            Some(Decision::Ask) => Outcome::Prompts,
            _ if is_confined && (runs || self.allows_sandboxed) => Outcome::Confined,
            _ if runs => Outcome::Unconfined,
            _ => Outcome::Prompts,
        }
    }

    fn forbids_or_asks(&self, line: &str) -> bool {
        claude::decide(&self.rules, line).is_some_and(|rule| rule.decision != Decision::Allow)
    }
}
