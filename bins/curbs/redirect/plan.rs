//! Walks through a command line, and lists the lines that do the same from inside a sandbox.
//!
//! Local commands stay together as typed. Each line runs in a new shell, so a later line repeats
//! the `cd` and the assignments that it depends on.

use std::path::PathBuf;

use curbs::policy::Policy;

use super::calls;
use super::network::{Role, output_file};
use super::script::{self, Item, Join, Stage};
use super::words::{self, Known};

/// A loop over more values than this is not written out.
const MAX_ROUNDS: usize = 10;

#[derive(Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    pub notes: Vec<String>,
    /// The name and text of each file to keep under `.curbs/`.
    pub bodies: Vec<(String, String)>,
    /// Whether a line names a file there.
    pub uses_bodies: bool,
    /// Each network command that was typed.
    pub raw_commands: Vec<String>,
}

pub struct Step {
    pub line: String,
    /// Its words, if it calls a wrapper.
    pub call: Option<Vec<String>>,
}

/// `None` if there is no exact way.
pub fn of(policy: &Policy, script: &str) -> Option<Plan> {
    let dir = policy.project().dir().to_owned();
    let mut walk =
        Walk { policy, dir, plan: Plan::default(), known: Known::new(), state: State::default(), local: Vec::new() };
    // safe-git does not write that file, so the line would use an older one.
    (!script.contains("FETCH_HEAD")).then_some(())?;
    walk.items(&script::parse(script)?)?;
    walk.end_local_line()?;
    walk.plan.steps.iter().any(|step| step.call.is_some()).then_some(walk.plan)
}

/// Whether a network command stands in a `$(…)` of this pipeline.
pub fn substitutes_network(item: &Item) -> bool {
    item.stages.iter().flat_map(|stage| &stage.words).flat_map(|word| words::substitutions(word)).any(runs_network)
}

fn runs_network(substitution: &str) -> bool {
    let items = script::parse(&substitution[2..substitution.len() - 1]).unwrap_or_default();
    items.iter().flat_map(|item| &item.stages).any(is_network)
}

fn is_network(stage: &Stage) -> bool {
    let command = stage.words.iter().skip_while(|word| words::assignment(word).is_some());
    let values: Vec<_> = command.map(|word| words::value(word, &Known::new()).unwrap_or(word.clone())).collect();
    !stage.is_compound && calls::needs_network(&values)
}

/// What the line has done to its shell so far.
#[derive(Default)]
pub struct State {
    /// The commands that set up a new shell in the same way, each with the variable that it sets.
    setup: Vec<(Option<String>, String)>,
    /// How many of those came before the local line that is being gathered.
    inherited: usize,
    /// The variables whose values a new shell could not get again, and how many are from earlier lines.
    fleeting: Vec<String>,
    lost: usize,
    /// The exported variables that would steer a network command.
    pub exported: Vec<(String, String)>,
    /// For each variable that holds a saved answer, the `$(…)` that reads it. An agent may prompt for
    /// the assignment, so this stands in the variable's place wherever it can.
    answers: Known,
    /// Whether there has been a `cd`.
    pub has_moved: bool,
    /// Whether the local line does more than set up its shell.
    has_work: bool,
}

pub struct Walk<'a> {
    pub policy: &'a Policy,
    pub plan: Plan,
    pub dir: PathBuf,
    pub known: Known,
    pub state: State,
    /// The local pipelines since the last wrapper call.
    pub local: Vec<Item>,
}

