//! Git LFS pointers, and the hash by which they name a file.

use std::io::Read;
use std::path::Path;

use ring::digest::{Context, SHA256};

use crate::files;

/// Git LFS reads no more than this of a pointer.
pub(super) const MAX_POINTER: usize = 1024;

/// The SHA-256 that a blob points at, if it is a pointer.
pub fn pointer_oid(blob: &[u8]) -> Option<&str> {
    let is_pointer = blob.len() < MAX_POINTER && blob.starts_with(b"version https://git-lfs");
    let text = is_pointer.then(|| str::from_utf8(blob).ok())??;
    let oid = text.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    (oid.len() == 64 && oid.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(oid)
}

/// Whether a file can be read, and has the SHA-256 `oid`.
pub fn has_oid(path: &Path, oid: &str) -> bool {
    let Ok(Some(mut file)) = files::open(path) else { return false };
    let (mut digest, mut buffer) = (Context::new(&SHA256), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer) {
            Ok(0) => return hex::encode(digest.finish()) == oid,
            Ok(count) => digest.update(&buffer[..count]),
            Err(_) => return false,
        }
    }
}
