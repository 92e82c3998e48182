//! The project's files, which of them have changed, and which one a checker means.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use curbs::files::without_dots;
use curbs::git::{Repo, path_of, records};
use curbs::state::tests::start_of_work;
use curbs::tasks::package;

/// Folders of other people's code, or of what tools leave, even where git does not ignore them.
const NOT_OURS: [&str; 8] = ["node_modules", "vendor", "third_party", ".venv", "venv", ".git", ".curbs", "__pycache__"];

/// Every path is given from the project's root.
pub struct Files {
    pub root: PathBuf,
    all: BTreeSet<PathBuf>,
    /// The paths that differ from where the work in hand began, deleted ones too. `None` outside a repository.
    pub changed: Option<BTreeSet<PathBuf>>,
    by_name: OnceLock<HashMap<OsString, Vec<PathBuf>>>,
    packages: OnceLock<HashMap<String, PathBuf>>,
}

impl Files {
    pub fn list(root: &Path, repo: Option<&Repo>) -> Result<Self> {
        let (mut all, mut changed) = (BTreeSet::new(), None);
        match repo {
            Some(repo) => {
                let paths = |arguments: &[&str]| -> Result<BTreeSet<PathBuf>> {
                    Ok(records(&repo.read(arguments)?)
                        .map(path_of)
                        .filter(|path| is_ours(path))
                        .map(Into::into)
                        .collect())
                };
                let mut new = paths(&["ls-files", "-z", "--others", "--exclude-standard"])?;
                all = &paths(&["ls-files", "-z"])? | &new;
                new.extend(match start_of_work(repo, None)? {
                    Some(start) => paths(&["diff", "-z", "--name-only", "--no-renames", &start, "--"])?,
                    None => all.clone(),
                });
                changed = Some(new);
            }
            None => walk(root, Path::new(""), &mut all),
        }
        Ok(Self { root: root.to_owned(), all, changed, by_name: OnceLock::new(), packages: OnceLock::new() })
    }

    /// The files in and below `dir`. Git still lists one that was deleted and not yet staged.
    pub fn under<'a>(&'a self, dir: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.all.range(dir.to_owned()..).map(PathBuf::as_path).take_while(move |path| path.starts_with(dir))
    }

    /// Whether a path is a plain file. A link may lead out of the project, and a sandbox puts devices in it.
    pub fn is_plain(&self, path: &Path) -> bool {
        self.root.join(path).symlink_metadata().is_ok_and(|found| found.is_file())
    }

    pub fn has_changed(&self, path: &Path) -> bool {
        self.changed.as_ref().is_none_or(|changed| changed.contains(path))
    }

    /// The file that a program started in `dir` means by `written`, if there is one.
    ///
    /// Some programs give paths from a folder above, and a task may have gone to one below.
    pub fn locate(&self, dir: &Path, written: &str) -> Option<PathBuf> {
        let starts = dir.ancestors().take_while(|start| start.starts_with(&self.root));
        if let Some(found) = starts.map(|start| without_dots(&start.join(written))).find(|path| path.is_file()) {
            return Some(found.strip_prefix(&self.root).unwrap_or(&found).to_owned());
        }
        let ending = Path::new(written.trim_start_matches("./"));
        let namesakes = self.by_name.get_or_init(|| self.group_by_name()).get(ending.file_name()?)?;
        match namesakes.iter().filter(|path| path.ends_with(ending)).collect::<Vec<_>>()[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => Some(ending.to_owned()),
        }
    }

    /// The full path of the JavaScript package called `name`.
    pub fn package_dir(&self, name: &str) -> Option<PathBuf> {
        let manifests = self.all.iter().filter(|path| path.ends_with("package.json"));
        let by_name = |path: &PathBuf| {
            let dir = self.root.join(path.parent()?);
            Some((package::manifest(&dir)["name"].as_str()?.to_owned(), dir))
        };
        self.packages.get_or_init(|| manifests.filter_map(by_name).collect()).get(name).cloned()
    }

    fn group_by_name(&self) -> HashMap<OsString, Vec<PathBuf>> {
        let mut groups: HashMap<OsString, Vec<PathBuf>> = HashMap::new();
        for path in &self.all {
            groups.entry(path.file_name().unwrap_or_default().to_owned()).or_default().push(path.clone());
        }
        groups
    }
}

fn is_ours(path: &Path) -> bool {
    !path.iter().any(|part| NOT_OURS.iter().any(|name| part == *name))
}

/// Lists the files where there is no git to do it.
fn walk(root: &Path, dir: &Path, all: &mut BTreeSet<PathBuf>) {
    for entry in root.join(dir).read_dir().into_iter().flatten().flatten() {
        let path = dir.join(entry.file_name());
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            all.insert(path);
        } else if is_ours(&path) && !entry.path().join("CACHEDIR.TAG").exists() {
            walk(root, &path, all);
        }
    }
}
