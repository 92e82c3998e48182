use crate::agents::codex::Rules;

fn prefixes(source: &str) -> Vec<String> {
    let rules = Rules::parse(source).unwrap();
    assert_eq!(rules.unknown, []);
    rules
        .prefixes
        .iter()
        .map(|rule| rule.pattern.iter().map(|any| any.join("|")).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn evaluates_variables_functions_loops_and_formats() {
    let source = r#"
TOOLS = ["npm"]  # a comment
alias = TOOLS
alias.append("pnpm"); alias += ["yarn"]
def forbid(words, *more, why = "no", **rest):
    if not words:
        return
    prefix_rule(pattern = words + list(more), decision = "forbidden", justification = why, **rest)
for tool in TOOLS:
    if tool == "yarn":
        continue
    forbid([tool], "publish", match = [f"{tool} publish", [tool, "publish"]])
[forbid(["aws", "delete-%s" % kind]) for kind in ("a", "b", "c") if kind not in ["b", "c"]]
for name, verbs in {"gh": "repo delete"}.items():
    forbid([name] + verbs.split(), why = "{} is {}".format(name, 1))
prefix_rule([["a\x41\"", r"b\n"], f"{{{TOOLS[-1]}}}"], not_match = ["c"])
"#;
    let expected = ["npm publish", "pnpm publish", "aws delete-a", "gh repo delete", r#"aA"|b\n {yarn}"#];
    assert_eq!(prefixes(source), expected);
    assert_eq!(prefixes(&source.replace('\n', "\r\n")), expected);
}

#[test]
fn what_is_not_evaluated_is_unknown_and_so_is_what_depends_on_it() {
    let source = "words = ['a', 'b']\nwords.pop()\nprefix_rule(words)\nprefix_rule(['known'])";
    let rules = Rules::parse(source).unwrap();
    assert_eq!(rules.unknown.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [2, 3]);
    assert_eq!(rules.prefixes.len(), 1);
}

#[test]
fn runaway_files_hit_a_limit() {
    for (source, limit) in [
        ("def f():\n  f()\nf()".to_owned(), "deep"),
        (format!("x = {}{}", "[".repeat(5000), "]".repeat(5000)), "deep"),
        ("x = []\nx.append(x)\nprefix_rule(x)".to_owned(), "deep"),
        ("s = 'ab'\nfor i in range(99):\n  s = s + s".to_owned(), "steps"),
        ("x = range(99999999999)".to_owned(), "steps"),
    ] {
        assert!(Rules::parse(&source).unwrap().unknown[0].1.contains(limit), "{limit}");
    }
}

#[test]
fn names_what_codex_refuses() {
    for (source, why) in [
        ("\u{feff}prefix_rule(['a'])", "byte-order mark"),
        ("prefix_rule(['a'], decision='deny')", "line 1: the decision \"deny\""),
        ("\nprefix_rule(['a' 'b'])", "line 2: syntax error"),
        ("prefix_rule(['a'], reason='x')", "`reason` is not a parameter"),
        ("prefix_rule(['a'], justification=' ')", "`justification` is empty"),
        ("prefix_rule(['a'], match=['b'])", "`match` example `b` fails"),
        ("prefix_rule(('a',))", "wrong type"),
        ("prefix_rule([git])", "`git` is not defined"),
        ("prefix_rule(['a'", "syntax error"),
        ("prefix_rule(['a']) prefix_rule(['b'])", "syntax error"),
        (" prefix_rule(['a'])", "indentation"),
        ("if True:\n\tpass", "tab"),
        ("def f():\n  prefix_rules(['a'])", "no function `prefix_rules`"),
        ("host_executable('a', ['~/bin/a'])", "absolute"),
    ] {
        let error = Rules::parse(source).unwrap_err();
        assert!(error.contains(why), "{source}: {error}");
    }
}
