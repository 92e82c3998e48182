//! `why`, on incidents whose cause is easy to lose.

use serde_json::{Value, json};

use super::stub::{Aws, fault};

/// 2026-01-02T03:04:05Z
const START: u64 = 1_767_323_045;

fn log(messages: &[&str]) -> Value {
    let event = |(n, message)| json!({ "timestamp": (START + n as u64) * 1000, "message": message });
    json!({ "events": messages.iter().enumerate().map(event).collect::<Vec<_>>() })
}

/// Revision 8 crashed and was rolled back. Its sidecar, listed first, was only stopped.
fn failed_rollout(denied: &'static str) -> Aws {
    let started = |n: u64| json!({ "createdAt": START + n, "message": format!("(service api) has started 1 tasks: (task {n:08}).") });
    let mut events: Vec<_> = (0..40).map(started).collect();
    events.push(json!({ "createdAt": START + 50, "message": "(service api) rolling back to deployment ecs-svc/7." }));
    let service = json!({
        "serviceName": "api", "status": "ACTIVE", "desiredCount": 3, "runningCount": 0, "pendingCount": 1,
        "taskDefinition": "task-definition/api:7", "events": events,
        "deployments": [{
            "status": "ACTIVE", "taskDefinition": "task-definition/api:8", "desiredCount": 3, "failedTasks": 12,
            "rolloutState": "FAILED", "rolloutStateReason": "ECS deployment circuit breaker: tasks failed to start.",
        }],
    });
    let task = |n: u64| {
        json!({
            "taskArn": format!("task/prod/t{n}"), "taskDefinitionArn": "task-definition/api:8", "stoppedAt": START + n,
            "stopCode": "EssentialContainerExited", "stoppedReason": "Essential container in task exited",
            "containers": [{ "name": "proxy", "exitCode": 143 }, { "name": "app", "exitCode": 1 }],
        })
    };
    let container = |name: &str, revision: u8| {
        let (host, password) =
            if (name, revision) == ("app", 8) { ("db.intrenal", "planted") } else { ("db.internal", "planted too") };
        let options = json!({ "awslogs-group": "/ecs/api", "awslogs-stream-prefix": "ecs" });
        json!({
            "name": name, "image": format!("{name}:{}", if name == "app" { revision } else { 1 }), "logConfiguration": { "logDriver": "awslogs", "options": options },
            "environment": [
                { "name": "DB_HOST", "value": host }, { "name": "DB_PASSWORD", "value": password },
                { "name": "UPSTREAM", "value": "planted same" },
            ],
        })
    };
    Aws::start(move |call| match (&*call.name, &call.parameters) {
        (name, _) if name == denied => fault("AccessDeniedException"),
        ("DescribeServices", asked) if asked["services"][0] == "api" => json!({ "services": [service] }),
        ("DescribeServices", _) => json!({ "failures": [{ "reason": "MISSING" }] }),
        ("ListTasks", asked) if asked["desiredStatus"] == "STOPPED" => json!({ "taskArns": ["t1", "t3", "t2"] }),
        ("DescribeTasks", _) => json!({ "tasks": [task(1), task(3), task(2)] }),
        ("DescribeTaskDefinition", asked) if asked["taskDefinition"] == "task-definition/api:8" => {
            json!({ "taskDefinition": { "containerDefinitions": [container("proxy", 8), container("app", 8)] } })
        }
        ("DescribeTaskDefinition", asked) if asked["taskDefinition"] == "task-definition/api:7" => {
            json!({ "taskDefinition": { "containerDefinitions": [container("app", 7), container("proxy", 7)] } })
        }
        ("FilterLogEvents", asked) if asked["logStreamNamePrefix"] == "ecs/app/" => log(&["FATAL: no such host"; 3]),
        ("GetLogEvents", asked) if asked["nextToken"].is_null() => json!({ "events": [], "nextBackwardToken": "b/1" }),
        ("GetLogEvents", asked) if asked["logStreamName"] == "ecs/app/t3" => log(&["starting", "FATAL: no such host"]),
        _ => fault("Unexpected"),
    })
}

