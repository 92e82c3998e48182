//! Statements, assignment, and calls of the file's own functions.

use tree_sitter::Node;

use super::syntax::{children, field, line};
use super::{Eval, Machine, Stop, Value, Variables, unsupported};

#[derive(Default)]
pub(super) struct Arguments<'a> {
    pub positional: Vec<Value<'a>>,
    pub named: Vec<(String, Value<'a>)>,
}

impl<'a> Machine<'a> {
    pub(super) fn execute(&mut self, node: Node<'a>) -> Eval<'a, ()> {
        self.line = line(node);
        self.nested(|machine| match node.kind() {
            "block" | "expression_statement" => children(node).into_iter().try_for_each(|child| machine.execute(child)),
            "assignment" => {
                let Some(right) = node.child_by_field_name("right") else { return unsupported("a bare annotation") };
                let value = machine.eval(right)?;
                machine.assign(field(node, "left"), value)
            }
            "augmented_assignment" => machine.update(node),
            "function_definition" => machine.define(node),
            "for_statement" => machine.repeat(node),
            "if_statement" => machine.branch(node),
            "return_statement" => {
                Err(Stop::Return(children(node).first().map_or(Ok(Value::None), |value| machine.eval(*value))?))
            }
            "break_statement" => Err(Stop::Break),
            "continue_statement" => Err(Stop::Continue),
            "pass_statement" => Ok(()),
            _ => machine.eval(node).map(drop),
        })
    }

    pub(super) fn assign(&mut self, target: Node<'a>, value: Value<'a>) -> Eval<'a, ()> {
        match target.kind() {
            "identifier" => {
                let name = self.text(target);
                self.locals.last_mut().unwrap_or(&mut self.globals).insert(name, value);
                Ok(())
            }
            "pattern_list" | "tuple_pattern" | "list_pattern" => {
                let (targets, values) = (children(target), self.items(&value)?);
                if targets.len() != values.len() {
                    return Err(Stop::Invalid(format!("{} values cannot fill {} names", values.len(), targets.len())));
                }
                self.nested(|machine| {
                    targets.into_iter().zip(values).try_for_each(|(to, value)| machine.assign(to, value))
                })
            }
            _ => unsupported("assignment to an item"),
        }
    }

    fn update(&mut self, node: Node<'a>) -> Eval<'a, ()> {
        let (old, operand) = (self.eval(field(node, "left"))?, self.eval(field(node, "right"))?);
        let operator = self.text(field(node, "operator")).trim_end_matches('=');
        if let (Value::List(at), "+") = (&old, operator) {
            let more = self.items(&operand)?;
            self.heap[*at].extend(more);
            return Ok(());
        }
        let new = self.operate(old, operator, operand)?;
        self.assign(field(node, "left"), new)
    }

    fn repeat(&mut self, node: Node<'a>) -> Eval<'a, ()> {
        let collection = self.eval(field(node, "right"))?;
        for item in self.items(&collection)? {
            self.assign(field(node, "left"), item)?;
            match self.execute(field(node, "body")) {
                Err(Stop::Break) => break,
                Err(Stop::Continue) => {}
                other => other?,
            }
        }
        Ok(())
    }

    fn branch(&mut self, node: Node<'a>) -> Eval<'a, ()> {
        let others = children(node).into_iter().filter(|child| matches!(child.kind(), "elif_clause" | "else_clause"));
        for clause in [node].into_iter().chain(others) {
            if clause.kind() == "else_clause" {
                return self.execute(field(clause, "body"));
            }
            if self.holds(field(clause, "condition"))? {
                return self.execute(field(clause, "consequence"));
            }
        }
        Ok(())
    }

    fn define(&mut self, node: Node<'a>) -> Eval<'a, ()> {
        if !self.locals.is_empty() {
            return unsupported("a function inside a function");
        }
        let defaults = children(field(node, "parameters")).into_iter().filter_map(|it| it.child_by_field_name("value"));
        let defaults = defaults.map(|value| self.eval(value)).collect::<Eval<_>>()?;
        let function = Value::Function(node, self.store(defaults)?);
        self.assign(field(node, "name"), function)
    }

    pub(super) fn call_function(&mut self, node: Node<'a>, defaults: usize, arguments: Arguments<'a>) -> Eval<'a> {
        let variables = self.bind(field(node, "parameters"), defaults, arguments)?;
        let callers = std::mem::replace(&mut self.locals, vec![variables]);
        let result = self.execute(field(node, "body"));
        self.locals = callers;
        match result {
            Ok(()) => Ok(Value::None),
            Err(Stop::Return(value)) => Ok(value),
            Err(stop) => Err(stop),
        }
    }

    fn bind(&mut self, parameters: Node<'a>, defaults: usize, arguments: Arguments<'a>) -> Eval<'a, Variables<'a>> {
        let (mut positional, mut named) = (arguments.positional.into_iter(), arguments.named);
        let (mut defaults, mut variables) = (self.heap[defaults].clone().into_iter(), Variables::new());
        for parameter in children(parameters) {
            let name = self.text(parameter.named_child(0).unwrap_or(parameter));
            let value = match parameter.kind() {
                "list_splat_pattern" => Value::Tuple(self.store(positional.by_ref().collect())?),
                "dictionary_splat_pattern" => {
                    let pairs = named.drain(..).flat_map(|(key, value)| [Value::Str(key.into()), value]);
                    Value::Dict(self.store(pairs.collect())?)
                }
                "keyword_separator" | "positional_separator" => continue,
                _ if name.starts_with('*') => return unsupported("a typed `*` parameter"),
                _ => {
                    let default = parameter.child_by_field_name("value").and_then(|_| defaults.next());
                    let by_name = || named.iter().position(|(key, _)| key == name).map(|at| named.remove(at).1);
                    let given = positional.next().or_else(by_name).or(default);
                    given.ok_or_else(|| Stop::Invalid(format!("the call lacks `{name}`")))?
                }
            };
            variables.insert(name, value);
        }
        if positional.next().is_some() || !named.is_empty() {
            return Err(Stop::Invalid("the call has an argument that the function does not take".into()));
        }
        Ok(variables)
    }
}
