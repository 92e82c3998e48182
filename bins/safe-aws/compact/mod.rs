//! The default form of an answer: a table of chosen columns where `policies/aws-views.toml` has
//! them, and otherwise an outline that keeps every value.

mod grid;
mod outline;
mod views;

use curbs::output::Page;
use curbs::output::words::{clip, rerun_without_budget};
use serde_json::{Map, Value};

use crate::arguments::rerun_with;
use crate::client::Operation;
use crate::fields::{Fields, is_blank};
use crate::session::Origin;
pub use grid::{Grid, Keep, fit};
pub use outline::cell;
use views::View;

pub fn render_answer(operation: &Operation, origin: &Origin, answer: &Value, has_more: bool, page: &mut Page) {
    let empty = Map::new();
    let fields = answer.as_object().unwrap_or(&empty);
    let view = View::of(&operation.service.name, &operation.command);
    let list_key = view.as_ref().map(View::key).or_else(|| main_list(operation, fields));
    let Some(list_key) = list_key else {
        let is_empty = fields.values().all(is_blank);
        page.line(format!("{origin}:{}", if is_empty { " AWS answered with nothing" } else { "" }));
        return add(page, outline::of_fields(fields.iter()));
    };

    if let Some(rows) = insights_rows(operation, answer) {
        page.line(format!("{origin}: {}", counted(rows.len(), "results")));
        add(page, outline::of_fields(fields.iter().filter(|(key, _)| *key != "results")));
        return Grid::of_objects(&rows).render("results", Keep::First, page);
    }

    let chosen = view.as_ref().map(|view| view.rows(answer));
    let rows: Vec<&Value> = match &chosen {
        Some(rows) => rows.iter().map(AsRef::as_ref).collect(),
        None => answer[list_key].items().iter().collect(),
    };
    let noun = view.as_ref().map_or(list_key, |view| &view.noun);
    let so_far = if has_more { " so far" } else { "" };
    page.line(format!("{origin}: {}{so_far}", counted(rows.len(), noun)));
    // What stands beside the list, such as ECS's `failures`, comes first so that it is never cut.
    add(page, outline::of_fields(fields.iter().filter(|(key, _)| *key != list_key)));
    let every_field = || rerun_with(&[("output", "json")]);
    match (&rows[..], &view) {
        ([Value::Object(only)], _) => add(page, outline::of_fields(only.iter())),
        ([_, ..], Some(view)) => {
            page.next_step(format!("every field: {}", every_field()));
            view.grid(&rows).render(noun, view.keep, page);
        }
        _ if rows.iter().all(|row| row.is_object()) => {
            let mut grid = Grid::of_objects(&rows);
            let dropped = grid.narrow_to(page.room().saturating_sub(NOTICE_ROOM));
            if !dropped.is_empty() {
                let names = clip(&dropped.join(", "), NOTICE_ROOM / 2);
                page.cut(
                    format!("{} of {} columns ({names})", dropped.len(), dropped.len() + grid.width()),
                    rerun_without_budget(),
                );
            }
            grid.render(noun, Keep::First, page);
        }
        _ => {
            page.list(noun, rows.into_iter().map(outline::cell));
        }
    }
}

/// Logs Insights gives each row as a list of fields and values. `@ptr` is long, and only names the event.
fn insights_rows(operation: &Operation, answer: &Value) -> Option<Vec<Value>> {
    let row = |cells: &Value| {
        let cells = cells.items().iter().filter(|cell| cell["field"] != "@ptr");
        cells.map(|cell| (cell["field"].text(), cell["value"].clone())).collect()
    };
    let is_insights = operation.service.name == "logs" && operation.command == "get-query-results";
    is_insights.then(|| answer["results"].items().iter().map(row).collect())
}

/// Whether the last rows of this operation's list are the ones that stay on a cut.
pub fn shows_end_of_list(operation: &Operation) -> bool {
    View::of(&operation.service.name, &operation.command).is_some_and(|view| view.keep == Keep::Last)
}

/// About the fewest bytes that the rows of one page take in the default form.
pub fn least_size(operation: &Operation, part: &Value) -> usize {
    if let Some(view) = View::of(&operation.service.name, &operation.command) {
        let rows = view.rows(part);
        return view.grid(&rows.iter().map(AsRef::as_ref).collect::<Vec<_>>()).size();
    }
    let list = part.as_object().and_then(|fields| main_list(operation, fields));
    match list.map(|key| part[key].items()) {
        Some(rows) if rows.iter().all(Value::is_object) => {
            let mut grid = Grid::of_objects(rows);
            grid.narrow_to(0);
            grid.size()
        }
        _ => cell(part).len(),
    }
}

/// Bytes kept for the notice that names the columns left out.
const NOTICE_ROOM: usize = 600;

/// Shows what `--query` selected. No part of it is left out unless the budget says so.
pub fn render_selection(value: &Value, page: &mut Page) {
    match value {
        _ if is_blank(value) => page.line(format!("--query selected nothing: {value}")),
        Value::Array(rows) if rows.iter().all(Value::is_object) => {
            Grid::of_objects(rows).render("rows", Keep::First, page)
        }
        Value::Array(rows) => {
            page.list("rows", rows.iter().map(outline::row));
        }
        Value::Object(fields) => add(page, outline::of_all_fields(fields)),
        Value::String(text) => page.line(text),
        scalar => page.line(scalar.to_string()),
    }
}

/// The list that an answer is about: its paginated one, or the only one it has.
fn main_list<'a>(operation: &'a Operation, fields: &'a Map<String, Value>) -> Option<&'a str> {
    let is_list = |key: &&String| fields.get(*key).is_some_and(Value::is_array);
    let mut lists = fields.keys().filter(is_list);
    let only = lists.next().filter(|_| lists.next().is_none() && fields.len() <= 2);
    let paginated = operation.paginator.iter().flat_map(|paginator| &paginator.result_key).filter(is_list);
    paginated.rev().max_by_key(|key| fields[*key].items().len()).or(only).map(String::as_str)
}

fn counted(number: usize, plural: &str) -> String {
    let endings = [("ies", "y"), ("sses", "ss"), ("uses", "us"), ("iases", "ias"), ("s", "")];
    let singular = endings.iter().find_map(|(end, instead)| Some(plural.strip_suffix(end)?.to_owned() + instead));
    format!("{number} {}", singular.as_deref().filter(|_| number == 1).unwrap_or(plural))
}

fn add(page: &mut Page, lines: Vec<String>) {
    lines.iter().for_each(|line| page.line(line));
}
