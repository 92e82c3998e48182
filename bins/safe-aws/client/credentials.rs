//! The caller's own credentials, from the chain that the AWS CLI also uses.

use std::time::Duration;

use anyhow::{Result, bail};
use aws_config::default_provider::credentials::DefaultCredentialsChain;
use aws_config::ecs::EcsCredentialsProvider;
use aws_config::environment::EnvironmentVariableCredentialsProvider;
use aws_config::imds::credentials::ImdsCredentialsProvider;
use aws_config::meta::credentials::CredentialsProviderChain;
use aws_config::profile::{Profile, ProfileFileCredentialsProvider};
use aws_config::provider_config::ProviderConfig;
use aws_config::{BehaviorVersion, Region};
use aws_credential_types::Credentials;
use aws_credential_types::provider::ProvideCredentials;
use aws_credential_types::provider::error::CredentialsError;
use curbs::Error;
use curbs::output::words;

use super::config::{Config, variable};
use super::transport::Transport;

/// Long enough for a `credential_process` that waits for a fingerprint or a hardware key.
const TIMEOUT: Duration = Duration::from_secs(90);

pub fn load(config: &Config, transport: &Transport, region: &str) -> Result<Credentials> {
    let name = config.profiles.selected_profile();
    let from_profile = config.profile_by_flag || variable("AWS_ACCESS_KEY_ID").is_none();
    if from_profile {
        check_supported(config)?;
    }
    let providers = ProviderConfig::without_region()
        .with_behavior_version(Some(BehaviorVersion::latest()))
        .with_region(Some(Region::new(region.to_owned())))
        .with_use_fips(Some(config.switch("AWS_USE_FIPS_ENDPOINT", "use_fips_endpoint")))
        .with_use_dual_stack(Some(config.switch("AWS_USE_DUALSTACK_ENDPOINT", "use_dualstack_endpoint")))
        .with_http_client(transport.for_credentials());
    let provide = async {
        // The usual chain would put keys in the environment before the profile.
        if config.profile_by_flag {
            let profile = ProfileFileCredentialsProvider::builder().configure(&providers).profile_name(name);
            let chain = CredentialsProviderChain::first_try("profile", profile.build())
                .or_else("container", EcsCredentialsProvider::builder().configure(&providers).build())
                .or_else("instance", ImdsCredentialsProvider::builder().configure(&providers).build());
            return chain.provide_credentials().await;
        }
        // The chain starts here too, but first builds a client for each of its other sources.
        if let Ok(credentials) = EnvironmentVariableCredentialsProvider::new().provide_credentials().await {
            return Ok(credentials);
        }
        let chain = DefaultCredentialsChain::builder().configure(providers).region(Region::new(region.to_owned()));
        chain.profile_name(name).build().await.provide_credentials().await
    };
    match config.runtime.block_on(async { tokio::time::timeout(TIMEOUT, provide).await }) {
        Ok(Ok(credentials)) => Ok(credentials),
        Ok(Err(CredentialsError::CredentialsNotLoaded(_))) => {
            let error = Error::no_answer(format!("no AWS credentials were found for profile {name}"));
            bail!(error.hint("choose a profile with --profile, or ask the user to log in"))
        }
        Ok(Err(cause)) => Err(explain(config, cause.into())),
        Err(cause) => Err(explain(config, cause.into())),
    }
}

/// The profile in force, then the profiles that it takes its credentials from.
fn chain(config: &Config) -> impl Iterator<Item = &Profile> {
    let profiles = &config.profiles;
    let first = profiles.get_profile(profiles.selected_profile());
    std::iter::successors(first, |profile| profiles.get_profile(profile.get("source_profile")?)).take(16)
}

/// aws-config would ignore these settings, and fail without saying why.
fn check_supported(config: &Config) -> Result<()> {
    for profile in chain(config) {
        let problem = match (profile.get("mfa_serial").and(profile.get("role_arn")), profile.get("login_session")) {
            (Some(_), _) => "asks for an MFA code",
            (_, Some(_)) => "comes from `aws login`",
            _ => continue,
        };
        let name = profile.name();
        let export = words::command(["aws", "configure", "export-credentials", "--profile", name]);
        let error = Error::no_answer(format!("profile {name} {problem}, which is not supported"));
        bail!(error.hint(format!("ask the user for a second profile with `credential_process = {export}`")));
    }
    Ok(())
}

fn explain(config: &Config, cause: anyhow::Error) -> anyhow::Error {
    let name = config.profiles.selected_profile();
    let mut error = Error::no_answer(format!("cannot get credentials for profile {name}: {}", cause.root_cause()));
    if let Some(sso) =
        chain(config).find(|profile| profile.get("sso_session").or(profile.get("sso_start_url")).is_some())
    {
        let login = words::command(["aws", "sso", "login", "--profile", sso.name()]);
        error = error.hint(format!("the SSO session may have expired: ask the user to run `{login}`"));
    }
    error.into()
}
