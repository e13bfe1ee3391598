"""Finds the names, the hands and the totals among rows of cells."""

import re
from itertools import pairwise

from referee.formats.names import bare
from referee.formats.text import plain
from referee.interpret.sheet.cells import Cell, Cells, Misread, Value, cell_at, cell_in, hand_number, labels_a_hand
from referee.interpret.sheet.labels import (
    RANKING,
    any_word_for,
    hand_label,
    has_sense,
    is_a_name,
    is_a_time,
    may_head_a_player,
    sense_of,
)
from referee.interpret.sheet.named_cells import by_entry, by_place
from referee.interpret.sheet.patterns import agreeing
from referee.interpret.sheet.remarks import said_in
from referee.interpret.sheet.sheet import Row, Sheet, named
from referee.interpret.sheet.signs import is_a_move
from referee.language import _
from referee.problem import clipped

_ROWS_ABOVE_THE_HEADER, _COLUMNS = 12, 60
_AFTER_A_HEAD = re.compile(r"(?<! [^\W\d])[:. ]{1,9}$|:$")
_FIGURE = re.compile(r"[^\w\[]{0,2}\d[^\s:]*(?: [-+*/x=] \d+)*$")
_SO_FAR = re.compile(any_word_for("so_far"))
_A_REMARK = re.compile(r"\([^()]+ [^()]+\)")
_WITH_ITS_TOTAL = re.compile(r"(?P<name>.*[^\W\d].*?) *[(:] *(?P<total>[-+−]?\d+k?)\)?")
_WITH_A_SCORE = re.compile(r"(?:: *|(?<![\w#]) |(?<=^\d) )[-+$]*\d+(?:k|\.\d\d)?$")


def _counts_up(cells: Cells) -> bool:
    numbers = [number for cell in cells if (number := hand_number(cell)) is not None]
    return len(numbers) > 1 and 4 * sum(b == a + 1 for a, b in pairwise(numbers)) >= 3 * (len(numbers) - 1)


def _is_for_labels(head: Cell, column: Cells) -> bool:
    """For a column on the left. A player's scores may count up too, but seldom from 1 and for long."""
    if sense_of(head.text) == "hand":
        return not is_a_name(head.text) or _counts_up(column) or not all(cell.value for cell in column)
    numbers = [cell.text for cell in column if cell.scored]
    from_one = numbers == [str(number) for number in range(1, len(numbers) + 1)]
    return from_one and (len(numbers) > 5 or sense_of(column[-1].text) == "total")


def _is_of_scores(filled: Cells) -> bool:
    """Even of scores that cannot be read: those must be asked about, and not passed over."""
    likely = [
        cell.value is not None or (_FIGURE.match(cell.text) and not is_a_time(plain(cell.text))) for cell in filled
    ]
    return any(cell.holds("amount") for cell in filled) or 2 * sum(map(bool, likely)) > len(filled)


def _refuse_a_table_beside(header: Cells, first: Cells) -> None:
    names = [head for head, cell in zip(header, first, strict=False) if is_a_name(head.text) and cell.holds("amount")]
    if len(names) > 1:
        raise Misread(names[0], _("A second table seems to start here. Check one table at a time."))


def _player_columns(header: Cells, body: list[Cells]) -> list[int]:
    found: list[int] = []
    for index, head in enumerate(header):
        column = [row[index] for row in body if index < len(row)]
        filled = [cell for cell in column if cell.text]
        if len(found) > 1 and not (head.text or filled):
            _refuse_a_table_beside(header[index:], body[0][index:])
            break
        if may_head_a_player(head.text) and _is_of_scores(filled):
            found += [] if not found and _is_for_labels(head, column) else [index]
    return found


def _with_one_who_balances(players: list[int], header: Cells, body: list[Cells]) -> list[int]:
    """A column that brings every hand to one sum is a player's, whatever word their name spells."""

    def balance(columns: list[int]) -> int:
        rows = [
            [cell.value.amount.value for n in columns if (cell := cell_in(row, n)).value] for row in body[:_COLUMNS]
        ]
        are_places = all(sorted(row) == list(range(len(row))) for row in rows)
        return 2 if {*map(sum, rows)} == {0} else len({*map(sum, rows)}) == 1 and (len(rows) > 2 or are_places)

    others = [index for index, head in enumerate(header) if index not in players and head.text.istitle()]
    missing = [index for index in others if len(body) > 1 and balance([*players, index]) > balance(players)]
    return sorted(players + missing[:1])


