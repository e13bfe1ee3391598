"""What a log may say that its rules cannot judge."""

from collections.abc import Iterator

from referee.game.log import Log
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget
from referee.judge.seatings import Reached, Ruling, best_ruling, unscored_size
from referee.language import _
from referee.problem import Cause, Problem, pointer, refusal


def _counts_past_the_deal(log: Log, rules: Ruleset) -> Iterator[Cause]:
    first = log.dealt_into(log.hands[0]) if log.hands else log.players
    stated = [(pointer("start"), log.players, len(first), log.start.cards_left)] if log.start else []
    for index, hand in enumerate(log.hands):
        if hand.cards_left:
            names = log.dealt_into(hand)
            stated.append((pointer("hands", index), names, len(names), hand.cards_left))
    for at, names, size, counts in stated:
        most = rules.most_dealt_at(size)
        for name in (names[seat] for seat, count in counts.items() if count > most):
            yield Cause(_("This must be from {least} to {most}.", least=0, most=most), at + pointer("cards_left", name))


def ruling_or_refusal(log: Log, rules: Ruleset, budget: Budget, reached: Reached | None = None) -> Ruling:
    if causes := list(_counts_past_the_deal(log, rules)):
        raise Problem(causes)
    ruling = best_ruling(log, rules, budget, reached=reached)
    if ruling is None:
        message = _(
            "place_points has no points for a table of {size}.", size=unscored_size(log, rules) or len(log.players)
        )
        raise refusal(message, at="/ruleset/place_points")
    return ruling
