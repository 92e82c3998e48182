//! `ls-remote`, `fetch` and `clone`, against `git http-backend` on loopback.

use std::io::{Seek, Write};
use std::process::Command;

use super::{Git, contents, sandbox};
use crate::support::{Reply, Request, Sandbox, Server};

/// `tester:open` in base64.
const CREDENTIALS: &str = "Basic dGVzdGVyOm9wZW4=";

/// A project cloned from `acme/shop` on a server that needs the user's credentials. `../work` pushes to it.
pub fn hosted(git: Git, init: &str, clone: &str) -> (Sandbox, Server) {
    hosted_beside(git, init, clone, |_| None)
}

/// As [`hosted`], on a server where `other` may answer in git's place.
pub fn hosted_beside(git: Git, init: &str, clone: &str, other: fn(&Request) -> Option<Reply>) -> (Sandbox, Server) {
    let sandbox = sandbox(git);
    let (program, root) = (git.unwrap_or("git".as_ref()).to_owned(), sandbox.home.join("served"));
    let server = Server::start(move |request| {
        if request.header("authorization") != Some(CREDENTIALS) {
            return Reply::new(401, "").header("www-authenticate", "Basic realm=git");
        } else if let Some(reply) = other(request) {
            return reply;
        } else if request.path().starts_with("/acme/moved") {
            return Reply::new(302, "").header("location", request.target.replace("acme/moved", "acme-evil/shop"));
        }
        let mut body = tempfile::tempfile().unwrap();
        body.write_all(&request.body).and_then(|()| body.rewind()).unwrap();
        let mut backend = Command::new(&program);
        backend.arg("http-backend").stdin(body).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        backend.env("GIT_PROJECT_ROOT", &root).env("GIT_HTTP_EXPORT_ALL", "1").env("REQUEST_METHOD", &request.method);
        backend.env("PATH_INFO", request.path()).env("QUERY_STRING", request.target.split('?').nth(1).unwrap_or(""));
        backend.env("GIT_CONFIG_NOSYSTEM", "1");
        // Only a known user may push.
        backend.env("REMOTE_USER", "tester");
        for (variable, header) in [
            ("CONTENT_TYPE", "content-type"),
            ("GIT_PROTOCOL", "git-protocol"),
            ("HTTP_CONTENT_ENCODING", "content-encoding"),
        ] {
            backend.envs(request.header(header).map(|value| (variable, value)));
        }
        let output = backend.output().unwrap().stdout;
        let (head, body) = output.split_at(output.windows(4).position(|gap| gap == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8_lossy(head);
        let field = |name: &str| head.lines().find_map(|line| line.strip_prefix(name));
        let status = field("Status: ").map_or(200, |status| status[..3].parse().unwrap());
        Reply::new(status, body).header("content-type", field("Content-Type: ").unwrap_or("text/plain"))
    });
    let (url, host) = (&server.url, server.url.trim_start_matches("http://"));
    sandbox.sh(&format!(
        "git config --global credential.helper '!f() {{ echo username=tester; echo password=open; }}; f'
         git config --global url.{url}/.insteadOf https://{host}/
         git init -q {init} ../work; cd ../work; echo '* filter=x' >.gitattributes; git add .; git commit -qm one
         git commit -q --allow-empty -m two; git tag v1; git branch gone
         for owner in acme acme-evil; do git clone -q --bare . ../served/$owner/shop.git; done
         git -C ../served/acme/shop.git config uploadpack.allowFilter true; git remote add origin ../served/acme/shop.git
         git clone -q {clone} {url}/acme/shop.git ../project"
    ));
    sandbox.policy(&format!("orgs = ['{host}/acme']\nroots = ['~/src']"));
    (sandbox, server)
}

const PUSH: &str = "cd ../work; echo more >more; git add more; git commit -qm three; git tag -f v1; git tag -a v2 -m v2
    git push -qf origin main main:feature :gone v1 v2";

pub fn fetch_moves_only_tracking_refs_and_new_tags(git: Git) {
    let (sandbox, server) = hosted(git, "", "");
    sandbox.sh(PUSH);
    sandbox.sh(
        "mark='touch $HOME/MARK'; printf '#!/bin/sh\\n%s\\n' \"$mark\" >.git/hooks/reference-transaction; chmod +x .git/hooks/*
         git config credential.helper \"!$mark\"; git config http.extraHeader 'X-Planted: yes'; git config http.proxy 127.0.0.1:1
         git config --add remote.origin.fetch '+refs/heads/*:refs/heads/*'; git config fetch.prune true
         git config hook.h.event reference-transaction; git config hook.h.command \"$mark\"",
    );
    let (before, old_tag) = (contents(&sandbox.project), sandbox.sh("git rev-parse v1 main"));

    sandbox.run("safe-git fetch").expect(0).has("3 updated").has("origin/feature").has("tag v2");
    let after = contents(&sandbox.project);
    for path in after.keys().chain(before.keys()).filter(|path| before.get(*path) != after.get(*path)) {
        let may_change = ["objects", "refs/remotes/origin", "logs/refs/remotes/origin", "refs/tags/v2"];
        assert!(may_change.iter().any(|part| path.starts_with(sandbox.project.join(".git").join(part))), "{path:?}");
    }
    assert_eq!(sandbox.sh("git rev-parse origin/main v2"), sandbox.sh("git -C ../work rev-parse main v2"));
    sandbox.run("safe-git fetch --tags origin main").expect(0).has("up to date");
    sandbox.run("safe-git fetch --all --prune").expect(0).has("origin/gone pruned");
    assert_eq!(sandbox.sh("git fsck --no-dangling; git rev-parse v1 main"), old_tag);
    sandbox.run("safe-git ls-remote --heads origin feature").expect(0).has("refs/heads/feature").lacks("main");
    sandbox.run("safe-git fetch origin main:main").expect(3);
    assert!(!sandbox.home.join("MARK").exists());
    assert!(server.requests().iter().all(|request| request.header("x-planted").is_none()));
}

pub fn fetch_keeps_the_layout(git: Git) {
    for (init, clone) in [("--object-format=sha256", ""), ("", "--depth 1"), ("", "--filter=blob:none")] {
        let (sandbox, _server) = hosted(git, init, clone);
        sandbox.sh(PUSH);
        let commits = |sandbox: &Sandbox| sandbox.sh("git rev-list --count origin/main").trim().parse::<u32>().unwrap();
        let before = commits(&sandbox);
        sandbox.run("safe-git fetch").expect(0).has("origin/main");
        assert_eq!(commits(&sandbox), before + 1, "{init} {clone}");
        sandbox.sh("git fsck");
    }
}

pub fn clone_goes_into_a_root_and_runs_nothing(git: Git) {
    let (sandbox, _server) = hosted(git, "", "");
    sandbox.sh("mkdir ~/hooks; printf '#!/bin/sh\\ntouch $HOME/MARK\\n' >~/hooks/post-checkout; chmod +x ~/hooks/*
         git config --global core.hooksPath ~/hooks; git config --global filter.x.smudge 'touch $HOME/MARK'");
    sandbox.run("safe-git clone acme/shop").expect(0).has("src/shop").has("filters were not run");
    assert_eq!(sandbox.read("../src/shop/.gitattributes"), "* filter=x\n");
    sandbox.run("safe-git -C ../src/shop status").expect(0).has("up to date with origin/main\nclean");
    assert!(!sandbox.home.join("MARK").exists());
    sandbox.run("safe-git clone acme/shop").expect(2).has("already exists");
    for folder in ["here", "../src/.claude", "../src/shop/inner", "../src/../elsewhere"] {
        sandbox.run(&format!("safe-git clone acme/shop {folder}")).expect(3);
    }
}
