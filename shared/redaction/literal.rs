//! Reads the value that stands at some place in a line.

use std::ops::Range;

use super::value::{Form, is_identifier};
use super::words::is_random;

/// How much of a value is read to judge it.
const JUDGED: usize = 256;
const QUOTES: &[u8] = b"\"'`";

/// A place in a line.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub line: &'a [u8],
    pub at: usize,
}

/// A value, less its quotes.
pub(super) struct Literal {
    pub range: Range<usize>,
    pub form: Form,
}

impl<'a> Cursor<'a> {
    pub fn rest(self) -> &'a [u8] {
        &self.line[self.at..]
    }

    /// Passes the first of `choices` that stands here, in any letter case.
    pub fn take(&mut self, choices: &[&str]) -> bool {
        let stands_here = |choice: &&&str| {
            self.rest().get(..choice.len()).is_some_and(|text| text.eq_ignore_ascii_case(choice.as_bytes()))
        };
        let found = choices.iter().find(stands_here);
        self.at += found.map_or(0, |choice| choice.len());
        found.is_some()
    }

    /// Passes the bytes that are `wanted`, up to a limit that keeps a huge line from taking quadratic time.
    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take(JUDGED).take_while(|byte| wanted(**byte)).count();
        self.at += length;
        &rest[..length]
    }

    pub fn take_spaces(&mut self) -> bool {
        !self.take_while(|byte| byte.is_ascii_whitespace()).is_empty()
    }

    /// Passes a quote, which is escaped in JSON that is inside a string.
    pub fn take_quote(&mut self) -> bool {
        self.take(&["\"", "'", "`", "\\\"", "\\'", "&quot;"])
    }

    /// Whether only a comment or a line continuation is left.
    pub fn is_at_end(mut self) -> bool {
        self.take_spaces();
        self.rest().is_empty() || self.take(&["#", "//", "\\", "</"])
    }

    /// The string that starts here, perhaps in a list or a call, as in `[]byte("…")`.
    pub fn quoted(mut self) -> Option<Literal> {
        if let Some(literal) = self.string() {
            return Some(literal);
        }
        self.take(&["new ", "[]"]);
        self.take_while(|byte| byte.is_ascii_alphanumeric() || b"_.:!".contains(&byte));
        if !self.take(&["(", "["]) {
            return None;
        }
        // An argument is as often the name of a secret as the secret itself.
        self.string().map(|literal| Literal { form: Form::Loose, ..literal })
    }

    fn string(mut self) -> Option<Literal> {
        self.take(&["u8", "b", "r#", "r", "u", "l", "n", "@"]);
        let opening = self.at;
        if !(self.take(&["\"\"\"", "'''"]) || self.take_quote()) {
            return None;
        }
        let (quote, text) = (&self.line[opening..self.at], self.rest());
        // In `"password: " + name + "!"`, this quote closes a string.
        if text.first().is_none_or(|byte| b" ,);".contains(byte)) {
            return None;
        }
        let is_closing = |at: &usize| *at == 0 || quote.len() > 1 || text[at - 1] != b'\\';
        let (length, form) = match memchr::memmem::find_iter(text, quote).find(is_closing) {
            Some(length) => (length, Form::Quoted),
            None => (text.iter().take_while(|byte| !byte.is_ascii_whitespace()).count(), Form::Loose),
        };
        let is_joined = matches!(&text[..length], [b'+', .., b'+'] | [b'.', .., b'.']);
        (!is_joined).then_some(Literal { range: self.at..self.at + length, form })
    }

    /// The word that starts here, unless it is a call. `in_list` ends it where the next setting starts.
    pub fn bare(mut self, in_list: bool) -> Option<Literal> {
        let start = self.at;
        let is_part = |byte: u8| !byte.is_ascii_whitespace() && !QUOTES.contains(&byte) && byte != 0;
        let word = self.take_while(is_part);
        if word.len() == JUDGED {
            let length =
                self.line[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+/=_.-".contains(byte));
            return Some(Literal { range: start..start + length.count(), form: Form::Loose });
        }
        let word = &word[..(0..word.len()).find(|at| ends_value(&word[*at..], in_list)).unwrap_or(word.len())];
        let callee = word.iter().position(|byte| b"([<{".contains(byte)).map(|at| String::from_utf8_lossy(&word[..at]));
        let is_call = callee.is_some_and(|callee| {
            is_identifier(callee.trim_start_matches(['&', '*', '@', '$']).trim_end_matches(['!', '?', ':', '.']))
                && !is_random(&callee)
                && callee.len() > 2
        });
        if is_call {
            return None;
        }
        let length = word.iter().rposition(|byte| !b",;)}]\\.:".contains(byte))? + 1;
        // `${NAME}` and `[hidden]` are judged with their brackets.
        let length = if b"$[{(".contains(&word[0]) { word.len() } else { length };
        self.at = start + length;
        let is_whole = self.is_at_end() || in_list && !self.take(&[",", ")"]);
        Some(Literal { range: start..start + length, form: if is_whole { Form::Bare } else { Form::Loose } })
    }
}

impl Literal {
    /// As much of the value as is needed to judge it.
    pub fn text<'a>(&self, line: &'a [u8]) -> std::borrow::Cow<'a, str> {
        String::from_utf8_lossy(&line[self.range.start..self.range.end.min(self.range.start + JUDGED)])
    }
}

/// Whether a value without quotes ends before `rest`.
fn ends_value(rest: &[u8], in_list: bool) -> bool {
    match rest {
        [b'<', b'/', ..] | [b'\\', b'n' | b'r', ..] => true,
        [b';', ..] => in_list,
        [b'&' | b',', next @ ..] => {
            let name = next.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte)).count();
            name > 0 && next.get(name) == Some(&b'=') || next.starts_with(b"&") || next.starts_with(b"amp;")
        }
        _ => false,
    }
}
