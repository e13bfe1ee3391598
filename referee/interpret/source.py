"""Where a log came from, and how it was read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee import limits
from referee.formats.lines import Lines
from referee.formats.transcript.draft import Document, Draft
from referee.game.ruleset import Ruleset
from referee.interpret.choices import Fork
from referee.problem import Problem


class Worksheet(NamedTuple):
    """`text` has its cells as they would be pasted. `unseen` are the codes of what that does not show."""

    name: str
    text: str
    unseen: tuple[str, ...] = ()


class Assumed(list[Document]):
    """The choices that a text left open, each once."""

    def add(self, code: str, line: int | None, **data: object) -> None:
        if len(self) < limits.LISTED and not any((each["code"], each["data"]) == (code, data) for each in self):
            self.append({"code": code, "line": line, "data": data})


class Note(NamedTuple):
    """Moves and results as they were read from text. The `players` are `seated` where they are in playing order."""

    draft: Draft
    players: list[str]
    seated: bool
    assumed: Assumed
    set_aside: list[Document]
    you: str | None
    faint: bool = False


@dataclass(slots=True)
class Source:
    """A JSON log has no `lines`. `you` is the player who calls themself “I” in a note.

    Only a score sheet has a `grid`, a `layout` of every row and column with its role, and `cells` with the row and
    column of each pointer.
    `hand_numbers` are what it calls its hands. `forks` are where it could have been read another way.
    A `faint` one has so little of a game in it that it may be a question about the rules.
    An exact one that `may_be_misread` is confirmed only where it has a fault."""

    media_type: str = "application/json"
    lines: Lines | None = None
    assumed: list[Document] = field(default_factory=list)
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
    may_be_misread: Callable[[Ruleset], bool] | None = None

    def placed(self, problem: Problem) -> Problem:
        return problem if self.lines is None else self.lines.place(problem)
