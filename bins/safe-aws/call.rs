//! `safe-aws SERVICE OPERATION --flags…`

use std::mem::ManuallyDrop;

use anyhow::{Result, bail, ensure};
use curbs::cli::safe_aws::{Format, PagingFlags};
use curbs::error::nearest;
use curbs::output::json_parts::JsonParts;
use curbs::output::words::{self, count};
use curbs::output::{self, Page, Report};
use curbs::{Error, Exit};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::arguments::rerun_with;
use crate::client::{self, Operation, Paging, Service};
use crate::fields::is_blank;
use crate::mask;
use crate::session::{Answer, Context, Origin, Session};
use crate::{compact, operations, parameters};

/// A list that is shown from its end cannot stop when the budget is full, so it stops here.
const COMPACT_MAX_ITEMS: usize = 10_000;

pub fn run(context: &Context, service: &str, words: &[String]) -> Result<Exit> {
    check_service(service)?;
    let is_help = |word: &String| matches!(word.as_str(), "--help" | "-h");
    let (command, words) = match words.split_first() {
        Some((word, _)) if is_help(word) || word == "help" => return operations::list(context, Some(service)),
        Some(call) => call,
        None => {
            Service::load(service)?;
            bail!(Error::usage(format!("{service} needs an operation")).hint(format!("safe-aws operations {service}")))
        }
    };
    let operation = Operation::find(service, command)?;
    if words.iter().any(is_help) || words == ["help"] {
        return operations::help(context, &operation);
    }
    // Without a paginator, `--max-items` and its kin can only be parameters of the operation itself.
    let own_paging = if operation.paginator.is_none() { paging_flags(&context.paging) } else { Vec::new() };
    let mut parameters = parameters::parse(&operation, &[words, &own_paging].concat())?;
    let fixed_times = parameters::resolve_times(&operation, &mut parameters);
    if let Some(cost) = &operation.cost {
        context.rules.check_paid(&operation.service.name, &operation.command, cost)?;
    }
    let required = parameters::check_required(&operation, &parameters);
    let parameters = Value::Object(parameters);
    // A refusal outranks a missing flag, which in turn is best named as a flag.
    match operation.check(&parameters) {
        Err(refusal) if Error::flatten(&refusal).kind == Exit::Refused => return Err(refusal),
        checked => required.and(checked)?,
    }

    let is_one_page = context.paging.no_paginate || operation.paginator_for(&parameters).is_none();
    ensure!(
        !is_one_page || operation.paginator.is_none() || paging_flags(&context.paging).is_empty(),
        Error::usage("--max-items, --page-size and --starting-token do not go with the API's own token or limit")
    );

    let session = Session::open(context, &operation.service)?;
    let printer = &context.printer;
    let mut json_parts = printer.json_parts().filter(|_| !is_one_page);
    let mut answer = if is_one_page {
        session.page(&operation, &parameters)?
    } else {
        fetch_pages(context, &session, &operation, &parameters, json_parts.as_mut())?
    };
    if !is_one_page && !printer.has_query() {
        arrange_pages(context, &operation, &mut answer);
    }
    if !answer.next.is_empty() {
        // A token holds only for the times that it was given with.
        answer.next.splice(0..0, fixed_times);
    }
    // The process is about to end, and freeing a large answer piece by piece would only delay that.
    print(context, &operation, session.origin(), &ManuallyDrop::new(answer), json_parts)
}

/// Fetches until the budget is full, unless a query needs it all.
fn fetch_pages(
    context: &Context,
    session: &Session<'_>,
    operation: &Operation,
    parameters: &Value,
    mut json_parts: Option<&mut JsonParts>,
) -> Result<Answer> {
    let (room, mut used) = (context.room_for_pages(), 0);
    let mut paging = paging(context);
    let is_compact = context.printer.is_compact();
    let shows_end = is_compact && compact::shows_end_of_list(operation);
    if shows_end && room.is_some() {
        paging.max_items = Some(COMPACT_MAX_ITEMS);
    }
    session.pages(operation, parameters, &paging, |part| {
        if let Some(json_parts) = &mut json_parts {
            json_parts.take_items(part)?;
        }
        let Some(room) = room.filter(|_| !shows_end) else { return Ok(true) };
        used += if is_compact { compact::least_size(operation, part) } else { part.to_string().len() };
        Ok(used < room)
    })
}

/// A mistyped command of ours looks like an unknown service.
fn check_service(word: &str) -> Result<()> {
    if client::services().any(|service| service.name == word) {
        return Ok(());
    }
    let definition = curbs::cli::safe_aws::command();
    let commands = definition.get_subcommands().map(clap::Command::get_name);
    match nearest(word, commands).filter(|meant| (1..=2).contains(&strsim::damerau_levenshtein(meant, word))) {
        Some(meant) if meant.len() > 4 => {
            bail!(Error::usage(format!("there is no service or command {word}")).hint(format!("did you mean {meant}?")))
        }
        _ => Ok(()),
    }
}

