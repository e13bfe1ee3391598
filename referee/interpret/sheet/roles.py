"""Gives each column and each row of numbers its role: the likeliest, unless an answer says otherwise.

The totals serve as a checksum. Where they all add up, the roles of the rows above them have no rivals.
"""

from collections import Counter
from decimal import Decimal
from itertools import chain, pairwise

from referee.game.seats import MOST_SEATS
from referee.interpret.choices import Choices, Fork
from referee.interpret.sheet import patterns
from referee.interpret.sheet.cells import BLANK, Cell, Misread
from referee.interpret.sheet.doubts import is_called_off, is_in_doubt
from referee.interpret.sheet.labels import has_sense, is_a_name, sense_of
from referee.interpret.sheet.patterns import Scores, agreeing, sums_of
from referee.interpret.sheet.remarks import Remarks
from referee.interpret.sheet.sheet import Sheet, named
from referee.language import _
from referee.problem import clipped

_ROW_ROLES = ("hand", "totals", "extra", "before", "cancelled", "ignored")
_SURE_TOTALS = 3


def _is_an_intruder(name: str, rows: list[Scores]) -> bool:
    """Whether the hands have a pattern without this column, and none with it."""
    without = [{other: score for other, score in row.items() if other != name} for row in rows]
    fits = len(rows) > 1 and min(map(len, without)) > 1
    return fits and patterns.have_one_sum(without) and not patterns.have_one_sum(rows)


def _is_no_score(name: str, rows: list[Scores]) -> bool:
    """Such as a count that goes up evenly, or the sum of the others, which may be 0."""
    values = [row[name] for row in rows if name in row]
    steps = {after - before for before, after in pairwise(values)}
    adds_up = all(2 * row.get(name, 0) == sum(row.values()) != 0 for row in rows if len(row) > 2) and len(rows[0]) > 2
    is_a_count = len(steps) == 1 and 0 not in values and not patterns.have_one_sum(rows)
    if len(values) > 1 and not any(values) and not any(sum(row.values()) for row in rows):
        return True
    return len(values) > 2 and (is_a_count or (adds_up and not patterns.are_standard(rows)))


def _holds_totals(heading: str, sheet: Sheet) -> bool:
    """Tong may be a player, so a heading of one word must be borne out by each hand's sum."""
    cells = [(row, value) for row in sheet.hands if heading in row.others and (value := row.others[heading].value)]
    right = sum(value.amount.value == sum(row.amounts().values()) for row, value in cells)
    return sense_of(heading) == "total" and (not heading.isalpha() or 2 * right > len(cells))


def _choose_columns(sheet: Sheet, choices: Choices) -> dict[str, Fork]:
    rows, forks = [row.amounts() for row in sheet.hands], {}
    heads = (
        dict(sorted((sheet.names | sheet.others).items(), key=lambda item: item[1].column))
        if sheet.others
        else sheet.names
    )
    for name, head in heads.items():
        if name in sheet.names:
            parts = [name] if name.istitle() else [name, *name.split()]
            unlike = not is_a_name(name) or any(has_sense(each, "seldom_a_name") for each in parts)
            intruder = len(sheet.names) > 2 and _is_an_intruder(name, rows)
            likeliest = "no_player" if unlike and (intruder or len(rows[0]) > MOST_SEATS) else "player"
            in_doubt = unlike or intruder or _is_no_score(name, rows)
        else:
            likeliest, in_doubt = "no_player", not (sense_of(name) == "hand" or _holds_totals(name, sheet))
        ways = ("player", "no_player")
        forks[name] = choices.choose(
            "column_role", name, ways, likeliest, ways * in_doubt, head.line, column=clipped(name)
        )
    players = [name for name in heads if forks[name].taken == "player"]
    # Such a column would be a fifth player, so there is no other reading to ask about.
    sheet.is_plain &= len(players) < MOST_SEATS or not any(forks[name].rivals for name in heads if name not in players)
    if players != list(sheet.names):
        if len(players) < 2:
            raise Misread(next(iter(heads.values())), _("A sheet needs two players at least."))
        sheet.names, sheet.others = (
            named([heads[name] for name in players]),
            {n: heads[n] for n in heads if n not in players},
        )
        for row in sheet.rows:
            cells, blank = row.cells | row.others, Cell("", row.first_cell.line, value=BLANK)
            row.cells = {name: cells.get(name, blank) for name in players}
            row.others = {name: cell for name, cell in cells.items() if name not in players}
    return forks


def _find_subtotals(sheet: Sheet) -> None:
    """A row with no label that adds up all before it, and is like no hand."""
    shapes, sums, count = Counter(tuple(sorted(row.amounts().values())) for row in sheet.hands), sums_of([]), 0
    has_labels = bool(sheet.hands[0].label.text)
    for row in sheet.hands[:-1]:
        written = row.amounts()
        adds_up = count > 1 and len(written) > 3 - has_labels and agreeing(written, sums) == len(written)
        if adds_up and not row.label.text and shapes[tuple(sorted(written.values()))] == 1:
            row.role, row.rivals = "ignored", ("hand",)
        else:
            sums, count = sums_of([sums, written]), count + 1


