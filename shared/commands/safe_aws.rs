//! The row of safe-aws. It reads the catalogue's listing, which needs none of the AWS crates.

use anyhow::{Result, bail, ensure};

use super::Row;
use crate::Error;
use crate::cli::safe_aws;
use crate::cli::safe_aws::request::{self, Action};
use crate::policy::Policy;

pub const ROW: Row = Row {
    name: "safe-aws",
    runs_project_code: false,
    may_leave_sandbox: true,
    is_built: cfg!(feature = "aws"),
    purpose: "query AWS",
    advice: None,
    instead_of: ("aws", "`safe-aws`"),
    definition: safe_aws::command,
    is_enabled: super::always,
    check_arguments,
};

/// A line for each allowed operation: its service, its name, its IAM actions, then notes.
static OPERATIONS: &str = include_str!("../../catalogue/operations.txt");

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    let cli = request::parse(arguments.iter().map(Into::into))?;
    let rules = policy.aws();
    let profile = cli.target.profile.clone().or_else(|| std::env::var("AWS_PROFILE").ok());
    match &cli.target.region {
        Some(region) => rules.permit(profile.as_deref(), region).map(drop)?,
        None => rules.check_profile(profile.as_deref())?,
    }
    match &cli.action {
        Action::Call { service, words } => check_operation(policy, service, words),
        Action::Tail { .. }
        | Action::Ls(_)
        | Action::Whoami
        | Action::Why(_)
        | Action::Exposure
        | Action::ListProfiles
        | Action::Operations { .. }
        | Action::IamPolicy { .. } => Ok(()),
    }
}

/// `words` are the operation and its flags.
fn check_operation(policy: &Policy, service: &str, words: &[String]) -> Result<()> {
    let (operation, flags) =
        words.split_first().ok_or_else(|| Error::usage(format!("{service} needs an operation")))?;
    let start = format!("{service} {operation} ");
    let Some(notes) = OPERATIONS.lines().find_map(|line| line.strip_prefix(&start)) else {
        bail!(Error::refused(format!("`{service} {operation}` is not an allowed operation")));
    };
    for note in notes.split(' ') {
        if note == "paid" {
            policy.aws().check_paid(service, operation, "it is billed by use")?;
        }
        // The listing does not say which values of a guarded flag are safe, so none counts as accepted.
        if let Some(guarded) = note.strip_prefix("guards:--") {
            let names = flags.iter().filter_map(|flag| flag.strip_prefix("--")?.split('=').next());
            let is_given = names.map(|name| name.trim_start_matches("no-")).any(|name| guarded.starts_with(name));
            ensure!(!is_given, Error::refused(format!("`{service} {operation}` limits --{guarded}")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::tests::takes;
    use super::ROW;

    #[test]
    fn only_what_the_catalogue_allows_is_accepted() {
        for line in [
            "ec2 describe-instances --region eu-west-1",
            "ssm get-parameter --name a",
            "s3 ls",
            "logs tail a --until 1m",
            "why role a",
            "configure list-profiles",
        ] {
            assert!(takes(&ROW, line), "{line}");
        }
        for line in [
            "kms get-public-key --key-id a",
            "ec2 describe-instancez",
            "ec2",
            "s3 cp a b",
            "configure export-credentials",
            "ssm get-parameter --name a --with-decryption",
            "glue get-connections --no-hide-password",
            "ce get-cost-and-usage",
            "ec2 describe-instances --endpoint-url http://localhost",
            "ec2 describe-instances --filters file://a",
            "logs tail a --follow",
        ] {
            assert!(!takes(&ROW, line), "{line}");
        }
    }
}
