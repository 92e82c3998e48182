//! The files whose content is lost when a path is written anew or deleted.

use std::path::{Path, PathBuf};

use super::places::could_expand_to;
use super::step::{Access, Effect};

/// The effects of one access. With `is_kept`, what the file holds now is safe elsewhere.
pub fn effects(access: Access, path: PathBuf, is_kept: bool) -> Vec<Effect> {
    let loses_content = matches!(access, Access::Overwrite | Access::Delete) && !is_kept;
    let lost = if loses_content { files_at(&path) } else { Vec::new() };
    let access = if access == Access::Overwrite { Access::Write } else { access };
    let lost = lost.into_iter().map(|file| Effect::File(Access::Overwrite, file));
    [Effect::File(access, path)].into_iter().chain(lost).collect()
}

/// The files with something in them that `path` names. Its last name may be a glob for hidden files.
fn files_at(path: &Path) -> Vec<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut files = vec![path.to_owned()];
    if let Some(folder) = path.parent().filter(|_| name.starts_with('.') && name.contains(['*', '?', '['])) {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let named = entries.filter(|entry| could_expand_to(&name, &entry.file_name().to_string_lossy()));
        files.extend(named.map(|entry| entry.path()));
    }
    files.retain(|file| file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0));
    files
}
