"""Keeps users' text from acting on a terminal, and shows errors and progress."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from referee.language import _
from referee.problem import Problem

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    return _CONTROLS.sub(lambda control: repr(control[0])[1:-1], text)


def complain(problem: Problem, source: str = "") -> None:
    reason = str(getattr(problem.__cause__, "orig", "")).partition("\n")[0]
    for cause in problem.errors:
        place = [source, *(str(part) for part in (cause.line, cause.column, cause.pointer) if part)]
        where = ":".join(filter(None, place))
        message = f"{cause.message} ({reason})" if reason else cause.message
        click.echo(inert(f"{where}: {message}" if where else message), err=True)
        for choice in cause.choices:
            click.echo(inert("  " + _("Perhaps: {line}", line=choice.text)), err=True)


@contextmanager
def reading(path: str) -> Iterator[None]:
    """A problem ends the command, with a complaint that names this file."""
    try:
        yield
    except Problem as problem:
        complain(problem, path)
        sys.exit(2)


@contextmanager
def progress(description: str, total: int | None, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """Yields a function that moves the bar on. There is a bar only where standard error is a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)
