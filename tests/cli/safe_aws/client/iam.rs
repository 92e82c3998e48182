//! The documents that `safe-aws iam-policy` prints.

use serde_json::Value;

use crate::support::Sandbox;

/// The actions in each document.
fn documents(sandbox: &Sandbox, arguments: &str) -> Vec<Vec<String>> {
    let printed = sandbox.run(&format!("safe-aws iam-policy {arguments}")).expect(0).stdout;
    let values = serde_json::Deserializer::from_str(&printed).into_iter::<Value>().map(Result::unwrap);
    let documents = values.flat_map(|value| value.as_array().cloned().unwrap_or_else(|| vec![value]));
    let actions = |document: Value| {
        assert!(document.to_string().len() <= 6144);
        serde_json::from_value(document["Statement"][0]["Action"].clone()).unwrap()
    };
    documents.map(actions).collect()
}

fn grants(patterns: &[String], action: &str) -> bool {
    patterns
        .iter()
        .any(|pattern| pattern.strip_suffix('*').map_or(pattern == action, |start| action.starts_with(start)))
}

#[test]
fn a_policy_that_fits_names_each_action() {
    let documents = documents(&Sandbox::new(), "s3api");
    assert!(documents.len() == 1 && !documents[0].concat().contains('*'), "{documents:?}");
    assert!(grants(&documents[0], "s3:ListAllMyBuckets") && !grants(&documents[0], "s3:GetObject"));
}

#[test]
fn wildcards_cover_every_free_operation_and_no_dangerous_one() {
    let patterns = documents(&Sandbox::new(), "--all").concat();
    let catalogue = include_str!("../../../../catalogue/operations.txt").lines().filter(|line| !line.starts_with('#'));
    for words in catalogue.map(|line| line.split(' ').collect::<Vec<_>>()) {
        for action in words[2].split(',') {
            assert_eq!(grants(&patterns, action), !words[3..].contains(&"paid"), "{action}");
        }
    }
    for action in [
        "dynamodb:GetItem",
        "ec2:GetPasswordData",
        "ecr:GetAuthorizationToken",
        "kinesis:GetRecords",
        "kms:Decrypt",
        "logs:Unmask",
        "s3:GetObject",
        "s3:GetObjectVersion",
        "secretsmanager:GetSecretValue",
        "sqs:ReceiveMessage",
        "sts:GetFederationToken",
    ] {
        assert!(!grants(&patterns, action), "{action}");
    }
}

#[test]
fn paid_reads_are_granted_when_the_policy_allows_them() {
    let sandbox = Sandbox::new();
    sandbox.policy("[aws]\npaid = ['cloudwatch get-metric-data']");
    let actions = documents(&sandbox, "cloudwatch").concat();
    assert!(grants(&actions, "cloudwatch:GetMetricData") && !grants(&actions, "cloudwatch:GetMetricWidgetImage"));
}
