//! Runs a permitted recipe and reports its output.

use std::ops::ControlFlow;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use curbs::Exit;
use curbs::lines::Lines;
use curbs::output::{Colour, Output, Page, Redactor, Report, Store, clean, fit, words};
use curbs::policy::Project;
use curbs::policy::recipes::Permit;
use curbs::process::{self, Ending, Spawn};
use curbs::text::Ends;
use serde::Serialize;

/// Of a flood, this much is kept from each end.
const KEPT_AT_EACH_END: usize = 4 << 20;
/// Each line takes some memory of its own, however short it is.
const LINES_AT_EACH_END: usize = 150_000;
const LONGEST_LINE: usize = 1 << 20;
const KEPT_LOGS: usize = 10;

pub fn execute(recipe: &str, permit: &Permit, project: &Project, output: Output) -> Result<Exit> {
    let (program, args) = (&permit.argv()[0], &permit.argv()[1..]);
    let program = if program.contains('/') {
        project.root().join(program)
    } else {
        process::find_trusted(program, project.root())?
    };
    let spawn = Spawn::new(&program, project.root(), permit.timeout()).args(args).inherit_env(|_| true).merge_stderr();
    let (mut lines, started) = (Lines::new(LONGEST_LINE), Instant::now());
    let (mut kept, mut redactor) = (Ends::new(KEPT_AT_EACH_END, KEPT_AT_EACH_END), Redactor::default());
    let mut keep = |line: &[u8]| kept.push_line(&redactor.text(&clean(&String::from_utf8_lossy(line))));
    let ending = spawn.stream(|_, chunk| {
        lines.feed(chunk, &mut keep);
        ControlFlow::Continue(())
    })?;
    lines.finish(keep);

    let (exit, status, exit_code) = describe(ending, permit.timeout());
    let seconds = started.elapsed().as_millis() as f64 / 1000.0;
    let (lines, lost_lines) = kept_lines(&kept);
    let mut report = RecipeRun { recipe, exit, status, exit_code, seconds, output: lines, lost_lines, log: None };
    // A recipe may have effects, so a cut points to a saved log and never to a second run.
    if serde_json::to_vec(&report)?.len() <= output.budget() {
        return output.print(&report);
    }
    report.log = save(recipe, &report.output, project).ok();
    if report.log.is_some() { output.print(&report) } else { output.unlimited().print(&report) }
}

fn describe(ending: Ending, timeout: Duration) -> (Exit, String, Option<i32>) {
    match ending {
        Ending::Exited(status) => match status.code() {
            Some(0) => (Exit::Done, "done".into(), Some(0)),
            Some(code) => (Exit::No, format!("failed with exit {code}"), Some(code)),
            None => (Exit::NoAnswer, format!("killed by signal {}", status.signal().unwrap_or_default()), None),
        },
        Ending::TimedOut => (Exit::NoAnswer, format!("timed out (its `timeout` is {}s)", timeout.as_secs()), None),
        Ending::Interrupted | Ending::Stopped => (Exit::NoAnswer, "interrupted".into(), None),
    }
}

fn save(recipe: &str, lines: &[String], project: &Project) -> Result<PathBuf> {
    let store = Store::create(project, "recipes")?;
    let name = format!("{recipe}-{}.log", std::process::id());
    let mut log = store.create_log(&name)?;
    lines.iter().for_each(|line| log.line(line));
    log.finish()?;
    store.prune("", KEPT_LOGS)?;
    let path = store.path().join(name);
    Ok(path.strip_prefix(project.dir()).unwrap_or(&path).to_owned())
}

/// The lines that were kept, with one that stands for the rest, and the number of those.
fn kept_lines(output: &Ends) -> (Vec<String>, usize) {
    let (head, lost, tail) = output.whole_lines(LINES_AT_EACH_END);
    let gap = (lost > 0).then(|| format!("[{lost} lines were not kept]"));
    (head.into_iter().chain(gap).chain(tail).collect(), lost)
}

#[derive(Serialize)]
struct RecipeRun<'a> {
    recipe: &'a str,
    #[serde(skip)]
    exit: Exit,
    status: String,
    exit_code: Option<i32>,
    seconds: f64,
    output: Vec<String>,
    lost_lines: usize,
    log: Option<PathBuf>,
}

impl Report for RecipeRun<'_> {
    fn render(&self, page: &mut Page) {
        let silent = if self.output.is_empty() { ", no output" } else { "" };
        page.line(format!(
            "{}: {}, {}{silent}",
            self.recipe,
            self.status,
            words::duration(Duration::from_secs_f64(self.seconds))
        ));
        if self.lost_lines > 0 {
            page.notice(format!("{} lines from the middle are past the 8 MB that is kept", self.lost_lines));
        }
        let Some(log) = &self.log else {
            return self.output.iter().for_each(|line| page.line(line));
        };
        // The end of the output usually holds the outcome, so it gets the larger share.
        let sizes = self.output.iter().map(|line| line.len() + 1);
        let head = fit::leading(sizes.clone(), page.room() / 3);
        self.output[..head].iter().for_each(|line| page.line(line));
        let tail = self.output.len() - fit::leading(sizes.skip(head).rev(), page.room().saturating_sub(32));
        if head < tail {
            let (range, log) = (format!("{},{tail}p", head + 1), log.to_string_lossy());
            page.line("[…]");
            page.cut(
                format!("{} of {} lines", tail - head, self.output.len()),
                words::command(["sed", "-n", &range, &log]),
            );
        }
        self.output[tail..].iter().for_each(|line| page.line(line));
    }

    fn exit(&self) -> Exit {
        self.exit
    }

    fn whole(&self) -> String {
        words::command(["cat", &self.log.clone().unwrap_or_default().to_string_lossy()])
    }

    fn verdict_colour(&self) -> Option<Colour> {
        Some(Colour::of_exit(self.exit()))
    }
}
