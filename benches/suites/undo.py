"""The hook is started afresh with one harmless command, in generated repositories of 5,000 and 50,000 files. With undo on
and the tree unchanged, it is compared with `git status` plus the hook with undo off. Then 1,000 one-line edits are made to
the smaller repository, each with a call of its own, and the growth of the store is measured in disk blocks.
"""

import fcntl
import json
import os
import subprocess
import time
from pathlib import Path

from harness import Bench, Call

# Fewer can be asked for, to try the suite on a debug build.
SIZES = [int(size) for size in os.environ.get("UNDO_BENCH_FILES", "5000,50000").split(",")]
EDITS = int(os.environ.get("UNDO_BENCH_EDITS", "1000"))


def name(number: int) -> str:
    return f"src/{number % 25}/{number % 250}/f{number}.py"


def generate(bench: Bench, files: int) -> Path:
    repo = bench.home / f"repo{files}"
    stream = ["commit refs/heads/main\ncommitter Tester <t@example.invalid> 1600000000 +0000\ndata 5\nfirst\n"]
    for number in range(files):
        text = "".join(f"def step_{number}_{n}(order):\n    return order.total * {n}\n\n\n" for n in range(25))
        stream.append(f"M 100644 inline {name(number)}\ndata {len(text)}\n{text}\n")
    bench.sh(f"git init -q {repo}", bench.home)
    subprocess.run(
        ["git", "fast-import", "--quiet"], input="".join(stream).encode(), cwd=repo, env=bench.env, check=True
    )
    # The pause keeps the files from being as new as the index, which makes git read them all.
    bench.sh("git reset -q --hard; git update-ref refs/remotes/origin/main HEAD; sleep 1; git status >/dev/null", repo)
    return repo


def hook(bench: Bench, repo: Path, undo: bool) -> Call:
    config = bench.scratch / f"config-{undo}"
    (config / "curbs").mkdir(parents=True, exist_ok=True)
    (config / "curbs/policy.toml").write_text(f"undo.enabled = {str(undo).lower()}\n")
    event = bench.scratch / f"{repo.name}.json"
    event.write_text(json.dumps({"cwd": str(repo), "tool_name": "Bash", "tool_input": {"command": "cargo test"}}))
    variables = {"XDG_CONFIG_HOME": str(config), "XDG_STATE_HOME": str(bench.scratch / f"state-{repo.name}")}
    return Call(["curbs", "hook", "pre-tool"], repo, env=variables, stdin=event)


def store_of(call: Call) -> Path:
    return next(Path(call.env["XDG_STATE_HOME"], "curbs/undo").iterdir())


def wait_for_background(call: Call) -> None:
    time.sleep(0.5)
    for lock in ["catch-up.lock", "upkeep.lock"]:
        with open(store_of(call) / lock, "a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)


def megabytes(call: Call) -> float:
    wait_for_background(call)
    return sum(path.stat().st_blocks for path in store_of(call).rglob("*")) * 512 / 1e6


def check_snapshots(call: Call, count: int, distinct: int) -> None:
    """The last calls must each have had a snapshot, or their time would mean nothing."""
    lines = (store_of(call) / "journal.jsonl").read_text().splitlines()[-count:]
    snapshots = {json.loads(line).get("snapshot") for line in lines}
    if None in snapshots or len(snapshots) != distinct:
        raise RuntimeError(f"{len(snapshots)} snapshots in the last {count} calls, and not {distinct}")


def edit(repo: Path, number: int) -> None:
    with open(repo / name(number), "a") as file:
        file.write(f"EDIT = {time.time_ns()}\n")


def run(bench: Bench) -> None:
    for files in SIZES:
        repo = generate(bench, files)
        with_undo, guard = hook(bench, repo, undo=True), hook(bench, repo, undo=False)
        started = time.perf_counter()
        bench.output(with_undo)
        first = time.perf_counter() - started
        bench.figure(f"first call, {files:,} files", f"{first:.1f} s; the store takes {megabytes(with_undo):.0f} MB")

        tools: dict[str, Call | list[Call]] = {
            "curbs with undo": with_undo,
            "git status, then the guard": [Call(["git", "status"], repo), guard],
        }
        ours, theirs = bench.compare(f"unchanged tree, {files:,} files", tools, runs=31).values()
        check_snapshots(with_undo, 31, distinct=1)
        claim = f"a call with {files:,} unchanged files, against `git status` plus the guard"
        bench.target(claim, ours.wall_ms / theirs.wall_ms, 1.5, "x")

        edits = EDITS if files == SIZES[0] else 10
        before, started = megabytes(with_undo), time.perf_counter()
        for number in range(edits):
            edit(repo, number * 7 % files)
            bench.output(with_undo)
        each = (time.perf_counter() - started) / edits
        check_snapshots(with_undo, edits, distinct=edits)
        bench.figure(f"a call after a one-line edit, {files:,} files", f"{each * 1000:.0f} ms")
        if files == SIZES[0]:
            bench.target(f"growth of the store over {edits:,} one-line edits", megabytes(with_undo) - before, 20, "MB")
        wait_for_background(with_undo)
