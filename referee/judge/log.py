"""A recorded match, once read. Players are their index in `Log.players`."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from referee.game.cards import Card
from referee.game.combinations import Play
from referee.problem import Cause, Problem

Meta: TypeAlias = dict[str, Any] | None


@dataclass(slots=True)
class Move:
    """Plain moves are shared between logs, so a move is never changed."""

    kind: Literal["play", "pass", "all_pass", "leave"]
    seat: int = -1
    play: Play | None = None
    out: bool = False
    meta: Meta = None
    lacks_suits: bool = field(init=False)

    def __post_init__(self) -> None:
        self.lacks_suits = self.play is not None and not self.play.exact


@dataclass(slots=True)
class Adjustment:
    points: int
    payer: int | None = None
    payee: int | None = None
    note: str | None = None
    meta: Meta = None


@dataclass(slots=True)
class Hand:
    deal: dict[int, tuple[Card, ...]] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    cancelled: bool = False
    instant_win: int | None = None
    places: list[int] = field(default_factory=list)
    scores: dict[int, int] = field(default_factory=dict)
    chops: list[list[Move]] | None = None
    frozen: list[int] | None = None
    left: dict[int, tuple[Card, ...]] | None = None
    cards_left: dict[int, int] | None = None
    adjustments: list[Adjustment] = field(default_factory=list)
    meta: Meta = None

    @property
    def facts(self) -> tuple[object, ...]:
        return self.chops, self.frozen, self.left, self.cards_left

    @property
    def states_facts(self) -> bool:
        return self.facts != (None, None, None, None)

    @property
    def claims_result(self) -> bool:
        return bool(self.places or self.scores) or self.states_facts


@dataclass(slots=True)
class Start:
    leader: int | None = None
    totals: dict[int, int] | None = None
    mid_hand: bool = False
    out: list[int] = field(default_factory=list)
    cards_left: dict[int, int] = field(default_factory=dict)
    meta: Meta = None


@dataclass(slots=True)
class Lines:
    """Where things stand in a transcript: by JSON pointer, and for each hand the line of each move."""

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
class Log:
    """`ruleset` is as written: a name or an object, which the caller resolves."""

    players: list[str]
    hands: list[Hand]
    ruleset: str | dict[str, Any] | None = None
    title: str | None = None
    played_at: str | None = None
    event: str | None = None
    external_id: str | None = None
    player_ids: dict[int, str] = field(default_factory=dict)
    passes: str = "recorded"
    seating: str = "known"
    start: Start | None = None
    totals: dict[int, int] = field(default_factory=dict)
    winners: list[int] | None = None
    meta: Meta = None
    lines: Lines | None = None
