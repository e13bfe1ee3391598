"""Tells scores from cards. Both are rows of small numbers, and one must never be read as the other."""

import re
from collections.abc import Sequence

from referee.formats.text import plain
from referee.interpret.sheet.cells import Cell
from referee.interpret.sheet.sheet import Sheet

_LOOKED_AT, _WIDTH, _MOVES_IN_A_NOTE = 60, 200, 3
_CARDS = re.compile(r"(?:(?:10|[2-9jqka])[♠♣♦♥scdh]?[ ,-]*)+")
_PASS = re.compile(r"p|pass(?:e[sd])?|bo(?: luot| qua)?")
_OF_A_TRANSCRIPT = re.compile(
    r"\s*(?:passes|bo luot|seating|leader|di truoc|start|instant win|toi trang|chops?|chat|left|leftovers|thoi|thui|"
    r"frozen|adjust|dealt in|vao van|last play|blamed|places|thu hang|(?:deal|bai|held|giu) [^:]{1,80}) *: *\S"
)
_OF_A_MOVE = re.compile(
    r"\b(?:[Pp]ass(?:e[sd])?|[Bb]ỏ)\b|(?<!\w)(?<!toi )(?<!hom )(?:bo|qua)(?: luot)? *(?:$|[,;|])"
    r"|\b(?:đôi|doi|sảnh|sanh|pair of) \d"
    r"|(?<![\w.])(?:10|[2-9JQKA])(?:[♠♣♦♥]|[SCDH]\b| (?:bích|bich|chuồn|chuon|tép|tep|rô|ro|cơ|co|con)\b)"
    r"|\b10[- ]J\b|\bch[aặ]t(?: \w+)? (\d) \1\b|(?<![\w.])(?:[2-9TJQKA][scdh]){2}"
)
_OF_SCORES = re.compile(r"\b(?:scores?|points|totals?|cumulative|running|[dđ]i[eể]m|c[oộ]ng d[oồ]n)\b", re.IGNORECASE)
_LABEL = re.compile(r"\W*(?:[a-z]{1,5}\.? ?#?)?\d+(?=[.):,\t|])|\[[^\]]*\]")
_NO_CARD = re.compile(r"(?<![\w.:/])(?:[01]|[-+]\$?\d+k?|\$\d+)(?![\w:/]| (?:con|cay|doi|danh|play))")


def _has_a_score(line: str) -> bool:
    text = plain(line)
    return bool(_NO_CARD.search(text, label.end() if (label := _LABEL.match(text)) else 0))


def tells_of_moves(lines: Sequence[str]) -> bool:
    """A quick look at the top. A sheet's notes may name cards, but beside scores."""
    top, moves = [line[:_WIDTH] for line in lines[:_LOOKED_AT] if line.strip()], 0
    for line in top:
        signs = len(_OF_A_MOVE.findall(line))
        moves += signs > _MOVES_IN_A_NOTE * _has_a_score(line)
        if moves > (len(top) > 3) or (":" in line and _OF_A_TRANSCRIPT.match(plain(line))):
            return True
    return False


def has_rows_of_scores(lines: Sequence[str]) -> bool:
    return sum(_has_a_score(line[:_WIDTH]) for line in lines[:_LOOKED_AT]) > 1


def is_a_move(cell: Cell) -> bool:
    return not cell.value and bool(_CARDS.fullmatch(text := plain(cell.text)[:_WIDTH]) or _PASS.fullmatch(text))


def _is_no_card(cell: Cell) -> bool:
    signed = cell.value is not None and cell.value.amount.signed
    return signed or cell.holds("place", "winner") or (cell.scored and not _CARDS.fullmatch(plain(cell.text)))


def shows_scores(sheet: Sheet, lines: Sequence[str]) -> bool:
    """It is added up, or says that these are scores, or has numbers that are no cards: early on, or often."""
    shown = [any(map(_is_no_card, row.cells.values())) for row in sheet.hands[:_LOOKED_AT]]
    above = (line[:_WIDTH] for line in lines[: min(sheet.used)][:_LOOKED_AT])
    if len(sheet.hands) < 2 and not sheet.is_plain and sum(map(len, lines)) > _WIDTH // 2:
        return False
    if not sheet.hands:
        return sheet.totals is not None
    has_headings = any(cell.column for cell in sheet.others.values()) or bool(
        sheet.players_down and sheet.hands[0].number
    )
    return (
        sheet.totals is not None
        or has_headings
        or shown[0]
        or 2 * sum(shown) >= len(shown)
        or any(map(_OF_SCORES.search, above))
    )


def speaks_of_scores(lines: Sequence[str]) -> bool:
    """Or has a number that is no card. One hand's scores need that much to be told from moves."""
    return any(_OF_SCORES.search(line[:_WIDTH]) or _has_a_score(line[:_WIDTH]) for line in lines[:_LOOKED_AT])
