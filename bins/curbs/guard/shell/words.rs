//! Expands a word as the shell would, as far as that can be known without running anything.

use anyhow::{Result, ensure};
use brush_parser::word::{
    self, BraceExpressionMember, BraceExpressionOrText, Parameter, ParameterExpr, TildeExpr, WordPiece,
    WordPieceWithSource,
};
use curbs::text::wildcard;

use super::scope::MAX_PATH;
use super::{Shell, Streams, syntax};
use crate::guard::step::UNKNOWN;

/// Separates the items of an array or `$@`, which stay apart even in quotes.
pub const ITEM_END: &str = "\0";
const MAX_BRACE_WORDS: usize = 4096;

impl Shell {
    /// The fields that a word becomes. `streams` are those of the commands that it substitutes.
    pub(super) fn fields(&mut self, raw: &str, streams: &Streams) -> Result<Vec<String>> {
        if !raw.contains(['$', '`', '\'', '"', '\\', '~', '{']) {
            return Ok(vec![raw.into()]);
        }
        let mut fields = Vec::new();
        let alternatives = expand_braces(raw);
        ensure!(alternatives.len() <= MAX_BRACE_WORDS, syntax::too_much_text());
        for raw in alternatives {
            let text = self.pieces(&raw, &syntax::word(&raw)?, true, streams)?;
            let keeps_empty = text.is_empty() && raw.ends_with(['\'', '"']) && !raw.contains('@');
            fields.extend(text.split(ITEM_END).filter(|field| keeps_empty || !field.is_empty()).map(String::from));
        }
        Ok(fields)
    }

    /// A word that is not split, such as the value in an assignment.
    pub(super) fn text(&mut self, raw: &str, streams: &Streams) -> Result<String> {
        self.pieces(raw, &syntax::word(raw)?, false, streams)
    }

    /// Text in which only `$`, backquotes and backslashes are special.
    pub(super) fn document(&mut self, raw: &str, streams: &Streams) -> Result<String> {
        if !raw.contains(['$', '`']) {
            return Ok(raw.into());
        }
        self.deeper(|shell| shell.pieces(raw, &syntax::document(raw)?, false, streams))
    }

    fn pieces(&mut self, raw: &str, pieces: &[WordPieceWithSource], splits: bool, streams: &Streams) -> Result<String> {
        let mut text = String::new();
        for WordPieceWithSource { piece, start_index, end_index } in pieces {
            let source = &raw[*start_index..*end_index];
            let split = |value: String| if splits { value.replace([' ', '\t', '\n'], ITEM_END) } else { value };
            let expanded = match piece {
                WordPiece::Text(_) if source == "$" => {
                    ensure!(!raw[*end_index..].starts_with('('), syntax::unparsed("a substitution is not closed"));
                    source.into()
                }
                WordPiece::Text(_) => source.into(),
                WordPiece::SingleQuotedText(_) => source[1..source.len() - 1].into(),
                WordPiece::AnsiCQuotedText(quoted) => unescape(quoted),
                WordPiece::EscapeSequence(_) => source[1..].replace('\n', ""),
                WordPiece::DoubleQuotedSequence(inner) if inner.iter().any(|piece| hides_substitution(piece, raw)) => {
                    self.document(&source[1..source.len() - 1].replace("\\\"", "\""), streams)?
                }
                WordPiece::DoubleQuotedSequence(inner) | WordPiece::GettextDoubleQuotedSequence(inner) => {
                    self.pieces(raw, inner, false, streams)?
                }
                WordPiece::TildeExpansion(tilde) => self.tilde(tilde),
                WordPiece::ParameterExpansion(expression) => split(self.parameter(expression, source, streams)?),
                WordPiece::CommandSubstitution(_) => split(self.substitute(&source[2..source.len() - 1], streams)?),
                WordPiece::BackquotedCommandSubstitution(script) => {
                    split(self.substitute(&script.replace("\\`", "`"), streams)?)
                }
                WordPiece::ArithmeticExpression(expression) => {
                    self.document(&expression.value, streams).map(|_| UNKNOWN)?.into()
                }
            };
            self.spend(expanded.len())?;
            text.push_str(&expanded);
        }
        Ok(text)
    }

    fn substitute(&mut self, script: &str, streams: &Streams) -> Result<String> {
        let inherited = std::mem::take(&mut self.inherited);
        let printed = self.subshell(|shell| shell.script(script, streams))?;
        self.inherited = inherited;
        Ok(printed.trim_end_matches('\n').into())
    }

    fn tilde(&self, tilde: &TildeExpr) -> String {
        let variable = |name| self.scope.variable(name).unwrap_or(UNKNOWN.into());
        match tilde {
            TildeExpr::Home => variable("HOME"),
            TildeExpr::UserHome(user) if variable("HOME").ends_with(&format!("/{user}")) => variable("HOME"),
            TildeExpr::UserHome(user) => format!("/home/{user}"),
            TildeExpr::WorkingDir => variable("PWD"),
            _ => variable("OLDPWD"),
        }
    }

