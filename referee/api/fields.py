"""The marshmallow field and base schema for requests, and their errors as problems."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, TypeVar

from marshmallow import Schema, ValidationError, fields

from referee import limits
from referee.formats.shapes import OF_TYPE, missing, unknown_keys
from referee.formats.text import Unreadable
from referee.language import _
from referee.problem import Cause, Problem, clipped, pointer

T = TypeVar("T")


class Read(fields.Field[T], Generic[T]):
    """A field read by a plain function. Null means absent."""

    def __init__(self, read: Callable[[Any], T], required: bool = False, **options: Any) -> None:
        super().__init__(required=required, allow_none=not required, **options)
        self.read = read

    def make_error(self, key: str, **kwargs: Any) -> ValidationError:
        return ValidationError(missing(str(self.name)))

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> T:
        try:
            return self.read(value)
        except Unreadable as error:
            raise ValidationError(error.message) from None
        except Problem as problem:
            raise ValidationError(list(problem.errors)) from None


class Strict(Schema):
    """Refuses a key that it does not know, and suggests the nearest."""

    def handle_error(self, error: ValidationError, data: Any, *, many: bool, **kwargs: Any) -> None:
        if not isinstance(data, Mapping):
            raise ValidationError(_(OF_TYPE[dict]))
        error.messages_dict.update({key: [message] for key, message in unknown_keys(data, self.load_fields).items()})

    def present(self, data: Any) -> dict[str, Any]:
        return {name: value for name, value in self.load(data).items() if value is not None}


def causes(messages: Any, at: str = "") -> Iterator[Cause]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from causes(inner, at + pointer(clipped(key)))
    elif isinstance(messages, list):
        for inner in messages:
            yield from causes(inner, at)
    elif isinstance(messages, Cause):
        yield Cause(messages.message, at + (messages.pointer or ""))
    else:
        yield Cause(messages, at)


@contextmanager
def problems() -> Iterator[None]:
    """Read one document, raising its errors together."""
    try:
        yield
    except ValidationError as error:
        raise Problem(islice(causes(error.messages), limits.LISTED + 1)) from None
