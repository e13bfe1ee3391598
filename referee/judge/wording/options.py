"""House rules in plain words: each as a clause that can follow “legal where”."""

from typing import Any

from referee.game.presets import PRESETS
from referee.judge.wording.words import INSTANT_WIN_NAMES, bomb_text, bombs_text, number
from referee.language import N_, _, listed

_PRESETS = {
    "standard": N_("the standard southern rules"),
    "casual": N_("the rules of English-language tables (casual)"),
    "mien-nam": N_("the southern Miền Nam rules"),
    "dem-la": N_("the southern Đếm lá rules"),
    "mien-bac": N_("the northern Miền Bắc rules"),
}
NAMED_VALUES: dict[str, dict[object, str]] = {
    "opening": {
        "lowest_card": N_("the first hand opens with the lowest card dealt"),
        "lowest_holder": N_("the holder of the lowest card opens with anything"),
        "anyone": N_("anyone may open the first hand"),
    },
    "later_lead": {
        "winner": N_("the winner leads the next hand"),
        "opening": N_("every hand opens like the first"),
    },
    "lead_after_instant_win": {
        "winner": N_("an instant winner leads the next hand"),
        "opening": N_("the hand after an instant win opens like the first"),
    },
    "twos_in_runs": {False: N_("a two cannot stand in a run"), True: N_("a two may end a run")},
    "min_pair_run": {
        2: N_("two pairs in a row are a combination"),
        3: N_("a run of pairs needs three pairs"),
        None: N_("runs of pairs are not played"),
    },
    "matching": {
        "any": N_("suits need not match"),
        "northern": N_("suits and colours must match, as in the north"),
    },
    "pass": {"round": N_("a pass lasts the whole round"), "turn": N_("a pass lasts one turn")},
    "finish_on_two": {True: N_("a player may finish on a two"), False: N_("nobody may finish on a two")},
    "hand_ends": {
        "last_holder": N_("a hand goes on until one player is left"),
        "first_out": N_("a hand ends when the first player goes out"),
    },
    "chops": {
        "off": N_("chops are not paid"),
        "last_pays_all": N_("the last player chopped pays for the whole chain"),
        "each_pays": N_("each player chopped pays for the chain so far"),
    },
    "leftovers": {
        "off": N_("leftover twos and bombs cost nothing"),
        "to_winner": N_("leftover twos and bombs are paid to the winner"),
        "to_place_above": N_("leftover twos and bombs are paid to the player one place up"),
    },
}

# For each other option: the words where it is null or empty, and the words around its value.
_OPEN_VALUES = {
    "bombs": (N_("there are no bombs"), N_("these bombs count: {value}")),
    "bombs_after_pass": (
        N_("nobody may chop after passing"),
        N_("a player who has passed may still chop with {value}"),
    ),
    "bombs_out_of_turn": (N_("nobody may chop out of turn"), N_("a player may chop out of turn with {value}")),
    "instant_wins": (N_("no hand wins at the deal"), N_("only these win at the deal: {value}")),
    "target": (N_("the match has no target"), N_("the match is played to {value}")),
    "hand_limit": (N_("the match has no limit of hands"), N_("the match ends after hand {value}")),
    "place_points": (N_("places score nothing"), N_("places score {value}")),
    "card_points": (N_("cards left in hand cost nothing"), N_("each card left in hand costs {value}")),
    "prices": (N_("twos and bombs have no price"), N_("the prices are: {value}")),
    "frozen_payment": (N_("nobody is frozen"), N_("a frozen player pays {value}")),
    "instant_win_payment": (
        N_("an instant win scores as first place"),
        N_("each player pays an instant winner {value}"),
    ),
}


def priced_text(item: str) -> str:
    twos = {"black_two": _("a black two"), "red_two": _("a red two")}
    return twos.get(item) or bomb_text(item)


def _value_text(option: str, value: Any) -> str:
    if option == "bombs":
        chops = (
            _("{bomb} chops {beaten}", bomb=bomb_text(kind), beaten=bombs_text(value[kind]) or "–") for kind in value
        )
        return "; ".join(chops)
    if option == "instant_wins":
        return listed(_(INSTANT_WIN_NAMES[kind]) for kind in value)
    if option == "place_points":
        return "; ".join(" / ".join(map(number, points)) for points in reversed(value.values()))
    if option == "prices":
        return ", ".join(f"{priced_text(item)} {price}" for item, price in value.items())
    return bombs_text(value) if isinstance(value, list) else str(value)


def option_text(option: str, value: Any) -> str:
    if option in NAMED_VALUES:
        return _(NAMED_VALUES[option][value])
    without, template = _OPEN_VALUES[option]
    nothing = not any(map(any, value.values())) if option == "place_points" else not value
    if value is None or (nothing and not option.endswith("_payment")):
        return _(without)
    return _(template, value=_value_text(option, value))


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
