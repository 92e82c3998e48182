//! `fetch-ci excerpt`: the extractor alone.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use curbs::cli::fetch_ci;
use curbs::failures::excerpt::{Baseline, Clues, Excerpt, Log};
use curbs::output::{Output, Page, Report, defuse, fit};
use curbs::policy::Policy;
use curbs::{Error, Exit, files};
use serde::Serialize;

const STDIN: &str = "-";

#[derive(Serialize)]
struct ExcerptReport(Excerpt);

pub fn run(request: &fetch_ci::Excerpt, policy: &Policy, output: Output) -> Result<Exit> {
    let both_piped = request.file == Path::new(STDIN) && request.green.as_deref() == Some(Path::new(STDIN));
    ensure!(!both_piped, Error::usage("only one of the two logs can come from standard input"));
    let red = open(policy, &request.file)?;
    let green = request.green.as_deref().map(|path| anyhow::Ok(Baseline::read(open(policy, path)?)?)).transpose()?;
    let budget = output.budget();
    let log = Log::read(red, budget).with_context(|| format!("cannot read {}", request.file.display()))?;
    let ranking = log.rank(&Clues { green, window: None }, budget);
    let within = |size| ExcerptReport(ranking.excerpt(size));
    output.print(&within(fit::largest(budget, &|size| output.size(&within(size)) <= budget)))
}

fn open(policy: &Policy, path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new(STDIN) {
        return Ok(Box::new(std::io::stdin()));
    }
    let permitted = policy.permit_path(path).map_err(|refusal| {
        if is_only_out_of_scope(policy, path) {
            return Error::flatten(&refusal).hint("give a log from elsewhere on standard input, as `-`").into();
        }
        refusal
    })?;
    let file = files::open(permitted.path())?;
    Ok(Box::new(file.ok_or_else(|| Error::usage(format!("{}: no such file", path.display())))?))
}

/// Whether nothing is wrong with a file but where it lies. A secret must not be piped in either.
fn is_only_out_of_scope(policy: &Policy, path: &Path) -> bool {
    let secrets = policy.secret_paths();
    files::resolve(&policy.project().dir().join(path))
        .is_ok_and(|real| !policy.in_scope(&real) && !secrets.is_secret(path) && !secrets.is_secret(&real))
}

impl Report for ExcerptReport {
    fn render(&self, page: &mut Page) {
        let Self(Excerpt { lines, total_lines, complete }) = self;
        match (lines.len(), complete) {
            (0, true) => page.line("the log is empty"),
            (0, false) => {}
            _ => page.line(defuse(&self.0.to_string())),
        }
        if !complete {
            let left_out = total_lines - lines.len();
            let how_much = if left_out > 0 {
                format!("{left_out} of {total_lines} lines")
            } else {
                "the ends of long lines".into()
            };
            page.cut(how_much, self.whole());
        }
    }

    fn exit(&self) -> Exit {
        if self.0.lines.is_empty() && self.0.complete { Exit::No } else { Exit::Done }
    }
}
