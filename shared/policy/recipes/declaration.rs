//! A recipe as it is written, and the checks that it passes when the policy loads.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU32;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::param::Param;
use crate::policy::guard::programs::{self, Language};

/// The flags of `curbs run` itself.
const RESERVED: [&str; 4] = ["budget", "dry-run", "help", "json"];

/// The name of a recipe or parameter.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(in crate::policy) struct Name(String);

impl Name {
    fn is_valid(name: &str) -> bool {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(allowed)
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let valid = Self::is_valid(&name);
        valid.then_some(Self(name)).ok_or("a name is a lower-case letter, then letters, digits, - or _")
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Trust records hold this as JSON, so a field added later must be skipped while it has its default.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(in crate::policy) struct Fields {
    pub(super) description: String,
    pub(super) run: Vec<String>,
    #[serde(default)]
    pub(super) params: BTreeMap<Name, Param>,
    /// In seconds.
    #[serde(default = "default_timeout")]
    pub(super) timeout: NonZeroU32,
    #[serde(default, skip_serializing)]
    pub(super) unsandboxed: bool,
}

/// Under the two minutes after which Claude Code gives up on a command.
fn default_timeout() -> NonZeroU32 {
    const { NonZeroU32::new(110).unwrap() }
}

/// Fields that have passed the checks.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Fields")]
pub(in crate::policy) struct Declaration(Fields);

impl Deref for Declaration {
    type Target = Fields;

    fn deref(&self) -> &Fields {
        &self.0
    }
}

impl TryFrom<Fields> for Declaration {
    type Error = String;

    fn try_from(mut fields: Fields) -> Result<Self, String> {
        fields.description = fields.description.split_whitespace().collect::<Vec<_>>().join(" ");
        if fields.run.first().is_none_or(String::is_empty) {
            return Err("`run` needs at least a program".into());
        }
        let mut used = Vec::new();
        for (index, word) in fields.run.iter().enumerate() {
            let mut before = String::new();
            for piece in pieces(word) {
                match piece {
                    Piece::Text(text) => before += text,
                    Piece::Param(name) => {
                        fields.check_placeholder(name, index, &before).map_err(|why| format!("{{{name}}} {why}"))?;
                        used.push(name);
                    }
                }
            }
        }
        match fields.params.keys().map(Name::as_str).find(|name| RESERVED.contains(name) || !used.contains(name)) {
            Some(name) if RESERVED.contains(&name) => Err(format!("--{name} is a flag of `curbs run` itself")),
            Some(name) => Err(format!("`params.{name}` is declared, but `run` has no {{{name}}}")),
            None => Ok(Self(fields)),
        }
    }
}

impl Fields {
    /// `before` is the fixed text ahead of the placeholder in argument number `index`.
    fn check_placeholder(&self, name: &str, index: usize, before: &str) -> Result<(), &'static str> {
        let param = self.params.get(name).ok_or("is not declared under `params`")?;
        let is_shell = |word: &String| programs::of(word).language == Some(Language::Shell);
        match &self.run[..index] {
            [] => Err("cannot choose the program"),
            _ if before == "-" || (before.starts_with("--") && !before.contains('=')) => {
                Err("cannot be part of a flag's name")
            }
            [earlier @ .., flag]
                if param.kind.is_free_text() && is_script_flag(flag) && earlier.iter().any(is_shell) =>
            {
                Err("would be read as shell code; pass it as a later argument, and use \"$1\" in the script")
            }
            _ => Ok(()),
        }
    }
}

fn is_script_flag(word: &str) -> bool {
    word.starts_with('-') && !word.starts_with("--") && word.contains('c')
}

#[derive(Debug, PartialEq)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    Param(&'a str),
}

/// Splits an argument at its `{name}` placeholders. Other programs' braces are text: `${x}`,
/// `%{x}`, `{{x}}`, `{.x}`.
pub(super) fn pieces(word: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (open, _) in word.match_indices('{') {
        let name = word[open + 1..].split_once('}').map(|(name, _)| name).filter(|name| Name::is_valid(name));
        if let Some(name) = name.filter(|_| !word[..open].ends_with(['$', '%', '{'])) {
            pieces.extend([Piece::Text(&word[done..open]), Piece::Param(name)]);
            done = open + name.len() + 2;
        }
    }
    pieces.push(Piece::Text(&word[done..]));
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_braces_are_placeholders() {
        assert_eq!(pieces("a/{b}.c"), [Piece::Text("a/"), Piece::Param("b"), Piece::Text(".c")]);
        for word in ["${home}", "%{http_code}", "{{end}}", "{.items[0]}", "{ print }", "{}", "{open"] {
            assert_eq!(pieces(word), [Piece::Text(word)]);
        }
    }

    #[test]
    fn a_recipe_that_could_not_keep_the_promise_does_not_load() {
        for (run, cause) in [
            ("[]", "at least a program"),
            ("['{x}']", "cannot choose the program"),
            ("['ls', '--{x}']", "flag's name"),
            ("['ls', '-{x}']", "flag's name"),
            ("['env', '/bin/sh', '-ec', 'ls {x}']", "shell code"),
            ("['ls', '{x}', '{y}']", "{y} is not declared"),
            ("['ls']", "has no {x}"),
        ] {
            let text = format!("description = ''\nrun = {run}\nparams.x = {{ pattern = '.+' }}");
            let error = toml::from_str::<Declaration>(&text).unwrap_err();
            assert!(error.message().contains(cause), "{run}: {error}");
        }
    }
}
