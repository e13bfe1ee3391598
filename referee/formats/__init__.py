"""Bytes to a log and back."""

import re
from typing import Any, Literal

from referee.formats.json_log import load_log
from referee.formats.json_text import as_json, parse_json
from referee.formats.text import decode
from referee.judge.log import Log

Form = Literal["json", "text"]
_JSON_START = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_JSON_LOG = re.compile(r'"players"\s*:\s*\[')


def form_of(text: str) -> Form:
    """JSON with something in front of it is still JSON, so that its error says so."""
    return "json" if _JSON_START.match(text) or _JSON_LOG.search(text) else "text"


def read_log(source: dict[str, Any] | str | bytes, form: Form | None = None) -> Log:
    """Without a `form`, the text itself shows whether it is JSON or a transcript."""
    text = decode(source if isinstance(source, str | bytes) else as_json(source))
    if (form or form_of(text)) == "json":
        return load_log(parse_json(text))
    # Imported here because compiling its patterns would slow every command's start.
    from referee.formats.notes.reader import read_transcript

    return read_transcript(text)
