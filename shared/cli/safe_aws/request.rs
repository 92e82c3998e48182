//! The typed request of safe-aws, and the commands and flags that [`Cli`](super::Cli) does not have.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, FromArgMatches, Subcommand};

use super::{Command, Logs, Ls, PagingFlags, S3, Shaping, Tail, Target, Why};
use crate::Error;
use crate::cli::OutputFlags;

pub struct Request {
    pub target: Target,
    pub shaping: Shaping,
    pub paging: PagingFlags,
    pub output: OutputFlags,
    pub timeout_seconds: Option<u32>,
    pub action: Action,
}

pub enum Action {
    /// `words` are the operation and its flags.
    Call {
        service: String,
        words: Vec<String>,
    },
    Whoami,
    Why(Subject),
    Exposure,
    Ls(Ls),
    Tail {
        flags: Tail,
        until: Option<String>,
    },
    ListProfiles,
    Operations {
        service: Option<String>,
    },
    IamPolicy {
        services: Vec<String>,
        all: bool,
    },
}

pub enum Subject {
    Ecs { cluster: String, service: String, since: String },
    Lambda { name: String, since: String },
    Stack { name: String },
    Role { name: String },
    Alarm { name: String },
}

#[derive(Subcommand)]
enum MoreWhy {
    /// An IAM role: who may assume it, and every policy that it has
    #[command(after_help = "Examples:\n  safe-aws why role api-task")]
    Role {
        /// The role's name or ARN
        name: String,
    },

    /// A CloudWatch alarm: its reason, threshold, recent data and history
    #[command(after_help = "Examples:\n  safe-aws why alarm api-5xx")]
    Alarm {
        /// The alarm's name or ARN
        name: String,
    },
}

pub(super) fn extend(definition: clap::Command) -> clap::Command {
    let when = |name: &'static str, help: &str| {
        let help = format!("{help}: an age such as 10m, 2h or 1d, or a date or time in UTC");
        Arg::new(name).long(name).value_name("WHEN").help(help)
    };
    let timeout = Arg::new("cli-read-timeout")
        .long("cli-read-timeout")
        .global(true)
        .value_name("SECONDS")
        .value_parser(clap::value_parser!(u32).range(1..=3600))
        .help("Give up on a request after this long [default: 60]");
    let examples = "Examples:\n  safe-aws configure list-profiles";
    let list_profiles = clap::Command::new("list-profiles").about("List the profiles in scope").after_help(examples);
    let configure = clap::Command::new("configure")
        .about("List the profiles of your AWS configuration")
        .after_help(examples)
        .subcommand(list_profiles)
        .subcommand_required(true)
        .allow_external_subcommands(true);
    let since = when("since", "How far back to search for errors").default_value("1h");
    definition
        .arg(timeout)
        .subcommand(configure)
        .mut_subcommand("why", |why| MoreWhy::augment_subcommands(why).mut_subcommand("ecs", |ecs| ecs.arg(since)))
        .mut_subcommand("logs", |logs| logs.mut_subcommand("tail", |tail| tail.arg(when("until", "Where to stop"))))
}

impl Action {
    fn read(matches: &ArgMatches) -> Result<Self> {
        let outer = matches.subcommand();
        let inner = outer.and_then(|(_, outer)| outer.subcommand());
        let added_flag = |name: &str| inner.and_then(|(_, inner)| inner.get_one::<String>(name).cloned());
        match outer.zip(inner) {
            Some((("configure", _), ("list-profiles", _))) => return Ok(Self::ListProfiles),
            Some((("configure", _), (other, _))) => {
                let refusal = Error::refused(format!("`configure {other}` can show or change credentials"));
                bail!(refusal.hint("safe-aws configure list-profiles, or safe-aws whoami"));
            }
            Some((("why", why), (subject, _))) if MoreWhy::has_subcommand(subject) => {
                return Ok(Self::Why(match MoreWhy::from_arg_matches(why)? {
                    MoreWhy::Role { name } => Subject::Role { name },
                    MoreWhy::Alarm { name } => Subject::Alarm { name },
                }));
            }
            _ => {}
        }
        Ok(match Command::from_arg_matches(matches)? {
            Command::Call(mut words) => Self::Call { service: words.remove(0), words },
            Command::Logs(Logs::Call(words)) => Self::Call { service: "logs".into(), words },
            Command::Logs(Logs::Tail(flags)) => Self::Tail { flags, until: added_flag("until") },
            Command::S3(S3::Ls(flags)) => Self::Ls(flags),
            Command::S3(S3::Other(words)) => bail!(not_ls(&words[0])),
            Command::Whoami => Self::Whoami,
            Command::Why(Why::Ecs { cluster, service }) => {
                Self::Why(Subject::Ecs { cluster, service, since: added_flag("since").unwrap_or_default() })
            }
            Command::Why(Why::Lambda { name, since }) => Self::Why(Subject::Lambda { name, since }),
            Command::Why(Why::Stack { name }) => Self::Why(Subject::Stack { name }),
            Command::Exposure => Self::Exposure,
            Command::Operations { service } => Self::Operations { service },
            Command::IamPolicy { services, all } => Self::IamPolicy { services, all },
        })
    }
}

