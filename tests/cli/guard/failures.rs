//! Input that the guard cannot check. Both agents would run the command if the hook failed.

use super::{Answer, shell, workplace};

#[test]
fn after_a_failed_parse_guarded_programs_and_files_are_denied() {
    let sandbox = workplace();
    shell(&sandbox, "/usr/bin/git push 'oops").denies("names `git`").denies("does not parse");
    shell(&sandbox, "bash -c 'if r\\m -r a'").denies("names `rm`");
    shell(&sandbox, "cat ~/.ssh/work; fi").denies("names `~/.ssh/work`");
    assert_eq!(shell(&sandbox, "safe-git log 'oops"), Answer::Pass);
}

#[test]
fn an_event_that_is_not_json_is_treated_alike() {
    let sandbox = workplace();
    let answer = |input: &[u8]| Answer::of(sandbox.command("curbs hook pre-tool").stdin(input).run());
    answer(br#"{"tool_name":"Bash","tool_input":{"command":"git push -f"#).denies("not an agent's JSON event");
    for input in [&b""[..], b"{}", b"[1]", b"\xff\xfe", br#"{"tool_name":"Bash","tool_input":null}"#] {
        assert_eq!(answer(input), Answer::Pass);
    }
    answer(&vec![b' '; 17 << 20]).denies("over the limit");
}

#[test]
fn deep_nesting_is_refused_and_does_not_overflow_the_stack() {
    let sandbox = workplace();
    let forms = [
        ("echo $(", ")"),
        ("echo \"$(", ")\""),
        ("echo ${a:-", "}"),
        ("( ", " )"),
        ("{ ", "; }"),
        ("if a; then ", "; fi"),
        ("while a; do ", "; done"),
        ("eval ", ""),
        ("sudo ", ""),
        ("cat <(", ")"),
    ];
    for (open, close) in forms {
        for depth in [100, 5_000, 100_000] {
            shell(&sandbox, &format!("{}ls{}", open.repeat(depth), close.repeat(depth))).denies("cannot check");
        }
        assert_eq!(shell(&sandbox, &format!("{}ls{}", open.repeat(5), close.repeat(5))), Answer::Pass, "{open}");
    }
}

#[test]
fn nesting_that_is_hidden_from_the_count_does_not_overflow_the_stack() {
    let sandbox = workplace();
    shell(&sandbox, &format!("{}ls{}", "{ echo '}'; ".repeat(9_000), "; }".repeat(9_000))).denies("cannot check");
    shell(&sandbox, &format!("[[ {}a ]]", "! ".repeat(25_000))).denies("cannot check");
    shell(&sandbox, &format!("eval $'{}'", r"\x69f a; then ".repeat(10_000))).denies("cannot check");
}

#[test]
fn oversized_commands_are_refused_and_large_files_can_be_written() {
    let sandbox = workplace();
    let write = |lines| format!("cat > a.md <<'EOF'\n{}EOF", "1) don't git push --force\n".repeat(lines));
    assert_eq!(shell(&sandbox, &write(1_000)), Answer::Pass);
    shell(&sandbox, &write(40_000)).denies("over the limit");
    shell(&sandbox, &format!("a=x; {}", "a=$a$a; ".repeat(60))).denies("cannot check");
    assert_eq!(shell(&sandbox, "f() { f | f & }; f"), Answer::Pass);
}
