"""Gives quiet-test's pytest plugin to each of tox's environments, whatever variables the project sets there."""

from __future__ import annotations

import json
import os
import shlex
from importlib import import_module
from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))


def tox_before_run_commands(tox_env: Any) -> None:
    with open(os.path.join(HERE, "pytest-arguments.json"), encoding="utf-8") as file:
        arguments = shlex.join(json.load(file))
    variables = tox_env.environment_variables
    variables["PYTHONPATH"] = os.pathsep.join(filter(None, [variables.get("PYTHONPATH"), HERE]))
    variables["PYTEST_ADDOPTS"] = f"{variables.get('PYTEST_ADDOPTS', '')} {arguments}"
    variables["CURBS_TOX_ENVIRONMENT"] = tox_env.name


import_module("tox.plugin").impl(tox_before_run_commands)
