//! Which tests to run. This is all that arguments can say to a runner.

use anyhow::{Result, bail};
use curbs::Error;
use curbs::cli::quiet_test::Options;
use curbs::policy::tests::Word;
use serde::{Deserialize, Serialize};

/// What stands in a saved name for a part that could not be saved. It matches any text.
pub const WILDCARD: &str = "[redacted]";
/// More names than this make a command line too long, and a runner's search among them slow.
const MAX_NAMES: usize = 200;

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

/// The options that change what is built, and that a rerun therefore needs too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Build {
    pub features: Vec<String>,
    pub all_features: bool,
    pub no_default_features: bool,
    pub release: bool,
    pub tags: Vec<String>,
    pub race: bool,
}

impl Build {
    /// Refuses a feature or tag that is no plain name.
    pub fn checked(self) -> Result<Self> {
        self.features.iter().chain(&self.tags).try_for_each(|name| plain_name(name).map(drop))?;
        Ok(self)
    }

    /// As they are typed.
    pub fn flags(&self) -> Vec<String> {
        let switches = [
            (self.all_features, "--all-features"),
            (self.no_default_features, "--no-default-features"),
            (self.release, "--release"),
            (self.race, "--race"),
        ];
        let features = self.features.iter().map(|feature| format!("-F {feature}"));
        let tags = self.tags.iter().map(|tag| format!("--tags {tag}"));
        features
            .chain(tags)
            .chain(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.into()))
            .collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Empty for all of them.
    pub tests: Vec<TestId>,
    /// The tests are ones that failed before. They may be many, and some may be gone.
    pub is_rerun: bool,
    /// A test is run if its name holds any of these.
    pub filters: Vec<Word>,
    pub marker: Option<Word>,
    pub packages: Vec<Word>,
    /// Cargo's flags, such as `--lib`.
    pub targets: Vec<String>,
    pub build: Build,
    pub short: bool,
    pub fail_fast: bool,
    pub show_output: bool,
    pub update_snapshots: bool,
    pub coverage: bool,
}

impl Selection {
    /// What the options say, before any test or package is assigned to a suite.
    pub fn from_options(options: &Options) -> Result<Self> {
        let names =
            |lists: &[String]| lists.iter().flat_map(|list| list.split_whitespace()).map(String::from).collect();
        let build = Build {
            features: names(&options.cargo.features),
            all_features: options.cargo.all_features,
            no_default_features: options.cargo.no_default_features,
            release: options.release,
            tags: names(&options.tags),
            race: options.race,
        };
        let mut targets = Vec::new();
        targets.extend(options.lib.then(|| "--lib".to_owned()));
        targets.extend(options.doc.then(|| "--doc".to_owned()));
        for name in &options.test {
            targets.push(format!("--test={}", plain_name(name)?));
        }
        Ok(Self {
            filters: options.filter.iter().cloned().map(Word::try_from).collect::<Result<_, _>>()?,
            marker: options.marker.clone().map(Word::try_from).transpose()?,
            targets,
            build: build.checked()?,
            short: options.short,
            fail_fast: options.fail_fast,
            show_output: options.show_output,
            update_snapshots: options.update_snapshots,
            coverage: options.coverage,
            ..Self::default()
        })
    }

    /// The same options, for tests that have failed.
    pub fn for_rerun(&self, tests: Vec<TestId>) -> Self {
        Self { tests, is_rerun: true, filters: Vec::new(), ..self.clone() }
    }

    /// Whether it says where its tests are, in place of a task's own choice.
    pub fn says_where(&self) -> bool {
        !self.tests.is_empty() || !self.packages.is_empty() || !self.targets.is_empty()
    }

    /// Whether it picks some tests out of the suite.
    pub fn picks(&self) -> bool {
        self.says_where() || !self.filters.is_empty() || self.marker.is_some()
    }

    /// A snapshot that is rewritten is not tested, so such a run is partial too.
    pub fn is_partial(&self) -> bool {
        self.picks() || self.build.no_default_features || self.short || self.update_snapshots
    }

    pub fn has_too_many_names(&self) -> bool {
        self.is_rerun && self.tests.len() > MAX_NAMES
    }

    /// A regular expression for the names that hold one of the filters.
    pub fn filter_pattern(&self) -> Option<String> {
        let patterns: Vec<_> = self.filters.iter().map(|filter| escape_pattern(filter)).collect();
        (!patterns.is_empty()).then(|| patterns.join("|"))
    }

    /// The distinct paths, each starting with `./`. None if some test is known by name alone.
    pub fn paths(&self) -> Vec<String> {
        let paths: Option<Vec<_>> = self.tests.iter().map(|test| Some(format!("./{}", test.path.as_ref()?))).collect();
        let mut paths = paths.unwrap_or_default();
        paths.sort();
        paths.dedup();
        paths
    }

    /// The names. None if some test is a whole path, or if there are too many.
    pub fn names(&self) -> Vec<&str> {
        let names: Option<_> = self.tests.iter().map(|test| test.name.as_deref()).collect();
        names.filter(|_| !self.has_too_many_names()).unwrap_or_default()
    }
}

/// The name of a package, feature or tag.
pub fn plain_name(name: &str) -> Result<Word> {
    let word = Word::try_from(name.to_owned())?;
    if name.contains("..")
        || name.starts_with('/')
        || !name.chars().all(|c| c.is_alphanumeric() || "-_./:+".contains(c))
    {
        bail!(
            Error::refused(format!("`{name}` is not the name of a package, feature or tag"))
                .hint("give its plain name")
        );
    }
    Ok(word)
}

/// A regular expression, in Go's and JavaScript's syntax, that matches just `text`, with any text for a [`WILDCARD`].
pub fn escape_pattern(text: &str) -> String {
    let mut pattern = String::new();
    for character in text.chars() {
        if r"\^$.|?*+()[]{}".contains(character) {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    pattern.replace(r"\[redacted\]", ".*")
}
