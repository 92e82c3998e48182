//! What single services need beyond their models.

use serde_json::json;

use super::{Cloud, query_answer, signer};
use crate::support::{Reply, Request};

const LIST: &str = "s3api list-objects-v2 --bucket notes --output json";

/// A bucket in Tokyo, with two pages of one key each.
fn bucket_in_tokyo(request: &Request) -> Reply {
    if signer(request)[2] != "ap-northeast-1" {
        let moved = Reply::new(301, "<Error><Code>PermanentRedirect</Code></Error>");
        return moved.header("x-amz-bucket-region", "ap-northeast-1");
    }
    let page = match request.target.contains("continuation-token") {
        true => "<Contents><Key>%C3%A9%2B</Key></Contents>",
        false => {
            "<Contents><Key>a+b</Key></Contents><IsTruncated>true</IsTruncated><NextContinuationToken>2</NextContinuationToken>"
        }
    };
    Reply::new(200, format!("<ListBucketResult><EncodingType>url</EncodingType>{page}</ListBucketResult>"))
}

#[test]
fn s3_is_followed_to_the_buckets_region_once_and_keys_are_decoded() {
    let cloud = Cloud::start(bucket_in_tokyo);
    assert_eq!(cloud.command(LIST).run().expect(0).json()["Contents"], json!([{"Key": "a b"}, {"Key": "é+"}]));
    let requests = cloud.server.requests();
    let regions: Vec<_> = requests.iter().map(|request| signer(request)[2]).collect();
    assert_eq!(regions, ["eu-west-1", "ap-northeast-1", "ap-northeast-1"]);
    assert_eq!(requests[0].target, "/notes?list-type=2&encoding-type=url");
}

#[test]
fn s3_is_not_followed_out_of_the_policys_regions() {
    let cloud = Cloud::start(bucket_in_tokyo);
    cloud.sandbox.policy("[aws]\nregions = ['eu-*']");
    cloud.command(LIST).run().expect(3).has("bucket notes is in another region").has("ap-northeast-1");
    assert_eq!(cloud.trail().len(), 1);
}

#[test]
fn a_buckets_location_is_the_root_element() {
    for (text, location) in [("eu-west-1", json!("eu-west-1")), ("", json!(null))] {
        let cloud = Cloud::start(move |_| Reply::new(200, format!("<LocationConstraint>{text}</LocationConstraint>")));
        let answer = cloud.command("s3api get-bucket-location --bucket notes --output json").run().expect(0).json();
        assert_eq!(answer, json!({"LocationConstraint": location}));
    }
}

#[test]
fn iam_policies_are_decoded() {
    let role = "<Role><AssumeRolePolicyDocument>%7B%22Sid%22%3A%20%22a+b%22%7D</AssumeRolePolicyDocument></Role>";
    let cloud = Cloud::start(|_| query_answer("GetRole", role));
    let answer = cloud.command("iam get-role --role-name r --output json").run().expect(0).json();
    assert_eq!(answer, json!({"Role": {"AssumeRolePolicyDocument": {"Sid": "a+b"}}}));
}

#[test]
fn route_53_takes_the_ids_that_it_gives() {
    let cloud = Cloud::start(|_| Reply::new(200, "<GetHostedZoneResponse/>"));
    cloud.command("route53 get-hosted-zone --id /hostedzone/Z1").run().expect(0);
    assert_eq!(cloud.trail(), ["/2013-04-01/hostedzone/Z1 by own"]);
}

#[test]
fn glue_is_told_to_hide_passwords() {
    let cloud = Cloud::start(|_| Reply::json(200, &json!({})));
    cloud.command("glue get-connection --name db").run().expect(0);
    assert_eq!(cloud.server.requests()[0].text(), r#"{"Name":"db","HidePassword":true}"#);
}
