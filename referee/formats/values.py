"""Plain functions that read the values of parsed JSON, and say where each one that cannot be read is."""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import Any, TypeVar

from referee import limits
from referee.formats.json_text import too_deep
from referee.formats.notation import read_card, read_cards
from referee.formats.text import Unreadable
from referee.game.cards import BY_CODE, Card
from referee.language import _
from referee.problem import Cause, Problem, clipped, pointer, suggestion

T = TypeVar("T")
Reader = Callable[[Any], T]


class UnreadableParts(Exception):
    """Each cause points from the value that was being read."""

    def __init__(self, causes: Iterable[Cause]) -> None:
        self.causes = list(causes)


def at(key: object, message: str) -> Cause:
    return Cause(message, pointer(clipped(key)))


def under(key: object, error: Unreadable | UnreadableParts) -> list[Cause]:
    if isinstance(error, Unreadable):
        return [at(key, error.message)]
    return [Cause(cause.message, pointer(clipped(key)) + (cause.pointer or "")) for cause in error.causes]


def each(items: Iterable[tuple[Any, Reader[T], Any]], causes: list[Cause]) -> dict[Any, T]:
    """Read (key, reader, value)s, and raise their errors with these `causes`. Past those that can be listed, stop."""
    found = {}
    for key, read, value in items:
        try:
            found[key] = read(value)
        except (Unreadable, UnreadableParts) as error:
            causes += under(key, error)
            if len(causes) > limits.LISTED:
                break
    if causes:
        raise UnreadableParts(causes)
    return found


def as_a_document(read: Reader[T], value: Any) -> T:
    try:
        return read(value)
    except Unreadable as error:
        raise Problem([Cause(error.message, "")]) from None
    except UnreadableParts as error:
        raise Problem(error.causes) from None


def an_object(value: Any) -> dict[str, Any]:
    if type(value) is not dict:
        raise Unreadable(_("This must be an object, in braces."))
    return value


def missing(key: str) -> str:
    return _("“{key}” is missing.", key=key)


def unknown_keys(given: Iterable[str], known: Collection[str]) -> dict[str, str]:
    unknown = islice((key for key in given if key not in known), limits.LISTED + 1)
    return {
        key: _("“{key}” is not a known key. {hint}", key=clipped(key), hint=suggestion(key, known)) for key in unknown
    }


def keys_of(value: Any, readers: Mapping[str, Reader[Any]], required: tuple[str, ...] = ()) -> dict[str, Any]:
    """An object's keys, each by its own reader. Null means absent."""
    given = an_object(value)
    causes = [at(key, missing(key)) for key in required if given.get(key) is None]
    if not given.keys() <= readers.keys():
        causes += [at(key, message) for key, message in unknown_keys(given, readers).items()]
    return each(
        [(key, readers[key], item) for key, item in given.items() if item is not None and key in readers], causes
    )


def sized_list(value: Any, most: int, least: int = 0) -> list[Any]:
    if type(value) is not list:
        raise Unreadable(_("This must be a list, in square brackets."))
    if len(value) > most:
        raise Unreadable(_("This list has {count} items, and the limit is {limit}.", count=len(value), limit=most))
    if len(value) < least:
        raise Unreadable(_("This list needs at least {limit} items.", limit=least))
    return value


def list_of(read: Reader[T], most: int, least: int = 0) -> Reader[list[T]]:
    def read_list(value: Any) -> list[T]:
        items = ((index, read, item) for index, item in enumerate(sized_list(value, most, least)))
        return list(each(items, []).values())

    return read_list


def text(most: int = limits.TEXT, least: int = 0) -> Reader[str]:
    def read_text(value: Any) -> str:
        if type(value) is not str:
            raise Unreadable(_("This must be text, in quotes."))
        if not least <= len(value) <= most:
            raise Unreadable(_("This must have from {least} to {most} characters.", least=least, most=most))
        return value

    return read_text


def whole_number(least: int, most: int) -> Reader[int]:
    def read_number(value: Any) -> int:
        if type(value) is int and least <= value <= most:
            return value
        if type(value) not in (int, float) or value != int(value):
            raise Unreadable(_("This must be a whole number, without quotes."))
        if not least <= value <= most:
            raise Unreadable(_("This must be from {least} to {most}.", least=least, most=most))
        return int(value)

    return read_number


def one_of(*choices: str) -> Reader[str]:
    def read_choice(value: Any) -> str:
        if value not in choices:
            raise Unreadable(not_a_choice(value, choices))
        return str(value)

    return read_choice


def not_a_choice(value: object, choices: tuple[str, ...]) -> str:
    return _("“{value}” is not allowed here. {hint}", value=clipped(value), hint=suggestion(str(value), choices))


def flag(value: Any) -> bool:
    if type(value) is not bool:
        raise Unreadable(_("This must be true or false."))
    return value


def moment(value: str) -> datetime:
    """An ISO date or time, in UTC. Without an offset it is taken to be in UTC already."""
    try:
        parsed = datetime.fromisoformat(value)
        return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        message = _("“{value}” is not an ISO date. Write it as 2026-12-18 or 2026-12-18T20:30.", value=clipped(value))
        raise Unreadable(message) from None


def iso_date(value: Any) -> str:
    written = text()(value)
    moment(written)
    return written


def _card(value: Any) -> Card:
    if type(value) is not str:
        raise Unreadable(
            _(
                'A card is written as text, such as "3S". Numbers are refused, '
                "since programs number the pack differently."
            )
        )
    return read_card(value)


_each_card = list_of(_card, limits.CARDS)


def cards(value: Any) -> tuple[Card, ...]:
    if type(value) is str:
        return read_cards(value)
    try:
        return tuple([BY_CODE[code] for code in sized_list(value, limits.CARDS)])
    except (KeyError, TypeError):
        return tuple(_each_card(value))


def meta(depth: int) -> Reader[dict[str, Any]]:
    """A client's own object, which stands `depth` levels into the log."""

    def read_meta(value: Any) -> dict[str, Any]:
        level: list[Any] = [an_object(value)]
        for _level in range(depth, limits.NESTING):
            items = [item for inner in level for item in (inner.values() if type(inner) is dict else inner)]
            if any(type(item) is float and abs(item) >= 2.0**63 for item in items):
                raise Unreadable(_("A number here is too large to keep exactly. Send it as text."))
            level = [item for item in items if type(item) in (dict, list)]
            if not level:
                return dict(value)
        raise Unreadable(too_deep())

    return read_meta
