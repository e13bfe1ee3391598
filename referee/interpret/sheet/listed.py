"""Each player's scores as a list after their name: on one line, on many, or in a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from referee.formats.text import plain
from referee.interpret.sheet.cells import Cell, cell_at
from referee.interpret.sheet.labels import hand_label, has_sense, is_a_name, sense_of
from referee.interpret.sheet.number_lines import Numbers
from referee.interpret.sheet.spaced import down

_NUMBER = r"(?:(?<![\w.])[-+]|(?<=\.\.)[-+])?\$?\d+(?:\.\d+(?!\.))?(?:k|d|pts)?(?![^\W_])"
_WHEN = r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|\d\d?:\d\d"
_TOKEN = re.compile(rf"(?P<stop>{_WHEN}|[.!?](?= ))|(?P<number>{_NUMBER})|(?P<word>[^\W\d_]+)|(?P<sum>[=(|]|(?<= ):)")
_FEWEST = 3


@dataclass(slots=True)
class _List:
    name: Cell
    scores: list[Cell] = field(default_factory=list)
    total: Cell | None = None
    is_ended: bool = False

    def add(self, cell: Cell, is_the_total: bool) -> None:
        """The total may come first, as in “An (9): 3 2 4”, “An 9 (3, 2, 4)” and “An 9, rounds: 3 2 4”."""
        if self.total and self.is_ended and len(self.scores) == 1:
            self.scores, self.total, self.is_ended = [self.total], self.scores[0], False
        if is_the_total and self.total is None:
            self.total, self.is_ended = cell, bool(self.scores)
        elif not self.is_ended:
            self.scores.append(cell)


def _tokens(line: str, number: int) -> Iterator[tuple[str, Cell]]:
    """Without hands' labels, or the number of a line in a list."""
    text, at = plain(line), len(re.findall(r"^(?:\d\d?[.)] +(?=[^\W\d]))?", line)[0])
    while found := _TOKEN.search(text, at):
        cell = cell_at(line[slice(*found.span())], number, 0, found.start())
        label = (
            None
            if cell.text.istitle() and has_sense(cell.text, "also_a_name") and not found.start()
            else hand_label(text, found.start(), line)
        )
        at = label[1] if label else found.end()
        if not label:
            yield "number" if cell.holds("absent") and cell.text.islower() else found.lastgroup or "", cell


def _name(words: list[Cell]) -> Cell | None:
    """The last words with capitals; or the only word."""
    titled = [word for word in words if word.text[0].isupper() and word.line == words[-1].line][-3:]
    titled = words if len(words) == 1 else titled
    name = titled[0]._replace(text=" ".join(word.text for word in titled)) if titled else None
    return name if name and is_a_name(name.text) else None


def _ends_a_row(last: _List, first: Cell) -> bool:
    """Under scores that share a line, only their total can belong to them."""
    is_a_row = len(last.scores) > 1 and last.scores[-1].line == last.scores[-2].line
    return is_a_row and first.text.isalpha() and sense_of(first.text) != "total"


def _lists(lines: Sequence[str]) -> list[_List]:
    """A list goes on to the next line only where that has a single number, or the hands behind a total."""
    lists, words, sums_up = [_List(Cell("", 0))], list[Cell](), False
    for number, line in enumerate(lines, 1):
        tokens = list(_tokens(line, number))
        if tokens and sense_of(tokens[0][1].text) == "hand" and len(lists[-1].scores) == 1:
            tokens[0] = "sum", tokens[0][1]
        elif sum(kind == "number" for kind, _cell in tokens) > 1 or (tokens and _ends_a_row(lists[-1], tokens[0][1])):
            lists.append(_List(Cell("", 0)))
        for kind, cell in tokens:
            is_of_the_total = kind == "sum" or sense_of(cell.text) == "total" or has_sense(cell.text, "sums_up")
            if kind == "number":
                if name := _name(words):
                    lists.append(_List(name))
                    sums_up &= line[: cell.start].endswith("(")
                lists[-1].add(cell, sums_up)
                words, sums_up = [], False
            elif is_of_the_total and (kind == "sum" or lists[-1].scores):
                sums_up = True
            elif kind == "stop":
                words = []
            elif not has_sense(cell.text, "and") and not (cell.text.islower() and lists[-1].scores and not words):
                words.append(cell)
    return [each for each in lists if each.name.text and len(each.scores) >= _FEWEST]


def by_player(lines: Sequence[str]) -> list[list[Cell]]:
    lists = _lists(lines)
    if len(lists) < 2 or len({len(each.scores) for each in lists}) > 1:
        return []
    above = "".join(lines[: lists[0].name.line - 1][-1:])
    rows = [Numbers(each.name, each.scores, each.total, None) for each in lists]
    return down(above * (len(above.split()) > len(lists[0].scores)), rows)
