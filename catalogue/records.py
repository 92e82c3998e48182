"""The records that bins/safe-aws/client reads: botocore's notation, less what the client does not use."""

import fnmatch
import re
from typing import Any

import fields
import review
from sources import NAMES, Json, Operation, Service, iam_actions, kebab

SERIALIZATION = ("flattened", "timestampFormat", "xmlNamespace")
SHAPE = ("type", "payload", "document", "union", "sensitive", *SERIALIZATION)
REFERENCE = ("shape", "location", "locationName", "queryName", "xmlAttribute", "hostLabel", "jsonvalue", *SERIALIZATION)
PAGINATOR_PATH = re.compile(r"(\w+(\[-1\])?(\.| \|\| |$))+")


def pick(source: Json, keys: tuple[str, ...]) -> Json:
    return {key: source[key] for key in keys if key in source}


def without_blanks(record: Json) -> Json:
    return {key: value for key, value in record.items() if value}


def operation_record(operation: Operation) -> Json:
    model, service = operation.model, operation.service.name
    inputs = operation.shapes("input")
    used = inputs | operation.shapes("output")
    shapes = {name: shape_record(shape, used, name in inputs) for name, shape in used.items()}
    for name in operation.members("input"):
        shapes[model["input"]["shape"]]["members"][name]["flag"] = flag(operation, name)
    for shape_name, shape in used.items():
        for name, member in shape.get("members", {}).items():
            if shape_name in inputs and (unit := fields.time_unit(service, name, member, used)):
                shapes[shape_name]["members"][name]["timeUnit"] = unit
    if not review.is_reviewed(operation):
        for shape_name, shape in operation.shapes("output").items():
            declared = shape.get("members", {}).items()
            if masks := without_blanks({name: fields.mask(service, name, member, used) for name, member in declared}):
                shapes[shape_name]["masks"] = masks
    http = pick(model["http"], ("method", "requestUri"))
    host_prefix = model.get("endpoint", {}).get("hostPrefix")
    # The endpoint rules place the bucket and the account themselves.
    if service == "s3api":
        http["requestUri"] = http["requestUri"].removeprefix("/{Bucket}")
    if service == "s3control":
        host_prefix = None
    members = operation.members("input").items()
    return without_blanks(
        {
            "name": operation.name,
            "command": kebab(operation.name),
            "cost": next((entry["reason"] for entry in operation.entries("paid")), None),
            "actions": operation.actions(),
            "guards": [guard_record(operation, entry) for entry in operation.entries("guard")],
            "paginator": paginator_record(operation),
            "http": http,
            "hostPrefix": host_prefix,
            "discoverEndpoint": operation.discovers_endpoint(),
            "context": {member["contextParam"]["name"]: name for name, member in members if "contextParam" in member},
            "staticContext": {name: fixed["value"] for name, fixed in model.get("staticContextParams", {}).items()},
            "input": "input" in model and reference_record(model["input"], used),
            "output": "output" in model and reference_record(model["output"], used),
            "shapes": shapes,
        }
    )


def shape_record(shape: Json, shapes: Json, is_input: bool) -> Json:
    record = pick(shape, (*SHAPE, "required", "enum") if is_input else SHAPE)
    record |= {part: reference_record(shape[part], shapes) for part in ("member", "key", "value") if part in shape}
    if "members" in shape:
        record["members"] = {name: reference_record(member, shapes) for name, member in shape["members"].items()}
    return record


def reference_record(reference: Json, shapes: Json) -> Json:
    """botocore looks in three places for an element's name. The client looks only here."""
    target = shapes[reference["shape"]]
    record = pick(target, ("locationName",)) | pick(reference, REFERENCE)
    if target["type"] == "list" and (reference.get("flattened") or target.get("flattened")):
        record |= pick(target["member"], ("locationName",))
    return record


def flag(operation: Operation, member: str) -> str:
    place = f"{operation.service.name} {kebab(operation.name)} {kebab(member)}"
    renames = (new for old, new in NAMES["flags"].items() if fnmatch.fnmatchcase(place, old))
    return str(next(renames, kebab(member)))


def guard_record(operation: Operation, entry: Json) -> Json:
    (member,) = (name for name in operation.members("input") if name.lower() == entry["member"].lower())
    return pick(entry, ("only", "default", "reason")) | {"member": member}


def paginator_record(operation: Operation) -> Json:
    record = dict(operation.service.paginators.get(operation.name, {}))
    for key in record.keys() - {"limit_key", "more_results"}:
        record[key] = record[key] if isinstance(record[key], list) else [record[key]]
        if not all(PAGINATOR_PATH.fullmatch(path) for path in record[key]):
            raise ValueError(f"the client cannot follow {operation.name}'s {key}: {record[key]}")
    return record


def rules_record(service: Service) -> Json:
    def trim(rule: Json) -> Json:
        return pick(rule, ("conditions", "endpoint", "error")) | (
            {"rules": [trim(inner) for inner in rule["rules"]]} if "rules" in rule else {}
        )

    parameters = service.endpoint_rules["parameters"].items()
    return {
        "parameters": {name: pick(declared, ("builtIn", "default")) for name, declared in parameters},
        "rules": [trim(rule) for rule in service.endpoint_rules["rules"]],
    }


def grants_record(service: Service, allowed: list[Json]) -> Json:
    exact = {action for record in allowed if "cost" not in record for action in record.get("actions", [])}
    # The models are newer than IAM's list, so a refused operation counts as an action too.
    refused = service.model["operations"].keys() - {record["name"] for record in allowed if "cost" not in record}
    others = {f"{service.iam_prefix}:{name}".lower() for name in refused}
    for prefix in {action.split(":")[0] for action in exact}:
        others |= {f"{prefix}:{name}".lower() for name in iam_actions(prefix)}
    others -= {action.lower() for action in exact}
    return {
        "exact": sorted(exact),
        "short": sorted({shorten(action, exact, others) for action in exact}),
        "paid": {record["command"]: record["actions"] for record in allowed if "cost" in record},
    }


def shorten(action: str, wanted: set[str], others: set[str]) -> str:
    """The shortest wildcard of whole words that stands for several wanted actions and no other."""
    for word in re.finditer(r"[A-Z]+[a-z0-9]+", action[action.index(":") :]):
        start = action[: action.index(":") + word.end()]
        if not any(other.startswith(start.lower()) for other in others):
            return f"{start}*" if sum(other.startswith(start) for other in wanted) > 1 else action
    return action


def partitions_record(partitions: Json) -> list[Any]:
    return [
        pick(partition, ("regionRegex",))
        | {"regions": list(partition["regions"]), "outputs": {"name": partition["id"]} | partition["outputs"]}
        for partition in partitions["partitions"]
    ]
