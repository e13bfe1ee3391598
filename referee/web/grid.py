"""A score sheet as it was read, with what the ruling found in it."""

from typing import Any

from referee.formats.amounts import written_stake
from referee.interpret.choices import Fork
from referee.interpret.source import Source
from referee.wording.questions import question_message, reply_label

Data = dict[str, Any]
_UNCOUNTED = ("ignored", "cancelled", "no_player")


def odd_hands(report: Data) -> dict[int, str]:
    return {note["hand"]: note["message"] for note in report["notes"] if note["code"] == "odd_hand"}


def _marked(players: list[str], rows: list[Data], report: Data) -> Data:
    """A finding that names no player marks its whole row. Those about the totals have no `hand`."""
    odd = odd_hands(report)
    faults = {(f["hand"], f["player"]) for f in report["findings"] if f["hand"] or f["code"] == "wrong_total"}

    def marked(row: Data) -> Data:
        hand = row["hand"] if row["hand"] or row["is_totals"] else 0
        cells = [(text, (hand, player) in faults) for player, text in zip(players, row["cells"], strict=True)]
        return row | {"cells": cells, "faulty": (hand, None) in faults, "odd": hand in odd}

    return {"players": players, "rows": list(map(marked, rows)), "has_notes": any(row["note"] for row in rows)}


def marked_grid(report: Data) -> Data | None:
    grid = (report["reading"] or {}).get("grid")
    if not grid:
        return None
    return _marked(grid["players"], [row | {"is_totals": not row["hand"]} for row in grid["rows"]], report)


def _control(fork: Fork) -> Data:
    ways = [
        {"id": id, "label": reply_label(fork.meaning(way)), "taken": way == fork.taken} for way, id in fork.ids.items()
    ]
    question = question_message({"code": fork.code, "data": fork.data})
    return {"question": question, "ways": ways, "code": fork.code, "counts": fork.taken not in _UNCOUNTED}


def controlled_grid(source: Source, report: Data) -> Data:
    """Every row and column of numbers, with a control for its role; and the controls for the sheet as a whole."""
    assert source.layout is not None
    columns, rows = source.layout["columns"], source.layout["rows"]
    of_the_whole = [fork for fork in source.forks if fork.code not in ("reading", "row_role", "column_role")]
    return _marked(list(columns), [row | {"role": _control(row["fork"])} for row in rows], report) | {
        "roles": list(map(_control, columns.values())),
        "controls": [_control(fork) for fork in of_the_whole if len(fork.ids) > 1],
        "stake": written_stake(**report["stake"]) if report["stake"] else "",
    }


def wrong_scores(report: Data) -> dict[tuple[int | None, str | None], int]:
    """What was written, by hand and player. A total has no hand, and a wrong sum no player."""
    wrong = (each for each in report["findings"] if each["code"] in ("wrong_score", "wrong_total"))
    return {(each["hand"], each["player"]): each["claimed"] for each in wrong}
