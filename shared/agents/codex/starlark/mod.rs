//! Evaluates the part of Starlark that rules files use, and says which statements go beyond it.

mod builtins;
mod expression;
mod statement;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::rc::Rc;

use tree_sitter::Node;

/// A step is one node evaluated, or one item or byte built, so this bounds memory as well as time.
const MAX_STEPS: usize = 2_000_000;
const MAX_DEPTH: usize = 100;

/// The host's functions, each with the names of its parameters.
type Functions = [(&'static str, &'static [&'static str])];

/// A call of one of the host's functions.
pub(super) struct Call {
    pub function: &'static str,
    pub arguments: serde_json::Map<String, serde_json::Value>,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub calls: Vec<Call>,
    /// The line of each statement that was not evaluated to its end, and why.
    pub unknown: Vec<(usize, String)>,
}

/// Collections are indexes into [`Machine::heap`], so aliases share them and nothing drops recursively.
#[derive(Clone, Debug, PartialEq)]
enum Value<'a> {
    None,
    Bool(bool),
    Int(i64),
    Str(Rc<str>),
    List(usize),
    Tuple(usize),
    /// Keys and values alternate.
    Dict(usize),
    /// A `def`, and its default values.
    Function(Node<'a>, usize),
}

/// Why evaluation leaves the straight path.
enum Stop<'a> {
    /// Starlark itself would fail here.
    Invalid(String),
    /// Starlark may well go on, but this evaluator cannot.
    Unknown(String),
    Return(Value<'a>),
    Break,
    Continue,
}

type Eval<'a, T = Value<'a>> = Result<T, Stop<'a>>;
type Variables<'a> = HashMap<&'a str, Value<'a>>;

struct Machine<'a> {
    source: &'a str,
    functions: &'a Functions,
    globals: Variables<'a>,
    /// The running function's variables, then those of each comprehension inside it.
    locals: Vec<Variables<'a>>,
    heap: Vec<Vec<Value<'a>>>,
    steps: usize,
    depth: usize,
    line: usize,
    outcome: Outcome,
}

/// Runs `source`, or says why Starlark would refuse it.
pub(super) fn evaluate(source: &str, functions: &Functions) -> Result<Outcome, String> {
    let tree = syntax::parse(source)?;
    let (globals, locals, heap, outcome) = Default::default();
    let mut machine = Machine { source, functions, globals, locals, heap, steps: 0, depth: 0, line: 0, outcome };
    machine.check_names(tree.root_node())?;
    for statement in syntax::children(tree.root_node()) {
        match machine.execute(statement) {
            Ok(()) => {}
            Err(Stop::Invalid(why)) => return Err(format!("line {}: {why}", machine.line)),
            Err(Stop::Unknown(why)) => {
                machine.outcome.unknown.push((syntax::line(statement), why));
                machine.forget(statement);
            }
            Err(_) => return Err(format!("line {}: nothing here to return or break from", machine.line)),
        }
        if machine.steps > MAX_STEPS {
            break;
        }
    }
    Ok(machine.outcome)
}

impl<'a> Machine<'a> {
    fn text(&self, node: Node<'a>) -> &'a str {
        &self.source[node.byte_range()]
    }

    fn spend(&mut self, steps: usize) -> Eval<'a, ()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return Err(Stop::Unknown(format!("this and all that follows: it takes over {MAX_STEPS} steps")));
        }
        Ok(())
    }

    /// Runs `work` one level deeper.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Eval<'a, T>) -> Eval<'a, T> {
        self.spend(1)?;
        if self.depth == MAX_DEPTH {
            return Err(Stop::Unknown(format!("it nests over {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn store(&mut self, items: Vec<Value<'a>>) -> Eval<'a, usize> {
        self.spend(items.len())?;
        self.heap.push(items);
        Ok(self.heap.len() - 1)
    }

    fn string(&mut self, text: &str) -> Eval<'a> {
        // Bytes are cheaper than items.
        self.spend(text.len() / 8)?;
        Ok(Value::Str(text.into()))
    }

    /// What a `for` over `value` visits.
    fn items(&mut self, value: &Value<'a>) -> Eval<'a, Vec<Value<'a>>> {
        let items: Vec<_> = match *value {
            Value::List(at) | Value::Tuple(at) => self.heap[at].clone(),
            Value::Dict(at) => self.heap[at].iter().step_by(2).cloned().collect(),
            _ => return Err(Stop::Invalid("this value is not iterable".into())),
        };
        self.spend(items.len())?;
        Ok(items)
    }

    fn truth(&self, value: &Value<'a>) -> bool {
        match value {
            Value::None | Value::Bool(false) | Value::Int(0) => false,
            Value::Str(text) => !text.is_empty(),
            Value::List(at) | Value::Tuple(at) | Value::Dict(at) => !self.heap[*at].is_empty(),
            _ => true,
        }
    }

    /// Drops what a half-run statement may have changed, so that its users are unknown, not wrong.
    fn forget(&mut self, statement: Node<'a>) {
        let mut calls_out = false;
        for name in syntax::descendants(statement).map(|node| &self.source[node.byte_range()]) {
            match self.globals.get(name) {
                Some(Value::Function(..)) => calls_out = true,
                Some(Value::List(_) | Value::Dict(_) | Value::Tuple(_)) => {
                    calls_out |= self.globals.remove(name).is_some()
                }
                _ => drop(self.globals.remove(name)),
            }
        }
        if calls_out {
            self.globals.retain(|_, value| !matches!(value, Value::List(_) | Value::Dict(_) | Value::Tuple(_)));
        }
    }
}

fn unsupported<'a, T>(what: &str) -> Eval<'a, T> {
    Err(Stop::Unknown(format!("curbs does not evaluate {what}")))
}
