"""Writes a log as JSON in its normal form: names as listed, cards as codes in rising order, nothing that is absent."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import to_builtins

from referee.formats import log_records as written
from referee.formats.json_text import json_line
from referee.game.cards import Card, codes
from referee.game.combinations import Play
from referee.game.log import Hand, Log, Move, Start

T = TypeVar("T")
Document = dict[str, Any]


def _codes(cards: Iterable[Card]) -> Any:
    """A list, as JSON has it. Only what is decoded needs to be a tuple."""
    return codes(sorted(cards))


@lru_cache(maxsize=8_192)
def _codes_of(play: Play) -> tuple[str, ...]:
    """The usual plays are shared between logs."""
    return tuple(codes(play.cards))


class _Writer:
    def __init__(self, players: list[str]) -> None:
        self.players = players

    def name(self, seat: int | None) -> str | None:
        return None if seat is None or seat < 0 else self.players[seat]

    def names(self, seats: list[int] | None) -> list[str] | None:
        return None if seats is None else [self.players[seat] for seat in seats]

    def by_name(self, items: Mapping[int, T] | None) -> dict[str, T | None] | None:
        return None if items is None else {self.players[seat]: items[seat] for seat in sorted(items)}

    def cards_by_name(self, cards: dict[int, tuple[Card, ...]] | None) -> Document | None:
        return None if cards is None else self.by_name({seat: _codes(held) for seat, held in cards.items()})

    def move(self, move: Move) -> Document:
        """Not through its record, which would take a fifth of the time that storing a match does."""
        if move.play:
            found: Document = {"player": self.players[move.seat], "cards": [*_codes_of(move.play)]}
        else:
            found = {move.kind: True} if move.seat < 0 else {"player": self.players[move.seat], move.kind: True}
        if move.lead or move.out or move.meta is not None:
            marks = {"lead": move.lead or None, "out": move.out or None, "meta": to_builtins(move.meta)}
            found |= {key: value for key, value in marks.items() if value is not None}
        return found

    def chain(self, moves: list[Move]) -> list[written.ChopPlay]:
        return [
            written.ChopPlay(player=self.players[move.seat], cards=_codes(move.play.cards), meta=move.meta)
            for move in moves
            if move.play
        ]

    def hand(self, hand: Hand, newly_seated: bool) -> Document:
        adjustments = [
            written.Adjustment(
                payer=self.name(a.payer), payee=self.name(a.payee), points=a.points, note=a.note, meta=a.meta
            )
            for a in hand.adjustments
        ]
        record = written.Hand(
            players=self.players if newly_seated else None,
            deal=self.cards_by_name(hand.deal or None),
            held=self.cards_by_name(hand.held or None),
            shuffle=written.Shuffle(**hand.shuffle._asdict()) if hand.shuffle else None,
            extra_card=self.name(hand.extra_card),
            moves=[] if hand.moves else None,
            cancelled=hand.cancelled or None,
            instant_win=self.name(hand.instant_win),
            places=self.names(hand.places or None),
            scores=self.by_name(hand.scores or None),
            chops=None if hand.chops is None else list(map(self.chain, hand.chops)),
            frozen=self.names(hand.frozen),
            left=self.cards_by_name(hand.left),
            cards_left=self.by_name(hand.cards_left),
            last_play=None if hand.last_play is None else _codes(hand.last_play),
            blamed=self.name(hand.blamed),
            adjustments=adjustments or None,
            meta=hand.meta,
        )
        document: Document = to_builtins(record)
        if hand.moves:
            document["moves"] = [self.move(move) for move in hand.moves]
        return document

    def start(self, start: Start) -> written.Start:
        return written.Start(
            leader=self.name(start.leader),
            totals=self.by_name(start.totals),
            mid_hand=start.mid_hand or None,
            out=self.names(start.out or None),
            passed=self.names(start.passed or None),
            cards_left=self.by_name(start.cards_left or None),
            meta=start.meta,
        )


def write_hand(log: Log, index: int) -> Document:
    hand, before = log.hands[index], log.hands[index - 1].players if index else ()
    return _Writer(log.dealt_into(hand)).hand(hand, hand.players != before)


def write_log(log: Log) -> Document:
    writer = _Writer(log.players)
    record = written.Log(
        title=log.title,
        played_at=log.played_at,
        event=log.event,
        external_id=log.external_id,
        ruleset=log.ruleset,
        stake=log.stake and written.Stake(amount=log.stake.amount, unit=log.stake.unit),
        players=log.players,
        player_ids=writer.by_name(log.player_ids or None),
        passes="omitted" if log.passes == "omitted" else None,
        seating="unknown" if log.seating == "unknown" else None,
        start=writer.start(log.start) if log.start else None,
        hands=[],
        totals=writer.by_name(log.totals or None),
        winners=writer.names(log.winners),
        meta=log.meta,
    )
    document: Document = to_builtins(record)
    return document | {"hands": [write_hand(log, index) for index in range(len(log.hands))]}


def _laid_out(value: Any, indent: str) -> str:
    line = json_line(value).rstrip()
    inner = indent + "  "
    if len(line) <= 100 or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    items = (f"{inner}{json_line(key).rstrip()}: {_laid_out(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(items) + f"\n{indent}}}"


def json_text(log: Log) -> str:
    """For people to read and edit: a line for each move."""
    return _laid_out(write_log(log), "") + "\n"
