"""The published JSON Schemas, as they are installed with the package."""

import json
import re
from functools import cache
from typing import Any

PUBLISHED = ("log", "ruleset", "report", "problem")


@cache
def schema(name: str) -> dict[str, Any]:
    # Imported here to keep it out of the start of `referee check`.
    from importlib.resources import files

    found: dict[str, Any] = json.loads(files("referee.schemas").joinpath(f"{name}.json").read_bytes())
    return found


def gathered(names: tuple[str, ...], roof: str) -> dict[str, Any]:
    """These schemas and their parts, each by its title, for a document that keeps them at the pointer `roof`."""
    found: dict[str, Any] = {}
    for name in names:
        text = re.sub(r'"(\w+)\.json"', lambda whole: f'"#/$defs/{whole[1].title()}"', json.dumps(schema(name)))
        whole = json.loads(re.sub(r'"(?:\w+\.json)?#/\$defs/', f'"{roof}', text))
        del whole["$schema"]
        found |= whole.pop("$defs") | {whole["title"]: whole}
    return found
