//! Expressions.

use tree_sitter::Node;

use super::statement::Arguments;
use super::syntax::{children, field, is_standard, line};
use super::{Eval, Machine, Stop, Value, Variables, unsupported};

impl<'a> Machine<'a> {
    pub(super) fn eval(&mut self, node: Node<'a>) -> Eval<'a> {
        self.nested(|machine| machine.eval_here(node))
    }

    pub(super) fn holds(&mut self, condition: Node<'a>) -> Eval<'a, bool> {
        self.eval(condition).map(|value| self.truth(&value))
    }

    fn eval_here(&mut self, node: Node<'a>) -> Eval<'a> {
        let parts = children(node);
        match (node.kind(), &parts[..]) {
            ("none", _) => Ok(Value::None),
            (word @ ("true" | "false"), _) => Ok(Value::Bool(word == "true")),
            ("integer", _) => self.text(node).parse().map(Value::Int).or_else(|_| unsupported("this number")),
            ("string", [start, inside @ .., _]) => self.literal(self.text(*start), inside),
            ("identifier", _) => self.variable(self.text(node)),
            ("parenthesized_expression", [inner]) => self.eval(*inner),
            ("list", _) => self.collect(&parts).map(Value::List),
            ("tuple" | "expression_list", _) => self.collect(&parts).map(Value::Tuple),
            ("dictionary", _) if parts.iter().all(|part| part.kind() == "pair") => {
                self.collect(&parts.iter().flat_map(|pair| children(*pair)).collect::<Vec<_>>()).map(Value::Dict)
            }
            ("list_comprehension", [body, clauses @ ..]) => {
                let mut items = Vec::new();
                self.locals.push(Variables::new());
                let result = self.comprehend(*body, clauses, &mut items);
                self.locals.pop();
                result.and_then(|()| self.store(items)).map(Value::List)
            }
            ("conditional_expression", [yes, condition, no]) => {
                let chosen = if self.holds(*condition)? { yes } else { no };
                self.eval(*chosen)
            }
            ("not_operator", [operand]) => Ok(Value::Bool(!self.holds(*operand)?)),
            ("unary_operator", [operand]) if self.text(node).starts_with('-') => {
                self.eval(*operand).and_then(|value| self.operate(Value::Int(0), "-", value))
            }
            ("boolean_operator", [left, right]) => {
                let first = self.eval(*left)?;
                if self.truth(&first) == (field(node, "operator").kind() == "or") {
                    Ok(first)
                } else {
                    self.eval(*right)
                }
            }
            ("binary_operator" | "comparison_operator", [left, right]) => {
                let operator = node.child_by_field_name("operator").unwrap_or_else(|| field(node, "operators"));
                let (left, right) = (self.eval(*left)?, self.eval(*right)?);
                self.operate(left, operator.kind(), right)
            }
            ("subscript", [collection, index]) => {
                let (collection, index) = (self.eval(*collection)?, self.eval(*index)?);
                self.item(&collection, &index)?.ok_or_else(|| Stop::Invalid("there is no such item".into()))
            }
            ("call", [function, arguments]) => self.call(node, *function, *arguments),
            (kind, _) => unsupported(&format!("this {}", kind.replace('_', " "))),
        }
    }

    fn collect(&mut self, nodes: &[Node<'a>]) -> Eval<'a, usize> {
        let items = nodes.iter().map(|node| self.eval(*node)).collect::<Eval<_>>()?;
        self.store(items)
    }

    fn lookup(&self, name: &str) -> Option<Value<'a>> {
        self.locals.iter().rev().chain([&self.globals]).find_map(|variables| variables.get(name)).cloned()
    }

    fn variable(&self, name: &str) -> Eval<'a> {
        let built_in = is_standard(name) || self.functions.iter().any(|(function, _)| *function == name);
        match self.lookup(name) {
            Some(value) => Ok(value),
            None if built_in => unsupported("a built-in function as a value"),
            None if self.outcome.unknown.is_empty() => Err(Stop::Invalid(format!("`{name}` is not defined"))),
            None => Err(Stop::Unknown(format!("`{name}` depends on a statement that was not evaluated"))),
        }
    }

    /// A string, given its opening quote with any prefix, and the pieces between the quotes.
    fn literal(&mut self, start: &str, pieces: &[Node<'a>]) -> Eval<'a> {
        if start.contains('b') {
            return unsupported("bytes");
        }
        let mut text = String::new();
        for &piece in pieces {
            match (piece.kind(), &children(piece)[..]) {
                ("interpolation", [expression]) => {
                    let value = self.eval(*expression)?;
                    text += &self.show(&value)?;
                }
                ("string_content", escapes) => {
                    let mut at = piece.start_byte();
                    for escape in escapes {
                        text += &self.source[at..escape.start_byte()];
                        text += &unescape(self.text(*escape))?;
                        at = escape.end_byte();
                    }
                    text += &self.source[at..piece.end_byte()];
                }
                _ => return unsupported("a format in an f-string"),
            }
        }
        self.string(&text)
    }

    fn comprehend(&mut self, body: Node<'a>, clauses: &[Node<'a>], items: &mut Vec<Value<'a>>) -> Eval<'a, ()> {
        self.nested(|machine| match clauses {
            [] => machine.eval(body).map(|item| items.push(item)),
            [clause, rest @ ..] if clause.kind() == "if_clause" => {
                if machine.holds(children(*clause)[0])? {
                    machine.comprehend(body, rest, items)
                } else {
                    Ok(())
                }
            }
            [clause, rest @ ..] => {
                let collection = machine.eval(field(*clause, "right"))?;
                machine.items(&collection)?.into_iter().try_for_each(|item| {
                    machine.assign(field(*clause, "left"), item)?;
                    machine.comprehend(body, rest, items)
                })
            }
        })
    }

    fn call(&mut self, node: Node<'a>, function: Node<'a>, list: Node<'a>) -> Eval<'a> {
        if function.kind() == "attribute" {
            let (receiver, arguments) = (self.eval(field(function, "object"))?, self.arguments(list)?);
            return self.call_method(receiver, self.text(field(function, "attribute")), arguments);
        }
        let (name, arguments) = (self.text(function), self.arguments(list)?);
        self.line = line(node);
        match (self.lookup(name), self.functions.iter().find(|(host, _)| *host == name)) {
            (Some(Value::Function(definition, defaults)), _) => self.call_function(definition, defaults, arguments),
            (None, Some(&(name, parameters))) => self.call_host(name, parameters, arguments),
            (None, None) if is_standard(name) => self.call_standard(name, arguments),
            _ if function.kind() == "identifier" => self.variable(name).and_then(|_| unsupported("this call")),
            _ => unsupported("this call"),
        }
    }

    fn arguments(&mut self, list: Node<'a>) -> Eval<'a, Arguments<'a>> {
        let mut arguments = Arguments::default();
        for argument in children(list) {
            match (argument.kind(), &children(argument)[..]) {
                ("keyword_argument", [name, value]) => {
                    arguments.named.push((self.text(*name).into(), self.eval(*value)?))
                }
                ("list_splat", [items]) => {
                    arguments.positional.extend(self.eval(*items).and_then(|all| self.items(&all))?)
                }
                ("dictionary_splat", [pairs]) => {
                    let Value::Dict(at) = self.eval(*pairs)? else {
                        return Err(Stop::Invalid("`**` needs a dict".into()));
                    };
                    for pair in self.heap[at].clone().chunks(2) {
                        arguments.named.push((self.show(&pair[0])?, pair[1].clone()));
                    }
                }
                _ if !arguments.named.is_empty() => {
                    return Err(Stop::Invalid("a positional argument follows a named one".into()));
                }
                _ => arguments.positional.push(self.eval(argument)?),
            }
        }
        Ok(arguments)
    }
}

fn unescape<'a>(escape: &str) -> Eval<'a, String> {
    Ok(match escape {
        "{{" | "}}" | "\\\\" | "\\'" | "\\\"" => escape[1..].into(),
        "\\n" => "\n".into(),
        "\\r" => "\r".into(),
        "\\t" => "\t".into(),
        "\\\n" | "\\\r\n" => String::new(),
        _ => {
            let digits = escape.strip_prefix('\\').and_then(|rest| rest.strip_prefix(['x', 'u', 'U']));
            match digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?)) {
                Some(character) => character.into(),
                None => return unsupported(&format!("the escape {escape}")),
            }
        }
    })
}
