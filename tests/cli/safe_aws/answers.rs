//! `whoami`, `s3 ls`, `logs tail` and `exposure`.

use serde_json::{Value, json};

use super::formats::offered;
use super::stub::{Aws, fault};

#[test]
fn whoami_names_the_region_account_and_identity() {
    let aws = Aws::answering(json!({ "Account": "123456789012", "Arn": "arn:aws:iam::123456789012:user/ci" }));
    assert_eq!(aws.run("whoami").stdout, "eu-west-1, account 123456789012: arn:aws:iam::123456789012:user/ci\n");
    assert_eq!(aws.run("whoami --json").json()["account"], "123456789012");
    assert_eq!(aws.run("whoami --query account --output text").stdout, "123456789012\n");
}

#[test]
fn s3_ls_shows_one_level_and_says_no_to_an_empty_prefix() {
    let object = json!({ "Key": "img/logo.png", "Size": 2048, "LastModified": "2026-01-02T03:04:05Z" });
    let aws = Aws::start(move |call| match call.parameters["prefix"].as_str() {
        Some("img/") => json!({ "Contents": object, "CommonPrefixes": { "Prefix": "img/old/" } }),
        _ => json!({}),
    });
    insta::assert_snapshot!(aws.run("s3 ls s3://assets/img/ --human-readable --summarize").expect(0).stdout);
    aws.run("s3 ls s3://assets/none").expect(1).has("0 objects and 0 folders at s3://assets/none");
    aws.run("s3 ls s3://assets/").expect(0);
}

/// Three pages of a thousand events, the first of them empty.
fn busy_log() -> Aws {
    Aws::start(|call| {
        let page: usize = call.parameters["nextToken"].as_str().map_or(0, |token| token.parse().unwrap());
        let event = |n: usize| {
            let message = if n == 1999 { "FATAL: out of memory".to_owned() } else { format!("request {n}") };
            json!({ "timestamp": 1_767_323_045_000 + n * 1000, "logStreamName": format!("task-{}", n / 7), "message": message })
        };
        let events: Vec<_> = (page.saturating_sub(1) * 1000..page * 1000).map(event).collect();
        json!({ "events": events, "nextToken": (page < 2).then(|| (page + 1).to_string()) })
    })
}

#[test]
fn logs_tail_keeps_the_newest_lines_in_every_form() {
    let aws = busy_log();
    for form in ["", "--json", "--output text --budget 3000", "--output json --budget 3000", "--max-items 3"] {
        let cut = aws.run(&format!("logs tail /ecs/api --since 2026-01-02 {form}")).expect(0);
        let cut = cut.has("FATAL").has("of 2000 events not shown").lacks("request 0");
        aws.run(offered(&cut.stderr)).expect(0).has("request 0").has("FATAL").lacks("not shown");
    }
    assert_eq!(aws.last_parameters()["startTime"], 1_767_312_000_000u64);
    insta::assert_snapshot!(aws.run("logs tail /ecs/api --since 2026-01-02 --budget 800").stdout);
    aws.run("logs filter-log-events --log-group-name /ecs/api").expect(0).has("FATAL").has("the oldest");
}

#[test]
fn logs_tail_counts_back_from_now() {
    let aws = Aws::answering(json!({ "events": [] }));
    let before = jiff::Timestamp::now().as_millisecond();
    aws.run("logs tail /ecs/api --since 2h").expect(0).has("0 events in /ecs/api since");
    let start = aws.last_parameters()["startTime"].as_i64().unwrap() + 7_200_000;
    assert!((before..=jiff::Timestamp::now().as_millisecond()).contains(&start));
}

fn group(name: &str, protocol: &str, port: Option<u16>, sources: Value) -> Value {
    let mut rule = json!({ "ipProtocol": protocol, "fromPort": port, "toPort": port });
    rule.as_object_mut().unwrap().extend(sources.as_object().unwrap().clone());
    json!({ "groupId": format!("sg-{name}"), "groupName": name, "vpcId": "vpc-1", "ipPermissions": [rule] })
}

fn network(denied: &'static str) -> Aws {
    let groups = json!([
        group("office", "tcp", Some(22), json!({ "ipRanges": [{ "cidrIp": "10.0.0.0/8" }] })),
        group("web", "tcp", Some(443), json!({ "ipRanges": [{ "cidrIp": "0.0.0.0/0" }, { "cidrIp": "10.0.0.0/8" }] })),
        group("postgres", "6", Some(5432), json!({ "ipv6Ranges": [{ "cidrIpv6": "::/0" }] })),
        group("halves", "-1", None, json!({ "ipRanges": [{ "cidrIp": "0.0.0.0/1" }, { "cidrIp": "128.0.0.0/1" }] })),
        group("listed", "udp", Some(53), json!({ "prefixListIds": [{ "prefixListId": "pl-1" }] })),
    ]);
    Aws::start(move |call| match &*call.name {
        name if name == denied => fault("AccessDenied"),
        "DescribeSecurityGroups" => json!({ "securityGroupInfo": groups }),
        "GetManagedPrefixListEntries" => json!({ "entrySet": [{ "cidr": "0.0.0.0/0" }] }),
        "DescribeInstances" => json!({ "reservationSet": [{ "instancesSet": [{
            "instanceId": "i-1", "instanceState": { "name": "running" }, "ipAddress": "203.0.113.7",
            "groupSet": [{ "groupId": "sg-web" }], "tagSet": [{ "key": "Name", "value": "web-1" }],
        }]}]}),
        "DescribeDBInstances" => json!({ "DBInstances": { "DBInstance": {
            "DBInstanceIdentifier": "orders", "Engine": "postgres",
            "VpcSecurityGroups": { "VpcSecurityGroupMembership": { "VpcSecurityGroupId": "sg-postgres" } },
        }}}),
        "DescribeNetworkInterfaces" => json!({ "networkInterfaceSet": [
            { "networkInterfaceId": "eni-1", "attachment": { "instanceId": "i-1" }, "groupSet": [{ "groupId": "sg-web" }] },
            { "networkInterfaceId": "eni-2", "interfaceType": "lambda", "groupSet": [{ "groupId": "sg-halves" }] },
        ]}),
        _ => json!({}),
    })
}

#[test]
fn exposure_finds_every_way_of_being_open() {
    let aws = network("");
    insta::assert_snapshot!(aws.run("exposure").expect(0).stdout);
    assert_eq!(aws.run("exposure --json").json()["open"][1]["used_by"][0]["public_addresses"], json!(["203.0.113.7"]));
}

#[test]
fn exposure_does_not_take_unreadable_for_unused_or_closed() {
    network("DescribeNetworkInterfaces").run("exposure").expect(0).has("users unknown").lacks("used by nothing");
    network("GetManagedPrefixListEntries").run("exposure").expect(0).has("prefix list pl-1, which may be open");
    network("DescribeSecurityGroups").run("exposure").expect(4).has("AccessDenied");
}
