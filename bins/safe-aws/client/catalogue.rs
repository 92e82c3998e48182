//! The operations that may be called, as `catalogue/generate.py` wrote them.
//!
//! The data is JSON lines in many small gzip blocks, so a call inflates only the few records that
//! it needs. A refused operation is there by name alone, to say why.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use curbs::Error;
use curbs::error::nearest;
use flate2::bufread::GzDecoder;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::check::Guard;
use super::paging::Paginator;
use super::protocol::Protocol;
use super::shape::{Pairs, Reference, Shape, Shapes};

static RECORDS: &[u8] = include_bytes!("../../../catalogue/records.jsonl.gz");
static INDEX: &str = include_str!("../../../catalogue/services.tsv");

/// Where a record is: its block's offset, and its line in the block.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(super) struct RecordPosition(usize, usize);

impl RecordPosition {
    /// The first record describes AWS's partitions.
    pub const PARTITIONS: Self = Self(0, 0);

    pub fn read<T: DeserializeOwned>(self) -> Result<T> {
        let mut lines = BufReader::new(GzDecoder::new(&RECORDS[self.0..])).lines();
        let line = lines.nth(self.1).context("the catalogue lacks a record")??;
        serde_json::from_str(&line).context("the catalogue is damaged")
    }
}

/// A service, as far as it is known without inflating anything.
#[derive(Clone, Copy, Debug)]
pub struct ServiceSummary {
    pub name: &'static str,
    pub title: &'static str,
    pub operations: usize,
    place: RecordPosition,
}

/// The services that have an allowed operation.
pub fn services() -> impl Iterator<Item = ServiceSummary> {
    listings().filter(|service| service.operations > 0)
}

fn listings() -> impl Iterator<Item = ServiceSummary> {
    INDEX.lines().filter_map(|line| {
        let mut fields = line.split('\t');
        let (name, title) = (fields.next()?, fields.next()?);
        let mut number = || fields.next()?.parse().ok();
        Some(ServiceSummary { name, title, operations: number()?, place: RecordPosition(number()?, 0) })
    })
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Service {
    /// As in the AWS CLI: `s3api`, not `s3`.
    pub name: String,
    pub title: String,
    /// Names the service in endpoint settings.
    pub(super) service_id: String,
    pub(super) protocol: Protocol,
    pub(super) api_version: String,
    pub(super) signing_name: String,
    pub(super) target_prefix: String,
    pub(super) json_version: String,
    /// Moved from the query protocol to JSON, and keeps its old error codes.
    pub(super) query_compatible: bool,
    /// Answers without a region being chosen.
    pub(super) global: bool,
    pub(super) endpoint_rules: RecordPosition,
    pub(super) grants: RecordPosition,
    operations: Pairs<RecordPosition>,
    refused: RecordPosition,
    unsupported: Option<String>,
}

impl Service {
    pub fn load(name: &str) -> Result<Rc<Self>> {
        let Some(listing) = listings().find(|service| service.name == name) else {
            let hint = match nearest(name, services().map(|service| service.name)) {
                Some(near) => format!("did you mean {near}?"),
                None => "`safe-aws operations` lists the services".to_owned(),
            };
            bail!(Error::usage(format!("no service is called {name:?}")).hint(hint));
        };
        let service: Self = listing.place.read()?;
        if let Some(reason) = &service.unsupported {
            let error = Error::usage(format!("{name} is not supported: {reason}"));
            bail!(error.hint("ask the user to run the AWS CLI for this service"));
        }
        Ok(Rc::new(service))
    }

    /// The allowed operations, as the command line spells them.
    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.operations.0.iter().map(|(command, _)| command.as_str())
    }

    pub fn operation(self: &Rc<Self>, command: &str) -> Result<Operation> {
        match self.operations.0.iter().find(|(allowed, _)| allowed == command) {
            Some((_, place)) => Ok(Operation { service: Rc::clone(self), ..place.read()? }),
            None => Err(self.explain_absence(command)?.into()),
        }
    }

    fn explain_absence(&self, command: &str) -> Result<Error> {
        let name = &self.name;
        let listed = format!("`safe-aws operations {name}` lists what is allowed");
        let refused: BTreeMap<String, Vec<String>> = self.refused.read()?;
        if let Some((reason, _)) = refused.iter().find(|(_, commands)| commands.iter().any(|known| known == command)) {
            let hint = format!("{listed}; for anything else, ask the user");
            return Ok(Error::refused(format!("`{name} {command}` is not allowed: {reason}")).hint(hint));
        }
        let hint =
            nearest(&command.to_lowercase(), self.commands()).map_or(listed, |near| format!("did you mean {near}?"));
        Ok(Error::usage(format!("{name} has no operation called {command:?}")).hint(hint))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Operation {
    #[serde(skip)]
    pub service: Rc<Service>,
    /// As in the API: `DescribeInstances`.
    pub name: String,
    /// As on the command line: `describe-instances`.
    pub command: String,
    /// How it is billed, if it needs the user's permission for that.
    pub cost: Option<String>,
    /// The IAM actions that it needs.
    pub actions: Vec<String>,
    pub paginator: Option<Paginator>,
    pub(super) guards: Vec<Guard>,
    pub(super) http: Http,
    pub(super) host_prefix: String,
    /// The service must first be asked which host to use.
    pub(super) discover_endpoint: bool,
    /// Parameters of the endpoint rules, and the member that gives each.
    pub(super) context: BTreeMap<String, String>,
    /// Parameters of the endpoint rules that the operation fixes.
    pub(super) static_context: Map<String, Value>,
    input: Reference,
    output: Reference,
    shapes: Shapes,
}

#[derive(Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Http {
    pub method: String,
    pub request_uri: String,
}

impl Default for Http {
    fn default() -> Self {
        Self { method: "POST".into(), request_uri: "/".into() }
    }
}

impl Operation {
    pub fn find(service: &str, command: &str) -> Result<Self> {
        Service::load(service)?.operation(command)
    }

    /// An operation that is not in the catalogue, from a record in the catalogue's form.
    pub(super) fn define(service: Rc<Service>, record: Value) -> Result<Self> {
        Ok(Self { service, ..serde_json::from_value(record)? })
    }

    /// The parameters: a structure.
    pub fn input(&self) -> Shape<'_> {
        self.shapes.top(&self.input)
    }

    /// The answer: a structure.
    pub fn output(&self) -> Shape<'_> {
        self.shapes.top(&self.output)
    }
}

impl std::fmt::Display for Operation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.service.name, self.command)
    }
}
