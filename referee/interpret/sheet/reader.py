"""Reads a score sheet into a log: finds its table, and hears the lines around it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from referee import limits
from referee.formats.json_log import load_log
from referee.formats.text import plain
from referee.formats.transcript import keywords
from referee.formats.transcript.draft import UNSTATED_RULES
from referee.game.log import Log
from referee.interpret.choices import Choices
from referee.interpret.prose.chats import messages_in
from referee.interpret.sheet import signs
from referee.interpret.sheet.amendments import amend
from referee.interpret.sheet.cells import Cell, Misread, delimited, is_a_ruler
from referee.interpret.sheet.dashes import may_be_no_minus, with_colons_for_dashes, with_signs_in_sums
from referee.interpret.sheet.doubts import is_exact, refuse_slips
from referee.interpret.sheet.grid import in_a_grid
from referee.interpret.sheet.labels import is_a_name, legend_in
from referee.interpret.sheet.listed import by_player
from referee.interpret.sheet.marks import marks_in, with_dashes_for, with_dittos_repeated
from referee.interpret.sheet.remarks import Remarks, said_in, states_a_rule
from referee.interpret.sheet.roles import choose_roles, put_in_order
from referee.interpret.sheet.rules import refuse_other_points, rules_of
from referee.interpret.sheet.scores import Scoring
from referee.interpret.sheet.sheet import Sheet
from referee.interpret.sheet.shown import layout_of, source_of
from referee.interpret.sheet.spaced import lined_up, spaced, stacked
from referee.interpret.sheet.terms import terms_in
from referee.interpret.sheet.told import told
from referee.interpret.source import Source
from referee.interpret.tokens import Style
from referee.interpret.unnamed_rules import take_as_written_unless_it_fits
from referee.language import _
from referee.problem import Problem, refusal

_COMMENT = re.compile(r"\s*#+(?: |[^\W\d])")
_EXCELS_HINT = re.compile(r'"?sep=."?')
_HEADS_NAMES = re.compile(r"\s*#(?:\W+[^\Wa-z]\w*){2,}\W*$|\s*# *[,;|\t]")
# A row that is struck out, dots that lead the eye, and the mark of a quoted mail.
_NO_PART = re.compile(r"(?<![^\s|])~~(?! )[^~]*\d[^~]* [-+]?\d[^~]*~~|\.{4,}|(?<= )\.{3}(?= )|^> ")
_DOTS_BEFORE_A_TOTAL = re.compile(r"(?<=\d )\.{3,9}(?= [-+]?\d+k?\W*$)")
_STARRED_CROSSED_OR_TIED = re.compile(
    r"^\*[^\W\d][^*]*$|[~❌🚫⛔]|> ?[^\W\d][\w ]{0,40}= ?[^\W\d]|= ?[^\W\d][\w ]{0,40}>"
)
_SCORES_BY_NAME = re.compile(r"[^:]+: *[-+]?\d+[^:\d]+: *[-+]?\d")
_NUMBERS = re.compile(r"(?<![\w/:.-])[-+]?\d+k?(?![\w/:-])")


def _is_a_chat(lines: Sequence[str]) -> bool:
    """With no stamps, it shows by one name that opens several long lines."""
    said = [line.partition(":") for line in lines if ":" in line and not _SCORES_BY_NAME.match(line)]
    senders = Counter(name for name, _colon, _text in said if is_a_name(name))
    is_wordy = sum(len(text.split()) > 3 for _name, _colon, text in said) > 2
    return is_wordy and max(senders.values(), default=0) > 2 and 2 * senders.total() > sum(map(bool, lines))


def _peeled(lines: Sequence[str]) -> tuple[list[str], dict[int, str]]:
    """The lines without comments or a chat's stamps and senders, which are given by line.

    Above the numbers, a # may as well head the column that counts the hands."""
    first = next((at for at, line in enumerate(lines) if len(_NUMBERS.findall(line)) > 1), len(lines))
    table = [
        "" if _COMMENT.match(line) and (at >= first or not _HEADS_NAMES.match(line)) else line
        for at, line in enumerate(lines)
    ]
    table = [_DOTS_BEFORE_A_TOTAL.sub(lambda found: "=".ljust(len(found[0])), line) for line in table]
    table = [_NO_PART.sub(lambda found: " " * len(found[0]), line).replace(" · ", " / ") for line in table]
    table = with_colons_for_dashes(with_signs_in_sums(table))
    is_stamped = sum(bool(re.search(r"\d:\d\d", line)) for line in lines) > 1
    messages = messages_in(table, Style(), with_labels=not is_stamped) if is_stamped or _is_a_chat(table) else []
    senders = {each.line: each.sender for each in messages if each.sender}
    if len(senders) < 2:
        return table, {}
    texts = {each.line: " " * each.start + each.text for each in messages}
    return [texts.get(number, "") for number in range(1, len(lines) + 1)], senders


