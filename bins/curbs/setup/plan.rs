//! A set of file changes: shown as a diff, agreed to, and then made, all of them or none.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use curbs::cli::curbs::setup::Consent;
use curbs::output::words::count;
use curbs::output::{self, Colour, Output, Page, Report};
use curbs::{Error, Exit, files};
use serde::Serialize;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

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
    /// Set when installing. If curbs is killed halfway, the record then covers all that was written.
    pub record_comes_first: bool,
    /// Folders to make.
    pub new_folders: Vec<PathBuf>,
    /// What the result means for the user, in a few lines.
    pub summary: Vec<String>,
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
            summary: self.summary.clone(),
            folders: self.new_folders.clone(),
            files: self.changes.iter().map(Change::describe).collect::<Result<_>>()?,
            notices: self.notices.clone(),
            next_steps: Vec::new(),
            diff_was_shown: false,
        };
        if consent.dry_run {
            return output.print(&report);
        }
        let has_work = !self.changes.is_empty() || !self.new_folders.is_empty();
        if has_work && !consent.yes {
            ask(&report, output)?;
            report.diff_was_shown = true;
        }
        self.apply()?;
        output.print(&Outcome { applied: true, next_steps: self.next_steps, ..report })
    }

    fn apply(&self) -> Result<()> {
        let mut all: Vec<_> = self.changes.iter().collect();
        if let Some(record) = &self.record {
            all.insert(if self.record_comes_first { 0 } else { all.len() }, record);
        }
        // Where folders cannot be locked, as on NFS, the comparison below has to do.
        let _lock = files::lock(&files::home()?).ok();
        // The agents write these files too, and the question may have waited for long.
        for Change { path, before, .. } in &all {
            ensure!(read(path)? == *before, "{} changed meanwhile; nothing was written, so try again", path.display());
        }
        // From here on a signal waits, so that it leaves neither a draft nor half of the changes.
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        let new_folders = all.iter().map(|change| change.new_folders()).collect::<Result<Vec<_>>>()?.concat();
        for (done, change) in all.iter().enumerate() {
            if let Err(error) = write(&change.path, change.after.as_deref()) {
                for earlier in all[..done].iter().rev() {
                    write(&earlier.path, earlier.before.as_deref()).with_context(|| format!("{error:#}"))?;
                }
                remove_if_empty(&new_folders);
                bail!(Error::no_answer(format!("{error:#}")).hint("every file is as it was"));
            }
        }
        for change in &all {
            remove_old_drafts(&change.path);
        }
        remove_if_empty(&self.folders);
        for folder in &self.new_folders {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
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

/// Clears away what a killed run has left beside a file. The lock keeps other runs from writing now.
fn remove_old_drafts(file: &Path) {
    let folder = files::resolve(file).ok().and_then(|real| real.parent()?.read_dir().ok());
    for entry in folder.into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.strip_prefix(".draft-").is_some_and(|id| id.len() == 16 && id.chars().all(|c| c.is_ascii_hexdigit())) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(entry.path());
        }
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
    summary: Vec<String>,
    files: Vec<Changed>,
    /// The folders that are made for the toolchains' caches.
    folders: Vec<PathBuf>,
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
            (0, _) if self.folders.is_empty() => format!("Nothing to change ({})", self.subject),
            (files, true) => format!("Changed {} ({})", count(files, "file"), self.subject),
            (files, false) => format!("Would change {} ({})", count(files, "file"), self.subject),
        });
        if !self.diff_was_shown {
            self.summary.iter().for_each(|line| page.line(line));
            self.notices.iter().for_each(|notice| page.notice(notice));
            let section = |file: &Changed| format!("\n=== {} {}\n{}", file.action, file.path.display(), file.diff);
            page.list("files", self.files.iter().map(section));
            page.list("folders", self.folders.iter().map(|folder| format!("=== create {}/", folder.display())));
        }
    }

    fn colour(&self, line: &str) -> Option<Colour> {
        Colour::of_diff_line(line)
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
