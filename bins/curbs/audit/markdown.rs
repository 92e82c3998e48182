//! The audit as `report.md`.

use curbs::agents::Agent;
use curbs::output::sanitize;
use curbs::output::words::count;

use super::coverage::{Cover, Coverage};
use super::report::{Report, SHOW_ALL, Stock};
use super::survey::{Place, Status};
use crate::agents::adapter;

/// Markdown in which what came from a file stays text.
#[derive(Default)]
struct Document(String);

pub fn render(report: &Report) -> String {
    let mut document = Document::default();
    document.block("# Agent audit");
    document.block(format!("{}. Nothing was changed.", report.verdict()));
    document.block("## 1. Inventory");
    report.inventory.iter().for_each(|stock| document.inventory(stock));
    document.block("## 2. Standing permissions");
    Agent::ALL.into_iter().for_each(|agent| document.permissions(report, agent));
    document.block("## 3. Memory");
    document.memory(report);
    document.block("## 4. Deny rules");
    document
        .block("Rules match the start of a command, so they miss other spellings. The guard hook parses the command.");
    Agent::ALL.into_iter().for_each(|agent| document.deny_rules(report, agent));
    document.block("## 5. Concerns");
    document.concerns(report);
    document.0.trim_end().to_owned() + "\n"
}

impl Document {
    fn block(&mut self, markdown: impl AsRef<str>) {
        self.0 += &format!("{}\n\n", markdown.as_ref());
    }

    fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let lines: Vec<_> = items.into_iter().map(|item| format!("- {item}")).collect();
        self.block(lines.join("\n"));
    }

    fn table<const N: usize>(&mut self, head: [&str; N], rows: impl Iterator<Item = [String; N]>, if_empty: &str) {
        let rows: String =
            rows.map(|row| format!("\n| {} |", row.map(|cell| cell.replace('|', "\\|")).join(" | "))).collect();
        self.block(if rows.is_empty() {
            if_empty.into()
        } else {
            format!("| {} |\n{}|{rows}", head.join(" | "), "|---".repeat(N))
        });
    }

    fn inventory(&mut self, stock: &Stock) {
        let inventory = &stock.inventory;
        self.block(format!("### {}", stock.agent));
        self.list([
            format!(
                "Version: {}",
                inventory.version.as_deref().map_or("unknown (it did not answer on PATH)".into(), code)
            ),
            format!("Model: {}", inventory.model.as_deref().map_or("unknown (no file sets one)".into(), code)),
            format!("Plugins: {}", codes(&inventory.plugins)),
            format!("Skills: {}", codes(&inventory.skills)),
            format!("Subagents: {}", codes(&inventory.subagents)),
            format!("Files read: {}", codes(stock.files(Status::Read))),
            format!("Files that the agent drops: {}", codes(stock.files(Status::Dropped))),
            format!("Files that could not be read: {}", codes(stock.files(Status::Unreadable))),
            format!("Files absent: {}", codes(stock.files(Status::Absent))),
        ]);
        self.block(format!("Always loaded: about {} tokens, at four bytes a token.", stock.context_tokens()));
        if !inventory.context.is_empty() {
            let rows = inventory.context.iter().map(|cost| {
                [
                    code(&cost.file),
                    cost.bytes.to_string(),
                    cost.loaded_bytes.to_string(),
                    cost.estimated_tokens.to_string(),
                ]
            });
            self.table(["File", "Bytes", "Always loaded", "Tokens"], rows, "");
        }
        self.block("No file can show these:");
        self.list(inventory.unknown.iter().map(|what| format!("unknown: {what}")));
    }

    fn permissions(&mut self, report: &Report, agent: Agent) {
        self.block(format!("### {agent}"));
        let rows = report.permissions.iter().filter(|it| it.agent == agent).map(|it| {
            [
                prose(&it.meaning),
                it.rule.as_deref().map(code).unwrap_or_default(),
                code(&it.place.file),
                code(&it.place.key),
            ]
        });
        self.table(["What it means", "Rule", "File", "Key"], rows, "No file grants or denies anything.");
        self.block(adapter(agent).defaults());
    }

    fn memory(&mut self, report: &Report) {
        let notes = &report.memory.notes;
        let rows = notes.iter().map(|note| {
            let date = note.date.map_or("unknown".into(), |date| date.to_string());
            let proposal = if note.keep { "keep" } else { "drop" }.into();
            [code(&note.excerpt), place(&note.place), date, note.label.to_string(), prose(&note.evidence), proposal]
        });
        self.table(["Note", "Where", "Date", "Label", "Evidence", "Proposal"], rows, "Neither agent has notes here.");
        if !notes.is_empty() {
            let kept = notes.iter().filter(|note| note.keep).count();
            self.block(format!("Proposed: keep {kept} of {}. Nothing was deleted.", count(notes.len(), "note")));
        }
        if !report.memory.conflicts.is_empty() {
            self.block("Conflicts, for you to settle:");
            let conflicts = report.memory.conflicts.iter();
            self.list(
                conflicts.map(|it| format!("{} and {}: {}", place(&it.between[0]), place(&it.between[1]), it.evidence)),
            );
        }
    }

    fn deny_rules(&mut self, report: &Report, agent: Agent) {
        self.block(format!("### {agent}"));
        for coverage in report.deny_rules.iter().filter(|it| it.agent == agent) {
            let Coverage { title, examples, examples_stopped, add, .. } = coverage;
            let cover = match coverage.status {
                Cover::Covered => "Covered",
                Cover::Partly => "Partly covered",
                Cover::Uncovered => "Not covered",
            };
            let guard = if coverage.guarded { "The guard hook is active." } else { "No guard hook is active." };
            self.block(format!("#### Against {title}"));
            self.block(format!(
                "{cover}. The present rules stop {examples_stopped} of {examples} example commands. {guard}"
            ));
            if !add.is_empty() {
                let (target, lines) = adapter(agent).write_denies(add);
                self.block(format!("Add to {target}:"));
                self.block(format!("    {}", sanitize(&lines).replace('\n', "\n    ")));
            }
            self.list([
                format!("Command rules would still miss: {}", codes(&coverage.still_missed)),
                format!("The guard misses too: {}", prose(&coverage.beyond_the_guard.join(" "))),
            ]);
        }
    }

    fn concerns(&mut self, report: &Report) {
        for (rank, concern) in (1..).zip(&report.concerns) {
            self.block(format!("### {rank}. {} ({}): {}", concern.agent, concern.severity, concern.title));
            self.list(concern.evidence.iter().map(|it| format!("{}: {}", place(&it.place), prose(&it.detail))));
            self.block(format!("Next: {}", concern.next_step));
        }
        match (report.concerns.len(), report.concerns_not_listed) {
            (0, _) => self.block("None."),
            (_, 0) => {}
            (_, more) => self.block(format!("{} not shown: `{SHOW_ALL}`", count(more, "lesser concern"))),
        }
    }
}

fn place(place: &Place) -> String {
    code(&place.to_string())
}

fn codes(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let spans: Vec<_> = items.into_iter().map(|item| code(item.as_ref())).collect();
    if spans.is_empty() { "none".into() } else { spans.join(", ") }
}

/// A code span that nothing in `text` can end.
fn code(text: &str) -> String {
    let text = sanitize(text).replace('\n', "\\n");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    if text.is_empty() { text } else { format!("{fence}{pad}{text}{pad}{fence}") }
}

/// One of our sentences, which quotes between backticks. All else in it is escaped, so a stray
/// backtick in the quoted text frees no markup.
fn prose(text: &str) -> String {
    let escape = |plain: &str| {
        let mark = |c: char| ["\\".repeat(usize::from("\\*_[]<>&~#@!".contains(c))), c.to_string()];
        plain.replace('\n', " ").chars().flat_map(mark).collect::<String>()
    };
    let text = sanitize(text);
    if text.contains("``") {
        return code(&text);
    }
    text.split('`').enumerate().map(|(at, piece)| if at % 2 == 1 { code(piece) } else { escape(piece) }).collect()
}
