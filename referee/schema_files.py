"""The published JSON Schemas, as they are installed with the package."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

PUBLISHED = ("log", "ruleset", "report", "problem")


@cache
def schema(name: str) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(files("referee.schemas").joinpath(f"{name}.json").read_bytes())
    return found
