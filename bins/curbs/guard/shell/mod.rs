//! Follows a shell script without running it, and lists what it would do.
//!
//! Every branch is taken. Each construct gives the text that it would print, where that is plain to
//! see, so that pipes and substitutions can be followed; [`UNKNOWN`] stands for the rest.

mod builtins;
mod code;
mod commands;
mod dialects;
mod files;
mod filters;
mod find;
mod folders;
mod scope;
mod selection;
mod simple;
mod syntax;
mod transfers;
mod words;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use brush_parser::ast::{self, Command, CompoundCommand, CompoundList, ExtendedTestExpr};
use curbs::policy::guard::Destination;

pub use files::patched_files;
use scope::Scope;
pub use syntax::{OverLimit, word as pieces_of_word};

use super::step::{Effect, Step, UNKNOWN};

/// An agent runs the command when its hook times out, so the guard gives up first.
const DEADLINE: Duration = Duration::from_secs(2);
const MAX_STEPS: usize = 20_000;
const MAX_EXPANDED_BYTES: usize = 32 << 20;
/// More than the parser takes for one level of nesting, even unoptimised. Only what is used costs memory.
const STACK_PER_LEVEL: usize = 48 << 10;

/// What `script` would do if it started in `dir`.
pub fn steps(script: &str, dir: &Path) -> Result<Vec<Step>> {
    steps_of_bash(script, dir).or_else(|error| {
        if error.is::<OverLimit>() {
            return Err(error);
        }
        let respelled = steps_of_bash(&dialects::as_bash(script), dir);
        respelled.map_err(|second| if second.is::<OverLimit>() { second } else { error })
    })
}

fn steps_of_bash(script: &str, dir: &Path) -> Result<Vec<Step>> {
    let levels = syntax::openers(script)? + 4 * syntax::MAX_DEPTH;
    let (script, dir) = (script.to_owned(), dir.to_owned());
    let (sender, receiver) = mpsc::channel();
    let follow = move || {
        let mut shell = Shell { scope: Scope::at(dir.clone()), start: dir, levels, ..Shell::default() };
        sender.send(shell.script(&script, &Streams::default()).map(|_| shell.steps))
    };
    std::thread::Builder::new()
        .stack_size(levels * STACK_PER_LEVEL)
        .spawn(follow)
        .context("cannot start the parser")?;
    match receiver.recv_timeout(DEADLINE) {
        Ok(steps) => steps,
        Err(mpsc::RecvTimeoutError::Timeout) => bail!(OverLimit("takes too long to parse".into())),
        Err(mpsc::RecvTimeoutError::Disconnected) => bail!("the guard crashed"),
    }
}

#[derive(Default)]
struct Shell {
    scope: Scope,
    steps: Vec<Step>,
    /// The folder that the script starts in.
    start: PathBuf,
    /// Where the shell was before a `cd` that may fail, in the current chain of `&&` and `||`.
    left_by_failing_cd: Option<PathBuf>,
    in_condition: bool,
    /// The files that the script has copied, and those whose presence it has tested.
    backed_up: Vec<PathBuf>,
    tested: Vec<PathBuf>,
    /// The variables that the current command's words take from the environment.
    inherited: Vec<String>,
    /// The functions that are being followed, which are not entered again.
    calling: Vec<Rc<CompoundCommand>>,
    depth: usize,
    expanded_bytes: usize,
    /// How much nesting the stack has room for.
    levels: usize,
}

#[derive(Clone, Default)]
struct Streams {
    input: Arc<str>,
    output: Option<Destination>,
}

impl Streams {
    fn to(&self, destination: Destination) -> Self {
        Self { input: self.input.clone(), output: Some(destination) }
    }
}

impl Shell {
    fn script(&mut self, text: &str, streams: &Streams) -> Result<String> {
        ensure!(syntax::openers(text)? <= self.levels, syntax::too_deep());
        self.spend(text.len())?;
        // A script inside another, as after `zsh -c`, is only whole once its quotes are gone.
        let program = syntax::program(text).or_else(|error| {
            let respelled = (self.depth > 0 && !error.is::<OverLimit>()).then(|| dialects::as_bash(text));
            let fits = |text: &String| syntax::openers(text).is_ok_and(|count| count <= self.levels);
            respelled.filter(fits).and_then(|text| syntax::program(&text).ok()).ok_or(error)
        })?;
        self.lists(&program.complete_commands, streams)
    }

