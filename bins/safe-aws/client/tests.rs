//! The catalogue as a whole, and the parts of a call that need no network.

use std::collections::BTreeSet;

use curbs::{Error, Exit};
use serde::Deserialize;
use serde_json::{Value, json};

use super::endpoint::{RuleSet, Settings};
use super::endpoint_rules::Partitions;
use super::protocol::{self, Response};
use super::{Kind, Operation, Paging, Service, Shape, paging, services};

fn find(call: &str) -> anyhow::Result<Operation> {
    let (service, command) = call.split_once(' ').unwrap();
    Operation::find(service, command)
}

#[track_caller]
fn failure<T: std::fmt::Debug>(result: anyhow::Result<T>) -> Error {
    Error::flatten(&result.unwrap_err())
}

#[test]
fn the_plain_list_is_the_catalogue() {
    let listed = include_str!("../../../catalogue/operations.txt").lines().filter(|line| !line.starts_with('#'));
    let listed: BTreeSet<_> = listed.map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let mut built_in = BTreeSet::new();
    for listing in services() {
        let service = Service::load(listing.name).unwrap();
        assert_eq!(service.commands().count(), listing.operations);
        built_in.extend(service.commands().map(|command| format!("{} {command}", service.name)));
    }
    assert!(built_in == listed && listed.len() >= 6500, "{:?}", built_in.symmetric_difference(&listed));
    let size =
        format!("{},{:03} operations of {} services", listed.len() / 1000, listed.len() % 1000, services().count());
    assert!(include_str!("../../../docs/aws-catalogue.md").contains(&size), "the docs must say: {size}");
}

/// A value of this shape with every member set, down to a depth.
fn sample(shape: Shape<'_>, depth: usize) -> Value {
    match shape.kind() {
        Kind::Structure => (shape.members().filter(|member| member.required || depth > 0))
            .map(|member| (member.name, sample(member.shape, depth.saturating_sub(1))))
            .collect(),
        Kind::List(item) => json!([sample(item, depth)]),
        Kind::Map(item) => json!({"key": sample(item, depth)}),
        Kind::Integer | Kind::Float | Kind::Timestamp => json!(1),
        Kind::Boolean => json!(false),
        Kind::String | Kind::Blob | Kind::Document => json!("text"),
    }
}

#[test]
#[ignore = "slow, so the live tier runs it"]
fn every_operation_loads_and_makes_a_request() {
    for listing in services() {
        let service = Service::load(listing.name).unwrap();
        for command in service.commands() {
            let operation = service.operation(command).unwrap();
            let (input, output) = (operation.input(), operation.output());
            assert!(operation.command == command && matches!(output.kind(), Kind::Structure), "{operation}");
            assert!(input.members().all(|member| !member.flag().is_empty()), "{operation}");
            let request = protocol::encode(&operation, &sample(input, 2)).unwrap();
            assert!(!format!("{}{}", request.host_prefix, request.path).contains('{'), "{operation}: {request:?}");
        }
    }
}

#[test]
fn writes_and_reads_that_are_not_harmless_are_refused_with_a_reason() {
    for (call, reason) in [
        ("ec2 terminate-instances", "may change something"),
        ("sts assume-role", "may change something"),
        ("sts get-session-token", "credential"),
        ("ecr get-login-password", "credential"),
        ("secretsmanager get-secret-value", "secret value"),
        ("apigateway get-usage-plan-keys", "credential"),
        ("s3api get-object", "contents"),
        ("dynamodb scan", "contents"),
        ("s3vectors list-vectors", "contents"),
        ("sqs receive-message", "side effect"),
        ("ec2 get-flow-logs-integration-template", "side effect"),
        ("logs start-live-tail", "unmask"),
        ("cloudcontrol get-resource", "masked"),
        ("account get-contact-information", "sensitive"),
    ] {
        let error = failure(find(call));
        assert!(error.kind == Exit::Refused && error.message.contains(reason), "{call}: {error}");
    }
}

