//! Tells a secret from the code, references and placeholders that are given the same names.

use super::name::{Meaning, Name};
use super::words::{self, has_long_random_run, is_among, is_random};

/// Words about secrets, and the types that hold them. A name in code is likely to have one.
const TECHNICAL: &str = "password passwords passwd passphrase pass pwd pw secret secrets token tokens key keys auth oauth \
    credential credentials cred creds hash hashed digest salt sha md base utf int uint float bytes str string text value \
    val config cfg conf settings env environ options opts args params self this input data page next prev type field \
    encrypted encoded decoded plaintext ciphertext argon bcrypt scrypt pbkdf rsa ecdsa aes hmac jwt id arg var param \
    get new old current none null nil undefined true false required optional";
/// A value that has only these words, and those above, stands in for a real one.
const STAND_INS: &str = "a an the my some any no not is of for to in and or with good change changeme changeit me it \
    foo bar baz qux abc abcd abcdef def xyz qwerty test testing dev development local localhost default admin root user \
    guest postgres mysql redis valid invalid wrong bad other another different same short long empty blank hidden \
    masked unknown missing unset disabled enabled yes on off api access app client db database private personal refresh \
    bearer basic github gh ci hello world random that something incorrect correct \
    confirm confirmation reset forgot nullable include omit origin \
    wachtwoord passwort kennwort contrasena senha salasana adgangskode passord lozinka jelszo parola heslo haslo";
/// A value that has any of these words says that it is not real.
const NOT_REAL: &str =
    "your example dummy fake sample placeholder redacted replace insert todo here changeme mock stub some invalid";
/// A value that holds one of these is filled in later, points elsewhere, is cut short, or is a regular expression.
const NOT_LITERAL: [&str; 21] = [
    "${",
    "$(",
    "{{",
    "#{",
    "%(",
    "<%",
    "{%",
    "%s",
    "{}",
    "://",
    "[redacted",
    "***",
    "...",
    "…",
    "xxxx",
    "XXXX",
    "-----",
    "[a-z",
    "[A-Z",
    "[0-9",
    "(?",
];
/// How references, digests, encrypted values and public keys start.
const NOT_SECRET_STARTS: [&str; 12] =
    ["arn:", "ENC[", "ENC(", "vault:", "npm:", "urn:", "sha256", "sha512", "sha1-", "ssh-", "pk_live_", "pk_test_"];

/// How a value is written, from the form that is most likely data to the one that is most likely code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// In the environment or a secret file, where nothing is code.
    Stored,
    /// Where code is rare: `NAME=value`, a connection string, a URL.
    Setting,
    Quoted,
    /// Without quotes, and last on its line: YAML, or the name of a variable.
    Bare,
    /// In the middle of an expression or a sentence.
    Loose,
}

/// Whether `value`, written in `form` under `name`, is a secret.
pub(super) fn is_secret(name: Name, form: Form, value: &str) -> bool {
    if value.len() < 4 || is_reference(value) {
        return false;
    }
    if has_long_random_run(value) {
        return name.meaning > Meaning::Hint || !is_path(value) || is_random(value);
    }
    let looks_secret = if is_random(value) {
        name.meaning > Meaning::Hint || value.len() >= 20 && !is_path(value)
    } else if form == Form::Loose {
        false
    } else {
        name.meaning >= Meaning::Secret && is_complex(value) || !is_path(value) && is_chosen(name, form, value)
    };
    // The slowest test comes last.
    looks_secret && !is_code(value, form) && !is_placeholder(value, form)
}

/// Whether it meets the usual rule for a password: both cases, a digit and a symbol.
fn is_complex(value: &str) -> bool {
    let classes: [fn(char) -> bool; 4] =
        [char::is_uppercase, char::is_lowercase, char::is_numeric, |c| "!@#$%^&*?+".contains(c)];
    value.len() >= 8 && !value.contains([' ', '/', '<', '[']) && classes.into_iter().all(|class| value.contains(class))
}

/// Whether a value that a person could have made up is a secret here.
fn is_chosen(name: Name, form: Form, value: &str) -> bool {
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let is_mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
    let is_phrase = value.contains(' ');
    match (name.meaning, form) {
        (Meaning::Hint | Meaning::Credential, _) | (_, Form::Loose) => false,
        _ if !has(u8::is_ascii_alphabetic) => {
            name.meaning == Meaning::Password && value.len() >= 6 && value.parse::<u64>().is_ok()
        }
        (_, Form::Stored | Form::Setting) => true,
        (Meaning::Token, _) => is_mixed && value.len() >= 16 && value.bytes().all(|byte| byte.is_ascii_alphanumeric()),
        _ if !value.is_ascii() => is_mixed && !is_phrase,
        // No variable has so long a name without a break in it.
        (Meaning::Secret, _) if value.len() >= 16 && value.bytes().all(|byte| byte.is_ascii_lowercase()) => true,
        (Meaning::Secret, _) => is_mixed && value.len() >= 8 && !value.contains(['-', '_', '.', '/', ':', ' ']),
        // Labels and translations start with a capital, or are short.
        _ if is_phrase => value.split(' ').count() >= 4 && !has(u8::is_ascii_uppercase) && !has_technical_word(value),
        _ if is_mixed => value.len() >= 6 && !value.contains('|'),
        _ if has_technical_word(value) || value.contains(['.', '_', '|', ':', '/']) => false,
        _ if words::split(value).len() == 1 && has(u8::is_ascii_uppercase) => false,
        // A rule or a state, such as `confirmed`.
        _ if value.len() < 14 && ["ed", "ing", "tion", "able", "ive"].iter().any(|ending| value.ends_with(ending)) => {
            false
        }
        _ => value.len() >= if form == Form::Quoted || name.is_variable { 8 } else { 12 },
    }
}

