//! Help, completions, man pages and docs: all true to the command-line definitions.

use std::path::Path;

use curbs::commands::{self, Row, helps};

use crate::support::{Sandbox, pages};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    text.split(&format!("```{language}\n")).skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

#[test]
fn the_table_of_commands_has_every_binary() {
    let manifest: toml::Table = std::fs::read_to_string(root().join("Cargo.toml")).unwrap().parse().unwrap();
    let mut binaries: Vec<_> =
        manifest["bin"].as_array().unwrap().iter().map(|bin| bin["name"].as_str().unwrap()).collect();
    let mut rows: Vec<_> = commands::all().map(|row| row.name).collect();
    binaries.sort_unstable();
    rows.sort_unstable();
    assert_eq!(rows, binaries);
}

#[test]
fn every_help_ends_with_examples() {
    let ends_so = |help: &str| help.trim_end().rsplit("\n\n").next().unwrap().starts_with("Examples:\n");
    let lacking: Vec<_> = helps().into_iter().filter(|(_, help)| !ends_so(help)).map(|(name, _)| name).collect();
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn every_argument_says_what_it_is() {
    let mut commands: Vec<_> = commands::all().map(Row::definition).collect();
    while let Some(command) = commands.pop() {
        // Git's own flags stand under a heading that says so.
        for argument in command.get_arguments().filter(|argument| argument.get_help_heading().is_none()) {
            assert!(argument.get_help().is_some(), "{} {}", command.get_name(), argument.get_id());
        }
        commands.extend(command.get_subcommands().cloned());
    }
}

#[test]
fn the_committed_completions_are_current() {
    let sandbox = Sandbox::new();
    for program in commands::all().map(|row| row.name) {
        for (shell, file) in
            [("bash", program.to_owned()), ("zsh", format!("_{program}")), ("fish", format!("{program}.fish"))]
        {
            let committed = std::fs::read_to_string(root().join("completions").join(shell).join(file)).unwrap();
            let printed = sandbox.run(&format!("curbs completions {shell} {program}")).expect(0).stdout;
            assert!(committed == printed, "the {shell} completions of {program} are stale: run completions/generate");
        }
    }
}

#[test]
fn the_committed_reference_is_current() {
    let printed = Sandbox::new().run("curbs reference").expect(0).stdout;
    assert!(
        printed == std::fs::read_to_string(root().join("docs/reference.md")).unwrap(),
        "docs/reference.md is stale: run completions/generate"
    );
}

#[test]
fn man_pages_cover_every_command() {
    let sandbox = Sandbox::new();
    sandbox.run("curbs man pages").expect(0);
    for (name, _) in helps() {
        let page = sandbox.read(format!("pages/{}.1", name.replace(' ', "-")));
        assert!(page.contains(".SH SYNOPSIS") && page.contains(".SH EXAMPLES\n"), "{name}");
    }
}

#[test]
fn every_policy_in_the_docs_loads() {
    for (page, text) in pages() {
        for block in blocks(&text, "toml").into_iter().filter(|block| !block.starts_with("# ~/.codex")) {
            let sandbox = Sandbox::repository();
            if block.starts_with("# .curbs.toml") {
                sandbox.write(".curbs.toml", block);
            } else {
                sandbox.policy(block);
            }
            let run = sandbox.run("curbs explain true");
            assert_eq!(run.code, 0, "{page}: {}", run.all());
        }
    }
}

#[test]
fn every_example_in_the_docs_belongs_to_a_test() {
    let tests =
        Sandbox::new().command("grep -rhA2 --include=*.rs check_examples").args([root().join("tests")]).run().stdout;
    for (page, text) in pages() {
        for (at, _) in text.match_indices("```console") {
            let label =
                text[..at].lines().last().and_then(|line| line.strip_prefix("<!-- example: ")?.strip_suffix(" -->"));
            assert!(label.is_some_and(|name| tests.contains(&format!("\"{name}\""))), "{page}: no test runs {label:?}");
        }
    }
}

/// The anchor that GitHub gives each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_ ".contains(*letter);
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let headings = prose.filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches(['#', ' ']));
    headings
        .map(|heading| heading.to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-"))
        .collect()
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let link = regex::Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let others = ["SECURITY.md", "CONTRIBUTING.md"].map(|name| (name.to_owned(), read(&root().join(name))));
    for (page, text) in pages().into_iter().chain(others) {
        for target in link.captures_iter(&text) {
            let here = root().join(&page);
            let file = if target[1].is_empty() { here } else { here.with_file_name(&target[1]) };
            assert!(file.exists(), "{page}: {}", &target[0]);
            if let Some(anchor) = target.get(2) {
                assert!(anchors(&read(&file)).contains(&anchor.as_str().to_owned()), "{page}: {}", &target[0]);
            }
        }
    }
}

#[test]
fn every_escape_in_the_threat_model_names_a_test() {
    let sources = ["tests", "shared", "bins"].map(|dir| root().join(dir));
    let functions = Sandbox::new().command("grep -rhoE --include=*.rs 'fn [a-z0-9_]+[(]'").args(sources).run().stdout;
    let page = std::fs::read_to_string(root().join("docs/escapes.md")).unwrap();
    let rows: Vec<_> = page.lines().filter(|line| line.starts_with("| ") && !line.starts_with("| Escape")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let tests = row.trim_end_matches([' ', '|']).rsplit("| ").next().unwrap();
        for test in tests.split(", ") {
            assert!(functions.contains(&format!("fn {}(", test.trim_matches('`'))), "no such test: {row}");
        }
    }
}
