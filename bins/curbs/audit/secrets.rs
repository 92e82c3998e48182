//! Recognises credentials in commands, settings and prose, so that the report says only where they sit.

use std::sync::LazyLock;

use curbs::output::{clean, secret_kind};
use regex::Regex;
use serde_json::Value;

/// Forms too loose to redact from every log, but telling in a saved command or a note.
static LOOSE: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r#"\bcurl\b.* (?:-u ?|--user[ =])["']?[^\s:$*]+:[^\s$*"']{3}"#,
        r#"\b(?:mysql\w*|mariadb\w*)\b.* -p["']?[^\s$*"']{3}"#,
        r#"\b(?:sshpass|login)\b.* -p ?["']?[^\s$*"'-]{3}"#,
        r#"\bredis-cli\b.* -a ["']?[^\s$*"']{3}"#,
        r#"\b[A-Z_]+_(?:KEY|PAT|AUTH)=["']?[\w+-][\w+/=-]{15}"#,
        r#"(?i:\b(?:password|passphrase|token|secret|api key)(?: for [\w .-]{1,40})? is:?) [`"']?(?:[^\s/.$]{5,}\d|[^\s/.$]*\d[^\s/.$]{5})"#,
    ];
    Regex::new(&forms.join("|")).expect("the patterns are valid")
});

/// The kind of credential in `text`, if there is one.
pub fn kind(text: &str) -> Option<&'static str> {
    let text = clean(text);
    secret_kind(&text).or_else(|| LOOSE.is_match(&text).then_some("password or key"))
}

/// Whether a kind of credential is recognised by its surroundings, and not by its own form.
pub fn is_generic(kind: &str) -> bool {
    ["secret ", "password", "authorization"].iter().any(|word| kind.contains(word))
}

/// `text`, unless it holds a credential. No part is kept, since no pattern knows where one ends.
pub fn withhold(text: &str) -> String {
    kind(text).map_or_else(|| text.to_owned(), |kind| format!("[withheld: {kind}]"))
}

/// The key and kind of each credential in a settings value whose own key is `key`.
pub fn in_settings(key: &str, value: &Value) -> Vec<(String, &'static str)> {
    match value {
        Value::String(text) => {
            let name = key.rsplit('.').next().unwrap_or(key);
            let found = kind(text).or_else(|| is_secret_field(name, text).then_some("credential"));
            found.map(|kind| (key.to_owned(), kind)).into_iter().collect()
        }
        Value::Array(items) => {
            let before = [None].into_iter().chain(items.iter().map(Value::as_str));
            let each = items.iter().zip(before).enumerate().flat_map(|(index, (item, before))| {
                let key = format!("{key}[{index}]");
                match before.filter(|flag| flag.starts_with("--")).zip(item.as_str()) {
                    Some((flag, text)) if is_secret_field(flag, text) => {
                        vec![(key, kind(text).unwrap_or("credential"))]
                    }
                    _ => in_settings(&key, item),
                }
            });
            each.collect()
        }
        Value::Object(fields) => {
            let below = |name: &str| if key.is_empty() { withhold(name) } else { format!("{key}.{}", withhold(name)) };
            fields.iter().flat_map(|(name, field)| in_settings(&below(name), field)).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether a field is named for a secret, and holds a value rather than a reference to one.
fn is_secret_field(name: &str, value: &str) -> bool {
    const ENDINGS: [&str; 10] =
        ["token", "secret", "password", "passwd", "_pass", "_key", "-key", "apikey", "_pat", "authorization"];
    let (name, lower) = (name.to_lowercase(), value.to_lowercase());
    let names_variable = value.contains('_') && value.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let reference = value.contains(['$', '<']) || value.starts_with(['/', '~', '.', '-']) || value.contains("://");
    let placeholder = ["your", "xxxx", "changeme", "placeholder"].iter().any(|word| lower.contains(word));
    ENDINGS.iter().any(|ending| name.ends_with(ending))
        && value.len() >= 8
        && !(names_variable || reference || placeholder)
}
