"""Runs every test of the shuffle, and corrects for how many there are."""

from dataclasses import dataclass
from functools import cached_property

from referee.shuffle.carry_over import CarryOver
from referee.shuffle.deal import WholeDeal
from referee.shuffle.luck import Luck
from referee.shuffle.odds import SUSPICIOUS, Test
from referee.shuffle.repeats import Repeats
from referee.shuffle.seats import SeatTests

ENOUGH = 300


@dataclass
class Findings:
    """Besides the `tests`, so many more were made of players who are not listed."""

    deals: int
    copies: int
    tests: list[Test]
    unlisted: int

    @cached_property
    def made(self) -> int:
        return self.unlisted + sum(test.p is not None for test in self.tests)

    def p(self, test: Test) -> float:
        """Bonferroni's correction, which holds however the tests depend on each other."""
        return 1.0 if test.p is None else min(1.0, test.p * self.made)

    def stands_out(self, test: Test) -> bool:
        return self.p(test) < SUSPICIOUS

    def lucky(self, test: Test) -> tuple[int, int] | None:
        """The counts that would not stand out."""
        return test.count and test.count.lucky(SUSPICIOUS / self.made)

    @property
    def suspicious(self) -> bool:
        return any(map(self.stands_out, self.tests))

    @property
    def too_few(self) -> bool:
        return self.deals < ENOUGH and not self.suspicious


class ShuffleAudit:
    def __init__(self) -> None:
        self._repeats, self._seats, self._luck, self._carry_over = Repeats(), SeatTests(), Luck(), CarryOver()

    def add(self, deal: WholeDeal) -> None:
        # Counted twice, a repeated deal would also make whoever it favours look lucky.
        if self._repeats.is_new(deal):
            self._seats.add(deal)
            self._luck.add(deal)
            self._carry_over.add(deal)

    def findings(self) -> Findings:
        repeats = self._repeats
        luck, unlisted = self._luck.tests(repeats.deals - repeats.repeated)
        tests = [*self._seats.tests(), repeats.test(), *self._carry_over.tests(), *luck]
        return Findings(repeats.deals, repeats.copies, tests if repeats.deals else [], unlisted)
