"""Plays a hand's moves through, in every way that its gaps allow.

A filling is one way to close the gaps in the turns: who led, who passed unrecorded, who was stuck. A move is
faulted only when it is a fault in every filling still standing. Fillings that reach the same table merge, so
there are seldom more than one or two.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from referee.game.combinations import Play
from referee.game.log import Move
from referee.game.pack import KnownPack
from referee.game.table import MOVE_FAULTS, Table
from referee.judge.position import step
from referee.judge.sitting import Sitting
from referee.judge.witness import Witness
from referee.report.parts import Data

# Once a fault is certain, more fillings could only spare the accused a second finding.
_KEPT_AFTER_A_FAULT = 4
# What these cost, against a move that can be made in only one way.
_COST_OF_A_FILLING, _COST_OF_A_STEP = 8, 10


@dataclass(slots=True)
class Filling:
    """`faults` maps a move to its code and evidence. `implied` is the first move before which a pass is missing."""

    table: Table
    faults: dict[int, tuple[str, Mapping[str, object]]] = field(default_factory=dict)
    implied: int = 0
    steps: list[Data] = field(default_factory=list)

    def copy(self) -> "Filling":
        return Filling(self.table.copy(), self.faults.copy(), self.implied, self.steps.copy())


def unwritten(before: int) -> int:
    """The number by which a table knows a move that the log leaves out, just before this one."""
    return -before


def replay(moves: list[Move], tables: list[Table], sitting: Sitting, witness: Witness) -> list[Filling]:
    """The fillings with the fewest faults, the likeliest first."""
    fillings = [Filling(table) for table in tables]
    omitted, may_be_stuck, steps = sitting.passes_omitted, not sitting.rules.finish_on_two, sitting.steps
    done = 0
    if len(fillings) == 1 and not (omitted or steps) and (not may_be_stuck or isinstance(tables[0].pack, KnownPack)):
        # Nothing is left open, unless a slip can be taken in two ways.
        done, other = _make_each(fillings[0], moves, 1, witness)
        fillings += [other] if other else []
    for number, move in enumerate(moves[done:], done + 1):
        first = fillings[0]
        alone = len(fillings) == 1 and not (may_be_stuck and first.table.leader_is_stuck() is None)
        if alone and (not omitted or _skip_to(first, move, number)):
            fillings += filter(None, [_make(first, move, number, witness)])
        else:
            fillings = _advance(fillings, move, number, sitting, witness)
        if steps:
            sitting.budget.spend(_COST_OF_A_STEP * len(fillings))
            for filling in fillings:
                filling.steps.append(step(filling.table, number, sitting.names))
    return fillings


def endings_unrecorded(fillings: list[Filling], number: int, omitted: bool) -> list[Filling]:
    """The fillings in which the hand ends after its last written move, because a leader is stuck."""
    return [
        later
        for filling in fillings
        if not filling.table.ended
        for group in _before_move(filling, number, omitted)
        for later in group
        if later.table.ended
    ]


def _make_faulty(filling: Filling, play: Play, number: int, moves: list[Move]) -> Filling | None:
    """Who plays next shows whether the table took it for a lead. Where that fits both ways, here is the other."""
    table, move = filling.table, moves[number - 1]
    early = not move.lead and table.is_an_early_lead(move.seat, play, number, move.out)
    at = next((at for at in range(number, len(moves)) if moves[at].play), None) if early else None
    if at is None or (following := moves[at].play) is None or moves[at].seat == move.seat:
        table.play(move.seat, play, number, move.out, True, move.lead)
        return None
    as_an_answer = filling.copy()
    as_an_answer.table.play(move.seat, play, number, faulty=True)
    jumps = as_an_answer.table.may_jump(moves[at].seat, following, at + 1)
    table.play(move.seat, play, number, False, True, not jumps)
    return as_an_answer if as_an_answer.table.turn == moves[at].seat and not jumps else None


def _make_each(filling: Filling, moves: list[Move], first: int, witness: Witness) -> tuple[int, Filling | None]:
    """Gives the last move's number. It stops early, with a second filling, where a slip can be taken in two ways."""
    table, number = filling.table, first - 1
    for number, move in enumerate(moves, first):
        seat, play = move.seat, move.play
        if play is not None:
            if (fault := table.play_fault(seat, play, number, move.out, move.lead)) is None:
                table.play(seat, play, number, move.out, False, move.lead)
                continue
            filling.faults[number] = fault, witness.evidence(fault, table, move, number)
            if table.holds(seat) and (other := _make_faulty(filling, play, number, witness.hand.moves)):
                return number, other
        elif move.kind == "pass":
            if seat == table.turn and not (table.leading or table.ended):
                table.decline(number)
            elif not table.pass_is_idle(seat):
                if fault := table.pass_fault(seat):
                    filling.faults[number] = fault, witness.evidence(fault, table, move, number)
                table.pass_(seat, number)
        elif move.kind == "all_pass":
            table.all_pass(number)
        else:
            table.leave(seat, number)
    return number, None


