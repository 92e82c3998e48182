//! Names the family of a command: `git -C x log -5` and `git log --stat` are both `git log`.

use curbs::agents::shell::basename;
use curbs::policy::guard::programs;

/// These only arrange for other commands.
const NOT_RANKED: [&str; 13] =
    ["cd", "echo", "printf", "export", "set", "true", "sleep", "test", "[", "[[", "source", ".", "exit"];
const FILE_TOOLS: [&str; 16] = [
    "cat", "ls", "grep", "rg", "find", "head", "tail", "sed", "wc", "nl", "pwd", "tree", "diff", "stat", "which", "jq",
];
/// Their first argument is a file, host or pattern.
const NO_SUBCOMMAND: [&str; 12] =
    ["rm", "cp", "mv", "mkdir", "touch", "chmod", "curl", "ssh", "pytest", "jest", "psql", "tsc"];
/// Their subcommands have subcommands.
const TWO_LEVELS: [&str; 6] = ["aws", "gh", "glab", "gcloud", "az", "kubectl"];
const GROUPS: [&str; 3] = ["run", "compose", "exec"];
/// Flags that may stand before a subcommand, and take a value.
const VALUE_FLAGS: [&str; 10] =
    ["-C", "-c", "-n", "-R", "-f", "--profile", "--region", "--context", "--namespace", "--repo"];
const MAX_WORD: usize = 60;

pub fn is_file_tool(program: &str) -> bool {
    FILE_TOOLS.contains(&program)
}

/// A command without the `timeout 60` or `time` in front of it.
pub fn without_timer(mut words: &[String]) -> &[String] {
    while let [first, rest @ ..] = words
        && programs::of(first).schedules
    {
        words =
            &rest[rest.iter().take_while(|word| word.starts_with(|c: char| c == '-' || c.is_ascii_digit())).count()..];
    }
    words
}

/// A command without the `uv run`, `npx` or `python -m` that finds its program.
pub fn without_launcher(words: &[String]) -> &[String] {
    let finds_tools = |name: &str| programs::find(name).is_some_and(|entry| entry.finds_tools);
    let launched = match words {
        [program, flag, rest @ ..] if programs::name_of(program) == "python" && flag == "-m" => rest,
        [program, subcommand, rest @ ..] if finds_tools(&format!("{} {subcommand}", basename(program))) => rest,
        [program, rest @ ..] if finds_tools(basename(program)) => rest,
        _ => &[],
    };
    if launched.first().is_some_and(|tool| !tool.starts_with('-')) { without_launcher(launched) } else { words }
}

/// `None` for a command that is not worth ranking.
pub fn of(words: &[String]) -> Option<String> {
    let (program, arguments) = without_launcher(words).split_first()?;
    let program = basename(program);
    let is_name =
        |word: &str| word.len() <= MAX_WORD && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_:./+".contains(c));
    if NOT_RANKED.contains(&program) || !is_name(program) {
        return None;
    }
    let (mut family, mut arguments) = (vec![program], arguments.iter().map(String::as_str));
    if programs::of(program).language.is_some() {
        family.extend(arguments.next().filter(|script| is_name(script)));
        return Some(family.join(" "));
    }
    let mut levels = if TWO_LEVELS.contains(&program) {
        2
    } else if is_file_tool(program) || NO_SUBCOMMAND.contains(&program) {
        0
    } else {
        1
    };
    while let Some(word) = arguments.next().filter(|_| levels > 0) {
        let is_subcommand = word.len() <= MAX_WORD && word.starts_with(|c: char| c.is_ascii_lowercase());
        if VALUE_FLAGS.contains(&word) {
            arguments.next();
        } else if is_subcommand && word.chars().all(|c| c.is_ascii_lowercase() || "-_:23".contains(c)) {
            // In `npm run build`, `run` only leads to the word that names the task.
            let leads_to_a_name = GROUPS.contains(&word) && family.len() == 1 && levels == 1;
            if !leads_to_a_name {
                levels -= 1;
            }
            family.push(word);
        } else if !(word.starts_with('+') || word == "--no-pager" || word.starts_with("--") && word.contains('=')) {
            break;
        }
    }
    Some(family.join(" "))
}

#[cfg(test)]
mod tests {
    #[test]
    fn spellings_of_one_command_share_a_family() {
        for (line, family) in [
            ("git -C sub --no-pager log -5", "git log"),
            ("timeout 60 uv run python -m pytest tests", "pytest"),
            ("aws --profile dev ec2 describe-instances --query x", "aws ec2 describe-instances"),
            ("npm run build:web -- --watch", "npm run build:web"),
            ("cargo +nightly test parser", "cargo test"),
            ("python3 tools/gen.py a", "python3 tools/gen.py"),
            ("grep needle src", "grep"),
            ("mytool --token abc", "mytool"),
        ] {
            assert_eq!(super::of(super::without_timer(&shlex::split(line).unwrap())).unwrap(), family);
        }
    }
}
