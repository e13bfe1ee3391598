"""The controls with which a page sets house rules in plain words."""

import json
from typing import Any

from referee.api.service import service
from referee.archive import house_rules
from referee.game.options import Option
from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS, Ruleset
from referee.language import N_, _
from referee.problem import Problem
from referee.web.pages import blueprint
from referee.wording.options import OPTION_WORDS, item_text, option_text

_PRESET_NAMES = {
    "standard": N_("Standard: southern, scored by places"),
    "casual": N_("Casual: as English guides teach it"),
    "mien-nam": N_("Miền Nam: chops and leftovers are paid"),
    "dem-la": N_("Đếm lá: losers pay for each card"),
    "mien-bac": N_("Miền Bắc: suits must match"),
}


def _rulesets() -> dict[str, Ruleset]:
    try:
        with service().database.glance() as connection:
            return PRESETS | house_rules.saved(connection)
    except Problem:
        # Checking a log must go on while the database is away.
        return PRESETS


def _control(option: Option, rulesets: dict[str, Ruleset]) -> tuple[str, list[tuple[str, str]]]:
    """The kind of control for an option, and its choices as (value, words)."""
    shape, named = option.shape, OPTION_WORDS[option.name].named
    if named or option.name == "bombs":
        values = named or [*(rules.options[option.name] for rules in rulesets.values()), *option.also_tried]
        return "select", list({json.dumps(value): option_text(option.name, value) for value in values}.items())
    if shape["type"] == "array":
        return "checks", [(item, item_text(item)) for item in shape["items"]["enum"]]
    if shape["type"] != "object":
        return "number", []
    keys = [(key, item_text(key)) for key in shape["properties"]]
    return ("lists", keys[::-1]) if shape["properties"][keys[0][0]]["type"] == "array" else ("numbers", keys)


@blueprint.app_template_global()
def rule_form() -> dict[str, Any]:
    rulesets = _rulesets()
    return {
        "presets": [(name, _(_PRESET_NAMES.get(name, name)), json.dumps(r.options)) for name, r in rulesets.items()],
        "controls": [(name, _(OPTION_WORDS[name].label), *_control(each, rulesets)) for name, each in OPTIONS.items()],
    }
