"""A table's rules: every option, declared once."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias

import msgspec

from referee.game.cards import HAND_SIZE, PACK_SIZE
from referee.game.options import Words, declared_in, frozen, list_of, name_of, number, option, table_of
from referee.language import N_

Options: TypeAlias = dict[str, Any]

TWO_KINDS = ("two", "two_pair", "two_triple")
BOMB_KINDS = ("pair_run_3", "quad", "pair_run_4", "pair_run_5", "pair_run_6")
ORDINARY_KINDS = ("single", "pair", "triple", "run")
INSTANT_WINS = (
    *("four_twos", "dragon", "six_pairs", "five_pair_run", "one_colour", "four_threes"),
    *("four_triples", "three_triple_run", "two_quads", "twelve_of_a_colour", "three_pairs_from_three"),
)
_SIZES = ("2", "3", "4")
_AS_WRITTEN: Options = {"scoring": "as_written"}
_NO_INSTANT_WINS: Options = {"instant_wins": []}
_NO_BOMBS: Options = {"bombs": {}}
_NO_PLACE_POINTS: Options = {"place_points": {size: [0] * int(size) for size in _SIZES}}


@dataclass(frozen=True, eq=False, slots=True)
class Ruleset:
    """`name` is the preset or saved house rules that it extends.

    Stored digests leave out the options at their standard values, so none of those may ever change."""

    name: str
    opening: Literal["lowest_card", "lowest_holder", "anyone"] = option(
        "lowest_card",
        "moves",
        "Who leads the first hand: the holder of the lowest card dealt, who must play it (lowest_card) or need not "
        "(lowest_holder); or anyone.",
        topic="opening",
        words=Words(
            N_("Opening"),
            named={
                "lowest_card": N_("the first hand opens with the lowest card dealt"),
                "lowest_holder": N_("the holder of the lowest card opens with anything"),
                "anyone": N_("anyone may open the first hand"),
            },
        ),
    )
    later_lead: Literal["winner", "opening"] = option(
        "winner",
        "moves",
        "Who leads later hands: the last hand's winner (winner), or whoever the opening rule names (opening).",
        topic="later_lead",
        words=Words(
            N_("Later hands"),
            named={
                "winner": N_("the winner leads the next hand"),
                "opening": N_("every hand opens like the first"),
            },
        ),
    )
    lead_after_instant_win: Literal["winner", "opening"] = option(
        "winner",
        "moves",
        "The same, after a hand that was won at the deal.",
        topic="instant_wins",
        idle=[_NO_INSTANT_WINS],
        words=Words(
            N_("After an instant win"),
            named={
                "winner": N_("an instant winner leads the next hand"),
                "opening": N_("the hand after an instant win opens like the first"),
            },
        ),
    )
    twos_in_runs: bool = option(
        False,
        "moves",
        "Whether a two may stand above the ace in a run or a pair run.",
        topic="combinations",
        words=Words(
            N_("Twos in runs"), named={False: N_("a two cannot stand in a run"), True: N_("a two may end a run")}
        ),
    )
    min_pair_run: Literal[2, 3, None] = option(
        3,
        "moves",
        "The fewest pairs in a pair run, 2 or 3; null for a table without pair runs.",
        topic="combinations",
        words=Words(
            N_("Runs of pairs"),
            named={
                2: N_("two pairs in a row are a combination"),
                3: N_("a run of pairs needs three pairs"),
                None: N_("runs of pairs are not played"),
            },
        ),
    )
    matching: Literal["any", "northern"] = option(
        "any",
        "moves",
        "Whether suits are free (any), or runs, pairs and answers must match in suit or colour (northern).",
        topic="combinations",
        words=Words(
            N_("Suits"),
            named={
                "any": N_("suits need not match"),
                "northern": N_("suits and colours must match, as in the north"),
            },
        ),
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
        topic="bombs",
        words=Words(N_("Bombs"), without=N_("there are no bombs"), around=N_("these bombs count: {value}")),
    )
    bombs_after_pass: tuple[str, ...] = option(
        [],
        "moves",
        "The bombs with which a player who has passed may still chop.",
        list_of(BOMB_KINDS),
        topic="bombs",
        idle=[_NO_BOMBS],
        words=Words(
            N_("May chop after passing"),
            without=N_("nobody may chop after passing"),
            around=N_("a player who has passed may still chop with {value}"),
        ),
    )
    bombs_out_of_turn: tuple[str, ...] = option(
        [],
        "moves",
        "The bombs with which a player who has not passed may chop without waiting for their turn.",
        list_of(BOMB_KINDS),
        topic="bombs",
        idle=[_NO_BOMBS],
        words=Words(
            N_("May chop out of turn"),
            without=N_("nobody may chop out of turn"),
            around=N_("a player may chop out of turn with {value}"),
        ),
    )
    pass_: Literal["round", "turn"] = option(
        "round",
        "moves",
        "Whether a pass lasts until the next lead (round) or only until the next play (turn).",
        topic="passing",
        words=Words(
            N_("Passing"), named={"round": N_("a pass lasts the whole round"), "turn": N_("a pass lasts one turn")}
        ),
    )
    finish_on_two: bool = option(
        True,
        "moves",
        "Whether a player's last play may contain a two.",
        topic="going_out",
        words=Words(
            N_("Last cards"), named={True: N_("a player may finish on a two"), False: N_("nobody may finish on a two")}
        ),
    )
    hand_ends: Literal["last_holder", "first_out"] = option(
        "last_holder",
        "scores",
        "Whether a hand goes on until one player has cards (last_holder) or stops at the first one out (first_out).",
        topic="going_out",
        words=Words(
            N_("End of a hand"),
            named={
                "last_holder": N_("a hand goes on until one player is left"),
                "first_out": N_("a hand ends when the first player goes out"),
            },
        ),
    )
    instant_wins: tuple[str, ...] = option(
        list(INSTANT_WINS[:4]),
        "moves",
        "The hands that win at the deal.",
        list_of(INSTANT_WINS),
        topic="instant_wins",
        words=Words(
            N_("Wins at the deal"),
            without=N_("no hand wins at the deal"),
            around=N_("only these win at the deal: {value}"),
        ),
    )
    target: int | None = option(
        10,
        "totals",
        "The total that ends the match; null for none.",
        number(1, True),
        5,
        20,
        topic="match_end",
        words=Words(
            N_("Play to this total (empty for none)"),
            without=N_("the match has no target"),
            around=N_("the match is played to {value}"),
        ),
    )
    hand_limit: int | None = option(
        None,
        "totals",
        "The number of hands that ends the match; null for none.",
        number(1, True),
        topic="match_end",
        words=Words(
            N_("Play this many hands (empty for no limit)"),
            without=N_("the match has no limit of hands"),
            around=N_("the match ends after hand {value}"),
        ),
    )
    place_points: Mapping[str, tuple[int, ...]] = option(
        {"2": [1, 0], "3": [2, 1, 0], "4": [3, 2, 1, 0]},
        "scores",
        "For each table size, the points of each place from first to last.",
        table_of(_SIZES, list_of(number())),
        topic="places",
        idle=[_AS_WRITTEN],
        words=Words(
            N_("Points for each place, from first"),
            without=N_("places score nothing"),
            around=N_("places score {value}"),
        ),
    )
    card_points: int = option(
        0,
        "scores",
        "What a loser pays the winner for each card left in hand.",
        number(0),
        topic="places",
        idle=[_AS_WRITTEN],
        words=Words(
            N_("Price of each card left in hand"),
            without=N_("cards left in hand cost nothing"),
            around=N_("each card left in hand costs {value}"),
        ),
    )
    prices: Mapping[str, int] = option(
        {"black_two": 1, "red_two": 2, "pair_run_3": 3, "quad": 4, "pair_run_4": 5},
        "scores",
        "What twos and bombs cost when chopped or left in hand, and the 3♠ when left. A missing price is 0.",
        table_of(("black_two", "red_two", *BOMB_KINDS, "three_of_spades"), number(0)),
        topic="leftovers",
        idle=[_AS_WRITTEN, {"leftovers": "off", "chops": "off"}, {"leftovers": "off"} | _NO_BOMBS],
        words=Words(
            N_("Prices when chopped or left in hand"),
            without=N_("twos and bombs have no price"),
            around=N_("the prices are: {value}"),
        ),
    )
    chops: Literal["off", "last_pays_all", "each_pays", "each_alone", "doubling"] = option(
        "off",
        "scores",
        "Who pays for chops: nobody (off), the last one chopped for the whole chain (last_pays_all), each one "
        "chopped for the chain so far (each_pays) or for their own play (each_alone), or the last one chopped for the "
        "first play, doubled at each further chop (doubling).",
        topic="chops",
        idle=[_AS_WRITTEN, _NO_BOMBS],
        words=Words(
            N_("Chops"),
            named={
                "off": N_("chops are not paid"),
                "last_pays_all": N_("the last player chopped pays for the whole chain"),
                "each_pays": N_("each player chopped pays for the chain so far"),
                "each_alone": N_("each player chopped pays for their own play alone"),
                "doubling": N_("the last player chopped pays for the first play, doubled at each further chop"),
            },
        ),
    )
    leftovers: Literal["off", "to_winner", "to_place_above"] = option(
        "off",
        "scores",
        "Who is paid for twos and bombs left in hand: nobody (off), the winner (to_winner), or the player one place "
        "up (to_place_above).",
        topic="leftovers",
        idle=[_AS_WRITTEN],
        words=Words(
            N_("Leftovers"),
            named={
                "off": N_("leftover twos and bombs cost nothing"),
                "to_winner": N_("leftover twos and bombs are paid to the winner"),
                "to_place_above": N_("leftover twos and bombs are paid to the player one place up"),
            },
        ),
    )
    frozen_payment: int | None = option(
        None,
        "scores",
        "What a player pays who has played no card when the first one goes out; null where nobody is frozen.",
        number(0, True),
        topic="frozen",
        words=Words(
            N_("A frozen player pays (empty if nobody freezes)"),
            without=N_("nobody is frozen"),
            around=N_("a frozen player pays {value}"),
        ),
    )
    instant_win_payment: int | Mapping[str, int] | None = option(
        None,
        "scores",
        "What each other player pays an instant winner: one number, or one for each kind in instant_wins, of which the "
        "dearest held is paid; null to give first place's points instead.",
        table_of(INSTANT_WINS, number(0)) | number(0) | {"type": ["integer", "object", "null"]},
        topic="instant_wins",
        idle=[_AS_WRITTEN, _NO_INSTANT_WINS],
        words=Words(
            N_("Each pays an instant winner (empty for first place's points)"),
            without=N_("an instant win scores as first place"),
            around=N_("each player pays an instant winner {value}"),
        ),
    )
    scoring: Literal["rules", "as_written"] = option(
        "rules",
        "scores",
        "Whether scores follow these options (rules), or are taken as the record has them and only added (as_written).",
        topic="places",
        words=Words(
            N_("Scores"),
            named={
                "rules": N_("scores follow the rules"),
                "as_written": N_("scores are taken as written and only added up"),
            },
        ),
    )
    best_total: Literal["highest", "lowest"] = option(
        "highest",
        "totals",
        "Which total wins the match.",
        topic="match_end",
        words=Words(
            N_("Who wins"), named={"highest": N_("the highest total wins"), "lowest": N_("the lowest total wins")}
        ),
    )
    deal_size: Mapping[str, int] = option(
        {},
        "moves",
        "For a table size, the cards that each player is dealt, if not 13. Where just one card is over, as with 17 "
        "each for three, one player may be dealt that too.",
        table_of(_SIZES, {}) | {"properties": {n: number(HAND_SIZE, most=PACK_SIZE // int(n)) for n in _SIZES}},
        {"3": 17},
        topic="dealing",
        words=Words(
            N_("Cards dealt to each (empty for 13)"),
            without=N_("each player is dealt 13 cards"),
            around=N_("each player is dealt {value}"),
        ),
    )
    instant_win_order: Literal["seats", "listed"] = option(
        "seats",
        "moves",
        "Who wins among several instant wins: the first from the leader (seats), or a holder of the kind that comes "
        "earliest in instant_wins (listed).",
        topic="instant_wins",
        idle=[_NO_INSTANT_WINS],
        words=Words(
            N_("Two instant wins at once"),
            named={
                "seats": N_("of two instant wins, the one nearer the lead counts"),
                "listed": N_("of two instant wins, the kind listed first counts"),
            },
        ),
    )
    frozen_replaces_place: bool = option(
        True,
        "scores",
        "Whether a frozen player's place and its mirror go without their place points.",
        topic="frozen",
        idle=[_AS_WRITTEN, {"frozen_payment": None}, _NO_PLACE_POINTS, {"hand_ends": "first_out"}],
        words=Words(
            N_("Places when somebody is frozen"),
            named={
                True: N_("a frozen player's place scores nothing, nor does its opposite (first is opposite last)"),
                False: N_("every place keeps its points, and the frozen pay on top"),
            },
        ),
    )
    chop_counts_twos: bool = option(
        False,
        "scores",
        "Whether chopped twos also cost the twos that were played under them in that round.",
        topic="chops",
        idle=[_AS_WRITTEN, _NO_BOMBS, {"chops": "off"}],
        words=Words(
            N_("Twos under a chop"),
            named={
                False: N_("only the twos on top are paid for in a chop"),
                True: N_("the twos underneath are paid for in a chop too"),
            },
        ),
    )
    last_three_payment: int = option(
        0,
        "scores",
        "What each other player pays a winner who goes out on the 3♠ alone (về 3 bích).",
        number(0),
        topic="last_three",
        idle=[_AS_WRITTEN],
        words=Words(
            N_("Each pays a winner who goes out on the 3♠"),
            without=N_("going out on the 3♠ earns no payment"),
            around=N_("each player pays {value} to a winner who goes out on the 3♠"),
        ),
    )
    last_three_times: int = option(
        1,
        "scores",
        "What place points, card points and frozen payments are multiplied by in that case.",
        number(1, most=1_000),
        2,
        topic="last_three",
        idle=[_AS_WRITTEN],
        words=Words(
            N_("Going out on the 3♠ multiplies the hand by"),
            without=N_("going out on the 3♠ multiplies nothing"),
            around=N_("going out on the 3♠ multiplies places, cards and frozen payments by {value}"),
        ),
    )
    blame: tuple[str, ...] = option(
        [],
        "scores",
        "When one player pays for all the losers (đền): for not stopping a winner who froze everyone (frozen), or for "
        "letting the winner out on a low single (feeding).",
        list_of(("frozen", "feeding")),
        ["frozen"],
        ["feeding"],
        topic="blame",
        idle=[_AS_WRITTEN],
        words=Words(
            N_("One pays for all (đền)"),
            without=N_("nobody pays for the other losers"),
            around=N_("a player pays for all the losers after {value}"),
        ),
    )
    settle: Literal["as_scored", "differences", "to_winner"] = option(
        "as_scored",
        "totals",
        "What a stake is paid on: the totals, if they add up to zero (as_scored); the difference between every two "
        "totals (differences); or each total's distance from the sole winner's, paid to the winner (to_winner).",
        topic="match_end",
        words=Words(
            N_("Settling up"),
            named={
                "as_scored": N_("a stake is paid on the totals, if they add up to zero"),
                "differences": N_("every two players settle the difference between their totals"),
                "to_winner": N_("each player pays the winner the difference between their totals"),
            },
        ),
    )
    suited_runs: Literal["plain", "led", "any"] = option(
        "plain",
        "moves",
        "Whether a run that answers a run of one suit must be of one suit too, any suit: never (plain), in a round "
        "that was led with such a run (led), or always (any).",
        topic="beating",
        idle=[{"matching": "northern"}],
        words=Words(
            N_("Runs of one suit"),
            named={
                "plain": N_("any higher run beats a run of one suit"),
                "led": N_("where a run of one suit is led, only a run of one suit beats it"),
                "any": N_("only a run of one suit beats a run of one suit"),
            },
            suffice=True,
        ),
    )
    no_lead: tuple[str, ...] = option(
        [],
        "moves",
        "The bombs that may not be led.",
        list_of(BOMB_KINDS),
        ["pair_run_3"],
        topic="bombs",
        words=Words(
            N_("May not be led"), without=N_("any bomb may be led"), around=N_("nobody may lead {value}"), suffice=True
        ),
    )
    ties: Literal["shared", "play_on", "earliest_seat"] = option(
        "shared",
        "totals",
        "What follows where the best total is shared as a target or hand_limit ends the match: all of them win "
        "(shared), it goes on until one is ahead (play_on), or the first of them in players wins (earliest_seat).",
        topic="match_end",
        idle=[{"target": None, "hand_limit": None}],
        words=Words(
            N_("A tie at the end"),
            named={
                "shared": N_("a tie is shared"),
                "play_on": N_("a tied match goes on until one player is ahead"),
                "earliest_seat": N_("a tie goes to the player who is listed first"),
            },
            suffice=True,
        ),
    )
    leave_payment: int = option(
        0,
        "scores",
        "What a player who leaves during a hand pays its winner, besides all else.",
        number(0),
        13,
        topic="going_out",
        idle=[_AS_WRITTEN],
        words=Words(
            N_("A player who leaves pays"),
            without=N_("leaving costs nothing extra"),
            around=N_("a player who leaves pays the winner {value} more"),
            suffice=True,
        ),
    )
    shared_options: Options = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, name: str, options: Options) -> "Ruleset":
        """An option that is not given, as in rules stored before it was added, has its standard value."""
        options = STANDARD | options
        values = {each.name: frozen(options[name_of(each)]) for each in fields(cls) if "option" in each.metadata}
        return cls(name, **values, shared_options=msgspec.to_builtins(options))

    @property
    def options(self) -> Options:
        """The rules as JSON, for the caller to keep: a copy of `shared_options`, which must never be changed."""
        options: Options = msgspec.to_builtins(self.shared_options)
        return options

    def points_at(self, size: int) -> tuple[int, ...]:
        """For each place at a table of this size; empty where the rules cannot score one."""
        return self.place_points.get(str(size), ())

    def can_score(self, size: int) -> bool:
        return self.scoring == "as_written" or str(size) in self.place_points

    @property
    def has_an_end(self) -> bool:
        """Without one, a match ends where its log does."""
        return self.target is not None or self.hand_limit is not None

    def dealt_at(self, size: int) -> int:
        return self.deal_size.get(str(size), HAND_SIZE)

    def most_dealt_at(self, size: int) -> int:
        """A single card that is over may be dealt too."""
        each = self.dealt_at(size)
        return each + (each * size == PACK_SIZE - 1)


OPTIONS = declared_in(Ruleset)
STANDARD: Options = {name: each.standard for name, each in OPTIONS.items()}
