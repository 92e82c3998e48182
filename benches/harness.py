"""Measures commands side by side. A suite in suites/ gets a Bench and fills it."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIVE = (ROOT / ".live").resolve()
PLATFORM = subprocess.check_output([ROOT / ".ci/dist", "printenv", "CARGO_BUILD_TARGET"], text=True).strip()
# The commands that are measured. CURBS_BENCH_COMMANDS names a folder with another build of them.
COMMANDS = Path(os.environ.get("CURBS_BENCH_COMMANDS", ROOT / "target" / PLATFORM / "dist"))
COUNT_TOKENS = """
const { countTokens } = require("gpt-tokenizer/encoding/o200k_base");
console.log(countTokens(require("fs").readFileSync(0, "utf8"), { disallowedSpecial: new Set() }));
"""
# Counting is slow, and no agent reads this much.
MAX_COUNTED_BYTES = 1_000_000

Word = str | Path


@dataclass
class Call:
    """One command, and the exit codes that mean it did its job."""

    argv: Sequence[Word]
    cwd: Path
    env: Mapping[str, str] = field(default_factory=dict)
    stdin: Path | None = None
    codes: Sequence[int] = (0,)


@dataclass
class Measure:
    """Medians over the runs. CPU time includes children; memory is the largest process's peak."""

    wall_ms: float
    cpu_ms: float
    memory_mb: float
    bytes: int
    tokens: int | None


@dataclass
class Target:
    claim: str
    measured: float
    limit: float
    unit: str
    at_least: bool

    @property
    def met(self) -> bool:
        return self.measured >= self.limit if self.at_least else self.measured <= self.limit


class Bench:
    """A scratch home with a cleared environment, and the results of one suite."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.home = scratch / "home"
        self.home.mkdir()
        (self.home / ".gitconfig").write_text(
            "[user]\nname = Tester\nemail = tester@example.invalid\n[init]\ndefaultBranch = main\n"
        )
        self.env = {
            "PATH": f"{COMMANDS}:{LIVE}/bench/venv/bin:{os.environ['PATH']}",
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "XDG_STATE_HOME": str(self.home / ".local/state"),
            "CLAUDE_CONFIG_DIR": str(self.home / ".claude"),
            "CODEX_HOME": str(self.home / ".codex"),
            "CURBS_SYSTEM_ROOT": str(scratch / "system"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "RTK_TELEMETRY_DISABLED": "1",
        }
        self.cases: dict[str, dict[str, Measure]] = {}
        self.targets: list[Target] = []
        self.figures: dict[str, str] = {}

    def install(self, name: str) -> Path:
        """Installs tests/live/install/NAME.sh, and gives its folder."""
        subprocess.run([ROOT / "tests/live/install/run", name], check=True)
        return LIVE / name

    def sh(self, script: str, cwd: Path) -> str:
        """Runs a setup script."""
        return subprocess.check_output(["bash", "-ec", script], cwd=cwd, env=self.env, text=True)

    def compare(self, case: str, tools: Mapping[str, Call | Sequence[Call]], runs: int = 21) -> dict[str, Measure]:
        """Times the tools in turn, ours first. A list of calls counts as one answer."""
        steps = {name: [calls] if isinstance(calls, Call) else calls for name, calls in tools.items()}
        # The first round warms the caches, and gives output and memory.
        first = {name: [self._observe(call) for call in calls] for name, calls in steps.items()}
        times: dict[str, list[list[tuple[float, float]]]] = {name: [] for name in steps}
        for _ in range(runs):
            for name, calls in steps.items():
                times[name].append([self._time(call) for call in calls])
        self.cases[case] = {}
        for name, seen in first.items():
            output = b"".join(text for text, _ in seen)
            self.cases[case][name] = Measure(
                wall_ms=statistics.median(sum(wall for wall, _ in run) for run in times[name]),
                cpu_ms=statistics.median(sum(cpu for _, cpu in run) for run in times[name]),
                memory_mb=max(memory for _, memory in seen),
                bytes=len(output),
                tokens=tokens(output) if len(output) <= MAX_COUNTED_BYTES else None,
            )
        return self.cases[case]

    def output(self, call: Call) -> str:
        """What a call prints, stdout and stderr merged."""
        return self._observe(call)[0].decode(errors="replace")

    def own_memory_mb(self, call: Call) -> float:
        """The peak of the called process alone, without its children, sampled while it runs."""
        peak = 0
        with self._start(call, [], subprocess.DEVNULL) as process:
            while process.poll() is None:
                if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                    peak = int(found[1])
                time.sleep(0.0005)
        _check(call, process.returncode)
        return peak / 1024

    def target(self, claim: str, measured: float, limit: float, unit: str = "", at_least: bool = False) -> None:
        """Records a figure beside its target. A miss is reported as one."""
        self.targets.append(Target(claim, measured, limit, unit, at_least))

    def figure(self, name: str, value: str) -> None:
        """Records a figure that has no target."""
        self.figures[name] = value

    def _start(self, call: Call, prefix: Sequence[Word], output: int) -> subprocess.Popen[bytes]:
        with open(call.stdin or os.devnull, "rb") as stdin:
            env = self.env | dict(call.env)
            argv = [*prefix, *call.argv]
            return subprocess.Popen(argv, cwd=call.cwd, env=env, stdin=stdin, stdout=output, stderr=subprocess.STDOUT)

    def _observe(self, call: Call) -> tuple[bytes, float]:
        # GNU time, because a child of this process would start from this process's peak.
        with tempfile.NamedTemporaryFile("r") as usage:
            process = self._start(call, ["/usr/bin/time", "-q", "-f%M", "-o", usage.name], subprocess.PIPE)
            output = process.communicate()[0]
            _check(call, process.returncode, output)
            return output, int(usage.read()) / 1024

    def _time(self, call: Call) -> tuple[float, float]:
        started = time.perf_counter()
        with self._start(call, [], subprocess.PIPE) as process:
            while process.stdout and os.read(process.stdout.fileno(), 1 << 16):
                pass
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - started
        _check(call, os.waitstatus_to_exitcode(status))
        return elapsed * 1000, (usage.ru_utime + usage.ru_stime) * 1000


def _check(call: Call, code: int, output: bytes = b"") -> None:
    if code not in call.codes:
        raise RuntimeError(f"{list(call.argv)} exited {code}\n{output[-2000:].decode(errors='replace')}")


def tokens(text: bytes) -> int:
    """The o200k tokens in text."""
    return int(subprocess.check_output(["node", "-e", COUNT_TOKENS], input=text, cwd=LIVE / "bench"))
