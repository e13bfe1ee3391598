"""Judges a hand among those who were dealt in, and gives its result back to the whole match."""

from itertools import permutations

from referee.game.log import Hand, Start
from referee.judge.hand import HandRuling, judge_at_its_table
from referee.judge.sitting import Before, Sitting


def judge_hand(hand: Hand, number: int, sitting: Sitting, before: Before, may_be_in_progress: bool) -> HandRuling:
    players = hand.players
    if players:
        ruling = _under_the_best_order(hand, number, sitting, before.among(players), may_be_in_progress)
        ruling.scores = ruling.scores and ruling.scores.spread(players, len(sitting.names))
        ruling.wins = tuple((players[seat], how) for seat, how in ruling.wins)
    else:
        ruling = judge_at_its_table(hand, number, sitting, before, may_be_in_progress)
    ruling.before = before
    return ruling


def left_by(ruling: HandRuling) -> Before:
    """A hand that nobody won leaves the next to open as it did."""
    start = ruling.before.start
    if ruling.result.cancelled and start and start.mid_hand:
        return Before(start=Start(totals=start.totals))
    return Before(ruling.wins) if ruling.wins else ruling.before


def _under_the_best_order(hand: Hand, number: int, sitting: Sitting, before: Before, in_progress: bool) -> HandRuling:
    """Any order as good as the first of the best may still excuse what follows."""
    others = range(1, len(hand.players))
    orders = permutations(others) if sitting.guessed and hand.shows_cards else iter([tuple(others)])
    rulings = [
        judge_at_its_table(hand, number, sitting.of(hand.players, (0, *rest)), before, in_progress) for rest in orders
    ]
    best = min(rulings, key=lambda ruling: len(ruling.findings))
    for other in rulings:
        if other is not best and len(other.findings) == len(best.findings) and best.scores and other.scores:
            best.scores = best.scores.or_else(other.scores)
            best.wins = tuple(dict.fromkeys(best.wins + other.wins))
    return best
