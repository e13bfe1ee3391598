"""`referee export`"""

import sys

import click

from referee.archive.chain import head
from referee.archive.export import export_lines
from referee.cli.sources import database
from referee.cli.terminal import progress


@click.command("export")
def command() -> None:
    """Write the archive to standard output as NDJSON.

    It holds every entry and the saved house rules, and no keys or shared addresses.
    """
    with database().glance() as connection:
        size = head(connection).size
    with progress("Exporting", size, wanted=not sys.stdout.isatty()) as advance:
        for line in export_lines(database()):
            sys.stdout.buffer.write(line.encode())
            advance(1)
