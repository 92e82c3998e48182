//! Maven, through Surefire's JUnit files.

use std::path::Path;

use anyhow::Result;

use super::reports::{Reports, UNREPORTED, jvm_patterns};
use super::{Definition, Language, Picks};
use crate::job::{Job, Logged, Reader, reason};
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
    path.parent().is_some_and(|dir| dir.ends_with("surefire-reports")) && !path.ends_with("testng-results.xml")
}

fn run(job: &mut Job<'_, '_>) -> Result<()> {
    let selection = job.selection;
    let pattern = |(class, method): (String, Option<String>)| {
        let class =
            class.strip_suffix(".*").map_or(class.clone(), |package| format!("{}/**/*", package.replace('.', "/")));
        method.map_or(class.clone(), |method| format!("{class}#{method}"))
    };
    let patterns: Vec<_> = jvm_patterns(selection).into_iter().map(pattern).collect();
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
    reports.read_fresh(job, false);
    job.tally.cut_short |= output.skipped_a_module || (selection.fail_fast && !job.tally.failures.is_empty());
    if finish.status.is_some() && output.has_crashed {
        job.tally.problem("the JVM that ran the tests ended before they did");
    } else if finish.status.is_some() {
        job.tally.running.clear();
        if output.has_failures && job.tally.failures.is_empty() {
            job.tally.problem(UNREPORTED);
        }
    }
    if output.has_broken_goal {
        let own = finish.tail.lines().take_while(|line| !line.ends_with("-> [Help 1]") || line.contains("Failed"));
        let errors: Vec<_> = own
            .filter(|line| line.starts_with("[ERROR]"))
            .take_while(|line| !line.contains("To see the full"))
            .collect();
        job.tally.error(reason("build", &errors.join("\n")));
    }
    job.conclude("mvn", &finish, true);
    Ok(())
}

#[derive(Default)]
struct Output {
    has_crashed: bool,
    has_failures: bool,
    /// A goal failed for some other reason than a test.
    has_broken_goal: bool,
    skipped_a_module: bool,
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
            self.has_broken_goal |=
                plain.starts_with("Failed to execute goal") && !plain.contains("There are test failures");
        }
        self.has_crashed |= CRASHES.iter().any(|crash| line.contains(crash));
        self.skipped_a_module |= line.starts_with("[INFO] ") && line.ends_with(". SKIPPED");
        Logged::AsItIs
    }
}
