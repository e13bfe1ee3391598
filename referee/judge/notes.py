"""Remarks on a match that are no findings, and do not change its verdict."""

from collections import Counter
from collections.abc import Iterator

from referee import limits
from referee.game.cards import HAND_SIZE
from referee.game.log import Log
from referee.game.payments import scored_facts
from referee.game.ruleset import Ruleset
from referee.judge.hand import HandRuling
from referee.report.parts import Data, note

_ROWS_OF_A_PATTERN = 3


def _odd_among(rows: dict[int, list[int]]) -> Iterator[Data]:
    usual, count = Counter(map(sum, rows.values())).most_common(1)[0]
    if 2 * count > len(rows):
        yield from (
            note("odd_hand", hand, sum=sum(row), usual=usual) for hand, row in rows.items() if sum(row) != usual
        )
    elif 2 * sum(row.count(0) == 1 for row in rows.values()) > len(rows):
        yield from (note("odd_hand", hand, zeros=row.count(0)) for hand, row in rows.items() if row.count(0) != 1)


def _odd_hands(log: Log) -> list[Data]:
    """Where no rule scores, the hands whose scores break the pattern of those at a table of their size."""
    by_size: dict[int, dict[int, list[int]]] = {}
    for number, hand in enumerate(log.hands, 1):
        if len(hand.scores) == len(hand.players or log.players) and not hand.cancelled:
            by_size.setdefault(len(hand.scores), {})[number] = list(hand.scores.values())
    odd = (each for rows in by_size.values() if len(rows) >= _ROWS_OF_A_PATTERN for each in _odd_among(rows))
    return sorted(odd, key=lambda each: each["hand"])


def notes_on(log: Log, rules: Ruleset, hands: list[HandRuling]) -> list[Data]:
    notes = [each for hand in hands for each in hand.notes]
    notes = (notes + _odd_hands(log) if rules.scoring == "as_written" else notes)[: limits.LISTED]
    stated = {fact: None for hand in log.hands if hand.states_facts for fact in hand.facts}
    if (
        "cards_left" in stated
        and "frozen" in scored_facts(rules)
        and any(max(each.cards_left.values()) >= HAND_SIZE for each in log.hands if each.cards_left)
    ):
        del stated["cards_left"]
    if unscored := [fact for fact in stated if fact not in scored_facts(rules)]:
        notes.append(note("facts_unscored", None, facts=unscored))
    adjusted = {
        number: sum(abs(each.points) for each in hand.adjustments)
        for number, (hand, ruling) in enumerate(zip(log.hands, hands, strict=False), 1)
        if hand.adjustments and ruling.scores
    }
    if adjusted:
        code = "adjustments_unscored" if rules.scoring == "as_written" else "adjustments_trusted"
        notes.append(note(code, next(iter(adjusted)), hands=list(adjusted), points=sum(adjusted.values())))
    return notes
