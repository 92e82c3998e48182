//! Standing permissions, in plain language.

use curbs::agents::{Agent, Decision};
use curbs::output::words::clip;
use serde::Serialize;
use serde_json::Value;

use super::secrets::withhold;
use super::survey::{Entry, Hook, Place, Survey};
use crate::agents::HookTrust;

#[derive(Serialize)]
pub struct Permission {
    pub agent: Agent,
    pub meaning: String,
    /// The rule as written, for a permission that is one.
    pub rule: Option<String>,
    #[serde(flatten)]
    pub place: Place,
}

pub fn list(survey: &Survey) -> Vec<Permission> {
    let plain = |place: &Place, meaning| Permission { agent: survey.agent, meaning, rule: None, place: place.clone() };
    let mut all: Vec<_> = settings(survey).into_iter().map(|(place, meaning)| plain(&place, meaning)).collect();
    let mut rules: Vec<_> = survey.rules.iter().collect();
    rules.sort_by_key(|entry| entry.matcher.decision());
    all.extend(
        rules
            .into_iter()
            .map(|entry| Permission { rule: Some(entry.shown.clone()), ..plain(&entry.place, rule(survey, entry)) }),
    );
    all.extend(survey.network.iter().map(|(place, rule)| {
        plain(place, sentence(rule.decision, &format!("reach `{}` by {}", rule.host, rule.protocol)))
    }));
    all.extend(survey.hooks.iter().map(|it| plain(&it.place, hook(it))));
    all.extend(survey.servers.iter().map(|server| {
        plain(&server.place, format!("Has the tools of the MCP server `{}`, through `{}`", server.name, server.through))
    }));
    all
}

fn settings(survey: &Survey) -> Vec<(Place, String)> {
    let mut found = Vec::new();
    for (key, wanted, meaning) in survey.adapter().meanings() {
        let fill = |(place, item): (Place, &str)| (place, meaning.replace("{}", &withhold(item)));
        match survey.setting(key) {
            Some((_, Value::Array(_))) => found.extend(survey.listed(key).map(fill)),
            Some((place, Value::String(text))) if *wanted == "*" || text == wanted => found.push(fill((place, text))),
            Some((place, Value::Bool(flag))) if flag.to_string() == *wanted => found.push(fill((place, ""))),
            _ => {}
        }
    }
    found
}

fn sentence(decision: Decision, action: &str) -> String {
    match decision {
        Decision::Allow => format!("May {action}, without asking"),
        Decision::Ask => format!("Must ask to {action}"),
        Decision::Deny => format!("May not {action}"),
    }
}

fn rule(survey: &Survey, entry: &Entry) -> String {
    if let Some(why) = entry.matcher.why_dead(survey) {
        return format!("No effect: {why}");
    }
    let decision = entry.matcher.decision();
    let action = match entry.secret {
        Some(_) => "make a call that holds a credential".into(),
        None => entry.matcher.action(),
    };
    sentence(decision, &action) + &entry.dormant.map(|when| format!(" ({when})")).unwrap_or_default()
}

fn hook(hook: &Hook) -> String {
    let what = match hook.handler.command() {
        Some(command) => format!("`{}`", clip(&withhold(command), 200)),
        None => format!("a hook of type `{}`", hook.handler.entry["type"].as_str().unwrap_or("unknown")),
    };
    let when = hook.dormant.or((hook.trust != HookTrust::Trusted).then_some("once you trust it"));
    format!("Runs {what} at {}{}", hook.handler.event, when.map(|when| format!(" ({when})")).unwrap_or_default())
}
