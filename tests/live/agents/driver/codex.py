"""Runs a session in Codex's app server, declining every prompt."""

import json
from collections.abc import Iterator

from isolation import HOME, PROJECT
from session import Call, Client, Json, Session, serve


class Codex:
    def __init__(self, program: str, session: Session) -> None:
        self.session = session
        self.pending = iter(session.calls)
        self.current: Call | None = None
        # Given as flags, so that config.toml is only what the test wrote.
        settings = [
            'model="gpt-5.5"',
            'model_provider="scripted"',
            f'model_providers.scripted={{name="scripted", base_url="{serve(self.reply)}/v1", env_key="DUMMY_KEY"}}',
            "model_providers.scripted.request_max_retries=0",
            "model_providers.scripted.stream_max_retries=0",
            "check_for_update_on_startup=false",
            "analytics.enabled=false",
            "feedback.enabled=false",
            f'projects={{"{PROJECT}"={{trust_level="trusted"}}}}',
        ]
        (HOME / ".codex").mkdir(exist_ok=True)
        argv = [program, "app-server", "--disable=plugins", "--disable=apps", *(f"-c{each}" for each in settings)]
        self.client = Client(argv, {"DUMMY_KEY": "dummy", "RUST_LOG": "off"})

    def reply(self, path: str, request: Json) -> list[Json]:
        if not path.endswith("/responses"):
            return []
        self.session.saw(request)
        for item in request["input"]:
            if not self.current or item.get("call_id") != self.current.id:
                continue
            if "output" in item:
                _record(self.current, item["output"])
            elif "tools" in item:
                self.current.verdict, self.current.output = "ran", json.dumps(item["tools"])
        self.current = next(self.pending, None)
        self.session.stops += self.current is None
        return [
            {"type": "response.created", "response": {"id": "r"}},
            {"type": "response.output_item.done", "item": _item(self.current)},
            {"type": "response.completed", "response": {"id": "r"}},
        ]

    def messages(self) -> Iterator[Json]:
        for message in self.client.messages():
            is_warning = message.get("method") in ("configWarning", "warning", "error")
            if is_warning and "bubblewrap on PATH" not in str(message):
                self.session.warnings.append(json.dumps(message["params"]))
            yield message

    def request(self, method: str, **params: object) -> Json:
        self.client.send({"id": method, "method": method, "params": params})
        answer = next(message for message in self.messages() if message.get("id") == method)
        if "error" in answer:
            raise SystemExit(f"{method}: {answer['error']['message']}")
        return dict(answer["result"])

    def trust_hooks(self) -> None:
        """Does what a person does in /hooks."""
        folders = self.request("hooks/list", cwds=[str(PROJECT)])["data"]
        state = {hook["key"]: {"trusted_hash": hook["currentHash"]} for each in folders for hook in each["hooks"]}
        self.request("config/batchWrite", edits=[{"keyPath": "hooks.state", "value": state, "mergeStrategy": "upsert"}])

    def turn(self, method: str, **params: object) -> None:
        self.request(method, **params)
        for message in self.messages():
            if message.get("method", "").endswith("/requestApproval") and self.current:
                self.current.verdict = "asked"
                self.client.send({"id": message["id"], "result": {"decision": "decline"}})
            elif message.get("method") == "mcpServer/elicitation/request" and self.current:
                self.current.verdict = "asked"
                self.client.send({"id": message["id"], "result": {"action": "decline"}})
            elif message.get("method") == "turn/completed":
                return


def run(program: str, session: Session) -> None:
    codex = Codex(program, session)
    codex.request("initialize", clientInfo={"name": "curbs-tests", "version": "0"})
    codex.client.send({"method": "initialized"})
    if session.trust_hooks:
        codex.trust_hooks()
    sandbox, approval = ("danger-full-access", "never") if session.unrestricted else (None, "on-request")
    thread = codex.request("thread/start", cwd=str(PROJECT), approvalPolicy=approval, sandbox=sandbox)["thread"]["id"]
    codex.turn("turn/start", threadId=thread, input=[{"type": "text", "text": "go"}])
    if session.compact:
        codex.turn("thread/compact/start", threadId=thread)
        codex.turn("turn/start", threadId=thread, input=[{"type": "text", "text": "go on"}])
    codex.client.close()


def _item(call: Call | None) -> Json:
    if call is None:
        return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
    if call.tool == "apply_patch":
        return {"type": "custom_tool_call", "name": call.tool, "call_id": call.id, "input": call.input["patch"]}
    if call.tool == "tool_search":
        return {"type": "tool_search_call", "execution": "client", "call_id": call.id, "arguments": call.input}
    name, arguments = call.tool, call.input
    if call.tool == "Bash":
        name, arguments = "exec_command", {"cmd": call.input["command"], "yield_time_ms": 30_000}
    item = {"type": "function_call", "name": name, "call_id": call.id, "arguments": json.dumps(arguments)}
    if name.startswith("mcp__"):
        # Codex shows its model each server as a namespace.
        item["namespace"], _, item["name"] = name.replace("-", "_").rpartition("__")
    return item


def _record(call: Call, output: str | list[Json]) -> None:
    call.output = output if isinstance(output, str) else "\n".join(part.get("text", "") for part in output)
    if call.verdict or "bwrap:" in call.output or "building bubblewrap" in call.output:
        return  # It asked, or its sandbox could not start.
    if "Original token count" in call.output or "Success. Updated" in call.output:
        call.verdict, call.output = "ran", call.output.split("Output:\n", 1)[-1]
    elif call.tool.startswith("mcp__") and call.output.startswith("Wall time"):
        call.verdict = "ran"
    elif "rejected" in call.output.lower() or "blocked by PreToolUse" in call.output:
        call.verdict = "denied"
