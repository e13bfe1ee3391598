"""What on a sheet has no role. Words are never trusted to be idle: a sheet that has any is shown and confirmed."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from referee.formats.names import bare
from referee.formats.sheets.cells import Cell, Misread
from referee.formats.sheets.listings import STAMP
from referee.formats.sheets.patterns import agreeing
from referee.formats.sheets.remarks import Remarks, is_only_a_title, one_stake
from referee.formats.sheets.sheet import Row, Sheet
from referee.formats.sheets.words import is_a_time, sense_of
from referee.formats.text import one_typo_from, plain
from referee.language import _

_TITLE_LINES = 2
_WORD = re.compile(r"[^\W\d_]+")
_CANCELLED = re.compile(
    r"\b(?:cancell?ed|void(?:ed)?|(?:does ?n.?t|do ?n.?t|did ?n.?t|not) count\w*|ignored?|scratch(?:ed)?|practice"
    r"|(?:khong|ko|k|hong) tinh|bo van|van nhap|danh thu)\b|\b(?:huỷ|hủy|nháp)\b"
)
_IN_DOUBT = re.compile(
    r"\b(?:misdeal|twice|duplicate|typo|oops|correction|should (?:be|have)|(?:ghi|chia) (?:lon|nham|sai)|sua lai)\b"
)
_BRACKETED = re.compile(r"\(\d+\)")
_NOT_ONE_PLAYER = re.compile(
    r"(?:the |all |moi )?(?:others?|rest|everyone|everybody|each|all|ca lang|lang|con lai|moi nguoi|nguoi)"
    r"(?: else| each| khac)?$|.* (?:owes?|pays?|paid|to|from|tra|no|chung|cho|chat|chopped) \S"
)


def second_table(start: Cell) -> Misread:
    return Misread(start, _("A second table seems to start here. Check one table at a time."))


def is_a_turn_of_phrase(name: str) -> bool:
    return not name.istitle() and bool(_NOT_ONE_PLAYER.match(plain(name)))


def _says(pattern: re.Pattern[str], words: Cell) -> bool:
    return bool(pattern.search(plain(words.text)) or pattern.search(words.text.casefold()))


def is_called_off(row: Row) -> bool:
    return any(_says(_CANCELLED, words) for words in (row.label, *row.words()))


def is_in_doubt(row: Row) -> bool:
    return any(_says(_IN_DOUBT, words) for words in row.words())


def refuse_slips(sheet: Sheet, remarks: Remarks) -> None:
    """Those that leave nothing to propose."""
    rows = [*sheet.hands, *filter(None, [sheet.totals])]
    counts = Counter(name for row in rows for name in row.cells)
    for name, cell in sheet.names.items():
        if is_a_turn_of_phrase(name) or (counts[name] < len(rows) and _NOT_ONE_PLAYER.match(plain(name))):
            raise Misread(cell, _("Write each player's name and own score, as in “An +3, Bình -1”."))
    for name in (name for name, count in counts.items() if count == 1 and len(rows) > 1):
        cell, row = sheet.names[name], next(row for row in rows if name in row.cells)
        if alike := [other for other in sheet.names if other not in row.cells and _are_alike(bare(name), bare(other))]:
            message = _("{name} is not at this table. Did you mean {player}?", name=name, player=alike[0])
            raise Misread(cell, message, *alike)
    lines = [cell.line for cell in sheet.cells()]
    if min(lines) < remarks.said.get("stake", 0) < max(lines):
        raise Misread(Cell("", remarks.said["stake"]), one_stake())


def _are_alike(name: str, other: str) -> bool:
    shortened = (
        other.startswith(name) or name.startswith(other) or (name[:2] == other[:2] and abs(len(name) - len(other)) > 2)
    )
    return bool(one_typo_from(name, [other])) or other in name.split() or shortened


def unexplained(sheet: Sheet, remarks: Remarks) -> list[Cell]:
    """The words that have no role: neither a title, a date, a comment, a plain statement nor somebody's name."""
    names = {bare(name) for name in sheet.names}
    margins = [*sheet.aside, *(words for row in sheet.hands for words in row.words())]
    above = [each for each in remarks.loose if each.line < min(sheet.used)]
    titles = [each for each in above[:_TITLE_LINES] if is_only_a_title(plain(each.text), names)]
    in_margins = (each for each in margins if not (bare(each.text) in names or each.text.startswith("#")))
    return [each for each in (*remarks.loose, *in_margins) if each not in titles and not is_a_time(plain(each.text))]


def _drops_words(sheet: Sheet, lines: Sequence[str]) -> bool:
    """Whether a row's line has words that none of its cells took, as “won” or a chat's sender."""
    taken = {word for name in sheet.names for word in _WORD.findall(plain(name))}
    by_line: dict[int, list[Cell]] = defaultdict(list)
    for cell in (*sheet.aside, *(cell for row in sheet.rows for cell in (row.label, *row.cells.values(), *row.notes))):
        by_line[cell.line].append(cell)
    for number in {cell.line for cell in sheet.cells()}:
        read = {word for cell in by_line[number] for word in _WORD.findall(plain(cell.text))}
        left = set(_WORD.findall(plain(lines[number - 1]))) - taken - read - {"and", "va"}
        if any(sense_of(word) != "total" for word in left) or STAMP.match(plain(lines[number - 1])):
            return True
    return False


def is_exact(sheet: Sheet, remarks: Remarks, lines: Sequence[str]) -> bool:
    """Whether every cell has a role, and nothing hints that the roles are other than they seem."""
    totals, cells = sheet.totals.amounts() if sheet.totals else {}, sheet.cells()
    numbers = [row.number for row in sheet.hands if row.number]
    counts = Counter(name for row in sheet.hands for name in row.cells)
    mostly_wrong = 2 * agreeing(totals, sheet.sums()) < len(totals) and totals != sheet.hands[-1].amounts()
    stray_numbers = any(note.scored and note not in row.others.values() for row in sheet.hands for note in row.notes)
    return not (
        unexplained(sheet, remarks)
        or (mostly_wrong and not any(cell.holds("place") for cell in cells))
        or stray_numbers
        or any(after <= before for before, after in pairwise(numbers))
        or any(counts[name] < min(2, len(sheet.hands)) or re.search(r"[(:=]\W*\d", name) for name in sheet.names)
        or any(_BRACKETED.fullmatch(cell.text) for cell in cells)
        or _drops_words(sheet, lines)
    )
