//! Maven, Gradle and scripts: the files that they write, and the errors that they print.

use crate::support::{Outcome, Sandbox};

const PASSED: &str = "<testsuite><testcase name='a'/></testsuite>";

/// Runs a `make test` that succeeds after writing one file.
fn make_writing(path: &str, text: impl AsRef<[u8]>) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("Makefile", "test:\n");
    sandbox.write("../written", text);
    sandbox.stub("make", &format!("mkdir -p $(dirname {path}); cp ~/written {path}"));
    sandbox.run("quiet-test")
}

#[test]
fn stale_and_damaged_junit_files_are_not_believed() {
    let sandbox = Sandbox::new();
    sandbox.write("pom.xml", "<project/>");
    sandbox.write("target/surefire-reports/TEST-old.xml", "<testsuite><testcase name='old'/></testsuite>");
    sandbox.stub("mvn", "");
    sandbox.run("quiet-test").expect(4).has("no tests ran");
    sandbox.stub("mvn", "echo '<testsuite><testcase name=\"a\"/>' > target/surefire-reports/TEST-new.xml");
    sandbox.run("quiet-test").expect(4).has("TEST-new.xml: malformed XML");
    sandbox.stub("mvn", "echo '<suites/>' > target/surefire-reports/TEST-new.xml");
    sandbox.run("quiet-test").expect(4).has("not a JUnit report");
}

#[test]
fn a_script_that_writes_something_else_where_a_report_belongs_is_an_error() {
    for (path, text, complaint) in [
        ("junit.xml", "<suites/>", "not a JUnit report"),
        ("out/TEST-a.xml", "<coverage/>", "not a JUnit report"),
        ("test-results/a.xml", "<suites/>", "not a JUnit report"),
        ("build/report.xml", "", "no XML in it"),
        ("any.xml", "<testsuite><testcase name='a'/>", "malformed XML"),
    ] {
        make_writing(path, text).expect(4).has(&format!("ERROR {path}: {complaint}")).lacks("by exit status");
    }
}

#[test]
fn other_xml_spoils_no_run() {
    for (path, text) in [
        ("coverage.xml", "<coverage/>"),
        ("test-results/coverage.xml", "<!DOCTYPE coverage><coverage>"),
        ("test-results/nunit.xml", "<test-run/>"),
        ("out/feed.xml", "<rss>"),
        ("out/empty.xml", ""),
        ("out/broken.xml", "<<"),
    ] {
        make_writing(path, text).expect(0).has("PASS make by exit status only");
    }
    make_writing("out/any.xml", PASSED).expect(0).has("PASS 1 passed");
}

#[test]
fn a_make_with_nothing_to_do_has_tested_nothing() {
    let sandbox = Sandbox::new();
    for said in ["make: 'test' is up to date.", "make: Nothing to be done for `test'."] {
        sandbox.write("../said", said);
        sandbox.stub("make", "cat ~/said");
        sandbox.run("quiet-test --runner make").expect(4).has(said);
    }
}

#[test]
fn testngs_own_files_are_no_reports() {
    let sandbox = Sandbox::new();
    let script = "mkdir surefire-reports; cd surefire-reports; echo '<suite/>' > testng-failed.xml";
    sandbox.stub("mvn", &format!("{script}; echo \"{PASSED}\" > TEST-a.xml"));
    sandbox.run("quiet-test --runner maven").expect(0).has("PASS 1 passed");
}

#[test]
fn a_compile_error_is_said_once_with_its_place() {
    let maven = "[ERROR] COMPILATION ERROR :\n[ERROR] ROOT/A.java:[8,3] cannot find symbol\n  symbol: x\n[INFO] 1 error\n\
        [ERROR] Failed to execute goal compile: Compilation failure\n\
        [ERROR] ROOT/A.java:[8,3] cannot find symbol\n[ERROR]   symbol: x\n[ERROR] -> [Help 1]\n";
    let gradle = ":compileJavaROOT/A.java:8: error: cannot find symbol\n  symbol: x\n1 error\n* What went wrong:\n";
    for (runner, program, said) in [("maven", "mvn", maven), ("gradle", "gradle", gradle)] {
        let sandbox = Sandbox::new();
        sandbox.write("../said", said);
        sandbox.stub(program, "sed \"s|ROOT|$PWD|\" ~/said; exit 1");
        let outcome = sandbox.run(&format!("quiet-test --runner {runner}")).expect(4);
        outcome.has("s\nbuild at A.java:8\n  cannot find symbol\n    symbol: x\nnext: ");
    }
}

#[test]
fn a_maven_build_that_cannot_start_says_why_and_no_more() {
    let sandbox = Sandbox::new();
    let said =
        "[INFO] shop FAILURE\\n[ERROR] Plugin x could not be resolved -> [Help 1]\\n[ERROR] To see the full trace";
    sandbox.stub("mvn", &format!("printf '{said}'; exit 1"));
    let outcome = sandbox.run("quiet-test --runner maven").expect(4).has("ERROR the build failed");
    outcome.has("Plugin x could not be resolved").lacks("[INFO]").lacks("To see");
}

#[test]
fn a_failure_in_another_encoding_is_a_failure() {
    let xml = |name| {
        format!(
            "<?xml version='1.0' encoding='{name}'?><testsuite><testcase name='café'><failure/></testcase></testsuite>"
        )
    };
    let utf16: Vec<u8> = format!("\u{feff}{}", xml("UTF-16")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = xml("ISO-8859-1").chars().map(|character| character as u8).collect();
    for bytes in [utf16, latin1] {
        make_writing("unit.xml", bytes).expect(1).has("café");
    }
}

#[test]
fn a_case_that_passes_on_a_later_try_is_flaky() {
    let (no, yes) = ("<testcase classname='C' name='a'><failure/></testcase>", "<testcase classname='C' name='a'/>");
    let run = |cases: &[&str]| {
        make_writing("junit.xml", format!("<testsuites><testsuite>{}</testsuite></testsuites>", cases.concat()))
    };
    run(&[no, no, yes]).expect(0).has("PASS 1 passed, 1 flaky").has("C.a (passed on try 3)");
    run(&[yes, no]).expect(1);
    run(&[no, no]).expect(1);
    run(&[no, yes, no]).expect(1);
    run(&[no, "</testsuite><testsuite name='other'>", yes]).expect(1);

    let sandbox = Sandbox::new();
    sandbox.stub("make", &format!("echo \"<testsuite>{no}{yes}</testsuite>\" > junit.xml; exit 1"));
    sandbox.run("quiet-test --runner make").expect(1).has("FAIL 1 failed, 1 passed").lacks("flaky");
}
