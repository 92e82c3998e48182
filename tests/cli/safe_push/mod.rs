//! safe-push, against `git http-backend` on loopback.

mod config;
mod contents;
mod moves;
mod properties;

use crate::safe_git::suite::network;
use crate::support::{Sandbox, Server};

/// A project on the branch `topic`, one commit ahead of `main`, that may push to `acme/shop`.
/// `../work` is a colleague's clone.
struct Shop {
    sandbox: Sandbox,
    server: Server,
}

impl Shop {
    fn new() -> Self {
        Self::cloned_with("", "")
    }

    fn cloned_with(init: &str, clone: &str) -> Self {
        let (sandbox, server) = network::hosted(None, init, clone);
        sandbox.sh("git switch -qc topic; echo one >file; git add file; git commit -qm 'Add a file'");
        let shop = Self { sandbox, server };
        shop.allow("");
        shop
    }

    /// Writes a policy that allows pushes, and ends with `more` inside `[publish]`.
    fn allow(&self, more: &str) {
        let host = self.server.url.trim_start_matches("http://");
        self.sandbox.policy(&format!("orgs = ['{host}/acme']\n[publish]\npush = true\n{more}"));
    }

    /// Every ref of every served repository, as `OWNER REF ID`.
    fn refs(&self) -> Vec<String> {
        let script = r#"cd ../served; for owner in *; do
            git -C $owner/shop.git for-each-ref --format="$owner %(refname) %(objectname)"; done"#;
        self.sandbox.sh(script).lines().map(Into::into).collect()
    }

    /// Runs a command that must move `branch` to HEAD, and no other ref.
    #[track_caller]
    fn pushes(&self, command: &str, branch: &str) -> crate::support::Outcome {
        let (prefix, mut expected) = (format!("acme refs/heads/{branch} "), self.refs());
        let outcome = self.sandbox.run(command).expect(0);
        expected.retain(|line| !line.starts_with(&prefix));
        expected.push(prefix + self.sandbox.sh("git rev-parse HEAD").trim());
        let mut actual = self.refs();
        expected.sort();
        actual.sort();
        assert_eq!(actual, expected, "{command}");
        outcome
    }

    /// Runs a command that must end with `code`, and never ask the server to receive anything.
    #[track_caller]
    fn sends_nothing(&self, command: &str, code: i32) -> crate::support::Outcome {
        let before = self.server.requests().len();
        let outcome = self.sandbox.run(command).expect(code);
        let requests = self.server.requests();
        assert!(requests[before..].iter().all(|request| !request.target.contains("receive-pack")), "{command}");
        outcome
    }
}
