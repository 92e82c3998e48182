//! Whether the expression of a `find` takes in a repository's own files.
//!
//! `find . ! -name keep -delete` spares what its author thought of, and `.git` is seldom among it.

use curbs::text::wildcard;

use crate::guard::places::could_expand_to;

/// The way down to some files that every repository has. Only the last name of each is not a folder.
const SAMPLES: [&str; 3] = [".git/objects/4b/825dc642cb6e", ".git/refs/heads/main", ".git/HEAD"];
/// Tests of age and owner, which a repository's files may or may not pass.
const UNDECIDED: [&str; 10] =
    ["-mtime", "-mmin", "-ctime", "-cmin", "-atime", "-amin", "-newer", "-newermt", "-user", "-group"];
const ALWAYS_TRUE: [&str; 8] = ["-true", "-depth", "-xdev", "-mount", "-follow", "-daystart", "-writable", "-readable"];
const ACTIONS: [&str; 8] = ["-delete", "-print", "-print0", "-printf", "-exec", "-execdir", "-ok", "-okdir"];

/// A path in `root`'s repository that the expression acts on. The expression has no words of the commands
/// that it runs. With `files_only`, a folder does not count.
pub fn repository_file(root: &str, expression: &[&str], files_only: bool) -> Option<String> {
    let number = |option| expression.windows(2).find(|pair| pair[0] == option).and_then(|pair| pair[1].parse().ok());
    let depths = number("-mindepth").unwrap_or(0)..=number("-maxdepth").unwrap_or(usize::MAX);
    let prints_by_itself = !expression.iter().any(|word| ACTIONS.contains(word));
    let root = root.trim_end_matches('/');
    let starts_inside = usize::from(root.rsplit('/').next() == Some(".git"));
    for (sample, undecided) in SAMPLES.iter().flat_map(|sample| [(sample, true), (sample, false)]) {
        let names: Vec<_> = sample.split('/').skip(starts_inside).collect();
        for depth in (1..=names.len()).filter(|depth| depths.contains(depth)) {
            let path = format!("{root}/{}", names[..depth].join("/"));
            let is_folder = depth < names.len();
            let mut visit = Visit { rest: expression, path: &path, is_folder, undecided, acted: false, pruned: false };
            let holds = visit.any_of(true);
            if (visit.acted || holds && prints_by_itself) && !(is_folder && files_only) {
                return Some(path);
            }
            if visit.pruned {
                break;
            }
        }
    }
    None
}

/// The expression at work on one path. A part that is not `reached` is read, and has no effect.
struct Visit<'a> {
    rest: &'a [&'a str],
    path: &'a str,
    is_folder: bool,
    /// The answer to the tests in [`UNDECIDED`].
    undecided: bool,
    acted: bool,
    pruned: bool,
}

impl<'a> Visit<'a> {
    fn any_of(&mut self, reached: bool) -> bool {
        let mut holds = self.all_of(reached);
        while self.skip(&["-o", "-or"]) {
            holds |= self.all_of(reached && !holds);
        }
        holds
    }

    fn all_of(&mut self, reached: bool) -> bool {
        let mut holds = true;
        while self.rest.first().is_some_and(|word| !["-o", "-or", ")"].contains(word)) {
            let mut negated = false;
            self.skip(&["-a", "-and"]);
            while self.skip(&["!", "-not"]) {
                negated = !negated;
            }
            holds &= self.test(reached && holds) != negated;
        }
        holds
    }

    fn test(&mut self, reached: bool) -> bool {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        match self.next() {
            "(" => {
                let holds = self.any_of(reached);
                self.skip(&[")"]);
                holds
            }
            "-name" | "-iname" => could_expand_to(self.next(), name),
            "-path" | "-ipath" | "-wholename" => wildcard::matches_loosely(self.next(), self.path),
            "-regex" | "-iregex" => self.next().contains(".git"),
            "-type" => self.next().contains(if self.is_folder { 'd' } else { 'f' }),
            "-mindepth" | "-maxdepth" | "-regextype" => !self.next().is_empty(),
            "-prune" => {
                self.pruned |= reached;
                true
            }
            word if ACTIONS.contains(&word) => {
                self.acted |= reached;
                if word == "-printf" {
                    self.next();
                }
                true
            }
            word if UNDECIDED.contains(&word) => !self.next().is_empty() && self.undecided,
            "-size" | "-perm" | "-samefile" | "-links" | "-inum" => self.next().is_empty(),
            // Any other test, such as `-empty`, picks out particular files.
            word => ALWAYS_TRUE.contains(&word),
        }
    }

    fn next(&mut self) -> &'a str {
        self.rest.split_off_first().copied().unwrap_or_default()
    }

    fn skip(&mut self, any_of: &[&str]) -> bool {
        let is_next = self.rest.first().is_some_and(|word| any_of.contains(word));
        if is_next {
            self.next();
        }
        is_next
    }
}
