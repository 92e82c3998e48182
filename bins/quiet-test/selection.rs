//! Which tests to run. This is all that arguments can say to a runner.

use std::ffi::OsString;

use anyhow::{Result, bail, ensure};
use curbs::Error;
use curbs::cli::quiet_test::Run;
use curbs::policy::tests::{Word, passthrough};
use serde::{Deserialize, Serialize};

/// Runners' own flags that run a program or overwrite a path. They get a refusal that says why,
/// where any other unknown flag is a usage error.
const RUNNER_FLAGS: &str = "- -o -c -W -Z -u -r -exec -toolexec -args -overlay -modfile -ldflags -gcflags -coverprofile \
    -outputdir -fuzz --basetemp --junitxml --debug --log-file --rootdir --pyargs --pdbcls --pastebin --tx --cov-report \
    --cov-config --config --logfile --manifest-path --target-dir --debugger --tracer --config-file --tool-config-file \
    --archive-file --extract-to --globalSetup --clearCache --cacheDirectory --outputFile --setupFiles --reporters \
    --transform --env --rootDir --projects --execArgv --coverage.reportsDirectory --root --reporter --environment --api \
    --ui --import --test-reporter --test-reporter-destination --require --loader --env-file --inspect";

/// Refuses `--` and the flags that only make sense to a runner.
pub fn refuse_passthrough(arguments: impl Iterator<Item = OsString>) -> Result<()> {
    for argument in arguments {
        let argument = argument.to_string_lossy();
        let flag = argument.split('=').next().unwrap_or_default();
        ensure!(flag != "--" && !RUNNER_FLAGS.split(' ').any(|known| known == flag), passthrough(flag));
    }
    Ok(())
}

/// A test, or all the tests at a path.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TestId {
    /// Its file or folder, from the suite's folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Its binary or class, where the runner gives that in place of a path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// Any text at all: a runner must escape it, or make a [`Word`] of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl TestId {
    pub fn at(path: Option<&str>, name: Option<&str>) -> Self {
        Self { path: path.map(Into::into), unit: None, name: name.map(Into::into) }
    }

    pub fn within(unit: &str, name: Option<&str>) -> Self {
        Self { path: None, unit: Some(unit.into()), name: name.map(Into::into) }
    }

    /// The path and the name together, as they are typed.
    pub fn qualified(&self) -> String {
        let scope = self.path.as_ref().filter(|path| *path != ".").or(self.unit.as_ref());
        match (scope, &self.name) {
            (Some(scope), Some(name)) => [scope, "::", name].concat(),
            (scope, name) => scope.or(name.as_ref()).cloned().unwrap_or_default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Empty for all of them.
    pub tests: Vec<TestId>,
    pub filter: Option<Word>,
    pub packages: Vec<Word>,
    pub fail_fast: bool,
    pub features: Vec<Word>,
    pub all_features: bool,
    pub no_default_features: bool,
    pub race: bool,
    pub short: bool,
}

impl Selection {
    /// What the options say, before any test or package is assigned to a suite.
    pub fn from_options(run: &Run) -> Result<Self> {
        let features = run.features.iter().flat_map(|list| list.split_whitespace());
        Ok(Self {
            filter: run.filter.clone().map(Word::try_from).transpose()?,
            features: features.map(plain_name).collect::<Result<_>>()?,
            fail_fast: run.fail_fast,
            all_features: run.all_features,
            no_default_features: run.no_default_features,
            race: run.race,
            short: run.short,
            ..Self::default()
        })
    }

    /// Whether it picks some tests out of the suite.
    pub fn picks(&self) -> bool {
        !self.tests.is_empty() || self.filter.is_some() || !self.packages.is_empty()
    }

    pub fn is_partial(&self) -> bool {
        self.picks() || self.no_default_features || self.short
    }

    /// The options that change what is built, and that a rerun therefore needs too.
    pub fn build_flags(&self) -> Vec<String> {
        let switches = [
            (self.all_features, "--all-features"),
            (self.no_default_features, "--no-default-features"),
            (self.race, "--race"),
        ];
        let features = self.features.iter().map(|feature| format!("-F {feature}"));
        features.chain(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.into())).collect()
    }

    /// The distinct paths, each starting with `./`. None if some test is known by name alone.
    pub fn paths(&self) -> Vec<String> {
        let paths: Option<Vec<_>> = self.tests.iter().map(|test| Some(format!("./{}", test.path.as_ref()?))).collect();
        let mut paths = paths.unwrap_or_default();
        paths.sort();
        paths.dedup();
        paths
    }

    /// The names. None if some test is a whole path.
    pub fn names(&self) -> Vec<&str> {
        self.tests.iter().map(|test| test.name.as_deref()).collect::<Option<_>>().unwrap_or_default()
    }
}

/// The name of a package or feature.
pub fn plain_name(name: &str) -> Result<Word> {
    let word = Word::try_from(name.to_owned())?;
    if name.contains("..")
        || name.starts_with('/')
        || !name.chars().all(|c| c.is_alphanumeric() || "-_./:+".contains(c))
    {
        bail!(Error::refused(format!("`{name}` is not the name of a package or feature")).hint("give its plain name"));
    }
    Ok(word)
}

/// A regular expression, in Go's and JavaScript's syntax, that matches just `text`.
pub fn escape_pattern(text: &str) -> String {
    let mut pattern = String::new();
    for character in text.chars() {
        if r"\^$.|?*+()[]{}".contains(character) {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    pattern
}
