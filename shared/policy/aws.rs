//! `[aws]`: what safe-aws may call, and where.
//!
//! The catalogue decides which operations exist at all. This decides in whose name and where they
//! run, which of those that cost money are allowed, and which masked values may be shown.

use anyhow::{Result, ensure};
use globset::{Glob, GlobMatcher};
use serde::Deserialize;

use super::{PROJECT_FILE, Policy};
use crate::Error;

const USER_FILE: &str = "the user's policy.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct User {
    accounts: Vec<Account>,
    profiles: Vec<Pattern>,
    regions: Vec<Pattern>,
    paid: Vec<Pattern>,
    unmask: Vec<Pattern>,
    role: Option<Role>,
    scoped: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Project {
    accounts: Vec<Account>,
    profiles: Vec<Pattern>,
    regions: Vec<Pattern>,
}

/// The `[aws]` tables of both layers.
#[derive(Clone, Debug)]
pub struct Rules {
    user: User,
    project: Project,
}

/// Permission to call AWS as one profile, in one region.
#[derive(Clone, Debug)]
pub struct Permit {
    rules: Rules,
    profile: Option<String>,
    region: String,
}

/// How the caller's credentials are narrowed before a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoping<'a> {
    /// They are used as they are.
    None,
    /// AssumeRole on this ARN, with a session policy.
    Role(&'a str),
    /// GetScopedCredentials, with a session policy.
    Session,
}

impl Policy {
    pub fn aws(&self) -> Rules {
        Rules { user: self.user.aws.clone(), project: self.local.aws.clone() }
    }
}

impl Rules {
    /// `profile` is the one named by `--profile` or the environment; none counts as `default`.
    pub fn permit(&self, profile: Option<&str>, region: &str) -> Result<Permit> {
        self.check_profile(profile)?;
        let permit = Permit { rules: self.clone(), profile: profile.map(str::to_owned), region: region.to_owned() };
        permit.check_region(region)?;
        Ok(permit)
    }

    pub fn check_profile(&self, profile: Option<&str>) -> Result<()> {
        check("profile", profile.unwrap_or("default"), &self.user.profiles, &self.project.profiles)
    }

    /// Whether a read that costs money is allowed. Both names are in the command line's spelling.
    pub fn allows_paid(&self, service: &str, operation: &str) -> bool {
        let call = format!("{service} {operation}");
        self.user.paid.iter().any(|allowed| allowed.admits(service) || allowed.admits(&call))
    }

    /// Refuses a read that costs money, unless the user allows it. `cost` says how it is billed.
    pub fn check_paid(&self, service: &str, operation: &str, cost: &str) -> Result<()> {
        ensure!(
            self.allows_paid(service, operation),
            Error::refused(format!("`{service} {operation}` costs money ({cost}), and is not in [aws] paid"))
                .hint(format!("ask the user to add \"{service} {operation}\" to [aws] paid in their policy.toml"))
        );
        Ok(())
    }

    /// Whether the value of the variable or parameter called `name` may be shown.
    pub fn unmasks(&self, name: &str) -> bool {
        self.user.unmask.iter().any(|shown| shown.admits(name))
    }
}

impl Permit {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn profile(&self) -> Option<&str> {
        self.profile.as_deref()
    }

    pub fn region(&self) -> &str {
        &self.region
    }

    /// For a request that AWS sends on to another region.
    pub fn check_region(&self, region: &str) -> Result<()> {
        check("region", region, &self.rules.user.regions, &self.rules.project.regions)
    }

    /// Whether the account must be established, and given to [`check_account`](Self::check_account),
    /// before any other call.
    pub fn limits_accounts(&self) -> bool {
        !(self.rules.user.accounts.is_empty() && self.rules.project.accounts.is_empty())
    }

    pub fn check_account(&self, account: &str) -> Result<()> {
        check("account", account, &self.rules.user.accounts, &self.rules.project.accounts)
    }

    pub fn scoping(&self) -> Scoping<'_> {
        match &self.rules.user.role {
            Some(Role(arn)) => Scoping::Role(arn),
            None if self.rules.user.scoped => Scoping::Session,
            None => Scoping::None,
        }
    }
}

/// An entry in a list that narrows the scope.
trait Entry {
    fn admits(&self, name: &str) -> bool;
    fn text(&self) -> &str;
}

