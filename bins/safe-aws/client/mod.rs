//! The catalogue-driven AWS client.
//!
//! The [`catalogue`] says which operations exist and what shapes they have. A call is checked
//! ([`check`]), encoded ([`protocol`]), given an [`endpoint`], signed with credentials that may be
//! narrowed first ([`scope`]) and sent ([`transport`]). Answers are not masked here.

mod catalogue;
mod check;
mod config;
mod credentials;
#[cfg(all(test, feature = "ec2-reference"))]
mod ec2_reference;
mod endpoint;
mod endpoint_rules;
mod iam;
mod ini;
mod paging;
mod profiles;
mod protocol;
mod quirks;
mod scope;
mod service_error;
mod shape;
#[cfg(test)]
mod tests;
pub mod times;
mod transport;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use aws_credential_types::Credentials;
use curbs::Error;
use curbs::policy::aws::{Permit, Scoping};
use serde_json::{Value, json};

pub use catalogue::{Operation, Service, ServiceSummary, services};
pub use config::{Config, profile_name};
use endpoint::{Endpoint, RuleSet};
pub use iam::iam_policies;
pub use paging::{Collected, Paging};
pub use profiles::Profiles;
use protocol::{Request, Response};
use service_error::ServiceError;
pub use service_error::error_code;
pub use shape::{FieldMask, Kind, Member, Shape, TimeUnit};
use transport::Transport;

/// A session with AWS as one profile in one region. Nothing is fetched until the first call.
pub struct Client {
    config: Config,
    permit: Permit,
    transport: OnceCell<Transport>,
    own: OnceCell<Credentials>,
    /// Narrowed credentials, by session policy.
    scoped: RefCell<HashMap<String, Credentials>>,
    /// The account, once the policy has passed it.
    checked_account: OnceCell<String>,
    /// Where S3 has said that buckets are.
    bucket_regions: RefCell<HashMap<String, String>>,
}

impl Client {
    pub fn new(config: Config, permit: Permit) -> Self {
        let (transport, own, scoped, checked_account, bucket_regions) = Default::default();
        Self { config, permit, transport, own, scoped, checked_account, bucket_regions }
    }

    /// One request, answered with the AWS CLI's keys and values.
    pub fn call(&self, operation: &Operation, parameters: &Value) -> Result<Value> {
        operation.check(parameters)?;
        if let Some(cost) = &operation.cost {
            self.permit.rules().check_paid(&operation.service.name, &operation.command, cost)?;
        }
        self.check_account()?;
        self.exchange(operation, parameters, &self.credentials_for(operation)?)
    }

    /// The pages as one answer. `take_part` sees each page's results before they are joined, and
    /// says whether it wants more.
    pub fn call_paged(
        &self,
        operation: &Operation,
        parameters: &Value,
        paging: &Paging,
        take_part: impl FnMut(&mut Value) -> Result<bool>,
    ) -> Result<Collected> {
        paging::collect(operation, parameters, paging, |parameters| self.call(operation, parameters), take_part)
    }

    /// The account that the calls so far ran in, if it is known without another request.
    pub fn account(&self) -> Option<String> {
        let account = match self.permit.scoping() {
            Scoping::Role(arn) => arn.split(':').nth(4),
            _ => self.own.get().and_then(Credentials::account_id).map(|account| account.as_str()),
        };
        self.checked_account.get().map(String::as_str).or(account).map(str::to_owned)
    }

    /// A role's ARN names its account. Otherwise only STS's word counts: a profile can claim any account.
    fn check_account(&self) -> Result<()> {
        if !self.permit.limits_accounts() || self.checked_account.get().is_some() {
            return Ok(());
        }
        let account = match self.permit.scoping() {
            Scoping::Role(_) => self.account(),
            _ => {
                let identity = Operation::find("sts", "get-caller-identity")?;
                self.exchange(&identity, &json!({}), &self.own_credentials()?)?["Account"].as_str().map(str::to_owned)
            }
        };
        let account = account.context("STS did not say which account this is")?;
        self.permit.check_account(&account)?;
        self.checked_account.get_or_init(|| account);
        Ok(())
    }

    fn transport(&self) -> Result<&Transport> {
        get_or_try_init(&self.transport, || Transport::new(&self.config))
    }

    fn own_credentials(&self) -> Result<Credentials> {
        get_or_try_init(&self.own, || self.load_credentials()).cloned()
    }

