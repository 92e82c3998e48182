//! What is allowed: `safe-aws operations [SERVICE]`, and an operation's `--help`.

use anyhow::Result;
use curbs::Exit;
use curbs::output::{Page, Report};
use serde::Serialize;

use crate::client::{self, Kind, Member, Operation, Service, Shape};
use crate::session::Context;

const NAMES_PER_LINE: usize = 8;
const CHOICES_SHOWN: usize = 12;
/// How deep the syntax of a structure is spelled out.
const SYNTAX_DEPTH: usize = 3;

/// In the AWS CLI, `s3` has the high-level commands and `s3api` the operations.
pub fn api_name(service: &str) -> &str {
    if service == "s3" { "s3api" } else { service }
}

pub fn list(context: &Context, service: Option<&str>) -> Result<Exit> {
    let Some(service) = service else {
        let summary = |listing: client::ServiceSummary| Summary {
            name: listing.name,
            title: listing.title,
            operations: listing.operations,
        };
        return context.printer.report("Services", &Services { services: client::services().map(summary).collect() });
    };
    let service = Service::load(api_name(service))?;
    let operations = service.commands().map(|command| Ok(OperationSummary::of(context, &service.operation(command)?)));
    let operations = operations.collect::<Result<_>>()?;
    context.printer.report("Operations", &Operations { service: &service.name, title: &service.title, operations })
}

pub fn help(context: &Context, operation: &Operation) -> Result<Exit> {
    let parameter = |member: Member<'_>| Parameter {
        flag: format!("--{}", member.flag()),
        syntax: syntax(member.shape),
        required: member.required,
        refused: operation.refusal(member.name).map(str::to_owned),
    };
    let help = Help {
        service: &operation.service.name,
        usage: OperationSummary::of(context, operation),
        paginated: operation.paginator.is_some(),
        parameters: operation.input().members().map(parameter).collect(),
        answer: operation.output().members().map(|member| member.name).collect(),
    };
    context.printer.report("Help", &help)
}

#[derive(Serialize)]
struct Services {
    services: Vec<Summary>,
}

#[derive(Serialize)]
struct Summary {
    name: &'static str,
    title: &'static str,
    operations: usize,
}

impl Report for Services {
    fn render(&self, page: &mut Page) {
        let operations: usize = self.services.iter().map(|service| service.operations).sum();
        page.next_step("one service's operations: safe-aws operations SERVICE");
        page.line(format!("{operations} operations are allowed, in {} services", self.services.len()));
        for services in self.services.chunks(NAMES_PER_LINE) {
            page.line(services.iter().map(|service| service.name).collect::<Vec<_>>().join(" "));
        }
    }
}

#[derive(Serialize)]
struct Operations<'a> {
    service: &'a str,
    title: &'a str,
    operations: Vec<OperationSummary>,
}

#[derive(Serialize)]
struct OperationSummary {
    name: String,
    /// The flags that must be given.
    required: Vec<String>,
    /// How it is billed, if it is.
    cost: Option<String>,
    allowed: bool,
}

impl OperationSummary {
    fn of(context: &Context, operation: &Operation) -> Self {
        let required = operation.input().members().filter(|member| member.required);
        Self {
            name: operation.command.clone(),
            required: required.map(|member| format!("--{}", member.flag())).collect(),
            cost: operation.cost.clone(),
            allowed: operation.cost.is_none() || context.rules.allows_paid(&operation.service.name, &operation.command),
        }
    }

    fn cost_note(&self) -> &'static str {
        match (&self.cost, self.allowed) {
            (None, _) => "",
            (Some(_), true) => " (costs money)",
            (Some(_), false) => " (costs money: needs [aws] paid)",
        }
    }
}

