//! Lets a call that only discards local work through, when a snapshot holds what it would lose.

use std::slice;

use anyhow::{Result, bail, ensure};
use curbs::journal::{Entry, Kind};
use curbs::output::sanitize;
use curbs::policy::Policy;
use curbs::policy::guard::{Action, Rule};

use super::git_discards::add_discards;
use super::judge::{self, Verdict};
use super::shell;
use super::step::Effect;
use crate::undo::{self, Call, Discard};

/// Variables and settings that could make git work on other files than those of its folder.
const REDIRECTING_WORDS: [&str; 7] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_CONFIG", "PATHSPECS", "core.worktree"];

const MAX_DISCARDS: usize = 200;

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
        let _ = undo::before_call(policy, call, Vec::new());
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
        undo::before_call(policy, call, discards)?;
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
        let could_match = match &step.effect {
            Effect::Run { program, .. } => local.iter().flat_map(Rule::programs).any(|name| name == program),
            _ => false,
        };
        if could_match && !matches!(judge::first_match(policy, local.clone(), slice::from_ref(step))?, Verdict::Pass) {
            add_discards(step, &steps[..at], &mut discards)?;
            ensure!(discards.len() <= MAX_DISCARDS, "it has too many steps to check");
        }
    }
    ensure!(!discards.is_empty(), "it is not clear what it would discard");
    Ok((verdict, discards))
}
