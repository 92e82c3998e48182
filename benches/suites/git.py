"""safe-git runs beside git and rtk in two generated repositories: 300 files with 8,000 commits, and ten times both.
The one-call answers are compared, in tokens, with a fixed list of the git calls that each replaces.
"""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Call

TOOLS = {"safe-git": ["safe-git"], "git": ["git"], "rtk": ["rtk", "git"]}
SMALL = ["status", "log -20", "diff", "show", "log --oneline -10", "show HEAD:src/0/f0.py", "rev-parse HEAD"]
AGAINST_RTK = {"status", "log -20", "diff"}
SLOW = ["rev-list --count HEAD", "log -50 -- src/0/f0.py", "blame src/0/f0.py"]
FILE = "billing.py"


def module(number: int, version: int) -> str:
    steps = "".join(f"def step_{number}_{n}(order):\n    return order.total * {n}\n\n\n" for n in range(5))
    return f"{steps}VERSION = {version}\n"


def history(files: int, commits: int) -> Iterator[str]:
    """A fast-import stream: one commit adds the files, and each later one edits one of them."""
    for commit in range(commits):
        yield f"commit refs/heads/main\ncommitter Tester <t@example.invalid> {1_600_000_000 + commit * 600} +0000\n"
        yield f"data <<END\nRaise the version to {commit}\n\nCallers compare it.\nEND\n"
        for number in range(files) if commit == 0 else [commit % files]:
            text = module(number, commit)
            yield f"M 100644 inline src/{number % 50}/f{number}.py\ndata {len(text)}\n{text}\n"


def generate(bench: Bench, files: int, commits: int) -> Path:
    repo = bench.home / f"repo-{commits}"
    bench.sh(f"git init -q {repo}", bench.home)
    stream = "".join(history(files, commits)).encode()
    subprocess.run(["git", "fast-import", "--quiet"], input=stream, cwd=repo, env=bench.env, check=True)
    # The pause keeps the files from being as new as the index, which makes git read them all.
    bench.sh("git reset -q --hard; sleep 1; git status >/dev/null; echo '# edited' >>src/1/f1.py", repo)
    return repo


def calls(command: str, repo: Path) -> dict[str, Call]:
    return {name: Call([*program, *command.split()], repo) for name, program in TOOLS.items()}


def speed(bench: Bench) -> None:
    usual, large = generate(bench, 300, 8_000), generate(bench, 3_000, 80_000)
    bench.compare("An empty program", {"true": Call(["true"], usual)}, runs=101)
    for command in SMALL:
        ours, git, rtk = bench.compare(command, calls(command, usual), runs=101).values()
        bench.target(f"`{command}`: time over git's", ours.wall_ms - git.wall_ms, 4, "ms")
        if command in AGAINST_RTK:
            bench.target(f"`{command}`: time against rtk's", ours.wall_ms / rtk.wall_ms, 0.6, "x")
    for command in sorted(AGAINST_RTK):
        bench.compare(f"{command}, ten times the size", calls(command, large), runs=11)
    for command in SLOW:
        ours, git, _ = bench.compare(f"{command}, 80,000 commits", calls(command, large), runs=7).values()
        bench.target(f"`{command}`: time against git's", ours.wall_ms / git.wall_ms, 1.15, "x")
    endless = Call(["safe-git", "log", "-p"], large)
    stopped = bench.compare("log -p, 80,000 commits", {"safe-git": endless}, runs=5)["safe-git"]
    bench.target("`log -p` over 80,000 commits: output", stopped.bytes, 17_000, "bytes")
    bench.target("`log -p` over 80,000 commits: own memory", bench.own_memory_mb(endless), 30, "MB")


def story(bench: Bench) -> Path:
    """A repository in mid-merge. Each commit edits one line that the tasks ask about, and three others."""
    repo = bench.home / "story"
    bench.sh(f"git init -q {repo}", bench.home)
    lines = [f"    total += order.items[{n}].price * rates.get(order.region, {n})\n" for n in range(120)]

    def commit(line: str, subject: str, others: range) -> None:
        lines[60] = f"    {line}\n"
        for number in others:
            lines[number] = lines[number].replace("price", "net_price")
        (repo / FILE).write_text("def bill(order, rates):\n" + "".join(lines))
        bench.sh(f"git add .; git commit -qm '{subject}' -m 'The bank drops about one call in fifty.'", repo)

    commit("retries = LEGACY_RETRIES", "Add billing", range(0))
    commit("retries = 3", "Retry three times", range(5, 50, 15))
    commit("max_retries = 3", "Rename variables", range(70, 115, 15))
    base = list(lines)
    bench.sh("git checkout -qb side", repo)
    commit("max_retries = 5", "Retry five times", range(10, 55, 15))
    bench.sh("git checkout -q main", repo)
    lines[:] = base
    commit("max_retries = settings.retries", "Make retries a setting", range(75, 120, 15))
    return repo


def answers(bench: Bench) -> None:
    repo = story(bench)

    def task(ours: str, *replaced: str) -> None:
        tools = {"safe-git": [Call(["safe-git", *ours.split()], repo)]}
        for peer in ["git", "rtk"]:
            tools[peer] = [Call([*TOOLS[peer], *command.split()], repo, codes=(0, 1)) for command in replaced]
        measured, git, _ = bench.compare(ours, tools, runs=3).values()
        assert measured.tokens and git.tokens
        bench.target(f"`{ours.split()[0]}`: tokens against the git calls", measured.tokens / git.tokens, 1 / 3, "x")

    task(f"why {FILE}:62", f"blame -L57,67 {FILE}", "show HEAD", f"log -L62,62:{FILE}")
    task("when LEGACY_RETRIES", "log -SLEGACY_RETRIES", "show HEAD~2", "grep LEGACY_RETRIES")
    bench.sh("! git merge -q side", repo)
    task("conflicts", "status", "diff", "log --merge", "show MERGE_HEAD")


def run(bench: Bench) -> None:
    speed(bench)
    answers(bench)
