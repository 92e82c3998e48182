//! Tells an answer that is empty from a response that is no answer, such as a proxy's notice.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{Element, Protocol, Response};
use crate::client::catalogue::Operation;
use crate::client::shape::Kind;

const NO_CONTENT: u16 = 204;

/// `answer` is what was decoded from `response`, which leaves out whatever the operation does not have.
pub fn check(operation: &Operation, response: &Response, answer: &Value) -> Result<()> {
    let output = operation.output();
    let payload = output.payload();
    let (shape, answer) = payload.map_or((output, answer), |payload| (payload.shape, &answer[payload.name]));
    let expected: Vec<_> = shape.members().filter(|member| member.in_response_body()).collect();
    let has_nothing_to_check = expected.is_empty() || !matches!(shape.kind(), Kind::Structure);
    if has_nothing_to_check || response.status == NO_CONTENT {
        return Ok(());
    }
    if expected.iter().any(|member| !answer[member.name].is_null()) {
        return Ok(());
    }
    ensure!(!response.body.trim_ascii().is_empty(), "the response has no body");
    let is_expected = |name: &str| expected.iter().any(|member| member.wire_name() == name);
    let foreign: Vec<String> = match operation.service.protocol {
        Protocol::Json | Protocol::RestJson => {
            let fields: serde_json::Map<String, Value> = serde_json::from_slice(&response.body)?;
            let names = fields.into_iter().filter(|(_, field)| !field.is_null()).map(|(name, _)| name);
            names.filter(|name| !is_expected(name) && name != "ResponseMetadata").collect()
        }
        Protocol::RestXml => {
            let root = Element::parse(&response.body)?;
            // The root of S3's answer to GetBucketLocation is itself the member.
            let is_own_text = root.text.trim().is_empty() || is_expected(&root.name);
            ensure!(is_own_text, "it is only the text of <{}>", root.name);
            let names = root.children.iter().map(|child| child.name.to_string());
            names.filter(|name| !is_expected(name) && !name.starts_with('@')).collect()
        }
        // Decoding has already required the operation's own envelope.
        Protocol::Query | Protocol::Ec2 => Vec::new(),
    };
    ensure!(
        foreign.is_empty(),
        "it has none of the operation's fields, only {}; a proxy may have sent it",
        foreign.join(", ")
    );
    Ok(())
}
