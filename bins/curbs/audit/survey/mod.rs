//! Everything that one agent's files say, read once.

mod documents;
mod files;
mod rule;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use curbs::agents::{self, Agent, Handler, Scope, shell};
use curbs::policy::Project;
use curbs::process::{self, Spawn};
use serde::Serialize;
use serde_json::Value;

pub use documents::{Cost, markdown_below, stem};
pub use files::{File, Place, Status};
pub use rule::{AgentRule, Entry, Matcher, RuleSet};

use super::concern::{Finding, Severity};
use super::secrets;
use crate::agents::{Adapter, HookTrust, NetworkRule, adapter};
use crate::context::NOTES_FILE;

/// When a project's rule or hook applies, if the agent does not trust the project yet.
pub const UNTRUSTED: &str = "once the project is trusted";

/// The part of a survey that the report lists as it is.
#[derive(Default, Serialize)]
pub struct Inventory {
    pub version: Option<String>,
    pub model: Option<String>,
    pub plugins: Vec<String>,
    pub skills: Vec<String>,
    pub subagents: Vec<String>,
    pub files: Vec<File>,
    /// What goes into every session before any work.
    pub context: Vec<Cost>,
    /// What no file can show.
    pub unknown: Vec<&'static str>,
}

pub struct Survey {
    pub agent: Agent,
    pub root: PathBuf,
    pub home: PathBuf,
    pub inventory: Inventory,
    /// The settings files, the one that wins first.
    pub layers: Vec<Layer>,
    pub rules: Vec<Entry>,
    /// For each program that is pinned, the paths to it that rules match besides its bare name.
    pub executables: BTreeMap<String, Vec<String>>,
    pub network: Vec<(Place, NetworkRule)>,
    pub hooks: Vec<Hook>,
    pub servers: Vec<Server>,
    pub memories: Vec<Memory>,
    /// What came to light while reading.
    pub findings: Vec<Finding>,
}

pub struct Layer {
    pub file: String,
    pub scope: Scope,
    pub values: Value,
}

pub struct Hook {
    pub place: Place,
    pub handler: Handler,
    pub trust: HookTrust,
    /// Why the agent does not load it at present.
    pub dormant: Option<&'static str>,
}

/// An MCP server. Its arguments, variables and headers are never kept: they are where credentials sit.
pub struct Server {
    pub place: Place,
    pub name: String,
    /// The program that starts it, or its host.
    pub through: String,
}

/// A file of notes that the agent wrote for itself.
pub struct Memory {
    pub path: PathBuf,
    pub text: String,
    /// Whether its notes are about this project, so that the paths in them can be checked.
    pub of_project: bool,
}

impl Survey {
    pub fn take(agent: Agent, project: &Project) -> Result<Self> {
        let (inventory, layers, rules, executables, network, hooks, servers, memories, findings) = Default::default();
        let (root, home) = (project.root().to_owned(), curbs::files::home()?);
        let mut survey = Self {
            agent,
            root,
            home,
            inventory,
            layers,
            rules,
            executables,
            network,
            hooks,
            servers,
            memories,
            findings,
        };
        survey.inventory.version = version(agent, project.root());
        adapter(agent).survey(&mut survey, project.dir())?;
        if survey.in_use() {
            survey.add_memory(project.root().join(NOTES_FILE), true);
        }
        survey.inventory.model = survey.setting("model").and_then(|(_, model)| model.as_str()).map(String::from);
        survey.inventory.unknown.extend([
            "launch flags, aliases and environment variables, which can override any file",
            "approvals given for one session only",
            "policy delivered by device management or by the vendor's server",
            "a firewall, container or virtual machine around the agent",
            "what each MCP server, and each credential on this machine, is able to do",
        ]);
        Ok(survey)
    }

