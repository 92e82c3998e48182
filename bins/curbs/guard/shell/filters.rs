//! How much of its input a text filter lets through, so that listing the names in a `.env` is not reading it.

use anyhow::Result;
use curbs::policy::guard::Destination;

use super::Shell;
use crate::guard::arguments::Arguments;
use crate::guard::step::{Effect, Step};

/// How the names of settings end whose values are no secret.
const PLAIN_SETTINGS: &str = "PORT HOST HOSTNAME BASE_URL ENV MODE MODEL PROVIDER REGION VERSION LEVEL DEBUG \
                              TIMEOUT ENABLE ENABLED DISABLE DISABLED DIR";
/// Options with which grep prints lines that do not hold the very text that it was given.
const WIDENS_SEARCH: &str = "-v --invert-match -i --ignore-case -S --smart-case -A -B -C -z -f --file --context \
                             --after-context --before-context --passthru";

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    /// A count, a digest, or the names without their values.
    NoValues,
    /// The lines of settings such as `PORT`.
    PlainSettings,
    /// Any of its lines.
    Lines,
}

/// Gives `None` for a program that may do more with its input than print it.
pub fn shown_by(program: &str, arguments: &Arguments) -> Option<Shown> {
    let has = |options: &str| options.split(' ').any(|option| arguments.has(option));
    // The `=` of `-d=` is read as joining an empty value.
    let splits_at_equals = |option| matches!(arguments.value(option), Some("" | "="));
    let script = || scripts(arguments).next().unwrap_or_default();
    let no_values_if = |hides| if hides { Shown::NoValues } else { Shown::Lines };
    Some(match program {
        "wc" | "sha256sum" | "shasum" | "md5sum" => Shown::NoValues,
        "cut" => no_values_if(splits_at_equals("-d") && arguments.value("-f") == Some("1") && !has("--complement")),
        "awk" => {
            let script = script().replace(' ', "");
            no_values_if(splits_at_equals("-F") && script.strip_suffix("{print$1}").is_some_and(|s| !s.contains('{')))
        }
        "sed" => no_values_if(replaces_values(script())),
        "jq" => no_values_if(["keys", "keys[]"].contains(&script().rsplit('|').next().unwrap_or_default().trim())),
        "grep" | "egrep" | "rg" => match () {
            () if has("-q --quiet -c --count") => Shown::NoValues,
            () if has("-o") && scripts(arguments).all(matches_only_names) => Shown::NoValues,
            () if searched_names(arguments).all(is_plain_setting) && !has(WIDENS_SEARCH) => Shown::PlainSettings,
            () => Shown::Lines,
        },
        "cat" | "head" | "tail" | "sort" | "uniq" | "tr" => Shown::Lines,
        _ => return None,
    })
}

impl Shell {
    /// Takes account of a pipeline's latest command, whose steps start at `start`. Its input comes
    /// from the steps since `source`. Gives where the next command's input comes from.
    pub(super) fn filter(&mut self, source: usize, start: usize) -> Result<usize> {
        let (earlier, latest) = self.steps.split_at_mut(start);
        let [Step { words, output, effect: Effect::Run { program, arguments, .. } }, ..] = latest else {
            return Ok(start);
        };
        let Some(shown) = shown_by(program, arguments) else { return Ok(start) };
        for step in &mut earlier[source..] {
            let is_hidden = match step.effect {
                // A program that is no filter may send the file elsewhere, as `curl -d @.env` does.
                Effect::File(..) => shown != Shown::Lines && step.words.first().is_some_and(|name| is_filter(name)),
                // Only a file is sure to have one setting to a line.
                _ => shown == Shown::NoValues,
            };
            if is_hidden {
                step.output = Some(Destination::Nowhere);
            }
        }
        let searches = shown == Shown::Lines && ["grep", "egrep", "rg"].contains(&&**program) && !arguments.has("-v");
        if searches && earlier.get(source).is_some_and(lists_variables) {
            let glob = |name: &str| if name.contains('_') { name.into() } else { format!("*_{name}") };
            let (names, words, output) = (Vec::from_iter(searched_names(arguments).map(glob)), words.clone(), *output);
            names.into_iter().try_for_each(|name| self.record(&words, output, Effect::Print(name)))?;
        }
        Ok(source)
    }
}

/// Whether a search could let this line through.
pub fn may_keep(search: &Arguments, line: &str) -> bool {
    let is_found = |pattern: &str| {
        let plain = if search.has("-F") { regex::escape(pattern) } else { pattern.replace(r"\|", "|") };
        let whole = if search.has("-x") { format!("^(?:{plain})$") } else { plain };
        regex::Regex::new(&whole.replace(r"\(", "(").replace(r"\)", ")"))
            .ok()
            .map(|regex| regex.is_match(line.trim_end()))
    };
    let found: Option<Vec<bool>> = scripts(search).map(is_found).collect();
    found.is_none_or(|found| found.contains(&true) != (search.has("-v") || search.has("--invert-match")))
}

fn is_filter(program: &str) -> bool {
    shown_by(program, &Arguments::default()).is_some()
}

fn lists_variables(step: &Step) -> bool {
    step.output != Some(Destination::Nowhere) && matches!(&*step.words, [only] if only == "env" || only == "printenv")
}

/// A filter's scripts or patterns.
fn scripts(arguments: &Arguments) -> impl Iterator<Item = &str> {
    let given = arguments.flags.iter().filter(|flag| flag.name == "-e" || flag.name == "--regexp");
    let first = arguments.operands.first().filter(|_| given.clone().next().is_none());
    given.filter_map(|flag| flag.value.as_deref()).chain(first.map(|operand| operand.text.as_str()))
}

/// `^(A|B)=` searches for `A` and `B`.
fn searched_names(arguments: &Arguments) -> impl Iterator<Item = &str> {
    let choices = scripts(arguments).flat_map(|pattern| pattern.split('|'));
    choices.map(|choice| choice.trim_matches(['^', '(', ')', '=', '\\']))
}

fn is_plain_setting(name: &str) -> bool {
    let ends_with = |end| name.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('_'));
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') && PLAIN_SETTINGS.split(' ').any(ends_with)
}

/// `^[A-Z_]*=` and `^[^=]*` cannot reach past the first `=`.
fn matches_only_names(pattern: &str) -> bool {
    let reaches_on =
        |rest: &str| rest.replace("[^=]", "").trim_end_matches('=').contains(['.', '=', '|', '^', '\\', ':']);
    pattern.strip_prefix('^').is_some_and(|rest| !reaches_on(rest))
}

/// `s/=.*/=***/`, with nothing in the replacement that puts the value back.
fn replaces_values(script: &str) -> bool {
    let rest = script.strip_prefix('s').and_then(|rest| rest.get(1..)).unwrap_or_default();
    (rest.starts_with("=.*") || rest.starts_with("=.+")) && rest.get(3..4) == script.get(1..2) && !rest.contains('&')
}
