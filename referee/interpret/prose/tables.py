"""Tables of moves: with a column for each player, or with a row for each move."""

import re
from collections.abc import Sequence

from referee.interpret.prose.chats import is_a_label
from referee.interpret.prose.messages import Message
from referee.interpret.sheet.cells import Cell, apart, delimited, is_a_ruler
from referee.interpret.tokens import Style, Words, words_of


def _rows(lines: Sequence[str]) -> list[list[Cell]]:
    for delimiter in "\t|;,":
        rows = delimited(lines, delimiter) if sum(delimiter in line for line in lines) > 1 else []
        heads = next((at for at, row in enumerate(rows[:6]) if all(len(cell.text) < 25 for cell in row)), None)
        if heads is not None and 2 * (len(rows) - heads) >= sum(bool(line.strip()) for line in lines) - 2:
            return rows[heads:]
    spaced = [
        apart(line, number)
        for number, line in enumerate(lines, 1)
        if line.strip() and not (is_a_ruler(line) and "---" in line)
    ]
    heads = next((at for at, row in enumerate(spaced[:4]) if len(row) > 1), None)
    if heads is None:
        return []
    header = [cell._replace(column=column) for column, cell in enumerate(spaced[heads], 1)]
    body = ([_under(header, cell) for cell in row if cell.start + len(cell.text) > header[0].start] for row in spaced)
    return [header, *filter(None, list(body)[heads + 1 :])]


def _under(header: list[Cell], cell: Cell) -> Cell:
    return cell._replace(column=min(header, key=lambda head: abs(head.start - cell.start)).column)


def _heads_a_player(text: str, words: Words, style: Style) -> bool:
    is_a_word = any(map(str.isdigit, text)) or words.have("note_column", "round", "suit", "pair")
    return (is_a_label(text, style) and not is_a_word) or (len(words) == 1 and words[0].proper)


def table_messages(lines: Sequence[str], style: Style) -> dict[int, list[Message]]:
    """By line, for the lines of a table, if there is one."""
    header, *body = _rows(lines) or [[]]
    heads = {cell.column: words_of(cell.text, style) for cell in header if cell.text}
    who = next((column for column, words in heads.items() if len(words) == 1 and words.have("who_column")), None)
    what = [column for column, words in heads.items() if words.have("what_column") and column > (who or 0)]
    players = {
        each.column: each.text for each in header if each.text and _heads_a_player(each.text, heads[each.column], style)
    }
    others = (words for column, words in heads.items() if column not in players)
    are_known = all(len(words) == 1 and words.have("round", "note_column", "occasion") for words in others)
    has_a_column_each = len(players) > 1 and body and are_known and not any(":" in cell.text for cell in header)
    if not (has_a_column_each or (who and what)):
        return {}
    found: dict[int, list[Message]] = {header[0].line: []}
    for row in body:
        cells = {cell.column: cell for cell in row if cell.text}
        if who and what:
            told = [cells[column] for column in what if column in cells]
            if who in cells and told:
                text = lines[told[0].line - 1][told[0].start : told[-1].start + len(told[-1].text)]
                text = re.sub(r'[,;|\t"]', " ", text)
                found[row[0].line] = [Message(row[0].line, told[0].start, text, cells[who].text)]
        elif len(row) > 1 or len(row[0].text) < 20:
            moves = [cell for cell in row if cell.text and cell.column in players]
            found[row[0].line] = [
                Message(cell.line, cell.start, "x" if cell.holds("blank") else cell.text, players[cell.column])
                for cell in moves
            ]
    return found
