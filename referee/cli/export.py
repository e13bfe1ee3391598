"""`referee export`"""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO

import click

from referee.archive.chain import head
from referee.archive.export import export_lines
from referee.archive.tables.heads import unstored
from referee.cli.sources import database
from referee.cli.terminal import progress


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """An export that fails must not take the place of an earlier one."""
    part = path.with_name(path.name + ".part")
    try:
        with part.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


@click.command("export")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path, resolve_path=True),
    help="Write to this file. PowerShell's > would garble the export.",
)
def command(output: Path | None) -> None:
    """Write the archive as NDJSON, to standard output or a file.

    It holds every entry and the saved house rules, and no keys, shared addresses or live tables.
    """
    with database().glance() as connection:
        size, left_out = head(connection).size, unstored(connection)
    if left_out:
        click.echo(f"Tables that have not been closed are not in an export. There are {left_out}.", err=True)
    if output is None:
        opened: AbstractContextManager[IO[bytes]] = nullcontext(sys.stdout.buffer)
    else:
        opened = output.open("wb") if output.exists() and not output.is_file() else _replacing(output)
    with opened as file, progress("Exporting", size, wanted=not file.isatty()) as advance:
        for line in export_lines(database()):
            file.write(line.encode())
            advance(1)
