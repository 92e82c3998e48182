//! Chooses where credentials come from, in the order of the AWS CLI, without fetching any.
//!
//! The first source that is configured is the only one tried. If it is incomplete or fails, that is
//! an error: going on to the next would sign as someone else.

use anyhow::{Context, Result, bail, ensure};
use aws_credential_types::Credentials;

use crate::client::config::{Config, variable};
use crate::client::ini::Section;
use crate::client::profiles::{self, Profiles};

pub enum Source {
    Keys(Credentials),
    Role { role: Role, source: Box<Source> },
    WebIdentity { token_file: String, role_arn: String, session_name: Option<String> },
    Sso(Sso),
    Login { profile: String, session: String },
    Process { command: String },
    Container,
    Instance,
}

pub struct Role {
    pub profile: String,
    pub arn: String,
    pub session_name: Option<String>,
    pub external_id: Option<String>,
    pub mfa_serial: Option<String>,
    pub seconds: Option<u32>,
}

pub struct Sso {
    pub profile: String,
    pub session: Option<String>,
    pub start_url: String,
    pub region: String,
    pub account: String,
    pub role: String,
}

pub fn choose(config: &Config) -> Result<Source> {
    let (profiles, name) = (&config.profiles, config.profile_or_default());
    let reads_variables = !config.profile_by_flag;
    if reads_variables && let Some(keys) = keys_in_variables()? {
        return Ok(keys);
    }
    if let Some(profile) = profiles.get(name).filter(|profile| assumes_role(profile)) {
        return role(profiles, name, profile, &mut Vec::new());
    }
    if let Some(source) = of_profile(profiles, name, reads_variables)? {
        return Ok(source);
    }
    ensure!(variable("AWS_CREDENTIAL_FILE").is_none(), "AWS_CREDENTIAL_FILE is set, and its format is not supported");
    if let Some(keys) = keys_in_boto_file()? {
        return Ok(keys);
    }
    let container =
        variable("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI").or(variable("AWS_CONTAINER_CREDENTIALS_FULL_URI"));
    Ok(if container.is_some() { Source::Container } else { Source::Instance })
}

fn assumes_role(profile: &Section) -> bool {
    profile.contains_key("role_arn") && !profile.contains_key("web_identity_token_file")
}

/// `visited` are the profiles whose roles are assumed with this one's.
fn role(profiles: &Profiles, name: &str, profile: &Section, visited: &mut Vec<String>) -> Result<Source> {
    visited.push(name.to_owned());
    let setting = |key: &str| profile.get(key).cloned();
    let source = match (setting("source_profile"), setting("credential_source").as_deref()) {
        (Some(parent), None) => of_source_profile(profiles, &parent, visited)?,
        (None, Some("Environment")) => keys_in_variables()?.context("its credential_source has no keys")?,
        (None, Some("EcsContainer")) => Source::Container,
        (None, Some("Ec2InstanceMetadata")) => Source::Instance,
        (None, Some(other)) => bail!("credential_source {other:?} of profile {name} is unknown"),
        _ => bail!("role_arn of profile {name} needs either source_profile or credential_source"),
    };
    let role = Role {
        profile: name.to_owned(),
        arn: setting("role_arn").unwrap_or_default(),
        session_name: setting("role_session_name"),
        external_id: setting("external_id"),
        mfa_serial: setting("mfa_serial"),
        seconds: setting("duration_seconds").and_then(|seconds| seconds.parse().ok()),
    };
    Ok(Source::Role { role, source: Box::new(source) })
}

/// In a source profile, keys win over a role. So a profile can be its own source.
fn of_source_profile(profiles: &Profiles, name: &str, visited: &mut Vec<String>) -> Result<Source> {
    let profile = profiles.get(name).with_context(|| format!("source_profile {name} does not exist"))?;
    let has_keys = profile.contains_key("aws_access_key_id") || profile.contains_key("aws_secret_access_key");
    let is_own_source = has_keys && visited.last().is_some_and(|last| last == name);
    ensure!(is_own_source || !visited.iter().any(|seen| seen == name), "source_profile leads back to {name}");
    if assumes_role(profile) && !has_keys {
        return role(profiles, name, profile, visited);
    }
    of_profile(profiles, name, false)?.with_context(|| format!("source_profile {name} has no credentials"))
}

