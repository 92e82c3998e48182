//! The catalogue against the botocore that it was generated from, and TLS against Python's.

use std::path::Path;
use std::process::Command;

use crate::counterpart;
use crate::support::{Outcome, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn python(sandbox: &Sandbox, script: &str, arguments: &[&str]) -> Outcome {
    let run = sandbox.command("env").args([counterpart("aws/venv/bin/python"), Path::new(ROOT).join(script)]);
    run.args(arguments).env("PYTHONDONTWRITEBYTECODE", "1").run()
}

/// Runs one of safe-aws's ignored unit tests, which reach what its command line does not show.
fn unit_test(name: &str, variables: &[(&str, &Path)]) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--locked", "--bin", "safe-aws", "--", "--ignored", "--exact", name]).current_dir(ROOT);
    // Build scripts watch the variables that cargo sets for a test, and would run again.
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    let output = cargo.envs(variables.iter().copied()).output().unwrap();
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && stdout.contains("1 passed"), "{stdout}{stderr}");
}

#[test]
fn the_committed_catalogue_equals_a_regeneration() {
    python(&Sandbox::new(), "catalogue/generate.py", &["--check"]).expect(0).has(" operations of ");
}

#[test]
fn endpoints_equal_botocores_for_every_service_in_every_partition() {
    let sandbox = Sandbox::new();
    let cases = python(&sandbox, "tests/live/safe_aws/client/endpoints.py", &[]).expect(0).stdout;
    unit_test(
        "client::tests::endpoints_equal_botocores",
        &[("AWS_ENDPOINT_CASES", &sandbox.write("cases.json", cases))],
    );
}

#[test]
fn botocores_protocol_cases_pass() {
    let cases = counterpart("botocore-source/protocols");
    unit_test("client::protocol::cases::botocores_cases_pass", &[("AWS_PROTOCOL_CASES", &cases)]);
}

#[test]
fn every_operation_loads_and_makes_a_request() {
    unit_test("client::tests::every_operation_loads_and_makes_a_request", &[]);
}

#[test]
fn a_private_authority_is_trusted_only_through_the_ca_bundle() {
    let sandbox = Sandbox::new();
    let with = |setting: &str| {
        let profile =
            format!("[default]\naws_access_key_id = a\naws_secret_access_key = b\nmax_attempts = 1\n{setting}");
        sandbox.write("../.aws/config", profile);
    };
    let call = |variable: &str| {
        let command = ["env", variable, "safe-aws", "sts", "get-caller-identity"];
        python(&sandbox, "tests/live/safe_aws/client/tls.py", &command)
    };
    with("");
    call("AWS_CA_BUNDLE=").expect(4).has("cannot reach localhost").has("certificate");
    call("AWS_CA_BUNDLE=ca.pem").expect(0).has("123456789012");
    with("ca_bundle = ca.pem");
    call("AWS_CA_BUNDLE=").expect(0).has("123456789012");
}
