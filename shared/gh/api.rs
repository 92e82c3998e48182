//! Plans `api`: a read under a repository, a GraphQL document, or one of a few writes.

use anyhow::{Result, bail, ensure};
use serde_json::{Map, Value};

use super::endpoint::{Endpoint, fill_placeholders};
use super::read::{Read, Shape};
use super::scope::Scope;
use super::write::{self, Step, Write};
use super::{Plan, graphql, number, required_operand, text};
use crate::Error;
use crate::cli::safe_gh::Request;
use crate::policy::ci::CiRepository;

pub(super) type Fields = Map<String, Value>;

/// The flags that are passed on to gh for a read, besides the headers.
const PASSED: [&str; 4] = ["--paginate", "--slurp", "--include", "--silent"];

pub(super) fn plan(scope: &Scope) -> Result<Plan> {
    let request = scope.request;
    let typed = required_operand(request)?;
    request.values("--header").try_for_each(check_header)?;
    ensure!(
        !(request.has("--include") && request.has("--paginate")),
        Error::usage("--include does not go with --paginate here").hint("leave one of them out")
    );
    let fields = fields(scope)?;
    let typed_method = request.value("--method").map(str::to_ascii_uppercase);
    if typed.trim_start_matches('/') == "graphql" {
        ensure!(typed_method.is_none_or(|method| method == "POST"), Error::usage("GraphQL is sent with POST"));
        return graphql::plan(scope, fields);
    }
    let endpoint = Endpoint::parse(scope, typed)?;
    // gh makes a POST of any call with fields. Where nothing can be posted, they were meant as a query.
    let is_list_of_runs = matches!(endpoint.segments()[..], ["actions", .., "runs" | "jobs"]);
    let implied = if fields.is_empty() || is_list_of_runs { "GET" } else { "POST" };
    match typed_method.as_deref().unwrap_or(implied) {
        "GET" => {
            endpoint.check_readable(scope)?;
            let is_file = matches!(endpoint.segments()[..], ["contents" | "readme", ..]);
            let is_raw = is_file && request.values("--header").any(|header| header.to_lowercase().contains("raw"));
            let start = vec![endpoint.target(), "--method=GET".to_owned()];
            Ok(Plan::Read(read(
                request,
                endpoint.repository,
                start,
                &fields,
                if is_raw { Shape::RawFile } else { Shape::Api },
            )?))
        }
        method => {
            let step = write_step(scope, method, &endpoint, fields)?;
            Write::permit(scope, endpoint.repository, vec![step]).map(Plan::Write)
        }
    }
}

/// `start` is the endpoint and whatever else must come before the fields.
pub(super) fn read(
    request: &Request,
    repository: CiRepository,
    start: Vec<String>,
    fields: &Fields,
    shape: Shape,
) -> Result<Read> {
    let mut arguments = [vec!["api".to_owned()], start].concat();
    arguments.extend(PASSED.into_iter().filter(|flag| request.has(flag)).map(String::from));
    arguments.extend(request.values("--header").map(|header| format!("--header={header}")));
    for (key, value) in fields {
        match value {
            Value::Array(items) => {
                for item in items {
                    arguments.push(field_flag(&format!("{key}[]"), item)?);
                }
            }
            single => arguments.push(field_flag(key, single)?),
        }
    }
    Ok(Read::new(request, repository, arguments, shape))
}

/// Text goes in `--raw-field`, where gh does not take `@` for the start of a file's name.
fn field_flag(key: &str, value: &Value) -> Result<String> {
    check_key(key.trim_end_matches("[]"))?;
    match value {
        Value::String(text) => Ok(format!("--raw-field={key}={text}")),
        Value::Array(_) | Value::Object(_) => bail!(Error::usage(format!("{key} is nested, which a read cannot send"))),
        plain => Ok(format!("--field={key}={plain}")),
    }
}

fn check_key(key: &str) -> Result<()> {
    let is_plain = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    ensure!(
        is_plain,
        Error::usage(format!("{key:?} is not a plain field name"))
            .hint("give nested fields as JSON, with --input FILE")
    );
    Ok(())
}

/// Any other header could change the method, the host or whose token is sent.
fn check_header(header: &str) -> Result<()> {
    let lower = header.to_lowercase();
    let is_harmless = match lower.split_once(':').map(|(name, value)| (name, value.trim())) {
        Some(("accept", value)) => {
            value == "application/json" || value.starts_with("application/vnd.github") && !value.contains(',')
        }
        Some(("content-type", value)) => value == "application/json",
        Some(("x-github-api-version" | "graphql-features", _)) => true,
        _ => false,
    };
    let name = header.split(':').next().unwrap_or_default();
    ensure!(
        is_harmless && !header.contains(char::is_control),
        Error::refused(format!("this {name} header is not one that safe-gh sends"))
            .hint("it sends X-GitHub-Api-Version, and Accept with one of GitHub's own media types")
    );
    Ok(())
}