#[test]
fn why_ecs_reads_the_log_of_the_container_that_failed() {
    let aws = failed_rollout("");
    insta::assert_snapshot!(aws.run("why ecs prod api").expect(0).all());
    assert_eq!(aws.run("why ecs prod api --json").json()["stopped_tasks"][0]["count"], 3);
    aws.run("why ecs prod api --json").lacks("planted");
    aws.sandbox.policy("[aws]\nunmask = ['UPSTREAM']");
    aws.run("why ecs prod api").has("UPSTREAM=planted same");
}

#[test]
fn why_ecs_says_what_it_could_not_read() {
    failed_rollout("FilterLogEvents").run("why ecs prod api").expect(0).has("FATAL").lacks("no errors found");
    failed_rollout("GetLogEvents").run("why ecs prod api").expect(0).has("app: exit 1").has("could not read the log");
    failed_rollout("ListTasks")
        .run("why ecs prod api")
        .has("could not read the stopped tasks")
        .lacks("no stopped tasks");
    failed_rollout("")
        .run("why ecs prod wbe --region us-east-1")
        .expect(4)
        .has("list-services --cluster prod --region us-east-1");
}

#[test]
fn why_lambda_groups_the_errors_and_ends_with_the_log() {
    let aws = Aws::start(|call| match &*call.name {
        path if path.ends_with("/configuration") => json!({
            "FunctionName": "resize", "Runtime": "python3.12", "MemorySize": 128, "Timeout": 3, "State": "Active",
            "LastUpdateStatus": "Failed", "LastUpdateStatusReason": "No free address in the subnet",
            "Environment": { "Variables": { "BUCKET": "imgaes", "SIGNING": "planted" } }, "LoggingConfig": { "LogGroup": "/images" },
        }),
        path if path.ends_with("/versions") => {
            let version = |version: &str, variables: Value| json!({ "Version": version, "Timeout": 3, "Environment": { "Variables": variables } });
            let (now, before) = (
                json!({ "BUCKET": "imgaes", "SIGNING": "planted" }),
                json!({ "BUCKET": "images", "SIGNING": "other", "OLD": "x" }),
            );
            json!({ "Versions": [version("$LATEST", now.clone()), version("10", now), version("8", json!({})), version("9", before)] })
        }
        path if path.ends_with("/concurrency") => json!({ "ReservedConcurrentExecutions": 0 }),
        path if path.contains("event-source") => {
            json!({ "EventSourceMappings": [{ "EventSourceArn": "jobs", "State": "Disabled" }] })
        }
        "GetMetricStatistics" if call.parameters["MetricName"] == "Throttles" => json!({ "Datapoints": [] }),
        "GetMetricStatistics" => json!({ "Datapoints": [{ "Sum": 2.0 }, { "Sum": 1.0 }] }),
        "DescribeLogStreams" if call.parameters["logGroupName"] == "/images" => {
            json!({ "logStreams": [{ "logStreamName": "s" }] })
        }
        "FilterLogEvents" => log(&[
            "[ERROR] KeyError: 'width'\nTraceback: line 3",
            "0a1b2c3d-1 Task timed out after 3.00 seconds",
            "0a1b2c3d-2 Task timed out after 3.00 seconds",
        ]),
        "GetLogEvents" => log(&["START", "0a1b2c3d-2 Task timed out after 3.00 seconds", "END"]),
        _ => fault("Unexpected"),
    });
    insta::assert_snapshot!(aws.run("why lambda resize --since 2026-01-02").expect(0).all());
}

/// Events as `second resource status reason`, the oldest first. A resource in capitals is a stack.
fn history(stack: &str, lines: &[&str]) -> Vec<Value> {
    let event = |line: &&str| {
        let words: Vec<_> = line.splitn(4, ' ').collect();
        let is_stack = words[1].chars().all(char::is_uppercase);
        json!({
            "StackId": format!("arn:{stack}"), "StackName": stack, "Timestamp": format!("2026-01-02T03:04:{}Z", words[0]),
            "LogicalResourceId": words[1], "PhysicalResourceId": is_stack.then(|| format!("arn:{}", words[1])),
            "ResourceType": if is_stack { "AWS::CloudFormation::Stack" } else { "AWS::SQS::Queue" },
            "ResourceStatus": words[2], "ResourceStatusReason": words.get(3),
        })
    };
    lines.iter().rev().map(event).collect()
}

