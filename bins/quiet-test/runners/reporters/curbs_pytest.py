"""Reports a pytest run to quiet-test."""

from __future__ import annotations

import re
from os import environ
from os.path import dirname, join, normpath
from typing import Any

from curbs_events import REQUEST, emit, ends, name_pattern

USAGE_ERROR = 4
NO_TESTS_COLLECTED = 5
TOX_ENVIRONMENT = environ.get("CURBS_TOX_ENVIRONMENT", "")


def explain(failure: Any, definition: str = "") -> str:
    """A failure's message, then its frames as a traceback has them or, with none, the test's definition."""
    if getattr(failure, "reprcrash", None):
        chain = [(trace, crash) for trace, crash, _ in getattr(failure, "chain", []) if crash]
        chain = chain or [(failure.reprtraceback, failure.reprcrash)]
        message = "\ncaused by ".join(crash.message for _, crash in reversed(chain))
        if "sub-exception" in message:
            message += "\n" + "\n".join(re.findall(r"\n {4,}\| (?!Traceback|Exception Group)(\S.*)", str(failure)))
        places: list[Any] = [getattr(entry, "reprfileloc", None) for entry in chain[-1][0].reprentries]
        places = [place for place in places if place] or [failure.reprcrash]
    elif hasattr(failure, "reprlocation_lines"):  # A doctest, whose lines start with the source around it.
        lines = [line for _, lines in failure.reprlocation_lines for line in lines]
        message = "\n".join(line for line in lines if not re.match(r"\d{3} (?! *>>>)", line))
        places = [place for place, _ in failure.reprlocation_lines]
    else:
        lines = str(failure).splitlines()
        said = [line[4:] for line in lines if line.startswith("E   ")]
        frames = [line for line in lines if re.match(r"\S+\.py:\d+: in ", line)]
        return "\n".join((said + frames if said else lines) + ([] if frames else [definition]))
    message = re.sub(r"\n *Use -v to get more diff", "", message)
    return "\n".join([ends(message), *(f'  File "{place.path}", line {place.lineno}' for place in places)])


def skip_reason(report: Any) -> str:
    said = report.longrepr[-1] if isinstance(report.longrepr, (tuple, list)) else ""
    return re.sub(r"^Skipped(: |$)(unconditional skip$)?", "", said)


def subtest_label(report: Any) -> str:
    """A subtest's message and parameters, as a line. Only a subtest has a context."""
    return report.head_line[len(report.location[2]) :].strip() + "\n" if hasattr(report, "context") else ""


def printed(report: Any) -> str:
    return ends(report.capstdout) + ends(report.capstderr) + ends(report.caplog)