/// The values of `--input`, `-f` and `-F`, as gh would read them.
fn fields(scope: &Scope) -> Result<Fields> {
    let mut fields = Fields::new();
    if let Some(path) = scope.request.value("--input") {
        let not_json = |error| Error::usage(format!("{path} is not a JSON object: {error}"));
        fields = serde_json::from_str(&text::read_file(scope, path)?).map_err(not_json)?;
        // This is how a GraphQL request is written whole.
        if let Some(Value::Object(variables)) = fields.remove("variables") {
            fields.extend(variables);
        }
    }
    for (flag, field) in scope.request.flags.iter().filter(|(flag, _)| matches!(flag.long, "--raw-field" | "--field")) {
        let (key, text) =
            field.split_once('=').ok_or_else(|| Error::usage(format!("{} takes KEY=VALUE", flag.long)))?;
        let value = if flag.long == "--field" { typed_value(scope, text)? } else { text.into() };
        let name = key.strip_suffix("[]").unwrap_or(key);
        check_key(name)?;
        match fields.get_mut(name) {
            Some(Value::Array(items)) if name != key => items.push(value),
            Some(_) => bail!(Error::usage(format!("the field {name} is given twice"))),
            None => drop(fields.insert(name.to_owned(), if name == key { value } else { vec![value].into() })),
        }
    }
    Ok(fields)
}

fn typed_value(scope: &Scope, text: &str) -> Result<Value> {
    Ok(match (text, text.strip_prefix('@'), text.parse::<i64>()) {
        (_, Some(path), _) => text::read_file(scope, path)?.into(),
        (_, _, Ok(number)) => number.into(),
        ("true" | "false", ..) => (text == "true").into(),
        ("null", ..) => Value::Null,
        _ => fill_placeholders(scope, text)?.into(),
    })
}

fn write_step(scope: &Scope, method: &str, endpoint: &Endpoint, mut fields: Fields) -> Result<Step> {
    const PLACE: &str = "body in_reply_to commit_id path line side start_line start_side position subject_type";
    let (segments, path) = (endpoint.segments(), endpoint.target());
    let (allowed, done) = match (method, &segments[..]) {
        ("POST", ["issues", _, "comments"]) => ("body", "commented"),
        ("POST", ["pulls", _, "comments", _, "replies"] | ["pulls", "comments", _, "replies"]) => ("body", "replied"),
        ("POST", ["pulls", _, "comments"]) => {
            (PLACE, if fields.contains_key("in_reply_to") { "replied" } else { "commented" })
        }
        ("POST", ["pulls", _, "reviews"]) if fields.get("event").is_some_and(|event| event == "COMMENT") => {
            ("body event commit_id comments", "commented")
        }
        ("POST", ["pulls"]) => ("title body head base draft maintainer_can_modify", "opened"),
        ("PATCH", ["pulls", _]) => ("title body base", "edited"),
        ("PATCH", ["pulls" | "issues", "comments", _]) => ("body", "edited"),
        _ => bail!(
            Error::refused(format!(
                "{method} {path} is not one of safe-gh's writes: pull requests, comments and replies"
            ))
            .hint("for a read with fields add `--method GET`; to reply use `safe-gh reply`; otherwise ask the user")
        ),
    };
    write::check_enabled(scope)?;
    ensure!(endpoint.query.is_none(), Error::refused("a write takes no query").hint("give each value with -f"));
    let ids =
        segments.iter().filter(|segment| !["issues", "pulls", "comments", "replies", "reviews"].contains(segment));
    let ids = ids.map(|id| number("an id in the path", id)).collect::<Result<Vec<_>>>()?;
    if let Some(other) = fields.keys().find(|key| !allowed.split(' ').any(|name| name == *key)) {
        let hint = format!("it takes {}; for anything else, ask the user", allowed.replace(' ', ", "));
        bail!(Error::refused(format!("this write may not set `{other}`")).hint(hint));
    }
    ensure!(!fields.is_empty(), Error::usage("the write has no fields").hint("give -f body=TEXT"));
    if let Some(head) = fields.get("head") {
        write::check_head(scope, head.as_str().unwrap_or(":"))?;
    }
    // Agents give this with -f, as text, which GitHub rejects.
    if let Some(id) = fields.get("in_reply_to").and_then(Value::as_str) {
        fields["in_reply_to"] = number("in_reply_to", id)?.into();
    }
    Ok(match (method, &segments[..], &ids[..]) {
        // GitHub has no such path, but what is meant is clear.
        ("POST", ["pulls", "comments", _, "replies"], &[comment]) => {
            let body = fields["body"].as_str().ok_or_else(|| Error::usage("the body must be text"))?;
            Step::ReplyToComment { comment, body: body.to_owned() }
        }
        ("POST", ..) => Step::Post { path, fields, done },
        _ => Step::Patch { path, fields },
    })
}
