"""The controls with which a page sets house rules in plain words."""

import json
from collections.abc import Iterable
from typing import Any

from referee.api.service import service
from referee.archive import house_rules
from referee.game.presets import PRESETS, STANDARD
from referee.game.ruleset import BOMB_KINDS, INSTANT_WINS, Ruleset
from referee.judge.wording.options import NAMED_VALUES, option_text, priced_text
from referee.judge.wording.words import INSTANT_WIN_NAMES, bomb_text
from referee.language import N_, _
from referee.problem import Problem
from referee.web.pages import blueprint

_PRESET_NAMES = {
    "standard": N_("Standard: southern, scored by places"),
    "casual": N_("Casual: as English guides teach it"),
    "mien-nam": N_("Miền Nam: chops and leftovers are paid"),
    "dem-la": N_("Đếm lá: losers pay for each card"),
    "mien-bac": N_("Miền Bắc: suits must match"),
}
_LABELS = {
    "opening": N_("Opening"),
    "later_lead": N_("Later hands"),
    "lead_after_instant_win": N_("After an instant win"),
    "twos_in_runs": N_("Twos in runs"),
    "min_pair_run": N_("Runs of pairs"),
    "matching": N_("Suits"),
    "bombs": N_("Bombs"),
    "bombs_after_pass": N_("May chop after passing"),
    "bombs_out_of_turn": N_("May chop out of turn"),
    "pass": N_("Passing"),
    "finish_on_two": N_("Last cards"),
    "hand_ends": N_("End of a hand"),
    "instant_wins": N_("Wins at the deal"),
    "target": N_("Play to this total (empty for none)"),
    "hand_limit": N_("Play this many hands (empty for no limit)"),
    "place_points": N_("Points for each place, from first"),
    "card_points": N_("Price of each card left in hand"),
    "prices": N_("Prices when chopped or left in hand"),
    "chops": N_("Chops"),
    "leftovers": N_("Leftovers"),
    "frozen_payment": N_("A frozen player pays (empty if nobody freezes)"),
    "instant_win_payment": N_("Each pays an instant winner (empty for first place's points)"),
}


def _rulesets() -> dict[str, Ruleset]:
    try:
        with service().database.glance() as connection:
            return PRESETS | house_rules.saved(connection)
    except Problem:
        # Checking a log must go on while the database is away.
        return PRESETS


def _control(option: str, rulesets: dict[str, Ruleset]) -> tuple[str, list[tuple[str, str]]]:
    """The kind of control for an option, and its choices as (value, words)."""
    if option in NAMED_VALUES or option == "bombs":
        values: Iterable[object] = NAMED_VALUES.get(option) or [
            *(rules.options[option] for rules in rulesets.values()),
            {},
        ]
        return "select", list({json.dumps(value): option_text(option, value) for value in values}.items())
    if option.startswith("bombs_"):
        return "checks", [(kind, bomb_text(kind)) for kind in BOMB_KINDS]
    if option == "instant_wins":
        return "checks", [(kind, _(INSTANT_WIN_NAMES[kind])) for kind in INSTANT_WINS]
    if option == "prices":
        return "numbers", [(item, priced_text(item)) for item in ("black_two", "red_two", *BOMB_KINDS)]
    if option == "place_points":
        return "lists", [(size, _("{count} players", count=size)) for size in "432"]
    return "number", []


@blueprint.app_template_global()
def rule_form() -> dict[str, Any]:
    rulesets = _rulesets()
    return {
        "presets": [(name, _(_PRESET_NAMES.get(name, name)), json.dumps(r.options)) for name, r in rulesets.items()],
        "controls": [(option, _(_LABELS[option]), *_control(option, rulesets)) for option in STANDARD],
    }
