"""Judges single fields by their names and by AWS's description of them."""

import re

from sources import POLICY, Json

RULES = [
    rule | {key: re.compile(rule[key], re.VERBOSE | re.IGNORECASE) for key in ("name", "says", "unless") if key in rule}
    for rule in POLICY["field"]
]
TIME_NAME = re.compile(r"(?i)(time|timestamp|date|since|until|before|after)$|^(from|to|start|end)$")


def description(member: Json) -> str:
    return " ".join(re.sub(r"<[^>]+>", " ", member.get("documentation", "")).split())


def form(member: Json, shapes: Json) -> str:
    """What a member holds, or each of its items: `text`, `map`, `structure`, or else its type."""
    shape = shapes[member["shape"]]
    if shape["type"] == "list":
        return form(shape["member"], shapes)
    if shape.get("document"):
        return "map"
    return "text" if shape["type"] == "string" and "enum" not in shape else str(shape["type"])


def mask(service: str, name: str, member: Json, shapes: Json) -> str | None:
    """How a field of an answer is masked: by the first [[field]] rule that fits it."""
    says = description(member)
    for rule in RULES:
        if (
            form(member, shapes) in rule["forms"]
            and service not in rule.get("except_services", [])
            and ("name" not in rule or rule["name"].search(name))
            and ("says" not in rule or rule["says"].search(says))
            and not ("unless" in rule and rule["unless"].search(f"{name} {says}"))
        ):
            return str(rule["mask"])
    return None


def time_unit(service: str, name: str, member: Json, shapes: Json) -> str | None:
    """How a parameter holds a time, where its type is a number or text."""
    kind, says = shapes[member["shape"]]["type"], description(member).lower()
    if not TIME_NAME.search(name) or "enum" in shapes[member["shape"]]:
        return None
    if kind == "string" and (member["shape"] == "YearMonthDay" or re.search(r"yyyy-mm-dd\b", says)):
        return "date"
    if kind == "string":
        return "dateTime" if re.search(r"iso.?8601|rfc.?3339|yyyy-mm-ddt|\d{4}-\d\d-\d\dt|a timestamp", says) else None
    if kind != "long" or not re.search(r"epoch|1970", says):
        return None
    if "millisecond" in says:
        return "milliseconds"
    if "second" in says:
        return "seconds"
    # The Timestamp of CloudWatch Logs is in milliseconds wherever its description does not say otherwise.
    return "milliseconds" if service == "logs" else None
