"""House rules in plain words: each as a clause that can follow “legal where”."""

from typing import Any, NamedTuple

from referee.game.presets import PRESETS
from referee.language import N_, _, listed
from referee.wording.words import INSTANT_WIN_NAMES, bomb_text, bombs_text, number

_PRESETS = {
    "standard": N_("the standard rules"),
    "casual": N_("the casual rules"),
    "mien-nam": N_("the southern (Miền Nam) rules"),
    "dem-la": N_("the card-counting (Đếm lá) rules"),
    "mien-bac": N_("the northern (Miền Bắc) rules"),
}
_ITEMS = {
    "black_two": N_("a black two"),
    "red_two": N_("a red two"),
    "three_of_spades": N_("the 3♠ left in hand"),
    "frozen": N_("failing to stop a winner who freezes everyone"),
    "feeding": N_("letting the winner out on a low single"),
    **INSTANT_WIN_NAMES,
}


class _Words(NamedTuple):
    """A form's label, and either a clause for each value, or one for none and one to go around any other."""

    label: str
    named: dict[object, str] | None = None
    without: str = ""
    around: str = ""


OPTION_WORDS = {
    "opening": _Words(
        N_("Opening"),
        named={
            "lowest_card": N_("the first hand opens with the lowest card dealt"),
            "lowest_holder": N_("the holder of the lowest card opens with anything"),
            "anyone": N_("anyone may open the first hand"),
        },
    ),
    "later_lead": _Words(
        N_("Later hands"),
        named={
            "winner": N_("the winner leads the next hand"),
            "opening": N_("every hand opens like the first"),
        },
    ),
    "lead_after_instant_win": _Words(
        N_("After an instant win"),
        named={
            "winner": N_("an instant winner leads the next hand"),
            "opening": N_("the hand after an instant win opens like the first"),
        },
    ),
    "twos_in_runs": _Words(
        N_("Twos in runs"), named={False: N_("a two cannot stand in a run"), True: N_("a two may end a run")}
    ),
    "min_pair_run": _Words(
        N_("Runs of pairs"),
        named={
            2: N_("two pairs in a row are a combination"),
            3: N_("a run of pairs needs three pairs"),
            None: N_("runs of pairs are not played"),
        },
    ),
    "matching": _Words(
        N_("Suits"),
        named={
            "any": N_("suits need not match"),
            "northern": N_("suits and colours must match, as in the north"),
        },
    ),
    "bombs": _Words(N_("Bombs"), without=N_("there are no bombs"), around=N_("these bombs count: {value}")),
    "bombs_after_pass": _Words(
        N_("May chop after passing"),
        without=N_("nobody may chop after passing"),
        around=N_("a player who has passed may still chop with {value}"),
    ),
    "bombs_out_of_turn": _Words(
        N_("May chop out of turn"),
        without=N_("nobody may chop out of turn"),
        around=N_("a player may chop out of turn with {value}"),
    ),
    "pass": _Words(
        N_("Passing"), named={"round": N_("a pass lasts the whole round"), "turn": N_("a pass lasts one turn")}
    ),
    "finish_on_two": _Words(
        N_("Last cards"), named={True: N_("a player may finish on a two"), False: N_("nobody may finish on a two")}
    ),
    "hand_ends": _Words(
        N_("End of a hand"),
        named={
            "last_holder": N_("a hand goes on until one player is left"),
            "first_out": N_("a hand ends when the first player goes out"),
        },
    ),
    "instant_wins": _Words(
        N_("Wins at the deal"), without=N_("no hand wins at the deal"), around=N_("only these win at the deal: {value}")
    ),
    "target": _Words(
        N_("Play to this total (empty for none)"),
        without=N_("the match has no target"),
        around=N_("the match is played to {value}"),
    ),
    "hand_limit": _Words(
        N_("Play this many hands (empty for no limit)"),
        without=N_("the match has no limit of hands"),
        around=N_("the match ends after hand {value}"),
    ),
    "place_points": _Words(
        N_("Points for each place, from first"), without=N_("places score nothing"), around=N_("places score {value}")
    ),
    "card_points": _Words(
        N_("Price of each card left in hand"),
        without=N_("cards left in hand cost nothing"),
        around=N_("each card left in hand costs {value}"),
    ),
    "prices": _Words(
        N_("Prices when chopped or left in hand"),
        without=N_("twos and bombs have no price"),
        around=N_("the prices are: {value}"),
    ),
    "chops": _Words(
        N_("Chops"),
        named={
            "off": N_("chops are not paid"),
            "last_pays_all": N_("the last player chopped pays for the whole chain"),
            "each_pays": N_("each player chopped pays for the chain so far"),
            "each_alone": N_("each player chopped pays for their own play alone"),
            "doubling": N_("the last player chopped pays for the first play, doubled at each further chop"),
        },
    ),
    "leftovers": _Words(
        N_("Leftovers"),
        named={
            "off": N_("leftover twos and bombs cost nothing"),
            "to_winner": N_("leftover twos and bombs are paid to the winner"),
            "to_place_above": N_("leftover twos and bombs are paid to the player one place up"),
        },
    ),
    "frozen_payment": _Words(
        N_("A frozen player pays (empty if nobody freezes)"),
        without=N_("nobody is frozen"),
        around=N_("a frozen player pays {value}"),
    ),
    "instant_win_payment": _Words(
        N_("Each pays an instant winner (empty for first place's points)"),
        without=N_("an instant win scores as first place"),
        around=N_("each player pays an instant winner {value}"),
    ),
    "scoring": _Words(
        N_("Scores"),
        named={
            "rules": N_("scores follow the rules"),
            "as_written": N_("scores are taken as written and only added up"),
        },
    ),
    "best_total": _Words(
        N_("Who wins"), named={"highest": N_("the highest total wins"), "lowest": N_("the lowest total wins")}
    ),
    "deal_size": _Words(
        N_("Cards dealt to each (empty for 13)"),
        without=N_("each player is dealt 13 cards"),
        around=N_("each player is dealt {value}"),
    ),
    "instant_win_order": _Words(
        N_("Two instant wins at once"),
        named={
            "seats": N_("of two instant wins, the one nearer the lead counts"),
            "listed": N_("of two instant wins, the kind listed first counts"),
        },
    ),
    "frozen_replaces_place": _Words(
        N_("Places when somebody is frozen"),
        named={
            True: N_("a frozen player's place scores nothing, nor does its opposite (first is opposite last)"),
            False: N_("every place keeps its points, and the frozen pay on top"),
        },
    ),
    "chop_counts_twos": _Words(
        N_("Twos under a chop"),
        named={
            False: N_("only the twos on top are paid for in a chop"),
            True: N_("the twos underneath are paid for in a chop too"),
        },
    ),
    "last_three_payment": _Words(
        N_("Each pays a winner who goes out on the 3♠"),
        without=N_("going out on the 3♠ earns no payment"),
        around=N_("each player pays {value} to a winner who goes out on the 3♠"),
    ),
    "last_three_times": _Words(
        N_("Going out on the 3♠ multiplies the hand by"),
        without=N_("going out on the 3♠ multiplies nothing"),
        around=N_("going out on the 3♠ multiplies places, cards and frozen payments by {value}"),
    ),
    "blame": _Words(
        N_("One pays for all (đền)"),
        without=N_("nobody pays for the other losers"),
        around=N_("a player pays for all the losers after {value}"),
    ),
    "settle": _Words(
        N_("Settling up"),
        named={
            "as_scored": N_("a stake is paid on the totals, if they add up to zero"),
            "differences": N_("every two players settle the difference between their totals"),
            "to_winner": N_("each player pays the winner the difference between their totals"),
        },
    ),
}


