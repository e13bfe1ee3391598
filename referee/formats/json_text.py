"""Strict JSON: no NaN, no lone surrogate, no key given twice."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import orjson

from referee import limits
from referee.language import _
from referee.problem import Cause, Problem, clipped, pointer, refusal

# JSON allows these raw, but terminals obey some of them and line readers split at others.
_UNSAFE_IN_A_LINE = re.compile("[\x7f-\x9f\u2028\u2029]")


class _Pairs(list[tuple[str, Any]]):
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
    return _UNSAFE_IN_A_LINE.sub(lambda found: f"\\u{ord(found[0]):04x}", orjson.dumps(value).decode()) + "\n"


def parse_json(text: str) -> Any:
    try:
        value = orjson.loads(text)
        written_back = orjson.dumps(value)
    except orjson.JSONDecodeError as error:
        message = _("This is not valid JSON: {reason}.", reason=error.msg)
        raise Problem([Cause(message, line=error.lineno, column=error.colno)], 400) from None
    except orjson.JSONEncodeError:
        raise refusal(too_deep()) from None
    # A key that was overwritten takes its colon with it. Only an escaped colon could hide the loss.
    if written_back.count(b":") != text.count(":") or ("\\" in text and "\\u003" in text):
        try:
            repeated = list(islice(_repeated_keys(json.loads(text, object_pairs_hook=_Pairs), ""), limits.LISTED + 1))
        except RecursionError:
            raise refusal(too_deep()) from None
        if repeated:
            raise Problem(repeated, 400)
    return value


def _repeated_keys(value: Any, at: str) -> Iterator[Cause]:
    if isinstance(value, _Pairs):
        for key, count in Counter(key for key, inner in value).items():
            if count > 1:
                yield Cause(_("The key “{key}” is given more than once.", key=clipped(key)), at + pointer(key))
    for step, inner in value if isinstance(value, _Pairs) else enumerate(value) if isinstance(value, list) else ():
        if isinstance(inner, list):
            yield from _repeated_keys(inner, at + pointer(step))
