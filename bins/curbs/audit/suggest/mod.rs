//! `curbs suggest`: the commands that cost the most prompts, turns and context, and what replaces them.

mod ci_call;
mod family;
mod lint_call;
mod recipe;
pub mod tally;
mod test_call;
pub mod transcript;
mod wrapper;
mod writes;

use anyhow::Result;
use curbs::Exit;
use curbs::agents::Agent;
use curbs::cli::curbs::audit::Suggest;
use curbs::output::words::{self, count};
use curbs::output::{self, DEFAULT_BUDGET, Output, Page};
use curbs::policy::Policy;
use jiff::tz::Offset;
use serde::Serialize;

use self::tally::{Group, Tally, Usage};
use self::transcript::Reader;
use super::secrets;

#[derive(Serialize)]
struct Report {
    since: jiff::Timestamp,
    sessions: usize,
    /// Shell calls. One call may hold several commands.
    calls: u64,
    through_wrappers: u64,
    suggestions: Vec<Suggestion>,
    suggestions_not_listed: usize,
    /// Lines that are cut off, too long, or not JSON.
    unreadable_lines: u64,
    unreadable_files: Vec<String>,
    /// Runs of commands so rare that they were let go to bound memory.
    untracked_runs: u64,
    #[serde(skip)]
    show_all: String,
}

#[derive(Serialize)]
struct Suggestion {
    command: String,
    #[serde(flatten)]
    usage: Usage,
    #[serde(flatten)]
    advice: Advice,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Advice {
    /// A call of a wrapper, or of a recipe that exists.
    Replacement(String),
    /// A draft, as TOML for the user's policy.
    Recipe(String),
    /// Why there is neither.
    Note(String),
}

pub fn run(policy: &Policy, request: &Suggest) -> Result<Exit> {
    let mut reader = Reader::new(policy.project().root(), request.since);
    for adapter in crate::agents::adapters() {
        adapter.read_transcripts(&mut reader)?;
    }
    let Reader { tally, sessions, unreadable_lines, unreadable_files, .. } = reader;
    let Tally { calls, through_wrappers, untracked_runs, .. } = tally;
    let ranked = tally.ranked();
    let listed = if request.top == 0 { ranked.len() } else { request.top.min(ranked.len()) };
    let mut names = policy.recipes().iter().map(|recipe| recipe.name().to_owned()).collect();
    let suggest = |(command, group): &(String, Group)| Suggestion {
        command: command.clone(),
        usage: group.usage,
        advice: advise(policy, command, group, &mut names),
    };
    Output::new(request.output, DEFAULT_BUDGET).print(&Report {
        since: request.since,
        sessions,
        calls,
        through_wrappers,
        suggestions: ranked[..listed].iter().map(suggest).collect(),
        suggestions_not_listed: ranked.len() - listed,
        unreadable_lines,
        unreadable_files,
        untracked_runs,
        show_all: show_all(),
    })
}

/// This very command, with every suggestion.
fn show_all() -> String {
    let mut typed = words::arguments_without_budget();
    if let Some(at) = typed.iter().position(|word| word == "--top" || word.starts_with("--top=")) {
        typed.drain(at..=at + usize::from(typed[at] == "--top"));
    }
    words::command(typed) + " --top 0"
}

/// `names` holds the recipe names that are taken.
fn advise(policy: &Policy, command: &str, group: &Group, names: &mut Vec<String>) -> Advice {
    let (mut spellings, mut obstacle) = (Vec::new(), None);
    for spelling in group.spellings() {
        let words = shlex::split(&spelling.text).unwrap_or_default();
        if secrets::kind(&spelling.text).or_else(|| secrets::kind(&words.join(" "))).is_some() {
            obstacle.get_or_insert("its arguments hold a credential, which now sits in the transcripts".to_owned());
        } else if let Some(rule) = crate::guard::rule_for(policy, &spelling.text) {
            obstacle.get_or_insert(format!("the rule {} forbids it. {}", rule.id, rule.alternative));
        } else {
            spellings.push((words, spelling.is_literal));
        }
    }
    let existing = |words: &Vec<String>| recipe::existing(policy, words);
    let mut all = spellings.iter().map(|(words, _)| words);
    if let Some(call) = all.find_map(|words| wrapper::replacing(policy, words).or_else(|| existing(words))) {
        return Advice::Replacement(call);
    }
    if spellings.extract_if(.., |(words, _)| writes::posts_or_writes(words)).count() > 0 {
        obstacle.get_or_insert("it posts or writes, which a recipe would let an agent do unasked".to_owned());
    }
    if family::is_file_tool(command) && !spellings.is_empty() {
        return Advice::Note("it only looks at files; a narrower search or range prints less".into());
    }
    let literal: Vec<_> = spellings.into_iter().filter(|(_, is_literal)| *is_literal).map(|(words, _)| words).collect();
    recipe::draft(command, &literal, names).map_or_else(
        || Advice::Note(obstacle.unwrap_or("it runs inline code or needs a shell, so no fixed arguments fit".into())),
        Advice::Recipe,
    )
}

impl output::Report for Report {
    fn render(&self, page: &mut Page) {
        let since = Offset::UTC.to_datetime(self.since).date();
        if self.calls == 0 {
            let whose = Agent::ALL.map(|agent| format!("{agent}'s")).join(" or ");
            page.line(format!("No commands since {since} in {whose} transcripts of this project"));
        } else {
            let (calls, sessions) = (count(self.calls as usize, "command"), count(self.sessions, "session"));
            let share = 100 * self.through_wrappers / self.calls;
            page.line(format!(
                "{calls} in {sessions} since {since}; {} ({share}%) went through the wrappers",
                self.through_wrappers
            ));
            if self.suggestions.is_empty() {
                page.line("No other command was repeated, prompted for or long");
            }
        }
        if self.unreadable_lines > 0 {
            page.notice(format!(
                "skipped {}: cut off, too long or not JSON",
                count(self.unreadable_lines as usize, "line")
            ));
        }
        if let [first, ..] = &self.unreadable_files[..] {
            page.notice(format!(
                "could not read {}, such as {first}",
                count(self.unreadable_files.len(), "transcript")
            ));
        }
        if self.untracked_runs > 0 {
            page.notice(format!(
                "{} of rare commands are in the total but not ranked",
                count(self.untracked_runs as usize, "run")
            ));
        }
        if self.suggestions.iter().any(|it| matches!(it.advice, Advice::Recipe(_))) {
            page.next_step("next: check a draft, add it to your curbs policy, and run `curbs init`");
        }
        if self.suggestions_not_listed > 0 {
            page.cut(count(self.suggestions_not_listed, "command"), &self.show_all);
        }
        page.list("commands", (1..).zip(&self.suggestions).map(|(rank, it)| format!("{rank}. {}", it.text())));
    }
}

impl Suggestion {
    fn text(&self) -> String {
        let Usage { runs, prompts, output_bytes } = self.usage;
        let advice = match &self.advice {
            Advice::Replacement(call) => format!("use: {call}"),
            Advice::Recipe(toml) => toml.replace('\n', "\n   "),
            Advice::Note(why) => format!("no recipe: {why}"),
        };
        let (runs, prompts) = (count(runs as usize, "run"), count(prompts as usize, "prompt"));
        format!("{}: {runs}, {prompts}, {} of output\n   {advice}", self.command, size(output_bytes))
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        0..1_000 => format!("{bytes} B"),
        1_000..1_000_000 => format!("{:.1} KB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
