"""Makes rows of cells out of lines that have only spaces or stray marks between their numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from referee.formats.sheets.cells import BLANK, Cell, Misread, cell_at, is_a_ruler, past
from referee.formats.sheets.words import hand_label, is_a_name, sense_of
from referee.formats.text import plain
from referee.language import _

Cells = list[Cell]
_BULLET = re.compile(r"\s*(?:[-*•·>\u2600-\u27bf\U0001f300-\U0001faff]\u200b? +(?=[^\W\d]))?")
_NUMBERED = re.compile(r"\d{1,4}(?:[.)](?= )|:)")
_NUMBER = r"[-+]?(?:[$€£] ?-?)?\d+(?:\.\d+|,\d{2,3}(?![,\d])|,\d{3})*(?: ?(?:k|d|vnd|₫|€|pts?)\b)?[a-z$€₫\d]*"
_TOKEN = re.compile(rf"\({_NUMBER}\)|{_NUMBER}|n/a|=>?|->|[^\s,;/|:=()+]+|[(:]")
_TOTAL_AT_THE_END = re.compile(
    r"(?:(?:[(,]|=>?|-?>)? ?\b(?:total|tot|sum|net|tong(?: cong)?|cong)\b[ :=]{0,9}|(?:=>?|->|>) {0,9})(?=[-+$€£\d])"
)
_APART = re.compile(r"\S(?:[^\s,;/|]| (?=[^\s,;/|-]))*(?<![,;/|-])")
_THE_NAMES_ARE = re.compile(r"\s*(?:(?:the )?(?:order|players|columns)(?: is| are| goes)|(?:theo )?thu tu(?: la)?) ")
_DATE = re.compile(r"(?<![\d/])[0-3]?\d/[0-3]?\d(?:/\d{2,4})?(?![\d/])")
_PLAYERS = re.compile(r"\s*(?:players|nguoi choi) *:")


class Numbers(NamedTuple):
    """A line of numbers, with the words before and after them."""

    label: Cell
    values: Cells
    total: Cell | None
    note: Cell | None


def numbers_on(line: str, number: int) -> Numbers | None:
    text = plain(line)
    start = at = past(_BULLET, text)
    if labelled := hand_label(text[at:]):
        at += labelled[1]
    elif numbered := _NUMBERED.match(text, at):
        at = numbered.end()
    if text.count(">") > 1 and "=" not in text:
        text = re.sub("-?>", lambda arrow: " " * len(arrow[0]), text)
    ending = _TOTAL_AT_THE_END.search(text, at + 1)
    if ending and not re.search(r"\d", text[at : ending.start()]):
        ending = None
    label_end, values, end = at, list[Cell](), ending.start() if ending else len(text)
    closed = at > start
    for token in _TOKEN.finditer(text, at, end):
        cell = cell_at(line[token.start() : token.end()], number, 0, token.start())
        if token[0] in (":", "=") and not values:
            closed = True
        elif cell.holds("amount") or (cell.value and (values or closed or (label_end > start and len(token[0]) == 1))):
            if token[0][0] == "-" and text[token.start() - 1 : token.start()].isalnum() and "+" not in text:
                return None  # “3-4-5” is a run.
            values.append(cell)
        elif cell.holds("blank", "absent") and label_end == start and len(token[0]) == 1:
            values.append(cell)
        elif values or closed:
            end = token.start()
            break
        else:
            label_end = token.end()
    if not any(cell.scored for cell in values) or line.lstrip().startswith("~~"):
        return None
    total = None
    if ending and end == ending.start() and (figure := _TOKEN.match(text, ending.end())):
        total, end = cell_at(line[slice(*figure.span())], number, 0, figure.start()), figure.end()
    note = cell_at(line[end:].strip("() "), number, 0, end)
    return Numbers(cell_at(line[start:label_end], number, 0, start), values, total, note if note.text else None)


def _headers(line: str, number: int) -> Iterator[Cells]:
    """Each way of cutting a line of names."""
    start = line.find(":") + 1 if line.count(":") == 1 else past(_THE_NAMES_ARE, plain(line))
    for pattern in (_APART, re.compile(r"[^\s,;/|]+")):
        cells = [cell_at(found[0], number, 0, found.start()) for found in pattern.finditer(line, start)]
        yield [cell for cell in cells if cell.text.strip("-,;/|")]


def _under(values: Cells, heads: Cells) -> Cells | None:
    """Where some are left blank, each must stand plainly under one name."""
    placed: dict[int, Cell] = {}
    for cell in values:
        over = [
            i
            for i, head in enumerate(heads)
            if head.start - len(cell.text) < cell.start < head.start + len(head.text) + 1
        ]
        if len(over) != 1 or over[0] in placed:
            return None
        placed[over[0]] = cell
    return [placed.get(index, Cell("", values[0].line, 0, head.start, BLANK)) for index, head in enumerate(heads)]


def fitted(row: Numbers, heads: Cells, numbered: bool, aligned: bool) -> Cells:
    """The label, a cell for each head, and any note."""
    label, values = row.label, row.values + ([row.total] if row.total and sense_of(heads[-1].text) == "total" else [])
    if numbered and not label.text and (len(values) > len(heads) or (aligned and values[0].start < heads[0].start - 1)):
        label, *values = values
    if row.total and row.total not in values and len(values) != len(heads):
        raise Misread(row.total, _("This number is under no player's name. Name its column, or take it out."))
    if len(values) == len(heads) + 1 and values[0].holds("blank"):
        values = values[1:]
    note = row.note
    if aligned and note and len(values) == len(heads) + 1 and values[-1].start > heads[-1].start + len(heads[-1].text):
        *values, figure = values
        note = figure._replace(text=f"{figure.text} {note.text}", value=None)
    under = values if len(values) == len(heads) else _under(values, heads) if aligned and values else None
    if under is None:
        message = _("There are {count} numbers for {players} players.", count=len(values), players=len(heads))
        raise Misread(row.values[0], message)
    return [label, *under, *filter(None, [note])]


def _with_players_across(header: Cells, rows: list[Numbers], aligned: bool) -> list[Cells] | None:
    first = [row.values[0].text for row in rows if not row.label.text]
    heads = (
        header[:-1]
        if sense_of(header[-1].text) == "aside" and not is_a_name(header[-1].text) and len(header) > 2
        else header
    )
    counts = Counter(len(row.values) + bool(row.label.text) for row in rows)
    counts_up = len(first) > 1 and first[:-1] == [str(number) for number in range(1, len(first))]
    for_labels = sense_of(header[0].text) == "hand" and (counts_up or len(first) < 2 or not is_a_name(header[0].text))
    heads = heads[for_labels:]
    in_the_margin = aligned and rows[0].values[0].start < header[0].start - 1
    widest = max((len(row.values) for row in rows if not row.label.text), default=0)
    numbered = for_labels or (counts_up and (widest > len(heads) or in_the_margin))
    usual = max(counts, key=lambda count: (counts[count], count)) - (numbered or 2 * len(first) < len(rows))
    if sum(is_a_name(head.text) for head in heads) < 2 or not (usual == len(heads) or (aligned and usual < len(heads))):
        return None
    empty = header[0]._replace(text="")
    return [[empty, *heads], *(fitted(row, heads, numbered, aligned) for row in rows)]


def _with_players_down(header: str, rows: list[Numbers]) -> list[Cells]:
    """Those with fewer numbers than the others cannot be told which hands they missed."""
    most = max(len(row.values) for row in rows)
    if len({row.label.text for row in rows}) < len(rows) or most < 2:
        return []
    if short := next((row for row in rows if len(row.values) < most), None):
        if not any(row.total for row in rows) and not any(
            c.text in ("0", "1") or c.text[0] in "+-" for row in rows for c in row.values
        ):
            return []
        message = _(
            "{name} has {count} numbers, and another player has {most}. Write 0 or x for the hands left out.",
            name=short.label.text,
            count=len(short.values),
            most=most,
        )
        raise Misread(short.label, message)
    line, words = rows[0].label.line, header.split()
    labels = [""] * most + ["total"]
    if len(words) > 2 and not any(row.total for row in rows):
        for index, word in ((0, words[1]), (most - 1, words[-1]), (most - 1, " ".join(words[-2:]))):
            labels[index] = word if sense_of(word) == "total" else labels[index]
    heads = [Cell("name", line), *(Cell(label, line) for label in labels)]
    blank = Cell("", line, value=BLANK)
    return [heads, *([row.label, *row.values, row.total or blank, *filter(None, [row.note])] for row in rows)]


def _in_blocks(rows: list[Numbers], lines: Sequence[str]) -> list[Numbers]:
    """Each player's name may stand on the line above their numbers, and their total on the line below."""
    blocks: list[Numbers] = []
    for row in rows:
        line = row.label.line
        name = cell_at(lines[line - 2].rstrip(": "), line - 1) if line > 1 else row.label
        if not row.label.text and is_a_name(name.text):
            blocks.append(row._replace(label=name))
        elif blocks and blocks[-1].total is None and len(row.values) == 1 and sense_of(row.label.text) == "total":
            blocks[-1] = blocks[-1]._replace(total=row.values[0])
        elif blocks:
            return rows
    return blocks if len(blocks) > 1 else rows


