//! Follows a stream of patches line by line, knowing which file each line belongs to.

use std::path::{Path, PathBuf};

use curbs::files::without_dots;
use curbs::policy::SecretPaths;
use serde::Serialize;

use super::sides::Sides;
use crate::job::Job;
use crate::text::unquote;

/// The secret paths, for names that git may print relative to some folder.
pub struct Secrets<'a> {
    paths: SecretPaths<'a>,
    bases: Vec<PathBuf>,
}

impl<'a> Secrets<'a> {
    pub fn new(job: &'a Job<'a>, bases: &[PathBuf]) -> Self {
        let mut bases = [bases, &[PathBuf::new()]].concat();
        if job.request.has(&["--relative"]) {
            bases.push(job.repo.prefix().to_owned());
            bases.extend(job.request.values("--relative").map(PathBuf::from));
        }
        Self { paths: job.policy.secret_paths(), bases }
    }

    pub fn contains(&self, printed: &Path) -> bool {
        self.bases.iter().any(|base| {
            // `--relative=.e` strips text, not a folder.
            let glued: PathBuf =
                [base.as_os_str(), printed.as_os_str()].into_iter().collect::<std::ffi::OsString>().into();
            self.paths.is_secret(&without_dots(&base.join(printed)))
                || !base.as_os_str().is_empty() && self.paths.is_secret(&glued)
        })
    }
}

/// What a line of git's output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The `diff --git` line.
    FileStart,
    Header,
    HunkStart,
    Added,
    Removed,
    /// Any other line of a hunk, or of a binary patch.
    Context,
    /// A message, a summary, or a list of names.
    Other,
}

impl Part {
    pub fn is_contents(self) -> bool {
        matches!(self, Self::HunkStart | Self::Added | Self::Removed | Self::Context)
    }
}

/// What the lines before a file's first hunk say.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Header {
    /// `A`, `C`, `D`, `M` or `R` as in git; `U` is merged from several parents, and `?` untracked.
    pub status: char,
    #[serde(serialize_with = "curbs::git::lossy")]
    pub path: PathBuf,
    #[serde(serialize_with = "curbs::git::lossy_if_any", skip_serializing_if = "Option::is_none")]
    pub from: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_mode: Option<String>,
    pub binary: bool,
    /// Its old or new name is a secret path.
    pub withheld: bool,
}

#[derive(Clone, Copy)]
enum State {
    Outside,
    Header,
    /// The lines still due on each side.
    Hunk {
        old: usize,
        new: usize,
    },
    /// A hunk with a column for each parent.
    Combined {
        columns: usize,
    },
    /// Two blocks, each ending in an empty line.
    Binary {
        blocks: usize,
    },
    /// A word diff, whose lines have no marks and so no known end.
    Unmarked,
}

