//! Finds a value by the name that it is given, in the syntax of common languages and config files.

use std::ops::Range;

use super::Secret;
use super::literal::{Cursor, Literal};
use super::name::{Meaning, Name};
use super::private_key::is_conflict_marker;
use super::value::{self, Form};
use super::words::{has_long_random_run, is_among};

const LONGEST_NAME: usize = 100;
/// How far into its own line a value's field may start, after a file name, a time or an author.
pub(super) const REACH: usize = 200;
/// And how far after the name, on the same line.
const NEAR: usize = 40;
/// The fields that hold the value when the name stands in another: `name: TOKEN`, then `value: …`.
const VALUE_FIELDS: [&str; 6] = ["parametervalue", "defaultvalue", "value", "default", "<string", "secretstring"];
const NAME_FIELDS: &str = "name key parameterkey variable id";

/// A secret's name whose value may be on one of the next lines.
#[derive(Clone, Copy)]
pub(super) struct Awaited {
    name: Name,
    lines_left: u8,
    /// The name ended its line with `=` or `: |`, so the value may stand alone.
    may_stand_alone: bool,
}

/// What follows a name.
pub(super) enum Outcome {
    Secret(Secret),
    Awaited(Awaited),
}

/// The whole name that `keyword` is a part of.
pub(super) fn name_around(line: &[u8], keyword: Range<usize>) -> Range<usize> {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let before = line[..keyword.start].iter().rev().take(LONGEST_NAME).take_while(is_part).count();
    let after = line[keyword.end..].iter().take(LONGEST_NAME).take_while(is_part).count();
    keyword.start - before..keyword.end + after
}

/// Reads what follows the name at `place`.
pub(super) fn after_name(line: &[u8], place: Range<usize>) -> Option<Outcome> {
    let written = str::from_utf8(&line[place.clone()]).ok()?;
    let before = &line[..place.start];
    let mut cursor = Cursor { line, at: place.end };
    let is_quoted = cursor.take_quote();
    // Most keywords have no value after them, so the name is read second.
    let (literal, name) = if let Some(literal) = is_field_value(before).then(|| value_field(cursor, NEAR)).flatten() {
        (literal, Name::read(written)?)
    } else if let Some(literal) = assigned(cursor, before, is_quoted) {
        let name = Name::read(written).filter(|_| !is_in_arn(before) && !is_also_a_name(&literal, line))?;
        (settle_form(literal, name, cursor, before), name)
    } else {
        return awaited(written, cursor, before).map(Outcome::Awaited);
    };
    let kind = match (written.starts_with("--"), name.is_variable) {
        (true, _) => "secret argument",
        (false, true) => "secret variable",
        (false, false) => "secret field",
    };
    judge(name, &literal, line, kind).map(Outcome::Secret)
}

pub(super) fn judge(name: Name, literal: &Literal, line: &[u8], kind: &'static str) -> Option<Secret> {
    value::is_secret(name, literal.form, &literal.text(line)).then(|| Secret { range: literal.range.clone(), kind })
}

