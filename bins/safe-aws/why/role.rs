//! `why role`: who may assume an IAM role, and every policy that says what it may do.

use anyhow::{Context as _, Result};
use curbs::output::words::count;
use curbs::output::{Page, Report};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::client::Service;
use crate::compact::cell;
use crate::fields::{Fields, format_time, joined, short_name};
use crate::session::{Context, Gaps, Origin, Session};

#[derive(Serialize)]
pub struct Diagnosis {
    #[serde(flatten)]
    origin: Origin,
    arn: String,
    last_used: Option<Timestamp>,
    max_session_seconds: Option<u64>,
    trust: Value,
    /// AWS's own policies come last, since they can be long and are public.
    policies: Vec<Policy>,
    gaps: Gaps,
}

#[derive(Serialize)]
struct Policy {
    /// `boundary`, `inline` or `attached`.
    kind: &'static str,
    /// The ARN of a managed policy.
    name: String,
    /// Absent if it could not be read.
    document: Option<Value>,
}

pub fn diagnose(context: &Context, name: &str) -> Result<Diagnosis> {
    let name =
        short_name(name.split_once(":assumed-role/").map_or(name, |(_, rest)| rest.split('/').next().unwrap_or(rest)));
    let session = Session::open(context, &*Service::load("iam")?)?;
    let ask = |command: &str| session.ask("iam", command, json!({ "RoleName": name }));
    let role = ask("get-role")?["Role"].take();
    let mut gaps = Gaps::default();
    let inline = gaps.note("the list of inline policies", ask("list-role-policies")).unwrap_or_default();
    let attached = gaps.note("the list of attached policies", ask("list-attached-role-policies")).unwrap_or_default();

    let mut policies = Vec::new();
    let mut add = |kind, name: &str, document| {
        policies.push(Policy { kind, name: name.to_owned(), document: gaps.note(&format!("policy {name}"), document) });
    };
    if let Some(arn) = role["PermissionsBoundary"]["PermissionsBoundaryArn"].as_str() {
        add("boundary", arn, managed_document(&session, arn));
    }
    for policy in inline["PolicyNames"].items() {
        let answer = session.ask("iam", "get-role-policy", json!({ "RoleName": name, "PolicyName": policy }));
        add("inline", policy.text(), answer.map(|mut answer| answer["PolicyDocument"].take()));
    }
    let mut arns: Vec<_> =
        attached["AttachedPolicies"].items().iter().map(|policy| policy["PolicyArn"].text()).collect();
    arns.sort_by_key(|arn| arn.contains(":iam::aws:"));
    for arn in arns {
        add("attached", arn, managed_document(&session, arn));
    }
    Ok(Diagnosis {
        origin: session.origin(),
        arn: role["Arn"].text().to_owned(),
        last_used: role["RoleLastUsed"]["LastUsedDate"].time(),
        max_session_seconds: role["MaxSessionDuration"].as_u64(),
        trust: role["AssumeRolePolicyDocument"].clone(),
        policies,
        gaps,
    })
}

/// The version that is in force.
fn managed_document(session: &Session<'_>, arn: &str) -> Result<Value> {
    let policy = session.ask("iam", "get-policy", json!({ "PolicyArn": arn }))?;
    let version = policy["Policy"]["DefaultVersionId"].as_str().context("it has no default version")?;
    let mut answer = session.ask("iam", "get-policy-version", json!({ "PolicyArn": arn, "VersionId": version }))?;
    Ok(answer["PolicyVersion"]["Document"].take())
}

/// A line for each statement: its effect, then each of its other parts.
fn statements(document: &Value) -> Vec<String> {
    let line = |statement: &Value| {
        let Some(parts) = statement.as_object() else { return format!("  {}", cell(statement)) };
        let parts = parts.iter().filter(|(key, _)| *key != "Effect");
        let parts: Vec<_> = parts.map(|(key, part)| format!("{key} {}", in_full(part))).collect();
        format!("  {} {}", cell(&statement["Effect"]), parts.join("; "))
    };
    match &document["Statement"] {
        Value::Array(statements) => statements.iter().map(line).collect(),
        Value::Null => vec![line(document)],
        only => vec![line(only)],
    }
}

/// An empty string in a condition matters, so conditions and principals stay JSON.
fn in_full(part: &Value) -> String {
    if part.is_object() { part.to_string() } else { cell(part) }
}

impl Report for Diagnosis {
    fn render(&self, page: &mut Page) {
        self.gaps.render(page);
        page.next_step("not read: the organization's control policies, and the policies of resources");
        let used = self
            .last_used
            .map_or("no use recorded".to_owned(), |time| format!("last used {}", format_time(Some(time))));
        let session = self.max_session_seconds.map(|seconds| format!("sessions up to {seconds}s"));
        page.line(format!(
            "{}: {}",
            self.origin,
            joined([Some(format!("role {}", self.arn)), Some(used), session], ", ")
        ));
        page.line("trust:");
        statements(&self.trust).iter().for_each(|line| page.line(line));
        let names: Vec<_> = self.policies.iter().map(|policy| short_name(&policy.name)).collect();
        match names[..] {
            [] if self.gaps.is_empty() => page.line("it has no policies"),
            [] => {}
            _ => page.line(format!("policies: {}", names.join(", "))),
        }
        for Policy { kind, name, document } in &self.policies {
            let Some(lines) = document.as_ref().map(statements) else { continue };
            page.line(format!("{kind} {name}, {}:", count(lines.len(), "statement")));
            lines.iter().for_each(|line| page.line(line));
        }
    }
}
