"""What the rules in force say on each topic. Each sentence is true by itself, however a question was turned."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.game.cards import HAND_SIZE
from referee.game.idleness import applies
from referee.game.ruleset import ORDINARY_KINDS, STANDARD, Options, Ruleset
from referee.language import N_, _, listed
from referee.wording.options import item_text, option_text
from referee.wording.words import bomb_text, capitalised, number, place_text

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


def _items(option: str, options: Options) -> list[str]:
    return [item for item in options[option] if applies(option, options) and applies(f"{option}.{item}", options)]


def _sentence(option: str, value: Any) -> Line:
    return Line(capitalised(option_text(option, value)) + ".")


def _stated(options: Options, *names: str) -> Iterator[Line]:
    return (_sentence(name, options[name]) for name in names if applies(name, options))


def in_their_own_words(names: list[str], options: Options) -> Iterator[Line]:
    return _stated(options, *(name for name in names if options[name] != STANDARD[name]))


def cards(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield Line(_("Cards rank from 3 up to ace, and then two. Suits rank from ♠ up through ♣ and ♦ to ♥."))
    yield Line(_("Rank counts before suit, so the 3♠ is the lowest card and the 2♥ the highest. There are no jokers."))


def combinations(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield Line(_("Play a single card, a pair, a triple, a quad, or a run of three or more ranks in a row."))
    yield from _stated(options, "min_pair_run", "twos_in_runs")
    yield from in_their_own_words(["no_lead"], options)
    yield Line(_("Nothing else is a play, and a run never goes round from the two to the 3."))
    if rules.matching == "northern":
        yield Line(_("A run is all one suit, and a pair one colour."))
    else:
        yield from _stated(options, "matching")


def beating(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield Line(_("A play is beaten by one of the same kind and number of cards, with a higher top card."))
    yield Line(_("Between top cards of one rank, the suit decides. You may break up any set to play."))
    if rules.matching == "northern":
        yield Line(
            _(
                "An answer keeps the suit of a single or a run, the colour of a pair, or the suits of a triple. "
                "Twos are free of this."
            )
        )
    if rules.bombs:
        yield Line(_("Only a bomb can beat a play of another kind."))


def bombs(rules: Ruleset, options: Options) -> Iterator[Line]:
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
    yield Line(
        _("A bomb beats nothing else.")
        if rules.no_lead
        else _("A bomb beats nothing else, and may be led like any other play.")
    )


def dealing(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield Line(_("Two to four play each hand, with 13 cards each."))
    for size in (size for size in map(int, rules.deal_size) if rules.dealt_at(size) != HAND_SIZE):
        yield Line(_("But a table of {size} gets {count} each.", size=size, count=rules.dealt_at(size)))
        if rules.most_dealt_at(size) > rules.dealt_at(size):
            yield Line(_("One player may be dealt the card that is over."))
    yield Line(_("Cards that are not dealt stay out of the hand, and nobody draws or swaps."))


def opening(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield from _stated(options, "opening")
    if rules.opening == "lowest_card":
        yield Line(_("That is the 3♠ if it is dealt. Its holder leads, and plays it alone or in a combination."))


def later_lead(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield from _stated(options, "later_lead")
    if rules.later_lead == "winner":
        yield Line(
            _("That lead is free: it need not have the lowest card.")
            if rules.no_lead
            else _("That lead may be any combination.")
        )
    yield from _stated(options, "lead_after_instant_win")


def passing(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield Line(_("You may pass even when you could beat the play, but not when it is your lead."))
    yield from _stated(options, "pass")
    if rules.pass_ == "round":
        yield Line(_("After passing, you wait until somebody leads again."))
        yield from _stated(options, "bombs_after_pass")
    yield Line(_("When nobody answers, whoever played last leads anything; if they are out, the next player does."))


def going_out(rules: Ruleset, options: Options) -> Iterator[Line]:
    yield Line(_("A player is out once every card dealt to them is played, and not before."))
    yield from _stated(options, "finish_on_two", "hand_ends")
    if rules.hand_ends == "last_holder":
        yield Line(_("The others may still beat a player's last cards."))
    yield Line(_("Whoever leaves during a hand takes the lowest place that is free."))


def instant_wins(rules: Ruleset, options: Options) -> Iterator[Line]:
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


def places(rules: Ruleset, options: Options) -> Iterator[Line]:
    if rules.scoring == "as_written":
        yield from _stated(options, "scoring")
        return
    counted = 1 if rules.hand_ends == "first_out" else None
    rows = {size: points[:counted] for size, points in sorted(rules.place_points.items(), reverse=True)}

    def row(size: str) -> str:
        points = (f"{place_text(place)}\N{NO-BREAK SPACE}{number(each)}" for place, each in enumerate(rows[size], 1))
        return f"{item_text(size)}: {', '.join(points)}"

    if any(map(any, rows.values())):
        yield Line(_("Points for places:"), tuple(map(row, rows)))
    else:
        yield _sentence("place_points", {})
    if rules.card_points:
        yield Line(_("Each loser pays the winner {points} for every card left in hand.", points=rules.card_points))
    else:
        yield from _stated(options, "card_points")


def _prices(rules: Ruleset, options: Options, *unpriced: str) -> Line:
    items = [item for item in _items("prices", options) if item not in unpriced]
    prices = tuple(f"{item_text(item)}: {rules.prices[item]}" for item in items)
    return Line(_("Prices:"), prices) if prices else _sentence("prices", {})


def chops(rules: Ruleset, options: Options) -> Iterator[Line]:
    if not applies("chops", options) or rules.chops == "off":
        yield _sentence("chops", "off")
        return
    yield Line(_("Whoever is chopped pays the chopper."))
    yield from _stated(options, "chops", "chop_counts_twos")
    yield _prices(rules, options, "three_of_spades")


def leftovers(rules: Ruleset, options: Options) -> Iterator[Line]:
    if not applies("leftovers", options) or rules.leftovers == "off":
        yield _sentence("leftovers", "off")
        return
    upward = rules.leftovers == "to_place_above" and rules.hand_ends != "first_out"
    yield _sentence("leftovers", "to_place_above" if upward else "to_winner")
    if upward and rules.frozen_payment is not None:
        yield Line(_("The frozen pay the winner for theirs."))
    yield _prices(rules, options)


def frozen(rules: Ruleset, options: Options) -> Iterator[Line]:
    if rules.frozen_payment is None:
        yield Line(_("Nobody is frozen: a player who has played no card when the first goes out pays nothing extra."))
        return
    yield Line(_("Whoever has played no card when the first player goes out is frozen, and plays no more."))
    if rules.scoring == "rules":
        pays = (
            _("A frozen player pays the winner {points}, and nothing by the card.")
            if rules.card_points
            else _("A frozen player pays the winner {points}.")
        )
        yield Line(pays.format(points=rules.frozen_payment))
    if applies("leftovers", options) and rules.leftovers != "off":
        yield Line(_("They pay for their leftovers too."))
    yield from _stated(options, "frozen_replaces_place")


def blame(rules: Ruleset, options: Options) -> Iterator[Line]:
    kinds = _items("blame", options)
    yield from (Line(_(_BLAME[kind])) for kind in kinds)
    if kinds:
        yield Line(_("Whoever is to blame pays for the other losers, except for their chops."))
    else:
        yield _sentence("blame", [])


def last_three(rules: Ruleset, options: Options) -> Iterator[Line]:
    paid = ["last_three_payment"] * (rules.last_three_payment > 0) + ["last_three_times"] * (rules.last_three_times > 1)
    yield from list(_stated(options, *paid)) or [_sentence("last_three_payment", 0)]


def match_end(rules: Ruleset, options: Options) -> Iterator[Line]:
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
    if rules.ties == "shared" or not rules.has_an_end:
        yield _sentence("ties", "shared")
    yield from _stated(options, "settle")
