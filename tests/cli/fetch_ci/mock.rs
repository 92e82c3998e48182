//! A clone of acme/shop, an API that answers for it, and a second origin for downloads.
//!
//! The clone has two commits on `main`: a green one, and a red one that breaks `src/cart.py`.

use std::io::Write;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::{Outcome, Reply, Request, Run, Sandbox, Server};

pub const TOKEN: &str = "mock-credential";
pub const SIGNATURE: &str = "c2lnbmVk";
pub const PYTEST: &str = "\
tests/test_cart.py .F
_____________ test_total _____________
>       assert total([2, 3]) == 5
E       assert 4 == 5
src/cart.py:2: AssertionError
FAILED tests/test_cart.py::test_total - assert 4 == 5
1 failed, 1 passed in 0.03s";

/// A path with any query pairs that a request must have, and the replies to give in turn.
type Routes = Arc<Mutex<Vec<(String, Vec<Reply>)>>>;

pub struct Mock {
    pub sandbox: Sandbox,
    pub api: Server,
    pub blobs: Server,
    pub green: String,
    pub red: String,
    base: &'static str,
    routes: Routes,
    files: Routes,
    exchanges: Arc<Mutex<Vec<Value>>>,
}

impl Mock {
    /// Run 20 failed in job 201, `test`. Run 10 before it passed.
    pub fn github() -> Self {
        let mock = Self::start("https://github.com/acme/shop.git", "/repos/acme/shop");
        let (red, green) = (mock.run(20, "failure"), with(mock.run(10, "success"), json!({ "head_sha": mock.green })));
        mock.json("", json!({ "default_branch": "main" }));
        mock.json("/pulls", json!([]));
        mock.runs(&[red, green]);
        mock.jobs(20, &[job(200, "lint", "success"), job(201, "test", "failure")]);
        mock.jobs(10, &[job(101, "test", "success")]);
        mock.log(201, PYTEST);
        mock.annotate(201, "Process completed with exit code 1.");
        mock.json("/actions/runs/20/artifacts", json!({ "total_count": 0, "artifacts": [] }));
        mock.json(&format!("/commits/{}/check-runs", mock.red), json!({ "total_count": 0, "check_runs": [] }));
        mock.json(&format!("/commits/{}/status", mock.red), json!({ "state": "pending", "statuses": [] }));
        mock
    }

    /// Pipeline 20 failed in job 201, `test`. Pipeline 10 before it passed.
    pub fn gitlab() -> Self {
        let mock = Self::start("git@gitlab.com:acme/shop.git", "/api/v4/projects/acme%2Fshop");
        let green = with(mock.pipeline(10, "success"), json!({ "sha": mock.green }));
        mock.json("", json!({ "default_branch": "main" }));
        mock.json("/merge_requests", json!([]));
        mock.json("/pipelines", json!([mock.pipeline(20, "failed"), green]));
        mock.json("/pipelines/20", mock.pipeline(20, "failed"));
        mock.json("/pipelines/20/jobs", json!([lab_job(200, "lint", "success"), lab_job(201, "test", "failed")]));
        mock.json("/pipelines/10/jobs", json!([lab_job(101, "test", "success")]));
        mock.json("/pipelines/20/bridges", json!([]));
        mock.json("/pipelines/20/test_report", json!({ "test_suites": [] }));
        mock.reply("/jobs/201/trace", Reply::new(200, trace(PYTEST)));
        mock
    }

    fn start(remote: &str, base: &'static str) -> Self {
        let sandbox = Sandbox::new();
        let commits = sandbox.sh(&format!(
            "git init -q; git remote add origin {remote}; mkdir src; echo shop > README.md
             printf 'def total(prices):\\n    return sum(prices)\\n' > src/cart.py
             git add .; git commit -qm 'Add the cart'; echo more >> README.md
             printf 'def total(prices):\\n    return sum(prices) - 1\\n' > src/cart.py
             git commit -qam 'Give a discount'; git rev-list HEAD"
        ));
        // A real gh on the machine must not be asked for a login.
        sandbox.stub("gh", "exit 1");
        let (routes, files, exchanges): (Routes, Routes, Arc<Mutex<Vec<Value>>>) = Default::default();
        let (known, stored, seen) = (routes.clone(), files.clone(), exchanges.clone());
        let api = Server::start(move |request| {
            let reply = answer(&known, request);
            let body = serde_json::from_slice::<Value>(&reply.body).ok();
            seen.lock().unwrap().push(json!({ "target": request.target, "status": reply.status, "body": body }));
            reply
        });
        let blobs = Server::start(move |request| match has_token(request) {
            true => Reply::new(400, "<Error><Code>InvalidAuthenticationInfo</Code></Error>"),
            false => answer(&stored, request),
        });
        let (red, green) = commits.trim().split_once('\n').unwrap();
        Self { sandbox, api, blobs, green: green.into(), red: red.into(), base, routes, files, exchanges }
    }

