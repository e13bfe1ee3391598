"""Bytes to a log and back."""

import re
from typing import Any, Literal, TypeAlias

from referee import limits
from referee.formats.json_log import load_log
from referee.formats.json_text import as_json, parse_json
from referee.formats.media import XLSX, is_a_workbook
from referee.formats.source import Source
from referee.formats.text import decode, too_large
from referee.game.log import Log

Form = Literal["json", "text"]
Input: TypeAlias = dict[str, Any] | str | bytes
_JSON_START = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_JSON_LOG = re.compile(r'"players"\s*:\s*\[')


def form_of(text: str) -> Form:
    """JSON with something in front of it is still JSON, so that its error says so."""
    return "json" if _JSON_START.match(text) or _JSON_LOG.search(text) else "text"


def text_of(given: Input) -> str:
    """A workbook becomes its cells, as they would be pasted."""
    if not (isinstance(given, bytes) and is_a_workbook(given)):
        return decode(given if isinstance(given, str | bytes) else as_json(given))
    if len(given) > limits.LOG_BYTES:
        raise too_large()
    # Imported here because openpyxl is slow to load.
    from referee.formats.sheets.workbook import workbook_text

    return workbook_text(given)


def read(given: Input, form: Form | None = None) -> tuple[Log, Source]:
    """Without a `form`, the text itself shows whether it is JSON, a score sheet or a note."""
    text = text_of(given)
    if (form or form_of(text)) == "json":
        return load_log(parse_json(text)), Source()
    # Imported here because their patterns and vocabulary would slow every command's start.
    from referee.formats.written import read_written

    log, source = read_written(text)
    source.media_type = XLSX if isinstance(given, bytes) and is_a_workbook(given) else source.media_type
    return log, source


def read_log(given: Input, form: Form | None = None) -> Log:
    return read(given, form)[0]
