//! Reads Go's coverage profile.

use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::Result;
use curbs::files;

use super::folder_of;
use crate::tally::Tally;

pub fn read(path: &Path, module: &str, tally: &mut Tally) -> Result<()> {
    let Some(profile) = files::open(path)? else { return Ok(()) };
    for line in BufReader::new(profile).lines() {
        if let Some((file, first, last, has_run)) = block(&line?)
            && let Some(file) = tally.in_project(folder_of(file, module))
        {
            tally.covered.add(&file, (first..=last).map(|line| (line, has_run)));
        }
    }
    Ok(())
}

/// Splits `example.com/shop/cart.go:3.20,5.2 1 0`, whose last number is how often the block ran.
fn block(line: &str) -> Option<(&str, u32, u32, bool)> {
    /// No block is this long, and a profile is a file that the tests can write.
    const MAX_LINES: u32 = 100_000;
    let (file, rest) = line.rsplit_once(':')?;
    let [first, _, last, _, statements, count] = rest.split(['.', ',', ' ']).collect::<Vec<_>>()[..] else {
        return None;
    };
    let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
    (statements != "0" && last.saturating_sub(first) < MAX_LINES).then_some((file, first, last, count != "0"))
}
