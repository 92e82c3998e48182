//! The wrapper call that does a command's job.
//!
//! A call is offered only if it asks for the same thing, and the table of commands accepts it.

use curbs::commands;
use curbs::output::words::command;
use curbs::policy::Policy;

use super::{ci_call, family, lint_call, test_call};

pub fn replacing(policy: &Policy, words: &[String]) -> Option<String> {
    let mut calls = candidates(words).into_iter();
    calls.find(|call| commands::accepts(policy, call).is_ok()).map(command)
}

/// The calls that mean the same as `words`, the best first.
fn candidates(words: &[String]) -> Vec<Vec<String>> {
    let (Some(family), [_, arguments @ ..]) = (family::of(words), family::without_launcher(words)) else {
        return Vec::new();
    };
    let family: Vec<_> = family.split(' ').collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    match family[0] {
        "git" if family[1..] == ["push"] => {
            vec![call("safe-push", arguments.into_iter().filter(|word| *word != "push"))]
        }
        "git" => vec![call("safe-git", arguments.into_iter().filter(|word| *word != "--no-pager"))],
        "aws" => vec![call("safe-aws", arguments)],
        "gh" | "glab" => {
            let diagnosis = ci_call::arguments(&family, &arguments).map(|ours| call("fetch-ci", ours));
            diagnosis.into_iter().chain((family[0] == "gh").then(|| call("safe-gh", arguments))).collect()
        }
        program => {
            let test = test_call::arguments(program, &arguments).map(|ours| call("quiet-test", ours));
            test.into_iter()
                .chain(lint_call::arguments(program, &arguments).map(|ours| call("quiet-lint", ours)))
                .collect()
        }
    }
}

fn call(wrapper: &str, arguments: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    [wrapper.to_owned()].into_iter().chain(arguments.into_iter().map(Into::into)).collect()
}
