//! The skill that tells an agent when to use which wrapper, made from their own definitions.

use curbs::commands::Row;
use curbs::output::sanitize;
use curbs::policy::recipes::Recipe;

use super::edit::SIGNATURE;

/// A definition lists its most useful subcommands first.
const MAX_SUBCOMMANDS: usize = 7;
/// A wrapper with so few is mostly called with none, and its answers name them.
const FEW_SUBCOMMANDS: usize = 2;
const MAX_EXAMPLE: usize = 45;

const HOW_TO_CALL: &str = "\
Call them bare: no pipe, redirection, `cd` or variable in front. Use `-C DIR`, and quote words like 'HEAD~1'.
Output is cut to fit, and says how to see the rest. Each has `--help`.
";

const IF_REFUSED: &str = "If a command is refused or denied, follow the hint or ask the user; do not work around it.\n";

/// The text of `SKILL.md`, which is the same for every agent.
pub fn text(wrappers: &[&Row], recipes: &[Recipe]) -> String {
    let purposes = series(wrappers.iter().map(|row| row.purpose).collect());
    let description = format!("Use to {purposes}. These commands need no approval and answer briefly.");
    let mut text = format!("---\nname: curbs\ndescription: {description}\n---\n<!-- {SIGNATURE} -->\n");
    text += "Prefer these to raw git, aws, gh, test runners and linters:\n";
    text.extend(wrappers.iter().map(|row| wrapper_line(&row.definition())));
    text += &format!("\n{HOW_TO_CALL}");
    text.extend(wrappers.iter().filter_map(|row| row.advice).map(|advice| format!("{advice}\n")));
    text += IF_REFUSED;
    if !recipes.is_empty() {
        text += "\nVetted recipes:\n";
        text.extend(recipes.iter().map(recipe_line));
    }
    text
}

/// As in "a, b or c".
fn series(items: Vec<&str>) -> String {
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => items.concat(),
    }
}

fn wrapper_line(wrapper: &clap::Command) -> String {
    let name = wrapper.get_name();
    let mut line = format!("- `{name}`: {}.", wrapper.get_about().unwrap_or_default());
    let shown = wrapper.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    let subcommands: Vec<_> = shown.map(clap::Command::get_name).collect();
    if subcommands.len() > FEW_SUBCOMMANDS {
        let (named, rest) = subcommands.split_at(subcommands.len().min(MAX_SUBCOMMANDS));
        line += &format!(" Has {}{}.", named.join(" "), if rest.is_empty() { "" } else { " and more" });
    }
    let help = wrapper.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = help.lines().skip_while(|line| *line != "Examples:").map(str::trim);
    let mut with_arguments = examples.filter(|example| example.starts_with(&format!("{name} ")));
    let first = with_arguments.next().and_then(|example| example.split("  ").next());
    if let Some(example) = first.filter(|example| example.len() <= MAX_EXAMPLE) {
        line += &format!(" E.g. `{example}`");
    }
    line + "\n"
}

/// An agent may run what a skill has in backquotes after a `!`, so a recipe's text gets none.
fn recipe_line(recipe: &Recipe) -> String {
    let line = format!("{}: {}", recipe.usage(), recipe.description());
    format!("- {}\n", sanitize(&line).replace('`', "'").replace('\n', " "))
}
