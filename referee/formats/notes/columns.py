"""Moves laid out as a table: a column for each player, or a row for each move."""

import csv
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from referee.formats.notes.cards import Style
from referee.formats.notes.draft import Document
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.moves import is_action
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.notes.words import Words
from referee.game.cards import BY_CODE, rank_of

_ALIGNED = " "
_CHUNK = re.compile(r"\S+(?: \S+)*")
_NUMBERED_COLUMN = re.compile(r"(?:hand|game|van|round|vong|[hgvr]) ?(\d+)")
_WIDEST = 8


class Cell(NamedTuple):
    player: Span
    text: Span


def _cells(line: Span, separator: str) -> list[Span]:
    if separator == _ALIGNED:
        return [line[chunk.start() : chunk.end()] for chunk in _CHUNK.finditer(line.plain)]
    cells, at = [], 0
    try:
        texts = next(csv.reader([line.text], delimiter=separator, skipinitialspace=separator != "\t"), [])
    except csv.Error:
        return []
    for text in texts[: 2 * _WIDEST]:
        at = max(at, line.text.find(text, at))
        cell = Span.of_line(text)
        cells.append(Span(cell.text, cell.plain, line.start + at + cell.start))
        at += len(text)
    return cells


def _is_a_move(cell: Span) -> bool:
    return cell.plain in ("-", "--") or is_action(cell.without_stops())


@dataclass(slots=True)
class Columns:
    """`players` has the name that heads each player's column. Where it is empty, `who` and `what` are columns."""

    separator: str
    heads: list[Span]
    players: dict[int, Span]
    who: int = 0
    what: tuple[int, ...] = ()
    shows_cards: bool = False

    @classmethod
    def headed_by(cls, line: Span, below: Span, roster: Roster, style: Style) -> "Columns | None":
        """The spans are whole lines, with their margins."""
        for separator in ("\t", "|", ";", ",", "  "):
            if separator in line.text.strip(" ") and len(line.text) < 300:
                found = cls._headed_by(separator[:1], line, roster, style)
                if found and found.row(below):
                    return found
        return None

    @classmethod
    def _headed_by(cls, separator: str, line: Span, roster: Roster, style: Style) -> "Columns | None":
        heads = _cells(line, separator)
        kinds = []
        for head in heads:
            words = Words(head, style.language)
            senses = [s for s in ("who_column", "what_column", "round", "note_column") if words.at(0, s)]
            named = words.end in Grammar(words, roster, style).names(0) and (not senses or words.end > 1)
            kinds.append("player" if named else senses[0] if senses else "other" if head else "blank")
        what = tuple(column for column, kind in enumerate(kinds) if kind == "what_column")
        if "who_column" in kinds and what:
            who = kinds.index("who_column")
            return cls(separator, heads, {}, who, tuple(column for column in what if column > who) or what)
        players = {column: heads[column] for column, kind in enumerate(kinds) if kind == "player"}
        return cls(separator, heads, players) if 2 <= len(players) <= 4 and "other" not in kinds else None

    def _in_columns(self, line: Span) -> list[Span]:
        cells = _cells(line, self.separator)
        if self.separator != _ALIGNED or len(cells) == len(self.heads):
            return cells
        placed = [line[:0]] * len(self.heads)
        for cell in cells:
            distances = [min(abs(cell.start - head.start), abs(cell.end - head.end)) for head in self.heads]
            column = distances.index(min(distances))
            if placed[column] or min(distances) > 4:
                if all(map(_is_a_move, cells[1:])) and len(cells) > 1:
                    raise refusal(Why.WHOSE_COLUMN, cell)
                return []
            placed[column] = cell
        return placed

    def row(self, line: Span) -> list[Cell] | None:
        """The row's moves from left to right; or None for a line that is no row."""
        cells = self._in_columns(line)
        if self.players:
            found = [Cell(name, cells[column]) for column, name in self.players.items() if column < len(cells)]
        elif len(cells) > max(self.who, min(self.what)) and cells[self.who]:
            told = [cells[column] for column in self.what if column < len(cells) and cells[column]]
            if len(cells) > len(self.heads) and told and self.what[-1] == len(self.heads) - 1:
                told[-1] = line[told[-1].start - line.start :].trimmed(closing=self.separator)
            found = [Cell(cells[self.who].without_stops(), told[-1])] if told else []
            self._refuse_more_cards(told[:-1])
        else:
            return None
        found = [cell for cell in found if cell.text]
        if not any(_is_a_move(cell.text) for cell in found):
            return None
        self.shows_cards |= not all(re.fullmatch(r"[\d+.,-]+", cell.text.plain) for cell in found)
        return found

    @staticmethod
    def _refuse_more_cards(cells: list[Span]) -> None:
        for cell in cells:
            if cell.plain != "pass" and is_action(cell):
                raise refusal(Why.WHOSE_COLUMN, cell)

    def unread(self, line: Span, row: list[Cell]) -> list[Span]:
        """The words in the columns that hold no move, such as notes."""
        taken = {cell.text.start for cell in row} | {cell.player.start for cell in row if not self.players}
        last = max(cell.text.end for cell in row)
        return [
            c
            for c in self._in_columns(line)
            if c and c.start not in taken and c.start >= last and not c.plain.isdigit()
        ]


def has_hands_across(line: Span) -> bool:
    """Whether a line heads a table with a column for each hand or round, whose rows are not in the order of play."""
    for separator in ("\t", "|", ";", ",", _ALIGNED):
        cells = [cell.plain for cell in _cells(line, separator)] if separator in line.text else []
        numbers = [found[1] for cell in cells if (found := _NUMBERED_COLUMN.fullmatch(cell))]
        if numbers[:2] == ["1", "2"] or (len(cells) > 3 and cells[-1] in ("total", "tong")):
            return True
    return False


def may_start_further_right(row: list[Document], leader: str | None) -> bool:
    """Whether a row makes sense as a round that the last row's winner leads, going on from the left margin."""
    plays = [(move["player"], rank_of(BY_CODE[move["cards"][-1]])) for move in row if "cards" in move]
    names = [name for name, _rank in plays]
    if leader not in names[1:] or any("out" in move for move in row):
        return False
    first = names.index(leader)
    ranks = [rank for _name, rank in plays[first:] + plays[:first]]
    sizes = {len(move["cards"]) for move in row if "cards" in move}
    return len(sizes) == 1 and ranks[0] < ranks[-1] and all(low <= high for low, high in pairwise(ranks))