    /// Both APIs are pointed at the mock, so that nothing can go to a public host.
    pub fn prepare(&self, run: Run) -> Run {
        let run = run.env("GITHUB_API_URL", &self.api.url).env("CI_API_V4_URL", format!("{}/api/v4", self.api.url));
        run.env("GH_TOKEN", TOKEN).env("GITLAB_TOKEN", TOKEN)
    }

    pub fn command(&self, arguments: &str) -> Run {
        self.prepare(self.sandbox.command(&format!("fetch-ci {arguments}")))
    }

    pub fn fetch(&self, arguments: &str) -> Outcome {
        self.command(arguments).run()
    }

    pub fn requests(&self) -> usize {
        self.api.requests().len() + self.blobs.requests().len()
    }

    pub fn asked(&self, part: &str) -> usize {
        self.api.requests().iter().filter(|request| request.target.contains(part)).count()
    }

    /// Gives the replies in turn, and then the last for ever. A later route outranks an earlier one.
    /// The route is below the repository, unless it starts with `//`.
    pub fn replies(&self, route: &str, replies: Vec<Reply>) {
        let route = route.strip_prefix("//").map_or(format!("{}{route}", self.base), |path| format!("/{path}"));
        self.routes.lock().unwrap().push((route, replies));
    }

    pub fn reply(&self, route: &str, reply: Reply) {
        self.replies(route, vec![reply]);
    }

    pub fn json(&self, route: &str, body: Value) {
        self.reply(route, Reply::json(200, &body));
    }

    pub fn refuse(&self, route: &str, status: u16, message: &str) {
        self.reply(route, refusal(status, message));
    }

    /// Redirects to a signed URL on the other origin.
    pub fn blob(&self, route: &str, reply: Reply) {
        self.files.lock().unwrap().push((route.to_owned(), vec![reply]));
        self.reply(route, Reply::new(302, "").header("location", format!("{}{route}?sig={SIGNATURE}", self.blobs.url)));
    }

    /// A run of the red commit. A conclusion of `in_progress` makes it unfinished.
    pub fn run(&self, id: u64, conclusion: &str) -> Value {
        let repository = json!({ "id": 1, "full_name": "acme/shop" });
        with(
            progress(conclusion),
            json!({
                "id": id, "name": "CI", "path": ".github/workflows/ci.yml", "workflow_id": 5, "event": "push",
                "head_sha": self.red, "head_branch": "main", "head_commit": { "message": "Give a discount\n\nBody" },
                "repository": repository, "head_repository": repository, "pull_requests": [], "run_attempt": 1,
                "created_at": format!("2026-01-02T09:{id}:00Z"),
                "html_url": format!("https://github.com/acme/shop/actions/runs/{id}"),
            }),
        )
    }

    pub fn runs(&self, runs: &[Value]) {
        runs.iter().for_each(|run| self.json(&format!("/actions/runs/{}", run["id"]), run.clone()));
        for route in ["/actions/runs", "/actions/workflows/5/runs"] {
            self.json(route, json!({ "total_count": runs.len(), "workflow_runs": runs }));
        }
    }

    /// In pages of 100, linked as GitHub does: by the repository's id.
    pub fn jobs(&self, run: u64, jobs: &[Value]) {
        let by_id = |page: usize| format!("/repositories/1/actions/runs/{run}/jobs?page={page}");
        for page in 1..=jobs.len().div_ceil(100).max(1) {
            let listed: Vec<_> = jobs.iter().skip((page - 1) * 100).take(100).collect();
            let mut reply = Reply::json(200, &json!({ "total_count": jobs.len(), "jobs": listed }));
            if page * 100 < jobs.len() {
                reply = reply.header("link", format!("<{}{}>; rel=\"next\"", self.api.url, by_id(page + 1)));
            }
            let route =
                if page == 1 { format!("/actions/runs/{run}/jobs?filter=all") } else { format!("/{}", by_id(page)) };
            self.reply(&route, reply);
        }
    }

    /// A job's log, in which the failing step printed `output`.
    pub fn log(&self, job: u64, output: &str) {
        self.blob(&format!("/actions/jobs/{job}/logs"), Reply::new(200, actions_log("", output)));
    }

    pub fn annotate(&self, job: u64, message: &str) {
        let annotation =
            json!({ "path": ".github", "start_line": 1, "annotation_level": "failure", "message": message });
        self.json(&format!("/check-runs/{job}/annotations"), json!([annotation]));
    }

    pub fn artifact(&self, bytes: Vec<u8>) {
        let artifact = json!({ "id": 7, "name": "test-results", "size_in_bytes": bytes.len(), "expired": false });
        self.json("/actions/runs/20/artifacts", json!({ "total_count": 1, "artifacts": [artifact] }));
        self.blob("/actions/artifacts/7/zip", Reply::new(200, bytes));
    }

    pub fn pull(&self, branch: &str) -> Value {
        json!({
            "number": 7, "html_url": "https://github.com/acme/shop/pull/7",
            "head": { "ref": branch, "sha": self.red }, "base": { "ref": "main", "sha": self.green },
        })
    }

