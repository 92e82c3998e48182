//! Finds the tests that a full run leaves out, so that its verdict can say so.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

use curbs::files;
use curbs::policy::tests::TestRunner;
use curbs::tasks::search::ci_scripts;
use curbs::tasks::{Step, Task, Tool, read};

use super::{Suite, in_folder};
use crate::runners::{self, file_names};
use crate::selection::Selection;

/// Languages whose tests we cannot run: a name, how the name of a project's file ends, and the
/// signs of tests. A sign is a path beside that file, or text in it. With none, the file is the sign.
pub(super) const OTHER_LANGUAGES: [(&str, &str, &[&str]); 21] = [
    ("Ruby", "Gemfile", &["spec/", "test/test_helper.rb", "minitest", "rspec"]),
    ("Ruby", ".rspec", &[]),
    ("PHP", "composer.json", &["phpunit.xml", "phpunit.xml.dist", "phpunit", "pestphp"]),
    (".NET", ".csproj", &["Microsoft.NET.Test.Sdk", "MSTest", "xunit", "NUnit"]),
    (".NET", ".fsproj", &["Microsoft.NET.Test.Sdk", "Expecto", "xunit", "NUnit"]),
    ("Dart", "pubspec.yaml", &["test/"]),
    ("Elixir", "mix.exs", &["test/"]),
    ("Erlang", "rebar.config", &["test/"]),
    ("Swift", "Package.swift", &["Tests/", ".testTarget"]),
    ("CTest", "CMakeLists.txt", &["enable_testing", "include(CTest)"]),
    ("Meson", "meson.build", &["test("]),
    ("Scala", "build.sbt", &["src/test/"]),
    ("Clojure", "project.clj", &["test/"]),
    ("Clojure", "deps.edn", &["test/"]),
    ("Haskell", ".cabal", &["test-suite"]),
    ("Zig", "build.zig", &["addTest"]),
    ("Julia", "Project.toml", &["test/runtests.jl"]),
    ("R", "DESCRIPTION", &["tests/testthat/"]),
    ("Perl", "Makefile.PL", &["t/"]),
    ("Deno", "deno.json", &["test/", "tests/", "deno test"]),
    ("Bats", ".bats", &[]),
];
/// Build tags that the platform or the toolchain sets, or that keep a file out of every build.
const GO_OWN_TAGS: &str = "ignore tools unix cgo gc gccgo race msan asan linux darwin windows freebsd netbsd openbsd \
    dragonfly solaris illumos aix android ios js wasip1 plan9 zos amd64 386 arm arm64 wasm ppc64 ppc64le riscv64 s390x \
    mips mipsle mips64 mips64le loong64";

/// A `test` task that is not among the suites, unless it has nothing of its own to do.
pub fn task(root: &Path, task: &Task) -> Option<String> {
    let is_ours = |step: &Step| step.tool == Tool::Package || step.text == "quiet-test";
    if task.steps().is_some_and(|steps| steps.list.iter().all(is_ours)) {
        return None;
    }
    let dir = task.dir.strip_prefix(root).ok()?;
    let runner = runners::task_runner(task.tool);
    Some(format!("`{}`{} (`--runner {runner}`)", task.label(), in_folder(dir)))
}

/// What a task leaves out of the only run that it gives a runner.
pub fn left_out_by(task: &Task, suites: &[Suite]) -> Vec<String> {
    let is_alone = |suite: &&Suite| suites.iter().filter(|other| other.language() == suite.language()).count() == 1;
    let describe = |suite: &Suite| {
        let (call, runner) = (&suite.source.as_ref()?.1.call, suite.runner);
        let what = match call.narrowing().join(" ") {
            words if !words.is_empty() => format!("what `{}` leaves out with `{words}`", task.label()),
            _ if runner == TestRunner::Nextest && suite.task.is_some() => "doctests".into(),
            _ => return None,
        };
        Some(format!("{what} (`--runner {runner}`)"))
    };
    suites.iter().filter(is_alone).filter_map(describe).collect()
}

/// The tests in `dir` that are in a language which has no runner here.
pub fn other_languages(root: &Path, dir: &Path) -> BTreeSet<String> {
    let absolute = root.join(dir);
    let names = file_names(&absolute);
    let has_tests = |(_, ending, signs): &&(&str, &str, &[&str])| {
        names.iter().filter(|name| name.ends_with(ending)).any(|name| {
            let text = read(&absolute.join(name));
            let is_there = |sign: &&str| absolute.join(sign).exists() || (!sign.ends_with('/') && text.contains(sign));
            signs.is_empty() || signs.iter().any(is_there)
        })
    };
    OTHER_LANGUAGES
        .iter()
        .filter(has_tests)
        .map(|(language, ..)| format!("{language} tests{}", in_folder(dir)))
        .collect()
}

