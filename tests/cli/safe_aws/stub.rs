//! A recording stand-in for AWS, and a sandbox aimed at it.

use serde_json::{Value, json};

use crate::support::{Outcome, Reply, Request, Run, Sandbox, Server};

pub struct Aws {
    pub sandbox: Sandbox,
    server: Server,
}

/// A request, read whatever its protocol.
pub struct Call {
    /// The operation's name, or for a REST service its path.
    pub name: String,
    /// The JSON body, or the pairs of a form or query string.
    pub parameters: Value,
}

impl Aws {
    /// `answer` gives the answer to a call under the names that it has on the wire, or [`fault`].
    pub fn start(mut answer: impl FnMut(&Call) -> Value + Send + 'static) -> Self {
        let server = Server::start(move |request| {
            let call = Call::read(request);
            reply(request, &call, &answer(&call))
        });
        Self { sandbox: Sandbox::new(), server }
    }

    pub fn answering(answer: Value) -> Self {
        Self::start(move |_| answer.clone())
    }

    pub fn aim(&self, run: Run) -> Run {
        run.env("AWS_ENDPOINT_URL", &self.server.url)
            .env("AWS_ACCESS_KEY_ID", "testing")
            .env("AWS_SECRET_ACCESS_KEY", "testing")
            .env("AWS_DEFAULT_REGION", "eu-west-1")
            .env("AWS_MAX_ATTEMPTS", "1")
    }

    /// Runs `safe-aws` with these arguments.
    pub fn run(&self, arguments: &str) -> Outcome {
        self.aim(self.sandbox.command(&format!("safe-aws {arguments}"))).run()
    }

    pub fn calls(&self) -> Vec<Call> {
        self.server.requests().iter().map(Call::read).collect()
    }

    pub fn last_parameters(&self) -> Value {
        self.calls().pop().unwrap().parameters
    }
}

impl Call {
    fn read(request: &Request) -> Self {
        let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
        let form = request.text() + "&" + request.target.split_once('?').map_or("", |(_, query)| query);
        let pairs = form.split('&').filter_map(|pair| pair.split_once('=')).map(|(k, v)| (decode(k), decode(v)));
        let parameters: Value = serde_json::from_slice(&request.body).unwrap_or_else(|_| pairs.collect());
        let target = request.header("x-amz-target").and_then(|target| target.rsplit('.').next());
        Self { name: target.or(parameters["Action"].as_str()).unwrap_or(request.path()).to_owned(), parameters }
    }
}

pub fn fault(code: &str) -> Value {
    json!({ "__type": code, "message": "the stub says no" })
}

fn reply(request: &Request, call: &Call, answer: &Value) -> Reply {
    let signed_for = |service| request.header("authorization").unwrap().contains(&format!("/{service}/aws4_request"));
    let is_xml = call.parameters["Action"].is_string() || signed_for("s3");
    let name = &call.name;
    match answer["__type"].as_str() {
        Some(code) if is_xml => {
            Reply::new(400, format!("<ErrorResponse><Error><Code>{code}</Code></Error></ErrorResponse>"))
        }
        Some(_) => Reply::json(400, answer),
        None if signed_for("s3") => Reply::new(200, xml(&json!({ "ListBucketResult": answer }), "")),
        None if signed_for("ec2") => Reply::new(200, xml(&json!({ format!("{name}Response"): answer }), "item")),
        None if is_xml => {
            let result = json!({ format!("{name}Result"): answer });
            Reply::new(200, xml(&json!({ format!("{name}Response"): result }), "member"))
        }
        None => Reply::json(200, answer),
    }
}

fn xml(value: &Value, item: &str) -> String {
    let element = |name: &str, value| format!("<{name}>{}</{name}>", xml(value, item));
    match value {
        Value::Object(fields) => {
            fields.iter().filter(|(_, v)| !v.is_null()).map(|(name, v)| element(name, v)).collect()
        }
        Value::Array(items) => items.iter().map(|value| element(item, value)).collect(),
        Value::String(text) => quick_xml::escape::escape(text).into_owned(),
        other => other.to_string(),
    }
}
