//! The hooks that curbs installs, which have the same shape in every agent.

mod state;

use std::path::Path;

use anyhow::Result;
use curbs::agents::hook::GUARDED_TOOLS;
use curbs::agents::{Handler, Scope};
use curbs::output::words;
use serde_json::{Value, json};

pub use state::{State, locate};

use crate::setup::{List, Options, installed_as};

#[derive(Clone, Copy, PartialEq)]
pub struct Hook {
    /// What the user calls it.
    pub name: &'static str,
    event: &'static str,
    matcher: Option<&'static str>,
    arguments: &'static str,
    timeout_seconds: u32,
}

pub const GUARD: Hook = Hook {
    name: "guard",
    event: "PreToolUse",
    matcher: Some(GUARDED_TOOLS),
    arguments: "hook pre-tool",
    timeout_seconds: 10,
};
const STOP: Hook = Hook { name: "stop", event: "Stop", matcher: None, arguments: "hook stop", timeout_seconds: 60 };
const STOP_WITH_LINT: Hook = Hook { arguments: "hook stop --lint", ..STOP };
const STOP_ONLY_LINT: Hook = Hook { arguments: "hook stop --lint --no-tests", ..STOP };
/// With no matcher, it also runs after compaction.
const BRIEF: Hook =
    Hook { name: "brief", event: "SessionStart", matcher: None, arguments: "brief", timeout_seconds: 30 };
pub const ALL: [Hook; 5] = [GUARD, STOP, STOP_WITH_LINT, STOP_ONLY_LINT, BRIEF];

/// Stands before the command in a file that colleagues share. Some agents deny every call when a
/// hook's program is missing, which would lock out whoever has no curbs.
const IF_INSTALLED: &str = "command -v curbs >/dev/null || exit 0; ";

pub fn chosen(options: Options) -> impl Iterator<Item = Hook> {
    let stop = match (options.require_tests, options.require_lint) {
        (true, true) => Some(STOP_WITH_LINT),
        (true, false) => Some(STOP),
        (false, true) => Some(STOP_ONLY_LINT),
        (false, false) => None,
    };
    [GUARD].into_iter().chain(stop).chain(options.brief.then_some(BRIEF))
}

/// The reverse of [`chosen`]: switches on the options whose hooks are there.
pub fn note_options(options: &mut Options, has: impl Fn(Hook) -> bool) {
    options.require_tests |= has(STOP) || has(STOP_WITH_LINT);
    options.require_lint |= has(STOP_WITH_LINT) || has(STOP_ONLY_LINT);
    options.brief |= has(BRIEF);
}

impl Hook {
    /// Its entry in the `hooks` table at `scope`.
    pub fn list(self, scope: Scope, options: Options) -> Result<List> {
        let mut group = json!({});
        if let Some(matcher) = self.matcher {
            group["matcher"] = matcher.into();
        }
        let check = if scope == Scope::User { "" } else { IF_INSTALLED };
        let command = format!("{check}{} {}", words::command([installed_as(scope)?]), self.arguments);
        group["hooks"] = json!([{ "type": "command", "command": command, "timeout": self.timeout_seconds }]);
        if self == GUARD && options.unattended && scope == Scope::User {
            group["hooks"][0]["onFailure"] = "block".into();
        }
        Ok(List::new(["hooks", self.event], [group]))
    }

    /// The hook of curbs that an entry of the `hooks` table runs, wherever curbs is installed.
    pub fn run_by(entry: &Value) -> Option<Self> {
        Self::with_program(entry).map(|(hook, _)| hook)
    }

    fn with_program(entry: &Value) -> Option<(Self, String)> {
        let command = entry["command"].as_str().filter(|_| entry["type"] == "command")?;
        let words = shlex::split(command.strip_prefix(IF_INSTALLED).unwrap_or(command))?;
        let (program, arguments) = words.split_first()?;
        let hook = ALL.into_iter().find(|hook| arguments.join(" ") == hook.arguments)?;
        Path::new(program).ends_with("curbs").then(|| (hook, program.clone()))
    }

    /// If `handler` is this hook, the program that it starts.
    fn program_of(self, handler: &Handler) -> Option<String> {
        let fires = handler.event == self.event && (self.matcher.is_none() || handler.watches("Bash"));
        Self::with_program(&handler.entry).filter(|(hook, _)| fires && *hook == self).map(|(_, program)| program)
    }
}

pub fn are_named_in(text: &str) -> bool {
    let unquoted = text.replace('\'', "");
    ALL.iter().any(|hook| unquoted.contains(&format!("curbs {}\"", hook.arguments)))
}
