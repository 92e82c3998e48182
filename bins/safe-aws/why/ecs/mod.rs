//! `why ecs`: the service, then its stopped tasks, then the log of the container that failed.

mod log;
mod revisions;

use anyhow::{Result, bail};
use curbs::Error;
use curbs::output::{Page, Report};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::changes::Changes;
use super::errors::ErrorDigest;
use super::{LogEnd, Repeated, environment_line, render_unmask_hint};
use crate::client::Service;
use crate::fields::{Fields, format_time, joined, short_name};
use crate::logs::parse_time_flag;
use crate::repeats::without_ids;
use crate::session::{Context, Gaps, Origin, Session};

const EVENTS_SHOWN: usize = 6;
/// The most that one DescribeTasks takes.
const TASKS_PER_CALL: usize = 100;

#[derive(Serialize)]
pub struct Diagnosis {
    #[serde(flatten)]
    origin: Origin,
    service: String,
    status: String,
    #[serde(flatten)]
    counts: Counts,
    deployments: Vec<Deployment>,
    /// The newest first, as are the stopped tasks.
    events: Vec<Repeated<Event>>,
    stopped_tasks: Option<Vec<Repeated<Task>>>,
    unhealthy_targets: Vec<String>,
    containers: Vec<Container>,
    changes: Option<Changes>,
    #[serde(flatten)]
    errors: ErrorDigest,
    log: Option<LogEnd>,
    gaps: Gaps,
    #[serde(skip)]
    all_events: String,
}

#[derive(Serialize)]
struct Counts {
    desired: u64,
    running: u64,
    pending: u64,
}

