//! GET requests to one API. The token goes to that API's origin and nowhere else.

mod agents;
mod proxy;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::io::Read;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use curbs::hosting::{Origin, Token};
use curbs::output::{Progress, words};
use curbs::policy::ci::CiRepository;
use curbs::{Error, debug};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use ureq::Body;
use ureq::http::Response;

use self::agents::{Agents, Download};

const MAX_JSON: u64 = 64 << 20;
/// The most pages of 100 jobs or checks that are read of one list.
const MAX_PAGES: usize = 50;
const MAX_REDIRECTS: usize = 5;
const MAX_TRIES: u32 = 3;
/// The most time that one fetch spends between retries. GitHub asks for a minute when it names no time.
const RETRY_TIME: Duration = Duration::from_secs(75);

/// An answer other than success.
#[derive(Debug)]
pub struct Status {
    pub code: u16,
    from: String,
    message: String,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} answered {}", self.from, self.code)?;
        if self.message.is_empty() { Ok(()) } else { write!(f, " ({})", self.message) }
    }
}

impl std::error::Error for Status {}

/// The HTTP status behind an error, if there is one.
pub fn status(error: &anyhow::Error) -> Option<u16> {
    error.downcast_ref::<Status>().map(|status| status.code)
}

/// Text as one path segment or query value.
pub fn encode(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    utf8_percent_encode(text, RESERVED).to_string()
}

#[derive(Clone)]
struct Document {
    body: Arc<[u8]>,
    next: Option<String>,
    etag: Option<String>,
    fresh: bool,
}

pub struct Client {
    agents: Agents,
    api: String,
    origin: Origin,
    token: Option<Token>,
    headers: &'static [(&'static str, &'static str)],
    documents: RefCell<HashMap<String, Document>>,
    requests: Cell<usize>,
    retry_time: Cell<Duration>,
    /// Why nothing more is asked of the API.
    rate_limited: RefCell<Option<Error>>,
    /// How many requests have run into a timeout.
    timeouts: Cell<usize>,
    /// After one download has stalled, no other is tried: each would take as long to fail.
    has_stalled: Rc<Cell<bool>>,
}

impl Client {
    /// `headers` go with every request to the API.
    pub fn new(permit: &CiRepository, token: Option<Token>, headers: &'static [(&str, &str)]) -> Result<Self> {
        Ok(Self {
            agents: Agents::default(),
            api: permit.api().to_owned(),
            origin: Origin::of(permit.api())?,
            token,
            headers,
            documents: RefCell::default(),
            requests: Cell::new(0),
            retry_time: Cell::new(RETRY_TIME),
            rate_limited: RefCell::default(),
            timeouts: Cell::new(0),
            has_stalled: Rc::default(),
        })
    }

    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// The requests sent since the last [`refresh`](Self::refresh).
    pub fn requests(&self) -> usize {
        self.requests.get()
    }

    /// Makes the next read of each document ask whether it has changed, and allows `retry_time` for retries.
    pub fn refresh(&self, retry_time: Duration) {
        self.documents.borrow_mut().values_mut().for_each(|document| document.fresh = false);
        self.requests.set(0);
        self.rate_limited.take();
        self.retry_time.set(retry_time.max(RETRY_TIME));
    }

