"""A short cut for JSON as programs write it: each move is a listed name with a pass, or with cards by their codes.

It refuses nothing. Any other input is left to `json_log`, which reads it or says what is wrong."""

from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import msgspec

from referee import limits
from referee.formats import log_records as written
from referee.formats.json_hands import PLAIN_MOVES
from referee.formats.json_log import read_record
from referee.formats.json_text import loses_a_key
from referee.game.cards import BY_CODE
from referee.game.log import Log, Move
from referee.problem import Problem

if TYPE_CHECKING:
    Code: TypeAlias = str
else:
    Code = Literal[tuple(BY_CODE)]


class _Move(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    player: str
    cards: tuple[Code, ...] | None = None
    pass_: bool = msgspec.field(default=False, name="pass")


class _Hand(written.Hand, kw_only=True):
    deal: dict[str, Annotated[tuple[Code, ...], msgspec.Meta(max_length=limits.CARDS)]] | None = None  # type: ignore[assignment]
    moves: Annotated[list[_Move], msgspec.Meta(max_length=limits.MOVES)] | None = None  # type: ignore[assignment]


class _Log(written.Log, kw_only=True):
    hands: Annotated[list[_Hand], msgspec.Meta(max_length=limits.HANDS)]  # type: ignore[assignment]


_DECODER = msgspec.json.Decoder(_Log)


def _read_moves(given: list[_Move], names: list[str]) -> list[Move]:
    own = dict(zip(names, PLAIN_MOVES, strict=False))
    return [own[move.player][move.cards] for move in given if (move.cards is None) is move.pass_]


def _read(data: bytes) -> Log | None:
    record = _DECODER.decode(data)
    moves = [hand.moves or [] for hand in record.hands]
    for each in record.hands:
        each.moves = each.moves and []
    # A plain move has two keys.
    if loses_a_key(data, record, besides=2 * (count := sum(map(len, moves)))):
        return None
    log = read_record(record)
    for hand, given in zip(log.hands, moves, strict=True):
        hand.moves = _read_moves(given, log.dealt_into(hand))
    return log if log.move_count == count else None


def plain_log(given: str | bytes) -> Log | None:
    try:
        data = given.encode() if isinstance(given, str) else given
        return _read(data) if len(data) <= limits.LOG_BYTES else None
    except (msgspec.DecodeError, UnicodeError, RecursionError, KeyError, Problem):
        return None
