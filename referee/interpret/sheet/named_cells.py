"""Tables that have their names in the cells, and not in the headings."""

import re

from referee.formats.names import bare, name_key
from referee.interpret.sheet.cells import Cells, Value, cell_in, hand_number, labels_a_hand
from referee.interpret.sheet.labels import BY_RESULT, PLACE_WORDS, is_a_name, sense_of
from referee.interpret.sheet.sheet import Row, Sheet

_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}$")


def by_place(header: Cells, body: list[Cells]) -> Sheet | None:
    """With a column for each place, and names in the cells."""
    places = {index: place for index, head in enumerate(header) if (place := PLACE_WORDS.get(name_key(head.text)))}
    for index, head in enumerate(header if places else ()):
        if (place := BY_RESULT.get(bare(head.text))) and place not in places.values():
            places[index] = place
    if len(places) < 2 or 1 not in places.values():
        return None
    sheet = Sheet({}, used={header[0].line})
    for cells in body:
        names = {index: cell for index in places if not (cell := cell_in(cells, index)).holds("blank")}
        if len(names) > 1 and all(is_a_name(cell.text) for cell in names.values()):
            label = cells[0] if 0 not in places else cells[0]._replace(text="")
            notes = [cell for index, cell in enumerate(cells[1:], 1) if cell.text and index not in places]
            row = Row(label, {}, hand_number(label), notes)
            for index, cell in names.items():
                sheet.seat(row, cell, header[index]._replace(line=cell.line, value=Value("place", place=places[index])))
            sheet.add(row, "hand")
            sheet.used.add(label.line)
    return sheet if sheet.hands else None


def by_entry(header: Cells, body: list[Cells]) -> Sheet | None:
    """With a row for each player in each hand, as a program writes it."""
    senses = [sense_of(head.text) for head in header]
    if not {"hand", "names", "total"} <= {*senses} or senses.count(None) > 1:
        return None
    counters = [at for at, sense in enumerate(senses) if sense == "hand"]
    counting = max(counters, key=lambda at: len({cell_in(row, at).text for row in body}))
    sheet, last, naming = Sheet({}, used={header[0].line}), None, senses.index("names")
    names = [cell_in(row, naming).text for row in body]
    if 2 * sum(map(str.__eq__, names, names[1:])) >= len(names):
        body = sorted(body, key=lambda row: hand_number(cell_in(row, counting)) or 0)
    for cells in body:
        label, name, score = (cell_in(cells, at) for at in (counting, naming, senses.index("total")))
        if not (labels_a_hand(label) and is_a_name(name.text) and score.holds("amount")):
            continue
        days = [cell.text[:10] for cell in cells if _DAY.match(cell.text)]
        hand = [*days, *(cell_in(cells, at).text for at in counters)]
        if hand != last:
            sheet.add(Row(label, {}, hand_number(label)), "hand")
        last = hand
        sheet.seat(sheet.hands[-1], name, score)
        sheet.hands[-1].notes += [cell for cell in cells if cell.text and cell not in (label, name, score)]
        sheet.used.add(label.line)
    numbers = [row.number for row in sheet.hands if row.number]
    if len({*numbers}) < len(numbers):
        for row in sheet.hands:
            row.number, sheet.is_plain = None, False
    return sheet if sheet.hands and len(sheet.hands[0].cells) > 1 else None
