"""Runs the named suites and prints their figures."""

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Bench

for name in sys.argv[1:]:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch).resolve())
        importlib.import_module(f"suites.{name}").run(bench)
    for case, tools in bench.cases.items():
        for tool, measure in tools.items():
            print(case, tool, measure, sep=" | ")
    for target in bench.targets:
        print("met " if target.met else "MISS", target)
    print(bench.figures)
