//! An interpreter for AWS's endpoint rule sets.

use std::net::IpAddr;

use anyhow::{Context, Result, bail};
use curbs::Error;
use regex::bytes::RegexBuilder;
use serde_json::{Map, Value, json};

use super::catalogue::RecordPosition;
use super::check::is_host_label;
use super::protocol::scalar::url_encode;
use crate::fields::Fields;

/// Parameters and assigned names. An unset one is absent or null.
type Scope = Map<String, Value>;

/// AWS's partitions, and the regions in each.
#[derive(Debug)]
pub struct Partitions(Vec<Value>);

impl Partitions {
    pub fn load() -> Result<Self> {
        RecordPosition::PARTITIONS.read().map(Self)
    }

    /// The partition that has this region, or has regions named like it.
    pub fn of(&self, region: &str) -> Option<&Value> {
        let lists = |partition: &&Value| partition["regions"].items().iter().any(|known| known == region);
        let resembles = |partition: &&Value| {
            let pattern = RegexBuilder::new(partition["regionRegex"].text()).unicode(false).build();
            pattern.is_ok_and(|pattern| pattern.is_match(region.as_bytes()))
        };
        Some(&self.0.iter().find(lists).or_else(|| self.0.iter().find(resembles))?["outputs"])
    }
}

/// The chosen endpoint: its `url`, `properties` and `headers`.
pub fn evaluate(rules: &Value, partitions: &Partitions, scope: Scope) -> Result<Value> {
    let mut run = Run { partitions, scope };
    run.first_match(rules)
}

struct Run<'a> {
    partitions: &'a Partitions,
    scope: Scope,
}

impl Run<'_> {
    /// A rule sets each name before it uses it, so one that fails need not unset them.
    fn first_match(&mut self, rules: &Value) -> Result<Value> {
        'rules: for rule in rules.items() {
            for condition in rule["conditions"].items() {
                let value = self.value(condition)?;
                if value.is_null() || value == false {
                    continue 'rules;
                }
                if let Some(name) = condition["assign"].as_str() {
                    self.scope.insert(name.to_owned(), value);
                }
            }
            if let Some(error) = rule.get("error") {
                bail!(Error::usage(format!("there is no endpoint for this call: {}", self.value(error)?.text())));
            }
            return match rule.get("endpoint") {
                Some(endpoint) => self.value(endpoint),
                None => self.first_match(&rule["rules"]),
            };
        }
        bail!(Error::usage("there is no endpoint for this call"))
    }

    fn value(&self, expression: &Value) -> Result<Value> {
        match expression {
            Value::String(template) => Ok(self.fill(template)?.into()),
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(object) => match (object.get("ref"), object.get("fn")) {
                (Some(name), _) => Ok(self.scope.get(name.text()).cloned().unwrap_or_default()),
                (_, Some(function)) => self.call(function.text(), &self.value(&expression["argv"])?),
                _ => object.iter().map(|(key, value)| Ok((key, self.value(value)?))).collect(),
            },
            _ => Ok(expression.clone()),
        }
    }

    /// Replaces `{name}` and `{name#attribute}`.
    fn fill(&self, template: &str) -> Result<String> {
        let mut parts = template.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (slot, rest) = part.split_once('}').context("an endpoint rule has an open brace")?;
            let (name, path) = slot.split_once('#').unwrap_or((slot, ""));
            filled += self.scope.get(name).map_or("", |value| attribute(value, path).text());
            filled += rest;
        }
        Ok(filled)
    }

    fn call(&self, function: &str, arguments: &Value) -> Result<Value> {
        let (first, second) = (&arguments[0], &arguments[1]);
        let labels_pass = |pass: fn(&str) -> bool| {
            if second == true { first.text().split('.').all(pass) } else { pass(first.text()) }
        };
        Ok(match function {
            "isSet" => (!first.is_null()).into(),
            "not" => (first.is_null() || first == false).into(),
            "booleanEquals" | "stringEquals" => (first == second).into(),
            "getAttr" => attribute(first, second.text()).clone(),
            "substring" => substring(arguments).into(),
            "uriEncode" => url_encode(first.text()).into(),
            "parseURL" => parse_url(first.text()).into(),
            "isValidHostLabel" => labels_pass(is_host_label).into(),
            "aws.parseArn" => parse_arn(first.text()).into(),
            "aws.partition" => {
                self.partitions.of(first.text()).or_else(|| self.partitions.of("us-east-1")).cloned().into()
            }
            "aws.isVirtualHostableS3Bucket" => {
                let bucket = first.text();
                let plain = !bucket.contains(char::is_uppercase) && bucket.parse::<IpAddr>().is_err();
                (plain && (3..=63).contains(&bucket.len()) && labels_pass(is_host_label)).into()
            }
            _ => bail!("an endpoint rule calls the unknown function {function}"),
        })
    }
}

/// Follows a path such as `resourceId[1]`.
fn attribute<'a>(value: &'a Value, path: &str) -> &'a Value {
    let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
    steps.fold(value, |value, step| step.parse::<usize>().map_or(&value[step], |index| &value[index]))
}

fn substring(arguments: &Value) -> Option<&str> {
    let whole = arguments[0].as_str().filter(|whole| whole.is_ascii())?;
    let (start, stop) = (arguments[1].as_u64()? as usize, arguments[2].as_u64()? as usize);
    if arguments[3] == true {
        whole.get(whole.len().checked_sub(stop)?..whole.len() - start)
    } else {
        whole.get(start..stop)
    }
}

fn parse_url(url: &str) -> Option<Value> {
    let uri: http::Uri = url.parse().ok().filter(|uri: &http::Uri| uri.query().is_none())?;
    let scheme = uri.scheme_str().filter(|scheme| matches!(*scheme, "http" | "https"))?;
    let path = if uri.path() == "/" && !url.ends_with('/') { "" } else { uri.path() };
    Some(json!({
        "scheme": scheme,
        "authority": uri.authority()?.as_str(),
        "path": path,
        "normalizedPath": format!("{}/", path.trim_end_matches('/')),
        "isIp": is_ip(uri.host()?),
    }))
}

pub fn is_ip(host: &str) -> bool {
    host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

fn parse_arn(arn: &str) -> Option<Value> {
    let ["arn", partition, service, region, account, resource] = arn.splitn(6, ':').collect::<Vec<_>>()[..] else {
        return None;
    };
    let parts: Vec<_> = resource.split([':', '/']).collect();
    [partition, service, resource].iter().all(|part| !part.is_empty()).then(|| {
        json!({"partition": partition, "service": service, "region": region, "accountId": account, "resourceId": parts})
    })
}
