"""Discovers and runs unittest's tests, and reports to quiet-test."""

from __future__ import annotations

import json
import os
import sys
import unittest
from collections.abc import Iterator
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any

from curbs_events import HERE, emit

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
        super().stopTest(test)
        self.tell("leave", test)

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self.tell("pass", test)

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        self.tell("skip", test)

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        self.tell("skip", test)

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


def is_picked(test: Any, pick: dict[str, str]) -> bool:
    name = pick.get("name", "").replace("::", ".")
    # A failed setUpClass is named "setUpClass (module.Class)".
    name = name.partition(" (")[2].rstrip(")") or name
    path = os.path.abspath(pick.get("path", "."))
    if failed_to_load(test):
        module = test._testMethodName
        return (
            name.startswith(module)
            or not name
            and (os.path.isdir(path) or path.endswith(module.replace(".", "/") + ".py"))
        )
    file = os.path.abspath(getattr(sys.modules.get(type(test).__module__), "__file__", None) or path)
    is_inside = "path" not in pick or f"{file}/".startswith(f"{path}/")
    return is_inside and (not name or f".{name}." in f".{test.id()}.")


def main() -> bool:
    with open(os.path.join(HERE, "request.json"), encoding="utf-8") as file:
        request = json.load(file)
    sys.path[0] = os.getcwd()
    picks, part = request["tests"], request["filter"]
    suite = discover()
    if picks:
        suite = unittest.TestSuite(test for test in flatten(suite) if any(is_picked(test, pick) for pick in picks))
    if part:
        suite = unittest.TestSuite(test for test in flatten(suite) if part in test.id() or failed_to_load(test))
    runner: Any = unittest.TextTestRunner
    result = runner(verbosity=2, failfast=request["fail_fast"], resultclass=Result).run(suite)
    if result.shouldStop:
        emit("unfinished", text="a test stopped the run")
    emit("end")
    return bool(result.wasSuccessful())


if __name__ == "__main__":
    sys.exit(not main())
