//! The files that a command reads, writes or deletes.

use std::sync::Arc;

use anyhow::Result;
use curbs::files::without_dots;
use curbs::policy::guard::Destination;
use curbs::policy::guard::programs::{FileUse, Place};

use super::filters::{self, Shown};
use super::scope::MAX_PATH;
use super::{Shell, Streams};
use crate::guard::arguments::Call;
use crate::guard::losses;
use crate::guard::places::could_expand_to;
use crate::guard::step::{Access, UNKNOWN};

/// Options that give a filter its pattern or script, so that its first operand is a file.
const GIVES_SCRIPT: [&str; 5] = ["-e", "-f", "--regexp", "--expression", "--file"];
/// The kinds of `.env` file that hold no secret.
const READABLE: [&str; 8] = ["example", "sample", "template", "dist", "defaults", "schema", "tpl", "test"];

impl Shell {
    /// Records an access. [`Access::Overwrite`] is a write that starts the file anew.
    pub(super) fn touch(
        &mut self,
        words: &Arc<[String]>,
        output: Option<Destination>,
        access: Access,
        file: &str,
    ) -> Result<()> {
        // `"$DIR"/.env` is such a file wherever it is. Whether deleting is harmless depends on the place.
        let anywhere = || {
            let (_, below) = file.strip_prefix("${")?.split_once('/')?;
            let is_known =
                matches!(access, Access::Read | Access::Write | Access::Overwrite) && below.len() <= MAX_PATH;
            is_known.then(|| format!("/{UNKNOWN}/{below}").into())
        };
        if self.scope.place == Place::Container || file == "/dev/null" {
            return Ok(());
        }
        if access == Access::Delete
            && self.scope.globs_hidden_files
            && let Some(repository) = repository_matched_by(file)
        {
            self.touch(words, output, access, &repository)?;
        }
        for path in self.scope.path(file).or_else(anywhere).into_iter().chain(self.scope.path_if_cd_failed(file)) {
            // A script that looks whether a file is there writes it only if it is not.
            let plain = without_dots(&path);
            let is_kept =
                self.backed_up.contains(&plain) || (access == Access::Overwrite && self.tested.contains(&plain));
            for effect in losses::effects(access, path, is_kept || self.scope.place != Place::Here) {
                self.record(words, output, effect)?;
            }
        }
        Ok(())
    }

    pub(super) fn note_tested(&mut self, file: &str) {
        self.tested.extend(self.scope.path(file).map(|path| without_dots(&path)));
    }

