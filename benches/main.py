"""Runs benchmark suites and prints their figures. With --write, the docs get them too."""

import argparse
import importlib
import json
import os
import platform
import re
import tempfile
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

import chart
import page
from harness import ROOT, Bench

RESULTS = ROOT / "benches/results.json"
# In the order of the docs. `install` builds from cold, which takes about as long as all the rest.
SUITES = ["git", "gh", "tests", "lint", "ci", "aws", "secrets", "guard", "undo", "skill", "brief", "suggest", "install"]


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}, Linux"


def measure(name: str) -> dict[str, Any]:
    suite = importlib.import_module(f"suites.{name}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch).resolve())
        suite.run(bench)
    return {
        "method": " ".join((suite.__doc__ or "").split()),
        "date": date.today().isoformat(),
        "machine": machine(),
        "cases": {case: {tool: asdict(m) for tool, m in tools.items()} for case, tools in bench.cases.items()},
        "targets": [asdict(target) | {"met": target.met} for target in bench.targets],
        "figures": bench.figures,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; all by default")
    parser.add_argument("--write", action="store_true", help="rewrite docs/benchmarks.md and docs/benchmarks.svg")
    args = parser.parse_args()
    for name in args.suites or SUITES:
        result = measure(name)
        print(page.section(name, result), page.targets_table(page.targets({name: result})), sep="\n", flush=True)
        if args.write:
            known = (json.loads(RESULTS.read_text()) if RESULTS.exists() else {}) | {name: result}
            results = {suite: known[suite] for suite in SUITES if suite in known}
            rounded = json.loads(json.dumps(results), parse_float=lambda text: round(float(text), 4))
            RESULTS.write_text(json.dumps(rounded, indent=1) + "\n")
            (ROOT / "docs/benchmarks.md").write_text(page.render(results))
            (ROOT / "docs/benchmarks.svg").write_text(chart.render(results))


if __name__ == "__main__":
    main()
