"""Cuts a line that has only spaces or stray marks between its numbers."""

import re
from typing import NamedTuple

from referee.formats.text import plain
from referee.interpret.sheet.cells import Cell, cell_at
from referee.interpret.sheet.labels import any_word_for, hand_label

_OPENING = re.compile(r"\s*(?:[-*•·>\u2600-\u27bf\U0001f300-\U0001faff]\u200b? +(?=[^\W\d]))?")
_NUMBERED = re.compile(
    r"\d{1,2}[:h]\d\d(?: ?[ap]m)?|\(\d{1,3}\)(?!.*\(\d+\))|\d{1,4}(?:[.)](?= )|\u200b+|(?: [a-z]+){0,2}:| =(?= ))"
)
_A_NUMBERED_PLAYER = re.compile(r"(?:player|nguoi) \d(?=:)")
_REST_OF_A_LABEL = re.compile(r"(?: \(?[a-z]+\)?){1,3}(?=:)| \([^()\d]*\)| again| danh lai|(?: /)? \d\d?:\d\d")
_DIGITS = r"\d+(?:\.\d+|,\d{2,3}(?![,\d])|,\d{3}|,5(?=  |$)(?<!\d,\d,5))*"
_NUMBER = rf"[-+]?(?:[$€£] ?-?)?{_DIGITS}(?: ?(?:k|d|vnd|₫|€|pts?)\b)?[a-z$€₫\d]*(?:-(?=  |$))?"
_BEFORE = r"(?:~+[^~]+~+ *|\[[^\]]*\] *|\d+-?>(?=[-+]?\d+ )|\b(?:up|down|am|duong|(?<![a-z] )(?:won|lost|thua)) )?"
_OTHER = r"n/a|=>?|->|[^\s,;/|:=()+]+|[(:]"
_NOTE = r"[?*]*(?: ?\([^()]*[a-z][^()]*\)(?= *[^\s.]))?"
_TOKEN = re.compile(rf"\({_NUMBER}\)|{_BEFORE}{_NUMBER}{_NOTE}|{_OTHER}")
# Among numbers that stand apart, “2+2” is one score, and a bracket belongs to the score before it.
_WIDE_TOKEN = re.compile(rf"{_BEFORE}{_NUMBER}(?:[-+]\d+k?)*(?:=\d+)?{_NOTE}(?: ?\([^()]*\d\))?|\({_NUMBER}\)|{_OTHER}")
_TOTAL_AT_THE_END = re.compile(
    r"(?:(?:[(,]|=>?|-?>)? ?\b(?:total|tot|sum|net|tong(?: cong)?|cong)\b[ :=]{0,9}|(?<!x\d)(?:=>?|(?<!\d)-?>) {0,9})"
    r"(?=\(?[-+$€£\d]|up|down|even|am \d|duong \d)"
    r"|(?<=\d) +\((?=[-+]?\d+k?(?: \w+)?\) *$)|(?<=\d) \| (?=[-+]?\d+k? *$)"
)
# Without them they are names. Each has a stand-in of its length, just to find its cell.
_A_SIGN_WITH_ACCENTS = re.compile(r"\b(?<![^\W\d] )(?:ăn|lời|lỗ)(?= \d)")
_CORRECTED_TOTAL = re.compile(rf"\W*(?:{any_word_for('corrects')}),? ({_NUMBER})")
_A_DIGIT = re.compile(r"\d")
_JOINED = re.compile(
    r"(?:^|(?<=[ :]))(?:\d{1,3}(?:-\d+)+(?![\w-])|(?=\S{1,12},-)-?\d{1,2}(?:,-?\d{1,2}){2,3} *$)"
    r"(?= *$| [=(]| total| tong)"
)


class Numbers(NamedTuple):
    """A line of numbers, with the words before and after them."""

    label: Cell
    values: list[Cell]
    total: Cell | None
    note: Cell | None


def numbers_on(line: str, number: int, is_a_players: bool = False) -> Numbers | None:
    text = plain(_A_SIGN_WITH_ACCENTS.sub(lambda word: "won" if len(word[0]) > 2 else "up", line))
    text = re.split(r" #(?!\d)", text, maxsplit=1)[0]
    start = at = len(_OPENING.findall(text)[0])
    if not is_a_players and (labelled := hand_label(text, at, line)):
        at = again.end() if (again := _REST_OF_A_LABEL.match(text, labelled[1])) else labelled[1]
    elif numbered := _NUMBERED.match(text, at) or _A_NUMBERED_PLAYER.match(text, at):
        at = numbered.end()
    if text.count(">") > 1 and "=" not in text:
        text = re.sub("-?>", lambda arrow: " " * len(arrow[0]), text)
    if (joined := _JOINED.search(text, at)) and not re.search(r"\d", text[at : joined.start()]):
        mark = "," if "," in joined[0] else "-"
        line, text = (
            each[: joined.start()] + joined[0].replace(mark, " ") + each[joined.end() :] for each in (line, text)
        )
    stand_apart = len(re.findall(r"(?<=\s)[-+]?\d", text[at:].partition(" =")[0])) > 1 and " + " not in text
    figure = _A_DIGIT.search(text, at)
    ending = figure and _TOTAL_AT_THE_END.search(text, figure.end())
    if ending and any(mark in text[at : ending.start()] and mark in ending[0] for mark in "(|"):
        ending = None
    label_end, values, end, closed = at, list[Cell](), ending.start() if ending else len(text), at > start
    for token in (_WIDE_TOKEN if stand_apart else _TOKEN).finditer(text, at, end):
        cell = cell_at(line[token.start() : token.end()], number, 0, token.start())
        is_no_name = token[0][0].isdigit() if cell.holds("place") else len(token[0]) == 1
        is_a_mark = cell.value and (values or closed or is_no_name)
        if token[0] in (":", "=") and not values:
            closed = True
        elif cell.holds("amount") or is_a_mark:
            values.append(cell)
        elif values or closed:
            end = token.start()
            break
        else:
            label_end = token.end()
    if not any(cell.scored for cell in values):
        return None
    total = None
    if ending and end == ending.start() and (figure := _TOKEN.match(text, ending.end())):
        total, end = cell_at(line[slice(*figure.span())], number, 0, figure.start()), figure.end()
        if corrected := _CORRECTED_TOTAL.fullmatch(text, end):
            total = cell_at(line[slice(*corrected.span(1))], number, 0, corrected.start(1))
    note = cell_at(line[end:].strip("() "), number, 0, end)
    if len(values) % 2 and len(values) > 2 and {cell.text for cell in values[1::2]} == {"-"} and "  " not in line:
        values = values[::2]
    return Numbers(cell_at(line[start:label_end], number, 0, start), values, total, note if note.text else None)
