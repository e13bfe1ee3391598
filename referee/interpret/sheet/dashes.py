"""A dash may be a minus, a blank, or only what joins a name or a label to its numbers. The whole sheet tells which."""

import re
from collections.abc import Iterable, Sequence

from referee.formats.text import plain
from referee.interpret.sheet.cells import Cell
from referee.interpret.sheet.labels import hand_label

_LABEL = r"[^\W\d][^\d:]{0,20}?\d{0,3}|\W?\d{1,3}[.)]|#\d{1,3}|\d{1,3}(?!.* - .* - )"
_BEFORE_A_ROW = re.compile(rf"(?:{_LABEL})(?P<dash> -(?:> | )|(?<=[^\W\d])-(?=[^-]*$))(?=[-+]?\d+k?\W+\d)")
_A_SUM = re.compile(r"\d( ?)[-+]\1\d+\1\+\1\d|\d( ?)\+\2\d+\2-\2\d")
_SPACED_SIGN = re.compile(r"(?<=\d) ([-+]) (?=\d)")
_BEFORE_MINUSES = re.compile(r"(?<=[^\d=]) (?=\d{1,3}(?:-\d{1,3})+(?: =|$))")
_IS_A_ROW = re.compile(r"(?<![\w/:.-])[-+]?\d+k?[ ,;|]+[-+]?\d+k?(?![\w/:-])")
_AFTER_A_NAME = re.compile(
    r"(?<=[^\W\d])(?:(?P<dash> ?- |-)|[ :=]+|(?=\+))(?P<sign>[-+] ?)?\d+k?(?= *(?:$|[,;/|.(]|- |[^\W\d]))"
)


def _joining_each_row(texts: Sequence[str]) -> dict[int, list[re.Match[str]]]:
    found = {at: _BEFORE_A_ROW.match(text) for at, text in enumerate(texts)}
    is_everywhere = all(dash or not _IS_A_ROW.search(texts[at]) for at, dash in found.items())
    return {at: [dash] for at, dash in found.items() if dash and is_everywhere}


def _after_names(text: str) -> list[re.Match[str]]:
    labels = {label[1] for word in re.finditer(r"\b[^\W\d]", text) if (label := hand_label(text, word.start()))}
    return [found for found in _AFTER_A_NAME.finditer(text) if found.end() not in labels]


def _joining_each_name(texts: Sequence[str]) -> dict[int, list[re.Match[str]]]:
    """On a line, or on all those that have one score each."""
    found = {at: each for at, text in enumerate(texts) if "-" in text or len(text) < 40 if (each := _after_names(text))}
    alone = [each[0] for at, each in found.items() if len(each) == 1 and len(texts[at].split()) < 6]
    are_all_joined = len(alone) > 1 and 4 * sum(not each["dash"] for each in alone) < len(alone)
    return {
        at: each for at, each in found.items() if all(one["dash"] for one in each) and (len(each) > 1 or are_all_joined)
    }


def _is_a_hands(line: str) -> bool:
    return line.lstrip()[:1].isdigit() or hand_label(plain(line.lstrip()), 0, line.lstrip()) is not None


def with_signs_in_sums(lines: Sequence[str]) -> list[str]:
    """Where some players' lines are sums, such as “-5+3+4”, the dashes of “5-3-4” are minuses too."""
    are_sums = any(map(_A_SUM.search, lines))
    return [
        _BEFORE_MINUSES.sub("+", _SPACED_SIGN.sub(r"  \1", line)) if are_sums and not _is_a_hands(line) else line
        for line in lines
    ]


def with_colons_for_dashes(lines: Sequence[str]) -> list[str]:
    """For those that only join. Every character keeps its column."""
    texts, changed = list(map(plain, lines)), list(lines)
    if not any("-" in text for text in texts):
        return changed
    for at, dashes in (_joining_each_row(texts) or _joining_each_name(texts)).items():
        for start, end in (each.span("dash") for each in dashes):
            changed[at] = changed[at][:start] + ":".ljust(end - start) + changed[at][end:]
    return changed


def may_be_no_minus(cells: Iterable[Cell], lines: Sequence[str]) -> bool:
    """Whether a dash that was read as one has a space after it, or none before."""
    signed = (cell for cell in cells if cell.holds("amount") and plain(cell.text[:1]) == "-")
    return any(cell.text[1:2] == " " or lines[cell.line - 1][: cell.start][-1:].isalnum() for cell in signed)
