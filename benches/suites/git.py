"""safe-git runs beside git and rtk, with one file edited, in three repositories. Two are generated, each with 400 tags:
300 files with 8,000 commits, and ten times both. The third is a clone of the real one that
`CURBS_BENCH_TAGGED_REPOSITORY` names. Memory for 50,000 edited files is that of the largest process, git's included.
The one-call answers are compared, in tokens, with a fixed list of the git calls that each replaces.
"""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Call

TOOLS = {"safe-git": ["safe-git"], "git": ["git"], "rtk": ["rtk", "git"]}
AGAINST_RTK = ["status", "log -20", "diff"]
WITH_PATCHES = ["show", "log -p -20", "diff HEAD~20"]
TAGS = 400
FEWEST_REAL_TAGS = 200
SLOW = ["rev-list --count HEAD", "log -50 -- src/0/f0.py", "blame src/0/f0.py"]
FILE = "billing.py"


def module(number: int, version: int) -> str:
    steps = "".join(f"def step_{number}_{n}(order):\n    return order.total * {n}\n\n\n" for n in range(5))
    return f"{steps}VERSION = {version}\n"


def history(files: int, commits: int) -> Iterator[str]:
    """A fast-import stream: one commit adds the files, and each later one edits one. Some are tagged."""
    for commit in range(commits):
        yield f"commit refs/heads/main\ncommitter Tester <t@example.invalid> {1_600_000_000 + commit * 600} +0000\n"
        yield f"data <<END\nRaise the version to {commit}\n\nCallers compare it.\nEND\n"
        for number in range(files) if commit == 0 else [commit % files]:
            text = module(number, commit)
            yield f"M 100644 inline src/{number % 50}/f{number}.py\ndata {len(text)}\n{text}\n"
        if (commit + 1) % max(commits // TAGS, 1) == 0:
            yield f"tag v{commit}\nfrom refs/heads/main\ntagger Tester <t@example.invalid> 1600000000 +0000\ndata 0\n"


def generate(bench: Bench, files: int, commits: int) -> Path:
    repo = bench.home / f"repo-{commits}"
    bench.sh(f"git init -q {repo}", bench.home)
    stream = "".join(history(files, commits)).encode()
    subprocess.run(["git", "fast-import", "--quiet"], input=stream, cwd=repo, env=bench.env, check=True)
    bench.sh("git pack-refs --all; git reset -q --hard", repo)
    return repo


def clone_real(bench: Bench) -> Path | None:
    source = os.environ.get("CURBS_BENCH_TAGGED_REPOSITORY")
    if not source:
        bench.figure("A real repository", "not measured: `CURBS_BENCH_TAGGED_REPOSITORY` is not set")
        return None
    repo = bench.home / "real"
    subprocess.run(["git", "clone", "-q", source, repo], env=bench.env, check=True)
    listings = ["tag", "ls-files", "rev-list HEAD"]
    tags, files, commits = (bench.sh(f"git {listing}", repo).count("\n") for listing in listings)
    if tags < FEWEST_REAL_TAGS:
        raise RuntimeError(f"{source} has {tags} tags, and the benchmark needs {FEWEST_REAL_TAGS}")
    head = bench.sh("git rev-parse --short HEAD", repo).strip()
    sizes = f"{tags:,} tags, {files:,} files, {commits:,} commits"
    bench.figure("The real repository", f"{Path(source).name} at {head}: {sizes}")
    return repo


def calls(command: str, repo: Path) -> dict[str, Call]:
    return {name: Call([*program, *command.split()], repo) for name, program in TOOLS.items()}


def speed(bench: Bench) -> None:
    usual, large, real = generate(bench, 300, 8_000), generate(bench, 3_000, 80_000), clone_real(bench)
    repos = ({"real": real} if real else {}) | {"300 files": usual, "3,000 files": large}
    for name, repo in repos.items():
        # The pause keeps the files from being as new as the index, which makes git read them all.
        bench.sh("sleep 1; git status >/dev/null; echo '# edited' >>\"$(git ls-files | tail -1)\"", repo)
        for command in AGAINST_RTK:
            ours, _, rtk = bench.compare(f"{command}, {name}", calls(command, repo), runs=41).values()
            bench.target(f"`{command}`, {name}: time against rtk's", ours.wall_ms / rtk.wall_ms, 0.5, "x")
    for command in WITH_PATCHES:
        bench.compare(f"{command}, {next(iter(repos))}", calls(command, real or usual), runs=11)
    for command in SLOW:
        tools = {name: call for name, call in calls(command, large).items() if name != "rtk"}
        ours, git = bench.compare(f"{command}, 80,000 commits", tools, runs=3).values()
        bench.target(f"`{command}`: time against git's", ours.wall_ms / git.wall_ms, 1.15, "x")
    endless = Call(["safe-git", "log", "-p"], large)
    stopped = bench.compare("log -p, 80,000 commits", {"safe-git": endless}, runs=5)["safe-git"]
    bench.target("`log -p` over 80,000 commits: output", stopped.bytes, 17_000, "bytes")
    bench.target("`log -p` over 80,000 commits: own memory", bench.own_memory_mb(endless), 30, "MB")


def many_changes(bench: Bench) -> None:
    repo = generate(bench, 50_000, 1)
    for file in repo.glob("src/*/*.py"):
        with file.open("a") as text:
            text.write("# edited\n")
    tools = {"safe-git": Call(["safe-git", "changes", "--json"], repo)}
    ours = bench.compare("changes --json, 50,000 edited files", tools, runs=1)["safe-git"]
    bench.target("`changes --json` on 50,000 edited files: memory", ours.memory_mb, 60, "MB")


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
    many_changes(bench)
    answers(bench)
