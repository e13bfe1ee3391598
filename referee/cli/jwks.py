"""`referee jwks`"""

import json

import click

from referee.archive.storage.database import Database
from referee.cli.terminal import reading
from referee.receipts.signing_keys import SigningKeys
from referee.settings import Settings


@click.command("jwks")
@click.option("--rotate", is_flag=True, help="Sign with a new key from now on. Earlier receipts go on holding.")
def command(rotate: bool) -> None:
    """Print the public keys that check receipts."""
    settings = Settings.from_environment()
    keys = SigningKeys.of(settings.signing_keys, Database(settings.database_url))
    with reading(str(keys.path)):
        if rotate:
            keys.rotate()
        click.echo(json.dumps(keys.public(), indent=2))