def item_text(item: str) -> str:
    """An item of an option's list, or a key of its table."""
    if item.isdigit():
        return _("{count} players", count=item)
    return _(_ITEMS[item]) if item in _ITEMS else bomb_text(item)


def _value_text(option: str, value: Any) -> str:
    if option == "bombs":
        chops = (
            _("{bomb} chops {beaten}", bomb=bomb_text(kind), beaten=bombs_text(value[kind]) or "–") for kind in value
        )
        return "; ".join(chops)
    if option == "place_points":
        return "; ".join(" / ".join(map(number, points)) for points in reversed(value.values()))
    if option == "prices":
        return ", ".join(f"{item_text(item)} {price}" for item, price in value.items())
    if option == "deal_size":
        return listed(_("{count} cards at a table of {size}", count=count, size=size) for size, count in value.items())
    if isinstance(value, dict):
        return listed(_("{points} for {kind}", points=points, kind=item_text(kind)) for kind, points in value.items())
    return listed(map(item_text, value)) if isinstance(value, list) else str(value)


def _is_nothing(option: str, value: Any) -> bool:
    if option == "place_points":
        return not any(map(any, value.values()))
    if option in ("frozen_payment", "instant_win_payment"):
        return value in (None, {})
    return bool(value == 1 if option == "last_three_times" else not value)


def option_text(option: str, value: Any) -> str:
    words = OPTION_WORDS[option]
    if words.named:
        return _(words.named[value])
    return _(words.without) if _is_nothing(option, value) else _(words.around, value=_value_text(option, value))


def preset_text(name: str) -> str:
    return _(_PRESETS[name]) if name in _PRESETS else _("the club's rules “{name}”", name=name)


def changes_text(name: str, options: dict[str, Any]) -> list[str]:
    """Where these rules differ from their preset; or, for saved house rules, from the standard ones."""
    base = PRESETS.get(name, PRESETS["standard"]).options
    return [option_text(option, value) for option, value in options.items() if value != base[option]]


def rules_text(name: str, options: dict[str, Any]) -> str:
    # A note is played to no target, which is not worth remarking on.
    changes = changes_text(name, {option: value for option, value in options.items() if option != "target" or value})
    if not changes:
        return preset_text(name)
    return _("{rules}, except that {changes}", rules=preset_text(name), changes="; ".join(changes))
