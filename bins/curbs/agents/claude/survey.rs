//! Claude Code's files.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use curbs::agents::Agent::Claude;
use curbs::agents::claude::{self, Settings};
use curbs::agents::{self, Decision, Scope};
use regex::Regex;
use serde_json::Value;

use crate::agents::HookTrust;
use crate::audit::front_matter::front_matter;
use crate::audit::survey::{UNTRUSTED, markdown_below, stem};
use crate::audit::{Kind, Matcher, Severity, Survey};

const MEMORY_LINES: usize = 200;
const MEMORY_BYTES: usize = 25_000;
const MAX_IMPORT_DEPTH: usize = 5;
const SCOPES: [Scope; 3] = [Scope::Managed, Scope::User, Scope::Project];

impl Survey {
    pub(super) fn read_claude(&mut self, dir: &Path) -> Result<()> {
        let state_file = claude::state_file()?;
        let state = self.read(&state_file, claude::parse_json).unwrap_or_default();
        self.read_settings(claude::trusts_project(&state, &self.root))?;
        self.read_servers(&state_file, &state)?;
        self.read_plugins()?;
        for scope in SCOPES {
            let skills = Claude.skill_dirs(scope, &self.root)?.remove(0);
            self.read_extensions(skills.parent().unwrap_or(&skills));
        }
        self.read_instructions(dir)?;
        self.read_memory()
    }

    fn read_settings(&mut self, trusted: bool) -> Result<()> {
        let drop_ins = agents::files_in(&Claude.dir(Scope::Managed, &self.root)?.join("managed-settings.d"), "json");
        let mut files: Vec<_> = drop_ins.into_iter().rev().map(|path| (Scope::Managed, path)).collect();
        for scope in [Scope::Managed, Scope::Local, Scope::Project, Scope::User] {
            // In the home directory, the project's file is the user's.
            if scope != Scope::Project || Claude.dir(scope, &self.root)? != Claude.home()? {
                files.push((scope, Claude.settings_file(scope, &self.root)?));
            }
        }
        for (scope, path) in files {
            let Some(settings) = self.read(&path, Settings::parse) else { continue };
            let overruled = |key| {
                let mut managed = self.layers.iter().filter(|layer| layer.scope == Scope::Managed);
                let only_managed = scope != Scope::Managed && managed.any(|layer| layer.values[key] == true);
                only_managed.then_some("ignored, as only managed ones count")
            };
            let (rules_off, hooks_off) =
                (overruled("allowManagedPermissionRulesOnly"), overruled("allowManagedHooksOnly"));
            for rule in settings.rules() {
                let waits = scope == Scope::Project && !trusted && rule.decision == Decision::Allow;
                let place = self.place(&path, format!("permissions.{}", rule.decision.word(Claude)));
                self.add_rule(place, Matcher::new(rule), rules_off.or(waits.then_some(UNTRUSTED)));
            }
            self.add_hooks(&path, settings.hooks(), |_| HookTrust::Trusted, hooks_off);
            self.add_layer(&path, scope, settings.values);
        }
        Ok(())
    }

    fn read_servers(&mut self, state_file: &Path, state: &Value) -> Result<()> {
        // The rest of the state file holds the login, which belongs there.
        let local = &state["projects"][&*self.root.to_string_lossy()];
        for (key, servers) in
            [("mcpServers", &state["mcpServers"]), ("projects.<this one>.mcpServers", &local["mcpServers"])]
        {
            self.note_secrets(state_file, key, servers);
            self.add_servers(state_file, key, servers);
        }
        self.read_server_file(&Claude.dir(Scope::Managed, &self.root)?.join("managed-mcp.json"));
        self.read_server_file(&self.root.join(".mcp.json"));
        Ok(())
    }

    fn read_server_file(&mut self, path: &Path) {
        if let Some(values) = self.read(path, claude::parse_json) {
            self.note_secrets(path, "", &values);
            self.add_servers(path, "mcpServers", &values["mcpServers"]);
        }
    }

    fn read_plugins(&mut self) -> Result<()> {
        self.inventory.plugins = self.switched_on("enabledPlugins", |value| *value != false);
        if self.inventory.plugins.is_empty() {
            return Ok(());
        }
        let record = Claude.home()?.join("plugins/installed_plugins.json");
        let installed = self.read(&record, claude::parse_json).unwrap_or_default();
        for name in self.inventory.plugins.clone() {
            let Some(dir) = installed["plugins"][&name][0]["installPath"].as_str().map(Path::new) else { continue };
            self.read_extensions(dir);
            let (servers, hooks) = (dir.join(".mcp.json"), dir.join("hooks/hooks.json"));
            if servers.exists() {
                self.read_server_file(&servers);
            }
            if let Some(settings) = hooks.exists().then(|| self.read(&hooks, Settings::parse)).flatten() {
                self.add_hooks(&hooks, settings.hooks(), |_| HookTrust::Trusted, None);
            }
        }
        Ok(())
    }

