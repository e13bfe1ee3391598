"""Hands down and players across, in as many tables as it takes to fit the terminal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from referee.cli.terminal import inert

_GAP = 2
_WIDEST = 16
_ROOM_FOR_WORDS = 24


class Column(NamedTuple):
    """One of `words` is set to the left, and wraps in the room that the others leave."""

    heading: str
    cells: Sequence[str]
    words: bool = False

    @property
    def width(self) -> int:
        widest = max(cell_len(inert(text)) for text in (self.heading, *self.cells))
        return _GAP + min(widest, _ROOM_FOR_WORDS if self.words else _WIDEST)


def grids(labels: Column, columns: Sequence[Column], width: int, totalled: bool) -> Iterator[Table]:
    """Each table repeats the `labels`. If the grid is `totalled`, its last row stands out."""
    block = [labels]
    for column in columns:
        if len(block) > 1 and sum(each.width for each in block) + column.width > width:
            yield _table(block, totalled)
            block = [labels]
        block.append(column)
    yield _table(block, totalled)


def _table(columns: list[Column], totalled: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for column in columns:
        heading = Text(inert(column.heading))
        if column.words:
            table.add_column(heading, overflow="fold")
        else:
            table.add_column(heading, justify="right", overflow="fold", width=column.width - _GAP)
    rows = list(zip(*(column.cells for column in columns), strict=True))
    for number, row in enumerate(rows, 1):
        if any(row[1:]) or not all(column.words for column in columns[1:]):
            table.add_row(*(Text(inert(cell)) for cell in row), style="bold" * (totalled and number == len(rows)))
    return table
