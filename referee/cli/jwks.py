"""`referee jwks`"""

import json
import sys

import click

from referee.archive.database import Database
from referee.cli.terminal import complain
from referee.problem import Problem
from referee.receipts.signing_keys import SigningKeys
from referee.settings import Settings


@click.command("jwks")
@click.option("--rotate", is_flag=True, help="Sign with a new key from now on. Earlier receipts go on holding.")
def command(rotate: bool) -> None:
    """Print the public keys that check receipts."""
    settings = Settings.from_environment()
    keys = SigningKeys.of(settings.signing_keys, Database(settings.database_url))
    try:
        if rotate:
            keys.rotate()
        click.echo(json.dumps(keys.public(), indent=2))
    except Problem as problem:
        complain(problem, str(keys.path))
        sys.exit(2)
