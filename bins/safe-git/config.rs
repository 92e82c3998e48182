//! `config`, for reading the keys that `policies/git.toml` calls harmless.

use anyhow::{Result, ensure};
use curbs::cli::safe_git::Request;
use curbs::git::{self, Git, Repo};
use curbs::output::words::count;
use curbs::policy::Policy;
use curbs::{Error, Exit};

use crate::lists::is_harmless_config;
use crate::relay::{Relay, Urls};

pub fn run(policy: &Policy, request: &Request) -> Result<Exit> {
    let mut operands: Vec<_> = request.operands_and_paths().into_iter().map(|word| word.to_string_lossy()).collect();
    // Newer git spells `--get` and `--list` as verbs.
    let verb = operands.first().is_some_and(|word| word == "get" || word == "list").then(|| operands.remove(0));
    let (mode, wanted) = if request.has(&["--list"]) || verb.is_some_and(|verb| verb == "list") {
        ("--list", 0)
    } else {
        (["--get-regexp", "--get-all"].into_iter().find(|mode| request.has(&[mode])).unwrap_or("--get"), 1)
    };
    ensure!(
        operands.len() <= wanted,
        Error::refused("`config` with these operands changes a setting, and safe-git only reads")
            .hint("`safe-git config KEY` reads one, and `safe-git config --list` all")
    );
    ensure!(operands.len() == wanted, Error::usage("config needs a key, or --list"));
    let is_listing = matches!(mode, "--list" | "--get-regexp");
    if let (false, Some(key)) = (is_listing, operands.first()) {
        ensure!(
            is_harmless_config(key),
            Error::refused(format!("`{key}` is not a config key known to be harmless, and may hold a credential"))
                .hint("`safe-git config --list` shows whether it is set")
        );
    }

    let repo = Repo::find(policy)?;
    repo.iter().try_for_each(|repo| repo.check_orgs(policy))?;
    let mut flags = request.without(&["--get", "--get-all", "--get-regexp", "--list"]);
    if is_listing {
        // Git quotes a value that is not of the type.
        flags = flags.without(&["--bool", "--int", "--type"]);
    }
    let git = Git::find(policy.project().root())?.config(policy.project().dir(), repo.as_ref());
    let git = git
        .args(flags.flag_args())
        .args(is_listing.then_some("-z"))
        .args([mode, "--"])
        .args(operands.iter().map(|word| &**word));
    if !is_listing {
        return Relay::new(request).run(git, &mut Urls::default())?.if_empty("the key is not set").finish();
    }

    let run = git.capture()?;
    let listing = if run.status.code() == Some(1) { Vec::new() } else { git::stdout_of(run)? };
    let (listing, withheld) = rewrite(request, &listing, if mode == "--list" { "=" } else { " " });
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
fn rewrite(request: &Request, listing: &[u8], joint: &str) -> (String, usize) {
    let labels = usize::from(request.has(&["--show-scope"])) + usize::from(request.has(&["--show-origin"]));
    let (after_label, joint, end) = if request.has(&["-z"]) { ("\0", "\n", "\0") } else { ("\t", joint, "\n") };
    let (mut text, mut withheld) = (String::new(), 0);
    for (index, field) in String::from_utf8_lossy(listing).split_terminator('\0').enumerate() {
        match field.split_once('\n') {
            _ if index % (labels + 1) < labels => text.extend([field, after_label]),
            None => text.extend([field, end]),
            Some((key, value)) if is_harmless_config(key) => text.extend([key, joint, value, end]),
            Some((key, _)) => {
                text.extend([key, joint, "[withheld]", end]);
                withheld += 1;
            }
        }
    }
    (text, withheld)
}
