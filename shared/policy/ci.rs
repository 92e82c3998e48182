//! `[ci]`: the hosts that fetch-ci trusts with a token.
//!
//! Only the defaults, the environment and the user's policy name such a host. An argument or a git
//! remote picks one of them.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Policy, Remote};
use crate::Error;

const GITHUB_TOKENS: [&str; 2] = ["GH_TOKEN", "GITHUB_TOKEN"];
const ENTERPRISE_TOKENS: [&str; 2] = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];
const GITLAB_TOKENS: [&str; 2] = ["GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN"];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct User {
    hosts: Vec<Entry>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    host: Site,
    provider: Service,
    api: Option<Site>,
    token_variable: Option<String>,
}

/// The software that a host runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Service {
    GitHub,
    GitLab,
}

/// A base URL. One that is written without a scheme is `https`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Site {
    url: String,
    location: Remote,
}

impl TryFrom<String> for Site {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        let written = written.trim().trim_end_matches('/');
        let url = if written.contains("://") { written.to_owned() } else { format!("https://{written}") };
        let is_web = (url.starts_with("https://") || url.starts_with("http://")) && !url.contains('@');
        // A remote must have a path, so one is lent to it.
        let mut location = Remote::parse(&format!("{url}/x"))
            .filter(|_| is_web)
            .ok_or("expected a host name, or an http(s) URL with no user, query or fragment")?;
        location.path.truncate(location.path.len().saturating_sub("/x".len()));
        Ok(Self { url, location })
    }
}

impl Site {
    fn known(url: &str) -> Self {
        Self::try_from(url.to_owned()).expect("the URL is built from valid parts")
    }

    fn from_env(variable: &str) -> Result<Option<Self>> {
        let value = std::env::var(variable).ok().filter(|value| !value.is_empty());
        value.map(|value| Self::try_from(value).map_err(Error::usage).context(variable.to_owned())).transpose()
    }

    fn is_loopback(&self) -> bool {
        let host = &self.location.host;
        host == "localhost" || host.parse().is_ok_and(|address: std::net::Ipv4Addr| address.is_loopback())
    }
}

#[derive(Clone, Debug)]
struct Host {
    service: Service,
    /// Where its repositories appear to be, the usual address first.
    sites: Vec<Site>,
    api: String,
    token_variables: Vec<String>,
}

impl Host {
    /// A host laid out as its vendor does.
    fn usual(service: Service, site: Site) -> Self {
        let name = &site.location.host;
        let (api, variables) = match service {
            Service::GitHub if name == "github.com" || name.ends_with(".ghe.com") => {
                (format!("https://api.{name}"), GITHUB_TOKENS)
            }
            Service::GitHub => (format!("{}/api/v3", site.url), ENTERPRISE_TOKENS),
            Service::GitLab => (format!("{}/api/v4", site.url), GITLAB_TOKENS),
        };
        Self { service, sites: vec![site], api, token_variables: variables.map(String::from).into() }
    }

    /// The host whose API a variable names. A proxy or a local mock stands in for the public one.
    fn at_api(service: Service, api: Site, server: Option<Site>) -> Self {
        let below_site = ["/api/v3", "/api/v4"].iter().find_map(|suffix| api.url.strip_suffix(suffix));
        let beside_site = api.url.strip_prefix("https://api.").filter(|_| api.location.path.is_empty());
        let own = below_site.or(beside_site).map(Site::known);
        let stands_in = server.is_none() && (own.is_none() || api.is_loopback());
        let public = stands_in.then(|| service.public_site());
        let sites = [server, public, own.or_else(|| Some(api.clone()))].into_iter().flatten().collect();
        let variables = match service {
            Service::GitHub if below_site.is_some() => [ENTERPRISE_TOKENS, GITHUB_TOKENS].concat(),
            Service::GitHub => GITHUB_TOKENS.into(),
            Service::GitLab => GITLAB_TOKENS.into(),
        };
        Self { service, sites, api: api.url, token_variables: variables.into_iter().map(String::from).collect() }
    }

    /// The path of a repository on this host, less any prefix that the host is installed under.
    fn path_of<'a>(&self, remote: &'a Remote) -> Option<&'a str> {
        let same_port = |site: &Remote| remote.port.is_none_or(|port| port == site.port.unwrap_or(443));
        let site = self.sites.iter().map(|site| &site.location).find(|s| s.host == remote.host && same_port(s))?;
        Some(remote.path.strip_prefix(&format!("{}/", site.path)).unwrap_or(&remote.path))
    }
}

impl Service {
    fn public_site(self) -> Site {
        Site::known(if self == Self::GitHub { "github.com" } else { "gitlab.com" })
    }

    /// The host that the environment names, if it does.
    fn host_from_env(self) -> Result<Option<Host>> {
        let [api, server, chosen] = match self {
            Self::GitHub => ["GITHUB_API_URL", "GITHUB_SERVER_URL", "GH_HOST"],
            Self::GitLab => ["CI_API_V4_URL", "CI_SERVER_URL", "GITLAB_HOST"],
        };
        let site = Site::from_env(server)?.or(Site::from_env(chosen)?);
        Ok(match Site::from_env(api)? {
            Some(api) => Some(Host::at_api(self, api, site)),
            None => site.map(|site| Host::usual(self, site)),
        })
    }
}

/// The permit to read one repository's CI, and to send a token to [`api`](Self::api).
#[derive(Clone, Debug)]
pub struct CiRepository {
    host: Host,
    path: String,
}