impl Report for Operations<'_> {
    fn render(&self, page: &mut Page) {
        let Self { service, title, operations } = self;
        let example = operations.first().map_or("OPERATION", |first| &first.name);
        page.next_step(format!("\nExamples:\n  safe-aws {service} {example} --help"));
        page.line(format!("{service} ({title}): {} operations, with their required flags", operations.len()));
        let flags = |usage: &OperationSummary| usage.required.iter().flat_map(|flag| [" ", flag]).collect::<String>();
        page.list(
            "operations",
            operations.iter().map(|usage| format!("{}{}{}", usage.name, flags(usage), usage.cost_note())),
        );
    }
}

#[derive(Serialize)]
struct Help<'a> {
    service: &'a str,
    #[serde(flatten)]
    usage: OperationSummary,
    paginated: bool,
    parameters: Vec<Parameter>,
    /// The top-level fields of the answer.
    answer: Vec<&'a str>,
}

#[derive(Serialize)]
struct Parameter {
    flag: String,
    syntax: String,
    required: bool,
    refused: Option<String>,
}

impl Report for Help<'_> {
    fn render(&self, page: &mut Page) {
        let required: String = self.usage.required.iter().map(|flag| format!(" {flag} VALUE")).collect();
        let call = format!("safe-aws {} {}{required}", self.service, self.usage.name);
        let query = self.answer.first().map(|field| format!("\n  {call} --query {field} --output json"));
        page.next_step(format!("\nExamples:\n  {call}{}", query.unwrap_or_default()));
        page.line(format!("Usage: {call} [OPTIONS]{}\n\nParameters:", self.usage.cost_note()));
        for Parameter { flag, syntax, required, refused } in &self.parameters {
            let required = if *required { "  (required)" } else { "" };
            let refused = refused.as_ref().map(|why| format!("  (refused: {why})")).unwrap_or_default();
            page.line(format!("  {}{required}{refused}", format!("{flag} {syntax}").trim_end()));
        }
        if self.paginated {
            page.line("  --max-items N, --starting-token TOKEN, --page-size N, --no-paginate");
        }
        page.line("  --region, --profile, --query, --output, --budget, --json: see safe-aws --help");
        if !self.answer.is_empty() {
            page.line(format!("\nAnswer: {}", self.answer.join(", ")));
        }
    }
}

/// How a flag's value is written, in shorthand.
fn syntax(shape: Shape<'_>) -> String {
    let bare = |shape: Shape<'_>| {
        let text = nested_syntax(shape, SYNTAX_DEPTH);
        text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).map_or(text.clone(), str::to_owned)
    };
    match shape.kind() {
        Kind::Boolean => String::new(),
        Kind::List(item) => format!("{} ...", bare(item)),
        _ => bare(shape),
    }
}

fn nested_syntax(shape: Shape<'_>, depth: usize) -> String {
    match (shape.kind(), shape.choices()) {
        _ if shape.time_unit().is_some() => "TIME".to_owned(),
        (Kind::Structure | Kind::Map(_), _) if depth == 0 => "{...}".to_owned(),
        (Kind::Structure, _) => {
            let field = |member: Member<'_>| format!("{}={}", member.name, nested_syntax(member.shape, depth - 1));
            format!("{{{}}}", shape.members().map(field).collect::<Vec<_>>().join(","))
        }
        (Kind::Map(inner), _) => format!("{{KEY={},...}}", nested_syntax(inner, depth - 1)),
        (Kind::List(item), _) => format!("[{},...]", nested_syntax(item, depth)),
        (Kind::String, []) => "TEXT".to_owned(),
        (Kind::String, choices) if choices.len() <= CHOICES_SHOWN => choices.join("|"),
        (Kind::String, choices) => {
            format!("{}|({} more)", choices[..CHOICES_SHOWN].join("|"), choices.len() - CHOICES_SHOWN)
        }
        (Kind::Integer | Kind::Float, _) => "NUMBER".to_owned(),
        (Kind::Boolean, _) => "true|false".to_owned(),
        (Kind::Timestamp, _) => "TIME".to_owned(),
        (Kind::Blob, _) => "BASE64".to_owned(),
        (Kind::Document, _) => "JSON".to_owned(),
    }
}
