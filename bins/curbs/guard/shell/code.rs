//! A glance at inline code in other languages: the paths and commands that it spells out whole.
//!
//! This catches the one-liner that an agent reaches for after a denial. It is no analysis of the code.

use std::sync::Arc;

use anyhow::Result;
use curbs::policy::guard::Destination;

use super::{OverLimit, Shell, Streams};
use crate::guard::step::{Access, DOWNLOAD};

const RUNS: &str = "system popen Popen execSync run call check_call check_output getoutput";
const READS: &str = "read readFile readFileSync file_get_contents read_text read_bytes";
const APPENDS: &str = "appendFile appendFileSync";
const OVERWRITES: &str = "File.write writeFile writeFileSync file_put_contents write_text write_bytes";
const DELETES: &str = "rmtree os.remove unlink rmdir rmSync unlinkSync rmdirSync rm_rf rm_r";
/// Functions that give back the path that they are given.
const PATH_MAKERS: &str = "Path expanduser abspath join resolve expand_path str";
const HOMES: &str = "pathlib.Path.home() Path.home() require('os').homedir() os.homedir() os.environ['HOME'] \
                     os.environ[\"HOME\"] process.env.HOME Dir.home";

/// A place in the code, and the text on either side of it.
#[derive(Clone, Copy)]
struct Site<'a> {
    before: &'a str,
    after: &'a str,
}

impl Shell {
    pub(super) fn code(&mut self, code: &str, words: &Arc<[String]>, streams: &Streams) -> Result<()> {
        if code.trim() == DOWNLOAD {
            return self.script(DOWNLOAD, streams).map(drop);
        }
        let code = HOMES.split(' ').fold(code.to_owned(), |code, home| code.replace(home, "'~'"));
        let mut files = Vec::new();
        for (text, site) in strings(&code) {
            if is_one_of(callee(site.before.trim_end_matches('[')), RUNS) {
                // Text that is not shell is some other argument of a function with the same name.
                match self.subshell(|shell| shell.script(&text, streams)) {
                    Err(error) if error.is::<OverLimit>() => return Err(error),
                    _ => continue,
                }
            }
            files.extend(site.access().map(|access| (access, text.clone())));
            let is_path = text.contains(['.', '/']) && !text.contains(' ');
            if let Some(name) = site.assigned_to().filter(|_| is_path) {
                let mut accesses: Vec<_> = uses(name, &code).filter_map(Site::access).collect();
                accesses.dedup();
                files.extend(accesses.into_iter().map(|access| (access, text.clone())));
            }
        }
        let home = self.scope.variable("HOME").unwrap_or_default();
        for (access, file) in &files {
            // Code that reads a file and writes it back is editing it.
            let is_also = |access| files.iter().any(|(other, same)| *other == access && same == file);
            let is_edited = is_also(Access::Read) && (is_also(Access::Write) || is_also(Access::Overwrite));
            let access = if is_edited && *access == Access::Overwrite { Access::Write } else { *access };
            let output = if is_edited { Some(Destination::Environment) } else { streams.output };
            let path = file.strip_prefix('~').map_or_else(|| file.clone(), |below| format!("{home}{below}"));
            self.touch(words, output, access, &path)?;
        }
        Ok(())
    }
}

