//! Codex's files.

use std::path::Path;

use anyhow::Result;
use curbs::agents::Agent::Codex;
use curbs::agents::codex::{self, Config, PrefixRule, Rules, Trust};
use curbs::agents::{self, Decision, Handler, Scope};
use serde_json::Value;

use crate::audit::survey::{Status, UNTRUSTED, stem};
use crate::audit::{Kind, Matcher, Severity, Survey, secrets};

const DEFAULT_DOC_BYTES: usize = 32 * 1024;

impl Survey {
    pub(super) fn read_codex(&mut self, dir: &Path) -> Result<()> {
        let (managed, home) = (Codex.dir(Scope::Managed, &self.root)?, Codex.home()?);
        let user = Config::read(&home.join("config.toml")).ok().unwrap_or_default();
        let waiting = (!user.trusts_project(&self.root)).then_some(UNTRUSTED);
        let folders: Vec<_> = dir.ancestors().take_while(|folder| folder.starts_with(&self.root)).collect();

        self.read_requirements(&managed.join("requirements.toml"));
        self.read_config(&managed.join("managed_config.toml"), Scope::Managed, &user, None);
        let before = self.inventory.files.len();
        for folder in &folders {
            let dot_codex = folder.join(".codex");
            if dot_codex != home && (*folder == self.root || dot_codex.exists()) {
                self.read_folder(&dot_codex, Scope::Project, &user, waiting);
            }
        }
        if let Some(file) = waiting.and(self.inventory.files[before..].iter().find(|file| file.status == Status::Read))
        {
            let place = self.place(file.file.as_ref(), "");
            let detail = "Codex ignores the project's .codex folder, its forbidden rules included";
            self.findings.push(Kind::ProjectUntrusted.at(Severity::Medium, &place, detail));
        }
        self.read_folder(&home, Scope::User, &user, None);
        self.read_folder(&managed, Scope::Managed, &user, None);
        self.void_rules_if_one_file_is_dropped();

        for path in agents::files_in(&home, "toml").iter().filter(|path| stem(path).ends_with(".config")) {
            self.read_variant(path, "this profile");
        }
        for scope in [Scope::Managed, Scope::User, Scope::Project] {
            Codex.skill_dirs(scope, &self.root)?.iter().for_each(|dir| self.read_skills(dir, |_, _, _| ()));
            for path in agents::files_in(&Codex.dir(scope, &self.root)?.join("agents"), "toml") {
                self.inventory.subagents.push(stem(&path));
                self.read_variant(&path, "this subagent");
            }
        }
        self.inventory.plugins = self.switched_on("plugins", |plugin| plugin["enabled"] != false);
        self.inventory.unknown.push("what its plugins bring, and the memories that it keeps in its database");
        self.read_agents_md(&home, &folders);
        self.add_memories(&home.join("memories"), false);
        Ok(())
    }

    fn read_folder(&mut self, dir: &Path, scope: Scope, user: &Config, dormant: Option<&'static str>) {
        self.read_config(&dir.join("config.toml"), scope, user, dormant);
        let path = dir.join("hooks.json");
        if let Some(handlers) = self.read(&path, codex::parse_hooks) {
            handlers.iter().for_each(|handler| self.note_secrets(&path, &handler.key(), &handler.entry));
            self.add_hooks(&path, handlers, |handler| trust(user, scope, &path, handler), dormant);
        }
        for path in agents::files_in(&dir.join("rules"), "rules") {
            self.read_rules(&path, dormant);
        }
    }

    fn read_config(&mut self, path: &Path, scope: Scope, user: &Config, dormant: Option<&'static str>) {
        if let Some(config) = self.read(path, Config::parse) {
            self.add_hooks(path, config.hooks(), |handler| trust(user, scope, path, handler), dormant);
            self.add_servers(path, "mcp_servers", &config.values["mcp_servers"]);
            self.add_layer(path, scope, config.values);
        }
    }

