"""Decides which operations are allowed, by the rules in policies/aws-operations.toml."""

import re
from collections.abc import Iterator

from sources import POLICY, REVIEWED, Operation, Service, iam_actions

PROTOCOLS = ("json", "rest-json", "rest-xml", "query", "ec2")
SIGNALS = {name: re.compile(pattern, re.VERBOSE) for name, pattern in POLICY["signals"].items()}


def protocol(service: Service) -> str | None:
    offered = service.metadata.get("protocols", [service.metadata["protocol"]])
    return next((name for name in PROTOCOLS if name in offered), None)


def why_unsupported(service: Service) -> str | None:
    if protocol(service) is None:
        return "it speaks only the CBOR protocol"
    if service.metadata["signatureVersion"] not in ("v4", "s3", "s3v4"):
        return "it does not use Signature Version 4"
    return None


def is_reviewed(operation: Operation) -> bool:
    return operation.name in (REVIEWED["core"] | REVIEWED["others"]).get(operation.service.name, "").split()


def why_refused(operation: Operation) -> str | None:
    """A refusal wins over a review, and a review over the signals."""
    for entry in operation.entries("refuse"):
        return str(entry["reason"])
    for reason in obstacles(operation):
        return reason
    if is_reviewed(operation):
        return None
    if not SIGNALS["read_verb"].match(operation.name):
        return "it is not a describe, list or get call, and may change something"
    if operation.service.name in REVIEWED["core"]:
        return "it has not been reviewed"
    return next((f"{signal}, and it has not been reviewed" for signal in signals(operation)), None)


def obstacles(operation: Operation) -> Iterator[str]:
    """What the client leaves out because no harmless read needs it."""
    if not (is_reviewed(operation) or SIGNALS["read_verb"].match(operation.name)):
        return
    shapes = [*operation.shapes("input").values(), *operation.shapes("output").values()]
    members = [*operation.members("input").values(), *operation.members("output").values()]
    if any(part.get("streaming") or part.get("eventstream") for part in shapes + members):
        yield "it streams contents"
    if any(member.get("idempotencyToken") for member in members):
        yield "it takes an idempotency token, as calls with side effects do"
    if protocol(operation.service) == "rest-xml" and any(
        "payload" in shape for shape in operation.shapes("input").values()
    ):
        yield "it uploads a document"
    if operation.model.get("authtype", "v4") != "v4":
        yield "it is not signed with the caller's credentials"
    if operation.model.get("httpChecksumRequired") or operation.model.get("httpChecksum", {}).get(
        "requestChecksumRequired"
    ):
        yield "it needs a checksum, as uploads do"


def signals(operation: Operation) -> Iterator[str]:
    """Reasons to think that an operation is more than a harmless read."""
    levels = [
        iam_actions(prefix).get(name.lower(), {}).get("accessLevel")
        for prefix, name in (action.split(":") for action in operation.actions())
    ]
    if any(level not in ("Read", "List", None) for level in levels):
        yield "IAM does not class it as a read"
    if None in levels and not operation.model.get("readonly"):
        yield "neither IAM nor its model says that it only reads"
    if SIGNALS["operation"].search(operation.name):
        yield "its name suggests credentials or contents"
    shapes = operation.shapes("output")
    if any(shape.get("sensitive") for shape in shapes.values()):
        yield "AWS marks part of its answer as sensitive"
    if any(shape["type"] == "blob" for shape in shapes.values()):
        yield "its answer holds binary contents"
    texts = [
        (name, member.get("documentation", ""))
        for shape in shapes.values()
        for name, member in shape.get("members", {}).items()
        if shapes[member["shape"]]["type"] in ("string", "map") and "enum" not in shapes[member["shape"]]
    ]
    if any(SIGNALS["field"].search(name) for name, _ in texts):
        yield "its answer has a field named like a secret"
    descriptions = [operation.model.get("documentation", ""), *(description for _, description in texts)]
    if any(SIGNALS["documentation"].search(description) for description in descriptions):
        yield "its answer may hold a signed URL"
    if any(SIGNALS["parameter"].search(name) for name in operation.members("input")):
        yield "it has a parameter that reveals protected values"
