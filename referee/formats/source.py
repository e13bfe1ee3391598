"""Where a log came from, and how it was read."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee import limits
from referee.formats.choices import Fork
from referee.language import _
from referee.problem import Cause, Problem

UNSTATED_RULES = {"extends": "standard", "target": None}


def too_many_moves() -> str:
    return _("A log may have at most {limit} moves in all.", limit=limits.MOVES_IN_ALL)


class UnreadRecord(Problem):
    """A note or a sheet that cannot be read, though it tells of enough plays or scores to be no mere question."""


class Worksheet(NamedTuple):
    """`text` has its cells as they would be pasted. `unseen` are the codes of what that does not show."""

    name: str
    text: str
    unseen: tuple[str, ...] = ()


@dataclass(slots=True)
class Lines:
    """Where things stand in a note or a sheet: by JSON pointer, and for each hand the line of each move."""

    of: dict[str, int] = field(default_factory=dict)
    moves: list[list[int]] = field(default_factory=list)

    def at(self, pointer: str) -> int:
        steps = pointer.split("/")
        if len(steps) > 4 and steps[1] == "hands" and steps[3] == "moves":
            return self.moves[int(steps[2])][int(steps[4])]
        while pointer and pointer not in self.of:
            pointer = pointer.rpartition("/")[0]
        return self.of.get(pointer, 1)

    def place(self, problem: Problem) -> Problem:
        """The same problem, with lines in place of pointers."""
        causes = [Cause(cause.message, line=self.at(cause.pointer or ""), column=1) for cause in problem.errors]
        return Problem(sorted(causes, key=lambda cause: cause.line or 0), problem.status)


@dataclass(slots=True)
class Source:
    """A JSON log has no `lines`. `you` is the player who calls themself “I” in a note.

    Only a score sheet has a `grid`, a `layout` of every row and column with its role, and `cells` with the row and
    column of each pointer.
    `hand_numbers` are what it calls its hands. `forks` are where it could have been read another way.
    A `faint` one has so little of a game in it that it may be a question about the rules."""

    media_type: str = "application/json"
    lines: Lines | None = None
    assumed: list[dict[str, Any]] = field(default_factory=list)
    set_aside: list[dict[str, Any]] = field(default_factory=list)
    you: str | None = None
    states_rules: bool = True
    grid: dict[str, Any] | None = None
    cells: dict[str, dict[str, Any]] = field(default_factory=dict)
    in_money: bool = False
    hand_numbers: list[int] = field(default_factory=list)
    forks: list[Fork] = field(default_factory=list)
    text: str = ""
    faint: bool = False
    layout: dict[str, Any] | None = None

    def placed(self, problem: Problem) -> Problem:
        return problem if self.lines is None else self.lines.place(problem)
