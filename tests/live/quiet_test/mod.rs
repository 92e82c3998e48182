//! quiet-test against each real runner.

mod options;
mod tasks;

use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, Instant, SystemTime};

use rustix::process::{Pid, Signal, kill_process};

use crate::counterpart;
use crate::support::{Outcome, Run, Sandbox, bin_dir};

/// Writes the files of one `folder` in a text of projects.
pub fn write_project(sandbox: &Sandbox, projects: &str, folder: &str) {
    let files = projects.split("\n-- ").filter_map(|file| file.split_once(" --\n"));
    let own = files.filter_map(|(path, text)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, text)));
    assert!(own.map(|(path, text)| sandbox.write(path, format!("{}\n", text.trim_end()))).count() > 0, "no {folder}");
}

/// A command with the real runners on its `PATH`, and the `more` folders of `.live`.
pub fn with_tools(sandbox: &Sandbox, line: &str, more: &[&str]) -> Run {
    let inherited = std::env::var_os("PATH").unwrap();
    let folders = [
        "runners/venv/bin",
        "runners/conda/bin",
        "runners-more/venv/bin",
        "runners-more/conda/bin",
        "runners-more/node_modules/.bin",
        "runners-coverage/conda/bin",
    ];
    let ours = [bin_dir().into()].into_iter().chain(folders.iter().chain(more).copied().map(counterpart));
    let path = std::env::join_paths(ours.chain(std::env::split_paths(&inherited))).unwrap();
    let rustup =
        std::env::var_os("RUSTUP_HOME").map_or_else(|| std::env::home_dir().unwrap().join(".rustup"), PathBuf::from);
    sandbox
        .command(line)
        .env("PATH", path)
        .env("RUSTUP_HOME", rustup)
        .env("GOCACHE", counterpart("runners").join("go-cache"))
        .env("LLVM_COV", counterpart("runners-coverage/conda/bin/llvm-cov"))
        .env("LLVM_PROFDATA", counterpart("runners-coverage/conda/bin/llvm-profdata"))
        .env("VIRTUALENV_NO_SEED", "1")
        .env("MISE_OFFLINE", "1")
        .env("MISE_TRUSTED_CONFIG_PATHS", &sandbox.project)
        .env("GRADLE_USER_HOME", sandbox.home.join(".gradle"))
}

struct Project {
    sandbox: Sandbox,
    /// Its name in projects.txt.
    name: &'static str,
}

impl Project {
    fn new(name: &'static str) -> Self {
        let project = Self { sandbox: Sandbox::repository(), name };
        project.write_files(name);
        if matches!(name, "jest" | "vitest" | "playwright") {
            let modules =
                counterpart(if name == "playwright" { "runners-more/node_modules" } else { "runners/node_modules" });
            std::os::unix::fs::symlink(modules, project.sandbox.project.join("node_modules")).unwrap();
        }
        project.sandbox.write(".gitignore", "/target\n/build\n/.curbs\n/.tox\n");
        project
    }

    fn write_files(&self, folder: &str) -> &Self {
        write_project(&self.sandbox, include_str!("projects.txt"), folder);
        self
    }

    fn with(&self, overlay: &str) -> &Self {
        self.write_files(&format!("{}+{overlay}", self.name))
    }

    fn command(&self, arguments: &str) -> Run {
        self.command_line(&format!("quiet-test {arguments}"))
    }

    fn command_line(&self, line: &str) -> Run {
        with_tools(&self.sandbox, line, &[])
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.command(arguments).run()
    }

    /// A failure is reported with its place and values, and can be run alone.
    fn fails_at(&self, place: &str) -> &Self {
        self.run("").expect(1).has("FAIL 1 failed, 1 passed, 1 skipped in").has(place).has("7001").has("7007");
        self.run("--failed").expect(1).has("FAIL 1 failed in").has("(partial run)").has(place);
        self
    }

    /// Once mended, the project passes in one line and has its receipt.
    fn passes_once_mended(&self, file: &str) -> &Self {
        self.sandbox.write(file, self.sandbox.read(file).replace("7001", "7007"));
        self.run("check").expect(1);
        assert_eq!(self.run("").expect(0).has("PASS 2 passed, 1 skipped in").all().lines().count(), 1);
        self.run("check").expect(0);
        self
    }

    fn picks(&self, arguments: &str) -> &Self {
        self.run(arguments).expect(0).has("PASS 1 passed in").has("(partial run)");
        self
    }

    fn breaks_with(&self, overlay: &str, reason: &str) -> &Self {
        assert!(self.with(overlay).run("").expect(4).has(reason).stdout.starts_with("ERROR "));
        self
    }

    /// SIGTERM during a test that hangs gets a report which names it.
    fn names_the_stuck_test(&self, name: &str) {
        let child = self.with("hang").command("").0.stdout(Stdio::piped()).spawn().unwrap();
        let started = Instant::now();
        while !self.sandbox.project.join("stuck").exists() {
            assert!(started.elapsed() < Duration::from_secs(300), "the test never started");
            std::thread::sleep(Duration::from_millis(20));
        }
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        let output = child.wait_with_output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(
            report.starts_with("ERROR interrupted;") && report.contains(&format!("was running: {name}\n")),
            "{report}"
        );
    }
}

