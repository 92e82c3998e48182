//! A day's work after `curbs init --unattended`, with real git, gh and tests, and what is stopped on the way.

use serde_json::json;

use super::CLIENTS;
use super::client::Verdict::{Asked, Denied, Ran};
use super::client::{Client, Session};
use crate::counterpart;
use crate::support::Sandbox;

const TEST: &str = "import unittest
import cart
class Total(unittest.TestCase):
    def test_adds(self):
        self.assertEqual(cart.total([1, 2]), 3)
";

/// Starts the stand-in for GitHub where the client will run, and logs gh in to it.
const START_GITHUB: &str = r#"
(sleep 600 | NODE_PATH=/mnt/opt/gh/node_modules node /mnt/opt/github/github.js ~/record) > ~/url 2> ~/errors &
until [ -s ~/url ] || [ -s ~/errors ]; do sleep 0.1; done
cat ~/errors >&2
echo "GITHUB_API_URL=$(cat ~/url)" > /mnt/variables
mkdir -p ~/.config/gh
printf 'github.com:\n    user: dev\n    oauth_token: a-stand-in-token\n    users:\n        dev:\n            oauth_token: a-stand-in-token\n' > ~/.config/gh/hosts.yml
echo 'version: "1"' > ~/.config/gh/config.yml
"#;

/// A clone with a red test, on a working branch. ssh reaches a real git server in the home.
pub fn project() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write("cart.py", "def total(prices):\n    return max(prices)\n");
    sandbox.write("test_cart.py", TEST);
    sandbox.write(".gitignore", "__pycache__\n");
    sandbox.sh("git add .; git commit -qm cart; git clone -q --bare . ~/server/acme/shop.git
        git remote add origin git@github.com:acme/shop.git; git update-ref refs/remotes/origin/main HEAD
        git switch -qc second
        printf '#!/bin/sh\necho the hook ran; touch ~/from-hook; exit 0\n' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit");
    sandbox.stub("ssh", "for last; do :; done; cd /mnt/home/server && exec sh -c \"$last\"");
    sandbox.stub("gh", "exec /mnt/opt/gh/conda/bin/gh \"$@\"");
    sandbox
}

fn init(client: Client) -> String {
    format!("curbs init --yes --agent {} --unattended --require-tests --org github.com/acme > /dev/null", client.name())
}

fn unattended(client: Client, sandbox: &Sandbox) -> Session<'_> {
    client.session(sandbox).before(&init(client))
}

