//! Finds secrets in text by the patterns of `policies/secret-patterns.toml`, and replaces them.

mod json;
mod private_key;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::text::clean;
pub(crate) use json::sanitized;
use private_key::PrivateKey;

const BUILT_IN: &str = include_str!("../../policies/secret-patterns.toml");
const MASK: &[u8] = b"[redacted]";
const LONG_STREAM: usize = 128 << 10;

static USER_PATTERNS: OnceLock<Vec<SecretPattern>> = OnceLock::new();
static IDENTIFIERS: Mutex<BTreeSet<Vec<u8>>> = Mutex::new(BTreeSet::new());
static SCANNER: LazyLock<Scanner> = LazyLock::new(Scanner::new);

/// One kind of secret.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecretPattern {
    name: String,
    /// Compiling is the slow part, so it waits until a line holds one of these, in any letter case.
    keywords: Vec<String>,
    /// And, if this is set, for one of these characters in the rest of that word or at the start of the next.
    then: Option<String>,
    /// The secret is the first group that matched, or else the whole match.
    regex: String,
    /// A value that matches this is code or a placeholder, not a secret.
    unless: Option<String>,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
    #[serde(skip)]
    compiled_unless: OnceLock<Regex>,
}

impl SecretPattern {
    /// Says what is wrong with a pattern that a user wrote.
    pub fn check(&self) -> Result<(), String> {
        if self.keywords.is_empty() || self.keywords.iter().any(String::is_empty) {
            return Err("`keywords` needs at least one word, and no empty one".into());
        }
        for source in [&self.regex].into_iter().chain(&self.unless) {
            compile(source).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn literal(name: String, value: &str) -> Self {
        let keywords = vec![value[..value.floor_char_boundary(8)].to_owned()];
        let (compiled, compiled_unless) = Default::default();
        Self { name, keywords, then: None, regex: regex::escape(value), unless: None, compiled, compiled_unless }
    }

    /// Whether the text after a keyword leaves a match possible.
    fn may_go_on(&self, rest: &[u8]) -> bool {
        const LONGEST_WORD: usize = 4096;
        let Some(marks) = &self.then else { return true };
        let mut words = rest[..rest.len().min(LONGEST_WORD)].split(u8::is_ascii_whitespace);
        let (word, next) = (words.next().unwrap_or_default(), words.find_map(<[u8]>::first));
        word.len() == LONGEST_WORD || word.iter().chain(next).any(|byte| marks.as_bytes().contains(byte))
    }

    fn find<'a>(&'a self, line: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        let checked = |source: &str| compile(source).expect("patterns are checked before use");
        let excused = move |value: &[u8]| {
            let unless = self.unless.as_deref().map(|source| self.compiled_unless.get_or_init(|| checked(source)));
            value.starts_with(&MASK[..MASK.len() - 1])
                || IDENTIFIERS.lock().is_ok_and(|known| known.contains(value))
                || unless.is_some_and(|unless| unless.is_match(value))
        };
        self.compiled
            .get_or_init(|| checked(&self.regex))
            .captures_iter(line)
            .map(|groups| groups.iter().skip(1).flatten().next().unwrap_or(groups.get_match()))
            .filter(move |value| !value.is_empty() && !excused(value.as_bytes()))
            .map(|value| value.range())
    }
}

fn compile(source: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(source).unicode(false).build()
}

/// Adds the user's own patterns. Only the first call counts, and [`run`](crate::run) makes it.
pub fn also_redact(patterns: Vec<SecretPattern>) {
    USER_PATTERNS.get_or_init(|| patterns);
}

/// Builds the scanner ahead of its first use, unless the user's patterns are still to come.
pub fn prepare_redaction() {
    if USER_PATTERNS.get().is_some() {
        LazyLock::force(&SCANNER);
    }
}

/// Lets one exact value through, for an identifier that only looks like a secret.
pub fn not_secret(value: &str) {
    IDENTIFIERS.lock().unwrap_or_else(PoisonError::into_inner).insert(value.into());
}

/// The values of this process's secret-named variables, which a child may print with no name beside them.
fn environment_secrets() -> impl Iterator<Item = SecretPattern> {
    std::env::vars_os().filter_map(|(name, value)| {
        let (name, value) = (name.into_string().ok()?, value.into_string().ok()?);
        let named = ["TOKEN", "SECRET", "PASSWORD", "_KEY"].iter().any(|end| name.ends_with(end));
        let plausible =
            (12..4096).contains(&value.len()) && !value.starts_with('/') && !value.contains(char::is_whitespace);
        (named && plausible).then(|| SecretPattern::literal(format!("value of {name}"), &value))
    })
}

struct Scanner {
    patterns: Vec<SecretPattern>,
    /// For each keyword, the index of its pattern.
    owners: Vec<usize>,
    quick_to_build: AhoCorasick,
    /// Takes longer to build than a usual answer takes to scan, so it waits for a long stream.
    quick_to_run: OnceLock<AhoCorasick>,
    scanned: AtomicUsize,
}

impl Scanner {
    fn new() -> Self {
        #[derive(Deserialize)]
        struct File {
            patterns: Vec<SecretPattern>,
        }
        let File { mut patterns } = toml::from_str(BUILT_IN).expect("the built-in patterns are valid");
        patterns.extend(USER_PATTERNS.get().into_iter().flatten().cloned().chain(environment_secrets()));
        let owners = patterns.iter().enumerate().flat_map(|(index, pattern)| vec![index; pattern.keywords.len()]);
        Self {
            owners: owners.collect(),
            quick_to_build: automaton(&patterns, AhoCorasickKind::NoncontiguousNFA),
            quick_to_run: OnceLock::new(),
            scanned: AtomicUsize::new(0),
            patterns,
        }
    }

