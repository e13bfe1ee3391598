"""A sheet's cells, and what each holds."""

import csv
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from referee import limits
from referee.formats.amounts import Amount, amount_in
from referee.formats.sheets.words import means_absent, place_of
from referee.formats.source import UnreadRecord
from referee.formats.text import INVISIBLE, plain
from referee.problem import Cause, Choice, Problem

_WITH_A_NOTE = re.compile(r"(.+?) *(?:\((.*[^\W\d].*)\)|([*!]+|[\u2600-\u27bf\U0001f300-\U0001faff]+\u200b?))")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)(?:[\xa0\u202f](?=\d{3}(?!\d))| (?=\d00(?!\d)))")
_RULER = re.compile(r"[-=_—–─*|:+~`\s,;]*")
_LONGEST_VALUE = 80


class Value(NamedTuple):
    """A `blank` may be a zero or a hand sat out. A `formula` has no saved result. What is `struck` is crossed out."""

    kind: Literal["amount", "place", "blank", "absent", "formula", "struck"]
    amount: Amount = Amount(Decimal(0))
    place: int = 0
    note: str = ""


class Cell(NamedTuple):
    """`column` counts from 1, and is 0 on a line that has none. A cell of text has no `value`."""

    text: str
    line: int
    column: int = 0
    start: int = 0
    value: Value | None = None

    def holds(self, *kinds: str) -> bool:
        return self.value is not None and self.value.kind in kinds

    @property
    def scored(self) -> bool:
        return self.holds("amount", "place")


class Misread(Exception):
    """A sheet that cannot be read at this cell. Each of `instead` could stand in its place."""

    def __init__(self, cell: Cell, message: str, *instead: str) -> None:
        self.cell, self.message, self.instead = cell, message, instead

    def problem(self, lines: Sequence[str]) -> Problem:
        cell, line = self.cell, lines[self.cell.line - 1]
        before, after = line[: cell.start], line[cell.start + len(cell.text) :]
        choices = tuple(Choice(text, before + text + after) for text in self.instead)
        return UnreadRecord([Cause(self.message, line=cell.line, column=cell.start + 1, choices=choices)])


BLANK = Value("blank")


@lru_cache(maxsize=8192)
def _value(text: str) -> Value | None:
    text = _SPACED_THOUSANDS.sub("", text.removesuffix("."))
    written = plain(text).replace(INVISIBLE, "")
    if amount := amount_in(written):
        return Value("amount", amount)
    if not written.strip("-._/ $"):
        return BLANK
    if means_absent(text):
        return Value("absent")
    if place := place_of(text):
        return Value("place", place=place)
    if (noted := _WITH_A_NOTE.fullmatch(written)) and (amount := amount_in(noted[1])):
        return Value("amount", amount, note=text[noted.start(2) : noted.end(2)] if noted[2] else "")
    return None


def value_of(text: str) -> Value | None:
    if text[:2] == text[-2:] == "~~" and len(text) > 4:
        return Value("struck")
    if text[:1] == "=" and text[1:2].isalpha():
        return Value("formula")
    return _value(text) if len(text) <= _LONGEST_VALUE else None


def cell_at(text: str, line: int, column: int = 0, start: int = 0) -> Cell:
    """Without the space and Markdown's emphasis around it."""
    inner = text.strip(" \t\xa0\u202f\ufeff" + INVISIBLE)
    if len(inner) > 2 and inner[0] == inner[-1] and inner[0] in "*_`":
        inner = inner.strip("*_` ")
    return Cell(inner, line, column, start + max(text.find(inner), 0), value_of(inner))


def is_a_ruler(line: str) -> bool:
    return bool(_RULER.fullmatch(line)) and bool(re.search(r"[-=_—–─]{2}|:-|-:|-\|", line))


def _records(lines: Sequence[str], delimiter: str, quoting: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        (line + "\n" for line in lines),
        delimiter=delimiter,
        quotechar='"' if quoting else None,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    for record in reader:
        if any(re.search(rf"\n.*[{delimiter}] *[-+]?\d", text) for text in record if "\n" in text):
            raise csv.Error("a stray quotation mark has swallowed a row")
        yield number, record
        number = reader.line_num + 1


def delimited(lines: Sequence[str], delimiter: str) -> list[list[Cell]]:
    """The rows that have more than one cell."""
    try:
        records = list(_records(lines, delimiter, quoting=True))
    except csv.Error:
        records = list(_records(lines, delimiter, quoting=False))
    rows = []
    for number, record in records:
        line, row, start = lines[number - 1], [], 0
        if len(record) < 2 or is_a_ruler(line):
            continue
        for column, text in enumerate(record[line.lstrip().startswith("|") :][: limits.SHEET_SIDE + 1], 1):
            start = max(line.find(text, start), start)
            row.append(cell_at(text.replace("\n", " "), number, column, start))
            start += len(text)
        if any(cell.text for cell in row):
            rows.append(row)
    return rows


def past(pattern: re.Pattern[str], text: str, start: int = 0) -> int:
    return found.end() if (found := pattern.match(text, start)) else start
