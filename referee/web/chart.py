"""The geometry of the chart of running totals."""

from itertools import accumulate
from typing import Any

WIDTH, HEIGHT = 480, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 464, 14, 190


def running_totals(report: dict[str, Any]) -> dict[str, Any] | None:
    hands = [hand["scores"] or {} for hand in report["hands"]]
    if not any(hands):
        return None
    series = {}
    for player in report["players"]:
        scores = [hand.get(player, 0) for hand in hands]
        series[player] = list(accumulate(scores, initial=report["totals"][player] - sum(scores)))
    low = min(0, *map(min, series.values()))
    high = max(low + 1, *map(max, series.values()))

    def x(hand: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * hand / len(hands), 1)

    def y(total: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (total - low) / (high - low), 1)

    return {
        "size": (WIDTH, HEIGHT),
        "edges": (_LEFT, _RIGHT),
        "levels": [(total, y(total)) for total in sorted({low, high, 0 if low < 0 < high else (low + high) // 2})],
        "hands": [(hand, x(hand)) for hand in range(1, len(hands) + 1, -(-len(hands) // 10))],
        "lines": {
            player: " ".join(f"{x(i)},{y(total)}" for i, total in enumerate(totals))
            for player, totals in series.items()
        },
    }
