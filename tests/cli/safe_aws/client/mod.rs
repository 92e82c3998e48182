//! How safe-aws talks to AWS: credentials, endpoints, retries and the services' quirks.

mod credentials;
mod iam;
mod network;
mod quirks;

use crate::support::{Reply, Request, Run, Sandbox, Server};

const ACCOUNT: &str = "123456789012";

/// A loopback AWS, and a sandbox with no credentials yet.
struct Cloud {
    sandbox: Sandbox,
    server: Server,
}

impl Cloud {
    fn start(answer: impl FnMut(&Request) -> Reply + Send + 'static) -> Self {
        Self { sandbox: Sandbox::new(), server: Server::start(answer) }
    }

    /// `safe-aws` aimed at the server, to take its credentials from the sandbox's files.
    fn without_keys(&self, arguments: &str) -> Run {
        let run = self.sandbox.command(&format!("safe-aws {arguments}"));
        run.env("AWS_ENDPOINT_URL", &self.server.url).env("AWS_DEFAULT_REGION", "eu-west-1")
    }

    fn command(&self, arguments: &str) -> Run {
        self.without_keys(arguments).env("AWS_ACCESS_KEY_ID", "own").env("AWS_SECRET_ACCESS_KEY", "testing")
    }

    fn config(&self, text: &str) {
        self.sandbox.write("../.aws/config", text);
    }

    /// Each request's action, or else its path, and the key that signed it.
    fn trail(&self) -> Vec<String> {
        let entry = |request: &Request| {
            let action = field(request, "Action").unwrap_or_else(|| request.path().to_owned());
            format!("{action} by {}", signer(request).first().unwrap_or(&"nobody"))
        };
        self.server.requests().iter().map(entry).collect()
    }
}

/// The signature's key, date, region and service.
fn signer(request: &Request) -> Vec<&str> {
    let credential = request.header("authorization").and_then(|header| header.split_once("Credential="));
    credential.map_or(Vec::new(), |(_, scope)| scope.split('/').take(4).collect())
}

fn field(request: &Request, name: &str) -> Option<String> {
    let form = request.text();
    let value = form.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
    Some(percent_encoding::percent_decode_str(value).decode_utf8_lossy().into_owned())
}

fn query_answer(action: &str, result: &str) -> Reply {
    Reply::new(200, format!("<{action}Response><{action}Result>{result}</{action}Result></{action}Response>"))
}

fn query_error(status: u16, code: &str, message: &str) -> Reply {
    let error = format!("<Error><Code>{code}</Code><Message>{message}</Message></Error>");
    Reply::new(status, format!("<ErrorResponse>{error}</ErrorResponse>"))
}

/// Says yes to everything. Credentials that STS issues have the action's name for a key.
fn obliging(request: &Request) -> Reply {
    let Some(action) = field(request, "Action") else { return Reply::new(200, "<Result/>") };
    let keys = format!(
        "<AccessKeyId>{action}</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>"
    );
    let credentials = format!("<Credentials>{keys}<Expiration>2100-01-01T00:00:00Z</Expiration></Credentials>");
    query_answer(&action, &format!("{credentials}<Account>{ACCOUNT}</Account><vpcSet/>"))
}
