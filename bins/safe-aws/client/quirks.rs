//! Where a service departs from its model, and what the AWS CLI does about it.

use anyhow::{Result, ensure};
use aws_smithy_types::base64;
use curbs::Error;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::catalogue::Operation;
use super::protocol::{self, Element, Request, Response};
use super::shape::{Kind, Shape};

/// S3's listings, whose keys can hold characters that XML cannot.
const LISTINGS: [&str; 3] = ["ListObjects", "ListObjectsV2", "ListObjectVersions"];

/// The members of those listings that S3 then encodes.
const ENCODED: [&str; 8] =
    ["Key", "Prefix", "Delimiter", "Marker", "NextMarker", "KeyMarker", "NextKeyMarker", "StartAfter"];

pub fn check(operation: &Operation, parameters: &Value) -> Result<()> {
    // With a slash in the name, a listing's request would be the request for an object's contents.
    if let ("s3api", Some(bucket)) = (operation.service.name.as_str(), parameters["Bucket"].as_str()) {
        let extra = if bucket.starts_with("arn:") { "._-:/" } else { "._-" };
        ensure!(
            bucket.chars().all(|character| character.is_ascii_alphanumeric() || extra.contains(character)),
            Error::usage(format!("{bucket:?} is not a bucket's name"))
                .hint("give the name alone, with no s3:// or key")
        );
    }
    if let ("logs", "StartQuery") = (operation.service.name.as_str(), operation.name.as_str()) {
        check_insights_query(parameters["queryString"].as_str().unwrap_or_default())?;
    }
    Ok(())
}

/// A saved query, which a command that starts with `$` runs, could unmask out of our sight.
fn check_insights_query(query: &str) -> Result<()> {
    let mut words = query.split(|c: char| !c.is_ascii_alphabetic());
    ensure!(
        !words.any(|word| word.eq_ignore_ascii_case("unmask")),
        Error::refused("`unmask` in a query shows what the log group's data protection policy hides")
            .hint("leave it out, or ask the user")
    );
    let mut after_dollars = query.split('$').skip(1);
    let mut commands = query.split(['|', '\n']);
    let runs_saved_query = commands.any(|command| command.trim_start().starts_with('$'))
        || after_dollars.any(|rest| rest.starts_with(char::is_alphabetic));
    ensure!(
        !runs_saved_query,
        Error::refused("`$NAME` runs a saved query, which could unmask log data").hint("write the query out")
    );
    Ok(())
}

pub fn adjust_parameters(operation: &Operation, parameters: &mut Value) {
    match operation.service.name.as_str() {
        "s3api" if asks_for_encoding(operation, parameters) => parameters["EncodingType"] = "url".into(),
        // Route 53 answers with IDs such as /hostedzone/Z1, and takes only the last part.
        "route53" => {
            let is_id = |shape: Shape<'_>| matches!(shape.name(), "ResourceId" | "DelegationSetId" | "ChangeId");
            for member in operation.input().members().filter(|member| is_id(member.shape)) {
                if let Some(id) = parameters[member.name].as_str().and_then(|id| id.rsplit('/').next()) {
                    parameters[member.name] = id.to_owned().into();
                }
            }
        }
        _ => {}
    }
}

pub fn adjust_request(operation: &Operation, request: &mut Request) {
    match operation.service.name.as_str() {
        "apigateway" => request.add_header("accept", "application/json"),
        "glacier" => request.add_header("x-amz-glacier-version", &operation.service.api_version),
        _ => {}
    }
}

/// Reads a successful response. `parameters` are the caller's, before they were adjusted.
pub fn decode(operation: &Operation, parameters: &Value, response: &Response) -> Result<Value> {
    let mut answer = protocol::decode(operation, response)?;
    protocol::substance::check(operation, response, &answer)?;
    match (operation.service.name.as_str(), operation.name.as_str()) {
        ("iam", _) => decode_policies(operation.output(), &mut answer),
        ("s3api", "GetBucketLocation") => {
            let root = Element::parse(&response.body)?;
            answer = json!({"LocationConstraint": Some(root.text.trim()).filter(|region| !region.is_empty())});
        }
        ("s3api", _) if asks_for_encoding(operation, parameters) && answer["EncodingType"] == "url" => {
            decode_keys(&mut answer);
        }
        ("cloudformation", "GetTemplate") => {
            if let Some(template) = answer["TemplateBody"].as_str().and_then(|text| serde_json::from_str(text).ok()) {
                answer["TemplateBody"] = template;
            }
        }
        ("ec2", "GetConsoleOutput") => {
            if let Some(output) = answer["Output"].as_str().and_then(|text| base64::decode(text).ok()) {
                answer["Output"] = String::from_utf8_lossy(&output).into();
            }
        }
        _ => {}
    }
    Ok(answer)
}

fn asks_for_encoding(operation: &Operation, parameters: &Value) -> bool {
    LISTINGS.contains(&operation.name.as_str()) && parameters["EncodingType"].is_null()
}

fn decode_keys(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(decode_keys),
        Value::Object(members) => {
            for (name, value) in members {
                match value {
                    Value::String(text) if ENCODED.contains(&name.as_str()) => {
                        *text = percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
                    }
                    _ => decode_keys(value),
                }
            }
        }
        _ => {}
    }
}

/// IAM sends each policy as URL-encoded JSON.
fn decode_policies(shape: Shape<'_>, value: &mut Value) {
    match (shape.kind(), &mut *value) {
        (Kind::String, Value::String(text)) if shape.name() == "policyDocumentType" => {
            if let Ok(policy) = serde_json::from_str(&percent_decode_str(text).decode_utf8_lossy()) {
                *value = policy;
            }
        }
        (Kind::List(item), Value::Array(items)) => items.iter_mut().for_each(|value| decode_policies(item, value)),
        (Kind::Structure, Value::Object(members)) => {
            for member in shape.members() {
                if let Some(value) = members.get_mut(member.name) {
                    decode_policies(member.shape, value);
                }
            }
        }
        _ => {}
    }
}
