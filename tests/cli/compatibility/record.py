"""Records the home and project that a release sets up: `record.py FOLDER_OF_ITS_COMMANDS > NAME.json`.

All files go into one JSON document, so that no agent loads them as settings and no checkout changes
their line ends. `@HOME@` and `@BIN@` stand for the scratch home and the folder of the commands.
"""

import http.server
import json
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

POLICY = """\
# My own policy.
roots = ["~/src"]

[secrets]
paths = ["config/live.yml"]

[guard]
ask = ["publishing"]

[recipes.deploy]
description = "Deploy one service"
run = ["echo", "deploying", "{service}"]
params.service = { one_of = ["api", "web"] }
unsandboxed = true
"""

PROJECT_POLICY = """\
[recipes.gen]
description = "Generate code"
run = ["sh", "gen.sh"]
"""

OWN_HOOK = {"matcher": "Bash", "hooks": [{"type": "command", "command": "my-hook"}]}
OWN_SETTINGS = {"model": "opus", "permissions": {"allow": ["Bash(ls *)"]}, "hooks": {"PreToolUse": [OWN_HOOK]}}

# What the user had before `curbs init`, in layouts that it must give back.
OWN_FILES = {
    ".config/curbs/policy.toml": POLICY,
    ".claude/settings.json": json.dumps(OWN_SETTINGS, indent="\t").replace("\n", "\r\n"),
    ".codex/config.toml": '# Mine.\nmodel = "mine"\n\n[tui]\nnotifications = true\n',
    ".codex/hooks.json": json.dumps({"hooks": {"PreToolUse": [OWN_HOOK]}}) + "\n",
    "project/.claude/settings.json": '{ "permissions": { "deny": ["Bash(make deploy)"] } }\n',
    "project/.curbs.toml": PROJECT_POLICY,
    "project/gen.sh": "echo generated\n",
    "project/Makefile": "test:\n\t@echo all is well\n",
}

# The test runs this too. With the same author and date, it makes the same commit.
REPOSITORY = (
    "git init -q -b main; git remote add origin https://github.com/acme/shop.git; "
    "echo 1 > cart.c; git add cart.c; git commit -qm first; echo 2 > cart.c"
)

SET_UP = """
curbs trust gen --yes
curbs init --agent claude,codex --org github.com/acme --require-tests --brief --deny-reads --yes
curbs init --agent claude,codex --scope project --org github.com/acme --brief --yes
curbs note add 'the build needs `make gen` first, in src/*'
curbs note add 'prices are in cents'
quiet-test
fetch-ci --run 20
"""


class GitHub(http.server.BaseHTTPRequestHandler):
    """Knows one run, which failed."""

    commit = ""

    def do_GET(self) -> None:
        ended = {"status": "completed", "conclusion": "failure"}
        repository = {"id": 1, "full_name": "acme/shop"}
        run = {
            "id": 20,
            "name": "CI",
            "workflow_id": 1,
            "event": "push",
            "head_sha": self.commit,
            "head_branch": "main",
            "repository": repository,
            "head_repository": repository,
            "created_at": "2026-01-02T10:00:00Z",
            "html_url": "https://github.com/acme/shop/actions/runs/20",
        }
        replies = {
            "": json.dumps({"default_branch": "main"}),
            "/actions/runs/20": json.dumps(run | ended),
            "/actions/runs/20/jobs": json.dumps({"jobs": [{"id": 201, "run_id": 20, "name": "test"} | ended]}),
            "/actions/runs/20/artifacts": json.dumps({"artifacts": []}),
            "/actions/workflows/1/runs": json.dumps({"workflow_runs": []}),
            "/actions/jobs/201/logs": "error: the cart is empty\n",
            "/check-runs/201/annotations": "[]",
        }
        body = replies.get(self.path.split("?")[0].removeprefix("/repos/acme/shop"))
        self.send_response(404 if body is None else 200)
        self.end_headers()
        self.wfile.write((body or "{}").encode())


def files_in(home: Path, commands: Path) -> dict[str, object]:
    """Each file's mode and lines, and each folder's mode."""
    found: dict[str, object] = {}
    for path in sorted(home.rglob("*")):
        if ".git" in path.parts:
            continue
        entry: dict[str, object] = {"mode": f"{path.stat().st_mode & 0o777:o}"}
        if path.is_file():
            text = path.read_bytes().decode().replace(str(home), "@HOME@").replace(str(commands), "@BIN@")
            entry["lines"] = text.splitlines(keepends=True)
        found[str(path.relative_to(home))] = entry
    return found


def record(home: Path, commands: Path) -> dict[str, object]:
    server = http.server.HTTPServer(("127.0.0.1", 0), GitHub)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    environment = {
        "PATH": f"{commands}:/usr/bin:/bin",
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home / ".config"),
        "XDG_STATE_HOME": str(home / ".local/state"),
        "CLAUDE_CONFIG_DIR": str(home / ".claude"),
        "CODEX_HOME": str(home / ".codex"),
        "CURBS_SYSTEM_ROOT": str(home / "system"),
        "GITHUB_API_URL": f"http://127.0.0.1:{server.server_port}",
        "GH_TOKEN": "dummy",
    }
    for role in ["AUTHOR", "COMMITTER"]:
        environment[f"GIT_{role}_NAME"] = "Tester"
        environment[f"GIT_{role}_EMAIL"] = "tester@example.invalid"
        environment[f"GIT_{role}_DATE"] = "2026-01-02T03:04:05Z"

    def run(script: str) -> str:
        return subprocess.check_output(["bash", "-ec", script], cwd=home / "project", env=environment, text=True)

    for name, text in OWN_FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(text.encode())
    run(REPOSITORY)
    GitHub.commit = run("git rev-parse HEAD").strip()
    before = files_in(home, commands)
    run(SET_UP)
    return {"repository": REPOSITORY, "before": before, "after": files_in(home, commands)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(record(Path(scratch).resolve(), Path(sys.argv[1]).resolve()), indent=1))
