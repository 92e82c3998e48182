//! What is secret is judged from the file, whichever part of it safe-git shows.

use super::Noise;
use crate::support::Sandbox;

/// A file with an inline key and a named value, and the pieces of it that are secret.
fn settings(noise: &mut Noise) -> (String, Vec<String>) {
    let mut secrets: Vec<_> = (0..20).map(|_| noise.alphanumeric(64)).collect();
    secrets.push(noise.alphanumeric(22) + "==");
    let body: String = secrets.iter().map(|line| format!("    {line}\n")).collect();
    let (label, password) = ("PRIVATE KEY-----", noise.alphanumeric(14));
    let key = format!("    -----BEGIN {label}\n{body}    -----END {label}\n");
    let text = format!("tls:\n  key: |\n{key}  port: 443\nenv:\n- name: DB_PASSWORD\n  value: {password}\n");
    secrets.push(password);
    (text, secrets)
}

fn assert_hidden(sandbox: &Sandbox, secrets: &[String], calls: &[&str]) {
    for call in calls {
        let output = sandbox.run(&format!("safe-git {call}")).has("[redacted").all();
        let shown = secrets.iter().find(|secret| output.contains(&secret[2..12]));
        assert!(shown.is_none(), "{call} shows {shown:?}:\n{output}");
    }
}

#[test]
fn no_form_shows_a_line_of_a_replaced_key() {
    let (sandbox, mut noise) = (Sandbox::repository(), Noise::default());
    let [(old, old_secrets), (new, new_secrets)] = [(); 2].map(|()| settings(&mut noise));
    let secrets = [old_secrets, new_secrets].concat();
    sandbox.write("chart/values.yaml", old);
    sandbox.sh("git add .; git commit -qm old");
    sandbox.write("chart/values.yaml", &new);
    let unstaged = ["changes", "changes --json", "diff -U0", "diff -p -U0", "diff --word-diff", "diff-files -p -U0"];
    assert_hidden(&sandbox, &secrets, &unstaged);
    assert_hidden(&sandbox, &secrets, &["blame -L9,12 chart/values.yaml", "-C chart diff --relative -U0"]);
    sandbox.run("safe-git diff --word-diff-regex=.").expect(3).has("could show a secret in pieces");

    sandbox.sh("git commit -qam new");
    let committed = [
        "show",
        "log -p -U0 -2",
        "log -p -U0 --graph",
        "log -L9,12:chart/values.yaml",
        "log --oneline -L22,24:chart/values.yaml",
        "blame --line-porcelain chart/values.yaml",
        "blame -L10,14 chart/values.yaml",
        "blame -s -l -L24,24 HEAD~1 chart/values.yaml",
        "why chart/values.yaml:8",
        "why chart/values.yaml:29",
        "grep -B9 port",
        "grep -h -n value:",
        "grep --cached --heading -B3 port",
        "grep -B3 port HEAD~1",
        "grep -B3 port HEAD~1:chart",
        "-C chart grep -B3 port HEAD~1",
        "grep -on -E [[:alnum:]]{13}",
    ];
    assert_hidden(&sandbox, &secrets, &committed);

    sandbox.write("chart/values.yaml", new.replace("443\n", "8443\n"));
    assert_hidden(&sandbox, &secrets, &["diff"]);
    sandbox.run("safe-git diff").has("+  port: 8443");
}

#[test]
fn neither_side_of_a_conflict_shows_its_key() {
    let (sandbox, mut noise) = (Sandbox::repository(), Noise::default());
    let mut secrets = Vec::new();
    for before in ["true", "git checkout -qb side", "git checkout -q main"] {
        let (text, hidden) = settings(&mut noise);
        sandbox.sh(before);
        sandbox.write("values.yaml", text);
        sandbox.sh("git add .; git commit -qm key");
        secrets.extend(hidden);
    }
    sandbox.sh("! git merge side");
    assert_hidden(&sandbox, &secrets, &["conflicts", "diff", "grep -A3 ======="]);
}

#[test]
fn a_certificates_lines_are_shown() {
    let (sandbox, mut noise) = (Sandbox::repository(), Noise::default());
    let (text, lines) = settings(&mut noise);
    sandbox.write("values.yaml", text.replace("PRIVATE KEY", "CERTIFICATE"));
    sandbox.sh("git add .; git commit -qm certificate");
    for call in ["grep -B3 port", "blame -L22,23 values.yaml", "why values.yaml:23", "show"] {
        sandbox.run(&format!("safe-git {call}")).has(&lines[19]);
    }
}

#[test]
fn inside_github_actions_exact_forms_hold_no_workflow_command() {
    let sandbox = Sandbox::repository();
    let text = "::error::one\n  ::add-mask::two\nx\r::stop-commands::three\n##[group]four\n";
    sandbox.write("::warning::name", text);
    sandbox.sh("git add .; git commit -qm '::notice::subject'");
    let blob = "show HEAD:::warning::name";
    for call in [blob, "diff -p HEAD~1", "ls-files", "log --format=%s", "blame -p ./::warning::name", "grep -lz one"] {
        let output = sandbox.command(&format!("safe-git {call}")).env("GITHUB_ACTIONS", "true").run().all();
        let is_command = |line: &str| line.trim_start().starts_with("::") || line.contains("##[");
        assert!(output.contains(": :") && !output.split(['\n', '\r']).any(is_command), "{call}: {output}");
    }
    sandbox.command(&format!("safe-git {blob}")).env("GITHUB_ACTIONS", "true").run().expect(3).has("would obey");
    assert_eq!(sandbox.run(&format!("safe-git {blob}")).expect(0).all(), text);
}
