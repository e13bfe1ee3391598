"""A record in the form that an address holds. Older phones cannot compress, so the referee does."""

import base64
import zlib

from referee import limits
from referee.language import _
from referee.problem import refusal


def packed(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def unpacked(given: bytes) -> str:
    inflating = zlib.decompressobj()
    try:
        text = inflating.decompress(base64.urlsafe_b64decode(given + b"=="), 2 * limits.LOG_BYTES).decode()
    except (ValueError, zlib.error):
        text = ""
    if not (text and inflating.eof):
        raise refusal(_("This link is cut short or damaged, so its record cannot be read."))
    return text
