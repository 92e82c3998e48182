//! What `curbs doctor` finds, and the fixes that it gives.

use curbs::agents::codex;

use super::{CONFIG, HOOKS, RECIPES, RULES, SETTINGS, alone, curbs};
use crate::support::{Sandbox, bin_dir};

fn installed(arguments: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.stub("git", "");
    curbs(&sandbox, &format!("init --yes {arguments}")).expect(0);
    sandbox
}

/// Both agents set up, with Codex's hook trusted as a person would.
fn healthy() -> Sandbox {
    let sandbox = installed("");
    let hash = codex::hook_hash(&codex::parse_hooks(&sandbox.read(HOOKS)).unwrap()[0]);
    let key = format!("{}/.codex/hooks.json:pre_tool_use:0:0", sandbox.home.display());
    sandbox.write(CONFIG, format!("[hooks.state.'{key}']\ntrusted_hash = '{hash}'\n"));
    sandbox
}

fn replace(sandbox: &Sandbox, path: &str, old: &str, new: &str) {
    let text = sandbox.read(path);
    assert!(text.contains(old));
    sandbox.write(path, text.replace(old, new));
}

#[test]
fn a_fresh_install_only_lacks_codexs_trust() {
    let sandbox = installed("--brief");
    let report = sandbox.scrub(&curbs(&sandbox, "doctor").expect(1).stdout);
    let lines = report.lines().filter(|line| !line.starts_with("ok: confinement is "));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n").replace(bin_dir().to_str().unwrap(), "BIN"));
    curbs(&sandbox, "doctor --agent claude").expect(0).has("confinement is");
    let problem = &curbs(&sandbox, "doctor --json").expect(1).json()["problems"][0];
    assert_eq!([&problem["agent"], &problem["topic"]], ["codex", "hooks"]);
}

#[test]
fn nothing_installed_is_a_problem() {
    curbs(&Sandbox::new(), "doctor").expect(1).has("not installed for Codex").has("curbs init --agent claude");
}

#[test]
fn each_fault_is_named() {
    type Fault = fn(&Sandbox);
    let faults: [(Fault, &str); 11] = [
        (|sandbox| drop(sandbox.stub("safe-git", "")), "safe-git is shadowed by"),
        (
            |sandbox| sandbox.policy("guard.rules = [{ id = 'x', reason = 'r', commands = ['x'], match = ['y'] }]"),
            "`y`",
        ),
        (|sandbox| sandbox.policy("org = 1"), "policy.toml:1"),
        (|sandbox| drop(sandbox.write(".claude/settings.local.json", "{,}")), "settings.local.json does not load"),
        (|sandbox| replace(sandbox, SETTINGS, "\"ask\"", "\"defaultMode\""), "Claude Code ignores all of it"),
        (|sandbox| drop(sandbox.write("../.codex/rules/a.rules", "prefix_rule(")), "drops the rules of every file"),
        (|sandbox| drop(sandbox.write(HOOKS, "{,}")), "Codex drops its hooks"),
        (|sandbox| replace(sandbox, HOOKS, "\"timeout\": 10", "\"timeout\": 9"), "since it was trusted"),
        (|sandbox| drop(sandbox.write(CONFIG, sandbox.read(CONFIG) + "enabled = false")), "is disabled"),
        (|sandbox| drop(sandbox.write(CONFIG, "features.hooks = false")), "`features.hooks` is false"),
        (|sandbox| drop(sandbox.write(".claude/settings.json", "{\"disableAllHooks\": true}")), "disableAllHooks"),
    ];
    for (fault, finding) in faults {
        let sandbox = healthy();
        curbs(&sandbox, "doctor").expect(0).has("No problems");
        fault(&sandbox);
        curbs(&sandbox, "doctor").expect(1).has(finding).has("fix: ");
    }
}

#[test]
fn init_mends_what_doctor_says_it_does() {
    type Fault = fn(&Sandbox);
    let faults: [(Fault, &str); 6] = [
        (|sandbox| sandbox.policy(RECIPES), "Codex's user rules are stale"),
        (|sandbox| sandbox.policy("guard.off = ['git']"), "Claude Code's user rules are stale"),
        (|sandbox| replace(sandbox, RULES, "forbidden", "prompt"), "curbs.rules"),
        (|sandbox| replace(sandbox, SETTINGS, "PreToolUse", "PostToolUse"), "settings.json is missing"),
        (|sandbox| drop(sandbox.sh("rm ~/.codex/hooks.json")), "hooks.json is missing"),
        (
            |sandbox| {
                for path in [SETTINGS, "../.config/curbs/installed.json"] {
                    replace(sandbox, path, bin_dir().to_str().unwrap(), "/gone");
                }
                replace(sandbox, HOOKS, bin_dir().to_str().unwrap(), "/gone");
            },
            "starts /gone/curbs, which is missing",
        ),
    ];
    for (fault, finding) in faults {
        let sandbox = healthy();
        fault(&sandbox);
        curbs(&sandbox, "doctor").expect(1).has(finding).has("fix: run `curbs init");
        curbs(&sandbox, "init --yes").expect(0);
        curbs(&sandbox, "doctor").expect(0);
    }
}

#[test]
fn commands_that_are_off_path_or_behind_a_relative_entry_are_problems() {
    let sandbox = healthy();
    let doctor = |path: String| {
        let command = sandbox.command(&curbs::output::words::command([bin_dir().join("curbs").to_str().unwrap()]));
        alone(&sandbox, command.args(["doctor"])).env("PATH", path).run().expect(1)
    };
    doctor(sandbox.stubs.display().to_string()).has("fetch-ci is missing from PATH");
    doctor(format!("bin:{}", bin_dir().display())).has("relative entry \"bin\"").has("git is not on PATH");
}

#[test]
fn a_clone_is_judged_by_its_files() {
    let sandbox = installed("--scope project");
    sandbox.sh("rm ~/.config/curbs/installed.json");
    curbs(&sandbox, "doctor --agent claude").expect(0).has("project rules are current");
    curbs(&sandbox, "doctor").expect(1).has("this project is untrusted in Codex");
}

#[test]
fn doctor_and_audit_agree_on_whether_the_guard_is_in_place() {
    let program = format!("{}/curbs", bin_dir().display());
    for (old, new, is_in_place) in [
        ("\"timeout\": 10", "\"timeout\": 10", true),
        ("\"timeout\": 10", "\"timeout\": 10, \"async\": true", false),
        (&program, "$HOME/curbs", true),
        (&program, "$HOME/gone/curbs", false),
    ] {
        let sandbox = installed("--agent claude");
        std::os::unix::fs::symlink(&program, sandbox.home.join("curbs")).unwrap();
        replace(&sandbox, SETTINGS, old, new);
        assert_eq!(curbs(&sandbox, "doctor").stdout.contains("settings.json is in place"), is_in_place, "{new}");
        assert_eq!(curbs(&sandbox, "audit --json").json()["deny_rules"][0]["guarded"], is_in_place, "{new}");
    }
}
