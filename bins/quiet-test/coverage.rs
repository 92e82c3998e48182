//! `--coverage`: which lines the tests ran, and which lines of changed files they did not.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::files;
use curbs::output::{Page, words};
use serde::{Deserialize, Serialize};

use crate::runners::file_names;
use crate::tally::Tally;

/// For each file, from the project's root, whether each of its lines of code ran.
#[derive(Default)]
pub struct CoveredLines(BTreeMap<String, BTreeMap<u32, bool>>);

impl CoveredLines {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, file: &str, lines: impl IntoIterator<Item = (u32, bool)>) {
        let known = self.0.entry(file.to_owned()).or_default();
        lines.into_iter().for_each(|(line, has_run)| *known.entry(line).or_default() |= has_run);
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(file, lines)| self.add(&file, lines));
    }
}

pub fn read_lcov_files(dir: &Path, tally: &mut Tally) -> Result<()> {
    for name in file_names(dir).iter().filter(|name| name.ends_with(".info")) {
        let Some(report) = files::open(&dir.join(name))? else { continue };
        let mut file = None;
        for record in BufReader::new(report).lines() {
            let record = record?;
            if let Some(path) = record.strip_prefix("SF:") {
                file = tally.in_project(path);
            } else if let (Some(file), Some(counts)) = (&file, record.strip_prefix("DA:")) {
                let mut fields = counts.split(',');
                let line = fields.next().and_then(|line| line.parse().ok());
                tally.covered.add(file, line.zip(fields.next().map(|hits| hits != "0")));
            }
        }
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct Summary {
    lines: usize,
    covered: usize,
    /// `None` outside a repository, where every file is listed.
    changed_files: Option<usize>,
    /// Lines and ranges such as `3-5, 9`, by file.
    uncovered: BTreeMap<String, String>,
    /// Changed files of a measured kind that the runner says nothing of.
    not_measured: Vec<String>,
}

/// `changed` has the files that the work in hand has changed, if that is known.
pub fn summarise(covered: &CoveredLines, changed: Option<&[PathBuf]>) -> Summary {
    let all_lines = || covered.0.values().flat_map(BTreeMap::values);
    let mut summary = Summary {
        lines: all_lines().count(),
        covered: all_lines().filter(|has_run| **has_run).count(),
        changed_files: None,
        uncovered: BTreeMap::new(),
        not_measured: Vec::new(),
    };
    let kinds: Vec<_> = covered.0.keys().map(|file| Path::new(file).extension()).collect();
    let is_code = |path: &&PathBuf| kinds.contains(&path.extension());
    let files: Vec<String> = match changed {
        Some(changed) => changed.iter().filter(is_code).map(|path| path.display().to_string()).collect(),
        None => covered.0.keys().cloned().collect(),
    };
    let mut measured = 0;
    for file in files {
        let is_test_or_config = ["test", "spec", ".config."].iter().any(|word| file.contains(word));
        match covered.0.get(&file).map(uncovered_ranges) {
            Some(ranges) => {
                measured += 1;
                summary.uncovered.extend((!ranges.is_empty()).then_some((file, ranges)));
            }
            None if is_test_or_config => {}
            None => summary.not_measured.push(file),
        }
    }
    Summary { changed_files: changed.map(|_| measured), ..summary }
}

/// A range runs on over blank lines and comments.
fn uncovered_ranges(lines: &BTreeMap<u32, bool>) -> String {
    let lines: Vec<_> = lines.iter().collect();
    let uncovered = lines.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1);
    let spell = |run: &[(&u32, &bool)]| match (run[0].0, run[run.len() - 1].0) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    uncovered.map(spell).collect::<Vec<_>>().join(", ")
}

impl Summary {
    pub fn render(&self, page: &mut Page) {
        let changed = match self.changed_files {
            Some(0) if self.not_measured.is_empty() => "; no measured file has changed".into(),
            Some(count @ 1..) if self.uncovered.is_empty() => {
                format!("; all of {}", words::count(count, "changed file"))
            }
            _ => String::new(),
        };
        let percent = 100 * self.covered / self.lines.max(1);
        page.line(format!("coverage: {percent}% of {}{changed}", words::count(self.lines, "line")));
        page.list(
            "files with uncovered lines",
            self.uncovered.iter().map(|(file, lines)| format!("uncovered: {file}:{lines}")),
        );
        page.list("files", self.not_measured.iter().map(|file| format!("changed, and not measured: {file}")));
    }
}
