//! From the words of the command line to the parameters on the wire.

use serde_json::json;

use super::stub::Aws;

#[test]
fn shorthand_json_and_a_flag_cut_short_send_the_same_request() {
    let aws = Aws::answering(json!({}));
    for filters in [
        "--filters Name=tag:env,Values=prod,staging Name=vpc-id,Values=vpc-1",
        "--filter 'Name=tag:env,Values=[prod, staging]' --region us-east-1 Name=vpc-id,Values=vpc-1",
        r#"--filters='[{"Name":"tag:env","Values":["prod","staging"]},{"Name":"vpc-id","Values":["vpc-1"]}]'"#,
    ] {
        aws.run(&format!("ec2 describe-instances {filters} --no-dry-run --no-cli-pager")).expect(0);
        let sent = aws.last_parameters();
        let values = ["Filter.1.Name", "Filter.1.Value.2", "Filter.2.Value.1", "DryRun"].map(|key| &sent[key]);
        assert_eq!(values, ["tag:env", "staging", "vpc-1", "false"], "{filters}");
    }
}

#[test]
fn values_take_the_type_of_their_parameter() {
    let aws = Aws::answering(json!({}));
    aws.run("logs filter-log-events --log-group-name 007 --start-time 12 --filter-pattern -DEBUG --interleaved")
        .expect(0);
    let sent = json!({ "logGroupName": "007", "startTime": 12, "filterPattern": "-DEBUG", "interleaved": true });
    assert_eq!(aws.last_parameters(), sent);
}

#[test]
fn a_refused_call_sends_nothing() {
    let aws = Aws::answering(json!({}));
    aws.sandbox.write("private", "kept");
    for (call, reason) in [
        ("ec2 terminate-instances --instance-ids i-1", "terminate-instances"),
        ("ec2 terminate-instances --help", "terminate-instances"),
        ("secretsmanager get-secret-value --secret-id db", "get-secret-value"),
        ("logs delete-log-group --log-group-name x", "delete-log-group"),
        ("logs filter-log-events --log-group-name x --unmask", "unmask"),
        ("logs get-log-events --unm", "unmask"),
        ("ec2 describe-instance-attribute --instance-id i-1 --attribute userData", "userData"),
        ("ce get-cost-and-usage", "[aws] paid"),
        ("s3 cp s3://bucket/key -", "only lists"),
        ("s3 presign s3://bucket/key", "only lists"),
        ("ec2 describe-instances --endpoint-url http://127.0.0.1:1", "another host"),
        ("--endpoint-url=http://127.0.0.1:1 whoami", "another host"),
        ("whoami --debug", "credentials"),
        ("ec2 describe-instances --filters file://private", "local file"),
        ("ec2 describe-instances --instance-ids i-1 fileb://private", "local file"),
        ("ec2 describe-instances --filters Name=x,Values@=file://private", "local file"),
        ("ec2 describe-instances --cli-input-json file://private", "local file"),
        ("logs tail file://private", "local file"),
        ("logs tail /ecs/api --follow", "never end"),
    ] {
        aws.run(call).expect(3).has("refused: ").has(reason).has("hint: ");
    }
    assert_eq!(aws.calls().len(), 0);
}

#[test]
fn a_mistake_is_named_and_sends_nothing() {
    let aws = Aws::answering(json!({}));
    for (call, advice) in [
        ("ec2 describe-instnaces", "describe-instances"),
        ("lamda list-functions", "lambda"),
        ("whoam", "did you mean whoami?"),
        ("ec2", "safe-aws operations ec2"),
        ("lamda", "did you mean lambda?"),
        ("ec2 describe-instances --fitlers x", "did you mean --filters?"),
        ("ec2 describe-instances --regoin x", "did you mean --region?"),
        ("ec2 describe-instances --endp http://127.0.0.1:1", "has no --endp"),
        ("ec2 describe-instances i-1", "no flag before it"),
        ("ec2 describe-instances --instance-ids", "--instance-ids: needs a value"),
        ("ec2 describe-instances --instance-ids i-1 --instance-ids i-2", "given twice"),
        ("ec2 describe-instances --filters Name=a,Values=b,Name=c", "spaces, not commas"),
        ("ec2 describe-instances --filters Nmae=a", "Nmae"),
        ("ec2 describe-instances --filters '[{'", "invalid JSON"),
        ("ec2 describe-instances --max-results many", "not a whole number"),
        ("ec2 describe-instances --max-results 5 --max-items 5", "own token or limit"),
        ("ec2 describe-instances --query 'Reservations['", "--query"),
        ("ec2 describe-instances --output yaml", "json, text, table"),
        ("ec2 describe-instances --region", "--region needs a value"),
        ("iam get-role", "needs --role-name"),
        ("s3 list-buckets", "s3api"),
        ("logs tail /ecs/api --since lately", "10m"),
    ] {
        aws.run(call).expect(2).has(advice);
    }
    assert_eq!(aws.calls().len(), 0);
}

#[test]
fn a_query_cannot_exhaust_the_stack_or_memory() {
    let aws = Aws::answering(json!({ "clusterArns": ["x".repeat(1_000_000)] }));
    let nested = format!("{}@{}", "(".repeat(999), ")".repeat(999));
    aws.run(&format!("ecs list-clusters --query '{nested}' --output text")).expect(0);
    aws.run(&format!("ecs list-clusters --query '{}'", ["[@,@]"; 60].join("|"))).expect(2).has("the result is over");
}

#[test]
fn what_is_allowed_is_listed_without_a_request() {
    let aws = Aws::answering(json!({}));
    aws.run("operations").expect(0).has(" ec2 ").lacks("not shown");
    aws.run("operations ec2").expect(0).has("\ndescribe-instances\n").lacks("terminate").lacks("not shown");
    aws.run("operations s3").expect(0).has("list-objects-v2 --bucket").lacks("\nget-object ");
    aws.run("cloudwatch --help").expect(0).has("(costs money: needs [aws] paid)");
    insta::assert_snapshot!(aws.run("logs get-log-events --help").expect(0).stdout);
    aws.run("ec2 describe-instances help").expect(0).has("--filters Name=TEXT,Values=[TEXT,...] ...");
    assert_eq!(aws.calls().len(), 0);
}

#[test]
fn iam_policy_prints_a_document_or_says_that_there_are_several() {
    let aws = Aws::answering(json!({}));
    let one = aws.run("iam-policy ecs s3 --budget 10").expect(0).has("ecs:").has("s3:").lacks("\"s3:GetObject\"");
    assert_eq!(one.json()["Version"], "2012-10-17");
    let several = aws.run("iam-policy --all").expect(0).has("an array of").json();
    assert!(several.as_array().unwrap().iter().all(|policy| policy.to_string().len() <= 6144));
    aws.run("iam-policy").expect(0).has("route53:");
}
