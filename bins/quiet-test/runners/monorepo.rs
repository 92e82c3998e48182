//! The packages of a JavaScript monorepo, and which of them a run at its top reaches.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use globset::Glob;
use regex::Regex;

use super::package::{RUNNERS, Script, manifest, test_script};
use super::{file_names, javascript, read};
use crate::suites::folders;

/// A setting of jest or vitest that says where tests are, or where they are not, with its value.
static SCOPE: LazyLock<Regex> = LazyLock::new(|| {
    let keys = r"(?:roots?|rootDir|dir|projects|testMatch|include)|(\w+IgnorePatterns|exclude)";
    Regex::new(&format!(r#"\b(?:{keys})["']?\s*:\s*(\[[^\]]*\]|["'][^"']*["'])"#)).expect("the pattern is valid")
});

/// The folder of the package called `name`, at most two levels below `dir`.
pub fn locate_package(dir: &Path, name: &str) -> Option<PathBuf> {
    let below = |dir: &Path| folders(dir).into_iter().map(|folder| dir.join(folder)).collect::<Vec<_>>();
    let children = below(dir);
    let grandchildren = children.iter().flat_map(|child| below(child)).collect::<Vec<_>>();
    [dir.to_owned()].into_iter().chain(children).chain(grandchildren).find(|dir| manifest(dir)["name"] == name)
}

/// A runner at the top finds the tests of the packages that use it too, unless it is told to look
/// elsewhere. In doubt a package with a script of its own is run besides: twice beats never.
pub fn covers(outer: &Path, inner: &Path) -> bool {
    let shared = || RUNNERS.into_iter().find(|tool| javascript::uses(outer, tool) && javascript::uses(inner, tool));
    let package = inner.strip_prefix(outer).unwrap_or(inner);
    test_script(inner).is_none()
        || shared().is_some_and(|tool| script_reaches(outer, package) && config_reaches(outer, tool, package))
}

fn script_reaches(dir: &Path, package: &Path) -> bool {
    let call = Script::of(dir).unwrap_or_default().call;
    let tests: Vec<_> = call.tests(dir).map(|index| &call.arguments[index]).collect();
    tests.is_empty() || tests.iter().any(|test| leads_to(test, package))
}

/// A config is a program, so this reads only the paths that it spells out.
fn config_reaches(dir: &Path, tool: &str, package: &Path) -> bool {
    let files = file_names(dir).into_iter().filter(|name| name.starts_with(&format!("{tool}.config.")));
    let config: String = files.map(|name| read(&dir.join(name))).chain([manifest(dir)[tool].to_string()]).collect();
    SCOPE.captures_iter(&config).all(|setting| {
        let mut paths = setting[2].split(['"', '\'']).skip(1).step_by(2);
        let hides = |path: &str| {
            let path = path.trim_start_matches("<rootDir>").trim_matches(['/', '*', '.']);
            !path.is_empty() && format!("/{}/", package.display()).contains(&format!("/{path}/"))
        };
        if setting.get(1).is_some() { !paths.any(hides) } else { paths.any(|path| leads_to(path, package)) }
    })
}

/// Whether a path or glob can take in files of the folder `package`.
fn leads_to(pattern: &str, package: &Path) -> bool {
    let parts = pattern.split('/').filter(|part| !matches!(*part, "" | "." | "<rootDir>"));
    let matches = |(part, folder)| Glob::new(part).is_ok_and(|glob| glob.compile_matcher().is_match(folder));
    parts.take_while(|part| *part != "**").zip(package).all(matches)
}
