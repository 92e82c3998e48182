//! safe-gh, with a stub in place of gh. The live tier runs the real one.

mod answers;
mod feedback;
mod requests;

use crate::support::{Outcome, Sandbox};

/// Records how it was started, then answers with the files that a test has left in the home.
const STUB: &str = r#"echo "$*" >> ~/calls; env > ~/environment; pwd > ~/directory; cat > ~/input
cat ~/stdout 2> /dev/null; [ ! -e ~/stderr ] || cat ~/stderr >&2; exit "$(cat ~/code 2> /dev/null || echo 0)""#;

/// A clone of acme/shop on the branch `topic`, whose policy allows writes.
fn clone() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.sh("git remote add origin git@github.com:acme/shop.git; git switch -qc topic");
    sandbox.policy("publish.pull_requests = true");
    sandbox.stub("gh", STUB);
    sandbox
}

fn safe_gh(sandbox: &Sandbox, arguments: &str) -> Outcome {
    sandbox.run(&format!("safe-gh {arguments}"))
}

/// Runs safe-gh with a gh that prints `printed`.
fn answered(sandbox: &Sandbox, printed: impl ToString, arguments: &str) -> Outcome {
    sandbox.write("../stdout", printed.to_string());
    safe_gh(sandbox, arguments)
}

/// The arguments of each run of gh since the last look.
fn calls(sandbox: &Sandbox) -> String {
    let calls = std::fs::read_to_string(sandbox.home.join("calls")).unwrap_or_default();
    sandbox.write("../calls", "");
    calls.trim_end().to_owned()
}
