//! The scheme, host and port of a URL, which decide whether a request may carry the token.

use std::fmt;

use anyhow::{Context, Result};
use ureq::http::Uri;

#[derive(PartialEq, Eq)]
pub struct Origin {
    pub secure: bool,
    /// The host, with its port unless that is the scheme's own.
    address: String,
}

impl Origin {
    pub fn of(url: &str) -> Result<Self> {
        let read = || {
            let uri: Uri = url.parse().ok()?;
            let secure = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))? == "https";
            let address = uri.authority()?.as_str().to_ascii_lowercase();
            let address = address.strip_suffix(if secure { ":443" } else { ":80" }).unwrap_or(&address);
            (!address.contains('@')).then(|| Self { secure, address: address.to_owned() })
        };
        read().context("the server pointed to something that is not a plain http(s) URL")
    }

    /// The name or address, without a port or brackets.
    pub fn host(&self) -> &str {
        match self.address.strip_prefix('[') {
            Some(bracketed) => bracketed.split(']').next().unwrap_or_default(),
            None => self.address.split(':').next().unwrap_or_default(),
        }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}://{}{path}", if self.secure { "https" } else { "http" }, self.address)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.address)
    }
}