fn paging_flags(flags: &PagingFlags) -> Vec<String> {
    let given = [
        flags.max_items.map(|number| format!("--max-items={number}")),
        flags.page_size.map(|number| format!("--page-size={number}")),
        flags.starting_token.as_ref().map(|token| format!("--starting-token={token}")),
    ];
    given.into_iter().flatten().collect()
}

pub fn paging(context: &Context) -> Paging {
    let PagingFlags { max_items, page_size, starting_token, .. } = &context.paging;
    Paging {
        max_items: max_items.map(|number| number as usize),
        page_size: page_size.map(u64::from),
        starting_token: starting_token.clone(),
    }
}

/// Says that AWS has more than was fetched, and how to go on.
pub fn more_notice(context: &Context, answer: &Answer) -> Option<String> {
    let budget = context.printer.typed_budget().map(|bytes| ("budget".to_owned(), bytes.to_string()));
    let flags: Vec<_> = budget.into_iter().chain(answer.next.clone()).collect();
    let go_on = (!answer.next.is_empty()).then(|| rerun_with(&flags))?;
    Some(match &answer.failure {
        Some(failure) => {
            let why = words::one_line(&Error::flatten(failure).message, 400);
            format!("partial, as {why}; go on with: {go_on}")
        }
        None => format!("AWS has more, not fetched: {go_on}"),
    })
}

/// The compact form has the token in its notice. The AWS CLI's text has it on a last line of its
/// own, and `None` for each list that no page had.
fn arrange_pages(context: &Context, operation: &Operation, answer: &mut Answer) {
    let is_text = context.printer.format() == Some(Format::Text);
    if let Some(failure) = answer.failure.as_ref().filter(|_| context.printer.output().is_json()) {
        answer.value["partial"] = Error::flatten(failure).message.into();
    }
    let Some(fields) = answer.value.as_object_mut().filter(|_| is_text || context.printer.is_compact()) else {
        return;
    };
    let token = fields.shift_remove("NextToken");
    if is_text {
        let lists = operation.paginator.iter().flat_map(|paginator| &paginator.result_key);
        for key in lists.filter(|key| !key.contains('.')) {
            fields.entry(key).or_insert(Value::Null);
        }
        // Keys are printed in order, and no answer has one after this.
        fields.extend(token.map(|token| ("~".to_owned(), json!({ "NextToken": [token] }))));
    }
}

fn print(
    context: &Context,
    operation: &Operation,
    origin: Origin,
    answer: &Answer,
    json_parts: Option<JsonParts>,
) -> Result<Exit> {
    let printer = &context.printer;
    let selected = printer.select(&answer.value)?;
    let mut notices: Vec<_> = more_notice(context, answer).into_iter().collect();
    if printer.has_query() && answer.masked.values > 0 && is_blank(&selected) {
        notices.push(format!("--query ran after masking, and could not see {}", count(answer.masked.values, "value")));
    }
    let shows_a_mask = || !printer.has_query() || selected.to_string().contains(mask::MASK);
    let hint = (answer.masked.has_setting && shows_a_mask()).then_some(mask::UNMASK_HINT);
    if printer.format().is_none() && !printer.output().is_json() {
        let (is_selection, has_more) = (printer.has_query(), !answer.next.is_empty());
        printer.output().print(&Compact {
            operation,
            origin,
            value: &selected,
            is_selection,
            has_more,
            notices,
            hint,
        })?;
    } else {
        match json_parts.zip(selected.as_object().filter(|fields| !fields.is_empty())) {
            Some((json_parts, rest)) => json_parts.print(rest)?,
            None => {
                printer.value(&operation.name, &selected)?;
            }
        }
        notices.iter().map(String::as_str).chain(hint).for_each(|notice| output::warn(&format!("[{notice}]")));
    }
    Ok(if answer.failure.is_some() { Exit::NoAnswer } else { Exit::Done })
}

struct Compact<'a> {
    operation: &'a Operation,
    origin: Origin,
    value: &'a Value,
    /// `value` is what `--query` chose, and so is shown in full.
    is_selection: bool,
    has_more: bool,
    notices: Vec<String>,
    /// How to see a masked setting.
    hint: Option<&'static str>,
}

impl Serialize for Compact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl Report for Compact<'_> {
    fn render(&self, page: &mut Page) {
        self.notices.iter().for_each(|notice| page.notice(notice));
        // A table of chosen columns shows no setting, and puts its own next step in place of this.
        self.hint.iter().for_each(|hint| page.next_step(hint));
        if self.is_selection {
            page.line(format!("{}:", self.origin));
            compact::render_selection(self.value, page);
        } else {
            compact::render_answer(self.operation, &self.origin, self.value, self.has_more, page);
        }
    }
}
