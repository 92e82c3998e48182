//! Runs the examples that a rule carries.

use curbs::policy::Policy;
use curbs::policy::guard::Rule;

use super::judge::{self, Verdict};
use super::shell;

/// A line for each example in the user's and the project's rules that does not hold.
pub fn failing_examples(policy: &Policy) -> Vec<String> {
    policy.guard_rules_naming(&[], &[]).iter().flat_map(|rule| failures(policy, rule)).collect()
}

fn failures(policy: &Policy, rule: &Rule) -> Vec<String> {
    let failure = |example: &String, should_match: bool| {
        let steps = shell::steps(example, policy.project().root());
        let problem = match steps.and_then(|steps| judge::first_match(policy, vec![rule.clone()], &steps)) {
            Err(error) => format!("cannot be checked: {error}"),
            Ok(Verdict::Pass) if should_match => "should match, and does not".into(),
            Ok(Verdict::Matched { .. }) if !should_match => "should not match, and does".into(),
            Ok(_) => return None,
        };
        Some(format!("rule {}: the example `{example}` {problem}", rule.id))
    };
    let missed = rule.must_match.iter().filter_map(|example| failure(example, true));
    missed.chain(rule.must_not_match.iter().filter_map(|example| failure(example, false))).collect()
}
