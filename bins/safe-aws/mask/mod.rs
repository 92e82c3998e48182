//! Takes the secrets out of an answer, and keeps their names.
//!
//! Every string is also cleaned and searched for secret patterns here, and not only when it is
//! printed: by then `--query 'reverse(…)'` could have hidden a secret from the patterns.

mod harmless;
mod rules;
mod yaml;

use std::borrow::Cow;

use curbs::output::{Redactor, clean, not_secret, sanitize};
use curbs::policy::aws::Rules;
use serde_json::{Map, Value};

use crate::client::{FieldMask, Kind, Shape};
use crate::fields::is_scalar;
use rules::{Content, MaskRules, PairPart};

pub const MASK: &str = "[redacted]";
pub const UNMASK_HINT: &str =
    "to see a masked setting, ask the user to name it in their policy.toml: [aws] unmask = [\"NAME\"]";

pub struct Masker<'a> {
    policy: &'a Rules,
    rules: MaskRules,
    /// One for the whole answer, because a private key in a log spans many events.
    messages: Redactor,
    masked: usize,
    hid_setting: bool,
}

/// What was taken out of an answer.
pub struct Masked {
    pub values: usize,
    /// Whether one of them is a setting that the user's policy could show.
    pub has_setting: bool,
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    /// The name of the nearest field around it.
    field: &'a str,
    holds: Content,
    /// Unknown inside a string or a document.
    shape: Option<Shape<'a>>,
    in_list: bool,
}

impl<'a> Masker<'a> {
    pub fn new(policy: &'a Rules, service: &str) -> Self {
        Self { policy, rules: MaskRules::of(service), messages: Redactor::default(), masked: 0, hid_setting: false }
    }

    /// Masks an answer, or the next page of one.
    pub fn mask(&mut self, answer: &mut Value, shape: Option<Shape<'_>>) {
        self.value(answer, Surroundings { field: "", holds: Content::Plain, shape, in_list: false });
    }

    pub fn finish(self) -> Masked {
        Masked { values: self.masked, has_setting: self.hid_setting }
    }

    fn value(&mut self, value: &mut Value, around: Surroundings<'_>) {
        match value {
            _ if around.holds == Content::Whole => self.hide(value),
            Value::String(text) => self.string(text, around),
            Value::Array(items) => self.array(items, around),
            Value::Object(fields) => self.object(fields, around),
            _ => {}
        }
    }

    fn array(&mut self, items: &mut [Value], around: Surroundings<'_>) {
        let shape = around.shape.and_then(|shape| if let Kind::List(item) = shape.kind() { Some(item) } else { None });
        let mut after_secret_flag = false;
        for item in items {
            let is_flag = |text: &str| text.starts_with('-') && !text.contains(['=', ' ']);
            let is_secret_flag = item.as_str().is_some_and(|text| is_flag(text) && self.rules.is_secret(text));
            match item.as_str().map(|text| text.split_once('=')) {
                Some(Some((name, value)))
                    if !name.contains([' ', '{', '?']) && self.hides(name, Some(value), around.holds) =>
                {
                    *item = format!("{}={MASK}", sanitize(name)).into();
                    self.masked += 1;
                }
                Some(_) if after_secret_flag => self.hide(item),
                _ => self.value(item, Surroundings { shape, in_list: true, ..around }),
            }
            after_secret_flag = is_secret_flag;
        }
    }

    fn object(&mut self, fields: &mut Map<String, Value>, around: Surroundings<'_>) {
        let kind = around.shape.map(|shape| shape.kind());
        let is_structure = matches!(kind, Some(Kind::Structure));
        let judged: Vec<_> = fields.keys().map(|name| self.rules.judge(around.field, name)).collect();
        let hides_value = self.pair(fields, &judged, around);
        // The shape tells a map of variables from a structure, such as CodeBuild's `environment`.
        // With no shape it is taken for a map, unless it is one of a list of pairs.
        let is_map = !(is_structure || (around.in_list && hides_value.is_some()));
        let is_sensitive = around.shape.is_some_and(|shape| shape.sensitive()) && around.holds != Content::Tags;
        let keys_name_values = is_map && (around.holds == Content::Named || is_sensitive);

        for ((name, field), (holds, part)) in fields.iter_mut().zip(judged) {
            let shape = match kind {
                _ if is_scalar(field) => None,
                Some(Kind::Map(inner)) => Some(inner),
                _ => around.shape.and_then(|shape| shape.member(name)).map(|member| member.shape),
            };
            let holds = match (holds, around.shape.and_then(|shape| shape.mask_of(name))) {
                (_, Some(FieldMask::Whole)) => Content::Whole,
                (Content::Plain, Some(FieldMask::Named)) => Content::Named,
                (Content::Plain, Some(FieldMask::Link)) => Content::Link,
                (Content::Plain, None) if is_map && around.holds == Content::Link => Content::Link,
                (holds, _) => holds,
            };
            let holds = match holds {
                _ if part == Some(PairPart::Value) && hides_value == Some(true) => Content::Whole,
                _ if keys_name_values && self.shows_setting(name, scalar_text(field).as_deref()) => Content::Plain,
                _ if keys_name_values && field.is_object() && holds != Content::Whole => Content::Named,
                _ if keys_name_values && !(field.is_array() && holds == Content::Named) => Content::Whole,
                _ if is_map && around.holds == Content::Tags && self.hides(name, None, Content::Tags) => Content::Whole,
                // JSON in a string has no shape to say that a secret is text: `"password": 1234`.
                Content::Secret if kind.is_none() && field.is_number() => Content::Whole,
                _ if part == Some(PairPart::Value) && around.holds == Content::Secret => Content::Whole,
                // Inside a string, anyone may have chosen the field's name.
                Content::Identifier if !is_structure => Content::Plain,
                holds => holds,
            };
            self.value(field, Surroundings { field: name, holds, shape, in_list: false });
        }
        if !is_structure && fields.keys().any(|name| matches!(sanitize(name), Cow::Owned(_))) {
            let renamed = std::mem::take(fields).into_iter().map(|(name, field)| (sanitize(&name).into_owned(), field));
            *fields = renamed.collect();
        }
    }

