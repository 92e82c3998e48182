//! Finds out what each operand names, before git prints its contents. Secrets are known by path,
//! so contents are shown only when their path is known.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use curbs::Error;
use curbs::files::without_dots;
use curbs::git::{path_of, records, stdout_of};

use crate::job::Job;

/// In SHA-1, and in SHA-256.
const EMPTY_TREES: [&str; 2] =
    ["4b825dc642cb6eb9a060e54bf8d69288fbee4904", "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Commit,
    /// An annotated tag of a commit.
    Tag,
    Range,
    /// A file or a folder.
    Contents,
    /// A path, or a mistake that git will report.
    Unknown,
}

/// What the operands name.
#[derive(Default)]
pub struct Revisions {
    /// One for each operand that is a revision. The others are paths.
    pub kinds: Vec<Kind>,
    /// The folders named by `REV:PATH`. Git prints paths relative to these.
    pub bases: Vec<PathBuf>,
}

/// Whether the subcommand, given a folder, prints the files in it or only their names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Folders {
    Opened,
    Listed,
}

/// A name for one object: `REV`, `REV:PATH` or `:STAGE:PATH`.
#[derive(Clone, Copy)]
struct Name<'a> {
    whole: &'a [u8],
    rev: &'a [u8],
    path: Option<&'a [u8]>,
}

impl Revisions {
    /// Refuses a secret path, and an object that is named by id alone.
    pub fn check(job: &Job, operands: &[&OsStr], folders: Folders) -> Result<Self> {
        let readings: Vec<_> = operands.iter().map(|operand| readings(operand.as_bytes())).collect();
        let mut checker = Checker { job, folders, types: HashMap::new(), bases: Vec::new() };
        checker.look_up(readings.iter().flatten())?;
        let mut kinds = Vec::new();
        for names in &readings {
            let found: Vec<_> = names.iter().map(|name| checker.kind(name)).collect::<Result<_>>()?;
            kinds.push(match found[..] {
                [_, Kind::Contents, _] | [_, _, Kind::Contents] => Kind::Contents,
                [_, from, to] if from != Kind::Unknown && to != Kind::Unknown => Kind::Range,
                _ => found[0],
            });
        }
        if job.request.paths.is_none() {
            kinds.truncate(kinds.iter().take_while(|kind| **kind != Kind::Unknown).count());
        }
        Ok(Self { kinds, bases: checker.bases })
    }
}

/// The word as one name, then as the two ends of a range if it could be one.
fn readings(word: &[u8]) -> Vec<Name<'_>> {
    let mut names = vec![Name::read(word)];
    if let Some(dots) = memchr::memmem::find(word, b"..") {
        let to = &word[dots + 2..];
        names.extend([&word[..dots], to.strip_prefix(b".").unwrap_or(to)].map(Name::read));
    }
    names
}

impl<'a> Name<'a> {
    fn read(word: &'a [u8]) -> Self {
        let whole = word.strip_prefix(b"^").unwrap_or(word);
        let mut depth = 0_usize;
        let colon = whole.iter().position(|byte| {
            depth = match byte {
                b'{' => depth + 1,
                b'}' => depth.saturating_sub(1),
                _ => depth,
            };
            *byte == b':' && depth == 0
        });
        let (rev, path) = match (whole, colon) {
            ([b':', b'/', _, ..], _) => (whole, None),
            ([b':', b'0'..=b'3', b':', path @ ..], _) => (&[][..], Some(path)),
            (_, Some(colon)) => (&whole[..colon], Some(&whole[colon + 1..])),
            (_, None) => {
                (["^!", "^@", "^-"].iter().find_map(|end| whole.strip_suffix(end.as_bytes())).unwrap_or(whole), None)
            }
        };
        Self { whole, rev: rev.strip_suffix(b"^{tree}").unwrap_or(rev), path }
    }

    /// `HEAD~2`, a search of messages, or the index: no need to ask git.
    fn is_surely_commit(&self) -> bool {
        let stem = self.rev.split(|byte| b"~^".contains(byte)).next().unwrap_or_default();
        let only_ancestors = self.rev[stem.len()..].iter().all(|byte| b"~^0123456789".contains(byte));
        self.rev.starts_with(b":/") || only_ancestors && matches!(stem, b"" | b"@" | b"HEAD")
    }

    /// Git reads `ANYTHING-gHEX` as the object HEX, even when it looks like a path.
    fn hides_an_id(&self) -> bool {
        memchr::memmem::find_iter(self.whole, b"-g").any(|at| {
            let rest = &self.whole[at + 2..];
            let digits = rest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
            digits >= 4 && matches!(rest.get(digits), None | Some(b'^' | b'~'))
        })
    }
}

