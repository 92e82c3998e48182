//! Spells a look at CI through gh or glab as fetch-ci's arguments.

/// Flags that only shape the answer, without a value and with one.
const LAYOUT_FLAGS: [&str; 6] = ["--log", "--log-failed", "--exit-status", "--verbose", "-v", "--compact"];
const LAYOUT_OPTIONS: [&str; 4] = ["--limit", "-L", "--interval", "-i"];

/// `None` if the command is about something else, asks for gh's JSON, or chooses its runs as fetch-ci cannot.
pub fn arguments(family: &[&str], typed: &[&str]) -> Option<Vec<String>> {
    let operand_flag = match family {
        ["gh", "run", "view" | "list" | "watch"] => "--run",
        ["gh", "pr", "checks"] => "--pr",
        ["glab", "ci", "trace"] => "--job",
        ["glab", "ci", "status" | "view" | "list"] => "--branch",
        _ => return None,
    };
    let mut ours = Vec::new();
    let mut waits = family[2] == "watch";
    let mut words = typed.iter().copied().filter(|word| !family.contains(word));
    while let Some(word) = words.next() {
        let (name, attached) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let mut value = || attached.or_else(|| words.next());
        match name {
            "--watch" | "--live" => waits = true,
            "--repo" | "-R" => ours.extend(["--repo", value()?]),
            "--branch" | "-b" => ours.extend(["--branch", value()?]),
            "--commit" | "-c" => ours.extend(["--commit", value()?]),
            "--job" | "-j" => ours.extend(["--job", value()?]),
            _ if LAYOUT_FLAGS.contains(&name) => {}
            _ if LAYOUT_OPTIONS.contains(&name) => _ = value()?,
            _ if name.starts_with('-') => return None,
            _ if word.starts_with("https://") => ours.push(word),
            _ if operand_flag == "--pr" && word.parse::<u64>().is_err() => ours.extend(["--branch", word]),
            _ => ours.extend([operand_flag, word]),
        }
    }
    ours.extend(waits.then_some("--wait"));
    Some(ours.into_iter().map(String::from).collect())
}
