"""A note as messages: a stretch of a line, and who sent it, if anybody did."""

from typing import NamedTuple


class Message(NamedTuple):
    """`start` is its offset in its line. `order` is its number in a list, or its time, and `day` its date."""

    line: int
    start: int
    text: str
    sender: str | None = None
    order: int | None = None
    day: str | None = None
