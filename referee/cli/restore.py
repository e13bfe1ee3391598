"""`referee restore`"""

import os
from typing import IO

import click

from referee.archive.export import restore
from referee.cli.sources import database
from referee.cli.terminal import progress


@click.command("restore")
@click.argument("file", type=click.File("rb"))
def command(file: IO[bytes]) -> None:
    """Load an export into an empty database.

    Ids and hashes are kept. A damaged export is refused whole.
    """
    with progress("Restoring", os.fstat(file.fileno()).st_size or None) as advance:
        checkpoint = restore(database(), file, advance)
    click.echo(f"Restored {checkpoint.size} entries. Checkpoint: {checkpoint}")
