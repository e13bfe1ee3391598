"""Reads what a person wrote: as a transcript where it is one, else as a score sheet, else as prose."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress

from referee import limits
from referee.formats.lines import lines_of
from referee.formats.media import XLSX
from referee.formats.text import plain
from referee.formats.transcript.reader import Transcript, read_transcript
from referee.game.log import Log
from referee.interpret.choices import Choices
from referee.interpret.listed_hands import take_listed_hands
from referee.interpret.prose.reader import read_prose
from referee.interpret.sheet.reader import read_sheet
from referee.interpret.sheet.remarks import states_a_rule
from referee.interpret.sheet.signs import speaks_of_scores
from referee.interpret.source import Assumed, Note, Source, Worksheet
from referee.interpret.tokens import Style
from referee.interpret.transcript.accusations import may_be_misread
from referee.interpret.transcript.exactness import is_exact, may_have_other_scores
from referee.interpret.transcript.mistyped_lines import slips_in
from referee.interpret.transcript.players import writer_of
from referee.interpret.transcript.rule_remarks import ask_about_the_rules, rule_remarks
from referee.interpret.unnamed_rules import take_as_written_unless_it_fits
from referee.language import _
from referee.problem import Cause, Problem

_SOMEBODY = "?"
_NAME_AND_A_WORD = re.compile(r"[^:]{1,30}: *\S+ *")
_A_ROW_OF_SCORES = re.compile(r"\d[^\s\d]{0,2}\t-?\d")
Read = tuple[Log, Source, bool]


def _whole(message: str) -> Problem:
    return Problem([Cause(message, line=1, column=1)])


def _as_a_note(read: Transcript) -> Note:
    if title := " ".join(text for _line, text in read.title):
        read.draft.log["title"] = f"{title} {read.draft.log.get('title', '')}".rstrip()
    you = next(iter(writer_of(read, Style())), None)
    return Note(read.draft, read.roster.players.names, read.roster.listed, Assumed(), read.comments, you)


def _finished(note: Note, exact: bool) -> Read:
    draft, players, assumed = note.draft, note.players, note.assumed
    if not draft.hands and not (exact and note.seated and not {"totals", "winners"} & draft.log.keys()):
        raise _whole(
            _("No moves or scores were found. Write each move on its own line, as in “An: 7 8 9” or “Bình: pass”.")
        )
    if len(players) < 2 and (exact or not players):
        raise _whole(_("Fewer than two players are named. Add a line such as “Players: An, Bình”."))
    if len(players) < 2:
        players = [*players, _SOMEBODY * (1 + (_SOMEBODY in players))]
        assumed.add("one_player", None, player=players[1])
    take_listed_hands(note)
    exact &= not assumed
    if note.you:
        moves = zip(draft.hands[0]["moves"], draft.lines.moves[0], strict=True) if draft.hands else ()
        played = (line for move, line in moves if move.get("player") == note.you)
        assumed.add("you", next(played, None), written=note.you)
    source = Source("text/plain", draft.lines, sorted(assumed, key=lambda each: each["line"] or 0), note.set_aside)
    source.you, source.faint, source.hand_numbers = note.you, note.faint, draft.hand_numbers
    source.states_rules = "ruleset" in draft.log
    log = draft.finished(players, note.seated)
    if not source.states_rules:
        take_as_written_unless_it_fits(log, source)
    return log, source, exact


def _as_written(read: Transcript, choices: Choices) -> Read:
    log, source, exact = _finished(_as_a_note(read), exact=True)
    exact &= not may_have_other_scores(read)
    remarks = rule_remarks(read, log)
    has_a_remark_open = bool(remarks) and not ask_about_the_rules(remarks, log, source, choices)
    source.may_be_misread = lambda rules: has_a_remark_open or may_be_misread(read, log, rules)
    return log, source, exact


def _proposed(read: Transcript, lines: list[str]) -> Read:
    try:
        note = read_prose(lines)
    except Problem:
        if read.errors and 2 * len(read.errors) < sum(map(len, read.draft.lines.moves)) + len(read.keyed):
            raise Problem(read.errors) from None
        raise
    is_laid_out = read.keyed or all(_NAME_AND_A_WORD.fullmatch(line) for line in lines if line)
    if slips := slips_in(read, note) or (read.errors if is_laid_out and not note.draft.hands else []):
        raise Problem(sorted([*slips, *_errors_of_the_log(read)], key=lambda cause: cause.line or 0))
    return _finished(note, exact=False)


def _errors_of_the_log(read: Transcript) -> list[Cause]:
    """So that all of a transcript's errors come at once."""
    try:
        if len(read.roster.players.names) > 1:
            read.draft.finished(read.roster.players.names, read.roster.listed)
    except Problem as problem:
        return list(problem.errors)
    return []


