//! The three network reads.

mod clone;
mod fetch;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_git::ReadOnly;
use curbs::git::Repo;
use curbs::git::transport::{REMOTE, Transport, choose_remote};
use curbs::policy::Policy;

pub use clone::clone;
pub use fetch::{fetch, fetch_branches};

use crate::relay::{Messages, Relay};

pub fn ls_remote(policy: &Policy, request: &ReadOnly) -> Result<Exit> {
    let operands = request.operands_and_paths();
    let repo = Repo::find(policy)?;
    let url = match operands.first().map(|word| word.to_string_lossy()) {
        Some(url) if url.contains(':') => url.into_owned(),
        _ => choose_remote(&Repo::open(policy)?, operands.first().copied())?.url,
    };
    let transport = Transport::new(policy, repo.as_ref())?;
    let source = transport.permit(&url)?;
    // To an older git, `-h` alone asks for help.
    let heads = request.has(&["--heads"]).then_some("--heads");
    let git =
        transport.git(&source, &[]).args(["ls-remote"]).args(heads).args(request.without(&["--heads"]).flag_args());
    let git = git.args(["--", REMOTE]).args(operands.iter().skip(1));
    Relay::new(request).run(git, &mut Messages::default())?.if_empty("no refs match").finish()
}
