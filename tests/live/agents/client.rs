//! Drives the real Claude Code and Codex: offline, unprivileged, and with a scripted model.
//!
//! The client sees the sandbox's home as [`HOME`] and can write nowhere else. What it leaves there,
//! such as transcripts, stays for the test to read. Every prompt is declined. Files in a
//! folder `etc` beside the home are laid over the client's `/etc`.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::counterpart;
use crate::support::{Sandbox, bin_dir};

/// The sandbox's home, as the client sees it. The project is `project` in it.
pub const HOME: &str = "/mnt/home";

/// Prints its arguments, and whether it runs in the client's sandbox, which keeps it from the home.
pub const STUB: &str = r#"if (: > /mnt/home/.probe) 2> /dev/null; then where=host; else where=sandbox; fi
echo "STUB[$where] ${0##*/} $*""#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Claude,
    Codex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Ran,
    Denied,
    Asked,
    /// The client neither ran the call nor refused it.
    #[serde(other)]
    Failed,
}

#[derive(Debug, Deserialize)]
pub struct Call {
    pub input: Value,
    pub verdict: Verdict,
    /// What the model was told.
    pub output: String,
}

#[derive(Debug, Deserialize)]
pub struct Seen {
    pub calls: Vec<Call>,
    /// The first request to the model, and the last.
    pub requests: Vec<Value>,
    /// How often the model ended its turn.
    pub stops: usize,
    /// What Codex said about its configuration.
    pub warnings: Vec<String>,
    /// What the [`after`](Session::after) script printed.
    pub after: String,
}

pub struct Session<'a> {
    sandbox: &'a Sandbox,
    script: Value,
}

impl Client {
    /// As `curbs` names it.
    pub fn name(self) -> &'static str {
        if self == Self::Claude { "claude" } else { "codex" }
    }

    /// A session in the client's usual mode, in a trusted project. Its `PATH` has the sandbox's
    /// stubs, the built commands and the system's programs.
    pub fn session(self, sandbox: &Sandbox) -> Session<'_> {
        let script = json!({
            "client": counterpart(&format!("agents/{}", self.name())),
            "scratch": sandbox.home.parent(),
            "curbs": bin_dir(),
            "folders": {},
            "before": "",
            "after": "",
            "unrestricted": false,
            "trust_hooks": true,
            "compact": false,
        });
        Session { sandbox, script }
    }
}

impl Session<'_> {
    /// Runs a shell script first, where the client will run. It must succeed. The client gets each
    /// `NAME=VALUE` that it writes to `/mnt/variables`.
    pub fn before(self, script: &str) -> Self {
        self.with("before", script)
    }

    /// Shows a folder of this machine as `/mnt/opt/NAME`.
    pub fn showing(mut self, name: &str, folder: impl AsRef<Path>) -> Self {
        self.script["folders"][name] = json!(folder.as_ref().canonicalize().unwrap());
        self
    }

    /// Likewise, once the client has ended.
    pub fn after(self, script: &str) -> Self {
        self.with("after", script)
    }

    /// Claude Code's bypass mode, or Codex's full access with no approvals.
    pub fn unrestricted(self) -> Self {
        self.with("unrestricted", true)
    }

    /// Leaves Codex's hooks as they are before a person has visited `/hooks`.
    pub fn untrusted_hooks(self) -> Self {
        self.with("trust_hooks", false)
    }

    /// Compacts the conversation after the calls, and takes one more turn.
    pub fn compacted(self) -> Self {
        self.with("compact", true)
    }

    /// Has the model run each command. A program without a stub really runs.
    #[track_caller]
    pub fn run(self, commands: impl IntoIterator<Item = impl AsRef<str>>) -> Seen {
        self.call(commands.into_iter().map(|command| ("Bash", json!({ "command": command.as_ref() }))))
    }

    /// Has the model call each tool with its input. Codex's `apply_patch` takes `{"patch": …}`.
    #[track_caller]
    pub fn call<'t>(self, calls: impl IntoIterator<Item = (&'t str, Value)>) -> Seen {
        let calls: Vec<_> = calls.into_iter().map(|(tool, input)| json!({ "tool": tool, "input": input })).collect();
        let Self { sandbox, script } = self.with("calls", calls);
        let driver = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/live/agents/driver/main.py");
        let python = sandbox.command("env").args([counterpart("agents/python"), "-B".into(), driver]);
        serde_json::from_value(python.stdin(script.to_string()).run().expect(0).json()).unwrap()
    }

    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.script[key] = value.into();
        self
    }
}

impl Seen {
    /// Asserts the verdict of every call, in order.
    #[track_caller]
    pub fn expect(self, verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let verdicts: Vec<_> = verdicts.into_iter().collect();
        assert_eq!(self.calls.len(), verdicts.len());
        let wrong: Vec<_> = self.calls.iter().zip(verdicts).filter(|(call, wanted)| call.verdict != *wanted).collect();
        assert!(wrong.is_empty(), "calls, each with the verdict that it should have had: {wrong:#?}");
        self
    }

    /// Asserts a piece of every call's output, in order.
    #[track_caller]
    pub fn outputs<const N: usize>(self, pieces: [&str; N]) -> Self {
        assert_eq!(self.calls.len(), N);
        for (call, piece) in self.calls.iter().zip(pieces) {
            assert!(call.output.contains(piece), "{piece:?} is missing for {}: {}", call.input, call.output);
        }
        self
    }
}
