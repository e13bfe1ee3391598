"""The words around a finding, for the terminal and the web page: its place in the log, and the moves near it."""

from typing import Any

from referee.game.cards import codes
from referee.game.log import Log, Move
from referee.language import N_, _
from referee.wording.numbering import as_called
from referee.wording.words import cards_text

VERDICTS = {"valid": N_("valid"), "invalid": N_("invalid"), "inconclusive": N_("inconclusive")}


def place_of(finding: dict[str, Any], report: dict[str, Any], with_line: bool = True) -> str:
    finding = as_called(report, finding)
    if finding["move"] is not None:
        place = _("Hand {hand}, move {move}", hand=finding["hand"], move=finding["move"])
    elif finding["hand"] is not None:
        place = _("Hand {hand}", hand=finding["hand"])
    else:
        place = _("The match")
    return _("{place} (line {line})", place=place, line=finding["line"]) if with_line and "line" in finding else place


def move_text(names: list[str], move: Move) -> tuple[str, str]:
    """Who moved, and what they did."""
    if move.kind == "all_pass":
        return _("Everyone"), _("pass")
    if move.play is not None:
        return names[move.seat], cards_text(codes(move.play.cards))
    return names[move.seat], _("pass") if move.kind == "pass" else _("leaves")


def moves_around(log: Log, finding: dict[str, Any]) -> list[tuple[int, str, str]]:
    if finding["move"] is None:
        return []
    hand = log.hands[finding["hand"] - 1]
    moves = hand.moves
    numbers = range(max(1, finding["move"] - 4), min(len(moves), finding["move"] + 1) + 1)
    return [(number, *move_text(log.dealt_into(hand), moves[number - 1])) for number in numbers]
