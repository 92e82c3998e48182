//! Secrets as people write them in code and config, and harmless lines that look like them.

use regex::{Captures, Regex};
use serde::Deserialize;

use super::Noise;
use crate::support::Sandbox;

const HARMLESS: &str = include_str!("harmless.txt");

/// `%s` in the text stands for the secret, in which `{alnum9}`, `{hex9}` and `{pem}` are filled in.
#[derive(Deserialize)]
struct Row {
    file: String,
    text: String,
    secret: String,
}

#[test]
fn secrets_in_ordinary_code_and_config_are_hidden() {
    let tables = [include_str!("secrets.json"), include_str!("more_secrets.json")];
    let mut rows: Vec<Row> = tables.iter().flat_map(|table| serde_json::from_str::<Vec<Row>>(table).unwrap()).collect();
    let (sandbox, mut noise) = (Sandbox::repository(), Noise::default());
    let blank = Regex::new(r"\{(alnum|hex|pem)(\d*)\}").unwrap();
    for (index, row) in rows.iter_mut().enumerate() {
        let fill = |blank: &Captures| match &blank[1] {
            "alnum" => noise.alphanumeric(blank[2].parse().unwrap()),
            "hex" => noise.of("0123456789abcdef", blank[2].parse().unwrap()),
            // The opening line of a private key, in base64.
            _ => ["LS0tLS1CRUdJTiBQUklW", "QVRFIEtFWS0tLS0tCk", &noise.alphanumeric(202)].concat(),
        };
        row.secret = blank.replace_all(&row.secret, fill).into_owned();
        sandbox.write(format!("{index}/{}", row.file), row.text.replace("%s", &row.secret) + "\n");
    }
    let output = sandbox.run("safe-git changes --budget 0").expect(0).all();
    let is_shown = |row: &&Row| output.contains(&row.secret[row.secret.len().saturating_sub(10)..]);
    let shown: Vec<_> = rows.iter().filter(is_shown).map(|row| row.text.replace("%s", &row.secret)).collect();
    assert!(rows.iter().all(|row| output.contains(&row.file)));
    assert!(shown.is_empty(), "{shown:#?}");
}

#[test]
fn harmless_lines_come_back_as_they_are() {
    let sandbox = Sandbox::repository();
    sandbox.write("code.txt", HARMLESS);
    sandbox.sh("git add .; git commit -qm code; sed -i.old s/postgres-15/postgres-16/ code.txt");
    let shown = sandbox.run("safe-git show HEAD:code.txt").all();
    let altered: Vec<_> = shown.lines().filter(|line| !HARMLESS.contains(line)).collect();
    assert!(shown == HARMLESS, "{altered:#?}");
    sandbox.run("safe-git diff").has("+  existingSecret: postgres-16-auth");
}

#[test]
fn different_values_that_would_read_alike_are_numbered() {
    let (sandbox, mut noise) = (Sandbox::repository(), Noise::default());
    let [old, new, other] = [(); 3].map(|()| noise.alphanumeric(24));
    sandbox.write("app.yml", format!("api_key: {other}\npassword: {old}\n"));
    sandbox.sh("git add .; git commit -qm old");
    sandbox.write("app.yml", format!("api_key: {other}\npassword: {new}\n"));
    for line in ["safe-git diff", "safe-git diff -p"] {
        sandbox.run(line).has(" api_key: [redacted]\n-password: [redacted]\n+password: [redacted #2]\n");
    }

    let script = "echo assert ghp_$A == ghp_$B; echo left: ghp_$A; echo right: ghp_$B";
    sandbox.policy(&format!("recipes.say = {{ description = '', run = ['sh', '-c', '{script}'] }}"));
    let said = sandbox.command("curbs run say").env("A", &old).env("B", &new).run();
    said.has("assert [redacted] == [redacted #2]\nleft: [redacted]\nright: [redacted #2]\n");
}

#[test]
fn a_huge_line_of_names_is_read_to_its_end() {
    for piece in ["key=", "token:\"", "password ", "<secret ", "a_key:'x',", "secret"] {
        let line = piece.repeat(3000) + " DB_PASS=Xk9mQ2vLp8w";
        assert!(!curbs::output::redact(&line).contains("Xk9mQ2vLp8w"), "{piece}");
    }
}
