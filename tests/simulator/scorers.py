"""A match as a fallible scorer enters it, move by move."""

from copy import deepcopy

from referee.game.presets import PRESETS
from tests.simulator.faults import KINDS, faulty_match
from tests.simulator.house import evening, house_match
from tests.simulator.match import Match
from tests.simulator.rules import code
from tests.simulator.strikes import GAPS, strike

_CLAIMS = ("places", "scores", "chops", "frozen", "left", "cards_left", "last_play", "blamed", "adjustments")


def any_log(rng):
    """Legal or faulty, whole or with gaps."""
    preset = rng.choice(list(PRESETS))
    if rng.random() < 0.3 and (faulty := faulty_match(rng, preset, rng.choice(KINDS))):
        return faulty[0]
    match = rng.choice([evening, house_match, lambda rng: Match(rng, preset, extras=True)])(rng)
    return strike(rng, match, set(rng.sample(GAPS, rng.choice([0, 0, 1, 3]))))


def heading(log):
    return {key: value for key, value in log.items() if key not in ("totals", "winners")} | {"hands": []}


def edits(rng, log):
    """Each is a method of `Game` with its arguments. Slips are put right, so they end in the log's own hands."""
    players = log["players"]
    for number, hand in enumerate(log["hands"], 1):
        players = hand.get("players", players)
        begun = {key: value for key, value in hand.items() if key not in (*_CLAIMS, "moves", "cancelled")}
        yield "add_hand", begun
        for move in hand.get("moves", ()):
            if rng.random() < 0.1:
                yield "add_move", {"player": rng.choice(players), "cards": [code(rng.randrange(52))]}
                yield ("undo",)
            yield "add_move", move
        yield "replace_hand", number, hand
        earlier = rng.randint(1, number)
        if rng.random() < 0.5:
            wrong = deepcopy(log["hands"][earlier - 1])
            wrong |= rng.choice([{"moves": wrong.get("moves", [])[:5]}, {"cancelled": True}, {"scores": None}])
            yield "replace_hand", earlier, wrong
            yield "replace_hand", earlier, log["hands"][earlier - 1]
        if rng.random() < 0.3:
            yield "add_hand", hand
            yield "remove_hand", number if number > 1 and "players" not in hand else number + 1
