//! Keeps the parts of a log that can matter, in bounded memory.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};

use super::{signals, tidy};

/// The start of a log, which says what was checked out.
const HEAD_BYTES: usize = 128 << 10;
/// The end of a log, which is kept whatever is in it.
const TAIL_BYTES: usize = 3 << 20;
/// Of the part between, this much around the first new errors, and as much around the last.
const ERROR_BYTES: usize = 1 << 20;
/// Ranking takes memory for each line, so a line counts as this many bytes more than it has.
const LINE_COST: usize = 24;
const MAX_SHAPES: usize = 200_000;

struct Block {
    first_line: usize,
    text: String,
    cost: usize,
}

/// Blocks in the log's order, and their size.
#[derive(Default)]
struct Blocks {
    queue: VecDeque<Block>,
    bytes: usize,
}

impl Blocks {
    fn push(&mut self, block: Block) {
        self.bytes += block.cost;
        self.queue.push_back(block);
    }

    fn pop_above(&mut self, limit: usize) -> Option<Block> {
        if self.bytes <= limit {
            return None;
        }
        let block = self.queue.pop_front()?;
        self.bytes -= block.cost;
        Some(block)
    }
}

/// A tidied log: all of a small one, and of a large one its two ends and the surroundings of errors.
pub struct Log {
    early: Blocks,
    late: Blocks,
    tail: Blocks,
    tail_limit: usize,
    /// The shapes of the errors that have left the tail, so that a recurring one holds no more room.
    seen: HashSet<u64>,
    /// The block that last left the tail, if it was dropped: it may yet precede an error.
    before: Option<Block>,
    after_error: bool,
    lines: usize,
}

impl Log {
    /// A log from which excerpts of up to `budget` bytes will be taken.
    pub fn new(budget: usize) -> Self {
        let (early, late, tail, seen) = Default::default();
        let tail_limit = TAIL_BYTES.max(budget);
        Self { early, late, tail, tail_limit, seen, before: None, after_error: false, lines: 0 }
    }

    /// Tidies and keeps a raw log.
    pub fn read(raw: impl Read, budget: usize) -> io::Result<Self> {
        let mut log = Self::new(budget);
        tidy(raw, |block| log.push(block))?;
        Ok(log)
    }

    /// Adds a block from [`tidy`].
    pub fn push(&mut self, text: &str) {
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.tail.push(Block {
            first_line: self.lines + 1,
            text: text.to_owned(),
            cost: text.len() + LINE_COST * lines,
        });
        self.lines += lines;
        while let Some(block) = self.tail.pop_above(self.tail_limit) {
            self.keep_or_drop(block);
        }
    }

    pub fn total_lines(&self) -> usize {
        self.lines
    }

    /// The lines that were kept, each with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let blocks = self.early.queue.iter().chain(&self.late.queue).chain(&self.before).chain(&self.tail.queue);
        blocks.flat_map(|block| (block.first_line..).zip(block.text.lines()))
    }

    fn keep_or_drop(&mut self, block: Block) {
        if self.seen.len() > MAX_SHAPES {
            self.seen.clear();
        }
        let known = self.seen.len();
        self.seen.extend(signals::error_lines(&block.text).map(signals::shape));
        let error = self.seen.len() > known;
        if error || self.after_error || self.early.bytes < HEAD_BYTES {
            for block in self.before.take().into_iter().chain([block]) {
                if self.early.bytes < ERROR_BYTES {
                    self.early.push(block);
                } else {
                    self.late.push(block);
                }
            }
            while self.late.pop_above(ERROR_BYTES).is_some() {}
        } else {
            self.before = Some(block);
        }
        self.after_error = error;
    }
}
