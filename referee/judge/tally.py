"""Adds a match up, hand by hand: its totals, its end and its winners."""

from operator import add

from msgspec.structs import replace

from referee.evidence import MatchOver
from referee.game.log import Start
from referee.game.records import Frozen
from referee.game.ruleset import Ruleset
from referee.judge.gaps.outcomes import UNBOUNDED
from referee.judge.gaps.settlement import Scores
from referee.judge.sitting import Sitting


class Tally(Frozen):
    """Each total lies between `least` and `most`; `totals` is the one that the report shows.

    `sum` is theirs together, where the rules fix it. A match has an `end` once it is certainly over. Short of that,
    it is `over` by the totals shown, and `may_be_over` by some that are possible. An end that is `due` waits
    for a tie to be played off."""

    totals: list[int]
    least: list[int]
    most: list[int]
    unknown: frozenset[int]
    sum: int | None
    from_the_start: bool
    counted: int = 0
    over: bool = False
    may_be_over: bool = False
    end: MatchOver | None = None
    due: MatchOver | None = None

    def after(self, scores: Scores, number: int, sitting: Sitting) -> "Tally":
        shown, unknown = scores.shown, self.unknown
        if None in shown:
            unknown = unknown.union([seat for seat, score in enumerate(shown) if score is None])
            shown = [score or 0 for score in shown]
        return Tally(
            list(map(add, self.totals, shown)),
            list(map(add, self.least, scores.least)),
            list(map(add, self.most, scores.most)),
            unknown,
            None if self.sum is None or scores.sum is None else self.sum + scores.sum,
            self.from_the_start,
            self.counted + 1,
            self.over,
            self.may_be_over,
            self.end,
            self.due,
        ).with_its_end(number, sitting)

    def with_its_end(self, number: int, sitting: Sitting) -> "Tally":
        target = sitting.rules.target if self.from_the_start else None
        if self.end:
            return self
        if self.due:
            return self._ending({**self.due, "after": number, "played_off": True}, sitting)
        if self.counted == sitting.rules.hand_limit:
            return self._ending({"after": number, "hand_limit": self.counted}, sitting)
        if target is None or max(self.most) < target:
            return self
        named = [(least, name) for least, name in zip(self.least, sitting.names, strict=True) if name is not None]
        total, player = max(named, key=lambda pair: pair[0])
        if total >= target:
            return self._ending({"after": number, "target": target, "player": player, "total": total}, sitting)
        reached = any(total >= target for seat, total in enumerate(self.totals) if seat not in self.unknown)
        return replace(self, over=self.over or (reached and not self._plays_on(sitting)), may_be_over=True)

    def _plays_on(self, sitting: Sitting) -> bool:
        return sitting.rules.ties == "play_on" and len(self.leaders(sitting)) != 1

    def _ending(self, end: MatchOver, sitting: Sitting) -> "Tally":
        if sitting.rules.ties == "play_on":
            _totals, least, most = self.merits(sitting)
            if not _ahead(least, most, sitting.named):
                may_be_over = self.may_be_over or bool(_ahead(most, least, sitting.named))
                return replace(self, over=self.over or not self._plays_on(sitting), may_be_over=may_be_over, due=end)
        return replace(self, over=True, may_be_over=True, end=end)

    def merits(self, sitting: Sitting) -> tuple[list[int], list[int], list[int]]:
        """`totals`, `least` and `most`, turned so that more is better."""
        if sitting.rules.best_total == "highest":
            return self.totals, self.least, self.most
        return [-each for each in self.totals], [-each for each in self.most], [-each for each in self.least]

    def leaders(self, sitting: Sitting) -> list[int]:
        """Who has the best total. Empty where a score that is not known could change that."""
        players, (totals, least, most) = range(sitting.named), self.merits(sitting)
        by_seat = breaks_ties_by_seat(sitting.rules)
        if self.unknown.isdisjoint(players):
            best = [player for player in players if totals[player] == max(totals[: sitting.named])]
            return best[:1] if by_seat else best
        return _ahead(least, most, sitting.named, by_seat)


def breaks_ties_by_seat(rules: Ruleset) -> bool:
    return rules.ties == "earliest_seat" and rules.has_an_end


def _ahead(own: list[int], theirs: list[int], named: int, by_seat: bool = False) -> list[int]:
    """The players whose figure in `own` is above each other player's in `theirs`."""
    players = range(named)
    return [
        one
        for one in players
        if all(own[one] + (by_seat and one < other) > theirs[other] for other in players if other != one)
    ]


def opening_tally(start: Start | None, sitting: Sitting) -> Tally:
    seats = range(len(sitting.names))
    if start is None:
        zeros = [0] * len(seats)
        return Tally(zeros, zeros, zeros, frozenset(), 0, True).with_its_end(0, sitting)
    before = start.totals or {}
    totals, unknown = [before.get(seat, 0) for seat in seats], frozenset(seats).difference(before)
    least, most = ([before.get(seat, bound) for seat in seats] for bound in (-UNBOUNDED, UNBOUNDED))
    tally = Tally(totals, least, most, unknown, None if unknown else sum(totals), start.totals is not None)
    # Nobody knows how many hands came before a late start, so any hand may be the last.
    return replace(tally, may_be_over=bool(sitting.rules.hand_limit)).with_its_end(0, sitting)
