//! Which hosted repositories are in scope: the `orgs` key.

use std::fmt;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::Policy;
use crate::Error;

/// Where a repository is hosted, whatever the form of its URL. It holds no credentials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote {
    /// In lower case.
    pub host: String,
    pub port: Option<u16>,
    /// `acme/shop`, without `.git`.
    pub path: String,
}

impl Remote {
    /// Reads an `https://`, `http://`, `ssh://`, `git://` or scp-style URL. A local path, or a URL
    /// that another parser could read differently, gives `None`.
    pub fn parse(url: &str) -> Option<Self> {
        let (authority, path) = match url.split_once("://") {
            Some((scheme, rest)) => {
                let known = ["https", "http", "ssh", "git", "git+ssh", "ssh+git"];
                known.iter().find(|known| scheme.eq_ignore_ascii_case(known))?;
                rest.split_once('/')?
            }
            None => url.split_once(':').filter(|(authority, _)| !authority.contains('/'))?,
        };
        let (user, address) = authority.rsplit_once('@').unwrap_or(("", authority));
        if user.starts_with('-') || user.contains(['\\', '#', '?', '@', '[', ']']) {
            return None;
        }
        Self::from_parts(address, path).filter(|remote| !remote.path.is_empty())
    }

    fn from_parts(address: &str, path: &str) -> Option<Self> {
        let (host, port) = match address.split_once(':') {
            Some((host, port)) => (host, Some(port.parse().ok()?)),
            None => (address, None),
        };
        let path = path.trim_matches('/');
        let path = path.strip_suffix(".git").unwrap_or(path);
        let plain = |name: &str| {
            !name.trim_matches('.').is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
        };
        let valid = plain(host) && !host.starts_with('-') && (path.is_empty() || path.split('/').all(plain));
        valid.then(|| Self { host: host.to_ascii_lowercase(), port, path: path.to_owned() })
    }
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.host)?;
        if let Some(port) = self.port {
            write!(f, ":{port}")?;
        }
        if self.path.is_empty() { Ok(()) } else { write!(f, "/{}", self.path) }
    }
}

/// An entry of `orgs`: a host, optionally its port, and an owner or group on it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Org(Remote);

impl TryFrom<String> for Org {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let (address, path) = written.split_once('/').unwrap_or((&written, ""));
        let org = Remote::from_parts(address, path).map(Self);
        org.ok_or_else(|| format!("{written:?} is not HOST/ORG, such as \"github.com/acme\""))
    }
}

impl Org {
    /// The host, port and owner.
    pub fn location(&self) -> &Remote {
        &self.0
    }

    /// Whole path segments are compared, in any letter case. An entry without a port covers every port.
    pub fn contains(&self, remote: &Remote) -> bool {
        let mut segments = remote.path.split('/');
        let mut owner = self.0.path.split('/').filter(|segment| !segment.is_empty());
        self.0.host == remote.host
            && self.0.port.is_none_or(|port| remote.port == Some(port))
            && owner.all(|wanted| segments.next().is_some_and(|segment| segment.eq_ignore_ascii_case(wanted)))
    }
}

impl fmt::Display for Org {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Policy {
    /// The user's `orgs`. Only these can grant anything; a project's can only narrow them.
    pub fn orgs(&self) -> &[Org] {
        &self.user.orgs
    }

    /// Whether any layer sets `orgs`.
    pub fn limits_orgs(&self) -> bool {
        !self.user.orgs.is_empty() || !self.local.orgs.is_empty()
    }

    /// Where a git URL leads. Over ssh, a host that the user's policy does not name may be an alias.
    #[doc(hidden)]
    pub fn remote_at(&self, url: &str) -> Option<Remote> {
        let remote = Remote::parse(url)?;
        let is_ssh = url.split_once("://").is_none_or(|(scheme, _)| scheme.to_ascii_lowercase().contains("ssh"));
        if !is_ssh || self.user.orgs.iter().any(|org| org.0.host == remote.host) || self.is_ci_host(&remote.host) {
            return Some(remote);
        }
        Some(Remote { host: super::ssh_config::real_host(&remote.host), ..remote })
    }

    /// Refuses a repository that lies outside the `orgs` of a layer that sets them.
    pub fn check_org(&self, remote: &Remote) -> Result<()> {
        for (orgs, file) in [(&self.user.orgs, "the curbs policy"), (&self.local.orgs, super::PROJECT_FILE)] {
            if !orgs.is_empty() && !orgs.iter().any(|org| org.contains(remote)) {
                let listed: Vec<_> = orgs.iter().map(Org::to_string).collect();
                bail!(
                    Error::refused(format!("{remote} is outside `orgs` ({})", listed.join(", ")))
                        .hint(format!("ask the user to add its organisation to `orgs` in {file}"))
                );
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_acme(url: &str) -> bool {
        let acme = Org::try_from("github.com/acme".to_owned()).unwrap();
        Remote::parse(url).is_some_and(|remote| acme.contains(&remote))
    }

    #[test]
    fn every_spelling_of_the_organisation_matches() {
        for url in [
            "https://github.com/acme/shop.git",
            "HTTPS://me:pw@GitHub.com/ACME/shop/",
            "ssh://git@github.com:22/acme/shop",
            "git@github.com:Acme/shop.git",
            "github.com:/acme/shop",
        ] {
            assert!(in_acme(url), "{url}");
        }
    }

    #[test]
    fn lookalikes_do_not() {
        for url in [
            "https://github.com/acme-evil/shop",
            "https://github.com.evil.test/acme/shop",
            "https://github.com@evil.test/acme/shop",
            "https://evil.test#@github.com/acme/shop",
            "https://evil.test\\@github.com/acme/shop",
            "https://github.com/acme/../evil/shop",
            "https://github.com/acme/%2e%2e/evil/shop",
            "ssh://-oProxyCommand=x@github.com/acme/shop",
            "ext::github.com/acme/shop",
            "file://github.com/acme/shop",
            "./github.com:acme/shop",
        ] {
            assert!(!in_acme(url), "{url}");
        }
    }
}
