"""The cards that a question names, in words."""

from typing import Any

from referee.language import N_, _
from referee.wording.words import kind_text, play_text

_COUNTED = {
    "quads": (N_("{count} quads"), 4),
    "triples": (N_("{count} triples"), 3),
    "of_a_colour": (N_("{count} cards of one colour"), 1),
}


def named_cards(cards: dict[str, Any] | None) -> str:
    if cards is None:
        return ""
    kind, size = cards["kind"], len(cards["cards"])
    if kind == "triple_run":
        return _("{count} triples in a row", count=size // 3)
    if kind in _COUNTED:
        return _(_COUNTED[kind][0], count=size // _COUNTED[kind][1])
    return kind_text(kind, size) if kind else play_text(cards["cards"], True)
