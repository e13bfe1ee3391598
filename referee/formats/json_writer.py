"""Writes a log as JSON in its normal form: names as listed, cards as codes in rising order, nothing that is absent."""

from collections.abc import Mapping
from typing import Any

from referee.formats.json_text import json_line
from referee.game.cards import Card, codes
from referee.game.log import Hand, Log, Move, Start

Document = dict[str, Any]


def _present(**items: Any) -> Document:
    return {key.removesuffix("_"): value for key, value in items.items() if value is not None}


class _Writer:
    def __init__(self, players: list[str]) -> None:
        self.players = players

    def name(self, seat: int | None) -> str | None:
        return None if seat is None else self.players[seat]

    def names(self, seats: list[int] | None) -> list[str] | None:
        return None if seats is None else [self.players[seat] for seat in seats]

    def by_name(self, items: Mapping[int, object] | None) -> Document | None:
        return None if items is None else {self.players[seat]: item for seat, item in sorted(items.items())}

    def cards_by_name(self, cards: dict[int, tuple[Card, ...]] | None) -> Document | None:
        return None if cards is None else self.by_name({seat: codes(sorted(held)) for seat, held in cards.items()})

    def move(self, move: Move) -> Document:
        written: Document
        if move.play is not None:
            written = {"player": self.players[move.seat], "cards": codes(move.play.cards)}
        elif move.kind == "all_pass":
            written = {"all_pass": True}
        else:
            written = {"player": self.players[move.seat], move.kind: True}
        if move.out or move.lead or move.meta is not None:
            written |= _present(lead=move.lead or None, out=move.out or None, meta=move.meta)
        return written

    def hand(self, hand: Hand, newly_seated: bool) -> Document:
        adjustments = [
            _present(from_=self.name(a.payer), to=self.name(a.payee), points=a.points, note=a.note, meta=a.meta)
            for a in hand.adjustments
        ]
        return _present(
            players=self.players if newly_seated else None,
            deal=self.cards_by_name(hand.deal or None),
            held=self.cards_by_name(hand.held or None),
            moves=list(map(self.move, hand.moves)) or None,
            cancelled=hand.cancelled or None,
            instant_win=self.name(hand.instant_win),
            places=self.names(hand.places or None),
            scores=self.by_name(hand.scores or None),
            chops=None if hand.chops is None else [list(map(self.move, chain)) for chain in hand.chops],
            frozen=self.names(hand.frozen),
            left=self.cards_by_name(hand.left),
            cards_left=self.by_name(hand.cards_left),
            last_play=None if hand.last_play is None else codes(sorted(hand.last_play)),
            blamed=self.name(hand.blamed),
            adjustments=adjustments or None,
            meta=hand.meta,
        )

    def start(self, start: Start) -> Document:
        return _present(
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
    return _present(
        title=log.title,
        played_at=log.played_at,
        event=log.event,
        external_id=log.external_id,
        ruleset=log.ruleset,
        stake=log.stake and _present(**log.stake._asdict()),
        players=log.players,
        player_ids=writer.by_name(log.player_ids or None),
        passes=log.passes if log.passes != "recorded" else None,
        seating=log.seating if log.seating != "known" else None,
        start=log.start and writer.start(log.start),
        hands=[write_hand(log, index) for index in range(len(log.hands))],
        totals=writer.by_name(log.totals or None),
        winners=writer.names(log.winners),
        meta=log.meta,
    )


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
