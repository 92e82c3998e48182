//! Lets a call that only discards local work through, when a snapshot holds what it would lose.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, bail, ensure};
use curbs::journal::{Entry, Kind};
use curbs::output::sanitize;
use curbs::policy::Policy;
use curbs::policy::guard::{Action, Rule};

use super::arguments::Arguments;
use super::judge::{self, Verdict};
use super::shell;
use super::step::{Access, Effect, Step, UNKNOWN};
use crate::undo::{self, Discard};

/// Git's options and variables that could make it work on other files than those of its folder.
const REDIRECTING_OPTIONS: [&str; 5] = ["-c", "--config-env", "--git-dir", "--work-tree", "--namespace"];
const REDIRECTING_WORDS: [&str; 7] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_CONFIG", "PATHSPECS", "core.worktree"];

/// A call that may change files.
pub struct Call<'a> {
    pub agent: Option<&'a str>,
    /// The command, or the tool and its files.
    pub text: &'a str,
    /// Whether the agent can put a rule's question to the user.
    pub can_ask: bool,
}

/// With undo on: takes a snapshot if the call is to run, records it, and gives the final verdict.
pub fn with_snapshot(policy: &Policy, call: &Call, verdict: Verdict) -> Verdict {
    let verdict = match verdict {
        Verdict::Matched { mut rule, part } if rule.is_undoable() => match pass_if_held(policy, call) {
            Ok(verdict) => return record_denial(policy, call, verdict),
            Err(why) => {
                rule.reason +=
                    &format!(" curbs undo could not bring it back either: {}.", sanitize(&format!("{why:#}")));
                Verdict::Matched { rule, part }
            }
        },
        verdict => verdict,
    };
    if may_run(&verdict, call.can_ask) {
        // A call that discards nothing runs with or without a snapshot.
        let _ = undo::before_call(policy, call.agent, call.text, Vec::new());
    }
    record_denial(policy, call, verdict)
}

/// Records the call if `verdict` stops it.
pub fn record_denial(policy: &Policy, call: &Call, verdict: Verdict) -> Verdict {
    let why = match &verdict {
        _ if may_run(&verdict, call.can_ask) => return verdict,
        Verdict::Matched { rule, .. } => format!("rule {}", rule.id),
        _ => "the guard could not check it".into(),
    };
    Entry::new(Kind::Denied, call.agent, call.text).with_note(&why).record(policy);
    verdict
}

/// The verdict if the snapshot holds everything, and the rule that is lifted on that condition. It takes none.
pub fn assuming_snapshot(policy: &Policy, script: &str) -> (Verdict, Option<String>) {
    let verdict = judge::command(policy, script);
    if let Verdict::Matched { rule, .. } = &verdict
        && policy.undo().enabled
        && rule.is_undoable()
        && let Ok((others, _)) = apart_from_discards(policy, script)
    {
        return (others, Some(rule.id.clone()));
    }
    (verdict, None)
}

fn may_run(verdict: &Verdict, can_ask: bool) -> bool {
    matches!(verdict, Verdict::Pass)
        || matches!(verdict, Verdict::Matched { rule, .. } if can_ask && rule.action == Action::Ask)
}

/// The verdict of the other rules, or else why a snapshot is no excuse.
fn pass_if_held(policy: &Policy, call: &Call) -> Result<Verdict> {
    let (verdict, discards) = apart_from_discards(policy, call.text)?;
    if may_run(&verdict, call.can_ask) {
        undo::before_call(policy, call.agent, call.text, discards)?;
    }
    Ok(verdict)
}

/// The verdict of the rules that undo does not lift, and what the script would discard.
fn apart_from_discards(policy: &Policy, script: &str) -> Result<(Verdict, Vec<Discard>)> {
    let steps = shell::steps(script, policy.project().dir())?;
    let (mut local, mut others): (Vec<Rule>, _) = policy.guard_rules().into_iter().partition(Rule::is_undoable);
    others.sort_by_key(|rule| rule.action);
    let verdict = judge::first_match(policy, others, &steps)?;
    if !may_run(&verdict, true) {
        return Ok((verdict, Vec::new()));
    }
    if let Some(word) = REDIRECTING_WORDS.iter().find(|word| script.contains(**word)) {
        bail!("with {word}, git may work on other files");
    }
    // An earlier step may change a file that is unchanged now.
    local.iter_mut().for_each(|rule| rule.unless_unchanged = false);
    let mut discards = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        if !matches!(judge::first_match(policy, local.clone(), slice::from_ref(step))?, Verdict::Pass) {
            add_discards(step, &steps[..at], &mut discards)?;
        }
    }
    ensure!(!discards.is_empty(), "it is not clear what it would discard");
    Ok((verdict, discards))
}

/// A git command, as far as its words are known.
struct GitCall<'a> {
    subcommand: &'a str,
    words: Vec<String>,
    arguments: &'a Arguments,
    dir: Option<&'a PathBuf>,
}

impl<'a> GitCall<'a> {
    fn of(step: &'a Step) -> Option<Self> {
        let Effect::Run { program, arguments, dir, .. } = &step.effect else { return None };
        let (subcommand, rest) = arguments.operands.split_first().filter(|_| program == "git")?;
        let words = rest.iter().map(|operand| operand.text.clone()).collect();
        Some(Self { subcommand: &subcommand.text, words, arguments, dir: dir.as_ref() })
    }

