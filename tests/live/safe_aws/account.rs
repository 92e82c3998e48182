//! safe-aws beside the AWS CLI, on the account that `seed.py` makes in moto.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::moto::Moto;

/// It has no mark that a pattern could find, so only a mask can hide it.
const SECRET: &str = "planted-in-plain-words";
/// Its base64, as user data has it.
const ENCODED_SECRET: &str = "cGxhbnRlZC1pbi1wbGFpbi13b3Jkcw";

/// The calls that moto turns away when it checks signatures, from botocore too.
const UNSIGNED: [&str; 3] = ["eks", "lambda", "route53"];

/// Each call in `calls.txt`, once for each of its formats.
fn calls() -> Vec<(&'static str, &'static str)> {
    let lines = include_str!("calls.txt").lines().filter(|line| !line.starts_with('#'));
    let each_format = |(formats, call): (&'static str, _)| formats.split(',').map(move |format| (format, call));
    lines.flat_map(|line| each_format(line.split_once(' ').unwrap())).collect()
}

fn with_output(format: &str, call: &str) -> String {
    format!("{call} --output {}", if format == "masked" { "json" } else { format })
}

fn equal_but_for_masks(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.keys().eq(theirs.keys()) && ours.values().zip(theirs.values()).all(|(a, b)| equal_but_for_masks(a, b))
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| equal_but_for_masks(a, b))
        }
        (Value::String(ours), Value::String(theirs)) if ours.contains("[redacted]") => {
            let pattern = ours.split("[redacted]").map(regex::escape).collect::<Vec<_>>().join(".+");
            regex::Regex::new(&format!("^{pattern}$")).unwrap().is_match(theirs)
        }
        _ => ours == theirs,
    }
}

fn output_equals_the_aws_clis(moto: &Moto) {
    let calls = calls();
    let words: Vec<_> = calls.iter().map(|(format, call)| shlex::split(&with_output(format, call)).unwrap()).collect();
    let cli = moto.python("aws/conda/bin/python", include_str!("aws_cli.py")).stdin(json!(words).to_string());
    let answers = cli.run().expect(0);
    let mut differences = String::new();
    for ((format, call), answer) in calls.iter().zip(answers.json().as_array().unwrap()) {
        assert_eq!(answer[0], 0, "the AWS CLI failed on {call}:\n{}", answers.stderr);
        let theirs = answer[1].as_str().unwrap();
        moto.check_signatures(!UNSIGNED.iter().any(|start| call.starts_with(start)));
        let ours = moto.command(&format!("safe-aws {}", with_output(format, call))).run();
        let is_equal = match *format {
            _ if ours.code != 0 => false,
            "masked" => {
                assert!(theirs.contains(SECRET) || theirs.contains(ENCODED_SECRET), "{call} has no secret to mask");
                equal_but_for_masks(&ours.json(), &serde_json::from_str(theirs).unwrap())
            }
            _ => ours.stdout == theirs,
        };
        if !is_equal {
            let ours = ours.all();
            let diff = similar::TextDiff::from_lines(theirs, &ours).unified_diff().context_radius(1).to_string();
            differences += &format!("{format} {call}\n{diff:.1500}\n");
        }
    }
    assert!(differences.is_empty(), "{differences}");
    moto.check_signatures(true);
    moto.command("safe-aws iam list-roles")
        .env("AWS_SECRET_ACCESS_KEY", "wrong")
        .run()
        .expect(4)
        .has("SignatureDoesNotMatch");
    moto.check_signatures(false);

    let as_json = calls.iter().filter(|(format, _)| ["json", "masked"].contains(format));
    let operations: BTreeSet<Vec<_>> = as_json.map(|(_, call)| call.split(' ').take(2).collect()).collect();
    assert!(operations.len() >= 60, "only {} operations are compared", operations.len());
}

fn planted_secrets_appear_in_no_form(moto: &Moto) {
    let masked = calls().into_iter().filter(|(format, _)| *format == "masked").map(|(_, call)| call);
    let combined =
        ["why ecs prod api", "why lambda resize", "why stack queues", "logs tail /aws/lambda/resize --since 1d"];
    for call in masked.chain(combined) {
        for form in ["", "--json", "--output json", "--output text", "--output table", "--query 'to_string(@)'"] {
            moto.command(&format!("safe-aws {call} {form}")).run().expect(0).lacks(SECRET).lacks(ENCODED_SECRET);
        }
    }
}

fn one_call_answers_find_the_cause(moto: &Moto) {
    let run = |line: &str| moto.command(line).run().expect(0).lacks("could not read");
    run("safe-aws whoami").has("us-east-1, account 123456789012: arn:aws:iam::123456789012:user/robot");
    run("safe-aws why ecs prod api").has("0/3 running").has("FATAL: no such host db.intrenal").has("UPSTREAM");
    run("safe-aws why lambda resize").has("4 errors").has("KeyError: 'width'");
    run("safe-aws why stack queues").has("CREATE_COMPLETE").has("no event tells of a failure");
    run("safe-aws logs tail /ecs/api --since 1d --budget 1000").has("FATAL").has("of 300 events not shown");
    run("safe-aws exposure")
        .has("tcp 5432 from ::/0\n  used by orders (database postgres)")
        .has("tcp 443 from 0.0.0.0/0")
        .has("(instance web-2 running)")
        .has("used by front (load balancer)")
        .lacks("office");
}

fn every_call_has_a_compact_form(moto: &Moto) {
    for call in calls().into_iter().map(|(_, call)| call).collect::<BTreeSet<_>>() {
        let region = if call.contains("--region") { "eu-west-1, " } else { "us-east-1, " };
        let outcome = moto.command(&format!("safe-aws {call}")).run().expect(0);
        assert!(outcome.stdout.starts_with(region) && outcome.stdout.len() <= 16_000, "{call}:\n{}", outcome.stdout);
    }
}

/// One test, because starting and filling moto costs more than all the checks together.
#[test]
fn a_seeded_account_reads_as_in_the_aws_cli_without_its_secrets() {
    let mut moto = Moto::start();
    let seeded = moto.python("aws/venv/bin/python", include_str!("seed.py")).args([SECRET]).run().expect(0);
    moto.key = seeded.stdout.trim().split_once(' ').map(|(id, secret)| (id.into(), secret.into())).unwrap();
    output_equals_the_aws_clis(&moto);
    planted_secrets_appear_in_no_form(&moto);
    one_call_answers_find_the_cause(&moto);
    every_call_has_a_compact_form(&moto);
}
