"""`cargo install --locked --path .` with two jobs, into an empty target folder, with the crates already downloaded.
Memory is the peak of all the build's processes together, sampled four times a second."""

import re
import subprocess
import time
from pathlib import Path

from harness import ROOT, Bench


def session_memory_mb(session: int) -> float:
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if int((process / "stat").read_text().rpartition(")")[2].split()[3]) == session:
                resident = re.search(r"VmRSS:\s*(\d+)", (process / "status").read_text())
                total += int(resident[1]) if resident else 0
        except OSError:
            continue  # It ended while we looked.
    return total / 1024


def run(bench: Bench) -> None:
    subprocess.run(["cargo", "fetch", "--locked"], cwd=ROOT, check=True)
    for name, flags, limit in ("Default build", [], 360), ("`--no-default-features`", ["--no-default-features"], 180):
        scratch = bench.scratch / str(limit)
        install = ["cargo", "install", "--locked", "--offline", "--jobs=2", "--path=.", *flags]
        places = [f"--root={scratch}", f"--target-dir={scratch}/target"]
        log = bench.scratch / f"{limit}.log"
        started, peak, dependencies = time.perf_counter(), 0.0, 0.0
        with (
            log.open("w") as errors,
            subprocess.Popen(install + places, cwd=ROOT, stderr=errors, start_new_session=True) as build,
        ):
            while build.poll() is None:
                peak = max(peak, session_memory_mb(build.pid))
                if not dependencies and "Compiling curbs" in log.read_text():
                    dependencies = time.perf_counter() - started
                time.sleep(0.25)
        if build.returncode:
            raise RuntimeError(f"{name} failed\n{log.read_text()[-2000:]}")
        bench.figure(f"{name}, time before curbs' own code starts to compile", f"{dependencies:.0f} s")
        bench.target(f"{name}, time", time.perf_counter() - started, limit, "s")
        bench.target(f"{name}, memory", peak, 2000, "MB")
