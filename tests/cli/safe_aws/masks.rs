//! Secrets in answers, wherever they stand and however the answer is printed.

use serde_json::{Value, json};

use super::stub::Aws;

/// It has no mark that a pattern could find, so only a mask can hide it.
const SECRET: &str = "planted words";

/// Checks that the secret is gone in every form, and that each of `kept` is still there.
#[track_caller]
fn check(call: &str, answer: Value, kept: &[&str]) {
    let aws = Aws::answering(answer);
    for form in ["--budget 0", "--json", "--output json", "--output text", "--output table"] {
        let outcome = aws.run(&format!("{call} {form}")).expect(0).lacks("planted").has("[redacted]");
        // The text form has no keys.
        kept.iter().filter(|_| form != "--output text").fold(outcome, |outcome, text| outcome.has(text));
    }
}

fn function() -> Value {
    json!({ "FunctionName": "resize", "Environment": { "Variables": { "UPSTREAM": SECRET, "LOG_LEVEL": "debug" } } })
}

#[test]
fn environments_lose_their_values_and_keep_their_names() {
    let answer = json!({ "Configuration": function(), "Code": { "Location": SECRET } });
    check("lambda get-function --function-name f", answer, &["UPSTREAM"]);
    let container = json!({
        "environment": [{ "name": "UPSTREAM", "value": SECRET }],
        "secrets": [{ "name": "DB_PASSWORD", "valueFrom": "arn:aws:ssm:eu-west-1:1:parameter/db" }],
        "command": ["serve", "--db-password", SECRET, format!("--api-key={SECRET}"), "--port", "8080"],
        "logConfiguration": { "options": { "splunk-token": SECRET } },
    });
    let answer = json!({ "taskDefinition": { "containerDefinitions": [container] } });
    check("ecs describe-task-definition --task-definition t", answer, &["UPSTREAM", "parameter/db", "8080"]);
    let environment = json!({ "image": "standard:7.0", "environmentVariables": [{ "name": "A", "value": SECRET }] });
    check(
        "codebuild batch-get-projects --names p",
        json!({ "projects": [{ "environment": environment }] }),
        &["standard:7.0"],
    );
}

#[test]
fn variables_called_name_and_value_are_no_exception() {
    let variables = json!({ "Variables": { "Name": SECRET, "Value": SECRET } });
    check("lambda get-function-configuration --function-name f", json!({ "Environment": variables }), &[]);
    let event = json!({ "CloudTrailEvent": json!({ "environment": variables }).to_string() });
    check("cloudtrail lookup-events", json!({ "Events": [event] }), &[]);
}

