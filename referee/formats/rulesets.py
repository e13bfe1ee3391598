"""Turns a ruleset as it is written, a name or an object, into rules."""

import json
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec

from referee import limits
from referee.formats.json_text import as_json, parse_json
from referee.formats.shapes import OF_TYPE, Causes, not_a_choice, out_of_range, too_many
from referee.formats.text import decode
from referee.game.house_rules import contradictions, extend
from referee.game.options import Shape
from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS, Options, Ruleset
from referee.language import _
from referee.problem import Cause, Problem, clipped, pointer, refusal, suggestion
from referee.schema_files import schema

if TYPE_CHECKING:
    import jsonschema

Written: TypeAlias = str | dict[str, Any]
Lookup: TypeAlias = Callable[[str], Ruleset | None]
HOUSE_PREFIX = "house-"
_LARGEST = 8_192
_HOUSE_RULES = {"properties": {"extends": {"type": "string"}} | {name: each.shape for name, each in OPTIONS.items()}}
_TYPES = {"integer": int, "boolean": bool, "string": str, "array": list, "object": dict}
_MOST_PARTS = 200


@cache
def _validator() -> "jsonschema.protocols.Validator":
    import jsonschema

    return jsonschema.Draft202012Validator({"$ref": "#/$defs/HouseRules", "$defs": schema("ruleset")["$defs"]})


def _schema_errors(changes: Options) -> Iterator[tuple[list[Any], str]]:
    for error in _validator().iter_errors(changes):
        path = list(error.absolute_path)
        rule: Any = error.validator_value
        part: Any = error.schema
        value: Any = error.instance
        if error.validator == "additionalProperties":
            for key in (key for key in value if key not in part["properties"]):
                hint = suggestion(key, part["properties"])
                yield [*path, key], _("“{key}” is not a known option. {hint}", key=clipped(key), hint=hint)
            continue
        if error.validator == "enum":
            choices = tuple(choice if isinstance(choice, str) else json.dumps(choice) for choice in rule)
            message = not_a_choice(
                value if isinstance(value, str) and value not in choices else json.dumps(value), choices
            )
        elif error.validator == "type":
            message = _(OF_TYPE[_TYPES[rule if isinstance(rule, str) else rule[0]]])
        elif error.validator == "maxItems":
            message = too_many(len(value), rule)
        else:
            message = out_of_range(part["minimum"], part["maximum"])
        yield path, f"{path[0]}: {message}"


def _plainly_fits(value: Any, shape: Shape) -> bool:
    """What does not is left to jsonschema, which says what is wrong but is slow to load."""
    if "enum" in shape:
        return any(type(value) is type(choice) and value == choice for choice in shape["enum"])
    if type(value) is dict and "properties" in shape:
        return all(key in shape["properties"] and _plainly_fits(value[key], shape["properties"][key]) for key in value)
    if type(value) is list and "items" in shape:
        return len(value) <= shape["maxItems"] and all(_plainly_fits(item, shape["items"]) for item in value)
    if type(value) is int and "minimum" in shape:
        return bool(shape["minimum"] <= value <= shape["maximum"])
    return {bool: "boolean", str: "string", type(None): "null"}.get(type(value), "?") in shape["type"]


@lru_cache(maxsize=256)
def _checked(written: bytes) -> Options:
    """Raises where the schema is broken; so only good rulesets are remembered."""
    given = json.loads(written)
    errors = [] if _plainly_fits(given, _HOUSE_RULES) else list(_schema_errors(given))
    if errors:
        raise Problem(Cause(message, pointer(*map(clipped, path))) for path, message in errors)
    # The schema counts 5.0 as a whole number.
    changes: Options = json.loads(written, parse_float=lambda number: int(float(number)))
    return changes


def _canonical(changes: object) -> bytes:
    return msgspec.json.encode(changes, order="sorted")


def written_ruleset(value: Any) -> Written:
    """Checks the form, and leaves names to whoever can look them up."""
    if type(value) is str:
        return value
    if type(value) is not dict:
        raise refusal(_('A ruleset is a name, such as "standard", or an object of options.'))
    written = _canonical(value)
    if len(written) > _LARGEST or written.count(b"[") + written.count(b"{") > _MOST_PARTS:
        raise refusal(_("This is too large to be a ruleset."))
    return _checked(written)


def checked_ruleset(value: Any, causes: Causes, key: str) -> Written | None:
    """For one that stands under this key of a document."""
    try:
        return written_ruleset(value)
    except Problem as problem:
        causes += (Cause(each.message, pointer(key) + (each.pointer or "")) for each in problem.errors)
        return None


@lru_cache(maxsize=256)
def _extended(base: Ruleset, written: bytes) -> Ruleset:
    changes = json.loads(written)
    if causes := list(contradictions(base, changes)):
        raise Problem(causes)
    return extend(base, changes)


def _named(name: str, lookup: Lookup | None, at: str) -> Ruleset:
    saved = name.startswith(HOUSE_PREFIX) and len(name) <= limits.NAME
    if rules := PRESETS.get(name) or (lookup(name) if saved and lookup else None):
        return rules
    hint = _("No house rules are saved under that name.") if saved else suggestion(name, PRESETS)
    raise Problem([Cause(_("“{name}” is not a known ruleset. {hint}", name=clipped(name), hint=hint), at)])


def resolve(written: Written | None, lookup: Lookup | None = None, at: str = "/ruleset") -> Ruleset:
    """For a ruleset whose form has been checked. `lookup` finds saved house rules."""
    if not isinstance(written, dict):
        return _named("standard" if written is None else written, lookup, at)
    changes = dict(written)
    base = _named(changes.pop("extends", "standard"), lookup, at + pointer("extends"))
    try:
        return _extended(base, _canonical(changes))
    except Problem as problem:
        raise Problem(Cause(cause.message, at + (cause.pointer or "")) for cause in problem.errors) from None


def amended(written: Written | None, changes: Options) -> Written:
    base = written or "standard"
    return (base if isinstance(base, dict) else {"extends": base}) | changes if changes else base


def read_ruleset(value: Any) -> Written:
    """A ruleset that comes on its own: a name, an object, or a JSON file's bytes."""
    if not isinstance(value, str):
        value = parse_json(decode(value if isinstance(value, bytes) else as_json(value)))
    return written_ruleset(value)


def ruleset_in_an_address(value: str) -> Written:
    return read_ruleset(value.encode()) if value.startswith("{") else value
