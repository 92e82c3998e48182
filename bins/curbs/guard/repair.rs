//! What may still run while a policy file does not load.
//!
//! Nobody can tell which rules the file was meant to hold, so everything is denied but looking around and repairing it.

use std::path::PathBuf;

use anyhow::Result;
use curbs::files;
use curbs::policy::guard::Action;
use curbs::policy::{self, PROJECT_FILE, Policy};

use super::judge::{self, Verdict};
use super::pattern::Subject;
use super::step::{Access, Effect, Step};

/// These find the mistake, or take back the merge that made it.
const REPAIRS: [&str; 6] = [
    "curbs doctor|policy|explain",
    "git status|ls-files|rev-parse",
    "git diff|log|show !--output",
    "git merge|rebase|cherry-pick|revert|am --abort",
    "git add|restore|checkout *.curbs.toml $",
    "git checkout * *.curbs.toml $",
];
/// These do nothing but to the files that they name, which are judged by themselves.
const PLAIN_TOOLS: [&str; 18] = [
    "cd",
    "pwd",
    "ls",
    "echo",
    "printf",
    "true",
    "test",
    "[",
    "cat",
    "head",
    "tail",
    "grep",
    "rg",
    "wc",
    "nl",
    "sed",
    "tee",
    "apply_patch",
];

/// The verdict under as much of `policy` as loaded. `steps` is an error for a command that could not be followed.
pub fn verdict(policy: &Policy, steps: Result<Vec<Step>>, cause: &anyhow::Error) -> Result<Verdict> {
    let cause = format!(
        "the curbs policy does not load: {cause:#}. Until it does, you can look at files, edit {PROJECT_FILE}, and run \
         `git status`, `git diff`, `git merge --abort` and `curbs doctor`. Only the user can edit their own policy"
    );
    let denial = Verdict::Unchecked { cause };
    let Ok(steps) = steps else { return Ok(denial) };
    let broken = Broken::find(policy)?;
    // The rules that did load still hold. One that a prompt or a snapshot lifts would let the whole call through.
    Ok(match judge::steps(policy, &steps)? {
        Verdict::Pass if steps.iter().all(|step| broken.lets_through(step)) => Verdict::Pass,
        Verdict::Matched { rule, part } if rule.action == Action::Deny && !rule.is_undoable() => {
            Verdict::Matched { rule, part }
        }
        _ => denial,
    })
}

struct Broken {
    project_file: PathBuf,
    user_file: PathBuf,
    /// What the files that do not load say, or `None` if one cannot even be read.
    text: Option<String>,
}

impl Broken {
    fn find(policy: &Policy) -> Result<Self> {
        let (project_file, user_file) = (policy.project().root().join(PROJECT_FILE), policy::user_file()?);
        Ok(Self { text: policy.text_that_does_not_load().ok(), project_file, user_file })
    }

    fn lets_through(&self, step: &Step) -> bool {
        match &step.effect {
            Effect::Run { program, arguments, .. } => {
                let matches = |pattern: &str| Subject { arguments, dir: None }.is_command(program, pattern);
                // Any quoted text in a broken file may be a rule's pattern.
                let mut patterns = self.text.iter().flat_map(|text| text.split(['"', '\'']));
                let is_plain = PLAIN_TOOLS.contains(&program.as_str()) && !arguments.has("--pre");
                // With `-c`, any subcommand of git can run a program.
                (REPAIRS.into_iter().any(matches) && !arguments.has("-c")) || (is_plain && !patterns.any(matches))
            }
            Effect::File(access, path) => {
                let path = files::without_dots(path);
                let is = |file: &PathBuf| path == *file || files::resolve(&path).is_ok_and(|real| real == *file);
                is(&self.project_file) || (*access == Access::Read && (is(&self.user_file) || !self.may_have("read")))
            }
            Effect::Print(_) => !self.may_have("print"),
        }
    }

    /// Whether a rule with this key may be among those that did not load.
    fn may_have(&self, key: &str) -> bool {
        self.text.as_ref().is_none_or(|text| text.contains(key))
    }
}