    fn read_rules(&mut self, path: &Path, dormant: Option<&'static str>) {
        let Some((rules, text)) = self.read(path, |text| Ok((Rules::parse(text)?, text.to_owned()))) else { return };
        self.note_secret_lines(path, &text, Severity::High);
        let at = |survey: &Self, line| survey.place(path, format!("line {line}"));
        for (line, why) in rules.unknown {
            self.findings.push(Kind::Unknown.at(Severity::Medium, &at(self, line), secrets::withhold(&why)));
        }
        for rule in rules.prefixes {
            let place = at(self, rule.line);
            self.add_rule(place.clone(), Matcher::new(rule), dormant);
            // A flag and its value are separate strings in the source, which hides them from the scan of its lines.
            if let Some(kind) = self.rules.last().and_then(|entry| entry.secret) {
                self.note_secret(place, kind, Severity::High);
            }
        }
        self.network.extend(rules.network.into_iter().map(|rule| (at(self, rule.line), rule)).collect::<Vec<_>>());
        if dormant.is_none() {
            self.executables.extend(rules.executables);
        }
    }

    fn void_rules_if_one_file_is_dropped(&mut self) {
        let untrusted =
            |file: &str| file.starts_with(".codex/") && self.rules.iter().any(|it| it.dormant == Some(UNTRUSTED));
        let mut files = self.inventory.files.iter().filter(|file| file.status == Status::Dropped);
        if files.any(|file| file.file.ends_with(".rules") && !untrusted(&file.file)) {
            for entry in self.rules.iter_mut().filter(|entry| entry.place.file.ends_with(".rules")) {
                entry.dormant.get_or_insert("once every rules file loads");
            }
        }
    }

    fn read_requirements(&mut self, path: &Path) {
        let Some(Config { values }) = self.read(path, Config::parse) else { return };
        let word = |word: &Value| word.as_str().map(String::from);
        let any_of = |token: &Value| {
            token["any_of"].as_array().into_iter().flatten().chain([&token["token"]]).filter_map(word).collect()
        };
        for (index, rule) in values["rules"]["prefix_rules"].as_array().into_iter().flatten().enumerate() {
            let Some(pattern) = rule["pattern"].as_array().filter(|pattern| !pattern.is_empty()) else { continue };
            let decision = if rule["decision"] == "prompt" { Decision::Ask } else { Decision::Deny };
            let rule =
                PrefixRule { pattern: pattern.iter().map(any_of).collect(), decision, justification: None, line: 0 };
            self.add_rule(self.place(path, format!("rules.prefix_rules[{index}]")), Matcher::new(rule), None);
        }
        self.add_hooks(path, Config { values }.hooks(), |_| Trust::Trusted, None);
    }

    /// Settings that hold only when something chooses them.
    fn read_variant(&mut self, path: &Path, what: &str) {
        let Some(Config { values }) = self.read(path, Config::parse) else { return };
        self.note_secrets(path, "", &values);
        if values["sandbox_mode"] == "danger-full-access" {
            let detail = format!("danger-full-access: {what} has no sandbox");
            self.findings.push(Kind::BypassMode.at(Severity::Medium, &self.place(path, "sandbox_mode"), detail));
        }
    }

    /// The user's file is loaded whole. The project's, from its root down, share one allowance.
    fn read_agents_md(&mut self, home: &Path, folders: &[&Path]) {
        let limit = self.setting("project_doc_max_bytes").and_then(|(_, limit)| limit.as_u64());
        let limit = limit.map_or(DEFAULT_DOC_BYTES, |limit| limit as usize);
        let fallbacks: Vec<_> =
            self.listed("project_doc_fallback_filenames").map(|(_, name)| name.to_owned()).collect();
        let mut left = limit;
        for folder in [home].into_iter().chain(folders.iter().rev().copied()) {
            let names = ["AGENTS.override.md", "AGENTS.md"].into_iter().chain(fallbacks.iter().map(String::as_str));
            let path =
                names.map(|name| folder.join(name)).find(|path| path.exists()).unwrap_or(folder.join("AGENTS.md"));
            let Some(text) = self.read_prose(&path) else { continue };
            let loaded = if folder == home { text.len() } else { text.len().min(left) };
            left -= if folder == home { 0 } else { loaded };
            self.add_limited(
                &path,
                &text,
                loaded,
                &format!("project_doc_max_bytes is {limit} for all the project's files"),
            );
        }
    }
}

fn trust(user: &Config, scope: Scope, file: &Path, handler: &Handler) -> Trust {
    if scope == Scope::Managed { Trust::Trusted } else { user.hook_trust(file, handler) }
}
