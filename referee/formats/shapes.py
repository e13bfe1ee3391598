"""Says all that is wrong with the shape of a value, in the reader's language. msgspec stops at its first error."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from referee import limits
from referee.formats.text import Unreadable
from referee.language import N_, _
from referee.problem import Cause, clipped, pointer, suggestion

T = TypeVar("T")
Path = tuple[object, ...]
OF_TYPE = {
    int: N_("This must be a whole number, without quotes."),
    bool: N_("This must be true or false."),
    str: N_("This must be text, in quotes."),
    list: N_("This must be a list, in square brackets."),
    dict: N_("This must be an object, in braces."),
}
_IN_JSON: dict[type, type] = {
    inspect.IntType: int,
    inspect.BoolType: bool,
    inspect.StrType: str,
    inspect.NoneType: type(None),
    inspect.ListType: list,
    inspect.VarTupleType: list,
    inspect.DictType: dict,
    inspect.StructType: dict,
}


class Causes(list[Cause]):
    """As many as can be listed, and one more."""

    @property
    def are_full(self) -> bool:
        return len(self) > limits.LISTED

    def add(self, message: str, *path: object) -> None:
        if not self.are_full:
            self.append(Cause(message, pointer(*map(clipped, path))))


def missing(key: str) -> str:
    return _("“{key}” is missing.", key=key)


def unknown_keys(given: Iterable[str], known: Collection[str]) -> dict[str, str]:
    unknown = islice((key for key in given if key not in known), limits.LISTED + 1)
    return {
        key: _("“{key}” is not a known key. {hint}", key=clipped(key), hint=suggestion(key, known)) for key in unknown
    }


def not_a_choice(value: object, choices: tuple[str, ...]) -> str:
    return _("“{value}” is not allowed here. {hint}", value=clipped(value), hint=suggestion(str(value), choices))


def too_many(count: int, limit: int) -> str:
    return _("This list has {count} items, and the limit is {limit}.", count=count, limit=limit)


def out_of_range(least: int, most: int) -> str:
    return _("This must be from {least} to {most}.", least=least, most=most)


def _choices(shape: Any, refusal: str | None = None) -> list[tuple[Any, str | None]]:
    if isinstance(shape, inspect.Metadata):
        return _choices(shape.type, (shape.extra or {}).get("refusal", refusal))
    if isinstance(shape, inspect.UnionType):
        return [choice for each in shape.types for choice in _choices(each, refusal)]
    return [(shape, refusal)]


def _fault(value: Any, shape: Any, refusal: str | None) -> str | None:
    """Of the value itself, whatever is in it."""
    if isinstance(shape, inspect.LiteralType):
        return None if value in shape.values else not_a_choice(value, tuple(map(str, shape.values)))
    kind = _IN_JSON.get(type(shape), type(value))
    is_of_its_kind = type(value) is kind
    if not is_of_its_kind or (getattr(shape, "pattern", None) and not re.fullmatch(shape.pattern, value)):
        return _(refusal or OF_TYPE[kind])
    if isinstance(shape, inspect.IntType) and not (shape.ge or 0) <= value <= (shape.le or 0):
        return out_of_range(shape.ge or 0, shape.le or 0)
    least, most = getattr(shape, "min_length", None) or 0, getattr(shape, "max_length", None)
    if most is None or least <= len(value) <= most:
        return None
    if kind is str:
        return _("This must have from {least} to {most} characters.", least=least, most=most)
    return (
        too_many(len(value), most) if len(value) > most else _("This list needs at least {limit} items.", limit=least)
    )


def _stand_in(shape: Any) -> Any:
    """For a value that is wrong or missing, so that the rest can still be read."""
    choices = [each for each, _refusal in _choices(shape)]
    if isinstance(choices[0], inspect.StructType) and len(choices) == 1:
        return choices[0].cls(**{each.name: _stand_in(each.type) for each in choices[0].fields if each.required})
    return _IN_JSON.get(type(choices[-1]), str)()


def _record(value: dict[str, Any], shape: inspect.StructType, path: Path, causes: Causes) -> Any:
    fields = {each.encode_name: each for each in shape.fields}
    absent = [each for key, each in fields.items() if each.required and value.get(key) is None]
    for key, message in (
        {each.encode_name: missing(each.encode_name) for each in absent} | unknown_keys(value, fields)
    ).items():
        causes.add(message, *path, key)
    given = ((fields[key], item) for key, item in value.items() if key in fields and item is not None)
    found = {each.name: _fitted(item, each.type, (*path, each.encode_name), causes) for each, item in given}
    return shape.cls(**found, **{each.name: _stand_in(each.type) for each in absent})


def _fitted(value: Any, shape: Any, path: Path, causes: Causes) -> Any:
    choices = _choices(shape)
    own, refusal = next((each for each in choices if _IN_JSON.get(type(each[0])) is type(value)), choices[0])
    if isinstance(own, inspect.IntType) and type(value) is float and value.is_integer():
        value = int(value)
    if causes.are_full:
        return _stand_in(shape)
    if fault := _fault(value, own, refusal):
        causes.add(fault, *path)
        return _stand_in(shape)
    if isinstance(own, inspect.StructType):
        return _record(value, own, path, causes)
    if isinstance(own, inspect.DictType):
        return {key: _fitted(item, own.value_type, (*path, key), causes) for key, item in value.items()}
    if isinstance(own, inspect.ListType | inspect.VarTupleType):
        items = [_fitted(item, own.item_type, (*path, index), causes) for index, item in enumerate(value)]
        return items if isinstance(own, inspect.ListType) else tuple(items)
    return value


_shape_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def as_record(value: Any, kind: type[T], causes: Causes) -> T:
    """Whatever is added to the `causes` has a stand-in in it. A whole number may be written as 3.0."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        record: T = _fitted(value, _shape_of(kind), (), causes)
        return record


def shaped(kind: Any, value: Any) -> Any:
    """For a single value, such as a request's argument."""
    found = as_record(value, kind, causes := Causes())
    if causes:
        raise Unreadable(causes[0].message)
    return found
