//! Compares a task definition with the revision before it.

use anyhow::Result;
use serde_json::{Value, json};

use crate::fields::{Fields, short_name};
use crate::session::Session;
use crate::why::changes::{Changes, Settings};

/// The fields that ECS fills in itself.
const NOT_SETTINGS: [&str; 9] = [
    "compatibilities",
    "deleteRequestedAt",
    "deregisteredAt",
    "registeredAt",
    "registeredBy",
    "requiresAttributes",
    "revision",
    "status",
    "taskDefinitionArn",
];

pub fn read(session: &Session<'_>, arn: &str) -> Result<(Value, Settings)> {
    let parameters = json!({ "taskDefinition": arn });
    let (mut answer, fingerprints) = session.ask_with_fingerprints("ecs", "describe-task-definition", parameters)?;
    let definition = answer["taskDefinition"].take();
    let settings = Settings::read(&definition, &fingerprints["taskDefinition"], &NOT_SETTINGS);
    Ok((definition, settings))
}

/// Gives `None` for a family's first revision.
pub fn changes(session: &Session<'_>, service: &Value, arn: &str, settings: &Settings) -> Result<Option<Changes>> {
    let Some(previous) = previous(service, arn) else { return Ok(None) };
    let (_, earlier) = read(session, &previous)?;
    Ok(Some(Changes::between((short_name(&previous), &earlier), (short_name(arn), settings))))
}

/// The older revision that the service still names, as it may have skipped some. Or else the number before.
fn previous(service: &Value, arn: &str) -> Option<String> {
    let (family, revision) = arn.rsplit_once(':')?;
    let revision: u64 = revision.parse().ok()?;
    let named = service["deployments"].items().iter().chain([service]).map(|user| user["taskDefinition"].text());
    let in_family = named.filter_map(|other| other.strip_prefix(family)?.strip_prefix(':')?.parse::<u64>().ok());
    let previous = in_family.filter(|other| *other < revision).max().unwrap_or(revision.saturating_sub(1));
    (previous > 0).then(|| format!("{family}:{previous}"))
}
