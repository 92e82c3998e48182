//! Python's unittest, through a main program of ours.

use std::path::Path;

use anyhow::Result;

use super::{Definition, Language, Picks, events, python, read};
use crate::job::TestJob;

pub const DEFINITION: Definition =
    Definition { language: Language::Python, detect, picks: Some(Picks::TestsOnly), run };

/// unittest passes over plain test functions in silence, so one of those means pytest.
fn detect(dir: &Path) -> bool {
    let sources: Vec<_> = python::test_files(dir).iter().map(|file| read(file)).collect();
    let needs_pytest = |source: &String| {
        let has_bare_class = source.lines().any(|line| line.starts_with("class Test") && !line.contains('('));
        has_bare_class
            || ["pytest", "\ndef test", "\nasync def test"].iter().any(|sign| format!("\n{source}").contains(sign))
    };
    sources.iter().any(|source| source.contains("unittest"))
        && !sources.iter().any(needs_pytest)
        && !python::mentions_pytest(dir)
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let main = python::write_reporter(job, "curbs_unittest.py", include_str!("reporters/curbs_unittest.py"))?;
    // unittest imports and calls whatever a dotted name leads to. Ours only filters what it discovers.
    let spawn = python::interpreter(job, None)?.args(["-X", "faulthandler", &main]);
    let (finish, is_whole) = events::run(job, spawn, true)?;
    job.conclude("unittest", &finish, is_whole);
    Ok(())
}
