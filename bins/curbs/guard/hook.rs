//! `curbs hook pre-tool`: turns an agent's event into a verdict, and that into its answer.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow};
use curbs::Exit;
use curbs::agents::hook::{self, Event};
use curbs::output::{sanitize, words};
use curbs::policy::guard::{Action, Layer, Rule};
use curbs::policy::{self, Policy};
use serde_json::Value;

use super::discards;
use super::judge::{self, Verdict};
use super::shell::patched_files;
use super::step::{Access, Step};
use super::{fallback, losses, repair, shell};
use crate::agents::{adapter, sender_of};
use crate::redirect;
use crate::undo::Call;

/// What a tool is about to do.
enum Request {
    Command(String),
    Files(Vec<(Access, String)>),
}

pub fn pre_tool() -> Result<Exit> {
    // A crash is reported in the denial that it causes.
    panic::set_hook(Box::new(|_| {}));
    let input = match hook::read_input() {
        Ok(input) => input,
        Err(error) => return answer(Verdict::Unchecked { cause: format!("{error:#}") }, false),
    };
    let decided = panic::catch_unwind(AssertUnwindSafe(|| {
        let event = Event::parse(&input)?;
        if let Some(Request::Command(script)) = request(&event)
            && let Some(redirect) = redirect::of_event(&event, &script)
        {
            return Ok(hook::deny(&redirect.message()));
        }
        Ok(answer(decide(&event)?, sender_of(&event).is_some_and(|agent| adapter(agent).can_ask())))
    }));
    match decided.unwrap_or_else(|_| Err(anyhow!("the guard crashed"))) {
        Ok(answered) => answered,
        Err(error) => {
            let text = Event::parse(&input)
                .map_or(input, |event| event.tool_input.to_string())
                .replace("\\n", " ")
                .replace(':', " ");
            let verdict = match Policy::best_effort_at(Path::new("/")) {
                Ok((policy, None)) => fallback::unchecked(&policy, &text, &error),
                Ok((_, Some(error))) | Err(error) => Verdict::Unchecked { cause: format!("{error:#}") },
            };
            answer(verdict, false)
        }
    }
}

fn decide(event: &Event) -> Result<Verdict> {
    let Some(request) = request(event) else { return Ok(Verdict::Pass) };
    let (dir, started) = (event.cwd()?, Instant::now());
    let (policy, broken) = Policy::best_effort_at(&dir)?;
    let verdict = match &request {
        Request::Command(script) => match broken {
            None => judge::command(&policy, script),
            Some(error) => repair::verdict(&policy, shell::steps(script, policy.project().dir()), &error)?,
        },
        Request::Files(files) => {
            let mut steps = Vec::new();
            for (access, file) in files {
                let effects = losses::effects(*access, dir.join(curbs::files::expand_home(file)?), false);
                steps.extend(effects.into_iter().map(|effect| Step { words: [].into(), output: None, effect }));
            }
            match broken {
                None => judge::steps(&policy, &steps)?,
                Some(error) => repair::verdict(&policy, Ok(steps), &error)?,
            }
        }
    };
    Ok(if policy.undo().enabled { with_undo(&policy, event, &request, started, verdict) } else { verdict })
}

fn with_undo(policy: &Policy, event: &Event, request: &Request, started: Instant, verdict: Verdict) -> Verdict {
    let (text, only_reads) = match request {
        Request::Command(script) => (script.clone(), false),
        Request::Files(files) => {
            let root = policy.project().root();
            let names =
                files.iter().map(|(_, file)| Path::new(file)).map(|file| file.strip_prefix(root).unwrap_or(file));
            let text = format!("{} {}", event.tool_name, words::command(names.map(Path::to_string_lossy)));
            (text, files.iter().all(|(access, _)| *access == Access::Read))
        }
    };
    let agent = sender_of(event);
    let can_ask = agent.is_some_and(|agent| adapter(agent).can_ask());
    let call = Call { agent: agent.map(|agent| agent.program()), text: &text, can_ask, started };
    if only_reads {
        discards::record_denial(policy, &call, verdict)
    } else {
        discards::with_snapshot(policy, &call, verdict)
    }
}

fn request(event: &Event) -> Option<Request> {
    let input = &event.tool_input;
    let text = |keys: &[&str]| keys.iter().find_map(|key| input[key].as_str());
    let file = |access| Some(Request::Files(vec![(access, text(&["file_path", "notebook_path", "path"])?.into())]));
    match event.tool_name.as_str() {
        // Cursor sends this name to the hooks that it loads from another agent's settings.
        "Shell" => {
            let folder = text(&["working_directory", "cwd"]).filter(|folder| !folder.is_empty());
            let cd = folder.map(|folder| format!("cd {}\n", words::command([folder])));
            Some(Request::Command(cd.unwrap_or_default() + text(&["command"])?))
        }
        "Bash" | "Monitor" => Some(Request::Command(match &input["command"] {
            Value::Array(argv) => words::command(argv.iter().filter_map(Value::as_str)),
            command => command.as_str()?.into(),
        })),
        "Edit" | "MultiEdit" | "NotebookEdit" => file(Access::Write),
        "Write" => file(Access::Overwrite),
        "Read" | "Grep" => file(Access::Read),
        "apply_patch" => Some(Request::Files(patched_files(text(&["command", "input", "patch"]).or(input.as_str())?))),
        _ => None,
    }
}

fn answer(verdict: Verdict, can_ask: bool) -> Result<Exit> {
    match verdict {
        Verdict::Pass => Ok(Exit::Done),
        Verdict::Matched { rule, part } if rule.action == Action::Ask && can_ask => {
            hook::ask(&format!("curbs rule {} asks before `{part}`. {}", rule.id, rule.reason))
        }
        Verdict::Matched { rule, part } => hook::deny(&format!(
            "curbs rule {} denies `{part}`. {}\nInstead: {}\nThe user can run it themselves in a terminal, or {}.",
            rule.id,
            rule.reason,
            rule.alternative,
            how_to_lift(&rule),
        )),
        Verdict::Unchecked { cause } => hook::deny(&format!(
            "curbs denies this command, which it cannot check: {}.\n\
             Instead: fix that, or use shorter and simpler commands. The user can run it themselves in a terminal.",
            sanitize(&cause)
        )),
    }
}

/// How the user switches a rule off, to follow "the user can".
pub fn how_to_lift(rule: &Rule) -> String {
    let file = policy::user_file().map_or("their policy.toml".into(), |path| path.display().to_string());
    match rule.layer {
        Layer::BuiltIn => format!("switch the rule off with `off = [\"{}\"]` under [guard] in {file}", rule.id),
        Layer::User => format!("switch the rule off by removing it from {file}"),
        Layer::Project => format!("switch the rule off by removing it from {}", policy::PROJECT_FILE),
    }
}