/// The tests that lie beside the suites of a run, and that none of them runs.
pub fn beside(root: &Path, steps: &[(Suite, Selection)]) -> Vec<String> {
    let mut lines = Vec::new();
    for (suite, selection) in steps {
        let (dir, place) = (root.join(&suite.dir), in_folder(&suite.dir));
        let same_folder = || steps.iter().map(|(other, _)| other).filter(|other| other.dir == suite.dir);
        let calls = || same_folder().filter_map(|other| Some(&other.source.as_ref()?.1.call));
        let lacks = |runner| same_folder().all(|other| other.runner != runner);
        if suite.runner == TestRunner::Go {
            let mut enabled = selection.build.tags.clone();
            enabled.extend(calls().flat_map(runners::go_tags));
            let mut tags = BTreeSet::new();
            collect_go_tags(&dir, &enabled, &mut tags);
            let list = Vec::from_iter(tags).join(",");
            lines.extend((!list.is_empty()).then(|| format!("Go tests{place} that need `--tags {list}`")));
        }
        if matches!(suite.runner, TestRunner::Pytest | TestRunner::Unittest) && lacks(TestRunner::Tox) {
            let configs = runners::PYTEST_CONFIGS.map(|name| own_settings(&read(&dir.join(name))));
            let is_run = |flag: &&str| {
                configs.iter().any(|config| config.contains(flag)) || calls().any(|call| call.text.contains(flag))
            };
            let ci = ci_scripts(root);
            let flags = ["--doctest-modules", "--doctest-glob", "-m doctest"];
            let missed = flags.into_iter().find(|flag| ci.contains(flag) && !is_run(flag));
            lines.extend(missed.map(|flag| format!("doctests{place}, which CI runs with `{flag}`")));
            lines.extend(runners::tox_does_more(&dir).then(|| format!("tox{place} (`--runner tox`)")));
        }
        if suite.language() == runners::Language::JavaScript && lacks(TestRunner::Playwright) {
            lines.extend(runners::has_playwright(&dir).then(|| format!("Playwright{place} (`--runner playwright`)")));
        }
    }
    lines
}

/// A config without tox's sections, which may share its file.
fn own_settings(config: &str) -> String {
    let config = format!("\n{config}");
    config.split("\n[").filter(|section| !section.starts_with("testenv") && !section.starts_with("tool.tox")).collect()
}

/// Adds the tags that keep test files of a Go module out of the build.
fn collect_go_tags(dir: &Path, enabled: &[String], tags: &mut BTreeSet<String>) {
    /// A build constraint comes before the package clause.
    const START: u64 = 4 << 10;
    for entry in dir.read_dir().into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let is_skipped =
                name.starts_with(['.', '_']) || matches!(&name[..], "vendor" | "testdata" | "node_modules");
            if !is_skipped && !path.join("go.mod").exists() {
                collect_go_tags(&path, enabled, tags);
            }
        } else if name.ends_with("_test.go")
            && let Ok(Some(file)) = files::open(&path)
        {
            let mut start = Vec::new();
            let _ = file.take(START).read_to_end(&mut start);
            let start = String::from_utf8_lossy(&start);
            let mut header = start.lines().take_while(|line| !line.starts_with("package "));
            let constraint = header.find_map(|line| line.strip_prefix("//go:build ")).unwrap_or_default();
            tags.extend(missing_tags(constraint, enabled));
        }
    }
}

/// The project's own tags that a constraint needs, unless one of its alternatives needs none.
fn missing_tags(constraint: &str, enabled: &[String]) -> Vec<String> {
    let is_missing = |tag: &&str| {
        let is_gos_own =
            tag.starts_with("go1.") || tag.contains("experiment.") || GO_OWN_TAGS.split(' ').any(|own| own == *tag);
        !tag.is_empty() && !tag.starts_with('!') && !is_gos_own && !enabled.iter().any(|on| on == tag)
    };
    // Only `||` outside brackets separates whole alternatives.
    let alternatives: Vec<_> =
        if constraint.contains('(') { vec![constraint] } else { constraint.split("||").collect() };
    let missing =
        |part: &&str| part.split([' ', '&', '|', '(', ')']).filter(is_missing).map(String::from).collect::<Vec<_>>();
    let fewest = alternatives.iter().map(missing).min_by_key(Vec::len);
    fewest.filter(|_| !constraint.contains("!(")).unwrap_or_default()
}
