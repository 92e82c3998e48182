//! Where requests go, and what happens when they fail.

use super::{Cloud, obliging, query_error, signer};
use crate::support::{Reply, Request, Run, Server};

const CALL: &str = "ec2 describe-vpcs";

/// Aimed at AWS's own endpoints, through a proxy that records the host and lets nothing pass.
fn through_proxy(cloud: &Cloud, arguments: &str) -> Run {
    let run = cloud.command(arguments).env("AWS_ENDPOINT_URL", "").env("AWS_MAX_ATTEMPTS", "1");
    run.env("HTTPS_PROXY", &cloud.server.url).env("HTTP_PROXY", &cloud.server.url)
}

fn targets(server: &Server) -> Vec<String> {
    server.requests().into_iter().map(|request| request.target).collect()
}

#[test]
fn throttling_and_server_errors_are_tried_again() {
    let mut failures = vec![query_error(400, "RequestLimitExceeded", ""), Reply::new(503, "")];
    let cloud = Cloud::start(move |request| failures.pop().unwrap_or_else(|| obliging(request)));
    cloud.command(CALL).run().expect(0);
    assert_eq!(cloud.trail().len(), 3);
}

#[test]
fn attempts_run_out() {
    let cloud = Cloud::start(|_| Reply::new(502, "<html>down</html>"));
    cloud.command(CALL).env("AWS_MAX_ATTEMPTS", "2").run().expect(4).has("HTTP 502 Bad Gateway").has("try again");
    assert_eq!(cloud.trail().len(), 2);
    cloud.command(CALL).env("AWS_MAX_ATTEMPTS", "0").run().expect(4).has("not a number above 0");
}

#[test]
fn a_denial_is_not_tried_again_and_names_the_permission() {
    let cloud = Cloud::start(|_| query_error(403, "UnauthorizedOperation", "You may not."));
    let denied = cloud.command(CALL).run().expect(4);
    denied.has("failed in eu-west-1: UnauthorizedOperation: You may not.").has("needs ec2:DescribeVpcs");
    assert_eq!(cloud.trail().len(), 1);
}

#[test]
fn a_quoted_request_does_not_show_the_session_token() {
    let cloud = Cloud::start(|request| {
        let quoted = request.header("x-amz-security-token").unwrap();
        query_error(403, "SignatureDoesNotMatch", &format!("No match.\n\nThe Canonical String was\n'{quoted}'"))
    });
    cloud.command(CALL).env("AWS_SESSION_TOKEN", "plum-orchard").run().expect(4).has("No match.").lacks("plum");
}

#[test]
fn a_later_page_that_fails_makes_the_answer_partial() {
    let cloud = Cloud::start(|request: &Request| match request.text().contains("NextToken") {
        true => query_error(400, "InvalidToken", ""),
        false => Reply::new(
            200,
            "<DescribeVpcsResponse><vpcSet><item/></vpcSet><nextToken>2</nextToken></DescribeVpcsResponse>",
        ),
    });
    let partial = cloud.command(&format!("{CALL} --json")).run().expect(4).json();
    assert!(partial["Vpcs"][0].is_object() && partial["partial"].as_str().unwrap().contains("InvalidToken"));
}

