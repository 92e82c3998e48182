//! Reads the path of a REST call, and decides whether it may be read.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::scope::Scope;
use crate::Error;
use crate::policy::ci::CiRepository;

const IN_SEGMENT: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b':').remove(b'@');
const IN_QUERY: &AsciiSet =
    &IN_SEGMENT.add(b':').remove(b'=').remove(b'&').remove(b'%').remove(b'+').remove(b'/').remove(b',');

/// What may be read below a repository. Webhooks, variables and secret scanning's alerts hold secrets, and a blob
/// has no path to judge it by.
const READABLE: &str = "actions/artifacts actions/cache actions/caches actions/jobs actions/permissions actions/runners \
    actions/runs actions/secrets actions/workflows activity assignees branches check-runs check-suites code-scanning/alerts \
    code-scanning/analyses codeowners collaborators comments commits community compare contents contributors \
    dependabot/alerts dependency-graph deployments discussions environments events forks git/commits git/matching-refs \
    git/ref git/refs git/tags git/trees issues labels languages license milestones pages pulls readme releases rules \
    rulesets security-advisories stargazers stats status statuses subscribers tags teams topics";

/// A path under `repos/OWNER/NAME`.
pub(super) struct Endpoint {
    pub repository: CiRepository,
    /// What follows the repository, decoded.
    pub segments: Vec<String>,
    pub query: Option<String>,
}

impl Endpoint {
    pub fn parse(scope: &Scope, typed: &str) -> Result<Self> {
        let host = scope.host()?;
        let below_api = typed.strip_prefix(host.api()).filter(|rest| rest.starts_with('/')).unwrap_or(typed);
        let filled = fill_placeholders(scope, &below_api.replacen("repos/:owner/:repo", "repos/{owner}/{repo}", 1))?;
        let (path, query) = filled.split_once('?').map_or((&*filled, None), |(path, query)| (path, Some(query)));
        let parts: Vec<_> = path.trim_matches('/').split('/').collect();
        let ["repos", owner, name, below @ ..] = &parts[..] else {
            let hint = match parts[0] {
                "user" => "`safe-gh auth status` says who is logged in",
                "search" => "use `safe-gh search`",
                _ => "give a path such as repos/OWNER/NAME/pulls; for anything else, ask the user",
            };
            bail!(Error::refused(format!("{path} is not under repos/OWNER/NAME")).hint(hint));
        };
        Ok(Self {
            repository: scope.owned_by(owner, name)?,
            segments: below.iter().map(|segment| decode(segment)).collect::<Result<_>>()?,
            query: query.map(|query| utf8_percent_encode(query, IN_QUERY).to_string()),
        })
    }

    /// The path and query as gh gets them, spelled anew.
    pub fn target(&self) -> String {
        let below = self.segments.iter().map(|segment| format!("/{}", utf8_percent_encode(segment, IN_SEGMENT)));
        let query = self.query.as_ref().map(|query| format!("?{query}")).unwrap_or_default();
        format!("repos/{}{}{query}", self.repository.path(), below.collect::<String>())
    }

    pub fn segments(&self) -> Vec<&str> {
        self.segments.iter().map(String::as_str).collect()
    }

    pub fn check_readable(&self, scope: &Scope) -> Result<()> {
        let path = self.segments.join("/");
        let segments: Vec<_> = path.split('/').collect();
        let is_listed = READABLE.split(' ').any(|start| segments.starts_with(&start.split('/').collect::<Vec<_>>()));
        match segments[..] {
            [""] => Ok(()),
            ["actions", "runs", .., "logs"] | ["actions", "artifacts", _, _, ..] | ["tarball" | "zipball", ..] => {
                bail!(
                    Error::refused(format!("{path} is an archive, which cannot be checked for secrets")).hint(
                        "`fetch-ci` reads a run's logs and reports, and `safe-gh run view ID --log` its whole log"
                    )
                )
            }
            ["contents" | "readme", ref file @ ..] => {
                match scope.policy.secret_paths().matching(Path::new(&file.join("/"))) {
                    Some(pattern) => bail!(
                        Error::refused(format!("{} is a secret path (`secrets.paths`: {pattern})", file.join("/")))
                            .hint("ask the user for what you need from it")
                    ),
                    None => Ok(()),
                }
            }
            ["environments", ..] if segments.contains(&"variables") => Err(not_readable(&path).into()),
            _ if is_listed => Ok(()),
            _ => Err(not_readable(&path).into()),
        }
    }
}

fn not_readable(path: &str) -> Error {
    Error::refused(format!("{path} is not among the reads that are known to hold no secret"))
        .hint("read a file as contents/PATH; for anything else, ask the user")
}

/// Refuses a segment that a server could take for a step up, however it is spelled.
fn decode(segment: &str) -> Result<String> {
    let decoded = percent_decode_str(segment).decode_utf8().ok().filter(|text| {
        !text.contains(|c: char| c.is_control() || "\\%;".contains(c))
            && text.split('/').all(|part| !part.trim_matches(['.', ' ']).is_empty())
    });
    let refusal = || Error::refused(format!("{segment:?} in the path could lead outside the repository"));
    Ok(decoded.ok_or_else(refusal)?.into_owned())
}

/// Fills in `{owner}`, `{repo}` and `{branch}`, as gh would in the clone.
pub(super) fn fill_placeholders(scope: &Scope, text: &str) -> Result<String> {
    let mut text = text.to_owned();
    if text.contains("{owner}") || text.contains("{repo}") {
        let repository = scope.repository()?;
        let (owner, name) = repository.path().split_once('/').unwrap_or_default();
        text = text.replace("{owner}", owner).replace("{repo}", name);
    }
    if text.contains("{branch}") {
        let branch = scope.clone.as_ref().map(|clone| clone.branch()).transpose()?.flatten();
        ensure!(branch.is_some(), Error::usage("{branch} has no value, since no branch is checked out"));
        text = text.replace("{branch}", &branch.unwrap_or_default());
    }
    Ok(text)
}
