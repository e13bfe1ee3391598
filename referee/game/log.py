"""A recorded match, once read. Players are their index in `Log.players`."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from referee.game.cards import Card, may_be
from referee.game.combinations import Play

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
    held: dict[int, tuple[Card, ...]] = field(default_factory=dict)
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
    def shown(self) -> dict[int, tuple[Card, ...]]:
        """Each player's cards, as far as `deal` and `held` show them."""
        shown = self.held | self.deal
        for seat in self.held.keys() & self.deal.keys():
            dealt = self.deal[seat]
            shown[seat] += tuple(card for card in self.held[seat] if not any(may_be(card, other) for other in dealt))
        return shown

    @property
    def shows_cards(self) -> bool:
        return bool(self.moves or self.deal or self.held)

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
    passed: list[int] = field(default_factory=list)
    cards_left: dict[int, int] = field(default_factory=dict)
    meta: Meta = None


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
