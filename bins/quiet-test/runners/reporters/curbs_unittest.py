"""Discovers and runs unittest's tests, and reports to quiet-test."""

from __future__ import annotations

import os
import re
import sys
import unittest
from collections.abc import Iterator
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any

from curbs_events import REQUEST, emit, name_pattern

TEST_FOLDERS = ("tests", "test")
MATERIAL_FOLDERS = ("fixtures", "testdata", "data", "examples", "samples", "templates", "node_modules", "venv")


def failed_to_load(test: Any) -> bool:
    return type(test).__name__ == "_FailedTest"


class Result(unittest.TextTestResult):
    failed: str | None = None

    def tell(self, event: str, test: Any, text: str = "") -> None:
        emit(event, name=test._testMethodName if failed_to_load(test) else test.id(), text=text)

    def fail(self, test: Any, text: str) -> None:
        self.tell("fail_again" if self.failed == test.id() else "fail", test, text)
        self.failed = test.id()

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        self.tell("start", test)

    def stopTest(self, test: Any) -> None:
        if self.buffer:
            captured: Any = self
            output = captured._stdout_buffer.getvalue() + captured._stderr_buffer.getvalue()
            emit("output", name=test.id(), output=output)
            captured._mirrorOutput = False
        super().stopTest(test)
        self.tell("leave", test)

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self.tell("pass", test)

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        self.tell("skip", test, reason)

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        self.tell("expected_failure", test)

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        self.fail(test, "passed, but is marked as an expected failure")

    def addFailure(self, test: Any, err: Any) -> None:
        super().addFailure(test, err)
        self.fail(test, self.failures[-1][1])

    def addError(self, test: Any, err: Any) -> None:
        super().addError(test, err)
        if failed_to_load(test):
            self.tell("error", test, str(err[1]).partition("\n")[2])
        else:
            self.fail(test, self.errors[-1][1])

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        super().addSubTest(test, subtest, err)
        if err:
            recorded = self.failures if issubclass(err[0], test.failureException) else self.errors
            self.fail(test, f"{subtest.id()[len(test.id()) :].strip()}\n{recorded[-1][1]}")


def discover() -> unittest.TestSuite:
    """What `python -m unittest` finds, and the tests that it passes over in silence."""
    loose = [name for name in TEST_FOLDERS if os.path.isdir(name) and not os.path.exists(f"{name}/__init__.py")]
    found = [unittest.TestLoader().discover(start, top_level_dir=start) for start in [".", *loose]]
    return unittest.TestSuite(found + [load(path) for path in overlooked("", is_searched=True)])


def overlooked(folder: str, is_searched: bool) -> Iterator[str]:
    """Test files that are named `*_test.py`, or lie below the tests or sources in a folder that is no package."""
    for entry in sorted(os.scandir(folder or "."), key=lambda entry: entry.name):
        name, path = entry.name, folder + entry.name
        if entry.is_dir(follow_symlinks=False):
            is_open = path in TEST_FOLDERS or os.path.exists(f"{path}/__init__.py")
            is_tests = is_open or path.partition("/")[0] in (*TEST_FOLDERS, "src")
            is_project = any(os.path.exists(f"{path}/{file}") for file in ("pyproject.toml", "setup.py"))
            is_apart = is_project or name in MATERIAL_FOLDERS or name.startswith(".")
            if is_tests and not is_apart and not mentions(f"{path}/__init__.py", b"load_tests"):
                yield from overlooked(f"{path}/", is_searched and is_open)
        elif name.endswith(".py"):
            is_missed = not is_searched if name.startswith("test") else name.endswith("_test.py")
            # Importing a script of that name would run it.
            if is_missed and mentions(path, b"class ") and mentions(path, b"def test"):
                yield path


def mentions(path: str, text: bytes) -> bool:
    try:
        with open(path, "rb") as file:
            return text in file.read()
    except OSError:
        return False


def load(path: str) -> Any:
    name, loader = path[: -len(".py")].replace("/", "."), vars(unittest.loader)
    spec: Any = spec_from_file_location(name, os.path.abspath(path))
    sys.path.append(os.path.dirname(spec.origin))
    try:
        if name not in sys.modules:
            sys.modules[name] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])
    except unittest.SkipTest as reason:
        return loader["_make_skipped_test"](name, reason, unittest.TestSuite)
    except (Exception, SystemExit):  # noqa: BLE001
        return loader["_make_failed_import_test"](name, unittest.TestSuite)[0]
    return unittest.TestLoader().loadTestsFromModule(sys.modules[name])


def flatten(suite: Any) -> Iterator[Any]:
    for test in suite:
        yield from flatten(test) if isinstance(test, unittest.TestSuite) else [test]


class Picks:
    """The tests that were asked for, indexed so that many of them cost no more than a few."""

    def __init__(self, picks: list[dict[str, str]]) -> None:
        # The paths that were given with each name. The empty name stands for every test, and None for every path.
        self.paths: dict[str, set[str | None]] = {}
        for pick in picks:
            name = pick.get("name", "").replace("::", ".")
            # A failed setUpClass is named "setUpClass (module.Class)".
            name = name.partition(" (")[2].rstrip(")") or name
            self.paths.setdefault(name, set()).add(os.path.abspath(pick["path"]) if "path" in pick else None)
        self.redacted = [re.compile(name_pattern(name)) for name in self.paths if REQUEST["wildcard"] in name]

    def has(self, test: Any) -> bool:
        if failed_to_load(test):
            module = test._testMethodName
            file = module.replace(".", "/") + ".py"
            whole = (path or "." for path in self.paths.get("", ()))
            return any(name.startswith(module) for name in self.paths) or any(
                os.path.isdir(path) or path.endswith(file) for path in whole
            )
        file = os.path.abspath(getattr(sys.modules.get(type(test).__module__), "__file__", None) or ".")
        folders = file.split("/")
        around = {None, *("/".join(folders[:end]) for end in range(2, len(folders) + 1))}
        parts = test.id().split(".")
        names = {".".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end + 1)}
        return any(not around.isdisjoint(self.paths.get(name, ())) for name in names) or any(
            pattern.fullmatch(test.id()) for pattern in self.redacted
        )


def run() -> bool:
    suite = discover()
    if REQUEST["tests"]:
        suite = unittest.TestSuite(filter(Picks(REQUEST["tests"]).has, flatten(suite)))
    if parts := REQUEST["filters"]:
        tests = (test for test in flatten(suite) if any(part in test.id() for part in parts) or failed_to_load(test))
        suite = unittest.TestSuite(tests)
    runner: Any = unittest.TextTestRunner
    options = {"failfast": REQUEST["fail_fast"], "buffer": REQUEST["show_output"]}
    result = runner(verbosity=2, resultclass=Result, **options).run(suite)
    if result.shouldStop:
        emit("unfinished", text="a test stopped the run")
    return bool(result.wasSuccessful())


def run_with_coverage(folder: str) -> bool:
    try:
        coverage = import_module("coverage").Coverage(data_file=None, source=["."])
    except ImportError:
        emit("problem", text="--coverage needs the coverage package in the project's environment")
        return False
    coverage.start()
    passed = run()
    coverage.stop()
    coverage.lcov_report(outfile=os.path.join(folder, "lcov.info"), ignore_errors=True)
    return passed


def main() -> bool:
    sys.path[0] = os.getcwd()
    passed = run_with_coverage(REQUEST["coverage"]) if REQUEST["coverage"] else run()
    emit("end")
    return passed


if __name__ == "__main__":
    sys.exit(not main())
