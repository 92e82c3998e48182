//! Follows a command, once its words are known, into the commands that it runs.

use std::sync::Arc;

use anyhow::Result;
use curbs::policy::guard::programs::{Language, Place};

use super::{Shell, Streams};
use crate::guard::arguments::Call;
use crate::guard::repository;
use crate::guard::step::{DOWNLOAD, Effect, UNKNOWN};

impl Shell {
    pub(super) fn run(&mut self, words: &[String], streams: &Streams) -> Result<String> {
        let Some((program, rest)) = words.split_first() else { return Ok(String::new()) };
        self.spend(words.iter().map(String::len).sum())?;
        // A function does not hide the program of its name, which `command` or `sudo` would still run.
        let from_function = self.call_function(program, rest, streams)?;
        let call = Call::new(program, rest);
        let words: Arc<[String]> = words.into();
        if let Some(printed) = self.builtin(&call, rest, streams)? {
            self.record_run(&call, &words, streams)?;
            return Ok(printed);
        }
        if let Some(subcommand) = call.name.strip_prefix("git-") {
            self.deeper(|shell| shell.run(&[&["git".into(), subcommand.into()], rest].concat(), streams))?;
        }
        let printed = self.deeper(|shell| shell.subshell(|shell| shell.program(&call, &words, streams)))?;
        Ok(from_function.unwrap_or(printed))
    }

    fn program(&mut self, call: &Call, words: &Arc<[String]>, streams: &Streams) -> Result<String> {
        call.directories().for_each(|dir| self.scope.change_dir(dir));
        let moved_by = |(option, variable)| call.arguments.has(option) || self.scope.variables.contains_key(variable);
        if call.name == "git" && [("--git-dir", "GIT_DIR"), ("--work-tree", "GIT_WORK_TREE")].into_iter().any(moved_by)
        {
            (self.scope.dir, self.scope.dir_if_cd_failed) = (None, None);
        }
        self.record_run(call, words, streams)?;
        if call.is_inert() {
            return self.printed_by(call, words, streams);
        }
        self.touch_files(call, words, streams)?;
        let entry = call.entry();
        self.scope.enter(entry.place);
        for script in call.arguments.values(&entry.script) {
            self.script(script, streams)?;
        }
        for code in call.arguments.values(&entry.code) {
            self.code(code, words, streams)?;
        }
        if entry.runs_tools {
            self.record_tool(call, words, streams)?;
        }
        let runs_input = call.inner.first().is_none_or(|file| file == "-" || file == "/dev/stdin");
        match (call.name, entry.language) {
            ("find", _) => self.find(words, streams),
            ("fd" | "fdfind", _) => self.fd(call, streams),
            ("xargs" | "parallel", _) => self.xargs(call, streams),
            ("git", _) if call.arguments.has("-c") => self.git_alias(call, words, streams),
            (_, Some(Language::Shell)) if call.arguments.has("-c") => {
                self.scope.arguments = call.inner.get(2..).unwrap_or_default().into();
                self.script(call.inner.first().map_or("", String::as_str), streams)
            }
            (_, Some(Language::Shell)) if runs_input || call.arguments.has("-s") => self.run_input(streams),
            (_, Some(Language::Other)) if call.arguments.has_any(&entry.code) => Ok(UNKNOWN.into()),
            _ if entry.is_interpreter()
                && runs_input
                && call.operands().is_empty()
                && !call.arguments.has_any(&entry.code)
                && streams.input.trim() == DOWNLOAD =>
            {
                self.run_input(streams)
            }
            (_, Some(Language::Other)) if runs_input => {
                self.code(&streams.input, words, streams).map(|()| UNKNOWN.into())
            }
            ("ssh", _) if runs_input => self.run_input(streams),
            _ if call.inner.is_empty() => self.printed_by(call, words, streams),
            _ if entry.joins => self.script(&call.inner.join(" "), streams),
            _ => self.run_with_variables(call.inner, streams),
        }
    }

