"""House rules in plain words: each as a clause that can follow “legal where”."""

from functools import lru_cache
from typing import Any

import msgspec

from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS, STANDARD
from referee.language import N_, _, language, listed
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
_OPTIONS_OF = {name: preset.options for name, preset in PRESETS.items()}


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
    if option == "no_lead":
        return bombs_text(value)
    return listed(map(item_text, value)) if isinstance(value, list) else str(value)


def _is_nothing(option: str, value: Any) -> bool:
    if option == "place_points":
        return not any(map(any, value.values()))
    if option in ("frozen_payment", "instant_win_payment"):
        return value in (None, {})
    return bool(value == 1 if option == "last_three_times" else not value)


def option_text(option: str, value: Any) -> str:
    words = OPTIONS[option].words
    if words.named:
        return _(words.named[value])
    return _(words.without) if _is_nothing(option, value) else _(words.around, value=_value_text(option, value))


def preset_text(name: str) -> str:
    return _(_PRESETS[name]) if name in _PRESETS else _("the club's rules “{name}”", name=name)


def changes_text(name: str, options: dict[str, Any]) -> list[str]:
    """Where these rules differ from their preset; or, for saved house rules, from the standard ones."""
    base = _OPTIONS_OF.get(name, STANDARD)
    return [option_text(option, value) for option, value in options.items() if value != base[option]]


def rules_text(name: str, options: dict[str, Any]) -> str:
    if options == _OPTIONS_OF.get(name):
        return preset_text(name)
    return _rules_text(language.get(), name, msgspec.json.encode(options))


@lru_cache(maxsize=256)
def _rules_text(language: str, name: str, written: bytes) -> str:
    # A note is played to no target, which is not worth remarking on.
    options = {option: value for option, value in msgspec.json.decode(written).items() if option != "target" or value}
    if not (changes := changes_text(name, options)):
        return preset_text(name)
    return _("{rules}, except that {changes}", rules=preset_text(name), changes="; ".join(changes))
