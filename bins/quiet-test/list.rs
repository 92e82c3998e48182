//! `--list`: what a run would do.

use anyhow::Result;
use curbs::Exit;
use curbs::cli::quiet_test::Options;
use curbs::output::{Page, Report, words};
use curbs::policy::Policy;
use serde::Serialize;

use crate::selection::Selection;
use crate::suites::Suite;
use crate::{plan, runners};

#[derive(Serialize)]
pub struct Listing {
    partial: bool,
    suites: Vec<Listed>,
    not_run: Vec<String>,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    suite: Suite,
    /// The commands that the project's task gives it.
    commands: Vec<String>,
    /// The tests, filters and options that it is given.
    picks: Vec<String>,
}

pub fn list(policy: &Policy, options: &Options) -> Result<Listing> {
    let plan = plan::make(policy, options)?;
    let listed = |(suite, selection): (Suite, Selection)| {
        let script = runners::script_of(policy.project().root(), &suite);
        let before = script.before.into_iter().map(|step| step.text);
        let commands = before.chain([script.call.text]).chain(script.after.into_iter().map(|step| step.text));
        Listed { suite, commands: commands.filter(|text| !text.is_empty()).collect(), picks: picks(&selection) }
    };
    Ok(Listing { partial: plan.partial, suites: plan.steps.into_iter().map(listed).collect(), not_run: plan.not_run })
}

fn picks(selection: &Selection) -> Vec<String> {
    let mut picks: Vec<_> = selection.tests.iter().map(|test| test.qualified()).collect();
    picks.extend(selection.filters.iter().map(|filter| format!("-k {filter}")));
    picks.extend(selection.marker.iter().map(|marker| format!("-m {marker}")));
    picks.extend(selection.packages.iter().map(|package| format!("-p {package}")));
    picks.extend(selection.targets.iter().cloned().chain(selection.build.flags()));
    picks
}

impl Report for Listing {
    fn render(&self, page: &mut Page) {
        let partial = if self.partial { " (partial run)" } else { "" };
        match self.suites.len() {
            0 => page.line("ERROR no test suite found; name a runner with --runner"),
            count => page.line(format!("would run {}{partial}", words::count(count, "suite"))),
        }
        if !self.not_run.is_empty() {
            page.line(format!("not run: {}", self.not_run.join("; ")));
        }
        for listed in &self.suites {
            page.line(listed.suite.label());
            listed.commands.iter().for_each(|command| page.line(format!("  $ {command}")));
            listed.picks.iter().for_each(|pick| page.line(format!("  {pick}")));
        }
    }

    fn exit(&self) -> Exit {
        if self.suites.is_empty() { Exit::NoAnswer } else { Exit::Done }
    }
}
