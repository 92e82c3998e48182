//! Joins pages into one answer, as the AWS CLI does and with its tokens.

use std::collections::HashSet;

use anyhow::{Result, anyhow, ensure};
use aws_smithy_types::base64;
use curbs::Error;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::catalogue::Operation;
use super::shape::Kind;

/// In a token: how many items of its page were already given.
const ALREADY_GIVEN: &str = "boto_truncate_amount";

/// `--max-items`, `--page-size` and `--starting-token`.
#[derive(Clone, Debug, Default)]
pub struct Paging {
    pub max_items: Option<usize>,
    pub page_size: Option<u64>,
    pub starting_token: Option<String>,
}

/// How an operation pages. Places in an answer are dotted paths.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Paginator {
    pub input_token: Vec<String>,
    pub output_token: Vec<String>,
    /// What is joined. `--max-items` counts the first.
    pub result_key: Vec<String>,
    pub limit_key: Option<String>,
    more_results: Option<String>,
    /// What is kept from the first page.
    non_aggregate_keys: Vec<String>,
}

/// The pages that were fetched, joined.
#[derive(Debug)]
pub struct Collected {
    /// It has a `NextToken` if `token` is set.
    pub value: Value,
    /// For `--starting-token`, if there is more.
    pub token: Option<String>,
    /// Why a later page could not be had. `token` then leads to that page.
    pub failure: Option<anyhow::Error>,
}

/// Calls `fetch` with the parameters of each page in turn. `take_part` may change each part of the
/// answer before it is joined to the rest, and says whether it wants more.
pub(super) fn collect(
    operation: &Operation,
    parameters: &Value,
    paging: &Paging,
    mut fetch: impl FnMut(&Value) -> Result<Value>,
    mut take_part: impl FnMut(&mut Value) -> Result<bool>,
) -> Result<Collected> {
    let Some(paginator) = operation.paginator_for(parameters) else {
        ensure!(
            paging.max_items.is_none() && paging.page_size.is_none() && paging.starting_token.is_none(),
            Error::usage(format!("--max-items, --page-size and --starting-token do not apply to this `{operation}`"))
                .hint("it has no pages, or you gave the API's own token or limit")
        );
        let mut value = fetch(parameters)?;
        take_part(&mut value)?;
        return Ok(Collected { value, token: None, failure: None });
    };
    let mut parameters = parameters.clone();
    if let (Some(limit), Some(size)) = (&paginator.limit_key, paging.page_size) {
        let is_text = operation.input().member(limit).is_some_and(|limit| matches!(limit.shape.kind(), Kind::String));
        parameters[limit] = if is_text { size.to_string().into() } else { size.into() };
    }
    let (mut token, mut skip) = paginator.read_token(paging.starting_token.as_deref());
    let (mut whole, mut from_first_page, mut failure) = (json!({}), None, None);
    let (mut room, mut seen) = (paging.max_items.unwrap_or(usize::MAX), HashSet::new());
    let resume = loop {
        token.iter().for_each(|(name, value)| parameters[name] = value.clone());
        let mut page = match (fetch(&parameters), from_first_page.is_some()) {
            (first, false) => first?,
            (Ok(page), true) if !is_blank(&page) => page,
            (later, true) => {
                failure = Some(later.err().unwrap_or_else(|| anyhow!("a later page of `{operation}` holds nothing")));
                break Some(token);
            }
        };
        let next = paginator.next_token(&page);
        from_first_page.get_or_insert_with(|| paginator.unpaged_fields(&page));
        let (mut part, taken, cut) = paginator.take_results(&mut page, skip, room);
        let wants_more = take_part(&mut part)?;
        paginator.join(&mut whole, part);
        room -= taken;
        if cut {
            token.insert(ALREADY_GIVEN.into(), (skip + taken).into());
            break Some(token);
        }
        let Some(next) = next else { break None };
        if room == 0 || !wants_more {
            break Some(next);
        }
        let repeated = !seen.insert(Value::from(next.clone()).to_string());
        ensure!(!repeated, Error::no_answer(format!("`{operation}` gave the same page token twice")));
        (token, skip) = (next, 0);
    };
    if let Some(mut unpaged) = from_first_page.filter(|fields| !is_blank(fields)) {
        take_part(&mut unpaged)?;
        for path in &paginator.non_aggregate_keys {
            *slot(&mut whole, path) = slot(&mut unpaged, path).take();
        }
    }
    let token = resume.as_ref().map(write_token);
    if let Some(token) = &token {
        whole["NextToken"] = token.as_str().into();
    }
    Ok(Collected { value: whole, token, failure })
}

impl Paginator {
    /// Where to start, and how many items to pass over there. The API's own token is taken too.
    fn read_token(&self, text: Option<&str>) -> (Map<String, Value>, usize) {
        let decoded = text.and_then(|text| serde_json::from_slice::<Value>(&base64::decode(text).ok()?).ok());
        let ours = |token: &Value| self.input_token.iter().any(|name| token.get(name).is_some());
        let token =
            decoded.filter(ours).unwrap_or_else(|| self.input_token.iter().take(1).map(|name| (name, text)).collect());
        // Only the token's own members are read, so that it cannot bring in another parameter.
        let members = self.input_token.iter().map(|name| (name.clone(), token[name].clone()));
        (members.collect(), token[ALREADY_GIVEN].as_u64().unwrap_or(0) as usize)
    }

