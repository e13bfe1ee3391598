"""A text's lines, and which of them each part of its log came from."""

import re
from dataclasses import dataclass, field

from referee import limits
from referee.language import _
from referee.problem import Cause, Problem, refusal

_EMPTY, _LINE_ENDS = " \t\xa0,;", "\r\n\u2028\u2029\x85"
_LINE_END = re.compile(f"\r\n|[{_LINE_ENDS}]")


def lines_of(text: str) -> list[str]:
    """A spreadsheet saves its empty rows too, as bare separators, and may have thousands under its last score."""
    end = len(text.rstrip(_EMPTY + _LINE_ENDS))
    lines = _LINE_END.split(text[: found.start()] if (found := _LINE_END.search(text, end)) else text, limits.LINES)
    if len(lines) > limits.LINES:
        raise refusal(_("A note or a sheet may have at most {limit} lines.", limit=limits.LINES), 413)
    lines = [line if line.strip(_EMPTY) else "" for line in lines]
    if 2 * lines.count("") > len(lines) + limits.EMPTY_LINES:
        raise refusal(_("This has too many empty lines. Remove them, and send it again."), 413)
    if len(longest := max(lines, key=len)) > limits.LINE:
        message = _("A line may have at most {limit} characters.", limit=limits.LINE)
        raise Problem([Cause(message, line=lines.index(longest) + 1, column=1)])
    return lines


@dataclass(slots=True)
class Lines:
    """Where things stand in a note or a sheet: by JSON pointer, and for each hand the line of each move."""

    of: dict[str, int] = field(default_factory=dict)
    moves: list[list[int]] = field(default_factory=list)

    def at(self, pointer: str) -> int:
        steps = pointer.split("/")
        if len(steps) > 4 and steps[1] == "hands" and steps[3] == "moves":
            return self.moves[int(steps[2])][int(steps[4])]
        while pointer and pointer not in self.of:
            pointer = pointer.rpartition("/")[0]
        return self.of.get(pointer, 1)

    def place(self, problem: Problem) -> Problem:
        """The same problem, with lines in place of pointers."""
        causes = [Cause(cause.message, line=self.at(cause.pointer or ""), column=1) for cause in problem.errors]
        return Problem(sorted(causes, key=lambda cause: cause.line or 0), problem.status)
