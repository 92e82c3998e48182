"""Draws docs/benchmarks.svg: tokens and CPU time for the first cases of each suite that have a peer."""

from collections.abc import Iterator, Mapping
from html import escape
from itertools import islice
from typing import Any

from page import TITLES, number

CASES_PER_SUITE = 2
ROW, BAR, WIDTH = 18, 250, 950
COLUMNS = {"tokens": ("Tokens", 250), "cpu_ms": ("CPU ms", 600)}
OURS, PEER = "#0969da", "#afb8c1"


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def is_comparable(tools: Mapping[str, Any]) -> bool:
    """An output too long to count would be drawn as the shortest."""
    return len(tools) > 1 and all(measure["tokens"] is not None for measure in tools.values())


def cases(results: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for name, result in results.items():
        compared = ((case, tools) for case, tools in result["cases"].items() if is_comparable(tools))
        for case, tools in islice(compared, CASES_PER_SUITE):
            yield f"{TITLES[name]}: {case}", tools


def render(results: Mapping[str, Any]) -> str:
    bold = 'font-weight="bold"'
    shapes = [text(x, 22, f"{title} (shorter is better; each case has its own scale)") for title, x in COLUMNS.values()]
    y = 30
    for title, tools in cases(results):
        y += ROW + 6
        shapes.append(text(12, y, title, bold))
        for index, (tool, measure) in enumerate(tools.items()):
            y += ROW
            shapes.append(text(24, y, tool))
            for key, (_, x) in COLUMNS.items():
                longest = max(other[key] for other in tools.values())
                length = BAR * measure[key] / (longest or 1)
                colour = PEER if index else OURS
                shapes.append(f'<rect x="{x}" y="{y - 11}" width="{max(length, 1):.1f}" height="13" fill="{colour}"/>')
                shapes.append(text(x + length + 6, y, number(measure[key])))
    frame = (
        f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + ROW}" font-family="sans-serif" font-size="12"'
    )
    return "\n".join([f"<svg {frame}>", '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"])
