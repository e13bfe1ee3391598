"""The language that messages are worded in, held for the current thread or request."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "vi")
language: ContextVar[str] = ContextVar("language", default="en")


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("referee", Path(__file__).with_name("locale"), [code])


@contextmanager
def speaking(code: str) -> Iterator[None]:
    if code not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {code!r}")
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def _(template: str, /, **values: object) -> str:
    code = language.get()
    text = template if code == "en" else _catalogue(code).gettext(template)
    return text.format(**values) if values else text


def N_(template: str) -> str:
    """Mark a text for the catalogue where it is stored; `_` words it where it is used."""
    return template


def listed(items: Iterable[object]) -> str:
    *others, last = [str(item) for item in items] or [""]
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last
