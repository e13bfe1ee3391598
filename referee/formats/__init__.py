"""Bytes to a log and back."""

import re
from typing import Any, Literal, TypeAlias

from referee.formats.json_log import load_log
from referee.formats.json_text import as_json, parse_json
from referee.formats.source import Source
from referee.formats.text import decode
from referee.game.log import Log

Form = Literal["json", "text"]
Input: TypeAlias = dict[str, Any] | str | bytes
_JSON_START = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_JSON_LOG = re.compile(r'"players"\s*:\s*\[')


def form_of(text: str) -> Form:
    """JSON with something in front of it is still JSON, so that its error says so."""
    return "json" if _JSON_START.match(text) or _JSON_LOG.search(text) else "text"


def read(given: Input, form: Form | None = None) -> tuple[Log, Source]:
    """Without a `form`, the text itself shows whether it is JSON or a note."""
    text = decode(given if isinstance(given, str | bytes) else as_json(given))
    if (form or form_of(text)) == "json":
        return load_log(parse_json(text)), Source()
    # Imported here because its patterns and vocabulary would slow every command's start.
    from referee.formats.notes.reader import read_note

    return read_note(text)


def read_log(given: Input, form: Form | None = None) -> Log:
    return read(given, form)[0]