/// The value that is assigned or passed at `cursor`, which stands after a name.
fn assigned(mut cursor: Cursor, before: &[u8], is_quoted: bool) -> Option<Literal> {
    let loose = |literal| Literal { form: Form::Loose, ..literal };
    if is_tag(before) || is_quoted && before.ends_with(b"=\"") && is_field_value(before) {
        return element_text(cursor);
    }
    if cursor.take(&["("]) {
        return cursor.quoted().map(loose);
    }
    let is_enclosed = cursor.take(&["[]", "]", ")"]);
    let is_spaced = cursor.take_spaces();
    if cursor.take(&["{ get; set; } = ", "{ get; init; } = ", "{ get; } = "]) {
        return cursor.quoted();
    }
    if !is_quoted && cursor.take(&["| ", ","]) {
        // A row of a table, or just the next argument.
        return cursor.bare(false).filter(|cell| has_long_random_run(&cell.text(cursor.line)));
    }
    if cursor.take(&["===", "!==", "==", "!="]) {
        cursor.take_spaces();
        return cursor.quoted().map(loose);
    }
    if cursor.take(&["||=", "||", "??", "?:", "or ", "<-"]) || is_quoted && !is_enclosed && cursor.take(&[","]) {
        cursor.take_spaces();
        cursor.take(&["default=", "default: "]);
        // Two strings in a list, such as "password" and "username", are no pair.
        let has_digit = |literal: &Literal| cursor.line[literal.range.clone()].iter().any(u8::is_ascii_digit);
        return cursor.quoted().map(|literal| if has_digit(&literal) { literal } else { loose(literal) });
    }
    if cursor.rest().starts_with(b"::") {
        return None;
    }
    let typed = after_type(cursor, is_spaced).and_then(Cursor::quoted);
    if typed.is_some() {
        return typed;
    }
    let is_tight = !is_spaced && cursor.rest().starts_with(b"=");
    if before.ends_with(b"${") && cursor.take(&[":-", ":=", ":"]) {
        let start = cursor.at;
        let length = cursor.take_while(|byte| byte != b'}').len();
        return (cursor.line.get(start) != Some(&b'?'))
            .then_some(Literal { range: start..start + length, form: Form::Bare });
    }
    if cursor.take(&[":=", "?=", "=>", "=", ":"]) {
        let has_space = cursor.take_spaces();
        if is_tight && has_space {
            return cursor.quoted();
        }
        return cursor
            .quoted()
            .or_else(|| cursor.bare(is_tight))
            .filter(|literal| !matches!(&cursor.line[literal.range.clone()], b"|" | b"|-" | b">" | b">-" | b"{"));
    }
    // `ENV TOKEN value`, `requirepass value`, `PASSWORD 'value'`: or just a sentence.
    if !is_spaced || cursor.rest().starts_with(b"-") || is_field_value(before) {
        return None;
    }
    cursor.take(&["is: ", "is "]);
    let literal = cursor.quoted().or_else(|| cursor.bare(false))?;
    let text = &cursor.line[literal.range.clone()];
    let has_digit = text.iter().any(u8::is_ascii_digit);
    let is_word = text.len() >= 6
        && !text.contains(&b' ')
        && (literal.form == Form::Quoted || !text.iter().rev().skip(2).any(|byte| b"=:(".contains(byte)));
    (is_word && (has_digit || text.len() >= 12))
        .then(|| if has_digit && literal.form == Form::Quoted { literal } else { loose(literal) })
}

/// `NAME=value` and the parts of a connection string hold no code, and neither does the word after a flag.
fn settle_form(literal: Literal, name: Name, after_name: Cursor, before: &[u8]) -> Literal {
    let is_tight = after_name.rest().starts_with(b"=") && !after_name.rest().starts_with(b"==");
    let has_digit = after_name.line[literal.range.clone()].iter().any(u8::is_ascii_digit);
    let is_in_list = before.last().is_some_and(|byte| b";&?".contains(byte))
        && (name.meaning == Meaning::Password || has_digit && literal.range.len() >= 12);
    let is_flag = before_is_flag(after_name) && has_digit;
    let is_setting = is_flag || is_tight && literal.form != Form::Loose && (name.is_variable || is_in_list);
    if is_setting { Literal { form: Form::Setting, ..literal } } else { literal }
}

fn before_is_flag(after_name: Cursor) -> bool {
    let name = name_around(after_name.line, after_name.at..after_name.at);
    after_name.line[name].starts_with(b"--")
}

/// The place after `: Type =`, or after Go's `string =`.
fn after_type(mut cursor: Cursor, is_spaced: bool) -> Option<Cursor> {
    let has_colon = cursor.take(&[":", "as "]);
    cursor.take_spaces();
    let is_type = if has_colon {
        !cursor.take_while(|byte| byte.is_ascii_alphanumeric() || b"_&'[]<>?|.:; ".contains(&byte)).is_empty()
    } else {
        is_spaced && cursor.take(&["string "])
    };
    (is_type && cursor.take(&["= "])).then_some(cursor)
}

/// Whether the name follows `<` or `<namespace:`.
fn is_tag(before: &[u8]) -> bool {
    let namespace =
        before.strip_suffix(b":").map(|rest| rest.iter().rev().take(16).find(|byte| !byte.is_ascii_alphanumeric()));
    namespace.unwrap_or(before.last()) == Some(&b'<')
}

/// The text of the XML element whose opening tag `cursor` is in.
fn element_text(mut cursor: Cursor) -> Option<Literal> {
    let attributes = cursor;
    cursor.take_while(|byte| byte != b'>');
    let is_open = cursor.take(&["><![CDATA[", ">"]);
    let length = memchr::memchr2(b'<', b']', cursor.rest()).filter(|length| is_open && *length > 0);
    let text = length.map(|length| Literal { range: cursor.at..cursor.at + length, form: Form::Quoted });
    let is_closed = |text: &Literal| Cursor { at: text.range.end, ..cursor }.take(&["</", "]]>"]);
    text.filter(is_closed).or_else(|| value_field(attributes, NEAR))
}

