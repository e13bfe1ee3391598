"""Lines among or around a sheet's rows that change its table: a correction, a player who takes over, or its totals."""

import re
from collections.abc import Sequence

from referee.formats.text import plain
from referee.interpret.sheet.cells import Cell, Value
from referee.interpret.sheet.labels import hand_label, is_a_name, sense_of
from referee.interpret.sheet.number_lines import numbers_on
from referee.interpret.sheet.patterns import agreeing
from referee.interpret.sheet.remarks import said_in
from referee.interpret.sheet.sheet import Row, Sheet, named
from referee.interpret.sheet.spaced import fitted
from referee.interpret.sheet.told import amounts_in

_WORD = re.compile(r"[^\W\d]+")
_BESIDE_THE_SCORES = re.compile(r"(?<=\d)\. \D*$|^ *#")


def _corrects(sheet: Sheet, line: str, number: int) -> None:
    """As in “game 3 should be An +1 and Chi -2”."""
    text = plain(line)
    labels = {label[0] for word in _WORD.finditer(text) if (label := hand_label(text, word.start(), line))}
    rows = [row for row, called in zip(sheet.hands, sheet.numbers(), strict=True) if called in labels]
    if len(rows) == 1 and (cells := amounts_in(_BESIDE_THE_SCORES.sub(" ", line), number, list(sheet.names))[1]):
        rows[0].cells |= {name: cell for name, cell in cells.items() if name in sheet.names}
        sheet.is_plain = False


def _takes_over(sheet: Sheet, line: str, number: int, last_line: str) -> None:
    """The line names one player, and one newcomer who has a total. From there on the column is the newcomer's."""
    words = {word[0]: word.start() for word in _WORD.finditer(line)}
    leaving = [name for name in sheet.names if name in words]
    totalled = re.findall(rf"({_WORD.pattern}):? [-+]?\d", last_line)
    coming = [name for name in totalled if name in words and name not in sheet.names and is_a_name(name)]
    if len(leaving) == len(coming) == 1:
        sheet.names = named([*sheet.names.values(), Cell(coming[0], number, 0, words[coming[0]])])
        for row in sheet.hands:
            absent = Cell("", row.first_cell.line, value=Value("absent"))
            is_later = row.first_cell.line > number and leaving[0] in row.cells
            row.cells |= {leaving[0]: absent, coming[0]: row.cells[leaving[0]]} if is_later else {coming[0]: absent}
        sheet.is_plain = False


def _totals(sheet: Sheet, line: str, number: int) -> Row | None:
    """They may be written in another way than the table."""
    label, cells = amounts_in(line, number, list(sheet.names))
    if len(cells) >= (2 if label and label.text else len(sheet.names)) and label and cells.keys() <= sheet.names.keys():
        return Row(label, cells)
    numbers = numbers_on(line, number)
    if (
        numbers
        and sense_of(numbers.label.text) == "total"
        and len(numbers.values) == len(sheet.names)
        and "/" not in line
    ):
        label, *found = fitted(numbers, list(sheet.names.values()))
        return Row(label, dict(zip(sheet.names, found, strict=False)), notes=found[len(sheet.names) :])
    return None


def amend(sheet: Sheet, lines: Sequence[str], others: Sequence[int]) -> None:
    """`others` are the numbers of the lines that are neither the table's nor comments."""
    first, last = min(sheet.used), max(sheet.used)
    for number in others:
        line = lines[number - 1]
        if number > first and "in_doubt" in said_in(plain(line)):
            _corrects(sheet, line, number)
        elif first < number < last and not (sheet.players_down or sheet.totals):
            _takes_over(sheet, line, number, lines[others[-1] - 1])
    for number in sorted(others, key=lambda number: number < first):
        row = None if sheet.totals or first < number < last else _totals(sheet, lines[number - 1], number)
        # Those above the table may be another evening's.
        if row and (number > last or 2 * agreeing(row.amounts(), sheet.sums()) > len(sheet.names)):
            sheet.add(row, "totals")
            sheet.used.add(number)
            sheet.is_plain &= number > last
