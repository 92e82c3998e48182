//! Which commands need the network, and the wrapper's call that stands for each.

use std::path::{Path, PathBuf};

use curbs::commands;
use curbs::git::Repo;
use curbs::policy::Policy;

use super::words;

const OF_GIT: [&str; 5] = ["push", "pull", "fetch", "clone", "ls-remote"];
/// gh answers these by itself.
const LOCAL_TO_GH: [&str; 6] = ["help", "version", "--version", "completion", "alias", "config"];

/// A quick test that spares most lines the parser.
pub fn may_name_one(script: &str) -> bool {
    let mut words = script.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.any(|word| ["gh", "aws"].contains(&word) || OF_GIT.contains(&word) || commands::find(word).is_some())
}

/// Whether a simple command is a raw network command, or a wrapper that has to leave the sandbox.
pub fn needs_network(words: &[String]) -> bool {
    let words = without_launcher(words);
    let Some((program, arguments)) = words.split_first() else { return false };
    match program.as_str() {
        _ if arguments.is_empty() && matches!(program.as_str(), "gh" | "aws") => false,
        _ if arguments.iter().any(|word| word == "--help") => false,
        "gh" => !LOCAL_TO_GH.contains(&arguments[0].as_str()),
        "aws" => !matches!(arguments[0].as_str(), "--version" | "help"),
        "git" => git_subcommand(arguments).is_some_and(|(_, rest)| OF_GIT.contains(&rest[0].as_str())),
        _ => commands::needs_network(words),
    }
}

/// The words after `timeout 60` and the like, which a wrapper has no need of.
pub fn without_launcher(words: &[String]) -> &[String] {
    match words {
        [timeout, limit, rest @ ..] if timeout == "timeout" && !limit.starts_with('-') => without_launcher(rest),
        [launcher, rest @ ..] if matches!(launcher.as_str(), "time" | "command") => without_launcher(rest),
        _ => words,
    }
}

/// The folder of `-C`, and the words from git's subcommand on. `None` if another option comes first.
fn git_subcommand(arguments: &[String]) -> Option<(PathBuf, &[String])> {
    match arguments {
        [flag, dir, rest @ ..] if flag == "-C" => {
            git_subcommand(rest).map(|(below, rest)| (Path::new(dir).join(below), rest))
        }
        [flag, rest @ ..] if flag == "--no-pager" => git_subcommand(rest),
        [name, ..] if !name.starts_with('-') => Some((PathBuf::new(), arguments)),
        _ => None,
    }
}

/// The wrapper's flags for a variable that is set for a command. `None` if it has no equal.
pub fn flags_for(program: &str, name: &str, value: &str) -> Option<Vec<String>> {
    const FOR_DISPLAY: [&str; 10] = [
        "PAGER",
        "GH_PAGER",
        "GIT_PAGER",
        "AWS_PAGER",
        "NO_COLOR",
        "GH_FORCE_TTY",
        "GH_PROMPT_DISABLED",
        "GIT_TERMINAL_PROMPT",
        "GIT_EDITOR",
        "LC_ALL",
    ];
    let is_aws = matches!(program, "aws" | "safe-aws");
    match name {
        "AWS_PROFILE" if is_aws => Some(vec!["--profile".into(), value.into()]),
        "AWS_REGION" | "AWS_DEFAULT_REGION" if is_aws => Some(vec!["--region".into(), value.into()]),
        _ => FOR_DISPLAY.contains(&name).then(Vec::new),
    }
}

/// A network command as a wrapper's call.
pub struct Translation {
    pub call: Vec<String>,
    /// The command as a rule of the user's would name it.
    pub raw: Vec<String>,
    /// Where it works.
    pub dir: PathBuf,
    /// What is left for git to do in the sandbox afterwards.
    pub then: Option<String>,
}

pub fn translate(policy: &Policy, words: &[String], dir: &Path) -> Option<Translation> {
    let (program, arguments) = words.split_first()?;
    let named = |wrapper: &str, arguments: &[String]| [&[wrapper.to_owned()], arguments].concat();
    let mut translation = Translation { call: words.to_vec(), raw: words.to_vec(), dir: dir.into(), then: None };
    match (program.as_str(), arguments) {
        ("gh", [run, watch, id, flags @ ..]) if run == "run" && watch == "watch" => {
            flags.iter().all(|flag| matches!(flag.as_str(), "--exit-status" | "--compact")).then_some(())?;
            translation.call = named("fetch-ci", &[id.clone(), "--wait".into()]);
        }
        ("gh", _) => translation.call = named("safe-gh", arguments),
        ("aws", _) => translation.call = named("safe-aws", arguments),
        ("git", _) => {
            let (below, rest) = git_subcommand(arguments)?;
            translation.dir = curbs::files::without_dots(&dir.join(&below));
            translation.raw = named("git", rest);
            translation.call = match rest[0].as_str() {
                // safe-git clones into one of `roots`, and not where git would.
                "clone" => return None,
                "push" => named("safe-push", &rest[1..]),
                "pull" => {
                    let (fetch, local) = pull(policy, &rest[1..], &translation.dir)?;
                    let in_dir = &arguments[..arguments.len() - rest.len()];
                    translation.then = Some(words::line(&[&["git".into()], in_dir, &local].concat()));
                    named("safe-git", &fetch)
                }
                _ => named("safe-git", rest),
            };
        }
        _ => {}
    }
    Some(translation)
}

/// The fetch, and the merge or rebase, that a `git pull` is made of.
fn pull(policy: &Policy, arguments: &[String], dir: &Path) -> Option<(Vec<String>, Vec<String>)> {
    let elsewhere = Policy::load(Some(dir)).ok().filter(|_| !dir.starts_with(policy.project().root()));
    let repo = Repo::open(elsewhere.as_ref().unwrap_or(policy)).ok()?;
    let (config, branch) = (repo.config(), repo.branch().ok()?);
    let of_branch = branch.and_then(|branch| config.get(&format!("branch.{branch}.rebase")));
    let configured =
        of_branch.or(config.get("pull.rebase")).map(|value| !matches!(value, "false" | "no" | "off" | "0"));
    let (mut fetch, mut operands, mut flags, mut rebases) = (vec!["fetch".to_owned()], Vec::new(), Vec::new(), None);
    for word in arguments {
        match word.as_str() {
            "--rebase" | "-r" | "--rebase=true" => rebases = Some(true),
            "--no-rebase" | "--rebase=false" => rebases = Some(false),
            "--prune" | "-p" | "--tags" => fetch.push(word.clone()),
            "--no-edit" => {}
            "--ff" | "--ff-only" | "--no-ff" | "--autostash" | "--no-autostash" | "-q" | "--quiet" => {
                flags.push(word.clone())
            }
            _ if word.starts_with('-') || word.contains(':') => return None,
            _ => operands.push(word.clone()),
        }
    }
    let chooses_merge = flags.iter().any(|flag| flag.contains("ff"));
    let mut local = match rebases.or(configured) {
        _ if flags.iter().any(|flag| flag == "--ff-only") => vec!["merge".to_owned()],
        Some(true) => vec!["rebase".to_owned()],
        // Unless it is told how to join two histories, git only fast-forwards.
        None if !chooses_merge && config.get("pull.ff").is_none_or(|value| value == "only") => {
            vec!["merge".into(), "--ff-only".into()]
        }
        _ => vec!["merge".into(), "--no-edit".into()],
    };
    local.extend(flags);
    match &operands[..] {
        [] | [_] => {}
        [remote, branch] => local.push(format!("{remote}/{branch}")),
        _ => return None,
    }
    fetch.extend(operands);
    Some((fetch, local))
}
