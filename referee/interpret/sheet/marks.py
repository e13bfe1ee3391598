"""A table's own marks: for a player who scored nothing, such as “bận” or 💀; and for the same as the row above."""

import re
from collections import defaultdict
from collections.abc import Sequence

from referee.formats.text import plain
from referee.interpret.sheet.cells import Cell, value_of
from referee.interpret.sheet.labels import patterns

_CELL = re.compile(r"[^\s|,;]+(?: [^\s|,;]+)*")
_NOTE = re.compile(r"\([^()]*\)")
_LONGEST, _LOOKED_BACK = 8, 30
_LABELLED = re.compile(r"(?P<label>\s*(?:[^\W\d]+ ?)?\d{1,3}[.):]?[\s,;|]+)(?P<rest>.*)")
_SCORES = re.compile(r"(?:[-+]?\d+k?(?:[\s,;/|]+|$)){2,}")
_SAME = patterns("told")["same"]
_DITTO = re.compile(r'(?<!\S)["“”〃](?!\S)')


def marks_in(lines: Sequence[str]) -> list[Cell]:
    """It stands alone among a row's numbers, and not always in one column, as a note or the dealer's name would."""
    found: dict[str, list[Cell]] = defaultdict(list)
    for number, line in enumerate(lines, 1):
        bare_line = _NOTE.sub(lambda note: " " * len(note[0]), line)
        cells = [Cell(each[0], number, at, each.start()) for at, each in enumerate(_CELL.finditer(bare_line))]
        words = [cell for cell in cells[1:] if not re.search(r"\d", cell.text)]
        mark = words[0].text if len(cells) > 3 and len(words) == 1 else ""
        if len(mark) == 1 or (1 < len(mark) <= _LONGEST and not mark.istitle()):
            found[mark] += words
    unknown = (
        cells for text, cells in found.items() if text in ("/", ".") or not (value_of(text) or _DITTO.match(text))
    )
    return [cell for cells in unknown if len({cell.column for cell in cells}) > 1 for cell in cells]


def with_dashes_for(marks: list[Cell], lines: Sequence[str]) -> list[str]:
    dashed = list(lines)
    for text, number, _column, start, _value in marks:
        dashed[number - 1] = lines[number - 1][:start] + "-".ljust(len(text)) + lines[number - 1][start + len(text) :]
    return dashed


def with_dittos_repeated(lines: Sequence[str]) -> tuple[list[str], list[Cell]]:
    """Also the words that stood for scores."""
    repeated, dittos = list(lines), []
    for at in range(1, len(lines)):
        row, above = _LABELLED.match(lines[at]), _LABELLED.match(repeated[at - 1])
        if not (row and above and (scores := _SCORES.match(above["rest"]))):
            continue
        cells, over = row["rest"].split(), scores[0].split()
        if _DITTO.search(row["rest"]) and len(cells) == len(over):
            rest = "  ".join(score if _DITTO.match(cell) else cell for cell, score in zip(cells, over, strict=True))
        elif _SAME.search(plain(row["rest"])) and len(like := re.findall(r"\d+", row["rest"])) < 2:
            named = (_LABELLED.match(line) for line in repeated[max(at - _LOOKED_BACK, 0) : at][::-1] if like)
            earlier = next((each for each in named if each and re.findall(r"\d+", each["label"]) == like), above)
            rest = (_SCORES.match(earlier["rest"]) or scores)[0]
        else:
            continue
        repeated[at] = row["label"] + rest
        dittos.append(Cell(row["rest"], at + 1, 0, row.start("rest")))
    return repeated, dittos
