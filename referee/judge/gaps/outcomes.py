"""What an ending scores, where some of its payments are known only within bounds."""

from collections.abc import Sequence

from referee.game.ending import Ending, Entry
from referee.game.payments import ledger
from referee.game.prices import Bounds
from referee.game.ruleset import Ruleset

UNBOUNDED = 10**18


def hull(bounds: Sequence[Bounds]) -> Bounds:
    return Bounds(min([each.least for each in bounds]), max([each.most for each in bounds]))


def sums(entries: Sequence[Entry], size: int) -> list[int]:
    scores = [0] * size
    for entry in entries:
        if entry.payer is not None:
            scores[entry.payer] -= entry.points
        if entry.payee is not None:
            scores[entry.payee] += entry.points
    return scores


class Outcome:
    """An ending with its ledger. `scores` is set where that fixes every score. It is shared, so never changed."""

    __slots__ = ("_gains", "ending", "ledger", "scores")

    def __init__(self, ending: Ending, rules: Ruleset) -> None:
        self.ending = ending
        self.ledger = ledger(ending, rules)
        exact = not ending.unseen_choppers and all(entry.points == entry.most for entry in self.ledger)
        self.scores = sums(self.ledger, ending.size) if exact else None
        self._gains: dict[int, Bounds] = {}

    def gain(self, players: int) -> Bounds:
        """The least and the most that these players can have scored together."""
        choppers = self.ending.unseen_choppers
        if choppers & players and choppers & ~players:
            return Bounds(-UNBOUNDED, UNBOUNDED)
        if players not in self._gains:
            least = most = 0
            for entry in self.ledger:
                if entry.payee is not None and players >> entry.payee & 1:
                    if entry.payer is None or not players >> entry.payer & 1:
                        least, most = least + entry.points, most + entry.most
                elif entry.payer is not None and players >> entry.payer & 1:
                    least, most = least - entry.most, most - entry.points
            self._gains[players] = Bounds(least, most)
        return self._gains[players]


class Outcomes:
    """Those that one hand may have had. A set of them is a bit for each.

    `places` run from first, as far as all agree. `wins` has each (winner, won at the deal) among them."""

    __slots__ = ("_gains", "all", "each", "first", "places", "wins")

    def __init__(self, each: Sequence[Outcome]) -> None:
        self.each, self.first, self.all = each, each[0], (1 << len(each)) - 1
        self.wins = tuple({(outcome.ending.winner, outcome.ending.instant): None for outcome in each})
        self.places = self.first.ending.places
        for other in each:
            while other.ending.places[: len(self.places)] != self.places:
                self.places = self.places[:-1]
        self._gains: dict[int, dict[Bounds, int]] = {}

    def gains(self, players: int) -> dict[Bounds, int]:
        """Each gain that these players may have had together, with the outcomes that give it."""
        if players not in self._gains:
            found: dict[Bounds, int] = {}
            for index, outcome in enumerate(self.each):
                gain = outcome.gain(players)
                found[gain] = found.get(gain, 0) | 1 << index
            self._gains[players] = found
        return self._gains[players]

    def allowing(self, players: int, gain: int) -> int:
        return sum([these for bounds, these in self.gains(players).items() if bounds.least <= gain <= bounds.most])

    def among(self, these: int) -> Sequence[Outcome]:
        return self.each if these == self.all else [each for index, each in enumerate(self.each) if these >> index & 1]
