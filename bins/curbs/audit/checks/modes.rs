//! Settings that lift prompts or the sandbox altogether.

use crate::audit::concern::Severity::{High, Medium};
use crate::audit::concern::{Finding, Kind};
use crate::audit::survey::Survey;

pub fn check(survey: &Survey) -> Vec<Finding> {
    let mut findings = survey.adapter().findings(survey);
    for (place, folder) in survey.adapter().folder_settings().iter().flat_map(|key| survey.listed(key)) {
        if survey.holds_home(folder) {
            let detail = format!("`{folder}` takes in the whole home directory");
            findings.push(Kind::BroadAccess.at(Medium, &place, detail));
        }
    }
    findings
}

/// A finding for each file that sets `key` to `value`. One that another file overrides here still
/// holds in other projects, so it is listed, but as less severe.
pub fn bypass_findings(survey: &Survey, key: &str, value: &str, what: &str) -> Vec<Finding> {
    let settings = survey.settings(key).enumerate().filter(|(_, (_, found))| *found == value);
    let finding = |(rank, (place, _))| match rank {
        0 => Kind::BypassMode.at(High, &place, format!("{value}: {what}")),
        _ => Kind::BypassMode.at(Medium, &place, format!("{value}, though another file overrides it here")),
    };
    settings.map(finding).collect()
}
