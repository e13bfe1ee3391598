"""A log as it is written in JSON. The decoder, the errors of its shape and `schemas/log.json` all follow from these.

Null means absent. A `title` names a shape in the schema, and `refusal` is said of a value that is of another type.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from referee import limits
from referee.game.cards import PACK_SIZE
from referee.game.seats import MOST_SEATS
from referee.language import N_

_NO_NAME = {"refusal": N_("A player is given by name, in quotes.")}
_NO_CARD = {
    "refusal": N_(
        'A card is written as text, such as "3S". Numbers are refused, since programs number the pack differently.'
    )
}
_NO_AMOUNT = {"refusal": N_('An amount is a decimal above zero, in quotes, such as "5000" or "0.25".')}
_NO_HEX = {"refusal": N_("This is 32 bytes, written as 64 hex digits in quotes.")}
_CARDS = 'Cards such as "3S", "10H", "2red" or "7", as a list or as one string.'

Name = Annotated[str, Meta(title="Name", extra=_NO_NAME, extra_json_schema={"minLength": 1, "maxLength": limits.NAME})]
Names = Annotated[list[Name], Meta(max_length=PACK_SIZE)]
CardList = Annotated[tuple[Annotated[str, Meta(extra=_NO_CARD)], ...], Meta(max_length=limits.CARDS)]
Cards = Annotated[CardList | str, Meta(title="Cards", description=_CARDS)]
Text = Annotated[str, Meta(max_length=limits.TEXT)]
Id = Annotated[str, Meta(min_length=1, max_length=200)]
Points = Annotated[int, Meta(ge=-limits.POINTS, le=limits.POINTS)]
Count = Annotated[int, Meta(ge=0, le=PACK_SIZE // 2)]
Amount = Annotated[str, Meta(pattern=r"^[0-9]{1,12}(\.[0-9]{1,6})?$", extra=_NO_AMOUNT)]
Hex = Annotated[str, Meta(pattern="^[0-9a-fA-F]{64}$", max_length=64, extra=_NO_HEX)]
Unit = Annotated[str, Meta(min_length=1, max_length=20)]
Own = Annotated[dict[str, Any], Meta(title="Meta", description="The client's own data: kept, never judged.")]


class _Record(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    pass


class Move(_Record, kw_only=True, gc=False):
    """A player with cards, pass or leave; or all_pass alone. A lead is a play that was made as a round's first."""

    player: Name | None = None
    cards: Cards | None = None
    pass_: bool | None = field(default=None, name="pass")
    leave: bool | None = None
    all_pass: bool | None = None
    lead: bool | None = None
    out: bool | None = None
    meta: Own | None = None


class ChopPlay(_Record, kw_only=True):
    player: Name
    cards: Cards
    meta: Own | None = None


class Adjustment(_Record, kw_only=True):
    payer: Name | None = field(default=None, name="from")
    payee: Name | None = field(default=None, name="to")
    points: Points
    note: Text | None = None
    meta: Own | None = None


class Shuffle(_Record, kw_only=True):
    """A provable deal. The commitment is the SHA-256 of the seed, which a view lacks until the hand has ended."""

    commitment: Hex
    nonce: Text
    seed: Hex | None = None


Chain = Annotated[list[ChopPlay], Meta(min_length=2, max_length=limits.SHEET_FACTS)]


class Hand(_Record, kw_only=True):
    """Its players are those dealt in, in playing order: if absent, as in the hand before, or all for the first.

    What is held is some of what a player was dealt. The extra card is the one that is over where three have 17 each.
    The last play is the winner's."""

    players: Annotated[list[Name], Meta(min_length=2, max_length=MOST_SEATS)] | None = None
    deal: dict[str, Cards | None] | None = None
    held: dict[str, Cards | None] | None = None
    shuffle: Shuffle | None = None
    extra_card: Name | None = None
    moves: Annotated[list[Move], Meta(max_length=limits.MOVES)] | None = None
    cancelled: bool | None = None
    instant_win: Name | None = None
    places: Names | None = None
    scores: dict[str, Points | None] | None = None
    chops: Annotated[list[Chain], Meta(max_length=limits.SHEET_FACTS)] | None = None
    frozen: Names | None = None
    left: dict[str, Cards | None] | None = None
    cards_left: dict[str, Count | None] | None = None
    last_play: Cards | None = None
    blamed: Name | None = None
    adjustments: Annotated[list[Adjustment], Meta(max_length=limits.SHEET_FACTS)] | None = None
    meta: Own | None = None


class Start(_Record, kw_only=True):
    """Present when the log begins after the match did. Players can have passed where it begins in mid-round."""

    leader: Name | None = None
    totals: dict[str, Points | None] | None = None
    mid_hand: bool | None = None
    out: Names | None = None
    passed: Names | None = None
    cards_left: dict[str, Count | None] | None = None
    meta: Own | None = None


class Stake(_Record, kw_only=True):
    """What one point is worth. The amount is a decimal above zero."""

    amount: Amount
    unit: Unit | None = None


class Log(_Record, kw_only=True):
    """A recorded match. Null means absent. The players are in playing order; with more than four, the first hand names
    its own. A date or time is in ISO 8601, and in UTC where it has no offset. The ids are the client's own."""

    title: Text | None = None
    played_at: Text | None = None
    event: Annotated[str, Meta(max_length=200)] | None = None
    external_id: Id | None = None
    ruleset: Annotated[Any, Meta(extra_json_schema={"anyOf": [{"$ref": "ruleset.json"}, {"type": "null"}]})] = None
    stake: Stake | None = None
    players: Annotated[list[Name], Meta(min_length=2, max_length=limits.PLAYERS)]
    player_ids: dict[str, Id | None] | None = None
    passes: Literal["recorded", "omitted"] | None = None
    seating: Literal["known", "unknown"] | None = None
    start: Start | None = None
    hands: Annotated[list[Hand], Meta(max_length=limits.HANDS)]
    totals: dict[str, Points | None] | None = None
    winners: Names | None = None
    meta: Own | None = None
