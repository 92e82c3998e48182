//! `clone`: into one of `roots`, with no hooks, filters or submodules.

use std::path::Path;

use anyhow::{Result, bail};
use curbs::cli::safe_git::ReadOnly;
use curbs::git::transport::Transport;
use curbs::output::Page;
use curbs::policy::Policy;
use curbs::{Error, Exit};
use serde::Serialize;

use crate::job::{self, Body, Ended};

#[derive(Serialize)]
struct Report {
    location: String,
    path: String,
}

impl Body for Report {
    fn render(&self, page: &mut Page) {
        page.line(format!("cloned {} into {}", self.location, self.path));
    }
}

pub fn clone(policy: &Policy, request: &ReadOnly) -> Result<Exit> {
    let transport = Transport::new(policy, None)?;
    let (name, dir) = match request.operands_and_paths()[..] {
        [name] => (name, None),
        [name, dir] => (name, Some(Path::new(dir))),
        _ => bail!(Error::usage("clone takes ORG/REPO, and optionally a folder")),
    };
    let source = transport.permit(&url_of(policy, &name.to_string_lossy())?)?;
    let target = policy.permit_clone(source.permit(), dir)?;
    transport.clone_into(&source, &target, &request.flag_args())?;
    let target = target.path();

    let mut ended = Ended::default();
    let attributes = curbs::files::read_text(&target.join(".gitattributes"), 1 << 20).ok().flatten();
    if attributes.is_some_and(|text| text.contains("filter=")) {
        ended.notices.push("filters were not run, so files such as those of Git LFS are as they are stored".into());
    }
    ended.notices.extend(target.join(".gitmodules").exists().then(|| "submodules were not cloned".to_owned()));
    job::print(
        request,
        Report { location: source.permit().remote().to_string(), path: target.display().to_string() },
        ended,
    )
}

/// A URL as it is; `HOST/ORG/REPO` or `ORG/REPO` as the HTTPS URL in the first of `orgs` that has it.
fn url_of(policy: &Policy, name: &str) -> Result<String> {
    if name.contains("://") || name.split('/').next().is_some_and(|first| first.contains('@')) {
        return Ok(name.to_owned());
    }
    let name = name.strip_suffix(".git").unwrap_or(name);
    let candidates = policy.orgs().iter().map(|org| {
        let host = curbs::policy::Remote { path: String::new(), ..org.location().clone() };
        format!("https://{host}/{name}.git")
    });
    let mut candidates = [format!("https://{name}.git")].into_iter().chain(candidates);
    candidates.find(|url| policy.permit_url(url).is_ok()).ok_or_else(|| {
        let orgs: Vec<_> = policy.orgs().iter().map(ToString::to_string).collect();
        let refusal = Error::refused(format!("{name} is outside `orgs` ({})", orgs.join(", ")));
        refusal.hint("name it as ORG/REPO, or ask the user to add its organisation to `orgs`").into()
    })
}
