//! `cargo test`, through the text that cargo and the test binaries print.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use curbs::failures::Ends;
use curbs::job::{Logged, reason};

use super::libtest::Batch;
use super::rust::{self, BuildErrors, CargoCall};
use super::{Definition, Language, Picks};
use crate::job::{Reader, TestJob};
use crate::selection::TestId;
use crate::tally::Tally;

pub const DEFINITION: Definition = Definition {
    language: Language::Rust,
    detect: |dir| dir.join("Cargo.toml").exists(),
    picks: Some(Picks::PackagesByName),
    run: run_all,
};

fn run_all(job: &mut TestJob<'_, '_>) -> Result<()> {
    for call in rust::calls(job)? {
        run(job, &call)?;
        let lacks_doctests = job.selection.coverage && !call.is_for_doctests() && job.tally.errors.is_empty();
        call.doctests().filter(|_| lacks_doctests).map_or(Ok(()), |doctests| run(job, &doctests))?;
    }
    Ok(())
}

pub fn run(job: &mut TestJob<'_, '_>, call: &CargoCall) -> Result<()> {
    if job.selection.fail_fast && job.tally.faults() > 0 {
        job.tally.cut_short = true;
        return Ok(());
    }
    let spawn = call
        .command(job, &["test", "--message-format=json-render-diagnostics"])?
        .args((!job.selection.fail_fast).then_some("--no-fail-fast"))
        .env("RUST_TEST_NOCAPTURE", "0")
        .args(["--"])
        .args(&job.call.binary_arguments)
        .args(job.selection.show_output.then_some("--show-output"))
        .args(&call.filters);
    let mut output = Output::default();
    let finish = job.run(spawn, &mut output)?;
    if call.is_for_doctests() && finish.tail.contains("error: no library targets found") {
        return Ok(());
    }
    output.build_errors.finish(&mut job.tally);
    output.close_binary(&mut job.tally, finish.status.is_some());
    for binary in output.unfinished {
        let running = binary.running(job, call);
        job.tally.running.extend(running);
    }
    job.tally.cut_short |= job.selection.fail_fast && !job.tally.failures.is_empty();
    job.conclude("cargo", &finish, output.is_built);
    Ok(())
}

#[derive(Default)]
struct Output {
    build_errors: BuildErrors,
    is_built: bool,
    /// The test binaries that cargo built. A test that runs cargo itself prints others.
    executables: Vec<PathBuf>,
    binary: Option<Binary>,
    unfinished: Vec<UnfinishedBinary>,
}

/// The test binary, or the doctests of a crate, that cargo is running.
#[derive(Default)]
struct Binary {
    /// Such as `tests/cart.rs`.
    label: String,
    executable: Option<PathBuf>,
    batch: Option<Batch>,
    has_failed_test: bool,
    /// cargo said that it did not exit with success.
    has_failed: bool,
    /// The lines that were not the harness's.
    rest: Ends,
}

struct UnfinishedBinary {
    label: String,
    executable: Option<PathBuf>,
    ended: HashSet<String>,
    begun: Option<String>,
}

impl Reader for Output {
    fn line(&mut self, line: &str, tally: &mut Tally) -> Logged {
        if !self.is_built {
            return self.build_line(line, tally);
        }
        let is_quoted = self.binary.as_ref().and_then(|binary| binary.batch.as_ref()).is_some_and(Batch::is_quoting);
        if let Some(next) = if is_quoted { None } else { self.announced_by(line) } {
            self.close_binary(tally, true);
            self.binary = Some(next);
        } else if let Some(binary) = &mut self.binary {
            binary.line(line, tally);
        }
        Logged::AsItIs
    }

    fn uncounted(&self) -> usize {
        self.binary.as_ref().and_then(|binary| binary.batch.as_ref()).map_or(0, |batch| batch.ended.len())
    }
}

impl Output {
    fn build_line(&mut self, line: &str, tally: &mut Tally) -> Logged {
        #[derive(serde::Deserialize)]
        struct Message {
            executable: Option<PathBuf>,
            success: Option<bool>,
        }
        let Some(Ok(message)) = line.starts_with(r#"{"reason":"#).then(|| serde_json::from_str::<Message>(line)) else {
            self.build_errors.line(line, tally);
            return Logged::AsItIs;
        };
        self.build_errors.finish(tally);
        self.executables.extend(message.executable);
        self.is_built = message.success == Some(true);
        Logged::Nothing
    }

