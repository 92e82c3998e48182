//! Tells which commands post or write what their arguments give them.
//!
//! A recipe runs with no prompt, so a draft of one would let an agent repeat the write unasked.

use curbs::agents::shell::basename;

use super::family;

/// The verbs of gh and glab that only read. Any other counts as a write.
const FORGE_READS: &str = "view list ls status diff checks watch trace download clone checkout get";
const AWS_READS: [&str; 7] = ["describe-", "list-", "get-", "lookup-", "filter-", "ls", "tail"];
const GIT_WRITES: &str = "add am apply branch checkout cherry-pick clean commit config merge mv notes pull push rebase \
    remote reset restore revert rm send-email stash switch tag update-ref worktree";
/// Subcommands that send or change something, in any program.
const WRITING_VERBS: &str = "push publish upload post send comment put apply create delete patch replace update edit";
const WRITING_PROGRAMS: &str = "cp mv rm rmdir mkdir touch ln tee dd chmod chown truncate scp rsync mail sendmail";

pub fn posts_or_writes(words: &[String]) -> bool {
    let Some((program, arguments)) = family::without_launcher(words).split_first() else { return false };
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let family = family::of(words).unwrap_or_default();
    let subcommands: Vec<_> = family.split(' ').skip(1).collect();
    match (basename(program), &subcommands[..]) {
        ("gh" | "glab", ["api", ..]) if arguments.contains(&"graphql") => {
            arguments.iter().any(|word| word.contains("mutation") || word.contains("=@") || word.starts_with("--input"))
        }
        ("gh" | "glab", ["api", ..]) => sends_a_body(&arguments, "fF", &["--field", "--raw-field", "--input"]),
        ("gh" | "glab", ["search" | "status", ..] | []) => false,
        ("gh" | "glab", [.., verb]) => !is_in(FORGE_READS, verb),
        ("curl", _) => sends_a_body(&arguments, "dFT", &["--data", "--form", "--json", "--upload-file"]),
        ("wget", _) => sends_a_body(&arguments, "", &["--post-", "--body-"]),
        ("http" | "https" | "xh", _) => {
            arguments.iter().any(|word| is_in("POST PUT PATCH DELETE", word) || is_data_item(word))
        }
        ("aws", [_, operation]) => !AWS_READS.iter().any(|start| operation.starts_with(start)),
        ("git", [verb]) => is_in(GIT_WRITES, verb),
        ("sed", _) => arguments.iter().any(|word| word.starts_with("-i") || word.starts_with("--in-place")),
        (program, _) => is_in(WRITING_PROGRAMS, program) || subcommands.iter().any(|verb| is_in(WRITING_VERBS, verb)),
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether an HTTP client is told another method than GET, or else is given a body, which makes it POST.
fn sends_a_body(arguments: &[&str], letters: &str, long_flags: &[&str]) -> bool {
    let is_short = |word: &str| word.starts_with('-') && !word.starts_with("--");
    let mut words = arguments.iter().copied();
    let mut method = None;
    while let Some(word) = words.next() {
        let long = ["--method", "--request"].iter().find_map(|flag| word.strip_prefix(flag));
        if let Some(rest) = long.or_else(|| Some(word.split_once('X').filter(|_| is_short(word))?.1)) {
            method = if rest.is_empty() { words.next() } else { Some(rest.trim_start_matches('=')) };
        }
    }
    let gives_a_body = |word: &&str| {
        long_flags.iter().any(|flag| word.starts_with(flag)) || is_short(word) && word.contains(|c| letters.contains(c))
    };
    method.map_or_else(|| arguments.iter().any(gives_a_body), |method| !is_in("GET HEAD", &method.to_uppercase()))
}

/// HTTPie's `name=value` and `name:=json`, as against a query's `name==value`.
fn is_data_item(word: &str) -> bool {
    word.split_once('=')
        .is_some_and(|(name, value)| !name.contains(['/', '?']) && !name.starts_with('-') && !value.starts_with('='))
}
