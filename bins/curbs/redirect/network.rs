//! Adds the wrapper's call for one network command to a plan, with its filters and its body.

use std::path::Path;

use curbs::commands;
use curbs::git::Repo;

use super::calls::{self, Translation};
use super::gh::{self, Body};
use super::plan::{Step, Walk};
use super::script::{Item, Stage};
use super::words;

const CURRENT_BRANCH: [&str; 3] =
    ["git branch --show-current", "git rev-parse --abbrev-ref HEAD", "git symbolic-ref --short HEAD"];

/// What becomes of a pipeline's result.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Shown,
    /// It is shown, and its status decides whether the next command runs.
    Condition,
    Substituted,
}

impl Walk<'_> {
    /// Adds the wrapper's call for a pipeline that starts with a network command. If its answer has
    /// to be filtered, or is substituted, gives the local command that prints the result.
    pub fn network(&mut self, item: &Item, role: Role) -> Option<Option<String>> {
        let is_substituted = role == Role::Substituted;
        let (stage, mut filters) = item.stages.split_first()?;
        let Translation { mut call, raw, dir, then } = self.translation(stage)?;
        self.plan.raw_commands.push(words::line(&raw));
        let project = self.policy.project().root();
        let top = dir.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&dir);
        let is_elsewhere = top != project && call[0] != "safe-aws";
        if is_elsewhere {
            call.splice(1..1, ["-C".into(), dir.to_str()?.into()]);
        }
        let mut output = output_file(stage)?;
        while let ([before @ .., last], false) = (filters, is_substituted)
            && is_only_a_cut(last)
        {
            filters = before;
        }
        let mut reader = None;
        if call[0] == "safe-gh" {
            if let [first, rest @ ..] = filters
                && let Some(filter) = gh::jq_filter(first, &self.known, is_substituted || !rest.is_empty())
                && !call.iter().any(|word| word == "-q" || word.starts_with("--jq"))
                && commands::accepts(self.policy, &[&call[..], &["--jq".into(), filter.clone()]].concat()).is_ok()
            {
                call.extend(["--jq".into(), filter]);
                filters = rest;
            }
            if is_substituted || output.is_some() || !filters.is_empty() {
                let name = format!("{}.txt", short_hash(&call.join(" ")));
                let file = self.path(&if is_elsewhere { top } else { project }.join(gh::saved_file(&name)))?;
                call.push(format!("--save={name}"));
                let stages = [words::line(&["cat".into(), file]) + &output.take().unwrap_or_default()];
                reader = Some(
                    stages
                        .into_iter()
                        .chain(filters.iter().map(|stage| stage.text.clone()))
                        .collect::<Vec<_>>()
                        .join(" | "),
                );
                filters.iter().all(|stage| stage.document.is_none()).then_some(())?;
            }
        } else if is_substituted || output.is_some() || filters.iter().any(|stage| output_file(stage) != Some(None)) {
            return None;
        } else if filters.iter().any(|stage| stage.words.first().is_some_and(|program| program != "tail")) {
            // Without the filter, the next command would run on another condition.
            (role == Role::Shown).then_some(())?;
            let how = if call[0] == "safe-aws" { "; `--query` selects from it" } else { "" };
            self.plan.notes.push(format!("Your filter is left out, since {} keeps its answer short{how}.", call[0]));
        }
        self.end_local_line()?;
        self.plan.steps.push(Step { line: words::line(&call), call: Some(call) });
        Some(reader.or(then))
    }

    fn translation(&mut self, stage: &Stage) -> Option<Translation> {
        let count = stage.words.iter().take_while(|word| words::assignment(word).is_some()).count();
        let typed = calls::without_launcher(&stage.words[count..]);
        let mut known = self.known.clone();
        if let Some(branch) = self.current_branch(stage, typed) {
            known.extend(CURRENT_BRANCH.map(|command| (command.to_owned(), branch.clone())));
        }
        let mut values = match typed.first()?.as_str() {
            "gh" | "safe-gh" => gh::values(stage, typed, &known, &mut |body| self.keep(body))?,
            _ if stage.document.is_some() => return None,
            _ => typed.iter().map(|word| words::value(word, &known)).collect::<Option<_>>()?,
        };
        let mut variables = self.state.exported.clone();
        for (name, value) in stage.words[..count].iter().filter_map(|word| words::assignment(word)) {
            variables.push((name.into(), words::value(value, &known)?));
        }
        for (name, value) in variables {
            let flags = calls::flags_for(&values[0], &name, &value)?;
            if flags.first().is_some_and(|flag| !values.contains(flag)) {
                values.extend(flags);
            }
        }
        calls::translate(self.policy, &values, &self.dir)
    }

    /// What `$(git branch --show-current)` stands for in this command.
    fn current_branch(&self, stage: &Stage, typed: &[String]) -> Option<String> {
        CURRENT_BRANCH.iter().any(|command| stage.text.contains(command)).then_some(())?;
        if typed.iter().any(|word| word == "push" || word == "safe-push") {
            return (!stage.text.contains(':')).then(|| "HEAD".into());
        }
        // An earlier command may change the branch.
        (self.plan.steps.is_empty() && self.local.is_empty()).then_some(())?;
        Repo::open(self.policy).ok()?.branch().ok()?
    }

    /// Gets a body into a file of the project, and gives the path by which a wrapper finds it.
    fn keep(&mut self, body: Body) -> Option<String> {
        let project = self.policy.project();
        // With `-C`, the wrapper reads only files of that other project.
        self.dir.starts_with(project.root()).then_some(())?;
        let (Body::Text(source) | Body::File(source) | Body::Word(source)) = &body;
        let name = format!("{}.md", short_hash(source));
        let path = self.path(&project.root().join(".curbs").join(super::BODIES).join(&name))?;
        match body {
            Body::Text(text) => self.plan.bodies.push((name, text)),
            Body::File(file) => {
                let full = curbs::files::without_dots(&self.dir.join(&file));
                if full.starts_with(project.root()) {
                    return self.path(&full);
                }
                // A secret file must not get an innocent name.
                self.policy.secret_paths().matching(&full).is_none().then_some(())?;
                self.add_work(words::line(&["cp".into(), file, path.clone()]));
            }
            Body::Word(typed) => {
                self.add_work(format!("printf '%s' {typed} > {}", words::line(std::slice::from_ref(&path))))
            }
        }
        self.plan.uses_bodies = true;
        Some(path)
    }

    /// A path that is right in each line, wherever the agent's shell is by then.
    fn path(&self, full: &Path) -> Option<String> {
        let relative = full.strip_prefix(&self.dir).ok().filter(|_| !self.state.has_moved);
        Some(relative.unwrap_or(full).to_str()?.into())
    }
}

/// The redirection that sends a command's output to a file, if it has one. `None` for any other
/// that cannot be dropped.
pub fn output_file(stage: &Stage) -> Option<Option<String>> {
    let mut file = None;
    for (operator, target) in &stage.redirections {
        match operator.as_str() {
            _ if target == "/dev/null" || operator.starts_with('2') => {}
            ">" | ">>" | "&>" => file = Some(format!(" {operator} {target}")),
            _ => return None,
        }
    }
    Some(file)
}

/// Whether a filter only shortens the output, which a wrapper does by itself.
fn is_only_a_cut(stage: &Stage) -> bool {
    let is_option = |word: &String| word.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    matches!(stage.words.split_first(), Some((program, rest)) if (program == "head" || program == "cat") && rest.iter().all(is_option))
        && output_file(stage) == Some(None)
}

/// The same text gets the same name from the hook and from `curbs explain`.
fn short_hash(text: &str) -> String {
    hex::encode(&ring::digest::digest(&ring::digest::SHA256, text.as_bytes()).as_ref()[..4])
}
