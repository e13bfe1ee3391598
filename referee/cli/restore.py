"""`referee restore`"""

import os
from typing import IO

import click

from referee.archive.access.keys import listed
from referee.archive.backup import restore
from referee.cli.sources import database
from referee.cli.terminal import inert, progress
from referee.receipts.signing_keys import SigningKeys
from referee.settings import Settings


@click.command("restore")
@click.argument("file", type=click.File("rb"))
def command(file: IO[bytes]) -> None:
    """Load a backup or an export into an empty database.

    Ids and hashes are kept. A damaged file is refused whole.
    """
    keys = SigningKeys.of(Settings.from_environment().signing_keys, database())
    with progress("Restoring", os.fstat(file.fileno()).st_size or None) as advance, database().writing() as connection:
        (checkpoint, is_a_backup), signing_keys = restore(connection, file, advance)
        if signing_keys is not None:
            keys.take_up(signing_keys)
        working = ", ".join(each.name for each in listed(connection) if not each.revoked_at)
    click.echo(f"Restored {checkpoint.size} entries. Checkpoint: {checkpoint}")
    if is_a_backup:
        click.echo("Keys, shared addresses and live tables are back, and receipts are signed with the backup's key.")
        if working:
            click.echo(f"These keys work. Revoke any that you revoked after the backup: {inert(working)}")
    else:
        click.echo(
            "An export has no keys, shared addresses, live tables or signing key; only a backup does. "
            f"Earlier receipts hold only if the old archive's signing keys are in {keys.path}",
            err=True,
        )
