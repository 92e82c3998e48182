//! Parses shell text with brush-parser, within limits and around the gaps in its word grammar.

use std::fmt;
use std::panic::{self, UnwindSafe};

use anyhow::{Result, anyhow, ensure};
use brush_parser::word::{self, BraceExpressionOrText, WordPieceWithSource};
use brush_parser::{Parser, ParserOptions, ast};

pub const MAX_BYTES: usize = 512 << 10;
pub const MAX_DEPTH: usize = 64;
/// The word grammar's time doubles with each substitution inside another.
const MAX_SUBSTITUTION_DEPTH: usize = 10;
const MAX_OPENERS: usize = 30_000;

/// The command is too large or too deep to check, and is refused whatever it names.
#[derive(Debug)]
pub struct OverLimit(pub String);

impl fmt::Display for OverLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the command {}", self.0)
    }
}

impl std::error::Error for OverLimit {}

pub fn too_deep() -> OverLimit {
    OverLimit("is nested too deeply".into())
}

pub fn too_much_text() -> OverLimit {
    OverLimit("expands to too much text".into())
}

/// How deep the parser could recurse at worst, however the text is quoted.
pub fn openers(text: &str) -> Result<usize> {
    ensure!(text.len() <= MAX_BYTES, OverLimit(format!("is over the limit of {MAX_BYTES} bytes")));
    let marks = ["(", "{", "[", "!", "&&", "||", "if", "do", "case", "while", "until", "coproc"];
    let count = marks.iter().map(|mark| memchr::memmem::find_iter(text.as_bytes(), mark).count()).sum();
    ensure!(count <= MAX_OPENERS, OverLimit(format!("has over {MAX_OPENERS} brackets and keywords")));
    Ok(count)
}

pub fn program(text: &str) -> Result<ast::Program> {
    check_depth(&without_documents(text))?;
    // The newline ends a last here-document, and makes a last backslash harmless.
    let text = format!("{text}\n");
    parse(|options| Parser::new(text.as_bytes(), options).parse_program())
}

/// The pieces of a word. Take the text of a substitution from its place in `text`.
pub fn word(text: &str) -> Result<Vec<WordPieceWithSource>> {
    parse(|options| word::parse(&without_documents(text), options).map_err(|_| "a quote is not closed"))
}

/// The pieces of text in which quotes mean nothing, such as a here-document.
pub fn document(text: &str) -> Result<Vec<WordPieceWithSource>> {
    check_depth(text)?;
    parse(|options| word::parse_heredoc(text, options).map_err(|_| "a backquote is not closed"))
}

pub fn braces(text: &str) -> Option<Vec<BraceExpressionOrText>> {
    parse(|options| word::parse_brace_expansions(text, options)).ok()?
}

/// The parser panics on some malformed text, such as a file descriptor of twenty digits.
fn parse<T, E: fmt::Display>(with: impl FnOnce(&ParserOptions) -> Result<T, E> + UnwindSafe) -> Result<T> {
    panic::catch_unwind(|| with(&ParserOptions::default()))
        .map_err(|_| unparsed("the parser gave up"))?
        .map_err(unparsed)
}

pub fn unparsed(cause: impl fmt::Display) -> anyhow::Error {
    anyhow!("the command does not parse as shell ({cause})")
}

fn check_depth(text: &str) -> Result<()> {
    // For each open bracket, whether it starts a substitution.
    let mut open = Vec::new();
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'{' => open.push(text[..at].ends_with('$')),
            b')' | b'}' => drop(open.pop()),
            _ => continue,
        }
        let substitutions = open.iter().filter(|starts| **starts).count();
        ensure!(open.len() <= MAX_DEPTH && substitutions <= MAX_SUBSTITUTION_DEPTH, too_deep());
    }
    Ok(())
}

/// Blanks the here-documents inside substitutions and scripts, keeping every offset. The word
/// grammar does not know them, and would pair up the apostrophes of a commit message.
fn without_documents(text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    let mut lines = text.split_inclusive('\n');
    while let Some(line) = lines.next() {
        blanked.push_str(line);
        let Some(end) = delimiter(line) else { continue };
        let is_end = |line: &str| line.trim_start_matches('\t').trim_end_matches(['\n', ')', '"']) == end;
        let Some(length) = lines.clone().position(is_end) else { break };
        lines.by_ref().take(length).for_each(|line| blanked.push_str(&" ".repeat(line.len())));
    }
    blanked.push_str(&text[blanked.len()..]);
    blanked
}

fn delimiter(line: &str) -> Option<&str> {
    let (before, after) = line.rsplit_once("<<")?;
    let name = after.trim_start_matches(['-', ' ', '\'', '"', '\\']);
    let length = name.find(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c))?;
    (length > 0 && !before.ends_with('<')).then(|| &name[..length])
}
