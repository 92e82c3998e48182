//! Completions, man pages and the reference, all generated from the command-line definitions.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::Command;
use curbs::Exit;
use curbs::cli::curbs::Shell;
use curbs::commands::{self, Row};
use curbs::output::{self, words};

pub fn completions(shell: Shell, only: Option<&str>) -> Result<Exit> {
    let generator = match shell {
        Shell::Bash => clap_complete::Shell::Bash,
        Shell::Zsh => clap_complete::Shell::Zsh,
        Shell::Fish => clap_complete::Shell::Fish,
    };
    let mut scripts = String::new();
    for row in commands::all().filter(|row| only.is_none_or(|only| only == row.name)) {
        let (name, mut program) = (row.name, row.definition());
        let mut script = Vec::new();
        clap_complete::generate(generator, &mut program, name, &mut script);
        // For bash, clap spells a hyphenated name in two ways, and so matches no subcommand.
        scripts += &String::from_utf8(script)?.replace(&name.replace('-', "__subcmd__"), &name.replace('-', "__"));
        if matches!(shell, Shell::Fish) {
            scripts.extend(program.get_subcommands().map(|subcommand| fish_operands(name, subcommand)));
        }
    }
    output::print_generated(&scripts)
}

/// For fish, clap leaves out the choices of positional arguments. Each is offered once those before it are there.
fn fish_operands(program: &str, subcommand: &Command) -> String {
    let mut condition = format!("__fish_{}_using_subcommand {}", program.replace('-', "_"), subcommand.get_name());
    let mut script = String::new();
    for choices in subcommand.get_positionals().map(clap::Arg::get_possible_values) {
        if choices.is_empty() {
            break;
        }
        let names = choices.iter().map(|choice| choice.get_name()).collect::<Vec<_>>().join(" ");
        let seen = format!("__fish_seen_subcommand_from {names}");
        script += &format!("complete -c {program} -n \"{condition}; and not {seen}\" -f -a \"{names}\"\n");
        condition += &format!("; and {seen}");
    }
    script
}

pub fn man_pages(dir: &Path) -> Result<Exit> {
    let write = || -> Result<usize> {
        fs::create_dir_all(dir)?;
        let mut pages = 0;
        for program in commands::all().map(Row::definition) {
            let mut program = program.disable_help_subcommand(true);
            program.build();
            pages += write_man_pages(&program, dir)?;
        }
        Ok(pages)
    };
    let pages = write().with_context(|| format!("cannot write man pages to {}", dir.display()))?;
    output::warn(&format!("wrote {} to {}", words::count(pages, "man page"), dir.display()));
    Ok(Exit::Done)
}

/// Writes the page of `command` and those of its subcommands, and says how many that makes.
fn write_man_pages(command: &Command, dir: &Path) -> Result<usize> {
    let man = clap_mangen::Man::new(command.clone()).source(concat!("curbs ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    man.render(&mut page)?;
    // clap calls whatever ends the help "extra".
    let page = String::from_utf8(page)?.replace("\nExamples:\n", "\n.SH EXAMPLES\n.nf\n");
    let page = page.replace(".SH EXTRA\n.SH", ".SH").replace(".SH EXTRA", ".SH NOTES");
    fs::write(dir.join(man.get_filename()), page)?;
    command.get_subcommands().map(|below| write_man_pages(below, dir)).chain([Ok(1)]).sum()
}

pub fn reference() -> Result<Exit> {
    let mut page =
        "# Command reference\n\nThe `--help` of every command, written by `completions/generate`.\n".to_owned();
    for (name, help) in commands::helps() {
        let level = if name.contains(' ') { "###" } else { "##" };
        let lines: Vec<_> = help.lines().map(str::trim_end).collect();
        page += &format!("\n{level} {name}\n\n```text\n{}\n```\n", lines.join("\n"));
    }
    output::print_generated(&page)
}
