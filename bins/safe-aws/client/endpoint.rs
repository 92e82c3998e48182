//! Where a request goes, and for which service and region it is signed.

use anyhow::{Context, Result, ensure};
use curbs::Error;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::catalogue::{Operation, Service};
use super::check::is_host_label;
use super::endpoint_rules::{self, Partitions, is_ip};
use super::protocol::Request;

/// The user's endpoint settings for one service.
#[derive(Debug, Default)]
pub struct Settings {
    pub url: Option<String>,
    pub fips: bool,
    pub dual_stack: bool,
    /// S3: the bucket goes in the path, not the host.
    pub path_style: bool,
}

#[derive(Debug, Deserialize)]
pub struct RuleSet {
    parameters: Map<String, Value>,
    rules: Value,
}

#[derive(Debug)]
pub struct Endpoint {
    pub url: String,
    pub signing_name: String,
    pub signing_region: String,
    pub headers: Vec<(String, String)>,
}

impl RuleSet {
    pub fn load(service: &Service) -> Result<Self> {
        service.endpoint_rules.read()
    }

    pub fn resolve(
        &self,
        partitions: &Partitions,
        settings: &Settings,
        region: &str,
        operation: &Operation,
        parameters: &Value,
    ) -> Result<Endpoint> {
        let scope = self.parameters.iter().map(|(name, declared)| {
            let from_settings = match declared["builtIn"].as_str().unwrap_or_default() {
                "AWS::Region" => region.into(),
                "SDK::Endpoint" => settings.url.clone().into(),
                "AWS::UseFIPS" => settings.fips.into(),
                "AWS::UseDualStack" => settings.dual_stack.into(),
                "AWS::S3::ForcePathStyle" => settings.path_style.into(),
                // An ARN must not take the call to a region that the policy has not seen.
                "AWS::S3::UseArnRegion" | "AWS::S3Control::UseArnRegion" => false.into(),
                _ => Value::Null,
            };
            let from_call = operation.context.get(name).map(|member| &parameters[member]);
            let sources =
                [operation.static_context.get(name), from_call, Some(&from_settings), declared.get("default")];
            (name.clone(), sources.into_iter().flatten().find(|value| !value.is_null()).cloned().unwrap_or_default())
        });
        let chosen = endpoint_rules::evaluate(&self.rules, partitions, scope.collect())?;
        let scheme = match chosen["properties"]["authSchemes"].as_array() {
            Some(schemes) => schemes.iter().find(|scheme| scheme["name"] == "sigv4").ok_or_else(|| {
                Error::usage("this endpoint is not supported: it needs a multi-region or directory-bucket signature")
            })?,
            None => &Value::Null,
        };
        let headers = chosen["headers"].as_object().into_iter().flatten();
        Ok(Endpoint {
            url: chosen["url"].as_str().context("an endpoint rule gives no URL")?.to_owned(),
            signing_name: scheme["signingName"].as_str().unwrap_or(&operation.service.signing_name).to_owned(),
            signing_region: scheme["signingRegion"].as_str().unwrap_or(region).to_owned(),
            headers: headers
                .filter_map(|(name, values)| Some((name.clone(), values[0].as_str()?.to_owned())))
                .collect(),
        })
    }
}

impl Endpoint {
    /// Rules paste parameters into the host, some unchecked; this keeps them from ending it early.
    pub fn check_host(&self, partition: &Value) -> Result<()> {
        let host = self.url.strip_prefix("https://").and_then(|rest| rest.split('/').next()).unwrap_or_default();
        let suffixes = ["dnsSuffix", "dualStackDnsSuffix"].into_iter().filter_map(|key| partition[key].as_str());
        let at_aws = suffixes
            .chain([".aws", "amazonaws.com", "amazon.com"])
            .any(|suffix| host.strip_suffix(suffix.trim_start_matches('.')).is_some_and(|start| start.ends_with('.')));
        ensure!(
            at_aws && host.split('.').all(is_host_label),
            Error::usage(format!("the parameters lead to {:?}, which is not a host of AWS's", self.url))
        );
        Ok(())
    }

    pub fn address(&self, request: &Request) -> Result<http::Uri> {
        let invalid = || Error::usage(format!("{:?} is not an http or https URL", self.url));
        let base: http::Uri = self.url.parse().map_err(|_| invalid())?;
        let (Some(scheme @ ("http" | "https")), Some(authority)) = (base.scheme_str(), base.authority()) else {
            return Err(invalid().into());
        };
        let prefix = if is_ip(authority.host()) { "" } else { &request.host_prefix };
        let path = match request.path.as_str() {
            "" => base.path().to_owned(),
            path => format!("{}{path}", base.path().trim_end_matches('/')),
        };
        let mark = if request.query.is_empty() { "" } else { "?" };
        let address = format!("{scheme}://{prefix}{authority}{path}{mark}{}", request.query).parse();
        address.map_err(|error| Error::usage(format!("the parameters do not fit in a URL: {error}")).into())
    }
}