    /// For an object that is a name and a value, whether the value goes.
    fn pair(
        &mut self,
        fields: &Map<String, Value>,
        judged: &[(Content, Option<PairPart>)],
        around: Surroundings<'_>,
    ) -> Option<bool> {
        let parts = || fields.values().zip(judged).filter_map(|(field, (_, part))| Some(((*part)?, field)));
        let (part, name) = parts().find(|(part, name)| *part != PairPart::Value && name.is_string())?;
        let holds = if part == PairPart::MaskedName { Content::Named } else { around.holds };
        let values: Vec<_> =
            parts().filter(|(part, _)| *part == PairPart::Value).map(|(_, value)| scalar_text(value)).collect();
        let name = name.as_str().unwrap_or_default();
        (!values.is_empty()).then(|| values.iter().any(|value| self.hides(name, value.as_deref(), holds)))
    }

    /// Whether the value called `name` goes, in a field that `holds` it.
    fn hides(&mut self, name: &str, value: Option<&str>, holds: Content) -> bool {
        if holds == Content::Named {
            return !self.shows_setting(name, value);
        }
        let mut words = name.split(|c: char| !c.is_alphanumeric());
        let is_secret =
            self.rules.is_secret(name) || (holds == Content::Tags && words.any(|word| self.rules.is_secret(word)));
        is_secret && !self.policy.unmasks(name)
    }

    /// Whether a variable or parameter is shown: by the user's policy, or as harmless in name and value.
    fn shows_setting(&mut self, name: &str, value: Option<&str>) -> bool {
        if self.policy.unmasks(name) {
            return true;
        }
        let words = harmless::words(name);
        let is_secret = self.rules.is_secret(name) || words.iter().any(|word| self.rules.is_secret(word));
        let is_shown = !is_secret && self.rules.is_harmless(&words) && value.is_some_and(harmless::is_plain_value);
        self.hid_setting |= !is_shown && value.is_some_and(|value| !value.is_empty());
        is_shown
    }

    fn string(&mut self, text: &mut String, around: Surroundings<'_>) {
        if let Cow::Owned(cleaned) = clean(text) {
            *text = cleaned;
        }
        // An ARN says where a secret is kept, and is not one.
        if around.holds == Content::Secret && !text.is_empty() && !text.starts_with("arn:aws") {
            self.masked += 1;
            return MASK.clone_into(text);
        }
        if let Some(start) = text.find(['?', '#']).filter(|_| around.holds == Content::Link && text.contains("://")) {
            text.replace_range(start + 1.., MASK);
            self.masked += 1;
        }
        if around.holds == Content::Identifier && is_key_id(text) {
            return not_secret(text);
        } else if around.holds == Content::Yaml && !text.trim_start().starts_with('{') {
            *text = self.yaml(text);
        } else if text.contains(['{', '[']) {
            *text = self.embedded_json(text, around);
        }
        let mut alone = Redactor::default();
        let redactor = if around.field == "message" { &mut self.messages } else { &mut alone };
        if let Cow::Owned(redacted) = redactor.text(text) {
            *text = redacted;
            self.masked += 1;
        }
    }

    /// Masks the JSON in a string, which may stand among other text as in a log line.
    fn embedded_json(&mut self, text: &str, around: Surroundings<'_>) -> String {
        let (mut masked, mut rest) = (String::new(), text);
        while let Some(start) = json_start(rest) {
            masked += &rest[..start];
            rest = &rest[start..];
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
            let Some(Ok(mut inner)) = values.next() else {
                // It is cut short, too deep, or Python's spelling. Its keys can still be read.
                return masked + &self.yaml(rest);
            };
            let (json, after) = rest.split_at(values.byte_offset());
            let before = self.masked;
            self.value(&mut inner, Surroundings { shape: None, in_list: false, ..around });
            masked += &if self.masked > before { inner.to_string() } else { json.to_owned() };
            rest = after;
        }
        masked + rest
    }

    /// Masks every scalar in `value`. An empty string shows only that nothing is set.
    fn hide(&mut self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide(item)),
            Value::Object(fields) => {
                fields.values_mut().for_each(|field| self.hide(field));
                *fields = std::mem::take(fields).into_iter().map(|(name, v)| (sanitize(&name).into(), v)).collect();
            }
            _ if crate::fields::is_blank(value) => {}
            _ => {
                *value = MASK.into();
                self.masked += 1;
            }
        }
    }
}

fn scalar_text(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}

/// Where the first bracket stands that opens an object or a list of strings or objects.
fn json_start(text: &str) -> Option<usize> {
    let opens = |(at, bracket): &(usize, &str)| {
        let inside = text[at + 1..].trim_start();
        inside.starts_with(['"', '\'']) || inside.starts_with("\\\"") || (*bracket == "[" && inside.starts_with('{'))
    };
    text.match_indices(['{', '[']).find(opens).map(|(at, _)| at)
}

fn is_key_id(text: &str) -> bool {
    text.len() == 20 && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}
