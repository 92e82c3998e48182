//! quiet-test and the stop hook, with recorded and scripted runners.

mod arguments;
mod cargo;
mod failing;
mod flaky;
mod javascript;
mod junit;
mod outcomes;
mod processes;
mod receipts;
mod recorded;
mod suites;
mod tasks;
mod verdicts;

use crate::support::Sandbox;

/// A repository whose pytest is a shell script. In it, `say EVENT NAME [TEXT]` reports as our
/// plugin does, and `end` finishes the report. The arguments of each call go to `~/calls`.
fn scripted(script: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.sh("touch pytest.ini test_cart.py; git add .; git commit -qm tests");
    rescript(&sandbox, script);
    sandbox
}

fn rescript(sandbox: &Sandbox, script: &str) {
    let functions = r#"
        say() { printf '{"event":"%s","file":"test_cart.py","name":"%s","text":"%s"}\n' "$1" "$2" "$3" >> "$PYTHONPATH/events.jsonl"; }
        end() { echo '{"event":"end"}' >> "$PYTHONPATH/events.jsonl"; }
        echo "$@" >> ~/calls"#;
    sandbox.stub("pytest", "");
    sandbox.stub("python3", &format!("{functions}\n{script}"));
}

const PASSES: &str = "say pass fine; end";
const FAILS: &str = "say pass fine; say fail sums 'got 7007'; end; exit 1";

/// A report with its times and run names made constant.
fn steady(text: &str) -> String {
    let varying = regex::Regex::new(r#"\b\d+(\.\d)?s\b|run-\d+-\d+|"seconds":[\d.]+"#).unwrap();
    varying.replace_all(text, "[…]").into_owned()
}
