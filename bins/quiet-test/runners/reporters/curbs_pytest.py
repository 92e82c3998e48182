"""Reports a pytest run to quiet-test."""

from __future__ import annotations

import re
from os.path import join, normpath
from typing import Any

from curbs_events import emit, ends

USAGE_ERROR = 4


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


class Reporter:
    def __init__(self, root: str) -> None:
        self.root = root
        self.planned = 0
        self.finished = 0
        self.outcomes: dict[str, str] = {}
        self.retried: set[str] = set()

    def tell(self, event: str, node: str, **fields: str) -> None:
        path, _, name = node.partition("::")
        emit(event, file=path and normpath(join(self.root, path)), name=name, **fields)

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self.tell("error", report.nodeid, text=explain(report.longrepr))
        elif report.skipped:
            self.tell("skip", report.nodeid)

    def pytest_deselected(self, items: list[Any]) -> None:
        for _ in items:
            emit("deselect")

    def pytest_collection_finish(self, session: Any) -> None:
        self.planned = len(session.items)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.tell("start", nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        node = report.nodeid
        if report.outcome == "rerun":
            self.retried.add(node)
        elif report.failed:
            again = self.outcomes.get(node) == "fail"
            self.finished += not again
            self.outcomes[node] = "fail"
            output = ends(report.capstdout) + ends(report.capstderr) + ends(report.caplog)
            path, line, _ = report.location
            definition = "" if line is None else f'  File "{join(self.root, path)}", line {line + 1}'
            self.tell("fail_again" if again else "fail", node, text=explain(report.longrepr, definition), output=output)
        elif report.skipped and not hasattr(report, "context"):  # A subtest has a context.
            self.outcomes.setdefault(node, "skip")
        if report.when == "teardown" and report.outcome != "rerun":
            outcome = self.outcomes.pop(node, "flaky" if node in self.retried else "pass")
            if outcome != "fail":
                self.finished += 1
                self.tell(outcome, node)

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        emit("unfinished", text=f"the run was ended: {str(excinfo.value) or excinfo.typename}")

    def pytest_internalerror(self, excrepr: Any) -> None:
        emit("error", name="internal error", text=explain(excrepr))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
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


def pytest_configure(config: Any) -> None:
    if not hasattr(config, "workerinput"):
        reporter = Reporter(str(config.rootpath))
        config.pluginmanager.register(reporter)
        if hasattr(config.hook, "pytest_xdist_node_collection_finished"):
            config.pluginmanager.register(Workers(reporter))
