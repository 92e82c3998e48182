//! Markdown that steers an agent: instructions, skills and subagents, and what they cost.

use std::path::{Path, PathBuf};

use curbs::agents;
use serde::Serialize;

use super::Survey;
use crate::audit::concern::{Kind, Severity};
use crate::audit::front_matter::front_matter;

/// An agent lists no more of a skill's description than this.
const MAX_DESCRIPTION: usize = 1536;
const BYTES_PER_TOKEN: usize = 4;

/// Records the rules that a skill's `allowed-tools` gives, in an agent that reads that field.
type Grant = fn(&mut Survey, &Path, &str);

/// What one file adds to every session.
#[derive(Serialize)]
pub struct Cost {
    pub file: String,
    pub bytes: usize,
    pub loaded_bytes: usize,
    pub estimated_tokens: usize,
}

impl Survey {
    pub fn add_cost(&mut self, path: &Path, bytes: usize, loaded_bytes: usize) {
        let estimated_tokens = loaded_bytes.div_ceil(BYTES_PER_TOKEN);
        self.inventory.context.push(Cost { file: self.show(path), bytes, loaded_bytes, estimated_tokens });
    }

    /// Records a file of which the agent loads only `loaded` bytes, because of `limit`.
    pub fn add_limited(&mut self, path: &Path, text: &str, loaded: usize, limit: &str) {
        self.add_cost(path, text.len(), loaded);
        if loaded < text.trim_end().len() {
            let (lines, agent) = (text.lines().count(), self.agent);
            let detail =
                format!("{} bytes in {lines} lines, of which {agent} loads {loaded} bytes: {limit}", text.len());
            self.findings.push(Kind::OverSize.at(Severity::Medium, &self.place(path, ""), detail));
        }
    }

    pub fn read_skills(&mut self, dir: &Path, grant: Grant) {
        let mut skills: Vec<_> =
            dir.read_dir().into_iter().flatten().flatten().map(|it| it.path().join("SKILL.md")).collect();
        skills.sort();
        for path in skills.iter().filter(|path| path.exists()) {
            self.read_skill(path, path.parent().unwrap_or(path), grant);
        }
    }

    /// A skill or slash command, called after `named`.
    pub fn read_skill(&mut self, path: &Path, named: &Path, grant: Grant) {
        let Some(text) = self.read_prose(path) else { return };
        let (fields, _) = front_matter(&text);
        self.inventory.skills.push(stem(named));
        if fields.get("disable-model-invocation").is_none_or(|hidden| hidden != "true") {
            self.add_cost(path, text.len(), fields.get("description").map_or(0, String::len).min(MAX_DESCRIPTION));
        }
        if let Some(tools) = fields.get("allowed-tools") {
            grant(self, path, tools);
        }
    }
}

/// The Markdown files in `dir` and the folders below it.
pub fn markdown_below(dir: &Path) -> Vec<PathBuf> {
    const MAX_FOLDERS: usize = 1000;
    let (mut folders, mut seen) = (vec![dir.to_owned()], std::collections::HashSet::new());
    let mut found = Vec::new();
    while let Some(folder) = folders.pop().filter(|_| seen.len() < MAX_FOLDERS) {
        if folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
            found.extend(agents::files_in(&folder, "md"));
            folders
                .extend(folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()).filter(|it| it.is_dir()));
        }
    }
    found.sort();
    found
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
