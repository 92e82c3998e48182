//! Reads findings from the text that checkers print for people.
//!
//! A line counts only if the file that it names exists, so a time or a URL is never taken for a place.

mod one_line;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use curbs::job::Logged;
use curbs::output::clean;
use regex::Regex;

use crate::files::Files;
use crate::finding::Finding;
use crate::job::Reader as _;
use one_line::{group, number};

/// More of an explanation than this is only in the log.
const MAX_EXPLANATION: usize = 200;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// What pnpm, turbo, bun and concurrently put before each line of a package's output.
static PREFIX: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?<package>[^\s:]+)[ :](?:lint|typecheck|type-check|check)[\w:-]*: |\[(?:\d+|lint[\w:-]*|typecheck)\] )",
    )
});
static MAKE_ENTERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^g?make\[\d+\]: (?:Entering|(?<out>Leaving)) directory .(?<dir>.*).$"));
/// npm announces each package of a workspace before it runs its script.
static NPM_BANNER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^> (?<name>@?[^\s@]+)@\S+ \S+$"));
/// rustc and ruff give the message first, and the place after an arrow.
static ARROW: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*--> (?<file>.+?):(?<line>\d+):\d+$"));
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?<severity>error|warning)(?:\[(?<code>[\w-]+)\])?:|(?<rule>[A-Z]+\d+|[a-z-]+):?)(?: \[\*\])? (?<text>.*)",
    )
});
static LABEL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s+\|[\s|_^-]*[\^-] (?<text>[^\s^|-].*)"));
static NOTE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:\s*= )?(?<text>(?:help|note): .*)"));
/// eslint and stylelint give a file, and then its findings.
static UNDER_FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\s*(?<line>\d+):\d+\s+(?<severity>(?i:error|warning)|✖|⚠):?\s+(?<text>.*?)(?:\s{2,}(?<rule>\S+))?\s*$")
});
static SHELLCHECK_PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^In (?<file>.+) line (?<line>\d+):$"));
static SHELLCHECK_FINDING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*\^[-^]* (?<rule>SC\d+)(?: \((?<severity>\w+)\))?: (?<text>.*)"));
static RUSTFMT_DIFF: LazyLock<Regex> = LazyLock::new(|| pattern(r"^Diff in (?<file>.+?)(?: at line |:)(?<line>\d+):$"));
static BIOME_PLACE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?<file>\S+?)(?::(?<line>\d+):\d+)? (?<rule>[\w/]+)\s.*━━━"));
static BIOME_FINDING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^  (?<mark>[×✖!⚠iℹ]) (?<text>.*)"));

/// The part of a checker's output that the reader is in.
#[derive(Default)]
enum Within {
    #[default]
    Nothing,
    /// Indented lines belong to the open finding.
    Continuation,
    /// rustc's picture of the source, with its labels and notes.
    Snippet,
    FindingsOf(String),
    ShellcheckLine(String, Option<u32>),
    /// biome has given the place, and the message follows.
    BiomeBlock(Finding),
    /// A formatter's diff of a file, before its first change. This is the line that has been reached.
    Diff(String, Option<u32>),
}