def _make(filling: Filling, move: Move, number: int, witness: Witness) -> Filling | None:
    return _make_each(filling, [move], number, witness)[1]


def _fault(table: Table, move: Move, number: int) -> str | None:
    if move.play is not None:
        return table.play_fault(move.seat, move.play, number, move.out, move.lead)
    return table.pass_fault(move.seat) if move.kind == "pass" and not table.pass_is_idle(move.seat) else None


def _skip_to(filling: Filling, move: Move, number: int) -> bool:
    """Put in the passes that are missing before a move, if there is only one way to do so."""
    table, seat, play = filling.table, move.seat, move.play
    if table.leading or table.ended or move.kind == "all_pass":
        return True
    rules, leader = table.rules, table.next_leader()
    if not rules.finish_on_two and table.cards_left[leader] == 1:
        return False
    if play is not None:
        jumps = play.kind in rules.bombs_after_pass or play.kind in rules.bombs_out_of_turn
        if jumps or move.lead or seat == leader != table.owner:
            return False
    if move.kind != "leave" and not table.pass_is_idle(seat):
        while table.turn != seat and not table.leading:
            _imply_pass(filling, number)
    return True


def _imply_pass(filling: Filling, number: int) -> None:
    filling.implied = filling.implied or number
    filling.table.decline(unwritten(number))


def _before_move(filling: Filling, number: int, omitted: bool) -> list[list[Filling]]:
    """How things may stand before a move, grouped by the number of passes that are missing."""
    groups = [[filling]]
    while omitted and not filling.table.leading and not filling.table.ended:
        filling = filling.copy()
        _imply_pass(filling, number)
        groups.append([filling])
    while filling.table.leader_is_stuck() is None:
        filling = filling.copy()
        filling.table.stick_leader(unwritten(number))
        groups[-1].append(filling)
    return groups


def _candidates(filling: Filling, move: Move, number: int, omitted: bool) -> list[Filling]:
    table = filling.table
    if move.kind == "all_pass" or (omitted and _skip_to(filling, move, number)):
        omitted = False
    groups = _before_move(filling, number, omitted)
    if move.play is None:
        # Passes put in before a pass or a leave can as well come after it, unless they leave somebody stuck.
        stuck = len(table.gone("stuck"))
        return [
            later
            for group in groups
            for later in group
            if later is filling
            or len(later.table.gone("stuck")) > stuck
            or (move.kind == "pass" and later.table.turn == move.seat and not later.table.has_passed(move.seat))
        ]
    if not table.would_chop(move.play, number):
        groups.reverse()
    return [later for group in groups for later in group]


def _gravity(table: Table, move: Move, number: int, fault: str) -> tuple[int, int]:
    """How far down the rule book a fault stands, and then how far the move's turn and shape would get alone."""
    if move.play is None or not table.holds(move.seat):
        return MOVE_FAULTS.index(fault), 0
    in_turn = table.turn_fault(move.seat, move.play, number, move.out, move.lead)
    return MOVE_FAULTS.index(fault), MOVE_FAULTS.index(in_turn) if in_turn else len(MOVE_FAULTS)


def _advance(fillings: list[Filling], move: Move, number: int, sitting: Sitting, witness: Witness) -> list[Filling]:
    candidates = [later for each in fillings for later in _candidates(each, move, number, sitting.passes_omitted)]
    sitting.budget.spend(len(candidates) * (_COST_OF_A_FILLING + len(fillings[0].faults) // 100))
    faults = [_fault(filling.table, move, number) for filling in candidates]
    standing = [filling for filling, fault in zip(candidates, faults, strict=True) if fault is None]
    if not standing:
        gravities = [_gravity(r.table, move, number, f or "") for r, f in zip(candidates, faults, strict=True)]
        gravest = max(gravities)
        standing = [filling for filling, gravity in zip(candidates, gravities, strict=True) if gravity == gravest]
        standing.sort(key=lambda filling: filling.table.passed.bit_count())
    merged: dict[Hashable, Filling] = {}
    others = [_make(filling, move, number, witness) for filling in standing]
    for filling in (*standing, *filter(None, others)):
        first = merged.setdefault(filling.table.state(), filling)
        if not filling.implied:
            first.implied = 0
    kept = list(merged.values())
    return kept[:_KEPT_AFTER_A_FAULT] if kept[0].faults else kept
