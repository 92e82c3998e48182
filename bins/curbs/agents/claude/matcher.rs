//! A rule of Claude Code, as the audit sees it.

use curbs::agents::{Decision, claude};

use crate::audit::harm::Opening;
use crate::audit::survey::{AgentRule, Entry, Place};
use crate::audit::{Finding, Matcher, RuleSet, Survey};

/// A path that starts with one of these was surely meant to be absolute.
const TOP_FOLDERS: [&str; 9] = ["home", "Users", "root", "etc", "var", "tmp", "opt", "usr", "private"];

impl AgentRule for claude::Rule {
    fn decision(&self) -> Decision {
        self.decision
    }

    fn text(&self) -> String {
        self.text.clone()
    }

    fn command(&self) -> Option<String> {
        self.pattern().map(String::from)
    }

    fn named_commands(&self) -> Vec<String> {
        self.pattern().map(|pattern| pattern.trim_end_matches(":*").to_owned()).into_iter().collect()
    }

    fn openings(&self) -> Vec<Opening<'_>> {
        let Some((head, rest)) = self.pattern().and_then(|pattern| pattern.split_once('*')) else {
            return Vec::new();
        };
        let unfinished = !head.ends_with([' ', ':']);
        let head = if rest.is_empty() { head.trim_end_matches(':') } else { head };
        // An opening quote or here-document leaves the code itself open.
        let words = head.split_whitespace().filter(|word| !word.starts_with("<<") && !matches!(*word, "'" | "\""));
        vec![Opening { words: words.collect(), unfinished }]
    }

    fn fits_command(&self, text: &str, _: &[String]) -> bool {
        self.fits(text)
    }

    fn covers(&self, other: &Matcher) -> bool {
        other.downcast().is_some_and(|narrow| claude::Rule::covers(self, narrow))
    }

    fn fixed_start(&self) -> String {
        self.text.split('*').next().unwrap_or_default().trim_end_matches([':', ' ', '_', '(']).into()
    }

    fn removed_from(&self, text: &str, place: &Place) -> Option<String> {
        crate::setup::without_item(text, &Vec::from_iter(place.key.split('.').map(String::from)), &self.text)
    }

    fn covers_paths(&self, other: &Matcher, survey: &Survey) -> bool {
        let (Some(wide), Some(narrow)) =
            (plain_path(self, survey), other.downcast().and_then(|it| plain_path(it, survey)))
        else {
            return false;
        };
        claude::wildcard(&wide, &narrow) || claude::wildcard(&format!("{}/*", wide.trim_end_matches('/')), &narrow)
    }

    fn action(&self) -> String {
        action(self)
    }

    fn why_dead(&self, survey: &Survey) -> Option<&'static str> {
        why_dead(survey, self)
    }

    /// An allow rule does not lift its sandbox.
    fn unsandboxed_code(&self, _: &Entry, _: &Survey) -> Option<Finding> {
        None
    }
}

impl RuleSet for Vec<claude::Rule> {
    fn add(&mut self, matcher: &Matcher) {
        self.extend(matcher.downcast::<claude::Rule>().cloned());
    }

    fn stops(&self, command: &str) -> bool {
        claude::decide(self, command).is_some_and(|rule| rule.decision != Decision::Allow)
    }
}

/// The tool and path of a rule about files, in one spelling for the several that Claude Code takes.
fn plain_path(rule: &claude::Rule, survey: &Survey) -> Option<String> {
    let path = rule.specifier().filter(|_| matches!(rule.tool(), "Read" | "Edit"))?.trim_end_matches("/**");
    let path = match path.strip_prefix("//") {
        Some(absolute) => format!("/{absolute}"),
        None if path.starts_with('~') => survey.expand(&survey.root, path).display().to_string(),
        None => format!("./{}", path.trim_start_matches("**/").trim_start_matches("./").trim_start_matches('/')),
    };
    Some(format!("{} {path}", rule.tool()))
}

fn why_dead(survey: &Survey, rule: &claude::Rule) -> Option<&'static str> {
    let Some(specifier) = rule.specifier() else { return Some("it is not of the form Tool or Tool(pattern)") };
    let top = specifier.strip_prefix('/').and_then(|path| path.split('/').next());
    Some(match rule.tool() {
        tool if tool.starts_with(|c: char| c.is_lowercase()) && !tool.starts_with("mcp__") => {
            "no tool has this name; they begin with a capital"
        }
        "Write" | "MultiEdit" | "NotebookEdit" if specifier != "*" => "paths are only checked in Edit(…) rules",
        "Glob" if specifier != "*" => "paths are only checked in Read(…) rules",
        "Read" | "Edit" if top.is_some_and(|top| TOP_FOLDERS.contains(&top) && !survey.root.join(top).exists()) => {
            "one leading slash is relative to the settings; an absolute path needs two"
        }
        "Bash" if specifier.strip_suffix(":*").is_some_and(|prefix| prefix.contains('*')) => {
            "before `:*` a wildcard is literal; end the rule with ` *` instead"
        }
        _ => return None,
    })
}

fn action(rule: &claude::Rule) -> String {
    let specifier = rule.specifier().unwrap_or_default();
    let prefix = specifier.strip_suffix(":*").or(specifier.strip_suffix(" *")).filter(|prefix| !prefix.contains('*'));
    match (rule.tool(), specifier, prefix) {
        ("Bash", "*", _) => "run any command".into(),
        ("Bash", "dangerouslyDisableSandbox:true", _) => "run a command outside the sandbox".into(),
        ("Bash", _, Some(prefix)) => format!("run `{prefix}` with any arguments"),
        ("Bash", pattern, _) if pattern.contains('*') => format!("run any command of the form `{pattern}`"),
        ("Bash", command, _) => format!("run exactly `{command}`"),
        (tool @ ("Read" | "Edit"), "*", _) => format!("{} any file", tool.to_lowercase()),
        (tool @ ("Read" | "Edit"), path, _) => format!("{} `{path}`", tool.to_lowercase()),
        ("WebFetch", "*", _) => "fetch any web page".into(),
        ("WebFetch", domain, _) => format!("fetch pages from `{}`", domain.trim_start_matches("domain:")),
        (tool, "*", _) => {
            match tool.trim_end_matches("__*").strip_prefix("mcp__").map(|it| (it, it.split_once("__"))) {
                Some((_, Some((server, tool)))) => format!("use `{tool}` of the MCP server `{server}`"),
                Some((server, None)) => format!("use every tool of the MCP server `{server}`"),
                None => format!("use the `{tool}` tool"),
            }
        }
        (tool, specifier, _) => format!("use the `{tool}` tool on `{specifier}`"),
    }
}
