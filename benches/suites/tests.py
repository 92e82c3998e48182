"""Generated projects for eight runners have 210 tests, of which none, 3, or 50 with one cause fail. Each runs under
quiet-test, the runner's own quiet mode and rtk. Added time and memory are measured around a scripted runner that
replays events, since a real one varies by more than quiet-test costs. Its 210 tests lie among 2,000 or 20,000
files, a hundred to a folder, of which one is edited. The time that quiet-test adds is divided by that of `git status`."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, Call, tokens

# A test's name, the expression that it checks, and the value that it expects.
Test = tuple[str, str, str]
LIMITS = {"pass": 25, "3 failures": 250, "50 failures": 200}


def rust(tests: list[Test]) -> dict[str, str]:
    shop = 'pub fn total(n: i64) -> i64 { n * 7 }\npub fn rate() -> i64 { panic!("rate table missing") }\n'
    cases = "".join(f"#[test]\nfn {name}() {{\n    assert_eq!({got}, {want});\n}}\n" for name, got, want in tests)
    return {
        "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n[lib]\ndoctest = false\n',
        "src/lib.rs": shop + cases,
    }


def python(header: str, case: str) -> Callable[[list[Test]], dict[str, str]]:
    shop = "def total(n):\n    return n * 7\ndef rate():\n    raise LookupError('rate table missing')\n"
    return lambda tests: {"shop.py": shop, "test_cart.py": header + "".join(case.format(*test) for test in tests)}


def go(tests: list[Test]) -> dict[str, str]:
    shop = """package shop
