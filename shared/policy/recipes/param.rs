//! A recipe's typed parameters, and the values that each admits.

use std::fmt;
use std::path::Path;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::policy::Policy;
use crate::text::visible;

const MAX_VALUE: usize = 4096;

#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "Fields")]
pub(super) struct Param {
    pub(super) kind: Kind,
    pub(super) default: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    OneOf(Vec<String>),
    /// Both ends are included.
    Range(i64, i64),
    /// The whole value must match.
    Pattern(String),
    Path,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    one_of: Option<Vec<String>>,
    range: Option<(i64, i64)>,
    pattern: Option<String>,
    #[serde(default)]
    path: bool,
    default: Option<toml::Value>,
}

impl TryFrom<Fields> for Param {
    type Error = String;

    fn try_from(fields: Fields) -> Result<Self, String> {
        let kind = match (fields.one_of, fields.range, fields.pattern, fields.path) {
            (Some(choices), None, None, false) if !choices.is_empty() => Kind::OneOf(choices),
            (None, Some((low, high)), None, false) if low <= high => Kind::Range(low, high),
            (None, None, Some(pattern), false) => {
                // The syntax alone, since every command loads this and compiling is slow.
                regex_syntax::parse(&pattern).map_err(|error| error.to_string())?;
                Kind::Pattern(pattern)
            }
            (None, None, None, true) => Kind::Path,
            _ => {
                return Err(
                    "give one of `one_of = [\"a\"]`, `range = [LOW, HIGH]`, `pattern = \"…\"`, `path = true`".into()
                );
            }
        };
        let default = match fields.default {
            None => None,
            Some(toml::Value::String(text)) => Some(text),
            Some(toml::Value::Integer(number)) => Some(number.to_string()),
            Some(_) => return Err("`default` is a string or an integer".into()),
        };
        Ok(Self { kind, default })
    }
}

impl Kind {
    /// Whether the caller, not the author, picks the characters.
    pub(super) fn is_free_text(&self) -> bool {
        matches!(self, Self::Pattern(_) | Self::Path)
    }

    /// The text that stands for `value` in the vector, or what would be accepted instead.
    pub(super) fn admit(&self, value: &str, policy: &Policy) -> Result<String, String> {
        if value.is_empty() || value.len() > MAX_VALUE || value.contains(['\n', '\t']) || visible(value) != value {
            return Err(format!("a value is 1 to {MAX_VALUE} bytes of visible text on one line"));
        }
        match self {
            Self::OneOf(choices) => choices
                .iter()
                .find(|choice| *choice == value)
                .cloned()
                .ok_or(format!("not one of {}", choices.join(", "))),
            Self::Range(low, high) => {
                let number = value.parse::<i64>().ok().filter(|number| (low..=high).contains(&number));
                number.map(|number| number.to_string()).ok_or(format!("not an integer from {low} to {high}"))
            }
            Self::Pattern(pattern) => {
                let whole = Regex::new(&format!(r"\A(?:{pattern})\z")).map_err(|error| error.to_string())?;
                whole.is_match(value).then(|| value.to_owned()).ok_or(format!("does not match {pattern}"))
            }
            Self::Path => {
                const INSIDE: &str = "not a path inside the project, outside .git and secret paths";
                let permitted = policy.permit_path(Path::new(value)).map_err(|_| INSIDE)?;
                let inside = permitted.path().strip_prefix(policy.project().root()).ok();
                let inside = inside.filter(|path| !path.iter().any(|name| name.eq_ignore_ascii_case(".git")));
                Ok(format!("./{}", inside.and_then(Path::to_str).ok_or(INSIDE)?))
            }
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OneOf(choices) => f.write_str(&choices.join("|")),
            Self::Range(low, high) => write!(f, "{low}..{high}"),
            Self::Pattern(pattern) => write!(f, "/{pattern}/"),
            Self::Path => f.write_str("PATH"),
        }
    }
}