/// Whether the name is itself the value of a field such as `name`.
fn is_field_value(before: &[u8]) -> bool {
    let before = &before[before.len().saturating_sub(32)..];
    let Some(end) = before.iter().rposition(|byte| !b" \"'\\:=>".contains(byte)) else { return false };
    let field = before[..=end].rsplit(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
    before[end + 1..].iter().any(|byte| *byte != b' ') && is_among(&String::from_utf8_lossy(field), NAME_FIELDS)
}

/// The value of a field such as `value`, if one starts within `reach` bytes.
pub(super) fn value_field(from: Cursor, reach: usize) -> Option<Literal> {
    (from.at..from.line.len().min(from.at + reach)).find_map(|at| {
        let mut cursor = Cursor { at, ..from };
        let starts_word = at == 0 || !from.line[at - 1].is_ascii_alphanumeric();
        if !starts_word || !b"pdv<s".contains(&from.line[at].to_ascii_lowercase()) || !cursor.take(&VALUE_FIELDS) {
            return None;
        }
        if cursor.rest().starts_with(b">") {
            return element_text(cursor);
        }
        cursor.take_quote();
        cursor.take_spaces();
        let is_assigned = cursor.take(&["=>", ":", "="]);
        cursor.take_spaces();
        is_assigned.then(|| cursor.quoted().or_else(|| cursor.bare(false)))?
    })
}

/// In a recipe for a local database, the password is often just the name of its user.
fn is_also_a_name(literal: &Literal, line: &[u8]) -> bool {
    let word = &line[literal.range.clone()];
    let follows = |name: &str| memchr::memmem::find(line, &[name.as_bytes(), word, b" "].concat()).is_some();
    line.len() < 4 * REACH
        && word.iter().all(u8::is_ascii_lowercase)
        && ["USER=", "DATABASE=", "DB="].into_iter().any(follows)
}

/// An ARN names a secret, in the form `…:secret:NAME`.
fn is_in_arn(before: &[u8]) -> bool {
    let word = before.rsplit(u8::is_ascii_whitespace).next().filter(|_| before.ends_with(b":"));
    word.is_some_and(|word| memchr::memmem::find(&word[word.len().saturating_sub(LONGEST_NAME)..], b"arn:").is_some())
}

fn awaited(written: &str, mut cursor: Cursor, before: &[u8]) -> Option<Awaited> {
    cursor.take_spaces();
    let is_assigned = cursor.take(&[":", "="]);
    cursor.take_spaces();
    let opens_block = cursor.take(&["{"]);
    cursor.take(&[",", "|-", "|", ">-", ">", "(", "</key>", "</name>"]);
    if !cursor.is_at_end() || !is_assigned && !is_field_value(before) {
        return None;
    }
    let mut name = Name::read(written)?;
    if is_assigned && name.meaning > Meaning::Credential {
        // What follows may be a block of any kind, so only a random value counts.
        name.meaning = Meaning::Credential;
    }
    let lines_left = if is_assigned || opens_block { 4 } else { 1 };
    Some(Awaited { name, lines_left, may_stand_alone: is_assigned && !opens_block })
}

impl Awaited {
    /// The secret on the next line, and what is awaited after that line.
    pub fn read(self, line: &[u8]) -> (Option<Secret>, Option<Self>) {
        if is_conflict_marker(line) {
            return (None, Some(self));
        }
        let alone = || lone_value(line).filter(|_| self.may_stand_alone);
        let literal = value_field(Cursor { line, at: 0 }, REACH).or_else(alone);
        if let Some(secret) = literal.and_then(|literal| judge(self.name, &literal, line, "secret field")) {
            // A diff has the new value after the old one, and a long value has more lines.
            return (Some(secret), Some(Self { lines_left: 1, ..self }));
        }
        let goes_on = self.lines_left > 1 && !line.contains(&b'}');
        (None, goes_on.then_some(Self { lines_left: self.lines_left - 1, may_stand_alone: false, ..self }))
    }
}

/// The only word of a line, after any sign of a diff or a list.
pub(super) fn lone_value(line: &[u8]) -> Option<Literal> {
    let mut cursor = Cursor { line, at: 0 };
    cursor.take_while(|byte| b" \t+-".contains(&byte));
    let literal = cursor.quoted().or_else(|| cursor.bare(false))?;
    let is_last = line[literal.range.end..].iter().all(|byte| b"\"'`,;)+ \r".contains(byte));
    is_last.then_some(Literal { form: Form::Loose, ..literal })
}
