"""The ledger of a hand that has ended. Each kind of payment is a module here, and a row of `_PAYMENTS`."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from referee.game.ending import Ending, Entry
from referee.game.payments import cards, chops, frozen, instant_win, leftovers, places
from referee.game.ruleset import Ruleset

Fact = Literal["chops", "left", "frozen", "cards_left"]


class _Payment(NamedTuple):
    """It is made where the rules `have` it. It `needs` a fact of the hand besides its places."""

    have: Callable[[Ruleset], bool]
    entries: Callable[[Ending, Ruleset], Iterator[Entry]]
    needs: Fact | None = None


_PAYMENTS = (
    _Payment(lambda rules: True, places.entries),
    _Payment(lambda rules: rules.card_points > 0, cards.entries, "cards_left"),
    _Payment(lambda rules: rules.frozen_payment is not None, frozen.entries, "frozen"),
    _Payment(lambda rules: rules.chops != "off", chops.entries, "chops"),
    _Payment(lambda rules: rules.leftovers != "off", leftovers.entries, "left"),
)


@lru_cache(maxsize=256)
def _made_under(rules: Ruleset) -> list[_Payment]:
    return [payment for payment in _PAYMENTS if payment.have(rules)]


@lru_cache(maxsize=256)
def scored_facts(rules: Ruleset) -> tuple[Fact, ...]:
    """The facts that a hand's scores turn on, by their keys in a log."""
    return tuple(payment.needs for payment in _made_under(rules) if payment.needs)


def ledger(ending: Ending, rules: Ruleset) -> list[Entry]:
    kinds = [instant_win.entries] if ending.instant else [payment.entries for payment in _made_under(rules)]
    return [entry for entries in kinds for entry in entries(ending, rules) if entry.most]
