//! A log on disk. Whatever is written to it is cleaned and redacted on the way.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use crate::redaction::Redactor;
use crate::text::{Ends, clean};

/// The one way to save a log. A failed write does not stop the work that is being logged:
/// [`finish`](Self::finish) reports it.
pub struct LogFile<W: Write = File> {
    file: BufWriter<W>,
    redactor: Redactor,
    /// How many more bytes go straight to the file.
    head_room: usize,
    /// Not yet redacted, since most of a flood passes through here and is dropped.
    tail: Ends,
    error: Option<io::Error>,
}

impl<W: Write> LogFile<W> {
    /// A log that keeps everything.
    pub fn new(file: W) -> Self {
        Self {
            file: BufWriter::new(file),
            redactor: Redactor::default(),
            head_room: usize::MAX,
            tail: Ends::new(0, 0),
            error: None,
        }
    }

    /// Keeps only the first `head` and the last `tail` bytes, and counts those between them.
    #[must_use]
    pub fn keep_ends(self, head: usize, tail: usize) -> Self {
        Self { head_room: head, tail: Ends::new(0, tail), ..self }
    }

    /// Adds a line, which is given without its line end.
    pub fn line(&mut self, line: &str) {
        if self.head_room > 0 {
            self.write(line, "\n");
        } else {
            self.tail.push_line(line);
        }
    }

    /// Adds whole lines, each with its line end.
    pub fn lines(&mut self, lines: &str) {
        if self.head_room > 0 {
            self.write(lines, "");
        } else {
            self.tail.push(lines.as_bytes());
        }
    }

    /// Lets a reader of the file see what has come so far.
    pub fn flush(&mut self) {
        let flushed = self.file.flush();
        self.keep_first_error(flushed);
    }

    pub fn finish(mut self) -> io::Result<()> {
        let tail = self.tail.text();
        self.write(&tail, "");
        self.flush();
        self.error.map_or(Ok(()), Err)
    }

    fn write(&mut self, text: &str, line_end: &str) {
        self.head_room = self.head_room.saturating_sub(text.len() + line_end.len());
        let written = write!(self.file, "{}{line_end}", self.redactor.text(&clean(text)));
        self.keep_first_error(written);
    }

    fn keep_first_error(&mut self, result: io::Result<()>) {
        if let Err(error) = result {
            self.error.get_or_insert(error);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_are_cleaned_and_redacted() {
        let mut saved = Vec::new();
        let mut log = LogFile::new(&mut saved).keep_ends(10, 30);
        log.line("\x1b[31mDB_PASSWORD=hunter2");
        log.lines(&"the middle\n".repeat(9));
        log.line("DB_PASSWORD=swordfish");
        log.finish().unwrap();
        let expected = "DB_PASSWORD=[redacted]\n[99 bytes not kept]\nDB_PASSWORD=[redacted]\n";
        assert_eq!(String::from_utf8(saved).unwrap(), expected);
    }

    #[test]
    fn a_failed_write_is_reported_at_the_end() {
        let mut too_small = [0; 4];
        let mut log = LogFile::new(&mut too_small[..]);
        log.line("more than four bytes");
        assert!(log.finish().is_err());
    }
}
