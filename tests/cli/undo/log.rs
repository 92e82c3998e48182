//! `curbs log`.

use serde_json::json;

use super::agent::{Agent, id_of, project};
use crate::support::Sandbox;

/// Adds an entry as safe-push and safe-gh do.
fn append(sandbox: &Sandbox, id: &str, kind: &str, text: &str) {
    let journal = sandbox.store().join("journal.jsonl");
    let entry = json!({ "id": id, "time": jiff::Timestamp::now(), "kind": kind, "agent": null, "text": text });
    sandbox.write(&journal, format!("{}{entry}\n", sandbox.read(&journal)));
}

fn steady(text: &str) -> String {
    let varying = regex::Regex::new(r"\b[0-9a-f]{7,8}\b|\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?").unwrap();
    varying.replace_all(text, "…").into_owned()
}

fn busy() -> Sandbox {
    let sandbox = project();
    sandbox.call("echo 'print(3)' >> src/main.py; printf '\\0' > logo.png; chmod +x README.md");
    sandbox.call("git status");
    sandbox.call("git switch -qc topic; git add -A; git commit -qm more");
    sandbox.denial("git push --force").unwrap();
    append(&sandbox, "aaaa0001", "pushed", "topic to origin");
    append(&sandbox, "aaaa0002", "commented", "commented on https://github.com/acme/shop/pull/7");
    sandbox.call("mkdir many; touch many/{1..8}");
    sandbox
}

#[test]
fn steps_are_listed_newest_first() {
    let sandbox = busy();
    assert_eq!(
        steady(&sandbox.run("curbs log").expect(0).stdout),
        "\
6 steps, newest first; times are UTC
… … claude mkdir many; touch many/{1..8}
  A many/1
  A many/2
  A many/3
  A many/4
  A many/5
  and 3 more
… … - POSTED commented on https://github.com/acme/shop/pull/7
… … - PUSHED topic to origin
… … claude DENIED git push --force
  (rule git-force-push)
… … claude git switch -qc topic; git add -A; git commit -qm more
  HEAD: main -> topic
  branch topic: none -> …
  the index
… … claude echo 'print(3)' >> src/main.py; printf '\\0' > logo.png; chmod +x README.md
  M README.md (mode 644 -> 755)
  A logo.png (binary)
  M src/main.py +1 -0
[1 call that changed nothing not shown: curbs log --all]
next: `curbs log ID` shows a diff, `curbs undo ID` goes back
"
    );
    let oldest = sandbox.steps().pop().unwrap();
    assert_eq!(
        oldest["files"][2],
        json!({ "path": "src/main.py", "change": "modified", "added": 1, "removed": 0, "remark": null })
    );
    sandbox.run("curbs log -n 1").has("6 older steps not shown");
    sandbox.run("curbs log --since 1h").has("6 steps");
    sandbox.run("curbs log --since 2999-01-01").expect(0).has("No steps");
}

#[test]
fn the_summary_counts_by_day() {
    let sandbox = busy();
    let days = sandbox.run("curbs log --summary --json").expect(0).json()["days"].as_array().unwrap().clone();
    let total = |key: &str| days.iter().map(|day| day[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(["calls", "changing", "denied", "pushed", "commented"].map(total), [4, 3, 1, 1, 1]);
    sandbox.run("curbs log --summary").expect(0).has("4 calls on").lacks("█");
}

#[test]
fn an_undo_says_what_it_cannot_take_back() {
    let sandbox = busy();
    let oldest = id_of(&sandbox.steps().pop().unwrap()).to_owned();
    let preview = sandbox.run(&format!("curbs undo {oldest} --dry-run")).expect(0);
    preview.has("cannot take back a push: topic to origin").has("cannot take back what was posted");
    sandbox.run("curbs undo --dry-run").expect(0).lacks("cannot take back");
    sandbox.run("curbs undo aaaa0001 --yes").expect(1).has("it is a push");
    sandbox.run("curbs undo aaaa --yes").expect(2).has("more than one step");
}

#[test]
fn secrets_are_withheld_from_the_log_and_kept_whole_for_undo() {
    let sandbox = project();
    let token = format!("ghp_{}", "a1B2".repeat(9));
    sandbox.write(".env", "PLAIN=unmarked-value\n");
    sandbox.call(&format!("echo 'token = \"{token}\"' >> src/main.py"));
    sandbox.script("cp .env innocent.txt; echo OTHER=second-value >> .env");
    let mut shown = sandbox.run("curbs log").all() + &sandbox.read(sandbox.store().join("journal.jsonl"));
    for step in sandbox.steps() {
        for flag in ["", "--json"] {
            shown += &sandbox.run(&format!("curbs log {} {flag}", id_of(&step))).expect(0).all();
        }
    }
    assert!(
        shown.contains(" print(2)\n+token = \"[redacted]\"") && shown.contains("M .env +1 -0 (a secret, withheld)"),
        "{shown}"
    );
    assert!([&token, "unmarked-value", "second-value"].iter().all(|secret| !shown.contains(secret)), "{shown}");
    sandbox.call("rm src/main.py");
    sandbox.run("curbs undo --yes").expect(0);
    assert!(sandbox.read("src/main.py").contains(&token));
}
