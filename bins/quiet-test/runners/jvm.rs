//! What Maven and Gradle share: naming tests, and reading the compiler's errors.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use curbs::failures::{Failure, Frame};
use curbs::job::reason;
use regex::Regex;

use crate::selection::{Selection, WILDCARD};
use crate::tally::Tally;

/// We tell a build to succeed in spite of failed tests, so its word for them must agree with its reports.
pub const UNREPORTED: &str = "the build says that tests failed, but no JUnit file in the usual place has them";

/// A selection as patterns of a class and perhaps a method, which is how JVM tools pick tests.
pub fn patterns(selection: &Selection) -> Vec<(String, Option<String>)> {
    let by_filter = selection
        .filters
        .iter()
        .flat_map(|name| [(format!("*{name}*"), None), ("*".into(), Some(format!("*{name}*")))]);
    let by_id = selection.tests.iter().map(|test| {
        let name = test.name.as_deref().unwrap_or_default();
        let (class, method) = match (&test.unit, &test.path) {
            (Some(class), _) => (class.clone(), name),
            (None, Some(path)) => (class_at(path), name),
            (None, None) => name
                .split_once('#')
                .or_else(|| name.rsplit_once('.').filter(|(_, last)| last.starts_with(char::is_lowercase)))
                .map_or((name.into(), ""), |(class, method)| (class.into(), method)),
        };
        // Parameters and display names are no part of the method's own name.
        let method = method.split(['(', '[']).next().filter(|method| !method.is_empty() && !method.contains(' '));
        (class, method.map(String::from))
    });
    // The launchers are shell scripts, and the tools give meaning to most punctuation.
    let plain =
        |text: String| text.replace(WILDCARD, "*").replace(|c: char| !c.is_alphanumeric() && !"._".contains(c), "*");
    let patterns: Vec<_> = if selection.tests.is_empty() { by_filter.collect() } else { by_id.collect() };
    let plain_pair = |(class, method): (String, Option<String>)| {
        (plain(class), method.filter(|_| !selection.has_too_many_names()).map(plain))
    };
    Vec::from_iter(patterns.into_iter().map(plain_pair).collect::<BTreeSet<_>>())
}

/// `shop.CartTest` for its source file, and `shop.*` for its folder.
fn class_at(path: &str) -> String {
    let below = ["/java", "/kotlin", "/groovy", "/scala"].iter().find_map(|sources| Some(path.split_once(sources)?.1));
    let below = below.unwrap_or_default().trim_start_matches('/');
    match below.rsplit_once('.') {
        Some((class, _)) => class.replace('/', "."),
        None => format!("{}.*", below.replace('/', ".")).trim_start_matches('.').to_owned(),
    }
}

/// The first line of an error from javac, from Maven's compiler plugin, or from kotlinc.
static COMPILE_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"(?::[\w:-]+)?(/.+\.java):(\d+): error: (.*)",
        r"\[ERROR\] (/.+\.java):\[(\d+)(?:,\d+)?\] (.*)",
        r"(?:e:|\[ERROR\]) file://(/.+\.kts?):(\d+):\d+ (.*)",
    ];
    Regex::new(&format!("^(?:{})$", forms.join("|"))).expect("the pattern is valid")
});

/// A test may print such lines too, so they are held until the build is known to be broken.
#[derive(Default)]
pub struct CompileErrors {
    found: Vec<Failure>,
    /// How many more indented lines belong to the last error.
    lines_left: usize,
}

impl CompileErrors {
    pub fn line(&mut self, line: &str) {
        const MAX_ERRORS: usize = 500;
        const MAX_LINES: usize = 20;
        const MAX_BYTES: usize = 1000;
        let line = &line[..line.floor_char_boundary(MAX_BYTES)];
        let detail = line.strip_prefix("[ERROR] ").unwrap_or(line);
        if let Some(error) = compile_error(line).filter(|_| self.found.len() < MAX_ERRORS) {
            self.found.push(error);
            self.lines_left = MAX_LINES;
        } else if let (Some(error), 1.., true) = (self.found.last_mut(), self.lines_left, detail.starts_with("  ")) {
            error.message += &format!("\n{detail}");
            self.lines_left -= 1;
        } else {
            self.lines_left = 0;
        }
    }

    /// Says why a build is broken: by the compiler's errors or, with none, by the build tool's words.
    pub fn explain(self, tools_words: &[&str], tally: &mut Tally) {
        if self.found.is_empty() {
            tally.error(reason("build", &tools_words.join("\n")));
        }
        self.found.into_iter().for_each(|error| tally.error(error));
    }
}

fn compile_error(line: &str) -> Option<Failure> {
    let groups = (line.contains(".java:") || line.contains(".kt")).then(|| COMPILE_ERROR.captures(line))??;
    let mut parts = groups.iter().skip(1).flatten().map(|group| group.as_str());
    let frame = Frame { file: parts.next()?.into(), line: parts.next()?.parse().ok()? };
    Some(Failure { frames: vec![frame], ..Failure::parse("build", parts.next()?) })
}
