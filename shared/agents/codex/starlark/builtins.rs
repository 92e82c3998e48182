//! Operators, methods and built-in functions.

use serde_json::json;

use super::Value::{Bool, Dict, Int, List, Str, Tuple};
use super::statement::Arguments;
use super::{Call, Eval, Machine, Stop, Value, unsupported};

impl<'a> Machine<'a> {
    pub(super) fn operate(&mut self, left: Value<'a>, operator: &str, right: Value<'a>) -> Eval<'a> {
        let scalar = |value: &Value| !matches!(value, List(_) | Tuple(_) | Dict(_));
        let number = |result: Option<i64>| result.map_or_else(|| unsupported("numbers this large"), |n| Ok(Int(n)));
        match (&left, operator, &right) {
            (Int(a), "+", Int(b)) => number(a.checked_add(*b)),
            (Int(a), "-", Int(b)) => number(a.checked_sub(*b)),
            (Int(a), "<", Int(b)) | (Int(b), ">", Int(a)) => Ok(Bool(a < b)),
            (Int(a), "<=", Int(b)) | (Int(b), ">=", Int(a)) => Ok(Bool(a <= b)),
            (Str(a), "+", Str(b)) => self.string(&format!("{a}{b}")),
            (List(a), "+", List(b)) => self.store([&self.heap[*a][..], &self.heap[*b]].concat()).map(List),
            (Tuple(a), "+", Tuple(b)) => self.store([&self.heap[*a][..], &self.heap[*b]].concat()).map(Tuple),
            (_, "+", _) => Err(Stop::Invalid("these two values cannot be added".into())),
            (Str(template), "%", _) if template.matches('%').count() == template.matches("%s").count() => {
                let values = if matches!(right, Tuple(_)) { self.items(&right)? } else { vec![right] };
                self.fill(template, "%s", &values)
            }
            (_, "==" | "!=", _) if scalar(&left) || scalar(&right) => Ok(Bool((left == right) == (operator == "=="))),
            (Str(part), "in" | "not in", Str(text)) => Ok(Bool(text.contains(&**part) == (operator == "in"))),
            (_, "in" | "not in", _) if scalar(&left) => {
                Ok(Bool(self.items(&right)?.contains(&left) == (operator == "in")))
            }
            _ => unsupported(&format!("`{operator}` on these values")),
        }
    }

    pub(super) fn item(&mut self, collection: &Value<'a>, index: &Value<'a>) -> Eval<'a, Option<Value<'a>>> {
        match (collection, index) {
            (List(at) | Tuple(at), Int(index)) => {
                let from_start = if *index < 0 { index + self.heap[*at].len() as i64 } else { *index };
                Ok(usize::try_from(from_start).ok().and_then(|index| self.heap[*at].get(index)).cloned())
            }
            (Dict(at), Str(_) | Int(_)) => {
                self.spend(self.heap[*at].len())?;
                Ok(self.heap[*at].chunks(2).find(|pair| pair[0] == *index).map(|pair| pair[1].clone()))
            }
            _ => unsupported("this index"),
        }
    }

    pub(super) fn show(&mut self, value: &Value<'a>) -> Eval<'a, String> {
        match value {
            Str(text) => self.spend(text.len() / 8).map(|()| text.to_string()),
            Int(number) => Ok(number.to_string()),
            _ => unsupported("this value as text"),
        }
    }

    /// Puts `values` in the place of each `hole`.
    fn fill(&mut self, template: &str, hole: &str, values: &[Value<'a>]) -> Eval<'a> {
        let mut pieces = template.split(hole);
        if template.matches(hole).count() != values.len() {
            return unsupported("this format string");
        }
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (value, piece) in values.iter().zip(pieces) {
            text += &(self.show(value)? + piece);
        }
        self.string(&text)
    }

    fn strings<'t>(&mut self, texts: impl Iterator<Item = &'t str>) -> Eval<'a> {
        let items = texts.map(|text| self.string(text)).collect::<Eval<_>>()?;
        self.store(items).map(List)
    }

    fn tuples(&mut self, rows: impl Iterator<Item = Vec<Value<'a>>>) -> Eval<'a> {
        let items = rows.map(|row| self.store(row).map(Tuple)).collect::<Eval<_>>()?;
        self.store(items).map(List)
    }

    pub(super) fn call_method(&mut self, receiver: Value<'a>, name: &str, arguments: Arguments<'a>) -> Eval<'a> {
        match (&receiver, name, &arguments.positional[..]) {
            _ if !arguments.named.is_empty() => unsupported(&format!("`.{name}()` with named arguments")),
            (List(at), "append" | "extend", [value]) => {
                let more = if name == "append" { vec![value.clone()] } else { self.items(value)? };
                self.heap[*at].extend(more);
                Ok(Value::None)
            }
            (Dict(_), "keys", []) => self.items(&receiver).and_then(|keys| self.store(keys)).map(List),
            (Dict(at), "values", []) => {
                self.store(self.heap[*at].iter().skip(1).step_by(2).cloned().collect()).map(List)
            }
            (Dict(at), "items", []) => self.tuples(self.heap[*at].clone().chunks(2).map(Vec::from)),
            (Dict(_), "get", [key, default @ ..]) => {
                Ok(self.item(&receiver, key)?.or(default.first().cloned()).unwrap_or(Value::None))
            }
            (Str(text), "split", []) => self.strings(text.split_whitespace()),
            (Str(text), "split", [Str(separator)]) if !separator.is_empty() => self.strings(text.split(&**separator)),
            (Str(separator), "join", [items]) => {
                let items = self.items(items)?;
                self.spend(separator.len().saturating_mul(items.len()) / 8)?;
                let texts: Vec<_> = items.iter().map(|item| self.show(item)).collect::<Eval<_>>()?;
                self.string(&texts.join(separator))
            }
            (Str(text), "format", values) if text.matches('{').count() == values.len() => self.fill(text, "{}", values),
            (Str(text), "lower", []) => self.string(&text.to_lowercase()),
            (Str(text), "strip", []) => self.string(text.trim()),
            (Str(text), "startswith", [Str(start)]) => Ok(Bool(text.starts_with(&**start))),
            (Str(text), "endswith", [Str(end)]) => Ok(Bool(text.ends_with(&**end))),
            _ => unsupported(&format!("`.{name}()`")),
        }
    }

    pub(super) fn call_standard(&mut self, name: &str, arguments: Arguments<'a>) -> Eval<'a> {
        match (name, &arguments.positional[..]) {
            ("fail", _) => Err(Stop::Invalid("the file calls `fail`".into())),
            _ if !arguments.named.is_empty() => unsupported(&format!("`{name}()` with named arguments")),
            ("len", [Str(text)]) => Ok(Int(text.chars().count() as i64)),
            ("len", [value]) => Ok(Int(self.items(value)?.len() as i64)),
            ("str", [value]) => self.show(value).and_then(|text| self.string(&text)),
            ("list", [value]) => self.items(value).and_then(|items| self.store(items)).map(List),
            ("range", [Int(end)]) => self.range(0, *end),
            ("range", [Int(start), Int(end)]) => self.range(*start, *end),
            ("enumerate", [value]) => {
                let items = self.items(value)?;
                self.tuples((0..).zip(items).map(|(index, item)| vec![Int(index), item]))
            }
            ("sorted", [value]) => {
                let items = self.items(value)?;
                if !items.iter().all(|item| matches!(item, Str(_))) {
                    return unsupported("sorting anything but strings");
                }
                let mut texts: Vec<_> = items.iter().map(|item| self.show(item)).collect::<Eval<_>>()?;
                texts.sort();
                self.strings(texts.iter().map(String::as_str))
            }
            _ => unsupported(&format!("`{name}()`")),
        }
    }

    fn range(&mut self, start: i64, end: i64) -> Eval<'a> {
        self.spend(usize::try_from(end.saturating_sub(start)).unwrap_or(0))?;
        self.store((start..end).map(Int).collect()).map(Tuple)
    }

    pub(super) fn call_host(&mut self, function: &'static str, parameters: &[&str], given: Arguments<'a>) -> Eval<'a> {
        if given.positional.len() > parameters.len() {
            return Err(Stop::Invalid(format!("{function} has too many arguments")));
        }
        let mut arguments = serde_json::Map::new();
        for (name, value) in parameters.iter().map(|name| name.to_string()).zip(given.positional).chain(given.named) {
            if !parameters.contains(&name.as_str()) || arguments.contains_key(&name) {
                return Err(Stop::Invalid(format!("`{name}` is not a parameter of {function}, or is given twice")));
            }
            arguments.insert(name, self.export(&value)?);
        }
        self.outcome.calls.push(Call { function, arguments, line: self.line });
        Ok(Value::None)
    }

    /// A value for the host, which takes only strings and lists. Anything else is null.
    fn export(&mut self, value: &Value<'a>) -> Eval<'a, serde_json::Value> {
        self.nested(|machine| match value {
            Str(_) => machine.show(value).map(|text| json!(text)),
            List(_) => machine.items(value)?.iter().map(|item| machine.export(item)).collect(),
            _ => Ok(serde_json::Value::Null),
        })
    }
}