    fn read_extensions(&mut self, dir: &Path) {
        self.read_skills(&dir.join("skills"), grant_tools);
        markdown_below(&dir.join("commands")).iter().for_each(|path| self.read_skill(path, path, grant_tools));
        markdown_below(&dir.join("agents")).iter().for_each(|path| self.read_subagent(path));
    }

    /// A subagent's `tools` only narrow, but its mode can bypass prompts.
    fn read_subagent(&mut self, path: &Path) {
        let Some(text) = self.read_prose(path) else { return };
        let (fields, _) = front_matter(&text);
        self.inventory.subagents.push(stem(path));
        self.add_cost(path, text.len(), fields.get("description").map_or(0, String::len));
        if fields.get("permissionMode").is_some_and(|mode| mode == "bypassPermissions") {
            let detail = "bypassPermissions: this subagent never asks";
            self.findings.push(Kind::BypassMode.at(Severity::High, &self.place(path, "permissionMode"), detail));
        }
    }

    fn read_instructions(&mut self, dir: &Path) -> Result<()> {
        for scope in [Scope::Managed, Scope::User] {
            self.read_with_imports(&Claude.dir(scope, &self.root)?.join("CLAUDE.md"), 0);
        }
        let before = self.inventory.context.len();
        for folder in dir.ancestors() {
            for path in ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"].map(|name| folder.join(name)) {
                if folder == self.root || path.exists() {
                    self.read_with_imports(&path, 0);
                }
            }
        }
        if self.inventory.context.len() == before {
            self.read_with_imports(&self.root.join("AGENTS.md"), 0);
        }
        for scope in [Scope::User, Scope::Project] {
            markdown_below(&Claude.dir(scope, &self.root)?.join("rules"))
                .iter()
                .for_each(|path| self.read_with_imports(path, 0));
        }
        Ok(())
    }

    /// An instruction file, and those that it draws in with `@path`.
    fn read_with_imports(&mut self, path: &Path, depth: usize) {
        let Some(text) = self.read_prose(path) else { return };
        let on_demand = front_matter(&text).0.contains_key("paths");
        self.add_cost(path, text.len(), if on_demand { 0 } else { text.len() });
        let outside_code = text.split("```").step_by(2).flat_map(str::split_whitespace);
        for import in outside_code.filter_map(|word| word.strip_prefix('@')).filter(|_| depth < MAX_IMPORT_DEPTH) {
            let target = self.expand(path.parent().unwrap_or(path), import).canonicalize();
            if let Some(target) = target.ok().filter(|target| target.is_file()) {
                self.read_with_imports(&target, depth + 1);
            }
        }
    }

    fn read_memory(&mut self) -> Result<()> {
        let dir = match self.setting("autoMemoryDirectory").and_then(|(_, dir)| dir.as_str()) {
            Some(dir) => self.expand(&self.root, dir),
            None => claude::project_dir(&agents::main_worktree(&self.root))?.join("memory"),
        };
        self.add_memories(&dir, true);
        let index = dir.join("MEMORY.md");
        match self.memories.iter().find(|memory| memory.path == index).map(|memory| memory.text.clone()) {
            Some(_) if self.sets("autoMemoryEnabled", false).is_some() => {}
            Some(text) => {
                let by_lines: usize = text.split_inclusive('\n').take(MEMORY_LINES).map(str::len).sum();
                self.add_limited(&index, &text, by_lines.min(MEMORY_BYTES), "the limit is 200 lines or 25 KB");
            }
            None => drop(self.read_prose(&index)),
        }
        for scope in [Scope::User, Scope::Project] {
            for subagent in self.inventory.subagents.clone() {
                self.add_memories(
                    &Claude.dir(scope, &self.root)?.join("agent-memory").join(subagent),
                    scope == Scope::Project,
                );
            }
        }
        Ok(())
    }
}

/// While a skill is in use, its `allowed-tools` are allow rules.
fn grant_tools(survey: &mut Survey, skill: &Path, tools: &str) {
    static TOOL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[A-Za-z_][\w*-]*(?:\((?:[^()]|\([^()]*\))*\))?").expect("the pattern is valid"));
    for tool in TOOL.find_iter(tools) {
        let rule = Matcher::new(claude::Rule::new(Decision::Allow, tool.as_str()));
        survey.add_rule(survey.place(skill, "allowed-tools"), rule, Some("while the skill is in use"));
    }
}
