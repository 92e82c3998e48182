//! Tells a failure's message from its stack.

use std::sync::LazyLock;

use regex::Regex;

use super::Frame;

/// Parts of a path or class name that mark someone else's code.
const FOREIGN_PATHS: [&str; 13] = [
    "node_modules/",
    "site-packages/",
    "dist-packages/",
    "/lib/python",
    "node:",
    "<",
    "/rustc/",
    "/.cargo/",
    "/.rustup/",
    "/pkg/mod/",
    "/src/testing/",
    "/src/runtime/",
    "_testmain.go",
];
const FOREIGN_CLASSES: [&str; 16] = [
    "java.",
    "javax.",
    "jdk.",
    "sun.",
    "com.sun.",
    "kotlin.",
    "scala.",
    "junit.",
    "org.junit.",
    "org.testng.",
    "org.hamcrest.",
    "org.assertj.",
    "org.mockito.",
    "org.gradle.",
    "worker.org.gradle.",
    "org.apache.maven.",
];

/// Lines that name a place and say nothing else.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"thread '.*' (?:\(\d+\) )?panicked at (.+):(\d+):\d+:", // Rust
        r"\s+at (?:\S*/)?([\w$.<>]+\([\w$-]+\.\w+):(\d+)\)",     // JVM
        r"\s+(?:at|❯) .*\((.+?):(\d+):\d+\)(?: \{)?",            // JavaScript
        r"\s+at (?:async )?(.+?):(\d+):\d+(?: \{)?",             // JavaScript, and Rust's backtraces
        r"\s+❯ (?:\S+ )?(\S+?):(\d+):\d+",                       // vitest
        r"\s*(\S+\.(?:go|s)):(\d+)(?: \+0x\w+.*)?",              // Go
    ];
    Regex::new(&format!("^(?:{})$", forms.join("|"))).expect("the pattern is valid")
});

/// Python's frames, which come outermost first and may be followed by their source.
static PYTHON_FRAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?:\s*File "(.+)", line (\d+).*|(\S+\.py):(\d+):(?: in \S+| [\w.]+|\s*))$"#)
        .expect("the pattern is valid")
});

/// What is left of a stack once its frames are gone.
static STACK_LEFTOVERS: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\s+at (?:.*\(.*\)|<anonymous>|async \S+)",
        r"\s+\.\.\. \d+ (?:more|lines matching.*)",
        r"Traceback \(most recent call last\):",
        r"(?:Current thread|Thread) 0x.*most recent call first\):",
        r"Extension modules: .*",
        r"note: (?:run with `RUST_BACKTRACE|Some details are omitted).*",
        r"goroutine \d+ .*\[.*\]:",
        r"(?:_ )+_?",
    ];
    Regex::new(&format!("^(?:{})$", forms.join("|"))).expect("the pattern is valid")
});

/// The message in `text`, and the frames that are not a library's, innermost first.
pub(super) fn split(text: &str) -> (String, Vec<Frame>) {
    let (mut message, mut frames) = (Vec::new(), Vec::new());
    // How far the last Python frame was indented, while its source lines may follow.
    let mut python_indent = None;
    let mut in_rust_backtrace = false;
    // The JVM prints a cause after what it caused, and its frames are further in.
    let mut next_of_cause = None;
    let innermost_first = text.contains("most recent call first");
    for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
        let indent = line.len() - line.trim_start().len();
        in_rust_backtrace = line == "stack backtrace:" || (in_rust_backtrace && indent > 0);
        if line.starts_with("Caused by: ") {
            next_of_cause = Some(0);
        }
        if let Some(frame) = frame(&PYTHON_FRAME, line) {
            frames.insert(if innermost_first { frames.len() } else { 0 }, frame);
            python_indent = line.contains("File \"").then_some(indent);
        } else if let Some(frame) = frame(&FRAME, line) {
            if line.starts_with('\t') && (frame.file.ends_with(".go") || frame.file.ends_with(".s")) {
                // Go names the function on the line before.
                message.pop_if(|call: &mut &str| call.ends_with(')') || call.starts_with("created by "));
            }
            frames.insert(next_of_cause.unwrap_or(frames.len()), frame);
            next_of_cause = next_of_cause.map(|index| index + 1);
        } else if python_indent.is_none_or(|frame_indent| indent <= frame_indent) {
            python_indent = None;
            if !in_rust_backtrace && !STACK_LEFTOVERS.is_match(line) {
                message.push(line);
            }
        }
    }
    let mut own: Vec<Frame> = Vec::new();
    for frame in frames.into_iter().filter_map(own_frame) {
        if !own.contains(&frame) {
            own.push(frame);
        }
    }
    (dedent(&message), own)
}

