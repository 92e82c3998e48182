//! Spells a test runner's command line as quiet-test's arguments, keeping its choice of tests.

/// How one runner's arguments translate. A flag that is not listed may change what runs, so it rules the call out.
struct Runner {
    programs: &'static [&'static str],
    /// The ways to spell what comes between the program and its arguments.
    subcommands: &'static [&'static [&'static str]],
    /// Flags that change nothing under quiet-test. One that ends in `=` takes a value.
    dropped: &'static str,
    /// The runner's flags, each with quiet-test's. One that ends in `=` takes a value.
    renamed: &'static [(&'static str, &'static str)],
    operand: Operand,
}

/// What a word that is no flag means.
#[derive(Clone, Copy)]
enum Operand {
    /// A file, a folder or a test's id.
    Test,
    /// A part of the tests' names.
    Filter,
    /// Something that quiet-test cannot say, such as another task.
    Other,
}

const RUNNERS: [Runner; 15] = [
    Runner {
        programs: &["pytest"],
        subcommands: &[&[]],
        dropped: "-q -qq -v -vv --quiet --verbose --tb= --color= --no-header -ra",
        renamed: &[
            ("-k=", "-k"),
            ("-m=", "-m"),
            ("-x", "-x"),
            ("--exitfirst", "-x"),
            ("--lf", "--failed"),
            ("--last-failed", "--failed"),
            ("-s", "--show-output"),
            ("--cov", "--coverage"),
            ("--snapshot-update", "--update-snapshots"),
        ],
        operand: Operand::Test,
    },
    Runner {
        programs: &["unittest"],
        subcommands: &[&["discover"], &[]],
        dropped: "-q -v --quiet --verbose",
        renamed: &[("-k=", "-k"), ("-f", "-x"), ("--failfast", "-x")],
        operand: Operand::Test,
    },
    Runner {
        programs: &["cargo"],
        subcommands: &[&["test"], &["nextest", "run"]],
        dropped: "-- -q --quiet --workspace --all --no-fail-fast --color=",
        renamed: &[
            ("-p=", "-p"),
            ("--package=", "-p"),
            ("-F=", "-F"),
            ("--features=", "-F"),
            ("--all-features", "--all-features"),
            ("--no-default-features", "--no-default-features"),
            ("--lib", "--lib"),
            ("--test=", "--test"),
            ("--doc", "--doc"),
            ("--release", "--release"),
            ("--nocapture", "--show-output"),
            ("--show-output", "--show-output"),
        ],
        operand: Operand::Filter,
    },
    Runner {
        programs: &["go"],
        subcommands: &[&["test"]],
        dropped: "-v -count=1 ./...",
        renamed: &[
            ("-run=", "-k"),
            ("-race", "--race"),
            ("-short", "--short"),
            ("-failfast", "-x"),
            ("-tags=", "--tags"),
            ("-count=", "--repeat"),
            ("-timeout=", "--timeout"),
            ("-cover", "--coverage"),
        ],
        operand: Operand::Test,
    },
    Runner {
        programs: &["jest", "vitest"],
        subcommands: &[&["run"], &[]],
        dropped: "--run --silent --verbose --ci --no-color",
        renamed: &[
            ("-t=", "-k"),
            ("--testNamePattern=", "-k"),
            ("--bail", "-x"),
            ("-u", "-u"),
            ("--coverage", "--coverage"),
        ],
        operand: Operand::Test,
    },
    Runner {
        programs: &["npm", "pnpm", "yarn"],
        subcommands: &[&["test"], &["run", "test"]],
        dropped: "-- --run --silent",
        renamed: &[("-t=", "-k"), ("--testNamePattern=", "-k")],
        operand: Operand::Test,
    },
    Runner {
        programs: &["node"],
        subcommands: &[&["--test"]],
        dropped: "",
        renamed: &[("--test-name-pattern=", "-k")],
        operand: Operand::Test,
    },
    Runner {
        programs: &["mvn", "mvnw"],
        subcommands: &[&["test"]],
        dropped: "-q -B --quiet --batch-mode",
        renamed: &[("-Dtest=", "-k"), ("-pl=", "-p")],
        operand: Operand::Other,
    },
    Runner {
        programs: &["gradle", "gradlew"],
        subcommands: &[&["test"]],
        dropped: "-q --quiet --console=",
        renamed: &[("--tests=", "-k"), ("--fail-fast", "-x")],
        operand: Operand::Other,
    },
    Runner {
        programs: &["bun"],
        subcommands: &[&["test"], &["run", "test"]],
        dropped: "--only-failures",
        renamed: &[
            ("-t=", "-k"),
            ("--test-name-pattern=", "-k"),
            ("--bail", "-x"),
            ("-u", "-u"),
            ("--coverage", "--coverage"),
        ],
        operand: Operand::Test,
    },
    Runner {
        programs: &["playwright"],
        subcommands: &[&["test"]],
        dropped: "--reporter=",
        renamed: &[("-g=", "-k"), ("--grep=", "-k"), ("-x", "-x"), ("-u", "-u"), ("--last-failed", "--failed")],
        operand: Operand::Test,
    },
    Runner {
        programs: &["tox"],
        subcommands: &[&["run"], &[]],
        dropped: "-q -v",
        renamed: &[],
        operand: Operand::Other,
    },
    Runner { programs: &["make"], subcommands: &[&["test"]], dropped: "", renamed: &[], operand: Operand::Other },
    Runner { programs: &["just"], subcommands: &[&["test"]], dropped: "", renamed: &[], operand: Operand::Other },
    Runner {
        programs: &["mise"],
        subcommands: &[&["run", "test"]],
        dropped: "",
        renamed: &[],
        operand: Operand::Other,
    },
];

