//! The one way to AWS: policy first, then the client, and masks on whatever comes back.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use curbs::Error;
use curbs::cli::safe_aws::{PagingFlags, Target};
use curbs::output::words;
use curbs::policy::aws::Rules;
use serde::Serialize;
use serde_json::Value;

use crate::client::{self, Client, Collected, Config, Operation, Paging, Service};
use crate::format::Printer;
use crate::mask::{Masked, Masker};

/// The policy and the flags that every command has.
pub struct Context {
    pub rules: Rules,
    pub target: Target,
    pub paging: PagingFlags,
    pub printer: Printer,
    pub project: PathBuf,
    pub timeout_seconds: Option<u32>,
}

impl Context {
    /// The bytes of output after which no more pages are fetched. A query needs them all, and
    /// `--max-items` says itself how many.
    pub fn room_for_pages(&self) -> Option<usize> {
        let budget = self.printer.output().budget();
        (budget < usize::MAX && !self.printer.has_query() && self.paging.max_items.is_none()).then_some(budget)
    }

    /// The words that ask another question of the same region and profile.
    pub fn command(&self, words: &[&str]) -> String {
        let flags = [("--region", &self.target.region), ("--profile", &self.target.profile)];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag, value.as_deref()?])).flatten();
        words::command(["safe-aws"].into_iter().chain(words.iter().copied()).chain(flags))
    }
}

pub struct Session<'a> {
    rules: &'a Rules,
    client: Client,
    region: String,
    profile: Option<String>,
    /// New in each run, so that a fingerprint says nothing outside it.
    fingerprint_key: RandomState,
}

/// An answer with its secrets masked.
pub struct Answer {
    pub value: Value,
    pub masked: Masked,
    /// If there is more, the flags that ask for it, each with its token.
    pub next: Vec<(String, String)>,
    /// Why a later page could not be had. `next` then leads to that page.
    pub failure: Option<anyhow::Error>,
}

/// Where an answer came from.
#[derive(Clone, Serialize)]
pub struct Origin {
    pub region: String,
    pub profile: Option<String>,
    /// Absent unless it is known without a request of its own.
    pub account: Option<String>,
}

impl<'a> Session<'a> {
    /// `service` decides only whether a region must be configured.
    pub fn open(context: &'a Context, service: &Service) -> Result<Self> {
        let Context { rules, target, .. } = context;
        rules.check_profile(client::profile_name(target.profile.as_deref()).as_deref())?;
        let mut config = Config::load(target, &context.project)?;
        if let Some(seconds) = context.timeout_seconds {
            config.timeout = Duration::from_secs(seconds.into());
        }
        let permit = rules.permit(config.profile(), config.region_for(service)?)?;
        let (region, profile) = (permit.region().to_owned(), permit.profile().map(str::to_owned));
        Ok(Self { rules, client: Client::new(config, permit), region, profile, fingerprint_key: RandomState::new() })
    }

    pub fn origin(&self) -> Origin {
        Origin { region: self.region.clone(), profile: self.profile.clone(), account: self.client.account() }
    }

    /// The pages of an answer, as far as `paging` allows. `take_part` sees each page's results once
    /// they are masked, and says whether it wants more.
    pub fn pages(
        &self,
        operation: &Operation,
        parameters: &Value,
        paging: &Paging,
        mut take_part: impl FnMut(&mut Value) -> Result<bool>,
    ) -> Result<Answer> {
        let mut masker = Masker::new(self.rules, &operation.service.name);
        let Collected { value, token, failure } = self.client.call_paged(operation, parameters, paging, |part| {
            masker.mask(part, Some(operation.output()));
            take_part(part)
        })?;
        // A page token may look like a secret, and is needed as it is.
        token.iter().for_each(|token| curbs::output::not_secret(token));
        let next = token.map(|token| ("starting-token".to_owned(), token)).into_iter().collect();
        Ok(Answer { value, masked: masker.finish(), next, failure })
    }

    /// The answer to one request.
    pub fn page(&self, operation: &Operation, parameters: &Value) -> Result<Answer> {
        let value = self.client.call(operation, parameters)?;
        let next = operation.next_page(&value);
        Ok(self.masked(operation, value, next))
    }

