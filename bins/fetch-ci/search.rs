//! `fetch-ci log`: reads a saved log, with no network.

use std::collections::VecDeque;
use std::fs::File;

use anyhow::{Result, bail};
use curbs::cli::{DirFlag, fetch_ci};
use curbs::failures::excerpt::{self, Line, readable};
use curbs::output::{Output, Page, Report, Store, defuse, fit, words};
use curbs::policy::{Policy, Project};
use curbs::state::ci::{self, SavedLog};
use curbs::{Error, Exit};
use regex::Regex;
use serde::Serialize;

use crate::{logs, render};

#[derive(Serialize)]
struct Selection {
    job_id: u64,
    job_name: String,
    total_lines: usize,
    /// How many lines were asked for, context included.
    selected: usize,
    lines: Vec<Line>,
    /// The command that shows the selected lines after these.
    rest: Option<String>,
}

pub fn run(request: &fetch_ci::Log, dir: &DirFlag, policy: &Policy, output: Output) -> Result<Exit> {
    let pattern = request.grep.as_deref().map(Regex::new).transpose();
    let pattern = pattern.map_err(|error| Error::usage(format!("--grep: {error}")))?;
    let saved = choose(policy.project(), request.job.as_deref())?;
    let range = request.lines.clone().unwrap_or(1..=usize::MAX);
    let (mut lines, mut size, mut selected, mut total_lines) = (Vec::new(), 0, 0, 0);
    let (mut before, mut shown_until) = (VecDeque::new(), 0);
    // The agent can edit the file, so it is tidied again.
    excerpt::tidy(open(policy.project(), saved.job_id)?, |block| {
        for text in block.lines() {
            total_lines += 1;
            if !range.contains(&total_lines) {
                continue;
            }
            if pattern.as_ref().is_none_or(|pattern| pattern.is_match(text) || pattern.is_match(&readable(text))) {
                shown_until = total_lines + usize::from(request.context);
            }
            before.push_back(Line { number: total_lines, text: defuse(&readable(text)) });
            if total_lines <= shown_until {
                for line in before.drain(..) {
                    selected += 1;
                    // One line past the budget is kept, to say where the rest begins.
                    if size <= output.budget() {
                        size += line.text.len() + 1;
                        lines.push(line);
                    }
                }
            } else if before.len() > request.context.into() {
                before.pop_front();
            }
        }
    })?;

    let first = |count: usize| Selection {
        job_id: saved.job_id,
        job_name: saved.job_name.clone(),
        total_lines,
        selected,
        lines: lines[..count].to_vec(),
        rest: (count < selected).then(|| {
            let from = lines.get(count).map_or_else(|| lines[count - 1].number + 1, |line| line.number);
            follow_up(request, dir, saved.job_id, from..=total_lines.min(*range.end()), count == 0)
        }),
    };
    let fits = |count| output.size(&first(count)) <= output.budget();
    output.print(&first(fit::largest(lines.len(), &fits)))
}

/// `needs_room` says that the very first line did not fit, so the same budget would get no further.
fn follow_up(
    request: &fetch_ci::Log,
    dir: &DirFlag,
    job: u64,
    lines: std::ops::RangeInclusive<usize>,
    needs_room: bool,
) -> String {
    let mut more = vec!["log".into(), job.to_string(), "--lines".into(), format!("{}-{}", lines.start(), lines.end())];
    more.extend(request.grep.iter().flat_map(|pattern| ["--grep".into(), pattern.clone()]));
    more.extend((request.context > 0).then(|| format!("--context={}", request.context)));
    more.extend(needs_room.then(|| "--budget=0".into()));
    format!("{} {}", dir.follow_up("fetch-ci"), words::command(more))
}

pub fn open(project: &Project, job_id: u64) -> Result<File> {
    let file = Store::open(project, ci::AREA)?.map(|store| store.open_file(&logs::file_name(job_id))).transpose()?;
    file.flatten().ok_or_else(|| {
        Error::no_answer(format!("no log of job {job_id} is saved"))
            .hint(format!("run `fetch-ci --job {job_id}`"))
            .into()
    })
}

fn choose(project: &Project, wanted: Option<&str>) -> Result<SavedLog> {
    let saved = ci::last(project)?.map(|fetched| fetched.logs).unwrap_or_default();
    let matching = |test: &dyn Fn(&SavedLog) -> bool| saved.iter().filter(|log| test(log)).collect::<Vec<_>>();
    let mut found =
        matching(&|log| wanted.is_none_or(|wanted| log.job_name == wanted || log.job_id.to_string() == wanted));
    if let Some(wanted) = wanted.filter(|_| found.is_empty()) {
        if let Ok(job_id) = wanted.parse() {
            // A log from an earlier fetch may still be there.
            return Ok(SavedLog { job_id, job_name: format!("job {job_id}"), path: String::new(), lines: 0 });
        }
        found = matching(&|log| log.job_name.to_lowercase().contains(&wanted.to_lowercase()));
    }
    let names: Vec<_> = saved.iter().map(|log| format!("{} ({})", log.job_id, log.job_name)).collect();
    let hint = format!("the saved logs are {}", names.join(", "));
    match (&found[..], wanted) {
        _ if saved.is_empty() => {
            bail!(Error::no_answer("the last fetch saved no log").hint("`fetch-ci --job ID` saves any job's log"))
        }
        ([only], _) | ([only, ..], None) => Ok((*only).clone()),
        ([], _) => bail!(Error::usage("no saved log has that name").hint(hint)),
        _ => bail!(Error::usage("several saved logs have that name").hint(hint)),
    }
}

impl Report for Selection {
    fn render(&self, page: &mut Page) {
        let of_total = format!("{} of {}", self.selected, words::count(self.total_lines, "line"));
        let found = if self.selected == 0 { format!("no match: {of_total}") } else { of_total };
        page.line(format!("{} (job {}): {found}", render::inline(&self.job_name), self.job_id));
        self.lines.iter().for_each(|line| page.line(line.to_string()));
        if let Some(rest) = &self.rest {
            page.cut(words::count(self.selected - self.lines.len(), "line"), rest);
        }
    }

    fn exit(&self) -> Exit {
        if self.selected == 0 { Exit::No } else { Exit::Done }
    }
}
