"""Chặt: what was chopped in a round is paid at each chop, or at the last."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from referee.game.ending import Ending, Entry
from referee.game.prices import chopped_value, price_of_twos
from referee.game.ruleset import Ruleset
from referee.game.table import Chop


def _alone(chop: Chop, rules: Ruleset) -> Entry:
    under = chop.under if rules.chop_counts_twos else ()
    value, more = chopped_value(chop.chopped, rules), price_of_twos(under, rules)
    least, most = value.least + more.least, value.most + more.most
    return Entry("chop", chop.victim, chop.chopper, least, most, chop.move, under + chop.chopped.cards)


def _after(before: Entry, entry: Entry, rules: Ruleset) -> Entry:
    cards = before.cards + entry.cards
    if rules.chops == "doubling":
        return replace(entry, points=2 * before.points, most=2 * before.most, cards=cards)
    return replace(entry, points=before.points + entry.points, most=before.most + entry.most, cards=cards)


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    for _round, chain in groupby(ending.chops, key=lambda chop: chop.round):
        payments: list[Entry] = []
        for chop in chain:
            entry = _alone(chop, rules)
            payments.append(_after(payments[-1], entry, rules) if payments and rules.chops != "each_alone" else entry)
        yield from payments if rules.chops in ("each_pays", "each_alone") else payments[-1:]
