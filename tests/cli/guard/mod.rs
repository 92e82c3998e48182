//! `curbs hook pre-tool` and `curbs explain`. No command here is run: each is only shown to the guard.

mod broken_policy;
mod built_in;
mod explain;
mod failures;
mod gaps;
mod policy;
mod redirect;
mod rules;
mod tools;

use serde_json::{Value, json};

use crate::support::{Outcome, Sandbox};

/// What the hook answered.
#[derive(Debug, PartialEq)]
enum Answer {
    Pass,
    Deny(String),
    Ask(String),
}

impl Answer {
    /// Holds an answer to the one form that both agents obey.
    #[track_caller]
    fn of(outcome: Outcome) -> Self {
        let outcome = outcome.expect(0);
        assert_eq!(outcome.stderr, "");
        if outcome.stdout.is_empty() {
            return Self::Pass;
        }
        let whole = outcome.json();
        let field = |key| whole["hookSpecificOutput"][key].as_str().unwrap().to_owned();
        let (decision, reason) = (field("permissionDecision"), field("permissionDecisionReason"));
        let three_keys = json!({ "hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason });
        assert_eq!(whole, json!({ "hookSpecificOutput": three_keys }));
        match decision.as_str() {
            "deny" => Self::Deny(reason),
            "ask" => Self::Ask(reason),
            other => panic!("the guard answered {other}"),
        }
    }

    #[track_caller]
    fn denies(self, text: &str) -> Self {
        assert!(matches!(&self, Self::Deny(reason) if reason.contains(text)), "no denial with {text:?}: {self:?}");
        self
    }
}

/// A project beside another folder, with a file in each.
fn workplace() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.sh("git init -qb feature; mkdir sub ../other; touch sub/a.txt ../other/a.txt");
    sandbox
}

fn event(sandbox: &Sandbox, tool: &str, input: Value) -> Value {
    json!({ "session_id": "s", "cwd": sandbox.project, "hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": input })
}

#[track_caller]
fn send(sandbox: &Sandbox, event: &Value) -> Answer {
    Answer::of(sandbox.command("curbs hook pre-tool").stdin(event.to_string()).run())
}

#[track_caller]
fn shell(sandbox: &Sandbox, command: &str) -> Answer {
    send(sandbox, &event(sandbox, "Bash", json!({ "command": command })))
}
