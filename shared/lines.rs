//! Splits a stream into lines in bounded memory.

use std::io::{self, ErrorKind, Read};

/// Gathers chunks into lines. A line over the limit is clipped, and ends by saying so.
pub struct Lines {
    partial: Vec<u8>,
    clipped: usize,
    limit: usize,
}

impl Lines {
    /// `limit` is the most bytes kept of one line.
    pub fn new(limit: usize) -> Self {
        Self { partial: Vec::new(), clipped: 0, limit }
    }

    /// Calls `each` with every line that `chunk` completes, without its `\n`.
    pub fn feed(&mut self, mut chunk: &[u8], mut each: impl FnMut(&[u8])) {
        while let Some(end) = memchr::memchr(b'\n', chunk) {
            if self.partial.is_empty() && end <= self.limit {
                each(&chunk[..end]);
            } else {
                self.hold(&chunk[..end]);
                self.release(&mut each);
            }
            chunk = &chunk[end + 1..];
        }
        self.hold(chunk);
    }

    /// The line that has begun but not ended.
    pub fn partial(&self) -> &[u8] {
        &self.partial
    }

    /// Calls `each` with the last line, if the stream ended without a newline.
    pub fn finish(&mut self, each: impl FnMut(&[u8])) {
        if !self.partial.is_empty() {
            self.release(each);
        }
    }

    /// Calls `each` with every line of `reader`.
    pub fn read(mut self, mut reader: impl Read, mut each: impl FnMut(&[u8])) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match reader.read(&mut buffer) {
                Ok(0) => break,
                Ok(count) => self.feed(&buffer[..count], &mut each),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.finish(each);
        Ok(())
    }

    fn hold(&mut self, bytes: &[u8]) {
        let kept = bytes.len().min(self.limit - self.partial.len());
        self.partial.extend_from_slice(&bytes[..kept]);
        self.clipped += bytes.len() - kept;
    }

    fn release(&mut self, mut each: impl FnMut(&[u8])) {
        if self.clipped > 0 {
            // The start of a secret matches no pattern, so the word that was cut goes too.
            const LONGEST_SECRET: usize = 2048;
            let word = self.partial.iter().rev().take_while(|byte| !byte.is_ascii_whitespace());
            let word = word.take(LONGEST_SECRET).count();
            self.partial.truncate(self.partial.len() - word);
            self.partial.extend(format!("[{} more bytes on this line]", self.clipped + word).bytes());
        }
        each(&self.partial);
        self.partial.clear();
        self.clipped = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunk_boundaries_do_not_matter() {
        let stream = b"one\n\nkeep this half-a-secret\nlast";
        for size in 1..stream.len() {
            let (mut lines, mut seen) = (Lines::new(14), Vec::new());
            let mut each = |line: &[u8]| seen.push(String::from_utf8_lossy(line).into_owned());
            stream.chunks(size).for_each(|chunk| lines.feed(chunk, &mut each));
            lines.finish(each);
            assert_eq!(seen, ["one", "", "keep this [13 more bytes on this line]", "last"]);
        }
    }
}
