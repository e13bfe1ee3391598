"""The changes that can be made to a log: each is read as it would be in its place in a JSON log."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from referee import limits
from referee.formats.json_log import load_hand, load_move
from referee.game.log import Hand, Log
from referee.language import _
from referee.problem import refusal


class Edit(NamedTuple):
    """`value` is the move or the hand as JSON, and `hand` a hand's number."""

    kind: Literal["add_move", "take_back", "add_hand", "replace_hand", "remove_hand"]
    value: Any = None
    hand: int | None = None


def edited(log: Log, edit: Edit) -> tuple[Log, int]:
    """A new log, and the index of the hand that was changed. The other hands are shared with the old log."""
    hands = log.hands.copy()
    if edit.kind == "add_hand":
        index = len(hands)
        if index == limits.HANDS:
            raise refusal(_("A log may have at most {limit} hands.", limit=limits.HANDS))
        hands.append(load_hand(log, index, edit.value))
    elif edit.kind == "add_move":
        index = len(hands) - 1
        hands[index:] = [_with_a_move(log, edit.value)]
    elif edit.kind == "take_back":
        index = len(hands) - 1
        if not (hands and hands[index].moves):
            raise refusal(_("The last hand has no move to take back."), 409, code="no_move")
        hands[index] = replace(hands[index], moves=hands[index].moves[:-1])
    else:
        index = (edit.hand or 0) - 1
        if not 0 <= index < len(hands):
            raise refusal(_("There is no hand {hand}. Hands are counted from 1.", hand=edit.hand), 404)
        hands[index : index + 1] = [load_hand(log, index, edit.value)] if edit.kind == "replace_hand" else []
        _keep_their_players(hands, index, len(log.players))
    return replace(log, hands=hands), index


def _with_a_move(log: Log, move: Any) -> Hand:
    if not log.hands:
        raise refusal(_("No hand has been started. Add one first, with its deal or empty."), 409, code="no_hand")
    hand = log.hands[-1]
    if len(hand.moves) == limits.MOVES:
        raise refusal(_("A hand may have at most {limit} moves.", limit=limits.MOVES))
    return replace(hand, moves=[*hand.moves, load_move(log, hand, move)])


def _keep_their_players(hands: list[Hand], changed: int, count: int) -> None:
    """Once a hand says who was dealt in, those after it that had everybody must say so too."""
    for index in range(max(changed, 1), len(hands)):
        if hands[index - 1].players and not hands[index].players:
            hands[index] = replace(hands[index], players=tuple(range(count)))
