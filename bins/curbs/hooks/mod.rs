//! The hooks that curbs installs, which have the same shape in every agent.

mod state;

use std::path::Path;

use curbs::agents::Handler;
use curbs::agents::hook::GUARDED_TOOLS;
use curbs::cli::curbs::setup::Extras;
use curbs::output::words;
use serde_json::json;

pub use state::{State, locate};

use crate::setup::List;

#[derive(Clone, Copy)]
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
/// With no matcher, it also runs after compaction.
const BRIEF: Hook =
    Hook { name: "brief", event: "SessionStart", matcher: None, arguments: "brief", timeout_seconds: 30 };
pub const ALL: [Hook; 3] = [GUARD, STOP, BRIEF];

pub fn chosen(extras: Extras) -> impl Iterator<Item = Hook> {
    [GUARD].into_iter().chain(extras.require_tests.then_some(STOP)).chain(extras.brief.then_some(BRIEF))
}

impl Hook {
    /// Its entry in the `hooks` table.
    pub fn list(self, program: &str) -> List {
        let mut group = json!({});
        if let Some(matcher) = self.matcher {
            group["matcher"] = matcher.into();
        }
        let command = format!("{} {}", words::command([program]), self.arguments);
        group["hooks"] = json!([{ "type": "command", "command": command, "timeout": self.timeout_seconds }]);
        List::new(["hooks", self.event], [group])
    }

    /// If `handler` is this hook, the program that it starts.
    fn program_of(self, handler: &Handler) -> Option<String> {
        let words = shlex::split(handler.command()?)?;
        let (program, arguments) = words.split_first()?;
        let fires = handler.event == self.event && (self.matcher.is_none() || handler.watches("Bash"));
        (fires && Path::new(program).ends_with("curbs") && arguments.join(" ") == self.arguments)
            .then(|| program.into())
    }
}

pub fn are_named_in(text: &str) -> bool {
    let unquoted = text.replace('\'', "");
    ALL.iter().any(|hook| unquoted.contains(&format!("curbs {}\"", hook.arguments)))
}
