//! Which branches a `git push` would change.

use std::path::Path;

use curbs::policy::Policy;

use super::arguments::Arguments;
use super::step::{Effect, Step};

/// Whether the push reaches a protected branch. `earlier` are the steps before it, which may switch branches.
pub fn reaches_protected(policy: &Policy, earlier: &[Step], push: &Arguments, dir: Option<&Path>) -> bool {
    if push.has("--all") || push.has("--branches") {
        return true;
    }
    let repository = dir.and_then(|dir| super::repository::discover(dir).ok());
    let points_to = |name: &str, prefix: &str| {
        let reference = repository.as_ref()?.find_reference(name).ok()?;
        Some(String::from_utf8_lossy(reference.symbolic_target_bytes()?).strip_prefix(prefix)?.to_owned())
    };
    let setting = |key: &str| repository.as_ref()?.config().ok()?.get_string(key).ok();
    let operands: Vec<_> = push.operands.iter().skip(1).map(|operand| operand.text.as_str()).collect();
    let remote = operands.first().copied().unwrap_or("origin");
    let current = earlier.iter().rev().find_map(switched_to).or_else(|| points_to("HEAD", "refs/heads/"));

    let mut branches = Vec::new();
    for refspec in operands.iter().skip(1) {
        let name = refspec.rsplit(':').next().unwrap_or(refspec).trim_start_matches('+');
        // A name that is worked out as the command runs is nearly always the current branch's.
        let is_current = name == "HEAD" || name == "@" || name.starts_with('$');
        branches.extend(if is_current { current.clone() } else { Some(name.to_owned()) });
    }
    if let (Some(current), ..=1) = (current, operands.len()) {
        let follows_upstream = setting("push.default").is_some_and(|mode| mode == "upstream" || mode == "tracking");
        branches.push(setting(&format!("branch.{current}.merge")).filter(|_| follows_upstream).unwrap_or(current));
    }
    let default = points_to(&format!("refs/remotes/{remote}/HEAD"), &format!("refs/remotes/{remote}/"));
    branches
        .iter()
        .map(|name| name.trim_start_matches("refs/").trim_start_matches("heads/"))
        .any(|name| name.contains('*') || default.as_deref() == Some(name) || policy.protected_pattern(name).is_some())
}

fn switched_to(step: &Step) -> Option<String> {
    let Effect::Run { program, arguments, .. } = &step.effect else { return None };
    let (subcommand, rest) = arguments.operands.split_first().filter(|_| program == "git" && !arguments.has("--"))?;
    if subcommand.text != "checkout" && subcommand.text != "switch" {
        return None;
    }
    let is_new = |name: &str| ["-b", "-B", "-c", "--create"].contains(&name);
    let new = arguments.flags.iter().rev().find(|flag| is_new(&flag.name)).and_then(|flag| flag.value.clone());
    // `git checkout --ours FILE` and `git checkout REV FILE` stay on their branch.
    let only_switches =
        rest.len() == 1 && arguments.flags.iter().all(|flag| flag.name == "-q" || flag.name == "--quiet");
    new.filter(|name| !name.contains('=')).or_else(|| only_switches.then(|| rest[0].text.clone()))
}
