//! Decides on a tool call: which rule matches what it would do.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use curbs::files::without_dots;
use curbs::output::words;
use curbs::policy::Policy;
use curbs::policy::guard::Rule;
use curbs::text::wildcard;

use super::arguments::Arguments;
use super::pattern::Subject;
use super::places::{Places, Target};
use super::step::{Access, DOWNLOAD, Effect, Step, UNKNOWN};
use super::{fallback, pushes, repository, shell, statements};

/// How much of a command a denial quotes.
pub const MAX_QUOTED: usize = 200;

pub enum Verdict {
    Pass,
    /// `part` is the command or file that the rule matches.
    Matched {
        rule: Box<Rule>,
        part: String,
    },
    /// Denied, because it could not be checked.
    Unchecked {
        cause: String,
    },
}

pub fn command(policy: &Policy, script: &str) -> Verdict {
    let judged = shell::steps(script, policy.project().dir()).and_then(|steps| self::steps(policy, &steps));
    judged.unwrap_or_else(|error| fallback::unchecked(policy, script, &error))
}

/// The strictest rule that matches a step.
pub fn steps(policy: &Policy, steps: &[Step]) -> Result<Verdict> {
    let clues: BTreeSet<_> = steps.iter().flat_map(Step::clues).collect();
    let operands: Vec<_> = steps.iter().flat_map(Step::operands).map(|operand| operand.text.as_str()).collect();
    let mut rules = policy.guard_rules_naming(&Vec::from_iter(clues), &operands);
    rules.sort_by_key(|rule| rule.action);
    first_match(policy, rules, steps)
}

pub fn first_match(policy: &Policy, rules: Vec<Rule>, steps: &[Step]) -> Result<Verdict> {
    if rules.is_empty() {
        return Ok(Verdict::Pass);
    }
    let places = Places::new(policy)?;
    let targets: Vec<_> = steps.iter().map(|_| OnceCell::new()).collect();
    for rule in rules {
        let paths = places.paths_of(&rule)?;
        let matches = |&at: &usize| {
            let step = &steps[at];
            let is_named = match &step.effect {
                Effect::Run { program, arguments, input, dir } => {
                    runs(&rule, program, Subject { arguments, dir: dir.as_deref() }, input)
                }
                Effect::File(access, path) => {
                    places.matches(&paths, targets[at].get_or_init(|| Target::new(*access, path)))
                }
                Effect::Print(name) => rule.prints.iter().any(|pattern| wildcard::matches_loosely(pattern, name)),
            };
            is_named && !is_excused(policy, &places, &rule, steps, at)
        };
        if let Some(step) = (0..steps.len()).find(matches).map(|at| &steps[at]) {
            return Ok(Verdict::Matched { part: describe(step, &rule), rule: Box::new(rule) });
        }
    }
    Ok(Verdict::Pass)
}

/// Whether one of the rule's `unless_…` keys makes the step at `at` harmless.
fn is_excused(policy: &Policy, places: &Places, rule: &Rule, steps: &[Step], at: usize) -> bool {
    if steps[at].output.is_some_and(|output| rule.unless_output_to.contains(&output)) {
        return true;
    }
    match &steps[at].effect {
        Effect::Run { arguments, dir, .. } => {
            let dir = dir.as_deref();
            (rule.unless_in_scratch && dir.is_some_and(|dir| places.is_scratch(dir)))
                || (rule.unless_unchanged && dir.is_some_and(|dir| loses_nothing(steps, arguments, dir)))
                || (rule.unless_unprotected && !pushes::reaches_protected(policy, &steps[..at], arguments, dir))
        }
        Effect::File(Access::Overwrite, file) => rule.unless_unchanged && repository::is_committed(file),
        _ => false,
    }
}

/// Files are judged as they are before the call. A move or a popped stash would put the only copy of some work in them.
fn loses_nothing(steps: &[Step], arguments: &Arguments, dir: &Path) -> bool {
    let moves_work = |step: &Step| match &step.effect {
        Effect::File(access, _) => *access == Access::Move,
        Effect::Run { program, arguments, .. } => {
            ["mv", "rename"].contains(&program.as_str())
                || arguments.operands.iter().any(|operand| operand.text == "pop")
        }
        Effect::Print(_) => false,
    };
    !steps.iter().any(moves_work) && repository::names_only_unchanged_files(arguments, dir)
}

/// Whether the rule forbids running this program with these arguments and this input.
pub fn runs(rule: &Rule, program: &str, subject: Subject, input: &str) -> bool {
    let is_any = |patterns: &[String]| patterns.iter().any(|pattern| subject.is_command(program, pattern));
    let sends_statement = || {
        statements::sent_by(subject.arguments, input)
            .iter()
            .any(|arguments| rule.statements.iter().any(|pattern| Subject { arguments, dir: None }.matches(pattern)))
    };
    (is_any(&rule.commands) || (is_any(&rule.clients) && sends_statement()))
        && !subject.arguments.is_rehearsal()
        && !rule.unless.iter().any(|pattern| subject.matches(pattern))
}

/// Of a command's arguments only those that the rule itself spells are quoted, so no secret is.
fn describe(step: &Step, rule: &Rule) -> String {
    let text = match &step.effect {
        Effect::Run { program, .. } if program == DOWNLOAD => "running a download".into(),
        Effect::Run { program, .. } => {
            let terms = || rule.commands.iter().flat_map(|pattern| pattern.split([' ', '|']));
            let is_spelled = |word: &str| {
                terms().any(|term| term == word || (term.ends_with("-*") && wildcard::matches_loosely(term, word)))
            };
            let mut quoted = vec![program.as_str()];
            quoted.extend(step.words.iter().skip(1).map(|word| if is_spelled(word) { word } else { "…" }));
            quoted.dedup();
            quoted.join(" ")
        }
        Effect::Print(name) => format!("printing ${name}"),
        Effect::File(access, path) => {
            let verb = match access {
                Access::Read => "reading",
                Access::Write => "writing",
                Access::Move => "moving",
                Access::Delete => "deleting",
                Access::Overwrite => "losing",
                Access::ChangeModes => "changing the modes in",
            };
            format!("{verb} {}", without_dots(path).display())
        }
    };
    words::clip(&text.replace(UNKNOWN, "…"), MAX_QUOTED)
}
