"""Drives a real agent client offline: reads a script as JSON on stdin, and prints what became of it."""

import dataclasses
import json
import signal
import subprocess
import sys
from pathlib import Path

import claude
import codex
import isolation
from isolation import HOME, PROJECT, ROOT
from session import ENV, Call, Session

DEADLINE_SECONDS = 600


def main() -> None:
    script = json.load(sys.stdin)
    # Codex keeps its own helper programs beside bin/.
    client = Path(script["client"]).resolve()
    programs = {name: Path(folder) for name, folder in script["folders"].items()}
    programs |= {"client": client.parent.parent, "curbs": Path(script["curbs"])}
    isolation.enter(Path(script["scratch"]), programs)
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("timed out"))
    signal.alarm(DEADLINE_SECONDS)

    for profile in ".bash_profile", ".bashrc":  # /etc/profile resets PATH in a login shell.
        (HOME / profile).write_text(f"export PATH={ENV['PATH']}\n")
    shell(script["before"])
    if (variables := ROOT / "variables").exists():
        for line in variables.read_text().splitlines():
            name, _, value = line.partition("=")
            ENV[name] = value
    calls = [Call(f"call_{index}", **call) for index, call in enumerate(script["calls"])]
    session = Session(calls, script["unrestricted"], script["trust_hooks"], script["compact"])
    run = codex.run if client.name == "codex" else claude.run
    run(str(ROOT / "opt/client/bin" / client.name), session)
    json.dump(dataclasses.asdict(session) | {"after": shell(script["after"])}, sys.stdout)


def shell(script: str) -> str:
    done = subprocess.run(["bash", "-ec", script], env=ENV, cwd=PROJECT, text=True, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"`{script}` exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


if __name__ == "__main__":
    main()
