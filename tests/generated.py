"""The files that follow from the declarations in `referee.game.ruleset`. Run this module to rewrite them."""

import json
import re

from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS
from tests.support import ROOT

MANUAL = ROOT / "docs" / "rules.md"
# Clients generated from the OpenAPI document know these shapes by name.
_NAMED = {"BombKinds": OPTIONS["bombs_after_pass"].shape, "Beaten": OPTIONS["bombs"].shape["properties"]["quad"]}


def _with_references(shape):
    for name, named in _NAMED.items():
        if shape == named:
            return {"$ref": f"#/$defs/{name}"}
    if "properties" in shape:
        return shape | {"properties": {key: _with_references(inner) for key, inner in shape["properties"].items()}}
    return shape


def ruleset_schema():
    options = {name: {"description": each.meaning, **_with_references(each.shape)} for name, each in OPTIONS.items()}
    extends = {"description": "The rules to start from; standard if absent.", "type": "string"}
    house_rules = {"type": "object", "properties": {"extends": extends, **options}, "additionalProperties": False}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Ruleset",
        "description": "The name of a preset or of saved house rules, or one of those with options changed.",
        "anyOf": [{"type": "string"}, {"$ref": "#/$defs/HouseRules"}],
        "$defs": {"HouseRules": house_rules, **_NAMED},
    }
    innermost = re.compile(r"\[[^\[\]{}]*\]|\{[^\[\]{}]{0,140}\}")
    on_one_line = innermost.sub(lambda found: json.dumps(json.loads(found[0])), json.dumps(schema, indent=2))
    return on_one_line + "\n"


def manual():
    def shown(value):
        return f"`{value if isinstance(value, str) else json.dumps(value)}`"

    rows = ["| Option | Meaning | `standard` | Other presets |", "|---|---|---|---|"]
    for option in OPTIONS.values():
        others = {}
        for name, preset in PRESETS.items():
            if preset.options[option.name] != option.standard:
                others.setdefault(shown(preset.options[option.name]), []).append(name)
        differing = "; ".join(f"{', '.join(names)}: {other}" for other, names in others.items())
        rows.append(f"| `{option.name}` | {option.meaning} | {shown(option.standard)} | {differing} |")
    table = re.compile(r"(?<=<!-- options -->\n).*(?=\n<!-- end of options -->)", re.DOTALL)
    text, replaced = table.subn(lambda _: "\n".join(rows), MANUAL.read_text("utf-8"))
    assert replaced == 1
    return text


GENERATED = {ROOT / "schemas" / "ruleset.json": ruleset_schema, MANUAL: manual}

if __name__ == "__main__":
    for path, text in GENERATED.items():
        path.write_text(text(), "utf-8")
