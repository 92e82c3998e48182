"""Appends events for quiet-test to the file beside this one, at once, so that a crash loses none."""

from __future__ import annotations

import atexit
import contextlib
import glob
import os
import re
import sys
import time
from json import dumps, load
from os import getpid
from types import ModuleType

HERE = os.path.dirname(os.path.abspath(__file__))
KEPT = 12000
# A test may replace `open`, `json.dumps` or the file system, so all that `emit` needs is taken now.
EVENTS = open(os.path.join(HERE, "events.jsonl"), "a", buffering=1)  # noqa: SIM115
REPORTING_PROCESS = getpid()
with open(os.path.join(HERE, "request.json"), encoding="utf-8") as request_file:
    REQUEST = load(request_file)


def ends(text: str) -> str:
    """Both ends of a long text, cut between words."""
    if len(text) > 2 * KEPT:
        head, tail = text[:KEPT].rsplit(None, 1)[:-1], text[-KEPT:].split(None, 1)[1:]
        text = "\n".join([*head, f"[about {len(text) - 2 * KEPT} characters not kept]", *tail])
    return text.encode(errors="replace").decode()


def emit(event: str, **fields: str) -> None:
    # A child that a test forks may run on through the rest of the suite.
    if getpid() == REPORTING_PROCESS:
        EVENTS.write(dumps({"event": event, **{key: ends(text) for key, text in fields.items() if text}}) + "\n")


def name_pattern(name: str) -> str:
    """A regular expression for a saved name, in which a part may have been redacted."""
    return ".*".join(re.escape(part) for part in name.split(REQUEST["wildcard"]))


def forget_recent_bytecode(project: str, since: float) -> None:
    """Python trusts bytecode while its source keeps its size and its second of modification.

    A source that was saved just before this run can still change within that second.
    """
    for module in list(sys.modules.values()):
        source = vars(module).get("__file__") if type(module) is ModuleType else None
        if isinstance(source, str) and source.startswith(project) and "site-packages" not in source:
            with contextlib.suppress(OSError):
                if os.stat(source).st_mtime > since:
                    folder, name = os.path.split(glob.escape(source))
                    for cached in glob.glob(f"{folder}/__pycache__/{name[: -len('.py')]}.*.pyc"):
                        os.remove(cached)


atexit.register(EVENTS.close)
atexit.register(forget_recent_bytecode, os.getcwd(), time.time() - 2)