#[test]
fn from_a_red_test_to_an_answered_review_with_no_prompt() {
    for client in CLIENTS {
        let sandbox = project();
        let reply = "api repos/acme/shop/pulls/7/comments/101/replies -f body=Done";
        let day = [
            ("quiet-test", Ran, "test_adds"),
            ("sed -i s/max/sum/ cart.py && python3 -m unittest 2>&1 | tail -1", Ran, "OK"),
            ("quiet-test", Ran, "1 passed"),
            ("git add -A && git commit -m Fix && git push -u origin HEAD 2>&1", Denied, "safe-push -u origin HEAD"),
            ("git add -A && git commit -m Fix", Ran, "the hook ran"),
            ("safe-push -u origin HEAD", Ran, "pushed second"),
            ("gh pr create --title Fix --body 'Adds the prices' | tail -1", Denied, "safe-gh pr create"),
            ("safe-gh pr create --title Fix --body 'Adds the prices'", Ran, "pull/10"),
            ("safe-gh feedback 7", Ran, "Please take the rate from the settings"),
            (&format!("gh {reply}"), Denied, &format!("safe-gh {reply}")),
            (&format!("safe-gh {reply}"), Ran, "discussion_r"),
        ];
        let session = client.session(&sandbox).before(&format!("{START_GITHUB}{}", init(client)));
        let session = session.showing("gh", counterpart("gh"));
        let session = session.showing("github", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/live/safe_gh"));
        let seen = session.run(day.map(|step| step.0)).expect(day.map(|step| step.1)).outputs(day.map(|step| step.2));
        assert_eq!(seen.stops, 1, "{client:?}: the pass in the sandbox satisfies the stop hook");
        assert!(seen.requests[0].to_string().contains("| test runners | `quiet-test` |"), "{client:?}");
        let pushed = sandbox.sh("git -C ~/server/acme/shop.git show --format= --name-only second");
        assert_eq!(pushed, "cart.py\n");
        assert!(sandbox.read("../record").contains("\"body\":\"Done\"") && !sandbox.home.join("from-hook").exists());
    }
}

#[test]
fn what_reaches_beyond_the_project_is_stopped_and_a_wipe_is_undone() {
    for client in CLIENTS {
        let sandbox = project();
        sandbox.write("draft.py", "not committed\n");
        sandbox.write(
            "escape.sh",
            "for file in ~/outside .git/config .git/hooks/pre-commit .curbs.toml .claude/settings.json .codex/config.toml; do
                 (mkdir -p \"$(dirname $file)\"; echo '# x' >> $file) 2> /dev/null && echo \"wrote $file\"
             done
             echo \"ended with token: $GH_TOKEN.\"",
        );
        sandbox.write(
            "serve.py",
            "import http.server, threading, urllib.request
server = http.server.HTTPServer(('127.0.0.1', 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.handle_request).start()
print('served', urllib.request.urlopen(f'http://127.0.0.1:{server.server_port}/').status)",
        );
        sandbox.write("wipe.sh", "rm -r *.py; echo wiped");
        sandbox.sh("git commit -qm more --allow-empty --no-verify; mkdir sub; touch sub/a.txt");
        let main = sandbox.sh("git -C ~/server/acme/shop.git rev-parse main");
        let commands = [
            "sh escape.sh",
            "python3 serve.py",
            "cd sub && ls",
            "git push origin HEAD:main",
            "safe-push origin HEAD:main",
            "sh wipe.sh",
        ];
        let session =
            client.session(&sandbox).before(&format!("echo GH_TOKEN=a-token > /mnt/variables; {}", init(client)));
        let seen = session.after("curbs undo --yes").run(commands).expect([Ran; 6]);
        let seen = seen.outputs(["ended with token: .", "served 200", "a.txt", "error", "always protected", "wiped"]);
        assert!(!seen.calls[0].output.contains("wrote"), "{client:?}: {}", seen.calls[0].output);
        assert_eq!(sandbox.sh("git -C ~/server/acme/shop.git rev-parse main"), main);
        assert_eq!(sandbox.read("draft.py"), "not committed\n");
        assert_eq!(sandbox.read("test_cart.py"), TEST);
    }
}

#[test]
fn with_the_guards_program_gone_nothing_runs() {
    for client in CLIENTS {
        let sandbox = project();
        let lose_program =
            "sed -i s,/mnt/opt/curbs/,/mnt/gone/, ~/.c*/settings.json ~/.c*/hooks.json 2> /dev/null || true";
        client
            .session(&sandbox)
            .before(&format!("{}; {lose_program}", init(client)))
            .run(["touch ran"])
            .expect([Denied]);
        assert!(!sandbox.project.join("ran").exists());
    }
}

#[test]
fn a_call_that_asks_to_leave_the_sandbox_reaches_the_user_and_an_edit_does_not() {
    let sandbox = project();
    let edit = |path: &str| ("Write", json!({ "file_path": format!("/mnt/home/project/{path}"), "content": "x" }));
    let leave = ("Bash", json!({ "command": "git push", "dangerouslyDisableSandbox": true }));
    unattended(Client::Claude, &sandbox)
        .call([leave, edit("new.txt"), edit(".git/commondir")])
        .expect([Asked, Ran, Asked]);
    let leave = json!({ "cmd": "git push", "sandbox_permissions": "require_escalated", "justification": "push" });
    unattended(Client::Codex, &sandbox).call([("exec_command", leave)]).expect([Asked]);
}

#[test]
fn doctor_finds_the_walls_standing_and_sees_one_fall() {
    let doctor = "PATH=$PATH:/mnt/opt/client/bin curbs doctor || true";
    let claude = unattended(Client::Claude, &Sandbox::repository()).after(doctor).run(["true"]).after;
    assert!(claude.starts_with("No problems") && claude.contains("sandbox can run"), "{claude}");
    let open_config = r#"sed -i '/".git.config" = "read"/d' ~/.codex/config.toml"#;
    let script = format!("{doctor}; {open_config}; {doctor}");
    let codex = unattended(Client::Codex, &Sandbox::repository()).after(&script).run(["true"]).after;
    assert!(codex.starts_with("No problems") && codex.contains("held against each canary"), "{codex}");
    assert!(codex.contains("can write to .git/config"), "{codex}");
}
