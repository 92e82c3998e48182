"""Each hook is started afresh with one Claude Code event on stdin, as the agents start it, and its answer is checked.

The commands are a harmless one, a denied one, a commit with a here-document, and scripts of 10 and 100 commands.
Undo is off, and cc-safety-net runs with its default settings.
"""

import json

from harness import Bench, Call

MESSAGE = "Don't retry (it's slow)\n\n" + "The cache made git push --force look needed.\n" * 10
SCRIPT = 'cd src && grep -rn "TODO {n}" . | head -5 > /tmp/todo{n}; git log -{n} --oneline; rm -f out/{n}.o; cd ..\n'
# The command, and whether it must be denied.
USUAL = {
    "harmless command": ("git status --short && cargo test 2>&1 | tail -20", False),
    "denied command": ("git add -A && git push origin main --force", True),
    "commit with a here-document": (f"git commit -m \"$(cat <<'EOF'\n{MESSAGE}EOF\n)\"", False),
    "script of 10 commands": ("".join(SCRIPT.format(n=n) for n in range(1, 3)).rsplit("; rm", 1)[0], False),
}
LARGE = {"script of 100 commands": ("".join(SCRIPT.format(n=n) for n in range(1, 18)).rsplit("; rm", 1)[0], False)}


def run(bench: Bench) -> None:
    peer = bench.install("bench-guard") / "node_modules/.bin/cc-safety-net"
    project = bench.home / "project"
    bench.sh("git init -q project && mkdir project/src", bench.home)
    event = bench.scratch / "event.json"
    hooks = {
        "curbs": Call(["curbs", "hook", "pre-tool"], project, stdin=event),
        "cc-safety-net": Call([peer, "hook", "--coding-cli"], project, stdin=event),
    }
    for case, (command, denied) in (USUAL | LARGE).items():
        call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}
        event.write_text(json.dumps({"session_id": "s", "cwd": str(project), "permission_mode": "default"} | call))
        for name, hook in hooks.items():
            if ('"deny"' in bench.output(hook)) != denied:
                raise RuntimeError(f"{name} answers wrongly for the {case}")
        ours, theirs = bench.compare(case, hooks, runs=21 if case in USUAL else 7).values()
        if case in USUAL:
            bench.target(f"{case}: times as fast as cc-safety-net", theirs.wall_ms / ours.wall_ms, 50, "x", True)
    # What it costs to start any program here bounds the ratios above.
    starts = {"an empty program": Call(["true"], project), "cc-safety-net": hooks["cc-safety-net"]}
    event.write_text(json.dumps({"cwd": str(project)} | call | {"tool_input": {"command": "ls"}}))
    empty, theirs = bench.compare("starting a program", starts).values()
    bench.figure("An empty program: times as fast as cc-safety-net", f"{theirs.wall_ms / empty.wall_ms:.0f} x")