def _find_unplayed(sheet: Sheet) -> None:
    """Among hands that score their places, a row of zeros is none. Nor is a first row of the chips that each had."""
    rows = [row.amounts() for row in sheet.hands]
    if rows[0] and rows[0] == patterns.equal_stacks(rows) and len(rows) > 2:
        sheet.hands[0].role, sheet.hands[0].rivals = "ignored", ("hand", "before")
    played = [row for row in rows if any(row.values())]
    for row in sheet.hands if patterns.are_standard(played) else ():
        if row.amounts() and not any(row.amounts().values()):
            row.role, row.rivals = "ignored", ("hand",)


def _find_unnamed_totals(sheet: Sheet, remarks: Remarks) -> None:
    """In the last row, or else the first."""
    hands = sheet.hands
    if sheet.totals or len(hands) < 2 or any(cell.holds("place") for cell in sheet.cells()):
        return
    rows = [dict.fromkeys(row.cells, Decimal(0)) | row.amounts() for row in hands]
    for row, ordered in ((hands[-1], rows), (hands[0], rows[::-1])):
        others = [each for each in hands if each is not row]
        if row is hands[-1] and row.number and patterns.last_row_adds_up(rows):
            row.rivals += ("totals",)
        if row.label.text or (row is hands[0] and len(hands) < 4):
            continue
        apart = row is hands[-1] and (row.ruled or all(each.label.text for each in others))
        adds_up = apart or ("running" not in remarks.stated and patterns.last_row_adds_up(ordered))
        right = agreeing(ordered[-1], sums_of(ordered[:-1]))
        if adds_up:
            sure = row is hands[-1] and right == len(row.cells) and (apart or min(len(others), right) >= _SURE_TOTALS)
            row.role, row.rivals = "totals", () if sure else ("hand",)
            return
        if adds_up is None or (len(others) > 1 and 2 * right >= len(row.cells) > 2 and not patterns.are_alike(rows)):
            row.rivals = ("totals",)


def _agreeing_without(row: Scores, totals: Scores, sums: Scores) -> int:
    return agreeing(totals, {name: total - row.get(name, 0) for name, total in sums.items()})


def _weigh_notes(sheet: Sheet) -> None:
    """The totals tell whether words beside a hand call it off. A hand whose number comes twice was played again."""
    sums, claimed = sheet.sums(), sheet.totals.amounts() if sheet.totals else {}
    to_beat = max(agreeing(claimed, sums), len(sums) // 2)
    is_left_out = {row: _agreeing_without(row.amounts(), claimed, sums) > to_beat for row in sheet.hands}
    twice = [pair for pair in pairwise(sheet.hands) if pair[0].number and pair[0].number == pair[1].number]
    for pair in twice:
        if any(row.words() or is_left_out[row] for row in pair):
            void = max(pair, key=lambda row: (is_left_out[row], is_called_off(row)))
            void.role, void.rivals = "ignored", ("hand",)
    for row in {*sheet.hands} - {*chain(*twice)}:
        if is_called_off(row) or (row.words() and is_left_out[row] and not twice):
            row.role, row.rivals = "cancelled", ("hand",)
        elif is_in_doubt(row):
            row.rivals += ("cancelled",)
    totals, written = sheet.totals, [row.amounts() for row in sheet.hands]
    if (
        totals
        and not (sheet.before or sheet.adds_up())
        and patterns.are_other_sums(claimed, written, sheet.since_subtotals)
    ):
        totals.rivals += ("ignored",)


def put_in_order(sheet: Sheet) -> None:
    """The hands may be out of their order, as where the newest is first. Or a sheet may have only totals."""
    numbers = [row.number or 0 for row in sheet.hands]
    if numbers != sorted(numbers) and sorted(numbers) == list(range(max(min(numbers), 1), max(numbers) + 1)):
        in_order = iter(sorted(sheet.hands, key=lambda row: row.number or 0))
        sheet.rows = [next(in_order) if row.role == "hand" else row for row in sheet.rows]
        sheet.is_plain = False
    if not sheet.hands:
        sheet.rows[-1].role, sheet.is_plain = "hand", False
    sheet.arrange()


def choose_roles(sheet: Sheet, remarks: Remarks, choices: Choices) -> tuple[dict[str, Fork], list[Fork]]:
    """The fork of each column, and of each row."""
    columns = _choose_columns(sheet, choices)
    _find_subtotals(sheet)
    _find_unplayed(sheet)
    sheet.arrange()
    _find_unnamed_totals(sheet, remarks)
    sheet.arrange()
    if not sheet.adds_up():
        _weigh_notes(sheet)
    checked, forks = sheet.adds_up(), []
    unsummed = set(sheet.rows[sheet.rows.index(sheet.totals) :]) if sheet.totals and sheet.past_the_totals else ()
    for index, row in enumerate(sheet.rows):
        if not any(cell.scored for cell in row.cells.values()) and row.role == "ignored":
            ways: tuple[str, ...] = ("ignored",)
        else:
            ways = _ROW_ROLES if index else tuple(role for role in _ROW_ROLES if role != "extra")
        rivals = [
            way
            for way in row.rivals
            if way in ways and (not checked or row is sheet.totals or (row in unsummed and way != "totals"))
        ]
        subject, line = (index, row.first_cell.line, row.label.text), row.first_cell.line
        forks.append(choices.choose("row_role", subject, ways, row.role, rivals, line, row=clipped(row.text)))
    for row, fork in zip(sheet.rows, forks, strict=True):
        row.role = fork.taken
    sheet.arrange()
    if not sheet.hands:
        raise Misread(sheet.rows[0].first_cell, _("A sheet needs one hand at least."))
    return columns, forks
