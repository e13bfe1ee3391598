"""A sheet's cells, and what each holds."""

import csv
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from referee import limits
from referee.formats.amounts import Amount, amount_in
from referee.formats.names import name_key
from referee.formats.text import INVISIBLE, plain
from referee.interpret.sheet.labels import PLACE_WORDS, hand_label, has_sense, is_a_time
from referee.problem import Cause, Choice, Problem

_WITH_A_NOTE = re.compile(
    r"(?P<score>.+?) *(?:[(\[](?P<note>.*)[)\]]|(?P<doubt>\?+|  +[a-z]{3}.*)"
    r"|[*!]+|[\u2600-\u27bf\U0001f300-\U0001faff]+\u200b?)"
)
_CORRECTED = re.compile(
    r"(?:~+[^~]+~+|\[[^\]]*\]|\([^()]*(?:crossed|gach)[^()]*\)|[-+]?\d+k? ?-?>|\d+ ?[x*+] ?\d+ ?=) *(?P<score>\S.*)"
    r"|(?P<first>\S+) +~+[^~]+~+|\S+ \([^()]*(?:should be|sua thanh) (?P<last>\S+)\)"
)
_TERM = re.compile(r"[-+]?\d+k?")
_SIGNED = re.compile(r"(?:(?P<up>up|won|loi|an|duong)|down|lost|thua|lo|tru) (?=[$\d])")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)(?:[\xa0\u202f](?=\d{3}(?!\d))| (?=\d00(?!\d)))")
_RULER = re.compile(r"[-=_—–─*|:+~`\s,;]*")
_LONGEST_VALUE = 80


class Value(NamedTuple):
    """A `blank` may be a zero or a hand sat out. A `formula` has no saved result. What is `struck` is crossed out.

    The `winner` has only a mark. An amount may have a `note`, and `more` in brackets that it may or may not include."""

    kind: Literal["amount", "place", "blank", "absent", "formula", "struck", "winner"]
    amount: Amount = Amount(Decimal(0))
    place: int = 0
    note: str = ""
    more: Decimal = Decimal(0)


class Cell(NamedTuple):
    """`column` counts from 1, and is 0 on a line that has none. A cell of text has no `value`."""

    text: str
    line: int
    column: int = 0
    start: int = 0
    value: Value | None = None

    def holds(self, *kinds: str) -> bool:
        return self.value is not None and self.value.kind in kinds

    def holding(self, value: Decimal) -> "Cell":
        """The same cell, once its amount is worked out."""
        old = self.value or Value("amount")
        return self._replace(
            value=old._replace(
                kind="amount", amount=old.amount._replace(value=value, signed=old.amount.signed or value < 0)
            )
        )

    @property
    def scored(self) -> bool:
        return self.holds("amount", "place")


Cells = list[Cell]


class Misread(Exception):
    """A sheet that cannot be read at this cell. Each of `instead` could stand in its place."""

    def __init__(self, cell: Cell, message: str, *instead: str) -> None:
        self.cell, self.message, self.instead = cell, message, instead

    def problem(self, lines: Sequence[str]) -> Problem:
        cell, line = self.cell, lines[self.cell.line - 1]
        before, after = line[: cell.start], line[cell.start + len(cell.text) :]
        choices = tuple(Choice(text, before + text + after) for text in self.instead)
        return Problem([Cause(self.message, line=cell.line, column=cell.start + 1, choices=choices)])


BLANK = Value("blank")


def _amount(written: str) -> Amount | None:
    """Also “2+2”, “down $4”, “even” and a spreadsheet's “2E+00”."""
    terms = (
        [amount_in(term) for term in _TERM.findall(written)]
        if re.fullmatch(r"[-+]?\d+k?(?: ?[-+] ?\d+k?)+", written)
        else []
    )
    if terms and ("+" in written or written[0] == "-"):
        return Amount(sum((each.value for each in filter(None, terms)), Decimal(0)), terms[0] and terms[0].unit, True)
    if (verb := _SIGNED.match(written)) and (amount := amount_in(written[verb.end() :])):
        return amount._replace(value=amount.value if verb["up"] else -amount.value, signed=True)
    if re.fullmatch(r"-?[0-9](?:\.[0-9]{1,9})?e[-+]0[0-9]", written):
        return Amount(Decimal(written), signed=written[0] == "-")
    if written.endswith("-"):
        return amount_in(f"-{written[:-1]}")
    return Amount(Decimal(0)) if written in ("even", "nil", "zero") else amount_in(written)


@lru_cache(maxsize=8192)
def _value(text: str) -> Value | None:
    text = _SPACED_THOUSANDS.sub("", text.removesuffix("."))
    written = plain(text).replace(INVISIBLE, "")
    if amount := _amount(written):
        return Value("amount", amount, note="" if amount_in(written) else text)
    if not written.strip("-._/ $"):
        return BLANK
    if has_sense(text.strip("()"), "absent") or has_sense(text, "winner"):
        return Value("winner" if has_sense(text, "winner") else "absent")
    if place := PLACE_WORDS.get(name_key(text)):
        return Value("place", place=place)
    if (corrected := _CORRECTED.fullmatch(written)) and (amount := _amount(corrected[corrected.lastgroup or 0])):
        return Value("amount", amount, note=text)
    if (noted := _WITH_A_NOTE.fullmatch(written)) and (amount := _amount(noted["score"])):
        more = re.search(r"[-+]\d+k?", noted["note"] or "") if re.search("[a-z]", noted["note"] or "") else None
        note = text[slice(*noted.span("note"))] if noted["note"] else text * bool(noted["doubt"])
        return Value(
            "amount", amount, note=note, more=added.value if more and (added := amount_in(more[0])) else Decimal(0)
        )
    return None


def value_of(text: str) -> Value | None:
    if re.fullmatch("~+[^~]+~+", text):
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
    return bool(_RULER.fullmatch(line)) and bool(re.search(r"[-=_—–─]{2}|~~~|:-|-:|-\|", line))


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


def apart(line: str, number: int) -> list[Cell]:
    """Those with two spaces or more between them."""
    return [cell_at(found[0], number, 0, found.start()) for found in re.finditer(r"\S+(?: \S+)*", line)]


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


def cell_in(row: list[Cell], index: int) -> Cell:
    return row[index] if index < len(row) else Cell("", row[0].line, index + 1, 0, BLANK)


def hand_number(cell: Cell) -> int | None:
    if label := hand_label(plain(cell.text)):
        return label[0]
    return int(found[1]) if (found := re.fullmatch(r"([0-9]{1,4})[.):*]?(?: *\(\D*\))?", cell.text)) else None


def labels_a_hand(cell: Cell) -> bool:
    return hand_number(cell) is not None or hand_label(plain(cell.text)) is not None or is_a_time(plain(cell.text))
