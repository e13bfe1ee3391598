"""Chặt: what was chopped in a round adds up, and is paid at each chop or at the last."""

from collections.abc import Iterator
from itertools import groupby

from referee.game.cards import Card
from referee.game.ending import Ending, Entry
from referee.game.prices import chopped_value
from referee.game.ruleset import Ruleset


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    for _round, chain in groupby(ending.chops, key=lambda chop: chop.round):
        payments = []
        least = most = 0
        chopped: tuple[Card, ...] = ()
        for chop in chain:
            value = chopped_value(chop.chopped, rules)
            least, most, chopped = least + value.least, most + value.most, chopped + chop.chopped.cards
            payments.append(Entry("chop", chop.victim, chop.chopper, least, most, chop.move, chopped))
        yield from payments if rules.chops == "each_pays" else payments[-1:]
