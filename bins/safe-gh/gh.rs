//! Runs the installed gh: away from the repository, with a cleared environment, for one host.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use curbs::Error;
use curbs::hosting::Token;
use curbs::output::{prepare_redaction, words};
use curbs::policy::Policy;
use curbs::policy::ci::CiRepository;
use curbs::process::{self, Captured, Ending, Spawn, Stream};
use serde_json::{Value, json};
use tempfile::TempDir;

const DEADLINE: Duration = Duration::from_secs(180);
/// Below the ten minutes after which an agent's tool gives up.
const WAIT_DEADLINE: Duration = Duration::from_secs(540);

/// What gh needs to find its stored login and to reach the network.
const INHERITED: &str = "HOME USER TZ GH_CONFIG_DIR XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_RUNTIME_DIR \
    DBUS_SESSION_BUS_ADDRESS SSL_CERT_FILE SSL_CERT_DIR HTTPS_PROXY https_proxy HTTP_PROXY http_proxy NO_PROXY no_proxy";

/// These outrank gh's config, so it starts no other program and asks nothing.
const FIXED: [(&str, &str); 9] = [
    ("GH_PAGER", "cat"),
    ("GH_EDITOR", "false"),
    ("GH_BROWSER", "false"),
    ("GH_PROMPT_DISABLED", "1"),
    ("GH_NO_UPDATE_NOTIFIER", "1"),
    ("GH_NO_EXTENSION_UPDATE_NOTIFIER", "1"),
    ("GH_TELEMETRY", "0"),
    ("NO_COLOR", "1"),
    ("GIT_DIR", "/dev/null"),
];

/// The one host that gh speaks plain HTTP to.
const PLAIN_HOST: &str = "github.localhost";

/// gh's exit code when it has no token.
const NOT_LOGGED_IN: i32 = 4;

pub struct Gh {
    program: PathBuf,
    path: std::ffi::OsString,
    address: Address,
    token: Option<Token>,
    /// gh caches a run's logs as they came, secrets included, so its cache ends with this call.
    cache: TempDir,
}

/// How gh is made to reach a trusted host's API.
#[derive(Debug, PartialEq)]
struct Address {
    host: String,
    proxy: Option<String>,
}

impl Address {
    /// gh knows only the layouts that GitHub uses. Its token must never go anywhere but to `api`.
    fn of(api: &str) -> Option<Self> {
        let direct = |host: &str| Some(Self { host: host.to_owned(), proxy: None });
        let (scheme, rest) = api.split_once("://")?;
        match (scheme, rest.strip_prefix("api."), rest.strip_suffix("/api/v3")) {
            ("https", Some(host), _) if is_cloud(host) && !host.contains('/') => direct(host),
            ("https", _, Some(host)) if !host.contains('/') && (host == PLAIN_HOST || !is_cloud(host)) => direct(host),
            ("http", Some(PLAIN_HOST), _) => direct(PLAIN_HOST),
            // A stand-in on plain HTTP gets each request as a proxy would.
            ("http", ..) if !rest.contains('/') => {
                Some(Self { host: PLAIN_HOST.to_owned(), proxy: Some(api.to_owned()) })
            }
            _ => None,
        }
    }
}

fn is_cloud(host: &str) -> bool {
    host == "github.com" || host == PLAIN_HOST || host.ends_with(".ghe.com")
}

impl Gh {
    pub fn find(policy: &Policy, repository: &CiRepository) -> Result<Self> {
        let root = policy.project().root();
        let address = Address::of(repository.api()).ok_or_else(|| {
            Error::no_answer(format!("gh cannot be pointed at {}", repository.api())).hint(
                "it reaches https://api.github.com and https://HOST/api/v3; check GITHUB_API_URL and `[[ci.hosts]]`",
            )
        })?;
        // gh finds a login that it stored for this host by itself, which saves starting it twice.
        let is_set = |name: &String| std::env::var(name).is_ok_and(|value| !value.trim().is_empty());
        let must_be_given = repository.token_variables().iter().any(is_set) || address.proxy.is_some();
        let token = if must_be_given { Token::find(repository, policy.project())? } else { None };
        let (program, path) = (process::find_trusted("gh", root)?, process::trusted_path(root));
        Ok(Self { program, path, address, token, cache: tempfile::tempdir()? })
    }

    /// The host, as gh knows it.
    pub fn host(&self) -> &str {
        &self.address.host
    }

