//! `safe-aws SERVICE OPERATION --flags…`

use std::mem::ManuallyDrop;

use anyhow::{Result, bail, ensure};
use curbs::cli::safe_aws::{Format, PagingFlags};
use curbs::error::nearest;
use curbs::output::words::count;
use curbs::output::{self, Page, Report};
use curbs::{Error, Exit};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::arguments::rerun_with;
use crate::client::{self, Operation, Paging, Service};
use crate::fields::is_blank;
use crate::session::{Answer, Context, Origin, Session};
use crate::{compact, operations, parameters};

/// A screenful is not worth fetching a bucket of millions for, so the compact form stops here.
pub const COMPACT_MAX_ITEMS: usize = 10_000;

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
    let parameters = parameters::parse(&operation, &[words, &own_paging].concat())?;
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
    let mut answer = if is_one_page {
        session.page(&operation, &parameters)?
    } else {
        session.pages(&operation, &parameters, &paging(context))?
    };
    if !is_one_page && !context.printer.has_query() {
        arrange_pages(context, &operation, &mut answer);
    }
    // The process is about to end, and freeing a large answer piece by piece would only delay that.
    print(context, &operation, session.origin(), &ManuallyDrop::new(answer))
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
    let is_screenful = context.printer.is_compact() && context.printer.output().budget() < usize::MAX;
    Paging {
        max_items: max_items.map(|number| number as usize).or(is_screenful.then_some(COMPACT_MAX_ITEMS)),
        page_size: page_size.map(u64::from),
        starting_token: starting_token.clone(),
    }
}

/// Says that AWS has more than was fetched, and how to go on.
pub fn more_notice(next: &[(String, String)]) -> Option<String> {
    (!next.is_empty()).then(|| format!("AWS has more, not fetched: {}", rerun_with(next)))
}

/// The compact form has the token in its notice. The AWS CLI's text has it on a last line of its
/// own, and `None` for each list that no page had.
fn arrange_pages(context: &Context, operation: &Operation, answer: &mut Answer) {
    let is_text = context.printer.format() == Some(Format::Text);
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

fn print(context: &Context, operation: &Operation, origin: Origin, answer: &Answer) -> Result<Exit> {
    let printer = &context.printer;
    let selected = printer.select(&answer.value)?;
    let mut notices: Vec<_> = more_notice(&answer.next).into_iter().collect();
    if printer.has_query() && answer.masked > 0 && is_blank(&selected) {
        notices.push(format!("--query ran after masking, and could not see {}", count(answer.masked, "value")));
    }
    if printer.format().is_none() && !printer.output().is_json() {
        let is_selection = printer.has_query();
        return printer.output().print(&Compact { operation, origin, value: &selected, is_selection, notices });
    }
    printer.value(&operation.name, &selected)?;
    notices.iter().for_each(|notice| output::warn(&format!("[{notice}]")));
    Ok(Exit::Done)
}

struct Compact<'a> {
    operation: &'a Operation,
    origin: Origin,
    value: &'a Value,
    /// `value` is what `--query` chose, and so is shown in full.
    is_selection: bool,
    notices: Vec<String>,
}

impl Serialize for Compact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl Report for Compact<'_> {
    fn render(&self, page: &mut Page) {
        self.notices.iter().for_each(|notice| page.notice(notice));
        if self.is_selection {
            page.line(format!("{}:", self.origin));
            compact::render_selection(self.value, page);
        } else {
            compact::render_answer(self.operation, &self.origin, self.value, page);
        }
    }
}
