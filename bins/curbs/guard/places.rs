//! Where a path lies: in the project, in a temporary folder, or under a path that a rule names.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::files;
use curbs::files::without_dots;
use curbs::policy::Policy;
use curbs::policy::guard::{PathPattern, Rule};
use curbs::text::wildcard;

use super::step::Access;

const TEMPORARY: [&str; 7] =
    ["/tmp", "/var/tmp", "/dev/shm", "/private/tmp", "/private/var/tmp", "/var/folders", "/private/var/folders"];

/// The names in a path, from the top.
type Names = Vec<String>;

/// All paths here are free of symlinks.
pub struct Places {
    home: Names,
    projects: Vec<Names>,
    temporary: Vec<Names>,
}

/// The paths of one rule, with the project's place filled in.
pub struct RulePaths {
    reads: Vec<Pattern>,
    writes: Vec<Pattern>,
    deletes: Vec<Pattern>,
    overwrites: Vec<Pattern>,
    changes_modes: Vec<Pattern>,
    except: Vec<Pattern>,
}

enum Pattern {
    Absolute(Names),
    Anywhere(Names),
    Outside,
}

/// A file that a command touches, as it was named and where its links lead.
pub struct Target {
    access: Access,
    named: Names,
    real: Names,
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
        Self { access, real: names(real.as_ref().unwrap_or(&named)), named: names(&named) }
    }
}

impl Places {
    pub fn new(policy: &Policy) -> Result<Self> {
        let home = files::resolve(&files::home()?)?;
        let from_env = |name| files::resolve(Path::new(&std::env::var_os(name)?)).ok();
        let around = [policy.project().root(), policy.project().dir()].into_iter().find(|top| !home.starts_with(top));
        // An agent's working directory may follow `cd`, so it may have left the project.
        let variables = crate::agents::adapters().filter_map(|adapter| adapter.project_variable());
        let started_in = variables.filter_map(from_env).find(|top| !home.starts_with(top));
        let temporary = TEMPORARY.iter().map(PathBuf::from).chain(from_env("TMPDIR"));
        Ok(Self {
            home: names(&home),
            projects: around.into_iter().chain(started_in.as_deref()).map(names).collect(),
            temporary: temporary.chain(policy.scratch_folders().cloned()).map(|folder| names(&folder)).collect(),
        })
    }

    pub fn paths_of(&self, rule: &Rule) -> Result<RulePaths> {
        Ok(RulePaths {
            reads: self.patterns(&rule.reads, false)?,
            // Settings are often links into a repository of dotfiles, where they could be edited under another name.
            writes: self.patterns(&rule.writes, true)?,
            deletes: self.patterns(&rule.deletes, false)?,
            overwrites: self.patterns(&rule.overwrites, false)?,
            changes_modes: self.patterns(&rule.changes_modes, false)?,
            except: self.patterns(&rule.except, false)?,
        })
    }

    fn patterns(&self, written: &[String], follow_links: bool) -> Result<Vec<Pattern>> {
        let mut patterns = Vec::new();
        for text in written {
            patterns.extend(self.place(&PathPattern::new(text)?, follow_links));
        }
        Ok(patterns)
    }

    fn place(&self, pattern: &PathPattern, follow_links: bool) -> Vec<Pattern> {
        match pattern {
            PathPattern::Absolute(path) => {
                let real = follow_links.then(|| path.canonicalize().ok()).flatten();
                real.iter().chain([path]).map(|path| Pattern::Absolute(names(path))).collect()
            }
            PathPattern::InProject(below) => {
                self.projects.iter().map(|top| Pattern::Absolute([top.clone(), names(below)].concat())).collect()
            }
            PathPattern::Anywhere(tail) => vec![Pattern::Anywhere(names(tail))],
            PathPattern::Outside => vec![Pattern::Outside],
        }
    }

    /// Whether a path, taken as it is written, is the pattern's or below it.
    pub fn covers(&self, pattern: &PathPattern, path: &Path) -> bool {
        self.place(pattern, false).iter().any(|pattern| pattern.covers(&names(&without_dots(path)), Fit::Plain))
    }

    pub fn matches(&self, paths: &RulePaths, target: &Target) -> bool {
        let lists: &[&[Pattern]] = match target.access {
            Access::Read => &[&paths.reads],
            Access::Write => &[&paths.writes],
            Access::Move | Access::Delete => &[&paths.writes, &paths.deletes],
            Access::Overwrite => &[&paths.overwrites],
            Access::ChangeModes => &[&paths.changes_modes],
        };
        let linked = (target.real != target.named).then_some(&target.real);
        linked.into_iter().chain([&target.named]).any(|path| {
            lists.iter().copied().flatten().any(|pattern| self.reaches(pattern, target, path))
                && !paths.except.iter().any(|except| except.covers(path, Fit::Plain))
        })
    }

