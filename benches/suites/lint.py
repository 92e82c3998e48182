"""Generated projects of ten files have no finding, 3, or 50 with one cause. Each runs under quiet-lint with one checker,
the checker's own usual command, and rtk. `rtk err` stands in where rtk has no filter for the checker,
and for golangci-lint 2, which its filter cannot start."""

import os
from dataclasses import dataclass

from harness import Bench, Call, tokens

from suites.tests import write

FILES = 10
CASES = {"pass": 0, "3 findings": 3, "50 findings": 50}


@dataclass
class Checker:
    config: dict[str, str]
    # A file's name and first lines, and a line with a finding. `{}` stands for the file's or the finding's number.
    file: str
    header: str
    finding: str
    own: str
    rtk: str

    def project(self, findings: int) -> dict[str, str]:
        return self.config | {
            self.file.replace("{}", str(part)): self.header
            + "".join(self.finding.replace("{}", str(n)) for n in range(part, findings, FILES))
            for part in range(FILES)
        }


CARGO = {
    "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n',
    "src/lib.rs": "".join(f"pub mod part_{n};\n" for n in range(FILES)),
}
GO = {"go.mod": "module example.com/shop\ngo 1.22\n"}
GO_FILE, GO_HEADER = "shop/part_{}.go", 'package shop\nimport "fmt"\nvar _ = fmt.Sprint\n'
PYTHON_TYPES = "total_{}: int = 'seven'\n"
CHECKERS = {
    "cargo-check": Checker(
        CARGO, "src/part_{}.rs", "", "pub fn total_{}(n: i64) -> String { n }\n", "cargo check -q", "rtk cargo check"
    ),
    "clippy": Checker(
        CARGO,
        "src/part_{}.rs",
        "",
        "pub fn free_{}(p: &[i64]) -> bool { p.len() == 0 }\n",
        "cargo clippy -q",
        "rtk cargo clippy",
    ),
    "go-vet": Checker(
        GO, GO_FILE, GO_HEADER, 'func Show{}() { fmt.Printf("%s", 7) }\n', "go vet ./...", "rtk go vet ./..."
    ),
    "golangci-lint": Checker(
        GO,
        GO_FILE,
        GO_HEADER,
        "func Total{}() int { price := 1; price = 7; return price }\n",
        "golangci-lint run",
        "rtk err golangci-lint run",
    ),
    "tsc": Checker(
        {"tsconfig.json": "{}"},
        "src/part_{}.ts",
        "export {};\n",
        "export const total{}: number = 'seven';\n",
        "tsc --noEmit",
        "rtk tsc --noEmit",
    ),
    "eslint": Checker(
        {"eslint.config.mjs": "export default [{ rules: { 'no-unused-vars': 'error' } }];\n"},
        "src/part_{}.js",
        "",
        "const total{} = 7;\n",
        "eslint .",
        "rtk lint eslint .",
    ),
    "biome": Checker(
        {"biome.json": '{ "files": { "includes": ["src/**"] } }\n'},
        "src/part_{}.js",
        "export const first = 1;\n",
        "debugger;\n",
        "biome check",
        "rtk err biome check",
    ),
    "ruff": Checker(
        {"ruff.toml": 'lint.select = ["F"]\n'},
        "shop/part_{}.py",
        "",
        "import name_{}\n",
        "ruff check",
        "rtk ruff check",
    ),
    "mypy": Checker({"mypy.ini": "[mypy]\n"}, "shop/part_{}.py", "", PYTHON_TYPES, "mypy .", "rtk mypy ."),
    "pyright": Checker({"pyrightconfig.json": "{}"}, "shop/part_{}.py", "", PYTHON_TYPES, "pyright", "rtk err pyright"),
    "shellcheck": Checker(
        {}, "bin/part_{}.sh", "#!/bin/sh\n", "echo $1 {}\n", "shellcheck bin/*.sh", "rtk err shellcheck bin/*.sh"
    ),
}


def run(bench: Bench) -> None:
    checkers, lint, runners = (bench.install(name) for name in ("checkers", "lint", "runners"))
    folders = [checkers / "conda/bin", checkers / "node_modules/.bin", lint / "venv/bin", lint / "conda/bin"]
    env = {
        "PATH": ":".join([*map(str, folders), f"{runners}/conda/bin", bench.env["PATH"]]),
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup")),
        "GOCACHE": str(runners / "go-cache"),
    }
    for case, findings in CASES.items():
        worst = 0
        for name, checker in CHECKERS.items():
            project = bench.scratch / f"{name}-{findings}"
            write(project, checker.project(findings))
            # clippy's warnings do not fail a run.
            ours = Call(["quiet-lint", "--checker", name], project, env, codes=[int(findings > 0 and name != "clippy")])
            own, rtk = (
                Call(["sh", "-c", line], project, env, codes=[0, 1, 2, 101]) for line in (checker.own, checker.rtk)
            )
            outputs = [bench.output(call) for call in (ours, own, rtk)]
            if findings and f" {findings} " not in outputs[0].splitlines()[0]:
                raise RuntimeError(f"{name} should have {findings} findings:\n{outputs[0]}")
            counts = [tokens(output.encode()) for output in outputs]
            bench.figure(f"Tokens, {name}, {case} (quiet-lint / its own / rtk)", " / ".join(map(str, counts)))
            if name in ("ruff", "tsc") and findings == max(CASES.values()):
                bench.compare(f"{name}, {case}", {"quiet-lint": ours, checker.own: own, "rtk": rtk}, runs=5)
            worst = max(worst, counts[0])
        if findings == max(CASES.values()):
            bench.target(f"{case} of one cause, the most of any checker", worst, 149, "tokens")
