//! The commands that change the shell itself, and those whose output is plain to see.

use std::path::Path;

use anyhow::{Result, ensure};

use super::words::{ITEM_END, unescape};
use super::{Shell, Streams, files, filters, find};
use crate::guard::arguments::Call;
use crate::guard::step::{DOWNLOAD, UNKNOWN};

impl Shell {
    /// Gives `None` for a command that cannot change the shell.
    pub(super) fn builtin(&mut self, call: &Call, words: &[String], streams: &Streams) -> Result<Option<String>> {
        let operands = call.operands();
        match (call.name, operands.first().copied()) {
            ("cd", None) => self.scope.change_dir(&self.scope.variable("HOME").unwrap_or_default()),
            ("cd", Some("-")) => self.scope.change_dir(&self.scope.variable("OLDPWD").unwrap_or_default()),
            ("cd", Some(dir)) => self.cd(dir),
            ("pushd", dir) => {
                self.scope.pushed.push(self.scope.dir.clone());
                self.cd(dir.unwrap_or(UNKNOWN));
            }
            ("popd", _) => self.scope.dir = self.scope.pushed.pop().flatten(),
            ("read", _) => {
                let line = streams.input.lines().next().filter(|_| operands.len() == 1);
                operands.iter().for_each(|name| self.scope.set(name, line.unwrap_or(UNKNOWN)));
            }
            ("mapfile" | "readarray", Some(name)) => self.scope.set(name, &streams.input.replace('\n', ITEM_END)),
            ("shift", None) => self.scope.arguments = self.scope.arguments.get(1..).unwrap_or_default().into(),
            ("unset", _) => operands.iter().for_each(|name| self.scope.set(name, "")),
            ("set", _) if call.arguments.has("--") => {
                self.scope.arguments = operands.iter().map(ToString::to_string).collect();
            }
            ("set", _) => {
                let is_on = |letter, name| call.arguments.has(letter) || words.iter().any(|word| word == name);
                let is_off = |letter| words.iter().any(|word| word.starts_with('+') && word.contains(letter));
                self.scope.stops_on_error = (self.scope.stops_on_error || is_on("-e", "errexit")) && !is_off('e');
                self.scope.trusts_variables |= is_on("-u", "nounset");
            }
            ("shopt" | "setopt" | "unsetopt", _) if operands.iter().any(|option| is_about_hidden_files(option)) => {
                // With neither flag, shopt only asks.
                let is_on = call.name == "setopt" || call.arguments.has("-s");
                let is_off = call.name == "unsetopt" || call.arguments.has("-u");
                self.scope.globs_hidden_files = (self.scope.globs_hidden_files || is_on) && !is_off;
            }
            ("test" | "[", _) => words.iter().for_each(|file| self.note_tested(file)),
            ("source" | ".", _) => {
                self.scope.trusts_variables = true;
                return Ok(None);
            }
            ("trap", Some(script)) => drop(self.subshell(|shell| shell.script(script, streams))?),
            ("eval", _) => {
                self.scope.trusts_variables |= words.iter().any(|word| word == UNKNOWN);
                return self.script(&words.join(" "), streams).map(Some);
            }
            ("builtin" | "command", _) if call.inner.first().is_some_and(|name| name == "cd") => {
                self.deeper(|shell| shell.run(call.inner, streams))?;
            }
            _ => return Ok(None),
        }
        Ok(Some(String::new()))
    }

