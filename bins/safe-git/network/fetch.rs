//! `fetch`: objects go straight to the repository's store, and refs to the scratch repository.
//! Then the remote-tracking refs and new tags, and nothing else, are copied over.

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::{Result, ensure};
use curbs::git::transport::{REMOTE, Source, Transport, choose_remote};
use curbs::git::{NamedRemote, Repo, is_plain_ref_name, stdout_of};
use curbs::output::Page;
use curbs::{Error, Exit};
use serde::Serialize;

use crate::job::{Body, Ended, Job};

const LIST_REFS: [&str; 2] = ["for-each-ref", "--format=%(objectname) %(refname) %(symref)"];
const SHORT_ID: usize = 8;

/// Object ids by ref name.
type Refs = BTreeMap<String, String>;

#[derive(Serialize)]
struct Report {
    fetched: Vec<Fetched>,
}

#[derive(Serialize)]
struct Fetched {
    remote: String,
    location: String,
    updates: Vec<Update>,
}

#[derive(Serialize)]
struct Update {
    name: String,
    old: Option<String>,
    new: Option<String>,
}

impl Body for Report {
    fn render(&self, page: &mut Page) {
        for Fetched { remote, location, updates } in &self.fetched {
            let verdict = if updates.is_empty() { "up to date".into() } else { format!("{} updated", updates.len()) };
            page.line(format!("{remote} ({location}): {verdict}"));
            let lines = updates.iter().map(Update::line).take_while(|line| page.try_line(line));
            let left = updates.len() - lines.count();
            if left > 0 {
                // Fetching again would show nothing.
                page.cut(format!("{left} refs"), "safe-git for-each-ref refs/remotes refs/tags");
            }
        }
    }
}

impl Update {
    fn line(&self) -> String {
        let name = self
            .name
            .strip_prefix("refs/remotes/")
            .map_or_else(|| self.name.replacen("refs/tags/", "tag ", 1), Into::into);
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => format!("{name} {}..{}", &old[..SHORT_ID], &new[..SHORT_ID]),
            (None, Some(new)) => format!("{name} {} new", &new[..SHORT_ID]),
            (_, None) => format!("{name} pruned"),
        }
    }

    /// The old id makes git refuse if the ref moved meanwhile.
    fn command(&self) -> String {
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => format!("update {} {new} {old}\n", self.name),
            (None, Some(new)) => format!("create {} {new}\n", self.name),
            (old, None) => format!("delete {} {}\n", self.name, old.as_deref().unwrap_or_default()),
        }
    }
}

pub fn fetch(job: &Job) -> Result<Exit> {
    let (request, operands) = (job.request, job.request.operands_and_paths());
    let remotes = if request.has(&["--all"]) {
        ensure!(operands.is_empty(), Error::usage("--all takes no remote"));
        job.repo.remotes()
    } else {
        vec![choose_remote(job.repo, operands.first().copied())?]
    };
    ensure!(!remotes.is_empty(), Error::no_answer("this repository has no remotes"));
    let branches: Vec<_> = operands.iter().skip(1).map(|name| name.to_string_lossy().into_owned()).collect();

    let (mut report, mut ended) = (Report { fetched: Vec::new() }, Ended::default());
    for remote in &remotes {
        let transport = Transport::new(job.policy, Some(job.repo))?;
        let source = match transport.permit(&remote.url) {
            Err(error) if remotes.len() > 1 => {
                ended.notices.push(format!("{} was not fetched: {error}", remote.name));
                ended.exit = Exit::Refused;
                continue;
            }
            permitted => permitted?,
        };
        let flags = request.without(&["--all", "--tags"]).flag_args();
        let updates = fetch_one(job, &transport, &source, remote, &branches, &flags)?;
        report.fetched.push(Fetched {
            remote: remote.name.clone(),
            location: source.permit().remote().to_string(),
            updates,
        });
    }
    if !branches.is_empty() {
        ended.notices.push(format!(
            "FETCH_HEAD is not written; use {}/{}",
            remotes[0].name,
            branches[0].trim_start_matches("refs/heads/")
        ));
    }
    job.print(report, ended)
}

