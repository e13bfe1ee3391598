"""The marshmallow fields and base schema that logs and requests are read with, and their errors as problems."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice
from typing import Any, Generic, TypeVar

from marshmallow import Schema, ValidationError, fields

from referee import limits
from referee.formats.json_text import too_deep
from referee.formats.names import Players
from referee.formats.notation import read_card, read_cards
from referee.formats.text import Unreadable
from referee.game.cards import BY_CODE, Card
from referee.language import _
from referee.problem import Cause, Problem, clipped, pointer, suggestion

T = TypeVar("T")
Reader = Callable[[Any], T]


@dataclass(slots=True)
class Reading:
    """What the fields of one log share. `players` is None where its list of players is itself unreadable."""

    players: Players | None
    errors: int = 0


reading: ContextVar[Reading] = ContextVar("reading")


class Read(fields.Field[T], Generic[T]):
    """A field read by a plain function. Null means absent."""

    def __init__(self, read: Reader[T], required: bool = False, **options: Any) -> None:
        super().__init__(required=required, allow_none=not required, **options)
        self.read = read

    def make_error(self, key: str, **kwargs: Any) -> ValidationError:
        return ValidationError(_("“{key}” is missing.", key=self.data_key or self.name))

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> T:
        try:
            return self.read(value)
        except Unreadable as error:
            raise ValidationError(error.message) from None


class Strict(Schema):
    """Refuses a key that it does not know, and suggests the nearest."""

    def handle_error(self, error: ValidationError, data: Any, *, many: bool, **kwargs: Any) -> None:
        if not isinstance(data, Mapping):
            raise ValidationError(_("This must be an object, in braces."))
        known = [field.data_key or name for name, field in self.load_fields.items()]
        for key in islice((key for key in data if key not in known), limits.LISTED + 1):
            message = _("“{key}” is not a known key. {hint}", key=clipped(key), hint=suggestion(key, known))
            error.messages_dict[key] = [message]

    def present(self, data: Any) -> dict[str, Any]:
        schema = _narrowed(type(self), tuple(data)) if type(data) is dict and len(data) <= len(self.fields) else None
        return {name: value for name, value in (schema or self).load(data).items() if value is not None}


@lru_cache(maxsize=512)
def _narrowed(kind: type[Strict], keys: tuple[str, ...]) -> Strict | None:
    """The schema for just these keys, if all are known: marshmallow spends as long on a field that is absent."""
    known = {field.data_key or name: (name, field.required) for name, field in kind._declared_fields.items()}
    if not known.keys() >= set(keys):
        return None
    return kind(only=[name for key, (name, required) in known.items() if required or key in keys])


def causes(messages: Any, at: str = "") -> Iterator[Cause]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from causes(inner, at + pointer(clipped(key)))
    elif isinstance(messages, list):
        for inner in messages:
            yield from causes(inner, at)
    else:
        yield Cause(messages, at)


def as_problem(error: ValidationError) -> Problem:
    return Problem(islice(causes(error.messages), limits.LISTED + 1))


@contextmanager
def problems() -> Iterator[None]:
    """Read one document, raising its errors together."""
    token = reading.set(Reading(None))
    try:
        yield
    except ValidationError as error:
        raise as_problem(error) from None
    finally:
        reading.reset(token)


def attempt(read: Reader[T], value: Any, key: Any, errors: dict[Any, Any]) -> T | None:
    """Read one item of many, keeping its error. Once enough errors are listed, the rest are not looked at."""
    shared = reading.get()
    if errors and shared.errors > 3 * limits.LISTED:
        return None
    try:
        return read(value)
    except Unreadable as error:
        errors[key] = error.message
    except ValidationError as error:
        errors[key] = error.messages
    shared.errors += 1
    return None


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
        errors: dict[Any, Any] = {}
        items = [attempt(read, item, index, errors) for index, item in enumerate(sized_list(value, most, least))]
        if errors:
            raise ValidationError(errors)
        return [item for item in items if item is not None]

    return read_list


def by_player(read: Reader[T]) -> Reader[dict[int, T]]:
    def read_object(value: Any) -> dict[int, T]:
        if type(value) is not dict:
            raise Unreadable(_("This must be an object with a key for each player."))
        if (players := reading.get().players) and value.keys() <= players.seats.keys():
            with suppress(Unreadable, ValidationError):
                return {players.seats[name]: read(item) for name, item in value.items()}
        items: dict[int, T] = {}
        errors: dict[Any, Any] = {}
        for name, item in value.items():
            seat = attempt(player, name, name, errors)
            if seat in items and reading.get().players:
                errors[name] = _("{name} is named twice.", name=clipped(name))
            elif seat is not None and item is not None and (found := attempt(read, item, name, errors)) is not None:
                items[seat] = found
        if errors:
            raise ValidationError(errors)
        return items

    return read_object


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


def player(value: Any) -> int:
    if type(value) is not str:
        raise Unreadable(_("A player is given by name, in quotes."))
    players = reading.get().players
    return players.find(value) if players else 0


_seats = list_of(player, 52)


def distinct_players(value: Any) -> list[int]:
    players = reading.get().players
    with suppress(KeyError, TypeError):
        if players and type(value) is list and len(set(value)) == len(value):
            return list(map(players.seats.__getitem__, value))
    seats = _seats(value)
    for index, seat in enumerate(seats):
        if players and seat in seats[:index]:
            raise ValidationError({index: _("{name} is named twice.", name=players.names[seat])})
    return seats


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
        return tuple(map(BY_CODE.__getitem__, sized_list(value, limits.CARDS)))
    except (KeyError, TypeError):
        return tuple(_each_card(value))


def meta(depth: int) -> Reader[dict[str, Any]]:
    """A client's own object, which stands `depth` levels into the log."""

    def read_meta(value: Any) -> dict[str, Any]:
        if type(value) is not dict:
            raise Unreadable(_("This must be an object, in braces."))
        level: list[Any] = [value]
        for _level in range(depth, limits.NESTING):
            items = [item for inner in level for item in (inner.values() if type(inner) is dict else inner)]
            if any(type(item) is float and abs(item) >= 2.0**63 for item in items):
                raise Unreadable(_("A number here is too large to keep exactly. Send it as text."))
            level = [item for item in items if type(item) in (dict, list)]
            if not level:
                return value
        raise Unreadable(too_deep())

    return read_meta
