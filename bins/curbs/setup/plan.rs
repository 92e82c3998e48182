//! A set of file changes: shown as a diff, agreed to, and then made, all of them or none.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use curbs::cli::curbs::setup::Consent;
use curbs::output::words::count;
use curbs::output::{self, Output, Page, Report};
use curbs::{Error, Exit, files};
use serde::Serialize;

const MAX_FILE: u64 = 8 << 20;

pub fn read(path: &Path) -> Result<Option<String>> {
    files::read_text(path, MAX_FILE)
}

/// One file's text before and after. `None` is a file that does not exist.
pub struct Change {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Change {
    /// The folders that writing the file would make, innermost first.
    pub fn new_folders(&self) -> Result<Vec<PathBuf>> {
        let real = files::resolve(&self.path)?;
        Ok(real.ancestors().skip(1).take_while(|folder| !folder.exists()).map(Path::to_owned).collect())
    }

    fn describe(&self) -> Result<Changed> {
        let action = match (&self.before, &self.after) {
            (None, _) => "create",
            (_, None) => "remove",
            _ => "edit",
        };
        // A secret that spans lines could not be recognised in the few of them that a hunk shows.
        let [before, after] = [&self.before, &self.after].map(|text| output::sanitize(text.as_deref().unwrap_or("")));
        Ok(Changed { path: self.path.clone(), action, diff: hunks(&before, &after)? })
    }
}

/// A unified diff without its file names.
fn hunks(before: &str, after: &str) -> Result<String> {
    let mut options = git2::DiffOptions::new();
    options.context_lines(2).force_text(true);
    let patch = git2::Patch::from_buffers(before.as_bytes(), None, after.as_bytes(), None, Some(&mut options));
    let patch = patch?.to_buf()?;
    Ok(String::from_utf8_lossy(&patch).split_inclusive('\n').skip_while(|line| !line.starts_with("@@")).collect())
}

fn write(path: &Path, text: Option<&str>) -> Result<()> {
    match text {
        Some(text) => files::replace(path, text.as_bytes()),
        None => fs::remove_file(files::resolve(path)?).with_context(|| format!("cannot remove {}", path.display())),
    }
}

#[derive(Default)]
pub struct Plan {
    pub changes: Vec<Change>,
    /// The change to the install record, which is not shown.
    pub record: Option<Change>,
    /// Folders to remove afterwards if they are empty.
    pub folders: Vec<PathBuf>,
    /// Whom the changes are for: the agents and the scope.
    pub subject: String,
    pub notices: Vec<String>,
    /// What is left for the user to do once the changes are made.
    pub next_steps: Vec<String>,
}

impl Plan {
    /// Shows the changes, and makes them if the user agrees.
    pub fn carry_out(self, consent: Consent, output: Output) -> Result<Exit> {
        let mut report = Outcome {
            applied: false,
            subject: self.subject.clone(),
            files: self.changes.iter().map(Change::describe).collect::<Result<_>>()?,
            notices: self.notices.clone(),
            next_steps: Vec::new(),
            diff_was_shown: false,
        };
        if consent.dry_run {
            return output.print(&report);
        }
        if !consent.yes && !self.changes.is_empty() {
            ask(&report, output)?;
            report.diff_was_shown = true;
        }
        self.apply()?;
        output.print(&Outcome { applied: true, next_steps: self.next_steps, ..report })
    }

    fn apply(&self) -> Result<()> {
        let all: Vec<_> = self.changes.iter().chain(&self.record).collect();
        // Where folders cannot be locked, as on NFS, the comparison below has to do.
        let _lock = files::lock(&files::home()?).ok();
        // The agents write these files too, and the question may have waited for long.
        for Change { path, before, .. } in &all {
            ensure!(read(path)? == *before, "{} changed meanwhile; nothing was written, so try again", path.display());
        }
        let new_folders = all.iter().map(|change| change.new_folders()).collect::<Result<Vec<_>>>()?.concat();
        for (done, change) in all.iter().enumerate() {
            if let Err(error) = write(&change.path, change.after.as_deref()) {
                for earlier in &all[..done] {
                    write(&earlier.path, earlier.before.as_deref()).with_context(|| format!("{error:#}"))?;
                }
                remove_if_empty(&new_folders);
                bail!(Error::no_answer(format!("{error:#}")).hint("every file is as it was"));
            }
        }
        remove_if_empty(&self.folders);
        Ok(())
    }
}

fn ask(preview: &Outcome, output: Output) -> Result<()> {
    if output.is_json() {
        output::warn(&output.text(preview));
    } else {
        output.print(preview)?;
    }
    match output::confirm("Make these changes?")? {
        Some(true) => Ok(()),
        Some(false) => bail!(Error::new(Exit::No, "declined; nothing was changed")),
        None => bail!(Error::usage("nothing was changed: there is no terminal to ask at").hint("add --yes to agree")),
    }
}

fn remove_if_empty(folders: &[PathBuf]) {
    let mut folders = folders.to_vec();
    folders.sort();
    for folder in folders.iter().rev() {
        // It fails on a folder that holds something, which then should stay.
        let _ = fs::remove_dir(folder);
    }
}

#[derive(Serialize)]
struct Outcome {
    applied: bool,
    #[serde(skip)]
    subject: String,
    files: Vec<Changed>,
    notices: Vec<String>,
    next_steps: Vec<String>,
    #[serde(skip)]
    diff_was_shown: bool,
}

#[derive(Serialize)]
struct Changed {
    path: PathBuf,
    action: &'static str,
    diff: String,
}

impl Report for Outcome {
    fn render(&self, page: &mut Page) {
        if !self.next_steps.is_empty() {
            page.next_step(self.next_steps.iter().map(|step| format!("next: {step}\n")).collect::<String>());
        }
        page.line(match (self.files.len(), self.applied) {
            (0, _) => format!("Nothing to change ({})", self.subject),
            (files, true) => format!("Changed {} ({})", count(files, "file"), self.subject),
            (files, false) => format!("Would change {} ({})", count(files, "file"), self.subject),
        });
        if !self.diff_was_shown {
            self.notices.iter().for_each(|notice| page.notice(notice));
            let section = |file: &Changed| format!("\n=== {} {}\n{}", file.action, file.path.display(), file.diff);
            page.list("files", self.files.iter().map(section));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hunks_are_a_unified_diff_without_file_names() {
        assert_eq!(hunks("", "a\n").unwrap(), "@@ -0,0 +1 @@\n+a\n");
        assert_eq!(hunks("a\nb\n", "a\n@@\n").unwrap(), "@@ -1,2 +1,2 @@\n a\n-b\n+@@\n");
        assert_eq!(hunks("a\n", "a\n").unwrap(), "");
    }
}
