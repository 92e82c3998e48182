//! `feedback`: what stands between a branch and its merge.

mod checks;
mod fetch;
mod fold;
mod report;
mod source;

use anyhow::Result;
use curbs::gh::Subject;
use curbs::output::{sanitize, words};
use curbs::{Error, Exit};

pub use fetch::number_of;

use crate::{Job, answer};
use checks::Checks;
use fetch::{Comment, PullRequest};
use report::{Feedback, Quote, Reviewer, Thread, Verdict};
use source::Files;

/// The most bytes of one comment. A bot's comment outside a thread is a summary or a status, and gets a line.
const MAX_COMMENT: usize = 1500;
const MAX_BOT_SUMMARY: usize = 120;

pub fn run(job: &Job, subject: &Subject) -> Result<Exit> {
    let Subject { repository, selector, .. } = subject;
    let pull = fetch::pull_request(&job.gh, repository, selector)?.ok_or_else(|| {
        Error::new(Exit::No, format!("{selector} has no pull request in {}", repository.path()))
            .hint("push it with `safe-push`, and open one with `safe-gh pr create`")
    })?;
    let request = job.request;
    let files = Files::new(job.policy, &pull, subject.is_cloned_here, request.all_operands().is_empty());
    let mut quoter = Quoter { is_full: request.has("--full"), shortened: 0 };

    let (resolved, open): (Vec<_>, Vec<_>) = pull.review_threads.nodes.iter().partition(|thread| thread.is_resolved);
    let thread = |thread: &fetch::Thread, quoter: &mut Quoter| Thread {
        id: words::one_line(&thread.id, 200),
        path: words::one_line(&thread.path, 300),
        outdated: thread.is_outdated,
        source: files.source(thread),
        comments: thread.comments.nodes.iter().map(|comment| quoter.quote(comment, MAX_COMMENT)).collect(),
        unread_comments: thread.comments.unread(),
    };
    let threads: Vec<_> = open.into_iter().map(|open| thread(open, &mut quoter)).collect();
    let comments = remarks(&pull, &mut quoter);
    let checks = Checks::of(
        pull.commits.nodes.first().map_or(&serde_json::Value::Null, |last| &last["commit"]["statusCheckRollup"]),
    );
    let reviewers = reviewers(&pull);
    let (verdict, obstacles) = judge(&pull, &checks, &reviewers, threads.len());
    answer::deliver(
        job,
        &Feedback {
            verdict,
            obstacles,
            number: pull.number,
            url: words::one_line(&pull.url, 300),
            title: words::one_line(&pull.title, 200),
            base: words::one_line(&pull.base_ref_name, 200),
            branch: words::one_line(&pull.head_ref_name, 200),
            commit: words::one_line(&pull.head_ref_oid, 64),
            local_commit: files.head.clone(),
            reviewers,
            reviews_awaited: pull.review_requests.as_ref().map_or(0, |requests| requests.total_count),
            checks,
            threads,
            resolved_threads: resolved.len(),
            comments,
            unread_comments: pull.comments.unread() + pull.reviews.unread(),
            shortened_comments: quoter.shortened,
            untrusted: report::UNTRUSTED,
            may_write: job.policy.may_open_pull_requests(),
        },
    )
}

struct Quoter {
    is_full: bool,
    shortened: usize,
}

impl Quoter {
    fn quote(&mut self, comment: &Comment, limit: usize) -> Quote {
        let body = sanitize(&comment.body);
        let (mut text, mut is_short) = if self.is_full { (body.into_owned(), false) } else { fold::fold(&body) };
        if !self.is_full && comment.is_minimized == Some(true) {
            (text, is_short) = ("[hidden on GitHub]".to_owned(), true);
        } else if !self.is_full && text.len() > limit {
            (text, is_short) = (words::clip(&text, limit), true);
        }
        self.shortened += usize::from(is_short);
        let author = words::one_line(comment.login(), 60);
        Quote { id: comment.database_id, author, bot: comment.is_from_bot(), text }
    }
}

