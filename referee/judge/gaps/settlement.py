"""Sets a hand's claimed scores against the outcomes that the hand may have had."""

from collections.abc import Sequence
from typing import Literal

from referee.game.ending import Entry
from referee.game.log import Adjustment
from referee.game.prices import Bounds
from referee.game.records import Frozen
from referee.game.seats import group, members
from referee.judge.budget import Budget
from referee.judge.gaps.outcomes import UNBOUNDED, Outcome, Outcomes, hull, sums

_COST_OF_SETTLING = 20


class Scores(Frozen):
    """Each player's lies from `least` to `most`, and `shown` is the one decided or taken on trust.

    `sum` is theirs together, where the rules fix it."""

    shown: Sequence[int | None]
    least: Sequence[int]
    most: Sequence[int]
    sum: int | None

    def or_else(self, other: "Scores") -> "Scores":
        """These, with room for another way that the hand may have gone."""
        least, most = list(map(min, self.least, other.least)), list(map(max, self.most, other.most))
        return Scores(self.shown, least, most, self.sum if self.sum == other.sum else None)

    def spread(self, players: tuple[int, ...], among: int) -> "Scores":
        """From seats to the whole match, in which those who sat out score nothing."""
        shown: list[int | None] = [0] * among
        least, most = [0] * among, [0] * among
        for seat, player in enumerate(players):
            shown[player], least[player], most[player] = self.shown[seat], self.least[seat], self.most[seat]
        return Scores(shown, least, most, self.sum)


class Settlement(Frozen):
    """`wrong` are the players whose claim no outcome gives. Scores are `impossible` if wrong only together."""

    scores: Scores
    ledger: list[Entry]
    wrong: Sequence[int] = ()
    impossible: Literal["sum", "together"] | None = None

    @property
    def faults(self) -> int:
        return len(self.wrong) + (self.impossible is not None)


def settle(outcomes: Outcomes, claimed: dict[int, int], adjustments: list[Adjustment], budget: Budget) -> Settlement:
    ledger, scores = outcomes.first.ledger, outcomes.first.scores
    agreed = [Entry("adjustment", a.payer, a.payee, a.points, a.points, note=a.note) for a in adjustments]
    if scores is None or len(outcomes.each) > 1:
        key = (outcomes, *claimed.items(), *agreed)
        return budget.once(key, lambda: _settle_open(outcomes, claimed, agreed, budget))
    if agreed:
        ledger = ledger + agreed
        scores = sums(ledger, len(scores))
    wrong = sorted([seat for seat, score in claimed.items() if score != scores[seat]])
    return Settlement(Scores(scores, scores, scores, sum(scores)), ledger, wrong)


def on_trust(claimed: dict[int, int], size: int) -> Settlement:
    """For a hand whose scores nothing can be checked against."""
    shown = [claimed.get(seat) for seat in range(size)]
    least, most = ([claimed.get(seat, bound) for seat in range(size)] for bound in (-UNBOUNDED, UNBOUNDED))
    return Settlement(Scores(shown, least, most, None), _with_the_rest([], shown))


def _settle_open(outcomes: Outcomes, claimed: dict[int, int], agreed: list[Entry], budget: Budget) -> Settlement:
    """Payments within their bounds can give the claims exactly when each group of players' claims is within that
    group's bounds (Hoffman's circulation theorem)."""
    size = outcomes.first.ending.size
    adjusted, claimers, everyone = sums(agreed, size), group(claimed), (1 << size) - 1
    earned = {
        players: sum([claimed[seat] - adjusted[seat] for seat in members(players)])
        for players in range(everyone + 1)
        if not players & ~claimers
    }
    fitting = outcomes.all
    for players, gain in earned.items():
        fitting &= outcomes.allowing(players, gain)
    possible = outcomes.among(fitting or outcomes.all)
    open_seats = [seat for seat in range(size) if not (fitting and seat in claimed)]
    compared = sum([len(outcomes.gains(players)) for players in earned])
    budget.spend(_COST_OF_SETTLING + compared // 50 + len(possible) * (1 + len(open_seats) * len(earned) * 2) // 4)

    def bounds(outcome: Outcome, seat: int) -> Bounds:
        gains = [(outcome.gain(players | 1 << seat), earned[players]) for players in (earned if fitting else [0])]
        least, most = max([gain.least - rest for gain, rest in gains]), min([gain.most - rest for gain, rest in gains])
        return Bounds(adjusted[seat] + least, adjusted[seat] + most)

    each = [
        hull([bounds(outcome, seat) for outcome in possible]) if seat in open_seats else Bounds(*[claimed[seat]] * 2)
        for seat in range(size)
    ]
    shown = [least if least == most else claimed.get(seat) for seat, (least, most) in enumerate(each)]
    least_sum, most_sum = hull(list(outcomes.gains(everyone)))
    total = least_sum + sum(adjusted) if least_sum == most_sum else None
    scores = Scores(shown, [one.least for one in each], [one.most for one in each], total)
    ledger = _with_the_rest(_certain(possible) + agreed, shown)
    if fitting:
        return Settlement(scores, ledger)
    alone = [seat for seat in sorted(claimed) if not outcomes.allowing(1 << seat, earned[1 << seat])]
    bad_sum = claimers == everyone and not outcomes.allowing(everyone, earned[everyone])
    if alone and (not bad_sum or any(shown[seat] != claimed[seat] for seat in alone)):
        return Settlement(scores, ledger, alone)
    return Settlement(scores, ledger, (), "sum" if bad_sum else "together")


def _certain(outcomes: Sequence[Outcome]) -> list[Entry]:
    exact = (entry for entry in outcomes[0].ledger if entry.points == entry.most)
    return [entry for entry in exact if all(entry in outcome.ledger for outcome in reversed(outcomes))]


def _with_the_rest(certain: list[Entry], scores: list[int | None]) -> list[Entry]:
    """Adds for each player whatever else their score holds."""
    return certain + [
        Entry("on_trust", None, seat, score - known, score - known)
        for seat, (score, known) in enumerate(zip(scores, sums(certain, len(scores)), strict=True))
        if score is not None and score != known
    ]
