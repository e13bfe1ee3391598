"""How an option is declared. Its schema, form, words, row in the manual and trials in `explain` follow."""

from collections.abc import Mapping
from dataclasses import Field, field, fields
from functools import cache
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

Shape = dict[str, Any]
Bearing = Literal["moves", "scores", "totals"]
_LARGEST = 1_000_000


class Words(NamedTuple):
    """A form's label, and clauses that can follow “legal where”: one for each value, or one for none and one to go
    around any other. Where they `suffice`, the rule book says no more of the option, and nothing at its standard."""

    label: str
    named: dict[object, str] | None = None
    without: str = ""
    around: str = ""
    suffice: bool = False


class Option(NamedTuple):
    """`shape` is its JSON Schema. `also_tried` are values that tables play and no preset has.

    Its `topic` in the rule book also gives it its group in the form. It is `idle`, having no effect, where the rules
    have all the values of any one of those cases."""

    name: str
    standard: Any
    bears_on: Bearing
    meaning: str
    shape: Shape
    also_tried: tuple[Any, ...]
    topic: str
    words: Words
    idle: list[dict[str, Any]]


def option(
    standard: Any,
    bears_on: Bearing,
    meaning: str,
    shape: Shape | None = None,
    *also_tried: Any,
    topic: str,
    words: Words,
    idle: list[dict[str, Any]] | None = None,
) -> Any:
    """Without a `shape`, the values are those of the field's type: a Literal or bool."""
    declared = Option("", standard, bears_on, meaning, shape or {}, also_tried, topic, words, idle or [])
    return field(metadata={"option": declared})


def number(least: int = -_LARGEST, or_null: bool = False, most: int = _LARGEST) -> Shape:
    return {"type": ["integer", "null"] if or_null else "integer", "minimum": least, "maximum": most}


def list_of(items: Shape | tuple[str, ...]) -> Shape:
    return {"type": "array", "items": {"enum": list(items)} if isinstance(items, tuple) else items, "maxItems": 16}


def table_of(keys: tuple[str, ...], values: Shape) -> Shape:
    return {"type": "object", "properties": dict.fromkeys(keys, values), "additionalProperties": False}


def name_of(declared: Field[Any]) -> str:
    return declared.name.rstrip("_")


@cache
def declared_in(kind: type) -> dict[str, Option]:
    hints, found = get_type_hints(kind), {}
    for each in fields(kind):
        if declared := each.metadata.get("option"):
            hint = hints[each.name]
            by_type = {"enum": list(get_args(hint))} if get_origin(hint) is Literal else {"type": "boolean"}
            found[name_of(each)] = declared._replace(name=name_of(each), shape=declared.shape or by_type)
    return found


def frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return MappingProxyType({key: frozen(inner) for key, inner in value.items()})
    return tuple(value) if isinstance(value, list) else value
