//! Keeps the two ends of a text of any length.

use std::collections::VecDeque;

/// The first and last bytes of a stream, in bounded memory.
#[derive(Clone, Debug)]
pub struct Ends {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    head_limit: usize,
    tail_limit: usize,
    dropped: usize,
    line_ends: usize,
}

/// Room enough for one failure.
impl Default for Ends {
    fn default() -> Self {
        Self::new(8 << 10, 16 << 10)
    }
}

impl Ends {
    pub fn new(head_limit: usize, tail_limit: usize) -> Self {
        Self { head: Vec::new(), tail: VecDeque::new(), head_limit, tail_limit, dropped: 0, line_ends: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.line_ends += memchr::memchr_iter(b'\n', bytes).count();
        let (first, rest) = bytes.split_at(bytes.len().min(self.head_limit - self.head.len()));
        self.head.extend_from_slice(first);
        let (skipped, last) = rest.split_at(rest.len().saturating_sub(self.tail_limit));
        let excess = (self.tail.len() + last.len()).saturating_sub(self.tail_limit);
        self.tail.drain(..excess);
        self.tail.extend(last);
        self.dropped += skipped.len() + excess;
    }

    pub fn push_line(&mut self, line: &str) {
        self.push(line.as_bytes());
        self.push(b"\n");
    }

    /// The whole lines at the start, how many lines are missing, and the whole lines at the end.
    /// Each end has at most `limit` lines.
    #[doc(hidden)]
    pub fn whole_lines(&self, limit: usize) -> (Vec<String>, usize, Vec<String>) {
        let (front, back) = self.tail.as_slices();
        let kept = [&self.head, front, back].concat();
        let (mut head, mut tail) = (&kept[..], &kept[..]);
        if self.dropped > 0 {
            (head, tail) = kept.split_at(self.head.len());
            head = &head[..memchr::memrchr(b'\n', head).map_or(0, |end| end + 1)];
            tail = &tail[memchr::memchr(b'\n', tail).map_or(tail.len(), |end| end + 1)..];
        }
        let first: Vec<_> = String::from_utf8_lossy(head).lines().take(limit).map(String::from).collect();
        let later = self.line_ends.saturating_sub(first.len());
        let mut last: Vec<_> =
            String::from_utf8_lossy(tail).lines().rev().take(limit.min(later)).map(String::from).collect();
        last.reverse();
        (first, later - last.len(), last)
    }

    /// The text, with a line that counts what is missing from its middle.
    pub fn text(&self) -> String {
        let (front, back) = self.tail.as_slices();
        if self.dropped == 0 {
            return String::from_utf8_lossy(&[&self.head, front, back].concat()).into_owned();
        }
        // Part of a secret matches no pattern. So the words that were cut go too, and so do lines
        // that could be the rest of a private key.
        let tail = [front, back].concat();
        let head_end = self.head.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
        let mut lines = tail.split_inclusive(|&byte| byte == b'\n');
        let cut_line = lines.next().unwrap_or_default();
        let tail_start = if cut_line.len() == tail.len() {
            tail.iter().position(u8::is_ascii_whitespace).unwrap_or(tail.len())
        } else {
            cut_line.len() + lines.take_while(|line| is_base64(line.trim_ascii())).map(<[u8]>::len).sum::<usize>()
        };
        let missing = self.dropped + self.head.len() - head_end + tail_start;
        let (head, tail) = (&self.head[..head_end], &tail[tail_start..]);
        let gap = format!("{}[{missing} bytes not kept]\n", if head.is_empty() { "" } else { "\n" });
        String::from_utf8_lossy(&[head, gap.as_bytes(), tail].concat()).into_owned()
    }
}

fn is_base64(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_whole_or_counted() {
        let lines_of = |head, tail, limit| {
            let mut ends = Ends::new(head, tail);
            ["one", "two", "three", "four", "five"].iter().for_each(|line| ends.push_line(line));
            let (first, missing, last) = ends.whole_lines(limit);
            format!("{} [{missing}] {}", first.join(" "), last.join(" "))
        };
        assert_eq!(lines_of(6, 8, 9), "one [3] five");
        assert_eq!(lines_of(6, 99, 9), "one two three four five [0] ");
        assert_eq!(lines_of(6, 99, 2), "one two [1] four five");
    }

    #[test]
    fn the_middle_is_counted_and_no_word_is_split() {
        let text = b"first second third\nfourth line\nQUJD\nthe end\n";
        for size in 1..text.len() {
            let (mut short, mut roomy) = (Ends::new(9, 17), Ends::new(9, 99));
            for chunk in text.chunks(size) {
                short.push(chunk);
                roomy.push(chunk);
            }
            assert_eq!(short.text(), "first\n[31 bytes not kept]\nthe end\n");
            assert_eq!(roomy.text().as_bytes(), text);
        }
    }
}