impl Walk<'_> {
    fn items(&mut self, items: &[Item]) -> Option<()> {
        let mut rest = items;
        while let [item, after @ ..] = rest {
            rest = after;
            let first = &item.stages[0];
            if is_network(first) {
                (item.join != Join::Or).then_some(())?;
                let decides_next = rest.first().is_some_and(|next| next.join != Join::Then);
                match self.network(item, if decides_next { Role::Condition } else { Role::Shown })? {
                    // What follows depends on this local command, and stays on its line.
                    Some(reader) => self.add_work(reader),
                    None => rest = self.skip_fallbacks(rest),
                }
            } else if first.body.as_deref().is_some_and(super::has_network_command) {
                (item.join != Join::Or && item.stages.len() == 1).then_some(())?;
                self.unroll(first)?;
            } else {
                self.local(item.clone())?;
            }
        }
        Some(())
    }

    /// The model sees a failure itself, and needs no `|| echo failed`.
    fn skip_fallbacks<'i>(&mut self, mut rest: &'i [Item]) -> &'i [Item] {
        while let [fallback @ Item { join: Join::Or, .. }, after @ ..] = rest {
            if !is_only_a_report(fallback) {
                self.plan.notes.push(format!("If the wrapper fails, you meant to go on with: {}", fallback.text));
            }
            rest = after;
        }
        rest
    }

    fn unroll(&mut self, stage: &Stage) -> Option<()> {
        let body = stage.body.as_deref()?;
        let [keyword, name, in_word, values @ ..] = &stage.words[..stage.words.iter().position(|word| word == "do")?]
        else {
            return None;
        };
        (keyword == "for"
            && in_word == "in"
            && stage.redirections.iter().all(|(_, to)| to == "1" || to == "/dev/null"))
        .then_some(())?;
        let items = script::parse(body)?;
        // A loop that waits for something, and leaves when it is there, has no one order of lines.
        stage.words.iter().all(|word| word != "break" && word != "continue").then_some(())?;
        if !mentions(body, name) {
            self.plan.notes.push("That is one round of your loop; repeat it as needed.".into());
            return self.items(&items);
        }
        (values.len() <= MAX_ROUNDS).then_some(())?;
        for value in values {
            words::value(value, &self.known).filter(|value| !value.contains(['*', '?']))?;
            self.items(&script::parse(&format!("{name}={value}"))?)?;
            self.items(&items)?;
        }
        Some(())
    }

    fn local(&mut self, mut item: Item) -> Option<()> {
        let (typed, mut is_repeatable) = (item.clone(), true);
        for substitution in
            typed.stages.iter().flat_map(|stage| &stage.words).flat_map(|word| words::substitutions(word))
        {
            if !runs_network(substitution) {
                is_repeatable = false;
                continue;
            }
            let inner = script::parse(&substitution[2..substitution.len() - 1])?;
            let (call, fallbacks) = inner.split_first()?;
            let is_simple = fallbacks.iter().all(|next| next.join == Join::Or && is_only_a_report(next));
            (is_simple && item.join != Join::Or && !typed.stages[0].is_compound).then_some(())?;
            let reader = self.network(call, Role::Substituted)??;
            item.text = item.text.replacen(substitution, &format!("$({reader})"), 1);
        }
        for word in typed.stages.iter().filter(|stage| !stage.is_compound).flat_map(|stage| &stage.words) {
            item.text = item.text.replacen(word, &words::with_variables_replaced(word, &self.state.answers), 1);
        }
        let stage = &typed.stages[0];
        let is_alone = typed.stages.len() == 1 && !stage.is_compound && typed.join != Join::Or;
        match stage.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["cd", target] if is_alone => {
                let target = words::value(target, &self.known).filter(|target| target != "-")?;
                self.dir = curbs::files::without_dots(&self.dir.join(target));
                self.state.has_moved = true;
                // An agent's shell may keep its folder between calls, so only a full path is right in both cases.
                self.state.setup.push((None, words::line(&["cd".into(), self.dir.to_str()?.into()])));
            }
            ["cd" | "pushd" | "popd", ..] => return None,
            ["export", word] if is_alone && is_repeatable => {
                let (name, value) = words::assignment(word)?;
                self.remember(name, value);
                if ["GH_", "GITHUB_", "GIT_", "AWS_"].iter().any(|start| name.starts_with(start)) {
                    self.state.exported.push((name.into(), self.known.get(name)?.clone()));
                }
                self.state.setup.push((None, item.text.clone()));
            }
            ["source" | "." | "set", ..] if is_alone && is_repeatable => {
                self.state.setup.push((None, item.text.clone()))
            }
            [word] if is_alone && words::assignment(word).is_some() => {
                let (name, value) = words::assignment(word)?;
                self.remember(name, value);
                if is_repeatable || self.known.contains_key(name) {
                    self.state.setup.push((Some(name.into()), item.text.clone()));
                    let answer = words::assignment(&item.text)?.1.trim_matches('"');
                    if substitutes_network(&typed) && words::substitutions(answer) == [answer] {
                        self.state.answers.insert(name.into(), answer.into());
                        self.state.inherited = self.state.setup.len();
                        return Some(());
                    }
                } else {
                    self.state.fleeting.push(name.into());
                    self.state.has_work = true;
                }
            }
            _ => {
                // An assignment among these may or may not happen.
                for (name, _) in
                    typed.stages.iter().flat_map(|stage| &stage.words).filter_map(|word| words::assignment(word))
                {
                    self.known.remove(name);
                    self.state.answers.remove(name);
                }
                self.state.has_work = true;
            }
        }
        self.local.push(item);
        Some(())
    }

    fn remember(&mut self, name: &str, typed: &str) {
        self.state.answers.remove(name);
        // The value of an assignment is not split, as if it stood in quotes.
        let quoted = if typed.starts_with("$(") { format!("\"{typed}\"") } else { typed.into() };
        match words::value(&quoted, &self.known) {
            Some(value) => self.known.insert(name.into(), value),
            None => self.known.remove(name),
        };
    }

    pub fn add_work(&mut self, text: String) {
        self.local.push(Item { join: Join::And, text, documents: String::new(), stages: Vec::new() });
        self.state.has_work = true;
    }

    pub fn end_local_line(&mut self) -> Option<()> {
        let (state, items) = (&mut self.state, std::mem::take(&mut self.local));
        if std::mem::take(&mut state.has_work) {
            let mut line = joined(&items);
            state.fleeting[..state.lost].iter().all(|name| !mentions(&line, name)).then_some(())?;
            // A variable that the line sets first thing needs no earlier value.
            let set_first = words::assignment(&items[0].text).filter(|(name, value)| {
                items[0].stages.first().is_some_and(|stage| stage.words.len() == 1) && !mentions(value, name)
            });
            let (mut start, mut settled) = (String::new(), Vec::from_iter(set_first.map(|(name, _)| name.to_owned())));
            for (name, command) in state.setup[..state.inherited].iter().rev() {
                let is_needed =
                    |name: &String| (mentions(&line, name) && !settled.contains(name)) || mentions(&start, name);
                if name.as_ref().is_none_or(is_needed) {
                    start = format!("{command} && {start}");
                    settled.extend(name.clone());
                }
            }
            line.insert_str(0, &start);
            self.plan.steps.push(Step { line, call: None });
        }
        (state.inherited, state.lost) = (state.setup.len(), state.fleeting.len());
        Some(())
    }
}

/// Pipelines as one line. A here-document's body follows the end of the line that names it.
fn joined(items: &[Item]) -> String {
    let (mut line, mut documents) = (String::new(), String::new());
    for item in items {
        line += &match item.join {
            _ if line.is_empty() => String::new(),
            Join::Then if documents.is_empty() => "; ".into(),
            Join::Then => format!("\n{}", std::mem::take(&mut documents)),
            Join::And => " && ".into(),
            Join::Or => " || ".into(),
        };
        line += &item.text;
        documents += &item.documents;
    }
    format!("{line}\n{documents}").trim_end().into()
}

fn is_only_a_report(item: &Item) -> bool {
    matches!(&item.stages[..], [stage] if output_file(stage) == Some(None)
        && stage.words.first().is_some_and(|program| matches!(program.as_str(), "true" | ":" | "echo" | "printf" | "exit")))
}

fn mentions(text: &str, variable: &str) -> bool {
    let follows = |(at, name): (usize, &str)| {
        !text[at + name.len()..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
    };
    text.match_indices(&format!("${variable}")).any(follows)
        || text.match_indices(&format!("${{{variable}")).any(follows)
}
