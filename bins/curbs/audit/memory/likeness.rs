//! Compares notes by their words. It finds restatements and flat contradictions, not paraphrases.

use std::collections::BTreeSet;

use jiff::civil::Date;

const NEGATIONS: [&str; 8] = ["not", "never", "no", "don't", "dont", "avoid", "doesn't", "mustn't"];
const FILLERS: [&str; 22] = [
    "a", "an", "the", "to", "is", "are", "be", "do", "in", "of", "for", "this", "we", "you", "it", "always", "must",
    "should", "please", "and", "with", "on",
];
/// A project has one of each.
const RIVALS: [&[&str]; 4] = [
    &["npm", "pnpm", "yarn", "bun"],
    &["pip", "poetry", "uv", "pipenv"],
    &["tabs", "spaces"],
    &["jest", "vitest", "mocha"],
];

/// What a note says, without its word order, case and punctuation.
pub struct Gist {
    /// Without the words that are negated.
    affirmed: BTreeSet<String>,
    negated: BTreeSet<String>,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let trimmed = text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    trimmed.filter(|word| !word.is_empty()).map(|word| word.to_lowercase().replace('’', "'"))
}

pub fn is_negative(text: &str) -> bool {
    words(text).any(|word| NEGATIONS.contains(&word.as_str()))
}

impl Gist {
    pub fn of(text: &str) -> Self {
        let (mut affirmed, mut negated) = (BTreeSet::new(), BTreeSet::new());
        // A note's own date is no part of what it says.
        let text = text.get(..10).and_then(|start| start.parse::<Date>().ok()).map_or(text, |_| &text[10..]);
        for clause in text.split([',', ';', '\n']).flat_map(|part| part.split(". ")) {
            let side = if is_negative(clause) { &mut negated } else { &mut affirmed };
            side.extend(words(clause).filter(|word| !NEGATIONS.contains(&&**word) && !FILLERS.contains(&&**word)));
        }
        Self { affirmed, negated }
    }

    pub fn repeats(&self, other: &Self) -> bool {
        !(self.affirmed.is_empty() && self.negated.is_empty())
            && self.affirmed == other.affirmed
            && self.negated == other.negated
    }

    /// How the two notes disagree, if they plainly do.
    pub fn contradiction(&self, other: &Self) -> Option<&'static str> {
        let opposed = |one: &Self, other: &Self| one.negated.len() > 1 && one.negated == other.affirmed;
        if opposed(self, other) || opposed(other, self) {
            return Some("one forbids what the other asks for");
        }
        let (ours, theirs) = (&self.affirmed, &other.affirmed);
        let only = |one: &'_ BTreeSet<String>, other| {
            let mut own = one.difference(other);
            own.next().filter(|_| own.next().is_none()).cloned()
        };
        let (one, another) =
            (ours.len() == theirs.len() && ours.len() > 1).then(|| only(ours, theirs).zip(only(theirs, ours)))??;
        let rivals = RIVALS.iter().any(|group| group.contains(&&*one) && group.contains(&&*another));
        let is_setting = ["port", "version"].iter().any(|word| ours.contains(*word));
        let numbers = [&one, &another].iter().all(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        (rivals || is_setting && numbers).then_some("they give different answers to the same question")
    }
}
