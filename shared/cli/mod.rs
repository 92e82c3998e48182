//! The command line of each program: the one source of its help, completions and man pages.

pub mod curbs;
#[doc(hidden)]
pub mod curbs_mcp;
pub mod fetch_ci;
#[doc(hidden)]
pub mod quiet_lint;
pub mod quiet_test;
pub mod safe_aws;
#[doc(hidden)]
pub mod safe_gh;
pub mod safe_git;
#[doc(hidden)]
pub mod safe_push;

use std::path::PathBuf;

use clap::Args;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use jiff::{Span, Timestamp};

pub use crate::output::flags::OutputFlags;
use crate::text::words;

/// The wrappers of the first release. The table in `commands` lists today's.
pub const WRAPPERS: [&str; 4] = ["safe-git", "safe-aws", "quiet-test", "fetch-ci"];
/// [`WRAPPERS`], and `curbs`.
pub const PROGRAMS: [&str; 5] = [WRAPPERS[0], WRAPPERS[1], WRAPPERS[2], WRAPPERS[3], "curbs"];

/// The definitions of [`WRAPPERS`].
pub fn wrappers() -> [clap::Command; 4] {
    [safe_git::command(), safe_aws::command(), quiet_test::command(), fetch_ci::command()]
}

/// The definitions of [`PROGRAMS`].
pub fn programs() -> Vec<clap::Command> {
    wrappers().into_iter().chain([curbs::command()]).collect()
}

/// The full name and help of each of [`PROGRAMS`], and of every subcommand that is not hidden.
pub fn helps() -> Vec<(String, String)> {
    helps_of(programs())
}

pub(crate) fn helps_of(programs: impl IntoIterator<Item = clap::Command>) -> Vec<(String, String)> {
    fn collect(command: &mut clap::Command, name: String, helps: &mut Vec<(String, String)>) {
        helps.push((name.clone(), command.render_help().to_string()));
        for below in command.get_subcommands_mut().filter(|below| below.get_name() != "help" && !below.is_hide_set()) {
            collect(below, format!("{name} {}", below.get_name()), helps);
        }
    }
    let mut helps = Vec::new();
    for mut program in programs {
        let name = program.get_name().to_owned();
        program.build();
        collect(&mut program, name, &mut helps);
    }
    helps
}

// The flag of every command that works in a project.
#[derive(Args, Clone, Debug, Default)]
pub struct DirFlag {
    /// Work in DIR, which must be in the project, one of its worktrees or a root
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub dir: Option<PathBuf>,
}

impl DirFlag {
    /// `command` with this flag, so that what we tell the reader to run works in the same project.
    pub fn follow_up(&self, command: &str) -> String {
        match &self.dir {
            Some(dir) => format!("{command} -C {}", words::command([dir.to_string_lossy()])),
            None => command.to_owned(),
        }
    }
}

// The flags that choose cargo's features.
#[doc(hidden)]
#[derive(Args, Default, PartialEq, Eq)]
pub struct CargoFeatures {
    /// Cargo features to turn on
    #[arg(short = 'F', long, value_name = "LIST", value_delimiter = ',')]
    pub features: Vec<String>,

    /// Turn on every cargo feature
    #[arg(long)]
    pub all_features: bool,

    /// Turn off cargo's default features
    #[arg(long)]
    pub no_default_features: bool,
}

/// Reads `--since`: an age, or a date or time, which is in UTC unless it has an offset.
pub fn since(text: &str) -> Result<Timestamp, &'static str> {
    let now = Timestamp::now().to_zoned_datetime(TimeZone::UTC);
    let by_age = text.parse::<Span>().and_then(|age| now.checked_sub(age.abs()));
    (by_age.map(|then| then.timestamp().max(Timestamp::UNIX_EPOCH)))
        .or_else(|_| text.parse())
        .or_else(|_| Offset::UTC.to_timestamp(text.parse::<DateTime>()?))
        .map_err(|_| "give an age such as 10m, 12h, 30d or 2w, or a date or time such as 2026-01-31T09:30Z")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn since_takes_an_age_a_date_or_a_time() {
        for (age, seconds) in [("30s", 30), ("10m", 600), ("2h", 7200), ("1d", 86_400), ("2w", 1_209_600)] {
            let then = since(age).unwrap();
            assert!((seconds..seconds + 60).contains(&Timestamp::now().duration_since(then).as_secs()), "{age}");
        }
        for (text, time) in [
            ("2026-01-31", "2026-01-31T00:00:00Z"),
            ("2026-01-31T09:30Z", "2026-01-31T09:30:00Z"),
            ("2026-01-31 09:30", "2026-01-31T09:30:00Z"),
            ("2026-01-31T09:30:00+02:00", "2026-01-31T07:30:00Z"),
            ("9000w", "1970-01-01T00:00:00Z"),
        ] {
            assert_eq!(since(text).unwrap().to_string(), time);
        }
        assert!(since("5").is_err());
    }
}
