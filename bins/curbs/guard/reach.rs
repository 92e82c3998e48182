//! The forbidden commands that some first words can go on to, worked out from the rules' own patterns.

use curbs::policy::guard::Rule;
use curbs::policy::guard::programs::{self, FileUse};
use curbs::text::wildcard;

use super::arguments::Call;
use super::judge;
use super::pattern::Subject;

/// With one of these, a subcommand of git only lists.
const LISTS: [&str; 7] = ["--list", "-l", "--show-current", "-v", "-vv", "-a", "-r"];

/// Each rule that forbids some command which starts with `words`, and the words that complete that command.
pub fn completions<'a>(rules: &'a [Rule], words: &[String]) -> Vec<(&'a Rule, Vec<String>)> {
    let mut found = Vec::new();
    let mut words = words;
    // Each program that the one before it runs is looked at in its turn.
    while let Some(at) = words.iter().position(|word| !word.contains('=')) {
        let (program, rest) = (&words[at], &words[at + 1..]);
        let call = Call::new(program, rest);
        for rule in rules {
            found.extend(endings(rule, &call, program, rest).into_iter().map(|ending| (rule, ending)));
        }
        words = if call.entry().runs_tools { rest } else { call.inner };
    }
    found
}

fn endings(rule: &Rule, call: &Call, program: &str, rest: &[String]) -> Vec<Vec<String>> {
    let takes_files_away = matches!(call.entry().files, Some(FileUse::Deletes)) && !call.is_inert();
    if takes_files_away && rule.deletes.iter().any(|path| path == "<outside>") {
        return vec![vec!["/home/me/other".into()]];
    }
    let mut endings = Vec::new();
    // A client that has been given a subcommand of its own takes no statement.
    let statement_option = ["-c", "-e"].into_iter().find(|option| call.entry().values.has(option));
    let takes_statement = statement_option.is_some() || call.operands().iter().all(|operand| operand.contains('.'));
    let clients = if takes_statement { &rule.clients[..] } else { &[] };
    for (patterns, statement) in [(&rule.commands[..], None), (clients, rule.statements.first())] {
        for pattern in patterns.iter().filter(|pattern| pattern.contains(call.name)) {
            let mut terms = pattern.split_whitespace();
            if !terms.next().is_some_and(|names| names.split('|').any(|name| programs::name_of(name) == call.name)) {
                continue;
            }
            let missing = missing_terms(call, terms);
            let is_forbidden = |ending: &Vec<String>| {
                let words = [rest, ending].concat();
                let whole = Call::new(program, &words);
                judge::runs(rule, whole.name, Subject { arguments: &whole.arguments, dir: None }, "")
            };
            let choices = missing.iter().flatten().map(|term| term.split('|').count()).max().unwrap_or(1);
            let spelled = |choice| {
                let mut ending = spell(missing.as_ref()?, choice);
                ending.extend(
                    statement.and(statement_option).filter(|option| !call.arguments.has(option)).map(String::from),
                );
                ending
                    .extend(statement.map(|pattern| spell(&Vec::from_iter(pattern.split(' ')), 0).join(" ") + " app"));
                Some(ending)
            };
            endings.extend((0..choices).filter_map(spelled).take_while(is_forbidden));
        }
    }
    endings
}

/// The terms of a pattern that the call has yet to meet, or `None` if it has gone another way.
fn missing_terms<'a>(call: &Call, terms: impl Iterator<Item = &'a str>) -> Option<Vec<&'a str>> {
    let subject = Subject { arguments: &call.arguments, dir: None };
    let (options, operands): (Vec<_>, Vec<_>) =
        terms.filter(|term| !term.starts_with('!')).partition(|term| term.starts_with('-'));
    let met = (1..=operands.len()).take_while(|count| subject.matches(&operands[..*count].join(" "))).count();
    // `gcloud auth login delete` fits a pattern, and is no command. `gcloud compute instances` still awaits its verb.
    let is_spelled = |text: &str| {
        operands[..met].iter().flat_map(|term| term.split('|')).any(|choice| wildcard::matches_loosely(choice, text))
    };
    let mut given =
        call.arguments.operands.iter().filter(|operand| !operand.may_be_value).map(|operand| operand.text.as_str());
    let awaits_verb =
        ["gcloud", "az"].contains(&call.name) && given.clone().next_back().is_some_and(|last| last.ends_with('s'));
    let only_lists = call.name == "git" && LISTS.iter().any(|option| call.arguments.has(option));
    if only_lists || (met < operands.len() && !awaits_verb && !given.all(is_spelled)) {
        return None;
    }
    Some(operands[met..].iter().copied().chain(options.into_iter().filter(|term| !subject.matches(term))).collect())
}

/// Words that match the terms, taking the same alternative of each where it has that many.
fn spell(terms: &[&str], choice: usize) -> Vec<String> {
    let chosen = terms.iter().filter_map(|term| term.split('|').take(choice + 1).last());
    let word = |term: &str| term.replace("<file>", ".").replace(['*', '?'], "x");
    chosen.filter(|term| !["...", "$"].contains(term)).map(word).collect()
}
