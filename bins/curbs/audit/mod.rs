//! `curbs audit` and `curbs suggest`: what the agents may do, and what they keep asking for.
//!
//! An audit reads each agent's files into a [`Survey`]. Every section of the report is then worked
//! out from the surveys alone.

mod checks;
mod concern;
mod coverage;
mod fix;
pub mod front_matter;
pub mod harm;
mod markdown;
mod memory;
mod permissions;
mod report;
pub mod secrets;
pub mod suggest;
pub mod survey;

use anyhow::Result;
use curbs::agents::Agent;
use curbs::cli::curbs::audit::{Audit, Command, Fix};
use curbs::output::{DEFAULT_BUDGET, Output};
use curbs::policy::Policy;
use curbs::{Exit, files};

pub use self::checks::bypass_findings;
pub use self::concern::{Finding, Kind, Severity};
use self::report::Report;
pub use self::suggest::transcript::Reader as TranscriptReader;
pub use self::survey::{Matcher, RuleSet, Survey};

pub fn run(command: Command, fix: Option<Fix>) -> Result<Exit> {
    let policy = Policy::load(None)?;
    match command {
        Command::Audit(request) => audit(&policy, &request, fix),
        Command::Suggest(request) => suggest::run(&policy, &request),
    }
}

fn audit(policy: &Policy, request: &Audit, fix: Option<Fix>) -> Result<Exit> {
    let surveys = Agent::ALL.map(|agent| Survey::take(agent, policy.project()));
    let surveys: Vec<_> = surveys.into_iter().collect::<Result<_>>()?;
    if let Some(Fix { fix: true, consent }) = fix {
        // Nobody can agree to a diff that is cut.
        return fix::run(policy, &surveys, consent, Output::new(request.output, 0));
    }
    let report = Report::new(policy, surveys, request)?;
    if let Some(file) = &report.saved_to {
        files::replace_entry(file, markdown::render(&report).as_bytes())?;
    }
    // The JSON is the whole report, for a program; the text is a summary.
    let budget = if request.output.json { 0 } else { DEFAULT_BUDGET };
    Output::new(request.output, budget).print(&report)
}
