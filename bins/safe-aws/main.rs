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
mod list_profiles;
mod logs;
mod mask;
mod operations;
mod parameters;
mod query;
mod repeats;
mod s3;
mod session;
mod shorthand;
mod whoami;
mod why;

use std::process::ExitCode;

use curbs::cli::safe_aws::request::{self, Action};
use curbs::policy::Policy;

use format::Printer;
use session::Context;

fn main() -> ExitCode {
    curbs::run(|| {
        let request = request::parse(curbs::invocation::arguments().iter().cloned())?;
        let policy = Policy::load(None)?;
        let context = Context {
            rules: policy.aws(),
            project: policy.project().root().to_owned(),
            printer: Printer::new(request.output, &request.shaping)?,
            target: request.target,
            paging: request.paging,
            timeout_seconds: request.timeout_seconds,
        };
        match request.action {
            Action::Call { service, words } => call::run(&context, &service, &words),
            Action::Tail { flags, until } => logs::tail(&context, &flags, until.as_deref()),
            Action::Ls(flags) => s3::ls(&context, &flags),
            Action::Whoami => whoami::run(&context),
            Action::Why(subject) => why::run(&context, &subject),
            Action::Exposure => exposure::run(&context),
            Action::ListProfiles => list_profiles::run(&context),
            Action::Operations { service } => operations::list(&context, service.as_deref()),
            Action::IamPolicy { services, all } => iam_policy::run(&context, &services, all),
        }
    })
}
