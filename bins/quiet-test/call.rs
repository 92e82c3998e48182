//! Recognises the call of a runner among a task's commands, and sorts its arguments.

use std::path::Path;

use curbs::policy::tests::TestRunner;
use curbs::tasks::Step;

/// Words that only start the JavaScript program which follows them.
const LAUNCHERS: [&str; 7] = ["env", "cross-env", "npx", "bunx", "yarn", "pnpm", "exec"];

/// How one runner's flags are sorted. Each field is a list of flags, separated by spaces.
struct Grammar {
    /// Those whose value may be the next word.
    with_value: &'static str,
    /// Those about the runner's output, or about stopping early, which are for us to set.
    dropped: &'static str,
    /// Those that leave tests out.
    limits: &'static str,
    /// Those with which we cannot stand in for the call.
    unsupported: &'static str,
}

const GO: Grammar = Grammar {
    with_value: "-tags -run -skip -count -timeout -p -parallel -cpu -coverprofile -covermode -coverpkg -ldflags -gcflags \
        -mod -shuffle -vet -exec -bench -benchtime -o",
    dropped: "-v -json -count -timeout -failfast",
    limits: "-run -skip -short",
    unsupported: "-args -C -c -list -fuzz",
};
const CARGO: Grammar = Grammar {
    with_value: "--package --exclude --test --bin --example --bench --features -F --profile --cargo-profile --target \
        --target-dir -j --jobs --color --config -E --filterset --retries --test-threads --message-format",
    dropped: "-q --quiet -v --verbose --workspace --all --no-fail-fast --fail-fast --color --message-format",
    limits: "--package --exclude --lib --bins --bin --test --tests --example --examples --bench --benches --doc \
        --all-targets -E --filterset",
    unsupported: "--manifest-path --no-run -P --no-capture --nocapture",
};
const TEST_BINARY: Grammar = Grammar {
    with_value: "--test-threads --skip --format --color",
    dropped: "--nocapture --no-capture --show-output -q --quiet --format --color",
    limits: "",
    unsupported: "--list",
};
const PYTEST: Grammar = Grammar {
    with_value: "-k -m -c -p -o -n -W -r --ignore --ignore-glob --deselect --maxfail --tb --color --rootdir --cov \
        --cov-config --cov-report --cov-fail-under --junitxml --junit-xml --basetemp --log-file --html --durations \
        --timeout --dist --numprocesses --reruns --doctest-glob --ds --import-mode",
    dropped: "-q -qq -v -vv -vvv --quiet --verbose -x --exitfirst --maxfail --tb --color -s",
    limits: "-k -m --ignore --ignore-glob --deselect",
    unsupported: "--pdb --collect-only --pyargs -f",
};
/// Our own discovery finds all that these do.
const UNITTEST: Grammar =
    Grammar { with_value: "-s -t", dropped: "discover -s -t -v -q -b --verbose --buffer", limits: "", unsupported: "" };

/// A call of a runner, between the commands that its task runs before and after it.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub before: Vec<Step>,
    pub call: Call,
    pub after: Vec<Step>,
}

#[derive(Clone, Debug, Default)]
pub struct Call {
    pub runner: Option<TestRunner>,
    pub text: String,
    pub variables: Vec<(String, String)>,
    /// What comes before the runner's own arguments, where that matters: `uv run python`, `+nightly`,
    /// or node's arguments up to a runner's script.
    pub launcher: Vec<String>,
    /// The arguments that hold whichever tests are run. For a JavaScript runner, all of them.
    pub arguments: Vec<String>,
    /// The flags that leave tests out, and the paths, packages or names that are tested.
    pub limits: Vec<String>,
    pub operands: Vec<String>,
    /// What cargo passes on to the test binaries.
    pub binary_arguments: Vec<String>,
}

impl Call {
    pub fn parse(step: &Step) -> Option<Self> {
        let mut call = Self { text: step.text.clone(), variables: step.variables.clone(), ..Self::default() };
        let is_prefix = |word: &&String| word.contains('=') || LAUNCHERS.contains(&word.as_str());
        let (prefix, words) = step.words.split_at(step.words.iter().take_while(is_prefix).count());
        let assignments = prefix.iter().filter_map(|word| word.split_once('='));
        call.variables.extend(assignments.map(|(name, value)| (name.to_owned(), value.to_owned())));
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let has = |file: &str| step.dir.join(file).exists();
        call.runner = Some(match words[..] {
            ["go", "test", ref rest @ ..] if has("go.mod") => call.go(rest)?,
            ["gotestsum", ref rest @ ..] if has("go.mod") => {
                call.go(rest.split(|word| *word == "--").nth(1).unwrap_or(&[]))?
            }
            ["cargo", ref rest @ ..] if has("Cargo.toml") => call.cargo(rest)?,
            ["mvn" | "./mvnw", "test"] => TestRunner::Maven,
            ["gradle" | "./gradlew", "test"] => TestRunner::Gradle,
            ["tox", ref rest @ ..] if !rest.iter().any(|word| matches!(*word, "--" | "-p" | "p" | "--parallel")) => {
                call.arguments = owned(rest);
                TestRunner::Tox
            }
            _ => call.javascript(&words).or_else(|| call.python(&words, &step.dir))?,
        });
        Some(call)
    }

    /// Whether it asks for nothing but the runner's usual run.
    pub fn is_plain(&self) -> bool {
        let lists = [&self.launcher, &self.arguments, &self.limits, &self.operands, &self.binary_arguments];
        self.variables.is_empty() && lists.iter().all(|list| list.is_empty())
    }