/// Moves the remote-tracking refs of some branches, for another subcommand.
pub fn fetch_branches(job: &Job, remote: &NamedRemote, branches: &[&str]) -> Result<()> {
    let transport = Transport::new(job.policy, Some(job.repo))?;
    let branches: Vec<_> = branches.iter().map(|name| (*name).to_owned()).collect();
    fetch_one(job, &transport, &transport.permit(&remote.url)?, remote, &branches, &["--no-tags".into()]).map(drop)
}

fn fetch_one(
    job: &Job,
    transport: &Transport,
    source: &Source,
    remote: &NamedRemote,
    branches: &[String],
    flags: &[OsString],
) -> Result<Vec<Update>> {
    let (repo, request) = (job.repo, job.request);
    let mut refspecs = refspecs(repo, &remote.name, branches)?;
    // Forced, or a tag that differs from ours would fail the fetch. Ours stays as it is all the same.
    refspecs.extend(request.has(&["--tags"]).then(|| "+refs/tags/*:refs/tags/*".to_owned()));
    let before = parse_refs(&repo.read(LIST_REFS)?);
    // With these, the server sends only what is new.
    transport.copy_refs(repo, &before)?;

    let settings = [("fetch.prune", "false"), ("fetch.pruneTags", "false")];
    let git = || transport.git_with_objects(source, repo, &remote.name, &settings);
    // The scratch repository must never collect garbage: it does not know all that is in use.
    let fixed = ["fetch", "--no-auto-gc", "--no-write-fetch-head", "--no-recurse-submodules"];
    let fetch = git().args(fixed).args(flags).args([REMOTE]).args(refspecs);
    stdout_of(fetch.capture()?)?;
    let after = parse_refs(&stdout_of(git().args(LIST_REFS).capture()?)?);

    let tracking = format!("refs/remotes/{}/", remote.name);
    let may_change =
        |name: &&String| name.starts_with(&tracking) || name.starts_with("refs/tags/") && !before.contains_key(*name);
    let names = after.keys().chain(before.keys().filter(|name| !after.contains_key(*name))).filter(may_change);
    let updates =
        names.map(|name| Update { name: name.clone(), old: before.get(name).cloned(), new: after.get(name).cloned() });
    let updates: Vec<_> = updates.filter(|update| update.old != update.new).collect();
    // Deletions go first and alone, as `a` may have given way to `a/b`.
    for deleted in [true, false] {
        let commands: String =
            updates.iter().filter(|update| update.new.is_none() == deleted).map(Update::command).collect();
        if !commands.is_empty() {
            repo.update_refs("fetch", &commands)?;
        }
    }
    Ok(updates)
}

/// One refspec for each branch asked for, or else for each that the remote is set up to track.
fn refspecs(repo: &Repo, remote: &str, branches: &[String]) -> Result<Vec<String>> {
    let configured = repo.config().all(&format!("remote.{remote}.fetch"));
    let tracked = configured
        .filter_map(|setting| setting.value.trim_start_matches('+').split_once(':')?.0.strip_prefix("refs/heads/"));
    let mut names: Vec<_> =
        if branches.is_empty() { tracked.collect() } else { branches.iter().map(String::as_str).collect() };
    names.extend(names.is_empty().then_some("*"));
    let refspec = |name: &str| {
        ensure!(
            is_plain_ref_name(name) && is_plain_ref_name(remote) && !remote.contains('*'),
            Error::refused(format!("`{name}` is not a branch name, and fetch builds its own refspecs"))
                .hint(format!("try `safe-git fetch {remote} BRANCH`, which moves {remote}/BRANCH"))
        );
        let name = name.trim_start_matches("refs/").trim_start_matches("heads/");
        let is_review = (name.starts_with("pull/") || name.starts_with("merge-requests/"))
            && (name.ends_with("/head") || name.ends_with("/merge"));
        Ok(format!("+refs/{}{name}:refs/remotes/{remote}/{name}", if is_review { "" } else { "heads/" }))
    };
    names.into_iter().map(refspec).collect()
}

/// Symbolic refs, such as `origin/HEAD`, are left out.
fn parse_refs(listing: &[u8]) -> Refs {
    let lines = listing.split(|byte| *byte == b'\n').filter_map(|line| str::from_utf8(line).ok());
    let refs = lines.filter_map(|line| line.strip_suffix(' ')?.split_once(' '));
    refs.map(|(id, name)| (name.to_owned(), id.to_owned())).collect()
}