    /// A request and its answer, following S3 once to the bucket's region.
    fn exchange(&self, operation: &Operation, parameters: &Value, credentials: &Credentials) -> Result<Value> {
        let complete = operation.complete(parameters);
        let mut request = protocol::encode(operation, &complete)?;
        quirks::adjust_request(operation, &mut request);
        if self.config.switch("AWS_DISABLE_HOST_PREFIX_INJECTION", "disable_host_prefix_injection") {
            request.host_prefix.clear();
        }
        let send =
            |region: &str| self.send(&request, &self.endpoint(operation, &complete, region, credentials)?, credentials);

        let bucket = parameters["Bucket"].as_str().filter(|_| operation.service.name == "s3api");
        let known = bucket.and_then(|bucket| self.bucket_regions.borrow().get(bucket).cloned());
        let mut region = known.unwrap_or_else(|| self.permit.region().to_owned());
        let mut outcome = send(&region)?;
        if let (Some(bucket), Err(ServiceError { status: 301 | 302 | 307 | 400, region: Some(home), .. })) =
            (bucket, &outcome)
            && *home != region
            && self.config.partitions.of(home).is_some()
        {
            self.permit.check_region(home).with_context(|| format!("bucket {bucket} is in another region"))?;
            region = home.clone();
            self.bucket_regions.borrow_mut().insert(bucket.to_owned(), region.clone());
            outcome = send(&region)?;
        }
        let response = outcome.map_err(|failure| failure.explain(operation, &region))?;
        quirks::decode(operation, parameters, &response)
            .with_context(|| format!("cannot read the answer to `{operation}`"))
    }

    fn endpoint(
        &self,
        operation: &Operation,
        parameters: &Value,
        region: &str,
        keys: &Credentials,
    ) -> Result<Endpoint> {
        let service = &operation.service;
        let mut endpoint = self.endpoint_by_rules(operation, parameters, region)?;
        if operation.discover_endpoint && self.config.endpoint_settings(service).url.is_none() {
            let answer = self.exchange(&service.operation("describe-endpoints")?, &json!({}), keys)?;
            let host = answer["Endpoints"][0]["Address"].as_str().context("the service named no endpoint")?;
            endpoint.url = format!("https://{host}");
            endpoint.check_host(self.config.partitions.of(region).unwrap_or(&Value::Null))?;
        }
        Ok(endpoint)
    }

    fn endpoint_by_rules(&self, operation: &Operation, parameters: &Value, region: &str) -> Result<Endpoint> {
        let (service, partitions) = (&operation.service, &self.config.partitions);
        let settings = self.config.endpoint_settings(service);
        let endpoint = RuleSet::load(service)?.resolve(partitions, &settings, region, operation, parameters)?;
        if settings.url.is_none() {
            endpoint.check_host(partitions.of(region).unwrap_or(&Value::Null))?;
        }
        Ok(endpoint)
    }

    /// Sends a request until it succeeds, fails for good, or has had its attempts or its time.
    fn send(
        &self,
        request: &Request,
        endpoint: &Endpoint,
        keys: &Credentials,
    ) -> Result<Result<Response, ServiceError>> {
        let (transport, attempts) = (self.transport()?, self.config.attempts()?);
        let started = Instant::now();
        let time_left = || self.config.timeout.saturating_sub(started.elapsed());
        let mut attempt = 1;
        loop {
            let signed = transport::sign(request, endpoint, keys)?;
            let host = signed.uri().host().unwrap_or_default().to_owned();
            let outcome = self.config.runtime.block_on(transport.send(signed, time_left()));
            let wait = backoff(attempt);
            let is_last = attempt == attempts || wait >= time_left();
            match outcome {
                Ok(Some(response)) => match protocol::read_error(&response) {
                    None => return Ok(Ok(response)),
                    Some(failure) if is_last || !failure.is_retryable() => return Ok(Err(failure)),
                    Some(_) => {}
                },
                Ok(None) => {
                    let problem = format!("no answer from {host} within {} s", self.config.timeout.as_secs());
                    bail!(
                        Error::no_answer(problem).hint("check the network and any proxy, or raise --cli-read-timeout")
                    );
                }
                Err(too_large) if too_large.is::<Error>() => return Err(too_large),
                Err(cause) if is_last => {
                    let tries = curbs::output::words::count(attempt as usize, "attempt");
                    let error = Error::no_answer(format!("cannot reach {host} in {tries}: {}", cause.root_cause()));
                    bail!(error.hint("check --region, the network, and any proxy or AWS_CA_BUNDLE"));
                }
                Err(_) => {}
            }
            std::thread::sleep(wait);
            attempt += 1;
        }
    }
}

/// Doubles from half a second up to 16, less a random share that keeps callers apart.
fn backoff(attempt: u32) -> Duration {
    let longest = 250 << attempt.min(6);
    Duration::from_millis(longest - RandomState::new().hash_one(attempt) % (longest / 2))
}

fn get_or_try_init<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
