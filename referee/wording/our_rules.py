"""How a table plays, from the deal to the end of the match, leaving out what its other rules make idle."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.game.cards import HAND_SIZE
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, ORDINARY_KINDS, Options, Ruleset
from referee.language import N_, _, listed
from referee.wording.options import item_text, option_text
from referee.wording.words import bomb_text, capitalised, number, place_text

_AS_WRITTEN: Options = {"scoring": "as_written"}
_NO_INSTANT_WINS: Options = {"instant_wins": []}
_NO_BOMBS: Options = {"bombs": {}}
_NO_PAIR_RUNS: Options = {"min_pair_run": None}
_NOBODY_FREEZES: Options = {"frozen_payment": None}
_NO_PLACE_POINTS: Options = {"place_points": PRESETS["dem-la"].options["place_points"]}
_PAIR_RUNS = [kind for kind in BOMB_KINDS if kind != "quad"]

# An option, or an item of one, has no effect where the rules have all the values of any one of its cases.
# This is data so that the rule form's script can follow it too.
IDLE_WHERE: dict[str, list[Options]] = {
    "lead_after_instant_win": [_NO_INSTANT_WINS],
    "instant_win_order": [_NO_INSTANT_WINS],
    "instant_win_payment": [_AS_WRITTEN, _NO_INSTANT_WINS],
    "bombs_after_pass": [_NO_BOMBS],
    "bombs_out_of_turn": [_NO_BOMBS],
    "place_points": [_AS_WRITTEN],
    "card_points": [_AS_WRITTEN],
    "chops": [_AS_WRITTEN, _NO_BOMBS],
    "chop_counts_twos": [_AS_WRITTEN, _NO_BOMBS, {"chops": "off"}],
    "leftovers": [_AS_WRITTEN],
    "prices": [_AS_WRITTEN, {"leftovers": "off", "chops": "off"}, {"leftovers": "off"} | _NO_BOMBS],
    "prices.three_of_spades": [{"leftovers": "off"}],
    "frozen_replaces_place": [_AS_WRITTEN, _NOBODY_FREEZES, _NO_PLACE_POINTS, {"hand_ends": "first_out"}],
    "last_three_payment": [_AS_WRITTEN],
    "last_three_times": [_AS_WRITTEN],
    "blame": [_AS_WRITTEN],
    "blame.frozen": [_NOBODY_FREEZES],
    **{f"{option}.{kind}": [_NO_PAIR_RUNS] for option in ("bombs", "prices") for kind in _PAIR_RUNS},
    **{
        f"{option}.{kind}": [{f"bombs.{kind}": None}, *[_NO_PAIR_RUNS] * (kind in _PAIR_RUNS)]
        for option in ("bombs_after_pass", "bombs_out_of_turn")
        for kind in BOMB_KINDS
    },
}
_BLAME = {
    "frozen": N_(
        "If the winner freezes everyone, the first player who could have beaten one of their plays is to blame."
    ),
    "feeding": N_(
        "If the winner goes out with a single on a single from the player just before, who kept a higher card, "
        "that player is to blame."
    ),
}


class Line(NamedTuple):
    """A sentence, or the words that lead into a list."""

    text: str
    items: tuple[str, ...] = ()
    ranked: bool = False


def _value_at(path: str, options: Options) -> Any:
    option, _dot, key = path.partition(".")
    return options[option].get(key) if key else options[option]


def applies(path: str, options: Options) -> bool:
    """`path` is an option's name, or one like `prices.quad`."""
    cases = IDLE_WHERE.get(path, ())
    return not any(all(_value_at(at, options) == value for at, value in case.items()) for case in cases)


def _items(option: str, options: Options) -> list[str]:
    return [item for item in options[option] if applies(option, options) and applies(f"{option}.{item}", options)]


def _sentence(option: str, value: Any) -> Line:
    return Line(capitalised(option_text(option, value)) + ".")


def _stated(options: Options, *names: str) -> Iterator[Line]:
    return (_sentence(name, options[name]) for name in names if applies(name, options))


