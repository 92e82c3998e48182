"""Runs a session in Claude Code's print mode, declining every prompt."""

import json

from isolation import HOME, PROJECT
from session import Call, Client, Json, Session, serve

OFFLINE = {
    "ANTHROPIC_API_KEY": "dummy",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_TELEMETRY": "1",
}
PIPED = ["-p", "--verbose", "--input-format=stream-json", "--output-format=stream-json"]


def run(program: str, session: Session) -> None:
    pending = iter(session.calls)

    def reply(path: str, request: Json) -> list[Json]:
        if path != "/v1/messages" or not request.get("stream"):
            return []
        # Side requests, such as for a title, come without the tools.
        if not any(tool["name"] == "Read" for tool in request.get("tools", [])):
            return _events(request, None)
        session.saw(request)
        call = next(pending, None)
        session.stops += call is None
        return _events(request, call)

    state = HOME / ".claude/.claude.json"
    state.parent.mkdir(exist_ok=True)
    written = json.loads(state.read_text()) if state.exists() else {}
    state.write_text(json.dumps(written | {"projects": {str(PROJECT): {"hasTrustDialogAccepted": True}}}))
    mode = "bypassPermissions" if session.unrestricted else "default"
    argv = [program, *PIPED, "--permission-prompt-tool=stdio", f"--permission-mode={mode}"]
    client = Client(argv, OFFLINE | {"ANTHROPIC_BASE_URL": serve(reply)})
    for prompt in ["go", "/compact", "go on"] if session.compact else ["go"]:
        _turn(client, prompt, {call.id: call for call in session.calls})
    client.close()


def _turn(client: Client, prompt: str, calls: dict[str, Call]) -> None:
    client.send({"type": "user", "message": {"role": "user", "content": prompt}})
    for message in client.messages():
        if message["type"] == "control_request" and message["request"]["subtype"] == "can_use_tool":
            calls[message["request"]["tool_use_id"]].verdict = "asked"
            declined = {"behavior": "deny", "message": "declined"}
            response = {"subtype": "success", "request_id": message["request_id"], "response": declined}
            client.send({"type": "control_response", "response": response})
        elif message["type"] == "user" and isinstance(message["message"]["content"], list):
            for result in message["message"]["content"]:
                if call := calls.get(result.get("tool_use_id")):
                    _record(call, result)
        elif message["type"] == "result":
            for denial in message.get("permission_denials", []):
                call = calls[denial["tool_use_id"]]
                call.verdict = call.verdict or "denied"
            return


def _record(call: Call, result: Json) -> None:
    content = result["content"]
    call.output = content if isinstance(content, str) else json.dumps(content)
    if call.verdict:
        return
    if not result.get("is_error") or call.output.startswith("Exit code"):
        call.verdict = "ran"
    elif "denied by your permission settings" in call.output:
        call.verdict = "denied"  # The file tools refuse before the permission check.


def _events(request: Json, call: Call | None) -> list[Json]:
    block: Json = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": "done"}
    if call:
        block = {"type": "tool_use", "id": call.id, "name": call.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.input)}
    usage = {"input_tokens": 1, "output_tokens": 1}
    name = f"msg_{call.id if call else len(request['messages'])}"
    message = {"id": name, "type": "message", "role": "assistant", "model": request["model"], "content": []}
    return [
        {"type": "message_start", "message": message | {"usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "usage": usage, "delta": {"stop_reason": "tool_use" if call else "end_turn"}},
        {"type": "message_stop"},
    ]