#[test]
fn a_response_that_is_no_answer_is_not_an_empty_list() {
    for (call, body, exit) in [
        ("lambda list-functions", "", 4),
        ("lambda list-functions", "null", 4),
        ("lambda list-functions", r#"{"message": "blocked by proxy"}"#, 4),
        ("ecs list-clusters", " \n", 4),
        ("ecs list-clusters", r#"{"error": {"code": 7}}"#, 4),
        ("s3 ls", "", 4),
        ("s3 ls", "<Notice>blocked</Notice>", 4),
        ("route53 list-hosted-zones", "<Notice><Text>blocked</Text></Notice>", 4),
        ("lambda list-functions", r#"{"Functions": []}"#, 0),
        ("lambda list-functions", r#"{"NextMarker": null}"#, 0),
        ("sqs list-queues", "{}", 0),
        ("s3api get-bucket-versioning --bucket b", r#"<VersioningConfiguration xmlns="s3"/>"#, 0),
        ("s3api head-bucket --bucket b", "", 0),
    ] {
        Cloud::start(move |_| Reply::new(200, body)).command(call).run().expect(exit);
    }
}

#[test]
fn a_stalled_endpoint_has_one_deadline_for_all_attempts() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let call = Cloud::start(obliging);
    let run = call.command(&format!("{CALL} --cli-read-timeout 1"));
    let run = run.env("AWS_ENDPOINT_URL", format!("http://{}", silent.local_addr().unwrap()));
    run.run().expect(4).has("no answer from 127.0.0.1 within 1 s");
    silent.set_nonblocking(true).unwrap();
    assert!(silent.incoming().map_while(Result::ok).count() <= 1);
}

#[test]
fn a_redirect_is_not_followed_to_another_host() {
    let elsewhere = Server::start(obliging);
    let location = elsewhere.url.clone();
    let cloud = Cloud::start(move |_| Reply::new(307, "").header("location", &location));
    cloud.command(CALL).run().expect(4).has("307");
    cloud.command("s3api list-objects-v2 --bucket notes").run().expect(4).has("307");
    assert_eq!(targets(&elsewhere), [""; 0]);
}

#[test]
fn the_proxy_is_asked_for_the_host_that_the_settings_choose() {
    let cloud = Cloud::start(|_| Reply::new(403, ""));
    through_proxy(&cloud, CALL).run().expect(4).has("cannot reach ec2.eu-west-1.amazonaws.com");
    through_proxy(&cloud, &format!("{CALL} --region us-east-2")).env("AWS_USE_FIPS_ENDPOINT", "true").run().expect(4);
    through_proxy(&cloud, "s3api get-bucket-acl --bucket notes").run().expect(4);
    through_proxy(&cloud, "timestream-write list-databases").run().expect(4);
    cloud.config("[default]\nuse_dualstack_endpoint = true\ns3 =\n  addressing_style = path\n");
    through_proxy(&cloud, "s3api get-bucket-acl --bucket notes").run().expect(4);
    let hosts = [
        "ec2.eu-west-1",
        "ec2-fips.us-east-2",
        "notes.s3.eu-west-1",
        "ingest.timestream.eu-west-1",
        "s3.dualstack.eu-west-1",
    ];
    assert_eq!(targets(&cloud.server), hosts.map(|host| format!("{host}.amazonaws.com:443")));
}

#[test]
fn a_region_cannot_choose_the_host() {
    let cloud = Cloud::start(|_| Reply::new(403, ""));
    for region in
        ["example.invalid/", "eu-west-1.example.invalid#", "x@example.invalid", "s3", "s3-us-west-2", "eu-wést-1"]
    {
        through_proxy(&cloud, CALL).args(["--region", region]).run().expect(2).has("is not a region");
    }
    through_proxy(&cloud, CALL).env("AWS_REGION", "example.invalid/").run().expect(2).has("is not a region");
    assert_eq!(targets(&cloud.server), [""; 0]);
}

#[test]
fn only_global_services_do_without_a_region() {
    let cloud = Cloud::start(obliging);
    cloud.command(CALL).env("AWS_DEFAULT_REGION", "").run().expect(2).has("add --region");
    cloud.command("iam list-roles").env("AWS_DEFAULT_REGION", "").run().expect(0);
    cloud.config("[default]\nregion = ap-south-1\n");
    cloud.command(CALL).env("AWS_DEFAULT_REGION", "").run().expect(0);
    let regions: Vec<_> = cloud.server.requests().iter().map(|request| signer(request)[2].to_owned()).collect();
    assert_eq!(regions, ["us-east-1", "ap-south-1"]);
}

#[test]
fn a_services_own_endpoint_wins_over_the_common_one() {
    let cloud = Cloud::start(obliging);
    let (url, call) = (&cloud.server.url, "elbv2 describe-load-balancers");
    cloud.config(&format!(
        "[default]\nendpoint_url = {url}/profile\nservices = local\n\
         [services local]\nelastic_load_balancing_v2 =\n  endpoint_url = {url}/section\n"
    ));
    cloud.command(call).env("AWS_ENDPOINT_URL_ELASTIC_LOAD_BALANCING_V2", format!("{url}/variable")).run().expect(0);
    cloud.command(call).run().expect(0);
    through_proxy(&cloud, call).env("NO_PROXY", "127.0.0.1").run().expect(0);
    through_proxy(&cloud, CALL).env("NO_PROXY", "127.0.0.1").run().expect(0);
    assert_eq!(targets(&cloud.server), ["/variable/", "/", "/section/", "/profile/"]);
}

#[test]
fn a_ca_bundle_that_cannot_be_used_is_an_error() {
    let cloud = Cloud::start(obliging);
    let damaged = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    for path in ["missing.pem".into(), cloud.sandbox.write("empty.pem", ""), cloud.sandbox.write("bad.pem", damaged)] {
        cloud.command(CALL).env("AWS_CA_BUNDLE", path).run().expect(4).has("cannot use the CA bundle");
    }
}
