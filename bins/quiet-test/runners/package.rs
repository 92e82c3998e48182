//! Reads package.json, and finds the call of a runner in its test script.

use std::path::Path;

use curbs::encoding;
use serde_json::Value;

use super::read;

pub const RUNNERS: [&str; 3] = ["jest", "vitest", "node"];
/// Words that only start the program which follows them.
const LAUNCHERS: [&str; 5] = ["cross-env", "npx", "yarn", "pnpm", "exec"];
/// Flags that are followed by a path which is not a test's.
const PATH_FLAGS: &str = "-c -r --config --require --import --loader --experimental-loader --env-file --dir --root \
    --rootDir --setupFiles --setupFilesAfterEnv --coverageDirectory --testPathIgnorePatterns --exclude";
/// How deep scripts may call scripts.
const MAX_DEPTH: usize = 4;

pub fn manifest(dir: &Path) -> Value {
    serde_json::from_str(encoding::without_mark(&read(&dir.join("package.json")))).unwrap_or_default()
}

/// The project's `npm test`, unless that is npm's placeholder.
pub fn test_script(dir: &Path) -> Option<String> {
    manifest(dir)["scripts"]["test"].as_str().filter(|script| !script.contains("no test specified")).map(String::from)
}

/// A test script with one plain call of a runner, such as `npm run lint && jest --ci`.
#[derive(Default)]
pub struct Script {
    /// The shell commands before and after the call, `pretest` and `posttest` among them.
    pub before: Vec<String>,
    pub after: Vec<String>,
    pub call: Call,
}

#[derive(Default)]
pub struct Call {
    pub text: String,
    pub variables: Vec<(String, String)>,
    pub runner: String,
    /// In `node --experimental-vm-modules node_modules/jest/bin/jest.js`, all but the first word.
    pub node_arguments: Vec<String>,
    pub arguments: Vec<String>,
}

impl Script {
    pub fn of(dir: &Path) -> Option<Self> {
        let mut before = steps(&manifest(dir)["scripts"], "test", MAX_DEPTH)?;
        let mut calls = before.iter().enumerate().filter_map(|(index, step)| Some((index, Call::parse(step)?)));
        let (Some((index, call)), None) = (calls.next(), calls.next()) else { return None };
        let after = before.split_off(index + 1);
        before.pop();
        Some(Self { before, after, call })
    }
}

/// The commands that a script comes to. `None` if they cannot be run one by one.
fn steps(scripts: &Value, name: &str, depth: usize) -> Option<Vec<String>> {
    let mut all = Vec::new();
    let script = scripts[name].as_str().filter(|_| depth > 0)?;
    let parts = [scripts[format!("pre{name}")].as_str(), Some(script), scripts[format!("post{name}")].as_str()];
    for step in parts.into_iter().flatten().flat_map(|part| part.split("&&")).map(str::trim) {
        let words = shlex::split(step).filter(|_| !step.contains([';', '&', '|', '<', '>', '$', '`', '(', '\n']))?;
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["cd" | "export" | "source" | "." | "set", ..] => return None,
            ["npm" | "pnpm" | "yarn", "run", inner] | ["pnpm" | "yarn", inner] if scripts[inner].is_string() => {
                all.extend(steps(scripts, inner, depth - 1).unwrap_or_else(|| vec![step.to_owned()]));
            }
            _ => all.push(step.to_owned()),
        }
    }
    Some(all)
}

impl Call {
    fn parse(step: &str) -> Option<Self> {
        let (mut words, mut variables) = (shlex::split(step)?.into_iter().peekable(), Vec::new());
        while let Some(word) = words.next_if(|word| word.contains('=') || LAUNCHERS.contains(&&word[..])) {
            variables.extend(word.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())));
        }
        let mut runner = runner_named(&words.next()?)?;
        let (mut node_arguments, mut arguments) = (Vec::new(), words.collect::<Vec<_>>());
        if runner == "node" && arguments.iter().all(|word| word != "--test") {
            let script = arguments.iter().position(|word| !word.starts_with('-'))?;
            runner = runner_named(&arguments[script]).filter(|_| arguments[script].contains("node_modules/"))?;
            node_arguments = arguments.drain(..=script).collect();
        }
        Some(Self { text: step.to_owned(), variables, runner: runner.into(), node_arguments, arguments })
    }

    /// Where among the arguments the test files, folders and globs are.
    pub fn tests(&self, dir: &Path) -> impl Iterator<Item = usize> {
        (0..self.arguments.len()).filter(move |&index| {
            let (word, previous) = (&self.arguments[index], self.arguments[..index].last());
            let is_value = previous.is_some_and(|previous| PATH_FLAGS.split(' ').any(|flag| flag == previous));
            !is_value && !word.starts_with('-') && (word.contains('*') || dir.join(word).exists())
        })
    }
}

/// The runner that a program is, by its name or by its place in `node_modules`.
fn runner_named(program: &str) -> Option<&'static str> {
    let name = if program.contains("node_modules/") { Path::new(program).file_stem()?.to_str()? } else { program };
    RUNNERS.into_iter().find(|runner| *runner == name)
}
