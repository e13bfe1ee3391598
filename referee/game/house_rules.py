"""A preset with some options changed, and the changes that cannot stand together."""

from collections.abc import Iterator

from referee.game.combinations import TWO_KINDS
from referee.game.ruleset import BOMB_KINDS, INSTANT_WINS, Options, Ruleset
from referee.language import _
from referee.problem import Cause, pointer

_KEY_ORDER = ("2", "3", "4", "black_two", "red_two", *BOMB_KINDS)
_JUMPS = ("bombs_after_pass", "bombs_out_of_turn")


def extend(base: Ruleset, changes: Options) -> Ruleset:
    """Apply well-formed changes. What the base allowed only for a bomb that is now gone goes with it."""
    options = base.options | changes
    kinds = ["quad"] if options["min_pair_run"] is None else BOMB_KINDS
    options["bombs"] = {
        kind: [beaten for beaten in (*TWO_KINDS, *BOMB_KINDS) if beaten in options["bombs"][kind]]
        for kind in kinds
        if kind in options["bombs"]
    }
    for jumps in _JUMPS:
        options[jumps] = [kind for kind in options["bombs"] if kind in options[jumps]]
    for table in ("place_points", "prices"):
        options[table] = dict(sorted(options[table].items(), key=lambda item: _KEY_ORDER.index(item[0])))
    options["instant_wins"] = [kind for kind in INSTANT_WINS if kind in options["instant_wins"]]
    return Ruleset(base.name, options)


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
    for size, points in changes.get("place_points", {}).items():
        if len(points) != int(size):
            message = _(
                "place_points: a table of {size} needs {size} numbers, not {count}.", size=size, count=len(points)
            )
            yield Cause(message, pointer("place_points", size))
