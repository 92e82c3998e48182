//! Takes secrets out of gh's answers: secret files by their path, and the rest by pattern.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use curbs::gh::HUNK_PATH;
use curbs::output::{Redactor, clean, redact, sanitize, words};
use curbs::policy::{Policy, SecretPaths};
use curbs::redaction::FileSecrets;
use serde_json::{Map, Value};

use crate::diff;

pub const WITHHELD: &str = "[withheld: a secret path]";

/// The fields that name an object's file, and those that hold its content.
const PATH_FIELDS: [&str; 4] = ["path", "filename", "previous_filename", HUNK_PATH];
const CONTENT_FIELDS: [&str; 6] = ["patch", "content", "diff_hunk", "diffHunk", "text_matches", "textMatches"];
/// Those of them that hold only some lines of a file.
const HUNK_FIELDS: [&str; 3] = ["patch", "diff_hunk", "diffHunk"];
/// The fields in which GitHub sends a credential.
const CREDENTIAL_FIELDS: [&str; 5] = ["temp_clone_token", "token", "secret", "password", "client_secret"];

pub struct Secrets<'a> {
    paths: SecretPaths<'a>,
    withheld: BTreeSet<String>,
    has_changed: bool,
}

impl<'a> Secrets<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { paths: policy.secret_paths(), withheld: BTreeSet::new(), has_changed: false }
    }

    /// Whether `path` is a secret, which is then remembered for the notice.
    pub fn withholds(&mut self, path: &str) -> bool {
        let is_secret = self.paths.matching(Path::new(path)).is_some();
        self.withheld.extend(is_secret.then(|| path.to_owned()));
        is_secret
    }

    pub fn notices(&self) -> Option<String> {
        let names = words::some_of(self.withheld.iter().map(|path| words::one_line(path, 200)));
        (!self.withheld.is_empty()).then(|| format!("withheld as secret paths: {names}"))
    }

    /// One or more JSON values, byte for byte if they hold nothing to take out. `None` if it is not JSON.
    pub fn json(&mut self, text: &str) -> Option<String> {
        let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        let mut values: Vec<_> = values.collect::<Result<_, _>>().ok()?;
        self.has_changed = false;
        values.iter_mut().for_each(|value| self.scrub(value));
        Some(if self.has_changed { values.iter().map(|value| format!("{value}\n")).collect() } else { text.to_owned() })
    }

    /// Any other text, which may be a diff.
    pub fn text(&mut self, text: &str) -> String {
        diff::sections(text, self).into_iter().map(|section| section.text).collect()
    }

    /// Lines of the form `OWNER/NAME:PATH: TEXT`.
    pub fn code_matches(&mut self, text: &str) -> String {
        let mut shown = String::new();
        for line in text.lines() {
            let place = line.split_once(": ").map_or(line, |(place, _)| place);
            match place.split_once(':') {
                Some((_, path)) if self.withholds(path) => shown += &format!("{place}: {WITHHELD}\n"),
                _ => shown += &format!("{line}\n"),
            }
        }
        sanitize(&shown).into_owned()
    }

    pub fn scrub(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => {
                if let Cow::Owned(safe) = sanitize_keeping_line_ends(text) {
                    self.has_changed |= safe != *text;
                    *text = safe;
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.scrub(item)),
            Value::Object(fields) => self.scrub_fields(fields),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn scrub_fields(&mut self, fields: &mut Map<String, Value>) {
        let has_content = CONTENT_FIELDS.iter().any(|name| fields.contains_key(*name));
        let mut paths = PATH_FIELDS.iter().filter_map(|name| fields.get(*name)?.as_str());
        let is_secret_file = has_content && paths.any(|path| self.withholds(path));
        self.has_changed |= fields.shift_remove(HUNK_PATH).is_some();
        let is_encoded = fields.get("encoding").is_some_and(|encoding| encoding == "base64");
        HUNK_FIELDS.iter().filter_map(|name| fields.get(*name)?.as_str()).flat_map(str::lines).for_each(presume_key);
        for (name, value) in fields {
            let replacement = match value.as_str() {
                _ if is_secret_file && CONTENT_FIELDS.contains(&&**name) => Some(WITHHELD.to_owned()),
                Some(text) if !text.is_empty() && CREDENTIAL_FIELDS.contains(&&**name) => Some("[redacted]".to_owned()),
                Some(text) if is_encoded && name == "content" => redact_encoded(text),
                // In a private repository, this link carries a token that opens the file.
                Some(text) if name == "download_url" => {
                    text.split_once("?token=").map(|(url, _)| format!("{url}?token=[redacted]"))
                }
                _ => {
                    self.scrub(value);
                    None
                }
            };
            if let Some(text) = replacement {
                *value = text.into();
                self.has_changed = true;
            }
        }
    }
}

/// GitHub sends a hunk without its file, so a line that could be from the middle of a key is hidden.
pub fn presume_key(hunk_line: &str) {
    if let Some(line) = hunk_line.strip_prefix(['+', '-', ' ']) {
        FileSecrets::presume_key_in(line.as_bytes());
    }
}

/// Comments that were written in a browser end their lines with CRLF, which is harmless inside JSON.
fn sanitize_keeping_line_ends(text: &str) -> Cow<'_, str> {
    if !text.contains("\r\n") {
        return sanitize(text);
    }
    let lines: Vec<_> = text.split("\r\n").map(clean).collect();
    redact(&lines.join("\r\n")).into_owned().into()
}

/// A file in base64, encoded again without its secrets. `None` if it has none.
fn redact_encoded(encoded: &str) -> Option<String> {
    let Ok(bytes) = STANDARD.decode(encoded.split_whitespace().collect::<String>()) else {
        return Some("[withheld: it is not valid base64]".to_owned());
    };
    match Redactor::default().bytes(&bytes) {
        Cow::Owned(redacted) => Some(STANDARD.encode(redacted)),
        Cow::Borrowed(_) => None,
    }
}
