"""Both ways that redaction can err. Made-up secrets, drawn afresh 20 times for each row of the tests' two tables, are
written into files that `safe-git changes` then shows. The rules were tuned on these rows, so other code will do worse.

Then `safe-git log -p` is compared with git's on whole histories: the clones named in `CURBS_BENCH_REPOSITORIES`, separated
by colons. A hidden value counts as harmless unless it mixes letters and digits over 12 or more characters, or is among a few
passwords and keys that a model read and labelled as such. Examples and test fixtures of that look count as secrets.
"""

import base64
import json
import os
import random
import re
import string
import subprocess
from pathlib import Path

from harness import ROOT, Bench, Call

DRAWS = 20
TABLES = ["secrets.json", "more_secrets.json"]
# Starts of the credentials, in the histories measured so far, that the rule of length does not cover.
LABELLED_SECRETS = ("petclinic", "homestead", "rapunz3l", "AbCdEfGhIjKl", "_5#y2L", "1234abcd", "5678ef")
MASK = re.compile(r"\[redacted(?: #\d+)?\]")
LOG = ["log", "-p", "--no-merges", "--format=%x01"]


def made_up(blank: re.Match[str], chance: random.Random) -> str:
    if blank[1] == "pem":
        return base64.b64encode(b"-----BEGIN " + b"PRIVATE KEY-----\n" + chance.randbytes(300)).decode()
    alphabet = string.ascii_letters + string.digits if blank[1] == "alnum" else "0123456789abcdef"
    return "".join(chance.choices(alphabet, k=int(blank[2])))


def hidden_share(bench: Bench) -> None:
    rows = [row for table in TABLES for row in json.loads((ROOT / "tests/cli/redaction" / table).read_text())]
    project, chance, secrets = bench.home / "project", random.Random(1), []
    bench.sh("git init -q project", bench.home)
    for index, row in enumerate(rows * DRAWS):
        secrets.append(re.sub(r"\{(alnum|hex|pem)(\d*)\}", lambda blank: made_up(blank, chance), row["secret"]))
        path = project / str(index) / row["file"]
        path.parent.mkdir(parents=True)
        path.write_text(row["text"].replace("%s", secrets[-1]) + "\n")
    output = bench.output(Call(["safe-git", "changes", "--budget=0"], project))
    if output.count("\n== ? ") != len(secrets):
        raise RuntimeError("safe-git changes does not list every file")
    hidden = sum(secret[-10:] not in output for secret in secrets)
    bench.target(f"secrets hidden, of {len(rows)} ways to write one", 100 * hidden / len(secrets), 90, "%", True)


def hidden_values(line: str, original: str) -> tuple[str, ...]:
    """What the masks in a line stand for, in the commit's own text."""
    shape = "(.+?)".join(re.escape(part) for part in MASK.split(line))
    # Lines of a key all have one shape, and only base64 can be meant.
    if not MASK.sub("", line).strip("+- \t\r"):
        shape = shape.replace("(.+?)", r"([\w+/=]{20,})")
    found = re.search(f"^{shape}$", original, re.MULTILINE)
    return found.groups() if found else ("",)


def is_secret(value: str) -> bool:
    is_mixed = len(value) >= 12 and re.search(r"\d", value) and re.search("[A-Za-z]", value)
    return bool(is_mixed) or value.startswith(LABELLED_SECRETS)


def history(bench: Bench, repository: Path) -> tuple[int, int, int]:
    """The commits, those that are altered, and those altered for a harmless value."""
    logs = []
    for program in (["git"], ["safe-git", "--budget=0"]):
        done = subprocess.run([*program, *LOG], cwd=repository, env=bench.env, capture_output=True, check=False)
        # safe-git exits 3 when it has altered a patch.
        if done.returncode not in (0, 3):
            raise RuntimeError(f"{program[0]} cannot read {repository}: {done.stderr[-500:]!r}")
        logs.append(("\n" + done.stdout.decode(errors="replace")).split("\n\x01\n")[1:])
    altered = harmless = 0
    for original, shown in zip(*logs, strict=True):
        lines = [line for line in shown.split("\n") if "[redacted" in line and line not in original]
        altered += bool(lines)
        harmless += any(not is_secret(value) for line in lines for value in hidden_values(line, original))
    return len(logs[0]), altered, harmless


def run(bench: Bench) -> None:
    hidden_share(bench)
    (bench.home / ".config/curbs").mkdir(parents=True)
    (bench.home / ".config/curbs/policy.toml").write_text("git.timeout_seconds = 600\n")
    all_commits = all_harmless = 0
    for path in filter(None, os.environ.get("CURBS_BENCH_REPOSITORIES", "").split(":")):
        commits, altered, harmless = history(bench, Path(path))
        bench.figure(Path(path).name, f"{commits:,} commits, {altered} altered, {harmless} for a harmless value")
        all_commits, all_harmless = all_commits + commits, all_harmless + harmless
    if all_commits:
        bench.target("commits in 1,000 altered for a harmless value", 1000 * all_harmless / all_commits, 1)
    else:
        bench.figure("commits altered for a harmless value", "not measured: `CURBS_BENCH_REPOSITORIES` is not set")
