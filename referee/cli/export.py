"""`referee export`"""

from pathlib import Path

import click

from referee.archive.export import export_lines
from referee.archive.tables.heads import unstored
from referee.cli.copies import FILE, write_copy
from referee.cli.sources import database


@click.command("export")
@click.option("-o", "--output", type=FILE, help="Write to this file. PowerShell's > would garble the export.")
def command(output: Path | None) -> None:
    """Write the chain as NDJSON, for others to check.

    It holds every entry and the saved house rules. Only a backup has keys, shared addresses and live tables too.
    Exits with 1 if the archive is damaged.
    """
    with database().quick_read() as connection:
        left_out = unstored(connection)
    if left_out:
        click.echo(f"Tables that have not been closed are not in an export. There are {left_out}.", err=True)
    write_copy(export_lines, output)
