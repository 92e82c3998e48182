//! Tells the commands that edit files, and spells each so that it only checks.

use std::path::Path;

use curbs::tasks::{Step, Steps, Task, read};

use crate::checkers::calls;

/// The flags with which a linter fixes. Without them it checks.
const FIX_FLAGS: [&str; 7] =
    ["--fix", "--fix-only", "--apply", "--apply-unsafe", "--autofix", "--auto-correct", "--autocorrect"];
/// The flags that mean something only beside one of those.
const ONLY_WITH_FIX: [&str; 4] = ["--allow-dirty", "--allow-staged", "--allow-no-vcs", "--unsafe"];
/// The programs that edit unless told not to, each with the flag that tells it so.
const EDIT_BY_DEFAULT: [(&str, &str); 8] = [
    ("cargo fmt", "--check"),
    ("rustfmt", "--check"),
    ("ruff format", "--check"),
    ("black", "--check"),
    ("isort", "--check"),
    ("terraform fmt", "-check"),
    ("golangci-lint fmt", "--diff"),
    ("deno fmt", "--check"),
];
/// The programs that edit when given `-w` or `--write`, each with the flag that takes its place.
const EDIT_ON_WRITE: [(&str, &str); 6] =
    [("prettier", "--check"), ("biome", ""), ("gofmt", "-d"), ("gofumpt", "-d"), ("goimports", "-d"), ("shfmt", "-d")];
/// These edit, and have no way not to.
const ALWAYS_EDIT: [&str; 5] = ["pre-commit run", "prek run", "lint-staged", "go fmt", "dprint fmt"];

/// Whether running a task as it is written would edit files.
pub fn task_edits(task: &Task) -> bool {
    // Only the steps have their variables expanded.
    task.outline().iter().any(|words| edits(words, &task.dir))
        || task.steps().is_some_and(|steps| steps.list.iter().any(|step| edits(&step.words, &step.dir)))
}

fn edits(words: &[String], dir: &Path) -> bool {
    checking_form(words, dir).is_none_or(|checking| checking != words)
}

/// The step as it is if it edits nothing, and `None` if it cannot run without editing.
pub fn without_edits(step: &Step) -> Option<Step> {
    let words = checking_form(&step.words, &step.dir)?;
    // Words go back into the text as they were written, so that a glob is still expanded and a quoted one is not.
    let spell = |word: &String| {
        let is_bare = step.text.split_whitespace().any(|written| written == word);
        if is_bare { word.clone() } else { curbs::output::words::command([word]) }
    };
    let text =
        if words == step.words { step.text.clone() } else { words.iter().map(spell).collect::<Vec<_>>().join(" ") };
    Some(Step { words, text, ..step.clone() })
}

/// Whether the task edits somewhere that its steps do not show, as in a task that could not be taken apart.
pub fn hides_an_edit(steps: &Steps, task_edits: bool) -> bool {
    let mut whole = steps.tasks.iter().filter(|task| task.steps().is_none());
    whole.any(|task| task.outline().iter().any(|words| edits(words, &task.dir)))
        || (task_edits && !steps.list.iter().any(|step| edits(&step.words, &step.dir)))
}

/// Whether a command starts a script of the project's that edits whatever its arguments. An indented
/// line may depend on them.
fn starts_editing_script(words: &[String], dir: &Path) -> bool {
    let script = words.iter().find(|word| !matches!(&word[..], "sh" | "bash")).map(|word| read(&dir.join(word)));
    let is_shell = |text: &String| words.iter().take(2).any(|word| word.ends_with("sh")) || text.starts_with("#!/");
    script.filter(is_shell).unwrap_or_default().lines().any(|line| {
        let words: Vec<_> = line.split_whitespace().map(String::from).collect();
        let is_plain = !line.starts_with([' ', '\t', '#']) && !line.contains(['$', '=']) && !line.starts_with("echo");
        is_plain && super::checkers_in(&words).next().is_some() && by_flags(&words).is_none_or(|it| it != words)
    })
}

