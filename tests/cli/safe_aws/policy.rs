//! `[aws]` in the user's policy and the project's.

use serde_json::json;

use super::stub::Aws;

fn account(id: &'static str) -> Aws {
    Aws::start(move |call| if call.name == "GetCallerIdentity" { json!({ "Account": id }) } else { json!({}) })
}

#[test]
fn a_region_or_profile_out_of_scope_is_refused_before_any_request() {
    let aws = account("123456789012");
    aws.sandbox.write("../.aws/config", "[profile admin]\ncredential_process = touch ran\n");
    aws.sandbox.policy("[aws]\nregions = ['eu-*']\nprofiles = ['default']");
    for call in ["ecs list-clusters", "whoami", "exposure", "s3 ls", "logs tail x", "why stack x", "why lambda x"] {
        aws.run(&format!("{call} --region us-east-1")).expect(3).has("region us-east-1 is not in [aws] regions");
        aws.run(&format!("{call} --profile admin")).expect(3).has("profile admin is not in [aws] profiles");
    }
    aws.aim(aws.sandbox.command("safe-aws whoami")).env("AWS_PROFILE", "admin").run().expect(3);
    assert!(aws.calls().is_empty() && !aws.sandbox.project.join("ran").exists());
    aws.run("ecs list-clusters --region eu-north-1").expect(0);
}

#[test]
fn another_account_is_asked_only_who_it_is() {
    let aws = account("210987654321");
    aws.sandbox.policy("[aws]\naccounts = ['123456789012']");
    aws.run("ecs list-clusters").expect(3).has("account 210987654321 is not in [aws] accounts");
    assert_eq!(aws.calls().iter().map(|call| &call.name).collect::<Vec<_>>(), ["GetCallerIdentity"]);
}

#[test]
fn a_checked_account_heads_the_answer() {
    let aws = account("123456789012");
    aws.sandbox.policy("[aws]\naccounts = ['123456789012']");
    aws.run("ecs list-clusters").expect(0).has("eu-west-1, account 123456789012:");
}

#[test]
fn a_project_narrows_and_cannot_widen() {
    let aws = account("123456789012");
    aws.sandbox.policy("[aws]\nregions = ['eu-west-1', 'eu-west-2']");
    aws.sandbox.write(".curbs.toml", "[aws]\nregions = ['eu-west-2', 'us-east-1']");
    aws.run("whoami").expect(3).has(".curbs.toml");
    aws.run("whoami --region us-east-1").expect(3).has("policy.toml");
    for key in ["unmask = ['*']", "paid = ['ce']", "scoped = false"] {
        aws.sandbox.write(".curbs.toml", format!("[aws]\n{key}"));
        aws.run("whoami").expect(3).has(".curbs.toml:2");
    }
    assert_eq!(aws.calls().len(), 0);
}

#[test]
fn a_paid_read_needs_the_users_word() {
    let aws = account("123456789012");
    aws.run("ce get-anomaly-monitors").expect(3).has("costs money");
    aws.sandbox.policy("[aws]\npaid = ['ce get-anomaly-monitors']");
    aws.run("ce get-anomaly-subscriptions").expect(3);
    assert_eq!(aws.calls().len(), 0);
    aws.run("ce get-anomaly-monitors").expect(0);
}

#[test]
fn debugging_names_each_request_and_no_credential() {
    let aws = Aws::answering(serde_json::json!({}));
    let traced = aws.aim(aws.sandbox.command("safe-aws ecs list-clusters")).env("CURBS_DEBUG", "1").run();
    traced.expect(0).has("debug: POST http://127.0.0.1:").has(".ListClusters)").lacks("testing");
}
