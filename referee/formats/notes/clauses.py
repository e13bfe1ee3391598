"""What a line's words are grouped into: who, and what they did."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from referee.formats.notes.words import PUNCTUATION
from referee.game.cards import Card

VERBS = ("plays", "opens", "beats", "answers", "chops")
LEAD_MARKS = ("lead", "cai")
BOUNDARIES = (*PUNCTUATION, "then", "and")
GLUE = (*BOUNDARIES, "filler", "sign", "stamp", "after", "passive")
Kind = Literal["play", "pass", "cannot", "leave", "out", "place", "wins", "takes_round", "holds", "dealt"]


class Stretch(NamedTuple):
    """Some words in a row."""

    start: int
    end: int


@dataclass(slots=True)
class Act:
    """`target` is the play that this one is said to go on, and `owner` whose that was.

    `written` has the cards, where they are in exact notation."""

    kind: Kind
    end: int
    verb: str | None = None
    cards: Stretch | None = None
    out: bool = False
    lead: bool = False
    place: int = 0
    target: Stretch | None = None
    owner: Stretch | None = None
    typo: tuple[int, str] | None = None
    written: tuple[Card, ...] = ()

    @property
    def plainly(self) -> bool:
        """Whether the act is told in words, and not by cards or a mark alone."""
        return self.verb is not None and self.kind in ("play", "pass", "cannot")


@dataclass(slots=True)
class Clause:
    """Without `who`, it is by the speaker or the player last named. `everyone` is “all”, “both” or “nobody”."""

    start: int
    act: Act
    who: list[Stretch] = field(default_factory=list)
    everyone: str | None = None