/// The flag that stops a checker from editing, where its config in `dir` has it edit.
fn flag_against_config(words: &[String], dir: &Path) -> Option<&'static str> {
    let configs = |names: &[&str]| names.iter().map(|name| read(&dir.join(name)).replace(' ', "")).collect::<String>();
    let has = |flags: &[&str]| words.iter().any(|word| flags.contains(&word.as_str()));
    if calls(words, "ruff check") && !has(&["--no-fix"]) {
        configs(&["pyproject.toml", "ruff.toml", ".ruff.toml"])
            .lines()
            .any(|line| line.starts_with("fix=true"))
            .then_some("--no-fix")
    } else if calls(words, "golangci-lint run") && !has(&["--fix=false"]) {
        configs(&[".golangci.yml", ".golangci.yaml"]).contains("\nfix:true").then_some("--fix=false")
    } else if words.last().is_some_and(|last| last == "tsc") {
        let config = configs(&["tsconfig.json"]);
        (!["noEmit", "outDir", "extends"].iter().any(|key| config.contains(key))).then_some("--noEmit")
    } else {
        None
    }
}

fn checking_form(words: &[String], dir: &Path) -> Option<Vec<String>> {
    let mut checking = by_flags(words).filter(|_| !starts_editing_script(words, dir))?;
    checking.extend(flag_against_config(&checking, dir).map(String::from));
    Some(checking)
}

/// The checking form as far as the command's own words tell.
fn by_flags(words: &[String]) -> Option<Vec<String>> {
    let has = |flags: &[&str]| words.iter().any(|word| flags.contains(&word.as_str()));
    if words.iter().any(|word| word == "install") {
        return Some(words.to_vec());
    } else if let [go, fmt, packages] = words
        && [go, fmt, packages] == ["go", "fmt", "./..."]
    {
        return Some(["gofmt", "-d", "."].map(String::from).into());
    } else if ALWAYS_EDIT.iter().any(|call| calls(words, call)) {
        return None;
    }
    let mut checking = words.to_vec();
    if has(&FIX_FLAGS) {
        checking.retain(|word| !FIX_FLAGS.contains(&word.as_str()) && !ONLY_WITH_FIX.contains(&word.as_str()));
    }
    if let Some((_, instead)) =
        EDIT_ON_WRITE.iter().find(|(program, _)| calls(words, program) && has(&["-w", "--write"]))
    {
        checking.retain(|word| !matches!(&word[..], "-l" | "--list-different" | "--unsafe"));
        checking
            .iter_mut()
            .filter(|word| *word == "-w" || *word == "--write")
            .for_each(|word| *word = (*instead).into());
        checking.retain(|word| !word.is_empty());
    } else if has(&["--write"]) {
        return None;
    }
    let only_checks = has(&["--check", "--check-only", "-check", "--diff", "-c", "--version"]);
    if let Some((_, flag)) = EDIT_BY_DEFAULT.iter().find(|(call, _)| calls(words, call) && !only_checks) {
        checking.push((*flag).into());
    }
    Some(checking)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_command_that_edits_has_a_form_that_checks_or_none() {
        for (line, checking) in [
            ("eslint . --fix --max-warnings 0", Some("eslint . --max-warnings 0")),
            ("npx prettier --write src", Some("npx prettier --check src")),
            ("biome check --write --unsafe .", Some("biome check .")),
            ("cargo +nightly fmt --all", Some("cargo +nightly fmt --all --check")),
            ("cargo clippy --fix --allow-dirty", Some("cargo clippy")),
            ("uv run ruff format src", Some("uv run ruff format src --check")),
            ("gofmt -l -s -w .", Some("gofmt -s -d .")),
            ("go fmt ./...", Some("gofmt -d .")),
            ("pre-commit run --all-files", None),
            ("codemod --write .", None),
        ] {
            let words = shlex::split(line).unwrap();
            assert_eq!(by_flags(&words).map(|words| words.join(" ")).as_deref(), checking);
        }
        for line in
            ["cargo fmt -- --check", "ruff format --diff", "npm run lint -w web", "pip install black", "gofmt -l ."]
        {
            assert_eq!(by_flags(&shlex::split(line).unwrap()), shlex::split(line));
        }
    }
}
