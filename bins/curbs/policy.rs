//! `curbs policy`: the policy in force with each value's source, and the check of one file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::cli::curbs::policy::Command;
use curbs::output::words::count;
use curbs::output::{Colour, DEFAULT_BUDGET, Output, Page, Report};
use curbs::policy::guard::{Action, Layer};
use curbs::policy::sources::Setting;
use curbs::policy::{self, PROJECT_FILE, Policy};
use curbs::{Error, Exit, invocation};
use serde::Serialize;

use crate::guard;

#[derive(Serialize)]
struct InForce {
    files: [PolicyFile; 2],
    settings: Vec<Setting>,
    guard_rules: Vec<RuleInForce>,
    secret_paths: Vec<String>,
}

#[derive(Serialize)]
struct PolicyFile {
    layer: Layer,
    path: PathBuf,
    exists: bool,
}

#[derive(Serialize)]
struct RuleInForce {
    id: String,
    action: Action,
    layer: Layer,
}

#[derive(Serialize)]
struct Checked {
    file: PathBuf,
    layer: Layer,
    problems: Vec<String>,
}

pub fn run(Command::Policy { check, output }: Command) -> Result<Exit> {
    let output = Output::new(output, DEFAULT_BUDGET);
    match check {
        Some(file) => output.print(&checked(&file)?),
        None => output.print(&in_force()?),
    }
}

fn in_force() -> Result<InForce> {
    let policy = Policy::load(None)?;
    let file = |layer, path: PathBuf| PolicyFile { layer, exists: path.is_file(), path };
    let rules = policy.guard_rules().into_iter();
    Ok(InForce {
        files: [
            file(Layer::User, policy::user_file()?),
            file(Layer::Project, policy.project().root().join(PROJECT_FILE)),
        ],
        settings: policy.settings()?,
        guard_rules: rules.map(|rule| RuleInForce { id: rule.id, action: rule.action, layer: rule.layer }).collect(),
        secret_paths: policy.secret_paths().patterns().map(String::from).collect(),
    })
}

fn checked(file: &Path) -> Result<Checked> {
    if file.symlink_metadata().is_err() {
        return Err(Error::usage(format!("{} does not exist", file.display())).into());
    }
    let layer = if file.to_string_lossy().ends_with(PROJECT_FILE) { Layer::Project } else { Layer::User };
    let problems = match Policy::with_only(file, layer, invocation::dir()?) {
        Ok(policy) => guard::failing_examples(&policy),
        Err(error) => vec![format!("{error:#}")],
    };
    Ok(Checked { file: file.into(), layer, problems })
}

fn owner(layer: Layer) -> &'static str {
    match layer {
        Layer::BuiltIn => "built in",
        Layer::User => "user",
        Layer::Project => "project",
    }
}

impl Report for InForce {
    fn render(&self, page: &mut Page) {
        page.line("The policy loads");
        for PolicyFile { layer, path, exists } in &self.files {
            page.line(format!("{}: {}{}", owner(*layer), path.display(), if *exists { "" } else { " (absent)" }));
        }
        page.line("");
        let line = |setting: &Setting| match (&setting.value, setting.line) {
            (Some(value), Some(line)) => format!("{} = {value}  # {}, line {line}", setting.key, owner(setting.layer)),
            _ => format!("{}  # default", setting.key),
        };
        let mut lines: Vec<_> = self.settings.iter().map(line).collect();
        for layer in [Layer::BuiltIn, Layer::User, Layer::Project] {
            let name =
                |rule: &RuleInForce| format!("{}{}", rule.id, if rule.action == Action::Ask { " (ask)" } else { "" });
            let names: Vec<_> = self.guard_rules.iter().filter(|rule| rule.layer == layer).map(name).collect();
            if !names.is_empty() {
                lines.push(format!("\nguard rules, {}: {}", owner(layer), names.join(", ")));
            }
        }
        lines.push(format!("\nsecret paths, of all layers: {}", self.secret_paths.join(", ")));
        page.list("entries", lines);
    }
}

impl Report for Checked {
    fn render(&self, page: &mut Page) {
        let verdict =
            if self.problems.is_empty() { "No problems".into() } else { count(self.problems.len(), "problem") };
        page.line(format!("{verdict} in {}, as a {} policy", self.file.display(), owner(self.layer)));
        page.list("problems", &self.problems);
    }

    fn exit(&self) -> Exit {
        if self.problems.is_empty() { Exit::Done } else { Exit::No }
    }

    fn verdict_colour(&self) -> Option<Colour> {
        Some(Colour::of_exit(self.exit()))
    }
}
