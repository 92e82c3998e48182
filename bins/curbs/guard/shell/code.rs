//! A glance at inline code in other languages: the paths and commands that it spells out whole.
//!
//! This catches the one-liner that an agent reaches for after a denial. It is no analysis of the code.

use std::sync::Arc;

use anyhow::Result;

use super::{OverLimit, Shell, Streams};
use crate::guard::step::Access;

const RUNS: [&str; 6] = ["system", "popen", "execSync", "run", "call", "check_output"];
const DELETES: [&str; 7] = ["rmtree", "os.remove", "unlink", "rmSync", "unlinkSync", "rmdirSync", "rm_rf"];
const OPENS: [&str; 9] =
    ["open", "Path", "read", "readFile", "readFileSync", "file_get_contents", "writeFile", "writeFileSync", "write"];
const WRITES: [&str; 7] = ["'w'", "\"w\"", "'a'", "\"a\"", "write_text", "writeFile", "File.write"];

impl Shell {
    pub(super) fn code(&mut self, code: &str, words: &Arc<[String]>, streams: &Streams) -> Result<()> {
        let home = self.scope.variable("HOME").unwrap_or_default();
        let writes = WRITES.iter().any(|sign| code.contains(sign));
        for (before, literal) in literals(code) {
            let before = before.trim_end().trim_end_matches("os.path.expanduser(");
            let calls = |names: &[&str]| {
                before.strip_suffix('(').is_some_and(|name| names.iter().any(|end| name.ends_with(end)))
            };
            let from_home = ["home()", "homedir()", "HOME"].iter().any(|sign| before.contains(sign));
            let path = match literal.strip_prefix("~/") {
                Some(below) => format!("{home}/{below}"),
                None if from_home => format!("{home}/{literal}"),
                None => literal.to_owned(),
            };
            if calls(&RUNS) {
                // Text that is not shell is some other argument of a function with the same name.
                match self.subshell(|shell| shell.script(literal, streams)) {
                    Err(error) if error.is::<OverLimit>() => return Err(error),
                    _ => {}
                }
            } else if calls(&DELETES) {
                self.touch(words, streams.output, Access::Delete, &path)?;
            } else if (calls(&OPENS) || from_home || before.ends_with('='))
                && path.contains('.')
                && !literal.contains(' ')
            {
                // Code that writes a file under its own name is creating or editing it.
                let access = if writes { Access::Write } else { Access::Read };
                self.touch(words, streams.output, access, &path)?;
                if writes && path.starts_with('/') {
                    self.touch(words, streams.output, Access::Read, &path)?;
                }
            }
        }
        Ok(())
    }
}

/// Each string literal of one line, with the code between it and the one before.
fn literals(mut code: &str) -> Vec<(&str, &str)> {
    let mut found = Vec::new();
    while let Some(start) = code.find(['\'', '"']) {
        let is_block = ["'''", "\"\"\""].iter().any(|quotes| code[start..].starts_with(quotes));
        let (quote, rest) = code[start..].split_at(if is_block { 3 } else { 1 });
        let before = &code[..start];
        code = match rest.split_once(quote) {
            Some((_, after)) if is_block => after,
            Some((literal, after)) if !literal.contains('\n') => {
                found.push((before.rsplit('\n').next().unwrap_or(before), literal));
                after
            }
            _ => rest,
        };
    }
    found
}