#[test]
fn the_long_tail_is_masked_too() {
    let pair = json!({ "UPSTREAM": SECRET });
    for (call, answer) in [
        ("sagemaker describe-model --model-name m", json!({ "PrimaryContainer": { "Environment": pair } })),
        ("glue get-job --job-name j", json!({ "Job": { "DefaultArguments": pair } })),
        ("apigateway get-stage --rest-api-id a --stage-name s", json!({ "variables": pair })),
        ("amplify get-app --app-id a", json!({ "app": { "environmentVariables": pair, "buildSpec": SECRET } })),
        ("batch describe-jobs --jobs j", json!({ "jobs": [{ "parameters": pair }] })),
        ("emr describe-step --cluster-id c --step-id s", json!({ "Step": { "Config": { "Args": [SECRET] } } })),
        ("stepfunctions describe-execution --execution-arn a", json!({ "input": SECRET })),
        ("events list-targets-by-rule --rule r", json!({ "Targets": [{ "Input": SECRET }] })),
        ("directconnect describe-virtual-interfaces", json!({ "virtualInterfaces": [{ "authKey": SECRET }] })),
        (
            "codepipeline list-webhooks",
            json!({ "webhooks": [{ "definition": { "authenticationConfiguration": { "SecretToken": SECRET } } }] }),
        ),
        ("autoscaling describe-launch-configurations", json!({ "LaunchConfigurations": [{ "UserData": SECRET }] })),
        (
            "elasticbeanstalk describe-configuration-settings --application-name a",
            json!({ "ConfigurationSettings": [{ "OptionSettings": [{ "OptionName": "A", "Value": SECRET }] }] }),
        ),
        ("sns list-subscriptions", json!({ "Subscriptions": [{ "Protocol": "https", "Endpoint": SECRET }] })),
        ("ec2 describe-vpn-connections", json!({ "vpnConnectionSet": [{ "customerGatewayConfiguration": SECRET }] })),
        ("lambda list-tags --resource r", json!({ "Tags": { "secret.prod": SECRET } })),
        ("ssm get-parameter --name n", json!({ "Parameter": { "Name": "n", "Value": SECRET } })),
        ("ssm get-document --name n", json!({ "Content": format!("parameters:\n  a:\n    default: {SECRET}") })),
        (
            "cognito-idp describe-user-pool-client --user-pool-id p --client-id c",
            json!({ "UserPoolClient": { "ClientSecret": SECRET } }),
        ),
        ("glue get-connection --name n", json!({ "Connection": { "ConnectionProperties": pair } })),
        (
            "elbv2 describe-rules",
            json!({ "Rules": [{ "Conditions": [{ "HttpHeaderConfig": { "Values": [SECRET] } }] }] }),
        ),
        ("ec2 describe-tags", json!({ "tagSet": [{ "key": "db-password-prod", "value": SECRET }] })),
    ] {
        check(call, answer, &[]);
    }
}

#[test]
fn settings_inside_json_strings_are_masked() {
    let inner = json!({ "Env": [format!("UPSTREAM={SECRET}")] }).to_string();
    let request = json!({
        "functionName": "resize",
        "environment": { "variables": { "UPSTREAM": SECRET } },
        "parameters": [{ "parameterKey": "Upstream", "parameterValue": SECRET }],
        "masterUserPassword": SECRET,
        "userData": { "value": SECRET },
        "definition": inner,
    "value": SECRET,
    });
    let event = json!({ "CloudTrailEvent": json!({ "requestParameters": request }).to_string() });
    check("cloudtrail lookup-events", json!({ "Events": [event] }), &["resize", "UPSTREAM", "Upstream"]);

    let properties = function().to_string();
    let cut_short = &properties[..properties.len() - 10];
    let too_deep = format!("{}{properties}{}", "{\"a\":".repeat(200), "}".repeat(200));
    for properties in [&properties, cut_short, &too_deep] {
        let events = json!({ "StackEvents": [{ "ResourceProperties": properties }] });
        check("cloudformation describe-stack-events --stack-name s", events, &["resize"]);
    }
}

