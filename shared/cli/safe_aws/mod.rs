//! The command line of safe-aws. An operation's own flags come from the catalogue, so here they
//! are only words.

#[doc(hidden)]
pub mod request;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use super::OutputFlags;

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

    /// Gather what explains a failing service, function or stack, a role or an alarm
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
    /// An ECS service: its rollout, events, stopped tasks, changed settings, errors and last log lines
    #[command(after_help = "Examples:\n  safe-aws why ecs prod api")]
    Ecs {
        /// The cluster's name or ARN
        cluster: String,

        /// The service's name or ARN
        service: String,
    },

    /// A Lambda function: its state, triggers, changed settings, errors and last log lines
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
    /// Show a log group's recent lines, repeats grouped; the newest are kept when they do not all fit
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
    request::extend(Cli::command())
}