    pub fn pipeline(&self, id: u64, status: &str) -> Value {
        json!({
            "id": id, "project_id": 1, "sha": self.red, "ref": "main", "status": status,
            "created_at": format!("2026-01-02T09:{id}:00.000Z"),
            "web_url": format!("https://gitlab.com/acme/shop/-/pipelines/{id}"),
        })
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        assert!(self.api.requests().iter().all(|request| request.method == "GET"));
        assert!(!self.blobs.requests().iter().any(has_token), "a token went to the other origin");
        if self.base.starts_with("/repos") {
            super::check_against_description(&self.exchanges.lock().unwrap());
            return;
        }
        for exchange in self.exchanges.lock().unwrap().iter() {
            let (target, status) = (exchange["target"].as_str().unwrap(), exchange["status"].as_u64().unwrap());
            assert_eq!(super::gitlab_api::faults(target, status, &exchange["body"]), [""; 0], "{target}");
        }
    }
}

fn answer(routes: &Routes, request: &Request) -> Reply {
    let pairs: Vec<_> = request.target.split(['?', '&']).collect();
    let fits =
        |route: &str| route.split('?').next() == Some(pairs[0]) && route.split(['?', '&']).all(|p| pairs.contains(&p));
    match routes.lock().unwrap().iter_mut().rfind(|(route, _)| fits(route)) {
        Some((_, replies)) if replies.len() > 1 => replies.remove(0),
        Some((_, replies)) => replies[0].clone(),
        None => refusal(404, "Not Found"),
    }
}

pub fn has_token(request: &Request) -> bool {
    request.headers.iter().any(|(_, value)| value.contains(TOKEN))
}

pub fn refusal(status: u16, message: &str) -> Reply {
    Reply::json(status, &json!({ "message": message, "status": status.to_string() }))
}

pub fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

fn progress(conclusion: &str) -> Value {
    match conclusion {
        "in_progress" | "waiting" => json!({ "status": conclusion, "conclusion": null }),
        _ => json!({ "status": "completed", "conclusion": conclusion }),
    }
}

/// Its one step of note ran from second 10 to second 22.
pub fn job(id: u64, name: &str, conclusion: &str) -> Value {
    let times = json!({ "started_at": "2026-01-02T10:00:10Z", "completed_at": "2026-01-02T10:00:22Z" });
    let common = with(progress(conclusion), times);
    let step = with(common.clone(), json!({ "number": 3, "name": "Run the tests" }));
    let own = json!({
        "id": id, "run_id": 20, "run_attempt": 1, "name": name, "steps": [step],
        "check_run_url": format!("https://api.github.com/repos/acme/shop/check-runs/{id}"),
        "html_url": format!("https://github.com/acme/shop/actions/runs/20/job/{id}"),
    });
    with(common, own)
}

pub fn lab_job(id: u64, name: &str, status: &str) -> Value {
    let reason = (status == "failed").then_some("script_failure");
    json!({
        "id": id, "name": name, "status": status, "allow_failure": false, "failure_reason": reason, "pipeline": { "id": 20 },
        "started_at": "2026-01-02T10:00:10.000Z", "finished_at": "2026-01-02T10:00:22.000Z",
    })
}

/// `earlier` is printed by the checkout, and `output` by the failing step.
pub fn actions_log(earlier: &str, output: &str) -> String {
    let parts = [
        ("01", format!("##[group]Run actions/checkout@v4\n##[endgroup]\n{earlier}")),
        (
            "10",
            format!(
                "##[group]Run pytest -q\n\x1b[36;1mpytest -q\x1b[0m\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n{output}"
            ),
        ),
        ("22", "##[error]Process completed with exit code 1.\nPost job cleanup.\nCleaning up orphan processes".into()),
    ];
    let lines = parts.iter().flat_map(|(second, text)| text.lines().map(move |line| (second, line)));
    lines.fold("\u{feff}".into(), |log, (second, line)| log + &format!("2026-01-02T10:00:{second}.0000000Z {line}\n"))
}

pub fn trace(output: &str) -> String {
    format!(
        "section_start:1:step_script\r\x1b[0KExecuting \"step_script\" stage of the job script\n\x1b[32;1m$ pytest -q\x1b[0;m\n{output}\n\
         section_end:2:step_script\r\x1b[0Ksection_start:2:cleanup_file_variables\r\x1b[0KCleaning up project directory and file based variables\n\
         section_end:3:cleanup_file_variables\r\x1b[0K\x1b[31;1mERROR: Job failed: exit code 1\n"
    )
}

pub fn junit(message: &str) -> String {
    format!(
        r#"<testsuite><testcase classname="cart" name="test_total"><failure message="{message}"/></testcase>
           <testcase classname="cart" name="test_empty"/></testsuite>"#
    )
}

pub fn zip(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(
            name,
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(&contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