fn frame(pattern: &Regex, line: &str) -> Option<Frame> {
    let groups = pattern.captures(line)?;
    let mut found = groups.iter().skip(1).flatten().map(|group| group.as_str());
    Some(Frame { file: found.next()?.to_owned(), line: found.next()?.parse().ok()? })
}

fn own_frame(Frame { file, line }: Frame) -> Option<Frame> {
    // The JVM gives a method and a bare file name; the method's package is the file's folder.
    if let Some((method, name)) = file.split_once('(').filter(|_| !file.contains('/')) {
        let package = method.rsplitn(3, '.').nth(2).map(|package| package.replace('.', "/") + "/");
        let foreign = FOREIGN_CLASSES.iter().any(|class| method.starts_with(class));
        return (!foreign).then(|| Frame { file: package.unwrap_or_default() + name, line });
    }
    let file = match file.strip_prefix("file://") {
        Some(url) => percent_encoding::percent_decode_str(url).decode_utf8_lossy().into_owned(),
        None => file.trim_start_matches("./").to_owned(),
    };
    (!FOREIGN_PATHS.iter().any(|part| file.contains(part))).then_some(Frame { file, line })
}

fn dedent(lines: &[&str]) -> String {
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = lines.iter().map(indent).min().unwrap_or(0);
    lines.iter().map(|line| &line[common..]).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, message: &str, frames: &str) {
        let (found, places) = split(text);
        assert_eq!(found, message);
        assert_eq!(places.iter().map(Frame::to_string).collect::<Vec<_>>().join(" "), frames);
    }

    #[test]
    fn rust() {
        let text = "thread 't' (7) panicked at src/a.rs:3:5:\nboom\nstack backtrace:\n   0: core::panic\n             \
                    at /rustc/1/panic.rs:9:1\n   1: t\n             at ./tests/t.rs:8:2\nnote: Some details are omitted, x";
        check(text, "boom", "src/a.rs:3 tests/t.rs:8");
    }

    #[test]
    fn python() {
        let text = "Traceback (most recent call last):\n  File \"t.py\", line 4, in t\n    f()\n    ^^^\n  \
                    File \"/v/site-packages/x.py\", line 1, in f\n    g()\n  File \"a.py\", line 9, in g\nKeyError: 1";
        check(text, "KeyError: 1", "a.py:9 t.py:4");
    }

    #[test]
    fn javascript() {
        let text = "Error: no\n    at rate (file:///my%20app/a.js:6:9)\n    at /p/(x)/t.js:2:1\n    \
                    at run (/p/node_modules/j/i.js:1:1)\n    at new Promise (<anonymous>)\n    at f (node:internal/x:1:2)";
        check(text, "Error: no", "/my app/a.js:6 /p/(x)/t.js:2");
    }

    #[test]
    fn go() {
        let text = "panic: nil map\n\ngoroutine 7 [running]:\nshop.TestDies.func1()\n\t/p/a_test.go:18 +0x25\n\
                    created by testing.(*T).Run in goroutine 1\n\t/go/src/testing/testing.go:9 +0x1a";
        check(text, "panic: nil map", "/p/a_test.go:18");
    }

    #[test]
    fn jvm() {
        let text = "java.lang.AssertionError: no\n\tat org.junit.Assert.fail(Assert.java:89)\n\t\
                    at app//shop.CartTest.total(CartTest.java:7)\n\tat java.base/jdk.X.invoke0(Native Method)\n\t... 3 more";
        check(text, "java.lang.AssertionError: no", "shop/CartTest.java:7");
    }

    #[test]
    fn a_jvm_cause_is_further_in_than_what_it_caused() {
        let text =
            "Wrapped\n\tat a.T.t(T.java:7)\nCaused by: Root\n\tat a.B.f(B.java:1)\n\tat a.B.g(B.java:2)\n\t... 1 more";
        check(text, "Wrapped\nCaused by: Root", "a/B.java:1 a/B.java:2 a/T.java:7");
    }
}