    /// The keywords' automaton, for scanning `bytes` more bytes.
    fn keywords(&self, bytes: usize) -> &AhoCorasick {
        match self.quick_to_run.get() {
            Some(built) => built,
            None if self.scanned.fetch_add(bytes, Ordering::Relaxed) + bytes < LONG_STREAM => &self.quick_to_build,
            None => self.quick_to_run.get_or_init(|| automaton(&self.patterns, AhoCorasickKind::DFA)),
        }
    }

    fn secrets(&self, line: &[u8]) -> Vec<(Range<usize>, &str)> {
        let mut candidates: Vec<usize> = Vec::new();
        for keyword in self.keywords(line.len()).find_overlapping_iter(line) {
            let owner = self.owners[keyword.pattern()];
            if !candidates.contains(&owner) && self.patterns[owner].may_go_on(&line[keyword.end()..]) {
                candidates.push(owner);
            }
        }
        candidates.sort_unstable();
        let patterns = candidates.into_iter().map(|index| &self.patterns[index]);
        patterns.flat_map(|pattern| pattern.find(line).map(|range| (range, pattern.name.as_str()))).collect()
    }
}

fn automaton(patterns: &[SecretPattern], kind: AhoCorasickKind) -> AhoCorasick {
    let keywords = patterns.iter().flat_map(|pattern| &pattern.keywords);
    let built = AhoCorasick::builder().kind(Some(kind)).ascii_case_insensitive(true).build(keywords);
    built.expect("the keywords are few and short")
}

/// Redacts a stream that arrives in whole lines. The number of lines never changes.
#[derive(Default)]
pub struct Redactor {
    key: PrivateKey,
    found: usize,
}

impl Redactor {
    /// How many secrets have been replaced so far.
    pub fn found(&self) -> usize {
        self.found
    }

    pub fn text<'a>(&mut self, lines: &'a str) -> Cow<'a, str> {
        match self.bytes(lines.as_bytes()) {
            Cow::Borrowed(_) => Cow::Borrowed(lines),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }

    pub fn bytes<'a>(&mut self, lines: &'a [u8]) -> Cow<'a, [u8]> {
        let (mut redacted, mut copied, mut start) = (Vec::new(), 0, 0);
        let keywords = SCANNER.keywords(lines.len());
        while start < lines.len() {
            if self.key == PrivateKey::Outside {
                let Some(keyword) = keywords.find(&lines[start..]) else { break };
                start += memchr::memrchr(b'\n', &lines[start..start + keyword.start()]).map_or(0, |end| end + 1);
            }
            let end = memchr::memchr(b'\n', &lines[start..]).map_or(lines.len(), |end| start + end);
            for secret in self.secrets(&lines[start..end]) {
                if start + secret.start >= copied {
                    redacted.extend_from_slice(&lines[copied..start + secret.start]);
                    redacted.extend_from_slice(MASK);
                    self.found += 1;
                }
                copied = copied.max(start + secret.end);
            }
            start = end + 1;
        }
        if redacted.is_empty() {
            return Cow::Borrowed(lines);
        }
        redacted.extend_from_slice(&lines[copied..]);
        Cow::Owned(redacted)
    }

    fn secrets(&mut self, line: &[u8]) -> Vec<Range<usize>> {
        let mut secrets: Vec<_> = SCANNER.secrets(line).into_iter().map(|(range, _)| range).collect();
        secrets.extend(self.key.material(line));
        secrets.sort_by_key(|secret| secret.start);
        secrets
    }
}

/// Replaces every secret in `text`.
pub fn redact(text: &str) -> Cow<'_, str> {
    Redactor::default().text(text)
}

/// Text made fit to show or save: cleaned, then redacted.
pub fn sanitize(text: &str) -> Cow<'_, str> {
    match clean(text) {
        Cow::Borrowed(text) => redact(text),
        Cow::Owned(text) => Cow::Owned(redact(&text).into_owned()),
    }
}

/// The kind of the first secret in `text`, for saying what sits somewhere without showing it.
pub fn secret_kind(text: &str) -> Option<&'static str> {
    let named = text.lines().find_map(|line| Some(SCANNER.secrets(line.as_bytes()).first()?.1));
    named.or_else(|| (redact(text) != text).then_some("private key"))
}
