//! Runs the examples in the README and docs, and compares what they print.
//!
//! An example is a `console` block after a line `<!-- example: NAME -->`. Lines starting `$ ` are
//! run with no shell; the rest is their stdout, then any other lines of stderr. In that text,
//! `[..]` stands for anything within a line, and a line `...` for any number of lines.

use std::path::Path;

use super::{Run, Sandbox};

/// The name and text of the README and every page under `docs/`.
pub fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut paths: Vec<_> = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.insert(0, root.join("README.md"));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    let name = |path: &Path| path.strip_prefix(root).unwrap().display().to_string();
    paths.iter().map(|path| (name(path), std::fs::read_to_string(path).unwrap())).collect()
}

impl Sandbox {
    /// Checks every example called `name`, in order. `prepare` adds what the commands need.
    pub fn check_examples(&self, name: &str, prepare: impl Fn(Run) -> Run) {
        let mut checked = 0;
        for (page, text) in pages() {
            for block in text.split(&format!("<!-- example: {name} -->\n```console")).skip(1) {
                for step in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                    let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                    let outcome = prepare(self.command(command)).run();
                    let rest = outcome.stderr.lines().filter(|line| !outcome.stdout.contains(line));
                    let actual = self.scrub(&outcome.stdout.lines().chain(rest).collect::<Vec<_>>().join("\n"));
                    assert!(matches(expected, &actual), "{page}: `{command}` now prints:\n{actual}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 0, "no example is called {name}");
    }
}

fn matches(expected: &str, actual: &str) -> bool {
    let line = |line: &str| match line.trim_end() {
        "..." => "(?:.*\n)*".to_owned(),
        line => line.split("[..]").map(regex::escape).collect::<Vec<_>>().join(".*") + "[ \t]*\n",
    };
    let pattern: String = format!("{}\n", expected.trim_end()).lines().map(line).collect();
    regex::Regex::new(&format!("^{pattern}$")).unwrap().is_match(&format!("{}\n", actual.trim_end()))
}
