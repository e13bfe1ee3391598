"""Speaks to the writer of a note as “you”.

A sentence is worded with a stand-in for their name, which is then put into the second person. So that this can be done,
an English sentence keeps a verb in the present tense, and “was”, right after the name that it agrees with.
"""

import re
from collections.abc import Callable
from typing import Any

from referee.language import _, language

_YOU = "\ue000"
_NO_NAMES = ("cards", "table", "you", "stake")
_AGREEING = {"is": "are", "was": "were", "has": "have"}
_ENGLISH = re.compile(rf"{_YOU}(?:('s)| (is|was|has|holds|leads|wins|scores|pays)\b)?")
_OPENING = re.compile(rf"(?:^|(?<=[.?] )){_YOU}")


def _with_stand_in(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return {key: inner if key in _NO_NAMES else _with_stand_in(inner, name) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_stand_in(inner, name) for inner in value]
    return _YOU if value == name else value


def to_you(name: str | None, word: Callable[[Any], str], subject: Any) -> str:
    """`word(subject)`, with “you” for the player of that name."""
    if name is None:
        return word(subject)
    text = word(_with_stand_in(subject, name))
    openings = {found.start() for found in _OPENING.finditer(text)}

    def you(found: re.Match[str]) -> str:
        if language.get() != "en":
            words = _("you") + found[0][1:]
        elif found[2]:
            words = f"you {_AGREEING.get(found[2], found[2][:-1])}"
        else:
            words = "your" if found[1] else "you"
        return words[0].upper() + words[1:] if found.start() in openings else words

    return _ENGLISH.sub(you, text)
