//! What all commands have in common: exit codes, policy layers, scope and the writer.

use crate::support::{Sandbox, bin_dir};

fn programs() -> impl Iterator<Item = &'static str> {
    curbs::commands::all().filter(|row| row.is_built).map(|row| row.name)
}

/// One harmless call of each program that loads the policy.
fn calls() -> impl Iterator<Item = &'static str> {
    let calls = [
        "safe-git status",
        "safe-aws sts get-caller-identity",
        "quiet-test",
        "quiet-lint",
        "fetch-ci excerpt -",
        "curbs note list",
    ];
    calls.into_iter().filter(|call| programs().any(|name| call.starts_with(name)))
}

#[test]
fn every_command_has_help_and_a_version() {
    let sandbox = Sandbox::new();
    for name in programs() {
        sandbox.run(&format!("{name} --help")).expect(0).has("Examples:");
        assert_eq!(
            sandbox.run(&format!("{name} --version")).expect(0).stdout,
            format!("{name} {}\n", env!("CARGO_PKG_VERSION"))
        );
    }
}

#[test]
fn a_missing_subcommand_shows_the_help() {
    for (name, about) in [("curbs", "Generate, install"), ("safe-git", "Read-only git")] {
        assert!(Sandbox::new().run(name).expect(2).stderr.starts_with(about));
    }
}

#[test]
fn a_bad_budget_is_a_usage_error() {
    for call in calls() {
        for budget in ["lots", "-1"] {
            Sandbox::repository().run(&format!("{call} --budget {budget}")).expect(2).has("a number of bytes");
        }
    }
}

#[test]
fn the_last_budget_counts() {
    for call in ["safe-git status", "fetch-ci excerpt README.md", "curbs brief"] {
        let run = Sandbox::repository().run(&format!("{call} --json --budget 1 --json --budget 0")).expect(0);
        assert!(run.json()["omitted"].is_null(), "{call}");
    }
}

#[test]
fn a_mistake_is_one_line_and_a_hint() {
    let sandbox = Sandbox::repository();
    for (call, message, hint) in [
        ("quiet-test --bogus", "unexpected argument '--bogus' found", "see `quiet-test --help`"),
        ("fetch-ci log --grpe x", "unexpected argument '--grpe' found", "did you mean --grep?"),
        ("curbs auditt", "unrecognized subcommand 'auditt'", "did you mean audit?"),
        ("curbs --json brief", "unexpected argument '--json' found", "did you mean `brief --json`?"),
        (
            "curbs note remove",
            "the following required arguments were not provided: <ID>",
            "see `curbs note remove --help`",
        ),
    ] {
        let run = sandbox.run(&format!("{call} --json")).expect(2);
        assert_eq!(run.stderr, format!("error: {message}\nhint: {hint}\n"));
        assert_eq!(run.json()["error"], serde_json::json!({ "kind": "usage", "message": message, "hint": hint }));
    }
}

#[test]
fn the_commands_that_an_answer_offers_keep_its_directory() {
    let sandbox = Sandbox::repository();
    sandbox.policy("roots = ['~/my other']");
    sandbox.write("../my other/AGENT-NOTES.md", "- a fact\n".repeat(200));
    let offer = "notes not shown: curbs note list -C '../my other'";
    sandbox.run("curbs note list -C '../my other' --budget 300").expect(0).has(&format!("{offer} --budget 0]"));
    sandbox.run("curbs brief -C '../my other'").expect(0).has(&format!("{offer}]"));
}

#[test]
fn a_policy_that_does_not_load_refuses_and_names_the_place() {
    for call in calls() {
        let sandbox = Sandbox::repository();
        sandbox.policy("\n[secrets]\npaths = 7\n");
        sandbox.run(call).expect(3).has("policy.toml:3: `secrets.paths`");
        let error = &sandbox.run(&format!("{call} --json")).expect(3).json()["error"];
        assert_eq!(error["kind"], "refused");
        assert!(error["hint"].is_string());
    }
}

#[test]
fn a_project_cannot_loosen() {
    for key in ["roots = ['/']", "secrets.except = ['.env']", "secrets.patterns = []"] {
        let sandbox = Sandbox::repository();
        sandbox.write(".curbs.toml", key);
        sandbox.run("curbs note list").expect(3).has(".curbs.toml:1:").has("can only tighten");
    }
}

#[test]
fn a_project_policy_is_not_read_through_a_link_that_leaves_the_project() {
    let sandbox = Sandbox::repository();
    sandbox.sh("echo 'private_name = 1' > ../outside; ln -s ../outside .curbs.toml");
    sandbox.run("curbs note list").expect(3).lacks("private_name");
}

#[test]
fn another_directory_must_be_in_scope() {
    let sandbox = Sandbox::repository();
    sandbox.sh("mkdir sub ../other; ln -s ../other link");
    sandbox.run("curbs note list -C sub").expect(0);
    sandbox.run("curbs note list -C missing").expect(2);
    for dir in ["../other", "link", "sub/../.."] {
        sandbox.run(&format!("curbs note list -C {dir}")).expect(3).has("`roots`");
    }
    sandbox.policy("roots = ['~/other']");
    sandbox.run("curbs note list -C link").expect(0);
}

#[test]
fn a_cut_is_told_once_and_survives_a_pipe() {
    let sandbox = Sandbox::repository();
    sandbox.sh("seq 100 | sed 's/^/- fact /' > AGENT-NOTES.md");
    let notice = "of 100 notes not shown: curbs note list --budget 0]";
    sandbox.run("sh -c 'curbs note list --budget 300 | head -1'").has(notice);
    assert_eq!(sandbox.sh("curbs note list --budget 300 2>&1").matches(notice).count(), 1);
    let json = sandbox.run("curbs note list --budget 600 --json").has("not shown").json();
    assert_eq!(
        json["notes"].as_array().unwrap().len() as u64 + json["omitted"]["parts"][0]["count"].as_u64().unwrap(),
        100
    );
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    let mut run = sandbox.command(&format!("{}/curbs note list", bin_dir().display()));
    run.0.stdout(writer);
    assert_eq!(run.run().expect(0).stderr, "");
}

#[test]
fn inside_github_actions_text_cannot_be_a_workflow_command() {
    let sandbox = Sandbox::new();
    sandbox.policy("recipes.say = { description = '', run = ['echo', '::stop-commands::x ##[error]y'] }");
    let run = |line| sandbox.command(line).env("GITHUB_ACTIONS", "true").run().expect(0).lacks("\n::").lacks("##[");
    run("curbs run say").has("stop-commands");
    assert_eq!(run("curbs run say --json").json()["output"][0], "::stop-commands::x ##[error]y");
}
