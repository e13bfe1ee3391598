"""A table, described for a report."""

from collections.abc import Sequence

from referee.game.cards import BIT, codes
from referee.game.legal_plays import legal_plays
from referee.game.payments import owed_for
from referee.game.table import Table
from referee.judge.ledger import named_ledger
from referee.report.parts import Data, Position


def _named(names: list[str | None]) -> list[tuple[int, str]]:
    return [(seat, name) for seat, name in enumerate(names) if name is not None]


def _standing(table: Table, names: list[str | None]) -> Data:
    return {
        "turn": None if table.ended else names[table.turn],
        "table": table.top and {"player": names[table.owner], "cards": codes(table.top.cards)},
        "leading": table.leading and not table.ended,
        "passed": [name for seat, name in _named(names) if table.has_passed(seat) and table.holds(seat)],
        "cards_left": {
            name: None if table.uncounted >> seat & 1 else table.cards_left[seat] for seat, name in _named(names)
        },
        "gone": {name: table.exits[seat].how for seat, name in _named(names) if seat in table.exits},
        "can_pass": not table.leading and not table.ended,
    }


def step(table: Table, number: int, names: list[str | None]) -> Data:
    held = {name: codes(table.pack.held(seat)[0]) if table.cards_left[seat] else [] for seat, name in _named(names)}
    return {"move": number, **_standing(table, names), "held": held}


def _plays(table: Table, seat: int) -> list[list[str]] | None:
    if not table.holds(seat):
        return []
    cards, maybe = table.pack.held(seat)
    if maybe or len(cards) > table.rules.most_dealt_at(table.seats.size) or not all(BIT[card] for card in cards):
        return None
    return [codes(play.cards) for play in legal_plays(table, seat, cards)]


def position(tables: Sequence[Table], names: list[str | None]) -> Position:
    table = tables[0]
    standing = _standing(table, names)
    if table.top is None and any(other.turn != table.turn for other in tables):
        standing["turn"] = None
        return Position(**standing, legal_plays=None, jumps={})
    jumps = {name: _plays(table, seat) for seat, name in _named(names) if seat != table.turn}
    ledger = named_ledger(owed_for(table.chops, table.rules), names)
    return Position(**standing, legal_plays=_plays(table, table.turn), jumps=jumps, ledger=ledger)
