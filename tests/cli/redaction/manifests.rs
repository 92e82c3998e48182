//! Kubernetes manifests, in the forms that kubectl prints.

use curbs::output::{Redactor, redact};

use crate::support::Sandbox;

/// `swordfish` and `hunter2`: one needs no padding, and neither looks random.
const ENCODED: [&str; 2] = ["c3dvcmRmaXNo", "aHVudGVyMg=="];

const YAML: &str = r#"apiVersion: v1
data:
  smtp: VALUE
kind: Secret
metadata:
  name: shop
"#;

const LIST: &str = r#"apiVersion: v1
items:
- apiVersion: v1
  data:
    smtp: VALUE
  kind: Secret
- apiVersion: v1
  data:
    imap: VALUE
  kind: Secret
kind: List
"#;

const JSON: &str = r#"{
    "apiVersion": "v1",
    "data": {
        "smtp": "VALUE"
    },
    "kind": "Secret",
    "type": "Opaque"
}
"#;

const KIND_FIRST: &str = "kind: Secret\napiVersion: v1\nmetadata:\n  name: shop\ndata:\n  smtp: VALUE\n";

#[test]
fn a_secrets_data_is_hidden_whatever_the_order_of_its_keys() {
    for manifest in [YAML, LIST, JSON, KIND_FIRST] {
        for value in ENCODED {
            let (text, expected) = (manifest.replace("VALUE", value), manifest.replace("VALUE", "[redacted]"));
            assert_eq!(redact(&text), expected);
            let mut stream = Redactor::default();
            let by_line: String = text.split_inclusive('\n').map(|line| stream.text(line).into_owned()).collect();
            assert_eq!(by_line, expected);
        }
    }
}

#[test]
fn the_copy_in_the_last_applied_annotation_is_hidden() {
    let applied = r#"{"apiVersion":"v1","data":{"smtp":"c3dvcmRmaXNo"},"kind":"Secret","type":"Opaque"}"#;
    for text in [applied.to_owned(), serde_json::to_string(applied).unwrap()] {
        let shown = redact(&text);
        assert!(!shown.contains(ENCODED[0]) && shown.contains("Opaque"), "{shown}");
    }
}

#[test]
fn a_manifest_inside_a_secrets_data_does_not_end_that_data() {
    let before = "kind: Secret\nstringData:\n  config: |\n    apiVersion: v1\n    clusters: []\n  smtp: ";
    assert_eq!(redact(&format!("{before}{}\n", ENCODED[0])), format!("{before}[redacted]\n"));
}

#[test]
fn a_config_maps_settings_stay() {
    let text = "apiVersion: v1\ndata:\n  LEVEL: info\n  MODE: readonly\n  STAGE: Production01\n  DB: shop2024prod\n  \
        COMMIT: 16380f3a9c0d4e5b8f7a6c1d2e3f4a5b6c7d8e9f\n  HOST: db.internal\nkind: ConfigMap\n";
    assert_eq!(redact(text), text);
}

#[test]
fn a_line_of_data_is_hidden_where_the_rest_of_the_manifest_is_not_shown() {
    for manifest in [YAML, JSON, KIND_FIRST] {
        let sandbox = Sandbox::repository();
        sandbox.write("shop.yaml", manifest.replace("VALUE", ENCODED[1]));
        sandbox.sh("git add .; git commit -qm old");
        sandbox.write("shop.yaml", manifest.replace("VALUE", ENCODED[0]));
        for call in ["safe-git diff -U0", "safe-git grep smtp"] {
            let shown = sandbox.run(call).has("[redacted").all();
            assert!(ENCODED.iter().all(|value| !shown.contains(value)), "{shown}");
        }
    }
}