#[derive(Serialize)]
struct Deployment {
    status: String,
    task_definition: String,
    #[serde(flatten)]
    counts: Counts,
    failed_tasks: u64,
    rollout: Option<String>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct Event {
    time: Option<Timestamp>,
    message: String,
}

#[derive(Serialize)]
struct Task {
    id: String,
    task_definition: String,
    time: Option<Timestamp>,
    reason: String,
    /// How each container ended.
    containers: Vec<String>,
}

#[derive(Serialize)]
struct Container {
    name: String,
    image: String,
    environment: Map<String, Value>,
}

pub fn diagnose(context: &Context, cluster: &str, name: &str, since: &str) -> Result<Diagnosis> {
    let since = parse_time_flag("--since", since)?;
    let session = Session::open(context, &*Service::load("ecs")?)?;
    let answer = session.ask("ecs", "describe-services", json!({ "cluster": cluster, "services": [name] }))?;
    let Some(service) = answer["services"].get(0) else {
        let reason = answer["failures"][0]["reason"].as_str().unwrap_or("MISSING");
        let hint = context.command(&["ecs", "list-services", "--cluster", cluster]);
        bail!(
            Error::no_answer(format!("{}: cluster {cluster} has no service {name} ({reason})", session.origin()))
                .hint(hint)
        );
    };
    let mut gaps = Gaps::default();
    let tasks = gaps
        .note("the stopped tasks", stopped_tasks(&session, cluster, service["serviceName"].as_str().unwrap_or(name)));
    // After a rollback, the task that failed ran another revision than the service now has.
    let suspect =
        tasks.iter().flatten().find(|task| failed_container(task).is_some()).or(tasks.iter().flatten().next());
    let arn = suspect.map_or(&service["taskDefinition"], |task| &task["taskDefinitionArn"]);
    let (definition, settings) =
        gaps.note("the task definition", revisions::read(&session, arn.text())).unwrap_or_default();
    let containers = definition["containerDefinitions"].items();
    let changes = (!containers.is_empty()).then(|| revisions::changes(&session, service, arn.text(), &settings));
    let changes = changes.and_then(|changes| gaps.note("the previous task definition", changes)).flatten();
    let log = (!containers.is_empty()).then(|| gaps.note("the log", log::end(context, &session, containers, suspect)));
    let log = log.flatten();
    let errors = log.as_ref().map(|log| {
        // A stream is called PREFIX/CONTAINER/TASK, so this covers the container in every task.
        let prefix = log.stream.rfind('/').map(|end| &log.stream[..=end]);
        ErrorDigest::search(context, &session, &log.group, prefix, since, &mut gaps)
    });

    let mut events: Vec<_> = service["events"].items().iter().map(Event::read).collect();
    events.sort_by_key(|event| std::cmp::Reverse(event.time));
    let same_end = |task: &Task| {
        (task.task_definition.clone(), without_ids(&format!("{} {:?}", task.reason, task.containers)).into_owned())
    };
    Ok(Diagnosis {
        origin: session.origin(),
        service: name.to_owned(),
        status: service["status"].text().to_owned(),
        counts: Counts::read(service),
        deployments: service["deployments"].items().iter().map(Deployment::read).collect(),
        events: Repeated::group(events, |event| without_ids(&event.message).into_owned()),
        stopped_tasks: tasks.as_ref().map(|tasks| Repeated::group(tasks.iter().map(Task::read), same_end)),
        unhealthy_targets: gaps.note("target health", unhealthy_targets(&session, service)).unwrap_or_default(),
        containers: containers.iter().map(Container::read).collect(),
        changes,
        errors: errors.unwrap_or_default(),
        log,
        gaps,
        all_events: context.command(&[
            "ecs",
            "describe-services",
            "--cluster",
            cluster,
            "--services",
            name,
            "--query",
            "services[0].events",
        ]),
    })
}

/// The newest first.
fn stopped_tasks(session: &Session<'_>, cluster: &str, service: &str) -> Result<Vec<Value>> {
    let listed = session.ask(
        "ecs",
        "list-tasks",
        json!({ "cluster": cluster, "serviceName": service, "desiredStatus": "STOPPED" }),
    )?;
    let mut tasks = Vec::new();
    for arns in listed["taskArns"].items().chunks(TASKS_PER_CALL) {
        let described = session.ask("ecs", "describe-tasks", json!({ "cluster": cluster, "tasks": arns }))?;
        tasks.extend_from_slice(described["tasks"].items());
    }
    tasks.sort_by_key(|task| std::cmp::Reverse(stop_time(task)));
    Ok(tasks)
}

fn stop_time(task: &Value) -> Option<Timestamp> {
    ["stoppedAt", "stoppingAt", "createdAt"].iter().find_map(|key| task[key].time())
}

/// The container that brought a task down, and not one that ECS then stopped with a signal.
fn failed_container(task: &Value) -> Option<&Value> {
    const SIGNALLED: [i64; 2] = [137, 143];
    let containers = || task["containers"].items().iter();
    let crashed =
        containers().find(|c| c["exitCode"].as_i64().is_some_and(|code| code != 0 && !SIGNALLED.contains(&code)));
    crashed.or_else(|| containers().find(|container| container["reason"].is_string()))
}

fn unhealthy_targets(session: &Session<'_>, service: &Value) -> Result<Vec<String>> {
    let mut unhealthy = Vec::new();
    for group in
        service["loadBalancers"].items().iter().filter_map(|balancer| balancer["targetGroupArn"].optional_text())
    {
        let answer = session.ask("elbv2", "describe-target-health", json!({ "TargetGroupArn": group }))?;
        for target in answer["TargetHealthDescriptions"].items() {
            let health = &target["TargetHealth"];
            if health["State"] != "healthy" {
                unhealthy.push(joined(
                    [&target["Target"]["Id"], &health["State"], &health["Description"]].map(Fields::optional_text),
                    " ",
                ));
            }
        }
    }
    Ok(unhealthy)
}

impl Counts {
    fn read(value: &Value) -> Self {
        let count = |key: &str| value[key].as_u64().unwrap_or(0);
        Self { desired: count("desiredCount"), running: count("runningCount"), pending: count("pendingCount") }
    }

