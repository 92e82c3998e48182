//! The reads, times and views that on-call work needs.

use serde_json::{Value, json};

use super::stub::{Aws, fault};

fn seconds_ago(sent: &Value, per_second: i64) -> i64 {
    jiff::Timestamp::now().as_second() - sent.as_i64().unwrap() / per_second
}

#[test]
fn every_time_parameter_takes_an_age_or_a_written_date() {
    let aws = Aws::answering(json!({}));
    aws.sandbox.policy("[aws]\npaid = ['ce', 'logs start-query']");
    let about_an_hour = 3600..3900;
    for (call, parameter, per_second) in [
        ("cloudtrail lookup-events --start-time 1h", "StartTime", 1),
        ("logs filter-log-events --log-group-name g --start-time 1h", "startTime", 1000),
        ("logs tail g --since 2h --until 1h", "endTime", 1000),
        ("logs start-query --query-string 'limit 5' --start-time 1h --end-time now", "startTime", 1),
    ] {
        aws.run(call).expect(0);
        assert!(about_an_hour.contains(&seconds_ago(&aws.last_parameters()[parameter], per_second)), "{call}");
    }
    aws.run("cloudtrail lookup-events --start-time 'Jan 2, 2026 3:04:05 AM'").expect(0);
    assert_eq!(aws.last_parameters()["StartTime"], 1_767_323_045);
    aws.run("logs filter-log-events --start-time 2026/01/02 --end-time 1767323045000").expect(0);
    assert_eq!(aws.last_parameters(), json!({ "startTime": 1_767_312_000_000_u64, "endTime": 1_767_323_045_000_u64 }));
    aws.run("ce get-tags --time-period Start=9000w,End=2026-01-02").expect(0);
    assert_eq!(aws.last_parameters()["TimePeriod"], json!({ "Start": "1970-01-01", "End": "2026-01-02" }));
    aws.run("cloudtrail lookup-events --start-time soon").expect(2).has("an age such as 1h");
    aws.run("logs tail g --until 1h").expect(2).has("--until is not after --since");
}

#[test]
fn logs_tail_groups_repeats_and_keeps_other_numbers_apart() {
    let event = |n: u64| {
        let message = match n {
            40 => r#"{"error":"no route","host":"10.0.0.7"}"#.to_owned(),
            41 => r#"{"error":"no route","host":"10.0.0.8"}"#.to_owned(),
            _ if n.is_multiple_of(2) => "GET /health 200".to_owned(),
            _ => format!("request {:08x} timed out after {n} ms", n * 77_777),
        };
        json!({ "timestamp": (1_767_323_045 + n) * 1000, "logStreamName": format!("task-{}", n % 4), "message": message })
    };
    let aws = Aws::answering(json!({ "events": (0..80).map(event).collect::<Vec<_>>() }));
    let grouped = aws.run("logs tail /ecs/api --since 2026-01-02").expect(0);
    insta::assert_snapshot!(grouped.stdout);
    assert_eq!(aws.run(super::formats::offered(&grouped.stdout)).stdout.lines().count(), 80);
}

#[test]
fn logs_insights_is_a_paid_read_that_cannot_unmask() {
    let row = json!([{ "field": "status", "value": "500" }, { "field": "password", "value": "planted" }, { "field": "@ptr", "value": "Cm" }]);
    let aws = Aws::answering(json!({ "queryId": "q", "status": "Complete", "results": [row] }));
    let start =
        |query: &str| aws.run(&format!("logs start-query --start-time 1h --end-time now --query-string '{query}'"));
    start("fields @message").expect(3).has("costs money");
    aws.sandbox.policy("[aws]\npaid = ['logs start-query']");
    for query in ["fields unmask(@message)", "SELECT `UnMask` (x) FROM g", "fields a | $saved(x=1)"] {
        start(query).expect(3).has("unmask");
    }
    assert_eq!(aws.calls().len(), 0);
    start("filter @message like /unmasked$/").expect(0).has("queryId: q");
    aws.run("logs get-query-results --query-id q").expect(0).has("status\tpassword\n500\t[redacted]").has("Complete");
}

#[test]
fn list_profiles_names_those_in_scope() {
    let aws = Aws::answering(json!({}));
    aws.run("configure list-profiles").expect(0).has("no profiles");
    aws.sandbox.write("../.aws/config", "\u{feff}[profile 'My Dev']\r\n[sso-session org]\r\n[default]\r\n");
    aws.sandbox.write("../.aws/credentials", "[default]\n[admin]\naws_secret_access_key = planted");
    assert_eq!(aws.run("configure list-profiles").expect(0).all(), "My Dev\ndefault\nadmin\n");
    aws.sandbox.policy("[aws]\nprofiles = ['default']");
    aws.run("configure list-profiles").expect(0).has("2 profiles outside").lacks("admin");
    for command in ["get aws_secret_access_key", "export-credentials", "set region x"] {
        aws.run(&format!("configure {command}")).expect(3);
    }
}