/// Whether a secret is unusual enough to be hidden wherever it turns up, with no name beside it.
pub(super) fn is_distinctive(value: &str) -> bool {
    let is_one_word = value.chars().all(char::is_alphabetic) || value.chars().all(|c| c.is_ascii_digit());
    value.len() >= if is_one_word { 9 } else { 7 }
}

fn is_reference(value: &str) -> bool {
    let wrapped = [("{", "}"), ("<", ">"), ("[", "]"), ("(", ")"), ("%", "%"), ("@", "@"), ("__", "__"), ("`", "`")];
    let names_variable = |after: &str| {
        let name = after.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default();
        let is_all = name.len() == after.len() || after[name.len()..].starts_with(['-', '[', ':', '/', '.', ' ']);
        is_all && name.starts_with(|c: char| !c.is_ascii_digit()) && !is_random(name)
    };
    // A contract's address is public.
    let is_address = value.len() == 42 && value.starts_with("0x");
    is_address
        || NOT_LITERAL.iter().any(|sign| value.contains(sign))
        || NOT_SECRET_STARTS.iter().any(|start| value.starts_with(start))
        || wrapped.iter().any(|(open, close)| value.starts_with(open) && value.ends_with(close)) && !is_random(value)
        || value.strip_prefix('$').is_some_and(names_variable)
        || value
            .split_once('{')
            .and_then(|(_, rest)| rest.split_once('}'))
            .is_some_and(|(inner, _)| is_identifier(inner) && !is_random(value))
}

/// A path, a route, a colour, a flag, a version or the like.
fn is_path(value: &str) -> bool {
    let is_version =
        value.trim_start_matches(['v', '=', '>']).split('.').take(2).all(|part| part.parse::<u32>().is_ok());
    let extension = value.rsplit_once('.').map_or("", |(_, extension)| extension);
    value.starts_with(['/', '.', '~', '#', '-', '^', '\\', ':', '*', '&', '!', '@', '<', '[', '{', '%'])
        || is_version && value.contains('.')
        || is_among(extension, "pem key crt json txt yml yaml png jpg svg html js p12 jks")
}

fn is_placeholder(value: &str, form: Form) -> bool {
    let words = words::split(value);
    let is_counting = |digits: &str| {
        "01234567890123456789".contains(digits)
            || "9876543210".contains(digits)
            || digits.len() < 3
            || digits.starts_with("12345")
            || digits.bytes().all(|digit| digit == digits.as_bytes()[0])
    };
    let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || "-_. :".contains(c));
    // People do build real secrets from such words, by adding digits or more words.
    let has_digit = !words.is_empty() && value.contains(|c: char| c.is_ascii_digit());
    let is_short = match form {
        Form::Stored | Form::Setting => value.len() < if has_digit { 8 } else { 16 },
        _ => !has_digit || value.len() < 12,
    };
    words.iter().any(|word| is_among(word, NOT_REAL))
        || is_short
            && is_plain
            && words.iter().all(|word| is_stand_in(word))
            && value.split(|c: char| !c.is_ascii_digit()).all(is_counting)
}

/// A listed word, two of them run together, or one letter over and over.
fn is_stand_in(word: &str) -> bool {
    let is_listed = |word: &str| is_among(word, STAND_INS) || is_among(word, TECHNICAL);
    let is_pair = || word.len() <= 20 && (2..word.len()).any(|at| is_listed(&word[..at]) && is_listed(&word[at..]));
    is_listed(word) || word.len() > 2 && word.bytes().all(|letter| letter == word.as_bytes()[0]) || is_pair()
}

/// Whether a value is a variable, a constant or a type.
fn is_code(value: &str, form: Form) -> bool {
    let value = value.trim_start_matches(['&', '*', '@', ':', '!']).trim_end_matches(['?', '!']);
    if !is_identifier(value) {
        return false;
    }
    let is_member = value.contains("::") || value.contains("->") || value.contains('.');
    let is_compound = is_member || value.contains('_');
    match form {
        Form::Stored | Form::Quoted => false,
        Form::Setting => {
            is_compound && has_technical_word(value) && !value.contains(|c: char| c.is_ascii_digit())
                || is_member && !is_random(value)
        }
        _ => {
            has_technical_word(value)
                || !is_random(value)
                    && (is_compound || words::split(value).len() > 1 && value.contains(char::is_uppercase))
        }
    }
}

/// `name`, `a.b`, `a::b` or `a->b`.
pub(super) fn is_identifier(text: &str) -> bool {
    let is_name = |part: &str| {
        part.starts_with(|c: char| !c.is_ascii_digit()) && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    text.split("::")
        .flat_map(|part| part.split("->"))
        .flat_map(|part| part.split("?."))
        .flat_map(|part| part.split('.'))
        .all(is_name)
}

fn has_technical_word(value: &str) -> bool {
    words::split(value).iter().any(|word| word.len() > 2 && is_among(word, TECHNICAL))
}