def _deal(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield Line(_("Two to four play each hand, with 13 cards each."))
    for size in (size for size in map(int, rules.deal_size) if rules.dealt_at(size) != HAND_SIZE):
        yield Line(_("But a table of {size} gets {count} each.", size=size, count=rules.dealt_at(size)))
        if rules.most_dealt_at(size) > rules.dealt_at(size):
            yield Line(_("One player may be dealt the card that is over."))
    yield from _stated(options, "opening", "later_lead")


def _instant_wins(rules: Ruleset, options: Options) -> Iterator[Line]:
    if not rules.instant_wins:
        yield from _stated(options, "instant_wins")
        return
    payment = options["instant_win_payment"] if applies("instant_win_payment", options) else None
    by_kind = payment if isinstance(payment, dict) else {}
    kinds = tuple(item_text(kind) + (f": {by_kind[kind]}" if by_kind else "") for kind in rules.instant_wins)
    yield Line(_("These win on the spot:"), kinds, ranked=rules.instant_win_order == "listed")
    yield from _stated(options, "instant_win_order")
    if by_kind:
        yield Line(_("Each player pays the winner the number beside the dearest kind held."))
    else:
        yield from _stated(options, "instant_win_payment")
    yield from _stated(options, "lead_after_instant_win")


def _play(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield Line(_("Cards rank from 3 up to ace, and then two. Suits rank from ♠ up through ♣ and ♦ to ♥."))
    yield Line(_("Play a single card, a pair, a triple, a quad, or a run of three or more."))
    yield from _stated(options, "min_pair_run", "twos_in_runs")
    yield Line(_("In turn, beat the table with the same kind and number of cards, or pass."))
    if rules.matching == "northern":
        yield Line(
            _(
                "A run is all one suit, and a pair one colour. An answer keeps the suit of a single or a run, the "
                "colour of a pair, or the suits of a triple. Twos are free of this."
            )
        )
    yield from _stated(options, "pass")
    yield Line(_("When nobody answers, whoever played last leads; if they are out, the next player does."))
    yield from _stated(options, "finish_on_two", "hand_ends")
    if rules.frozen_payment is not None:
        yield Line(_("Whoever has played no card when the first player goes out is frozen (cóng), and plays no more."))


def _bombs(rules: Ruleset, options: Options) -> Iterator[Line]:
    if not rules.bombs:
        yield from _stated(options, "bombs")
        return
    for kind, beaten in options["bombs"].items():
        others = [bomb_text(other) for other in beaten if applies(f"bombs.{other}", options)]
        text = _("{bomb} beats {beaten}.") if others else _("{bomb} beats only a lower one.")
        yield Line(capitalised(text.format(bomb=bomb_text(kind), beaten=listed(others))))
    yield Line(_("A higher bomb chops a lower one of its kind."))
    if any(other in ORDINARY_KINDS for beaten in rules.bombs.values() for other in beaten):
        yield Line(_("Only beating twos or a bomb counts as a chop."))
    yield from _stated(options, "bombs_after_pass", "bombs_out_of_turn")


def _places(rules: Ruleset) -> Iterator[Line]:
    counted = 1 if rules.hand_ends == "first_out" else None
    rows = {size: points[:counted] for size, points in sorted(rules.place_points.items(), reverse=True)}

    def row(size: str) -> str:
        points = (f"{place_text(place)}\N{NO-BREAK SPACE}{number(each)}" for place, each in enumerate(rows[size], 1))
        return f"{item_text(size)}: {', '.join(points)}"

    if any(map(any, rows.values())):
        yield Line(_("Points for places:"), tuple(map(row, rows)))


def _chops_and_leftovers(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield from _stated(options, "chops", "chop_counts_twos")
    upward = rules.leftovers == "to_place_above"
    yield _sentence("leftovers", "to_winner" if upward and rules.hand_ends == "first_out" else rules.leftovers)
    if upward and rules.hand_ends != "first_out" and rules.frozen_payment is not None:
        yield Line(_("The frozen pay the winner for theirs."))
    if prices := [f"{item_text(item)}: {rules.prices[item]}" for item in _items("prices", options)]:
        yield Line(_("Prices:"), tuple(prices))
    elif applies("prices", options):
        yield _sentence("prices", {})


def _scores(rules: Ruleset, options: Options) -> Iterator[Line]:
    if rules.scoring == "as_written":
        yield from _stated(options, "scoring")
        return
    yield from _places(rules)
    if rules.card_points:
        yield Line(_("Each loser pays the winner {points} for every card left in hand.", points=rules.card_points))
    if rules.frozen_payment is not None:
        frozen = (
            _("A frozen player pays the winner {points}, and nothing by the card.")
            if rules.card_points
            else _("A frozen player pays the winner {points}.")
        )
        yield Line(frozen.format(points=rules.frozen_payment))
    yield from _stated(options, "frozen_replaces_place")
    yield from _chops_and_leftovers(rules, options)
    if rules.last_three_payment:
        yield from _stated(options, "last_three_payment")
    if rules.last_three_times > 1:
        yield from _stated(options, "last_three_times")
    if kinds := _items("blame", options):
        yield from (Line(_(_BLAME[kind])) for kind in kinds)
        yield Line(_("Whoever is to blame pays for the other losers (đền), except for their chops."))


def _match(rules: Ruleset, options: Options) -> Iterator[Line]:
    target, hands = rules.target, rules.hand_limit
    if target and hands:
        text = _("The match ends when a total reaches {target}, or after hand {hands}.", target=target, hands=hands)
    elif target:
        text = _("The match ends when a total reaches {target}.", target=target)
    elif hands:
        text = _sentence("hand_limit", hands).text
    else:
        text = _("The match goes on until the table stops.")
    yield Line(text)
    yield from _stated(options, "best_total")
    yield Line(_("A tie is shared."))


_SECTIONS = {
    N_("The deal"): _deal,
    N_("Wins at the deal"): _instant_wins,
    N_("Playing a hand"): _play,
    N_("Bombs"): _bombs,
    N_("Scoring"): _scores,
    N_("The match"): _match,
}


def our_rules(rules: Ruleset) -> dict[str, list[Line]]:
    """Each heading, with its lines."""
    return {_(heading): list(lines(rules, rules.options)) for heading, lines in _SECTIONS.items()}
