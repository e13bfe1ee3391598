"""A ruling as one player, or an onlooker, may see it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import structs

from referee.game.cards import Card, codes, without
from referee.game.log import Hand, Log, Move
from referee.report.parts import Data, Finding, HandResult, LedgerEntry, Position
from referee.report.whole import Report

# These quote a note's words, which may have been about the cards that somebody held.
_QUOTES_OF_CARDS = ("plural", "typo", "spotted")


def _without(data: Mapping[str, Any], *keys: str) -> Data:
    return {key: value for key, value in data.items() if key not in keys}


def _without_meta(moves: list[Move]) -> list[Move]:
    return [move if move.meta is None else replace(move, meta=None) for move in moves]


def without_meta(log: Log) -> Log:
    """A client may keep anything there, such as the shuffle's seed."""
    hands = [
        replace(
            hand,
            moves=_without_meta(hand.moves),
            chops=None if hand.chops is None else [_without_meta(chain) for chain in hand.chops],
            adjustments=[replace(each, meta=None) for each in hand.adjustments],
            meta=None,
        )
        for hand in log.hands
    ]
    return replace(log, hands=hands, start=log.start and replace(log.start, meta=None), meta=None)


def without_the_last_seed(log: Log) -> Log:
    """A seed shows every card, and so is for when its hand has ended."""
    if not (log.hands and (shuffle := log.hands[-1].shuffle)):
        return log
    return replace(log, hands=[*log.hands[:-1], replace(log.hands[-1], shuffle=shuffle._replace(seed=None))])


class Visibility:
    """Everybody has seen the cards that were played, and those that a hand's facts state.

    The `viewer`, unless an onlooker, has also seen their own."""

    def __init__(self, log: Log, viewer: int | None) -> None:
        self._log, self._viewer = log, viewer
        self.name = None if viewer is None else log.players[viewer]

    def _is_viewer(self, name: str | None) -> bool:
        return name is not None and name == self.name

    def _own(self, hand: Hand, cards: dict[int, tuple[Card, ...]]) -> dict[int, tuple[Card, ...]]:
        seat = None if self._viewer is None else hand.seat_of(self._viewer)
        return {each: held for each, held in cards.items() if each == seat}

    def log(self) -> Log:
        hands = [
            replace(each, deal=self._own(each, each.deal), held=self._own(each, each.held)) for each in self._log.hands
        ]
        return without_meta(replace(self._log, hands=hands))

    def cards(self) -> list[str] | None:
        """Those that the viewer still holds in the last hand, if their deal is known."""
        if self._viewer is None or not self._log.hands:
            return None
        hand = self._log.hands[-1]
        if (seat := hand.seat_of(self._viewer)) not in hand.deal:
            return None if seat is not None else []
        played = [card for move in hand.moves if move.play and move.seat == seat for card in move.play.cards]
        return codes(without(hand.deal[seat or 0], played))

    def report(self, report: Report) -> Report:
        reading = report.reading
        if reading is not None:
            assumed = [each for each in reading.assumed if each.code not in _QUOTES_OF_CARDS]
            reading = replace(reading, assumed=assumed, set_aside=[], grid=None)
        return replace(
            report,
            findings=[self.finding(each) for each in report.findings],
            hands=[self.result(each, number) for number, each in enumerate(report.hands, 1)],
            position=report.position and self.position(report.position),
            reading=reading,
        )

    def position(self, position: Position) -> Position:
        return structs.replace(
            position,
            legal_plays=position.legal_plays if self._is_viewer(position.turn) else None,
            jumps={name: plays if self._is_viewer(name) else None for name, plays in position.jumps.items()},
        )

    def result(self, result: HandResult, number: int) -> HandResult:
        ledger: list[LedgerEntry] = [
            structs.replace(entry, cards=None) if self._hides(entry.reason, entry.cards, number) else entry
            for entry in result.ledger
        ]
        steps = result.steps and [
            step | {"held": {name: cards for name, cards in step["held"].items() if self._is_viewer(name)}}
            for step in result.steps
        ]
        return structs.replace(result, ledger=ledger, steps=steps)

    def _hides(self, reason: str, cards: list[str] | None, number: int) -> bool:
        if reason != "leftovers" or not cards:
            return False
        hand = self._log.hands[number - 1]
        shown = [*(hand.left or {}).values(), *self._own(hand, hand.shown).values()]
        return not set(cards) <= {code for held in shown for code in codes(held)}

    def refused(self, finding: Finding) -> Finding:
        """Of a write that was not applied, whose cards never reached the table."""
        if self._is_viewer(finding.player) or finding.code == "bad_deal":
            return self.finding(finding)
        return structs.replace(finding, data={"withheld": True}, allowed_by=[])

    def finding(self, finding: Finding) -> Finding:
        code, data = finding.code, finding.data
        if code == "instant_win_ignored" and not self._is_viewer(data["holder"]):
            return structs.replace(finding, data=data | {"kind": None}, allowed_by=[])
        if "outranked_by" in data and not self._is_viewer(holder := data["outranked_by"][0]):
            return structs.replace(finding, data=data | {"outranked_by": (holder, None)}, allowed_by=[])
        return structs.replace(finding, data=self._evidence(code, data, finding.hand or 0))

    def _evidence(self, code: str, data: Data, number: int) -> Data:
        if code == "card_not_held" and "holder" in data and not self._is_viewer(data["holder"]):
            return data | {"holder": None}
        if "lowest" in data and data["at"] == 0 and not self._is_viewer(data.get("holder", data.get("leader"))):
            return _without(data, "lowest", "holder", "at", "sure")
        if any(each["move"] == 0 and not self._is_viewer(each["player"]) for each in data.get("elsewhere", ())):
            return _without(data, "elsewhere")
        if "twice" in data:
            twice = [(card if any(map(self._is_viewer, names)) else None, names) for card, names in data["twice"]]
            return data | {"twice": twice}
        if "entries" in data:
            entries = [
                _without(entry, "cards") if self._hides(entry["reason"], entry.get("cards"), number) else entry
                for entry in data["entries"]
            ]
            return data | {"entries": entries}
        return data
