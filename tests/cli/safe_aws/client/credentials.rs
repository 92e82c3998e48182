//! Whose credentials sign a call, and how they are narrowed.

use serde_json::{Value, json};

use super::{ACCOUNT, Cloud, field, obliging, query_error};
use crate::support::Reply;

const CALL: &str = "ec2 describe-vpcs";
const KEYS: &str = "aws_access_key_id = dev\naws_secret_access_key = testing\n";
const SSO: &str = "[profile dev]\nsso_start_url = https://example.invalid/start\nsso_region = eu-west-1\n\
                   sso_account_id = 123456789012\nsso_role_name = Reader\n";
const ROLE: &str = "[aws]\nrole = 'arn:aws:iam::123456789012:role/reader'\n";

fn session_policy(cloud: &Cloud, request: usize) -> Value {
    serde_json::from_str(&field(&cloud.server.requests()[request], "Policy").unwrap()).unwrap()
}

fn allowing(action: &str) -> Value {
    json!({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": [action], "Resource": "*"}]})
}

/// Where the AWS CLI keeps the token for the start URL in [`SSO`].
fn cache_sso_token(cloud: &Cloud, expires: &str) {
    let name = ring::digest::digest(&ring::digest::SHA1_FOR_LEGACY_USE_ONLY, b"https://example.invalid/start");
    let token = json!({"accessToken": "t", "expiresAt": expires});
    cloud.sandbox.write(format!("../.aws/sso/cache/{}.json", hex::encode(name)), token.to_string());
}

#[test]
fn the_profile_flag_wins_over_keys_in_the_environment_and_the_variable_does_not() {
    let cloud = Cloud::start(obliging);
    cloud.config(&format!("[profile dev]\n{KEYS}"));
    cloud.command(&format!("{CALL} --profile dev")).run().expect(0);
    cloud.command(CALL).env("AWS_PROFILE", "dev").run().expect(0);
    cloud.without_keys(CALL).env("AWS_PROFILE", "dev").run().expect(0);
    assert_eq!(cloud.trail(), ["DescribeVpcs by dev", "DescribeVpcs by own", "DescribeVpcs by dev"]);
}

#[test]
fn every_layout_signs_as_the_aws_cli_does() {
    crate::safe_aws::layouts::check("safe-aws");
}

#[test]
fn a_credential_process_runs_nothing_from_the_project_and_its_complaint_is_shown() {
    let cloud = Cloud::start(obliging);
    cloud.sandbox.write("helper", "touch \"$HOME/ran\"");
    for (command, complaint) in [
        ("./helper", "relative path"),
        ("sh helper", "credential_process ended with"),
        ("sh -c 'echo run vault login >&2; exit 1'", "run vault login"),
        ("echo planted", "did not print JSON"),
    ] {
        cloud.config(&format!("[default]\ncredential_process = {command}\n"));
        cloud.without_keys(CALL).run().expect(4).has(complaint).lacks("planted");
    }
    assert!(!cloud.sandbox.home.join("ran").exists());
}

#[test]
fn config_files_with_crlf_and_comments_are_read() {
    let cloud = Cloud::start(obliging);
    cloud.config(&format!("# mine\n[profile dev] ; work\n{KEYS}").replace('\n', "\r\n"));
    cloud.without_keys(&format!("{CALL} --profile dev")).run().expect(0);
    assert_eq!(cloud.trail(), ["DescribeVpcs by dev"]);
}

#[test]
fn a_profile_can_assume_a_role_or_run_a_credential_process() {
    let cloud = Cloud::start(obliging);
    let process =
        cloud.sandbox.stub("keys", r#"echo '{"Version": 1, "AccessKeyId": "process", "SecretAccessKey": "s"}'"#);
    cloud.config(&format!(
        "[profile base]\ncredential_process = {}\n[profile dev]\nsource_profile = base\nrole_arn = arn:aws:iam::{ACCOUNT}:role/r\n",
        process.display()
    ));
    cloud.without_keys(&format!("{CALL} --profile dev")).run().expect(0);
    assert_eq!(cloud.trail(), ["AssumeRole by process", "DescribeVpcs by AssumeRole"]);
}

#[test]
fn sso_works_while_its_token_lasts_and_then_says_how_to_log_in() {
    let cloud = Cloud::start(|request| {
        let keys = json!({"accessKeyId": "sso", "secretAccessKey": "s", "sessionToken": "t", "expiration": 4_102_444_800_000_u64});
        match request.header("x-amz-sso_bearer_token") {
            Some(_) if request.target.contains("Reader") => Reply::json(200, &json!({"roleCredentials": keys})),
            Some(_) => {
                Reply::json(401, &json!({"__type": "UnauthorizedException", "message": "Session token invalid"}))
            }
            None => obliging(request),
        }
    });
    cloud.config(SSO);
    let call = format!("{CALL} --profile dev");
    cloud.without_keys(&call).run().expect(4).has("aws sso login --profile dev");
    cache_sso_token(&cloud, "2100-01-01T00:00:00Z");
    cloud.without_keys(&call).run().expect(0);
    assert_eq!(cloud.trail(), ["/federation/credentials by nobody", "DescribeVpcs by sso"]);
    cloud.config(&SSO.replace("Reader", "Revoked"));
    cloud.without_keys(&call).run().expect(4).has("aws sso login --profile dev");
}

#[test]
fn credentials_that_cannot_be_had_are_explained_before_any_request() {
    let cloud = Cloud::start(obliging);
    cloud.without_keys(CALL).run().expect(4).has("no AWS credentials were found for profile default");
    cloud.config(&format!(
        "[profile dev]\n{KEYS}[profile admin]\nsource_profile = dev\nrole_arn = r\nmfa_serial = m\n\
         [profile console]\nlogin_session = s\n[profile broken]\ncredential_process = false\n[profile empty]\n"
    ));
    let with = |profile| cloud.command(&format!("{CALL} --profile {profile}")).run();
    with("deb").expect(2).has("did you mean dev?");
    with("admin").expect(4).has("asks for an MFA code").has("get-caller-identity --profile admin");
    with("console").expect(4).has("`aws login --profile console`");
    with("broken").expect(4).has("cannot get credentials for profile broken");
    with("empty").expect(4).has("no AWS credentials were found for profile empty");
    cloud.config("[profile dev\n");
    with("dev").expect(4).has(".aws/config on line 1");
    assert_eq!(cloud.trail(), [""; 0]);
}

#[test]
fn a_profile_without_credentials_uses_the_containers() {
    let keys =
        json!({"AccessKeyId": "task", "SecretAccessKey": "s", "Token": "t", "Expiration": "2100-01-01T00:00:00Z"});
    let cloud =
        Cloud::start(move |request| if request.method == "GET" { Reply::json(200, &keys) } else { obliging(request) });
    cloud.config("[profile plain]\nregion = eu-west-1\n");
    let run = cloud.command(&format!("{CALL} --profile plain"));
    run.env("AWS_CONTAINER_CREDENTIALS_FULL_URI", format!("{}/keys", cloud.server.url)).run().expect(0);
    assert_eq!(cloud.trail(), ["/keys by nobody", "DescribeVpcs by task"]);
}

#[test]
fn the_account_is_asked_of_sts_before_the_call() {
    let cloud = Cloud::start(obliging);
    cloud.sandbox.policy(&format!("[aws]\naccounts = ['{ACCOUNT}']"));
    cloud.command(CALL).run().expect(0);
    cloud.sandbox.policy("[aws]\naccounts = ['210987654321']");
    cloud.command(CALL).env("AWS_ACCOUNT_ID", "210987654321").run().expect(3).has(ACCOUNT);
    cloud.sandbox.policy(&format!("{ROLE}accounts = ['210987654321']"));
    cloud.command(CALL).run().expect(3).has(ACCOUNT);
    assert_eq!(cloud.trail(), ["GetCallerIdentity by own", "DescribeVpcs by own", "GetCallerIdentity by own"]);
}

#[test]
fn a_role_is_assumed_for_just_the_one_action() {
    let cloud = Cloud::start(obliging);
    cloud.sandbox.policy(ROLE);
    cloud.command(CALL).run().expect(0).has(ACCOUNT);
    assert_eq!(cloud.trail(), ["AssumeRole by own", "DescribeVpcs by AssumeRole"]);
    assert_eq!(session_policy(&cloud, 0), allowing("ec2:DescribeVpcs"));
    let requests = cloud.server.requests();
    assert_eq!(field(&requests[0], "RoleSessionName").unwrap(), "curbs-safe-aws");
    assert_eq!(requests[1].header("x-amz-security-token"), Some("t"));
}

#[test]
fn a_session_is_scoped_and_long_term_keys_are_first_traded_for_one() {
    let cloud = Cloud::start(obliging);
    cloud.sandbox.policy("[aws]\nscoped = true");
    cloud.command("s3api list-buckets").env("AWS_SESSION_TOKEN", "t").run().expect(0);
    cloud.command(CALL).run().expect(0);
    let session = ["GetScopedCredentials by own", "/ by GetScopedCredentials"];
    let keys =
        ["GetSessionToken by own", "GetScopedCredentials by GetSessionToken", "DescribeVpcs by GetScopedCredentials"];
    assert_eq!(cloud.trail(), [&session[..], &keys].concat());
    assert_eq!(session_policy(&cloud, 0), allowing("s3:ListAllMyBuckets"));
    let description = field(&cloud.server.requests()[3], "ScopedSessionDescription");
    assert_eq!(description.unwrap(), "curbs-safe-aws ec2 describe-vpcs");
}

#[test]
fn failed_scoping_never_falls_back_to_wider_credentials() {
    for (policy, asked) in [(ROLE, "AssumeRole by own"), ("[aws]\nscoped = true", "GetScopedCredentials by own")] {
        for reply in [query_error(403, "AccessDenied", "not you"), super::query_answer("Any", "")] {
            let cloud = Cloud::start(move |_| reply.clone());
            cloud.sandbox.policy(policy);
            cloud.command(CALL).env("AWS_SESSION_TOKEN", "t").run().expect(4).has("cannot narrow the credentials");
            assert_eq!(cloud.trail(), [asked]);
        }
    }
}
