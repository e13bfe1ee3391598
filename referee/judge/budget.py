"""Work is counted and never timed, so that a ruling is the same on every machine. A unit is about one move."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, units: int) -> None:
        self.left = units
        self._done: dict[Hashable, Any] = {}

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfBudget

    def renewed(self, units: int) -> "Budget":
        """For more of the same log."""
        budget = Budget(units)
        budget._done = self._done
        return budget

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """For work that many hands of a log share, and so pay for only once."""
        if key not in self._done:
            self._done[key] = work()
        result: T = self._done[key]
        return result
