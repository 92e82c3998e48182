//! The command line of safe-aws. An operation's own flags come from the catalogue, so here they
//! are only words.

use std::ffi::OsString;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use super::OutputFlags;
use crate::Error;

/// Describe and list calls on AWS, secrets masked
#[derive(Parser)]
#[command(
    name = "safe-aws",
    version,
    override_usage = "safe-aws [OPTIONS] <SERVICE> <OPERATION> [--parameter VALUE]...\n       safe-aws [OPTIONS] <COMMAND>",
    after_help = "\
Services, operations and parameters are spelled as in the AWS CLI.

Examples:
  safe-aws ec2 describe-instances --filters Name=tag:env,Values=prod
  safe-aws lambda list-functions --query 'Functions[].FunctionName' --output text
  safe-aws ecs describe-services --help
  safe-aws why ecs prod api"
)]
pub struct Cli {
    #[command(flatten)]
    pub target: Target,

    #[command(flatten)]
    pub shaping: Shaping,

    #[command(flatten)]
    pub paging: PagingFlags,

    #[command(flatten)]
    pub output: OutputFlags,

    #[command(subcommand)]
    pub command: Command,
}

// Where calls go, and in whose name.
#[derive(Args, Clone, Debug)]
pub struct Target {
    /// The region to ask
    #[arg(long, global = true, overrides_with = "region")]
    pub region: Option<String>,

    /// The profile in your AWS configuration
    #[arg(long, global = true, overrides_with = "profile")]
    pub profile: Option<String>,
}

// Which part of the answer is printed, and in what form.
#[derive(Args, Clone, Debug)]
pub struct Shaping {
    /// Select from the masked answer
    #[arg(long, global = true, value_name = "JMESPATH", overrides_with = "query")]
    pub query: Option<String>,

    /// Print as the AWS CLI does, uncut unless --budget is given
    #[arg(long = "output", global = true, value_name = "FORMAT", overrides_with = "format", conflicts_with = "json")]
    pub format: Option<Format>,

    /// Accepted so that scripts carry over: there is no pager
    #[arg(long, global = true, hide = true)]
    pub no_cli_pager: bool,

    /// Accepted so that scripts carry over: there is no colour
    #[arg(long, global = true, hide = true, value_parser = ["on", "off", "auto"])]
    pub color: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Json,
    Text,
    Table,
}

// How much of a paginated answer is fetched.
#[derive(Args, Clone, Debug)]
pub struct PagingFlags {
    /// Stop after N items, and give a token to go on with
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub max_items: Option<u32>,

    /// Go on where an earlier answer stopped
    #[arg(long, global = true, value_name = "TOKEN", allow_hyphen_values = true)]
    pub starting_token: Option<String>,

    /// Ask for N items in each request
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub page_size: Option<u32>,

    /// Make one request only
    #[arg(long, global = true, conflicts_with_all = ["max_items", "starting_token", "page_size"])]
    pub no_paginate: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the account, identity and region that calls use
    #[command(after_help = "Examples:\n  safe-aws whoami --profile prod")]
    Whoami,

    /// Gather what explains a failing service, function or stack
    #[command(subcommand, after_help = "Examples:\n  safe-aws why ecs prod api\n  safe-aws why stack network")]
    Why(Why),

    /// List the security groups that are open to the world, and what uses them
    #[command(after_help = "Examples:\n  safe-aws exposure --region eu-west-1")]
    Exposure,

    /// List buckets and objects; the other S3 operations are under s3api
    #[command(subcommand, after_help = "Examples:\n  safe-aws s3 ls\n  safe-aws operations s3api")]
    S3(S3),

    /// Show recent log lines, or call a CloudWatch Logs operation
    #[command(subcommand, after_help = "Examples:\n  safe-aws logs tail /ecs/api\n  safe-aws operations logs")]
    Logs(Logs),

    /// List the services, or one service's allowed operations
    #[command(after_help = "Examples:\n  safe-aws operations\n  safe-aws operations ecs")]
    Operations {
        /// As in the AWS CLI: ec2, s3api
        service: Option<String>,
    },

