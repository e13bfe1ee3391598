"""Which options have no effect, given the others."""

from typing import Any

from referee.game.ruleset import BOMB_KINDS, OPTIONS, Options

_NO_PAIR_RUNS: Options = {"min_pair_run": None}
_PAIR_RUNS = [kind for kind in BOMB_KINDS if kind != "quad"]

# By option, and by item of one. This is data so that the rule form's script can follow it too.
IDLE_WHERE: dict[str, list[Options]] = {
    **{name: each.idle for name, each in OPTIONS.items() if each.idle},
    "prices.three_of_spades": [{"leftovers": "off"}],
    "blame.frozen": [{"frozen_payment": None}],
    **{f"{option}.{kind}": [_NO_PAIR_RUNS] for option in ("bombs", "prices", "no_lead") for kind in _PAIR_RUNS},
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
