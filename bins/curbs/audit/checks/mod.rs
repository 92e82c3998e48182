//! The checks that turn a survey into findings.

mod allows;
mod dead;
mod hooks;
mod modes;

use curbs::policy::Policy;
use curbs::policy::guard::Rule;

pub use hooks::is_guarded;
pub use modes::bypass_findings;

use super::concern::Finding;
use super::survey::Survey;

pub fn all(survey: &Survey, policy: &Policy, harms: &[Rule]) -> Vec<Finding> {
    let mut findings = allows::check(survey, policy, harms);
    findings.extend(dead::check(survey));
    findings.extend(hooks::check(survey));
    findings.extend(modes::check(survey));
    findings
}