fn of_profile(profiles: &Profiles, name: &str, reads_variables: bool) -> Result<Option<Source>> {
    let profile = profiles.get(name).cloned().unwrap_or_default();
    let setting = |variable_name: &str, key: &str| {
        let in_variable = std::env::var(variable_name).ok().filter(|_| reads_variables);
        in_variable.or_else(|| profile.get(key).cloned()).filter(|value| !value.is_empty())
    };
    if let Some(token_file) = setting("AWS_WEB_IDENTITY_TOKEN_FILE", "web_identity_token_file") {
        let role_arn = setting("AWS_ROLE_ARN", "role_arn").context("a web identity needs role_arn or AWS_ROLE_ARN")?;
        let session_name = setting("AWS_ROLE_SESSION_NAME", "role_session_name");
        return Ok(Some(Source::WebIdentity { token_file, role_arn, session_name }));
    }
    if profile.contains_key("sso_role_name") || profile.contains_key("sso_account_id") {
        return sso(profiles, name, profile).map(Some);
    }
    if let Some(keys) = keys_in(profiles.in_credentials_file.get(name))? {
        return Ok(Some(keys));
    }
    if let Some(session) = profile.get("login_session") {
        return Ok(Some(Source::Login { profile: name.to_owned(), session: session.clone() }));
    }
    if let Some(command) = profile.get("credential_process") {
        return Ok(Some(Source::Process { command: command.clone() }));
    }
    keys_in(profiles.in_config_file.get(name))
}

fn sso(profiles: &Profiles, name: &str, mut settings: Section) -> Result<Source> {
    let session = settings.get("sso_session").cloned();
    if let Some(session) = &session {
        let shared =
            profiles.sso_sessions.get(session).with_context(|| format!("there is no [sso-session {session}]"))?;
        for (key, value) in shared {
            let own = settings.insert(key.clone(), value.clone());
            ensure!(own.is_none_or(|own| own == *value), "{key} differs between profile {name} and its sso-session");
        }
    }
    let required = |key: &str| settings.get(key).cloned().with_context(|| format!("SSO needs {key} in profile {name}"));
    Ok(Source::Sso(Sso {
        profile: name.to_owned(),
        session,
        start_url: required("sso_start_url")?,
        region: required("sso_region")?,
        account: required("sso_account_id")?,
        role: required("sso_role_name")?,
    }))
}

fn keys_in_variables() -> Result<Option<Source>> {
    keys(variable)
}

fn keys_in(section: Option<&Section>) -> Result<Option<Source>> {
    keys(|name| section?.get(&name.to_lowercase()).cloned())
}

/// `setting` looks a part up by its variable's name, which in lower case is also its key in a file.
fn keys(setting: impl Fn(&str) -> Option<String>) -> Result<Option<Source>> {
    let Some(id) = setting("AWS_ACCESS_KEY_ID") else { return Ok(None) };
    ensure!(!id.is_empty(), "aws_access_key_id is empty");
    let secret = setting("AWS_SECRET_ACCESS_KEY").context("the access key ID comes without its secret access key")?;
    let token = setting("AWS_SECURITY_TOKEN").or_else(|| setting("AWS_SESSION_TOKEN"));
    Ok(Some(Source::Keys(super::assemble(id, secret, token, setting("AWS_ACCOUNT_ID")))))
}

/// The AWS CLI still reads the files of the first boto, before it asks the container or the instance.
fn keys_in_boto_file() -> Result<Option<Source>> {
    for usual in ["/etc/boto.cfg", "~/.boto"] {
        let sections = profiles::read(&profiles::location("BOTO_CONFIG", usual)?)?;
        let section = sections.iter().find(|(name, _)| name == "Credentials").map(|(_, section)| section);
        if let Some(keys) = keys_in(section)? {
            return Ok(Some(keys));
        }
    }
    Ok(None)
}
