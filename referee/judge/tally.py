"""Adds a match up: its totals, its end and its winners, against what the table claimed."""

from operator import add

from referee.game.log import Log
from referee.game.ruleset import Ruleset
from referee.judge.gaps.endings import UNBOUNDED
from referee.judge.hand import HandRuling
from referee.problem import pointer
from referee.report import Data, Finding


class Tally:
    """Each total lies between `least` and `most`; `totals` is the one that the report shows."""

    def __init__(self, log: Log, rules: Ruleset, rulings: list[HandRuling], size: int) -> None:
        self.log, self.rules, self.rulings = log, rules, rulings
        before = {} if log.start is None else log.start.totals
        self.from_the_start = before is not None
        self.totals = [(before or {}).get(seat, 0) for seat in range(size)]
        self.unknown = {seat for seat in range(size) if log.start and seat not in (before or ())}
        self.least = [-UNBOUNDED if seat in self.unknown else total for seat, total in enumerate(self.totals)]
        self.most = [UNBOUNDED if seat in self.unknown else total for seat, total in enumerate(self.totals)]
        self.target = rules.target if self.from_the_start else None
        self.counted = 0
        self.over = self.may_be_over = False
        self.end: Data | None = None
        self.extra_hand: Finding | None = None
        self._look_for_the_end(0)
        for number, ruling in enumerate(rulings, 1):
            if self.end and not self.extra_hand:
                self.extra_hand = Finding("match_over", number, None, None, pointer("hands", number - 1), self.end)
            if ruling.scores:
                self._add(ruling)
                self._look_for_the_end(number)
        self.complete = bool(rulings) and not rulings[-1].tables
        if rules.target is None and rules.hand_limit is None:
            self.over = self.may_be_over = self.complete

    def _add(self, ruling: HandRuling) -> None:
        self.counted += 1
        self.least = list(map(add, self.least, ruling.least))
        self.most = list(map(add, self.most, ruling.most))
        for seat, score in enumerate(ruling.scores):
            if score is None:
                self.unknown.add(seat)
            else:
                self.totals[seat] += score

    def _look_for_the_end(self, number: int) -> None:
        if self.end:
            return
        if self.counted == self.rules.hand_limit:
            self.end = {"after": number, "hand_limit": self.counted}
        elif self.target is not None and max(self.most) >= self.target:
            self.may_be_over = True
            self.over |= any(total >= self.target for seat, total in enumerate(self.totals) if seat not in self.unknown)
            named = self.least[: len(self.log.players)]
            if max(named) >= self.target:
                player = self.log.players[named.index(max(named))]
                self.end = {"after": number, "target": self.target, "player": player, "total": max(named)}
        if self.end:
            self.over = self.may_be_over = True

    @property
    def winners(self) -> list[int]:
        """Empty while the match goes on, and where a score that is not known could change them."""
        if not self.over or not self.from_the_start:
            return []
        seats = range(len(self.log.players))
        best = max(self.totals[seat] for seat in seats)
        winners = [seat for seat in seats if self.totals[seat] == best]
        if self.unknown.isdisjoint(seats):
            return winners
        return [seat for seat in seats if all(self.least[seat] > self.most[other] for other in seats if other != seat)]

    def findings(self) -> list[Finding]:
        if not self.from_the_start:
            return []
        players, findings = self.log.players, []
        for seat, claimed in sorted(self.log.totals.items()):
            least, most = self.least[seat], self.most[seat]
            if not (least <= claimed <= most or self._follows_the_claims(seat, claimed)):
                known = seat not in self.unknown
                data = {} if known else {"bound": least if claimed < least else most}
                at, expected = pointer("totals", players[seat]), self.totals[seat] if known else None
                findings.append(Finding("wrong_total", None, None, players[seat], at, data, claimed, expected))
        if self.log.winners is not None and not self._may_win(self.log.winners):
            findings.append(self._wrong_winner(self.log.winners))
        return findings

    def _follows_the_claims(self, seat: int, total: int) -> bool:
        """Whether a total adds up the scores as the table wrote them, right or wrong."""
        least, most = self.least[seat], self.most[seat]
        for hand, ruling in zip(self.log.hands, self.rulings, strict=True):
            if ruling.scores and seat in hand.scores:
                least += hand.scores[seat] - ruling.least[seat]
                most += hand.scores[seat] - ruling.most[seat]
        return least <= total <= most

    def _may_win(self, claimed: list[int]) -> bool:
        if not claimed:
            return True
        others = [self.least[seat] for seat in range(len(self.log.players)) if seat not in claimed]
        best = min(self.most[seat] for seat in claimed)
        shared = best >= max(self.least[seat] for seat in claimed)
        return self.may_be_over and shared and all(total < best for total in others)

    def _wrong_winner(self, claimed: list[int]) -> Finding:
        players = self.log.players
        data = {
            "over": self.may_be_over,
            "target": self.target,
            "hand_limit": self.rules.hand_limit,
            "counted": self.counted,
            "totals": [] if self.unknown else [list(pair) for pair in zip(players, self.totals, strict=False)],
        }
        named: list[list[str | None]] = [[players[seat] for seat in seats] for seats in (claimed, self.winners)]
        return Finding("wrong_winner", None, None, None, "/winners", data, named[0], named[1])
