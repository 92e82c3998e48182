//! Codex's `.rules` files, and what their rules do with a command line.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::starlark::{self, Call};
use crate::agents::shell::{Line, basename};
use crate::agents::{Agent, Decision, Loaded};

/// The functions that Codex gives a rules file, with their parameters in order.
const FUNCTIONS: [(&str, &[&str]); 3] = [
    ("prefix_rule", &["pattern", "decision", "match", "not_match", "justification"]),
    ("host_executable", &["name", "paths"]),
    ("network_rule", &["host", "protocol", "decision", "justification"]),
];

/// What one file declares, or several after [`extend`](Self::extend).
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub prefixes: Vec<PrefixRule>,
    /// For each program named by `host_executable`, the only paths that count as that program.
    pub executables: BTreeMap<String, Vec<String>>,
    pub network: Vec<NetworkRule>,
    /// The statements that curbs could not evaluate: the line, and why.
    pub unknown: Vec<(usize, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrefixRule {
    /// For each word of the prefix, its alternatives. They are literal: `*` is no wildcard.
    pub pattern: Vec<Vec<String>>,
    pub decision: Decision,
    pub justification: Option<String>,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct NetworkRule {
    pub host: String,
    pub protocol: String,
    pub decision: Decision,
    pub line: usize,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string or a list of strings")]
enum Words {
    One(String),
    Many(Vec<String>),
}

impl Rules {
    /// If one file is dropped, Codex drops the rules of every other file too.
    pub fn read(path: &Path) -> Loaded<Self> {
        Loaded::from_file(path, Self::parse)
    }

    /// The rules in `source`, or why Codex would refuse it.
    pub fn parse(source: &str) -> Result<Self, String> {
        let outcome = starlark::evaluate(source, &FUNCTIONS)?;
        let mut rules = Self { unknown: outcome.unknown, ..Self::default() };
        for call in &outcome.calls {
            rules.add(call).map_err(|why| format!("line {}: {why}", call.line))?;
        }
        // Examples are checked last, because a later `host_executable` bears on them.
        let calls = outcome.calls.iter().filter(|call| call.function == "prefix_rule");
        for (call, rule) in calls.zip(&rules.prefixes) {
            rules.check_examples(call, rule).map_err(|why| format!("line {}: {why}", call.line))?;
        }
        Ok(rules)
    }

    /// Adds the rules of a file that loads later.
    pub fn extend(&mut self, other: Self) {
        self.prefixes.extend(other.prefixes);
        self.executables.extend(other.executables);
        self.network.extend(other.network);
        self.unknown.extend(other.unknown);
    }

    /// The rule that settles a shell call. An allow means that the whole line runs outside the
    /// sandbox; with `None`, the sandbox and the approval policy decide.
    pub fn decide(&self, command_line: &str) -> Option<&PrefixRule> {
        let commands =
            split(command_line).unwrap_or_else(|| vec![["/bin/bash", "-lc", command_line].map(String::from).into()]);
        let matches: Vec<_> = commands.iter().map(|words| self.decide_words(words)).collect();
        let strictest = matches.iter().flatten().max_by_key(|rule| rule.decision)?;
        (strictest.decision != Decision::Allow || matches.iter().all(Option::is_some)).then_some(strictest)
    }

    /// The strictest rule for one argument vector.
    pub fn decide_words(&self, words: &[String]) -> Option<&PrefixRule> {
        let strictest =
            |words: &[String]| self.prefixes.iter().filter(|rule| rule.fits(words)).max_by_key(|rule| rule.decision);
        strictest(words).or_else(|| strictest(&self.by_name(words)?))
    }

    /// `words` with a path to the program replaced by its name, if `host_executable` lets it be.
    fn by_name(&self, words: &[String]) -> Option<Vec<String>> {
        let (path, arguments) = words.split_first()?;
        let name = basename(path);
        let listed = self.executables.get(name).is_none_or(|paths| paths.contains(path));
        (name != path && listed).then(|| [&[name.to_owned()], arguments].concat())
    }

    fn add(&mut self, call: &Call) -> Result<(), String> {
        let justification: Option<String> = optional(call, "justification")?;
        if justification.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Err("`justification` is empty".into());
        }
        match call.function {
            "prefix_rule" => {
                let words = |token| match token {
                    Words::One(word) => vec![word],
                    Words::Many(words) => words,
                };
                let pattern: Vec<_> = required::<Vec<Words>>(call, "pattern")?.into_iter().map(words).collect();
                if pattern.is_empty() || pattern.iter().any(Vec::is_empty) {
                    return Err("`pattern` is empty, or has an empty list of alternatives".into());
                }
                let decision = decision(&optional(call, "decision")?.unwrap_or("allow".to_owned()))?;
                self.prefixes.push(PrefixRule { pattern, decision, justification, line: call.line });
            }
            "host_executable" => {
                let (name, paths): (String, Vec<String>) = (required(call, "name")?, required(call, "paths")?);
                if name.is_empty() || name.contains('/') {
                    return Err("`name` is not a bare program name".into());
                }
                if let Some(path) = paths.iter().find(|path| !path.starts_with('/') || basename(path) != name) {
                    return Err(format!("{path} is not an absolute path that ends in /{name}"));
                }
                self.executables.insert(name, paths);
            }
            _ => {
                let protocol: String = required(call, "protocol")?;
                if !["http", "https", "https_connect", "http-connect", "socks5_tcp", "socks5_udp"].contains(&&*protocol)
                {
                    return Err(format!("\"{protocol}\" is not a protocol that Codex knows"));
                }
                let host: String = required(call, "host")?;
                if host.trim().is_empty() || host.contains(['*', '/']) {
                    return Err("`host` must be one host name, with no wildcard, scheme or path".into());
                }
                let decision = decision(&required::<String>(call, "decision")?.replace("deny", "forbidden"))?;
                self.network.push(NetworkRule { host, protocol, decision, line: call.line });
            }
        }
        Ok(())
    }

    fn check_examples(&self, call: &Call, rule: &PrefixRule) -> Result<(), String> {
        for (parameter, wanted) in [("match", true), ("not_match", false)] {
            for example in optional::<Vec<Words>>(call, parameter)?.unwrap_or_default() {
                let words = match example {
                    Words::One(text) => shlex::split(&text).unwrap_or_default(),
                    Words::Many(words) => words,
                };
                let fits = rule.fits(&words) || self.by_name(&words).is_some_and(|words| rule.fits(&words));
                if words.is_empty() || fits != wanted {
                    return Err(format!("the `{parameter}` example `{}` fails", words.join(" ")));
                }
            }
        }
        Ok(())
    }
}

impl PrefixRule {
    /// Whether `words` begin with the pattern.
    pub fn fits(&self, words: &[String]) -> bool {
        words.len() >= self.pattern.len() && self.pattern.iter().zip(words).all(|(any_of, word)| any_of.contains(word))
    }
}

/// The rule in Starlark, without its justification.
impl fmt::Display for PrefixRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let token = |any_of: &Vec<String>| {
            let words = any_of.iter().map(|word| json!(word).to_string()).collect::<Vec<_>>().join(", ");
            if any_of.len() == 1 { words } else { format!("[{words}]") }
        };
        let tokens: Vec<_> = self.pattern.iter().map(token).collect();
        write!(f, "prefix_rule(pattern=[{}], decision=\"{}\")", tokens.join(", "), self.decision.word(Agent::Codex))
    }
}

