//! Finds the lines that deserve a closer look, by their keywords, and the secrets within one line.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use serde::Deserialize;

use super::named::{self, Awaited, Outcome};
use super::{Secret, SecretPattern, manifest, name};

const BUILT_IN: &str = include_str!("../../policies/secret-patterns.toml");
const LONG_STREAM: usize = 128 << 10;

pub(super) static USER_PATTERNS: OnceLock<Vec<SecretPattern>> = OnceLock::new();
pub(super) static SCANNER: LazyLock<Scanner> = LazyLock::new(Scanner::new);

pub(super) struct Scanner {
    patterns: Vec<SecretPattern>,
    /// For each keyword, the index of its pattern. The keywords of names and manifests come after these.
    owners: Vec<usize>,
    quick_to_build: AhoCorasick,
    /// Takes longer to build than a usual answer takes to scan, so it waits for a long stream.
    quick_to_run: OnceLock<AhoCorasick>,
    scanned: AtomicUsize,
}

impl Scanner {
    fn new() -> Self {
        #[derive(Deserialize)]
        struct File {
            patterns: Vec<SecretPattern>,
        }
        let File { mut patterns } = toml::from_str(BUILT_IN).expect("the built-in patterns are valid");
        patterns.extend(USER_PATTERNS.get().into_iter().flatten().cloned());
        let owners = patterns.iter().enumerate().flat_map(|(index, pattern)| vec![index; pattern.keywords.len()]);
        Self {
            owners: owners.collect(),
            quick_to_build: automaton(&patterns, AhoCorasickKind::NoncontiguousNFA),
            quick_to_run: OnceLock::new(),
            scanned: AtomicUsize::new(0),
            patterns,
        }
    }

    /// The keywords' automaton, for scanning `bytes` more bytes.
    pub fn keywords(&self, bytes: usize) -> &AhoCorasick {
        match self.quick_to_run.get() {
            Some(built) => built,
            None if self.scanned.fetch_add(bytes, Ordering::Relaxed) + bytes < LONG_STREAM => &self.quick_to_build,
            None => self.quick_to_run.get_or_init(|| automaton(&self.patterns, AhoCorasickKind::DFA)),
        }
    }

    /// The secrets that `line` alone gives away, and any name whose value is still to come.
    pub fn secrets(&'static self, line: &[u8]) -> (Vec<Secret>, Option<Awaited>) {
        let (mut candidates, mut by_name, mut awaited) = (Vec::new(), Vec::new(), None);
        let mut read_up_to = 0;
        for keyword in self.keywords(line.len()).find_overlapping_iter(line) {
            if let Some(&owner) = self.owners.get(keyword.pattern().as_usize()) {
                if !candidates.contains(&owner) && self.patterns[owner].may_go_on(&line[keyword.end()..]) {
                    candidates.push(owner);
                }
            } else if keyword.start() >= read_up_to {
                let name = named::name_around(line, keyword.range());
                read_up_to = name.end;
                match named::after_name(line, name) {
                    Some(Outcome::Secret(secret)) => {
                        read_up_to = secret.range.end;
                        by_name.push(secret);
                    }
                    Some(Outcome::Awaited(name)) => awaited = Some(name),
                    None => {}
                }
            }
        }
        candidates.sort_unstable();
        let patterns = candidates.into_iter().map(|index| &self.patterns[index]);
        let by_pattern =
            patterns.flat_map(|pattern| pattern.find(line).map(|range| Secret { range, kind: &pattern.name }));
        (by_pattern.chain(by_name).collect(), awaited)
    }
}

fn automaton(patterns: &[SecretPattern], kind: AhoCorasickKind) -> AhoCorasick {
    let keywords = patterns.iter().flat_map(|pattern| &pattern.keywords).map(String::as_str).chain(name::KEYWORDS);
    let keywords = keywords.chain([manifest::KEYWORD]);
    let built = AhoCorasick::builder().kind(Some(kind)).ascii_case_insensitive(true).build(keywords);
    built.expect("the keywords are few and short")
}
