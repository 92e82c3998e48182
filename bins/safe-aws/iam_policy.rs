//! `safe-aws iam-policy [SERVICE…]`

use anyhow::Result;
use curbs::Exit;
use curbs::output;
use serde_json::Value;

use crate::client::{self, Service};
use crate::operations::api_name;
use crate::session::Context;

/// The services whose operations were reviewed one by one.
const CORE: [&str; 17] = [
    "cloudformation",
    "cloudtrail",
    "cloudwatch",
    "dynamodb",
    "ec2",
    "ecr",
    "ecs",
    "eks",
    "elbv2",
    "iam",
    "lambda",
    "logs",
    "rds",
    "route53",
    "s3api",
    "sqs",
    "sts",
];

/// Prints one policy document, or an array of them if one would pass IAM's size limit.
pub fn run(context: &Context, services: &[String], all: bool) -> Result<Exit> {
    let names: Vec<&str> = match services {
        _ if all => client::services().map(|service| service.name).collect(),
        [] => CORE.into(),
        named => named.iter().map(|name| api_name(name)).collect(),
    };
    let services = names.into_iter().map(Service::load).collect::<Result<Vec<_>>>()?;
    let mut documents = client::iam_policies(&services, &context.rules)?;
    let count = documents.len();
    let policy = if count == 1 { documents.remove(0) } else { Value::Array(documents) };
    // Half a policy is of no use, so the budget does not apply.
    context.printer.output().unlimited().print_indented(&*context.printer.select(&policy)?)?;
    if count > 1 {
        output::warn(&format!("[this is an array of {count} policies, each within IAM's limit for a managed policy]"));
    }
    Ok(Exit::Done)
}