    fn parameter(&mut self, expression: &ParameterExpr, source: &str, streams: &Streams) -> Result<String> {
        use ParameterExpr::{AssignDefaultValues, IndicateErrorIfNullOrUnset, UseDefaultValues};
        match expression {
            ParameterExpr::Parameter { parameter, indirect: false } => {
                let name = name(parameter);
                // This is how an outer shell's unset variable stands in the text, which then has no variable left.
                if source.starts_with("${") && self.scope.expanded_outside.contains(&name) {
                    return Ok(source.into());
                }
                Ok(self.look_up(&name).unwrap_or_else(|| format!("${{{name}}}")))
            }
            UseDefaultValues { parameter, default_value, .. }
            | AssignDefaultValues { parameter, default_value, .. } => {
                let default = self.deeper(|shell| shell.text(default_value.as_deref().unwrap_or_default(), streams))?;
                Ok(self.look_up(&name(parameter)).filter(|value| !value.is_empty()).unwrap_or(default))
            }
            ParameterExpr::RemoveSmallestSuffixPattern { parameter, pattern: Some(pattern), .. } => {
                let pattern = self.deeper(|shell| shell.text(pattern, streams))?;
                let value = self.scope.variable(&name(parameter));
                Ok(value.and_then(|value| without_suffix(&value, &pattern)).unwrap_or(UNKNOWN.into()))
            }
            _ => {
                self.document(source.trim_start_matches("${"), streams)?;
                let known = match expression {
                    IndicateErrorIfNullOrUnset { parameter, .. } => self.look_up(&name(parameter)),
                    _ => None,
                };
                Ok(known.unwrap_or(UNKNOWN.into()))
            }
        }
    }

    fn look_up(&mut self, name: &str) -> Option<String> {
        let value = self.scope.variable(name);
        self.inherited.extend(value.is_none().then(|| name.to_owned()));
        value
    }
}

/// In double quotes the word grammar misses a backquote that follows other text, and is not shown
/// what merely looks like a here-document.
fn hides_substitution(piece: &WordPieceWithSource, raw: &str) -> bool {
    let source = &raw[piece.start_index..piece.end_index];
    matches!(piece.piece, WordPiece::Text(_)) && (source.contains('`') || source.contains("$("))
}

fn name(parameter: &Parameter) -> String {
    match parameter {
        Parameter::Positional(number) => number.to_string(),
        Parameter::Named(name) | Parameter::NamedWithAllIndices { name, .. } => name.clone(),
        Parameter::Special(word::SpecialParameter::AllPositionalParameters { .. }) => "@".into(),
        _ => "_".into(),
    }
}

/// `${path%/*}`, where the value and the pattern are wholly known.
fn without_suffix(value: &str, pattern: &str) -> Option<String> {
    let is_known = |text: &str| text.len() <= MAX_PATH && !text.contains(['$', '[', '\0']);
    let mut starts = (0..=value.len()).rev().filter(|at| value.is_char_boundary(*at));
    (is_known(value) && is_known(pattern)).then(|| {
        value[..starts.find(|at| wildcard::matches_loosely(pattern, &value[*at..])).unwrap_or(value.len())].into()
    })
}

/// `a{b,c}` is `ab` and `ac`. A range is left unknown.
fn expand_braces(raw: &str) -> Vec<String> {
    fn product(parts: &[BraceExpressionOrText]) -> Vec<String> {
        parts.iter().fold(vec![String::new()], |starts, part| {
            let ends = match part {
                BraceExpressionOrText::Text(text) => vec![text.clone()],
                BraceExpressionOrText::Expr(members) => members.iter().flat_map(choices).collect(),
            };
            let words = starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")));
            words.take(MAX_BRACE_WORDS + 1).collect()
        })
    }
    fn choices(member: &BraceExpressionMember) -> Vec<String> {
        match member {
            BraceExpressionMember::Child(parts) => product(parts),
            _ => vec![UNKNOWN.into()],
        }
    }
    let may_expand = raw.contains('{') && raw.contains(',') && !raw.contains(char::is_whitespace);
    let parts = may_expand.then(|| syntax::braces(raw)).flatten();
    parts.map_or_else(|| vec![raw.into()], |parts| product(&parts))
}

/// Decodes the backslash escapes of `$'…'`, `printf` and `echo -e`.
pub fn unescape(text: &str) -> String {
    let mut decoded = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        decoded.push_str(before);
        let (digits, radix, most) = after.strip_prefix('x').map_or((after, 8, 3), |digits| (digits, 16, 2));
        let count = digits.chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let first = after.chars().next().unwrap_or('\\');
        let (character, left) = match (u8::from_str_radix(&digits[..count], radix), first) {
            (Ok(code), _) => (char::from(code), &digits[count..]),
            (_, 'n') => ('\n', &after[1..]),
            (_, 't') => ('\t', &after[1..]),
            _ => (first, after.get(first.len_utf8()..).unwrap_or_default()),
        };
        decoded.push(character);
        rest = left;
    }
    decoded + rest
}
