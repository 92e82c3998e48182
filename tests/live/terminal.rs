//! What a person sees at a real terminal: diffs and verdicts in colour.

use crate::support::{Run, Sandbox};

const ON_A_TERMINAL: &str = "python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])'";

fn at_terminal(sandbox: &Sandbox, line: &str) -> Run {
    sandbox.command(&format!("{ON_A_TERMINAL} {line}"))
}

fn coloured(code: u8, line: &str) -> String {
    format!("\x1b[{code}m{line}\x1b[m\r\n")
}

#[test]
fn diffs_are_coloured_after_cleaning_and_redaction() {
    let sandbox = Sandbox::repository();
    sandbox.write("README.md", "DB_PASSWORD=hunter2\n");
    sandbox.sh(r"git commit -qam subject -m $'- a \e[2Jpoint'; echo more >> README.md");
    for line in ["safe-git show", "safe-git diff HEAD~", "safe-git diff -p HEAD~", "safe-git log -1 -p --format=%B"] {
        let shown = at_terminal(&sandbox, line).run().lacks("hunter2").lacks("\x1b[2J").lacks("m- a point");
        shown.has(&(coloured(31, "-hello") + &coloured(32, "+DB_PASSWORD=[redacted]"))).has("\x1b[36m@@ -1 +1");
        at_terminal(&sandbox, line).env("NO_COLOR", "1").run().has("-hello").lacks("\x1b");
        at_terminal(&sandbox, line).env("TERM", "dumb").run().has("-hello").lacks("\x1b");
        at_terminal(&sandbox, &format!("{line} --json")).run().has("-hello").lacks("\x1b").lacks("u001b");
        sandbox.run(line).has("-hello").lacks("\x1b");
    }
    at_terminal(&sandbox, "safe-git changes").run().has(&coloured(1, "== M README.md +1 -0"));
}

#[test]
fn only_the_verdict_is_coloured_and_no_saved_file_is() {
    let sandbox = Sandbox::repository();
    sandbox.write("Makefile", "test:\n\t@test -e mended\n");
    at_terminal(&sandbox, "quiet-test check").run().has("\x1b[31mUNTESTED ").has("\x1b[m\r\n  Makefile\r\n");
    at_terminal(&sandbox, "quiet-test").run().has("\x1b[31m").lacks("\x1b[32m");
    sandbox.write("mended", "");
    at_terminal(&sandbox, "quiet-test").run().has("\x1b[32mPASS ");
    assert!(!sandbox.sh("cat .curbs/tests/*").contains(['\x1b']));
    at_terminal(&sandbox, "quiet-test").env("NO_COLOR", "1").run().has("PASS ").lacks("\x1b[32m");
    at_terminal(&sandbox, "curbs explain 'git push --force'").run().has(&coloured(31, "DENY git push --force"));
}
