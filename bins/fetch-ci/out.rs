//! `--out DIR`: the bundle as files, for a CI step that runs before an agent.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use curbs::failures::excerpt;
use curbs::output::{defuse, to_json};
use curbs::policy::Policy;
use curbs::project::LogFile;
use curbs::{Error, files};

use crate::bundle::Bundle;
use crate::{logs, render, search};

/// Git and the agents act on what they find in these, and a log is a stranger's text.
fn guarded_folders() -> impl Iterator<Item = &'static str> {
    [".git", ".github"].into_iter().chain(curbs::agents::PROJECT_FOLDERS)
}

const LOGS: &str = "logs";

/// The permit to write a bundle.
pub struct Folder(PathBuf);

impl Folder {
    pub fn permit(policy: &Policy, dir: &Path) -> Result<Self> {
        let real = policy.permit_path(dir)?.path().to_owned();
        let below = real.strip_prefix(policy.project().root()).unwrap_or(&real);
        if let Some(name) =
            below.iter().find(|part| guarded_folders().any(|guarded| part.eq_ignore_ascii_case(guarded)))
        {
            let message = format!("--out {}: nothing is written under {}", dir.display(), name.display());
            return Err(Error::refused(message).hint("name another folder, such as ci-report").into());
        }
        ensure!(real.is_dir() || !real.exists(), Error::usage(format!("--out {}: not a folder", dir.display())));
        ensure!(
            !real.join(LOGS).is_symlink(),
            Error::refused(format!("{} is a link", dir.join(LOGS).display())).hint("remove it, or name another folder")
        );
        Ok(Self(real))
    }

    /// The Markdown is for an agent to read, and keeps to the budget. The JSON has everything.
    pub fn write(&self, bundle: &Bundle, policy: &Policy, budget: usize) -> Result<()> {
        // Waiting may have taken long enough for the folder to change.
        Self::permit(policy, &self.0)?;
        let mut bundle = bundle.clone();
        for log in &mut bundle.logs.items {
            log.path = format!("{LOGS}/{}", logs::file_name(log.job_id));
            let saved = search::open(policy.project(), log.job_id)?;
            self.replace(&log.path, |file| {
                let mut copy = LogFile::new(file);
                excerpt::tidy(saved, |block| copy.lines(&defuse(block)))?;
                copy.finish()
            })?;
        }
        let json = to_json(&bundle.fitted(usize::MAX, &|_| 0))?.replace("##[", "##\\u005b");
        let markdown = render::markdown(&bundle.fitted(budget, &|bundle| render::markdown(bundle).len()));
        self.replace("bundle.json", |file| file.write_all(json.as_bytes()))?;
        self.replace("bundle.md", |file| file.write_all(markdown.as_bytes()))
    }

    /// Renaming replaces a link that is in the way, rather than what it leads to.
    fn replace(&self, name: &str, fill: impl FnOnce(&mut File) -> std::io::Result<()>) -> Result<()> {
        files::replace_entry_with(&self.0.join(name), fill)
    }
}
