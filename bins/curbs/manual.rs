//! Completions, man pages and the reference, all generated from the command-line definitions.

use std::path::Path;

use anyhow::{Context, Result};
use curbs::cli::curbs::Shell;
use curbs::{Exit, cli, output};

pub fn completions(shell: Shell, only: Option<&str>) -> Result<Exit> {
    let shell = match shell {
        Shell::Bash => clap_complete::Shell::Bash,
        Shell::Zsh => clap_complete::Shell::Zsh,
        Shell::Fish => clap_complete::Shell::Fish,
    };
    let mut scripts = String::new();
    for (name, mut program) in cli::PROGRAMS.into_iter().zip(cli::programs()) {
        if only.is_none_or(|only| only == name) {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut program, name, &mut script);
            // For bash, clap spells a hyphenated name in two ways, and so matches no subcommand.
            scripts += &String::from_utf8(script)?.replace(&name.replace('-', "__subcmd__"), &name.replace('-', "__"));
        }
    }
    output::print_generated(&scripts)
}

pub fn man_pages(dir: &Path) -> Result<Exit> {
    let write = || {
        std::fs::create_dir_all(dir)?;
        cli::programs().into_iter().try_for_each(|program| clap_mangen::generate_to(program, dir))
    };
    write().with_context(|| format!("cannot write man pages to {}", dir.display()))?;
    Ok(Exit::Done)
}

pub fn reference() -> Result<Exit> {
    let mut page =
        "# Command reference\n\nThe `--help` of every command, written by `completions/generate`.\n".to_owned();
    for (name, help) in cli::helps() {
        let level = if name.contains(' ') { "###" } else { "##" };
        let lines: Vec<_> = help.lines().map(str::trim_end).collect();
        page += &format!("\n{level} {name}\n\n```text\n{}\n```\n", lines.join("\n"));
    }
    output::print_generated(&page)
}
