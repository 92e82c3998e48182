//! safe-push with the newest git and the real git-lfs, against a server that speaks the LFS batch API.

use serde_json::{Value, json};

use super::newest;
use super::suite::network;
use crate::counterpart;
use crate::support::{Reply, Request, Sandbox, Server};

const LFS: &str = "/acme/shop.git/info/lfs";
/// The size of an object that the server has no room for.
const TOO_LARGE: u64 = 777;

fn answer_lfs(request: &Request) -> Option<Reply> {
    let reply = |status, body: Value| {
        Reply::new(status, body.to_string()).header("content-type", "application/vnd.git-lfs+json")
    };
    let offer = |object: &Value| {
        let (oid, size) = (object["oid"].as_str().unwrap(), &object["size"]);
        let href = format!("http://{}{LFS}/upload/{oid}", request.header("host").unwrap());
        match size.as_u64() {
            Some(TOO_LARGE) => json!({ "oid": oid, "size": size, "error": { "code": 422, "message": "over quota" } }),
            _ => json!({ "oid": oid, "size": size, "actions": { "upload": { "href": href } } }),
        }
    };
    Some(match request.path().strip_prefix(LFS)? {
        "/objects/batch" => {
            let asked: Value = serde_json::from_slice(&request.body).unwrap();
            let objects: Vec<_> = asked["objects"].as_array().unwrap().iter().map(offer).collect();
            reply(200, json!({ "transfer": "basic", "objects": objects }))
        }
        path if path.starts_with("/upload/") => Reply::new(200, ""),
        _ => reply(404, json!({ "message": "Not found" })),
    })
}

fn with_lfs() -> (Sandbox, Server) {
    let (sandbox, server) = network::hosted_beside(Some(&newest()), "", "", answer_lfs);
    std::os::unix::fs::symlink(counterpart("git/conda/bin/git-lfs"), sandbox.stubs.join("git-lfs")).unwrap();
    sandbox.policy("orgs = ['127.0.0.1/acme']\npublish.push = true");
    sandbox.sh("git switch -qc topic; git lfs install; git lfs track '*.bin'; git add .; git commit -qm track");
    (sandbox, server)
}

fn uploads(server: &Server) -> Vec<String> {
    let mut bodies: Vec<_> = server.requests().iter().filter(|sent| sent.method == "PUT").map(Request::text).collect();
    bodies.sort();
    bodies.dedup();
    bodies
}

#[test]
fn every_outgoing_lfs_object_is_uploaded_first() {
    let (sandbox, server) = with_lfs();
    sandbox.sh("for text in first second; do echo $text >model.bin; git add .; git commit -qm $text; done
        git config lfs.customtransfer.x.path touch; git config lfs.customtransfer.x.args ~/MARK
        git config lfs.standalonetransferagent x");
    sandbox.run("safe-push --dry-run").expect(0).has("2 LFS objects");
    assert!(uploads(&server).is_empty());
    sandbox.run("safe-push -u").expect(0).has("3 commits, 2 LFS objects").lacks("hook");
    assert_eq!(uploads(&server), ["first\n", "second\n"]);
    assert!(server.requests().last().unwrap().path().ends_with("git-receive-pack"));
    assert!(!sandbox.home.join("MARK").exists());
}

#[test]
fn nothing_is_pushed_unless_its_lfs_objects_can_be() {
    let (sandbox, server) = with_lfs();
    sandbox.sh("git tag start; echo outside >../outside; cp .git/config ../config");
    let object = "$(find .git/lfs/objects -type f)";
    for (before_commit, after_commit, code, reason) in [
        (format!("head -c {TOO_LARGE} /dev/zero >model.bin"), "true".to_owned(), 4, "over quota"),
        ("echo gh'p_'Zq7Lm2Xv9Rt4Kd8Wn3Hs6Jb1Fy5Gc0Pe2Ua7T >model.bin".into(), "true".into(), 3, "model.bin:1"),
        ("true".into(), format!("ln -sf ~/outside {object}"), 4, "missing or damaged"),
        ("true".into(), format!("cp ~/outside {object}"), 4, "missing or damaged"),
        ("true".into(), format!("git config lfs.url {}/other", server.url), 3, "server of its own"),
        (format!("git config -f .lfsconfig lfs.url {}/other", server.url), "true".into(), 3, "server of its own"),
    ] {
        sandbox.sh(&format!(
            "cp ../config .git; git reset -q --hard start; rm -rf .git/lfs/objects; echo weights >model.bin
             {before_commit}; git add .; git commit -qm model; {after_commit}"
        ));
        sandbox.run("safe-push").expect(code).has(reason);
    }
    assert!(uploads(&server).is_empty());
    assert!(
        server.requests().iter().all(|sent| !sent.target.contains("receive-pack") && !sent.target.contains("other"))
    );
}
