"""Input that is no log, with each cause and its place."""

import difflib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from http import HTTPStatus
from typing import Any

from referee import limits
from referee.language import N_, _

TITLES = {
    400: N_("The input cannot be read"),
    401: N_("A key is needed"),
    403: N_("Not allowed"),
    404: N_("Not found"),
    405: N_("Method not allowed"),
    409: N_("Conflict"),
    410: N_("Erased"),
    413: N_("The input is too large"),
    415: N_("Unsupported media type"),
    422: N_("The input cannot be used"),
    429: N_("Too many requests"),
    503: N_("This cannot be done just now"),
}
# A problem has its status's code, unless a client would do something else about it.
_CODES = {
    400: "unreadable",
    401: "key_needed",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    408: "stalled",
    409: "conflict",
    410: "erased",
    413: "too_large",
    415: "unsupported_media_type",
    422: "unusable",
    429: "rate_limited",
    503: "unavailable",
}


@dataclass(frozen=True, slots=True)
class Choice:
    """One way to mend a line: `text` replaces the whole of it."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Cause:
    """One thing to mend: at a JSON pointer, or at a line and column counted from 1."""

    message: str
    pointer: str | None = None
    line: int | None = None
    column: int | None = None
    choices: tuple[Choice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        listed = asdict(self) | {"choices": list(map(asdict, self.choices)) or None}
        return {key: value for key, value in listed.items() if value is not None}


class Problem(ValueError):
    """The input cannot be judged. `errors` lists each cause, `status` is for HTTP, and `code` is stable."""

    def __init__(self, errors: Iterable[Cause], status: int = 422, code: str | None = None) -> None:
        causes = list(errors)
        super().__init__(causes, status, code)
        self.errors = causes[: limits.LISTED]
        self.truncated = len(causes) > limits.LISTED
        self.status = status
        self.code = code or _CODES.get(status, "failed")
        self.title = _(TITLES[status]) if status in TITLES else _("The request failed")

    def __str__(self) -> str:
        return self.errors[0].message

    def to_dict(self) -> dict[str, Any]:
        """The problem in the form of RFC 9457, which asks that this type have the status's own phrase as its title."""
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": str(self),
            "errors": [cause.to_dict() for cause in self.errors],
            "truncated": self.truncated,
        }


def refusal(message: str, status: int = 422, at: str = "", code: str | None = None) -> Problem:
    return Problem([Cause(message, at)], status, code)


def pointer(*path: object) -> str:
    return "".join(["/" + str(step).replace("~", "~0").replace("/", "~1") for step in path])


def clipped(text: object) -> str:
    """A user's text, cut to a length that a message can quote."""
    text = str(text)
    return text if len(text) <= limits.NAME else text[: limits.NAME] + "…"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    close = difflib.get_close_matches(clipped(word).casefold(), list(known), n=1, cutoff=cutoff)
    return close[0] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    known = list(known)
    if close := nearest(word, known):
        return _("Did you mean {name}?", name=close)
    return _("Choose from: {choices}.", choices=", ".join(known))
