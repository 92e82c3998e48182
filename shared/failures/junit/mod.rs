//! Reads JUnit XML as a stream, in the dialects that test tools write.

mod xml;

use std::fmt;
use std::io::Read;

use anyhow::{Result, bail, ensure};

use super::{Failure, Frame};
use xml::{Tag, Token, Xml};

const MAX_DEPTH: usize = 100;

/// From best to worst. A case with several results has the worst of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    #[default]
    Passed,
    /// It failed, then passed when the runner tried it again.
    Flaky,
    Skipped,
    Failed,
}

/// One `<testcase>`. Of long texts only the two ends are kept.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub class: String,
    pub name: String,
    pub outcome: Outcome,
    /// The `type` of its failure.
    pub kind: String,
    /// The message and body of its failures.
    pub text: String,
    /// What it printed.
    pub output: String,
    /// The names of the suites around it, the outermost first.
    #[doc(hidden)]
    pub suites: Vec<String>,
    #[doc(hidden)]
    pub file: Option<String>,
    #[doc(hidden)]
    pub skip_reason: String,
    /// It counts as skipped, but it ran, and failed as it was expected to.
    #[doc(hidden)]
    pub is_expected_failure: bool,
    place: Option<Frame>,
}

impl Case {
    /// The class and the name together.
    pub fn full_name(&self) -> String {
        if self.name.starts_with(&self.class) { self.name.clone() } else { format!("{}.{}", self.class, self.name) }
    }

    /// What went wrong, if the case failed.
    pub fn failure(&self) -> Option<Failure> {
        (self.outcome == Outcome::Failed).then(|| {
            let text = if self.text.trim().is_empty() { &self.kind } else { &self.text };
            let mut failure = Failure { output: self.output.clone(), ..Failure::parse(self.full_name(), text) };
            if failure.frames.is_empty() {
                failure.frames.extend(self.place.clone());
            }
            failure
        })
    }

    #[doc(hidden)]
    pub fn line(&self) -> Option<u32> {
        self.place.as_ref().map(|place| place.line)
    }

    fn begin(tag: &Tag) -> Self {
        let line = tag.attribute("line").and_then(|line| line.parse().ok());
        Self {
            class: tag.attribute("classname").unwrap_or_default(),
            name: tag.attribute("name").unwrap_or_else(|| "(no name)".into()),
            outcome: match tag.attribute("status").as_deref() {
                Some("disabled" | "skipped" | "notrun") => Outcome::Skipped,
                Some("fail" | "failed" | "errored") => Outcome::Failed,
                _ => Outcome::Passed,
            },
            file: tag.attribute("file"),
            place: tag.attribute("file").zip(line).map(|(file, line)| Frame { file, line }),
            ..Self::default()
        }
    }

    /// Takes in an element that is directly inside the case.
    fn add(&mut self, tag: &Tag, text: &str) {
        const MAX_TEXT: usize = 64 << 10;
        match tag.name() {
            "failure" | "error" => {
                self.outcome = Outcome::Failed;
                self.kind = tag.attribute("type").unwrap_or_default();
                let mut ends = super::Ends::default();
                let message = tag.attribute("message").unwrap_or_default();
                // Most tools repeat the message in the body.
                if !text.contains(message.lines().next().unwrap_or_default().trim()) {
                    ends.push_line(&message);
                }
                ends.push_line(text);
                if self.text.len() < MAX_TEXT {
                    self.text += &ends.text();
                }
            }
            "skipped" => {
                self.outcome = self.outcome.max(Outcome::Skipped);
                self.skip_reason = tag.attribute("message").unwrap_or_else(|| text.trim().to_owned());
                self.is_expected_failure = tag.attribute("type").is_some_and(|kind| kind == "pytest.xfail");
            }
            "flakyFailure" | "flakyError" => self.outcome = self.outcome.max(Outcome::Flaky),
            "system-out" | "system-err" if self.output.len() < MAX_TEXT && !text.trim().is_empty() => {
                self.output += text.trim_matches('\n');
                self.output.push('\n');
            }
            _ => {}
        }
    }
}

/// The error for a file that is something else, such as a coverage report.
#[derive(Debug)]
pub struct NotJunit;

impl fmt::Display for NotJunit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a JUnit report: it does not start with <testsuites> or <testsuite>")
    }
}

impl std::error::Error for NotJunit {}

/// The name of a document's outermost element, which tells its format. `None` if it has none.
pub fn root_element(source: impl Read) -> Option<String> {
    if let Ok(Token::Open(tag)) = Xml::new(source).ok()?.next() { Some(tag.name().to_owned()) } else { None }
}