def _read_lines(lines: list[str], choices: Choices) -> Read:
    """Rows such as “Hand 1: An 3, Bình 0” are a transcript's and a sheet's alike. Without a list of players, they are
    a sheet, which may not say who wins."""
    read = read_transcript(lines)
    if read.too_long:
        raise Problem(read.errors[-1:])
    exact, has_moves = is_exact(read), any(read.draft.lines.moves)
    if exact and (read.roster.listed or has_moves):
        return _as_written(read, choices)
    if read.roster.listed and read.errors and {cause.line for cause in read.errors} <= read.keyed:
        raise Problem(read.errors)
    try:
        sheet = read_sheet(lines, choices)
    except Problem:
        if read.roster.listed and read.draft.has_headings and read.errors:
            raise Problem(read.errors) from None
        if sum(map(len, read.draft.lines.moves)) <= len(read.errors) or not _has_plays(lines):
            raise
        sheet = None
    if sheet and read.roster.listed and not read.errors:
        # As a transcript it would mean something else.
        sheet = *sheet[:2], False
    if sheet and len(sheet[0].hands) > 1:
        return sheet
    if sheet and not (read.roster.listed and has_moves) and (speaks_of_scores(lines) or not _has_plays(lines)):
        return sheet
    choices.forks.clear()
    if exact and read.draft.hands:
        return _as_written(read, choices)
    log, source, exact = _proposed(read, lines)
    ask_about_the_rules(rule_remarks(read, log), log, source, choices)
    return log, source, exact


def _has_plays(lines: list[str]) -> bool:
    with suppress(Problem):
        return sum("cards" in move for hand in read_prose(lines).draft.hands for move in hand["moves"]) > 1
    return False


def _read(text: str, choices: Choices, unseen: Collection[str] = (), has_rivals: bool = False) -> tuple[Log, Source]:
    text = unicodedata.normalize("NFC", text)
    lines = lines_of(text)
    log, source, exact = _read_lines(lines, choices)
    source.assumed += [{"code": code, "line": None, "data": {}} for code in unseen]
    source.text = "\n".join(lines) + "\n" * text.endswith("\n")
    choices.confirm(
        "sheet" if source.grid else "moves", source.text.strip(), needed=bool(unseen) or has_rivals or not exact
    )
    source.forks = choices.forks
    return log, source


def read_written(text: str, answers: Collection[str]) -> tuple[Log, Source]:
    return _read(text, Choices(answers))


def _size_of_its_game(worksheet: Worksheet) -> int:
    """2 for several hands, or moves that need no guess. Less may be only a workbook's summary or list of contents."""
    with suppress(Problem):
        log, source = read_written(worksheet.text, ())
        is_guessed = not source.grid and any(fork.data.get("needed") for fork in source.forks)
        return 0 if source.faint else min(len(log.hands) + log.move_count, 2 - is_guessed)
    return 0


def read_workbook(worksheets: list[Worksheet], answers: Collection[str]) -> tuple[Log, Source]:
    choices = Choices(answers)
    sizes = list(map(_size_of_its_game, worksheets)) if len(worksheets) > 1 else [0]
    games = [each for each, size in zip(worksheets, sizes, strict=True) if size == max(sizes) > 0] or worksheets[:1]
    by_way = {f"worksheet{number}": each for number, each in enumerate(games, 1)}
    meanings = {way: {"means": "worksheet", "name": each.name} for way, each in by_way.items()}
    chosen = by_way[choices.choose("worksheet", games, by_way, next(iter(by_way)), by_way, None, meanings).taken]
    unread = [chosen.name, *(each.text for each in worksheets if each not in games)]
    passed_over = any(_A_ROW_OF_SCORES.search(text) or states_a_rule(plain(text[: limits.PROSE])) for text in unread)
    log, source = _read(chosen.text, choices, chosen.unseen, passed_over)
    if others := [each.name for each in worksheets if each is not chosen]:
        source.assumed.append({"code": "worksheet", "line": None, "data": {"name": chosen.name, "others": others}})
    source.media_type = XLSX
    return log, source
