//! Reads the scripts in package.json.

use std::path::Path;

use serde_json::Value;

use super::{Body, read};
use crate::process;

const LOCK_FILES: [(&str, &str); 4] =
    [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("bun.lock", "bun"), ("bun.lockb", "bun")];

/// A package.json, or `null` if there is none that can be read.
pub fn manifest(dir: &Path) -> Value {
    serde_json::from_str(&read(&dir.join("package.json"))).unwrap_or_default()
}

/// The script called `name`, unless that is npm's placeholder.
pub fn script(dir: &Path, name: &str) -> Option<String> {
    manifest(dir)["scripts"][name].as_str().filter(|script| !script.contains("no test specified")).map(String::from)
}

/// The package manager whose lock file the project has, if it is installed, or else npm.
pub fn manager(dir: &Path) -> &'static str {
    for above in dir.ancestors() {
        let own = LOCK_FILES.iter().find(|(lock, name)| above.join(lock).exists() && process::find(name).is_some());
        if let Some((_, name)) = own {
            return name;
        } else if above.join(".git").exists() {
            break;
        }
    }
    "npm"
}

/// Whether a command runs a script in each package of a workspace, as `pnpm -r test` does.
pub fn runs_in_every_package(words: &[&str]) -> bool {
    let has = |word: &str| words.contains(&word);
    let is_recursive =
        ["--workspaces", "-ws", "--recursive", "turbo", "lerna", "workspaces", "run-many"].into_iter().any(has);
    is_recursive || (has("pnpm") && has("-r")) || (has("bun") && has("--filter") && has("*"))
}

pub(super) fn body(dir: &Path, name: &str) -> Option<Body> {
    let names = [format!("pre{name}"), name.to_owned(), format!("post{name}")];
    Some(Body { scripts: names.iter().filter_map(|name| script(dir, name)).collect(), ..Body::default() })
}