#[test]
fn typos_get_suggestions_and_cbor_is_not_supported() {
    assert_eq!(failure(find("ec2 describe-instance")).hint.unwrap(), "did you mean describe-instances?");
    assert_eq!(failure(find("lamda list-functions")).hint.unwrap(), "did you mean lambda?");
    assert!(failure(find("eventbridgev2 list-event-buses")).message.contains("not supported: it speaks only the CBOR"));
}

#[test]
fn dangerous_parameters_are_refused_in_any_spelling() {
    for (call, parameters) in [
        ("ssm get-parameter", json!({"Name": "a", "WithDecryption": true})),
        ("ssm get-parameter", json!({"Name": "a", "WithDecryption": "true"})),
        ("logs filter-log-events", json!({"unmask": true})),
        ("apigateway get-api-keys", json!({"includeValues": true})),
        ("glue get-connections", json!({"HidePassword": false})),
        ("ec2 describe-instance-attribute", json!({"InstanceId": "i", "Attribute": "userData"})),
        ("ec2 describe-instance-attribute", json!({"InstanceId": "i", "Attribute": "USERDATA "})),
    ] {
        assert_eq!(failure(find(call).unwrap().check(&parameters)).kind, Exit::Refused, "{call} {parameters}");
    }
    find("ssm get-parameter").unwrap().check(&json!({"Name": "a", "WithDecryption": false})).unwrap();
    assert_eq!(find("glue get-connections").unwrap().complete(&json!({})), json!({"HidePassword": true}));
}

#[test]
fn a_parameter_cannot_reach_another_operation_or_host() {
    for (call, parameters, problem) in [
        ("s3api list-objects", json!({"Bucket": "notes/secret.txt"}), "not a bucket's name"),
        ("s3api list-objects", json!({"Bucket": ".."}), "part of a URL"),
        ("s3api get-object-acl", json!({"Bucket": "b", "Key": "../other"}), "part of a URL"),
        ("lambda get-function", json!({"FunctionName": ""}), "part of a URL"),
        ("s3api list-parts", json!({"Bucket": "b", "Key": "k", "UploadId": ""}), "cannot be empty"),
        ("s3api get-bucket-acl", json!({"Bucket": "b", "ExpectedBucketOwner": "1\r\nX: y"}), "control characters"),
        ("ec2 describe-instances", json!({"Filters": [{"Nme": "a"}]}), "did you mean Name?"),
        ("ec2 describe-instances", json!({"MaxResults": "5"}), "--max-results must be a whole number"),
        ("ecs describe-services", json!({}), "--services is required"),
    ] {
        let error = failure(find(call).unwrap().check(&parameters));
        assert!(error.kind == Exit::Usage && error.message.contains(problem), "{call} {parameters}: {error}");
    }
    let members = json!({"Id": {"shape": "Text", "hostLabel": true}});
    let shapes = json!({"In": {"members": members}, "Text": {"type": "string"}});
    let record = json!({"hostPrefix": "{Id}.", "input": {"shape": "In"}, "shapes": shapes});
    let labelled = Operation::define(Service::load("sts").unwrap(), record).unwrap();
    assert!(failure(labelled.check(&json!({"Id": "example.com/"}))).message.contains("host name"));
}