/// The commands that rules are tried on, or `None` if they see only `bash -lc SCRIPT`.
pub fn split(command_line: &str) -> Option<Vec<Vec<String>>> {
    let line = Line::parse(command_line).filter(|line| !line.intricate && !line.commands.is_empty())?;
    Some(line.commands.into_iter().map(|command| command.words).collect())
}

fn decision(word: &str) -> Result<Decision, String> {
    let known =
        [Decision::Allow, Decision::Ask, Decision::Deny].into_iter().find(|known| known.word(Agent::Codex) == word);
    known.ok_or_else(|| format!("the decision \"{word}\" is not allow, prompt or forbidden"))
}

fn optional<'a, T: Deserialize<'a>>(call: &'a Call, parameter: &str) -> Result<Option<T>, String> {
    let typed = |value: &'a Value| T::deserialize(value).map_err(|_| format!("`{parameter}` has the wrong type"));
    call.arguments.get(parameter).map(typed).transpose()
}

fn required<'a, T: Deserialize<'a>>(call: &'a Call, parameter: &str) -> Result<T, String> {
    optional(call, parameter)?.ok_or_else(|| format!("{} needs `{parameter}`", call.function))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_lines_are_split() {
        let rules = Rules::parse(r#"prefix_rule(["git", ["push", "log"]], "forbidden")"#).unwrap();
        for line in ["a && git push", "a | /usr/bin/git log 'HEAD~1' --format=%h", "git \"push\" \"a\nb\""] {
            assert!(rules.decide(line).is_some(), "{line}");
        }
        for line in [
            "git push 2>&1",
            "git log HEAD~1",
            "X=1 git push",
            "(git push)",
            "git push $R",
            "git log *.c",
            "env git push",
            "git -C x push",
        ] {
            assert!(rules.decide(line).is_none(), "{line}");
        }
    }

    #[test]
    fn an_allow_needs_every_part_and_a_listed_path() {
        let mut rules = Rules::parse("prefix_rule(['safe-git'])").unwrap();
        assert!(rules.decide("./safe-git log; safe-git status").is_some());
        assert!(rules.decide("safe-git log | tail").is_none());
        rules.extend(Rules::parse("host_executable('safe-git', paths=[])\nprefix_rule(['bash'])").unwrap());
        assert!(rules.decide("./safe-git log").is_none());
        assert_eq!(rules.decide("anything > at-all").unwrap().pattern, [["bash"]]);
    }
}
