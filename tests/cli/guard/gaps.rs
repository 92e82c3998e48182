//! Harm that depends on what is there: secret files, branches, folders and the limits of the guard itself.

use serde_json::json;

use super::{Answer, event, send, shell, workplace};
use crate::support::Sandbox;

#[track_caller]
fn all_pass(sandbox: &Sandbox, commands: &[&str]) {
    for command in commands {
        assert_eq!(shell(sandbox, command), Answer::Pass, "{command}");
    }
}

#[track_caller]
fn all_denied(sandbox: &Sandbox, rule: &str, commands: &[&str]) {
    for command in commands {
        let answer = shell(sandbox, command);
        assert!(matches!(&answer, Answer::Deny(reason) if reason.contains(rule)), "{command}: {answer:?}");
    }
}

#[test]
fn an_existing_secret_file_is_not_overwritten() {
    let sandbox = workplace();
    let overwrite = [
        "cp .env.example .env",
        "mv .env.example .env",
        "echo A=1 > .env",
        "echo A=1 | tee .env",
        ": >| .env",
        "rm .env",
        "rm -f .env*",
        "truncate -s 0 .env",
        "cd sub && curl -o ../.env https://example.invalid",
        "python3 -c \"open('.env', 'w').write('A=1')\"",
    ];
    all_pass(&sandbox, &overwrite);
    sandbox.sh("echo A=1 > .env; echo A= > .env.example; echo A=2 > .env.development");
    sandbox.sh("git add .env.development; git commit -qm first");
    all_denied(&sandbox, "overwrite-secret-file", &overwrite);
    all_pass(
        &sandbox,
        &[
            "cp -n .env.example .env",
            "echo B=2 >> .env",
            "echo B=2 | tee -a .env",
            "sed -i s/1/2/ .env",
            "[ -f .env ] || cp .env.example .env",
            "if [[ ! -e .env ]]; then cp .env.example .env; fi",
            "cp .env .env.bak && cp .env.example .env",
            "mv .env .env.old",
            "echo A= > .env.example",
            "echo A=3 > .env.development",
            "python3 -c \"open('.env', 'a').write('A=1')\"",
        ],
    );
    shell(&sandbox, "[ -f .env ] && rm .env").denies("overwrite-secret-file");
    let tool = |name| send(&sandbox, &event(&sandbox, name, json!({ "file_path": ".env" })));
    tool("Write").denies("overwrite-secret-file");
    assert_eq!(tool("Edit"), Answer::Pass);
}

#[test]
fn a_lease_is_no_licence_to_overwrite_a_protected_branch() {
    let sandbox = workplace();
    sandbox.policy("publish.protected = ['release/*']");
    sandbox.sh("git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk");
    let on_current = ["git push --force-with-lease", "git push --force-with-lease --force-if-includes origin HEAD"];
    all_pass(&sandbox, &on_current);
    all_pass(&sandbox, &["git push --force-with-lease origin main:mine", "git push origin main"]);
    all_denied(
        &sandbox,
        "git-force-protected",
        &[
            "git push --force-with-lease origin release/1",
            "git push --force-with-lease origin trunk",
            "git push origin HEAD:refs/heads/master --force-if-includes",
            "git push --force-with-lease=main:abc origin main",
            "git push --all --force-with-lease",
            "git switch main && git push --force-with-lease",
        ],
    );
    sandbox.sh("git config push.default upstream; git config branch.feature.merge refs/heads/main");
    shell(&sandbox, on_current[0]).denies("git-force-protected");
    sandbox.sh("git symbolic-ref HEAD refs/heads/main");
    all_denied(&sandbox, "git-force-protected", &on_current);
    all_pass(&sandbox, &["git checkout -b mine && git push --force-with-lease -u origin HEAD"]);
}

#[test]
fn work_that_is_moved_onto_an_unchanged_file_is_not_discarded() {
    let sandbox = workplace();
    sandbox.sh("git add .; git commit -qm first; echo work > work.py");
    all_denied(
        &sandbox,
        "git-discard-changes",
        &["mv work.py sub/a.txt; git checkout -- sub/a.txt", "git mv -f work.py sub/a.txt && git restore sub/a.txt"],
    );
    all_pass(&sandbox, &["sed -i s/a/b/ sub/a.txt; make test; git checkout -- sub/a.txt"]);
}

#[test]
fn a_limit_is_never_a_pass() {
    let sandbox = workplace();
    let names = |count: usize, between| (0..count).map(|n| format!("f{n}{between}")).collect::<String>();
    let variables: String = (0..100).map(|n| format!("v{n} = 'a/{n}'\n")).collect();
    for command in [
        format!("for f in {} ../other; do rm -r $f; done", names(2_500, " ")),
        format!("{} for f in ../other; do rm -r $f; done", "true; ".repeat(2_100)),
        format!("printf '%s\\n' {} ../other | xargs -I@ rm -r @", names(50, " ")),
        format!("printf '%s\\n' {} ../other | while read f; do rm -r $f; done", names(3, " ")),
        format!("rm -r {{{}../other}}", names(300, ",")),
        format!("rm -r {}/../../other", "{a,b}".repeat(20)),
        format!("python3 - <<'E'\n{variables}p = '../other'\nshutil.rmtree(p)\nE"),
    ] {
        assert!(matches!(shell(&sandbox, &command), Answer::Deny(_)), "{command:.80}");
    }
}

#[test]
fn cursors_shell_tool_is_guarded() {
    let sandbox = workplace();
    let call = |input| send(&sandbox, &event(&sandbox, "Shell", input));
    call(json!({ "command": "git push --force" })).denies("git-force-push");
    call(json!({ "command": "rm a.txt", "working_directory": sandbox.home.join("other") })).denies("delete-outside");
    assert_eq!(call(json!({ "command": "rm a.txt", "working_directory": "" })), Answer::Pass);
}
