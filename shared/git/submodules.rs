//! Checks submodules as their parent was checked, so that git may look inside them.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::harden::NamedFiles;
use super::layout::Layout;
use super::{Config, Repo, disarmed, path_of, records, stdout_of};
use crate::files;

/// A submodule's mode, as the index stores it.
const GITLINK: [u8; 4] = 0o160000_u32.to_be_bytes();
const MAX_DEPTH: usize = 8;

#[derive(Default)]
pub(super) struct Submodules {
    pub safe_to_enter: bool,
    pub configs: Vec<Config>,
    /// Their git directories and object stores.
    pub folders: Vec<PathBuf>,
    pub caveat: Option<String>,
}

impl Repo {
    /// Lets later runs of `status` and `diff` see edits inside submodules, if all of them pass the checks.
    pub fn enter_submodules(&self) {
        self.submodules.get_or_init(|| {
            let mut found = Submodules::default();
            if self.root().join(".gitmodules").exists() || self.index_mentions(&GITLINK) {
                match self.vet_submodules(&self.layout, &self.config, MAX_DEPTH, &mut found) {
                    Ok(()) => found.safe_to_enter = true,
                    Err(error) => {
                        let caveat = Some(format!("edits inside submodules were not looked for: {error:#}"));
                        found = Submodules { caveat, ..Submodules::default() };
                    }
                }
            }
            found
        });
    }

    /// A quick test that saves starting git in most repositories. It can err towards `true`.
    pub(super) fn index_mentions(&self, bytes: &[u8]) -> bool {
        let mut index = Vec::new();
        let read =
            files::open(&self.git_dir().join("index")).map(|file| file.map(|mut file| file.read_to_end(&mut index)));
        read.is_err() || self.config.is_true("core.splitIndex") || memchr::memmem::find(&index, bytes).is_some()
    }

    fn vet_submodules(&self, parent: &Layout, config: &Config, depth: usize, found: &mut Submodules) -> Result<()> {
        let git = self.git.local(&parent.root).env("GIT_DIR", &parent.git_dir).env("GIT_WORK_TREE", &parent.root);
        let listing =
            stdout_of(disarmed(git, [config], []).args(["ls-files", "--stage", "--sparse", "-z"]).capture()?)?;
        for record in records(&listing).filter(|record| record.starts_with(b"160000 ")) {
            let path = path_of(record.splitn(2, |&byte| byte == b'\t').last().unwrap_or_default());
            let root = parent.root.join(path);
            if root.join(".git").symlink_metadata().is_err() {
                continue;
            }
            let mut vet = || {
                ensure!(files::resolve(&root)? == root && depth > 0, "it is behind a link, or nested too deeply");
                let mut layout = Layout::read(&root)?.context("it is damaged")?;
                let scope = [&self.scope[..], std::slice::from_ref(&self.layout.common_dir)].concat();
                let config = layout.check(&self.git, &scope)?;
                ensure!(!NamedFiles::any_local(&config), "its config names a file to read");
                self.vet_submodules(&layout, &config, depth - 1, found)?;
                found.folders.extend([layout.common_dir].into_iter().chain(layout.alternates));
                found.configs.push(config);
                Ok(())
            };
            vet().with_context(|| path.display().to_string())?;
        }
        Ok(())
    }
}
