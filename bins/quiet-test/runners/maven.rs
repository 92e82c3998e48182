//! Maven, through Surefire's JUnit files.

use std::path::Path;

use anyhow::Result;
use curbs::job::Logged;

use super::jvm::{self, CompileErrors, UNREPORTED};
use super::reports::{Reports, Retries};
use super::{Definition, Language, Picks};
use crate::job::{Reader, TestJob};
use crate::tally::Tally;

pub const DEFINITION: Definition = Definition {
    language: Language::Jvm,
    detect: |dir| dir.join("pom.xml").exists(),
    picks: Some(Picks::PackagesByName),
    run,
};

/// Told to carry on after failures, Surefire 2 also carries on after these, and the build succeeds.
const CRASHES: [&str; 3] = [
    "terminated without properly saying goodbye",
    "timeout or other error in the fork",
    "Error occurred in starting fork",
];

fn is_report(path: &Path) -> bool {
    let is_testngs_own = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("testng-"));
    path.parent().is_some_and(|dir| dir.ends_with("surefire-reports")) && !is_testngs_own
}

/// Patterns for `-Dtest`. There a class's name does not stand for the classes nested in it.
fn test_patterns((class, method): (String, Option<String>)) -> Vec<String> {
    let classes = match class.strip_suffix(".*") {
        Some(package) => vec![format!("{}/**/*", package.replace('.', "/"))],
        None if class.ends_with('*') => vec![class],
        None => vec![class.clone(), format!("{class}$*")],
    };
    let method = method.map(|method| format!("#{method}")).unwrap_or_default();
    classes.into_iter().map(|class| class + &method).collect()
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let selection = job.selection;
    let patterns: Vec<_> = jvm::patterns(selection).into_iter().flat_map(test_patterns).collect();
    let reports = Reports::before_run(job, is_report)?;
    let mut spawn = job.command(&job.find_above("mvnw").map_or_else(|| job.find("mvn"), Ok)?)?;
    // A failed test would otherwise keep the modules that depend on its own from being tested.
    spawn = spawn.args(["--batch-mode", "test", "-DtrimStackTrace=false"]).args(match selection.fail_fast {
        true => ["--fail-fast", "-Dsurefire.skipAfterFailureCount=1"],
        false => ["--fail-at-end", "-Dmaven.test.failure.ignore=true"],
    });
    if !patterns.is_empty() {
        let tests = format!("-Dtest={}", patterns.join(","));
        spawn = spawn.args([&tests, "-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false"]);
    }
    if !selection.packages.is_empty() {
        let names: Vec<_> = selection.packages.iter().map(ToString::to_string).collect();
        spawn = spawn.args([&format!("--projects={}", names.join(",")), "--also-make"]);
    }
    let mut output = Output::default();
    let finish = job.run(spawn, &mut output)?;
    reports.read_fresh(job, |_| true, Retries::Never);
    job.tally.cut_short |= output.skipped_a_module || (selection.fail_fast && !job.tally.failures.is_empty());
    if finish.status.is_some() && output.has_crashed {
        job.tally.problem("the JVM that ran the tests ended before they did");
    } else if finish.status.is_some() {
        job.tally.running.clear();
        if output.has_failures && job.tally.failures.is_empty() {
            job.tally.problem(UNREPORTED);
        }
    }
    if output.is_broken {
        let errors = finish.tail.lines().filter(|line| line.starts_with("[ERROR]"));
        let own: Vec<_> = errors.take_while(|line| !line.contains("To see the full")).collect();
        output.compile_errors.explain(&own, &mut job.tally);
    }
    job.conclude("mvn", &finish, true);
    Ok(())
}

#[derive(Default)]
struct Output {
    has_crashed: bool,
    has_failures: bool,
    /// The build failed for some other reason than a test.
    is_broken: bool,
    skipped_a_module: bool,
    compile_errors: CompileErrors,
}

impl Reader for Output {
    fn line(&mut self, line: &str, tally: &mut Tally) -> Logged {
        let plain = line.split_once("] ").filter(|_| line.starts_with('[')).map_or(line, |(_, rest)| rest);
        if let Some(class) =
            plain.strip_prefix("Running ").filter(|class| !class.contains(' ') && tally.running.len() < 100)
        {
            tally.running.insert(class.to_owned());
        } else if let Some((_, class)) = plain.rsplit_once(" in ").filter(|_| plain.starts_with("Tests run: ")) {
            tally.running.remove(class);
        } else if line.starts_with("[ERROR]") {
            self.has_failures |= plain.starts_with("There are test failures");
            let ends_the_build = plain.starts_with("Failed to execute goal") || plain.contains(" -> [Help ");
            self.is_broken |= ends_the_build && !plain.contains("There are test failures");
        }
        self.compile_errors.line(line);
        self.has_crashed |= CRASHES.iter().any(|crash| line.contains(crash));
        self.skipped_a_module |= line.starts_with("[INFO] ") && line.ends_with(". SKIPPED");
        Logged::AsItIs
    }
}
