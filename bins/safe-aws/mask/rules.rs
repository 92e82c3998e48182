//! What `policies/aws-masks.toml` says about a field's name.

use std::collections::HashMap;

use serde::Deserialize;

const BUILT_IN: &str = include_str!("../../../policies/aws-masks.toml");

/// What a field holds, judged by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Plain,
    /// A secret, if it is text.
    Secret,
    /// Named values.
    Named,
    /// Nothing that may be shown.
    Whole,
    Yaml,
    /// Addresses, whose query may be a signature.
    Link,
    /// Named values that are shown, unless a word of the name marks a secret.
    Tags,
    /// The public half of an access key.
    Identifier,
}

/// A field's part in an object that is a name and a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairPart {
    Name,
    /// A name whose value is always masked.
    MaskedName,
    Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    secret_names: Vec<Pattern>,
    plain_names: Vec<Pattern>,
    harmless_names: Vec<String>,
    key_ids: Vec<Pattern>,
    pairs: Pairs,
    rules: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pairs {
    names: Vec<Pattern>,
    values: Vec<Pattern>,
    always: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rule {
    services: Vec<String>,
    named: Vec<Pattern>,
    whole: Vec<Pattern>,
    secret: Vec<Pattern>,
    tags: Vec<Pattern>,
    yaml: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(from = "String")]
struct Pattern {
    parent: Option<String>,
    name: String,
    any_start: bool,
}

impl From<String> for Pattern {
    fn from(text: String) -> Self {
        let (parent, name) = text.split_once('.').map_or((None, &*text), |(parent, name)| (Some(parent), name));
        Self { parent: parent.map(folded), name: folded(name), any_start: name.starts_with('*') }
    }
}

impl Pattern {
    fn matches(&self, folded_name: &str) -> bool {
        if self.any_start { folded_name.ends_with(&self.name) } else { folded_name == self.name }
    }
}

fn folded(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// What is known of one name: for each rule that matches, the parent it asks for and its verdict.
struct Verdicts {
    holds: Vec<(Option<String>, Content)>,
    part: Option<PairPart>,
}

/// The rules for one service. An answer repeats a few names many times, so each is judged once.
pub struct MaskRules {
    file: File,
    judged: HashMap<String, Verdicts>,
}

impl MaskRules {
    pub fn of(service: &str) -> Self {
        let mut file: File = toml::from_str(BUILT_IN).expect("the built-in masks are valid");
        file.rules.retain(|rule| rule.services.is_empty() || rule.services.iter().any(|name| name == service));
        Self { file, judged: HashMap::new() }
    }

    pub fn judge(&mut self, parent: &str, name: &str) -> (Content, Option<PairPart>) {
        let read = |verdicts: &Verdicts| {
            let applies = |wanted: &Option<String>| wanted.as_ref().is_none_or(|wanted| *wanted == folded(parent));
            let holds = verdicts.holds.iter().find(|(wanted, _)| applies(wanted));
            (holds.map_or(Content::Plain, |(_, holds)| *holds), verdicts.part)
        };
        if let Some(verdicts) = self.judged.get(name) {
            return read(verdicts);
        }
        let verdicts = self.verdicts(&folded(name));
        read(self.judged.entry(name.to_owned()).or_insert(verdicts))
    }

    pub fn is_secret(&mut self, name: &str) -> bool {
        matches!(self.judge("", name).0, Content::Secret | Content::Whole)
    }

    /// Whether a setting's name ends in the words of a harmless one.
    pub fn is_harmless(&self, words: &[String]) -> bool {
        let name = format!(" {}", words.join(" "));
        self.file
            .harmless_names
            .iter()
            .any(|harmless| name.strip_suffix(harmless).is_some_and(|start| start.ends_with(' ')))
    }

    fn verdicts(&self, name: &str) -> Verdicts {
        let File { secret_names, plain_names, key_ids, pairs, rules, .. } = &self.file;
        let among = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(name));
        let lists = rules.iter().flat_map(|rule| {
            [
                (&rule.whole, Content::Whole),
                (&rule.named, Content::Named),
                (&rule.secret, Content::Secret),
                (&rule.tags, Content::Tags),
                (&rule.yaml, Content::Yaml),
            ]
        });
        let mut holds = Vec::new();
        for (patterns, verdict) in lists {
            holds.extend(patterns.iter().filter(|p| p.matches(name)).map(|p| (p.parent.clone(), verdict)));
        }
        if among(secret_names) && !among(plain_names) {
            holds.push((None, Content::Secret));
        } else if among(key_ids) {
            holds.push((None, Content::Identifier));
        }
        let parts =
            [(&pairs.always, PairPart::MaskedName), (&pairs.names, PairPart::Name), (&pairs.values, PairPart::Value)];
        Verdicts { holds, part: parts.into_iter().find(|(patterns, _)| among(patterns)).map(|(_, part)| part) }
    }
}
