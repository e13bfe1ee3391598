"""The answer to “may this be played on that?”."""

from typing import Any

from referee.judge.wording.plays import FLAWS, repeated_text, why_not_beaten
from referee.judge.wording.words import card_text, cards_text, shape_text
from referee.language import _


def answer_message(legal: bool | None, code: str | None, data: dict[str, Any]) -> str:
    values = {"cards": cards_text(data["cards"]), "table": cards_text(data["table"] or ())}
    if legal is None:
        return _("That depends on the suits, which are not all given.")
    if code is not None:
        return _refusal(code, data, values)
    if not data["table"]:
        return _("{cards} may be led: it is {shape}.", shape=shape_text(data["shape"], len(data["cards"])), **values)
    if data["jump"]:
        return _("{cards} chops {table}, and at this table may do so without having the turn.", **values)
    return _("{cards} chops {table}.", **values) if data["chop"] else _("{cards} beats {table}.", **values)


def _refusal(code: str, data: dict[str, Any], values: dict[str, str]) -> str:
    if code == "not_a_combination":
        return _("{cards} is no combination: {reason}.", reason=_(FLAWS[data["flaw"] or "mixed_suits"]), **values)
    if code == "duplicate_card":
        return _("{cards} is no combination: {reason}.", reason=repeated_text(data["cards"]), **values)
    if code == "card_already_played":
        return _("The pack does not hold enough of {card} for both plays.", card=card_text(data["card"]))
    if code == "already_passed":
        return _("{cards} beats {table}, but at this table a player who has passed may not play it.", **values)
    if code == "out_of_turn":
        return _(
            "{cards} may not be played: it is somebody else's turn, and this is no chop that may jump in.", **values
        )
    return _("{cards} does not beat {table}: {reason}.", reason=why_not_beaten(code, data), **values)