impl<'a> Site<'a> {
    /// The code in front, without the calls that only make a path of the text.
    fn outside(self) -> &'a str {
        let mut before = self.before.trim_end();
        while let Some(call) = before.strip_suffix('(').filter(|call| is_one_of(last_name(call), PATH_MAKERS)) {
            before = call[..call.len() - last_name(call).len()].trim_end();
        }
        before
    }

    /// What the function or method at hand does to the path here.
    fn access(self) -> Option<Access> {
        let after = self.after.trim_start_matches(".expanduser()").trim_start_matches(')');
        let after = after.trim_start_matches(".expanduser()");
        let method = after.strip_prefix('.').and_then(|call| call.split_at(call.find(|c| !is_name(c))?).into());
        let (name, rest) = match (method, callee(self.outside())) {
            (Some((method, rest)), function) if !is_one_of(function, "open") || method == "open" => (method, rest),
            (_, function) => (function, after),
        };
        if is_one_of(name, "open") {
            let mode = rest.trim_start_matches([',', '(', ' ']).trim_start_matches("mode=").strip_prefix(['\'', '"']);
            return Some(match mode.unwrap_or_default().as_bytes() {
                [b'w', ..] => Access::Overwrite,
                [b'a' | b'x', ..] | [b'r', b'+', ..] => Access::Write,
                _ => Access::Read,
            });
        }
        let kinds = [
            (READS, Access::Read),
            (APPENDS, Access::Write),
            (OVERWRITES, Access::Overwrite),
            (DELETES, Access::Delete),
        ];
        kinds.into_iter().find(|(names, _)| is_one_of(name, names)).map(|(_, access)| access)
    }

    fn assigned_to(self) -> Option<&'a str> {
        Some(last_name(self.outside().strip_suffix('=')?.trim_end())).filter(|name| !name.is_empty())
    }
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The name, dotted or not, that the code ends with.
fn last_name(code: &str) -> &str {
    &code[code.trim_end_matches(|c| is_name(c) || c == '.').len()..]
}

/// The function whose first argument comes next. Perl and Ruby need no bracket.
fn callee(code: &str) -> &str {
    let code = code.trim_end();
    last_name(code.strip_suffix('(').unwrap_or(code))
}

fn is_one_of(dotted: &str, names: &str) -> bool {
    names.split(' ').any(|name| dotted.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with('.')))
}

fn uses<'a>(variable: &'a str, code: &'a str) -> impl Iterator<Item = Site<'a>> {
    let site = |(at, name): (usize, &str)| Site { before: &code[..at], after: &code[at + name.len()..] };
    let is_whole = |site: &Site| !site.before.ends_with(is_name) && !site.after.starts_with(is_name);
    code.match_indices(variable).map(site).filter(is_whole)
}

/// The one-line string literals. Those that are the parts of one path or the words of one command are joined.
fn strings(code: &str) -> Vec<(String, Site<'_>)> {
    let mut found: Vec<(String, Site)> = Vec::new();
    let mut rest = code;
    while let Some(start) = rest.find(['\'', '"', '#']) {
        let (gap, here) = rest.split_at(start);
        let before = &code[..code.len() - here.len()];
        let (text, after) = literal(here);
        let follows = found.last().is_some_and(|(_, last)| last.after.len() == rest.len());
        rest = after;
        let Some(text) = text else { continue };
        match found.last_mut().filter(|_| follows).and_then(|last| Some((joint(gap, last.1)?, last))) {
            Some((" ", (command, site))) => {
                *command += &format!(" {}", curbs::output::words::command([text]));
                site.after = after;
            }
            Some((joint, (path, site))) => {
                *path += &format!("{joint}{text}");
                site.after = after;
            }
            None => found.push((text.into(), Site { before, after })),
        }
    }
    found
}

/// What joins the string at `first` to one that follows after `gap`.
fn joint(gap: &str, first: Site) -> Option<&'static str> {
    match gap.trim() {
        "+" => Some(""),
        "/" => Some("/"),
        "," if first.before.trim_end().ends_with("join(") => Some("/"),
        "," if first.before.trim_end().ends_with('[') => Some(" "),
        _ => None,
    }
}

/// Reads the comment or literal that the code starts with. Gives the text of a one-line literal, and what follows.
fn literal(code: &str) -> (Option<&str>, &str) {
    let block = ["'''", "\"\"\""].into_iter().find(|quotes| code.starts_with(quotes));
    let (quote, rest) = code.split_at(block.map_or(1, str::len));
    if quote == "#" || block.is_some() {
        return (None, rest.split_once(block.unwrap_or("\n")).map_or("", |(_, after)| after));
    }
    let mut escaped = false;
    let end = rest.find(|c| {
        let is_end = c == '\n' || (!escaped && quote.starts_with(c));
        escaped = !escaped && c == '\\';
        is_end
    });
    match end.map(|end| rest.split_at(end)) {
        Some((text, after)) if after.starts_with(quote) => (Some(text), &after[1..]),
        _ => (None, rest),
    }
}
