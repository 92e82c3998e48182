//! What one line says by itself. The patterns are conventions that many tools share.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

/// Only the start of a line is judged.
const JUDGED_BYTES: usize = 400;

/// A line that reports an error.
const ERROR: &str = concat!(
    r"(?:^|[^\w/.\-$'\n])(?:(?i:error|fatal|panic|failure|failed)(?: ?\[[\w:-]+\]| [A-Z]+\d+)?(?::(?:[^:\n]|$)|!)",
    r"|(?:ERROR|FATAL|FAIL|FAILED|FAILURES?|PANIC)(?:[^\w/.=\-\n]|\.?$)|\[(?i:error|fail|failed|fatal)\])",
    r"|[a-z](?:Error|Exception|Failure)(?::(?:[^:\n]|$)|$| \[)|^E {2,}\S|^ *not ok |✗|✖|✕|✘|❌|● |\bERR!",
    r"|Traceback \(most|panicked at|(?:^|: )\*\*\* |^\*\* \(|Segmentation fault|core dumped|undefined reference",
    r"|^ *\d+\) \S|^_{3,} .* _{3,}$|\d:\d+ +error |\bCaused by\b|\bUnhandled\b|\bUncaught\b|^Killed\b",
    r"|\b[1-9]\d* (?:failing|failed|failures?|errors?|problems?|offenses?)\b|[Aa]ssertion.* failed|\.\.Failed$",
    r"|\bfailed (?:on|at|with|to pass)\b|^ *\[-\] |command not found|Error \d+$|CMake Error|What went wrong|exit(?:ed|ing)? (?:with )?(?:exit )?(?:code |status:? )[1-9]|exited with [1-9]",
    r"|⨯|^ *× |^!{1,3} +\S|^E: |Failure/Error:|^rspec \./|^ *# +Failed test|^(?:npm )?[Ee]rror \S|^[ \t]*Failed\b|\bfailed[.!\]]?$",
    r"|Exception in thread|\bSIG(?:SEGV|ABRT|KILL|BUS|ILL)\b|DATA RACE|[a-z]Sanitizer:|^[Ww]ould reformat|^Diff in ",
    r"|^[\w./\\-]+\.\w+ ?(?::\d+:\d+:|\(\d+,\d+\):) (?:[A-Z]|error)",
);

/// Words of trouble that ordinary output uses too.
const TROUBLE: &str = concat!(
    r"(?i)(?:^|[^\w/.\-])(?:errors?|fail(?:s|ed|ure|ures|ing)?|exceptions?|fatal|cannot|can't|could ?n[o']t|unable to",
    r"|not found|no such|denied|refused|timed out|invalid|illegal|unexpected|undefined|unresolved|unknown|missing",
    r"|abort(?:ed|ing)?|crash(?:ed)?|mismatch(?:ed)?|conflicts?|incompatible|does ?n[o']t (?:exist|match)|not defined",
    r"|out of memory|no space left|unrecognized|unsupported|forbidden|violations?|exceeded|please (?:run|fix))(?:[^\w/.\-]|\.(?: |$)|$)",
);

/// The body of a report: a place in a file, a compared value, a frame, a caret, a diff.
const DETAIL: &str = concat!(
    r#"\.[a-zA-Z]\w{0,5}(?::\d+[:) ]|:\d+$| ?\(\d+,\d+\)|:\[\d+)|File ".*", line \d|\bline \d+|^\s*at \S|^\s*#\d+ +0x|^\s*\^[\^~ ]*$"#,
    r"|(?i:\b(?:expected|actual|received|got|want|left|right)\b ?:|\bexpected\b|\bassert)|^(?:@@|---|\+\+\+) \S",
);

/// A line that reports success.
const PASSING: &str = concat!(
    r"✓|✔|√|^\s*(?:ok|PASS|PASSED|OK|Passed|SKIP)\b|\b(?:ok|OK|PASS|PASSED|Passed|SKIPPED|SUCCESS|skipped|done)[.\]]?(?: +[\[(].*[\])])?$",
    r"|--- (?:PASS|SKIP)|^=== (?:RUN|PAUSE|CONT)|^\s*\[\+\]|\[ +(?:OK|RUN) +\]|\bPASSED\b|\[(?:PASS|OK)\]",
    r"|\bpassed \(\d|\b0 failed|exited with 0|\bSKIPPED\b",
);

/// The chatter of downloads, installs and builds.
const ROUTINE: &str = concat!(
    r"^\W*(?:INFO\W+)?(?:Download(?:ing|ed)|Compiling|Checking|checking|Installing|Installed|Fetching|Collecting|Unpacking",
    r"|Setting up|Selecting|Preparing|Get:\d|Hit:?\d|Ign:?\d|Requirement already|Resolving|Receiving|remote:|Using|Building",
    r"|Extracting|Copying|copying|creating|Pulling|Processing|Progress|Linking|Generating|Removing|Adding)\b",
    r"|^\[ *\d+(?:%|/\d+)\] |^[0-9a-f]{12}: |\d ?[kKMG]i?B/s|^make(?:\[\d+\])?: (?:Entering|Leaving)|^##\[debug\]",
);

