//! Walks through text line by line, and gathers the secrets that each method finds.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::known::Known;
use super::manifest::Manifest;
use super::named::Awaited;
use super::private_key::{self, PrivateKey};
use super::{SCANNER, Secret};

static IDENTIFIERS: Mutex<BTreeSet<Vec<u8>>> = Mutex::new(BTreeSet::new());

/// Lets one exact value through, for an identifier that only looks like a secret.
pub fn not_secret(value: &str) {
    IDENTIFIERS.lock().unwrap_or_else(PoisonError::into_inner).insert(value.into());
}

/// What the lines so far say about the next.
#[derive(Default)]
pub(super) struct Finder {
    key: PrivateKey,
    manifest: Manifest,
    awaited: Option<Awaited>,
}

impl Finder {
    /// The secrets in the next whole lines: in order, and with those that overlap joined.
    pub fn secrets(&mut self, lines: &[u8], known: &Known) -> Vec<Secret> {
        let mut secrets = self.recognised(lines);
        secrets.retain(|secret| !is_excused(&lines[secret.range.clone()]));
        secrets.extend(std::iter::successors(known.find(lines, 0), |last| known.find(lines, last.range.end)));
        secrets.sort_by_key(|secret| secret.range.start);
        secrets.dedup_by(|next, kept| {
            let overlaps = next.range.start < kept.range.end;
            if overlaps {
                kept.range.end = kept.range.end.max(next.range.end);
            }
            overlaps
        });
        secrets
    }

    fn recognised(&mut self, lines: &[u8]) -> Vec<Secret> {
        let (mut secrets, mut start) = (Vec::new(), 0);
        let keywords = SCANNER.keywords(lines.len());
        while start < lines.len() {
            if self.key == PrivateKey::Outside && self.manifest == Manifest::Outside && self.awaited.is_none() {
                let Some(keyword) = keywords.find(&lines[start..]) else { break };
                start += memchr::memrchr(b'\n', &lines[start..start + keyword.start()]).map_or(0, |end| end + 1);
            }
            let end = memchr::memchr(b'\n', &lines[start..]).map_or(lines.len(), |end| start + end);
            let shifted = |Secret { range, kind }| Secret { range: start + range.start..start + range.end, kind };
            secrets.extend(self.in_line(&lines[start..end]).into_iter().map(shifted));
            start = end + 1;
        }
        secrets
    }

    fn in_line(&mut self, line: &[u8]) -> Vec<Secret> {
        let (mut secrets, newly_awaited) = SCANNER.secrets(line);
        let (value, still_awaited) = self.awaited.map(|awaited| awaited.read(line)).unwrap_or_default();
        self.awaited = newly_awaited.or(still_awaited);
        secrets.extend(self.key.material(line).map(|range| Secret { range, kind: private_key::KIND }));
        secrets.extend(value.into_iter().chain(self.manifest.read(line)));
        secrets
    }
}

/// Text is often redacted twice, and a mask is no secret.
fn is_excused(value: &[u8]) -> bool {
    value.starts_with(b"[redacted") || IDENTIFIERS.lock().is_ok_and(|known| known.contains(value))
}
