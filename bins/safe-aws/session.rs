//! The one way to AWS: policy first, then the client, and masks on whatever comes back.

use std::fmt;

use anyhow::Result;
use curbs::Error;
use curbs::cli::safe_aws::{PagingFlags, Target};
use curbs::output::words;
use curbs::policy::aws::Rules;
use serde::Serialize;
use serde_json::Value;

use crate::client::{self, Client, Config, Operation, Paging, Service};
use crate::format::Printer;
use crate::mask::Masker;

/// The policy and the flags that every command has.
pub struct Context {
    pub rules: Rules,
    pub target: Target,
    pub paging: PagingFlags,
    pub printer: Printer,
}

impl Context {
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
}

/// An answer with its secrets masked.
pub struct Answer {
    pub value: Value,
    pub masked: usize,
    /// If there is more, the flags that ask for it, each with its token.
    pub next: Vec<(String, String)>,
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
        let config = Config::load(target.profile.as_deref(), target.region.as_deref())?;
        let permit = rules.permit(config.profile(), config.region_for(service)?)?;
        let (region, profile) = (permit.region().to_owned(), permit.profile().map(str::to_owned));
        Ok(Self { rules, client: Client::new(config, permit), region, profile })
    }

    pub fn origin(&self) -> Origin {
        Origin { region: self.region.clone(), profile: self.profile.clone(), account: self.client.account() }
    }

    /// Every page of an answer, as far as `paging` allows.
    pub fn pages(&self, operation: &Operation, parameters: &Value, paging: &Paging) -> Result<Answer> {
        let value = self.client.call_paged(operation, parameters, paging)?;
        let token = value["NextToken"].as_str().filter(|_| paging.max_items.is_some());
        let next = token.map(|token| ("starting-token".to_owned(), token.to_owned())).into_iter().collect();
        Ok(self.masked(operation, value, next))
    }

    /// The answer to one request.
    pub fn page(&self, operation: &Operation, parameters: &Value) -> Result<Answer> {
        let value = self.client.call(operation, parameters)?;
        let next = operation.next_page(&value);
        Ok(self.masked(operation, value, next))
    }

    /// The whole answer to `SERVICE OPERATION`.
    pub fn ask(&self, service: &str, command: &str, parameters: Value) -> Result<Value> {
        Ok(self.pages(&Operation::find(service, command)?, &parameters, &Paging::default())?.value)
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
        let masked = Masker::new(self.rules, &operation.service.name).mask(&mut value, Some(operation.output()));
        for (key, token) in tokens {
            value[key] = curbs::output::clean(token.as_str().unwrap_or_default()).into();
        }
        Answer { value, masked, next }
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

    pub fn render(&self, page: &mut curbs::output::Page) {
        self.0.iter().for_each(|gap| page.notice(words::clip(&curbs::output::sanitize(gap), 400)));
    }
}
