//! The audit's answer, and its short form for the terminal.

use std::path::PathBuf;

use anyhow::Result;
use curbs::Exit;
use curbs::agents::Agent;
use curbs::cli::curbs::audit::{Audit, Threshold};
use curbs::output::words::{clip, count};
use curbs::output::{self, Colour, Page};
use curbs::policy::Policy;
use serde::Serialize;

use super::checks;
use super::concern::{self, Concern, Severity};
use super::coverage::{self, Coverage};
use super::memory::Review;
use super::permissions::{self, Permission};
use super::survey::{Inventory, Status, Survey};

const MAX_CONCERNS: usize = 10;
/// Of one concern, in the terminal.
const MAX_EVIDENCE: usize = 3;
const MAX_DETAIL: usize = 300;
pub const SHOW_ALL: &str = "curbs audit --all";

#[derive(Serialize)]
pub struct Report {
    /// Of all concerns, listed or not.
    pub totals: Totals,
    pub inventory: Vec<Stock>,
    pub permissions: Vec<Permission>,
    pub memory: Review,
    pub deny_rules: Vec<Coverage>,
    pub concerns: Vec<Concern>,
    pub concerns_not_listed: usize,
    pub saved_to: Option<PathBuf>,
    #[serde(skip)]
    fails: bool,
    #[serde(skip)]
    all: bool,
}

#[derive(Serialize)]
pub struct Totals {
    high: usize,
    medium: usize,
    low: usize,
}

#[derive(Serialize)]
pub struct Stock {
    pub agent: Agent,
    #[serde(flatten)]
    pub inventory: Inventory,
}

impl Report {
    pub fn new(policy: &Policy, surveys: Vec<Survey>, request: &Audit) -> Result<Self> {
        let (harms, memory) = (policy.guard_rules(), Review::new(&surveys));
        let mut findings: Vec<_> = memory.findings().collect();
        let (mut inventory, mut permissions, mut deny_rules) = (Vec::new(), Vec::new(), Vec::new());
        for survey in surveys {
            permissions.extend(permissions::list(&survey));
            deny_rules.extend(coverage::assess(&survey, &harms)?);
            let checked = checks::all(&survey, policy, &harms)?;
            findings.extend(survey.findings.into_iter().chain(checked).map(|finding| (survey.agent, finding)));
            inventory.push(Stock { agent: survey.agent, inventory: survey.inventory });
        }
        let mut concerns = concern::rank(findings);
        let total = |severity| concerns.iter().filter(|concern| concern.severity == severity).count();
        let totals = Totals { high: total(Severity::High), medium: total(Severity::Medium), low: total(Severity::Low) };
        let fails = request.fail_on.is_some_and(|threshold| match threshold {
            Threshold::High => totals.high > 0,
            Threshold::Medium => totals.high + totals.medium > 0,
        });
        let concerns_not_listed = if request.all { 0 } else { concerns.len().saturating_sub(MAX_CONCERNS) };
        concerns.truncate(concerns.len() - concerns_not_listed);
        let saved_to = request.out.as_ref().map(|dir| dir.join("report.md"));
        let all = request.all;
        Ok(Self {
            totals,
            inventory,
            permissions,
            memory,
            deny_rules,
            concerns,
            concerns_not_listed,
            saved_to,
            fails,
            all,
        })
    }

    pub fn verdict(&self) -> String {
        match self.totals {
            Totals { high: 0, medium: 0, low: 0 } => "No concerns".into(),
            Totals { high, medium, low } => {
                format!("{}: {high} high, {medium} medium, {low} low", count(high + medium + low, "concern"))
            }
        }
    }
}

impl Stock {
    pub fn files(&self, status: Status) -> impl Iterator<Item = &str> {
        self.inventory.files.iter().filter(move |file| file.status == status).map(|file| file.file.as_str())
    }

    pub fn context_tokens(&self) -> usize {
        self.inventory.context.iter().map(|cost| cost.estimated_tokens).sum()
    }
}

impl output::Report for Report {
    fn render(&self, page: &mut Page) {
        page.next_step(match &self.saved_to {
            Some(file) => format!("Full report: {}", file.display()),
            None => "Full report, with permissions, memory and rules to add: curbs audit --out DIR".into(),
        });
        let mut evidence_not_shown = 0;
        page.line(self.verdict());
        for stock in &self.inventory {
            let version = stock.inventory.version.as_deref().unwrap_or("(version unknown)");
            let (files, tokens) = (count(stock.files(Status::Read).count(), "file"), stock.context_tokens());
            page.line(format!("{} {version}: {files} read, about {tokens} tokens always loaded", stock.agent));
        }
        for (rank, concern) in (1..).zip(&self.concerns) {
            page.line(format!("\n{rank}. [{}] {}: {}", concern.severity, concern.agent, concern.title));
            let shown = if self.all { usize::MAX } else { MAX_EVIDENCE };
            for evidence in concern.evidence.iter().take(shown) {
                let line = output::sanitize(&format!("{}: {}", evidence.place, evidence.detail)).replace('\n', "\\n");
                page.line(format!("   {}", if self.all { line } else { clip(&line, MAX_DETAIL) }));
            }
            if let more @ 1.. = concern.evidence.len().saturating_sub(shown) {
                page.line(format!("   and {more} more"));
                evidence_not_shown += more;
            }
            page.line(format!("   Next: {}", concern.next_step));
        }
        page.line("");
        let left = [(self.concerns_not_listed, "concern"), (evidence_not_shown, "finding")];
        let left: Vec<_> = left.into_iter().filter(|(number, _)| *number > 0).map(|(n, noun)| count(n, noun)).collect();
        if !left.is_empty() {
            page.cut(left.join(" and "), SHOW_ALL);
        }
    }

    fn exit(&self) -> Exit {
        if self.fails { Exit::No } else { Exit::Done }
    }

    fn verdict_colour(&self) -> Option<Colour> {
        self.fails.then_some(Colour::Red)
    }
}
