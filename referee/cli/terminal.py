"""Keeps users' text from acting on a terminal, and shows errors and progress."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from referee.language import _
from referee.problem import Problem
from referee.report.parts import Question
from referee.service import Unsettled

INVALID, UNREADABLE, OPEN = 1, 2, 3
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    return _CONTROLS.sub(lambda control: repr(control[0])[1:-1], text)


def status_of(problem: Problem) -> int:
    return OPEN if isinstance(problem, Unsettled) else UNREADABLE


def worst(statuses: Iterable[int]) -> int:
    return max(statuses, default=0, key=(0, OPEN, INVALID, UNREADABLE).index)


def _list_answers(question: Question) -> None:
    for each in question.answers:
        click.echo(inert(f"  --answer {each.id}  {each.label}"), err=True)


def complain(problem: Problem, source: str = "") -> None:
    reason = str(getattr(problem.__cause__, "orig", "")).partition("\n")[0]
    for index, cause in enumerate(problem.errors):
        place = [source, *(str(part) for part in (cause.line, cause.column, cause.pointer) if part)]
        where = ":".join(filter(None, place))
        message = f"{cause.message} ({reason})" if reason else cause.message
        click.echo(inert(f"{where}: {message}" if where else message), err=True)
        for choice in cause.choices:
            click.echo(inert("  " + _("Perhaps: {line}", line=choice.text)), err=True)
        if isinstance(problem, Unsettled):
            _list_answers(problem.questions[index])


@contextmanager
def reading(path: str) -> Iterator[None]:
    """A problem ends the command, with a complaint that names this file."""
    try:
        yield
    except Problem as problem:
        complain(problem, path)
        sys.exit(status_of(problem))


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