/// Calls `each` with every case of a report. A failure that belongs to no case, or that a suite
/// counts but does not list, comes as a failed case named after the suite.
///
/// A report that is cut short or malformed is an error, after the cases that came before the fault.
pub fn read(source: impl Read, mut each: impl FnMut(Case)) -> Result<()> {
    let mut xml = Xml::new(source)?;
    // The open elements, each with the number of failed cases that came before it.
    let mut open: Vec<(Tag, usize)> = Vec::new();
    let (mut case, mut failed, mut has_root) = (None, 0, false);
    loop {
        match xml.next().map_err(|error| anyhow::anyhow!("malformed XML: {}", error.root_cause()))? {
            Token::Open(tag) => {
                ensure!(has_root || matches!(tag.name(), "testsuites" | "testsuite"), NotJunit);
                ensure!(open.len() < MAX_DEPTH, "XML nested over the limit of {MAX_DEPTH} levels");
                has_root = true;
                if tag.name() == "testcase" {
                    let suites = open.iter().filter(|(outer, _)| outer.name() == "testsuite");
                    let suites = suites.map(|(suite, _)| suite.attribute("name").unwrap_or_default()).collect();
                    case = Some(Case { suites, ..Case::begin(&tag) });
                }
                open.push((tag, failed));
            }
            Token::Close(text) => {
                let Some((tag, failed_before)) = open.pop() else { bail!("malformed XML: a stray end tag") };
                let parent = open.last().map(|(parent, _)| parent);
                let finished = match (tag.name(), &mut case) {
                    ("testcase", _) => case.take(),
                    (_, Some(case)) => {
                        if parent.is_some_and(|parent| parent.name() == "testcase") {
                            case.add(&tag, &text);
                        }
                        None
                    }
                    ("failure" | "error", None) => parent.map(Case::begin).map(|mut whole| {
                        whole.add(&tag, &text);
                        whole
                    }),
                    ("testsuite" | "testsuites", None) if failed == failed_before => unlisted_failures(&tag),
                    _ => None,
                };
                if let Some(finished) = finished {
                    failed += usize::from(finished.outcome == Outcome::Failed);
                    each(finished);
                }
            }
            Token::End => {
                ensure!(has_root, "no XML in it");
                let Some((tag, _)) = open.last() else { return Ok(()) };
                bail!("malformed XML: it ends inside <{}>", tag.name());
            }
        }
    }
}

fn unlisted_failures(suite: &Tag) -> Option<Case> {
    let number = |name| suite.attribute(name).and_then(|number| number.parse::<u32>().ok()).unwrap_or(0);
    // Surefire counts a failure even when a later try passed, and says so in `flakes`.
    let count = number("failures").saturating_add(number("errors")).saturating_sub(number("flakes"));
    let text = format!("the report counts {count} failed, but lists none");
    (count > 0).then(|| Case { outcome: Outcome::Failed, text, ..Case::begin(suite) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(xml: impl Read) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        read(xml, |case| cases.push(case)).map(|()| cases)
    }

    #[test]
    fn dialects() {
        let xml = "\u{feff}<?xml version='1.0'?>\r\n<testsuites><testsuite><testsuite>
            <testcase classname='a' name='ok'/><testcase name='off' status='disabled'/>
            <testcase name='again'><flakyFailure><system-out>x</system-out></flakyFailure></testcase>
            <testcase classname='a' name='bad &amp; é' file='t.py' line='3'><skipped/>
              <failure message='1 &lt; 2'>so &gt;<!-- x --><![CDATA[ <&lt;]]></failure><system-out>said</system-out>
            </testcase></testsuite></testsuite><testsuite name='silent' errors='2'/></testsuites>";
        let cases = cases(xml.as_bytes()).unwrap();
        let outcomes: Vec<_> = cases.iter().map(|case| case.outcome).collect();
        assert_eq!(outcomes, [Outcome::Passed, Outcome::Skipped, Outcome::Flaky, Outcome::Failed, Outcome::Failed]);
        let Failure { name, message, frames, output, .. } = cases[3].failure().unwrap();
        assert_eq!(
            [name, message, frames[0].to_string(), output],
            ["a.bad & é", "1 < 2\nso > <&lt;", "t.py:3", "said\n"]
        );
        assert_eq!(cases[4].text, "the report counts 2 failed, but lists none");
    }

    #[test]
    fn a_report_is_decoded_as_it_declares_itself() {
        let xml =
            |name| format!("<?xml version='1.0' encoding='{name}'?><testsuite><testcase name='café'/></testsuite>");
        let utf16 = |mark, order: fn(u16) -> [u8; 2]| {
            format!("{mark}{}", xml("UTF-16")).encode_utf16().flat_map(order).collect()
        };
        let encoded: [Vec<u8>; 5] = [
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            xml("ISO-8859-1").chars().map(|character| character as u8).collect(),
            xml("UTF-16").into_bytes(),
        ];
        for bytes in encoded {
            assert_eq!(cases(&bytes[..]).unwrap()[0].name, "café", "{bytes:?}");
        }
        let raw_output = b"<testsuite><testcase><system-out>\xff</system-out></testcase></testsuite>";
        assert_eq!(cases(&raw_output[..]).unwrap()[0].output, "\u{fffd}\n");
    }

    #[test]
    fn no_cut_of_a_report_reads_as_whole() {
        let xml = b"<testsuite><testcase name='a'><failure><![CDATA[x]]></failure></testcase></testsuite>";
        assert!((0..xml.len()).all(|end| cases(&xml[..end]).is_err()));
        assert!(cases(&b"<coverage/>"[..]).unwrap_err().is::<NotJunit>());
    }

    #[test]
    fn floods_keep_their_ends_and_endless_tags_are_refused() {
        let flood = || std::io::repeat(b' ').take(9 << 20);
        let start = &b"<testsuite><testcase><failure><![CDATA[first"[..];
        let cases_of = |start: &[u8], end: &[u8]| cases(start.chain(flood()).chain(end));
        let text = &cases_of(start, b"last]]></failure></testcase></testsuite>").unwrap()[0].text;
        assert!(text.len() < 30_000 && text.starts_with("first") && text.ends_with("last\n"));
        assert!(cases_of(b"<testsuite a='", b"'/>").unwrap_err().to_string().contains("limit of 8 MB"));
    }
}
