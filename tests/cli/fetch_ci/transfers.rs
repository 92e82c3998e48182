//! Downloads that go wrong, proxies, and waiting that is cut short.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use super::mock::*;
use crate::support::{Reply, Server};

/// A server that promises more than it sends. It then hangs up or, with `stalls`, falls silent.
fn cut_short(stalls: bool) -> Reply {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let location = format!("http://{}/log", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut open = Vec::new();
        for mut stream in listener.incoming().flatten() {
            assert!(stream.read(&mut [0; 4096]).unwrap() > 0);
            stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 9999\r\n\r\nthe start\n").unwrap();
            open.extend(stalls.then_some(stream));
        }
    });
    Reply::new(302, "").header("location", location)
}

#[test]
fn a_download_that_breaks_off_leaves_the_saved_log_alone() {
    let mock = Mock::github();
    mock.fetch("").expect(0);
    mock.reply("/actions/jobs/201/logs", cut_short(false));
    mock.fetch("").expect(0).has("the download broke off");
    assert_eq!(mock.sandbox.sh("ls .curbs/ci"), "job-201.log\nlast.json\n");
    mock.fetch("log 201").expect(0).has("assert 4 == 5").lacks("the start");
}

#[test]
fn after_one_stalled_download_no_other_is_tried() {
    let mock = Mock::github();
    mock.jobs(20, &[job(201, "test", "failure"), job(202, "docs", "failure")]);
    mock.reply("/actions/jobs/201/logs", cut_short(true));
    mock.fetch("").expect(0).has("FAIL").has("log of docs: not tried, since another download has stalled");
    assert_eq!(mock.asked("/jobs/202/logs"), 0);
}

#[test]
fn a_green_jobs_log_can_be_read() {
    let mock = Mock::github();
    mock.json("/actions/jobs/200", job(200, "lint", "success"));
    mock.log(200, "all files are clean");
    mock.fetch("log 200").expect(4).has("fetch-ci --job");
    mock.fetch("--job 200").expect(0).has("PASS").has("1 job passed (lint)").has("its log: fetch-ci log 200");
    mock.fetch("log 200").expect(0).has("all files are clean");
}

#[test]
fn a_log_in_utf16_keeps_its_markers() {
    let mock = Mock::github();
    let log: Vec<u8> = actions_log("", PYTEST).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plain = mock.fetch("").expect(0).stdout;
    mock.blob("/actions/jobs/201/logs", Reply::new(200, log));
    assert_eq!(mock.fetch("").expect(0).stdout, plain);
}

#[test]
fn proxies_are_chosen_in_curls_order_and_never_bypassed() {
    let mock = Mock::github();
    let proxy = Server::start(|_| refusal(403, "not through here"));
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let command = || mock.command("--run 20").env("all_proxy", format!("socks5h://{closed}"));
    command().env("http_proxy", &proxy.url).run().expect(4);
    assert_eq!(proxy.requests().len(), 1);
    command().env("https_proxy", &proxy.url).run().expect(4).has("cannot reach");
    command().env("http_proxy", "gopher://user:hunter2@host").run().expect(4).has("http_proxy is not").lacks("hunter2");
    assert_eq!((proxy.requests().len(), mock.requests()), (1, 0));
    command().env("http_proxy", &proxy.url).env("NO_PROXY", "example.test, 127.0.0.1").run().expect(0);
}

fn failing_while_running() -> Mock {
    let mock = Mock::github();
    mock.runs(&[mock.run(20, "in_progress")]);
    mock.jobs(20, &[job(201, "test", "failure"), job(202, "e2e", "in_progress")]);
    mock
}

#[test]
fn fail_fast_stops_waiting_at_the_first_failed_job() {
    let mock = failing_while_running();
    let jobs = |first| Reply::json(200, &json!({ "jobs": [job(201, "test", first), job(202, "e2e", "in_progress")] }));
    mock.replies("/actions/runs/20/jobs", vec![jobs("in_progress"), jobs("failure")]);
    mock.fetch("--wait --fail-fast").expect(5).has("1 of 2 jobs failed so far").has("assert 4 == 5");
    assert_eq!(mock.asked("/runs/20/jobs"), 2);
    mock.fetch("--fail-fast").expect(2);
}

#[test]
fn told_to_stop_it_gives_the_state_so_far() {
    let mock = failing_while_running();
    let child = mock.command("--wait").0.stdout(Stdio::piped()).spawn().unwrap();
    while mock.asked("/runs/20/jobs") < 2 {
        std::thread::sleep(Duration::from_millis(50));
    }
    mock.sandbox.sh(&format!("kill -TERM {}", child.id()));
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(5), "{said}");
    for part in ["RUNNING acme/shop main", "1 of 2 jobs failed so far", "step: Run the tests", "unfinished: e2e"] {
        assert!(said.contains(part), "{said}");
    }
}
