//! JMESPath as the AWS CLI has it.
//!
//! The jmespath crate parses. Its own evaluator sorts keys and orders only numbers, whereas scripts
//! rely on keys in the answer's order and on comparing dates as strings, so the tree is walked here.

mod functions;

use std::borrow::Cow;
use std::cell::Cell;
use std::cmp::Ordering;

use anyhow::{Context, Result, bail, ensure};
use curbs::Error;
use jmespath::ast::{Ast, Comparator};
use serde_json::Value;

/// The parser recurses, so this also bounds the stack.
const MAX_LENGTH: usize = 2000;
/// About how many bytes one search may build: `[@,@]|[@,@]|…` doubles with every step.
const MAX_BUILT: usize = 1 << 29;

static NULL: Value = Value::Null;

pub struct Query(Ast);

impl Query {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_LENGTH, Error::usage(format!("--query is longer than {MAX_LENGTH} bytes")));
        let tree = jmespath::parse(&quote_literals(text));
        Ok(Self(tree.map_err(|error| Error::usage(format!("--query: {}", error.to_string().trim_end())))?))
    }

    pub fn search<'a>(&self, value: &'a Value) -> Result<Cow<'a, Value>> {
        Search::default().eval(&self.0, value).context("--query")
    }

    /// The items of the array that this selects, or none.
    pub fn items<'a>(&self, value: &'a Value) -> Vec<Cow<'a, Value>> {
        Search::default().items(&self.0, value).ok().flatten().unwrap_or_default()
    }
}

/// The AWS CLI reads a literal that is not JSON as a string: ``Key==`Name` ``.
fn quote_literals(text: &str) -> String {
    let (mut quoted, mut chars) = (String::new(), text.chars());
    while let Some(open) = chars.next() {
        quoted.push(open);
        if !matches!(open, '`' | '\'' | '"') {
            continue;
        }
        let (mut inside, mut close) = (String::new(), None);
        while let Some(c) = chars.next() {
            if c == open {
                close = Some(c);
                break;
            }
            inside.push(c);
            inside.extend((c == '\\').then(|| chars.next()).flatten());
        }
        let is_bare = open == '`' && serde_json::from_str::<Value>(&inside.replace(r"\`", "`")).is_err();
        quoted += &if is_bare { format!("\"{}\"", inside.trim_start()) } else { inside };
        quoted.extend(close);
    }
    quoted
}

#[derive(Default)]
struct Search {
    built: Cell<usize>,
}

impl Search {
    fn eval<'a>(&self, node: &Ast, at: &'a Value) -> Result<Cow<'a, Value>> {
        let owned = |node: &Ast, at: &Value| self.eval(node, at).map(Cow::into_owned);
        let part = |part: Option<&'a Value>| Ok(Cow::Borrowed(part.unwrap_or(&NULL)));
        let built = match node {
            Ast::Identity { .. } => return part(Some(at)),
            Ast::Field { name, .. } => return part(at.get(name)),
            Ast::Index { idx, .. } => {
                let from_start = |length: usize| if *idx < 0 { length as i64 + *idx as i64 } else { *idx as i64 };
                return part(at.as_array().and_then(|items| items.get(usize::try_from(from_start(items.len())).ok()?)));
            }
            Ast::Subexpr { lhs, rhs, .. } => return self.step(rhs, self.eval(lhs, at)?),
            Ast::Or { lhs, rhs, .. } | Ast::And { lhs, rhs, .. } => {
                let left = self.eval(lhs, at)?;
                return if is_true(&left) == matches!(node, Ast::Or { .. }) { Ok(left) } else { self.eval(rhs, at) };
            }
            Ast::Condition { predicate, then, .. } => {
                return if is_true(&*self.eval(predicate, at)?) { self.eval(then, at) } else { part(None) };
            }
            Ast::Not { node, .. } => (!is_true(&*self.eval(node, at)?)).into(),
            Ast::Comparison { comparator, lhs, rhs, .. } => {
                compare(comparator, &*self.eval(lhs, at)?, &*self.eval(rhs, at)?).into()
            }
            Ast::Literal { value, .. } => serde_json::to_value(value)?,
            Ast::Projection { .. } | Ast::Flatten { .. } => {
                self.items(node, at)?.map_or(Value::Null, |items| items.into_iter().map(Cow::into_owned).collect())
            }
            Ast::ObjectValues { node, .. } => match owned(node, at)? {
                Value::Object(fields) => fields.into_values().collect(),
                _ => Value::Null,
            },
            Ast::Slice { step: 0, .. } => bail!(Error::usage("a slice cannot have a step of 0")),
            Ast::Slice { start, stop, step, .. } => {
                at.as_array().map(|items| slice(items, *start, *stop, *step)).into()
            }
            Ast::MultiList { .. } | Ast::MultiHash { .. } if at.is_null() => Value::Null,
            Ast::MultiList { elements, .. } => {
                elements.iter().map(|element| self.charge(owned(element, at)?)).collect::<Result<_>>()?
            }
            Ast::MultiHash { elements, .. } => elements
                .iter()
                .map(|pair| Ok((pair.key.clone(), self.charge(owned(&pair.value, at)?)?)))
                .collect::<Result<_>>()?,
            Ast::Function { name, args, .. } => self.charge(self.function(name, args, at)?)?,
            Ast::Expref { .. } => bail!(Error::usage("`&` belongs in sort_by, min_by, max_by or map")),
        };
        Ok(Cow::Owned(built))
    }

    /// The items of a result, if it is an array. A chain of projections copies nothing on its way.
    fn items<'a>(&self, node: &Ast, at: &'a Value) -> Result<Option<Vec<Cow<'a, Value>>>> {
        Ok(match node {
            Ast::Projection { lhs, rhs, .. } => {
                let Some(items) = self.items(lhs, at)? else { return Ok(None) };
                let results = items.into_iter().map(|item| self.step(rhs, item));
                Some(
                    results
                        .filter(|result| !result.as_ref().is_ok_and(|value| value.is_null()))
                        .collect::<Result<_>>()?,
                )
            }
            Ast::Flatten { node, .. } => {
                self.items(node, at)?.map(|items| items.into_iter().flat_map(spread).collect())
            }
            _ => Some(self.eval(node, at)?).filter(|value| value.is_array()).map(spread),
        })
    }

    fn step<'a>(&self, node: &Ast, from: Cow<'a, Value>) -> Result<Cow<'a, Value>> {
        match from {
            Cow::Borrowed(from) => self.eval(node, from),
            Cow::Owned(from) => Ok(Cow::Owned(self.eval(node, &from)?.into_owned())),
        }
    }

    fn charge(&self, value: Value) -> Result<Value> {
        self.built.set(self.built.get() + weight(&value));
        ensure!(self.built.get() <= MAX_BUILT, Error::usage(format!("the result is over {} MiB", MAX_BUILT >> 20)));
        Ok(value)
    }
}

