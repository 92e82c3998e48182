//! Parses Starlark. The grammar descends from Python's and forgives much, so the rest is checked here.

use std::collections::HashSet;

use tree_sitter::{Node, Parser, Tree};

use super::Machine;
use crate::encoding;

/// The names that every Starlark program has.
const STANDARD: &str = "abs all any bool bytes chr dict dir enumerate fail float getattr hasattr hash int len list \
                        max min ord range repr reversed sorted str tuple type zip";

pub(super) fn parse(source: &str) -> Result<Tree, String> {
    if encoding::has_mark(source) {
        return Err("it starts with a byte-order mark".into());
    }
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_starlark::LANGUAGE.into()).expect("the grammar suits the runtime");
    let tree = parser.parse(source, None).expect("parsing is never cancelled");
    let fault = descendants(tree.root_node()).find_map(|node| fault(node, source));
    match fault {
        Some((node, why)) => Err(format!("line {}: {why}", line(node))),
        None if tree.root_node().has_error() => Err("it has a syntax error".into()),
        None => Ok(tree),
    }
}

fn fault<'a>(node: Node<'a>, source: &str) -> Option<(Node<'a>, &'static str)> {
    match node.kind() {
        _ if node.is_error() || node.is_missing() => Some((node, "syntax error")),
        "concatenated_string" => Some((node, "two strings have no comma between them")),
        "while_statement" | "with_statement" | "delete_statement" | "set" | "set_comprehension" => {
            Some((node, "this is Python, not Starlark"))
        }
        "module" | "block" => {
            let mut expected = (node.kind() == "module").then_some(0);
            children(node).into_iter().find_map(|statement| {
                let indent =
                    &source[statement.start_byte() - statement.start_position().column..statement.start_byte()];
                let begins_line = indent.trim_end().is_empty();
                let stray =
                    begins_line && (indent.contains('\t') || *expected.get_or_insert(indent.len()) != indent.len());
                stray.then_some((statement, "the indentation is uneven, or has a tab"))
            })
        }
        _ => None,
    }
}

impl<'a> Machine<'a> {
    /// Starlark resolves names before it runs anything, so a misspelt call fails even if unreached.
    pub(super) fn check_names(&self, root: Node<'a>) -> Result<(), String> {
        let mut known: HashSet<_> = STANDARD.split(' ').chain(self.functions.iter().map(|(name, _)| *name)).collect();
        for node in descendants(root) {
            let binders = ["name", "left", "parameters"].into_iter().filter_map(|name| node.child_by_field_name(name));
            if matches!(
                node.kind(),
                "function_definition" | "lambda" | "assignment" | "for_statement" | "for_in_clause"
            ) {
                known.extend(binders.flat_map(descendants).map(|name| self.text(name)));
            }
        }
        let mut called = descendants(root).filter(|node| node.kind() == "call").map(|call| field(call, "function"));
        match called.find(|name| name.kind() == "identifier" && !known.contains(self.text(*name))) {
            Some(name) => Err(format!("line {}: there is no function `{}`", line(name), self.text(name))),
            None => Ok(()),
        }
    }
}

pub(super) fn is_standard(name: &str) -> bool {
    STANDARD.split(' ').any(|standard| standard == name)
}

/// The named children of `node`, less comments.
pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// A child that the grammar guarantees.
pub(super) fn field<'a>(node: Node<'a>, name: &str) -> Node<'a> {
    node.child_by_field_name(name).expect("a tree with no syntax error has its required fields")
}

/// `node` and everything below it, in order and without recursion.
pub(super) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    std::iter::successors(Some(node), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    })
}

pub(super) fn line(node: Node<'_>) -> usize {
    node.start_position().row + 1
}