pub struct Reader<'a> {
    files: &'a Files,
    /// Where the program started, and then the folders that make or npm has entered.
    dirs: Vec<PathBuf>,
    /// The package whose output this line is, and its folder.
    package: (String, Option<PathBuf>),
    within: Within,
    /// The last finding, whose explanation may go on.
    open: Option<Finding>,
    previous: String,
    /// What was printed after the last finding.
    pub rest: curbs::text::Ends,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a Files, dir: &Path) -> Self {
        let (package, within, open, previous) = Default::default();
        Self { files, dirs: vec![dir.to_owned()], package, within, open, previous, rest: Self::no_rest() }
    }

    fn no_rest() -> curbs::text::Ends {
        curbs::text::Ends::new(0, 8 << 10)
    }

    pub fn read_all(mut self, text: &str) -> Vec<Finding> {
        let mut found = Vec::new();
        text.lines().for_each(|line| drop(self.line(line, &mut found)));
        self.end(&mut found);
        found
    }

    /// The full path of a file that a line names, or the path as written if several files may be meant.
    fn locate(&self, written: &str) -> Option<String> {
        let path = self.files.locate(self.package.1.as_ref().or(self.dirs.last())?, written)?;
        let full = self.files.root.join(&path);
        Some(if full.exists() { full } else { path }.to_string_lossy().into_owned())
    }

    /// Adds a line to the open finding, if it belongs to it.
    fn goes_on(&mut self, line: &str) -> bool {
        let Some(open) = &mut self.open else { return false };
        let addition = match self.within {
            Within::Continuation if line.starts_with([' ', '\t']) => Some(line.trim()).filter(|text| is_prose(text)),
            Within::Snippet if !line.is_empty() => match LABEL.captures(line).or_else(|| NOTE.captures(line)) {
                Some(found) => Some(group(&found, "text")).filter(|text| !is_about_lint_levels(text)),
                None if line.starts_with(|c: char| c.is_alphabetic()) => return false,
                None => None,
            },
            _ => return false,
        };
        if open.explanation.len() < MAX_EXPLANATION {
            open.explanation.extend(addition.map(String::from));
        }
        true
    }

    /// The finding that ends on this line, in a form that takes several.
    fn over_lines(&mut self, line: &str) -> Option<Finding> {
        if let Some(arrow) = ARROW.captures(line) {
            let (heading, file) = (HEADING.captures(&self.previous)?, self.locate(group(&arrow, "file"))?);
            let rule = [group(&heading, "code"), group(&heading, "rule")].concat();
            let finding = match rule.as_str() {
                "note" | "help" => return None,
                "unformatted" => Finding::unformatted(&file, number(&arrow)),
                _ => Finding::new(&file, number(&arrow), &rule, group(&heading, "text")),
            };
            self.within = Within::Snippet;
            return Some(finding.with_severity(group(&heading, "severity")));
        }
        match &mut self.within {
            Within::FindingsOf(file) => {
                let found = UNDER_FILE.captures(line)?;
                let severity = group(&found, "severity").replace('⚠', "warning");
                Some(
                    Finding::new(file, number(&found), group(&found, "rule"), group(&found, "text"))
                        .with_severity(&severity),
                )
            }
            Within::ShellcheckLine(file, at) => {
                let found = SHELLCHECK_FINDING.captures(line)?;
                let finding = Finding::new(file, *at, group(&found, "rule"), group(&found, "text"));
                Some(finding.with_severity(group(&found, "severity")))
            }
            Within::BiomeBlock(place) => {
                let found = BIOME_FINDING.captures(line)?;
                let severity = if "×✖".contains(group(&found, "mark")) { "error" } else { "warning" };
                let finding = one_line::from_biome(&place.file, place.line, &place.rule, group(&found, "text"));
                self.within = Within::Nothing;
                Some(finding.with_severity(severity))
            }
            Within::Diff(file, at) => {
                if let Some(range) = line.strip_prefix("@@ -") {
                    *at = range.split([',', ' ']).next()?.parse().ok();
                } else if line.is_empty() || line.starts_with(' ') {
                    *at = at.map(|at| at + 1);
                } else if at.is_some() {
                    let finding = Finding::unformatted(file, *at);
                    self.within = Within::Nothing;
                    return Some(finding);
                }
                None
            }
            _ => None,
        }
    }

    /// What a line announces, where it gives a place and the findings follow.
    fn announced(&self, line: &str) -> Option<Within> {
        if let Some(found) = SHELLCHECK_PLACE.captures(line) {
            Some(Within::ShellcheckLine(self.locate(group(&found, "file"))?, number(&found)))
        } else if let Some(found) = BIOME_PLACE.captures(line) {
            let file = self.locate(group(&found, "file"))?;
            Some(Within::BiomeBlock(Finding::new(&file, number(&found), group(&found, "rule"), "")))
        } else if let Some(found) = RUSTFMT_DIFF.captures(line) {
            Some(Within::Diff(self.locate(group(&found, "file"))?, number(&found)))
        } else if let Some((_, file)) = line.strip_prefix("diff ").and_then(|rest| rest.split_once(".orig ")) {
            Some(Within::Diff(self.locate(file)?, None))
        } else {
            // Asking the disk about every line would be slow, and a path ends in an extension.
            let extension = line.rsplit_once('.').filter(|_| !line.starts_with(' '))?.1;
            let may_be_path = (1..8).contains(&extension.len()) && extension.chars().all(char::is_alphabetic);
            may_be_path.then(|| self.locate(line)).flatten().map(Within::FindingsOf)
        }
    }

    fn follow_folder(&mut self, line: &str) {
        if let Some(dir) = NPM_BANNER.captures(line).and_then(|found| self.files.package_dir(group(&found, "name"))) {
            self.dirs.truncate(1);
            self.dirs.push(dir);
        }
        match MAKE_ENTERS.captures(line) {
            Some(found) if found.name("out").is_none() => self.dirs.push(group(&found, "dir").into()),
            Some(_) if self.dirs.len() > 1 => drop(self.dirs.pop()),
            _ => {}
        }
    }

    fn read(&mut self, line: &str, found: &mut Vec<Finding>) {
        self.follow_folder(line);
        let on_one_line = || {
            one_line::parse(line).and_then(|it| match it.file.as_str() {
                "" => Some(it),
                file => Some(Finding { file: self.locate(file)?, ..it }),
            })
        };
        let finding = match on_one_line() {
            // mypy and gcc explain an error in notes that follow it.
            Some(note) if self.open.as_ref().is_some_and(|open| one_line::explains(line, &note, open)) => {
                return self.open.iter_mut().for_each(|open| open.explanation.push(note.message.clone()));
            }
            Some(finding) => {
                self.within = if finding.rule == "format" { Within::Nothing } else { Within::Continuation };
                Some(finding)
            }
            None if self.goes_on(line) => return,
            None => {
                if matches!(self.within, Within::Continuation | Within::Snippet) {
                    self.within = Within::Nothing;
                }
                self.over_lines(line)
            }
        };
        if let Some(finding) = finding {
            found.extend(self.open.replace(finding));
            self.rest = Self::no_rest();
        } else if let Some(within) = self.announced(line) {
            self.within = within;
        } else if !matches!(self.within, Within::ShellcheckLine(..)) {
            self.rest.push_line(line);
        }
    }
}

