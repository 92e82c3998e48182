"""Renders the benchmark's results as docs/benchmarks.md."""

from collections.abc import Iterable, Mapping
from typing import Any

TITLES = {
    "git": "safe-git",
    "gh": "safe-gh",
    "tests": "quiet-test",
    "lint": "quiet-lint",
    "ci": "fetch-ci",
    "aws": "safe-aws",
    "secrets": "Redaction",
    "guard": "The guard",
    "undo": "Undo",
    "skill": "The skill",
    "brief": "curbs brief",
    "suggest": "curbs suggest",
    "install": "Installing",
}

INTRODUCTION = """# Benchmarks

## Results

![Tokens and CPU time beside the peers](benchmarks.svg)

{met_count} of {count} targets are met. Each link leads to the method and the full figures.

{met}
## Missed targets

{missed}
## Method

`benches/run` measures everything here and writes this page; `benches/run NAME` repeats one suite.
The commands are those of [the build that ships](install.md#the-build-that-ships).
{where}

The tools of one case run in turn, on the same input, with a cleared environment and warm caches.
Times are medians. CPU time includes child processes. Memory is the peak of the largest process, by GNU time.
The cores are shared and their speed drifts between runs, so compare times only within a case.
Bytes and tokens (o200k) count stdout and stderr together; output over 1 MB is not tokenised.
Where a tool cuts its answer, the smaller count is not the same answer, so read each suite's method.
"""

Result = Mapping[str, Any]


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.3g}"


def table(heading: list[str], text_columns: int, rows: Iterable[list[str]]) -> str:
    rule = ["---" if index < text_columns else "--:" for index in range(len(heading))]
    lines = [heading, rule, *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def targets(results: Mapping[str, Result]) -> list[tuple[str, Result]]:
    """Every target, with the name of its suite."""
    return [(name, target) for name, result in results.items() for target in result["targets"]]


def target_row(name: str, target: Result) -> list[str]:
    measured, limit = (f"{number(target[key])} {target['unit']}".strip() for key in ("measured", "limit"))
    bound = "at least" if target["at_least"] else "at most"
    link = f"[{TITLES[name]}](#{TITLES[name].lower().replace(' ', '-')})"
    return [link, target["claim"], measured if target["met"] else f"**{measured}**", f"{bound} {limit}"]


def targets_table(rows: list[tuple[str, Result]]) -> str:
    if not rows:
        return "None.\n"
    return table(["Suite", "Figure", "Measured", "Target"], 2, (target_row(*row) for row in rows))


def section(name: str, result: Result) -> str:
    parts = [f"## {TITLES[name]}\n", result["method"] + "\n"]
    if result["figures"]:
        parts.append(table(["Figure", "Measured"], 2, map(list, result["figures"].items())))
    if result["cases"]:
        keys = ("wall_ms", "cpu_ms", "memory_mb", "bytes", "tokens")
        rows = (
            ["" if index else case, tool, *(number(measure[key]) for key in keys)]
            for case, tools in result["cases"].items()
            for index, (tool, measure) in enumerate(tools.items())
        )
        parts.append(table(["Case", "Tool", "Wall ms", "CPU ms", "Memory MB", "Bytes", "Tokens"], 2, rows))
    return "\n".join(parts)


def render(results: Mapping[str, Result]) -> str:
    places = sorted({f"{result['date']} on {result['machine']}" for result in results.values()})
    every = targets(results)
    met = [(name, target) for name, target in every if target["met"]]
    missed = [(name, target) for name, target in every if not target["met"]]
    introduction = INTRODUCTION.format(
        met_count=len(met),
        count=len(every),
        met=targets_table(met),
        missed=targets_table(missed),
        where=f"Measured {'; '.join(places)}.",
    )
    return "\n".join([introduction, *(section(name, result) for name, result in results.items())])