def _spaced(lines: Sequence[str]) -> Sheet | None:
    rows, header = spaced(lines)
    if sheet := in_a_grid(rows):
        sheet.used |= header
    return sheet


def _listed(lines: Sequence[str]) -> Sheet | None:
    if sheet := in_a_grid(by_player(lines)):
        sheet.is_plain = False
    return sheet


def _table_in(lines: Sequence[str], senders: dict[int, str]) -> Sheet | None:
    """The layout that accounts for most scores. One that stops at a cell is preferred to any that passes over it."""
    layouts: list[Callable[[], Sheet | None]] = [
        partial(lambda mark: in_a_grid(delimited(lines, mark)), mark)
        for mark in "\t|;,"
        if sum(mark in line for line in lines) > 1
    ]
    layouts += [partial(_spaced, lines), lambda: in_a_grid(stacked(lines)), lambda: told(terms_in(lines, senders))]
    layouts += [partial(_listed, lines), lambda: in_a_grid(lined_up(lines))]
    best, error = None, None
    for layout in layouts:
        try:
            sheet = layout()
        except Misread as misread:
            error = error or misread
            if sum(map(len, lines)) > limits.TEXT_READ_AGAIN:
                break
            continue
        if (
            sheet
            and signs.shows_scores(sheet, lines)
            and (best is None or len(sheet.cells()) > len(best.cells()))
            and (error is None or (error.cell.line in sheet.used and len(sheet.hands) > 1))
        ):
            best = sheet
            best.is_plain &= error is None
        if best and best.is_plain and len(best.used) + 2 >= sum(bool(line) and not is_a_ruler(line) for line in lines):
            break
    if best is None and error and signs.has_rows_of_scores(lines):
        raise error
    return best


def _with_its_colon(text: str) -> str:
    """A spreadsheet has a keyword in one cell, and what it says in the next."""
    found = re.fullmatch(r"([^,;|\t:]{1,20}):?[,;|\t](?! )([^,;|\t]+)", text)
    return f"{found[1]}:{found[2]}" if found and plain(found[1]).strip() in keywords.KEYWORDS else text


def _lines_around(sheet: Sheet, lines: Sequence[str]) -> list[Cell]:
    found, length = [], 0
    for number, line in enumerate(lines, 1):
        text = " ".join(_with_its_colon(line.lstrip(" \t,;|#").rstrip(" \t,;|")).split())
        if number not in sheet.used and text and not (is_a_ruler(line) or _EXCELS_HINT.fullmatch(line)):
            if (length := length + len(text)) > limits.PROSE:
                message = _("A sheet may have at most {limit} characters outside its table.", limit=limits.PROSE)
                raise Misread(Cell("", number), message)
            found.append(Cell(text, number, 0, max(line.find(text[:1]), 0)))
    return found