import "testing"
func total(n int) int { return n * 7 }
func rate() int { return -1 }
func check(t *testing.T, got, want int) {
    t.Helper()
    if got < 0 { t.Fatal("rate table missing") } else if got != want { t.Errorf("got %d, want %d", got, want) }
}
"""
    cases = "".join(f"func Test_{name}(t *testing.T) {{ check(t, {got}, {want}) }}\n" for name, got, want in tests)
    return {"go.mod": "module example.com/shop\ngo 1.22\n", "cart_test.go": shop + cases}


def javascript(script: str, header: str, check: str) -> Callable[[list[Test]], dict[str, str]]:
    shop = "const total = (n) => n * 7;\nfunction rate() {\n  throw new Error('rate table missing');\n}\n"
    case = "test('{0}', () => {{\n  " + check + ";\n}});\n"
    manifest = f'{{"scripts": {{"test": "{script}"}}}}'
    return lambda tests: {
        "package.json": manifest,
        "cart.test.js": header + shop + "".join(case.format(*test) for test in tests),
    }


@dataclass
class Runner:
    files: Callable[[list[Test]], dict[str, str]]
    quiet: str
    rtk: str


UNITTEST = "import unittest\nfrom shop import *\nclass Cart(unittest.TestCase):\n"
NODE = "const { test } = require('node:test'), assert = require('node:assert');\n"
RUNNERS = {
    "cargo": Runner(rust, "cargo test -q", "rtk cargo test"),
    "nextest": Runner(
        rust,
        "cargo nextest run --no-fail-fast --cargo-quiet --status-level fail --final-status-level none",
        "rtk cargo nextest run --no-fail-fast",
    ),
    "pytest": Runner(
        python("from shop import *\n", "def test_{0}():\n    assert {1} == {2}\n"),
        "pytest -q --tb=short --no-header",
        "rtk pytest",
    ),
    "unittest": Runner(
        python(UNITTEST, "    def test_{0}(self):\n        self.assertEqual({1}, {2})\n"),
        "python -m unittest -q -b",
        "rtk test python -m unittest",
    ),
    "go": Runner(go, "go test -count=1 ./...", "rtk go test -count=1 ./..."),
    "jest": Runner(javascript("jest", "", "expect({1}).toBe({2})"), "env AI_AGENT=1 jest", "rtk jest"),
    "vitest": Runner(
        javascript("vitest", "import { test, expect } from 'vitest';\n", "expect({1}).toBe({2})"),
        "env AI_AGENT=1 vitest run",
        "rtk vitest run",
    ),
    "node": Runner(
        javascript("node --test", NODE, "assert.strictEqual({1}, {2})"),
        "node --test --test-reporter=dot",
        "rtk test node --test",
    ),
}


def scenario(name: str) -> list[Test]:
    failing = {
        "pass": [],
        "3 failures": [(f"bad_{n}", f"total({1001 + n})", str(7001 + n)) for n in range(3)],
        "50 failures": [(f"rate_{n}", "rate()", "3") for n in range(50)],
    }[name]
    return [(f"ok_{n}", f"total({n})", str(n * 7)) for n in range(210 - len(failing))] + failing


def write(project: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)


def measure_tokens(bench: Bench) -> None:
    live = bench.install("runners")
    env = {
        "PATH": f"{live}/venv/bin:{live}/conda/bin:{live}/node_modules/.bin:{bench.env['PATH']}",
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
        "GOCACHE": str(live / "go-cache"),
    }
    for case, limit in LIMITS.items():
        worst = 0
        for name, runner in RUNNERS.items():
            project = bench.scratch / f"{name}-{case.replace(' ', '-')}"
            write(project, runner.files(scenario(case)))
            (project / "node_modules").symlink_to(live / "node_modules")
            # Ours goes first, so that no peer is charged for the lines of a build.
            ours = Call(["quiet-test", "--runner", name], project, env, codes=[int(case != "pass")])
            peers = [Call(line.split(), project, env, codes=[0, 1, 100, 101]) for line in (runner.quiet, runner.rtk)]
            counts = [tokens(bench.output(call).encode()) for call in [ours, *peers]]
            bench.figure(f"Tokens, {name}, {case} (quiet-test / quiet mode / rtk)", " / ".join(map(str, counts)))
            if name == "pytest" and case != "pass":
                tools = {"quiet-test": ours, runner.quiet: peers[0], "rtk": peers[1]}
                bench.compare(f"pytest, {case}", tools, runs=3)
            worst = max(worst, counts[0])
        bench.target(f"{case}, the most of any runner", worst, limit, "tokens")


def scripted(bench: Bench, files: int, flood_mb: int = 0) -> tuple[Call, Call]:
    """quiet-test and the bare runner, in a repository with that many files."""
    project = bench.scratch / f"scripted-{files}-{flood_mb}"
    flood = f"yes '{'row data ' * 111}' | head -c {flood_mb}000000\n" if flood_mb else ""
    event = '{{"event":"{}","file":"test_cart.py","name":"test_{}"}}\n'
    events = "".join(event.format(kind, n) for n in range(210) for kind in ("start", "pass")) + '{"event":"end"}\n'
    runner = f'#!/bin/sh\n{flood}cat events >> "$PYTHONPATH/events.jsonl"\n'
    write(project, {f"shop/part_{n // 100}/file_{n}.py": f"N = {n}\n" for n in range(files)})
    write(project, {"pytest.ini": "", "events": events, ".venv/bin/python": runner})
    # Files as new as the index would be read again by every git command.
    old = "find . -type f -exec touch -t 202001010000 {} +"
    # Git would start packing so many objects in the background.
    commit = "git init -q; git add .; git -c gc.auto=0 -c maintenance.auto=false commit -qm first"
    bench.sh(f"chmod +x .venv/bin/python; {old}; {commit}; echo '# edited' >>shop/part_0/file_0.py", project)
    return Call(["quiet-test"], project), Call([project / ".venv/bin/python"], project, {"PYTHONPATH": str(bench.home)})


def run(bench: Bench) -> None:
    measure_tokens(bench)
    for files in (2_000, 20_000):
        ours, bare = scripted(bench, files)
        tools = {"quiet-test": ours, "the runner": bare, "git status": Call(["git", "status"], ours.cwd)}
        whole, runner, status = bench.compare(f"A pass among {files:,} files", tools, runs=31).values()
        if "a full pass covers" not in bench.output(Call(["quiet-test", "check"], ours.cwd)):
            raise RuntimeError("quiet-test left no receipt")
        added = (whole.wall_ms - runner.wall_ms) / status.wall_ms
        bench.target(f"Time added among {files:,} files, against `git status`", added, 3, "x")
    for flood_mb in (200, 2000):
        ours, _ = scripted(bench, 210, flood_mb)
        bench.target(f"Memory for {flood_mb} MB of output", bench.own_memory_mb(ours), 30, "MB")
        log = next((ours.cwd / ".curbs/tests").glob("*.log"))
        bench.figure(f"Log of {flood_mb} MB of output", f"{log.stat().st_size / 1e6:.1f} MB")
