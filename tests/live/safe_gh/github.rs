//! The real gh, a clone of acme/shop, and the stand-in for GitHub that `github.js` serves.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::counterpart;
use crate::support::{Outcome, Run, Sandbox};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/live/safe_gh");
const TOKEN: &str = "a-stand-in-token";
const CART: &str = "def total(items):
    subtotal = sum(item.price for item in items)
    tax = subtotal * 0.2
    return round(subtotal + tax)
";

pub struct GitHub {
    pub sandbox: Sandbox,
    pub url: String,
    server: Child,
}

impl GitHub {
    /// The clone is on `topic`, and its policy allows writes.
    pub fn start() -> Self {
        let sandbox = Sandbox::repository();
        sandbox.write("cart.py", CART);
        sandbox
            .sh("git remote add origin https://github.com/acme/shop.git; git update-ref refs/remotes/origin/main HEAD");
        let head =
            sandbox.sh("git switch -qc topic; git add .; git commit -qm 'Add the cart total'; git rev-parse HEAD");
        sandbox.policy("publish.pull_requests = true");
        std::os::unix::fs::symlink(counterpart("gh/conda/bin/gh"), sandbox.stubs.join("gh")).unwrap();
        let mut node = sandbox.command("node").args([&format!("{HERE}/github.js"), "../record", head.trim()]);
        node = node.env("NODE_PATH", counterpart("gh/node_modules"));
        let mut server = node.0.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { sandbox, url, server }
    }

    /// Points safe-gh at the stand-in.
    pub fn prepare(&self, run: Run) -> Run {
        run.env("GITHUB_API_URL", &self.url).env("GH_TOKEN", TOKEN)
    }

    pub fn safe_gh(&self, arguments: &str) -> Outcome {
        self.prepare(self.sandbox.command(&format!("safe-gh {arguments}"))).run()
    }

    /// gh itself, against the same stand-in.
    pub fn gh(&self, arguments: &str) -> Outcome {
        let gh = self.sandbox.command(&format!("gh {arguments}")).env("GH_TOKEN", TOKEN).env("GH_TELEMETRY", "0");
        gh.env("GH_HOST", "github.localhost").env("HTTP_PROXY", &self.url).env("GH_REPO", "acme/shop").run()
    }

    pub fn exchanges(&self) -> Vec<Value> {
        self.sandbox.read("../record").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What was sent with each request that could change something.
    pub fn writes(&self) -> Vec<String> {
        let is_write = |exchange: &Value| match exchange["sent"]["query"].as_str() {
            Some(query) => query.trim_start().starts_with("mutation"),
            None => exchange["method"] != "GET",
        };
        self.exchanges().into_iter().filter(is_write).map(|exchange| exchange["sent"].to_string()).collect()
    }
}

impl Drop for GitHub {
    /// Holds every REST exchange of the test to GitHub's description of its API.
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
        let mut exchanges = self.exchanges();
        exchanges.retain(|exchange| exchange["target"] != "/graphql" && exchange["status"] != 404);
        if !std::thread::panicking() && !exchanges.is_empty() {
            let check = self.sandbox.command("node").args([&format!("{HERE}/../fetch_ci/openapi.js"), "check"]);
            check
                .env("NODE_PATH", counterpart("openapi/node_modules"))
                .stdin(Value::from(exchanges).to_string())
                .run()
                .expect(0);
        }
    }
}
