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
    install = ["cargo", "install", "--locked", "--offline", "--jobs=2", "--path=."]
    places = [f"--root={bench.scratch}", f"--target-dir={bench.scratch}/target"]
    log = bench.scratch / "install.log"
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
        raise RuntimeError(f"the install failed\n{log.read_text()[-2000:]}")
    bench.figure("Time before curbs' own code starts to compile", f"{dependencies:.0f} s")
    bench.target("Install from source, time", time.perf_counter() - started, 540, "s")
    bench.target("Install from source, memory", peak, 2000, "MB")
