"""Reads a JSON log: its shape first, then its players, and then all that names them. Every error comes at once."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from referee.formats import log_records as written
from referee.formats.json_hands import HandReader, Path, not_dealt_in, own_data
from referee.formats.json_text import loses_a_key, parse_json
from referee.formats.names import Players
from referee.formats.rulesets import checked_ruleset
from referee.formats.shapes import Causes, as_record, shaped
from referee.formats.text import Unreadable
from referee.game.log import Hand, Log, Move, Stake, Start
from referee.game.seats import MOST_SEATS
from referee.language import _
from referee.problem import Cause, Problem, clipped, pointer, refusal

R = TypeVar("R")
T = TypeVar("T")
_DECODER = msgspec.json.Decoder(written.Log)


def moment(value: str) -> datetime:
    """An ISO date or time, in UTC. Without an offset it is taken to be in UTC already."""
    try:
        parsed = datetime.fromisoformat(value)
        return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        message = _("“{value}” is not an ISO date. Write it as 2026-12-18 or 2026-12-18T20:30.", value=clipped(value))
        raise Unreadable(message) from None


def amount(value: Any) -> str:
    text: str = shaped(written.Amount, value)
    # The pattern lets by a zero and a line's end, and neither is an amount.
    return text if text.strip("0.") and text.isprintable() else amount(None)


def _checked(check: Callable[[Any], object], value: object, causes: Causes, *path: object) -> None:
    try:
        check(value)
    except Unreadable as error:
        causes.add(error.message, *path)


@lru_cache(maxsize=1_024)
def _roster(names: tuple[str, ...], ids: tuple[tuple[int, str], ...] = ()) -> Players:
    players = Players()
    for name in names:
        players.add(name)
    players.identify(dict(ids))
    return players


def _players(given: written.Log, causes: Causes) -> tuple[Players | None, dict[int, str]]:
    """With their ids. None where they cannot all be read."""
    try:
        players = _roster(tuple(given.players))
    except Unreadable:
        some = Players()
        for index, name in enumerate(given.players):
            _checked(some.add, name, causes, "players", index)
        return None, {}
    ids = HandReader(players, causes).by_player(given.player_ids, "player_ids") if given.player_ids else {}
    if len({*ids.values()}) != len(ids):
        causes.add(_("Two players have the same id."), "player_ids")
    return _roster(tuple(given.players), tuple(ids.items())) if given.players else None, ids


def _start(given: written.Start, reader: HandReader) -> Start:
    causes, before = reader.causes, len(reader.causes)
    start = Start(
        reader.player(given.leader, "start", "leader"),
        None if given.totals is None else reader.by_player(given.totals, "start", "totals"),
        bool(given.mid_hand),
        reader.distinct_players(given.out, "start", "out"),
        reader.distinct_players(given.passed, "start", "passed"),
        reader.by_player(given.cards_left, "start", "cards_left"),
        own_data(given.meta, causes, ("start",), 2),
    )
    start.mid_hand |= bool(start.out or start.passed or start.cards_left)
    if len(causes) > before:
        return start
    if start.mid_hand and given.mid_hand is False:
        message = _("“out”, “passed” and “cards_left” describe the middle of a hand, so “mid_hand” cannot be false.")
        causes.add(message, "start")
    elif start.leader in start.out:
        causes.add(_("A player who is out cannot lead."), "start", "leader")
    elif any((seat in start.out) != (count == 0) for seat, count in start.cards_left.items()):
        causes.add(_("The players with no cards left must be exactly those in “out”."), "start", "cards_left")
    return start


class _Hands:
    """Reads each hand among its own players, who are those of the hand before unless it says otherwise."""

    def __init__(self, everybody: HandReader, dealt_in_before: tuple[int, ...] = ()) -> None:
        self.everybody, self.players, self.causes = everybody, everybody.players, everybody.causes
        self.reader = HandReader(self.players, self.causes, dealt_in_before) if dealt_in_before else everybody

    def hand(self, given: written.Hand, path: Path = ()) -> Hand:
        if given.players is not None:
            dealt_in = tuple(self.everybody.distinct_players(given.players, *path, "players"))
            self.reader = HandReader(
                self.players if len(dealt_in) == len(given.players) else None, self.causes, dealt_in
            )
        elif self.reader is self.everybody and self.players and len(self.players.names) > MOST_SEATS:
            self.reader = HandReader(None, self.causes)
            message = _(
                "A table has at most four players. Say who was dealt into this hand, with its “players” or a line "
                "such as “Dealt in: An, Bình, Chi, Dũng”."
            )
            self.causes.add(message, *path)
        return self.reader.hand(given, path)


def absent_at_the_start(log: Log) -> Iterator[Cause]:
    start, dealt_in = log.start, log.hands[0].players if log.hands else ()
    if start and dealt_in:
        leader = [] if start.leader is None else [start.leader]
        named = {"leader": leader, "out": start.out, "passed": start.passed, "cards_left": list(start.cards_left)}
        for key, players in named.items():
            for player in (each for each in players if each not in dealt_in):
                yield Cause(not_dealt_in(log.players[player], log.dealt_into(log.hands[0])), pointer("start", key))


def _log(given: written.Log, causes: Causes) -> Log:
    players, ids = _players(given, causes)
    reader = HandReader(players, causes)
    hands = _Hands(reader)
    if given.played_at is not None:
        _checked(moment, given.played_at, causes, "played_at")
    if given.stake is not None:
        _checked(amount, given.stake.amount, causes, "stake", "amount")
    log = Log(
        ruleset=None if given.ruleset is None else checked_ruleset(given.ruleset, causes, "ruleset"),
        players=given.players,
        start=_start(given.start, reader) if given.start else None,
        hands=[hands.hand(hand, ("hands", index)) for index, hand in enumerate(given.hands)],
        title=given.title,
        played_at=given.played_at,
        event=given.event,
        external_id=given.external_id,
        player_ids=ids,
        passes=given.passes or "recorded",
        seating=given.seating or "known",
        totals=reader.by_player(given.totals, "totals"),
        winners=None if given.winners is None else reader.distinct_players(given.winners, "winners"),
        stake=Stake(given.stake.amount, given.stake.unit) if given.stake else None,
        meta=own_data(given.meta, causes, (), 1),
    )
    causes += [] if causes else absent_at_the_start(log)
    return log


def _on_its_way(at: str) -> list[str]:
    steps = at.split("/")
    return ["/".join(steps[:count]) for count in range(1, len(steps) + 1)]


def _read(record: R, read: Callable[[R, Causes], T], of_its_shape: Causes) -> T:
    """Nothing more is said of a value that had the wrong shape, or of what holds it."""
    found = read(record, causes := Causes())
    if causes or of_its_shape:
        misshapen = {cause.pointer or "" for cause in of_its_shape}
        holders = {step for at in misshapen for step in _on_its_way(at)}
        others = (
            each
            for each in causes
            if each.pointer not in holders and misshapen.isdisjoint(_on_its_way(each.pointer or ""))
        )
        raise Problem([*of_its_shape, *others])
    return found


def _loaded(value: Any, kind: type[R], read: Callable[[R, Causes], T]) -> T:
    causes = Causes()
    return _read(as_record(value, kind, causes), read, causes)


def load_log(document: Any) -> Log:
    return _loaded(document, written.Log, _log)


def read_record(record: written.Log) -> Log:
    return _read(record, _log, Causes())


def decode_log(text: str) -> Log:
    try:
        record = _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return load_log(parse_json(text))
    # A record drops its nulls too, and then a closer look finds nothing wrong.
    if loses_a_key(text.encode(), record):
        parse_json(text)
    return read_record(record)


def _roster_of(log: Log) -> Players:
    return _roster(tuple(log.players), tuple(log.player_ids.items()))


def load_hand(log: Log, index: int, value: Any) -> Hand:
    """A hand that is to stand at this place in the log."""
    before = log.hands[index - 1].players if index else ()
    return _loaded(
        value, written.Hand, lambda hand, causes: _Hands(HandReader(_roster_of(log), causes), before).hand(hand)
    )


def load_move(log: Log, hand: Hand, value: Any) -> Move:
    return _loaded(
        value, written.Move, lambda move, causes: HandReader(_roster_of(log), causes, hand.players).move(move, ())
    )


def player_named(log: Log, name: str, at: str = "") -> int:
    try:
        return _roster_of(log).find(shaped(written.Name, name))
    except Unreadable as error:
        raise refusal(error.message, at=at) from None