/// A name must pass each layer that has a list, so a project can only narrow.
fn check<T: Entry>(kind: &str, name: &str, user: &[T], project: &[T]) -> Result<()> {
    for (list, file) in [(user, USER_FILE), (project, PROJECT_FILE)] {
        if !list.is_empty() && !list.iter().any(|entry| entry.admits(name)) {
            let allowed = list.iter().map(Entry::text).collect::<Vec<_>>().join(", ");
            let flag = if kind == "region" { "--region" } else { "--profile" };
            let refusal = Error::refused(format!("{kind} {name} is not in [aws] {kind}s of {file} ({allowed})"));
            return Err(refusal.hint(format!("choose one of those with {flag}, or ask the user to add it")).into());
        }
    }
    Ok(())
}

/// A name, in which `*` stands for any text.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Pattern {
    text: String,
    /// Absent for a plain name, which needs no compiling.
    glob: Option<GlobMatcher>,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.trim().to_owned();
        if text.is_empty() {
            return Err("a name cannot be empty".into());
        }
        let glob = text.contains('*').then(|| Glob::new(&text)).transpose().map_err(|error| error.to_string())?;
        Ok(Self { glob: glob.map(|glob| glob.compile_matcher()), text })
    }
}

impl Entry for Pattern {
    fn admits(&self, name: &str) -> bool {
        self.glob.as_ref().map_or(self.text == name, |glob| glob.is_match(name))
    }

    fn text(&self) -> &str {
        &self.text
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Account(String);

impl TryFrom<String> for Account {
    type Error = String;

    /// The console shows an account as `1234-5678-9012`.
    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().replace('-', "");
        if is_account(&digits) { Ok(Self(digits)) } else { Err(format!("{text:?} is not a 12-digit account ID")) }
    }
}

impl Entry for Account {
    fn admits(&self, name: &str) -> bool {
        self.0 == name
    }

    fn text(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Role(String);

impl TryFrom<String> for Role {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.trim().splitn(6, ':').collect::<Vec<_>>()[..] {
            ["arn", _, "iam", "", account, role] if is_account(account) && role.starts_with("role/") => {
                Ok(Self(text.trim().to_owned()))
            }
            _ => Err(format!("{text:?} is not a role's ARN, such as arn:aws:iam::123456789012:role/NAME")),
        }
    }
}

fn is_account(text: &str) -> bool {
    text.len() == 12 && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(user: &str, project: &str) -> Rules {
        Rules { user: toml::from_str(user).unwrap(), project: toml::from_str(project).unwrap() }
    }

    #[test]
    fn a_project_can_only_narrow() {
        let rules = rules("regions = ['eu-*']", "regions = ['eu-west-1', 'us-east-1']");
        let allowed = ["eu-west-1", "eu-west-2", "us-east-1"].map(|region| rules.permit(None, region).is_ok());
        assert_eq!(allowed, [true, false, false]);
        for key in ["paid = ['ce']", "unmask = ['*']", "scoped = false", "role = 'x'"] {
            assert!(toml::from_str::<Project>(key).is_err(), "{key}");
        }
    }

    #[test]
    fn an_unnamed_profile_is_default() {
        assert!(rules("profiles = ['dev']", "").permit(None, "eu-west-1").is_err());
        assert!(rules("profiles = ['default']", "").permit(None, "eu-west-1").is_ok());
    }

    #[test]
    fn paid_reads_are_allowed_by_service_or_by_operation() {
        let rules = rules("paid = ['ce', 'cloudwatch get-metric-data']", "");
        assert!(rules.allows_paid("ce", "get-tags") && rules.allows_paid("cloudwatch", "get-metric-data"));
        assert!(!rules.allows_paid("cloudwatch", "get-metric-widget-image"));
    }

    #[test]
    fn accounts_and_roles_are_checked_as_they_load() {
        let permit = rules("accounts = ['1234-5678-9012']", "").permit(None, "eu-west-1").unwrap();
        assert!(permit.check_account("123456789012").is_ok() && permit.check_account("210987654321").is_err());
        for key in ["accounts = ['123']", "role = 'reader'", "regions = ['']"] {
            assert!(toml::from_str::<User>(key).is_err(), "{key}");
        }
    }
}