    /// The whole answer to `SERVICE OPERATION`.
    pub fn ask(&self, service: &str, command: &str, parameters: Value) -> Result<Value> {
        let answer = self.pages(&Operation::find(service, command)?, &parameters, &Paging::default(), |_| Ok(true))?;
        answer.failure.map_or(Ok(answer.value), Err)
    }

    /// Like [`ask`](Self::ask), with a second value of the same form that has a hash for each scalar.
    /// It tells whether two masked values are equal, and is never printed.
    pub fn ask_with_fingerprints(&self, service: &str, command: &str, parameters: Value) -> Result<(Value, Value)> {
        let operation = Operation::find(service, command)?;
        let whole = self.client.call_paged(&operation, &parameters, &Paging::default(), |_| Ok(true))?;
        let value = whole.failure.map_or(Ok(whole.value), Err)?;
        let fingerprints = self.fingerprints(&value);
        Ok((self.masked(&operation, value, Vec::new()).value, fingerprints))
    }

    fn fingerprints(&self, value: &Value) -> Value {
        match value {
            Value::Array(items) => items.iter().map(|item| self.fingerprints(item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, field)| (key, self.fingerprints(field))).collect(),
            scalar => self.fingerprint_key.hash_one(scalar.to_string()).into(),
        }
    }

    /// Hands each page of an operation that has a `nextToken` or `NextToken` to `read`, until that
    /// returns false.
    pub fn for_each_page(
        &self,
        operation: &Operation,
        mut parameters: Value,
        mut read: impl FnMut(Value) -> bool,
    ) -> Result<()> {
        let key = if operation.input().member("nextToken").is_some() { "nextToken" } else { "NextToken" };
        loop {
            let page = self.page(operation, &parameters)?.value;
            let is_later_page = !parameters[key].is_null();
            anyhow::ensure!(
                !(is_later_page && crate::fields::is_blank(&page)),
                "a later page of `{operation}` holds nothing"
            );
            let token = page[key].clone();
            if !read(page) || crate::fields::is_blank(&token) {
                return Ok(());
            }
            anyhow::ensure!(token != parameters[key], "{} gave the same page token twice", operation.command);
            parameters[key] = token;
        }
    }

    fn masked(&self, operation: &Operation, mut value: Value, next: Vec<(String, String)>) -> Answer {
        // A page token may look like a secret, and is needed as it is.
        next.iter().for_each(|(_, token)| curbs::output::not_secret(token));
        let is_token = |field: &Value| next.iter().any(|(_, token)| field == token);
        let fields = value.as_object().into_iter().flatten();
        let tokens: Vec<_> =
            fields.filter(|(_, field)| is_token(field)).map(|(key, v)| (key.clone(), v.clone())).collect();

        tokens.iter().for_each(|(key, _)| value[key] = Value::Null);
        let mut masker = Masker::new(self.rules, &operation.service.name);
        masker.mask(&mut value, Some(operation.output()));
        let masked = masker.finish();
        for (key, token) in tokens {
            value[key] = curbs::output::clean(token.as_str().unwrap_or_default()).into();
        }
        Answer { value, masked, next, failure: None }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.profile, &self.account) {
            (Some(profile), Some(account)) => write!(f, "{}, profile {profile}, account {account}", self.region),
            (None, Some(account)) => write!(f, "{}, account {account}", self.region),
            (profile, None) => write!(f, "{}, profile {}", self.region, profile.as_deref().unwrap_or("default")),
        }
    }
}

/// The parts of a combined answer that could not be read, each with the reason.
#[derive(Default, Serialize)]
pub struct Gaps(Vec<String>);

impl Gaps {
    /// The value, or `None` and a record of why `what` is missing.
    pub fn note<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(format!("could not read {what}: {}", Error::flatten(&error)))).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn render(&self, page: &mut curbs::output::Page) {
        self.0.iter().for_each(|gap| page.notice(words::clip(&curbs::output::sanitize(gap), 400)));
    }
}
