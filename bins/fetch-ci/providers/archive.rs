//! Finds JUnit reports in an artifact. Nothing is unpacked to disk.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use curbs::encoding;
use curbs::failures::Failure;
use curbs::failures::junit::{self, NotJunit, Outcome};
use flate2::read::MultiGzDecoder;

pub const MAX_ARCHIVE_BYTES: u64 = 32 << 20;
const MAX_UNPACKED_BYTES: u64 = 128 << 20;
const MAX_ENTRIES: usize = 10_000;
const MAX_FAILURES: usize = 2000;
/// A tarball in a zip is usual; anything deeper is not opened.
const MAX_DEPTH: usize = 3;

/// Adds the failed tests in `artifact` to `failures`. After an error, those found before it remain.
pub fn failed_tests(artifact: &[u8], failures: &mut Vec<Failure>) -> Result<()> {
    let mut search = Search { failures, bytes_left: MAX_UNPACKED_BYTES, entries: 0, fault: None };
    search.open(artifact, 0)?;
    search.fault.map_or(Ok(()), Err)
}

struct Search<'a> {
    failures: &'a mut Vec<Failure>,
    bytes_left: u64,
    entries: usize,
    /// The first report that would not parse, which does not stop the others from being read.
    fault: Option<anyhow::Error>,
}

impl Search<'_> {
    /// Goes by the first bytes, since an artifact served as a zip may be anything.
    fn open(&mut self, bytes: &[u8], depth: usize) -> Result<()> {
        ensure!(depth <= MAX_DEPTH, "archives are nested more than {MAX_DEPTH} deep");
        if bytes.starts_with(b"PK") {
            let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
            self.count(zip.len())?;
            for index in 0..zip.len() {
                let entry = zip.by_index(index)?;
                if may_hold_reports(entry.name_raw()) {
                    self.unpack(entry, depth)?;
                }
            }
        } else if bytes.starts_with(b"\x1f\x8b") {
            self.unpack(MultiGzDecoder::new(bytes), depth)?;
        } else if bytes.get(257..262) == Some(b"ustar") {
            for entry in tar::Archive::new(bytes).entries()? {
                let entry = entry?;
                self.count(1)?;
                if may_hold_reports(&entry.path_bytes()) {
                    self.unpack(entry, depth)?;
                }
            }
        } else if encoding::bytes_without_mark(bytes).trim_ascii_start().starts_with(b"<") {
            self.report(bytes);
        }
        Ok(())
    }

    fn unpack(&mut self, entry: impl Read, depth: usize) -> Result<()> {
        let mut bytes = Vec::new();
        entry.take(self.bytes_left + 1).read_to_end(&mut bytes)?;
        let left = self.bytes_left.checked_sub(bytes.len() as u64);
        self.bytes_left = left.with_context(|| format!("it unpacks to over {} MB", MAX_UNPACKED_BYTES >> 20))?;
        self.open(&bytes, depth + 1)
    }

    fn count(&mut self, entries: usize) -> Result<()> {
        self.entries += entries;
        ensure!(self.entries <= MAX_ENTRIES, "it has over {MAX_ENTRIES} entries");
        Ok(())
    }

    fn report(&mut self, xml: &[u8]) {
        let read = junit::read(xml, |case| {
            if self.failures.len() < MAX_FAILURES {
                self.failures.extend(case.failure());
            } else if case.outcome == Outcome::Failed {
                self.fault.get_or_insert_with(|| anyhow::anyhow!("over {MAX_FAILURES} tests failed"));
            }
        });
        if let Some(error) = read.err().filter(|error| !error.is::<NotJunit>()) {
            self.fault.get_or_insert(error);
        }
    }
}

fn may_hold_reports(name: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    [".xml", ".junit", ".tar", ".tgz", ".tar.gz", ".xml.gz"].iter().any(|end| name.ends_with(end.as_bytes()))
}
