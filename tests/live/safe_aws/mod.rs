//! safe-aws against moto, botocore and the AWS CLI.

mod account;
mod client;
#[path = "../../cli/safe_aws/layouts.rs"]
mod layouts;
mod moto;

use serde_json::json;

use crate::counterpart;
use crate::support::{Reply, Sandbox, Server};

#[test]
fn the_aws_cli_signs_as_the_table_of_layouts_says() {
    layouts::check(counterpart("aws/conda/bin/aws").to_str().unwrap());
}

#[test]
fn tables_are_aligned_on_a_terminal() {
    const ON_A_TERMINAL: &str = "import pty, sys; pty.spawn(sys.argv[1:])";
    let rules = json!({ "Rules": [{ "Name": "a", "State": "ENABLED" }, { "Name": "nightly", "State": "DISABLED" }] });
    let (sandbox, server) = (Sandbox::new(), Server::start(move |_| Reply::json(200, &rules)));
    let run = sandbox.command("env").args([counterpart("aws/venv/bin/python")]);
    let run = run.args(["-c", ON_A_TERMINAL, "safe-aws", "events", "list-rules", "--region", "eu-west-1"]);
    let run = run.env("AWS_ENDPOINT_URL", &server.url).env("AWS_ACCESS_KEY_ID", "a").env("AWS_SECRET_ACCESS_KEY", "s");
    run.run().expect(0).has("Name     State\r\na        ENABLED\r\nnightly  DISABLED");
}
