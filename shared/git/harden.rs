//! The environment, settings and flags under which git runs nothing, writes nothing and fetches nothing.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::layout::Layout;
use super::{Config, Repo};
use crate::policy::Policy;
use crate::process::{self, Spawn};
use crate::{files, redaction};

/// For reading config, which is never slow.
const SHORT_DEADLINE: Duration = Duration::from_secs(20);

const ENVIRONMENT: [(&str, &str); 8] = [
    ("LC_ALL", "C"),
    ("GIT_FLUSH", "0"),
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("GIT_TRACE2", "0"),
    ("GIT_TRACE2_EVENT", "0"),
    ("GIT_TRACE2_PERF", "0"),
    ("GIT_PAGER", "cat"),
];

const SETTINGS: &[(&str, &str)] = &[
    // Programs.
    ("core.fsmonitor", ""),
    ("core.hooksPath", "/dev/null"),
    ("core.alternateRefsCommand", "true"),
    ("gpg.program", "/dev/null"),
    ("gpg.ssh.program", "/dev/null"),
    ("gpg.x509.program", "/dev/null"),
    ("log.showSignature", "false"),
    ("log.diffMerges", "separate"),
    ("format.pretty", "medium"),
    ("diff.submodule", "short"),
    ("status.submoduleSummary", "false"),
    ("submodule.recurse", "false"),
    // Writes. A diff refreshes the index even without optional locks, and that runs hooks.
    ("diff.autoRefreshIndex", "false"),
    ("gc.auto", "0"),
    ("maintenance.auto", "false"),
    // Output that could not be read, checked for secret paths or applied.
    ("color.ui", "never"),
    ("color.branch", "never"),
    ("color.diff", "never"),
    ("color.status", "never"),
    ("color.grep", "never"),
    // With --color=always, grep then marks file names and nothing else.
    ("color.grep.filename", "magenta"),
    ("color.grep.column", ""),
    ("color.grep.context", ""),
    ("color.grep.function", ""),
    ("color.grep.lineNumber", ""),
    ("color.grep.match", ""),
    ("color.grep.selected", ""),
    ("color.grep.separator", ""),
    ("diff.noPrefix", "false"),
    ("diff.mnemonicPrefix", "false"),
    ("diff.srcPrefix", "a/"),
    ("diff.dstPrefix", "b/"),
    ("diff.relative", "false"),
    ("diff.suppressBlankEmpty", "false"),
    ("grep.fallbackToNoIndex", "false"),
    ("i18n.logOutputEncoding", "UTF-8"),
];

/// Settings that name a file for git to read, with the user's default below `git/` in their config folder.
const FILE_KEYS: [(&str, Option<&str>); 4] = [
    ("core.excludesFile", Some("ignore")),
    ("core.attributesFile", Some("attributes")),
    ("mailmap.file", None),
    ("diff.orderFile", None),
];

/// The installed git, and the user's config files.
pub struct Git {
    pub(super) program: PathBuf,
    /// The folder above the real program's `bin`.
    pub(super) prefix: PathBuf,
    /// `None` when `GIT_CONFIG_NOSYSTEM` turns it off.
    system_config: Option<PathBuf>,
    user_configs: [PathBuf; 2],
}

impl Git {
    /// Finds a git that the agent cannot have planted in `project`.
    pub fn find(project: &Path) -> Result<Self> {
        let program = process::find_trusted("git", project)?;
        let prefix = program.canonicalize()?.ancestors().nth(2).unwrap_or(Path::new("/")).to_owned();
        let beside = program.ancestors().nth(2).map(|top| top.join("etc/gitconfig")).filter(|file| file.exists());
        let is_off = std::env::var("GIT_CONFIG_NOSYSTEM").is_ok_and(|on| git2::Config::parse_bool(on) == Ok(true));
        Ok(Self {
            program,
            prefix,
            system_config: (!is_off).then(|| beside.unwrap_or_else(|| "/etc/gitconfig".into())),
            user_configs: [user_dir()?.join("config"), files::home()?.join(".gitconfig")],
        })
    }