    pub fn json<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        parse(&self.document(&format!("{}{path}", self.api))?, path)
    }

    /// Hands `each` the pages of a list until it says `false`, at most `limit` of them. Says whether
    /// the list ended within the limit.
    pub fn pages<T: DeserializeOwned>(
        &self,
        path: &str,
        limit: usize,
        mut each: impl FnMut(T) -> bool,
    ) -> Result<bool> {
        let mut url = format!("{}{path}", self.api);
        for _ in 0..limit {
            let document = self.document(&url)?;
            let wants_more = each(parse(&document, path)?);
            match document.next.filter(|_| wants_more) {
                Some(next) => url = next,
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    /// The items of every page of a list.
    pub fn list<Page: DeserializeOwned, T>(&self, path: &str, items: impl Fn(Page) -> Vec<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        let ended = self.pages(path, MAX_PAGES, |page| {
            all.extend(items(page));
            true
        })?;
        ensure!(ended, "the list has more than {MAX_PAGES} pages");
        Ok(all)
    }

    /// The body of a log, artifact or file, wherever the API redirects to.
    pub fn download(&self, path: &str, accept: Option<&str>) -> Result<Box<dyn Read>> {
        ensure!(!self.has_stalled.get(), "not tried, since another download has stalled");
        let timeouts = self.timeouts.get();
        let response = self.follow(&format!("{}{path}", self.api), accept.map(|accept| ("accept", accept)));
        self.has_stalled.set(self.timeouts.get() > timeouts);
        Ok(Box::new(Download { body: response?.into_body().into_reader(), has_stalled: Rc::clone(&self.has_stalled) }))
    }

    fn document(&self, url: &str) -> Result<Document> {
        let known = self.documents.borrow().get(url).cloned();
        if let Some(document) = known.as_ref().filter(|document| document.fresh) {
            return Ok(document.clone());
        }
        let etag = known.as_ref().and_then(|document| document.etag.clone());
        let response = self.follow(url, etag.as_deref().map(|etag| ("if-none-match", etag)))?;
        let document = match known {
            Some(known) if response.status() == 304 => Document { fresh: true, ..known },
            _ => Document {
                next: self.next_page(url, &response),
                etag: header(&response, "etag").map(str::to_owned),
                body: read_up_to(response.into_body().into_reader(), MAX_JSON).context("the API's answer")?.into(),
                fresh: true,
            },
        };
        self.documents.borrow_mut().insert(url.to_owned(), document.clone());
        Ok(document)
    }

    /// A link may name another origin, as behind a proxy. Then only its query is used.
    fn next_page(&self, url: &str, response: &Response<Body>) -> Option<String> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let linked = header(response, "link").into_iter().flat_map(|links| links.split('<')).find_map(|link| {
            link.split_once('>').filter(|(_, relation)| relation.contains("rel=\"next\"")).map(|(target, _)| target)
        });
        if let Some(link) = linked {
            let ours = Origin::of(link).is_ok_and(|origin| origin == self.origin);
            return Some(if ours { link.to_owned() } else { format!("{base}?{}", link.split_once('?')?.1) });
        }
        let page: u32 = header(response, "x-next-page")?.parse().ok()?;
        let others: Vec<_> = query.split('&').filter(|pair| !pair.starts_with("page=")).collect();
        Some(format!("{base}?{}&page={page}", others.join("&")))
    }

    fn follow(&self, url: &str, extra: Option<(&str, &str)>) -> Result<Response<Body>> {
        let (mut url, mut trusted) = (url.to_owned(), true);
        for _ in 0..=MAX_REDIRECTS {
            let origin = Origin::of(&url)?;
            ensure!(origin.secure || !self.origin.secure, "refused a redirect to {origin}, which is not https");
            // Once another origin has chosen the address, even our own gets no token.
            trusted &= origin == self.origin;
            let response = self.send(&url, &origin, trusted, extra)?;
            url = match header(&response, "location").filter(|_| response.status().is_redirection()) {
                Some(path) if path.starts_with('/') && !path.starts_with("//") => origin.url(path),
                Some(location) => location.to_owned(),
                None => return Ok(response),
            };
        }
        bail!("more than {MAX_REDIRECTS} redirects")
    }

    fn send(&self, url: &str, origin: &Origin, trusted: bool, extra: Option<(&str, &str)>) -> Result<Response<Body>> {
        if let Some(error) = self.rate_limited.borrow().clone().filter(|_| trusted) {
            bail!(error);
        }
        for tries in 1.. {
            let mut request = self.agents.for_origin(origin)?.get(url);
            if trusted {
                let usual = self.headers.iter().copied().filter(|(name, _)| extra.is_none_or(|(own, _)| own != *name));
                for (name, value) in usual.chain(extra).chain(self.token.as_ref().map(Token::header)) {
                    request = request.header(name, value);
                }
            }
            self.requests.set(self.requests.get() + 1);
            // Another origin's address is signed, and so is a credential.
            debug::request(|| format!("GET {}", if trusted { url.to_owned() } else { origin.url("/…") }));
            let backoff = Duration::from_millis(250 << tries);
            let reply = request.call();
            if matches!(reply, Err(ureq::Error::Timeout(_))) {
                self.timeouts.set(self.timeouts.get() + 1);
            }
            let api_answered = trusted && reply.is_ok();
            let (error, pause) = match reply {
                Ok(response) if response.status().as_u16() < 400 => return Ok(response),
                Ok(response) => self.refusal(response, origin, backoff),
                Err(error) => unreachable_origin(&error, origin, trusted, backoff),
            };
            match pause.filter(|pause| tries < MAX_TRIES && *pause <= self.retry_time.get()) {
                Some(pause) => {
                    let _progress = Progress::start(&format!("{error}; retrying in {}", words::duration(pause)));
                    self.retry_time.set(self.retry_time.get() - pause);
                    std::thread::sleep(pause);
                }
                None => {
                    if let Some(limit) = error.downcast_ref::<Error>().filter(|_| api_answered) {
                        self.rate_limited.replace(Some(limit.clone()));
                    }
                    return Err(error);
                }
            }
        }
        unreachable!("the last try returns")
    }

    /// What an unsuccessful answer means, and how long to wait if asking again could help.
    fn refusal(&self, mut response: Response<Body>, origin: &Origin, backoff: Duration) -> FailedTry {
        let code = response.status().as_u16();
        // A blob store's answer may quote the signed URL, so only the API's is read.
        let message = if *origin == self.origin { self.explanation(&mut response) } else { String::new() };
        let number = |name| header(&response, name).and_then(|value| value.parse::<u64>().ok());
        let now = jiff::Timestamp::now().as_second().unsigned_abs();
        let spent = number("x-ratelimit-remaining").or(number("ratelimit-remaining")) == Some(0);
        let reset = number("x-ratelimit-reset").or(number("ratelimit-reset")).filter(|_| spent);
        let asked = number("retry-after").or(reset.map(|reset| reset.saturating_sub(now).saturating_add(1)));
        let asked = asked.map(Duration::from_secs);
        if code == 429 || (code == 403 && (asked.is_some() || message.contains("rate limit"))) {
            let pause = asked.unwrap_or(Duration::from_secs(60));
            let error = Error::no_answer(format!("{origin} set a rate limit for {}", words::duration(pause)));
            let hint = if self.has_token() { "try again after that" } else { "set a token, which raises the limit" };
            return (error.hint(hint).into(), Some(pause));
        }
        let passing = matches!(code, 500 | 502..=504);
        (Status { code, from: origin.to_string(), message }.into(), passing.then(|| asked.unwrap_or(backoff)))
    }

    fn explanation(&self, response: &mut Response<Body>) -> String {
        let body = read_up_to(response.body_mut().as_reader(), 1 << 16).unwrap_or_default();
        let body: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
        let said = ["message", "error_description", "error"].iter().find_map(|key| body[key].as_str());
        let said = said.unwrap_or_default();
        let said = self.token.as_ref().map_or_else(|| said.to_owned(), |token| token.hide_in(said));
        let mut message = words::one_line(&said, 200);
        if let Some(needed) = header(response, "x-accepted-github-permissions").filter(|_| response.status() == 403) {
            message += &format!("; the token needs {needed}");
        }
        if header(response, "x-github-sso").is_some() {
            message += "; authorise the token for single sign-on";
        }
        message
    }
}

type FailedTry = (anyhow::Error, Option<Duration>);

fn unreachable_origin(error: &ureq::Error, origin: &Origin, is_api: bool, backoff: Duration) -> FailedTry {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    let dropped = matches!(error, ureq::Error::Io(io) if [BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof].contains(&io.kind()));
    let cause = match error {
        // This one quotes the URL, which may be signed.
        ureq::Error::BadUri(_) => "bad address".to_owned(),
        ureq::Error::Io(cause) => cause.to_string(),
        other => other.to_string(),
    };
    let advice = if is_api { "" } else { "; a sandbox must allow this download host besides the API's" };
    let error = Error::no_answer(format!("cannot reach {origin}: {cause}{advice}"));
    (error.hint("check the network, and any proxy or sandbox").into(), dropped.then_some(backoff))
}

/// All of a body, or an error if it is over `limit` bytes.
pub fn read_up_to(body: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    body.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "over the limit of {limit} bytes");
    Ok(bytes)
}

fn parse<T: DeserializeOwned>(document: &Document, path: &str) -> Result<T> {
    let path = path.split('?').next().unwrap_or(path);
    serde_json::from_slice(&document.body).with_context(|| format!("unexpected answer to {path}"))
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}
