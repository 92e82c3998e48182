//! Asks GitHub for all that `feedback` shows, usually in one request.

use anyhow::{Context, Result, ensure};
use curbs::gh::Selector;
use curbs::policy::ci::CiRepository;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::gh::Gh;

const FRAGMENTS: &str = include_str!("pull_request.graphql");
const MAX_PAGES: usize = 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PullRequest {
    pub number: u64,
    pub url: String,
    pub title: String,
    pub state: String,
    pub is_draft: bool,
    pub mergeable: String,
    pub merge_state_status: String,
    pub review_decision: Option<String>,
    pub base_ref_name: String,
    pub head_ref_name: String,
    pub head_ref_oid: String,
    pub review_requests: Option<List<()>>,
    pub reviews: List<Comment>,
    pub comments: List<Comment>,
    pub commits: List<Value>,
    pub review_threads: List<Thread>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct List<T> {
    #[serde(default)]
    pub total_count: usize,
    #[serde(default = "Vec::new")]
    pub nodes: Vec<T>,
    page_info: Option<PageInfo>,
}

impl<T> List<T> {
    /// How many items there are besides those that were fetched.
    pub fn unread(&self) -> usize {
        self.total_count.saturating_sub(self.nodes.len())
    }

    fn next_page(&self) -> Option<String> {
        self.page_info.as_ref().filter(|page| page.has_next_page)?.end_cursor.clone()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageInfo {
    has_next_page: bool,
    end_cursor: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Thread {
    pub id: String,
    pub is_resolved: bool,
    pub is_outdated: bool,
    pub path: String,
    pub line: Option<usize>,
    pub start_line: Option<usize>,
    pub original_line: Option<usize>,
    pub original_start_line: Option<usize>,
    pub diff_side: Option<String>,
    pub comments: List<Comment>,
}

/// A comment, or a review.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Comment {
    pub database_id: Option<u64>,
    /// `None` for an account that was deleted.
    pub author: Option<Author>,
    pub body: String,
    pub state: Option<String>,
    pub diff_hunk: Option<String>,
    pub is_minimized: Option<bool>,
}

#[derive(Deserialize)]
pub struct Author {
    pub login: String,
    #[serde(rename = "__typename")]
    pub kind: Option<String>,
}

impl Comment {
    pub fn login(&self) -> &str {
        self.author.as_ref().map_or("ghost", |author| &author.login)
    }

    pub fn is_from_bot(&self) -> bool {
        self.author
            .as_ref()
            .is_some_and(|author| author.kind.as_deref() == Some("Bot") || author.login.ends_with("[bot]"))
    }
}

/// `None` if the branch has no pull request.
pub fn pull_request(gh: &Gh, repository: &CiRepository, selector: &Selector) -> Result<Option<PullRequest>> {
    let Some(found) = find(gh, repository, selector, "...Feedback", true)? else { return Ok(None) };
    let read = |found| serde_json::from_value::<PullRequest>(found).context("GitHub's answer has an unexpected form");
    let mut pull = read(found)?;
    for page in 1.. {
        let Some(after) = pull.review_threads.next_page() else { break };
        ensure!(page < MAX_PAGES, "the pull request has over {} review threads", 100 * MAX_PAGES);
        let mut more = by_number(gh, repository, pull.number, Some(after))?;
        let more: List<Thread> = serde_json::from_value(more["reviewThreads"].take())?;
        pull.review_threads.page_info = more.page_info;
        pull.review_threads.nodes.extend(more.nodes);
    }
    Ok(Some(pull))
}

/// The number of the pull request that `selector` means, if there is one.
pub fn number_of(gh: &Gh, repository: &CiRepository, selector: &Selector) -> Result<Option<u64>> {
    if let Selector::Number(number) = selector {
        return Ok(Some(*number));
    }
    Ok(find(gh, repository, selector, "", false)?.and_then(|found| found["number"].as_u64()))
}

fn by_number(gh: &Gh, repository: &CiRepository, number: u64, after: Option<String>) -> Result<Value> {
    let (owner, name) = repository.path().split_once('/').unwrap_or_default();
    let query = format!(
        "query($owner: String!, $name: String!, $number: Int!, $after: String) {{
           repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{ ...Feedback }} }} }}\n{FRAGMENTS}"
    );
    let mut data = gh.graphql(&query, json!({ "owner": owner, "name": name, "number": number, "after": after }))?;
    let found = data.pointer_mut("/repository/pullRequest").filter(|found| found.is_object());
    Ok(found.with_context(|| format!("{} has no pull request {number}", repository.path()))?.take())
}

/// Forks may have branches of the same name. Of the branch's own pull requests, an open one is chosen, or else the newest.
fn find(
    gh: &Gh,
    repository: &CiRepository,
    selector: &Selector,
    fields: &str,
    is_whole: bool,
) -> Result<Option<Value>> {
    let (fork, branch) = match selector {
        Selector::Number(number) => return by_number(gh, repository, *number, None).map(Some),
        Selector::Branch { owner, name } => (owner, name),
    };
    let (owner, name) = repository.path().split_once('/').unwrap_or_default();
    let (after, fragments) = if is_whole { (", $after: String", FRAGMENTS) } else { ("", "") };
    let query = format!(
        "query($owner: String!, $name: String!, $branch: String!{after}) {{ repository(owner: $owner, name: $name) {{
           pullRequests(headRefName: $branch, first: 10, orderBy: {{field: CREATED_AT, direction: DESC}}) {{
             nodes {{ number state isCrossRepository headRepositoryOwner {{ login }} {fields} }} }} }} }}\n{fragments}"
    );
    let mut data = gh.graphql(&query, json!({ "owner": owner, "name": name, "branch": branch }))?;
    let Some(Value::Array(mut found)) = data.pointer_mut("/repository/pullRequests/nodes").map(Value::take) else {
        anyhow::bail!("GitHub's answer lists no pull requests");
    };
    found.retain(|pull| match fork {
        Some(fork) => {
            pull["headRepositoryOwner"]["login"].as_str().is_some_and(|login| login.eq_ignore_ascii_case(fork))
        }
        None => pull["isCrossRepository"] != true,
    });
    found.sort_by_key(|pull| pull["state"] != "OPEN");
    Ok(found.into_iter().next())
}
