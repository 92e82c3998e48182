//! The AWS settings of the environment and of the profile in force.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use curbs::Error;
use curbs::cli::safe_aws::Target;
use curbs::error::nearest;
use tokio::runtime::Runtime;

use super::catalogue::Service;
use super::check::is_host_label;
use super::endpoint::Settings;
use super::endpoint_rules::Partitions;
use super::ini::nested;
use super::profiles::Profiles;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// The profile that `--profile` or the environment names.
pub fn profile_name(flag: Option<&str>) -> Option<String> {
    flag.map(str::to_owned).or_else(|| variable("AWS_PROFILE")).or_else(|| variable("AWS_DEFAULT_PROFILE"))
}

pub(super) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Loading it reads files and variables only.
pub struct Config {
    profile: Option<String>,
    region: Option<String>,
    /// As in the AWS CLI, `--profile` wins over keys in the environment, and `AWS_PROFILE` does not.
    pub(super) profile_by_flag: bool,
    pub(super) profiles: Profiles,
    /// No `credential_process` is looked for in here.
    pub(super) project: PathBuf,
    /// For one request with all its attempts, from connecting to the last byte.
    pub timeout: Duration,
    pub(super) partitions: Partitions,
    pub(super) runtime: Runtime,
}

impl Config {
    pub fn load(target: &Target, project: &Path) -> Result<Self> {
        let (profile_flag, region_flag) = (target.profile.as_deref(), target.region.as_deref());
        let (profile, profiles) = (profile_name(profile_flag), Profiles::load()?);
        if let Some(name) = profile.as_deref().filter(|name| *name != "default" && profiles.get(name).is_none()) {
            let mut error = Error::usage(format!("the AWS config files have no profile called {name:?}"));
            error.hint = nearest(name, profiles.names()).map(|near| format!("did you mean {near}?"));
            bail!(error);
        }
        let mut config = Self {
            profile,
            region: None,
            profile_by_flag: profile_flag.is_some(),
            profiles,
            project: project.to_owned(),
            timeout: DEFAULT_TIMEOUT,
            partitions: Partitions::load()?,
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build()?,
        };
        config.region = (region_flag.map(str::to_owned).or_else(|| variable("AWS_REGION")))
            .or_else(|| config.setting("AWS_DEFAULT_REGION", "region"));
        if let Some(region) = &config.region {
            // Other servers have their own names for regions, but an argument must not choose a host:
            // with `s3` for a region, ec2.s3.amazonaws.com is somebody's bucket.
            let free = region_flag.is_none() || config.common_url().is_some();
            ensure!(
                is_host_label(region) && (free || config.partitions.of(region).is_some()),
                Error::usage(format!("{region:?} is not a region")).hint("a region is named like eu-west-1")
            );
        }
        Ok(config)
    }

    pub fn profile(&self) -> Option<&str> {
        self.profile.as_deref()
    }

    pub(super) fn profile_or_default(&self) -> &str {
        self.profile().unwrap_or("default")
    }

    fn in_profile(&self, key: &str) -> Option<&str> {
        self.profiles.get(self.profile_or_default())?.get(key).map(String::as_str)
    }

    /// The region to call `service` in.
    pub fn region_for(&self, service: &Service) -> Result<&str> {
        self.region.as_deref().or(service.global.then_some("us-east-1")).ok_or_else(|| {
            let error = Error::usage(format!("{} needs a region, and none is configured", service.name));
            error.hint("add --region REGION").into()
        })
    }

    /// A variable, or else the profile's key. None of these settings can hold a comment's `#` after a space.
    pub(super) fn setting(&self, name: &str, key: &str) -> Option<String> {
        let in_profile = || self.in_profile(key)?.split(" #").next()?.split(" ;").next().map(str::trim);
        variable(name).or_else(|| in_profile().filter(|value| !value.is_empty()).map(str::to_owned))
    }

    pub(super) fn switch(&self, name: &str, key: &str) -> bool {
        self.setting(name, key).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    pub(super) fn attempts(&self) -> Result<u32> {
        let Some(text) = self.setting("AWS_MAX_ATTEMPTS", "max_attempts") else { return Ok(3) };
        let attempts = text.parse().ok().filter(|attempts| *attempts > 0);
        attempts.with_context(|| format!("AWS_MAX_ATTEMPTS or max_attempts is {text:?}, not a number above 0"))
    }

    pub(super) fn endpoint_settings(&self, service: &Service) -> Settings {
        let url = self.url_for(service);
        let style = self.in_profile("s3").and_then(|settings| nested(settings, "addressing_style"));
        let elsewhere = url.as_ref().is_some_and(|url| !url.contains(".amazonaws.com"));
        Settings {
            // The rules reject these two together with a URL, which already says where to go.
            fips: url.is_none() && self.switch("AWS_USE_FIPS_ENDPOINT", "use_fips_endpoint"),
            dual_stack: url.is_none() && self.switch("AWS_USE_DUALSTACK_ENDPOINT", "use_dualstack_endpoint"),
            path_style: style == Some("path") || (elsewhere && style != Some("virtual")),
            url,
        }
    }

    /// Variables come before the profile, and in each the service's own URL before the common one.
    fn url_for(&self, service: &Service) -> Option<String> {
        let id = service.service_id.replace([' ', '-'], "_");
        let in_services_section = || {
            let section = self.profiles.services.get(self.in_profile("services")?)?;
            nested(section.get(&id.to_lowercase())?, "endpoint_url").map(str::to_owned)
        };
        (variable(&format!("AWS_ENDPOINT_URL_{}", id.to_uppercase())).or_else(|| variable("AWS_ENDPOINT_URL")))
            .or_else(in_services_section)
            .filter(|_| !self.ignores_urls())
            .or_else(|| self.common_url())
    }

    fn common_url(&self) -> Option<String> {
        self.setting("AWS_ENDPOINT_URL", "endpoint_url").filter(|_| !self.ignores_urls())
    }

    fn ignores_urls(&self) -> bool {
        self.switch("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "ignore_configured_endpoint_urls")
    }
}
