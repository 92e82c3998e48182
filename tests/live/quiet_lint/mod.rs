//! quiet-lint against each real checker.

use crate::counterpart;
use crate::quiet_test::{with_tools, write_project};
use crate::support::{Outcome, Sandbox};

struct Project {
    sandbox: Sandbox,
    /// Its name in projects.txt.
    name: &'static str,
}

impl Project {
    /// The clean project, which passes in one line that names `checks`.
    fn new(name: &'static str, checks: &str) -> Self {
        let project = Self { sandbox: Sandbox::repository(), name };
        write_project(&project.sandbox, include_str!("projects.txt"), name);
        if project.sandbox.project.join("package.json").exists() {
            let modules = project.sandbox.project.join("node_modules");
            std::os::unix::fs::symlink(counterpart("checkers/node_modules"), modules).unwrap();
        }
        project.sandbox.write(".gitignore", "/target\n/node_modules\nCargo.lock\n");
        project.sandbox.sh("git add .; git commit -qm project");
        assert_eq!(project.run("").expect(0).has(&format!("PASS {checks} in ")).all().lines().count(), 1);
        project.run("check").expect(0).has("a full lint pass");
        project
    }

    fn run(&self, arguments: &str) -> Outcome {
        let tools = ["checkers/conda/bin", "checkers/node_modules/.bin", "lint/venv/bin", "lint/conda/bin"];
        with_tools(&self.sandbox, &format!("quiet-lint {arguments}"), &tools).run()
    }

    fn with(&self, overlay: &str) -> &Self {
        self.sandbox.sh("git checkout -q .; git clean -qfd");
        write_project(&self.sandbox, include_str!("projects.txt"), &format!("{}+{overlay}", self.name));
        self
    }

    /// The faults are found in a full run and among the changed files, and nothing is edited.
    fn finds(&self, overlay: &str, pieces: &[&str]) -> &Self {
        let state = || self.sandbox.sh("git status --porcelain; git diff");
        self.with(overlay);
        let before = state();
        for arguments in ["", "--changed"] {
            pieces.iter().fold(self.run(arguments).expect(1), |report, piece| report.has(piece));
        }
        assert_eq!(state(), before);
        self
    }

    fn fixes(&self, overlay: &str, file: &str) -> &Self {
        self.with(overlay).run("--fix").expect(0).has(&format!("\nfixed: {file}\n"));
        self
    }

    fn breaks_with(&self, reason: &str) {
        self.with("config").run("").expect(4).has(reason);
    }
}

#[test]
fn cargo_check_clippy_and_fmt() {
    let project = Project::new("rust", "clippy, cargo fmt");
    project
        .finds("lint", &["src/lib.rs:3: error clippy::len_zero", "src/lib.rs:2: warning unused_variables"])
        .fixes("lint", "src/lib.rs")
        .finds("format", &["src/lib.rs:2: error format"])
        .fixes("format", "src/lib.rs")
        .finds("types", &["src/lib.rs:2: error E0308", "expected `String`, found `i64`", "help: "]);
    project.run("--checker cargo-check").expect(1).has("1 error from cargo check");
    project.breaks_with("unclosed table");
}

#[test]
fn a_warning_fails_where_the_projects_ci_denies_it() {
    let project = Project::new("rust", "clippy, cargo fmt");
    project.sandbox.write("src/lib.rs", "fn unused() {}\n");
    project.run("").expect(0).has("with 1 warning").has("src/lib.rs:1");
    project.sandbox.write(".github/workflows/ci.yml", "steps:\n  - run: cargo clippy -- -D warnings\n");
    project.run("").expect(1).has("FAIL 1 warning");
    project.sandbox.write("src/lib.rs", "pub fn price() -> u8 {\n    7\n}\n");
    project.sandbox.write(".github/workflows/ci.yml", "steps:\n  - run: cargo clippy -- -D clippy::pedantic\n");
    project.run("").expect(1).has("clippy::must_use_candidate");
}

#[test]
fn go_build_vet_gofmt_and_golangci_lint() {
    Project::new("go", "go build, go vet, golangci-lint, gofmt")
        .finds("lint", &["cart/cart.go:8: error printf", "cart/cart.go:6: error ineffassign"])
        .finds("types", &["FAIL 1 error", "cart/cart.go:4", "want (int, error)"])
        .finds("format", &["cart/cart.go:4: error format"])
        .fixes("format", "cart/cart.go")
        .breaks_with("no-such-linter");
}

#[test]
fn tsc_eslint_and_prettier() {
    Project::new("node", "tsc, eslint, prettier")
        .finds("lint", &["src/tax.js:2: error no-debugger", "src/tax.js:1: warning prefer-const"])
        .finds("types", &["src/cart.ts:2: error TS2322", "Types of property 'price'"])
        .finds("format", &["FAIL 1 error", "src/cart.ts: error format"])
        .fixes("format", "src/cart.ts")
        .breaks_with("no such plugin");
}

#[test]
fn biome() {
    Project::new("biome", "biome")
        .finds("lint", &["FAIL 1 error, 1 warning", "src/cart.js:2: error lint/suspicious/noDebugger"])
        .fixes("format", "src/cart.js")
        .breaks_with("no-such-key");
}

#[test]
fn ruff_mypy_and_pyright() {
    Project::new("python", "ruff, ruff format, mypy, pyright")
        .finds("lint", &["shop/cart.py:1: error F401"])
        .fixes("lint", "shop/cart.py")
        .finds("types", &["shop/cart.py:2: error return-value", "shop/cart.py:2: error reportReturnType"])
        .fixes("format", "shop/cart.py")
        .fixes("markdown", "README.md")
        .breaks_with("no-such-key");
}

#[test]
fn shellcheck() {
    Project::new("shell", "shellcheck").finds("lint", &["bin/pay:2: warning SC2034", "bin/pay:3: warning SC2086"]);
}

#[test]
fn a_script_that_would_edit_checks_and_our_records_are_not_its_business() {
    let project = Project::new("node", "tsc, eslint, prettier");
    let manifest = |script: &str| {
        format!("{{\n  \"type\": \"module\",\n  \"scripts\": {{\n    \"lint\": \"{script}\"\n  }}\n}}\n")
    };
    project.sandbox.write("package.json", manifest("eslint . && prettier --check ."));
    project.run("").expect(0).has("PASS npm run lint, tsc in");
    project.sandbox.write("package.json", manifest("eslint . --fix && prettier --write ."));
    project.sandbox.sh("git commit -qam script");
    project.finds("format", &["src/cart.ts: error format"]).fixes("format", "src/cart.ts");
}

#[test]
fn the_tasks_of_just_and_mise() {
    for (file, text, name) in [
        ("justfile", "lint:\n  ruff check shop\n", "just lint"),
        ("mise.toml", "[tasks.lint]\nrun = 'ruff check shop'\n", "mise run lint"),
    ] {
        let project = Project { sandbox: Sandbox::repository(), name: "python" };
        project.sandbox.write(file, text);
        project.sandbox.sh("git add .; git commit -qm task");
        project.finds("lint", &[name, "shop/cart.py:1: error F401"]);
    }
}
