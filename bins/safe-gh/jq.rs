//! `--jq`, applied to an answer whose secrets are already hidden. It can read no variable and no file.

use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use curbs::Error;
use curbs::output::{sanitize, words};
use jaq_core::data::JustLut;
use jaq_core::load::lex::{StrPart, Tok, Token};
use jaq_core::load::{Arena, File, Lexer, Loader, span};
use jaq_core::{Compiler, Ctx, Vars};
use jaq_json::Val;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::Value;

const DEADLINE: Duration = Duration::from_secs(20);
const MAX_OUTPUT: usize = 256 << 20;
const MAX_MEMORY: u64 = 4 << 30;
const STACK: usize = 256 << 20;

/// What gh's jq has and jaq lacks, or does in another way.
const PRELUDE: &str = include_str!("prelude.jq");

type Filter = jaq_core::Filter<JustLut<Val>>;

/// Finds a mistake in the filter before any request is made.
pub fn check(code: &str) -> Result<()> {
    compile(code).map(drop)
}

fn compile(code: &str) -> Result<Filter> {
    let code = &*with_slices_as_indices(code);
    let prelude = jaq_core::load::parse(PRELUDE, |parser| parser.defs()).context("the prelude is not valid")?;
    let definitions = jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs()).chain(prelude);
    // This loader has no way to read a module, and `env` is the one function that looks outside.
    let functions = jaq_core::funs().chain(jaq_std::funs()).chain(jaq_json::funs()).filter(|(name, ..)| *name != "env");
    let arena = Arena::default();
    let modules = Loader::new(definitions).load(&arena, File { code, path: () });
    let modules = modules.map_err(|_| Error::usage("--jq is not a valid filter"))?;
    jaq_core::load::import(&modules, |_| Err(String::new())).map_err(|_| Error::usage("--jq cannot import a file"))?;
    Compiler::default().with_funs(functions).compile(modules).map_err(|errors| {
        let names: Vec<_> = errors.iter().flat_map(|(_, undefined)| undefined).map(|(name, _)| *name).collect();
        Error::usage(format!("--jq has no {}", names.join(", ")))
            .hint("it sees only the answer; for more, use --save and run jq on the file")
            .into()
    })
}

/// In jq a slice of null is null, as in `.body[:80]` with no body. In jaq that holds only for `.body[{start, end}]`.
fn with_slices_as_indices(code: &str) -> String {
    let mut edits = Vec::new();
    for token in Lexer::new(code).lex().unwrap_or_default() {
        find_slices(code, &token, &mut edits);
    }
    edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
    let mut rewritten = code.to_owned();
    for (place, text) in edits {
        rewritten.replace_range(place, text);
    }
    rewritten
}

fn find_slices(code: &str, token: &Token<&str>, edits: &mut Vec<(Range<usize>, &'static str)>) {
    match &token.1 {
        Tok::Str(parts) => {
            for part in parts {
                if let StrPart::Term(inner) = part {
                    find_slices(code, inner, edits);
                }
            }
        }
        Tok::Block(inside) => {
            inside.iter().for_each(|inner| find_slices(code, inner, edits));
            // Between square brackets, only a slice and a definition have a colon.
            let is_slice = token.0.starts_with('[') && inside.iter().all(|inner| inner.0 != "def");
            if let Some(colon) = inside.iter().position(|inner| inner.0 == ":").filter(|_| is_slice) {
                let whole = span(code, token.0);
                let has_end = inside.get(colon + 1).is_some_and(|next| next.0 != "]");
                edits.push((whole.start..whole.start + 1, if colon == 0 { "[{start: (null" } else { "[{start: (" }));
                edits.push((span(code, inside[colon].0), if has_end { "), end: (" } else { "), end: (null" }));
                edits.push((whole.end - 1..whole.end, ")}]"));
            }
        }
        _ => {}
    }
}

/// The filter's results for each JSON value in `json`, a line each, as gh prints them.
pub fn apply(code: &str, json: &str) -> Result<String> {
    // A filter can loop or grow without end, and this may run outside any sandbox. Not every system has the limit.
    let limit = getrlimit(Resource::Data);
    let current = Some(limit.current.map_or(MAX_MEMORY, |bytes| bytes.min(MAX_MEMORY)));
    _ = setrlimit(Resource::Data, Rlimit { current, ..limit });
    let (code, json) = (code.to_owned(), json.to_owned());
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().stack_size(STACK).spawn(move || sender.send(run(&code, &json)))?;
    receiver.recv_timeout(DEADLINE).map_err(|_| anyhow!("--jq did not finish within {}", words::duration(DEADLINE)))?
}

fn run(code: &str, json: &str) -> Result<String> {
    let filter = compile(code)?;
    let mut printed = String::new();
    for input in serde_json::Deserializer::from_str(json).into_iter::<Value>() {
        let mut input = input.map_err(|_| Error::usage("--jq needs JSON, and this answer is not"))?;
        // gh's jq keeps every object sorted by key.
        input.sort_all_objects();
        let input = jaq_json::read::parse_single(input.to_string().as_bytes()).map_err(|error| anyhow!("{error}"))?;
        for result in filter.id.run((Ctx::<JustLut<Val>>::new(&filter.lut, Vars::new([])), input)) {
            match result.map_err(|exception| exception.get_err()) {
                Ok(value) => printed += &line(&value)?,
                Err(Ok(error)) => bail!(Error::usage(format!("--jq: {}", words::one_line(&error.to_string(), 300)))),
                Err(Err(_halt)) => return Ok(printed),
            }
            ensure!(printed.len() <= MAX_OUTPUT, "--jq printed more than {} MB", MAX_OUTPUT >> 20);
        }
    }
    Ok(printed)
}

/// A filter can decode and join text, so what it makes is sanitized again.
fn line(value: &Val) -> Result<String> {
    if let Val::TStr(bytes) | Val::BStr(bytes) = value {
        return Ok(sanitize(&String::from_utf8_lossy(bytes)).into_owned() + "\n");
    }
    let mut value: Value =
        serde_json::from_str(&value.to_string()).context("--jq made a value that JSON cannot hold")?;
    value.sort_all_objects();
    match value.as_f64() {
        _ if value.is_null() => Ok("\n".to_owned()),
        Some(number) if value.is_f64() && number.fract() == 0.0 => Ok(format!("{number:.0}\n")),
        Some(number) if value.is_f64() => Ok(format!("{number:.2}\n")),
        _ => curbs::output::to_json(&value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_outside_the_answer_can_be_read() {
        for code in ["env", "$ENV.HOME", "input", "input_filename", "include \"a\"; .", "import \"/a\" as $a; $a"] {
            assert!(check(code).is_err(), "{code}");
        }
    }

    #[test]
    fn results_are_printed_as_gh_prints_them() {
        for (code, expected) in [
            (".b, .missing, {b, a}", "x\ty\n\n{\"a\":[1,null],\"b\":\"x\\ty\"}\n"),
            (".a + [.b] | @tsv, @csv, join(\"-\")", "1\t\tx\\ty\n1,,\"x\ty\"\n1--x\ty\n"),
            (r#".b[:1], .b[-1:], "\(.a[0:1])[0:1]""#, "x\ny\n[1][0:1]\n"),
            (".missing[:5], (.a[0] | IN(1, 2)), 6 / 3", "\ntrue\n2\n"),
        ] {
            assert_eq!(run(code, r#"{"b": "x\ty", "a": [1, null]}"#).unwrap(), expected, "{code}");
        }
    }
}