def _row(cells: Cells, header: Cells, players: list[int]) -> tuple[Row, str | None]:
    """Also what kind of row its label makes it: None for a label that is not understood."""
    left = zip(cells[: players[0]], header, strict=False)
    labels = [cell for cell, head in left if cell.text and (sense_of(head.text) != "aside" or sense_of(cell.text))]
    label = max(labels, key=lambda cell: (sense_of(cell.text) == "total", labels_a_hand(cell)), default=None)
    row = Row(
        label or cell_in(cells, 0)._replace(text=""), {header[index].text: cell_in(cells, index) for index in players}
    )
    row.notes = [cell for index, cell in enumerate(cells) if cell.text and index not in players and cell is not label]
    beside = (at for at, cell in enumerate(cells[: len(header)]) if at not in players and cell is not label)
    row.others = {header[at].text: cells[at] for at in beside if header[at].text and cells[at].holds("amount")}
    if label is None or labels_a_hand(label):
        row.number = label and hand_number(label)
        return row, "hand"
    return row, sense_of(label.text) or ("extra" if "payments" in said_in(plain(label.text)) else None)


def _refuse_numbers_without_a_name(row: Cells, header: Cells, players: list[int]) -> None:
    for index in range(players[0], min(len(row), players[-1] + 2)):
        head = cell_in(header, index)
        if index not in players and row[index].holds("amount") and sense_of(head.text) is None:
            raise Misread(row[index], _("This number is under no player's name. Name its column, or take it out."))


def _is_an_initial(cell: Cell) -> bool:
    return len(cell.text) == 1 and cell.text.isupper()


def _is_of_names(cells: Cells, header: Cells) -> bool:
    """Whether a row names the players anew."""
    filled = [cell for cell, head in zip(cells, header, strict=False) if cell.text and may_head_a_player(head.text)]
    return len(filled) > 1 and all(_is_an_initial(cell) or (is_a_name(cell.text) and not cell.value) for cell in filled)


def _without_totals(header: Cells) -> tuple[Cells, Cells]:
    """A score app may show each total in its player's heading. Also a row of those totals."""
    found = [_WITH_ITS_TOTAL.fullmatch(cell.text) for cell in header]
    if sum(map(bool, found)) < 2:
        return [cell._replace(text=_AFTER_A_HEAD.sub("", cell.text)) for cell in header], []
    names = [cell._replace(text=each["name"]) if each else cell for cell, each in zip(header, found, strict=True)]
    return names, [
        cell_at(each["total"] if each else "", cell.line, cell.column, cell.start)
        for cell, each in zip(header, found, strict=True)
    ]


def _says_more(head: Cell, index: int, body: list[Cells]) -> bool:
    """For a cell of the heading row that is no player's: it heads nothing, or has a remark in brackets."""
    heads_nothing = sense_of(head.text) is None and not any(cell_in(row, index).text for row in body[:_COLUMNS])
    return bool(head.text) and (heads_nothing or bool(_A_REMARK.search(head.text)))


