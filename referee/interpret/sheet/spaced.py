"""Makes a table of lines of numbers, with the names above them or before each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from referee.formats.text import plain
from referee.interpret.sheet.cells import BLANK, Cell, Cells, Misread, apart, cell_at, is_a_ruler
from referee.interpret.sheet.labels import NUMBERS, PLACE_WORDS, hand_label, has_sense, is_a_name, sense_of
from referee.interpret.sheet.number_lines import Numbers, numbers_on
from referee.language import _

_APART = re.compile(r"[^\s,;/|-](?:[^\s,;/|]| (?=[^\s,;/|-]))*(?<![,;/|-])")
_BEFORE_THE_NAMES = re.compile(
    r".*\((?=[^(),]{1,40},[^()]{1,200}\):?$)|.*(?::|\b(?:order|players|columns)(?: is| are| goes)|\bthu tu(?: la)?) "
)
_LOOKED_ABOVE, _HEADING = 4, 200


def _headers(line: str, number: int) -> Iterator[Cells]:
    """Each way of cutting a line of names."""
    text = re.sub(r" \([^()]* [^()]*\) *$|(?<= )(?:vs\.?|and|&|và)(?= )", lambda found: ",".ljust(len(found[0])), line)
    start = found.end() if (found := _BEFORE_THE_NAMES.match(plain(line))) else 0
    end = plain(line).rindex(")") if found and found[0].endswith("(") else len(text)
    for pattern in (_APART, re.compile(r"[^-]+"), re.compile(r"[^\s,;/|]+(?: \([-+]?\d+k?\))?")):
        cells = [cell_at(found[0], number, 0, found.start()) for found in pattern.finditer(text, start, end)]
        yield [cell for cell in cells if cell.text.strip("-,;/|")]
    if start:
        yield [cell for cell in cells if cell.text.istitle()]


def _under(values: Cells, heads: Cells) -> Cells | None:
    """Where some are left blank, each must stand plainly under one name."""
    placed: dict[int, Cell] = {}
    for cell in values:
        over = [at for at, head in enumerate(heads) if -len(cell.text) < cell.start - head.start <= len(head.text)]
        if len(over) != 1 or over[0] in placed:
            return None
        placed[over[0]] = cell
    return [placed.get(index, Cell("", values[0].line, 0, head.start, BLANK)) for index, head in enumerate(heads)]


def fitted(row: Numbers, heads: Cells, numbered: bool = False, aligned: bool = False) -> Cells:
    """The label, a cell for each head, and any note."""
    label, values, note = row.label, row.values, row.note
    if row.total and len(values) < len(heads):
        values = [*values, row.total]
    if numbered and not label.text and (len(values) > len(heads) or (aligned and values[0].start < heads[0].start - 1)):
        label, *values = values
    if len(values) == len(heads) + 1 and (note or values[-1].holds("absent")):
        *values, last = values
        note = last._replace(text=f"{last.text} {note.text}" if note else last.text, value=None)
    under = values if len(values) == len(heads) else _under(values, heads) if aligned and values else None
    if under is None:
        raise Misread(
            row.values[0], _("There are {count} numbers for {players} players.", count=len(values), players=len(heads))
        )
    return [label, *under, *filter(None, [note])]


def _without_a_tick(row: Numbers, count: int) -> Numbers:
    return row._replace(values=row.values[:-1]) if row.values[count:] and row.values[-1].holds("winner") else row


def _may_be_a_remark(row: Numbers) -> bool:
    return is_a_name(row.label.text) or row.label.text.count(" ") > 1


def _counts_up(rows: list[Numbers], width: int) -> bool:
    """Whether the first number of each row counts the hands. One may be played again, or left out."""
    firsts = [row.values[0].text for row in rows if not row.label.text]
    has_one_more = [row.values[0].text for row in rows if not row.label.text and len(row.values) > width]
    numbers = [int(text) if text.isdecimal() else -1 for text in has_one_more or firsts[:-1]]
    steps = Counter(after - before for before, after in pairwise([0, *numbers][len(has_one_more) > 3 :]))
    return len(firsts) > 1 and steps.keys() <= ({0, 1, 2} if has_one_more else {1}) and 2 * steps[1] >= steps.total()


def _across(header: Cells, rows: list[Numbers], aligned: bool) -> list[Cells] | None:
    """None where these are not the names of those numbers."""
    counts_up = _counts_up(rows, len(header))
    may_be_a_player = is_a_name(header[0].text) and not (counts_up and len(rows) > 2)
    for_labels = sense_of(header[0].text) == "hand" and not may_be_a_player
    for_notes = sense_of(header[-1].text) == "aside" and not is_a_name(header[-1].text)
    heads = header[for_labels : len(header) - for_notes]
    rows = [_without_a_tick(row, len(heads)) for row in rows]
    juts_out = aligned and rows[0].values[0].start < header[0].start - 1
    has_a_column_more = juts_out or any(len(row.values) > len(heads) for row in rows)
    numbered = for_labels or (counts_up and has_a_column_more)
    counts = Counter(len(row.values) - (numbered and not row.label.text) for row in rows)
    usual = max(counts, key=lambda count: (counts[count], count))
    if sum(is_a_name(head.text) for head in heads) < 2 or not (usual == len(heads) or (aligned and usual < len(heads))):
        return None
    rows = [row for row in rows if len(row.values) == len(heads) or not _may_be_a_remark(row)]
    return [[header[0]._replace(text=""), *heads], *(fitted(row, heads, numbered, aligned) for row in rows)]


def down(header: str, rows: list[Numbers]) -> list[Cells]:
    """Those with fewer numbers than the others cannot be told which hands they missed."""
    is_wordy = not all(cell.holds("amount") for cell in rows[0].values)
    rows = rows[len(rows[0].values) < min(len(row.values) for row in rows[1:]) - (not is_wordy) :]
    most = max(len(row.values) for row in rows)
    if len({row.label.text for row in rows}) < len(rows) or most < 2:
        return []
    if short := next((row for row in rows if len(row.values) < most), None):
        message = _(
            "{name} has {count} numbers, and another player has {most}. Write 0 or x for the hands left out.",
            name=short.label.text,
            count=len(short.values),
            most=most,
        )
        raise Misread(short.label, message)
    line, words = rows[0].label.line, header.split()
    ends_in_a_total = len(words) > 2 and sense_of(words[-1]) == "total" and not any(row.total for row in rows)
    labels = [""] * (most - 1) + ["total" * ends_in_a_total, "total"]
    heads, blank = [Cell("name", line), *(Cell(label, line) for label in labels)], Cell("", line, value=BLANK)
    return [heads, *([row.label, *row.values, row.total or blank, *filter(None, [row.note])] for row in rows)]


def _is_a_row(row: Numbers) -> bool:
    """Not a title or a remark that happens to hold numbers."""
    label, count = row.label.text, len(row.values) + bool(row.total)
    is_labelled = not re.search(r"[^\W\d]", label) or hand_label(plain(label)) or label in NUMBERS or sense_of(label)
    another = row.note and re.match(r"\S+ +(?:[-+]?\d|(\w+))", row.note.text)
    goes_on = another and count < 3 and (not another[1] or another[1] in PLACE_WORDS)
    if goes_on or (label in PLACE_WORDS and any(cell.holds("place") for cell in row.values)):
        return False
    return count > 1 and bool(is_labelled or (count > 2 and not row.note) or is_a_name(label))


def _counts_hands(line: str) -> bool:
    return re.findall(r"\d+", line[:_HEADING])[:3] == ["1", "2", "3"]


def spaced(lines: Sequence[str]) -> tuple[list[Cells], set[int]]:
    """The rows, with a row of names wherever the players change; and any other lines that they stand for."""
    firsts = ["" if _counts_hands(line) else "".join(line.split()[:1]) for line in lines]
    # “Lan 3 0 1” is a hand only among other rows that begin so.
    lone_names = {word for word, count in Counter(firsts).items() if count == 1 and has_sense(word, "also_a_name")}
    found = filter(None, (numbers_on(line, at + 1, firsts[at] in lone_names) for at, line in enumerate(lines)))
    rows = {row.values[0].line: row for row in found if _is_a_row(row)}
    filled = [number for number, line in enumerate(lines, 1) if line.strip() and not is_a_ruler(line)]
    of_players = [row for row in rows.values() if is_a_name(row.label.text)]
    above = max((number for number in filled if of_players and number < of_players[0].label.line), default=0)
    header = lines[above - 1] if above else ""
    names_above = [name for name in header.split() if name.istitle() and is_a_name(name) and "  " in header.strip()]
    if len(of_players) > 1 and 2 * len(of_players) > len(rows) and len(names_above) != len(of_players[0].values):
        heads_hands = sense_of("".join(header.split()[:1])) == "names" or _counts_hands(header)
        return down(header * heads_hands, of_players), {above} if heads_hands else set()
    table: list[Cells] = []
    for names, block in _sections(lines, filled, rows):
        table += _across(names, block, "  " in lines[names[0].line - 1].strip()) or []
    return table, set()


def _sections(lines: Sequence[str], filled: list[int], rows: dict[int, Numbers]) -> list[tuple[Cells, list[Numbers]]]:
    """Each row of names, with the rows of numbers that follow it."""
    stretches = [list(group) for _is_numbers, group in groupby(filled, rows.__contains__)]
    sections: list[tuple[Cells, list[Numbers]]] = []
    for above, numbers in pairwise([[], *stretches]):
        block = [rows[number] for number in numbers if number in rows]
        looked_at = above[::-1][: 1 if sections else _LOOKED_ABOVE] if block else []
        headers = (header for number in looked_at for header in _headers(lines[number - 1], number))
        if header := next((each for each in headers if len(each) > 1 and _may_name(each, block, bool(sections))), None):
            sections.append((header, []))
        if sections:
            sections[-1][1].extend(block)
    return sections


def _may_name(header: Cells, block: list[Numbers], again: bool) -> bool:
    """Under the first names, a remark must not be taken for more."""
    names = [cell for cell in header if is_a_name(cell.text) or not (sense_of(cell.text) or cell.holds("amount"))]
    counts = {len(row.values) - numbered for row in block for numbered in (0, not row.label.text)}
    is_wider = len(names) > max(counts) and header[1].start > header[0].start + len(header[0].text) + 1
    if again:
        return len(names) in counts and all(cell.text.istitle() or cell.text.isupper() for cell in names)
    return (len(names) in counts or is_wider) and all(len(cell.text.split()) < 4 for cell in names)


def lined_up(lines: Sequence[str]) -> list[Cells]:
    """Whatever its cells hold, where two spaces or more part them and each stands under its heading."""
    rows = [row for number, line in enumerate(lines, 1) if len(row := apart(line, number)) > 2]
    if not rows:
        return []
    heads, table = [Cell("", rows[0][0].line)] * (rows[0][0].start > 1) + rows[0], []
    for row in rows[1:]:
        notes = [cell for cell in row if cell.start > heads[-1].start + len(heads[-1].text)]
        cells = row[: len(row) - len(notes)]
        if len(row) == len(heads):
            table.append(row)
        elif cells and (placed := _under(cells, heads)):
            table.append(placed + notes)
    return [heads, *table]


def stacked(lines: Sequence[str]) -> list[Cells]:
    """A table that is copied from a phone may come with one cell on each line."""
    cells = [cell_at(line, number) for number, line in enumerate(lines, 1) if line.strip()]
    runs = [list(group) for _is_a_score, group in groupby(cells, lambda cell: cell.scored)]
    rows = [[labels[-1], *scores] for labels, scores in pairwise(runs) if scores[0].scored]
    if len(rows) < 2 or len({*map(len, rows)}) > 1 or len(runs[0]) < len(rows[0]):
        return []
    return [[rows[0][0]._replace(text=""), *runs[0][-len(rows[0]) : -1]], *rows]
