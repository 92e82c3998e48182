"""Prints, as JSON, botocore's endpoints for every service in the catalogue across all partitions."""

import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from botocore import xform_name
from botocore.exceptions import BotoCoreError
from botocore.hooks import HierarchicalEmitter
from botocore.regions import EndpointRulesetResolver
from botocore.session import Session

CATALOGUE = Path(__file__).resolve().parents[4] / "catalogue"
MODEL_NAMES = {"s3api": "s3", "configservice": "config", "deploy": "codedeploy"}

# Values for the parameters that endpoint rules read.
SAMPLES = {
    "AccountId": ["123456789012"],
    "Bucket": [
        "notes",
        "a.b.c",
        "Upper_Case",
        "192.168.0.1",
        "notes--usw2-az1--x-s3",
        "arn:aws:s3:us-east-1:123456789012:accesspoint/notes",
        "arn:aws:s3::123456789012:accesspoint/mfzwi23gnjvgw.mrap",
        "arn:aws:s3-outposts:us-east-1:123456789012:outpost/op-01234567890123456/accesspoint/notes",
    ],
    "StreamARN": ["arn:aws:kinesis:us-east-1:123456789012:stream/notes"],
}


def calls(model: Any, commands: set[str]) -> Iterator[tuple[Any, dict[str, str]]]:
    """One operation for each way in which operations feed the rules, with each sample."""
    seen = set()
    for name in sorted(model.operation_names):
        operation = model.operation_model(name)
        fixed, members = operation.static_context_parameters, operation.context_parameters
        way = repr((fixed, sorted(member.name for member in members if member.name in SAMPLES)))
        if xform_name(name, "-") in commands and way not in seen:
            seen.add(way)
            yield operation, {}
            for member in members:
                yield from ((operation, {member.member_name: value}) for value in SAMPLES.get(member.name, []))


def endpoint(resolver: Any, operation: Any, parameters: dict[str, str], region: str) -> str | None:
    try:
        found = resolver.construct_endpoint(operation, parameters, {})
    except BotoCoreError:
        return None
    schemes = found.properties.get("authSchemes", [{"name": "sigv4"}])
    for scheme in (scheme for scheme in schemes if scheme["name"] == "sigv4"):
        name = scheme.get("signingName", operation.service_model.signing_name)
        return f"{found.url} {name} {scheme.get('signingRegion', region)}"
    return None


def cases() -> Iterator[dict[str, Any]]:
    session = Session()
    loader = session.get_component("data_loader")
    partitions = loader.load_data("partitions")
    regions = ["us-east-1", "eu-west-9"]
    for partition in partitions["partitions"]:
        names = list(partition["regions"])
        regions += {names[0]: None, names[-1]: None}
    rows = [line.split() for line in (CATALOGUE / "operations.txt").read_text().splitlines() if line[0] != "#"]
    for service, group in itertools.groupby(rows, lambda row: row[0]):
        name = MODEL_NAMES.get(service, service)
        model, builtins = session.get_service_model(name), dict[str, object]()
        rules = loader.load_service_model(name, "endpoint-rule-set-1")
        resolver = EndpointRulesetResolver(rules, partitions, model, builtins, {}, HierarchicalEmitter())
        for operation, parameters in calls(model, {row[1] for row in group}):
            for region, fips, dual_stack in itertools.product(regions, (False, True), (False, True)):
                builtins |= {"AWS::Region": region, "AWS::UseFIPS": fips, "AWS::UseDualStack": dual_stack}
                builtins |= {"AWS::S3::UseArnRegion": False, "AWS::S3Control::UseArnRegion": False}
                yield {
                    "call": f"{service} {xform_name(operation.name, '-')}",
                    "region": region,
                    "fips": fips,
                    "dual_stack": dual_stack,
                    "parameters": parameters,
                    "expected": endpoint(resolver, operation, parameters, region),
                }


if __name__ == "__main__":
    json.dump(list(cases()), sys.stdout)
