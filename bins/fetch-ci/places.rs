//! Finds the files and lines that errors name, as paths in the repository.

use std::collections::HashSet;
use std::sync::LazyLock;

use curbs::failures::excerpt::Line;
use regex::Regex;

use crate::bundle::Failure;

/// How many of a log's most telling lines are searched.
const SEARCHED_LINES: usize = 80;
const LIBRARIES: [&str; 9] = [
    "node_modules/",
    "site-packages/",
    "dist-packages/",
    ".cargo/",
    "/rustc/",
    "/pkg/mod/",
    "hostedtoolcache/",
    "/gems/",
    "/usr/lib/",
];

static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    let path = r"(?:\b[A-Za-z]:)?[\w./\\@+~-]*\w\.[A-Za-z]\w{0,9}";
    Regex::new(&format!(r#"(?-u)({path})(?::\[?|\(|", line | (?:on )?line )(\d{{1,7}})\b"#))
        .expect("the pattern is valid")
});

/// A path as some tool printed it, and a line there.
pub type Place = (String, usize);

/// The places that a failure names, the likeliest first.
pub fn named_by(failure: &Failure) -> Vec<Place> {
    let frames = failure.tests.items.iter().flat_map(|test| test.frames.iter().take(2));
    let frames = frames.map(|frame| (frame.file.clone(), frame.line as usize));
    let marked = failure.annotations.items.iter().filter_map(|mark| Some((mark.path.clone()?, mark.line? as usize)));
    let lines = failure.ranking.as_ref().map_or(&[][..], |ranking| ranking.lines());
    let logged = lines.iter().take(SEARCHED_LINES).flat_map(|line| in_line(line, lines));
    let mut seen = HashSet::new();
    marked.chain(frames).chain(logged).filter(|place| place.1 > 0 && seen.insert(place.clone())).collect()
}

fn in_line(line: &Line, all: &[Line]) -> Vec<Place> {
    let named = NAMED.captures_iter(&line.text).filter_map(|found| Some((found[1].to_owned(), found[2].parse().ok()?)));
    named.chain(under_heading(line, all)).collect()
}

/// Linters put `12:5  error` under a line that holds only the file's name.
fn under_heading(line: &Line, all: &[Line]) -> Option<Place> {
    let (number, rest) = line.text.strip_prefix(' ')?.trim_start().split_once(':')?;
    let number = number.parse().ok().filter(|_| rest.split_whitespace().nth(1) == Some("error"))?;
    let above = all.iter().filter(|other| other.number < line.number && !other.text.starts_with(' '));
    let heading = &above.max_by_key(|other| other.number)?.text;
    (!heading.contains(' ')).then(|| (heading.clone(), number))
}

/// The files of a commit, as far as they are known.
pub struct Files {
    pub paths: Vec<String>,
    /// Whether a path that is not listed is not a regular file of the commit.
    pub complete: bool,
}

impl Files {
    /// The path in the repository that a tool meant by `printed`.
    pub fn resolve(&self, printed: &str, repository: &str) -> Option<String> {
        let printed = printed.replace('\\', "/");
        if LIBRARIES.iter().any(|library| printed.contains(library)) {
            return None;
        }
        let is_absolute = printed.starts_with(['/', '~']) || printed.contains(':');
        let inside = if is_absolute { in_workspace(&printed, repository) } else { Some(printed.as_str()) };
        let Some(path) = inside else {
            // A container mounts the checkout anywhere. One name in common could be chance.
            let ends_with = |known: &&String| known.contains('/') && printed.ends_with(&format!("/{known}"));
            return self.paths.iter().filter(ends_with).max_by_key(|known| known.len()).cloned();
        };
        let parts: Vec<_> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let below: Vec<_> = parts.iter().copied().skip_while(|part| *part == "..").collect();
        let path = below.join("/");
        if below.is_empty() || below.contains(&"..") || below.contains(&".git") {
            return None;
        }
        // A tool that ran in a subfolder, or prints bare names, gives only the end of the path.
        let ending = format!("/{path}");
        let mut longer = self.paths.iter().filter(|known| known.ends_with(&ending));
        match (longer.next(), longer.next()) {
            _ if self.paths.contains(&path) => Some(path),
            (Some(only), None) => Some(only.clone()),
            _ => (!self.complete && below.len() == parts.len()).then_some(path),
        }
    }
}

/// The rest of an absolute path below the folder where runners check a repository out.
fn in_workspace<'a>(path: &'a str, repository: &str) -> Option<&'a str> {
    let name = repository.rsplit('/').next()?;
    let folders = [format!("/{name}/{name}/"), format!("/{repository}/"), "/github/workspace/".to_owned()];
    folders.iter().find_map(|folder| Some(path.split_once(folder)?.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_names_its_place() {
        for text in [
            " --> src/a.rs:12:5",
            r#"  File "src/a.rs", line 12, in total"#,
            "src/a.rs(12,7): error CS0103",
            "[ERROR] src/a.rs:[12,64] incompatible types",
            "    at total (src/a.rs:12:3)",
        ] {
            assert_eq!(in_line(&Line { number: 1, text: text.into() }, &[]), [("src/a.rs".into(), 12)], "{text}");
        }
        let lint = [(1, "/w/a.js"), (2, "  3:1  warning  x"), (3, "  12:5  error  y")];
        let lint = lint.map(|(number, text)| Line { number, text: text.into() });
        assert_eq!(in_line(&lint[2], &lint), [("/w/a.js".into(), 12)]);
    }

    #[test]
    fn printed_paths_lead_into_the_repository_or_nowhere() {
        let paths = ["api/src/cart.go", "a/mod.rs", "b/mod.rs", "config.py"].map(String::from).into();
        let files = Files { paths, complete: true };
        for (printed, expected) in [
            ("/home/runner/work/shop/shop/a/mod.rs", Some("a/mod.rs")),
            (r"D:\a\shop\shop\b\mod.rs", Some("b/mod.rs")),
            ("/builds/acme/shop/config.py", Some("config.py")),
            ("/app/api/src/cart.go", Some("api/src/cart.go")),
            ("cart.go", Some("api/src/cart.go")),
            ("../src/cart.go", Some("api/src/cart.go")),
            ("mod.rs", None),
            ("/etc/config.py", None),
            ("a/../../config.py", None),
            ("node_modules/x/config.py", None),
        ] {
            assert_eq!(files.resolve(printed, "acme/shop").as_deref(), expected, "{printed}");
        }
        assert_eq!(Files { paths: Vec::new(), complete: false }.resolve("../x.rs", "acme/shop"), None);
    }
}
