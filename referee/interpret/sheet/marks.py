"""A table's own mark for a player who scored nothing, such as “bận” or 💀."""

import re
from collections import defaultdict
from collections.abc import Sequence

from referee.interpret.sheet.cells import Cell, value_of

_CELL = re.compile(r"[^\s|,;]+(?: [^\s|,;]+)*")
_NOTE = re.compile(r"\([^()]*\)")
_LONGEST = 8


def marks_in(lines: Sequence[str]) -> list[Cell]:
    """It stands alone among a row's numbers, and not always in one column, as a note or the dealer's name would."""
    found: dict[str, list[Cell]] = defaultdict(list)
    for number, line in enumerate(lines, 1):
        bare_line = _NOTE.sub(lambda note: " " * len(note[0]), line)
        cells = [Cell(each[0], number, at, each.start()) for at, each in enumerate(_CELL.finditer(bare_line))]
        words = [cell for cell in cells[1:] if not re.search(r"\d", cell.text)]
        if len(cells) > 3 and len(words) == 1 and len(words[0].text) <= _LONGEST and not words[0].text.istitle():
            found[words[0].text] += words
    unknown = (cells for text, cells in found.items() if text in ("/", ".") or value_of(text) is None)
    return [cell for cells in unknown if len({cell.column for cell in cells}) > 1 for cell in cells]


def with_dashes_for(marks: list[Cell], lines: Sequence[str]) -> list[str]:
    dashed = list(lines)
    for text, number, _column, start, _value in marks:
        dashed[number - 1] = lines[number - 1][:start] + "-".ljust(len(text)) + lines[number - 1][start + len(text) :]
    return dashed
