"""What a route declares about itself: who may call it, and how long it takes."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


def needs(scope: str | None) -> Callable[[View], View]:
    def declare(view: View) -> View:
        view.scope = scope  # type: ignore[attr-defined]
        return view

    return declare


def takes_long(view: View) -> View:
    """Such requests wait for one another, and hold up no others."""
    view.takes_long = True  # type: ignore[attr-defined]
    return view


def is_quick(view: View) -> View:
    """For a keyless POST that judges nothing, and so need not wait for those that do."""
    view.is_quick = True  # type: ignore[attr-defined]
    return view


def open_to_seats(view: View) -> View:
    view.open_to_seats = True  # type: ignore[attr-defined]
    return view
