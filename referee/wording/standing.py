"""How a game stands, for those who follow it."""

from typing import Any

from referee.language import N_, _, listed
from referee.wording.gaps import hands_text
from referee.wording.numbering import called
from referee.wording.words import who

GONE = {"out": N_("out"), "frozen": N_("frozen"), "stuck": N_("stuck"), "left": N_("left the hand")}


def standing(position: dict[str, Any], name: str) -> str:
    """A player's state in a word."""
    if name in position["gone"]:
        return _(GONE[position["gone"][name]])
    if position["turn"] == name:
        return _("to lead") if position["leading"] else _("to play")
    return _("passed") if name in position["passed"] else ""


def ending_text(report: dict[str, Any]) -> str:
    """A match with no end of its own is over only for as long as nobody deals again."""
    is_won = report["winners"] and (report["ruleset"]["target"] or report["ruleset"]["hand_limit"])
    return _("The match is over, and goes to {players}.", players=listed(report["winners"])) if is_won else ""


def state_text(report: dict[str, Any]) -> str:
    position, hands = report["position"], report["hands"]
    if ending := ending_text(report):
        return ending
    if not hands:
        return _("Nothing has been played yet.")
    if position is None and hands[-1]["cancelled"]:
        return _("The hand is cancelled.")
    if position is None:
        places = ", ".join(map(who, hands[-1]["places"]))
        return _("The hand is over: {places}.", places=places) if places else _("After hand {hand}", hand=len(hands))
    if position["turn"] is None:
        return _("Hand {hand} has not begun.", hand=len(hands))
    player = position["turn"]
    return _("{player} leads.", player=player) if position["leading"] else _("It is {player}'s turn.", player=player)


def unscored_hands(report: dict[str, Any]) -> list[int]:
    """Those that are over, and have no known score."""
    over = report["hands"][:-1] if report["position"] else report["hands"]
    return [number for number, hand in enumerate(over, 1) if hand["scores"] is None]


def unscored_text(report: dict[str, Any]) -> str:
    if unscored := [called(report, number) for number in unscored_hands(report)]:
        return _("These totals leave out {hands}, where some scores are not known.", hands=hands_text(unscored))
    return ""
