//! Allow rules that grant more than they seem to.

use curbs::agents::Decision;
use curbs::agents::shell::Line;
use curbs::output::words;
use curbs::policy::Policy;
use curbs::policy::guard::Rule;

use super::index::Index;
use super::is_guarded;
use crate::audit::concern::{Finding, Kind, Severity};
use crate::audit::harm;
use crate::audit::survey::{Entry, RuleSet, Survey};

/// The categories whose harm is done for good. The others rank lower.
const IRREVERSIBLE: [&str; 6] = ["settings", "files", "git", "databases", "cloud", "publishing"];

/// A harmful command that no deny or ask rule stops.
struct Probe<'a> {
    rule: &'a Rule,
    text: &'a str,
    words: Vec<String>,
}

pub fn check<'a>(survey: &'a Survey, policy: &Policy, harms: &[Rule]) -> Vec<(&'a Entry, Finding)> {
    let restrictions = survey.restriction_set();
    let (probes, guarded) = (probes(survey, harms, &*restrictions), is_guarded(survey));
    let stricter = Index::new(survey.restrictions());
    let judge = |entry: &Entry| {
        let openings = entry.matcher.openings();
        if openings.iter().any(|opening| opening.runs_anything(survey.adapter().always_asks_about())) {
            let place = if survey.adapter().allow_lifts_sandbox() { "outside the sandbox" } else { "with no prompt" };
            return Some(entry.finding(Kind::RunsAnything, Severity::High, &format!("runs any code {place}")));
        }
        let reached = probes.iter().filter(|probe| entry.matcher.fits_command(probe.text, &probe.words));
        let worst = reached.min_by_key(|probe| !IRREVERSIBLE.contains(&probe.rule.category));
        let harm = worst.map(|probe| (probe.rule.category, format!("also allows `{}`", probe.text)));
        if let Some((category, what)) = harm
            .or_else(|| named_harm(entry, policy, &*restrictions))
            .or_else(|| reached_harm(survey, entry, harms, &*restrictions))
        {
            let severity = if IRREVERSIBLE.contains(&category) && !guarded { Severity::High } else { Severity::Medium };
            let what = if guarded { format!("{what}, which only the guard hook stops") } else { what };
            return Some(entry.finding(Kind::ReachesDestructive, severity, &what));
        }
        entry.matcher.unsandboxed_code(entry, survey)
    };
    let allows = survey.rules.iter().filter(|entry| entry.matcher.decision() == Decision::Allow);
    let in_force = allows.filter(|entry| stricter.covering(entry).next().is_none());
    in_force.filter_map(|entry| Some((entry, judge(entry)?))).collect()
}

fn probes<'a>(survey: &Survey, harms: &'a [Rule], restrictions: &dyn RuleSet) -> Vec<Probe<'a>> {
    // An allow gives `cat` or `echo` nothing new.
    let is_granted = |rule: &Rule, program: &str| {
        rule.reads.is_empty()
            && rule.prints.is_empty()
            && rule.overwrites.is_empty()
            && !survey.adapter().asks_anyway(rule, program)
    };
    let probe = |(rule, text): (&'a Rule, &'a String)| {
        let line = Line::parse(text).filter(|line| !line.writes_file && !restrictions.stops(text))?;
        let [command] = <[_; 1]>::try_from(line.commands).ok()?;
        is_granted(rule, command.program()).then_some(Probe { rule, text, words: command.words })
    };
    harms.iter().flat_map(|rule| harm::examples(rule).map(move |text| (rule, text))).filter_map(probe).collect()
}

/// The category of harm in the very command that a rule spells out, and what to say of it.
fn named_harm(entry: &Entry, policy: &Policy, restrictions: &dyn RuleSet) -> Option<(&'static str, String)> {
    let commands = entry.matcher.named_commands();
    let forbidding =
        |command: &String| crate::guard::rule_for(policy, command).filter(|_| !restrictions.stops(command));
    let rule = commands.iter().filter(|command| Line::parse(command).is_some()).find_map(forbidding)?;
    Some((rule.category, format!("allows what the rule {} forbids", rule.id)))
}

/// The category of the worst command that a rule's fixed words can go on to, and what to say of it.
fn reached_harm(
    survey: &Survey,
    entry: &Entry,
    harms: &[Rule],
    restrictions: &dyn RuleSet,
) -> Option<(&'static str, String)> {
    entry.matcher.openings().iter().find_map(|opening| {
        let start: Vec<_> = opening.words.iter().map(ToString::to_string).collect();
        let program = start.iter().find(|word| !word.contains('='))?;
        let mut completions = crate::guard::completions(harms, &start);
        completions.retain(|(rule, _)| !survey.adapter().asks_anyway(rule, program));
        completions.sort_by_key(|(rule, _)| !IRREVERSIBLE.contains(&rule.category));
        completions.into_iter().find_map(|(rule, ending)| {
            let more = words::command(&ending);
            let text = format!("{} {more}", start.join(" ")).trim_end().to_owned();
            let is_open =
                entry.matcher.fits_command(&text, &[&start[..], &ending].concat()) && !restrictions.stops(&text);
            let shown = if entry.secret.is_some() { format!("… {more}") } else { text };
            is_open.then(|| (rule.category, format!("also allows `{shown}`")))
        })
    })
}