fn role(denied: &'static str) -> Aws {
    let document = |statement: Value| json!({ "Statement": statement }).to_string();
    Aws::start(move |call| match (&*call.name, &call.parameters) {
        (name, _) if name == denied => fault("AccessDenied"),
        ("GetRole", asked) if asked["RoleName"] == "api" => json!({ "Role": {
            "Arn": "arn:aws:iam::123456789012:role/app/api", "MaxSessionDuration": 3600,
            "PermissionsBoundary": { "PermissionsBoundaryArn": "arn:aws:iam::123456789012:policy/limit" },
            "AssumeRolePolicyDocument": document(json!({ "Effect": "Allow", "Principal": { "Service": "ecs-tasks.amazonaws.com" }, "Action": "sts:AssumeRole" })),
        }}),
        ("ListRolePolicies", _) => json!({ "PolicyNames": ["uploads"] }),
        ("GetRolePolicy", _) => json!({ "PolicyDocument": document(json!([
            { "Effect": "Allow", "Action": ["s3:GetObject", "s3:PutObject"], "Resource": "arn:aws:s3:::uploads/*" },
            { "Effect": "Deny", "NotAction": "s3:*", "Resource": "*", "Condition": { "Bool": { "aws:SecureTransport": "false" } } },
        ]))}),
        ("ListAttachedRolePolicies", _) => {
            json!({ "AttachedPolicies": [{ "PolicyArn": "arn:aws:iam::aws:policy/Logs" }] })
        }
        ("GetPolicy", _) => json!({ "Policy": { "DefaultVersionId": "v3" } }),
        ("GetPolicyVersion", asked) if asked["VersionId"] == "v3" => {
            json!({ "PolicyVersion": { "Document": document(json!({ "Effect": "Allow", "Action": "logs:*", "Resource": "*" })) } })
        }
        _ => fault("NoSuchEntity"),
    })
}

#[test]
fn why_role_shows_the_trust_and_every_policy() {
    insta::assert_snapshot!(role("").run("why role arn:aws:iam::123456789012:role/app/api").expect(0).all());
    role("").run("why role arn:aws:sts::123456789012:assumed-role/api/task-1").expect(0).has("uploads");
    role("GetPolicyVersion").run("why role api").expect(0).has("s3:PutObject").has("could not read policy arn:");
    role("").run("why role web").expect(4).has("NoSuchEntity");
}

fn alarms(denied: &'static str) -> Aws {
    let alarm = json!({
        "AlarmName": "slow", "StateValue": "ALARM", "StateUpdatedTimestamp": 1_767_323_045, "StateReason": "2 of 3 were over 1.5",
        "Namespace": "AWS/ApplicationELB", "MetricName": "TargetResponseTime", "ExtendedStatistic": "p99", "Period": 60,
        "Dimensions": [{ "Name": "LoadBalancer", "Value": "app/api" }], "EvaluationPeriods": 3, "DatapointsToAlarm": 2,
        "Threshold": 1.5, "ComparisonOperator": "GreaterThanThreshold", "ActionsEnabled": false, "AlarmActions": ["pager"],
    });
    let composite = json!({ "AlarmName": "api", "StateValue": "ALARM", "AlarmRule": "ALARM(slow)" });
    let point = |time: u64, value: f64| json!({ "Timestamp": time, "ExtendedStatistics": { "p99": value } });
    Aws::start(move |call| match (&*call.name, &call.parameters) {
        (name, _) if name == denied => fault("AccessDenied"),
        ("DescribeAlarms", asked) if asked["AlarmNames"][0] == "api" && asked["AlarmTypes"][1] == "CompositeAlarm" => {
            json!({ "CompositeAlarms": [composite] })
        }
        ("DescribeAlarms", asked) if asked["AlarmNames"][0] == "other" => json!({ "MetricAlarms": [] }),
        ("DescribeAlarms", _) => json!({ "MetricAlarms": [alarm] }),
        ("GetMetricStatistics", asked)
            if asked["ExtendedStatistics"][0] == "p99" && asked["Dimensions"] == alarm["Dimensions"] =>
        {
            json!({ "Datapoints": [point(1_767_323_040, 2.5), point(1_767_322_980, 0.25)] })
        }
        ("DescribeAlarmHistory", _) => {
            json!({ "AlarmHistoryItems": [{ "Timestamp": 1_767_323_045, "HistorySummary": "Alarm updated from OK to ALARM" }] })
        }
        _ => fault("Unexpected"),
    })
}

#[test]
fn why_alarm_shows_the_reason_threshold_data_and_history() {
    let shown = alarms("").run("why alarm slow").expect(0).all();
    insta::assert_snapshot!(regex::Regex::new("per 60s since .*Z").unwrap().replace(&shown, "per 60s since THEN"));
    alarms("").run("why alarm api").expect(0).has("condition: ALARM(slow)").has("alarm slow is ALARM");
    alarms("GetMetricStatistics").run("why alarm slow").expect(0).has("could not read the data").lacks("no data");
    alarms("").run("why alarm other").expect(4).has("there is no alarm other");
}
