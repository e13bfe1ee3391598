"""The published JSON Schemas, as they are installed with the package."""

import json
from functools import cache
from typing import Any

PUBLISHED = ("log", "ruleset", "report", "problem")


@cache
def schema(name: str) -> dict[str, Any]:
    # Imported here to keep it out of the start of `referee check`.
    from importlib.resources import files

    found: dict[str, Any] = json.loads(files("referee.schemas").joinpath(f"{name}.json").read_bytes())
    return found
