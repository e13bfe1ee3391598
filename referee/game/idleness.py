"""Which options have no effect, given the others."""

from typing import Any

from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, Options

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


def _value_at(path: str, options: Options) -> Any:
    option, _dot, key = path.partition(".")
    return options[option].get(key) if key else options[option]


def applies(path: str, options: Options) -> bool:
    """`path` is an option's name, or one like `prices.quad`."""
    cases = IDLE_WHERE.get(path, ())
    return not any(all(_value_at(at, options) == value for at, value in case.items()) for case in cases)
