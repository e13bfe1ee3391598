"""From what somebody sends to a log. JSON and transcripts are left to `formats`; all that guesses is here."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, Literal, TypeAlias

from referee import limits
from referee.formats.json_log import decode_log
from referee.formats.json_text import as_json
from referee.formats.media import is_a_workbook
from referee.formats.plain_json import plain_log
from referee.formats.text import decode, too_large
from referee.game.log import Log
from referee.interpret.source import Source, Worksheet

Form = Literal["json", "text"]
Input: TypeAlias = dict[str, Any] | str | bytes
_JSON_START = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_FENCE = re.compile(r"```\w* *(?=\r?\n)")
_JSON_LOG = re.compile(r'"players"\s*:\s*\[')


def form_of(text: str) -> Form:
    """JSON with something in front of it is still JSON, so that its error says so."""
    return "json" if _JSON_START.match(text) or _JSON_LOG.search(text) else "text"


def _worksheets(workbook: bytes) -> list[Worksheet]:
    if len(workbook) > limits.LOG_BYTES:
        raise too_large()
    # Imported here because openpyxl is slow to load.
    from referee.interpret.sheet.workbook import worksheets

    return worksheets(workbook)


def text_of(given: Input) -> str:
    """A workbook becomes the cells of its first worksheet, as they would be pasted. Text loses its Markdown fence."""
    if isinstance(given, bytes) and is_a_workbook(given):
        return _worksheets(given)[0].text
    text = decode(given if isinstance(given, str | bytes) else as_json(given))
    fence = _FENCE.match(text)
    return text[fence.end() :].rstrip()[:-3] if fence and text.rstrip().endswith("\n```") else text


def readings(given: Input, form: Form | None = None) -> Callable[[Collection[str]], tuple[Log, Source]]:
    """A way to read the input under any answers. Without a `form`, it shows itself to be JSON, a sheet or a note."""
    given = given if isinstance(given, str | bytes) else as_json(given)
    if form != "text" and (log := plain_log(given)):
        return lambda _answers: (log, Source())
    workbook = _worksheets(given) if isinstance(given, bytes) and is_a_workbook(given) else []
    text = workbook[0].text if workbook else text_of(given)
    if (form or form_of(text)) == "json":
        return lambda _answers: (decode_log(text), Source())
    # Imported here because their patterns and vocabulary would slow every command's start.
    from referee.interpret.written import read_workbook, read_written

    return partial(read_workbook, workbook) if workbook else partial(read_written, text)


def read_log(given: Input, form: Form | None = None) -> Log:
    """As it is proposed, whatever is open."""
    return readings(given, form)(())[0]
