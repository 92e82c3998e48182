//! curbs-mcp, spoken to in raw JSON-RPC.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Sandbox, bin_dir};

const PATIENCE: Duration = Duration::from_secs(60);

struct Client {
    server: Child,
    answers: BufReader<ChildStdout>,
    /// What each request carries in the current protocol, which has no session.
    meta: Option<Value>,
    last_id: u64,
}

impl Client {
    fn start(sandbox: &Sandbox, meta: Option<Value>) -> Self {
        let mut command = sandbox.command("env").args([bin_dir().join("curbs-mcp")]).0;
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        Self { server, answers, meta, last_id: 0 }
    }

    fn discover(sandbox: &Sandbox) -> Self {
        let meta = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        let mut client = Self::start(sandbox, Some(meta));
        let found = client.request("server/discover", json!({}));
        assert!(found["result"]["supportedVersions"].as_array().unwrap().contains(&json!("2026-07-28")), "{found}");
        client
    }

    fn initialize(sandbox: &Sandbox) -> Self {
        let mut client = Self::start(sandbox, None);
        let about = json!({ "name": "tests", "version": "0" });
        let hello = json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": about });
        assert_eq!(client.request("initialize", hello)["result"]["protocolVersion"], "2025-11-25");
        client.send(json!({ "method": "notifications/initialized" }));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    fn begin(&mut self, method: &str, mut params: Value) {
        self.last_id += 1;
        if let Some(meta) = &self.meta {
            params["_meta"] = meta.clone();
        }
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
    }

    /// The next message must be this request's answer.
    fn request(&mut self, method: &str, params: Value) -> Value {
        self.begin(method, params);
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        let answer: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(answer["id"], self.last_id, "{answer}");
        answer
    }

    /// Whether a call is marked as an error, and its text, which must be all that it holds.
    fn call(&mut self, name: &str, arguments: Value) -> (bool, String) {
        let result = &self.request("tools/call", json!({ "name": name, "arguments": arguments }))["result"];
        let [block] = &result["content"].as_array().unwrap()[..] else { panic!("{result}") };
        assert!(block["type"] == "text" && result.get("structuredContent").is_none(), "{result}");
        (result["isError"] == true, block["text"].as_str().unwrap().into())
    }

    /// Begins a call whose git waits on a silent server, and gives the server's end of that connection.
    fn begin_stuck_call(&mut self, sandbox: &Sandbox) -> TcpStream {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let org = format!("{}/acme", listener.local_addr().unwrap());
        sandbox.policy(&format!("orgs = ['{org}']"));
        let args = ["ls-remote", &format!("http://{org}/shop.git")];
        self.begin("tools/call", json!({ "name": "safe-git", "arguments": { "args": args } }));
        listener.set_nonblocking(true).unwrap();
        let started = Instant::now();
        loop {
            if let Ok((connection, _)) = listener.accept() {
                return connection;
            }
            assert!(started.elapsed() < PATIENCE, "git never connected");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Waiting closes the server's stdin.
        self.server.wait().unwrap();
    }
}

#[track_caller]
fn assert_git_ends(mut connection: TcpStream) {
    connection.set_nonblocking(false).unwrap();
    connection.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    connection.read_to_end(&mut Vec::new()).expect("git is still waiting");
}

#[test]
fn after_either_handshake_a_call_prints_what_the_command_prints() {
    let sandbox = Sandbox::repository();
    sandbox.write("new.txt", "");
    for open in [Client::discover, Client::initialize] {
        let mut client = open(&sandbox);
        assert_eq!(
            client.call("safe-git", json!({ "args": ["status"] })),
            (false, sandbox.run("safe-git status").stdout)
        );
        assert!(client.server.wait().unwrap().success());
    }
    sandbox.run("curbs-mcp").expect(0);
}

#[test]
fn the_tool_list_is_short_and_true_and_has_nothing_that_runs_the_projects_code() {
    let sandbox = Sandbox::repository();
    let mut client = Client::discover(&sandbox);
    let tools = &client.request("tools/list", json!({}))["result"]["tools"];
    let hints = tools.as_array().unwrap().iter().map(|tool| (tool["name"].as_str().unwrap(), &tool["annotations"]));
    let mut expected = json!({
        "safe-git": { "readOnlyHint": false, "destructiveHint": false },
        "safe-gh": { "readOnlyHint": false, "destructiveHint": true },
        "safe-push": { "readOnlyHint": false, "destructiveHint": true },
        "fetch-ci": { "readOnlyHint": true },
    });
    if cfg!(feature = "aws") {
        expected["safe-aws"] = json!({ "readOnlyHint": true });
    }
    assert_eq!(hints.map(|(name, hints)| (name, hints.clone())).collect::<Value>(), expected);
    // This JSON takes about four bytes for each o200k token, so the list stays under 500.
    assert!(tools.to_string().len() < 1800, "{tools}");
    for name in ["quiet-test", "quiet-lint", "curbs", "curbs-mcp", "./safe-git"] {
        assert_eq!(client.request("tools/call", json!({ "name": name }))["error"]["code"], -32602, "{name}");
    }
}

#[test]
fn a_refusal_and_bad_arguments_are_errors_that_the_model_can_read() {
    let sandbox = Sandbox::repository();
    let mut client = Client::discover(&sandbox);
    for (name, arguments, piece) in [
        ("safe-git", json!({ "args": ["log", "--output=x"] }), "[safe-git exited with status 3]"),
        ("safe-push", json!({}), "publish.push"),
        ("safe-git", json!({ "args": "status" }), "give `args`, a list of strings"),
        ("safe-git", json!({ "args": ["log", 3] }), "give `args`, a list of strings"),
        ("safe-git", json!({ "args": ["status"], "cwd": "/" }), "unknown field `cwd`"),
        ("safe-git", json!({ "args": ["a\0b"] }), "nul byte"),
    ] {
        let (is_error, text) = client.call(name, arguments);
        assert!(is_error && text.contains(piece), "{text}");
    }
    let (is_error, text) = client.call("safe-git", json!({ "args": ["grep", "absent"] }));
    assert!(!is_error && text.contains("status 1"), "a plain no is an answer: {text}");
}

#[test]
fn a_tool_call_meets_no_shell_and_no_planted_wrapper() {
    let sandbox = Sandbox::repository();
    sandbox.stub("safe-git", "touch ran");
    let mut client = Client::discover(&sandbox);
    assert!(client.call("safe-git", json!({ "args": ["log"] })).1.contains("first"));
    for word in ["$(touch ran)", "; touch ran", ">ran"] {
        client.call("safe-git", json!({ "args": ["log", "--", word] }));
    }
    assert!(!sandbox.project.join("ran").exists());
}

#[test]
fn a_long_result_is_cut_at_a_line_and_says_how_much_is_missing() {
    let sandbox = Sandbox::repository();
    sandbox.sh("seq 100000 > long.txt; git add .; git commit -qm long");
    let args = ["show", "HEAD:long.txt", "--budget", "0"];
    let (is_error, text) = Client::discover(&sandbox).call("safe-git", json!({ "args": args }));
    let (shown, notice) = text.split_once('[').unwrap();
    let whole = sandbox.read("long.txt");
    assert!(!is_error && text.len() < 45_000 && shown.ends_with('\n') && whole.starts_with(shown));
    assert!(notice.starts_with(&format!("{} bytes not shown", whole.len() - shown.len())), "{notice}");
}

#[test]
fn a_cancelled_call_ends_its_command_and_gets_no_answer() {
    let sandbox = Sandbox::repository();
    for open in [Client::discover, Client::initialize] {
        let mut client = open(&sandbox);
        let connection = client.begin_stuck_call(&sandbox);
        let stuck = client.last_id;
        assert!(!client.call("safe-git", json!({ "args": ["status"] })).0, "calls do not wait for each other");
        client.send(json!({ "method": "notifications/cancelled", "params": { "requestId": stuck } }));
        assert_git_ends(connection);
        assert!(!client.call("safe-git", json!({ "args": ["status"] })).0);
    }
}

#[test]
fn sigterm_ends_every_command_and_then_the_server() {
    let sandbox = Sandbox::repository();
    let mut client = Client::discover(&sandbox);
    let connections = [client.begin_stuck_call(&sandbox), client.begin_stuck_call(&sandbox)];
    // With stdin open, only the signal can end it.
    let _stdin = client.server.stdin.take();
    kill_process(Pid::from_child(&client.server), Signal::TERM).unwrap();
    connections.into_iter().for_each(assert_git_ends);
    assert_eq!(client.server.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn a_closed_stdin_ends_the_command_and_the_server() {
    let sandbox = Sandbox::repository();
    let mut client = Client::discover(&sandbox);
    let connection = client.begin_stuck_call(&sandbox);
    drop(client.server.stdin.take());
    assert_git_ends(connection);
    assert!(client.server.wait().unwrap().success());
}