    /// The system's, then the user's.
    pub(super) fn config_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.system_config.iter().chain(&self.user_configs)
    }

    /// Git with no subcommand yet, and only those of our variables that `keep` accepts.
    pub fn spawn(&self, dir: &Path, deadline: Duration, keep: impl Fn(&str) -> bool) -> Spawn {
        let spawn = Spawn::new(&self.program, dir, deadline)
            .inherit_env(|name| matches!(name, "HOME" | "XDG_CONFIG_HOME" | "TZ") || keep(name));
        let spawn = if self.system_config.is_none() { spawn.env("GIT_CONFIG_NOSYSTEM", "1") } else { spawn };
        ENVIRONMENT.iter().fold(spawn.args(["--no-pager"]), |spawn, (name, value)| spawn.env(name, value))
    }

    /// `git config` on the settings as they were written. It starts no other program.
    pub fn config(&self, dir: &Path, repo: Option<&Repo>) -> Spawn {
        let git_dir = repo.map_or(Path::new("/dev/null"), Repo::git_dir);
        let short = git_dir.strip_prefix(dir).ok().filter(|&name| name == Path::new(".git"));
        self.local(dir).env("GIT_DIR", short.unwrap_or(git_dir)).args(["config"])
    }

    pub(super) fn local(&self, dir: &Path) -> Spawn {
        self.offline(dir, SHORT_DEADLINE)
    }

    fn offline(&self, dir: &Path, deadline: Duration) -> Spawn {
        self.spawn(dir, deadline, |_| false)
            // Named, so that git reads no file that we have not.
            .env("GIT_CONFIG_SYSTEM", self.system_config.as_deref().unwrap_or(Path::new("/dev/null")))
            .env("GIT_NO_LAZY_FETCH", "1")
            .env("GIT_ALLOW_PROTOCOL", "none")
    }
}

/// Gives `git` the settings in `extra`, then those that switch off every program that `configs` name.
pub fn disarmed<'a>(
    git: Spawn,
    configs: impl IntoIterator<Item = &'a Config>,
    extra: impl IntoIterator<Item = (String, OsString)>,
) -> Spawn {
    with_settings(git, &Vec::from_iter(configs), extra.into_iter().collect())
}

fn with_settings(git: Spawn, configs: &[&Config], mut settings: Vec<(String, OsString)>) -> Spawn {
    settings.extend(SETTINGS.iter().map(|&(key, value)| (key.into(), value.into())));
    for setting in configs.iter().flat_map(|config| config.settings()) {
        let Some((owner, name)) = setting.key.rsplit_once('.') else { continue };
        match (owner.split_once('.').map(|(section, _)| section), name) {
            (Some("filter"), "clean" | "smudge" | "process") => settings.push((setting.key.clone(), "".into())),
            (Some("filter"), "required") => settings.push((setting.key.clone(), "false".into())),
            (Some("hook"), "command") => settings.push((format!("{owner}.enabled"), "false".into())),
            _ => {}
        }
    }
    // A git too old to take settings from the environment rejects this flag, and so never runs unhardened.
    let git = git.args(["--config-env=core.pager=GIT_PAGER"]);
    // Through the environment, because a driver's name may hold `=`, which `-c` would split at.
    let git = git.env("GIT_CONFIG_COUNT", settings.len().to_string());
    settings.into_iter().enumerate().fold(git, |git, (index, (key, value))| {
        git.env(format!("GIT_CONFIG_KEY_{index}"), key).env(format!("GIT_CONFIG_VALUE_{index}"), value)
    })
}