def _remarks(sheet: Sheet, lines: Sequence[str]) -> Remarks:
    around = _lines_around(sheet, lines)
    comments = {each.line for each in around if _COMMENT.match(lines[each.line - 1])}
    others = [each.line for each in around if each.line not in comments or "in_doubt" in said_in(plain(each.text))]
    amend(sheet, lines, others)
    remarks = Remarks(list(sheet.names))
    for each in around:
        if each.line not in sheet.used:
            remarks.read(each, each.line in comments)
    for each in [each for each in sheet.aside[: limits.LISTED] if each.column and states_a_rule(plain(each.text))]:
        sheet.aside.remove(each)
        remarks.read(each, is_a_comment=False)
    notes = " ".join(note.text for row in sheet.hands for note in row.words())
    for name, text in (("payments", notes[: limits.PROSE]), ("running", lines[min(sheet.used) - 1])):
        if name in said_in(plain(text)):
            remarks.said.setdefault(name, min(sheet.used))
    return remarks


def _has_headings(lines: Sequence[str]) -> bool:
    return any(keywords.HEADING.match(plain(line[:20]).strip()) for line in lines[: limits.SHEET_LINES])


def read_sheet(lines: Sequence[str], choices: Choices) -> tuple[Log, Source, bool] | None:
    """None where the lines are no sheet."""
    too_long = len(lines) - lines.count("") > limits.SHEET_LINES or sum(map(len, lines)) > limits.SHEET_CHARACTERS
    if too_long and signs.has_rows_of_scores(lines) and not signs.tells_of_moves(lines) and not _has_headings(lines):
        message = _(
            "A score sheet may have at most {lines} lines and {characters} characters.",
            lines=limits.SHEET_LINES,
            characters=limits.SHEET_CHARACTERS,
        )
        raise refusal(message, 413)
    table, senders = _peeled([] if too_long else lines)
    if too_long or signs.tells_of_moves(table):
        return None
    try:
        marks = marks_in(table)
        repeated, dittos = with_dittos_repeated(with_dashes_for(marks, table))
        sheet = _table_in(repeated, senders)
        if sheet is None:
            return None
        sheet.aside += marks + dittos
        sheet.is_plain &= not (
            senders
            or may_be_no_minus(sheet.cells(), table)
            or any(_STARRED_CROSSED_OR_TIED.search(table[number - 1]) for number in sheet.used)
        )
        sheet.rename({initial: name for line in lines[: min(sheet.used)] for initial, name in legend_in(line).items()})
        sheet.take_out_the_measure()
        put_in_order(sheet)
        ruled = [is_a_ruler(lines[row.label.line - 2]) for row in sheet.hands[1:][-2:]]
        sheet.hands[-1].ruled = not sheet.players_down and ruled in ([True], [False, True])
        remarks = _remarks(sheet, table if senders else lines)
        columns, rows = choose_roles(sheet, remarks, choices)
        refuse_slips(sheet, remarks)
        scoring = Scoring(sheet, remarks, choices)
    except Misread as error:
        raise error.problem(lines) from None
    rules = rules_of(scoring, remarks)
    source = source_of(sheet, remarks, scoring)
    source.layout = layout_of(sheet, columns, rows)
    assert source.lines is not None
    titles = [each.text for each in remarks.aside if each.line < min(sheet.used)]
    title = {"title": titles[0][: limits.TEXT]} if titles else {}
    try:
        log = load_log(title | remarks.log | scoring.log | {"ruleset": rules})
    except Problem as problem:
        raise source.lines.place(problem) from None
    source.states_rules = rules != UNSTATED_RULES
    if "ruleset" not in remarks.log and "as_written" not in scoring.assumed:
        take_as_written_unless_it_fits(log, source, "payments" in remarks.said)
    if scoring.by_places and not (scoring.place_points() or source.states_rules):
        refuse_other_points(log, sheet, lines)
    exact = scoring.is_exact and is_exact(sheet, remarks)
    return log, source, exact
