"""What a note from the middle of a hand may have left out, and would clear a finding if it were so.

None of it is supposed freely, since that would excuse almost any play.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import combinations

from referee import limits
from referee.game.log import Log, Move, Start
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget, OutOfBudget
from referee.judge.match import new_match
from referee.judge.seatings import sittings
from referee.report import Finding, Supposition

_OF_TURNS = ("wrong_leader", "already_passed", "out_of_turn", "pass_on_lead")
_UNLESS_IT_WAS_A_LEAD = ("wrong_shape", "wrong_suit", "too_low")
_MOST_AT_ONCE = 4


def supposing(log: Log, suppositions: Sequence[Supposition]) -> Log:
    """The log as it would be if it said these things."""
    start, hand = deepcopy(log.start or Start()), replace(log.hands[0], moves=log.hands[0].moves.copy())
    for each in suppositions:
        player = log.players.index(each.player)
        if each.move is None:
            (start.out if each.code == "already_out" else start.passed).append(player)
        elif each.stuck:
            seat = hand.seat_of(player)
            played = (move.play.size for move in hand.moves[: each.move] if move.play and move.seat == seat)
            start.cards_left[player] = sum(played) + 1
        else:
            hand.moves[each.move - 1] = replace(hand.moves[each.move - 1], out=True)
    return replace(log, start=start, hands=[hand, *log.hands[1:]])


def _passed_on(moves: list[Move], accused: int) -> dict[int, int]:
    """The move of each other player's last play, where that is not marked out and the accused passed on it."""
    found: dict[int, int] = {}
    top = 0
    for number, move in enumerate(moves, 1):
        if move.play:
            found.pop(move.seat, None)
            top = 0 if move.out or move.seat == accused else number
        elif top and (move.kind == "all_pass" or (move.kind == "pass" and move.seat == accused)):
            found[moves[top - 1].seat] = top
    return found


def _possible(log: Log, start: Start, rules: Ruleset, move: int) -> Iterator[Supposition]:
    """In the order that settles ties. Those that would plainly make an earlier move a fault are left out."""
    hand = log.hands[0]
    moves, names, start = hand.moves[:move], log.dealt_into(hand), start.among(hand.players) if hand.players else start
    uncounted = [seat for seat in range(len(names)) if seat not in {*start.out, *start.cards_left}]
    played = [each.seat for each in moves if each.play]
    yield from (Supposition("already_out", names[seat]) for seat in uncounted if seat not in {*played, start.leader})
    # Where any pass may be missing, an earlier one matters only to a bomb.
    if start.leader is None and rules.pass_ == "round" and (log.passes == "recorded" or rules.bombs_after_pass):
        waiting = (seat for seat in range(len(names)) if seat not in {*start.out, *start.passed, *played[:1]})
        yield from (Supposition("passed_earlier", names[seat]) for seat in waiting)
    for seat, number in sorted(_passed_on(moves[:-1], moves[-1].seat).items()):
        for stuck in (False, True)[: 2 - rules.finish_on_two] if seat in uncounted else ():
            yield Supposition("last_cards", names[seat], number, stuck)


def _may_have_led(log: Log, start: Start, move: int, possible: list[Supposition]) -> bool:
    """A play that does not beat the table needs the table's owner to be gone."""
    leaves = any(each.out or each.kind == "leave" for each in log.hands[0].moves[: move - 1])
    return leaves or bool(start.cards_left) or any(each.move for each in possible)


def _clears(log: Log, rules: Ruleset, move: int, faulty: set[int | None], budget: Budget) -> bool:
    for sitting in sittings(log, rules, budget):
        found = new_match(log.start, sitting).after(log.hands[0], may_be_in_progress=True).findings()
        if all(each.move in faulty for each in found if each.move and each.move <= move):
            return True
    return False


def _smallest(log: Log, start: Start, rules: Ruleset, finding: Finding, earlier: list[Finding], budget: Budget) -> None:
    move = finding.move or 0
    possible = list(_possible(log, start, rules, move))
    if finding.code in _UNLESS_IT_WAS_A_LEAD and not (earlier or _may_have_led(log, start, move, possible)):
        return
    faulty = {each.move for each in earlier}
    for size in range(1, _MOST_AT_ONCE + 1):
        for chosen in combinations(possible, size):
            # Nobody is out twice.
            if len({(each.player, each.code == "passed_earlier") for each in chosen}) < size:
                continue
            if _clears(supposing(log, chosen), rules, move, faulty, budget):
                finding.unless = list(chosen)
                return


def add_suppositions(log: Log, rules: Ruleset, findings: list[Finding]) -> None:
    if not (findings and log.start and log.start.mid_hand):
        return
    of_moves, budget = [each for each in findings if each.hand == 1 and each.move], Budget(limits.WORK_ON_SUPPOSITIONS)
    with suppress(OutOfBudget):
        for index, finding in enumerate(of_moves):
            if finding.code in {*_OF_TURNS, *_UNLESS_IT_WAS_A_LEAD}:
                _smallest(log, log.start, rules, finding, of_moves[:index], budget)
