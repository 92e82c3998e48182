//! Answers the runners' own flags: with our spelling where there is one, and with a refusal where one is dangerous.

use anyhow::{Result, bail, ensure};

use crate::Error;
use crate::policy::tests::passthrough;

/// Runners' own flags that run a program or overwrite a path. They get a refusal that says why,
/// where any other unknown flag is a usage error.
const RUNNER_FLAGS: &str = "- -o -c -W -Z -r -exec -toolexec -args -overlay -modfile -ldflags -gcflags -coverprofile \
    -outputdir -fuzz --basetemp --junitxml --debug --log-file --rootdir --pyargs --pdbcls --pastebin --tx --cov-report \
    --cov-config --config --logfile --manifest-path --target-dir --debugger --tracer --config-file --tool-config-file \
    --archive-file --extract-to --globalSetup --clearCache --cacheDirectory --outputFile --setupFiles --reporters \
    --transform --env --rootDir --projects --execArgv --coverage.reportsDirectory --root --reporter --environment --api \
    --ui --import --test-reporter --test-reporter-destination --require --loader --env-file --inspect";

/// Runners' flags, and what to do in their place.
const SPELLINGS: [(&str, &str); 21] = [
    ("--lf --last-failed --onlyFailures --ff --failed-first", "use --failed"),
    (
        "-run --run -t --testNamePattern --test-name-pattern -g --grep --tests -Dtest -E --keyword",
        "use -k NAME, once for each name; it is plain text",
    ),
    ("--exact", "give the test's id, such as parser::tests::empty"),
    ("-failfast --failfast --exitfirst --maxfail --bail --max-failures -f", "use --fail-fast"),
    ("-tags", "use --tags LIST"),
    ("-race", "use --race"),
    ("-short", "use --short"),
    ("-timeout", "use --timeout SECONDS"),
    ("-count --count --repeat-each --rerun-each", "use --repeat N; results are never cached"),
    ("--reruns --retries", "use --retry N"),
    ("-cover --cover --cov -coverpkg -covermode --collectCoverage --experimental-test-coverage", "use --coverage"),
    ("--nocapture --no-capture --capture -rP --log-cli-level", "use --show-output"),
    ("--updateSnapshot --update -update --snapshot-update --test-update-snapshots", "use --update-snapshots"),
    ("--collect-only --co --listTests -list --dry-run", "use --list"),
    ("--markers", "use -m EXPRESSION"),
    ("-pl --project --selectProjects", "use -p NAME, or give a folder"),
    ("--bin --bins --example --bench", "give the target's file, such as src/main.rs"),
    ("--workspace --all --no-fail-fast --all-targets --doctests", "leave it out: a bare `quiet-test` runs everything"),
    ("--watch --watchAll --no-watch --ci", "leave it out: the tests run once"),
    ("--color --no-color --no-header --silent -ra -rA -json --message-format", "leave it out, or use --json"),
    ("-n -j --jobs -parallel --runInBand --maxWorkers --workers --test-threads", "set it in the runner's config"),
];

/// Fails at `--`, and at a flag that only makes sense to a runner. This comes before clap, which
/// would read Go's `-short` as several one-letter flags.
pub fn check_flags<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let flags: Vec<_> = arguments.into_iter().filter_map(|argument| argument.split('=').next()).collect();
    let is_among = |list: &str, flag: &str| list.split(' ').any(|known| known == flag);
    let spelling = |flag: &str| SPELLINGS.iter().find(|(theirs, _)| is_among(theirs, flag)).map(|(_, ours)| *ours);
    for (index, &flag) in flags.iter().enumerate() {
        if let ("--", Some(ours)) = (flag, flags.get(index + 1).and_then(|next| spelling(next))) {
            bail!(passthrough(flag).hint(format!("without `--`, {ours}")));
        }
        ensure!(flag != "--" && !is_among(RUNNER_FLAGS, flag), passthrough(flag));
    }
    match flags.iter().find_map(|flag| Some((flag, spelling(flag)?))) {
        Some((flag, ours)) => bail!(Error::usage(format!("`{flag}` is a runner's flag, not quiet-test's")).hint(ours)),
        None => Ok(()),
    }
}
