"""A report counts hands from 1. Its words call them as the note or the sheet does."""

from typing import Any

Data = dict[str, Any]


def called(report: Data, hand: int) -> int:
    numbers: list[int] | None = (report.get("reading") or {}).get("hand_numbers")
    return numbers[hand - 1] if numbers else hand


def as_called(report: Data, item: Data) -> Data:
    """A finding, a gap or a note, to be worded."""
    # That note tells a program which hand to ask for.
    if not (report.get("reading") or {}).get("hand_numbers") or item["code"] == "steps_omitted":
        return item

    def with_hands(part: Data) -> Data:
        return part | {"hands": [called(report, hand) for hand in part["hands"]]} if "hands" in part else part

    return with_hands(item) | {"hand": item["hand"] and called(report, item["hand"]), "data": with_hands(item["data"])}