    /// Print a least-privilege IAM policy for what safe-aws can call
    #[command(after_help = "Examples:\n  safe-aws iam-policy ec2 ecs logs")]
    IamPolicy {
        /// The services to cover [default: the core services]
        #[arg(value_name = "SERVICE")]
        services: Vec<String>,

        /// Cover every service
        #[arg(long, conflicts_with = "services")]
        all: bool,
    },

    /// `SERVICE OPERATION`, then the operation's flags.
    #[command(external_subcommand)]
    Call(Vec<String>),
}

#[derive(Subcommand)]
pub enum Why {
    /// An ECS service: its rollout, events, stopped tasks and last log lines
    #[command(after_help = "Examples:\n  safe-aws why ecs prod api")]
    Ecs {
        /// The cluster's name or ARN
        cluster: String,

        /// The service's name or ARN
        service: String,
    },

    /// A Lambda function: its state, triggers, errors and last log lines
    #[command(after_help = "Examples:\n  safe-aws why lambda resize --since 6h")]
    Lambda {
        /// The function's name or ARN
        name: String,

        /// How far back to count and search: an age such as 10m, 2h or 1d, or a date or time in UTC
        #[arg(long, default_value = "1h", value_name = "WHEN")]
        since: String,
    },

    /// A CloudFormation stack: the first real failure, through nested stacks
    #[command(after_help = "Examples:\n  safe-aws why stack network")]
    Stack {
        /// The stack's name or ARN
        name: String,
    },
}

#[derive(Subcommand)]
pub enum S3 {
    /// List buckets, or the objects under a prefix
    #[command(after_help = "Examples:\n  safe-aws s3 ls s3://assets/images/ --recursive")]
    Ls(Ls),

    #[command(external_subcommand)]
    Other(Vec<String>),
}

#[derive(Args)]
pub struct Ls {
    /// What to list [default: the buckets]
    #[arg(value_name = "s3://BUCKET/PREFIX")]
    pub path: Option<String>,

    /// List everything under the prefix, not one level
    #[arg(long)]
    pub recursive: bool,

    /// Show sizes in KiB, MiB and so on
    #[arg(long)]
    pub human_readable: bool,

    /// End with the number of objects and their total size
    #[arg(long)]
    pub summarize: bool,
}

#[derive(Subcommand)]
pub enum Logs {
    /// Show a log group's recent lines; the newest are kept when they do not all fit
    #[command(after_help = "Examples:\n  safe-aws logs tail /ecs/api --since 2h --filter-pattern ERROR")]
    Tail(Tail),

    #[command(external_subcommand)]
    Call(Vec<String>),
}

#[derive(Args)]
pub struct Tail {
    /// The log group's name or ARN
    pub group: String,

    /// How far back to read: an age such as 10m, 2h or 1d, or a date or time in UTC
    #[arg(long, default_value = "10m", value_name = "WHEN")]
    pub since: String,

    /// Keep the lines that match this CloudWatch Logs pattern
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    pub filter_pattern: Option<String>,

    /// Read only these streams
    #[arg(long, value_name = "NAME", num_args = 1..)]
    pub log_stream_names: Vec<String>,

    /// Read only the streams whose names start so
    #[arg(long, value_name = "PREFIX", conflicts_with = "log_stream_names")]
    pub log_stream_name_prefix: Option<String>,

    /// The AWS CLI's line format, for --output text
    #[arg(long = "format", value_name = "FORMAT", default_value = "detailed")]
    pub line_format: LineFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum LineFormat {
    Detailed,
    Short,
}

pub fn command() -> clap::Command {
    Cli::command()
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
#[doc(hidden)]
pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Cli> {
    let definition = command();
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
    Ok(Cli::try_parse_from(globals.into_iter().chain(rest))?)
}

fn is_file(value: &str) -> bool {
    value.starts_with("file://") || value.starts_with("fileb://")
}
