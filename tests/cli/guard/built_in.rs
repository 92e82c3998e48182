//! The build script, which parses the built-in policy.

#[allow(dead_code, clippy::print_stdout, reason = "its `main` talks to cargo")]
#[path = "../../../build.rs"]
mod script;

use std::path::Path;

use crate::support::Sandbox;

const POLICIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/policies");

/// What the build makes of a copy of `policies/` after `change`, a shell command, has run in it.
fn generate_after(change: &str) -> Result<script::Generated, String> {
    let sandbox = Sandbox::new();
    sandbox.sh(&format!("cp -R {} policies && cd policies && {change}", curbs::output::words::command([POLICIES])));
    script::generate(&sandbox.project.join("policies"))
}

#[test]
fn a_checkout_with_crlf_builds_the_same_guard() {
    let to_crlf = r#"for f in *.toml guard/*.toml; do awk '{ printf "%s\r\n", $0 }' "$f" > new && mv new "$f"; done"#;
    let code = generate_after(to_crlf).unwrap();
    assert!(code.rules.contains("git-force-push"));
    assert_eq!(code, script::generate(Path::new(POLICIES)).unwrap());
}

#[test]
fn an_empty_or_broken_file_fails_the_build() {
    for (change, complaint) in [
        ("echo '# none' > guard/git.toml", "git.toml: needs at least one [[rules]] entry"),
        ("echo 'rules = []' > guard/git.toml", "git.toml: needs at least one [[rules]] entry"),
        ("echo '[[rule]]' >> guard/git.toml", "and nothing else"),
        ("printf '[[rules]]\\nid = \"a\"\\n' >> guard/git.toml", "rule `a` matches nothing"),
        ("printf '[[programs]]\\nnames = [\"rm\"]\\n' >> guard/programs.toml", "`rm` is listed twice"),
        ("rm guard/*", "at least one file of rules"),
        (": > secret-paths.toml", "secret-paths.toml: is empty"),
        ("echo '[' >> aws-views.toml", "aws-views.toml: TOML parse error"),
    ] {
        let problem = generate_after(change).unwrap_err();
        assert!(problem.contains(complaint), "{problem}");
    }
}