def _without_dashes_between(rows: list[Numbers]) -> list[Numbers]:
    """A dash is a blank, unless one stands between every two numbers."""
    joined = all(len(row.values) % 2 and {cell.text for cell in row.values[1::2]} == {"-"} for row in rows)
    return [row._replace(values=row.values[::2]) for row in rows] if joined else rows


def _is_a_title(row: Numbers) -> bool:
    label = row.label.text
    return bool(re.search(r"[^\W\d]", label)) and not (hand_label(plain(label)) or sense_of(label))


def spaced(lines: Sequence[str]) -> tuple[list[Cells], int | None]:
    """The rows, and the line of any header that only they stand for."""
    rows = _in_blocks([row for number, line in enumerate(lines, 1) if (row := numbers_on(line, number))], lines)
    rows = [
        row
        for row in rows
        if len(row.values) + bool(row.total) > 1 and not (row.note and re.search(r"^\S+ +[-+]?\d", row.note.text))
    ]
    rows = _without_dashes_between(rows)
    if len(rows) > 2 and len(rows[0].values) < min(len(row.values) for row in rows[1:]):
        rows = rows[bool(rows[0].note or _DATE.search(lines[rows[0].label.line - 1])) and _is_a_title(rows[0]) :]
    of_players = [row for row in rows if is_a_name(row.label.text)]
    down = len(of_players) > 1 and 2 * len(of_players) > len(rows)
    rows = of_players if down else list(dropwhile(_is_a_title, rows))
    if not down:
        rows = [row for row in rows if len(row.values) > 2 or not _is_a_title(row)]
    if not rows:
        return [], None
    above = [n for n in range(1, rows[0].label.line) if lines[n - 1].strip() and not is_a_ruler(lines[n - 1])]
    if down:
        header = lines[above[-1] - 1] if above else ""
        heads_hands = sense_of("".join(header.split()[:1])) == "names" or len(re.findall(r"\d\b", header)) > 2
        return _with_players_down(header if heads_hands else "", rows), above[-1] if heads_hands else None
    for number in reversed(above[-4:]):
        line = lines[number - 1]
        if number == above[-1] or _PLAYERS.match(plain(line)):
            for header_cells in _headers(line, number):
                if len(header_cells) > 1 and (table := _with_players_across(header_cells, rows, "  " in line.strip())):
                    return table, None
    if above and len(rows) > 1 and len(counts := {len(row.values) for row in rows}) == 1:
        names = cell_at(lines[above[-1] - 1], above[-1])
        if names.text.istitle() and not re.search(r"[\d:]", names.text):
            message = _(
                "The rows below have {count} numbers. Give as many names, with commas between.", count=min(counts)
            )
            raise Misread(names, message)
    return [], None
