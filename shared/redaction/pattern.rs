//! One kind of secret that a regular expression finds.

use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

use super::name::{Meaning, Name};
use super::value::{self, Form};

/// One kind of secret.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecretPattern {
    pub(super) name: String,
    /// Compiling is the slow part, so it waits until a line holds one of these, in any letter case.
    pub(super) keywords: Vec<String>,
    /// And, if this is set, for one of these characters in the rest of that word or at the start of the next.
    then: Option<String>,
    /// The secret is the first group that matched, or else the whole match.
    regex: String,
    /// A value that matches this is code or a placeholder, not a secret.
    unless: Option<String>,
    /// If this is set, only a value that looks the part is a secret.
    looks_like: Option<Look>,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
    #[serde(skip)]
    compiled_unless: OnceLock<Regex>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Look {
    /// Anything but a reference or a placeholder.
    Password,
    Random,
}

impl Look {
    fn fits(self, value: &[u8]) -> bool {
        let (meaning, form) = match self {
            Self::Password => (Meaning::Password, Form::Setting),
            Self::Random => (Meaning::Credential, Form::Loose),
        };
        value::is_secret(Name { meaning, is_variable: false }, form, &String::from_utf8_lossy(value))
    }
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

    /// Whether the text after a keyword leaves a match possible.
    pub(super) fn may_go_on(&self, rest: &[u8]) -> bool {
        const LONGEST_WORD: usize = 4096;
        let Some(marks) = &self.then else { return true };
        let mut words = rest[..rest.len().min(LONGEST_WORD)].split(u8::is_ascii_whitespace);
        let (word, next) = (words.next().unwrap_or_default(), words.find_map(<[u8]>::first));
        word.len() == LONGEST_WORD || word.iter().chain(next).any(|byte| marks.as_bytes().contains(byte))
    }

    pub(super) fn find<'a>(&'a self, line: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        let checked = |source: &str| compile(source).expect("patterns are checked before use");
        let excused = move |value: &[u8]| {
            let unless = self.unless.as_deref().map(|source| self.compiled_unless.get_or_init(|| checked(source)));
            self.looks_like.is_some_and(|look| !look.fits(value)) || unless.is_some_and(|unless| unless.is_match(value))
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
