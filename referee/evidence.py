"""The `data` of each finding: what the judge saw, and what its message is worded from.

It is stored with each ruling, so a key that is added later needs a value in `archive/chain/earlier_reports.py`.
Where a move is named by its number, 0 is before the log, and a negative one was not written: it came just before
the move of that number.

For a viewer, `judge/visibility.py` takes out what names a card that they have not seen. The message does without it.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

Name: TypeAlias = str | None
Codes: TypeAlias = list[str]


class Sighting(TypedDict):
    cards: Codes
    player: Name
    move: int


class OfAMove(TypedDict):
    """No `cards` are a pass. `table` and its `owner` are absent before the first play."""

    cards: Codes
    table: NotRequired[Codes]
    owner: NotRequired[Name]


class InstantWinIgnored(TypedDict):
    holder: Name
    kind: str | None
    dealt: bool


class HandOver(OfAMove):
    at: int
    first_out: bool
    winner: Name


class Gone(OfAMove):
    how: NotRequired[str]
    at: NotRequired[int]


class NotTheirCard(OfAMove):
    """It has a count of cards `left`; or a `card`, with who played or holds it; or the cards `of_rank`."""

    left: NotRequired[int]
    card: NotRequired[str]
    by: NotRequired[Name]
    at: NotRequired[int]
    holder: NotRequired[Name]
    of_rank: NotRequired[Codes]
    elsewhere: NotRequired[list[Sighting]]
    own: NotRequired[bool]


class WrongLeader(OfAMove):
    why: Literal["winner", "start", "leave", "lowest", "not_winner", "not_lowest"]
    leader: NotRequired[Name]
    lowest: NotRequired[str]
    at: NotRequired[int]


class NotTheirTurn(OfAMove):
    """For a play that was made as a lead, `leader` is who had the lead, or would have once all had passed."""

    leader: NotRequired[Name]
    turn: Name
    leading: bool
    passed_at: int | None
    wrote_pass: NotRequired[int | None]
    owner_gone: bool
    lasts: Literal["round", "turn"]
    chop: bool
    jumps_open: bool


class NoCombination(OfAMove):
    flaw: str


class LowestMissing(OfAMove):
    """It has the `lowest` card where one is seen, and else the table's `size`."""

    lowest: NotRequired[str]
    holder: NotRequired[Name]
    at: NotRequired[int]
    sure: NotRequired[bool]
    size: NotRequired[int]


class DoesNotBeat(OfAMove):
    """`beats` is what the play could chop. `elsewhere` is where the higher suits of its rank are."""

    shape: str | None
    table_shape: str | None
    beats: NotRequired[list[str]]
    suited_runs: NotRequired[str]
    same_rank: NotRequired[bool]
    elsewhere: NotRequired[list[Sighting]]


class OnePlay(DoesNotBeat):
    """A ruling without a log. Where the two plays need the same card, that is `card`."""

    flaw: str | None
    jump: bool
    chop: bool
    card: str


class BadDeal(TypedDict):
    counts: list[tuple[Name, int]]
    twice: list[tuple[str | None, list[Name]]]
    size: int
    no_extra_card: NotRequired[Name]
    other_seed: NotRequired[bool]
    not_as_shuffled: NotRequired[list[Name]]


class FalseInstantWin(TypedDict):
    """It is `outranked_by` a holder, with their kind, where that comes earlier in the rules' list."""

    kinds: list[str]
    mid_hand: bool
    outranked_by: NotRequired[tuple[Name, str | None]]


class ImpossibleFact(TypedDict):
    why: Literal[
        "chop",
        "own_play",
        "too_many",
        "frozen_played",
        "frozen_placed",
        "frozen_with_fewer",
        "full_played",
        "full_placed",
        "out_with_cards",
        "no_cards",
        "over_count",
    ]
    chop: NotRequired[tuple[str, OnePlay]]
    cards: NotRequired[Codes]
    count: NotRequired[int]


class WrongPlaces(TypedDict):
    exits: list[tuple[Name, str, int]]


class WrongScore(TypedDict, total=False):
    """One player's has its bounds, or the working behind it. All the players' have why they are `impossible`."""

    least: int | None
    most: int | None
    entries: list[dict[str, Any]]
    place: int | None
    size: int
    frozen: list[Name]
    impossible: Literal["sum", "together"]
    scores: list[tuple[Name, int]]


class WrongTotal(TypedDict):
    bound: NotRequired[int]


class WrongWinner(TypedDict):
    over: bool
    target: int | None
    hand_limit: int | None
    counted: int
    best: str
    ties: NotRequired[str]
    totals: list[tuple[str, int]]


class MatchOver(TypedDict):
    after: int
    played_off: NotRequired[bool]
    hand_limit: NotRequired[int]
    target: NotRequired[int]
    player: NotRequired[str]
    total: NotRequired[int]
