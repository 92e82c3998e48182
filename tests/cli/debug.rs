//! `CURBS_DEBUG=1`, for programs. Requests are tested with the commands that make them.

use crate::support::Sandbox;

#[test]
fn each_program_is_named_on_stderr_and_the_answer_is_unchanged() {
    let sandbox = Sandbox::repository();
    let plain = sandbox.run("safe-git log -1").expect(0).lacks("debug:");
    let traced = sandbox.command("safe-git log -1").env("CURBS_DEBUG", "1").run().expect(0);
    assert_eq!(traced.stdout, plain.stdout);
    let is_the_log = |line: &str| line.starts_with("debug: run /") && line.contains(" log ");
    assert!(traced.stderr.lines().any(is_the_log), "{}", traced.stderr);
    sandbox.command("safe-git log -1").env("CURBS_DEBUG", "0").run().expect(0).lacks("debug:");
}

#[test]
fn arguments_are_redacted_and_stay_on_one_line() {
    let sandbox = Sandbox::repository();
    sandbox.policy("[[secrets.patterns]]\nname = 'ours'\nkeywords = ['acme_']\nregex = 'acme_\\w+'");
    let search = format!("--grep=ghp_{} acme_private\n::error::x", "a1".repeat(18));
    let traced = sandbox.command("safe-git log").args([search]).env("CURBS_DEBUG", "1").run();
    traced.has("[redacted] [redacted] ::error::x").lacks("a1a1").lacks("acme_private");
}
