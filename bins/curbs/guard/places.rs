//! Where a path lies: in the project, in a temporary folder, or under a path that a rule names.

use std::cell::LazyCell;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use curbs::files;
use curbs::policy::Policy;
use curbs::policy::guard::{PathPattern, Rule};

use super::pattern::wildcard;
use super::step::Access;

const TEMPORARY: [&str; 7] =
    ["/tmp", "/var/tmp", "/dev/shm", "/private/tmp", "/private/var/tmp", "/var/folders", "/private/var/folders"];

/// All paths here are free of symlinks.
pub struct Places {
    home: PathBuf,
    projects: Vec<PathBuf>,
    temporary: Vec<PathBuf>,
}

/// The paths of one rule.
pub struct RulePaths {
    reads: Vec<PathPattern>,
    writes: Vec<PathPattern>,
    deletes: Vec<PathPattern>,
    except: Vec<PathPattern>,
}

/// A file that a command touches, as it was named and where its links lead.
pub struct Target {
    access: Access,
    named: PathBuf,
    real: PathBuf,
}

impl RulePaths {
    pub fn of(rule: &Rule) -> Result<Self> {
        let parse = |written: &[String]| written.iter().map(|path| PathPattern::new(path)).collect::<Result<Vec<_>>>();
        let mut writes = parse(&rule.writes)?;
        // Settings are often links into a repository of dotfiles, where they could be edited under another name.
        let linked = writes.iter().filter_map(|pattern| match pattern {
            PathPattern::Absolute(path) => path.canonicalize().ok().map(PathPattern::Absolute),
            _ => None,
        });
        writes.extend(linked.collect::<Vec<_>>());
        Ok(Self { reads: parse(&rule.reads)?, writes, deletes: parse(&rule.deletes)?, except: parse(&rule.except)? })
    }
}

impl Target {
    pub fn new(access: Access, path: &Path) -> Self {
        let keeps_link = matches!(access, Access::Delete | Access::Move)
            && !path.to_string_lossy().trim_end_matches('.').ends_with('/');
        let real = match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) if keeps_link => files::resolve(parent).map(|parent| parent.join(name)),
            _ => files::resolve(path),
        };
        let named = without_dots(path);
        Self { access, real: real.unwrap_or_else(|_| named.clone()), named }
    }
}

impl Places {
    pub fn new(policy: &Policy) -> Result<Self> {
        let home = files::resolve(&files::home()?)?;
        let from_env = |name| files::resolve(Path::new(&std::env::var_os(name)?)).ok();
        // Claude Code's working directory follows `cd`, so it may have left the project.
        let candidates = [policy.project().root(), policy.project().dir()].map(Path::to_owned);
        let mut projects: Vec<_> = candidates.into_iter().filter(|top| !home.starts_with(top)).take(1).collect();
        projects.extend(from_env("CLAUDE_PROJECT_DIR").filter(|top| !home.starts_with(top)));
        let temporary = TEMPORARY.iter().map(PathBuf::from).chain(from_env("TMPDIR"));
        Ok(Self { home, projects, temporary: temporary.chain(policy.scratch_folders().cloned()).collect() })
    }

    pub fn matches(&self, paths: &RulePaths, target: &Target) -> bool {
        let lists: &[&[PathPattern]] = match target.access {
            Access::Read => &[&paths.reads],
            Access::Write | Access::Move => &[&paths.writes],
            Access::Delete => &[&paths.writes, &paths.deletes],
        };
        [&target.named, &target.real].into_iter().any(|path| {
            let names = names(path);
            let excepted = LazyCell::new(|| paths.except.iter().any(|except| self.covers(except, &names, Fit::Plain)));
            lists.iter().copied().flatten().any(|pattern| self.reaches(pattern, target, &names)) && !*excepted
        })
    }

    fn reaches(&self, pattern: &PathPattern, target: &Target, names: &[&str]) -> bool {
        let real = &target.real;
        match (pattern, target.access) {
            (PathPattern::Outside, _) => !self.in_project(real) && !self.is_temporary(real),
            // Nothing reads the home directory but to search or pack all of it.
            (PathPattern::Absolute(_), Access::Read) if *real == self.home => self.covers(pattern, names, Fit::OrAbove),
            (_, Access::Read) => self.covers(pattern, names, Fit::Globbed),
            (PathPattern::Anywhere(_), _) if self.is_temporary(real) => false,
            (_, Access::Write) => self.covers(pattern, names, Fit::Globbed),
            (_, Access::Move | Access::Delete) => {
                self.covers(pattern, names.strip_suffix(&["*"]).unwrap_or(names), Fit::OrAbove)
            }
        }
    }

    fn covers(&self, pattern: &PathPattern, path: &[&str], fit: Fit) -> bool {
        match pattern {
            PathPattern::Absolute(top) => fit.holds(&names(top), path),
            PathPattern::InProject(below) => self.projects.iter().any(|top| fit.holds(&names(&top.join(below)), path)),
            PathPattern::Anywhere(tail) => {
                let tail = names(tail);
                // Most globs could expand to some such name, so only one for hidden files is a sign of it.
                let start = |at: &usize| {
                    path[*at].starts_with('.') || tail.first().is_some_and(|name| wildcard(name, path[*at]))
                };
                (0..path.len()).filter(start).any(|at| fit.holds(&tail, &path[at..]))
            }
            PathPattern::Outside => false,
        }
    }

    /// Whether `dir` is in a temporary folder, and not in a worktree of a repository elsewhere.
    pub fn is_scratch(&self, dir: &Path) -> bool {
        files::resolve(dir)
            .is_ok_and(|dir| self.is_temporary(&dir) && !dir.ancestors().any(|above| above.join(".git").is_file()))
    }

    fn in_project(&self, path: &Path) -> bool {
        self.projects.iter().any(|top| path.starts_with(top))
    }

    /// A home or project that is itself in a temporary folder is not temporary.
    fn is_temporary(&self, path: &Path) -> bool {
        self.temporary.iter().filter(|folder| path.starts_with(folder) && path != *folder).any(|folder| {
            let mut kept =
                self.projects.iter().chain([&self.home]).filter(|top| top.starts_with(folder) && *top != folder);
            !kept.any(|top| Fit::OrAbove.holds(&names(top), &names(path)))
        })
    }
}

/// How closely a path must agree with a pattern.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// It is the pattern's path, or below it.
    Plain,
    /// Or its own wildcards could expand to that.
    Globbed,
    /// Or it is a folder above.
    OrAbove,
}

impl Fit {
    fn holds(self, pattern: &[&str], path: &[&str]) -> bool {
        let expands_to =
            |glob: &str, name: &str| glob.starts_with('.') == name.starts_with('.') && wildcard(glob, name);
        let agree = |(wanted, name): (&&str, &&str)| {
            wildcard(wanted, name) || (self != Self::Plain && expands_to(name, wanted))
        };
        (self == Self::OrAbove || path.len() >= pattern.len()) && pattern.iter().zip(path).all(agree)
    }
}

fn names(path: &Path) -> Vec<&str> {
    path.to_str().unwrap_or_default().split('/').filter(|name| !name.is_empty()).collect()
}

/// The path that the shell's `cd` would arrive at, which does not follow links.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}