    fn reaches(&self, pattern: &Pattern, target: &Target, path: &[String]) -> bool {
        let real = &target.real;
        let fit = match (pattern, target.access) {
            (Pattern::Outside, _) => {
                return !self.projects.iter().any(|top| real.starts_with(top)) && !self.is_temporary(real);
            }
            // Nothing reads the home directory but to search or pack all of it.
            (Pattern::Absolute(_), Access::Read) if *real == self.home => Fit::OrAbove,
            (_, Access::Read | Access::Write) => Fit::Globbed,
            (_, Access::Overwrite) => Fit::Plain,
            (_, Access::Move | Access::Delete | Access::ChangeModes) => Fit::OrAbove,
        };
        // Emptying a folder is as bad as deleting it.
        let empties =
            |last: &str| fit == Fit::OrAbove && target.access != Access::Move && without_qualifiers(last) == "*";
        let emptied = path.split_last().filter(|(last, _)| empties(last)).map(|(_, folder)| folder);
        pattern.covers(emptied.unwrap_or(path), fit)
            && !(matches!(pattern, Pattern::Anywhere(_)) && target.access != Access::Read && self.is_temporary(real))
    }

    /// Whether `dir` is in a temporary folder, and not in a worktree of a repository elsewhere.
    pub fn is_scratch(&self, dir: &Path) -> bool {
        let in_worktree = |dir: &Path| dir.ancestors().any(|above| above.join(".git").is_file());
        files::resolve(dir).is_ok_and(|dir| self.is_temporary(&names(&dir)) && !in_worktree(&dir))
    }

    /// A home or project that is itself in a temporary folder is not temporary.
    fn is_temporary(&self, path: &[String]) -> bool {
        let is_below = |path: &[String], folder: &[String]| path.len() > folder.len() && path.starts_with(folder);
        self.temporary.iter().filter(|folder| is_below(path, folder)).any(|folder| {
            let mut kept = self.projects.iter().chain([&self.home]).filter(|top| is_below(top, folder));
            !kept.any(|top| Fit::OrAbove.holds(top, path))
        })
    }
}

impl Pattern {
    fn covers(&self, path: &[String], fit: Fit) -> bool {
        match self {
            Self::Absolute(top) => fit.holds(top, path),
            Self::Anywhere(tail) => (0..path.len()).any(|at| {
                // Most globs could expand to some such name, so only one for hidden files is a sign of it.
                (path[at].starts_with('.')
                    || tail.first().is_some_and(|name| wildcard::matches_loosely(name, &path[at])))
                    && fit.holds(tail, &path[at..])
            }),
            Self::Outside => false,
        }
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
    fn holds(self, pattern: &[String], path: &[String]) -> bool {
        let expands_to =
            |glob: &str, name: &str| glob.starts_with('.') == name.starts_with('.') && could_expand_to(glob, name);
        let agree = |(wanted, name): (&String, &String)| {
            wanted == name
                || wildcard::matches_loosely(wanted, name)
                || (self != Self::Plain && expands_to(name, wanted))
        };
        (self == Self::OrAbove || path.len() >= pattern.len()) && pattern.iter().zip(path).rev().all(agree)
    }
}

fn names(path: &Path) -> Names {
    path.to_string_lossy().split('/').filter(|name| !name.is_empty()).map(String::from).collect()
}

/// Whether a shell's glob could match a name. A range, or a class after a `*`, is taken for any character.
pub fn could_expand_to(glob: &str, name: &str) -> bool {
    let (mut plain, mut rest) = (String::new(), without_qualifiers(glob));
    while let Some((before, class)) = rest.split_once('[')
        && let Some((members, after)) = class.split_once(']')
    {
        let here = name.get(plain.len() + before.len()..).and_then(|rest| rest.chars().next());
        let is_fixed = !plain.contains('*') && !before.contains('*') && !members.contains('-');
        if is_fixed && here.is_none_or(|c| members.contains(c) == members.starts_with(['!', '^'])) {
            return false;
        }
        plain = format!("{plain}{before}?");
        rest = after;
    }
    wildcard::matches_loosely(&(plain + rest), name)
}

/// zsh's `*(N)` is `*`.
fn without_qualifiers(glob: &str) -> &str {
    let split = glob.strip_suffix(')').and_then(|open| open.rsplit_once('('));
    split.filter(|(glob, qualifiers)| glob.ends_with('*') && !qualifiers.contains('|')).map_or(glob, |(glob, _)| glob)
}