    fn record_run(&mut self, call: &Call, words: &Arc<[String]>, streams: &Streams) -> Result<()> {
        // A folder on another machine says nothing about the files here, unless it is a temporary one.
        let dir = self.scope.dir.clone().filter(|dir| self.scope.place == Place::Here || dir.starts_with("/tmp"));
        // Only git's rules ask where a command runs.
        let other_dir = self.scope.dir_if_cd_failed.clone().filter(|_| call.name == "git");
        // Branches that were meant for another repository are seldom in this one.
        let other_dir = other_dir.filter(|dir| !repository::names_only_absent_branches(&call.arguments, dir));
        for dir in [dir].into_iter().chain(other_dir.map(Some)) {
            let mut arguments = call.arguments.clone();
            arguments.environments = self.scope.environments();
            let run = Effect::Run { program: call.name.into(), arguments, input: streams.input.clone(), dir };
            self.record(words, streams.output, run)?;
        }
        let printed = call.operands().into_iter().filter(|_| call.name == "printenv");
        printed.map(String::from).try_for_each(|name| self.record(words, streams.output, Effect::Print(name)))
    }

    /// `pnpm prisma …` runs prisma. `pnpm rm` is pnpm's own, so the tool's files are not looked at.
    fn record_tool(&mut self, call: &Call, words: &Arc<[String]>, streams: &Streams) -> Result<()> {
        let first = call.operands().first().and_then(|tool| words.iter().skip(1).position(|word| word == tool));
        first.map_or(Ok(()), |at| self.record_run(&Call::new(&words[at + 1], &words[at + 2..]), words, streams))
    }

    fn run_input(&mut self, streams: &Streams) -> Result<String> {
        self.script(&streams.input, &Streams { input: Arc::default(), output: streams.output })
    }

    /// Runs what follows the `NAME=VALUE` words of `env` or `sudo`.
    fn run_with_variables(&mut self, mut words: &[String], streams: &Streams) -> Result<String> {
        while let Some((word, rest)) = words.split_first() {
            match word.split_once('=') {
                Some((name, value)) => self.scope.set(name, value),
                None if word == UNKNOWN || word == "-" => {}
                None => break,
            }
            words = rest;
        }
        self.run(words, streams)
    }

    pub(super) fn xargs(&mut self, call: &Call, streams: &Streams) -> Result<String> {
        let mut halves = call.inner.splitn(2, |word| word == ":::");
        let command = halves.next().unwrap_or_default();
        let input = halves.next().map_or_else(|| streams.input.replace('\0', "\n"), |items| items.join("\n"));
        let input = if input.trim().is_empty() { UNKNOWN } else { &input };
        let streams = Streams { input: Arc::default(), output: streams.output };
        let braces = command.iter().any(|word| word.contains("{}")).then_some("{}");
        let Some(mark) = call.arguments.value("-I").or(braces).filter(|mark| !mark.is_empty()) else {
            let items = shlex::split(input).unwrap_or_default();
            return if command.is_empty() {
                Ok(items.join(" "))
            } else {
                self.run(&[command, &items].concat(), &streams)
            };
        };
        input.lines().map(|item| self.run_for(command, mark, item, &streams)).collect()
    }

    /// Runs a command with `item` in place of each `mark`.
    pub(super) fn run_for(&mut self, command: &[String], mark: &str, item: &str, streams: &Streams) -> Result<String> {
        self.spend(command.iter().map(|word| word.matches(mark).count() * item.len()).sum())?;
        self.run(&command.iter().map(|word| word.replace(mark, item)).collect::<Vec<_>>(), streams)
    }

    /// `git -c alias.p='push -f' p` runs `git push -f`.
    fn git_alias(&mut self, call: &Call, words: &[String], streams: &Streams) -> Result<String> {
        let name = call.arguments.operands.first().map_or("", |operand| operand.text.as_str());
        let setting = format!("alias.{name}=");
        let Some(body) = words.iter().find_map(|word| word.strip_prefix(&setting)) else { return Ok(UNKNOWN.into()) };
        let rest = curbs::output::words::command(words.iter().skip_while(|word| *word != name).skip(1));
        let script = body.strip_prefix('!').map_or_else(|| format!("git {body}"), String::from);
        self.script(&format!("{script} {rest}"), streams)
    }
}
