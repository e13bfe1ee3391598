"""Writes an export or a backup, which never takes the place of an earlier one unless it could be restored."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

import click
from sqlalchemy import Connection

from referee.archive.audits.checks import Audit, Fault
from referee.archive.audits.pages import stated_head
from referee.cli.audit import tell
from referee.cli.sources import database
from referee.cli.terminal import progress
from referee.problem import refusal

Lines: TypeAlias = Callable[[Connection, list[Fault]], Iterator[str]]
FILE = click.Path(dir_okay=False, path_type=Path, resolve_path=True)
_MOST_FAULTS = 10


def _write(lines: Lines, file: IO[bytes]) -> list[Fault]:
    faults: list[Fault] = []
    with (
        database().snapshot() as connection,
        progress("Writing", stated_head(connection).size, wanted=not file.isatty()) as advance,
    ):
        for line in lines(connection, faults):
            file.write(line.encode())
            advance(1)
    file.flush()
    return faults


def _replace(lines: Lines, path: Path) -> tuple[list[Fault], Path]:
    """Only its owner can read the file."""
    if database().is_sqlite and path == database().path:
        raise refusal("That is the archive's own file. Give the copy another name.")
    descriptor, part = tempfile.mkstemp(".part", path.name, path.parent)
    try:
        with open(descriptor, "wb") as file:
            faults = _write(lines, file)
            os.fsync(descriptor)
        return faults, Path(part).replace(path.with_name(path.name + ".damaged") if faults else path)
    finally:
        Path(part).unlink(missing_ok=True)


def write_copy(lines: Lines, path: Path | None) -> None:
    """Without a path, to standard output."""
    if path is None:
        faults = _write(lines, sys.stdout.buffer)
    elif path.exists() and not path.is_file():
        with path.open("wb") as stream:
            faults = _write(lines, stream)
    else:
        faults, path = _replace(lines, path)
    if faults:
        tell(Audit(problems=faults[:_MOST_FAULTS]), err=True)
        kept = f" It is kept as {path}, and no earlier copy was replaced." if path and path.is_file() else ""
        click.echo(f"The archive is damaged, so this copy cannot be restored.{kept}", err=True)
        sys.exit(1)
