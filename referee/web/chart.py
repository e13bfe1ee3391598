"""The geometry of the chart of running totals."""

from itertools import accumulate
from typing import Any

from referee.wording.numbering import called

WIDTH, HEIGHT = 300, 200
_LEFT, _RIGHT, _TOP, _BELOW = 46, 212, 14, 30
_LABEL_HEIGHT, _LABEL_LETTERS = 19, 7
_DASHES, _COLOURS = 4, 6
# A disc, a square and a triangle, each drawn from its centre. With the dashes, they tell twelve lines apart.
_MARKS = ("m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-4-4h8v8h-8z", "m0-6l5.5 10h-11z")


def _totals(report: dict[str, Any], player: str) -> list[int]:
    scores = [(hand["scores"] or {}).get(player, 0) for hand in report["hands"]]
    return list(accumulate(scores, initial=report["totals"][player] - sum(scores)))


def _apart(wanted: dict[str, float], bottom: float) -> dict[str, float]:
    """Each label as near its height as it can be without covering another."""
    placed, free = {}, 0.0
    for player in sorted(wanted, key=wanted.__getitem__):
        placed[player] = max(wanted[player], free)
        free = placed[player] + _LABEL_HEIGHT
    for player in reversed(placed):
        placed[player] = min(placed[player], bottom)
        bottom = placed[player] - _LABEL_HEIGHT
    return placed


def _short(name: str) -> str:
    """A Vietnamese given name comes last. The legend has the whole."""
    word = name if len(name) <= _LABEL_LETTERS else name.split()[-1]
    return word if len(word) <= _LABEL_LETTERS else word[: _LABEL_LETTERS - 1] + "…"


def running_totals(report: dict[str, Any]) -> dict[str, Any] | None:
    if not any(hand["scores"] for hand in report["hands"]):
        return None
    series = {player: _totals(report, player) for player in report["players"]}
    count, height = len(report["hands"]), max(HEIGHT, 30 * len(series))
    bottom, numbered = height - _BELOW, range(1, count + 1, -(-count // 6))
    low = min(0, *map(min, series.values()))
    high = max(low + 1, *map(max, series.values()))

    def x(hand: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * hand / count, 1)

    def y(total: int) -> float:
        return round(bottom - (bottom - _TOP) * (total - low) / (high - low), 1)

    labels = _apart({player: y(totals[-1]) for player, totals in series.items()}, bottom)

    def line(index: int, player: str) -> dict[str, Any]:
        totals, mark = series[player], _MARKS[index % len(_MARKS)]
        return {
            "player": player,
            "look": f"colour-{index % _COLOURS} dash-{index % _DASHES}",
            "points": " ".join(f"{x(hand)},{y(total)}" for hand, total in enumerate(totals)),
            "mark": mark,
            "marks": "".join(f"M{x(hand)} {y(totals[hand])}{mark}" for hand in sorted({*numbered, count})),
            "end": y(totals[-1]),
            "label": _short(player),
            "label_at": round(labels[player], 1),
        }

    return {
        "size": (WIDTH, height),
        "edges": (_LEFT, _RIGHT),
        "levels": [(total, y(total)) for total in sorted({low, high, 0 if low < 0 < high else (low + high) // 2})],
        "hands": [(called(report, hand), x(hand)) for hand in numbered],
        "lines": [line(index, player) for index, player in enumerate(series)],
    }
