"""`referee export`"""

import sys

import click

from referee.archive.chain import head
from referee.archive.export import export_lines
from referee.archive.tables.heads import unstored
from referee.cli.sources import database
from referee.cli.terminal import progress


@click.command("export")
def command() -> None:
    """Write the archive to standard output as NDJSON.

    It holds every entry and the saved house rules, and no keys, shared addresses or live tables.
    """
    with database().glance() as connection:
        size, left_out = head(connection).size, unstored(connection)
    if left_out:
        click.echo(f"Tables that have not been closed are not in an export. There are {left_out}.", err=True)
    with progress("Exporting", size, wanted=not sys.stdout.isatty()) as advance:
        for line in export_lines(database()):
            sys.stdout.buffer.write(line.encode())
            advance(1)
