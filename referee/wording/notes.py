"""The remarks on a match that are no findings."""

from collections.abc import Callable
from typing import Any

from referee.language import N_, _
from referee.wording.cells import cell_text, in_money
from referee.wording.gaps import hands_text
from referee.wording.words import number, sentences

Data = dict[str, Any]
_FACTS = {
    "chops": N_("Chops"),
    "left": N_("Leftovers"),
    "frozen": N_("Frozen"),
    "cards_left": N_("Cards left"),
    "last_play": N_("Last play"),
    "blamed": N_("Blamed"),
}


def _steps_omitted(note: Data, data: Data) -> str:
    return _("The steps from hand {hand} on do not fit in this answer. Ask for them with steps_from.", **note)


def _facts_unscored(note: Data, data: Data) -> str:
    if "player" in data:
        return _(
            "{player} is blamed for hand {hand}, but these rules do not blame them there, so that scores nothing.",
            player=data["player"],
            hand=note["hand"],
        )
    return _(
        "The sheet lists things that score nothing under these rules ({facts}). "
        "If your table pays for them, name its rules, as in “Rules: mien-nam”.",
        facts=", ".join(_(_FACTS[fact]).lower() for fact in data["facts"]),
    )


def _out_not_shown(note: Data, data: Data) -> str:
    return _(
        "{player} is marked as out at move {move} of hand {hand}, but by the count still holds cards; the count was "
        "followed. If the record starts in the middle of a hand, leave out its “Hand”, “Deal” and “Leader” lines.",
        player=data["player"],
        move=note["move"],
        hand=note["hand"],
    )


def _odd_hand(note: Data, data: Data) -> str:
    if "zeros" in data:
        who = _("{count} players do", count=data["zeros"]) if data["zeros"] else _("nobody does")
        return _("In most hands just one player scores 0, but in hand {hand} {who}.", who=who, **note)
    return _(
        "The scores of hand {hand} add up to {sum}, where most hands add up to {usual}.",
        hand=note["hand"],
        sum=number(data["sum"]),
        usual=number(data["usual"]),
    )


def _adjustments_trusted(note: Data, data: Data) -> str:
    return _(
        "Adjustments in {hands} were taken on trust: no rule accounts for their points ({points} in all).",
        hands=hands_text(data["hands"]),
        points=data["points"],
    )


def _adjustments_unscored(note: Data, data: Data) -> str:
    return _(
        "Adjustments in {hands} are taken to be part of the scores as written, and were not added again.",
        hands=hands_text(data["hands"]),
    )


_NOTES: dict[str, Callable[[Data, Data], str]] = {
    "steps_omitted": _steps_omitted,
    "facts_unscored": _facts_unscored,
    "out_not_shown": _out_not_shown,
    "odd_hand": _odd_hand,
    "adjustments_trusted": _adjustments_trusted,
    "adjustments_unscored": _adjustments_unscored,
}


def note_message(note: Data) -> str:
    data = note["data"]
    return sentences(
        _NOTES[note["code"]](note, data), in_money(data, data.get("sum"), data.get("usual")), cell_text(data)
    )
