//! Reads one policy file. A file that does not load refuses; nothing falls back to a default.

use std::path::Path;

use anyhow::Result;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::{PROJECT_FILE, Project, ProjectLayer};
use crate::{Error, files};

const MAX_SIZE: u64 = 1 << 20;

pub(super) fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    load(path).map_err(|error| refusal(&error, "fix the file; nothing runs under a policy that does not load"))
}

pub(super) fn read_project(project: &Project) -> Result<ProjectLayer> {
    let path = project.root().join(PROJECT_FILE);
    let load_inside = || {
        if path.symlink_metadata().is_ok_and(|found| files::is_placeholder(&found)) {
            return Ok(ProjectLayer::default());
        }
        let inside = !path.is_symlink() || files::resolve(&path)?.starts_with(project.root());
        anyhow::ensure!(inside, "{} is a link to a file outside the project", path.display());
        load(&path)
    };
    let hint = "fix the file; a project's policy can only tighten, and other keys belong in the user's policy.toml";
    load_inside().map_err(|error| refusal(&error, hint))
}

fn load<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    text(path)?.map_or_else(|| Ok(T::default()), |text| parse_toml(path, &text))
}

pub(super) fn text(path: &Path) -> Result<Option<String>> {
    let text = files::read_text(path, MAX_SIZE)?;
    // A link that leads nowhere, to the file or to its folder, is a policy that has gone missing.
    if text.is_none()
        && let Some(link) =
            path.ancestors().find(|above| above.symlink_metadata().is_ok()).filter(|last| !last.exists())
    {
        anyhow::bail!("{} is a link to {}, which does not exist", link.display(), link.read_link()?.display());
    }
    Ok(text)
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn refusal(error: &anyhow::Error, hint: &str) -> anyhow::Error {
    Error::refused(format!("{error:#}")).hint(hint).into()
}

/// Parses TOML. An error names the file, line and key, and does not quote the line.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = line_at(text, offset);
        if let Some(marker) = text.lines().position(|line| line.starts_with("<<<<<<< ")) {
            return anyhow::anyhow!("{}:{}: a merge conflict is not resolved", path.display(), marker + 1);
        }
        let key = key_at(DeTable::parse_recoverable(text).0.get_ref(), offset);
        let key = key.map(|key| format!(" `{key}`:")).unwrap_or_default();
        anyhow::anyhow!("{}:{line}:{key} {}", path.display(), error.message().trim_end())
    })
}

/// The dotted name of the innermost key whose name or value covers `offset`.
fn key_at(table: &DeTable<'_>, offset: usize) -> Option<String> {
    table.iter().find_map(|(key, value)| {
        let items = match value.get_ref() {
            DeValue::Array(items) => &items[..],
            _ => std::slice::from_ref(value),
        };
        let inner = items.iter().find_map(|item| key_at(item.get_ref().as_table()?, offset));
        let covers = [key.span(), value.span()].into_iter().chain(items.iter().map(toml::Spanned::span));
        match inner {
            Some(inner) => Some(format!("{}.{inner}", key.get_ref())),
            None => covers.into_iter().any(|span| span.contains(&offset)).then(|| key.get_ref().to_string()),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::UserLayer;
    use super::*;

    fn failure(text: &str) -> String {
        parse_toml::<UserLayer>(Path::new("policy.toml"), text).unwrap_err().to_string()
    }

    #[test]
    fn errors_name_the_file_line_and_key() {
        assert!(failure("\n[secrets]\npathz = []").starts_with("policy.toml:3: `secrets.pathz`: unknown field"));
        assert!(failure("orgs = [\n'github.com/a',\n7,\n]").starts_with("policy.toml:3: `orgs`: invalid type"));
        assert!(failure("roots = ['src']").starts_with("policy.toml:1: `roots`: "));
        assert!(failure("\n\norgs = [").starts_with("policy.toml:3:"));
    }

    #[test]
    fn a_byte_order_mark_and_crlf_change_nothing() {
        let layer: UserLayer = parse_toml(Path::new(""), "\u{feff}orgs = ['github.com/a']\r\n# note\r\n").unwrap();
        assert_eq!(layer.orgs[0].to_string(), "github.com/a");
    }
}
