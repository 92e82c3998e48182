//! What the last snapshot saw, so that an unchanged tree costs one `lstat` for each entry and nothing else.
//!
//! The file has a line of JSON about the repositories, then records, then a line that names the snapshot.
//! It is only a cache: without it, the next snapshot reads every file.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io, thread};

use anyhow::Result;
use curbs::policy::undo::Settings;

use super::repositories::Held;
use crate::undo::folder::{Folder, Status};
use crate::undo::node::{Id, Node};
use crate::undo::store::Store;

const FILE: &str = "cache";
const FORMAT: &str = "1";
/// Below this many records, starting a thread costs more than it saves.
const RECORDS_FOR_A_THREAD: usize = 1000;
const MAX_THREADS: usize = 8;

/// A digest of an entry's status, which changes whenever the entry does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature(pub u64);

impl Signature {
    /// Matches no entry, so that the next snapshot looks again.
    pub const UNKNOWN: Self = Self(0);
    /// Matches any entry.
    pub const ANY: Self = Self(1);
    const ABSENT: Self = Self(2);

    pub fn of(status: &Status) -> Self {
        let mut hasher = DefaultHasher::new();
        let ((changed, changed_ns), (modified, modified_ns)) = (status.changed(), status.modified());
        let times = [changed, changed_ns, modified, modified_ns].map(i64::cast_unsigned);
        (times, status.inode(), status.size(), status.permissions()).hash(&mut hasher);
        Self(hasher.finish())
    }

    fn of_result(status: &io::Result<Status>) -> Self {
        status.as_ref().map_or(Self::ABSENT, Self::of)
    }
}

pub struct Record<'a> {
    /// From the top of the project, or absolute for a file in a git directory.
    pub path: &'a OsStr,
    pub signature: Signature,
    pub node: Node,
}

/// The records of a snapshot that is being taken.
pub struct Records {
    bytes: Vec<u8>,
    pub count: usize,
    /// When the snapshot began, in nanoseconds.
    started: i128,
}

impl Records {
    pub fn new() -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self { bytes: Vec::new(), count: 0, started: now.as_nanos().cast_signed() }
    }

    /// File systems keep time in ticks. An entry that changed in this tick can change again and look the same.
    pub fn signature(&self, status: &Status) -> Signature {
        const SECOND: i128 = 1_000_000_000;
        let (seconds, nanoseconds) = status.changed();
        let tick = if nanoseconds == 0 { 2 * SECOND } else { SECOND / 50 };
        let is_settled = i128::from(seconds) * SECOND + i128::from(nanoseconds) + tick < self.started;
        if is_settled { Signature::of(status) } else { Signature::UNKNOWN }
    }

    pub fn push(&mut self, path: &Path, signature: Signature, node: Node) {
        let (signature, mode) = (signature.0.to_le_bytes(), node.mode.to_le_bytes());
        for part in [&signature[..], &mode, &node.id, path.as_os_str().as_bytes(), b"\0"] {
            self.bytes.extend_from_slice(part);
        }
        self.count += 1;
    }

    /// Notes a path that the snapshot depends on, whether or not it exists, and gives its signature.
    pub fn watch(&mut self, path: &Path, status: &io::Result<Status>) -> Signature {
        let signature = status.as_ref().map_or(Signature::ABSENT, |status| self.signature(status));
        self.push(path, signature, Node { mode: 0, id: Id::default() });
        signature
    }

    /// Has the next snapshot look again, even if no entry changes.
    pub fn look_again(&mut self) {
        self.push(Path::new(".git/"), Signature::UNKNOWN, Node { mode: 0, id: Id::default() });
    }
}

#[derive(Default)]
pub struct Cache {
    summary: String,
    /// The JSON line, then the records.
    rest: Vec<u8>,
}

impl Cache {
    /// One that is missing, cut short or of another format is empty.
    pub fn load(store: &Store) -> Self {
        Self::parse(fs::read(store.folder().join(FILE)).unwrap_or_default()).unwrap_or_default()
    }

    fn parse(mut bytes: Vec<u8>) -> Option<Self> {
        // The last line also gives the size of the rest, which shows that the file is whole.
        let start = memchr::memrchr(b'\n', &bytes)?;
        let summary = String::from_utf8(bytes.split_off(start + 1)).ok()?;
        bytes.pop();
        summary.ends_with(&format!(" {} {FORMAT}", bytes.len())).then_some(Self { summary, rest: bytes })
    }

    pub fn save(store: &Store, id: &str, settings: Settings, repositories: &[Held], records: Records) -> Result<Self> {
        let mut bytes = serde_json::to_vec(repositories)?;
        bytes.push(b'\n');
        bytes.extend_from_slice(&records.bytes);
        let summary = format!("\n{id} {} {} {FORMAT}", settings.max_file(), bytes.len());
        bytes.extend_from_slice(summary.as_bytes());
        store.write(FILE, &bytes)?;
        Ok(Self::parse(bytes).unwrap_or_default())
    }

    pub fn snapshot(&self) -> Option<String> {
        self.summary.split_once(' ').map(|(id, _)| id.into())
    }

    pub fn repositories(&self) -> Vec<Held> {
        serde_json::from_slice(self.parts().0).unwrap_or_default()
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut rest = self.parts().1;
        std::iter::from_fn(move || {
            let (signature, after) = rest.split_first_chunk()?;
            let (mode, after) = after.split_first_chunk()?;
            let (id, after) = after.split_first_chunk()?;
            let end = memchr::memchr(0, after)?;
            rest = &after[end + 1..];
            let (signature, node) =
                (Signature(u64::from_le_bytes(*signature)), Node { mode: u32::from_le_bytes(*mode), id: *id });
            Some(Record { path: OsStr::from_bytes(&after[..end]), signature, node })
        })
    }

    fn parts(&self) -> (&[u8], &[u8]) {
        memchr::memchr(b'\n', &self.rest).map_or((&[][..], &[][..]), |end| (&self.rest[..end], &self.rest[end + 1..]))
    }

    /// The last snapshot, if it still shows the project. A folder's own status changes when an entry
    /// comes or goes, so no folder is listed.
    pub fn snapshot_if_unchanged(&self, top: &Folder, settings: Settings) -> Option<String> {
        if self.summary.split(' ').nth(1)? != settings.max_file().to_string() {
            return None;
        }
        let records: Vec<_> = self.records().filter(|record| record.signature != Signature::ANY).collect();
        let all_match = |records: &[Record]| {
            records.iter().all(|record| Signature::of_result(&top.status(record.path)) == record.signature)
        };
        let is_unchanged = match (records.len() / RECORDS_FOR_A_THREAD).min(MAX_THREADS) {
            0 | 1 => all_match(&records),
            wanted => thread::scope(|scope| {
                let threads = wanted.min(thread::available_parallelism().map_or(1, usize::from));
                let mut shares = records.chunks(records.len().div_ceil(threads));
                let own = shares.next().unwrap_or_default();
                let others: Vec<_> = shares.map(|share| scope.spawn(move || all_match(share))).collect();
                all_match(own) && others.into_iter().all(|other| other.join().unwrap_or(false))
            }),
        };
        self.snapshot().filter(|_| is_unchanged)
    }
}
