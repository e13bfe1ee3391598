"""The files that follow from the typed records and the options' declarations. Run this module to rewrite them."""

import json
import re
from typing import get_args

import msgspec

from referee.formats import log_records
from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS
from referee.report import parts, published
from referee.verdict import Verdict
from referee.wording.findings import LOG_MESSAGES
from referee.wording.gaps import GAP_CODES
from referee.wording.ledger import REASONS
from referee.wording.moves import MOVE_MESSAGES
from referee.wording.questions import QUESTION_CODES
from referee.wording.topics import TOPICS
from tests.support import ROOT

DIALECT = "https://json-schema.org/draft/2020-12/schema"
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
        "$schema": DIALECT,
        "title": "Ruleset",
        "description": "The name of a preset or of saved house rules, or one of those with options changed.",
        "anyOf": [{"type": "string"}, {"$ref": "#/$defs/HouseRules"}],
        "$defs": {"HouseRules": house_rules, **_NAMED},
    }
    return _laid_out(schema)


def _laid_out(shape, indent=""):
    line, inner = json.dumps(shape, ensure_ascii=False), indent + "  "
    if len(line) <= 140 or not isinstance(shape, dict):
        return line
    rows = ",\n".join(f"{inner}{json.dumps(key)}: {_laid_out(value, inner)}" for key, value in shape.items())
    return f"{{\n{rows}\n{indent}}}" + "\n" * (not indent)


def _tidied(shape, named):
    """Without defaults, with null as one more type, and with each shape that has a title moved among the `named`."""
    if isinstance(shape, list):
        return [_tidied(each, named) for each in shape]
    if not isinstance(shape, dict):
        return shape
    properties = (
        {"properties": {k: _tidied(v, named) for k, v in shape["properties"].items()}} if "properties" in shape else {}
    )
    shape = {
        key: _tidied(inner, named) for key, inner in shape.items() if key not in ("default", "properties")
    } | properties
    if shape.get("type") == "object" and "properties" not in shape:
        shape.setdefault("additionalProperties", True)
    if title := shape.pop("title", None):
        named.setdefault(title, shape)
        return {"$ref": f"#/$defs/{title}"}
    others = [each for each in shape.get("anyOf", ()) if each != {"type": "null"}]
    if len(others) == 1 and isinstance(others[0].get("type"), str):
        return {key: shape[key] for key in shape if key != "anyOf"} | others[0] | {"type": [others[0]["type"], "null"]}
    return shape


def _schema_of(top, others=(), finished=lambda name, shape: shape, enums=None):
    _refs, found = msgspec.json.schema_components([top, *others], ref_template="#/$defs/{name}")
    named = {name: {"enum": list(values)} for name, values in (enums or {}).items()} | dict.fromkeys(found)
    for name, shape in found.items():
        described = {"description": " ".join(shape["description"].split())} if "description" in shape else {}
        named[name] = _tidied(finished(name, {key: shape[key] for key in shape if key != "title"} | described), named)
    whole = {"$schema": DIALECT, "title": top.__name__, **named.pop(top.__name__), "$defs": named}
    return _laid_out(whole).replace(f'"#/$defs/{top.__name__}"', f'"{top.__name__.lower()}.json"')


def log_schema():
    return _schema_of(log_records.Log)


def _as_published(name, shape):
    """With its words, and without what is kept only to word it. All is required but what is left out when null."""
    record = getattr(published, name, None) or getattr(parts, name)
    words = {
        key: each.fget.__annotations__["return"] for key, each in vars(record).items() if isinstance(each, property)
    }
    words = {key: msgspec.json.schema(kind) for key, kind in (words | published.WORDED.get(name, {})).items()}
    public = [each for each in msgspec.structs.fields(record) if not each.name.startswith("_")]
    left_out = record.__struct_config__.omit_defaults
    required = [each.encode_name for each in public if not (left_out and each.default is None)]
    properties = {each.encode_name: shape["properties"][each.encode_name] for each in public}
    return shape | {"required": [*required, *words], "properties": properties | words}


def report_schema():
    enums = {
        "Verdict": get_args(Verdict),
        "FindingCode": [*MOVE_MESSAGES, *LOG_MESSAGES],
        "GapCode": GAP_CODES,
        "QuestionCode": [*QUESTION_CODES, *parts.SUPPOSITIONS],
        "Reason": REASONS,
        "TopicCode": TOPICS,
        "OptionName": OPTIONS,
        "Explained": ["no", "partly", "fully"],
    }
    dictionaries = [
        getattr(published, name) for name in ("Note", "Topic", "RuleChange", "PointsWorth", "TablePlay", "Step", "Grid")
    ]
    return _schema_of(published.Report, dictionaries, _as_published, enums)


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


GENERATED = {
    ROOT / "schemas" / "ruleset.json": ruleset_schema,
    ROOT / "schemas" / "log.json": log_schema,
    ROOT / "schemas" / "report.json": report_schema,
    MANUAL: manual,
}

if __name__ == "__main__":
    for path, text in GENERATED.items():
        path.write_text(text(), "utf-8")
