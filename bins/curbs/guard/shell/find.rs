//! `find` and `fd`, which can delete what they find or run a command on it.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{Shell, Streams, selection, syntax};
use crate::guard::arguments::Call;
use crate::guard::step::{Access, UNKNOWN};

const RUNS: [&str; 4] = ["-exec", "-execdir", "-ok", "-okdir"];
/// The words of an expression that leaves out no file of any kind that matters.
const SELECTS_ALL: [&str; 8] = ["-delete", "-depth", "-mindepth", "-maxdepth", "-type", "f", "-print", "-print0"];

impl Shell {
    pub(super) fn find(&mut self, words: &Arc<[String]>, streams: &Streams) -> Result<String> {
        let options =
            words[1..].iter().take_while(|word| ["-H", "-L", "-P", "-E", "-x"].contains(&word.as_str())).count();
        let rest = &words[1 + options..];
        let (roots, expression) =
            rest.split_at(rest.iter().take_while(|word| !word.starts_with(['-', '(', '!'])).count());
        ensure!(expression.iter().filter(|word| *word == "(").count() <= syntax::MAX_DEPTH, syntax::too_deep());
        let (mut tests, mut commands, mut without_commands) = (Vec::new(), Vec::new(), Vec::new());
        for part in expression.split(|word| word == ";" || word == "+") {
            let (before, command) =
                part.split_at(part.iter().take_while(|word| !RUNS.contains(&word.as_str())).count());
            tests.extend(before.iter().map(String::as_str));
            without_commands.extend(before.iter().chain(command.first()).map(String::as_str));
            commands.extend(command.get(1..));
        }
        let (here, names) = ([".".to_owned()], names(&tests));
        let deletes = tests.contains(&"-delete");
        let mut printed = String::new();
        for root in if roots.is_empty() { &here } else { roots } {
            // `-delete` removes no folder that has something in it.
            let in_repository = selection::repository_file(root, &without_commands, deletes);
            for found in names.iter().map(|name| format!("{}/{name}", root.trim_end_matches('/'))).chain(in_repository)
            {
                if deletes {
                    self.touch(words, streams.output, Access::Delete, &found)?;
                }
                for command in &commands {
                    self.run_for(command, "{}", &found, streams)?;
                }
                self.spend(found.len())?;
                printed = printed + &found + "\n";
            }
        }
        Ok(printed)
    }

    pub(super) fn fd(&mut self, call: &Call, streams: &Streams) -> Result<String> {
        let found = anything_under(call.operands().get(1..).unwrap_or_default());
        if call.inner.is_empty() {
            return Ok(found);
        }
        self.xargs(call, &Streams { input: found.into(), output: streams.output })
    }
}

/// What a search prints: a path in each of the folders, or else in the current one.
pub fn anything_under(folders: &[&str]) -> String {
    let folders = if folders.is_empty() { &["."] } else { folders };
    folders.iter().map(|folder| format!("{}/{UNKNOWN}\n", folder.trim_end_matches('/'))).collect()
}

/// Globs for the names that the tests select.
fn names<'a>(tests: &[&'a str]) -> Vec<&'a str> {
    if tests.iter().all(|word| SELECTS_ALL.contains(word) || word.parse::<u32>().is_ok()) {
        return vec!["*"];
    }
    let after_prune = tests.rsplit(|word| *word == "-prune").next().unwrap_or_default();
    let selects = |at: &usize| {
        ["-name", "-iname"].contains(&after_prune[at - 1]) && !(*at > 1 && ["!", "-not"].contains(&after_prune[at - 2]))
    };
    let named: Vec<_> =
        (1..after_prune.len()).filter(selects).map(|at| after_prune[at]).filter(|name| *name != "*").collect();
    if named.is_empty() { vec![UNKNOWN] } else { named }
}
