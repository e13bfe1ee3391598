"""What a note from the middle of a hand may have left out, and would clear a finding if it were so.

None of it is supposed freely, since that would excuse almost any play. Nor is it denied: it is asked.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import combinations, permutations
from typing import NamedTuple

from referee import limits
from referee.game.log import Log, Move, Start
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget, OutOfBudget
from referee.judge.match import new_match
from referee.judge.seatings import sittings
from referee.report.parts import Finding, Supposition

_OF_TURNS = ("wrong_leader", "already_passed", "out_of_turn", "pass_on_lead")
_UNLESS_IT_WAS_A_LEAD = ("wrong_shape", "wrong_suit", "too_low")
_OF_THE_RESULT = ("wrong_places", "wrong_score")
_SUPPOSABLE = {*_OF_TURNS, *_UNLESS_IT_WAS_A_LEAD, *_OF_THE_RESULT}
_MOST_AT_ONCE = 4


class Supposable(NamedTuple):
    """The findings that are `in_doubt`, and the sets of suppositions that would each clear one of them."""

    in_doubt: list[Finding]
    ways_out: list[list[Supposition]]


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


def _passed_on(moves: list[Move], accused: int) -> set[int]:
    """The plays that the accused's written pass answers."""
    found, top = set(), 0
    for number, move in enumerate(moves, 1):
        if move.play:
            top = 0 if move.seat == accused else number
        elif top and (move.kind == "all_pass" or (move.kind == "pass" and move.seat == accused)):
            found.add(top)
    return found


class _Search:
    """For one finding. A claim about the result is taken to come after the last move."""

    def __init__(self, log: Log, rules: Ruleset, finding: Finding, earlier: list[Finding], budget: Budget) -> None:
        self.log, self.rules, self.finding, self.budget = log, rules, finding, budget
        hand, start = log.hands[0], log.start or Start()
        self.start = start.among(hand.players) if hand.players else start
        self.moves, self.names = hand.moves[: finding.move], log.dealt_into(hand)
        self.faulty = {each.move for each in earlier if each.move}
        self.passed_on = _passed_on(self.moves[:-1], self.moves[-1].seat) if finding.move else set()

    def _possible(self) -> Iterator[Supposition]:
        """In the order that settles ties. Those that would plainly make an earlier move a fault are left out."""
        log, rules, start, names = self.log, self.rules, self.start, self.names
        uncounted = [seat for seat in range(len(names)) if seat not in {*start.out, *start.cards_left}]
        played = [each.seat for each in self.moves if each.play]
        idle = (seat for seat in uncounted if seat not in {*played, start.leader})
        yield from (Supposition("already_out", names[seat]) for seat in idle)
        if self.finding.move is None:
            return
        # Where any pass may be missing, an earlier one matters only to a bomb.
        if start.leader is None and rules.pass_ == "round" and (log.passes == "recorded" or rules.bombs_after_pass):
            waiting = (seat for seat in range(len(names)) if seat not in {*start.out, *start.passed, *played[:1]})
            yield from (Supposition("passed_earlier", names[seat]) for seat in waiting)
        last_plays = {move.seat: number for number, move in enumerate(self.moves, 1) if move.play}
        for seat, number in sorted(last_plays.items()):
            if seat in uncounted and number < len(self.moves) and not self.moves[number - 1].out:
                for stuck in (False, True)[: 2 - rules.finish_on_two]:
                    yield Supposition("last_cards", names[seat], number, stuck)

    def _may_have_led(self, possible: list[Supposition]) -> bool:
        """A play that does not beat the table needs the table's owner to be gone."""
        leaves = any(each.out or each.kind == "leave" for each in self.moves[:-1])
        return leaves or bool(self.faulty or self.start.cards_left) or any(each.move for each in possible)

    def _stands(self, found: Finding) -> bool:
        if found.move is None:
            return self.finding.move is None and found.code in _OF_THE_RESULT
        return found.move <= len(self.moves) and found.move not in self.faulty

    def _clears(self, chosen: Sequence[Supposition]) -> bool:
        """Last cards that the accused is not written to have passed on may rest on no unwritten pass at all."""
        log, as_written = supposing(self.log, chosen), any(each.move not in {None, *self.passed_on} for each in chosen)
        if log.start:
            log.start.supposed = not self.start.passed
        if as_written:
            if Supposition("passed_earlier", self.finding.player or "") in chosen:
                return False
            log = replace(log, passes="recorded")
        for sitting in sittings(log, self.rules, self.budget):
            if not (as_written and sitting.seats.unnamed):
                match = new_match(log.start, sitting).after(log.hands[0], may_be_in_progress=True)
                if not any(map(self._stands, match.findings())):
                    return True
        return False

    def smallest(self) -> Iterator[list[Supposition]]:
        possible = list(self._possible())
        if self.finding.code in _UNLESS_IT_WAS_A_LEAD and not self._may_have_led(possible):
            return
        # The order in which players went out matters only to the result.
        sets, found = combinations if self.finding.move else permutations, False
        for size in range(1, _MOST_AT_ONCE + 1):
            for chosen in sets(possible, size):
                nobody_is_out_twice = len({(each.player, each.code == "passed_earlier") for each in chosen}) == size
                if nobody_is_out_twice and self._clears(chosen):
                    found = True
                    yield list(chosen)
            if found:
                return


def add_suppositions(log: Log, rules: Ruleset, findings: list[Finding]) -> Supposable:
    """Gives each finding its `unless`. One that the budget does not reach is in doubt without any."""
    supposable = Supposable([], [])
    if not (findings and log.start and log.start.mid_hand):
        return supposable
    budget = Budget(limits.WORK_ON_SUPPOSITIONS)
    for index, finding in enumerate(findings):
        if finding.hand != 1 or finding.code not in _SUPPOSABLE:
            continue
        try:
            budget.spend(1)
            for way_out in _Search(log, rules, finding, findings[:index], budget).smallest():
                finding.unless = finding.unless or way_out
                supposable.ways_out.extend([] if way_out in supposable.ways_out else [way_out])
            searched = True
        except OutOfBudget:
            searched = False
        if finding.unless or not searched:
            supposable.in_doubt.append(finding)
        if not finding.unless:
            finding.data = finding.data | {"premise": "nobody_else_out"}
    return supposable
