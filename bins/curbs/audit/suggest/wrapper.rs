//! The wrapper call that does a command's job.

use curbs::agents::shell::basename;
use curbs::cli::safe_git;
use curbs::output::words::command;

use super::family;

/// A `get-` operation whose name holds one of these returns data or a secret, which safe-aws refuses.
const NOT_METADATA: [&str; 8] = ["secret", "password", "token", "credential", "object", "parameter", "item", "record"];

pub fn replacing(words: &[String]) -> Option<String> {
    let family = family::of(words)?;
    let (program, arguments) = family::unlaunched(words).split_first()?;
    let given = || arguments.iter().map(String::as_str);
    match family.split(' ').collect::<Vec<_>>()[..] {
        ["git", _] => {
            let arguments = || given().filter(|word| *word != "--no-pager");
            let request = safe_git::parse(arguments().map(Into::into)).ok()?;
            (!would_write(&request)).then(|| command(["safe-git"].into_iter().chain(arguments())))
        }
        ["aws", service, operation] if is_aws_read(service, operation) => {
            Some(command(["safe-aws"].into_iter().chain(given())))
        }
        ["gh", "run", "view" | "list" | "watch"]
        | ["gh", "pr", "checks"]
        | ["glab", "ci", "status" | "view" | "trace" | "list"] => {
            let wait = given().any(|word| matches!(word, "watch" | "--watch"));
            Some(if wait { "fetch-ci --wait" } else { "fetch-ci" }.into())
        }
        ["gh", "api"] if given().any(|word| word.contains("/actions/runs") || word.contains("/actions/jobs")) => {
            Some("fetch-ci".into())
        }
        ["pytest" | "jest" | "vitest" | "unittest", ..]
        | ["cargo", "test" | "nextest"]
        | ["go" | "make" | "mvn" | "mvnw" | "gradle" | "gradlew" | "npm" | "pnpm" | "yarn", "test"]
        | ["npm" | "pnpm" | "yarn", "run", "test"]
        | ["node", "--test"] => Some(quiet_test(basename(program), arguments)),
        _ => None,
    }
}

/// Whether git would take the operands as something to create or set. safe-git refuses those later.
fn would_write(request: &safe_git::Request) -> bool {
    match request.name() {
        "branch" | "tag" => !request.operands().is_empty() && !request.has(&["--list"]),
        "config" | "symbolic-ref" => request.operands().len() > 1,
        _ => false,
    }
}

fn is_aws_read(service: &str, operation: &str) -> bool {
    let is_get = operation.starts_with("get-") && !NOT_METADATA.iter().any(|word| operation.contains(word));
    is_get
        || operation.starts_with("describe-")
        || operation.starts_with("list-")
        || matches!((service, operation), ("s3", "ls") | ("logs", "tail"))
}

/// Keeps the choice of tests, where quiet-test spells it the same way.
fn quiet_test(program: &str, arguments: &[String]) -> String {
    let selector = match program {
        "cargo" => "-p",
        "pytest" => "-k",
        _ => return "quiet-test".into(),
    };
    let chosen = arguments.windows(2).filter(|pair| pair[0] == selector).flatten();
    let paths = arguments.iter().filter(|word| program == "pytest" && !word.starts_with('-') && word.contains(".py"));
    command(["quiet-test"].into_iter().chain(paths.chain(chosen).map(String::as_str)))
}
