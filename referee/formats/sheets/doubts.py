"""Words on a sheet are set aside only where they could not change its sums, or its totals show that they do not."""

import re
from collections import Counter
from itertools import pairwise

from referee.formats.names import bare
from referee.formats.sheets.cells import Cell, Misread, past
from referee.formats.sheets.listings import STAMP
from referee.formats.sheets.remarks import Remarks, one_stake
from referee.formats.sheets.sheet import Row, Sheet
from referee.formats.sheets.words import hand_label
from referee.formats.text import one_typo_from, plain
from referee.language import _

_CANCELLED = re.compile(
    r"\b(?:cancell?ed|void(?:ed)?|(?:does ?n.?t|do ?n.?t|did ?n.?t|not) count\w*|ignored?|scratch(?:ed)?|practice"
    r"|(?:khong|ko|k|hong) tinh|bo van|van nhap|danh thu)\b|\b(?:huỷ|hủy|nháp)\b"
)
_IN_DOUBT = re.compile(
    r"\b(?:misdeal|twice|duplicate|typo|oops|correction|should (?:be|have)|(?:ghi|chia) (?:lon|nham|sai)|sua lai)\b"
)
_IN_THEIR_SEAT = re.compile(
    r"\b(?:(?:took|takes?|taking) (?:over|\w+(?:'s)? (?:seat|place|spot))|replac\w+|subs?(?:bed)? in"
    r"|(?:vo|vao|danh|choi) (?:thay|the)|thay cho|the cho)\b"
)
_BY_COLOUR = re.compile(r"\b(?:red|mau do|so do|chu do|do)\b[^.,;]{0,12}\b(?:minus|negative|loss|am|tru|thua)\b")
_NUMBERED = re.compile(r"\W*(\d{1,4})[.):,;|\s]")
_ROW_OF_NUMBERS = re.compile(
    r"(?<![\w/.:-])[-+]?\d+k?[\s,;|]+[-+]?\d{1,3}k?(?:[\s,;|]+[-+]?\d|\s*$)|(?:[-+]\d+\D{1,9}){2}"
)
_AFTER_A_NAME, _BEFORE_A_NAME = r"(?!\w)[ :=]*(?:[-+]\$?\d|\d+k?\s*(?:$|[,;]))", r"[-+]\d+k? (?:for |to |cho )?"
_NOT_ONE_PLAYER = re.compile(
    r"(?:the |all |moi )?(?:others?|rest|everyone|everybody|each|all|ca lang|lang|con lai|moi nguoi|nguoi)"
    r"(?: else| each| khac)?$|.* (?:owes?|pays?|paid|to|from|tra|no|chung|cho|chat|chopped) \S"
)


def second_table(start: Cell) -> Misread:
    return Misread(start, _("A second table seems to start here. Check one table at a time."))


def outside_the_table(numbers: Cell) -> Misread:
    message = _("These numbers are outside the table, and might count. Put them in a row of it, or take them out.")
    return Misread(numbers, message)


def is_a_turn_of_phrase(name: str) -> bool:
    return not name.istitle() and bool(_NOT_ONE_PLAYER.match(plain(name)))


def _says(pattern: re.Pattern[str], words: Cell) -> bool:
    return bool(pattern.search(plain(words.text)) or pattern.search(words.text.casefold()))


def _is_called_off(row: Row) -> bool:
    return any(_says(_CANCELLED, words) for words in (row.label, *row.words()))


def _refuse_lost_hands(line: Cell, sheet: Sheet, numbers: set[int], inside: bool) -> None:
    """Numbers that go with a player, a row of them, a hand that was not read, or other names above the next rows."""
    text, names = plain(line.text), "|".join(re.escape(plain(name)) for name in sheet.names)
    named = len(re.findall(rf"(?<!\w)(?:{names})(?!\w)", text))
    after_a_stamp = past(STAMP, text)
    label, numbered = hand_label(text.lstrip("-*•# ")), _NUMBERED.match(text, after_a_stamp)
    hand = label[0] if label else int(numbered[1]) if numbered and (named > 1 or inside) else None
    says_more = label is None or len(text) > label[1] + 2
    if (hand and hand not in numbers and says_more and not _says(_CANCELLED, line)) or (named > 1 and ">" in text):
        raise Misread(line, _("This seems to be a hand, but cannot be read. Write it like the others."))
    words = re.findall(r"[^\W\d_]+", line.text)
    only_names = len(words) > 1 and (named == len(words) or (len(words) >= len(sheet.names) and line.text.istitle()))
    if (
        inside
        and only_names
        and sheet.names_head_columns
        and [*map(bare, words)] != " ".join(map(bare, sheet.names)).split()
    ):
        raise second_table(line)
    given = re.search(rf"(?<!\w)(?:(?:{names}){_AFTER_A_NAME}|{_BEFORE_A_NAME}(?:{names})\b)", text)
    if (found := given or _ROW_OF_NUMBERS.search(text, after_a_stamp)) and not (given and text.endswith("?")):
        raise outside_the_table(line._replace(start=line.start + found.start()))


def _refuse_what_may_change_the_sums(sheet: Sheet, remarks: Remarks) -> None:
    notes = [words for row in sheet.hands if not row.cancelled for words in row.words()]
    all_play = all(cell.scored for cell in sheet.cells()) and sheet.names_head_columns
    for words in (*remarks.aside, *notes):
        label = hand_label(plain(words.text).lstrip("-*•# "))
        of_no_hand = label and label[0] not in sheet.numbers()
        if (_says(_CANCELLED, words) and not of_no_hand) or _says(_IN_DOUBT, words):
            message = _(
                "This may change the scores. Mend or take out the hand that it speaks of, and then these words."
            )
            raise Misread(words, message)
        if all_play and _says(_IN_THEIR_SEAT, words):
            raise Misread(words, _("Give whoever took over a column of their own, with x for the hands sat out."))
    for before, row in pairwise(sheet.hands):
        if before.number and row.number and row.number <= before.number:
            message = _("Hand {expected} comes next, not hand {number}.", expected=before.number + 1, number=row.number)
            raise Misread(row.label, message)


def _refuse_stray_names(sheet: Sheet) -> None:
    """Neither a slip of the finger nor a turn of phrase may seat another player."""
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
        if row is sheet.totals or (name.islower() and not all(map(str.islower, sheet.names))):
            message = _("“{name}” is in no other hand. Is it a player? Put any remark in brackets.", name=name)
            raise Misread(cell, message)


def _are_alike(name: str, other: str) -> bool:
    shortened = (
        other.startswith(name) or name.startswith(other) or (name[:2] == other[:2] and abs(len(name) - len(other)) > 2)
    )
    return bool(one_typo_from(name, [other])) or other in name.split() or shortened


def settle_doubts(sheet: Sheet, remarks: Remarks) -> None:
    """Marks the hands that are called off, and refuses the rest of what might count."""
    lines = [cell.line for cell in sheet.cells()]
    first, last, numbers = min(lines), max(lines), set(sheet.numbers())
    _refuse_stray_names(sheet)
    for line in remarks.aside:
        if not line.text.startswith("~~"):
            _refuse_lost_hands(line, sheet, numbers, first < line.line < last)
        if _says(_BY_COLOUR, line):
            raise Misread(line, _("Colours are not read. Put a minus sign before each score that is lost."))
    if first < remarks.said.get("stake", 0) < last:
        raise Misread(Cell("", remarks.said["stake"]), one_stake())
    if not sheet.adds_up():
        for row in sheet.hands:
            row.cancelled |= _is_called_off(row)
    if not sheet.adds_up():
        _refuse_what_may_change_the_sums(sheet, remarks)
