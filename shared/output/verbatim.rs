//! Streams bytes that another program will read, changed only by redaction and, under GitHub Actions, by defusing.

use anyhow::Result;

use super::colour::{self, GitPatches};
use super::streams;
use crate::redaction::Redactor;
use crate::text::defuse;

const FLUSH_AT: usize = 1 << 15;

/// Passes whole lines to stdout until the budget is spent.
pub struct Verbatim {
    budget: usize,
    redactor: Redactor,
    partial: Vec<u8>,
    ready: Vec<u8>,
    written: Written,
    is_defused: bool,
    /// Set if patches are to be coloured.
    patches: Option<GitPatches>,
}

/// What became of the bytes. The caller owes the reader a notice for any that differ or are missing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Written {
    pub bytes: usize,
    /// Secrets that were replaced.
    pub redacted: usize,
    /// Bytes that were offered after the budget ran out.
    pub left_out: usize,
    /// The lines, or records ending in NUL, among those bytes.
    pub lines_left_out: usize,
    /// The reader closed the pipe.
    pub closed: bool,
}

impl Verbatim {
    /// `budget` is the most bytes to write.
    pub fn new(budget: usize) -> Self {
        Self {
            budget,
            redactor: Redactor::default(),
            partial: Vec::new(),
            ready: Vec::new(),
            written: Written::default(),
            is_defused: false,
            patches: None,
        }
    }

    /// Colours the lines of git's patches from now on, on a terminal.
    #[doc(hidden)]
    pub fn colour_patches(&mut self) {
        self.patches = Some(GitPatches::default());
    }

    /// Takes the next chunk, and says whether more would be shown.
    pub fn write(&mut self, chunk: &[u8]) -> Result<bool> {
        // No secret spans a NUL, so output that has no newlines need not be held whole.
        let end = memchr::memrchr(b'\n', chunk).or_else(|| memchr::memrchr(0, chunk));
        let (lines, rest) = chunk.split_at(end.map_or(0, |end| end + 1));
        if !lines.is_empty() {
            self.partial.extend_from_slice(lines);
            self.admit_partial();
        }
        self.partial.extend_from_slice(rest);
        if self.ready.len() >= FLUSH_AT {
            self.flush()?;
        }
        Ok(self.written.left_out == 0 && !self.written.closed)
    }

    /// The account so far.
    pub fn written(&self) -> Written {
        Written { redacted: self.redactor.found(), ..self.written }
    }

    pub fn finish(self) -> Result<Written> {
        self.finish_and_tell().map(|(written, _)| written)
    }

    /// Like [`finish`](Self::finish), and also says whether a GitHub Actions command was broken up.
    #[doc(hidden)]
    pub fn finish_and_tell(mut self) -> Result<(Written, bool)> {
        self.admit_partial();
        self.flush()?;
        Ok((self.written(), self.is_defused))
    }

    /// Ends output that is read as text with notices, which are also seen past a pipe.
    pub fn append_notices(notices: &[String]) -> Result<()> {
        for notice in notices {
            streams::out(format!("{}\n", streams::prepare(notice)).as_bytes())?;
        }
        streams::repeat_past_pipe(notices);
        Ok(())
    }

    fn admit_partial(&mut self) {
        let mut lines = self.redactor.bytes(&self.partial);
        if *streams::IN_ACTIONS {
            let harmless = defuse_bytes(&lines);
            self.is_defused |= harmless != *lines;
            lines = harmless.into();
        }
        let room = if self.written.left_out == 0 { self.budget - self.written.bytes } else { 0 };
        let end = match lines.get(..room) {
            Some(start) if room < lines.len() => memchr::memrchr2(b'\n', 0, start).map_or(0, |end| end + 1),
            _ => lines.len(),
        };
        self.ready.extend_from_slice(&lines[..end]);
        self.written.bytes += end;
        self.written.left_out += lines.len() - end;
        self.written.lines_left_out += lines[end..].split_inclusive(|byte| b"\n\0".contains(byte)).count();
        self.partial.clear();
    }

    fn flush(&mut self) -> Result<()> {
        if let Some(patches) = &mut self.patches {
            colour::paint(&mut self.ready, |line| patches.colour(line));
        }
        self.written.closed |= !streams::out(&self.ready)?;
        self.ready.clear();
        Ok(())
    }
}

/// The runner also starts a new line after a carriage return, and skips a byte-order mark.
fn defuse_bytes(bytes: &[u8]) -> Vec<u8> {
    let mut harmless = Vec::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        harmless.extend(chunk.valid().split_inclusive(['\r', '\u{feff}']).flat_map(|line| defuse(line).into_bytes()));
        harmless.extend_from_slice(chunk.invalid());
    }
    harmless
}