#[test]
fn cargo() {
    let project = Project::new("rust");
    project
        .fails_at("sums at src/lib.rs:3")
        .picks("-k fine")
        .picks("src/lib.rs::fine")
        .passes_once_mended("src/lib.rs");
    project.breaks_with("exit", "was running: exits").breaks_with("crash", "SIGABRT");
    project.breaks_with("broken", "tests/extra.rs:1").names_the_stuck_test("stuck");
}

#[test]
fn nextest() {
    let project = Project::new("rust");
    project.sandbox.write(".config/nextest.toml", "[profile.default.junit]\npath = 'own.xml'\n");
    project.fails_at("sums at src/lib.rs:3").picks("-p shop -k fine").passes_once_mended("src/lib.rs");
    project.with("crash").run("").expect(1).has("dies").has("SIGABRT");
    project.breaks_with("broken", "nosuchthing").names_the_stuck_test("stuck");
}

#[test]
fn doctests_are_part_of_a_full_run() {
    let project = Project::new("rust");
    for arguments in ["--runner cargo", "--runner nextest", "--failed"] {
        project.with("doctest").run(arguments).expect(1).has("total (line 1) at src/lib.rs:1\n").has("7007");
    }
}

#[test]
fn pytest() {
    let project = Project::new("pytest");
    project.fails_at("test_sums at test_cart.py:3").picks("-k fine").picks("test_cart.py::test_fine");
    project.with("xdist").run("").expect(1).has("FAIL 1 failed, 1 passed, 1 skipped").has("test_cart.py:3");
    project.write_files("pytest").passes_once_mended("test_cart.py");
    project.with("coverage").run("").expect(1).has("Required test coverage of 100% not reached");
    project.breaks_with("exit", "was running: test_extra.py::test_exits").breaks_with("broken", "nosuchthing");
    project.names_the_stuck_test("test_extra.py::test_stuck");
}

#[test]
fn unittest() {
    let project = Project::new("unittest");
    project.fails_at("tests/test_cart.py:3").picks("-k fine").picks("test_cart.Cart.test_fine");
    project.picks("tests/test_cart.py::Cart.test_fine").passes_once_mended("tests/test_cart.py");
    project.breaks_with("exit", "test_exits").breaks_with("broken", "nosuchthing");
    project.names_the_stuck_test("test_extra.Extra.test_stuck");
}

#[test]
fn pytest_explains_what_has_no_plain_traceback() {
    let project = Project::new("pytest");
    let outcome = project.with("odd").run("test_extra.py").expect(1).has("FAIL 3 failed, 1 passed in");
    outcome.has("test_patched at test_extra.py:2").has("KeyError: 'inner'").has("test_no_fixture at test_extra.py:4");
    project.run("test_cart.py::test_typo").expect(4).has("ERROR not found: test_cart.py::test_typo;");
    project.run("-k 'a and ('").expect(4).has("ERROR Wrong expression passed to '-k'");
}

#[test]
fn an_edit_that_keeps_a_python_files_size_and_time_is_seen() {
    for (name, file) in [("pytest", "test_cart.py"), ("unittest", "tests/test_cart.py")] {
        let project = Project::new(name);
        let (path, time) = (project.sandbox.project.join(file), SystemTime::now() + Duration::from_secs(600));
        for (from, to, status) in [("7001", "7007", 0), ("7007", "7001", 1)] {
            project.sandbox.write(file, project.sandbox.read(file).replace(from, to));
            std::fs::File::open(&path).unwrap().set_modified(time).unwrap();
            project.run("").expect(status);
        }
    }
}

#[test]
fn unittest_runs_the_files_that_its_discovery_passes_over() {
    let project = Project::new("unittest");
    project.with("nested").run("").expect(1).has("FAIL 3 failed, 1 passed").has("tests/unit/test_cart.py:3");
    project.run("--failed").expect(1).has("FAIL 3 failed in");
    project.run("tests/cart_test.py").expect(1).has("FAIL 1 failed in");
    project.sandbox.write("tests/unit/test_more.py", "import nosuchthing\nclass T:\n    def test(self): pass\n");
    project.run("").expect(4).has("tests/unit/test_more.py:1").has("nosuchthing");
}

#[test]
fn a_terminal_shows_progress_and_then_clears_it() {
    let project = Project::new("pytest");
    let run = project.with("terminal").command_line("python3 watch.py").env("TERM", "xterm").run().expect(0);
    let (progress, report) = run.stdout.rsplit_once("\x1b[2K").expect("a line is erased");
    assert!(progress.contains("3 done, 1 failed  test_extra.py::test_waits"), "{progress}");
    assert!(report.contains("FAIL") && report.contains("1 failed, 2 passed") && !report.contains(" done,"), "{report}");
}

#[test]
fn a_dotted_name_calls_no_function() {
    let project = Project::new("unittest");
    project.sandbox.write("tool.py", "class Tool:\n    def wipe(self=None): open('wiped', 'w')\n");
    project.run("tool.Tool.wipe").expect(4).has("no tests ran");
    assert!(!project.sandbox.project.join("wiped").exists());
}