    fn spawn(&self, arguments: &[String], deadline: Duration) -> Spawn {
        let mut gh = Spawn::new(&self.program, Path::new("/"), deadline)
            .args(arguments)
            .inherit_env(|name| INHERITED.split(' ').any(|inherited| inherited == name))
            .env("PATH", &self.path)
            .env("GH_HOST", self.host())
            .env("XDG_CACHE_HOME", self.cache.path())
            .env("TMPDIR", self.cache.path());
        for (name, value) in FIXED {
            gh = gh.env(name, value);
        }
        if let Some(token) = &self.token {
            gh = gh.env(if is_cloud(self.host()) { "GH_TOKEN" } else { "GH_ENTERPRISE_TOKEN" }, token.secret());
        }
        if let Some(proxy) = &self.address.proxy {
            gh = gh.env("HTTP_PROXY", proxy).env("NO_PROXY", "").env("no_proxy", "");
        }
        gh.meanwhile(prepare_redaction)
    }

    /// Runs gh once, whatever its exit code.
    pub fn run(&self, arguments: &[String], input: Option<&str>) -> Result<Outcome> {
        let gh = self.spawn(arguments, DEADLINE);
        let Captured { status, stdout, stderr } = match input {
            Some(input) => gh.stdin(input).capture()?,
            None => gh.capture()?,
        };
        Ok(Outcome { code: status.code(), stdout: self.text(&stdout), stderr: self.text(&stderr) })
    }

    /// Waits for a gh that redraws its screen, and drops what it draws. `None` if it has not finished in time.
    pub fn wait(&self, arguments: &[String]) -> Result<Option<Outcome>> {
        let mut stderr = Vec::new();
        let ending = self.spawn(arguments, WAIT_DEADLINE).stream(|stream, chunk| {
            if stream == Stream::Stderr {
                stderr.extend_from_slice(chunk);
            }
            ControlFlow::Continue(())
        })?;
        match ending {
            Ending::Exited(status) => {
                Ok(Some(Outcome { code: status.code(), stdout: String::new(), stderr: self.text(&stderr) }))
            }
            Ending::TimedOut => Ok(None),
            Ending::Interrupted | Ending::Stopped => bail!("interrupted while waiting"),
        }
    }

    /// The JSON that a successful run prints.
    pub fn json(&self, arguments: &[&str], input: Option<&Value>) -> Result<Value> {
        let mut arguments: Vec<_> = arguments.iter().map(|argument| (*argument).to_owned()).collect();
        arguments.extend(input.map(|_| "--input=-".to_owned()));
        let printed = self.run(&arguments, input.map(Value::to_string).as_deref())?.succeeded()?;
        serde_json::from_str(&printed).context("GitHub's answer is not JSON")
    }

    /// The `data` of a GraphQL answer.
    pub fn graphql(&self, query: &str, variables: Value) -> Result<Value> {
        let mut answer = self.json(&["api", "graphql"], Some(&json!({ "query": query, "variables": variables })))?;
        ensure!(answer["data"].is_object() && answer["errors"].is_null(), "GitHub's answer holds no data");
        Ok(answer["data"].take())
    }

    fn text(&self, bytes: &[u8]) -> String {
        let text = String::from_utf8_lossy(bytes);
        // A stand-in's token may be so short that it is a part of ordinary words.
        match self.token.as_ref().filter(|token| token.secret().len() >= 8) {
            Some(token) => token.hide_in(&text),
            None => text.into_owned(),
        }
    }
}

/// How a run of gh ended.
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn succeeded(self) -> Result<String> {
        ensure!(self.code == Some(0), self.failure());
        Ok(self.stdout)
    }

    pub fn failure(&self) -> Error {
        const MAX_MESSAGE: usize = 3000;
        if self.code == Some(NOT_LOGGED_IN) {
            return Error::no_answer("gh has no token for this host")
                .hint("ask the user to run `gh auth login`, or to set GH_TOKEN");
        }
        let lines = self.stderr.lines().take_while(|line| !line.starts_with("Usage:"));
        let mut parts: Vec<_> = lines.map(|line| line.trim().trim_start_matches("gh: ").to_owned()).collect();
        // A rejected REST call says which field was wrong only in its body.
        let body: Value = serde_json::from_str(&self.stdout).unwrap_or_default();
        parts.extend(body.get("message").and(body.get("errors")).map(Value::to_string));
        parts.retain(|part| !part.is_empty());
        if parts.is_empty() {
            return Error::no_answer("gh failed and gave no reason");
        }
        Error::no_answer(words::one_line(&parts.join(" "), MAX_MESSAGE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gh_is_pointed_only_where_the_token_may_go() {
        let host = |api| Address::of(api).map(|address| address.host);
        assert_eq!(host("https://api.github.com").unwrap(), "github.com");
        assert_eq!(host("https://api.acme.ghe.com").unwrap(), "acme.ghe.com");
        assert_eq!(host("https://git.acme.test:8443/api/v3").unwrap(), "git.acme.test:8443");
        assert_eq!(Address::of("http://127.0.0.1:9").unwrap().proxy.unwrap(), "http://127.0.0.1:9");
        for api in ["https://proxy.test", "https://api.acme.test", "https://a.test/b/api/v3", "http://a.test/api/v3"] {
            assert_eq!(host(api), None, "{api}");
        }
    }
}
