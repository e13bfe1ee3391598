"""A recorded match, once read.

A player is their index in `Log.players`; but within a hand, their seat, which is their index among those dealt in.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from referee.game.cards import Card, may_be
from referee.game.combinations import Play
from referee.game.fair_deal import Shuffle

Meta: TypeAlias = dict[str, Any] | None
_NO_FACTS = (None,) * 6


@dataclass(slots=True)
class Move:
    """The usual moves are shared between logs, so a move is never changed.

    One that `is_plain` has all its suits, and is not marked as `out`."""

    kind: Literal["play", "pass", "all_pass", "leave"]
    seat: int = -1
    play: Play | None = None
    out: bool = False
    meta: Meta = None
    lead: bool = False
    is_plain: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_plain = not (self.out or self.lacks_suits)

    @property
    def lacks_suits(self) -> bool:
        return self.play is not None and not self.play.exact


@dataclass(slots=True)
class Adjustment:
    points: int
    payer: int | None = None
    payee: int | None = None
    note: str | None = None
    meta: Meta = None


@dataclass(slots=True)
class Hand:
    """`players` are those dealt in, in playing order; or empty where no hand so far has said.

    `extra_card` is who was dealt the card that was over."""

    players: tuple[int, ...] = ()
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
    last_play: tuple[Card, ...] | None = None
    blamed: int | None = None
    adjustments: list[Adjustment] = field(default_factory=list)
    meta: Meta = None
    shuffle: Shuffle | None = None
    extra_card: int | None = None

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
        return bool(self.moves or self.deal or self.held) or self.extra_card is not None

    @property
    def states_facts(self) -> bool:
        return (self.chops, self.frozen, self.left, self.cards_left, self.last_play, self.blamed) != _NO_FACTS

    @property
    def facts(self) -> list[str]:
        """The keys of those that say more than “none”."""
        stated = {"chops": self.chops, "left": self.left, "frozen": self.frozen, "cards_left": self.cards_left}
        said = stated | {"last_play": self.last_play, "blamed": self.blamed is not None}
        return [key for key, fact in said.items() if fact]

    def seat_of(self, player: int) -> int | None:
        if not self.players:
            return player
        return self.players.index(player) if player in self.players else None

    @property
    def claims_result(self) -> bool:
        return bool(self.places or self.scores) or self.states_facts


@dataclass(slots=True)
class Start:
    """Where some have `passed`, the first play was no lead; unless that is only `supposed`, to explain a later turn."""

    leader: int | None = None
    totals: dict[int, int] | None = None
    mid_hand: bool = False
    out: list[int] = field(default_factory=list)
    passed: list[int] = field(default_factory=list)
    cards_left: dict[int, int] = field(default_factory=dict)
    meta: Meta = None
    supposed: bool = False

    def among(self, players: tuple[int, ...]) -> "Start":
        """By seat, for a hand that these were dealt into."""
        seats = {player: seat for seat, player in enumerate(players)}
        return replace(
            self,
            leader=None if self.leader is None else seats.get(self.leader),
            out=[seats[player] for player in self.out if player in seats],
            passed=[seats[player] for player in self.passed if player in seats],
            cards_left={seats[player]: count for player, count in self.cards_left.items() if player in seats},
        )


class Stake(NamedTuple):
    """What a point is worth. `amount` is a decimal."""

    amount: str
    unit: str | None = None

    def times(self, points: int) -> str:
        whole, _point, decimals = self.amount.partition(".")
        digits = str(int(whole + decimals) * points).zfill(len(decimals) + 1)
        return f"{digits[: -len(decimals)]}.{digits[-len(decimals) :]}" if decimals else digits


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
    stake: Stake | None = None
    meta: Meta = None

    @property
    def move_count(self) -> int:
        return sum([len(hand.moves) for hand in self.hands])

    def dealt_into(self, hand: Hand) -> list[str]:
        return [self.players[player] for player in hand.players] or self.players
