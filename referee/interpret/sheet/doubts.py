"""What on a sheet has no role. Words are never trusted to be idle: a sheet that has any is shown and confirmed."""

import re
from collections import Counter
from itertools import pairwise

from referee.formats.names import bare
from referee.formats.text import one_typo_from, plain
from referee.interpret.sheet.cells import Cell, Misread
from referee.interpret.sheet.labels import is_a_time
from referee.interpret.sheet.patterns import agreeing, has_a_stranger
from referee.interpret.sheet.remarks import Remarks, is_only_a_title, one_stake, said_in
from referee.interpret.sheet.sheet import Row, Sheet
from referee.interpret.tokens import Style, words_of
from referee.language import _

_TITLE_LINES, _HANDS_SKIPPED, _WORDS_OF_A_LABEL = 2, 3, 4
_MORE_THAN_A_NAME = re.compile(r"[(:=]\W*\d|\((?:[$€£₫đk]|vnd|usd)\)", re.IGNORECASE)
_IN_BRACKETS_OR_A_LIST = re.compile(r"\(\d+\)|\d{3}(?:,\d{3}){2,}")


def is_called_off(row: Row) -> bool:
    return any(
        "cancelled" in said_in(plain(words.text)) or re.search("huỷ|hủy|nháp", words.text.casefold())
        for words in (row.label, *row.words())
    )


def is_in_doubt(row: Row) -> bool:
    return any("in_doubt" in said_in(plain(words.text)) for words in row.words())


def refuse_slips(sheet: Sheet, remarks: Remarks) -> None:
    """Those that leave nothing to propose."""
    rows = [*sheet.hands, *filter(None, [sheet.totals])]
    counts = Counter(name for row in rows for name in row.cells)
    for name in sorted(
        (name for name, count in counts.items() if count == 1 and len(rows) > 1), key=lambda name: len(name) > 1
    ):
        cell, row = sheet.names[name], next(row for row in rows if name in row.cells)
        if alike := [other for other in sheet.names if other not in row.cells and _are_alike(bare(name), bare(other))]:
            message = _("{name} is not at this table. Did you mean {player}?", name=name, player=alike[0])
            raise Misread(cell, message, *alike)
    lines = [cell.line for cell in sheet.cells()]
    if min(lines) < remarks.said.get("stake", 0) < max(lines):
        raise Misread(Cell("", remarks.said["stake"]), one_stake())


def _are_alike(name: str, other: str) -> bool:
    return bool(one_typo_from(name, [other])) or other.startswith(name) or name.startswith(other)


def _is_only_a_comment(words: Cell, sheet: Sheet) -> bool:
    """Where the totals are off, “# x2” may be why."""
    may_count = sheet.totals and "payments" in said_in(plain(words.text)) and not sheet.adds_up()
    return words.text.startswith("#") and not may_count


def unexplained(sheet: Sheet, remarks: Remarks) -> list[Cell]:
    """The words that have no role: neither a title, a date, a comment, a plain statement nor somebody's name."""
    names = {bare(name) for name in sheet.names}
    margins = [*sheet.aside, *(words for row in sheet.hands for words in row.words())]
    margins += [row.label for row in sheet.hands if row.label.text.count(" ") > _WORDS_OF_A_LABEL]
    above = [each for each in remarks.loose if each.line < min(sheet.used)]
    titles = [each for each in above[:_TITLE_LINES] if is_only_a_title(plain(each.text), names)]
    in_margins = (each for each in margins if not (bare(each.text) in names or _is_only_a_comment(each, sheet)))
    return [each for each in (*remarks.loose, *in_margins) if each not in titles and not is_a_time(plain(each.text))]


def _may_mix_names_and_numbers(sheet: Sheet) -> bool:
    """“Mike-3” may have his first score in his name, and “Anh 2” the second half of hers among her scores."""
    if not sheet.players_down:
        return False
    numbers = [found[0] for name in sheet.names if (found := re.search(r"\d+$", name))]
    if len(numbers) == len(sheet.names):
        return numbers != [str(seat + 1) for seat in range(len(numbers))]
    titles = [name for name in sheet.names if " " not in name and words_of(name, Style(("vi",))).have("title")]
    firsts = [sheet.hands[0].amounts().get(name, 0) for name in titles]
    return not sheet.totals and len({*firsts}) > 1 and min(firsts) > 1


def is_exact(sheet: Sheet, remarks: Remarks) -> bool:
    """Whether every cell has a role, and nothing hints that the roles are other than they seem."""
    totals, cells = sheet.totals.amounts() if sheet.totals else {}, sheet.cells()
    numbers = [row.number for row in sheet.hands if row.number]
    counts = Counter(name for row in sheet.hands for name in row.cells)
    mostly_wrong = 2 * agreeing(totals, sheet.sums()) < len(totals) and totals != sheet.hands[-1].amounts()
    widest_step = 1 if totals and not sheet.adds_up() else _HANDS_SKIPPED
    stray_numbers = any(note.scored and note not in row.others.values() for row in sheet.hands for note in row.notes)
    scorers = {name for row in sheet.hands for name, cell in row.cells.items() if cell.scored}
    return not (
        unexplained(sheet, remarks)
        or (mostly_wrong and not any(cell.holds("place") for cell in cells))
        or stray_numbers
        or (sheet.before and "buy_in" in said_in(plain(sheet.before.label.text)) and not sheet.adds_up())
        or ("ruleset" not in remarks.log and has_a_stranger([row.amounts() for row in sheet.hands]))
        or len({not cell.value.amount.unit for cell in cells if cell.value and cell.value.amount.value}) > 1
        or remarks.has_money_beside_its_stake()
        or any(not 0 < after - before <= widest_step for before, after in pairwise(numbers))
        or 0 < len(numbers) < len(sheet.hands)
        or any(counts[name] < min(2, len(sheet.hands)) or _MORE_THAN_A_NAME.search(name) for name in sheet.names)
        or any(_IN_BRACKETS_OR_A_LIST.fullmatch(cell.text) for cell in cells)
        or sheet.names.keys() - scorers
        or _may_mix_names_and_numbers(sheet)
        or not sheet.is_plain
    )