struct Checker<'a> {
    job: &'a Job<'a>,
    folders: Folders,
    /// `commit`, `tag`, `tree`, `blob`, `missing` or `ambiguous`, by name.
    types: HashMap<Vec<u8>, String>,
    bases: Vec<PathBuf>,
}

impl Checker<'_> {
    fn look_up<'a>(&mut self, names: impl Iterator<Item = &'a Name<'a>>) -> Result<()> {
        let mut questions = Vec::new();
        for name in names {
            if !name.is_surely_commit() {
                questions.extend([name.rev.to_vec(), peeled(name.rev)]);
            }
            // `:!docs` is a pathspec, and a secret folder may still be listed.
            if self
                .path(name)
                .is_some_and(|path| name.rev.is_empty() || self.job.policy.secret_paths().is_secret(&path))
            {
                questions.push(name.whole.to_vec());
            }
        }
        if !questions.is_empty() {
            let git = self.job.repo.git_here(["cat-file", "--batch-check=%(objecttype)", "--buffer", "-z"]);
            let answers = stdout_of(git.stdin([questions.join(&0), vec![0]].concat()).capture()?)?;
            let mut rest = &answers[..];
            for question in questions {
                // A name that is not found is echoed, newlines and all.
                rest = rest.strip_prefix(&[&question[..], b" "].concat()[..]).unwrap_or(rest);
                let answer = rest.split_off(..memchr::memchr(b'\n', rest).map_or(0, |end| end + 1)).unwrap_or_default();
                self.types.insert(question, String::from_utf8_lossy(answer).trim_end().to_owned());
            }
        }
        Ok(())
    }

    fn type_of(&self, name: &[u8]) -> &str {
        self.types.get(name).map_or("", String::as_str)
    }

    /// The PATH of `REV:PATH`, relative to the top.
    fn path(&self, name: &Name) -> Option<PathBuf> {
        let path = name.path?;
        let is_relative = path.starts_with(b"./") || path.starts_with(b"../");
        Some(if is_relative { self.job.locate(path_of(path)) } else { without_dots(path_of(path)) })
    }

    fn kind(&mut self, name: &Name) -> Result<Kind> {
        let rev = String::from_utf8_lossy(name.rev);
        let is_listed = self.folders == Folders::Listed && name.path.is_none();
        let kind = match (self.type_of(name.rev), self.type_of(&peeled(name.rev))) {
            _ if name.is_surely_commit() || EMPTY_TREES.contains(&&*rev) => Kind::Commit,
            ("ambiguous", _) => bail!(Error::no_answer(format!("{rev} is ambiguous")).hint("give more of the id")),
            ("missing", _) => return Ok(Kind::Unknown),
            ("tag", "commit") => Kind::Tag,
            (_, "commit") => Kind::Commit,
            (_, "tree") if is_listed => Kind::Contents,
            ("blob", _) if is_listed && self.has_no_secret_name(&rev)? => Kind::Contents,
            _ => bail!(refuse_object_without_path(&rev)),
        };
        let Some(path) = self.path(name) else { return Ok(kind) };
        ensure!(!name.hides_an_id(), refuse_object_without_path(&String::from_utf8_lossy(name.whole)));
        match self.type_of(name.whole) {
            "missing" if name.rev.is_empty() => return Ok(Kind::Unknown),
            "tree" | "missing" => {}
            _ => self.job.policy.refuse_secret_file(&path)?,
        }
        self.bases.push(path);
        Ok(Kind::Contents)
    }

    /// Looks for the paths that a blob had in the last commit to add or remove it.
    fn has_no_secret_name(&self, blob: &str) -> Result<bool> {
        let find = format!("--find-object={blob}");
        let names = self.job.repo.read([
            "log",
            "--all",
            "-1",
            "--root",
            "--format=",
            "--name-only",
            "--no-renames",
            "-z",
            &find,
        ])?;
        records(&names).try_for_each(|name| self.job.policy.refuse_secret_file(path_of(name)))?;
        Ok(records(&names).next().is_some())
    }
}

fn peeled(rev: &[u8]) -> Vec<u8> {
    [rev, b"^{}"].concat()
}

fn refuse_object_without_path(name: &str) -> Error {
    Error::refused(format!("{name} names a file or folder without its path, so secrets could not be withheld"))
        .hint("name it as COMMIT:PATH")
}