    pub(super) fn touch_files(&mut self, call: &Call, words: &Arc<[String]>, streams: &Streams) -> Result<()> {
        let (entry, arguments, operands) = (call.entry(), &call.arguments, call.operands());
        let all = |access, files: &[&str]| Vec::from_iter(files.iter().map(|file| (access, (*file).to_owned())));
        let hides_secrets = filters::shown_by(call.name, arguments).is_some_and(|shown| shown != Shown::Lines);
        let mut output = if hides_secrets { Some(Destination::Nowhere) } else { streams.output };
        let mut files: Vec<(Access, String)> = match entry.files {
            Some(FileUse::Shows) if arguments.has("--remove-files") => all(Access::Delete, &operands),
            Some(FileUse::Shows) => all(Access::Read, &operands),
            Some(FileUse::Writes) if arguments.has_any(&entry.recursive) => {
                // The first operand is the mode or owner, unless it was read as an option, as `-w` is.
                let folders = operands.get(usize::from(operands.len() > 1)..).unwrap_or_default();
                [all(Access::Write, folders), all(Access::ChangeModes, folders)].concat()
            }
            Some(FileUse::Writes) if call.name == "tee" && !arguments.has("-a") && !arguments.has("--append") => {
                all(Access::Overwrite, &operands)
            }
            Some(FileUse::Writes) => all(Access::Write, &operands),
            Some(FileUse::Edits) => [all(Access::Read, &operands), all(Access::Write, &operands)].concat(),
            // It removes only empty folders.
            Some(FileUse::Deletes) if call.name == "rmdir" => all(
                Access::Delete,
                &Vec::from_iter(operands.iter().copied().filter(|folder| !folder.contains("/.git"))),
            ),
            Some(FileUse::Deletes) => all(Access::Delete, &operands),
            Some(FileUse::Filters) if arguments.has_any(&entry.in_place) => all(Access::Write, &filtered(call)),
            Some(FileUse::Filters) => all(Access::Read, &filtered(call)),
            Some(FileUse::Copies | FileUse::Moves) => {
                let (files, destination) = self.transfers(call);
                output = Some(destination);
                files
            }
            None if call.name == "dd" => {
                let side = |key, access| {
                    operands.iter().filter_map(move |word| Some((access, word.strip_prefix(key)?.into())))
                };
                side("if=", Access::Read).chain(side("of=", Access::Overwrite)).collect()
            }
            None if call.name == "git" && matches!(operands.first(), Some(&("show" | "cat-file"))) => {
                operands.iter().filter_map(|word| Some((Access::Read, word.split_once(':')?.1.into()))).collect()
            }
            None if call.name == "apply_patch" => patched_files(operands.first().copied().unwrap_or(&streams.input)),
            None => Vec::new(),
        };
        let uploads =
            arguments.values(&entry.uploads).filter_map(|value| value.split_once(['@', '<'])?.1.split(';').next());
        let urls = operands.iter().filter(|_| call.name == "curl").filter_map(|url| url.strip_prefix("file://"));
        files.extend(arguments.values(&entry.reads).chain(uploads).chain(urls).map(|file| (Access::Read, file.into())));
        files.extend(arguments.values(&entry.writes).map(|file| (Access::Overwrite, file.into())));
        files.iter().try_for_each(|(access, file)| self.touch(words, output, *access, file))
    }
}

/// The `.git` that a glob such as `!(keep)` or `*/` takes, once globs match hidden files.
fn repository_matched_by(glob: &str) -> Option<String> {
    let name = last_name(glob);
    let matches = match name.strip_prefix("!(").and_then(|rest| rest.strip_suffix(')')) {
        // Only a pattern that is certain to match spares it.
        Some(spared) => !spared.split('|').any(|pattern| curbs::text::wildcard::matches(pattern, ".git")),
        None => name != ".git" && could_expand_to(name, ".git"),
    };
    let folder = glob.trim_end_matches('/').strip_suffix(name)?;
    matches.then(|| format!("{folder}.git"))
}

/// The operands of a filter or search, less its script or pattern.
pub fn filtered<'a>(call: &'a Call) -> Vec<&'a str> {
    let has_script = GIVES_SCRIPT.iter().any(|option| call.entry().values.has(option) && call.arguments.has(option));
    call.operands().into_iter().skip(usize::from(!has_script)).collect()
}

/// The files that a patch in the format of the `apply_patch` tool changes.
pub fn patched_files(patch: &str) -> Vec<(Access, String)> {
    let changes = patch.lines().filter_map(|line| line.trim().strip_prefix("*** ")?.split_once(": "));
    let access = |verb| match verb {
        "Delete File" => Access::Delete,
        "Add File" | "Move to" => Access::Overwrite,
        _ => Access::Write,
    };
    changes.map(|(verb, file)| (access(verb), file.trim().into())).collect()
}

/// Where output goes that is redirected to `file`.
pub fn destination(file: &str) -> Option<Destination> {
    match file {
        "/dev/null" => Some(Destination::Nowhere),
        "/dev/stdout" | "/dev/stderr" | "/dev/tty" => None,
        _ if is_env_file(file) => Some(Destination::Environment),
        _ => Some(Destination::Pipe),
    }
}

/// Whether a file is one of the `.env` files that agents may not read.
pub fn is_env_file(file: &str) -> bool {
    let name = last_name(file);
    name == ".env"
        || name.strip_prefix(".env.").is_some_and(|kind| !kind.split('.').any(|part| READABLE.contains(&part)))
}

pub fn last_name(file: &str) -> &str {
    file.trim_end_matches('/').rsplit('/').next().unwrap_or(file)
}
