"""Strict JSON: no NaN, no lone surrogate, no key given twice."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from referee import limits
from referee.language import _
from referee.problem import Cause, Problem, clipped, pointer, refusal

# JSON allows these raw, but terminals obey some of them and line readers split at others.
_UNSAFE_IN_A_LINE = re.compile("[\x7f-\x9f\u2028\u2029]")
_WHERE = re.compile(r"JSON is malformed: (?P<reason>.*) \(byte (?P<byte>\d+)\)")
# Far past any limit of ours, and well short of Python's own.
_DEEPEST = 200


class _ObjectAsWritten(list[tuple[str, Any]]):
    """An object with all its keys, repeated ones too."""


def too_deep() -> str:
    return _("This is nested more than {limit} levels deep.", limit=limits.NESTING)


def as_json(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except RecursionError:
        raise refusal(too_deep()) from None
    except (TypeError, ValueError) as error:
        raise refusal(_("This cannot be written as JSON: {reason}.", reason=error)) from None


def json_line(value: object) -> str:
    return _UNSAFE_IN_A_LINE.sub(lambda found: f"\\u{ord(found[0]):04x}", msgspec.json.encode(value).decode()) + "\n"


def loses_a_key(data: bytes, value: object, besides: int = 0) -> bool:
    """Whether it may. A key that was overwritten takes its colon with it, which only an escaped colon could hide.

    So many keys `besides` have been taken out of the value."""
    try:
        kept = msgspec.json.encode(value).count(b":") + besides
    except RecursionError:
        return True
    return kept != data.count(b":") or (b"\\" in data and b"\\u003" in data)


def _malformed(text: str, error: Exception) -> Problem:
    said = _WHERE.fullmatch(str(error))
    before = text.encode()[: int(said["byte"])].decode(errors="ignore") if said else text.rstrip()
    message = _("This is not valid JSON: {reason}.", reason=said["reason"] if said else str(error).lower())
    if "truncated" in str(error):
        message = _("This is not valid JSON: it stops before its end. If it was cut short, send all of it.")
    return Problem([Cause(message, line=before.count("\n") + 1, column=len(before.rpartition("\n")[2]) + 1)], 400)


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _depth in range(_DEEPEST):
        holders = (each for each in level if type(each) in (dict, list))
        if not (level := [item for each in holders for item in (each.values() if type(each) is dict else each)]):
            return False
    return True


def parse_json(text: str) -> Any:
    try:
        value = msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise _malformed(text, error) from None
    except RecursionError:
        raise refusal(too_deep(), 400) from None
    if text.count("[") + text.count("{") > _DEEPEST and _is_too_deep(value):
        raise refusal(too_deep())
    pairs = json.loads(text, object_pairs_hook=_ObjectAsWritten) if loses_a_key(text.encode(), value) else None
    if repeated := list(islice(_repeated_keys(pairs, ""), limits.LISTED + 1)):
        raise Problem(repeated, 400)
    return value


def _repeated_keys(value: Any, at: str) -> Iterator[Cause]:
    if isinstance(value, _ObjectAsWritten):
        for key, count in Counter(key for key, inner in value).items():
            if count > 1:
                yield Cause(_("The key “{key}” is given more than once.", key=clipped(key)), at + pointer(key))
    for step, inner in (
        value if isinstance(value, _ObjectAsWritten) else enumerate(value) if isinstance(value, list) else ()
    ):
        if isinstance(inner, list):
            yield from _repeated_keys(inner, at + pointer(step))
