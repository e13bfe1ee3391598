"""Checks what the table wrote down about the whole match: its totals and its winners."""

from referee.evidence import WrongTotal, WrongWinner
from referee.game.log import Log
from referee.judge.match import Match
from referee.judge.tally import breaks_ties_by_seat
from referee.problem import pointer
from referee.report.parts import Finding


def result_findings(log: Log, match: Match) -> list[Finding]:
    if not match.tally.from_the_start:
        return []
    claims = sorted(log.totals.items())
    findings = [_wrong_total(log, match, seat) for seat, total in claims if not _may_total(log, match, seat, total)]
    if not findings and _cannot_add_up(log, match):
        findings.append(
            Finding("wrong_total", None, None, None, "/totals", {}, sum(log.totals.values()), match.tally.sum)
        )
    if log.winners and not _may_win(log.winners, match):
        findings.append(_wrong_winner(log, match, log.winners))
    return findings


def _may_total(log: Log, match: Match, seat: int, total: int) -> bool:
    """By the right scores, or by the scores as the table wrote them: a wrong one has its own finding."""
    least, most = match.tally.least[seat], match.tally.most[seat]
    if least <= total <= most:
        return True
    for hand, ruling in zip(log.hands, match.hands(), strict=True):
        if ruling.scores and (at := hand.seat_of(seat)) is not None and at in hand.scores:
            least += hand.scores[at] - ruling.scores.least[seat]
            most += hand.scores[at] - ruling.scores.most[seat]
    return least <= total <= most


def _wrong_total(log: Log, match: Match, seat: int) -> Finding:
    tally, claimed, name = match.tally, log.totals[seat], log.players[seat]
    data: WrongTotal = {}
    if seat in tally.unknown:
        data["bound"] = tally.least[seat] if claimed < tally.least[seat] else tally.most[seat]
    expected = None if data else tally.totals[seat]
    return Finding("wrong_total", None, None, name, pointer("totals", name), dict(data), claimed, expected)


def _cannot_add_up(log: Log, match: Match) -> bool:
    if len(log.totals) < len(match.sitting.names) or match.tally.sum in (None, sum(log.totals.values())):
        return False
    return not any(finding.code == "wrong_score" for finding in match.findings())


def _may_win(claimed: list[int], match: Match) -> bool:
    _totals, least, most = match.tally.merits(match.sitting)
    rules = match.sitting.rules
    if breaks_ties_by_seat(rules) or (rules.ties == "play_on" and rules.has_an_end and not match.tally.end):
        one, by_seat = claimed[0], breaks_ties_by_seat(rules)
        # Where the seating is not known, only the first player's seat is.
        later = range(1 if match.sitting.guessed else one, match.sitting.named) if by_seat else range(0)
        rivals = (seat for seat in range(match.sitting.named) if seat != one)
        return (
            match.may_be_over
            and len(claimed) == 1
            and all(most[one] + (seat in later) > least[seat] for seat in rivals)
        )
    others = [least[seat] for seat in range(match.sitting.named) if seat not in claimed]
    best = min(most[seat] for seat in claimed)
    shared = best >= max(least[seat] for seat in claimed)
    return match.may_be_over and shared and all(total < best for total in others)


def _wrong_winner(log: Log, match: Match, claimed: list[int]) -> Finding:
    tally, rules = match.tally, match.sitting.rules
    data: WrongWinner = {
        "over": match.may_be_over,
        "target": rules.target,
        "hand_limit": rules.hand_limit,
        "counted": tally.counted,
        "best": rules.best_total,
        "totals": [] if tally.unknown else list(zip(log.players, tally.totals, strict=False)),
    }
    if (tally.due and not match.may_be_over) or breaks_ties_by_seat(rules):
        data["ties"] = rules.ties
    names = match.sitting.names
    named, right = [names[seat] for seat in claimed], [names[seat] for seat in match.winners]
    return Finding("wrong_winner", None, None, None, "/winners", dict(data), named, right)
