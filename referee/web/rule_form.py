"""The controls with which a page sets house rules in plain words."""

import json
from typing import Any, NamedTuple

from flask import request

from referee.game.idleness import IDLE_WHERE
from referee.game.options import Option, Shape
from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS
from referee.language import N_, _
from referee.web.addresses import asked_rules
from referee.web.host import host
from referee.web.pages import blueprint
from referee.wording.options import item_text, option_text

_PRESET_NAMES = {
    "standard": N_("Standard: only places score"),
    "casual": N_("Casual: as English guides teach it"),
    "mien-nam": N_("Southern (Miền Nam): chops and leftovers are paid"),
    "dem-la": N_("Card-counting (Đếm lá): losers pay for each card"),
    "mien-bac": N_("Northern (Miền Bắc): suits must match"),
}
_GROUPS = {
    N_("Playing a hand"): ("passing", "combinations", "beating", "going_out"),
    N_("The deal"): ("dealing", "opening", "later_lead"),
    N_("Wins at the deal"): ("instant_wins",),
    N_("Bombs"): ("bombs",),
    N_("Scoring"): ("places", "frozen"),
    N_("Chops and leftovers"): ("chops", "leftovers"),
    N_("The last 3♠, and blame"): ("last_three", "blame"),
    N_("The match"): ("match_end",),
}
_OWN_KINDS = {"bombs": "bombs", "instant_win_payment": "payment", "place_points": "lists"}


class _Choice(NamedTuple):
    """A value of an option, an item of its list or a key of its table."""

    key: str
    words: str
    shape: Shape | None = None


class _Control(NamedTuple):
    """`kind` names its macro in `rules.html`, and its entry in `rule-controls.js`."""

    option: str
    label: str
    kind: str
    shape: Shape
    choices: list[_Choice]


def _control(option: Option) -> _Control:
    name, shape, words = option.name, option.shape, option.words
    if words.named:
        kind, choices = "select", [_Choice(json.dumps(value), option_text(name, value)) for value in words.named]
    elif "items" in shape:
        kind, choices = "checks", [_Choice(item, item_text(item)) for item in shape["items"]["enum"]]
    elif "properties" in shape:
        kind, choices = "numbers", [_Choice(key, item_text(key), inner) for key, inner in shape["properties"].items()]
    else:
        kind, choices = "number", []
    return _Control(name, _(words.label), _OWN_KINDS.get(name, kind), shape, choices)


def _options_on(topics: tuple[str, ...]) -> list[Option]:
    """Those that others can make idle come after them."""
    options = (option for option in OPTIONS.values() if option.topic in topics)
    return sorted(options, key=lambda option: (topics.index(option.topic), option.name in IDLE_WHERE))


@blueprint.app_template_global()
def rule_form() -> dict[str, Any]:
    rulesets = PRESETS | host().all_house_rules()
    return {
        "presets": {name: _(_PRESET_NAMES.get(name, name)) for name in rulesets},
        "groups": {_(heading): list(map(_control, _options_on(topics))) for heading, topics in _GROUPS.items()},
        "item_text": item_text,
        "data": {
            "rulesets": {name: rules.options for name, rules in rulesets.items()},
            "idleWhere": IDLE_WHERE,
            "linked": asked_rules()[0] if "ruleset" in request.args else None,
        },
    }