impl crate::job::Reader for Reader<'_> {
    fn line(&mut self, line: &str, found: &mut Vec<Finding>) -> Logged {
        let line = clean(line);
        let prefix = PREFIX.captures(&line);
        let package = prefix.as_ref().map_or("", |prefix| group(prefix, "package"));
        if package != self.package.0 {
            let by_folder = Some(self.dirs[0].join(package)).filter(|dir| dir.is_dir() && !package.is_empty());
            self.package = (package.into(), by_folder.or_else(|| self.files.package_dir(package)));
        }
        let line = line[prefix.as_ref().map_or(0, |prefix| prefix[0].len())..].trim_end();
        self.read(line, found);
        line.clone_into(&mut self.previous);
        Logged::AsItIs
    }

    fn end(&mut self, found: &mut Vec<Finding>) {
        found.extend(self.open.take());
    }
}

/// Whether an indented line says something, and is not a line of source or a mark under one.
fn is_prose(text: &str) -> bool {
    let is_numbered_source = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').starts_with('|');
    text.contains(char::is_alphabetic) && !is_numbered_source
}

/// Whether one of rustc's notes only says which setting turns a lint on, or where to read about it.
pub fn is_about_lint_levels(note: &str) -> bool {
    [
        "for further information",
        "on by default",
        "` implied by `",
        "to override `",
        "the lint level is defined",
        "requested on the command line",
    ]
    .iter()
    .any(|words| note.contains(words))
}
