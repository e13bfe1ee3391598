"""Reads a parsed JSON log: its players first, and then every key by its own reader."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from referee import limits
from referee.formats import values
from referee.formats.json_hands import HandReader, not_dealt_in, points
from referee.formats.names import Players
from referee.formats.rulesets import written_ruleset
from referee.formats.text import Unreadable
from referee.formats.values import Reader, UnreadableParts, at, keys_of, list_of, meta
from referee.game.log import Hand, Log, Move, Stake, Start
from referee.game.seats import MOST_SEATS
from referee.language import _
from referee.problem import Cause, pointer, refusal

_DECIMAL = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,6})?")
_identifier = values.text(200, 1)


def _players(value: Any) -> Players:
    players = Players()
    list_of(lambda name: players.add(values.text(limits.LOG_BYTES)(name)), limits.PLAYERS, 2)(value)
    return players


def _amount(value: Any) -> str:
    if type(value) is not str or not _DECIMAL.fullmatch(value) or not value.strip("0."):
        raise Unreadable(_('An amount is a decimal above zero, in quotes, such as "5000" or "0.25".'))
    return value


STAKE_KEYS: dict[str, Reader[Any]] = {"amount": _amount, "unit": values.text(20, 1)}
_HEADING: dict[str, Reader[Any]] = {
    "ruleset": written_ruleset,
    "title": values.text(),
    "played_at": values.iso_date,
    "event": values.text(200),
    "external_id": _identifier,
    "passes": values.one_of("recorded", "omitted"),
    "seating": values.one_of("known", "unknown"),
    "stake": lambda value: Stake(**keys_of(value, STAKE_KEYS, required=("amount",))),
    "meta": meta(1),
}


def start_keys(reader: HandReader) -> dict[str, Reader[Any]]:
    return {
        "leader": reader.player,
        "totals": reader.by_player(points),
        "mid_hand": values.flag,
        "out": reader.distinct_players,
        "passed": reader.distinct_players,
        "cards_left": reader.counts,
        "meta": meta(2),
    }


def _start(reader: HandReader, value: Any) -> Start:
    stated = keys_of(value, start_keys(reader))
    start = Start(**stated)
    if start.out or start.passed or start.cards_left:
        if stated.get("mid_hand") is False:
            message = _(
                "“out”, “passed” and “cards_left” describe the middle of a hand, so “mid_hand” cannot be false."
            )
            raise Unreadable(message)
        start.mid_hand = True
    if reader.players and start.leader in start.out:
        raise UnreadableParts([at("leader", _("A player who is out cannot lead."))])
    if reader.players and any((seat in start.out) != (count == 0) for seat, count in start.cards_left.items()):
        message = _("The players with no cards left must be exactly those in “out”.")
        raise UnreadableParts([at("cards_left", message)])
    return start


def _player_ids(reader: HandReader, value: Any) -> dict[int, str]:
    ids = reader.by_player(_identifier)(value)
    if len(set(ids.values())) != len(ids):
        raise Unreadable(_("Two players have the same id."))
    return ids


class _Hands:
    """Reads each hand among its own players, who are those of the hand before unless it says otherwise."""

    def __init__(self, everybody: HandReader, dealt_in_before: tuple[int, ...] = ()) -> None:
        self.everybody = everybody
        self._among = lru_cache(partial(HandReader, everybody.players))
        self.reader = self._among(dealt_in_before) if dealt_in_before else everybody
        self.count = len(everybody.players.names) if everybody.players else 0

    def hand(self, value: Any) -> Hand:
        written = values.an_object(value).get("players")
        if written is not None and self.count:
            self.reader = HandReader(None)
            players = values.each([("players", self._dealt_in, written)], [])["players"]
            self.reader = self._among(players)
        elif self.reader is self.everybody and self.count > MOST_SEATS:
            self.reader = HandReader(None)
            message = _(
                "A table has at most four players. Say who was dealt into this hand, with its “players” or a line "
                "such as “Dealt in: An, Bình, Chi, Dũng”."
            )
            raise Unreadable(message)
        return self.reader.hand(value)

    def _dealt_in(self, value: Any) -> tuple[int, ...]:
        return tuple(self.everybody.distinct_players(values.sized_list(value, MOST_SEATS, 2)))


def absent_at_the_start(log: Log) -> Iterator[Cause]:
    start, dealt_in = log.start, log.hands[0].players if log.hands else ()
    if start and dealt_in:
        leader = [] if start.leader is None else [start.leader]
        named = {"leader": leader, "out": start.out, "passed": start.passed, "cards_left": list(start.cards_left)}
        for key, players in named.items():
            for player in (each for each in players if each not in dealt_in):
                yield Cause(not_dealt_in(log.players[player], log.dealt_into(log.hands[0])), pointer("start", key))


def log_keys(reader: HandReader) -> dict[str, Reader[Any]]:
    return {
        "players": lambda value: (reader.players or _players(value)).names,
        **_HEADING,
        "player_ids": partial(_player_ids, reader),
        "start": partial(_start, reader),
        "hands": list_of(_Hands(reader).hand, limits.HANDS),
        "totals": reader.by_player(points),
        "winners": reader.distinct_players,
    }


def _roster(document: Any) -> Players | None:
    """What is wrong with the players or their ids is told later, with the other errors."""
    players = None
    with suppress(Unreadable, UnreadableParts):
        players = _players(values.an_object(document).get("players"))
        if ids := document.get("player_ids"):
            players.identify(_player_ids(HandReader(players), ids))
    return players


def _log(document: Any) -> Log:
    log = Log(**keys_of(document, log_keys(HandReader(_roster(document))), required=("players", "hands")))
    if causes := list(absent_at_the_start(log)):
        raise UnreadableParts(causes)
    return log


def load_log(document: Any) -> Log:
    return values.as_a_document(_log, document)


@lru_cache(maxsize=1_024)
def _reader_among(names: tuple[str, ...], ids: tuple[tuple[int, str], ...], dealt_in: tuple[int, ...]) -> HandReader:
    players = _players(list(names))
    players.identify(dict(ids))
    return HandReader(players, dealt_in)


def _reader_for(log: Log, dealt_in: tuple[int, ...] = ()) -> HandReader:
    return _reader_among(tuple(log.players), tuple(log.player_ids.items()), dealt_in)


def load_hand(log: Log, index: int, value: Any) -> Hand:
    """A hand that is to stand at this place in the log."""
    hands = _Hands(_reader_for(log), log.hands[index - 1].players if index else ())
    return values.as_a_document(hands.hand, value)


def load_move(log: Log, hand: Hand, value: Any) -> Move:
    return values.as_a_document(_reader_for(log, hand.players).move, value)


def player_named(log: Log, name: str, at: str = "") -> int:
    try:
        return _reader_for(log).player(name)
    except Unreadable as error:
        raise refusal(error.message, at=at) from None
