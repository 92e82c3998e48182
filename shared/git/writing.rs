//! Git that may change the repository, for a person's `curbs undo`.

use anyhow::Result;

use super::{Repo, owned};
use crate::process::Spawn;

impl Repo {
    /// Hardened git that may also write in the git directory. `args` starts with the subcommand.
    #[doc(hidden)]
    pub fn git_writing(&self, args: &[&str]) -> Result<Spawn> {
        self.layout.check_ref_links()?;
        Ok(self.hardened(self.root(), owned(args), Some(self.common_dir())))
    }
}