    /// The arguments with which it leaves tests out.
    pub fn narrowing(&self) -> Vec<&str> {
        let is_usual_folder = |word: &str| matches!(word.trim_matches(['.', '/']), "" | "test" | "tests");
        let skips = self.binary_arguments.iter().filter(|word| word.starts_with("--skip") || *word == "--ignored");
        let words = self.limits.iter().chain(&self.operands).chain(skips).map(String::as_str);
        words.filter(|word| !is_usual_folder(word)).collect()
    }

    fn go(&mut self, words: &[&str]) -> Option<TestRunner> {
        let one_dash: Vec<_> =
            words.iter().map(|word| if word.starts_with("--") { &word[1..] } else { word }).collect();
        self.sort(&GO, &one_dash)?;
        if self.operands == ["./..."] {
            self.operands.clear();
        }
        Some(TestRunner::Go)
    }

    fn cargo(&mut self, words: &[&str]) -> Option<TestRunner> {
        let (toolchain, words) = words.split_at(usize::from(words.first()?.starts_with('+')));
        let (runner, rest) = match words {
            ["test", rest @ ..] => (TestRunner::Cargo, rest),
            // We run nextest under a profile of our own.
            ["nextest", "run", rest @ ..] if !self.text.contains(" --profile") => (TestRunner::Nextest, rest),
            _ => return None,
        };
        let rest: Vec<_> = rest.iter().map(|&word| if word == "-p" { "--package" } else { word }).collect();
        let mut parts = rest.splitn(2, |word| *word == "--");
        self.sort(&CARGO, parts.next()?)?;
        let mut for_binaries = Self::default();
        for_binaries.sort(&TEST_BINARY, parts.next().unwrap_or_default())?;
        self.operands.extend(for_binaries.operands);
        (self.launcher, self.binary_arguments) = (owned(toolchain), for_binaries.arguments);
        Some(runner)
    }

    fn python(&mut self, words: &[&str], dir: &Path) -> Option<TestRunner> {
        let name = |word: &str| word.rsplit('/').next().unwrap_or_default().to_owned();
        let at = words.iter().position(|word| matches!(&name(word)[..], "pytest" | "py.test" | "unittest"))?;
        self.launcher = match words[..at] {
            [] if words[0].contains('/') => vec![Path::new(words[0]).with_file_name("python").display().to_string()],
            [] | ["python" | "python3", "-m"] => Vec::new(),
            [python, "-m"] if name(python).starts_with("python") => owned(&[python]),
            ["uv" | "poetry" | "pdm" | "pipenv" | "hatch", "run", ..] => match words[..at] {
                [ref start @ .., "python" | "python3", "-m"] => owned(&[start, &["python"]].concat()),
                [.., "-m" | "--with"] => return None,
                ref start => owned(&[start, &["python"]].concat()),
            },
            _ => return None,
        };
        if words[at] != "unittest" {
            self.sort(&PYTEST, &words[at + 1..])?;
            // The value of a flag that we do not know would be taken for a path.
            let is_path = |word: &String| word.contains(['*', ':']) || dir.join(word).exists();
            return self.operands.iter().all(is_path).then_some(TestRunner::Pytest);
        }
        self.sort(&UNITTEST, &words[at + 1..])?;
        (self.arguments.is_empty() && self.operands.is_empty()).then_some(TestRunner::Unittest)
    }

    fn javascript(&mut self, words: &[&str]) -> Option<TestRunner> {
        let (runner, arguments) = match (program_name(words.first()?), &words[1..]) {
            ("jest", rest) => (TestRunner::Jest, rest),
            ("vitest", rest) => (TestRunner::Vitest, rest),
            ("bun", ["test", rest @ ..]) => (TestRunner::Bun, rest),
            ("playwright", ["test", rest @ ..]) => (TestRunner::Playwright, rest),
            ("node", rest) if rest.contains(&"--test") => (TestRunner::Node, rest),
            ("node", rest) => {
                let script = rest.iter().position(|word| !word.starts_with('-'))?;
                let runner = rest[script].contains("node_modules/").then(|| self.javascript(&rest[script..]))??;
                self.launcher = owned(&rest[..=script]);
                return Some(runner);
            }
            _ => return None,
        };
        self.arguments = owned(arguments);
        Some(runner)
    }

    /// Sorts words into arguments, limits and operands. A flag and its value become one word.
    fn sort(&mut self, grammar: &Grammar, words: &[&str]) -> Option<()> {
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let flag = word.split('=').next().unwrap_or_default();
            let is_among = |list: &str| list.split_whitespace().any(|listed| listed == flag);
            let value = words.next_if(|next| flag == word && is_among(grammar.with_value) && !next.starts_with('-'));
            let whole = value.map_or_else(|| word.to_owned(), |value| format!("{word}={value}"));
            if is_among(grammar.unsupported) {
                return None;
            } else if is_among(grammar.dropped) {
                continue;
            } else if is_among(grammar.limits) {
                self.limits.push(whole);
            } else if word.starts_with('-') {
                self.arguments.push(whole);
            } else {
                self.operands.push(whole);
            }
        }
        Some(())
    }
}

/// A program's name, which in `node_modules` is that of its file.
fn program_name(program: &str) -> &str {
    let stem = Path::new(program).file_stem().and_then(|stem| stem.to_str());
    stem.filter(|_| program.contains("node_modules/")).unwrap_or(program)
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
