//! The packages of a JavaScript monorepo, and which of them a run at its top reaches.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use curbs::policy::tests::TestRunner;
use curbs::tasks::package::{self, manifest};
use globset::{Glob, GlobBuilder};
use regex::Regex;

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
    let runners = [TestRunner::Jest, TestRunner::Vitest, TestRunner::Node, TestRunner::Bun];
    let shared = || runners.into_iter().find(|&tool| javascript::uses(outer, tool) && javascript::uses(inner, tool));
    let package = inner.strip_prefix(outer).unwrap_or(inner);
    package::script(inner, "test").is_none()
        || (tests_every_package(outer) && workspace_members(outer).iter().any(|member| member == inner))
        || shared()
            .is_some_and(|tool| script_reaches(outer, package) && config_reaches(outer, &tool.to_string(), package))
}

/// Whether the test script has a command such as `pnpm -r test`.
fn tests_every_package(dir: &Path) -> bool {
    package::script(dir, "test").unwrap_or_default().split(['&', ';', '|']).any(|command| {
        let words: Vec<_> = command.split_whitespace().collect();
        package::runs_in_every_package(&words) && words.contains(&"test") && !command.contains("--filter")
    })
}

/// The folders of a workspace's packages. Where nothing lists them, they are those at most two levels down.
pub fn workspace_members(dir: &Path) -> Vec<PathBuf> {
    const MAX_DEPTH: usize = 4;
    let (manifest, for_pnpm) = (manifest(dir), read(&dir.join("pnpm-workspace.yaml")));
    let listed = manifest["workspaces"].as_array().or(manifest["workspaces"]["packages"].as_array());
    let mut patterns: Vec<_> = listed.into_iter().flatten().filter_map(|pattern| pattern.as_str()).collect();
    let pnpm_lines = for_pnpm.lines().skip_while(|line| !line.starts_with("packages:")).skip(1);
    let pnpm_items = pnpm_lines
        .take_while(|line| !line.starts_with(char::is_alphabetic))
        .filter_map(|line| line.trim().strip_prefix("- "));
    patterns.extend(
        pnpm_items.filter_map(|item| item.split(" #").next()).map(|item| item.trim().trim_matches(['"', '\''])),
    );
    if patterns.is_empty() {
        patterns = vec!["*", "*/*"];
    }
    let matcher = |pattern: &&str| {
        let glob = pattern.trim_start_matches('!').trim_start_matches("./").trim_end_matches('/');
        Some((pattern.starts_with('!'), GlobBuilder::new(glob).literal_separator(true).build().ok()?.compile_matcher()))
    };
    let matchers: Vec<_> = patterns.iter().filter_map(matcher).collect();
    let (mut members, mut pending) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = pending.pop() {
        for entry in dir.join(&folder).read_dir().into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), folder.join(entry.file_name()));
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) || name.starts_with('.') || name == "node_modules" {
                continue;
            }
            let last_match = matchers.iter().rfind(|(_, matcher)| matcher.is_match(&path));
            if last_match.is_some_and(|(excludes, _)| !excludes) && dir.join(&path).join("package.json").exists() {
                members.push(dir.join(&path));
            }
            if path.iter().count() < MAX_DEPTH && patterns.iter().any(|pattern| leads_to(pattern, &path)) {
                pending.push(path);
            }
        }
    }
    members.sort();
    members
}

fn script_reaches(dir: &Path, package: &Path) -> bool {
    let call = javascript::script(dir).unwrap_or_default().call;
    let tests: Vec<_> = javascript::test_arguments(&call, dir).map(|index| &call.arguments[index]).collect();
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
