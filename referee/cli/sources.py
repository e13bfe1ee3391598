"""The logs and the ruleset that a command is given."""

import atexit
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from referee import limits
from referee.cli.terminal import progress
from referee.formats.batch import batch_lines
from referee.formats.rulesets import Written, read_ruleset, resolve
from referee.game.presets import PRESETS
from referee.game.ruleset import Ruleset
from referee.interpret import Form
from referee.language import LANGUAGES, _
from referee.problem import Problem, refusal
from referee.settings import Settings

if TYPE_CHECKING:
    from referee.archive.storage.database import Database

_WORTH_A_BAR = 500_000
ruleset_option = click.option("--ruleset", metavar="NAME|FILE", help="Judge by these rules, not the log's own.")

language_option = click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="The language of messages.")


def answer_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--confirm", is_flag=True, help="Take the first answer to every open question.")(command)
    return click.option("--answer", "ids", metavar="ID", multiple=True, help="Answer a question of the referee's.")(
        command
    )


class LogFile(NamedTuple):
    """`data` is the problem, where the file could not be opened."""

    name: str
    data: bytes | Problem
    form: Form | None = None

    def read(self) -> bytes:
        if isinstance(self.data, Problem):
            raise self.data
        return self.data


def sources_in(path: str) -> Iterator[LogFile]:
    suffix = Path(path).suffix.lower()
    try:
        if path == "-":
            yield LogFile("stdin", sys.stdin.buffer.read(limits.LOG_BYTES + 1))
            return
        with open(path, "rb") as file:
            if suffix not in (".ndjson", ".jsonl"):
                yield LogFile(path, file.read(limits.LOG_BYTES + 1), "json" if suffix == ".json" else None)
                return
            for number, line in batch_lines(file):
                yield LogFile(f"{path}:{number}", line, "json")
    except OSError as error:
        yield LogFile(path, refusal(_("The file cannot be opened: {reason}.", reason=error.strerror), 400))


def file_bytes(path: str) -> bytes:
    for source in sources_in(path):
        return source.read()
    raise refusal(_("The file is empty."))


def sources(paths: Sequence[str], description: str) -> Iterator[LogFile]:
    total = sum(os.path.getsize(path) for path in paths if os.path.isfile(path))
    with progress(description, total, wanted=total > _WORTH_A_BAR) as advance:
        for path in paths:
            for source in sources_in(path):
                yield source
                advance(len(source.data) + 1 if isinstance(source.data, bytes) else 0)


@cache
def database() -> "Database":
    # Imported here so that checking a log loads no SQLAlchemy.
    from referee.archive.storage.database import Database

    opened = Database(Settings.from_environment().database_url)
    atexit.register(opened.close)
    from referee.archive.upgrade import upgrade

    upgrade(opened)
    return opened


@cache
def saved_house_rules(name: str) -> Ruleset | None:
    from referee.archive.chain import house_rules

    return house_rules.find(database(), name)


def ruleset_argument(value: str | None) -> Written | None:
    if value is None:
        return None
    is_file = value not in PRESETS and (os.path.isfile(value) or value.endswith(".json"))
    written = read_ruleset(file_bytes(value)) if is_file else value
    resolve(written, saved_house_rules, at="")
    return written