def _across(first_header: Cells, rows: list[Cells]) -> Sheet | None:
    """With a column for each player. Their names may come again, and be others."""
    sheet, heads = Sheet({}), dict[str, Cell]()
    starts = [-1, *(at for at, row in enumerate(rows[:-1]) if _is_of_names(row, first_header))]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        header, totals = _without_totals((rows[start] if start >= 0 else first_header)[:_COLUMNS])
        header = [cell._replace(text=sheet.as_first_spelt(cell.text, heads)) for cell in header]
        body = rows[start + 1 : end]
        players = _with_one_who_balances(_player_columns(header, body), header, body)
        if len(players) < 2 or any(is_a_move(cell_in(row, index)) for row in body for index in players):
            return None
        heads = heads | named([header[index] for index in players]) | heads
        sheet.used |= {cell.line for cell in header}
        sheet.aside += [cell for at, cell in enumerate(header) if at not in players and _says_more(cell, at, body)]
        if totals:
            sheet.add(_row(totals, header, players)[0], "totals")
        for cells in body:
            _add(sheet, cells, header, players)
        beside = {heading for row in sheet.hands for heading in row.others} - heads.keys()
        sheet.others |= {head.text: head for head in header if head.text in beside}
    for row in sheet.rows:
        row.cells |= {
            name: Cell("", row.first_cell.line, value=Value("absent")) for name in heads if name not in row.cells
        }
    sheet.names = named(list(heads.values()))
    return sheet if sheet.rows else None


def _add(sheet: Sheet, cells: Cells, header: Cells, players: list[int]) -> None:
    row, kind = _row(cells, header, players)
    held = row.cells.values()
    if not any(cell.holds("amount", "place", "formula", "struck") or _FIGURE.match(cell.text) for cell in held):
        # A hand that is not played yet says nothing. Any other words are left to be heard.
        if kind in ("hand", "total") and not any(cell.text for cell in (*held, *row.notes)):
            sheet.used.add(row.label.line)
        return
    sheet.used.update(cell.line for cell in cells)
    is_past_the_end = sheet.past_the_totals and not (sheet.totals and _SO_FAR.match(plain(sheet.totals.label.text)))
    below_the_totals = sheet.past_the_totals and kind != "hand"
    # Of two rows of totals, the second may count more than these hands.
    is_just_a_total = kind == "total" and (has_sense(row.label.text, "total") or not sheet.adds_up())
    other_totals = below_the_totals and not (is_just_a_total and _adds_most_up(row, sheet))
    if all(cell.holds("struck", "blank") for cell in held):
        sheet.add(row, "ignored")
        return
    if kind == "aside" or other_totals or (is_past_the_end and not row.label.text):
        is_worked_out = kind == "aside" and sheet.past_the_totals and "payments" not in said_in(plain(row.label.text))
        rival = "totals" if kind == "total" else "hand" if kind == "hand" else "extra"
        sheet.add(row, "ignored", *([] if is_worked_out else [rival]))
        return
    _refuse_numbers_without_a_name(cells, header, players)
    kinds = ("amount", "place", "blank", "absent", "winner", *(["formula"] if kind != "hand" else []))
    if unread := next((cell for cell in held if not cell.holds(*kinds)), None):
        message = _("“{text}” is not a score. Write a number, or x for a hand sat out.", text=clipped(unread.text))
        raise Misread(unread, message)
    sheet.aside += [row.label] * (kind == "total" and bool(_A_REMARK.search(row.label.text)))
    if kind in ("hand", "total"):
        sheet.add(row, "hand" if kind == "hand" else "totals")
    elif kind is None and _adds_most_up(row, sheet) and not all(each.rivals for each in sheet.hands):
        sheet.add(row, "totals", "hand", "ignored")
    elif kind == "before" and not sheet.hands:
        sheet.add(row, "before")
    elif kind == "extra" and sheet.hands:
        sheet.add(row, "extra", "ignored")
    else:
        sheet.add(row, "hand", "extra" if sheet.hands else "before", "totals", "ignored")


def _adds_most_up(row: Row, sheet: Sheet) -> bool:
    written = row.amounts()
    return len(sheet.hands) > 1 and 2 * agreeing(written, sheet.sums()) > len(written)