    fn words(&self) -> String {
        let pending = (self.pending > 0).then(|| format!("{} pending", self.pending));
        joined([Some(format!("{}/{} running", self.running, self.desired)), pending], ", ")
    }
}

impl Deployment {
    fn read(deployment: &Value) -> Self {
        Self {
            status: deployment["status"].text().to_owned(),
            task_definition: short_name(deployment["taskDefinition"].text()).to_owned(),
            counts: Counts::read(deployment),
            failed_tasks: deployment["failedTasks"].as_u64().unwrap_or(0),
            rollout: deployment["rolloutState"].optional_text(),
            reason: deployment["rolloutStateReason"].optional_text(),
        }
    }

    fn line(&self) -> String {
        let start = format!("deployment {} {}: {}", self.status, self.task_definition, self.counts.words());
        let failed = (self.failed_tasks > 0).then(|| format!("{} failed", self.failed_tasks));
        let rollout = self.rollout.as_ref().map(|state| format!("rollout {state}"));
        joined([Some(joined([Some(start), failed, rollout], ", ")), self.reason.clone()], ": ")
    }
}

impl Event {
    fn read(event: &Value) -> Self {
        Self { time: event["createdAt"].time(), message: event["message"].text().replace('\n', " ") }
    }
}

impl Task {
    fn read(task: &Value) -> Self {
        let end = |container: &Value| {
            let how = joined(
                [
                    container["exitCode"].as_i64().map(|code| format!("exit {code}")),
                    container["reason"].optional_text(),
                ],
                ", ",
            );
            (!how.is_empty()).then(|| format!("{}: {how}", container["name"].text()))
        };
        Self {
            id: short_name(task["taskArn"].text()).to_owned(),
            task_definition: short_name(task["taskDefinitionArn"].text()).to_owned(),
            time: stop_time(task),
            reason: joined([task["stopCode"].optional_text(), task["stoppedReason"].optional_text()], ": "),
            containers: task["containers"].items().iter().filter_map(end).collect(),
        }
    }
}

impl Container {
    fn read(container: &Value) -> Self {
        let variable = |variable: &Value| (variable["name"].text().to_owned(), variable["value"].clone());
        let environment =
            container["environment"].items().iter().chain(container["secrets"].items()).map(variable).collect();
        Self { name: container["name"].text().to_owned(), image: container["image"].text().to_owned(), environment }
    }
}

impl Report for Diagnosis {
    fn render(&self, page: &mut Page) {
        self.gaps.render(page);
        page.line(format!("{}: service {} is {}, {}", self.origin, self.service, self.status, self.counts.words()));
        self.deployments.iter().for_each(|deployment| page.line(deployment.line()));
        match self.stopped_tasks.as_deref() {
            Some([]) => page.line("no stopped tasks (ECS keeps them for about an hour)"),
            Some(_) => page.line("stopped tasks, newest first:"),
            None => {}
        }
        for group in self.stopped_tasks.iter().flatten() {
            let Task { id, task_definition, time, reason, containers } = &group.first;
            page.line(format!("  {} {id} {task_definition}{} {reason}", format_time(*time), group.times()));
            containers.iter().for_each(|end| page.line(format!("    {end}")));
        }
        self.unhealthy_targets.iter().for_each(|target| page.line(format!("target {target}")));
        self.render_events(page);
        for Container { name, image, environment } in &self.containers {
            page.line(joined([Some(format!("container {name}: {image}")), environment_line(environment)], "; "));
        }
        render_unmask_hint(self.containers.iter().flat_map(|container| &container.environment), page);
        self.changes.iter().for_each(|changes| changes.render(page));
        self.errors.render(page);
        self.log.iter().for_each(|log| log.render(&self.errors, page));
    }
}

impl Diagnosis {
    fn render_events(&self, page: &mut Page) {
        page.line(if self.events.is_empty() { "no events" } else { "events, newest first:" });
        for event in self.events.iter().take(EVENTS_SHOWN) {
            page.line(format!("  {} {}{}", format_time(event.first.time), event.first.message, event.times()));
        }
        let total = |events: &[Repeated<Event>]| events.iter().map(|event| event.count).sum::<usize>();
        if let Some(older @ [_, ..]) = self.events.get(EVENTS_SHOWN..) {
            page.cut(format!("{} of {} events", total(older), total(&self.events)), &self.all_events);
        }
    }
}