    fn announced_by(&mut self, line: &str) -> Option<Binary> {
        if let Some(name) = line.strip_prefix("   Doc-tests ") {
            return Some(Binary { label: format!("the doctests of {name}"), ..Binary::default() });
        }
        let (source, path) = line.strip_prefix("     Running ")?.strip_suffix(')')?.split_once(" (")?;
        let index = self.executables.iter().position(|built| built.file_name() == Path::new(path).file_name())?;
        let label = source.trim_start_matches("unittests ").to_owned();
        Some(Binary { label, executable: Some(self.executables.swap_remove(index)), ..Binary::default() })
    }

    /// `has_exited` is false when we ended the binary ourselves.
    fn close_binary(&mut self, tally: &mut Tally, has_exited: bool) {
        let Some(mut binary) = self.binary.take() else { return };
        let Binary { label, executable, .. } = &binary;
        let (label, executable) = (label.clone(), executable.clone());
        let rest =
            binary.rest.text().replace(&format!("`{}` ", executable.as_deref().unwrap_or(Path::new("")).display()), "");
        match &binary.batch {
            Some(batch) if !batch.is_whole() => {
                let (ended, begun) = (batch.ended.clone(), batch.begun.clone());
                self.unfinished.push(UnfinishedBinary { label: label.clone(), executable, ended, begun });
                if has_exited {
                    tally.problem(format!(
                        "{label} {} before its tests had ended",
                        if binary.has_failed { "died" } else { "exited" }
                    ));
                    if !rest.trim().is_empty() {
                        tally.error(reason(&label, &rest));
                    }
                }
                binary.add_to_tally(tally);
            }
            // It has a harness of its own, so its status is all that there is to go by.
            None if !has_exited => drop(tally.running.insert(label)),
            None if binary.has_failed => tally.fail(TestId::within(&binary.unit(), None), reason(&label, &rest)),
            None => {}
            Some(_) => {
                binary.add_to_tally(tally);
                if binary.has_failed && !binary.has_failed_test {
                    tally.failed_check(reason(format!("no test failed, but {label} did"), &rest));
                }
            }
        }
    }
}

impl Binary {
    fn line(&mut self, line: &str, tally: &mut Tally) {
        if self.batch.as_ref().is_none_or(Batch::is_whole)
            && let Some(next) = Batch::announced_by(line)
        {
            self.add_to_tally(tally);
            self.batch = Some(next);
        } else if self.batch.as_mut().is_some_and(|batch| batch.line(line)) {
            // The harness's own line.
        } else if line.contains("error: test failed, to rerun") || line.starts_with("error: doctest failed, to rerun") {
            // After a crash it may follow half of the harness's line.
            self.has_failed = true;
        } else if !is_cargos_summary(line) {
            self.rest.push_line(line);
        }
    }

    fn add_to_tally(&mut self, tally: &mut Tally) {
        let before = tally.failures.len();
        if let Some(batch) = self.batch.take() {
            batch.add_to_tally(&self.unit(), tally);
        }
        self.has_failed_test |= tally.failures.len() > before;
    }

    /// The name of its target. Test names repeat from one binary to the next.
    fn unit(&self) -> String {
        let stem = self.executable.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        stem.and_then(|stem| Some(stem.rsplit_once('-')?.0.to_owned())).unwrap_or_else(|| self.label.clone())
    }
}

fn is_cargos_summary(line: &str) -> bool {
    let is_count =
        line.starts_with("error: ") && (line.ends_with(" target failed:") || line.ends_with(" targets failed:"));
    is_count || line == "Caused by:" || line.starts_with("    `-") || line.starts_with("note: test exited abnormally")
}

impl UnfinishedBinary {
    /// The tests that were running. The harness names a test only when it ends, but it starts them
    /// in the order of its list, one for each thread.
    fn running(&self, job: &TestJob<'_, '_>, call: &CargoCall) -> Vec<String> {
        const DEADLINE: Duration = Duration::from_secs(3);
        let threads = std::env::var("RUST_TEST_THREADS").ok().and_then(|threads| threads.parse().ok());
        let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        // With more threads, a name with no outcome is only a line that another test's crash cut short.
        if let (Some(name), 1) = (&self.begun, threads) {
            return vec![name.clone()];
        }
        let list = |executable: &PathBuf| {
            let spawn = job.command_for(executable, DEADLINE).ok()?.despite_interrupt();
            spawn.args(["--list", "--format=terse"]).args(&call.filters).capture().ok()
        };
        let listed = self.executable.as_ref().and_then(list).map(|run| run.stdout).unwrap_or_default();
        let names = String::from_utf8_lossy(&listed);
        let unfinished =
            names.lines().filter_map(|line| line.strip_suffix(": test")).filter(|name| !self.ended.contains(*name));
        let running: Vec<_> = unfinished.take(threads).map(String::from).collect();
        if running.is_empty() { vec![self.begun.as_ref().unwrap_or(&self.label).clone()] } else { running }
    }
}
