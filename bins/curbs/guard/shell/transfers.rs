//! What `cp`, `mv` and their like do to their sources and their target, which may be a folder.

use std::path::Path;

use curbs::files::without_dots;
use curbs::policy::guard::Destination;
use curbs::policy::guard::programs::FileUse;

use super::Shell;
use super::files::{is_env_file, last_name};
use crate::guard::arguments::Call;
use crate::guard::step::{Access, UNKNOWN};

/// Options with which a file that is in the way is kept.
const KEEPS_TARGET: [&str; 7] = ["-n", "--no-clobber", "-i", "--interactive", "-b", "--backup", "--ignore-existing"];
/// rsync's options that may spare `.git`, without saying so on the command line.
const FILTERS: [&str; 6] = ["-C", "--cvs-exclude", "--exclude-from", "--files-from", "-f", "--filter"];

impl Shell {
    /// The files, and where their content goes.
    pub(super) fn transfers(&mut self, call: &Call) -> (Vec<(Access, String)>, Destination) {
        let mut sources = call.operands();
        let options = ["-t", "--target-directory"].into_iter().filter(|option| call.entry().values.has(option));
        let named_folder = options.filter_map(|option| call.arguments.value(option)).next();
        let Some(target) = named_folder.or_else(|| sources.pop()) else { return (Vec::new(), Destination::Pipe) };
        let remote = target.split_once(':').filter(|(host, _)| !host.contains('/')).map(|(_, path)| path);
        let is_folder = named_folder.is_some() || sources.len() > 1 || self.is_folder(target);

        let mut files = Vec::new();
        for source in &sources {
            let renamed_to = (!is_folder).then_some(target);
            files.extend(
                self.taken(call, source, target, renamed_to).into_iter().map(|access| (access, (*source).into())),
            );
        }
        files.extend(pruned(call, remote.unwrap_or(target)));
        if remote.is_none() {
            let access = if keeps_target(call) { Access::Write } else { Access::Overwrite };
            files.push((access, target.into()));
            let may_be_folder = is_folder || !last_name(target).trim_start_matches('.').contains('.');
            let inside =
                sources.iter().filter(|_| may_be_folder).map(|source| format!("{target}/{}", last_name(source)));
            files.extend(inside.map(|file| (access, file)));
        }
        self.backed_up
            .extend(sources.iter().filter_map(|source| self.scope.path(source)).map(|path| without_dots(&path)));

        let stays_secret = is_env_file(target) || (is_folder && sources.iter().any(|source| is_env_file(source)));
        (files, if stays_secret && remote.is_none() { Destination::Environment } else { Destination::Pipe })
    }

    /// What happens to one source.
    fn taken(&self, call: &Call, source: &str, target: &str, renamed_to: Option<&str>) -> Vec<Access> {
        if call.arguments.has("--remove-source-files") || target == "/dev/null" {
            return vec![Access::Delete];
        }
        if call.entry().files != Some(FileUse::Moves) {
            return vec![Access::Read];
        }
        let mut accesses = vec![if self.brings_a_file_in(source, target) { Access::Write } else { Access::Move }];
        // Under another kind of name, a secret could be read.
        let extension = |file| Path::new(file).extension();
        if renamed_to.is_some_and(|new| {
            last_name(new) != last_name(source) && extension(new).is_none_or(|new| Some(new) != extension(source))
        }) {
            accesses.push(Access::Read);
        }
        accesses
    }

    /// `mv ~/Downloads/data.csv .` loses nothing.
    fn brings_a_file_in(&self, source: &str, target: &str) -> bool {
        let top = self.start.ancestors().find(|dir| dir.join(".git").exists()).unwrap_or(&self.start);
        let [from, to] = [source, target].map(|word| self.scope.path(word).map(|path| without_dots(&path)));
        !source.ends_with('*')
            && !source.contains(UNKNOWN)
            && from.is_some_and(|from| !from.starts_with(top) && !from.is_dir() && from.extension().is_some())
            && to.is_some_and(|to| to.starts_with(top))
    }

    fn is_folder(&self, word: &str) -> bool {
        let is_made = || {
            self.steps.iter().any(|step| {
                step.words.first().is_some_and(|program| program == "mkdir")
                    && step.words.iter().any(|made| made == word)
            })
        };
        word.ends_with(['/', '.']) || self.scope.path(word).is_some_and(|path| path.is_dir()) || is_made()
    }
}

fn keeps_target(call: &Call) -> bool {
    let arguments = &call.arguments;
    match call.name {
        "ln" => !arguments.has("-f") && !arguments.has("--force"),
        _ => KEEPS_TARGET.iter().any(|option| arguments.has(option)) || arguments.value("--update") == Some("none"),
    }
}

/// What `rsync --delete` removes from its target.
fn pruned(call: &Call, target: &str) -> Vec<(Access, String)> {
    let flags = &call.arguments.flags;
    if !flags.iter().any(|flag| flag.name.starts_with("--del") && flag.name != "--delay-updates") {
        return Vec::new();
    }
    let spares_repository = !call.arguments.has("--delete-excluded")
        && flags.iter().any(|flag| {
            let pattern = flag.value.as_deref().filter(|_| flag.name == "--exclude").unwrap_or_default();
            FILTERS.contains(&flag.name.as_str()) || pattern.contains(".git") || [".*", "*"].contains(&pattern)
        });
    // Without a slash at its end, the source becomes a folder in the target.
    let mirrors_into_target = call.operands().first().is_some_and(|source| source.ends_with(['/', '.']));
    let names = [UNKNOWN].into_iter().chain((mirrors_into_target && !spares_repository).then_some(".git"));
    names.map(|name| (Access::Delete, format!("{target}/{name}"))).collect()
}
