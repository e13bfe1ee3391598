"""The ledger of a hand that has ended. Each kind of payment is a module here, and a row of `_PAYMENTS`."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from referee.game.ending import Ending, Entry
from referee.game.payments import blame, cards, chops, frozen, instant_win, last_three, leave, leftovers, places
from referee.game.ruleset import Ruleset
from referee.game.table import Chop

Fact = Literal["chops", "left", "frozen", "cards_left", "last_play", "blamed"]


class _Payment(NamedTuple):
    """It is made where the rules `have` it, and `needs` a fact of the hand besides its places.

    It has `entries` of its own, or gives the ledger so far `revised`."""

    have: Callable[[Ruleset], bool]
    needs: Fact | None
    entries: Callable[[Ending, Ruleset], Iterator[Entry]] | None = None
    revised: Callable[[list[Entry], Ending, Ruleset], list[Entry]] | None = None


_PAYMENTS = (
    _Payment(lambda rules: True, None, places.entries),
    _Payment(lambda rules: rules.card_points > 0, "cards_left", cards.entries),
    _Payment(lambda rules: rules.frozen_payment is not None, "frozen", frozen.entries),
    _Payment(lambda rules: rules.chops != "off", "chops", chops.entries),
    _Payment(lambda rules: rules.leftovers != "off", "left", leftovers.entries),
    _Payment(lambda rules: rules.last_three_payment > 0, "last_play", last_three.entries),
    _Payment(lambda rules: rules.last_three_times > 1, "last_play", revised=last_three.revised),
    _Payment(lambda rules: bool(rules.blame), "blamed", revised=blame.revised),
    _Payment(lambda rules: rules.leave_payment > 0, None, leave.entries),
)


@lru_cache(maxsize=256)
def _made_under(rules: Ruleset) -> list[_Payment]:
    return [payment for payment in _PAYMENTS if rules.scoring == "rules" and payment.have(rules)]


@lru_cache(maxsize=256)
def scored_facts(rules: Ruleset) -> tuple[Fact, ...]:
    """The facts that a hand's scores turn on, by their keys in a log."""
    return tuple({payment.needs: None for payment in _made_under(rules) if payment.needs})


def ledger(ending: Ending, rules: Ruleset) -> list[Entry]:
    if ending.instant and rules.scoring == "rules":
        return [entry for entry in instant_win.entries(ending, rules) if entry.most]
    entries: list[Entry] = []
    for payment in _made_under(rules):
        if payment.entries:
            entries += [entry for entry in payment.entries(ending, rules) if entry.most]
        elif payment.revised:
            entries = payment.revised(entries, ending, rules)
    return entries


def owed_for(so_far: tuple[Chop, ...], rules: Ruleset) -> list[Entry]:
    """These chops, as they would be paid if no other followed."""
    entries = chops.entries(Ending(0, (), chops=so_far), rules) if "chops" in scored_facts(rules) else ()
    return [entry for entry in entries if entry.most]