    pub fn adapter(&self) -> &'static dyn Adapter {
        adapter(self.agent)
    }

    /// Whether the agent is installed, or has settings of its own here.
    pub fn in_use(&self) -> bool {
        let broken = |file: &File| matches!(file.status, Status::Dropped | Status::Unreadable);
        let configured = !(self.layers.is_empty() && self.rules.is_empty() && self.hooks.is_empty());
        self.inventory.version.is_some() || configured || self.inventory.files.iter().any(broken)
    }

    /// Each file's value for a dotted key, the one that wins first.
    pub fn settings<'a>(&'a self, key: &'a str) -> impl Iterator<Item = (Place, &'a Value)> {
        self.layers.iter().filter_map(move |layer| {
            let value = key.split('.').try_fold(&layer.values, |table, name| table.get(name))?;
            Some((Place { file: layer.file.clone(), key: key.into() }, value))
        })
    }

    pub fn setting<'a>(&'a self, key: &'a str) -> Option<(Place, &'a Value)> {
        self.settings(key).next()
    }

    /// The strings of a list that is merged across files.
    pub fn listed<'a>(&'a self, key: &'a str) -> impl Iterator<Item = (Place, &'a str)> {
        self.settings(key).flat_map(|(place, list)| {
            list.as_array().into_iter().flatten().filter_map(move |item| Some((place.clone(), item.as_str()?)))
        })
    }

    /// Whether the winning file sets `key` to `value`, and where.
    pub fn sets(&self, key: &str, value: impl Into<Value>) -> Option<Place> {
        let wanted = value.into();
        self.setting(key).filter(|(_, found)| **found == wanted).map(|(place, _)| place)
    }

    /// A path as a settings file writes it: from `~`, absolute, or relative to `base`.
    pub fn expand(&self, base: &Path, written: &str) -> PathBuf {
        Path::new(written).strip_prefix("~").map_or_else(|_| base.join(written), |below| self.home.join(below))
    }

    /// Whether a folder, as a settings file writes it, takes in the whole home directory.
    pub fn holds_home(&self, folder: &str) -> bool {
        let [home, folder] =
            [&self.home, &self.expand(&self.root, folder)].map(|path| curbs::files::resolve(path).ok());
        home.zip(folder).is_some_and(|(home, folder)| home.starts_with(folder))
    }

    /// The names in the table at `key` whose winning value is `on`.
    pub fn switched_on(&self, key: &str, on: impl Fn(&Value) -> bool) -> Vec<String> {
        let mut winners = BTreeMap::new();
        for (name, value) in self.settings(key).filter_map(|(_, table)| table.as_object()).flatten() {
            winners.entry(name).or_insert(value);
        }
        winners.into_iter().filter(|(_, value)| on(value)).map(|(name, _)| name.clone()).collect()
    }

    pub fn add_layer(&mut self, path: &Path, scope: Scope, values: Value) {
        self.note_secrets(path, "", &values);
        self.layers.push(Layer { file: self.show(path), scope, values });
    }

    pub fn add_hooks(
        &mut self,
        path: &Path,
        handlers: Vec<Handler>,
        trust: impl Fn(&Handler) -> HookTrust,
        dormant: Option<&'static str>,
    ) {
        for handler in handlers {
            self.hooks.push(Hook { place: self.place(path, handler.key()), trust: trust(&handler), handler, dormant });
        }
    }

    pub fn add_servers(&mut self, path: &Path, key: &str, servers: &Value) {
        for (name, server) in servers.as_object().into_iter().flatten().filter(|(_, server)| server["enabled"] != false)
        {
            let program = server["command"].as_str().and_then(|command| command.split_whitespace().next());
            let authority =
                server["url"].as_str().and_then(|url| url.split_once("://")?.1.split(['/', '?', '#']).next());
            let through = program.map(shell::basename).or(authority.and_then(|it| it.rsplit('@').next()));
            let through = secrets::withhold(through.unwrap_or("unknown"));
            self.servers.push(Server { place: self.place(path, format!("{key}.{name}")), name: name.clone(), through });
        }
    }

    pub fn add_memories(&mut self, dir: &Path, of_project: bool) {
        agents::files_in(dir, "md").into_iter().for_each(|path| self.add_memory(path, of_project));
    }

    fn add_memory(&mut self, path: PathBuf, of_project: bool) {
        if let Some(text) = self.read_unparsed(&path) {
            self.note_secret_lines(&path, &text, Severity::High);
            self.memories.push(Memory { path, text, of_project });
        }
    }
}

/// Asks the installed client, in a scratch home: both write to theirs when they start.
fn version(agent: Agent, project: &Path) -> Option<String> {
    let program = process::find_trusted(agent.program(), project).ok()?;
    let scratch = tempfile::tempdir().ok()?;
    let spawn = Spawn::new(&program, scratch.path(), Duration::from_secs(10)).args(["--version"]);
    let answer = spawn.inherit_env(|name| name == "PATH").env("HOME", scratch.path()).capture().ok()?;
    let answer = String::from_utf8_lossy(&answer.stdout);
    answer.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(String::from)
}
