//! `config`, for reading the keys that `policies/git.toml` calls harmless.

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_git::{ConfigQuery, ReadOnly, Request};
use curbs::git::{self, Git, Repo};
use curbs::output::words::count;
use curbs::policy::Policy;

use crate::relay::{Relay, Urls};

pub fn run(policy: &Policy, request: &ReadOnly) -> Result<Exit> {
    let query = ConfigQuery::read(request)?;
    let (mode, is_listing) = (query.mode, query.is_listing());
    let repo = Repo::find(policy)?;
    repo.iter().try_for_each(|repo| repo.check_orgs(policy))?;
    let mut flags = request.without(&["--get", "--get-all", "--get-regexp", "--list"]);
    if is_listing {
        // Git quotes a value that is not of the type.
        flags = flags.without(&["--bool", "--int", "--type"]);
    }
    let git = Git::find(policy.project().root())?.config(policy.project().dir(), repo.as_ref());
    let git = git.args(flags.flag_args()).args(is_listing.then_some("-z")).args([mode, "--"]).args(&query.key);
    if !is_listing {
        return Relay::new(request).run(git, &mut Urls::default())?.if_empty("the key is not set").finish();
    }

    let run = git.capture()?;
    let listing = if run.status.code() == Some(1) { Vec::new() } else { git::stdout_of(run)? };
    let (listing, withheld) = rewrite(policy, request, &listing, if mode == "--list" { "=" } else { " " });
    let mut relayed = Relay::new(request).send(listing.as_bytes(), &mut Urls::default())?;
    relayed
        .ended
        .notices
        .extend((withheld > 0).then(|| format!("withheld: {} not known to be harmless", count(withheld, "value"))));
    if listing.is_empty() && mode != "--list" {
        relayed.ended.exit = Exit::No;
    }
    relayed.if_empty("no key matches").finish()
}

/// Git's `-z` listing in the form that was asked for, and how many values were withheld from it.
fn rewrite(policy: &Policy, request: &Request, listing: &[u8], separator: &str) -> (String, usize) {
    let labels = usize::from(request.has(&["--show-scope"])) + usize::from(request.has(&["--show-origin"]));
    let (after_label, separator, end) = if request.has(&["-z"]) { ("\0", "\n", "\0") } else { ("\t", separator, "\n") };
    let (mut text, mut withheld) = (String::new(), 0);
    for (index, field) in String::from_utf8_lossy(listing).split_terminator('\0').enumerate() {
        match field.split_once('\n') {
            _ if index % (labels + 1) < labels => text.extend([field, after_label]),
            None => text.extend([field, end]),
            Some((key, value)) if policy.is_harmless_git_config(key) => text.extend([key, separator, value, end]),
            Some((key, _)) => {
                text.extend([key, separator, "[withheld]", end]);
                withheld += 1;
            }
        }
    }
    (text, withheld)
}
