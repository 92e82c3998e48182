"""Discovers and runs unittest's tests, and reports to quiet-test through the file of events beside this one."""

from __future__ import annotations

import json
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any, TextIO

HERE = os.path.dirname(os.path.abspath(__file__))
KEPT = 12000


def ends(text: str) -> str:
    """Both ends of a long text, cut between words."""
    if len(text) > 2 * KEPT:
        head, tail = text[:KEPT].rsplit(None, 1)[:-1], text[-KEPT:].split(None, 1)[1:]
        text = "\n".join([*head, f"[about {len(text) - 2 * KEPT} characters not kept]", *tail])
    return text.encode(errors="replace").decode()


def failed_to_load(test: Any) -> bool:
    return type(test).__name__ == "_FailedTest"


class Result(unittest.TextTestResult):
    events: TextIO
    failed: str | None = None

    def emit(self, event: str, test: Any = None, text: str = "") -> None:
        name = None if test is None else ends(test._testMethodName if failed_to_load(test) else test.id())
        self.events.write(json.dumps({"event": event, "name": name, "text": ends(text)}) + "\n")

    def fail(self, test: Any, text: str) -> None:
        self.emit("fail_again" if self.failed == test.id() else "fail", test, text)
        self.failed = test.id()

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        self.emit("start", test)

    def stopTest(self, test: Any) -> None:
        super().stopTest(test)
        self.emit("leave", test)

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self.emit("pass", test)

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        self.emit("skip", test)

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        self.emit("skip", test)

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        self.fail(test, "passed, but is marked as an expected failure")

    def addFailure(self, test: Any, err: Any) -> None:
        super().addFailure(test, err)
        self.fail(test, self.failures[-1][1])

    def addError(self, test: Any, err: Any) -> None:
        super().addError(test, err)
        if failed_to_load(test):
            self.emit("error", test, str(err[1]).partition("\n")[2])
        else:
            self.fail(test, self.errors[-1][1])

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        super().addSubTest(test, subtest, err)
        if err:
            recorded = self.failures if issubclass(err[0], test.failureException) else self.errors
            self.fail(test, f"{subtest.id()[len(test.id()) :].strip()}\n{recorded[-1][1]}")


def discover(paths: list[str]) -> unittest.TestSuite:
    """What `python -m unittest` finds, and the tests in a folder that is no package."""
    patterns = {"test*.py"} | {name for name in map(os.path.basename, paths) if name.endswith("_test.py")}
    loose = [name for name in ("tests", "test") if os.path.isdir(name) and not os.path.exists(f"{name}/__init__.py")]
    return unittest.TestSuite(
        unittest.TestLoader().discover(start, pattern, start) for start in [".", *loose] for pattern in sorted(patterns)
    )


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
    with open(os.path.join(HERE, "events.jsonl"), "a", buffering=1) as Result.events:
        suite = discover([pick.get("path", "") for pick in picks])
        if picks:
            suite = unittest.TestSuite(test for test in flatten(suite) if any(is_picked(test, pick) for pick in picks))
        if part:
            suite = unittest.TestSuite(test for test in flatten(suite) if part in test.id() or failed_to_load(test))
        runner: Any = unittest.TextTestRunner
        result = runner(verbosity=2, failfast=request["fail_fast"], resultclass=Result).run(suite)
        if result.shouldStop:
            result.emit("unfinished", text="a test stopped the run")
        result.emit("end")
    return bool(result.wasSuccessful())


if __name__ == "__main__":
    sys.exit(not main())
