"""A preset with some options changed, and the changes that cannot stand together."""

from collections.abc import Iterator, Mapping
from typing import Any

from referee.game.options import Shape
from referee.game.ruleset import BOMB_KINDS, OPTIONS, Options, Ruleset
from referee.language import _
from referee.problem import Cause, pointer

_JUMPS = ("bombs_after_pass", "bombs_out_of_turn")


def _in_order(value: Any, shape: Shape) -> Any:
    """The same rules must be the same JSON, however they were written."""
    if isinstance(value, dict):
        return {key: _in_order(value[key], inner) for key, inner in shape["properties"].items() if key in value}
    if isinstance(value, list) and "enum" in shape["items"]:
        return [item for item in shape["items"]["enum"] if item in value]
    return value


def extend(base: Ruleset, changes: Options) -> Ruleset:
    """Apply well-formed changes. What the base allowed only for a bomb that is now gone goes with it."""
    written = base.options | changes
    options = {name: _in_order(value, OPTIONS[name].shape) for name, value in written.items()}
    if options["instant_win_order"] == "listed":
        options["instant_wins"] = list(dict.fromkeys(written["instant_wins"]))
    kinds = ["quad"] if options["min_pair_run"] is None else BOMB_KINDS
    options["bombs"] = {kind: beaten for kind, beaten in options["bombs"].items() if kind in kinds}
    for jumps in _JUMPS:
        options[jumps] = [kind for kind in options[jumps] if kind in options["bombs"]]
    return Ruleset.of(base.name, options)


def contradictions(base: Ruleset, changes: Options) -> Iterator[Cause]:
    rules = extend(base, changes)
    bombs = changes.get("bombs", {})
    for kind, beaten in bombs.items():
        at = pointer("bombs", kind)
        if kind not in rules.bombs:
            yield Cause(_("bombs: {kind} cannot be a bomb while min_pair_run is null (no pair runs).", kind=kind), at)
        if kind in beaten:
            yield Cause(_("bombs: {kind} cannot beat itself; a higher one already beats a lower.", kind=kind), at)
        for other in beaten:
            if kind < other and kind in bombs.get(other, ()):
                yield Cause(_("bombs: {kind} and {other} cannot beat each other.", kind=kind, other=other), at)
    for option in _JUMPS:
        for index, kind in enumerate(changes.get(option, ())):
            if kind not in rules.bombs:
                message = _("{option}: {kind} is no bomb at this table, so it cannot jump.", option=option, kind=kind)
                yield Cause(message, pointer(option, index))
    by_kind = rules.instant_win_payment
    if isinstance(by_kind, Mapping) and (unpriced := [kind for kind in rules.instant_wins if kind not in by_kind]):
        message = _("instant_win_payment: give a payment for {kinds} too.", kinds=", ".join(unpriced))
        yield Cause(message, pointer("instant_win_payment"))
    for size, points in changes.get("place_points", {}).items():
        if len(points) != int(size):
            message = _(
                "place_points: a table of {size} needs {size} numbers, not {count}.", size=size, count=len(points)
            )
            yield Cause(message, pointer("place_points", size))