pub struct Scanner<'a> {
    pub file: Header,
    pub secrets: Secrets<'a>,
    pub sides: Sides<'a>,
    state: State,
    has_prefixes: bool,
    has_marks: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(job: &'a Job<'a>, bases: &[PathBuf]) -> Self {
        Self {
            file: Header::default(),
            secrets: Secrets::new(job, bases),
            sides: Sides::new(job),
            state: State::Outside,
            has_prefixes: !job.request.has(&["--no-prefix"]),
            has_marks: !job.request.has(&["--word-diff", "--word-diff-regex", "--graph"]),
        }
    }

    /// Whether the end of a file's patch can be told.
    pub fn has_marks(&self) -> bool {
        self.has_marks
    }

    /// Takes the next line, without its newline.
    pub fn read(&mut self, line: &[u8]) -> Part {
        // No line of a hunk starts like this, so no message or format can hide a header.
        if line.starts_with(b"diff --") && self.start_file(line) {
            return Part::FileStart;
        }
        let (state, part) = match (self.state, line) {
            (State::Outside, _) => (State::Outside, Part::Other),
            (State::Unmarked, _) => (State::Unmarked, Part::Context),
            (State::Binary { blocks: 1 }, []) => (State::Outside, Part::Context),
            (State::Binary { blocks }, _) => {
                (State::Binary { blocks: blocks - usize::from(line.is_empty()) }, Part::Context)
            }
            (_, [b'@', b'@', ..]) => (self.start_hunk(line), Part::HunkStart),
            (State::Header, b"GIT binary patch") => (State::Binary { blocks: 2 }, Part::HunkStart),
            (State::Header, _) if self.read_header(line) => (State::Header, Part::Header),
            (State::Hunk { .. } | State::Combined { .. }, [b'\\', ..]) => (self.state, Part::Context),
            (State::Hunk { old: old @ 1.., new }, [b'-', ..]) => (State::Hunk { old: old - 1, new }, Part::Removed),
            (State::Hunk { old, new: new @ 1.. }, [b'+', ..]) => (State::Hunk { old, new: new - 1 }, Part::Added),
            (State::Hunk { old: old @ 1.., new: new @ 1.. }, [b' ', ..]) => {
                (State::Hunk { old: old - 1, new: new - 1 }, Part::Context)
            }
            (State::Combined { columns }, [b' ' | b'+' | b'-', ..]) => {
                let has = |mark| line.iter().take(columns).any(|byte| *byte == mark);
                (
                    self.state,
                    if has(b'+') {
                        Part::Added
                    } else if has(b'-') {
                        Part::Removed
                    } else {
                        Part::Context
                    },
                )
            }
            // `log -L` can miscount its lines, and a secret must not slip out through that.
            (State::Hunk { .. }, [b' ' | b'+' | b'-', ..]) if self.file.withheld => (self.state, Part::Context),
            _ => (State::Outside, Part::Other),
        };
        if part == Part::HunkStart && matches!(self.state, State::Header) {
            self.file.withheld = self.file.from.iter().chain([&self.file.path]).any(|path| self.secrets.contains(path));
        }
        if part == Part::Header {
            self.sides.read_header(line);
        } else if part.is_contents() && !self.file.withheld && !matches!(state, State::Binary { .. }) {
            self.sides.cover(line, &self.file, &self.secrets.bases);
        }
        self.state = state;
        part
    }

    fn start_file(&mut self, line: &[u8]) -> bool {
        let (status, path) = if let Some(names) = line.strip_prefix(b"diff --git ") {
            // The two names are the same, unless later lines say otherwise.
            ('M', self.name(&names[names.len().div_ceil(2)..]))
        } else if let Some(name) = line.strip_prefix(b"diff --cc ").or(line.strip_prefix(b"diff --combined ")) {
            ('U', unquote(name))
        } else {
            return false;
        };
        self.file = Header { status, path, ..Header::default() };
        self.state = State::Header;
        self.sides.start_file();
        true
    }

    fn read_header(&mut self, line: &[u8]) -> bool {
        let after = |start: &str| line.strip_prefix(start.as_bytes());
        let text = |bytes: &[u8]| Some(String::from_utf8_lossy(bytes).into_owned());
        let name = |start| after(start).filter(|name| *name != b"/dev/null").map(|name| self.name(name));
        let (old_name, new_name, file) = (name("--- "), name("+++ "), &mut self.file);
        if let Some(old) = old_name {
            file.from = Some(old);
        } else if let Some(new) = new_name {
            file.path = new;
            file.from.take_if(|from| *from == file.path);
        } else if line == b"+++ /dev/null" {
            file.path = file.from.take().unwrap_or_default();
        } else if let Some(from) = after("rename from ").or(after("copy from ")) {
            (file.status, file.from) = (line[0].to_ascii_uppercase().into(), Some(unquote(from)));
        } else if let Some(to) = after("rename to ").or(after("copy to ")) {
            file.path = unquote(to);
        } else if let Some(mode) = after("new file mode ") {
            (file.status, file.new_mode) = ('A', text(mode));
        } else if let Some(mode) = after("deleted file mode ") {
            (file.status, file.old_mode) = ('D', text(mode));
        } else if let Some(mode) = after("old mode ") {
            file.old_mode = text(mode);
        } else if let Some(mode) = after("new mode ") {
            file.new_mode = text(mode);
        } else if let Some(modes) = after("mode ").and_then(text) {
            (file.old_mode, file.new_mode) = modes.split_once("..").map(|(old, new)| (old.into(), new.into())).unzip();
        } else if after("Binary files ").is_some() {
            file.binary = true;
        } else {
            return ["index ", "similarity index ", "dissimilarity index ", "--- "]
                .into_iter()
                .any(|start| after(start).is_some());
        }
        true
    }

    fn start_hunk(&self, line: &[u8]) -> State {
        let columns = line.iter().take_while(|byte| **byte == b'@').count() - 1;
        let mut ranges = line.split(|byte| *byte == b' ').skip(1);
        let mut length = || {
            let range = String::from_utf8_lossy(ranges.next().unwrap_or_default());
            range.split_once(',').map_or(1, |(_, length)| length.parse().unwrap_or(0))
        };
        match columns {
            _ if !self.has_marks => State::Unmarked,
            1 => State::Hunk { old: length(), new: length() },
            _ => State::Combined { columns },
        }
    }

    /// A name from a header, less its `a/` or `b/`.
    fn name(&self, printed: &[u8]) -> PathBuf {
        let path = unquote(printed.strip_suffix(b"\t").unwrap_or(printed));
        let bare = ["a", "b"].iter().find_map(|prefix| path.strip_prefix(prefix).ok()).filter(|_| self.has_prefixes);
        bare.unwrap_or(&path).to_owned()
    }
}