#[test]
fn go() {
    let project = Project::new("go");
    project.fails_at("TestSums/of_1001 at cart/cart_test.go:3").picks("TestFine");
    project.picks("-p example.com/shop/cart -k Fine").passes_once_mended("cart/cart_test.go");
    project.with("skipping").run("").expect(0).has("PASS 2 passed, 2 skipped");
    project.breaks_with("idle", "the TestMain of package extra never runs its tests");
    project.breaks_with("exit", "was running: TestExits").breaks_with("broken", "extra/extra_test.go:2");
}

#[test]
fn jest() {
    let project = Project::new("jest");
    project
        .fails_at("cart (big) > sums at cart.test.js:3")
        .picks("cart.test.js -k fine")
        .passes_once_mended("cart.test.js");
    project.breaks_with("broken", "nosuchthing").breaks_with("only", "a forgotten .only");
    project.with("exit").run("extra.test.js").expect(4).has("was running: extra.test.js::exits");
}

#[test]
fn jest_neither_passes_off_a_part_as_the_whole_nor_pads_a_failure() {
    let project = Project::new("jest");
    project.sandbox.sh("git add .; git commit -qm tests");
    project.with("changed").run("").expect(1).has("2 failed, 2 passed").has("slow at extra.test.js:4").lacks("cause");
    project.with("typo").run("extra.test.js").expect(4).has("SyntaxError: extra.test.js").lacks("jestjs.io");
}

#[test]
fn vitest() {
    let project = Project::new("vitest");
    project
        .fails_at("cart (big) > sums at cart.test.js:3")
        .picks("cart.test.js -k fine")
        .passes_once_mended("cart.test.js");
    project.breaks_with("broken", "nosuchthing").breaks_with("only", "a forgotten .only");
}

#[test]
fn vitest_runs_the_tests_of_unchanged_files_too() {
    let project = Project::new("vitest");
    project.with("changed").sandbox.sh("git add .; git commit -qm tests");
    project.run("").expect(1).has("FAIL 1 failed, 1 passed");
}

#[test]
fn node() {
    let project = Project::new("node");
    project.fails_at("sums at cart.test.js:3").picks("cart.test.js::fine").passes_once_mended("cart.test.js");
    project.breaks_with("early", "extra.test.js: the process exited with status 0");
    project.breaks_with("exit", "extra.test.js::exits").breaks_with("broken", "nosuchthing");
    project.names_the_stuck_test("extra.test.js::stuck");
}

#[test]
fn maven() {
    let project = Project::new("java");
    project.with("maven").fails_at("shop.CartTest.sums at src/test/java/shop/CartTest.java:3");
    project.passes_once_mended("src/test/java/shop/CartTest.java");
    project.with("nested").picks("src/test/java/shop/ExtraTest.java");
    project.breaks_with("broken", "build at src/test/java/shop/ExtraTest.java:2\n  cannot find symbol");
    project.breaks_with("exit", "was running: shop.ExtraTest");
}

#[test]
fn gradle() {
    Project::new("java").with("gradle").fails_at("shop.CartTest.sums at src/test/java/shop/CartTest.java:3");
}

#[test]
fn npm_and_make_go_by_exit_status() {
    let project = Project::new("node");
    project.sandbox.write("package.json", r#"{ "scripts": { "test": "echo checked && true" } }"#);
    project.sandbox.write("Makefile", "test:\n\t@echo 'error: 7007 is not 7001'; false\n");
    project.run("").expect(0).has("PASS npm by exit status only");
    project.run("--runner make").expect(1).has("by exit status only").has("7007 is not 7001");
    project.sandbox.sh("mkdir test");
    project.run("--runner make").expect(4).has("'test' is up to date");
}

#[test]
fn bun() {
    let project = Project::new("bun");
    project
        .fails_at("cart (big) > sums at cart.test.ts:3")
        .picks("cart.test.ts -k fine")
        .passes_once_mended("cart.test.ts");
    project.breaks_with("broken", "nosuchthing").breaks_with("only", "a forgotten .only");
    project.breaks_with("exit", "before its report was complete");
}

#[test]
fn playwright() {
    let project = Project::new("playwright");
    project.fails_at("sums [api] at cart.spec.js:3").picks("cart.spec.js::fine").passes_once_mended("cart.spec.js");
    project.breaks_with("broken", "nosuchthing").breaks_with("only", "a forgotten .only");
}

#[test]
fn tox() {
    let project = Project::new("pytest");
    project.with("tox").fails_at("test_sums [unit] at test_cart.py:3").picks("test_cart.py::test_fine");
    project.passes_once_mended("test_cart.py");
    let lint = "[testenv:lint]\ncommands = python -c \"exit('error: unused import')\"\n";
    project.sandbox.write("tox.ini", project.sandbox.read("tox.ini").replace("= unit", "= lint, unit") + lint);
    project.run("").expect(1).has("tox's environment lint\n  error: unused import");
}
