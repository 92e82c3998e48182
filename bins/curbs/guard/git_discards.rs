//! What a git command would throw away, as far as its words and the steps before it tell.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::arguments::Arguments;
use super::step::{Access, Effect, Step, UNKNOWN};
use crate::undo::Discard;

/// Git's options that could make it work on other files than those of its folder.
const REDIRECTING_OPTIONS: [&str; 5] = ["-c", "--config-env", "--git-dir", "--work-tree", "--namespace"];

/// A git command, as far as its words are known.
struct GitCall<'a> {
    subcommand: &'a str,
    words: Vec<String>,
    arguments: &'a Arguments,
    dir: Option<&'a PathBuf>,
}

impl<'a> GitCall<'a> {
    fn of(step: &'a Step) -> Option<Self> {
        let Effect::Run { program, arguments, dir, .. } = &step.effect else { return None };
        let (subcommand, rest) = arguments.operands.split_first().filter(|_| program == "git")?;
        let words = rest.iter().map(|operand| operand.text.clone()).collect();
        Some(Self { subcommand: &subcommand.text, words, arguments, dir: dir.as_ref() })
    }

    /// How often one of these options is given. Git takes the start of a long one for the whole.
    fn count(&self, names: &[&str]) -> usize {
        let is_one =
            |given: &str| names.iter().any(|name| *name == given || (given.len() > 2 && name.starts_with(given)));
        self.arguments.flags.iter().filter(|flag| is_one(&flag.name)).count()
    }

    fn has(&self, names: &[&str]) -> bool {
        self.count(names) > 0
    }

    /// An unknown word could be any path, revision or option.
    fn has_unknown_word(&self) -> bool {
        let flags = self.arguments.flags.iter().flat_map(|flag| [Some(&flag.name), flag.value.as_ref()]).flatten();
        self.words.iter().chain(flags).any(|word| word.contains(UNKNOWN))
    }
}

/// Adds what `step` would discard, or says why no snapshot could cover it.
pub fn add_discards(step: &Step, earlier: &[Step], discards: &mut Vec<Discard>) -> Result<()> {
    let git = GitCall::of(step).context("it is not clear what it would discard")?;
    let dir = git.dir.context("it is not clear in which folder it would work")?.clone();
    if let Some(option) = REDIRECTING_OPTIONS.iter().find(|option| git.arguments.has(option)) {
        bail!("with {option}, git may work on other files");
    }
    let (is_vague, forces) = (git.has_unknown_word(), git.count(&["-f", "--force"]));
    let untracked = |paths, ignored_too, repositories_too| Discard::Untracked {
        dir: dir.clone(),
        paths,
        ignored_too,
        repositories_too,
    };
    match git.subcommand {
        "reset" | "checkout" | "switch" | "restore" | "rm" | "read-tree" | "checkout-index" => {
            let takes_paths =
                matches!(git.subcommand, "restore" | "rm") || (git.subcommand == "checkout" && forces == 0);
            let everywhere = !takes_paths || is_vague || git.has(&["--pathspec-from-file"]);
            let sources = ["-s", "--source"].into_iter().filter_map(|name| git.arguments.value(name).map(String::from));
            discards.push(Discard::Changes {
                dir: dir.clone(),
                words: git.words.iter().cloned().chain(sources).collect(),
                everywhere,
            });
            discards.extend(is_vague.then(|| untracked(Vec::new(), false, false)));
        }
        "clean" if is_vague => discards.push(untracked(Vec::new(), true, true)),
        "clean" => {
            let ignored_too = git.has(&["-x", "-X", "-e", "--exclude"]) || earlier.iter().any(changes_what_is_ignored);
            discards.push(untracked(git.words.clone(), ignored_too, forces > 1));
        }
        "stash" | "branch" | "tag" => discards.push(Discard::Commits { dir: dir.clone() }),
        "update-ref" => {
            let is_held =
                |name: &String| ["refs/heads/", "refs/tags/", "refs/stash"].iter().any(|held| name.starts_with(held));
            ensure!(git.words.first().is_some_and(is_held), "a snapshot holds only branches, tags and the stash");
            discards.push(Discard::Commits { dir: dir.clone() });
        }
        "worktree" => bail!("another worktree is not in this one's snapshot"),
        other => bail!("a snapshot does not hold all that `git {other}` removes"),
    }
    earlier.iter().try_for_each(|step| add_what_is_put_in_its_way(step, &dir, discards))
}

/// An earlier step of the same call can bring more within reach of a discard.
fn add_what_is_put_in_its_way(step: &Step, dir: &Path, discards: &mut Vec<Discard>) -> Result<()> {
    match &step.effect {
        Effect::File(Access::Move, path) => discards.push(moved(path)),
        Effect::Run { program, .. } if program == "ln" => bail!("a link that it makes first could lead anywhere"),
        // The guard lets a file be moved into the project, so that has no step of the kind above.
        Effect::Run { program, arguments, dir, .. } if program == "mv" => {
            let names_target_first = arguments.has("-t") || arguments.has("--target-directory");
            let sources = arguments.operands.len().saturating_sub(usize::from(!names_target_first));
            for source in &arguments.operands[..sources] {
                let dir = dir.as_ref().filter(|_| !source.text.contains(UNKNOWN));
                discards.push(moved(&dir.context("it is not clear what it moves first")?.join(&source.text)));
            }
        }
        _ => {}
    }
    let Some(git) = GitCall::of(step) else { return Ok(()) };
    let action = git.words.first().map_or("push", String::as_str);
    let takes_untracked = match git.subcommand {
        "add" | "stage" | "update-index" | "mv" => true,
        "stash" if !matches!(action, "list" | "show" | "pop" | "apply" | "drop" | "clear") => {
            git.has(&["-u", "--include-untracked", "-a", "--all"])
        }
        _ => return Ok(()),
    };
    let dir = git.dir.map_or(dir, PathBuf::as_path).to_owned();
    discards.push(Discard::Changes { dir: dir.clone(), words: Vec::new(), everywhere: true });
    let ignored_too = if git.subcommand == "stash" { git.has(&["-a", "--all"]) } else { git.has(&["-f", "--force"]) };
    discards.extend(takes_untracked.then_some(Discard::Untracked {
        dir,
        paths: Vec::new(),
        ignored_too,
        repositories_too: false,
    }));
    Ok(())
}

/// A path with a wildcard stands for the whole folder above it.
fn moved(path: &Path) -> Discard {
    let is_plain = |name: &&OsStr| !name.to_string_lossy().contains(['*', '?', '[', '$']);
    Discard::Moved(path.iter().take_while(is_plain).collect())
}

fn changes_what_is_ignored(step: &Step) -> bool {
    let is_list = |path: &Path| path.ends_with(".gitignore") || path.ends_with("info/exclude");
    match &step.effect {
        Effect::File(access, path) => *access != Access::Read && is_list(path),
        _ => GitCall::of(step).is_some_and(|git| git.words.iter().any(|word| is_list(Path::new(word)))),
    }
}
