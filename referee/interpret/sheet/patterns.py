"""What a sheet's numbers show by themselves: that they are running totals, or that the last row adds them up."""

from collections import Counter
from decimal import Decimal
from typing import TypeAlias

Scores: TypeAlias = dict[str, Decimal]


def differences(running: list[Scores], start: Scores) -> list[Scores]:
    so_far, hands = dict(start), []
    for row in running:
        hands.append({name: total - so_far.get(name, 0) for name, total in row.items()})
        so_far |= row
    return hands


def _regularity(rows: list[Scores]) -> int:
    """2 where most hands have the same scores, 1 where they have one sum other than 0 or just one zero, else 0."""
    values = [sorted(row.values()) for row in rows]
    alike = Counter(tuple(filter(None, row)) for row in values)
    sums = Counter(sum(row) for row in values if sum(row))
    one_zero = sum(row.count(Decimal(0)) == 1 and row[0] == 0 for row in values)
    for degree, count in ((2, max(alike.values())), (1, max(one_zero, 0, *sums.values()))):
        if count + degree > 3 and 2 * count > len(rows):
            return degree
    return 0


def are_alike(rows: list[Scores]) -> bool:
    """Whether most hands have the same scores, as places give."""
    return _regularity(rows) == 2


def have_one_sum(rows: list[Scores]) -> bool:
    """Whether most hands do."""
    return 3 * max(Counter(sum(row.values()) for row in rows).values()) > 2 * len(rows)


def is_a_ranking(row: Scores) -> bool:
    """Whether its numbers are 1, 2, 3 and so on, in any order."""
    return sorted(row.values()) == list(range(1, len(row) + 1))


def are_standard(rows: list[Scores]) -> bool:
    """Whether most hands score their places as 3, 2, 1, 0."""
    return 2 * sum(sorted(row.values()) == list(range(len(row))) for row in rows) > len(rows)


def has_a_stranger(rows: list[Scores]) -> bool:
    """Whether hands that score their places have a row among them that is too unlike to be a slip."""
    return are_standard(rows) and any(not 0 <= value <= len(row) for row in rows for value in row.values())


def may_be_running_totals(rows: list[Scores], totals: Scores) -> bool:
    """Running totals never fall, unless hands can be lost."""
    if len(rows) < 2 or are_alike(rows) or are_standard(rows) or 2 * agreeing(totals, sums_of(rows)) > len(totals):
        return False
    if totals and not agreeing(totals, rows[-1]):
        return False
    steps = [value for row in differences(rows, {})[1:] for value in row.values()]
    return min(steps, default=0) >= 0 or any(value < 0 for row in rows for value in row.values())


def agreeing(one: Scores, other: Scores) -> int:
    return sum(other.get(name, 0) == value for name, value in one.items())


def sums_of(rows: list[Scores]) -> Scores:
    sums: Scores = {}
    for row in rows:
        for name, value in row.items():
            sums[name] = sums.get(name, Decimal(0)) + value
    return sums


def look_like_running_totals(rows: list[Scores], totals: Scores) -> bool:
    if len(rows) < 2 or 2 * agreeing(totals, sums_of(rows)) > len(totals):
        return False
    hands = differences(rows, {})
    only_rise = all(value >= 0 for row in hands for value in row.values())
    is_long = len(rows) > 3 and len(rows[0]) > 2
    if totals:
        return len(rows) > 2 and agreeing(totals, rows[-1]) == len(totals)
    # Scores that go up and down, or those of two players, make patterns by chance.
    if not only_rise:
        return is_long and are_alike(hands) and not are_alike(rows)
    return (len(rows[0]) > 2 and _regularity(hands) > _regularity(rows)) or (is_long and not _regularity(rows))


def last_row_adds_up(rows: list[Scores]) -> bool | None:
    """None where it may be a hand or the totals."""
    *hands, last = rows
    if len(hands) < 2 or sorted(last.values()) in (sorted(row.values()) for row in hands):
        return None if len(hands) > 1 and last == sums_of(hands) else False
    sums, largest = sums_of(hands), max((abs(value) for row in hands for value in row.values()), default=0)
    right, too_large = agreeing(last, sums), 2 * sum(abs(value) > largest for value in last.values()) > len(last)
    # Where two players' scores cancel out, that both agree is just one coincidence.
    if len(last) == 2 and not sum(last.values()):
        return None if right else False
    if right == len(last) or right >= max(len(last) - 1, 3) or (too_large and 2 * right >= len(last)):
        return True
    near = 2 * sum(abs(value - sums.get(name, 0)) for name, value in last.items()) < sum(map(abs, sums.values()))
    return None if too_large and near and not look_like_running_totals(rows, {}) else False


def are_other_sums(totals: Scores, rows: list[Scores], since_subtotals: int) -> bool:
    """Whether totals that are all wrong are plainly something else: the last hands', a multiple, or from a start."""
    sums = sums_of(rows)
    pairs = [(total, sums.get(name, Decimal(0))) for name, total in totals.items()]
    if len(pairs) < 2 or any(total == right != 0 for total, right in pairs) or agreeing(totals, sums) == len(totals):
        return False
    factors = {total / right for total, right in pairs if right}
    multiple = len(factors) == 1 and len(pairs) > 2 and all(total == 0 for total, right in pairs if not right)
    from_a_start = len({total - right for total, right in pairs}) == 1
    return multiple or from_a_start or agreeing(totals, sums_of(rows[since_subtotals:])) == len(totals)


def look_like_cards_left(rows: list[Scores]) -> bool:
    """One player has 0 in each hand, and the others have anything."""
    one_zero = all(len(row) > 2 and [*row.values()].count(Decimal(0)) == 1 for row in rows)
    return len(rows) > 1 and one_zero and not are_standard(rows) and not are_alike(rows)


def equal_stacks(rows: list[Scores]) -> Scores:
    """What each player began with, where the rows look like chips that only change hands."""
    each = sum(rows[0].values(), Decimal(0)) / max(len(rows[0]), 1)
    is_kept = all(sum(row.values()) == each * len(row) and 2 * min(row.values(), default=0) > each for row in rows)
    return dict.fromkeys(rows[0], each) if is_kept and len(rows) > 1 and each > 0 and each % 10 == 0 else {}
