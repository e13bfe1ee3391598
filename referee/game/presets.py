"""The named rulesets."""

from referee.game.ruleset import INSTANT_WINS, STANDARD, Options, Ruleset

_CASUAL = STANDARD | {
    "twos_in_runs": True,
    "bombs": {"pair_run_3": ["two"], "quad": ["two"], "pair_run_4": ["two_pair"], "pair_run_5": ["two_triple"]},
    "bombs_after_pass": ["pair_run_3", "quad", "pair_run_4", "pair_run_5"],
    "instant_wins": [],
    "target": None,
}

_MIEN_NAM = STANDARD | {
    "lead_after_instant_win": "opening",
    "bombs_after_pass": ["pair_run_4"],
    "bombs_out_of_turn": ["pair_run_4"],
    "instant_wins": list(INSTANT_WINS[:6]),
    "target": None,
    "place_points": {"2": [2, -2], "3": [2, 0, -2], "4": [2, 1, -1, -2]},
    "chops": "last_pays_all",
    "leftovers": "to_winner",
    "frozen_payment": 4,
    "instant_win_payment": 4,
}

_DEM_LA = _MIEN_NAM | {
    "hand_ends": "first_out",
    "place_points": {"2": [0, 0], "3": [0, 0, 0], "4": [0, 0, 0, 0]},
    "card_points": 1,
    "frozen_payment": 26,
    "instant_win_payment": 26,
}

_MIEN_BAC: Options = STANDARD | {
    "min_pair_run": None,
    "matching": "northern",
    "bombs": {"quad": ["two"]},
    "finish_on_two": False,
    "instant_wins": [],
    "target": None,
}

PRESETS = {
    name: Ruleset.of(name, options)
    for name, options in {
        "standard": STANDARD,
        "casual": _CASUAL,
        "mien-nam": _MIEN_NAM,
        "dem-la": _DEM_LA,
        "mien-bac": _MIEN_BAC,
    }.items()
}


def beyond_standard(rules: Ruleset) -> Options:
    return {option: value for option, value in rules.options.items() if value != STANDARD[option]}


def spelt_out(name: str, options: Options) -> str | Options:
    """As a log writes them, and from a preset, since saved house rules may come to mean others."""
    preset = PRESETS.get(name, PRESETS["standard"])
    base = preset.options
    changes = {option: value for option, value in options.items() if value != base[option]}
    return {"extends": preset.name, **changes} if changes else preset.name
