//! Adds objects to the store, as packs. A file for each object would take several times the time and space.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;

use anyhow::{Context as _, Result, anyhow, ensure};
use flate2::{Compress, Compression, FlushCompress, Status};
use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY, digest};

use crate::undo::deadline::Deadline;
use crate::undo::node::{Id, Node};
use crate::undo::store::Store;

/// How much is gathered in memory before git gets it.
const PACK_SIZE: usize = 16 << 20;

/// The numbers are those of git's pack format.
#[derive(Clone, Copy)]
enum Kind {
    Tree = 2,
    Blob = 3,
}

pub struct Objects<'a> {
    store: &'a Store,
    deadline: Deadline,
    /// What the store is known to have, or is about to get.
    known: HashSet<Id>,
    compressor: Compress,
    pending: Vec<u8>,
    pending_count: u32,
    /// How many more bytes this snapshot may add.
    room: u64,
    /// Why some of what is `known` never reached the store.
    failure: Option<String>,
}

impl<'a> Objects<'a> {
    pub fn new(store: &'a Store, deadline: Deadline, known: HashSet<Id>, room: u64) -> Self {
        let compressor = Compress::new(Compression::fast(), true);
        Self { store, deadline, known, compressor, pending: Vec::new(), pending_count: 0, room, failure: None }
    }

    pub fn blob(&mut self, bytes: &[u8]) -> Result<Id> {
        self.add(Kind::Blob, bytes)
    }

    pub fn tree(&mut self, mut entries: Vec<(OsString, Node)>) -> Result<Id> {
        // Git sorts a folder as if its name ended in a slash.
        entries
            .sort_by_cached_key(|(name, node)| [name.as_bytes(), if node.is_folder() { b"/" } else { b"" }].concat());
        let mut bytes = Vec::new();
        for (name, node) in entries {
            write!(bytes, "{:o} ", node.mode)?;
            bytes.extend_from_slice(name.as_bytes());
            bytes.push(0);
            bytes.extend_from_slice(&node.id);
        }
        self.add(Kind::Tree, &bytes)
    }

    fn add(&mut self, kind: Kind, bytes: &[u8]) -> Result<Id> {
        let mut hash = Context::new(&SHA1_FOR_LEGACY_USE_ONLY);
        let name = if matches!(kind, Kind::Tree) { "tree" } else { "blob" };
        hash.update(format!("{name} {}\0", bytes.len()).as_bytes());
        hash.update(bytes);
        let id = hash.finish().as_ref().try_into()?;
        if self.known.insert(id) {
            self.push_header(kind, bytes.len());
            self.push_compressed(bytes)?;
            self.pending_count += 1;
        }
        if self.pending.len() >= PACK_SIZE {
            self.flush()?;
        }
        Ok(id)
    }

    /// The kind and four bits of the size, then seven bits to a byte. A byte's top bit says that more follow.
    fn push_header(&mut self, kind: Kind, size: usize) {
        let (mut byte, mut rest) = (((kind as u8) << 4) | (size & 0x0f) as u8, size >> 4);
        while rest > 0 {
            self.pending.push(byte | 0x80);
            (byte, rest) = ((rest & 0x7f) as u8, rest >> 7);
        }
        self.pending.push(byte);
    }

    fn push_compressed(&mut self, bytes: &[u8]) -> Result<()> {
        self.compressor.reset();
        // Compressing a pack again would take long and save nothing.
        let mut only_wraps = bytes.starts_with(b"PACK").then(|| Compress::new(Compression::none(), true));
        let compressor = only_wraps.as_mut().unwrap_or(&mut self.compressor);
        let mut output = vec![0; bytes.len() + bytes.len() / 4 + 512];
        let status = compressor.compress(bytes, &mut output, FlushCompress::Finish)?;
        ensure!(status == Status::StreamEnd, "a file could not be compressed");
        self.pending.extend_from_slice(&output[..compressor.total_out().try_into()?]);
        Ok(())
    }

    /// Hands what has been gathered to git, which checks it and stores all of it or none.
    pub fn flush(&mut self) -> Result<()> {
        if self.pending_count > 0
            && let Err(error) = self.write_pack()
        {
            self.failure = Some(format!("{error:#}"));
        }
        self.check()
    }

    /// Fails if a write has failed. No snapshot can be finished after that.
    pub fn check(&self) -> Result<()> {
        self.failure.as_ref().map_or(Ok(()), |failure| Err(anyhow!("{failure}")))
    }

    fn write_pack(&mut self) -> Result<()> {
        let count = std::mem::take(&mut self.pending_count).to_be_bytes();
        let mut pack = [&b"PACK\0\0\0\x02"[..], &count, &std::mem::take(&mut self.pending)].concat();
        pack.extend_from_slice(digest(&SHA1_FOR_LEGACY_USE_ONLY, &pack).as_ref());
        ensure!(pack.len() as u64 <= self.room, "the project is larger than `undo.max_store_mb`");
        self.room -= pack.len() as u64;
        let index = self.store.git(&["index-pack", "--stdin"])?.stdin(pack);
        self.deadline.output(index).map(drop).context("cannot write to the store")
    }
}
