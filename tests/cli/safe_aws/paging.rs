//! How much is fetched, and what becomes of an answer that is not whole.

use serde_json::{Value, json};

use super::formats::offered;
use super::stub::{Aws, fault};

/// Forty pages of fifty events. `fourth` stands in for the fourth page the first time that it is asked for.
fn trail(mut fourth: Option<Value>) -> Aws {
    Aws::start(move |call| {
        let page: usize = call.parameters["NextToken"].as_str().map_or(0, |token| token.parse().unwrap());
        if let Some(instead) = fourth.take_if(|_| page == 3) {
            return instead;
        }
        let event = |n: usize| json!({ "EventId": format!("e{n}"), "EventName": format!("Event{n}"), "EventTime": 1_767_323_045 - n });
        let events: Vec<_> = (page * 50..page * 50 + 50).map(event).collect();
        json!({ "Events": events, "NextToken": (page < 39).then(|| (page + 1).to_string()) })
    })
}

#[test]
fn paging_stops_when_the_budget_is_full_unless_a_query_needs_it_all() {
    for form in ["", "--json"] {
        let aws = trail(None);
        aws.run(&format!("cloudtrail lookup-events {form}")).expect(0).has("AWS has more, not fetched");
        assert!((2..=15).contains(&aws.calls().len()), "{} requests", aws.calls().len());
    }
    let aws = trail(None);
    aws.run("cloudtrail lookup-events").has("events so far");
    aws.run("cloudtrail lookup-events --query length(Events)").expect(0).has("2000");
    aws.run("cloudtrail lookup-events --budget 0").expect(0).has("Event1999").lacks("AWS has more");
}

#[test]
fn pages_before_a_failure_are_kept_with_the_command_that_goes_on() {
    for fourth in [fault("ThrottlingException"), json!({}), json!({ "message": "blocked by proxy" })] {
        for form in ["--budget 0", "--json --budget 0", "--output json", "--output text"] {
            let aws = trail(Some(fourth.clone()));
            let partial = aws.run(&format!("cloudtrail lookup-events --start-time 1h {form}")).expect(4);
            let partial = partial.has("Event149").lacks("Event150").has("[partial, as ");
            let start = aws.last_parameters()["StartTime"].clone();
            assert!(!offered(&partial.stderr).contains("1h"));
            aws.run(offered(&partial.stderr)).expect(0).has("Event150").has("Event1999").lacks("Event149\"");
            assert_eq!(aws.last_parameters()["StartTime"], start);
        }
    }
}

#[test]
fn json_printed_page_by_page_equals_json_printed_whole() {
    let aws = Aws::start(|call| match call.parameters["nextToken"].as_str() {
        None => {
            json!({ "events": [{ "message": "a\n]" }, { "message": "b" }], "searchedLogStreams": [], "nextToken": "2" })
        }
        Some("2") => json!({ "events": [], "nextToken": "3" }),
        Some(_) => json!({ "events": [{ "message": "https://me:hunter2@host/" }] }),
    });
    for form in ["--json --budget 0", "--output json", "--output json --max-items 1"] {
        let call = format!("logs filter-log-events --log-group-name g {form}");
        assert_eq!(aws.run(&call).expect(0).lacks("hunter2").stdout, aws.run(&format!("{call} --query @")).stdout);
    }
}

/// Thirty pages, each with one object of 10 bytes.
fn bucket() -> Aws {
    Aws::start(|call| {
        let page: usize = call.parameters["continuation-token"].as_str().map_or(0, |token| token.parse().unwrap());
        let object = json!({ "Key": format!("{page:0>100}"), "Size": 10 });
        json!({ "Contents": object, "IsTruncated": page < 29, "NextContinuationToken": (page < 29).then_some(page + 1) })
    })
}

#[test]
fn a_summary_is_of_the_whole_list_or_says_that_it_is_not() {
    let aws = bucket();
    aws.run("s3 ls s3://logs --budget 1000").expect(0).has("so far").has("AWS has more");
    assert!(aws.calls().len() < 10);
    aws.run("s3 ls s3://logs --summarize --budget 1000").expect(0).has("Total Objects: 30\n   Total Size: 300");
    for form in ["", "--output text"] {
        let cut = aws.run(&format!("s3 ls s3://logs --summarize --max-items 5 {form}")).expect(0);
        aws.run(offered(&cut.has("no total").lacks("Total").stderr)).expect(0).lacks("Total");
    }
}

#[test]
fn logs_tail_keeps_what_it_read_before_a_failure() {
    let aws = Aws::start(|call| match call.parameters["nextToken"].as_str() {
        None => json!({ "events": [{ "timestamp": 1_767_323_045_000_u64, "message": "early" }], "nextToken": "2" }),
        Some(_) => fault("ThrottlingException"),
    });
    for form in ["", "--json", "--output text"] {
        let partial = aws.run(&format!("logs tail g --since 2026-01-02 {form}")).expect(4);
        partial.has("early").has("the later events are missing").has("--since 2026-01-02T03:04:05Z");
    }
}