    fn next_token(&self, page: &Value) -> Option<Map<String, Value>> {
        if self.more_results.as_ref().is_some_and(|path| find(page, path) != true) {
            return None;
        }
        let values = self.output_token.iter().map(|path| find(page, path));
        let values = values.map(|value| if is_blank(value) { Value::Null } else { value.clone() });
        let token: Map<_, _> = self.input_token.iter().cloned().zip(values).collect();
        token.values().any(|value| !value.is_null()).then_some(token)
    }

    fn unpaged_fields(&self, page: &Value) -> Value {
        let mut fields = json!({});
        for path in &self.non_aggregate_keys {
            *slot(&mut fields, path) = find(page, path).clone();
        }
        fields
    }

    /// Gives a page's results, the number of items among them, and whether some had no room.
    fn take_results(&self, page: &mut Value, skip: usize, room: usize) -> (Value, usize, bool) {
        let (mut part, mut taken, mut cut) = (json!({}), 0, false);
        for (position, path) in self.result_key.iter().enumerate() {
            if find(page, path).is_null() {
                continue;
            }
            let mut results = slot(page, path).take();
            match &mut results {
                Value::Array(items) if position == 0 => {
                    items.drain(..skip.min(items.len()));
                    (taken, cut) = (items.len().min(room), items.len() > room);
                    items.truncate(room);
                }
                // The other results of a page come whole with its first items.
                Value::Array(items) if skip > 0 => items.clear(),
                Value::Number(count) if skip > 0 => *count = 0.into(),
                _ => {}
            }
            *slot(&mut part, path) = results;
        }
        (part, taken, cut)
    }

    fn join(&self, whole: &mut Value, mut part: Value) {
        for path in &self.result_key {
            if find(&part, path).is_null() {
                continue;
            }
            match (slot(whole, path), slot(&mut part, path).take()) {
                (Value::Array(all), Value::Array(more)) => all.extend(more),
                (Value::Object(all), Value::Object(more)) => all.extend(more),
                (Value::String(all), Value::String(more)) => all.push_str(&more),
                (Value::Number(all), Value::Number(more)) => {
                    *all = all.as_i64().unwrap_or(0).saturating_add(more.as_i64().unwrap_or(0)).into();
                }
                (all, more) => *all = more,
            }
        }
    }
}

impl Operation {
    /// None if the parameters hold the API's own token or limit: then the caller is turning the pages.
    pub fn paginator_for(&self, parameters: &Value) -> Option<&Paginator> {
        let paginator = self.paginator.as_ref()?;
        let mut names = paginator.input_token.iter().chain(&paginator.limit_key);
        names.all(|name| parameters[name].is_null()).then_some(paginator)
    }

    /// The flags and values that fetch what follows an answer of one page; none if it is the last.
    pub fn next_page(&self, answer: &Value) -> Vec<(String, String)> {
        let token = match &self.paginator {
            Some(paginator) => paginator.next_token(answer).unwrap_or_default(),
            None => self.guess_token(answer),
        };
        let flag = |(name, value): (String, Value)| {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            Some((self.input().member(&name).filter(|_| !value.is_null())?.flag().to_owned(), text))
        };
        token.into_iter().filter_map(flag).collect()
    }

    /// Many operations page without a paginator to say how; their members' names show it.
    fn guess_token(&self, answer: &Value) -> Map<String, Value> {
        // CloudFront and a few others keep the token one level down.
        let outer = answer.as_object().into_iter().flatten();
        let fields: Vec<_> = outer.clone().chain(outer.filter_map(|(_, value)| value.as_object()).flatten()).collect();
        let field = |wanted: &str| {
            fields
                .iter()
                .find(|(name, value)| name.eq_ignore_ascii_case(wanted) && !is_blank(value))
                .map(|field| field.1)
        };
        let token = |name: &str| {
            let lower = name.to_lowercase();
            // Beside a NextMarker, a Marker only repeats the request's.
            let same_name = match lower.as_str() {
                "marker" => self.output().member("NextMarker").is_none(),
                other => ["nexttoken", "nextpagetoken", "nextmarker", "paginationtoken", "position"].contains(&other),
            };
            let next = field(&format!("next{}", lower.trim_start_matches("start")));
            next.or_else(|| answer.get(name).filter(|value| same_name && !is_blank(value)))
        };
        match field("IsTruncated") {
            Some(Value::Bool(false)) => Map::new(),
            _ => self
                .input()
                .members()
                .filter_map(|member| Some((member.name.into(), token(member.name)?.clone())))
                .collect(),
        }
    }
}

/// Spaced as Python spaces JSON, so that the token equals the AWS CLI's.
fn write_token(token: &Map<String, Value>) -> String {
    let members: Vec<_> = token.iter().map(|(name, value)| format!("\"{name}\": {value}")).collect();
    base64::encode(format!("{{{}}}", members.join(", ")))
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == "" || value.as_object().is_some_and(Map::is_empty)
}

/// Follows the little JMESPath that paginators use: `A.B`, `A[-1].B` and `A || B`.
fn find<'a>(page: &'a Value, path: &str) -> &'a Value {
    let step = |value: &'a Value, name: &str| match name.strip_suffix("[-1]") {
        Some(list) => value[list].as_array().and_then(|items| items.last()).unwrap_or(&Value::Null),
        None => &value[name],
    };
    let mut choices = path.split(" || ").map(|path| path.split('.').fold(page, step));
    let first = choices.next().unwrap_or(&Value::Null);
    if is_blank(first) { choices.next().unwrap_or(first) } else { first }
}

fn slot<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(value, |value, name| &mut value[name])
}
