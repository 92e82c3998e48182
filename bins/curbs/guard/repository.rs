//! What the repository says about git's operands. It is opened only once a rule is about to match.

use std::path::Path;

use git2::{ObjectType, Oid, Repository, RepositoryOpenFlags};

use super::arguments::Arguments;

/// A larger file is not read to see whether it has changed.
const MAX_COMPARED: u64 = 4 << 20;

/// The repository that git would find from `dir`. The command will run in our environment, so that applies too.
pub fn discover(dir: &Path) -> Result<Repository, git2::Error> {
    Repository::open_ext(dir, RepositoryOpenFlags::FROM_ENV | RepositoryOpenFlags::CROSS_FS, [] as [&Path; 0])
}

/// Whether git would take a word for a path, and not for a branch.
pub fn names_file(word: &str, dir: Option<&Path>) -> bool {
    let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
    let looks_like_one = word.starts_with(['.', ':'])
        || word.ends_with('/')
        || word.contains('*')
        || extension.is_some_and(|letters| letters != "x" && letters.chars().all(|c| c.is_ascii_alphabetic()));
    let in_repository = |dir| discover(dir).is_ok_and(|repository| is_revision(&repository, word));
    // The command may fetch the branch first.
    let is_remote = ["origin/", "upstream/"].iter().any(|remote| word.starts_with(remote));
    ((looks_like_one && !is_remote) || dir.is_some_and(|dir| dir.join(word).exists()))
        && !dir.is_some_and(in_repository)
}

/// Whether a subcommand's operands are, after at most one revision, files that are as they were last committed.
pub fn names_only_unchanged_files(arguments: &Arguments, dir: &Path) -> bool {
    let Ok(repository) = discover(dir) else { return false };
    let mut words = arguments.operands.iter().skip(1).map(|operand| operand.text.as_str()).peekable();
    words.next_if(|word| !dir.join(word).exists() && repository.revparse_single(word).is_ok());
    words.peek().is_some()
        && words.all(|word| !is_revision(&repository, word) && is_unchanged(&repository, &dir.join(word)) == Some(true))
}

/// Whether the command is `git branch`, and the repository has none of the branches that it names.
pub fn names_only_absent_branches(arguments: &Arguments, dir: &Path) -> bool {
    let [subcommand, names @ ..] = &arguments.operands[..] else { return false };
    subcommand.text == "branch"
        && discover(dir).is_ok_and(|repository| {
            let current =
                repository.find_reference("HEAD").ok().and_then(|head| head.symbolic_target_bytes().map(Vec::from));
            names.iter().map(|name| format!("refs/heads/{}", name.text)).all(|name| {
                !name.contains('$')
                    && repository.find_reference(&name).is_err()
                    && current.as_deref() != Some(name.as_bytes())
            })
        })
}

/// Whether a file is tracked, and as it was last committed.
pub fn is_committed(file: &Path) -> bool {
    let repository = file.parent().and_then(|folder| discover(folder).ok());
    repository.is_some_and(|repository| is_unchanged(&repository, file) == Some(true))
}

fn is_revision(repository: &Repository, word: &str) -> bool {
    [word, &format!("origin/{word}")].iter().any(|name| repository.resolve_reference_from_short_name(name).is_ok())
}

/// Compares the bytes themselves: `git status` overlooks a file that is marked `assume-unchanged`.
fn is_unchanged(repository: &Repository, file: &Path) -> Option<bool> {
    file.symlink_metadata().ok().filter(|found| found.is_file() && found.len() <= MAX_COMPARED)?;
    let (file, top) = (file.canonicalize().ok()?, repository.workdir()?.canonicalize().ok()?);
    let tracked = file.strip_prefix(top).ok()?;
    let committed = repository.head().ok()?.peel_to_tree().ok()?.get_path(tracked).ok()?.id();
    let staged = repository.index().ok()?.get_path(tracked, 0)?.id;
    Some(staged == committed && Oid::hash_file(ObjectType::Blob, &file).ok()? == committed)
}
