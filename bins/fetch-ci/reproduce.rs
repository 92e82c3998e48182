//! The quiet-test command that runs a job's failed tests here.

use curbs::failures::Failure as Test;
use curbs::output::words;

use crate::bundle::Failure;

/// With more tests than this, their files are named in place of them.
const MAX_NAMED: usize = 8;

/// `None` if no failed test is known.
pub fn arguments(failure: &Failure) -> Option<String> {
    let tests = &failure.tests.items;
    let mut ids = pytest_ids_in_log(failure);
    if ids.is_empty() || ids.len() < tests.len() {
        ids = tests.iter().map(pytest_id).collect::<Option<_>>().unwrap_or_default();
    }
    ids = distinct(ids);
    if ids.len() > MAX_NAMED {
        ids = distinct(ids.iter().filter_map(|id| id.split("::").next()).map(str::to_owned).collect());
    }
    if ids.is_empty() {
        ids = distinct(tests.iter().map(test_file).collect::<Option<_>>().unwrap_or_default());
    }
    if ids.is_empty() {
        // Other runners take one name at a time, so the first stands for the rest.
        let name = tests.first()?.name.split(['(', '[']).next()?.rsplit(['.', ':']).next()?.trim();
        return is_plain(name).then(|| words::command(["-k", name]));
    }
    Some(if ids.len() > MAX_NAMED { String::new() } else { words::command(ids) })
}

/// From the lines `FAILED tests/test_cart.py::test_total - assert 4 == 5`, in the log's order.
fn pytest_ids_in_log(failure: &Failure) -> Vec<String> {
    let mut lines: Vec<_> = failure.ranking.iter().flat_map(|ranking| ranking.lines()).collect();
    lines.sort_by_key(|line| line.number);
    let id = |text: &'_ str| {
        let id = text.strip_prefix("FAILED ").or_else(|| text.strip_prefix("ERROR "))?.split(" - ").next()?;
        let (file, _) = id.split_once(".py::")?;
        (is_inside(file) && is_plain(id)).then(|| id.to_owned())
    };
    lines.into_iter().filter_map(|line| id(&line.text)).collect()
}

/// A report says `tests.test_cart.TestCart.test_total`. A frame tells which part of that is the file.
fn pytest_id(test: &Test) -> Option<String> {
    test.frames.iter().rev().find_map(|frame| {
        let module = frame.file.strip_suffix(".py").filter(|file| is_inside(file))?.replace('/', ".");
        let rest = test.name.strip_prefix(&module)?.strip_prefix(['.', ':'])?.trim_start_matches(':');
        let (name, values) = rest.split_at(rest.find('[').unwrap_or(rest.len()));
        Some(format!("{}::{}{values}", frame.file, name.replace('.', "::"))).filter(|id| is_plain(id))
    })
}

/// JavaScript's runners select by file.
fn test_file(test: &Test) -> Option<String> {
    let is_test_file = |file: &&String| (file.contains(".test.") || file.contains(".spec.")) && is_inside(file);
    test.frames.iter().map(|frame| &frame.file).rfind(is_test_file).filter(|file| is_plain(file)).cloned()
}

fn is_inside(path: &str) -> bool {
    !path.starts_with(['/', '~']) && !path.contains("..") && !path.contains([' ', ':', '\\'])
}

/// The names come from whoever can run CI, so none may pass for a flag or start a line.
fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.len() <= 200 && !word.starts_with(['-', '@']) && !word.contains(char::is_control)
}

fn distinct(words: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    words.into_iter().filter(|word| seen.insert(word.clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Kind;

    #[test]
    fn each_kind_of_report_gives_what_its_runner_takes() {
        for (name, text, expected) in [
            ("t.test_a.TestB.test_c[1.5]", "t/test_a.py:3: AssertionError", Some("'t/test_a.py::TestB::test_c[1.5]'")),
            ("t.test_a::test_c", "t/test_a.py:3: AssertionError", Some("t/test_a.py::test_c")),
            ("cart adds up", "no\n    at f (src/cart.test.js:2:1)", Some("src/cart.test.js")),
            ("shop.CartTest.total()", "no", Some("-k total")),
            ("shop::cart::adds_up", "no", Some("-k adds_up")),
            ("a.--features=x", "no", None),
        ] {
            let failure = Failure { tests: vec![Test::parse(name, text)].into(), ..Failure::new(Kind::Script, "CI") };
            assert_eq!(arguments(&failure).as_deref(), expected, "{name}");
        }
    }
}
