//! The run's log on disk: cleaned, redacted and of bounded size.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use curbs::failures::Ends;
use curbs::output::{Redactor, clean};

/// Beyond these two ends, the middle of a log is counted and not kept.
const HEAD: usize = 8 << 20;
const TAIL: usize = 2 << 20;

pub struct Log {
    file: BufWriter<File>,
    redactor: Redactor,
    written: usize,
    /// Not yet redacted, since most of a flood passes through here and is dropped.
    tail: Ends,
    error: Option<io::Error>,
}

impl Log {
    pub fn new(file: File) -> Self {
        Self {
            file: BufWriter::new(file),
            redactor: Redactor::default(),
            written: 0,
            tail: Ends::new(0, TAIL),
            error: None,
        }
    }

    pub fn line(&mut self, line: &str) {
        if self.written < HEAD {
            self.write_line(line);
        } else {
            self.tail.push_line(line);
        }
    }

    /// Lets a reader of the file see what has come so far.
    pub fn flush(&mut self) {
        if let Err(error) = self.file.flush() {
            self.error.get_or_insert(error);
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        std::mem::take(&mut self.tail).text().lines().for_each(|line| self.write_line(line));
        self.flush();
        self.error.map_or(Ok(()), Err)
    }

    fn write_line(&mut self, line: &str) {
        self.written += line.len() + 1;
        if let Err(error) = writeln!(self.file, "{}", self.redactor.text(&clean(line))) {
            self.error.get_or_insert(error);
        }
    }
}
