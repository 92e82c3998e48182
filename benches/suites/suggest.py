"""Runs `curbs suggest` on generated transcripts of 100 MB and 1 GB, half from each agent.

One call in ten is a command never seen before, and outputs run from 200 bytes to 30 KB.
The peer is jq, which only extracts the commands and sizes from the same files, at the smaller size.
"""

import json
import re
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from harness import Bench, Call

COMMANDS = ["git status", "git log --oneline -20", "cargo test 2>&1 | tail -40", "make build", "safe-git diff"]
OUTPUTS = [json.dumps("a line of output ...\n" * lines) for lines in (10, 10, 30, 30, 60, 100, 1500)]
SESSION_BYTES = 25_000_000
NOW = datetime.now(UTC).isoformat()
JQ = (
    "(.message.content[]? | [.input.command, (.content | length)]),"
    "(.payload.item? // empty | [.command[2], (.aggregated_output | length)])"
)


def claude_call(project: Path, name: str, command: str, output: str) -> str:
    head = f'{{"timestamp":"{NOW}","cwd":"{project}","uuid":"{name}","message":{{"content":[{{"type":'
    return (
        f'{head}"tool_use","id":"{name}","name":"Bash","input":{{"command":"{command}"}}}}]}}}}\n'
        f'{head}"tool_result","tool_use_id":"{name}","content":{output}}}]}}}}\n'
    )


def codex_call(_project: Path, name: str, command: str, output: str) -> str:
    item = f'"type":"CommandExecution","id":"{name}","command":["bash","-lc","{command}"],"aggregated_output":{output}'
    return f'{{"timestamp":"{NOW}","type":"event_msg","payload":{{"type":"item_completed","item":{{{item}}}}}}}\n'


def write_session(path: Path, project: Path, lines: Callable[[Path, str, str, str], str]) -> int:
    """Writes one transcript, and gives the number of calls in it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    calls = 0
    with path.open("w") as file:
        size = file.write(json.dumps({"type": "session_meta", "payload": {"cwd": str(project)}}) + "\n")
        while size < SESSION_BYTES:
            name = f"{path.stem}-{calls}"
            command = f"./tool-{name} --check" if calls % 10 == 0 else COMMANDS[calls % len(COMMANDS)]
            size += file.write(lines(project, name, command, OUTPUTS[calls % len(OUTPUTS)]))
            calls += 1
    return calls


def run(bench: Bench) -> None:
    project = (bench.home / "project").resolve()
    project.mkdir()
    claude = bench.home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project))
    codex = bench.home / ".codex/sessions"
    ours = Call(["curbs", "suggest"], project)
    jq = bench.install("bench-suggest") / "conda/bin/jq"
    calls = 0
    for case, sessions, runs in [("100 MB", range(2), 3), ("1 GB", range(2, 20), 1)]:
        for number in sessions:
            calls += write_session(claude / f"a{number}.jsonl", project, claude_call)
            calls += write_session(codex / f"rollout-{number}.jsonl", project, codex_call)
        tools = {"curbs suggest": ours}
        if case == "100 MB":
            tools["jq"] = Call([jq, "-c", JQ, *claude.iterdir(), *codex.iterdir()], project)
        measured = bench.compare(f"{case} of transcripts", tools, runs=runs)["curbs suggest"]
    if not bench.output(ours).startswith(f"{calls} commands"):
        raise RuntimeError(f"suggest did not count all {calls} calls")
    bench.target("suggest streams 1 GB of transcripts in under 100 MB of memory", measured.memory_mb, 100, "MB")
