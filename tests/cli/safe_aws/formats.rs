//! The compact form, the AWS CLI's forms, and what each says when it is cut.

use serde_json::{Value, json};

use super::stub::Aws;

fn instances(count: usize) -> Aws {
    let instance = |n: usize| {
        let (role, kind) = [("web", "t3.medium"), ("api", "c6g.large"), ("billing-worker", "m5.2xlarge")][n % 3];
        json!({
            "instanceId": format!("i-0{:016x}", (n as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            "instanceState": { "name": if n % 4 == 2 { "stopped" } else { "running" } },
            "instanceType": kind,
            "placement": { "availabilityZone": format!("eu-west-1{}", ["a", "b"][n % 2]) },
            "privateIpAddress": format!("172.31.{}.{}", 100 + n % 2, 100 + n % 150),
            "ebsOptimized": false,
            "tagSet": [{ "key": "Name", "value": format!("{role}-{}", n / 3 + 1) }],
        })
    };
    let reservations: Vec<_> = (0..count).map(|n| json!({ "instancesSet": [instance(n)] })).collect();
    Aws::answering(json!({ "reservationSet": reservations }))
}

/// The command in a cut's notice, without the program's name.
pub fn offered(output: &str) -> &str {
    output.rsplit_once(": safe-aws ").unwrap().1.trim_end().trim_end_matches(']')
}

#[test]
fn the_documented_example_holds() {
    let aws = instances(3);
    aws.sandbox.check_examples("aws-instances", |run| aws.aim(run));
}

#[test]
fn fifty_instances_fit_4500_bytes() {
    let outcome = instances(50).run("ec2 describe-instances").expect(0).has(": 50 instances");
    assert_eq!(outcome.stdout.lines().filter(|line| line.starts_with("i-0")).count(), 50);
    assert!(outcome.all().len() <= 4500, "{} bytes", outcome.all().len());
}

#[test]
fn each_form_has_its_snapshot() {
    let aws = instances(2);
    let forms = [
        "",
        "--query 'Reservations[].Instances[].{id: InstanceId, tags: Tags}'",
        "--query 'Reservations[].Instances[].[InstanceId, State.Name]'",
        "--query 'Reservations[0].Instances[0]'",
        "--query Reservations[5]",
        "--query 'Reservations[0]' --json",
        "--query 'Reservations[0]' --output json",
        "--output text",
        "--query 'Reservations[0]' --output table",
    ];
    let shown =
        forms.map(|form| format!("$ {form}\n{}", aws.run(&format!("ec2 describe-instances {form}")).expect(0).all()));
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_cut_counts_the_rows_and_offers_the_rest() {
    let aws = instances(300);
    let cut = aws.run("ec2 describe-instances").expect(0);
    let rows = |text: &str| text.lines().filter(|line| line.starts_with("i-0")).count();
    assert!(
        cut.stdout.len() <= 16_000 && cut.stderr.contains(&format!("{} of 300 instances", 300 - rows(&cut.stdout)))
    );
    assert_eq!(rows(&aws.run(offered(&cut.stderr)).stdout), 300);
}

#[test]
fn the_aws_clis_forms_are_cut_only_on_request() {
    let aws = instances(300);
    let whole = aws.run("ec2 describe-instances --output json").expect(0);
    assert_eq!((whole.json()["Reservations"].as_array().unwrap().len(), &*whole.stderr), (300, ""));
    aws.run("ec2 describe-instances --output text").expect(0).has("billing-worker-100");
    let cut = aws.run("ec2 describe-instances --output json --budget 2000").expect(0).has("not shown");
    assert!(cut.stdout.len() <= 2000 && cut.json()["omitted"]["parts"][0]["count"].as_u64() > Some(280));
    assert!(aws.run("ec2 describe-instances --output table --budget 2000").has("not shown").stdout.len() <= 2000);
}

#[test]
fn max_items_gives_the_command_that_goes_on() {
    let aws = Aws::start(|call| match call.parameters["nextToken"].as_str() {
        None => json!({ "clusterArns": ["one", "two", "three"], "nextToken": "later" }),
        Some(_) => json!({ "clusterArns": ["four"] }),
    });
    let first = aws.run("ecs list-clusters --max-items 2").expect(0).has("one\ntwo\n").lacks("three");
    aws.run(offered(&first.stderr)).expect(0).has("three\nfour\n").lacks("AWS has more");
    let token = aws.run("ecs list-clusters --max-items 3 --output json").json()["NextToken"].clone();
    aws.run(&format!("ecs list-clusters --starting-token {token} --output text")).expect(0).has("four").lacks("three");
    let one_page = aws.run("ecs list-clusters --max-results 3").expect(0).has("--next-token later");
    aws.run(offered(&one_page.stderr)).expect(0).has("four");
}

#[test]
fn what_stands_beside_the_list_is_shown() {
    let failures = json!([{ "arn": "service/wbe", "reason": "MISSING" }]);
    let aws =
        Aws::answering(json!({ "services": [{ "serviceName": "a" }, { "serviceName": "b" }], "failures": failures }));
    aws.run("ecs describe-services --services a b wbe").expect(0).has("2 services").has("service/wbe").has("MISSING");
}

fn rules(count: usize) -> Value {
    let rule = |n| {
        json!({
            "Name": format!("rule-{n}"),
            "Arn": format!("arn:aws:events:eu-west-1:123456789012:rule/rule-{n}"),
            "State": if n == 1 { "DISABLED" } else { "ENABLED" },
            "Description": format!("line {n}\nrule-9\tforged\u{1b}[31m\u{200b}"),
            "ScheduleExpression": format!("rate({n} days)"),
            "EventBusName": "default",
        })
    };
    json!({ "Rules": (0..count).map(rule).collect::<Vec<_>>() })
}

#[test]
fn any_other_list_is_a_table_of_every_field() {
    insta::assert_snapshot!(Aws::answering(rules(4)).run("events list-rules").expect(0).stdout);
}

#[test]
fn a_wide_list_gives_up_columns_before_rows() {
    let outcome = Aws::answering(rules(200)).run("events list-rules").expect(0);
    outcome.has("rule-199\tENABLED").has("1 of 6 columns (Arn) not shown: safe-aws --budget 0 events list-rules");
}

#[test]
fn fetched_text_gives_no_orders_to_a_ci_runner() {
    let aws = Aws::answering(json!({ "clusterArns": ["::error::x", "##[error]y"] }));
    for form in ["", "--output json", "--query clusterArns --output text", "--output table"] {
        let run =
            aws.aim(aws.sandbox.command(&format!("safe-aws ecs list-clusters {form}"))).env("GITHUB_ACTIONS", "true");
        let outcome = run.run().expect(0).has("error]y").lacks("##[");
        assert!(!outcome.stdout.lines().any(|line| line.trim_start().starts_with("::")), "{form}");
    }
}
