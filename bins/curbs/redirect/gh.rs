//! What only safe-gh's calls have: bodies, which go into files, and filters.

use std::path::Path;

use super::script::Stage;
use super::words::{self, Known};

/// A longer body goes into a file, so that the model need not type it again.
const LONGEST_INLINE: usize = 200;

/// Where the text of a body comes from.
pub enum Body {
    Text(String),
    /// A file that the wrapper may be unable to read.
    File(String),
    /// A word, as typed, that the shell has to expand.
    Word(String),
}

/// The values of a call's words. `keep` puts a body in a file, and gives its path.
pub fn values(
    stage: &Stage,
    typed: &[String],
    known: &Known,
    keep: &mut dyn FnMut(Body) -> Option<String>,
) -> Option<Vec<String>> {
    let (mut values, mut rest) = (Vec::new(), typed.iter());
    let from_file = |word: &str, keep: &mut dyn FnMut(Body) -> Option<String>| match (word, &stage.document) {
        ("-", Some((tag, body))) => keep(Body::Text(words::document(tag, body)?.into())),
        ("-", None) => None,
        _ => keep(Body::File(word.into())),
    };
    while let Some(word) = rest.next() {
        let (flag, attached) = match word.split_once('=') {
            Some((flag, value)) if flag.starts_with("--") => (flag, Some(value)),
            _ => (word.as_str(), None),
        };
        let mut argument = || attached.or_else(|| rest.next().map(String::as_str));
        match flag {
            "--body" | "-b" if typed.get(1).is_some_and(|group| group != "run") => match body(argument()?, known) {
                Ok(short) => values.extend([flag.into(), short]),
                Err(long) => values.extend(["--body-file".into(), keep(long)?]),
            },
            "--body-file" | "--input" => {
                values.extend([flag.into(), from_file(&words::value(argument()?, known)?, keep)?])
            }
            "-f" | "--raw-field" | "-F" | "--field" => {
                let field = argument()?;
                let value = words::value(field, known);
                let pair = value.as_deref().and_then(|value| value.split_once('='));
                let (name, path) = match (pair, field.strip_prefix("body=")) {
                    (Some((name, file)), _) if file.starts_with('@') && matches!(flag, "-F" | "--field") => {
                        (name, from_file(&file[1..], keep)?)
                    }
                    (Some(("body", text)), _) if !fits_on_a_line(text) => ("body", keep(Body::Text(text.into()))?),
                    (None, Some(word)) => ("body", keep(body(word, known).err()?)?),
                    _ => {
                        values.extend([flag.into(), without_comment_lines(value.as_deref()?)]);
                        continue;
                    }
                };
                values.extend(["-F".into(), format!("{name}=@{path}")]);
            }
            "--jq" | "-q" => values.extend([flag.into(), without_comment_lines(&words::value(argument()?, known)?)]),
            _ => values.push(words::value(word, known)?),
        }
    }
    Some(values)
}

/// A body that can stay on the line, or else where to take it from.
fn body(typed: &str, known: &Known) -> Result<String, Body> {
    let file = || typed.strip_prefix("\"$(cat ")?.strip_suffix(")\"").filter(|name| !name.contains([' ', '<', '|']));
    match words::value(typed, known) {
        Some(text) if fits_on_a_line(&text) => Ok(text),
        Some(text) => Err(Body::Text(text)),
        None => Err(file().and_then(|name| words::value(name, known)).map_or(Body::Word(typed.into()), Body::File)),
    }
}

fn fits_on_a_line(text: &str) -> bool {
    text.len() <= LONGEST_INLINE && !text.contains(['\n', '`', '\'', '\\', '$'])
}

/// A quoted line that starts with `#` keeps a call in the sandbox. In jq and GraphQL it is a comment.
fn without_comment_lines(text: &str) -> String {
    let is_comment = |(at, line): &(usize, &str)| *at > 0 && line.trim_start().starts_with('#');
    text.split('\n').enumerate().filter(|line| !is_comment(line)).map(|(_, line)| line).collect::<Vec<_>>().join("\n")
}

/// The filter of a `jq` stage that `--jq` can stand for. That prints strings with no quotes, which
/// matters only if `is_read_on` by another command.
pub fn jq_filter(stage: &Stage, known: &Known, is_read_on: bool) -> Option<String> {
    let values: Vec<_> = stage.words.iter().map(|word| words::value(word, known)).collect::<Option<_>>()?;
    let (flags, operands): (Vec<_>, Vec<_>) = values.iter().partition(|word| word.starts_with('-'));
    let is_plain = |flag: &&String| matches!(flag.as_str(), "-r" | "-c" | "-rc" | "-cr" | "-M" | "--raw-output");
    let is_raw = flags.iter().any(|flag| flag.contains('r'));
    let keeps_output = stage.redirections.iter().all(|(operator, _)| operator.starts_with('2'));
    match operands[..] {
        _ if !flags.iter().all(is_plain) || (is_read_on && !is_raw) || !keeps_output => None,
        [jq] if jq == "jq" => Some(".".into()),
        [jq, filter] if jq == "jq" => Some(without_comment_lines(filter)),
        _ => None,
    }
}

/// Where `--save=NAME` puts an answer, from the top of the project.
pub fn saved_file(name: &str) -> std::path::PathBuf {
    Path::new(".curbs/gh").join(name)
}
