"""`referee backup`"""

from functools import partial
from pathlib import Path

import click

from referee.archive.backup import backup_lines
from referee.cli.copies import FILE, write_copy
from referee.cli.sources import database
from referee.problem import refusal
from referee.receipts.signing_keys import SigningKeys
from referee.settings import Settings


@click.command("backup")
@click.argument("file", type=FILE)
def command(file: Path) -> None:
    """Write everything to one file, even while serving.

    It holds the key that signs receipts, so only you can read it. To give the archive to somebody else, export it.
    Exits with 1 if the archive is damaged.
    """
    keys = SigningKeys.of(Settings.from_environment().signing_keys, database())
    if file == keys.path.resolve():
        raise refusal("That is the file of signing keys. Give the backup another name.")
    write_copy(partial(backup_lines, signing_keys=keys.whole()), file)