class Reporter:
    def __init__(self, root: str) -> None:
        self.root = root
        self.planned = 0
        self.finished = 0
        self.outcomes: dict[str, str] = {}
        self.retried: set[str] = set()
        self.between_tries: set[str] = set()
        self.reasons: dict[str, str] = {}

    def tell(self, event: str, node: str, **fields: str) -> None:
        path, _, name = node.partition("::")
        emit(event, file=path and normpath(join(self.root, path)), name=name, project=TOX_ENVIRONMENT, **fields)

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self.tell("error", report.nodeid, text=explain(report.longrepr))
        elif report.skipped:
            self.tell("skip", report.nodeid, text=skip_reason(report))

    def pytest_deselected(self, items: list[Any]) -> None:
        for _ in items:
            emit("deselect")

    def pytest_collection_finish(self, session: Any) -> None:
        self.planned = len(session.items)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.tell("start", nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        node = report.nodeid
        if report.when == "setup":
            self.between_tries.discard(node)
        if report.outcome == "rerun":
            self.retried.add(node)
            self.between_tries.add(node)
            # A subtest's failure is reported at once, before it is known that the test will be tried again.
            if self.outcomes.pop(node, None) == "fail":
                self.finished -= 1
                self.tell("retry", node)
        elif report.when == "teardown" and node in self.between_tries:
            pass  # It belongs to the try that does not count.
        elif report.failed:
            self.fail(report)
        elif hasattr(report, "context"):
            pass  # A subtest that did not fail says nothing of its test.
        elif hasattr(report, "wasxfail") and not report.wasxfail.startswith("[NOTRUN]"):
            self.outcomes.setdefault(node, "unexpected_pass" if report.passed else "expected_failure")
            self.reasons[node] = report.wasxfail
        elif report.skipped:
            self.outcomes.setdefault(node, "skip")
            self.reasons[node] = getattr(report, "wasxfail", None) or skip_reason(report)
        if report.when == "teardown" and node not in self.between_tries:
            outcome = self.outcomes.pop(node, "flaky" if node in self.retried else "pass")
            if outcome != "fail":
                self.finished += 1
                output = printed(report) if REQUEST["show_output"] else ""
                self.tell(outcome, node, text=self.reasons.pop(node, ""), output=output)

    def fail(self, report: Any) -> None:
        node = report.nodeid
        again = self.outcomes.get(node) == "fail"
        if again and re.fullmatch(r"contains \d+ failed subtests?", str(report.longrepr)):
            return
        self.finished += not again
        self.outcomes[node] = "fail"
        path, line, _ = report.location
        definition = "" if line is None else f'  File "{join(self.root, path)}", line {line + 1}'
        text = subtest_label(report) + explain(report.longrepr, definition)
        self.tell("fail_again" if again else "fail", node, text=text, output=printed(report))

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        emit("unfinished", text=f"the run was ended: {str(excinfo.value) or excinfo.typename}")

    def pytest_internalerror(self, excrepr: Any) -> None:
        emit("error", name="internal error", text=explain(excrepr))

    def pytest_sessionfinish(self, session: Any, exitstatus: int) -> None:
        # One of tox's environments may have none of the picked tests.
        if TOX_ENVIRONMENT and exitstatus == NO_TESTS_COLLECTED:
            session.exitstatus = 0
        if self.finished < self.planned and exitstatus != USAGE_ERROR:
            emit("unfinished", text=f"{self.planned} tests collected, but {self.finished} ran")
        emit("end")


class Workers:
    """With xdist, only the workers collect."""

    def __init__(self, reporter: Reporter) -> None:
        self.reporter = reporter

    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self.reporter.planned = len(ids)


def pytest_cmdline_main(config: Any) -> None:
    # Each of these, in the project's addopts, would pass off some of the tests as all of them.
    for option in ("lf", "stepwise", "stepwise_skip", "setuponly", "setupplan"):
        setattr(config.option, option, False)
    if REQUEST["update_snapshots"]:
        # The options of syrupy, of pytest-snapshot and snapshottest, and of pytest-regressions.
        for option in ("update_snapshots", "snapshot_update", "regen_all"):
            setattr(config.option, option, True)


def pytest_collection_modifyitems(items: list[Any]) -> None:
    """Keeps the tests that the request names by their file or folder, their class, their function or in full."""
    picks = {
        (normpath(join(REQUEST["folder"], pick.get("path", ""))), pick.get("name", "")) for pick in REQUEST["tests"]
    }
    redacted = [(path, re.compile(name_pattern(name))) for path, name in picks if REQUEST["wildcard"] in name]

    def is_picked(item: Any) -> bool:
        path, name = str(getattr(item, "path", None) or item.fspath), item.nodeid.partition("::")[2]
        parts = name.partition("[")[0].split("::")
        names = [name, *("::".join(parts[:count]) for count in range(len(parts) + 1))]
        if any((path, each) in picks for each in names):
            return True
        if any(path == file and pattern.fullmatch(name) for file, pattern in redacted):
            return True
        while path != dirname(path) and (path, "") not in picks:
            path = dirname(path)
        return (path, "") in picks

    if picks:
        items[:] = filter(is_picked, items)


def pytest_configure(config: Any) -> None:
    if not hasattr(config, "workerinput"):
        reporter = Reporter(str(config.rootpath))
        config.pluginmanager.register(reporter)
        if hasattr(config.hook, "pytest_xdist_node_collection_finished"):
            config.pluginmanager.register(Workers(reporter))