/// A count of failures that is zero.
const NONE_FAILED: &str = r"(?i)\b(?:failed|failures?|errors?) ?[:=] ?0\b";
const SOME_FAILED: &str = r"(?i)\b(?:failed|failures?|errors?) ?[:=] ?[1-9]";

const WARNING: &str = r"(?i)\bwarn(?:ing)?\b|\bdeprecat";

static ERRORS: LazyLock<Regex> =
    LazyLock::new(|| RegexBuilder::new(ERROR).unicode(false).multi_line(true).build().expect("the pattern is valid"));

static ALL: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSetBuilder::new([ERROR, TROUBLE, DETAIL, PASSING, ROUTINE, WARNING, NONE_FAILED, SOME_FAILED])
        .unicode(false)
        .dfa_size_limit(8 << 20)
        .build()
        .expect("the patterns are valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    Error,
    Trouble,
    Detail,
    Warning,
    Plain,
    Passing,
    Routine,
}

pub(super) fn of(line: &str) -> Signal {
    let found = ALL.matches(start_of(line));
    let [error, trouble, detail, passing, routine, warning, none_failed, some_failed] =
        std::array::from_fn(|index| found.matched(index));
    // A test that passed may have any word in its name.
    let is_pass =
        passing && (!error || line.contains(['✓', '✔', '√']) || line.ends_with(" ok") || line.contains("* SKIPPED"));
    let is_trouble_at_a_place = trouble && detail && !warning && !routine && !line.starts_with([' ', '\t']);
    let strongest_first = [
        (is_pass || (none_failed && !some_failed), Signal::Passing),
        (error || is_trouble_at_a_place, Signal::Error),
        (warning, Signal::Warning),
        (routine, Signal::Routine),
        (trouble, Signal::Trouble),
        (detail, Signal::Detail),
    ];
    strongest_first.into_iter().find(|(applies, _)| *applies).map_or(Signal::Plain, |(_, signal)| signal)
}

/// Whether a line is only a rule, a row of dots or the like. A row of carets points at something.
pub(super) fn is_decoration(line: &str) -> bool {
    let line = start_of(line).trim_ascii();
    let has_a_word = line.iter().filter(|byte| byte.is_ascii_alphabetic()).nth(2).is_some();
    line.len() > 8 && !has_a_word && !line.contains(&b'^')
}

pub(super) fn is_error(line: &str) -> bool {
    !line.is_empty() && ERRORS.is_match(start_of(line))
}

/// The lines of `text` that report an error.
pub(super) fn error_lines(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut from) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let inside = from + ERRORS.shortest_match(bytes.get(from..)?)? - 1;
        let start = memchr::memrchr(b'\n', &bytes[..inside]).map_or(0, |end| end + 1);
        let end = memchr::memchr(b'\n', &bytes[inside..]).map_or(bytes.len(), |end| inside + end);
        from = end + 1;
        Some(&text[start..end])
    })
}

/// A hash that is the same for lines that differ only in numbers and spacing.
pub(super) fn shape(line: &str) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for &byte in start_of(line) {
        if byte > b' ' && !byte.is_ascii_digit() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    hash
}

/// A hash of a line's first two words, where any path is the same word. The entries of a list share it.
pub(super) fn opening(line: &str) -> u64 {
    let words = line.split_ascii_whitespace().take(2).filter(|word| !word.contains(['/', '\\']));
    words.fold(0, |hash, word| hash.rotate_left(1) ^ shape(word))
}

fn start_of(line: &str) -> &[u8] {
    &line.as_bytes()[..line.len().min(JUDGED_BYTES)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_outranks_the_word_warning_and_a_pass_outranks_its_name() {
        for (line, signal) in [
            ("E   DeprecationWarning: the unit is deprecated", Signal::Error),
            ("src/a.c:3:1: error: unused [-Werror]", Signal::Error),
            ("error[E0308]: mismatched types", Signal::Error),
            ("  ✓ throws TypeError: bad input", Signal::Passing),
            ("test error::tests::fails_on_eof ... ok", Signal::Passing),
            ("   Compiling quick-error v2.0.1", Signal::Routine),
            ("! Undefined control sequence.", Signal::Error),
            ("app/cart.py:3:1: E305 expected 2 blank lines", Signal::Error),
            ("cart_SUITE: *** SKIPPED ***", Signal::Passing),
            ("cc -Werror -c src/error.c", Signal::Plain),
            ("warning: cannot find a licence", Signal::Warning),
        ] {
            assert_eq!(of(line), signal, "{line}");
        }
    }
}
