//! Assumes a profile's role, or takes the session that the AWS CLI has cached for it.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use aws_credential_types::Credentials;
use curbs::output::words;
use curbs::{Error, files};
use jiff::Timestamp;
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use serde_json::{Value, json};

use super::source::Role;
use crate::client::Client;
use crate::client::scope::SESSION_NAME;

/// A cached session must outlast the command.
const SECONDS_NEEDED: i64 = 120;
const LARGEST_CACHE_FILE: u64 = 1 << 20;

impl Client {
    pub(super) fn assume(&self, role: &Role, source: impl FnOnce() -> Result<Credentials>) -> Result<Credentials> {
        let mut parameters = parameters(role);
        if let Some(cached) = cached_session(&parameters) {
            return Ok(cached);
        }
        if role.mfa_serial.is_some() {
            let problem =
                format!("profile {} asks for an MFA code, and the AWS CLI has no session cached", role.profile);
            let renew = words::command(["aws", "sts", "get-caller-identity", "--profile", &role.profile]);
            bail!(Error::no_answer(problem).hint(format!("ask the user to run `{renew}` and enter the code")));
        }
        parameters.entry("RoleSessionName").or_insert(SESSION_NAME.into());
        self.ask_sts("AssumeRole", &json!(parameters), &source()?)
    }
}

fn parameters(role: &Role) -> BTreeMap<&'static str, Value> {
    let all = [
        ("RoleArn", json!(role.arn)),
        ("RoleSessionName", json!(role.session_name)),
        ("ExternalId", json!(role.external_id)),
        ("SerialNumber", json!(role.mfa_serial)),
        ("DurationSeconds", json!(role.seconds)),
    ];
    all.into_iter().filter(|(_, value)| !value.is_null()).collect()
}

/// The AWS CLI names the file by a hash of the sorted parameters, spaced as Python spaces JSON.
fn cached_session(parameters: &BTreeMap<&str, Value>) -> Option<Credentials> {
    let members: Vec<_> = parameters.iter().map(|(name, value)| format!("\"{name}\": {value}")).collect();
    let hash = digest(&SHA1_FOR_LEGACY_USE_ONLY, format!("{{{}}}", members.join(", ")).as_bytes());
    let path = files::home().ok()?.join(format!(".aws/cli/cache/{}.json", hex::encode(hash)));
    let cached: Value = serde_json::from_str(&files::read_text(&path, LARGEST_CACHE_FILE).ok()??).ok()?;
    // Some versions end the time with `UTC`.
    let end: Timestamp = cached["Credentials"]["Expiration"].as_str()?.replace("UTC", "Z").parse().ok()?;
    if end.as_second() - Timestamp::now().as_second() < SECONDS_NEEDED {
        return None;
    }
    super::from_json(&cached["Credentials"])
}
