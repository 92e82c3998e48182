//! The caller's own credentials. [`source`] chooses where they come from, and this fetches them.

mod login;
mod process;
mod role;
mod source;

use std::time::Duration;

use anyhow::{Result, anyhow};
use aws_config::ecs::EcsCredentialsProvider;
use aws_config::imds::credentials::ImdsCredentialsProvider;
use aws_config::provider_config::ProviderConfig;
use aws_config::sso::SsoCredentialsProvider;
use aws_config::web_identity_token::{StaticConfiguration, WebIdentityTokenCredentialsProvider};
use aws_config::{BehaviorVersion, Region};
use aws_credential_types::Credentials;
use aws_credential_types::provider::ProvideCredentials;
use aws_credential_types::provider::error::CredentialsError;
use curbs::Error;
use curbs::output::words;

use super::Client;
use super::scope::SESSION_NAME;
use super::transport::Route;
use source::{Source, Sso};

/// Long enough for a `credential_process` that waits for a fingerprint or a hardware key.
const TIMEOUT: Duration = Duration::from_secs(90);

impl Client {
    pub(super) fn load_credentials(&self) -> Result<Credentials> {
        let name = self.config.profile_or_default();
        let fetched = source::choose(&self.config).and_then(|source| match self.fetch(&source) {
            Err(cause) if matches!(source, Source::Instance) && cause.is::<NotOffered>() => Ok(None),
            fetched => fetched.map(Some),
        });
        match fetched {
            Ok(Some(credentials)) => Ok(credentials),
            Ok(None) => {
                let error = Error::no_answer(format!("no AWS credentials were found for profile {name}"));
                Err(error.hint("choose a profile with --profile, or ask the user to log in").into())
            }
            // Only the text goes on: a caller must not take STS's code for that of its own operation.
            Err(cause) => {
                let mut error = Error::flatten(&cause);
                error.message = format!("cannot get credentials for profile {name}: {}", error.message);
                Err(error.into())
            }
        }
    }

    fn fetch(&self, source: &Source) -> Result<Credentials> {
        match source {
            Source::Keys(credentials) => Ok(credentials.clone()),
            Source::Role { role, source } => self.assume(role, || self.fetch(source)),
            Source::Process { command } => process::run(command, &self.config.project),
            Source::Sso(sso) => self.fetch_by_sso(sso),
            Source::WebIdentity { token_file, role_arn, session_name } => {
                let identity = StaticConfiguration {
                    web_identity_token_file: token_file.into(),
                    role_arn: role_arn.clone(),
                    session_name: session_name.as_deref().unwrap_or(SESSION_NAME).to_owned(),
                };
                let provider = WebIdentityTokenCredentialsProvider::builder().static_configuration(identity);
                self.ask_provider(&provider.configure(&self.provider_settings(Route::Usual)?).build())
            }
            Source::Login { profile, session } => {
                let fetched = self.fetch_by_login(session);
                fetched.map_err(|cause| advise_login(&cause, &["aws", "login", "--profile", profile]))
            }
            Source::Container => self.ask_provider(
                &EcsCredentialsProvider::builder().configure(&self.provider_settings(Route::Direct)?).build(),
            ),
            Source::Instance => self.ask_provider(
                &ImdsCredentialsProvider::builder().configure(&self.provider_settings(Route::Direct)?).build(),
            ),
        }
    }

    fn fetch_by_sso(&self, sso: &Sso) -> Result<Credentials> {
        let mut provider = SsoCredentialsProvider::builder()
            .configure(&self.provider_settings(Route::Usual)?)
            .start_url(&sso.start_url)
            .region(Region::new(sso.region.clone()))
            .account_id(&sso.account)
            .role_name(&sso.role);
        provider.set_session_name(sso.session.clone());
        let fetched = self.ask_provider(&provider.build());
        fetched.map_err(|cause| advise_login(&cause, &["aws", "sso", "login", "--profile", &sso.profile]))
    }

    fn provider_settings(&self, route: Route) -> Result<ProviderConfig> {
        Ok(ProviderConfig::without_region()
            .with_behavior_version(Some(BehaviorVersion::latest()))
            .with_region(Some(Region::new(self.permit.region().to_owned())))
            .with_use_fips(Some(self.config.switch("AWS_USE_FIPS_ENDPOINT", "use_fips_endpoint")))
            .with_use_dual_stack(Some(self.config.switch("AWS_USE_DUALSTACK_ENDPOINT", "use_dualstack_endpoint")))
            .with_http_client(self.transport()?.for_credentials(route)))
    }

    fn ask_provider(&self, provider: &impl ProvideCredentials) -> Result<Credentials> {
        let provide = async { tokio::time::timeout(TIMEOUT, provider.provide_credentials()).await };
        match self.config.runtime.block_on(provide) {
            Ok(Ok(credentials)) => Ok(credentials),
            Ok(Err(CredentialsError::CredentialsNotLoaded(_))) => Err(NotOffered.into()),
            Ok(Err(cause)) => Err(anyhow!("{}", anyhow!(cause).root_cause())),
            Err(_) => Err(anyhow!("no answer within {} s", TIMEOUT.as_secs())),
        }
    }
}

/// The source is not there, as the instance's role is not on a laptop.
#[derive(Debug)]
struct NotOffered;

impl std::fmt::Display for NotOffered {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("its source offers no credentials")
    }
}

impl std::error::Error for NotOffered {}

fn advise_login(cause: &anyhow::Error, login: &[&str]) -> anyhow::Error {
    let hint = format!("the session may have expired: ask the user to run `{}`", words::command(login.iter().copied()));
    Error::no_answer(format!("{cause:#}")).hint(hint).into()
}

fn assemble(id: String, secret: String, token: Option<String>, account: Option<String>) -> Credentials {
    let mut credentials = Credentials::builder().access_key_id(id).secret_access_key(secret).provider_name("safe-aws");
    credentials.set_session_token(token.filter(|token| !token.is_empty()));
    credentials.set_account_id(account.map(Into::into));
    credentials.build()
}

/// Credentials under the names that STS, the AWS CLI's cache and a `credential_process` all use.
pub(super) fn from_json(keys: &serde_json::Value) -> Option<Credentials> {
    let part = |name: &str| keys[name].as_str().filter(|part| !part.is_empty()).map(str::to_owned);
    Some(assemble(part("AccessKeyId")?, part("SecretAccessKey")?, part("SessionToken"), part("AccountId")))
}