    /// How often one of these options is given. Git takes the start of a long one for the whole.
    fn count(&self, names: &[&str]) -> usize {
        let is_one =
            |given: &str| names.iter().any(|name| *name == given || (given.len() > 2 && name.starts_with(given)));
        self.arguments.flags.iter().filter(|flag| is_one(&flag.name)).count()
    }

    fn has(&self, names: &[&str]) -> bool {
        self.count(names) > 0
    }

    /// An unknown word could be any path, revision or option.
    fn has_unknown_word(&self) -> bool {
        let flags = self.arguments.flags.iter().flat_map(|flag| [Some(&flag.name), flag.value.as_ref()]).flatten();
        self.words.iter().chain(flags).any(|word| word.contains(UNKNOWN))
    }
}

fn add_discards(step: &Step, earlier: &[Step], discards: &mut Vec<Discard>) -> Result<()> {
    let git = GitCall::of(step).context("it is not clear what it would discard")?;
    let dir = git.dir.context("it is not clear in which folder it would work")?.clone();
    if let Some(option) = REDIRECTING_OPTIONS.iter().find(|option| git.arguments.has(option)) {
        bail!("with {option}, git may work on other files");
    }
    let (is_vague, forces) = (git.has_unknown_word(), git.count(&["-f", "--force"]));
    let untracked = |paths, ignored_too, repositories_too| Discard::Untracked {
        dir: dir.clone(),
        paths,
        ignored_too,
        repositories_too,
    };
    match git.subcommand {
        "reset" | "checkout" | "switch" | "restore" | "rm" | "read-tree" | "checkout-index" => {
            let takes_paths =
                matches!(git.subcommand, "restore" | "rm") || (git.subcommand == "checkout" && forces == 0);
            let everywhere = !takes_paths || is_vague || git.has(&["--pathspec-from-file"]);
            let sources = ["-s", "--source"].into_iter().filter_map(|name| git.arguments.value(name).map(String::from));
            discards.push(Discard::Changes {
                dir: dir.clone(),
                words: git.words.iter().cloned().chain(sources).collect(),
                everywhere,
            });
            discards.extend(is_vague.then(|| untracked(Vec::new(), false, false)));
        }
        "clean" if is_vague => discards.push(untracked(Vec::new(), true, true)),
        "clean" => {
            let ignored_too = git.has(&["-x", "-X", "-e", "--exclude"]) || earlier.iter().any(changes_what_is_ignored);
            discards.push(untracked(git.words.clone(), ignored_too, forces > 1));
        }
        "stash" | "branch" | "tag" => discards.push(Discard::Commits { dir: dir.clone() }),
        "update-ref" => {
            let is_held =
                |name: &String| ["refs/heads/", "refs/tags/", "refs/stash"].iter().any(|held| name.starts_with(held));
            ensure!(git.words.first().is_some_and(is_held), "a snapshot holds only branches, tags and the stash");
            discards.push(Discard::Commits { dir: dir.clone() });
        }
        "worktree" => bail!("another worktree is not in this one's snapshot"),
        other => bail!("a snapshot does not hold all that `git {other}` removes"),
    }
    earlier.iter().try_for_each(|step| add_what_is_put_in_its_way(step, &dir, discards))
}

/// An earlier step of the same call can bring more within reach of a discard.
fn add_what_is_put_in_its_way(step: &Step, dir: &Path, discards: &mut Vec<Discard>) -> Result<()> {
    match &step.effect {
        Effect::File(Access::Move, path) => {
            let is_plain = |name: &&std::ffi::OsStr| !name.to_string_lossy().contains(['*', '?', '[', '$']);
            discards.push(Discard::Moved(path.iter().take_while(is_plain).collect()));
        }
        Effect::Run { program, .. } if program == "ln" => bail!("a link that it makes first could lead anywhere"),
        Effect::Run { program, arguments, .. } if program == "mv" => {
            let is_known = arguments.operands.iter().all(|operand| !operand.text.contains(UNKNOWN));
            ensure!(is_known, "it is not clear what it moves first");
        }
        _ => {}
    }
    let Some(git) = GitCall::of(step) else { return Ok(()) };
    let action = git.words.first().map_or("push", String::as_str);
    let takes_untracked = match git.subcommand {
        "add" | "stage" | "update-index" | "mv" => true,
        "stash" if !matches!(action, "list" | "show" | "pop" | "apply" | "drop" | "clear") => {
            git.has(&["-u", "--include-untracked", "-a", "--all"])
        }
        _ => return Ok(()),
    };
    let dir = git.dir.map_or(dir, PathBuf::as_path).to_owned();
    discards.push(Discard::Changes { dir: dir.clone(), words: Vec::new(), everywhere: true });
    let ignored_too = if git.subcommand == "stash" { git.has(&["-a", "--all"]) } else { git.has(&["-f", "--force"]) };
    discards.extend(takes_untracked.then_some(Discard::Untracked {
        dir,
        paths: Vec::new(),
        ignored_too,
        repositories_too: false,
    }));
    Ok(())
}

fn changes_what_is_ignored(step: &Step) -> bool {
    let is_list = |path: &Path| path.ends_with(".gitignore") || path.ends_with("info/exclude");
    match &step.effect {
        Effect::File(access, path) => *access != Access::Read && is_list(path),
        _ => GitCall::of(step).is_some_and(|git| git.words.iter().any(|word| is_list(Path::new(word)))),
    }
}