#[test]
fn log_lines_lose_secret_fields_after_any_prefix() {
    let lines = [
        format!(r#"{{"user":"ann","password":"{SECRET}"}}"#),
        format!(r#"INFO {{req}} got {{"ok":1}} then {{"apiKey":"{SECRET}"}} done"#),
        format!(r#"{{"secret":{{"value":"{SECRET}"}}}}"#),
        format!("event: {{'user': 'ann', 'password': '{SECRET}'}}"),
    ];
    let events: Vec<_> = lines.iter().map(|line| json!({ "timestamp": 1, "message": line })).collect();
    check("logs filter-log-events --log-group-name g", json!({ "events": events }), &["ann", "done"]);
    check("logs tail g", json!({ "events": events }), &["ann", "done"]);
}

#[test]
fn a_private_key_is_masked_across_log_events() {
    let material = "planted".repeat(9);
    let lines = [format!("-----BEGIN {} KEY-----", "PRIVATE"), material.clone(), material];
    let events: Vec<_> = lines.iter().map(|line| json!({ "timestamp": 1, "message": line })).collect();
    check("logs get-log-events --log-group-name g --log-stream-name s", json!({ "events": events }), &[]);
}

#[test]
fn a_yaml_template_keeps_its_layout() {
    let template = "\
Parameters:
  DbPassword:
    Type: String
    Default: planted
Resources:
  Function:
    Properties:
      Environment:
        Variables:
# old: planted
          UPSTREAM: planted
          TABLE: !Ref Table
          NOTE: |
            planted: planted
      Timeout: 30
  Task:
    Properties:
      Environment:
      - Name: UPSTREAM
        Value: planted
      Inline: {Image: api, Environment: [{Name: A, Value: planted}]}
      MasterUserPassword: 'planted'
      UserData:
        Fn::Base64: !Sub |
          echo planted
      Memory: 512
";
    let aws = Aws::answering(json!({ "TemplateBody": template }));
    let outcome = aws.run("cloudformation get-template --stack-name s --query TemplateBody --output text");
    insta::assert_snapshot!(outcome.expect(0).lacks("planted").stdout);
}

#[test]
fn a_query_sees_only_what_is_masked() {
    let token = ["ghp", "_", &"a1".repeat(18)].concat();
    let mut answer = function();
    answer["Description"] = token.into();
    let aws = Aws::answering(json!({ "Functions": [answer] }));
    let query = |query: &str| aws.run(&format!("lambda list-functions --output text --query \"{query}\"")).expect(0);
    query("Functions[].reverse(Description)").has("]detcader[");
    let probe = query("Functions[?starts_with(Environment.Variables.UPSTREAM, 'p')].FunctionName");
    probe.lacks("resize").has("--query ran after masking");
}

#[test]
fn the_users_policy_unmasks_named_variables() {
    let aws = Aws::answering(function());
    let call = "lambda get-function-configuration --function-name f";
    let masked = aws.run(call).expect(0).has("LOG_LEVEL=debug").lacks(SECRET).has(r#"unmask = ["NAME"]"#);
    assert_eq!(masked.all().matches("unmask").count(), 1);
    aws.run(&format!("{call} --query FunctionName --output text")).lacks("unmask");
    aws.sandbox.policy("[aws]\nunmask = ['UP*']");
    aws.run(call).expect(0).has(SECRET).lacks("unmask");
}

#[test]
fn harmless_settings_are_shown_unless_name_or_value_looks_secret() {
    let shown = [("DB_HOST", "db7.internal"), ("redisPort", "6379"), ("BUCKET", "uploads-prod"), ("STAGE", "blue")];
    let hidden = [
        ("PASSPORT", "planted"),
        ("SECRET_BUCKET", "planted"),
        ("HOST_KEY", "planted"),
        ("CACHE_HOST", "redis://:planted@cache"),
        ("HOOK_ENDPOINT", "https://hooks.example.invalid/planted"),
        ("REGION", "planted9f86d081884c7d65"),
    ];
    let (all, kept) = (shown.iter().chain(&hidden), shown.map(|(_, value)| value));
    let variables: Value = all.clone().copied().collect();
    check(
        "lambda get-function-configuration --function-name f",
        json!({ "Environment": { "Variables": variables } }),
        &kept,
    );
    let pairs: Value = all.map(|(name, value)| json!({ "name": name, "value": value })).collect();
    let definition = json!({ "taskDefinition": { "containerDefinitions": [{ "environment": pairs }] } });
    check("ecs describe-task-definition --task-definition t", definition, &kept);
}

#[test]
fn encoded_contents_signed_links_code_and_parameters_are_masked_in_unreviewed_operations() {
    let link = "https://files.example.invalid/report?k=planted";
    let recipe = json!({ "imageRecipe": { "additionalInstanceConfiguration": { "userDataOverride": SECRET } } });
    check("imagebuilder get-image-recipe --image-recipe-arn a", recipe, &[]);
    check("codepipeline list-webhooks", json!({ "webhooks": [{ "url": link }] }), &[]);
    check(
        "machinelearning get-ml-model --ml-model-id m",
        json!({ "LogUri": link }),
        &["files.example.invalid/report?"],
    );
    check(
        "athena get-named-query --named-query-id q",
        json!({ "NamedQuery": { "Name": "daily", "QueryString": SECRET } }),
        &["daily"],
    );
    let partition = json!({ "Partition": { "Parameters": { "UPSTREAM": SECRET } } });
    check("glue get-partition --database-name d --table-name t --partition-values v", partition, &["UPSTREAM"]);
    Aws::answering(json!({})).run("quicksight get-identity-context").expect(3).has("credential");
}

#[test]
fn the_reads_for_on_call_work_mask_the_settings_that_they_carry() {
    let state = json!({ "Type": "Task", "Resource": "lambda:invoke", "Arguments": { "a": SECRET }, "Parameters": { "b": SECRET } });
    let machine = json!({ "definition": json!({ "States": { "Charge": state } }).to_string() });
    check("stepfunctions describe-state-machine --state-machine-arn a", machine, &["Charge", "lambda:invoke"]);
    let execution = json!({ "pipelineExecution": { "variables": [{ "name": "UPSTREAM", "resolvedValue": SECRET }] } });
    check("codepipeline get-pipeline-execution --pipeline-name p --pipeline-execution-id e", execution, &["UPSTREAM"]);
    let details = json!({ "AwsLambdaFunction": function(), "Other": { "Script": SECRET } });
    check(
        "securityhub get-findings",
        json!({ "Findings": [{ "Title": "open", "Resources": [{ "Details": details }] }] }),
        &["open"],
    );
    check(
        "redshift describe-clusters",
        json!({ "Clusters": [{ "PendingModifiedValues": { "MasterUserPassword": SECRET } }] }),
        &[],
    );
    for call in [
        "organizations list-accounts",
        "ssm describe-instance-information",
        "guardduty get-findings --detector-id d --finding-ids f",
        "sts decode-authorization-message --encoded-message m",
    ] {
        Aws::answering(json!({})).run(call).expect(0);
    }
}

#[test]
fn page_tokens_and_key_ids_are_not_secrets() {
    let (id, token) = (["AKIA", "IOSFODNN7EXAMPLE"].concat(), "eyJhbGciOiJI.eyJzdWIiOiIx.c2lnbmF0dXJl");
    let aws =
        Aws::answering(json!({ "AccessKeyMetadata": [{ "AccessKeyId": id }], "IsTruncated": true, "Marker": token }));
    for form in ["", "--json", "--output json", "--output text", "--output table"] {
        aws.run(&format!("iam list-access-keys --no-paginate {form}")).expect(0).has(&id).has(token);
    }
}

#[test]
fn the_compact_form_shows_page_tokens() {
    let aws = Aws::answering(json!({ "events": [], "nextBackwardToken": "b/38412345678901" }));
    aws.run("logs get-log-events --log-group-name g --log-stream-name s").expect(0).has("b/38412345678901");
}

#[test]
fn a_secret_may_be_a_number() {
    let aws =
        Aws::answering(json!({ "events": [{ "timestamp": 1, "message": r#"{"passcode":482913,"status":200}"# }] }));
    aws.run("logs tail g").expect(0).lacks("482913").has("200");
}

#[test]
fn a_secret_that_a_query_puts_together_is_redacted() {
    let aws = Aws::answering(json!({ "clusterArns": ["ghp_", "planted0".repeat(5)] }));
    for form in ["", "--json", "--output json", "--output text", "--output table"] {
        let call = format!(r#"ecs list-clusters --query "{{both: join('', clusterArns)}}" {form}"#);
        let outcome = aws.run(&call).expect(0).lacks("planted").has("[redacted]");
        assert!(!form.ends_with("json") || outcome.json() == json!({ "both": "[redacted]" }));
    }
}

#[test]
fn the_arn_of_a_secret_is_shown() {
    let arn = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-a1B2c3";
    let aws = Aws::answering(json!({ "SecretList": [{ "ARN": arn, "Name": "prod/db" }] }));
    for form in ["", "--json", "--output json", "--output text", "--output table"] {
        aws.run(&format!("secretsmanager list-secrets {form}")).expect(0).has(arn);
    }
}
