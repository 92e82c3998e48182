//! Words clap's errors like our own: one line, and a hint.

use clap::error::{ContextKind, ContextValue};

use crate::commands::{self, Row};
use crate::{Error, invocation};

pub fn explain(error: &clap::Error) -> Error {
    let text = error.to_string();
    let problem = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let problem = problem.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    Error::usage(problem).hint(suggestion(error).unwrap_or_else(|| format!("see `{} --help`", command_in_use())))
}

fn suggestion(error: &clap::Error) -> Option<String> {
    let kinds = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    let meant = match kinds.into_iter().find_map(|kind| error.get(kind)) {
        // The closest match comes last.
        Some(ContextValue::Strings(names)) => names.last().cloned(),
        Some(name) => Some(name.to_string()),
        // A flag that belongs after the subcommand.
        None => Some(error.get(ContextKind::Suggested)?.to_string().strip_suffix(" exists")?.replace('\'', "`")),
    };
    meant.map(|meant| format!("did you mean {meant}?"))
}

/// The program, and the subcommands among its arguments.
fn command_in_use() -> String {
    let mut name = invocation::program().to_owned();
    let definition = commands::find(&name).map(Row::definition);
    let mut command = definition.as_ref();
    for word in invocation::arguments() {
        if let Some(below) = command.and_then(|command| command.find_subcommand(word)) {
            name = format!("{name} {}", below.get_name());
            command = Some(below);
        }
    }
    name
}
