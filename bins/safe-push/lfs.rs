//! Uploads the Git LFS objects that the outgoing commits point at. Git leaves that to a hook, and
//! safe-push runs none.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use curbs::git::transport::REMOTE;
use curbs::git::{Repo, lfs, quoted, stdout_of};
use curbs::policy::Policy;
use curbs::{Error, files, process};

use crate::inspect::{self, LfsFile};
use crate::plan::Plan;
use crate::scratch::{MAX_FILE, Scratch};

/// How many ids go on one command line.
const BATCH: usize = 500;

/// Objects that have been checked, and wait in the scratch repository.
#[derive(Default)]
pub struct Upload {
    oids: BTreeSet<String>,
}

impl Upload {
    pub fn prepare(policy: &Policy, repo: &Repo, scratch: &Scratch, plan: &Plan, files: &[LfsFile]) -> Result<Self> {
        let mut upload = Self::default();
        let Some(first) = files.first() else { return Ok(upload) };
        process::find_trusted("git-lfs", repo.root())
            .with_context(|| format!("{} is stored with Git LFS, so nothing was pushed", quoted(first.path)))?;
        refuse_other_server(repo, scratch, plan)?;
        let mut places = Vec::new();
        for file in files {
            let copy = object_path(scratch.path(), &file.oid);
            if upload.oids.insert(file.oid.clone()) {
                copy_object(repo, file, &copy)?;
            }
            // Larger files are media, models and archives, in which patterns find nothing.
            if copy.metadata()?.len() <= MAX_FILE as u64 {
                let lines = inspect::secret_lines(policy, file.path, &fs::read(&copy)?);
                places.extend(lines.first().map(|line| line.place(file.commit, file.path)));
            }
        }
        inspect::refuse_secrets(places).map(|()| upload)
    }

    pub fn count(&self) -> usize {
        self.oids.len()
    }

    pub fn send(&self, scratch: &Scratch) -> Result<()> {
        let storage = scratch.path().join("lfs");
        let settings = [("lfs.storage", &*storage.to_string_lossy()), ("lfs.allowIncompletePush", "false")];
        for oids in Vec::from_iter(&self.oids).chunks(BATCH) {
            let git = scratch.git(&settings).args(["lfs", "push", "--object-id", REMOTE]).args(oids);
            git.capture().and_then(stdout_of).context("the Git LFS upload failed, so nothing was pushed")?;
        }
        Ok(())
    }
}

fn object_path(git_dir: &Path, oid: &str) -> PathBuf {
    git_dir.join("lfs/objects").join(&oid[..2]).join(&oid[2..4]).join(oid)
}

/// git-lfs sends whatever lies under an object's name, so it gets a copy that was checked.
fn copy_object(repo: &Repo, file: &LfsFile, copy: &Path) -> Result<()> {
    let stored = files::resolve(&object_path(repo.common_dir(), &file.oid))?;
    if stored.starts_with(repo.common_dir())
        && let Some(mut original) = files::open(&stored)?
    {
        fs::create_dir_all(copy.parent().unwrap_or(copy))?;
        io::copy(&mut original, &mut File::create(copy)?)?;
    }
    let place = format!("{} in commit {}", quoted(file.path), file.commit);
    ensure!(
        lfs::has_oid(copy, &file.oid),
        Error::no_answer(format!("the Git LFS object of {place} is missing or damaged, so nothing was pushed"))
            .hint("add the file again, or ask the user to run `git lfs fetch`")
    );
    Ok(())
}

/// The project's own choice of server is never followed, and an upload elsewhere would be of no use.
fn refuse_other_server(repo: &Repo, scratch: &Scratch, plan: &Plan) -> Result<()> {
    let names_server =
        |key: &str| ["lfs.url", "lfs.pushurl", ".lfsurl", ".lfspushurl"].iter().any(|end| key.ends_with(end));
    let in_config = repo.config().settings().iter().any(|setting| setting.local && names_server(&setting.key));
    let blob = format!("--blob={}:.lfsconfig", plan.commit);
    // Git fails if there is no such file, and then it lists no key.
    let keys = scratch.git(&[]).args(["config", "--no-includes", &blob, "--list", "--name-only"]).capture()?.stdout;
    if in_config || String::from_utf8_lossy(&keys).lines().any(names_server) {
        bail!(
            Error::refused("this repository names a Git LFS server of its own, and only the remote's is trusted")
                .hint("ask the user to push")
        );
    }
    Ok(())
}
