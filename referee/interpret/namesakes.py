"""Where nothing lists the players, two names may be one person's: Mike and Michael, or Linh and Lnih."""

from dataclasses import replace
from itertools import combinations, pairwise

from referee import limits
from referee.formats.names import bare
from referee.formats.rulesets import resolve
from referee.formats.text import one_typo_from
from referee.game.log import Hand, Log
from referee.game.presets import PRESETS
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget
from referee.judge.seatings import best_ruling
from referee.problem import Problem


def _look_alike(name: str, other: str) -> bool:
    is_short_for_it = name[:2] == other[:2] and abs(len(name) - len(other)) > 1
    return is_short_for_it or bool(one_typo_from(name, [other]))


def _findings(log: Log, names: list[str], rules: Ruleset) -> int:
    """Of its moves alone, with each player under the name that stands in their place."""
    players = list(dict.fromkeys(names))
    seats = {seat: players.index(name) for seat, name in enumerate(names)}
    hands = [Hand(moves=[replace(move, seat=seats.get(move.seat, -1)) for move in hand.moves]) for hand in log.hands]
    start = log.start and log.start.among(tuple(map(names.index, players)))
    renamed = Log(players, hands, passes=log.passes, seating=log.seating, start=start)
    ruling = best_ruling(renamed, rules, Budget(limits.WORK_ON_SUPPOSITIONS))
    return len(ruling.findings) if ruling else 0


def has_a_fault_by_its_spelling(log: Log) -> bool:
    """Two are surely two where one moves straight after the other."""
    names, in_turn = log.players, {(one.seat, other.seat) for hand in log.hands for one, other in pairwise(hand.moves)}
    as_one = [
        [names[one] if seat == other else name for seat, name in enumerate(names)]
        for one, other in combinations(range(len(names)), 2)
        if _look_alike(bare(names[one]), bare(names[other])) and in_turn.isdisjoint([(one, other), (other, one)])
    ]
    if not as_one or len(names) < 3 or any(hand.players for hand in log.hands):
        return False
    try:
        rules = resolve(log.ruleset)
    except Problem:
        rules = PRESETS["standard"]
    return min(_findings(log, each, rules) for each in as_one) < _findings(log, names, rules)