fn not_ls(command: &str) -> Error {
    match command {
        "cp" | "mv" | "rm" | "sync" | "mb" | "rb" | "website" | "presign" => {
            Error::refused(format!("`s3 {command}` changes data or gives access to it, and safe-aws only lists"))
                .hint("safe-aws s3 ls, or ask the user to run it")
        }
        _ => Error::usage(format!("s3 has only ls, not {command}")).hint("safe-aws operations s3api"),
    }
}

const USE_THE_ENVIRONMENT: &str = "the user can set this in the environment or in their AWS configuration";

/// Flags of the AWS CLI that have no counterpart: each with what it would do, and a hint.
const REFUSED: [(&str, &str, &str); 9] = [
    ("--endpoint-url", "would send signed requests to another host", USE_THE_ENVIRONMENT),
    ("--ca-bundle", "would change which hosts are trusted", USE_THE_ENVIRONMENT),
    ("--no-verify-ssl", "would trust any host", "the user can set AWS_CA_BUNDLE"),
    ("--no-sign-request", "would call outside the accounts in scope", "leave it out"),
    ("--debug", "would print credentials", "leave it out"),
    ("--cli-input-json", "can read a local file", "give each parameter as a flag"),
    ("--cli-input-yaml", "can read a local file", "give each parameter as a flag"),
    ("--cli-auto-prompt", "would wait for a terminal", "add --help to see the parameters"),
    ("--follow", "would never end", "run the command again for newer lines"),
];

/// Parses the arguments after the program's name.
///
/// Global flags may stand among an operation's own, which clap does not know, so they move to the front.
pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Request> {
    let definition = super::command();
    let (mut globals, mut rest) = (vec![OsString::from("safe-aws")], Vec::new());
    let mut typed = arguments.into_iter();
    while let Some(word) = typed.next() {
        let text = word.to_string_lossy().into_owned();
        let (flag, attached) = text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value)));
        if is_file(&text) || (flag.starts_with("--") && attached.is_some_and(is_file)) {
            return Err(Error::refused("file:// would read a local file").hint("give the value itself").into());
        }
        if let Some((_, effect, hint)) = REFUSED.iter().find(|(refused, ..)| *refused == flag) {
            return Err(Error::refused(format!("{flag} {effect}")).hint(*hint).into());
        }
        let long = flag.strip_prefix("--");
        match definition.get_arguments().find(|global| global.get_long() == long) {
            Some(global) if global.get_action().takes_values() && attached.is_none() => {
                let value = typed.next().ok_or_else(|| Error::usage(format!("{flag} needs a value")))?;
                globals.extend([word, value]);
            }
            Some(_) => globals.push(word),
            None => rest.push(word),
        }
    }
    let matches = definition.try_get_matches_from(globals.into_iter().chain(rest))?;
    Ok(Request {
        target: Target::from_arg_matches(&matches)?,
        shaping: Shaping::from_arg_matches(&matches)?,
        paging: PagingFlags::from_arg_matches(&matches)?,
        output: OutputFlags::from_arg_matches(&matches)?,
        timeout_seconds: matches.get_one("cli-read-timeout").copied(),
        action: Action::read(&matches)?,
    })
}

fn is_file(value: &str) -> bool {
    value.starts_with("file://") || value.starts_with("fileb://")
}
