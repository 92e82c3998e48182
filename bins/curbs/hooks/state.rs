//! Whether one of curbs' hooks will do its job. doctor and audit both take the answer from here.

use std::path::{Path, PathBuf};

use curbs::agents::Handler;
use curbs::{files, process};

use super::Hook;
use crate::agents::{self, HookTrust};

#[derive(PartialEq)]
pub enum State {
    InPlace,
    /// The agent starts it and goes on without its answer.
    InBackground,
    ProgramMissing(PathBuf),
    /// The user has not let the agent run it.
    NotTrusted(HookTrust),
}

impl Hook {
    /// The state of `handler`, or `None` if it is another hook than this.
    pub fn state(self, handler: &Handler, trust: HookTrust, root: &Path) -> Option<State> {
        let program = self.program_of(handler)?;
        let file = if program.contains('/') { locate(&program, root) } else { Some(program.into()) };
        Some(match file {
            Some(file) if process::find(&file.to_string_lossy()).is_none() => State::ProgramMissing(file),
            _ if handler.entry["async"] == true => State::InBackground,
            _ if trust != HookTrust::Trusted => State::NotTrusted(trust),
            _ => State::InPlace,
        })
    }
}

/// The file that a word of a hook's command names, unless that depends on a variable that only the
/// agent knows.
pub fn locate(word: &str, root: &Path) -> Option<PathBuf> {
    let home = files::home().ok()?;
    let project_variables = agents::adapters().filter_map(|adapter| adapter.project_variable());
    let mut word = word.to_owned();
    for (name, folder) in project_variables.map(|name| (name, root)).chain([("HOME", home.as_path())]) {
        for spelling in [format!("${name}/"), format!("${{{name}}}/")] {
            word = word.replace(&spelling, &format!("{}/", folder.display()));
        }
    }
    let word = word.replace("$(git rev-parse --show-toplevel)", &root.to_string_lossy());
    if word.contains(['$', '`']) {
        return None;
    }
    Some(root.join(files::expand_home(word).ok()?))
}
