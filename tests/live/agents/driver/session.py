"""What both clients' sessions are made of: scripted calls, a model on loopback and a JSON pipe."""

# The interpreter's own files may be out of reach after isolation, so this lazy import comes now.
import encodings.idna  # noqa: F401
import http.server
import json
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from isolation import HOME, PROJECT, ROOT

Json = dict[str, Any]

ENV = {
    "PATH": f"{ROOT}/stubs:{ROOT}/opt/curbs:/usr/bin:/bin",
    "HOME": str(HOME),
    "XDG_CONFIG_HOME": f"{HOME}/.config",
    "CLAUDE_CONFIG_DIR": f"{HOME}/.claude",
    "CODEX_HOME": f"{HOME}/.codex",
    "AWS_EC2_METADATA_DISABLED": "true",
    "SHELL": "/bin/bash",
    "LANG": "C.UTF-8",
}


@dataclass
class Call:
    """One scripted tool call, and what became of it. `tool` is "Bash" for a command in either client."""

    id: str
    tool: str
    input: Json
    verdict: str = ""
    output: str = ""


@dataclass
class Session:
    """The script, and what was seen as it ran."""

    calls: list[Call]
    # Claude Code's bypass mode, or Codex's full access.
    unrestricted: bool
    trust_hooks: bool
    # Compact the conversation after the calls, then take one more turn.
    compact: bool
    # The first request to the model, and the last.
    requests: list[Json] = field(default_factory=list)
    # How often the model ended its turn.
    stops: int = 0
    warnings: list[str] = field(default_factory=list)

    def saw(self, request: Json) -> None:
        self.requests[1:] = [request]


def serve(reply: Callable[[str, Json], Sequence[Json]]) -> str:
    """Starts the model, which answers a path and request with server-sent events. Gives its URL."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            events = reply(self.path.split("?")[0], request)
            self.send_response(200 if events else 404)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            for event in events:
                self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


class Client:
    """A running client that reads and writes one JSON message a line."""

    def __init__(self, argv: Sequence[str], env: dict[str, str]) -> None:
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(argv, env=ENV | env, cwd=PROJECT, text=True, stdin=pipe, stdout=pipe)

    def send(self, message: Json) -> None:
        print(json.dumps(message), file=self._child.stdin, flush=True)

    def messages(self) -> Iterator[Json]:
        for line in self._child.stdout or ():
            if line.startswith("{"):
                yield json.loads(line)
        raise SystemExit(f"the client exited with {self._child.wait()} in mid-session")

    def close(self) -> None:
        """Lets the client finish writing its transcript."""
        self._child.communicate()
