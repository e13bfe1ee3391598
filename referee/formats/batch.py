"""NDJSON: one log a line."""

import io
import json
from collections.abc import Iterator
from typing import IO

from referee import limits


def batch_lines(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number. One past the size limit is cut there, to be refused when read."""
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    text = io.TextIOWrapper(stream, encoding, errors)
    for number, line in enumerate(iter(lambda: text.readline(limits.LOG_BYTES + 2), ""), 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(limits.LOG_BYTES)
        if line.strip():
            yield number, line.removesuffix("\n").encode(errors="surrogateescape")
    text.detach()