/// The reviews' own text and the comments outside threads. Of each bot's, only the last is kept.
fn remarks(pull: &PullRequest, quoter: &mut Quoter) -> Vec<Quote> {
    let is_published =
        |comment: &&Comment| !comment.body.trim().is_empty() && comment.state.as_deref() != Some("PENDING");
    let all: Vec<_> = pull.reviews.nodes.iter().chain(&pull.comments.nodes).filter(is_published).collect();
    let mut quotes = Vec::new();
    for (at, comment) in all.iter().enumerate() {
        if !comment.is_from_bot() || quoter.is_full {
            quotes.push(quoter.quote(comment, MAX_COMMENT));
        } else if all[at + 1..].iter().any(|later| later.login() == comment.login()) {
            quoter.shortened += 1;
        } else {
            let quote = quoter.quote(comment, MAX_BOT_SUMMARY);
            quotes.push(Quote { text: quote.text.replace('\n', " "), ..quote });
        }
    }
    quotes.retain(|quote| !quote.text.is_empty());
    quotes
}

/// Each reviewer's standing decision. A review that only comments leaves an earlier one in force.
fn reviewers(pull: &PullRequest) -> Vec<Reviewer> {
    let mut reviewers: Vec<Reviewer> = Vec::new();
    for review in &pull.reviews.nodes {
        let (login, state) = (words::one_line(review.login(), 60), review.state.as_deref().unwrap_or_default());
        if matches!(state, "APPROVED" | "CHANGES_REQUESTED" | "DISMISSED") {
            reviewers.retain(|earlier| earlier.login != login);
            reviewers.extend((state != "DISMISSED").then_some(Reviewer { login, approves: state == "APPROVED" }));
        }
    }
    reviewers
}

/// READY needs GitHub's own word for it, and nothing that we can see against it.
fn judge(pull: &PullRequest, checks: &Checks, reviewers: &[Reviewer], open_threads: usize) -> (Verdict, Vec<String>) {
    match pull.state.as_str() {
        "MERGED" => return (Verdict::Merged, Vec::new()),
        "CLOSED" => return (Verdict::Closed, Vec::new()),
        _ => {}
    }
    let (status, decision) = (pull.merge_state_status.as_str(), pull.review_decision.as_deref());
    let base = words::one_line(&pull.base_ref_name, 200);
    let wants_changes = decision == Some("CHANGES_REQUESTED") || reviewers.iter().any(|reviewer| !reviewer.approves);
    let candidates = [
        (pull.is_draft, "it is a draft".to_owned()),
        (pull.mergeable == "CONFLICTING" || status == "DIRTY", format!("conflicts with {base}")),
        (status == "BEHIND", format!("behind {base}")),
        (wants_changes, "changes requested".to_owned()),
        (decision == Some("REVIEW_REQUIRED"), "needs an approval".to_owned()),
        (!checks.failed.is_empty(), words::count(checks.failed.len(), "failed check")),
        (!checks.pending.is_empty(), words::count(checks.pending.len(), "pending check")),
        (checks.has_unread_trouble(), "its checks are not green".to_owned()),
        (open_threads > 0, words::count(open_threads, "unresolved thread")),
    ];
    let obstacles: Vec<_> = candidates.into_iter().filter_map(|(holds, obstacle)| holds.then_some(obstacle)).collect();
    match status {
        _ if !obstacles.is_empty() && pull.mergeable == "UNKNOWN" => {
            (Verdict::Blocked, [obstacles, vec!["conflicts not known yet".into()]].concat())
        }
        _ if !obstacles.is_empty() => (Verdict::Blocked, obstacles),
        "CLEAN" | "HAS_HOOKS" if pull.mergeable == "MERGEABLE" => (Verdict::Ready, obstacles),
        "BLOCKED" => {
            (Verdict::Blocked, vec![format!("a rule on {base}, such as a required check that has not reported")])
        }
        "UNSTABLE" => (Verdict::Blocked, vec!["GitHub counts a check as not passed".into()]),
        _ => (Verdict::Unknown, vec!["GitHub has not yet worked out whether it can be merged; ask again".into()]),
    }
}
