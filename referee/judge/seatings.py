"""Judges a whole log, under the first seating that gives it the fewest findings."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import permutations
from typing import TypeAlias

from referee import limits
from referee.game.log import Log
from referee.game.records import Frozen
from referee.game.ruleset import Ruleset
from referee.game.seats import MOST_SEATS, seats
from referee.judge.budget import Budget, OutOfBudget
from referee.judge.match import Match, new_match
from referee.judge.results import result_findings
from referee.judge.sitting import Sitting
from referee.report.parts import Finding

Reached: TypeAlias = dict[tuple[int, ...], Match]


class Ruling(Frozen):
    """Where the budget ran out, `match` has fewer hands than the log."""

    match: Match
    findings: list[Finding]


def unscored_size(log: Log, rules: Ruleset) -> int | None:
    """That of a hand with its own players, which the rules cannot score."""
    sizes = {len(hand.players) for hand in log.hands if hand.players}
    return min((size for size in sizes if not rules.can_score(size)), default=None)


def sittings(log: Log, rules: Ruleset, budget: Budget) -> Iterator[Sitting]:
    """The playing orders to try, at table sizes that the rules can score: the given one first, unnamed players last."""
    named, unknown, omitted = len(log.players), log.seating == "unknown", log.passes == "omitted"
    of_everybody = [hand for hand in log.hands if not hand.players]
    if len(of_everybody) < len(log.hands) and unscored_size(log, rules):
        return
    if named > MOST_SEATS or (log.hands and not of_everybody):
        yield Sitting(rules, seats((), 0), [*log.players], named, omitted, budget, unknown)
        return
    order_matters = unknown and any(hand.shows_cards for hand in of_everybody)
    for size in range(named, MOST_SEATS + 1 if unknown else named + 1):
        names: list[str | None] = [*log.players, *[None] * (size - named)]
        for rest in permutations(range(1, size)) if order_matters else [tuple(range(1, size))]:
            unnamed = [seat for seat in rest if seat >= named]
            if unnamed == sorted(unnamed) and rules.can_score(size):
                yield Sitting(rules, seats((0, *rest), named), names, named, omitted, budget, unknown)


def finished(log: Log, match: Match) -> Ruling:
    """Judge the claims about the whole match, once it has all the log's hands."""
    claims = result_findings(log, match)
    if claims and match.previous and not match.complete:
        # The claimed totals or winners may count a last hand whose moves were not all written down.
        stopped = match.previous.after(log.hands[-1])
        its_claims = result_findings(log, stopped)
        if stopped.faults + len(its_claims) < match.faults + len(claims):
            match, claims = stopped, its_claims
    return Ruling(match, match.findings() + claims)


def one_hand_on(log: Log, match: Match) -> Match:
    return match.after(log.hands[match.number], may_be_in_progress=match.number + 1 == len(log.hands))


def _rank(faults: int) -> int:
    # Another seating is no better for the reader if its findings cannot all be listed either.
    return min(faults, limits.LISTED + 1)


def best_ruling(
    log: Log, rules: Ruleset, budget: Budget, only_clean: bool = False, reached: Reached | None = None
) -> Ruling | None:
    """The seating with the fewest findings so far always goes on, so the first to finish is the best.

    None where the rules cannot score this table, or where `only_clean` finds a fault under every seating.
    `reached` has, by playing order, matches to go on from. It is left with each as far as it was taken."""
    untried = sittings(log, rules, budget)
    matches: list[Match] = []
    rulings: dict[int, Ruling] = {}
    queue: list[tuple[int, int]] = []
    try:
        while True:
            if (not queue or queue[0][0]) and (sitting := next(untried, None)):
                heappush(queue, (0, len(matches)))
                begun = reached.get(sitting.seats.order) if reached else None
                matches.append(replace(begun, sitting=sitting) if begun else new_match(log.start, sitting))
            if not queue or (only_clean and queue[0][0]):
                return None
            faults, index = heappop(queue)
            if index in rulings:
                return rulings[index]
            while matches[index].number < len(log.hands) and _rank(matches[index].faults) == faults:
                matches[index] = one_hand_on(log, matches[index])
            if _rank(matches[index].faults) == faults:
                rulings[index] = finished(log, matches[index])
            heappush(queue, (_rank(len(rulings[index].findings) if index in rulings else matches[index].faults), index))
    except OutOfBudget:
        if only_clean:
            raise
        return _as_far_as_certain(matches, all_tried=next(untried, None) is None)
    finally:
        if reached is not None:
            reached.update({match.sitting.seats.order: match for match in matches})


def _as_far_as_certain(matches: list[Match], all_tried: bool) -> Ruling:
    """The furthest match, up to its first finding that another seating may not have."""
    places = [{(each.code, each.hand, each.move, each.player) for each in match.findings()} for match in matches]
    shared = set.intersection(*places) if all_tried else set()
    furthest = max(matches, key=lambda match: match.number)
    for match in furthest.history():
        if any((each.code, each.hand, each.move, each.player) not in shared for each in match.new_findings()):
            furthest = match.previous or match
            break
    return Ruling(furthest, furthest.findings())
