//! quiet-lint and its part of the stop hook, with recorded and scripted checkers.

mod findings;
mod receipts;
mod recorded;
mod selection;
mod tasks;

use crate::support::Sandbox;

/// A repository whose ruff is a shell script. It reports each line of a Python file that holds
/// `unused`, and `--fix` deletes those lines. The arguments of each call go to `~/calls`.
fn with_ruff() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.sh("touch ruff.toml cart.py tax.py; git add .; git commit -qm python");
    let script = r#"echo "$@" >> ~/calls
        for word; do
            case $word in --fix) fix=1;; */report.json) report=$word;; .) files=$(find . -name '*.py' | sort);; ./*) files="$files $word";; esac
        done
        [ -z "$fix" ] || exec sed -i.old /unused/d $files
        found=$(grep -Hn unused $files | sed -E 's/^([^:]*):([0-9]*):import ([a-z0-9_]*).*/{"filename":"\1","location":{"row":\2},"code":"F401","message":"`\3` imported but unused"}/')
        echo "[$(echo "$found" | paste -sd, -)]" > "$report"
        [ -z "$found" ]"#;
    sandbox.stub("ruff", script);
    sandbox.write(".git/info/exclude", "*.old\n");
    sandbox
}

const UNUSED: &str = "import os  # unused\n";

/// A report with its times made constant.
fn steady(text: &str) -> String {
    regex::Regex::new(r#"\b\d+(\.\d)?s\b|run-\d+-\d+|"seconds":[\d.]+"#).unwrap().replace_all(text, "[…]").into_owned()
}