/// `None` if the command runs no tests, or picks them in a way that quiet-test cannot.
pub fn arguments(program: &str, typed: &[&str]) -> Option<Vec<String>> {
    let runner = RUNNERS.iter().find(|runner| runner.programs.contains(&program))?;
    let rest = runner.subcommands.iter().find_map(|subcommand| typed.strip_prefix(*subcommand))?;
    // These two are no part of a full run where the project has another runner too.
    let mut ours = if matches!(program, "playwright" | "tox") { vec!["--runner", program] } else { Vec::new() };
    let mut words = rest.iter().copied();
    while let Some(word) = words.next() {
        let (name, attached) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let with_value = format!("{name}=");
        let is_dropped = |flag: &str| runner.dropped.split(' ').any(|dropped| dropped == flag);
        let renamed = |flag: &str| runner.renamed.iter().find(|(theirs, _)| *theirs == flag).map(|(_, ours)| *ours);
        if is_dropped(word) {
            continue;
        } else if is_dropped(&with_value) {
            attached.or_else(|| words.next())?;
        } else if let Some(flag) = renamed(&with_value) {
            let value = attached.or_else(|| words.next())?;
            match flag {
                "-k" if program != "pytest" => ours.extend(value.split('|').flat_map(|name| ["-k", name])),
                "--repeat" if value == "1" => {}
                _ => ours.extend([flag, value]),
            }
        } else if word.starts_with('-') {
            ours.push(renamed(word)?);
        } else {
            match runner.operand {
                Operand::Test if !word.contains(['*', '?']) => ours.push(word),
                Operand::Filter => ours.extend(["-k", word]),
                Operand::Test | Operand::Other => return None,
            }
        }
    }
    // Only pytest's expressions carry over. Other runners' patterns would be taken as plain text.
    let is_pattern = |text: &str| text.contains(['^', '$', '|', '*', '?', '+', '(', '[', '\\', ',', '#']);
    if program != "pytest" && ours.windows(2).any(|pair| pair[0] == "-k" && is_pattern(pair[1])) {
        return None;
    }
    // With no package, Go tests only the one in the working directory.
    if program == "go" && !rest.iter().any(|word| word.starts_with('.')) {
        return None;
    }
    let mut ours: Vec<_> = ours.into_iter().map(String::from).collect();
    if let Some(at) = ours.iter().position(|word| word == "--timeout") {
        ours[at + 1] = seconds(&ours[at + 1])?.to_string();
    }
    Some(ours)
}

/// Go's `90s` or `2m`.
fn seconds(duration: &str) -> Option<u32> {
    let (number, unit) = duration.strip_suffix('s').zip(Some(1)).or(duration.strip_suffix('m').zip(Some(60)))?;
    number.parse::<u32>().ok()?.checked_mul(unit)
}