impl CiRepository {
    pub fn service(&self) -> Service {
        self.host.service
    }

    /// The API's base URL, with no slash at its end.
    pub fn api(&self) -> &str {
        &self.host.api
    }

    /// The host's name, such as `github.com`.
    pub fn host(&self) -> &str {
        &self.host.sites[0].location.host
    }

    /// `acme/shop`
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The variables that may hold this host's token, in order.
    pub fn token_variables(&self) -> &[String] {
        &self.host.token_variables
    }
}

impl Policy {
    /// Decides on a repository named with its host, by a URL or a git remote.
    pub fn permit_ci(&self, remote: &Remote) -> Result<CiRepository> {
        let hosts = self.ci_hosts()?;
        if let Some((host, path)) = hosts.iter().find_map(|host| Some((host, host.path_of(remote)?))) {
            return self.permit_on(host, path);
        }
        let names: Vec<_> = hosts.iter().map(|host| host.sites[0].location.to_string()).collect();
        let host = Remote { path: String::new(), ..remote.clone() };
        Err(Error::refused(format!("{host} is not a trusted CI host ({})", names.join(", ")))
            .hint("ask the user to add it to `[[ci.hosts]]` in the curbs policy")
            .into())
    }

    /// Decides on a repository named without a host: it is on the first trusted one that runs `service`.
    pub fn permit_ci_path(&self, service: Option<Service>, path: &str) -> Result<CiRepository> {
        let hosts = self.ci_hosts()?;
        let host = hosts.iter().find(|host| service.is_none_or(|service| host.service == service));
        self.permit_on(host.context("no CI host is trusted")?, path)
    }

    /// Decides on another repository of the same host: a downstream project, or a new name.
    pub fn permit_ci_beside(&self, known: &CiRepository, path: &str) -> Result<CiRepository> {
        let site = &known.host.sites[0].location;
        self.permit_on(&known.host, path.strip_prefix(&format!("{}/", site.path)).unwrap_or(path))
    }

    pub(super) fn is_ci_host(&self, name: &str) -> bool {
        self.ci_hosts()
            .is_ok_and(|hosts| hosts.iter().flat_map(|host| &host.sites).any(|site| site.location.host == name))
    }

    fn permit_on(&self, host: &Host, path: &str) -> Result<CiRepository> {
        let path = Remote::parse(&format!("https://host/{path}"))
            .map(|remote| remote.path)
            .filter(|path| host.service == Service::GitLab || path.split('/').count() == 2)
            .ok_or_else(|| Error::usage(format!("{path:?} is not a repository, such as acme/shop")))?;
        let check = |site: &Site| self.check_org(&Remote { path: path.clone(), ..site.location.clone() });
        if !host.sites[1..].iter().any(|alias| check(alias).is_ok()) {
            check(&host.sites[0])?;
        }
        Ok(CiRepository { host: host.clone(), path })
    }

    /// The environment's hosts, then the policy's, then the public ones.
    fn ci_hosts(&self) -> Result<Vec<Host>> {
        let (mut hosts, mut public) = (Vec::new(), Vec::new());
        for service in [Service::GitHub, Service::GitLab] {
            let (named, default) = (service.host_from_env()?, Host::usual(service, service.public_site()));
            // A token that the environment means for its own host must not reach the public one.
            if named.as_ref().is_none_or(|named| !named.token_variables.contains(&default.token_variables[0])) {
                public.push(default);
            }
            hosts.extend(named);
        }
        for entry in &self.user.ci.hosts {
            let mut host = Host::usual(entry.provider, entry.host.clone());
            host.api = entry.api.as_ref().map_or(host.api, |api| api.url.clone());
            host.token_variables = entry.token_variable.clone().map_or(host.token_variables, |name| vec![name]);
            hosts.push(host);
        }
        hosts.extend(public);
        Ok(hosts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_host_has_its_own_api_and_tokens() {
        for (service, site, api, token) in [
            (Service::GitHub, "github.com", "https://api.github.com", "GH_TOKEN"),
            (Service::GitHub, "acme.ghe.com", "https://api.acme.ghe.com", "GH_TOKEN"),
            (Service::GitHub, "git.acme.test", "https://git.acme.test/api/v3", "GH_ENTERPRISE_TOKEN"),
            (Service::GitLab, "https://acme.test:8443/lab/", "https://acme.test:8443/lab/api/v4", "GITLAB_TOKEN"),
        ] {
            let host = Host::usual(service, Site::known(site));
            assert_eq!((host.api.as_str(), host.token_variables[0].as_str()), (api, token));
            let named = Host::at_api(service, Site::known(api), None);
            assert_eq!(named.sites.iter().map(|site| &site.url).collect::<Vec<_>>(), [&host.sites[0].url]);
        }
    }

    #[test]
    fn a_host_answers_only_to_its_own_name_and_port() {
        let host = Host::usual(Service::GitLab, Site::known("https://acme.test/lab"));
        let path = |url| host.path_of(&Remote::parse(url).unwrap()).map(str::to_owned);
        assert_eq!(path("https://acme.test/lab/team/shop").as_deref(), Some("team/shop"));
        assert_eq!(path("git@acme.test:team/shop.git").as_deref(), Some("team/shop"));
        assert_eq!(path("https://acme.test:8443/lab/team/shop"), None);
        assert_eq!(path("https://acme.test.evil.test/lab/team/shop"), None);
    }
}
