"""Sets a hand's claimed scores against the outcomes that the hand may have had."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.game.ending import Entry
from referee.game.log import Adjustment
from referee.game.prices import Bounds
from referee.game.seats import group, members
from referee.judge.gaps.endings import Outcome, sums


@dataclass(slots=True)
class Settlement:
    """Each player's score lies from `least` to `most`; `scores` is the one decided or taken on trust.

    `wrong` are the players whose claim no outcome gives. `impossible` is set where only the claims together are wrong.
    """

    least: Sequence[int]
    most: Sequence[int]
    scores: Sequence[int | None]
    ledger: list[Entry]
    wrong: list[int] = field(default_factory=list)
    impossible: str | None = None
    total: Bounds | None = None

    @property
    def faults(self) -> int:
        return len(self.wrong) + bool(self.impossible)


def _hull(spans: Sequence[Bounds]) -> Bounds:
    return Bounds(min(span.least for span in spans), max(span.most for span in spans))


def settle(outcomes: Sequence[Outcome], claimed: dict[int, int], adjustments: list[Adjustment]) -> Settlement:
    size, ledger, scores = outcomes[0].ending.size, outcomes[0].ledger, outcomes[0].scores
    agreed = [Entry("adjustment", a.payer, a.payee, a.points, a.points, note=a.note) for a in adjustments]
    if scores is None or len(outcomes) > 1:
        return _settle_open(outcomes, claimed, agreed, size)
    if agreed:
        ledger = ledger + agreed
        scores = sums(ledger, size)
    wrong = sorted([seat for seat, score in claimed.items() if score != scores[seat]])
    return Settlement(scores, scores, scores, ledger, wrong)


def _settle_open(outcomes: Sequence[Outcome], claimed: dict[int, int], agreed: list[Entry], size: int) -> Settlement:
    """Payments within their spans can give the claims exactly when each group of players' claims is within that
    group's span (Hoffman's circulation theorem)."""
    adjusted = sums(agreed, size)
    claimers = group(claimed)
    earned = {
        players: sum(claimed[seat] - adjusted[seat] for seat in members(players))
        for players in reversed(range(1 << size))
        if not players & ~claimers
    }

    def allows(outcome: Outcome, players: int) -> bool:
        least, most = outcome.gain(players)
        return least <= earned[players] <= most

    def span(outcome: Outcome, seat: int, given: dict[int, int]) -> Bounds:
        gains = [(outcome.gain(players | 1 << seat), rest) for players, rest in given.items()]
        return Bounds(
            adjusted[seat] + max(gain.least - rest for gain, rest in gains),
            adjusted[seat] + min(gain.most - rest for gain, rest in gains),
        )

    fitting = [outcome for outcome in outcomes if all(allows(outcome, players) for players in earned)]
    spans = [
        Bounds(claimed[seat], claimed[seat])
        if fitting and seat in claimed
        else _hull([span(outcome, seat, earned if fitting else {0: 0}) for outcome in fitting or outcomes])
        for seat in range(size)
    ]
    scores = [least if least == most else claimed.get(seat) for seat, (least, most) in enumerate(spans)]
    settlement = Settlement(
        [s.least for s in spans], [s.most for s in spans], scores, _ledger(fitting or outcomes, agreed, scores)
    )
    if not fitting:
        alone = [seat for seat in sorted(claimed) if not any(allows(outcome, 1 << seat) for outcome in outcomes)]
        bad_sum = len(claimed) == size and not any(allows(outcome, claimers) for outcome in outcomes)
        if alone and (not bad_sum or any(scores[seat] != claimed[seat] for seat in alone)):
            settlement.wrong = alone
        else:
            settlement.impossible = "sum" if bad_sum else "together"
            least, most = _hull([outcome.gain((1 << size) - 1) for outcome in outcomes])
            settlement.total = Bounds(least + sum(adjusted), most + sum(adjusted))
    return settlement


def _ledger(outcomes: Sequence[Outcome], agreed: list[Entry], scores: list[int | None]) -> list[Entry]:
    """The entries that are certain, and for each player whatever else their score holds."""
    certain = [
        entry
        for entry in outcomes[0].ledger
        if entry.points == entry.most and all(entry in outcome.ledger for outcome in outcomes[1:])
    ] + agreed
    return certain + [
        Entry("on_trust", None, seat, score - known, score - known)
        for seat, (score, known) in enumerate(zip(scores, sums(certain, len(scores)), strict=True))
        if score is not None and score != known
    ]
