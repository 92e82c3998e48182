//! For any valid settings file, however it is laid out: init only adds, and uninstall restores.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use super::{CONFIG, HOOKS, SETTINGS, curbs, tree};
use crate::support::{Sandbox, seeded};

/// JSON whose objects may repeat a key.
#[derive(Clone, Debug)]
enum Node {
    Text(String),
    List(Vec<Node>),
    Object(Vec<(&'static str, Node)>),
}

impl Node {
    fn write(&self, gap: &mut impl FnMut() -> &'static str) -> String {
        let (open, close, members): (_, _, Vec<_>) = match self {
            Self::Text(text) => return text.clone(),
            Self::List(items) => ('[', ']', items.iter().map(|item| item.write(gap)).collect()),
            Self::Object(members) => {
                let member = |(key, value): &(_, Self)| format!("\"{key}\"{}:{}{}", gap(), gap(), value.write(gap));
                ('{', '}', members.iter().map(member).collect())
            }
        };
        let members: Vec<_> = members.iter().map(|member| format!("{}{member}{}", gap(), gap())).collect();
        format!("{open}{}{}{close}", members.join(","), gap())
    }
}

/// Some of these members, in any order.
fn object(members: Vec<(&'static str, BoxedStrategy<Node>)>) -> BoxedStrategy<Node> {
    let members: Vec<_> = members.into_iter().map(|(key, value)| (Just(key), value)).collect();
    let some = |all: Vec<_>| subsequence(all.clone(), 0..=all.len()).prop_shuffle();
    members.prop_flat_map(some).prop_map(Node::Object).boxed()
}

fn list(items: &[&str]) -> BoxedStrategy<Node> {
    let item = select(items.iter().map(|item| Node::Text((*item).into())).collect::<Vec<_>>());
    prop::collection::vec(item, 0..4).prop_map(Node::List).boxed()
}

fn hooks() -> BoxedStrategy<Node> {
    let group = json!({ "matcher": "Bash", "hooks": [{ "type": "command", "command": "echo '],{'" }] });
    let groups = || list(&[&group.to_string(), &format!("{group:#}")]);
    object(vec![("PreToolUse", groups()), ("Stop", groups()), ("PostToolUse", groups())])
}

fn settings() -> BoxedStrategy<Node> {
    let ours = [r#""Bash(safe-git *)""#, r#""Bash(git push --force *)""#, r#""Read(**\/.env)""#];
    let rules = || list(&[&ours[..], &[r#""Bash(é \"]\" \u00e9\n😀)""#, r#""WebFetch""#]].concat());
    let permissions = || object(vec![("allow", rules()), ("deny", rules()), ("deny", rules()), ("ask", rules())]);
    object(vec![
        ("permissions", permissions()),
        ("perm\\u0069ssions", permissions()),
        ("hooks", hooks()),
        ("sandbox", object(vec![("excludedCommands", list(&[r#""fetch-ci *""#, r#""docker *""#]))])),
        ("unknown", list(&["1.50", "1E+2", "-0", "123456789012345678901234567890", "null", "{}", "\"// x\""])),
    ])
}

fn laid_out(node: BoxedStrategy<Node>) -> impl Strategy<Value = String> {
    let gaps = prop::collection::vec(select(vec!["", "", " ", "\n", "\n  ", "\r\n\t", "\n\n    "]), 1..6);
    (node, gaps).prop_map(|(node, gaps)| {
        let mut gaps = gaps.into_iter().cycle();
        let mut gap = || gaps.next().unwrap();
        format!("{}{}{}", gap(), node.write(&mut gap), gap())
    })
}

fn config() -> impl Strategy<Value = String> {
    let lines = vec!["#:schema x", "# note", "", "model = 'a'", "[permissions.mine]", "extends = ':workspace'", "[x]"];
    let parts = (select(vec!["", "\u{feff}"]), subsequence(lines, 0..=7), select(vec!["\n", "\r\n"]));
    parts.prop_map(|(mark, lines, ending)| format!("{mark}{}", lines.join(ending)))
}

/// Whether `after` is `before` with more members, and more items at the ends of its lists.
fn extends(after: &Value, before: &Value) -> bool {
    match (after, before) {
        (Value::Object(after), Value::Object(before)) => {
            before.iter().zip(after).all(|(old, new)| old.0 == new.0 && extends(new.1, old.1))
        }
        (Value::Array(after), Value::Array(before)) => after.starts_with(before),
        _ => after == before,
    }
}

proptest! {
    #![proptest_config(seeded::config(4, 64))]

    #[test]
    fn init_then_uninstall_restores_every_byte(
        settings in laid_out(settings()),
        hooks in laid_out(object(vec![("hooks", hooks())])),
        config in config(),
    ) {
        let sandbox = Sandbox::new();
        for (path, text) in [(SETTINGS, &settings), (HOOKS, &hooks), (CONFIG, &config)] {
            sandbox.write(path, text);
        }
        let before = tree(&sandbox.home);
        curbs(&sandbox, "init --yes --require-tests --deny-reads").expect(0);
        for (path, text) in [(SETTINGS, &settings), (HOOKS, &hooks)] {
            let after = super::json(&sandbox, path);
            prop_assert!(extends(&after, &serde_json::from_str(text).unwrap()), "{after:#}");
            prop_assert!(after["hooks"]["PreToolUse"].to_string().contains("curbs hook pre-tool"));
        }
        curbs(&sandbox, "init").expect(0).has("Nothing to change");
        curbs(&sandbox, "uninstall --yes").expect(0);
        prop_assert_eq!(tree(&sandbox.home), before);
    }
}

#[test]
fn blank_files_and_a_byte_order_mark_are_restored_too() {
    for text in ["", "\n", " \r\n", "\u{feff}", "\u{feff}{\r\n  \"model\": \"a\"\r\n}\r\n"] {
        let sandbox = Sandbox::new();
        sandbox.write(SETTINGS, text);
        curbs(&sandbox, "init --yes").expect(0);
        let merged = sandbox.read(SETTINGS);
        assert!(merged.contains("safe-git"));
        assert_eq!(merged.matches('\r').count(), if text.contains('\r') { merged.matches('\n').count() } else { 0 });
        curbs(&sandbox, "uninstall --yes").expect(0);
        assert_eq!(sandbox.read(SETTINGS), text);
    }
}