def _turned(header: Cells | None, rows: list[Cells]) -> Sheet | None:
    """With a row for each player, which is read as if it were a column."""
    first = next((index for index, cell in enumerate(rows[0]) if is_a_name(cell.text)), 0)
    width = max(map(len, rows))
    heads = header or [Cell("", rows[0][0].line, index + 1) for index in range(width)]
    ranks = [index for index in range(first) if RANKING.fullmatch(plain(cell_in(heads, index).text))]
    columns = [
        [cell_in(heads, index), *(cell_in(row, index) for row in rows)] for index in (*range(first, width), *ranks)
    ]
    names = [columns[0][0]._replace(text=""), *columns[0][1:]]
    if len({bare(cell.text) for cell in names}) < len(names):
        return None
    texts, numbers = list[Cells](), list[Cells]()
    for column in columns[1:]:
        (numbers if any(cell.scored or cell.holds("formula") for cell in column[1:]) else texts).append(column)
    if any(is_a_move(cell) for column in texts for cell in column[1:]):
        return None
    sheet = _across(names, numbers)
    if sheet:
        sheet.players_down = True
        sheet.aside += [cell for column in texts for cell in column[1:] if not cell.holds("blank", "absent")]
    return sheet


def _is_a_players_row(row: Cells) -> bool:
    first = next((index for index, cell in enumerate(row[:4]) if cell.text and not cell.holds("amount")), None)
    return first is not None and is_a_name(row[first].text.rstrip(": ")) and any(c.scored for c in row[first + 1 :])


def _down(rows: list[Cells]) -> Sheet | None:
    start = next((index for index, row in enumerate(rows) if _is_a_players_row(row) and not _heads_hands(row)), None)
    if start is None or start > _ROWS_ABOVE_THE_HEADER:
        return None
    body = [row for row in rows[start:] if _is_a_players_row(row) or any(sense_of(c.text) == "total" for c in row[:3])]
    body = [[cell._replace(text=cell.text.rstrip(": ")) for cell in row] for row in body[:_COLUMNS]]
    header = rows[start - 1] if start and _heads_hands(rows[start - 1]) else None
    return _turned(header, body) if len(body) > 1 else None


def _heads_hands(row: Cells) -> bool:
    labels = [cell for cell in row if labels_a_hand(cell)]
    if any(sense_of(cell.text) in ("names", "total") for cell in row) or not all(cell.scored for cell in labels):
        return True
    return _counts_up(labels) and not any(is_a_name(cell.text) for cell in row)


def _is_cut_in_the_wrong_places(rows: list[Cells]) -> bool:
    """As “Hand 1: 2, 0, 1” is, at its commas."""
    firsts = [plain(row[0].text) for row in rows[:_ROWS_ABOVE_THE_HEADER] if row[0].column and not row[0].value]
    after_labels = [text[label[1] :] if (label := hand_label(text)) else text for text in firsts if not is_a_time(text)]
    return sum(bool(_WITH_A_SCORE.search(text)) for text in after_labels) > (len(rows) > 2)


def _with_room_for_a_label(rows: list[Cells]) -> list[Cells]:
    """Where only the totals have one, their row is a cell longer."""
    if len(rows) < 3 or sense_of(rows[-1][0].text) != "total" or {*map(len, rows[:-1])} != {len(rows[-1]) - 1}:
        return rows
    is_whole = len(rows[1]) > 1 and rows[1][0].scored and all(is_a_name(cell.text) for cell in rows[0])
    return [*([Cell("", row[0].line), *row] for row in rows[:-1]), rows[-1]] if is_whole else rows


def in_a_grid(rows: list[Cells]) -> Sheet | None:
    if _is_cut_in_the_wrong_places(rows):
        return None
    rows = _with_room_for_a_label(rows)
    for index, header in enumerate(rows[: _ROWS_ABOVE_THE_HEADER + 1]):
        if all(2 * sum(cell.holds("place") for cell in row) > len(row) for row in rows[index : index + 2]):
            continue
        if sheet := by_place(header, rows[index + 1 :]) or by_entry(header, rows[index + 1 :]):
            return sheet
        names = [place for place, cell in enumerate(header) if may_head_a_player(cell.text.rstrip(": "))]
        below = (row for row in rows[index + 1 : index + 3] if any(cell.text for cell in row[1:]))
        first = next(below, header[:1])
        heads_scores = len(names) > 1 and any(
            cell_in(first, n).scored or _FIGURE.match(cell_in(first, n).text) for n in names
        )
        has_scores = any(cell.scored and re.search(r"\d", cell.text) for cell in header)
        if heads_scores and not has_scores and (sheet := _across(header, rows[index + 1 :])):
            return sheet
    return _down(rows)
