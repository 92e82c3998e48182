//! `curbs audit --fix`.

use serde_json::json;

use super::*;

const SETTINGS: &str = ".claude/settings.local.json";
const BEFORE: &str = "{\r\n\t\"permissions\": {\r\n\t\t\"allow\": [\"Bash(python3 *)\", \"Bash(git *)\", \"Bash(git log *)\", \
    \"Bash(ls *)\", \"Bash(ls *)\"],\r\n\t\t\"deny\": [\"Write(a)\", \"Bash(x *)\", \"Bash(x y)\"]\r\n\t}\r\n}";
const AFTER: &str = "{\r\n\t\"permissions\": {\r\n\t\t\"allow\": [\"Bash(git log *)\", \"Bash(ls *)\"],\r\n\t\t\
    \"deny\": [\"Bash(x *)\", \"Bash(x y)\"]\r\n\t}\r\n}";

#[test]
fn dead_and_dangerous_rules_go_and_can_be_brought_back() {
    let sandbox = project();
    sandbox.write(SETTINGS, BEFORE);
    curbs(&sandbox, "audit --fix --dry-run").expect(0).has("Would change 1 file").has("write it anew");
    curbs(&sandbox, "audit --fix").expect(2).has("--yes");
    assert_eq!(sandbox.read(SETTINGS), BEFORE);

    let report = curbs(&sandbox, "audit --fix --yes --json").expect(0).json();
    assert_eq!(sandbox.read(SETTINGS), AFTER);
    curbs(&sandbox, "audit --fix --yes").expect(0).has("Nothing to change");
    sandbox.sh(report["next_steps"][0].as_str().unwrap().strip_prefix("to go back: ").unwrap());
    assert_eq!(sandbox.read(SETTINGS), BEFORE);
}

#[test]
fn only_a_codex_rule_that_stands_by_itself_is_removed() {
    let sandbox = project();
    let kept = "# mine\nprefix_rule(pattern=['git', 'status'])\nfor name in ['sh', 'ls']:\n    prefix_rule([name])\n";
    let rules = format!("prefix_rule(\n    pattern=['python3'],\n)\n{kept}prefix_rule(['git', 'push', '-u'])\n");
    sandbox.write(CODEX_RULES, rules);
    curbs(&sandbox, "audit --fix --yes").expect(0).has("remove by hand").has("[\"sh\"]");
    assert_eq!(sandbox.read(CODEX_RULES), kept);
}

#[test]
fn what_init_wrote_is_never_called_needless() {
    let sandbox = project();
    claude_rules(&sandbox, json!({ "ask": ["Bash(safe-git *)"] }));
    let own = json!({ "permissions": { "allow": ["Bash(quiet-test:*)"], "deny": ["Bash(git push *)"] } });
    sandbox.write("../.claude/settings.json", own.to_string());
    sandbox.write(
        CODEX_RULES,
        "prefix_rule(['git', 'push'], decision='forbidden')\nprefix_rule(['safe-git'], decision='prompt')",
    );
    curbs(&sandbox, "init --yes --agent claude --agent codex").expect(0);
    assert_eq!(findings(&sandbox, "shadowed_rule"), Vec::<String>::new());
    curbs(&sandbox, "audit --fix --yes").expect(0).has("Nothing to change");
}
