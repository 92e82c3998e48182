//! What a name says about the value that it is given.

use super::words::{self, is_among};

/// Every name of a secret holds one of these, in any letter case.
pub(super) const KEYWORDS: [&str; 19] = [
    "pass", "pwd", "_pw", "rootpw", "bindpw", "psk", "secret", "token", "key", "auth", "cred", "salt", "pepper",
    "cookie", "sess", "_pat", "bearer", "jwt", "hmac",
];

/// These also count at the end of a longer word, as in `PGPASSWORD`.
const PASSWORD_ENDINGS: &str =
    "password passwd passphrase passcode requirepass masterauth storepass keypass rootpw bindpw dbpass sshpass";
const SECRET_ENDINGS: &str =
    "secret apikey accesskey secretkey privatekey privkey authkey appkey authtoken accesstoken apitoken";
/// Alone, these are everyday words of code.
const SHORT_FOR_PASSWORD: &str = "pass pwd pw psk";
const OTHER_SECRETS: &str =
    "auth credential credentials cred creds salt pepper pat bearer jwt hmac sessionid jsessionid phpsessid";
/// Before `key` or `token`, these leave no doubt.
const GRANTS_ACCESS: &str = "api access secret private priv signing sign encryption encrypt crypto master app application \
    auth client account shared preshared license licence subscription consumer service admin deploy session jwt hmac aes \
    refresh bearer bot oauth personal webhook write server";
/// Before `key` or `token`, these say that it is not one that grants anything.
const GRANTS_NOTHING: &str = "public pub publishable site cache primary foreign sort partition range row idempotency object \
    routing host recv gpg pgp next prev previous page pagination continuation sync cancel cancellation design color colour max \
    min eos bos pad unk mask sep cls start end change lock request project issue translation message storage";
/// In the name of a password, these make it a label, a route or a message.
const USER_INTERFACE: &str = "forgot forgotten reset change confirm show hide enter invalid wrong incorrect missing update \
    label error edit empty weak repeat retype toggle lost recover no bad title placeholder";
/// After the telling word, these change nothing: `SECRET_KEY_BASE`.
const SAME_THING: &str = "base value val prod production staging live dev test old new hex b string str data raw plain \
    plaintext text v bytes confirmation";
/// After the telling word, these make the name about something else: `token_url`.
const ABOUT_IT: &str = "id ids name names url uri path file filename dir type kind hash digest sha checksum fingerprint \
    thumbprint arn ref version address addr mint program endpoint prefix pattern regex format header field param label \
    algorithm alg method mode uuid guid commit rev etag chars alphabet charset integrity user username";

/// From the name that says least to the one that says most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Meaning {
    /// `mailgunKey`, `TOKEN_GITHUB`: perhaps a secret.
    Hint,
    /// `auth`, `salt`
    Credential,
    /// A bare `token`, which parsers and style sheets have too.
    Token,
    Secret,
    /// A person may have chosen it.
    Password,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    pub meaning: Meaning,
    /// It is in capitals, as a variable of the environment is.
    pub is_variable: bool,
}

impl Name {
    /// `None` for a name that is not a secret's.
    pub fn read(text: &str) -> Option<Self> {
        let is_variable = !text.bytes().any(|byte| byte.is_ascii_lowercase());
        let mut words = words::split(text);
        while words.len() > 1 && words.last().is_some_and(|last| is_among(last, SAME_THING)) {
            words.pop();
        }
        let (last, before) = words.split_last()?;
        let meaning = meaning_of(last, before, is_variable).or_else(|| {
            let earlier = (0..before.len()).filter_map(|at| meaning_of(before[at], &before[..at], is_variable));
            let is_telling = earlier.into_iter().any(|meaning| meaning >= Meaning::Token);
            (is_telling && !is_among(last, ABOUT_IT) && !is_among(last, "key token")).then_some(Meaning::Hint)
        })?;
        Some(Self { meaning, is_variable })
    }
}

fn meaning_of(word: &str, before: &[&str], is_variable: bool) -> Option<Meaning> {
    let lower = word.to_ascii_lowercase();
    let ends_in = |endings: &str| endings.split_ascii_whitespace().any(|ending| lower.ends_with(ending));
    let follows = |list: &str| before.last().is_some_and(|previous| is_among(previous, list));
    let is_public =
        before.iter().any(|word| is_among(word, "public pub publishable")) && follows("key public pub publishable");
    match lower.as_str() {
        _ if ends_in(PASSWORD_ENDINGS) || lower == "phrase" && follows("pass") => {
            let is_label = before.iter().any(|word| is_among(word, USER_INTERFACE));
            Some(if is_label { Meaning::Credential } else { Meaning::Password })
        }
        _ if is_among(word, SHORT_FOR_PASSWORD) => {
            Some(if is_variable && !before.is_empty() { Meaning::Password } else { Meaning::Secret })
        }
        _ if ends_in(SECRET_ENDINGS) => Some(Meaning::Secret),
        "key" | "token" if is_public || follows(GRANTS_NOTHING) => None,
        "key" | "token" if follows(GRANTS_ACCESS) => Some(Meaning::Secret),
        "token" => Some(Meaning::Token),
        "key" => (!before.is_empty()).then_some(Meaning::Hint),
        "keys" | "tokens" if follows(GRANTS_ACCESS) => Some(Meaning::Hint),
        "secrets" | "passwords" => Some(Meaning::Hint),
        "cookie" => is_variable.then_some(Meaning::Hint),
        _ => is_among(word, OTHER_SECRETS).then_some(Meaning::Credential),
    }
}

/// A quick test that every name of a secret passes.
pub(super) fn has_keyword(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    KEYWORDS.iter().any(|keyword| lower.contains(keyword))
}
