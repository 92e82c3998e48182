//! The command lines of all five programs: the one source of help, completions, the reference and
//! the allow rules.

pub mod curbs;
pub mod fetch_ci;
pub mod quiet_test;
pub mod safe_aws;
pub mod safe_git;

use std::path::PathBuf;

use clap::Args;

pub const WRAPPERS: [&str; 4] = ["safe-git", "safe-aws", "quiet-test", "fetch-ci"];
pub const PROGRAMS: [&str; 5] = [WRAPPERS[0], WRAPPERS[1], WRAPPERS[2], WRAPPERS[3], "curbs"];

/// Each wrapper's definition.
pub fn wrappers() -> [clap::Command; 4] {
    [safe_git::command(), safe_aws::command(), quiet_test::command(), fetch_ci::command()]
}

/// The definitions of all five programs.
pub fn programs() -> Vec<clap::Command> {
    wrappers().into_iter().chain([curbs::command()]).collect()
}

/// The full name and help of every command and subcommand that is not hidden.
pub fn helps() -> Vec<(String, String)> {
    fn collect(command: &mut clap::Command, name: String, helps: &mut Vec<(String, String)>) {
        helps.push((name.clone(), command.render_help().to_string()));
        for below in command.get_subcommands_mut().filter(|below| below.get_name() != "help" && !below.is_hide_set()) {
            collect(below, format!("{name} {}", below.get_name()), helps);
        }
    }
    let mut helps = Vec::new();
    for (name, mut program) in PROGRAMS.into_iter().zip(programs()) {
        program.build();
        collect(&mut program, name.to_owned(), &mut helps);
    }
    helps
}

// The flags of every command that prints a report.
#[derive(Args, Clone, Copy, Debug, Default)]
pub struct OutputFlags {
    /// Most bytes to print; 0 is no limit
    #[arg(long, global = true, value_name = "BYTES")]
    pub budget: Option<usize>,

    /// Print the answer as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

// The flag of every command that works in a project.
#[derive(Args, Clone, Debug, Default)]
pub struct DirFlag {
    /// Work in DIR, which must be in the project, one of its worktrees or a root
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub dir: Option<PathBuf>,
}
