//! The files that a command reads, writes or deletes.

use std::sync::Arc;

use anyhow::Result;
use curbs::policy::guard::Destination;
use curbs::policy::guard::programs::{FileUse, Place};

use super::filters::{self, Shown};
use super::scope::MAX_PATH;
use super::{Shell, Streams};
use crate::guard::arguments::Call;
use crate::guard::step::{Access, Effect, UNKNOWN};

/// Options that give a filter its pattern or script, so that its first operand is a file.
const GIVES_SCRIPT: [&str; 5] = ["-e", "-f", "--regexp", "--expression", "--file"];

impl Shell {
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
            let is_known = matches!(access, Access::Read | Access::Write) && below.len() <= MAX_PATH;
            is_known.then(|| format!("/{UNKNOWN}/{below}").into())
        };
        match self
            .scope
            .path(file)
            .or_else(anywhere)
            .filter(|_| self.scope.place != Place::Container && file != "/dev/null")
        {
            Some(path) => self.record(words, output, Effect::File(access, path)),
            None => Ok(()),
        }
    }

    pub(super) fn touch_files(&mut self, call: &Call, words: &Arc<[String]>, streams: &Streams) -> Result<()> {
        let (entry, arguments, operands) = (call.entry(), &call.arguments, call.operands());
        let all = |access, files: &[&str]| Vec::from_iter(files.iter().map(|file| (access, (*file).to_owned())));
        let hides_secrets = filters::shown_by(call.name, arguments).is_some_and(|shown| shown != Shown::Lines);
        let mut output = if hides_secrets { Some(Destination::Nowhere) } else { streams.output };
        let mut files: Vec<(Access, String)> = match entry.files {
            Some(FileUse::Shows) if arguments.has("--remove-files") => all(Access::Delete, &operands),
            Some(FileUse::Shows) => all(Access::Read, &operands),
            Some(FileUse::Writes) => all(Access::Write, &operands),
            Some(FileUse::Edits) => [all(Access::Read, &operands), all(Access::Write, &operands)].concat(),
            Some(FileUse::Deletes) => all(Access::Delete, &operands),
            Some(FileUse::Filters) if arguments.has_any(&entry.in_place) => all(Access::Write, &filtered(call)),
            Some(FileUse::Filters) => all(Access::Read, &filtered(call)),
            Some(FileUse::Copies | FileUse::Moves) => {
                let files = transfers(call);
                let is_env_file = |(access, file): &(Access, String)| *access == Access::Write && is_env_file(file);
                output = Some(if files.iter().any(is_env_file) { Destination::Environment } else { Destination::Pipe });
                files
            }
            None if call.name == "dd" => {
                let side = |key, access| {
                    operands.iter().filter_map(move |word| Some((access, word.strip_prefix(key)?.into())))
                };
                side("if=", Access::Read).chain(side("of=", Access::Write)).collect()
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
        files.extend(arguments.values(&entry.writes).map(|file| (Access::Write, file.into())));
        files.iter().try_for_each(|(access, file)| self.touch(words, output, *access, file))
    }
}

/// The operands of a filter or search, less its script or pattern.
pub fn filtered<'a>(call: &'a Call) -> Vec<&'a str> {
    let has_script = GIVES_SCRIPT.iter().any(|option| call.entry().values.has(option) && call.arguments.has(option));
    call.operands().into_iter().skip(usize::from(!has_script)).collect()
}

/// What `cp`, `mv` and their like do to their sources and their target, which may be a folder.
fn transfers(call: &Call) -> Vec<(Access, String)> {
    let mut sources = call.operands();
    let named = ["-t", "--target-directory"].iter().filter(|option| call.entry().values.has(option));
    let Some(target) = named.filter_map(|option| call.arguments.value(option)).next().or_else(|| sources.pop()) else {
        return Vec::new();
    };
    let taken = match call.entry().files {
        _ if call.arguments.has("--remove-source-files") || target == "/dev/null" => Access::Delete,
        Some(FileUse::Moves) => Access::Move,
        _ => Access::Read,
    };
    let mut files: Vec<_> = sources.iter().map(|source| (taken, (*source).to_owned())).collect();
    let remote = target.split_once(':').filter(|(host, _)| !host.contains('/')).map(|(_, path)| path);
    if call.arguments.flags.iter().any(|flag| flag.name.starts_with("--del")) {
        files.push((Access::Delete, format!("{}/{UNKNOWN}", remote.unwrap_or(target))));
    }
    if remote.is_none() {
        files.push((Access::Write, target.into()));
        let is_folder = target.ends_with(['/', '.']) || !last_name(target).trim_start_matches('.').contains('.');
        let inside = sources.iter().filter(|_| is_folder).map(|source| format!("{target}/{}", last_name(source)));
        files.extend(inside.map(|file| (Access::Write, file)));
    }
    files
}

/// The files that a patch in the format of the `apply_patch` tool changes.
pub fn patched_files(patch: &str) -> Vec<(Access, String)> {
    let changes = patch.lines().filter_map(|line| line.trim().strip_prefix("*** ")?.split_once(": "));
    let access = |verb| if verb == "Delete File" { Access::Delete } else { Access::Write };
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

fn is_env_file(file: &str) -> bool {
    let name = last_name(file);
    name == ".env" || name.starts_with(".env.")
}

fn last_name(file: &str) -> &str {
    file.trim_end_matches('/').rsplit('/').next().unwrap_or(file)
}
