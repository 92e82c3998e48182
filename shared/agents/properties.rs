//! Seeded properties: whatever a file or transcript holds, its reader gives an answer.

use proptest::prelude::*;
use proptest::sample::select;

use super::codex::Rules;
use super::shell::Line;

const SHELL: &[&str] = &[
    "a", "é", " ", " ", "\n", "'", "\"", "''", "\\", "`", "$(", "${", "$((", "$[", "(", ")", "}", "<<", "<<-", "<<E",
    "\nE\n", "2>", "&", "|", ";", "#", "=", "$'", "*(", "\t",
];
const STARLARK: &[&str] = &[
    "prefix_rule(",
    "x",
    "x = ",
    "['a']",
    "'é'",
    "f'{x}'",
    "1",
    ")",
    "(",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "*",
    "**",
    " + ",
    " % ",
    " in ",
    " for x in ",
    " if ",
    " else ",
    "not ",
    "-",
    "def x(",
    "for x in ",
    ".split()",
    "\n",
    "\n  ",
    "return ",
    "lambda ",
    "#",
];

fn soup(pieces: &'static [&str]) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(crate::seeded::config(8, 5000))]

    #[test]
    fn every_command_of_a_line_has_a_program(text in soup(SHELL)) {
        prop_assert!(Line::parse(&text).unwrap_or_default().commands.iter().all(|command| !command.words.is_empty()));
    }

    #[test]
    fn no_rule_comes_from_a_file_that_declares_none(source in soup(STARLARK)) {
        let rules = Rules::parse(&source).unwrap_or_default();
        prop_assert!(rules.prefixes.is_empty() || source.contains("prefix_rule("));
    }
}
