"""Who pays whom at the end of the night."""

from collections.abc import Iterator, Sequence

# Finding the fewest takes twice as long for each one more.
_MOST_SEARCHED = 14


def _circles(debts: list[int]) -> list[list[int]]:
    """The most groups that can each settle among themselves. A group of n then needs n - 1 payments, and no fewer."""
    sums, most = [0], [0]
    for debt in debts:
        sums += [total + debt for total in sums]
    for players in range(1, len(sums)):
        fewer = [most[players ^ 1 << player] for player in range(len(debts)) if players >> player & 1]
        most.append(max(fewer) + (sums[players] == 0))
    circles: list[list[int]] = []
    players = len(sums) - 1
    while players:
        if sums[players] == 0 or not circles:
            circles.append([])
        player = max((each for each in range(len(debts)) if players >> each & 1), key=lambda p: most[players ^ 1 << p])
        circles[-1].append(player)
        players ^= 1 << player
    return circles


def _within(owed: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    while min(owed.values(), default=0) < 0 < max(owed.values(), default=0):
        payer, payee = min(owed, key=lambda player: owed[player]), max(owed, key=lambda player: owed[player])
        points = min(-owed[payer], owed[payee])
        owed[payer] += points
        owed[payee] -= points
        yield payer, payee, points


def fewest_payments(winnings: Sequence[int]) -> list[tuple[int, int, int]]:
    """Each (payer, payee, points), for winnings that add up to zero. Among many, it is only few."""
    involved = [player for player, won in enumerate(winnings) if won]
    if len(involved) > _MOST_SEARCHED:
        return sorted(_within({player: winnings[player] for player in involved}))
    circles = [sorted(involved[index] for index in circle) for circle in _circles([winnings[p] for p in involved])]
    return sorted(payment for circle in circles for payment in _within({p: winnings[p] for p in circle}))


def winnings_from(merits: Sequence[int], settle: str, winners: Sequence[int]) -> list[int] | None:
    """The points that each player is paid, from totals in which more is better. None where they do not say."""
    best, total = max(merits), sum(merits)
    if settle == "differences":
        return [len(merits) * each - total for each in merits]
    if settle == "to_winner":
        paid = [each - best + (len(merits) * best - total) * (player in winners) for player, each in enumerate(merits)]
        return paid if len(winners) == 1 else None
    return None if total else list(merits)