/// The files that config names, less those that the repository may not point at.
pub(super) struct NamedFiles {
    pub readable: Vec<PathBuf>,
    /// Keys whose value in the repository is passed over, each with the file used instead.
    replaced: Vec<(&'static str, PathBuf)>,
}

impl NamedFiles {
    pub fn vet(config: &Config, layout: &Layout, policy: &Policy) -> Result<Self> {
        let mut named = Self { readable: Vec::new(), replaced: Vec::new() };
        for (key, default) in FILE_KEYS {
            let mut chosen = default.map_or(Ok("/dev/null".into()), |name| user_dir().map(|dir| dir.join(name)))?;
            let mut passed_over = false;
            for setting in config.all(key) {
                let path = layout.root.join(files::expand_home(&setting.value)?);
                let odd = setting.value.starts_with(['%', ':'])
                    || setting.value.starts_with('~') && path.starts_with(&layout.root);
                passed_over = setting.local && path != chosen && (odd || policy.permit_path(&path).is_err());
                if !passed_over {
                    chosen = path;
                }
            }
            named.replaced.extend(passed_over.then(|| (key, chosen.clone())));
            named.readable.extend(chosen.is_file().then_some(chosen));
        }
        Ok(named)
    }

    /// Whether a repository's own config names any file.
    pub fn any_local(config: &Config) -> bool {
        FILE_KEYS.iter().any(|(key, _)| config.all(key).any(|setting| setting.local))
    }
}

impl Repo {
    /// The ways in which hardening may have changed the answers given so far.
    pub fn caveats(&self) -> Vec<String> {
        let files = self.files.replaced.iter();
        let files = files.map(|(key, _)| format!("the repository's `{key}` is out of scope, and was not read"));
        files.chain(self.submodules.get().and_then(|submodules| submodules.caveat.clone())).collect()
    }

    pub(super) fn hardened(&self, dir: &Path, mut args: Vec<OsString>, writable: Option<&Path>) -> Spawn {
        let words = if args.first().is_some_and(|name| name == "stash" || name == "reflog") { 2 } else { 1 };
        let at = args.len().min(words);
        let flags = self.safety_flags(&args[..at].join(OsStr::new(" ")).to_string_lossy());
        args.splice(at..at, flags.into_iter().map(OsString::from));

        // Git's own search could settle on another repository than the one that was checked.
        let short = self.git_dir().strip_prefix(dir).ok().filter(|&name| name == Path::new(".git"));
        let mut git = self.git.offline(dir, self.deadline).env("GIT_DIR", short.unwrap_or(self.git_dir()));
        if !self.layout.bare {
            git = git.env("GIT_WORK_TREE", self.root());
        }
        if let Some(confinement) = self.confinement(writable) {
            git = git.confine(confinement);
        }
        let inner = self.submodules.get().into_iter().flat_map(|submodules| &submodules.configs);
        let files = self.files.replaced.iter().map(|(key, file)| (key.to_string(), file.into()));
        disarmed(git, inner.chain([&self.config]), files).args(args).meanwhile(redaction::prepare_redaction)
    }

    fn safety_flags(&self, subcommand: &str) -> Vec<&'static str> {
        let mut flags = match subcommand {
            "diff" | "diff-files" | "diff-index" | "diff-tree" | "log" | "show" | "reflog show" | "stash list"
            | "stash show" => vec!["--no-ext-diff", "--no-textconv"],
            "blame" => vec!["--no-textconv", "--no-ignore-revs-file"],
            "grep" => vec!["--no-textconv"],
            _ => Vec::new(),
        };
        // To look inside a submodule, git runs there under that repository's config.
        let vetted = self.submodules.get().is_some_and(|submodules| submodules.safe_to_enter);
        if !vetted && matches!(subcommand, "status" | "diff" | "diff-files" | "diff-index") {
            flags.push("--ignore-submodules=dirty");
        }
        flags
    }
}

fn user_dir() -> Result<PathBuf> {
    Ok(files::dir_from_env("XDG_CONFIG_HOME", ".config")?.join("git"))
}
