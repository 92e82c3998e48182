//! Narrows the caller's credentials to the one operation about to be called.

use anyhow::{Context, Result};
use aws_credential_types::Credentials;
use curbs::Error;
use curbs::policy::aws::Scoping;
use serde_json::{Value, json};

use super::Client;
use super::catalogue::{Operation, Service};
use super::{credentials, iam};

/// CloudTrail shows this as the role's session name, or in the scoped session's description.
pub(super) const SESSION_NAME: &str = "curbs-safe-aws";
/// The shortest session that STS gives.
const SECONDS: u32 = 900;

impl Client {
    /// The credentials that `operation` is signed with. If narrowing fails, so does the call.
    pub(super) fn credentials_for(&self, operation: &Operation) -> Result<Credentials> {
        let own = self.own_credentials()?;
        let policy = iam::session_policy(operation).to_string();
        if let Some(known) = self.scoped.borrow().get(&policy) {
            return Ok(known.clone());
        }
        let scoped = match self.permit.scoping() {
            Scoping::None => return Ok(own),
            Scoping::Role(arn) => {
                let parameters = json!({"RoleArn": arn, "RoleSessionName": SESSION_NAME, "Policy": policy, "DurationSeconds": SECONDS});
                self.ask_sts("AssumeRole", &parameters, &own)
            }
            Scoping::Session => self.temporary(own).and_then(|session| {
                let parameters =
                    json!({"Policy": policy, "ScopedSessionDescription": format!("{SESSION_NAME} {operation}")});
                self.ask_sts("GetScopedCredentials", &parameters, &session)
            }),
        };
        // Only the text goes on: a caller must not take STS's code for that of its own operation.
        let scoped = scoped.map_err(|cause| {
            Error::no_answer(format!("cannot narrow the credentials, so `{operation}` was not called: {cause:#}")).hint(
                "ask the user to check [aws] role or scoped in their policy.toml, and the permission that it needs",
            )
        })?;
        self.scoped.borrow_mut().insert(policy, scoped.clone());
        Ok(scoped)
    }

    /// Only a temporary session can be scoped, so long-term keys are first traded for one.
    fn temporary(&self, own: Credentials) -> Result<Credentials> {
        match own.session_token() {
            Some(_) => Ok(own),
            None => self.ask_sts("GetSessionToken", &json!({"DurationSeconds": SECONDS}), &own),
        }
    }

    pub(super) fn ask_sts(&self, name: &str, parameters: &Value, credentials: &Credentials) -> Result<Credentials> {
        let answer = self.exchange(&issuing_operation(name, parameters)?, parameters, credentials)?;
        let mut keys = answer["Credentials"].clone();
        if let Some(account) = parameters["RoleArn"].as_str().and_then(|arn| arn.split(':').nth(4)) {
            keys["AccountId"] = account.into();
        }
        credentials::from_json(&keys).context("STS gave no credentials")
    }
}

/// Operations that issue credentials are kept out of the catalogue, where a command could name them.
fn issuing_operation(name: &str, parameters: &Value) -> Result<Operation> {
    let text = || json!({"shape": "Text"});
    let members: Value = parameters.as_object().into_iter().flatten().map(|(name, _)| (name, text())).collect();
    let shapes = json!({
        "Text": {"type": "string"},
        "Input": {"members": members},
        "Output": {"members": {"Credentials": {"shape": "Keys"}}},
        "Keys": {"members": {"AccessKeyId": text(), "SecretAccessKey": text(), "SessionToken": text()}},
    });
    let record = json!({"name": name, "command": name, "input": {"shape": "Input"}, "output": {"shape": "Output"}, "shapes": shapes});
    Operation::define(Service::load("sts")?, record)
}