    fn lists<'a>(&mut self, lists: impl IntoIterator<Item = &'a CompoundList>, streams: &Streams) -> Result<String> {
        self.deeper(|shell| {
            lists.into_iter().flat_map(|list| &list.0).map(|item| shell.chain(&item.0, streams)).collect()
        })
    }

    fn pipeline(&mut self, commands: &[Command], streams: &Streams) -> Result<String> {
        let [first @ .., last] = commands else { return Ok(String::new()) };
        if first.is_empty() {
            return self.command(last, streams);
        }
        let logs_in = matches!(last, Command::Simple(command) if simple::reads_password(command));
        let mut piped =
            streams.to(if logs_in { Destination::Argument } else { streams.output.unwrap_or(Destination::Pipe) });
        let mut source = self.steps.len();
        let mut follow = |command, streams: &Streams| {
            let start = self.steps.len();
            let printed = self.subshell(|shell| shell.command(command, streams))?;
            source = self.filter(source, start)?;
            anyhow::Ok(printed)
        };
        for command in first {
            piped.input = follow(command, &piped)?.into();
        }
        follow(last, &Streams { input: piped.input, output: streams.output })
    }

    fn command(&mut self, command: &Command, streams: &Streams) -> Result<String> {
        match command {
            Command::Simple(simple) => self.simple(simple, streams),
            Command::Compound(compound, redirects) => {
                let redirects = redirects.iter().flat_map(|list| &list.0);
                let streams = self.redirect(redirects, &Arc::default(), streams)?;
                self.compound(compound, &streams)
            }
            Command::Function(ast::FunctionDefinition { fname, body }) => {
                self.scope.functions.insert(fname.value.clone(), Rc::new(body.0.clone()));
                // It may be called in a way that cannot be followed.
                self.subshell(|shell| shell.call_function(&fname.value, &[UNKNOWN.into()], streams))?;
                Ok(String::new())
            }
            Command::ExtendedTest(test, _) => self.test(&test.expr, &streams.to(Destination::Nowhere)),
        }
    }

    fn compound(&mut self, compound: &CompoundCommand, streams: &Streams) -> Result<String> {
        let unseen = streams.to(Destination::Nowhere);
        match compound {
            CompoundCommand::BraceGroup(group) => self.lists([&group.list], streams),
            CompoundCommand::Subshell(group) => self.subshell(|shell| shell.lists([&group.list], streams)),
            CompoundCommand::ForClause(clause) => self.for_loop(clause, streams),
            CompoundCommand::ArithmeticForClause(clause) => self.lists([&clause.body.list], streams),
            CompoundCommand::WhileClause(clause) if clause.0.to_string().contains("read ") => {
                let mut lines: Vec<_> = streams.input.lines().collect();
                if lines.is_empty() {
                    lines.push(UNKNOWN);
                }
                let once = |line: &str| {
                    self.lists([&clause.0, &clause.1.list], &Streams { input: line.into(), output: streams.output })
                };
                lines.into_iter().map(once).collect()
            }
            CompoundCommand::WhileClause(clause) | CompoundCommand::UntilClause(clause) => {
                self.lists([&clause.0, &clause.1.list], streams)
            }
            CompoundCommand::IfClause(clause) => {
                let outer = std::mem::replace(&mut self.in_condition, true);
                let printed = self.lists([&clause.condition], streams);
                self.in_condition = outer;
                let others =
                    clause.elses.iter().flatten().flat_map(|other| other.condition.iter().chain([&other.body]));
                Ok(printed? + &self.lists([&clause.then].into_iter().chain(others), streams)?)
            }
            CompoundCommand::CaseClause(clause) => {
                self.text(&clause.value.value, &unseen)?;
                self.lists(clause.cases.iter().filter_map(|case| case.cmd.as_ref()), streams)
            }
            CompoundCommand::Arithmetic(sum) => self.document(&sum.expr.value, &unseen).map(|_| String::new()),
            CompoundCommand::Coprocess(process) => self.deeper(|shell| shell.command(&process.body, streams)),
        }
    }

    fn for_loop(&mut self, clause: &ast::ForClauseCommand, streams: &Streams) -> Result<String> {
        let mut values = Vec::new();
        for word in clause.values.iter().flatten() {
            values.extend(self.fields(&word.value, &streams.to(Destination::Argument))?);
        }
        if values.is_empty() {
            values.push(UNKNOWN.into());
        }
        let mut printed = String::new();
        for value in values {
            self.scope.set(&clause.variable_name, &value);
            printed += &self.lists([&clause.body.list], streams)?;
        }
        Ok(printed)
    }

    fn test(&mut self, test: &ExtendedTestExpr, streams: &Streams) -> Result<String> {
        use ExtendedTestExpr::{And, BinaryTest, Not, Or, Parenthesized, UnaryTest};
        self.deeper(|shell| match test {
            And(left, right) | Or(left, right) => shell.test(left, streams).and_then(|_| shell.test(right, streams)),
            Not(inner) | Parenthesized(inner) => shell.test(inner, streams),
            UnaryTest(_, word) => shell.text(&word.value, streams).inspect(|file| shell.note_tested(file)),
            BinaryTest(_, left, right) => {
                shell.text(&left.value, streams).and_then(|_| shell.text(&right.value, streams))
            }
        })?;
        Ok(String::new())
    }

    /// Gives `None` if there is no such function to enter.
    fn call_function(&mut self, name: &str, arguments: &[String], streams: &Streams) -> Result<Option<String>> {
        let is_open = |body: &&Rc<_>| self.calling.iter().any(|open| Rc::ptr_eq(open, body));
        let Some(body) = self.scope.functions.get(name).filter(|body| !is_open(body)).cloned() else {
            return Ok(None);
        };
        let outer = std::mem::replace(&mut self.scope.arguments, arguments.into());
        self.calling.push(body.clone());
        let printed = self.compound(&body, streams);
        self.calling.pop();
        self.scope.arguments = outer;
        printed.map(Some)
    }

    fn subshell<T>(&mut self, follow: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = (self.scope.clone(), self.left_by_failing_cd.take());
        let result = follow(self);
        (self.scope, self.left_by_failing_cd) = outer;
        result
    }

    fn deeper<T>(&mut self, follow: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        ensure!(self.depth < syntax::MAX_DEPTH, syntax::too_deep());
        self.depth += 1;
        let result = follow(self);
        self.depth -= 1;
        result
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.expanded_bytes += bytes;
        ensure!(self.expanded_bytes <= MAX_EXPANDED_BYTES, syntax::too_much_text());
        Ok(())
    }

    fn record(&mut self, words: &Arc<[String]>, output: Option<Destination>, effect: Effect) -> Result<()> {
        ensure!(self.steps.len() < MAX_STEPS, OverLimit(format!("has over {MAX_STEPS} commands and files")));
        self.steps.push(Step { words: words.clone(), output, effect });
        Ok(())
    }
}