/// Serves each stack's events two to a page.
fn stacks(histories: Vec<Vec<Value>>) -> Aws {
    Aws::start(move |call| {
        let name = call.parameters["StackName"].as_str().unwrap().trim_start_matches("arn:");
        let Some(events) = histories.iter().find(|events| events[0]["StackName"] == name) else {
            return fault("ValidationError");
        };
        if call.name == "DescribeStacks" {
            return json!({ "Stacks": [{ "StackName": name, "StackStatus": events[0]["ResourceStatus"] }] });
        }
        let from = call.parameters["NextToken"].as_str().map_or(0, |token| token.parse().unwrap());
        let to = events.len().min(from + 2);
        json!({ "StackEvents": events[from..to], "NextToken": (to < events.len()).then_some(to) })
    })
}

fn root_history() -> Vec<Value> {
    let lines = [
        "01 ROOT UPDATE_IN_PROGRESS User Initiated",
        "02 Old UPDATE_FAILED last week's trouble",
        "10 ROOT UPDATE_IN_PROGRESS User Initiated",
        "20 Alarm UPDATE_FAILED Resource update cancelled",
        "21 DATA UPDATE_FAILED Embedded stack arn:DATA was not successfully updated.",
        "22 ROOT UPDATE_ROLLBACK_IN_PROGRESS The following resource(s) failed to update: [DATA, Alarm].",
        "30 Dns UPDATE_FAILED The record is in use",
        "31 ROOT UPDATE_ROLLBACK_FAILED",
    ];
    history("ROOT", &lines)
}

#[test]
fn why_stack_finds_the_first_real_failure_through_nested_stacks() {
    let data = [
        "03 Old UPDATE_FAILED last week's trouble",
        "11 DATA UPDATE_IN_PROGRESS",
        "15 QUEUES CREATE_FAILED Embedded stack arn:QUEUES was not successfully created.",
        "23 DATA UPDATE_IN_PROGRESS",
    ];
    let queues = [
        "12 QUEUES CREATE_IN_PROGRESS User Initiated",
        "13 Retries CREATE_FAILED Resource creation cancelled",
        "13 Jobs CREATE_FAILED A queue called jobs already exists",
        "24 QUEUES DELETE_IN_PROGRESS User Initiated",
    ];
    let aws = stacks(vec![root_history(), history("DATA", &data), history("QUEUES", &queues)]);
    insta::assert_snapshot!(aws.run("why stack ROOT").expect(0).lacks("last week").all());
    assert_eq!(aws.run("why stack ROOT --json").json()["first_failure"]["path"], json!(["DATA", "QUEUES", "Jobs"]));
}

#[test]
fn why_stack_stops_at_a_nested_stack_that_it_cannot_read() {
    let outcome = stacks(vec![root_history()]).run("why stack ROOT").expect(0);
    outcome.has("first failure:\n  2026-01-02T03:04:21Z DATA").has("could not read nested stack DATA");
}

#[test]
fn why_stack_blames_the_stack_when_no_resource_failed() {
    let lines = [
        "01 ROOT CREATE_IN_PROGRESS",
        "02 ROOT ROLLBACK_IN_PROGRESS No export named vpc found.",
        "03 ROOT ROLLBACK_COMPLETE",
    ];
    stacks(vec![history("ROOT", &lines)]).run("why stack ROOT").expect(0).has("No export named vpc found.");
}

#[test]
fn why_stack_does_not_blame_an_earlier_operation() {
    let lines =
        ["01 Old UPDATE_FAILED long ago", "02 ROOT UPDATE_IN_PROGRESS User Initiated", "03 ROOT UPDATE_COMPLETE"];
    stacks(vec![history("ROOT", &lines)])
        .run("why stack ROOT")
        .expect(0)
        .has("no event tells of a failure")
        .lacks("long ago");
}