    /// What a command would print.
    pub(super) fn printed_by(&self, call: &Call, words: &[String], streams: &Streams) -> Result<String> {
        let operands = call.operands();
        let first = operands.first().copied();
        let shown = |path: &Path| path.display().to_string();
        let line = match call.name {
            "echo" => {
                let is_option = |word: &&String| ["-n", "-e", "-E", "-ne", "-en"].contains(&word.as_str());
                let text = words[1..].iter().skip_while(is_option).cloned().collect::<Vec<_>>().join(" ");
                Some(if call.arguments.has("-e") { unescape(&text) } else { text })
            }
            "printf" => return printf(words[1..].strip_prefix(&["--".to_owned()]).unwrap_or(&words[1..])),
            "cat" if first.is_none_or(|file| file == "-") => return Ok(streams.input.to_string()),
            "grep" | "rg" if call.arguments.has("-l") => return Ok(find::anything_under(&files::filtered(call))),
            _ if call.entry().downloads => Some(DOWNLOAD.into()),
            "gunzip" | "gzip" | "zcat" | "xz" | "base64" | "sed" if streams.input.contains(DOWNLOAD) => {
                Some(DOWNLOAD.into())
            }
            "grep" | "egrep" | "rg" if !streams.input.is_empty() => {
                let is_kept = |line: &&str| !line.contains(".git") || filters::may_keep(&call.arguments, line);
                return Ok(streams.input.split_inclusive('\n').filter(is_kept).collect());
            }
            "sed" | "awk"
                if streams.input.lines().any(|line| line == ".git")
                    && !words.iter().any(|word| word.contains("git")) =>
            {
                return Ok(streams.input.to_string());
            }
            // These pass on some of their input, and any of it may be what they keep.
            "tee" | "sort" | "uniq" | "head" | "tail" | "tr" if !streams.input.is_empty() => {
                return Ok(streams.input.to_string());
            }
            "export" | "set" | "true" | ":" => return Ok(String::new()),
            "pwd" => self.scope.variable("PWD"),
            "mktemp" if first.is_some_and(|template| template.contains('/')) => first.map(String::from),
            "mktemp" => Some(format!("/tmp/{UNKNOWN}")),
            "which" => first.map(String::from),
            "command" => call.inner.first().cloned(),
            "ls" if call.arguments.has("-d") || operands.iter().any(|word| word.contains('*')) => {
                Some(operands.join("\n"))
            }
            "ls" => {
                let lists_hidden =
                    ["-a", "-A", "--all", "--almost-all"].iter().any(|option| call.arguments.has(option));
                let lists_repository = lists_hidden
                    && !words.iter().any(|word| word.contains(".git"))
                    && first.is_none_or(|folder| folder == ".");
                return Ok(find::anything_under(&[]) + if lists_repository { ".git\n" } else { "" });
            }
            "dirname" => first.filter(|word| !word.starts_with('$')).map(|word| {
                match word.trim_end_matches('/').rsplit_once('/') {
                    Some((above, _)) => format!("{above}{}", if above.is_empty() { "/" } else { "" }),
                    None => ".".into(),
                }
            }),
            "realpath" | "readlink" => first.and_then(|word| self.scope.path(word)).as_deref().map(shown),
            "git" if call.arguments.has("--show-toplevel") => {
                self.scope.dir.iter().flat_map(|dir| dir.ancestors()).find(|dir| dir.join(".git").exists()).map(shown)
            }
            _ => None,
        };
        Ok(line.unwrap_or(UNKNOWN.into()) + "\n")
    }
}

/// zsh ignores the case and the underscores in an option's name.
fn is_about_hidden_files(option: &str) -> bool {
    ["dotglob", "globdots"].contains(&option.to_lowercase().replace('_', "").as_str())
}

/// Puts each value in the place of a conversion, and repeats the format while values are left.
fn printf(words: &[String]) -> Result<String> {
    let Some((format, values)) = words.split_first() else { return Ok(String::new()) };
    let format = unescape(format);
    let (start, conversions) =
        format.split_once('%').map_or((&*format, Vec::new()), |(start, rest)| (start, rest.split('%').collect()));
    let mut values = values.iter();
    let mut printed = String::new();
    loop {
        printed += start;
        for conversion in &conversions {
            printed += values.next().map_or("", String::as_str);
            printed += conversion.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, after)| after);
        }
        ensure!(printed.len() <= super::MAX_EXPANDED_BYTES, super::syntax::too_much_text());
        if values.len() == 0 || conversions.is_empty() {
            return Ok(printed);
        }
    }
}
