//! Streams transcripts, which are JSON lines, in bounded memory.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use curbs::{encoding, files};
use jiff::Timestamp;
use memchr::memmem;
use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};

use super::tally::{Call, Tally};

const MAX_LINE: u64 = 16 << 20;
/// A command is ranked by its start, and the rest is a script or a here-document.
const MAX_COMMAND: usize = 32 << 10;
/// Calls that wait for their result. More than this are never in flight at once.
const MAX_PENDING: usize = 256;
const MAX_REMEMBERED: usize = 400_000;

pub struct Reader<'a> {
    root: &'a Path,
    since: Timestamp,
    /// The file in which each call was first seen. A forked session begins with a copy of another.
    first_seen: HashMap<u64, usize>,
    file: usize,
    pending: VecDeque<(String, Call)>,
    pub tally: Tally,
    pub sessions: usize,
    pub unreadable_lines: u64,
    pub unreadable_files: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(root: &'a Path, since: Timestamp) -> Self {
        let (first_seen, pending, tally, unreadable_files) = Default::default();
        Self { root, since, first_seen, file: 0, pending, tally, sessions: 0, unreadable_lines: 0, unreadable_files }
    }

    pub fn root(&self) -> &'a Path {
        self.root
    }

    /// Whether a session that started in `dir` belongs to the project.
    pub fn is_ours(&self, dir: &Path) -> bool {
        dir.starts_with(self.root) || files::resolve(dir).is_ok_and(|real| real.starts_with(self.root))
    }

    /// The transcripts in `dir` and below that have changed in the period.
    pub fn files_below(&mut self, dir: &Path) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for entry in dir.read_dir().into_iter().flatten().flatten() {
            let (path, changed) = (entry.path(), entry.path().metadata().and_then(|file| file.modified()));
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                found.extend(self.files_below(&path));
            } else if changed.is_ok_and(|time| Timestamp::try_from(time).is_ok_and(|time| time < self.since)) {
                continue;
            } else if path.extension().is_some_and(|extension| extension == "jsonl") {
                found.push(path);
            } else if path.to_string_lossy().contains(".jsonl.") {
                self.unreadable_files.push(format!("{}: it is compressed", path.display()));
            }
        }
        found.sort();
        found
    }

    /// Hands `each` the lines of one transcript, until it breaks off.
    pub fn read(&mut self, path: &Path, each: impl FnMut(&mut Self, &[u8]) -> ControlFlow<()>) {
        let before = self.tally.calls;
        self.file += 1;
        if let Err(error) = self.stream(path, each) {
            self.unreadable_files.push(format!("{}: {error:#}", path.display()));
        }
        while let Some((_, call)) = self.pending.pop_front() {
            self.tally.add(&call);
        }
        self.sessions += usize::from(self.tally.calls > before);
    }

    fn stream(&mut self, path: &Path, mut each: impl FnMut(&mut Self, &[u8]) -> ControlFlow<()>) -> Result<()> {
        let mut file = BufReader::with_capacity(1 << 16, files::open(path)?.context("it is gone")?);
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            if file.by_ref().take(MAX_LINE).read_until(b'\n', &mut buffer)? == 0 {
                return Ok(());
            }
            let line = encoding::bytes_without_mark(&buffer).trim_ascii();
            if buffer.len() as u64 == MAX_LINE && !buffer.ends_with(b"\n") {
                file.skip_until(b'\n')?;
                self.unreadable_lines += 1;
            } else if !(line.starts_with(b"{") && line.ends_with(b"}")) {
                self.unreadable_lines += u64::from(!line.is_empty());
            } else if each(self, line).is_break() {
                return Ok(());
            }
        }
    }

    /// A line of a known shape. One that is sound JSON of another shape is skipped without remark.
    pub fn parse<'l, T: Deserialize<'l>>(&mut self, line: &'l [u8]) -> Option<T> {
        let error = match serde_json::from_slice(line) {
            Ok(parsed) => return Some(parsed),
            Err(error) => error,
        };
        self.unreadable_lines += u64::from(!error.is_data());
        None
    }

    /// Whether a call falls in the period, and is not a copy of one that `identity` has named before.
    pub fn is_new(&mut self, time: Option<&str>, identity: Option<impl Hash>) -> bool {
        if time.and_then(|time| time.parse::<Timestamp>().ok()).is_some_and(|time| time < self.since) {
            return false;
        }
        let Some(hash) = identity.map(|identity| self.first_seen.hasher().hash_one(identity)) else { return true };
        if self.first_seen.len() < MAX_REMEMBERED {
            self.first_seen.entry(hash).or_insert(self.file);
        }
        self.first_seen.get(&hash).is_none_or(|file| *file == self.file)
    }

    /// Holds a call until its result comes. If none does, it counts as it is.
    pub fn begin(&mut self, id: String, mut call: Call) {
        call.command.truncate(call.command.floor_char_boundary(MAX_COMMAND));
        call.command.shrink_to_fit();
        self.pending.push_back((id, call));
        if self.pending.len() > MAX_PENDING
            && let Some((_, oldest)) = self.pending.pop_front()
        {
            self.tally.add(&oldest);
        }
    }

    /// Takes back the latest waiting call that `wanted` accepts, given its id.
    pub fn take(&mut self, wanted: impl Fn(&str, &Call) -> bool) -> Option<Call> {
        let at = self.pending.iter().rposition(|(id, call)| wanted(id, call))?;
        self.pending.remove(at).map(|(_, call)| call)
    }
}

pub fn contains(line: &[u8], text: &str) -> bool {
    memmem::find(line, text.as_bytes()).is_some()
}

/// The length of a string, or of the texts in a list of blocks. The text itself is never kept.
#[derive(Clone, Copy, Default)]
pub struct Size(pub u64);

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // As bytes, because an agent that cuts output short may leave half a surrogate pair.
        deserializer.deserialize_bytes(Size(0))
    }
}

impl<'de> Visitor<'de> for Size {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a list of blocks")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(bytes.len() as u64))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut blocks: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        struct Block {
            text: Option<Size>,
        }
        while let Some(Block { text }) = blocks.next_element()? {
            self.0 += text.unwrap_or_default().0;
        }
        Ok(self)
    }
}
