//! Spells a checker's command line as quiet-lint's arguments.

/// How each call starts, and the checker that it runs. A task has none, since quiet-lint finds it.
const CALLS: [(&str, Option<&str>); 19] = [
    ("cargo check", Some("cargo-check")),
    ("cargo clippy", Some("clippy")),
    ("cargo fmt --check", Some("cargo-fmt")),
    ("go vet", Some("go-vet")),
    ("golangci-lint run", Some("golangci-lint")),
    ("tsc --noEmit", Some("tsc")),
    ("eslint", Some("eslint")),
    ("biome check", Some("biome")),
    ("prettier --check", Some("prettier")),
    ("ruff check", Some("ruff")),
    ("ruff format --check", Some("ruff-format")),
    ("mypy", Some("mypy")),
    ("pyright", Some("pyright")),
    ("shellcheck", Some("shellcheck")),
    ("make lint", None),
    ("just lint", None),
    ("mise run lint", None),
    ("npm run lint", None),
    ("pnpm lint", None),
];
/// These change nothing under quiet-lint.
const DROPPED: [&str; 7] = [".", "./...", "-q", "--quiet", "--all", "--workspace", "--all-targets"];

/// `None` if the command runs no check, or has a flag that may change what it finds.
pub fn arguments(program: &str, arguments: &[&str]) -> Option<Vec<String>> {
    let words: Vec<_> = [program].into_iter().chain(arguments.iter().copied()).collect();
    let (rest, checker) = CALLS.iter().find_map(|(start, checker)| {
        Some((words.strip_prefix(&start.split(' ').collect::<Vec<_>>()[..])?, *checker))
    })?;
    let rest: Vec<_> = rest.iter().copied().filter(|word| !DROPPED.contains(word)).collect();
    let is_plain = rest.iter().all(|word| checker.is_some() && !word.starts_with('-') && !word.contains('*'));
    let ours = checker.into_iter().flat_map(|checker| ["--checker", checker]).chain(rest);
    is_plain.then(|| ours.map(String::from).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_call_is_offered_only_if_it_checks_the_same() {
        for (line, ours) in [
            ("ruff check . -q", Some("--checker ruff")),
            ("mypy src/a.py", Some("--checker mypy src/a.py")),
            ("make lint", Some("")),
            ("make lint test", None),
            ("cargo clippy -- -D warnings", None),
            ("ruff format .", None),
        ] {
            let words: Vec<_> = line.split(' ').collect();
            assert_eq!(super::arguments(words[0], &words[1..]).map(|ours| ours.join(" ")).as_deref(), ours, "{line}");
        }
    }
}