/// An array's items, or any other value alone.
fn spread(value: Cow<'_, Value>) -> Vec<Cow<'_, Value>> {
    match value {
        Cow::Borrowed(Value::Array(items)) => items.iter().map(Cow::Borrowed).collect(),
        Cow::Owned(Value::Array(items)) => items.into_iter().map(Cow::Owned).collect(),
        other => vec![other],
    }
}

fn weight(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => fields.iter().map(|(key, field)| key.len() + weight(field)).sum(),
            _ => 0,
        }
}

fn is_true(value: &Value) -> bool {
    !crate::fields::is_blank(value) && *value != false
}

/// Numbers and strings have an order; nothing else does.
fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        _ => left.as_f64()?.partial_cmp(&right.as_f64()?),
    }
}

fn compare(comparator: &Comparator, left: &Value, right: &Value) -> Option<bool> {
    let order = order(left, right);
    let equal = || order.map_or_else(|| left == right, Ordering::is_eq);
    match comparator {
        Comparator::Equal => Some(equal()),
        Comparator::NotEqual => Some(!equal()),
        Comparator::LessThan => order.map(Ordering::is_lt),
        Comparator::LessThanEqual => order.map(Ordering::is_le),
        Comparator::GreaterThan => order.map(Ordering::is_gt),
        Comparator::GreaterThanEqual => order.map(Ordering::is_ge),
    }
}

fn slice(items: &[Value], start: Option<i32>, stop: Option<i32>, step: i32) -> Value {
    let length = items.len() as i64;
    let (first, last) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let bound = |index: i32| (i64::from(index) + if index < 0 { length } else { 0 }).clamp(first, last);
    let stride = step.unsigned_abs() as usize;
    let item = |index: i64| items[index as usize].clone();
    if step > 0 {
        (start.map_or(first, bound)..stop.map_or(last, bound)).step_by(stride).map(item).collect()
    } else {
        (stop.map_or(first, bound) + 1..=start.map_or(last, bound)).rev().step_by(stride).map(item).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn search(query: &str) -> Result<String> {
        let answer = json!({ "Z": 1, "A": [
            { "Key": "Name", "At": "2026-03-01", "N": 3 }, { "Key": "b`c", "At": "2025-01-01", "N": 1.0 }, { "N": 2 },
        ]});
        Ok(Query::parse(query)?.search(&answer)?.to_string())
    }

    #[test]
    fn queries_mean_what_they_do_in_the_aws_cli() {
        for (query, expected) in [
            ("A[?Key==`Name`].N | [0]", "3"),
            (r"A[?Key==`b\`c` || Key=='`'].At", r#"["2025-01-01"]"#),
            ("A[?At>='2026'].Key", r#"["Name"]"#),
            ("A[?N==`1`].N", "[1.0]"),
            ("{z: Z, a: keys(@)}", r#"{"z":1,"a":["Z","A"]}"#),
            ("reverse(sort_by(A, &N))[:2].N", "[3,2]"),
            ("[max_by(A, &N).Key, A[-1].N, A[::-2].N, A[9], sum(A[?Key!='b`c'].N)]", r#"["Name",2,[2,3],null,5]"#),
            ("join(',', map(&to_string(N), A))", r#""3,1.0,2""#),
            ("A[?!Key && contains(keys(@), 'N')].*[]", "[2]"),
        ] {
            assert_eq!(search(query).unwrap(), expected, "{query}");
        }
    }

    #[test]
    fn mistakes_are_usage_errors() {
        for query in ["A[", "`a", "nope(A)", "length(Z)", "sort_by(A, &Key)", "A[::0]", &"(".repeat(5000)] {
            assert_eq!(Error::flatten(&search(query).unwrap_err()).kind, curbs::Exit::Usage, "{query}");
        }
    }
}
