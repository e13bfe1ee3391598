"""A score sheet as it was read, with what the ruling found in it."""

from typing import Any


def odd_hands(report: dict[str, Any]) -> dict[int, str]:
    return {note["hand"]: note["message"] for note in report["notes"] if note["code"] == "odd_hand"}


def marked_grid(report: dict[str, Any]) -> dict[str, Any] | None:
    """A finding that names no player marks its whole row. The totals' row has no `hand`, as their findings have not."""
    grid: dict[str, Any] | None = (report["reading"] or {}).get("grid")
    if not grid:
        return None
    odd = odd_hands(report)
    faults = {(f["hand"], f["player"]) for f in report["findings"] if f["hand"] or f["code"] == "wrong_total"}

    def marked(row: dict[str, Any]) -> dict[str, Any]:
        hand = row["hand"]
        cells = [(text, (hand, player) in faults) for player, text in zip(grid["players"], row["cells"], strict=True)]
        return row | {"cells": cells, "faulty": (hand, None) in faults, "odd": hand in odd}

    return grid | {"rows": list(map(marked, grid["rows"])), "has_notes": any(row["note"] for row in grid["rows"])}


def wrong_scores(report: dict[str, Any]) -> dict[tuple[int | None, str | None], int]:
    """What was written, by hand and player. A total has no hand, and a wrong sum no player."""
    wrong = (each for each in report["findings"] if each["code"] in ("wrong_score", "wrong_total"))
    return {(each["hand"], each["player"]): each["claimed"] for each in wrong}
