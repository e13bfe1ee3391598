"""Where a text can be read in more than one way: each such fork, and which way is taken."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from referee.report.parts import answer_id


@dataclass(slots=True)
class Fork:
    """`ids` has an answer's id for each way. `rivals` are the ways besides the one `taken` that nothing rules out.

    `meanings` has what an answer's label is worded from, where that is more than its way's name."""

    code: str
    line: int | None
    data: dict[str, Any]
    ids: dict[str, str]
    taken: str
    rivals: list[str]
    answered: bool
    meanings: dict[str, dict[str, Any]]

    @property
    def is_open(self) -> bool:
        return bool(self.rivals or (self.data.get("needed") and not self.answered))

    def meaning(self, way: str) -> dict[str, Any]:
        return self.meanings.get(way, {"means": way})


@dataclass(slots=True)
class Choices:
    """For one reading of a text, under the `answers` that came with it."""

    answers: Collection[str] = ()
    forks: list[Fork] = field(default_factory=list)

    def choose(
        self,
        code: str,
        subject: object,
        ways: Iterable[str],
        likeliest: str,
        rivals: Iterable[str] = (),
        line: int | None = None,
        meanings: dict[str, dict[str, Any]] | None = None,
        **data: Any,
    ) -> Fork:
        """Any of the `ways` may be answered, though only the `rivals` are asked about."""
        ids = {way: answer_id(way, (code, subject)) for way in ways}
        answered = next((way for way, id in ids.items() if id in self.answers), None)
        rivals = [] if answered else [way for way in rivals if way != likeliest]
        self.forks.append(
            Fork(code, line, data, ids, answered or likeliest, rivals, answered is not None, meanings or {})
        )
        return self.forks[-1]

    def confirm(self, what: str, text: str, needed: bool) -> None:
        """The reading as a whole. That is `needed` where it has rivals that cannot be listed."""
        self.choose("reading", text, [what], what, needed=needed)
