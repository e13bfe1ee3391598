"""A table's rules: every option, declared once."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias

import orjson

from referee.game.cards import HAND_SIZE, PACK_SIZE
from referee.game.options import declared_in, frozen, list_of, name_of, number, option, table_of

Options: TypeAlias = dict[str, Any]

TWO_KINDS = ("two", "two_pair", "two_triple")
BOMB_KINDS = ("pair_run_3", "quad", "pair_run_4", "pair_run_5", "pair_run_6")
ORDINARY_KINDS = ("single", "pair", "triple", "run")
INSTANT_WINS = (
    *("four_twos", "dragon", "six_pairs", "five_pair_run", "one_colour", "four_threes"),
    *("four_triples", "three_triple_run", "two_quads", "twelve_of_a_colour", "three_pairs_from_three"),
)
_SIZES = ("2", "3", "4")


@dataclass(frozen=True, eq=False)
class Ruleset:
    """`name` is the preset or saved house rules that it extends.

    Stored digests leave out the options at their standard values, so none of those may ever change."""

    name: str
    opening: Literal["lowest_card", "lowest_holder", "anyone"] = option(
        "lowest_card",
        "moves",
        "Who leads the first hand: the holder of the lowest card dealt, who must play it (lowest_card) or need not "
        "(lowest_holder); or anyone.",
    )
    later_lead: Literal["winner", "opening"] = option(
        "winner",
        "moves",
        "Who leads later hands: the last hand's winner (winner), or whoever the opening rule names (opening).",
    )
    lead_after_instant_win: Literal["winner", "opening"] = option(
        "winner", "moves", "The same, after a hand that was won at the deal."
    )
    twos_in_runs: bool = option(False, "moves", "Whether a two may stand above the ace in a run or a pair run.")
    min_pair_run: Literal[2, 3, None] = option(
        3, "moves", "The fewest pairs in a pair run, 2 or 3; null for a table without pair runs."
    )
    matching: Literal["any", "northern"] = option(
        "any",
        "moves",
        "Whether suits are free (any), or runs, pairs and answers must match in suit or colour (northern).",
    )
    bombs: Mapping[str | None, tuple[str, ...]] = option(
        {
            "pair_run_3": ["two"],
            "quad": ["two", "two_pair", "pair_run_3"],
            "pair_run_4": ["two", "two_pair", "pair_run_3", "quad"],
        },
        "moves",
        "Each kind of bomb, with the twos, other bombs and ordinary plays that it beats.",
        table_of(BOMB_KINDS, list_of((*TWO_KINDS, *BOMB_KINDS, *ORDINARY_KINDS))),
        {},
    )
    bombs_after_pass: tuple[str, ...] = option(
        [], "moves", "The bombs with which a player who has passed may still chop.", list_of(BOMB_KINDS)
    )
    bombs_out_of_turn: tuple[str, ...] = option(
        [],
        "moves",
        "The bombs with which a player who has not passed may chop without waiting for their turn.",
        list_of(BOMB_KINDS),
    )
    pass_: Literal["round", "turn"] = option(
        "round", "moves", "Whether a pass lasts until the next lead (round) or only until the next play (turn)."
    )
    finish_on_two: bool = option(True, "moves", "Whether a player's last play may contain a two.")
    hand_ends: Literal["last_holder", "first_out"] = option(
        "last_holder",
        "scores",
        "Whether a hand goes on until one player has cards (last_holder) or stops at the first one out (first_out).",
    )
    instant_wins: tuple[str, ...] = option(
        list(INSTANT_WINS[:4]), "moves", "The hands that win at the deal.", list_of(INSTANT_WINS)
    )
    target: int | None = option(10, "totals", "The total that ends the match; null for none.", number(1, True), 5, 20)
    hand_limit: int | None = option(
        None, "totals", "The number of hands that ends the match; null for none.", number(1, True)
    )
    place_points: Mapping[str, tuple[int, ...]] = option(
        {"2": [1, 0], "3": [2, 1, 0], "4": [3, 2, 1, 0]},
        "scores",
        "For each table size, the points of each place from first to last.",
        table_of(_SIZES, list_of(number())),
    )
    card_points: int = option(0, "scores", "What a loser pays the winner for each card left in hand.", number(0))
    prices: Mapping[str, int] = option(
        {"black_two": 1, "red_two": 2, "pair_run_3": 3, "quad": 4, "pair_run_4": 5},
        "scores",
        "What twos and bombs cost when chopped or left in hand, and the 3♠ when left. A missing price is 0.",
        table_of(("black_two", "red_two", *BOMB_KINDS, "three_of_spades"), number(0)),
    )
    chops: Literal["off", "last_pays_all", "each_pays", "each_alone", "doubling"] = option(
        "off",
        "scores",
        "Who pays for chops: nobody (off), the last one chopped for the whole chain (last_pays_all), each one "
        "chopped for the chain so far (each_pays) or for their own play (each_alone), or the last one chopped for the "
        "first play, doubled at each further chop (doubling).",
    )
    leftovers: Literal["off", "to_winner", "to_place_above"] = option(
        "off",
        "scores",
        "Who is paid for twos and bombs left in hand: nobody (off), the winner (to_winner), or the player one place "
        "up (to_place_above).",
    )
    frozen_payment: int | None = option(
        None,
        "scores",
        "What a player pays who has played no card when the first one goes out; null where nobody is frozen.",
        number(0, True),
    )
    instant_win_payment: int | Mapping[str, int] | None = option(
        None,
        "scores",
        "What each other player pays an instant winner: one number, or one for each kind in instant_wins, of which the "
        "dearest held is paid; null to give first place's points instead.",
        table_of(INSTANT_WINS, number(0)) | number(0) | {"type": ["integer", "object", "null"]},
    )
    scoring: Literal["rules", "as_written"] = option(
        "rules",
        "scores",
        "Whether scores follow these options (rules), or are taken as the record has them and only added (as_written).",
    )
    best_total: Literal["highest", "lowest"] = option("highest", "totals", "Which total wins the match.")
    deal_size: Mapping[str, int] = option(
        {},
        "moves",
        "For a table size, the cards that each player is dealt, if not 13. Where just one card is over, as with 17 "
        "each for three, one player may be dealt that too.",
        table_of(_SIZES, {}) | {"properties": {n: number(HAND_SIZE, most=PACK_SIZE // int(n)) for n in _SIZES}},
        {"3": 17},
    )
    instant_win_order: Literal["seats", "listed"] = option(
        "seats",
        "moves",
        "Who wins among several instant wins: the first from the leader (seats), or a holder of the kind that comes "
        "earliest in instant_wins (listed).",
    )
    frozen_replaces_place: bool = option(
        True, "scores", "Whether a frozen player's place and its mirror go without their place points."
    )
    chop_counts_twos: bool = option(
        False, "scores", "Whether chopped twos also cost the twos that were played under them in that round."
    )
    last_three_payment: int = option(
        0, "scores", "What each other player pays a winner who goes out on the 3♠ alone (về 3 bích).", number(0)
    )
    last_three_times: int = option(
        1,
        "scores",
        "What place points, card points and frozen payments are multiplied by in that case.",
        number(1, most=1_000),
        2,
    )
    blame: tuple[str, ...] = option(
        [],
        "scores",
        "When one player pays for all the losers (đền): for not stopping a winner who froze everyone (frozen), or for "
        "letting the winner out on a low single (feeding).",
        list_of(("frozen", "feeding")),
        ["frozen"],
        ["feeding"],
    )
    settle: Literal["as_scored", "differences", "to_winner"] = option(
        "as_scored",
        "money",
        "What a stake is paid on: the totals, if they add up to zero (as_scored); the difference between every two "
        "totals (differences); or each total's distance from the sole winner's, paid to the winner (to_winner).",
    )
    _json: bytes = field(default=b"", repr=False)

    @classmethod
    def of(cls, name: str, options: Options) -> "Ruleset":
        """An option that is not given, as in rules stored before it was added, has its standard value."""
        options = STANDARD | options
        values = {each.name: frozen(options[name_of(each)]) for each in fields(cls) if "option" in each.metadata}
        return cls(name, **values, _json=orjson.dumps(options))

    @property
    def options(self) -> Options:
        """The rules as JSON, for the caller to keep."""
        options: Options = orjson.loads(self._json)
        return options

    def points_at(self, size: int) -> tuple[int, ...]:
        """For each place at a table of this size; empty where the rules cannot score one."""
        return self.place_points.get(str(size), ())

    def can_score(self, size: int) -> bool:
        return self.scoring == "as_written" or str(size) in self.place_points

    def dealt_at(self, size: int) -> int:
        return self.deal_size.get(str(size), HAND_SIZE)

    def most_dealt_at(self, size: int) -> int:
        """A single card that is over may be dealt too."""
        each = self.dealt_at(size)
        return each + (each * size == PACK_SIZE - 1)


OPTIONS = declared_in(Ruleset)
STANDARD: Options = {name: each.standard for name, each in OPTIONS.items()}