#[test]
fn an_answer_that_is_not_whole_is_an_error() {
    let deep = "<a>".repeat(200);
    for (call, body) in [
        ("ec2 describe-vpcs", "<DescribeVpcsResponse><vpcSet><item>"),
        ("ec2 describe-vpcs", "<html><body>Log in</body></html>"),
        ("ec2 describe-vpcs", ""),
        ("ec2 describe-vpcs", &deep),
        ("iam list-roles", "<ListRolesResponse/>"),
        ("s3api list-buckets", "<html></html>"),
        ("ecs list-clusters", r#"{"clusterArns": ["#),
        ("ecs list-clusters", r#"{"clusterArns": "text"}"#),
        ("lambda list-functions", "[]"),
    ] {
        let response = Response { status: 200, headers: Vec::new(), body: body.into() };
        assert!(protocol::decode(&find(call).unwrap(), &response).is_err(), "{call}: {body}");
    }
}

/// Serves the numbers below 10 as cluster ARNs, `size` on a page.
fn ten_clusters(size: u64) -> impl FnMut(&Value) -> anyhow::Result<Value> {
    move |parameters| {
        let start = parameters["nextToken"].as_str().map_or(0, |token| token.parse().unwrap());
        let end = (start + size).min(10);
        Ok(json!({"clusterArns": Vec::from_iter(start..end), "nextToken": (end < 10).then(|| end.to_string())}))
    }
}

#[test]
fn tokens_lead_through_every_item_once_whatever_the_sizes() {
    let operation = find("ecs list-clusters").unwrap();
    for (size, max_items) in (1..=11).flat_map(|size| (1..=11).map(move |most| (size, most))) {
        let (mut paging, mut seen) = (Paging { max_items: Some(max_items), ..Paging::default() }, Vec::new());
        loop {
            let answer =
                paging::collect(&operation, &json!({}), &paging, ten_clusters(size), |_| Ok(true)).unwrap().value;
            let items = answer["clusterArns"].as_array().unwrap();
            assert_eq!(items.len(), max_items.min(10 - seen.len()));
            seen.extend(items.iter().map(|item| item.as_u64().unwrap()));
            let Some(token) = answer["NextToken"].as_str() else { break };
            paging.starting_token = Some(token.to_owned());
        }
        assert_eq!(seen, Vec::from_iter(0..10), "pages of {size}, at most {max_items}");
    }
}

#[test]
fn a_token_cannot_carry_another_parameter() {
    let token = aws_smithy_types::base64::encode(r#"{"NextToken": "t", "WithDecryption": true}"#);
    let paging = Paging { starting_token: Some(token), ..Paging::default() };
    let fetch = |parameters: &Value| Ok(json!({"Parameters": [parameters]}));
    let answer =
        paging::collect(&find("ssm get-parameters-by-path").unwrap(), &json!({"Path": "/"}), &paging, fetch, |_| {
            Ok(true)
        });
    assert_eq!(answer.unwrap().value, json!({"Parameters": [{"Path": "/", "NextToken": "t"}]}));
}

#[test]
fn pages_that_go_round_are_an_error() {
    let fetch = |_: &Value| Ok(json!({"clusterArns": [], "nextToken": "again"}));
    let error =
        failure(paging::collect(&find("ecs list-clusters").unwrap(), &json!({}), &Paging::default(), fetch, |_| {
            Ok(true)
        }));
    assert!(error.message.contains("same page token twice"), "{error}");
}

#[test]
fn the_next_page_is_named_with_or_without_a_paginator() {
    for (call, answer, expected) in [
        ("ecs list-clusters", json!({"nextToken": "t"}), "next-token=t"),
        ("ecs list-clusters", json!({"nextToken": ""}), ""),
        ("s3api list-objects", json!({"IsTruncated": true, "Contents": [{"Key": "a"}, {"Key": "b"}]}), "marker=b"),
        ("logs get-log-events", json!({"events": []}), ""),
        ("wafv2 list-web-acls", json!({"NextMarker": "m"}), "next-marker=m"),
        ("cloudfront list-functions", json!({"FunctionList": {"NextMarker": "m"}}), "marker=m"),
        (
            "cloudfront list-distributions-by-key-group",
            json!({"DistributionIdList": {"Marker": "m", "IsTruncated": false}}),
            "",
        ),
        ("route53 list-hosted-zones-by-name", json!({"IsTruncated": true, "NextDNSName": "n"}), "dns-name=n"),
    ] {
        let Ok(operation) = find(call) else { panic!("{call} is not allowed") };
        let flags: Vec<_> =
            operation.next_page(&answer).iter().map(|(flag, value)| format!("{flag}={value}")).collect();
        assert_eq!(flags.join(" "), expected, "{call}");
    }
}

#[derive(Debug, Deserialize)]
struct EndpointCase {
    call: String,
    region: String,
    fips: bool,
    dual_stack: bool,
    parameters: Value,
    /// The URL, signing name and signing region; nothing if the call has no endpoint.
    expected: Option<String>,
}

/// The cases in which our endpoint is not the expected one.
fn wrong_endpoints(cases: &[EndpointCase]) -> Vec<String> {
    let (partitions, mut wrong) = (Partitions::load().unwrap(), Vec::new());
    for cases in cases.chunk_by(|a, b| a.call == b.call) {
        let operation = find(&cases[0].call).unwrap();
        let rules = RuleSet::load(&operation.service).unwrap();
        for case in cases {
            let settings = Settings { fips: case.fips, dual_stack: case.dual_stack, ..Settings::default() };
            let ours =
                rules.resolve(&partitions, &settings, &case.region, &operation, &case.parameters).and_then(|to| {
                    to.check_host(partitions.of(&case.region).unwrap())?;
                    Ok(format!("{} {} {}", to.url, to.signing_name, to.signing_region))
                });
            if ours.as_ref().ok() != case.expected.as_ref() {
                wrong.push(format!("{case:?}: {:?}", ours.map_err(|error| error.to_string())));
            }
        }
    }
    wrong
}

#[test]
fn endpoints_follow_the_partition_and_stay_at_aws() {
    let case = |call: &str, region: &str, fips, parameters, expected: Option<&str>| {
        let (call, region, expected) = (call.into(), region.into(), expected.map(str::to_owned));
        EndpointCase { call, region, fips, dual_stack: false, parameters, expected }
    };
    let bucket = |name: &str| json!({"Bucket": name});
    let (list, other_region) = ("s3api list-objects", "arn:aws:s3:us-west-2:123456789012:accesspoint/notes");
    let cases = [
        case(
            "ec2 describe-vpcs",
            "cn-north-1",
            false,
            json!({}),
            Some("https://ec2.cn-north-1.amazonaws.com.cn ec2 cn-north-1"),
        ),
        case(
            "ec2 describe-vpcs",
            "us-east-2",
            true,
            json!({}),
            Some("https://ec2-fips.us-east-2.amazonaws.com ec2 us-east-2"),
        ),
        case("iam list-roles", "eu-west-9", false, json!({}), Some("https://iam.amazonaws.com iam us-east-1")),
        case(list, "eu-west-1", false, bucket("notes"), Some("https://notes.s3.eu-west-1.amazonaws.com s3 eu-west-1")),
        case(list, "eu-west-1", false, bucket("a.b.c"), Some("https://s3.eu-west-1.amazonaws.com/a.b.c s3 eu-west-1")),
        case(list, "eu-west-1", false, bucket(other_region), None),
        case("s3control get-public-access-block", "eu-west-1", false, json!({"AccountId": "example.com/"}), None),
    ];
    assert_eq!(wrong_endpoints(&cases), [""; 0]);
}

#[test]
#[ignore = "the live tier runs it, with botocore's answers in AWS_ENDPOINT_CASES"]
fn endpoints_equal_botocores() {
    let path = std::env::var("AWS_ENDPOINT_CASES").expect("AWS_ENDPOINT_CASES names the file of cases");
    let cases: Vec<EndpointCase> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let covered: BTreeSet<_> = cases.iter().filter_map(|case| case.call.split(' ').next()).collect();
    assert_eq!(covered, services().map(|service| service.name).collect());
    let wrong = wrong_endpoints(&cases);
    assert!(
        wrong.is_empty(),
        "{} of {} differ:\n{}",
        wrong.len(),
        cases.len(),
        wrong[..wrong.len().min(30)].join("\n")
    );
}
