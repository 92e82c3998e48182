//! Reads what Go's tests, race detector and compiler say.

use std::path::Path;

use curbs::failures::{Failure, Frame};

use crate::tally::Tally;

const RACE_START: &str = "WARNING: DATA RACE\n";
const RACE_END: &str = "==================";
const MAX_RACES: usize = 5;

/// What `t.Error`, a race and a panic said. For an example, which has none of them, all that it printed.
pub fn parse(name: &str, output: &str, folder: &str, tally: &Tally) -> Failure {
    let (mut said, mut printed, mut frames, mut is_in_message) = (String::new(), String::new(), Vec::new(), false);
    let start_of_panic = output.find("\npanic: ").or(output.starts_with("panic: ").then_some(0));
    let (before, panic) = output.split_at(start_of_panic.unwrap_or(output.len()));
    for line in before.lines() {
        let logged = split_place(line.trim_start()).filter(|_| line.starts_with("    "));
        is_in_message = logged.is_some() || (is_in_message && line.starts_with("        "));
        if is_in_message {
            let text = logged.as_ref().map_or(line.strip_prefix("      ").unwrap_or(line), |(_, text)| text);
            said += &format!("{text}\n");
        } else {
            printed += &format!("{line}\n");
        }
        frames.extend(logged.filter(|(frame, _)| frame.file != "testing.go").map(|(frame, _)| frame));
    }
    if said.is_empty() && panic.is_empty() {
        return with_races(Failure::parse(name, &printed), output, tally);
    }
    let mut failure = Failure { output: printed, ..Failure::parse(name, &(said + panic)) };
    for Frame { file, line } in frames.into_iter().rev() {
        let frame = Frame { file: Path::new(folder).join(file).display().to_string(), line };
        failure.frames.extend((!failure.frames.contains(&frame)).then_some(frame));
    }
    with_races(failure, output, tally)
}

/// Adds both places of each data race in `output`.
pub fn with_races(mut failure: Failure, output: &str, tally: &Tally) -> Failure {
    let reports = output.split(RACE_START).skip(1).filter_map(|report| report.split(RACE_END).next());
    for report in reports.take(MAX_RACES) {
        // The first two paragraphs are the accesses, such as `Previous write at 0x00c0 by goroutine 8:`.
        let mut accesses = Vec::new();
        for paragraph in report.split("\n\n").take(2) {
            let kind = paragraph.split(" at 0x").next().unwrap_or_default().trim().to_lowercase();
            let mut stack = Failure::parse("", paragraph).frames;
            stack.retain(|frame| tally.in_project(&frame.file).is_some());
            let place =
                stack.first().and_then(|frame| Some(format!("{}:{}", tally.in_project(&frame.file)?, frame.line)));
            accesses.push(format!("{kind} at {}", place.as_deref().unwrap_or("a place outside the project")));
            if failure.frames.is_empty() {
                failure.frames = stack;
            }
        }
        failure.message += &format!("\ndata race: {}", accesses.join(", "));
    }
    failure
}

/// The reason that `t.Skip` gave.
pub fn skip_reason(output: &str) -> &str {
    output.lines().rev().find_map(|line| split_place(line.trim_start())).map_or("", |(_, text)| text)
}

/// Splits `file.go:12: text` or `file.go:12:5: text`.
fn split_place(line: &str) -> Option<(Frame, &str)> {
    let (file, rest) = line.split_once(".go:").filter(|(file, _)| !file.contains(' '))?;
    let (number, rest) = rest.split_once(':')?;
    let text = rest.split_once(':').filter(|(column, _)| column.parse::<u32>().is_ok()).map_or(rest, |(_, text)| text);
    Some((Frame { file: format!("{file}.go"), line: number.parse().ok()? }, text.trim_start()))
}

pub fn build_errors(text: &str, tally: &mut Tally) {
    let mut errors: Vec<Failure> = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with(['#']) && !line.starts_with("FAIL\t")) {
        match (split_place(line), errors.last_mut()) {
            (Some((frame, message)), _) => {
                errors.push(Failure { frames: vec![frame], ..Failure::parse("build", message) })
            }
            (None, Some(last)) => last.message += &format!("\n{line}"),
            (None, None) => errors.push(Failure::parse("build", line)),
        }
    }
    if errors.is_empty() {
        tally.problem("a package would not build");
    }
    errors.into_iter().for_each(|error| tally.error(error));
}
