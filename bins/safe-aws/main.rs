//! Describe and list calls on AWS, secrets masked.
//!
//! [`client`] knows which operations exist and how to call them. Every answer passes through
//! [`session`], which masks it, before anything selects from it or prints it.

mod arguments;
mod call;
mod client;
mod compact;
mod exposure;
mod fields;
mod format;
mod iam_policy;
mod ingress;
mod logs;
mod mask;
mod operations;
mod parameters;
mod query;
mod s3;
mod session;
mod shorthand;
mod whoami;
mod why;

use std::process::ExitCode;

use curbs::cli::safe_aws::{self, Command, Logs, S3};
use curbs::policy::Policy;

use format::Printer;
use session::Context;

fn main() -> ExitCode {
    curbs::run(|| {
        let cli = safe_aws::parse(curbs::invocation::arguments().iter().cloned())?;
        let context = Context {
            rules: Policy::load(None)?.aws(),
            printer: Printer::new(cli.output, &cli.shaping)?,
            target: cli.target,
            paging: cli.paging,
        };
        match cli.command {
            Command::Call(words) => call::run(&context, &words[0], &words[1..]),
            Command::Logs(Logs::Call(words)) => call::run(&context, "logs", &words),
            Command::Logs(Logs::Tail(tail)) => logs::tail(&context, &tail),
            Command::S3(S3::Ls(ls)) => s3::ls(&context, &ls),
            Command::S3(S3::Other(words)) => Err(s3::not_ls(&words[0]).into()),
            Command::Whoami => whoami::run(&context),
            Command::Why(subject) => why::run(&context, &subject),
            Command::Exposure => exposure::run(&context),
            Command::Operations { service } => operations::list(&context, service.as_deref()),
            Command::IamPolicy { services, all } => iam_policy::run(&context, &services, all),
        }
    })
}
