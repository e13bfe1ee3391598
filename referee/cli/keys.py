"""`referee keys`"""

import click

from referee.archive.access import keys
from referee.cli.sources import database


@click.group("keys")
def command() -> None:
    """Make, list and revoke API keys."""


@command.command()
@click.argument("name")
@click.option("--scope", type=click.Choice(keys.SCOPES), default="write", show_default=True)
def create(name: str, scope: str) -> None:
    """Print a new key. It is shown only this once.

    From the first key on, the archive's routes need one.
    """
    with database().writing() as connection:
        key = keys.create(connection, name, scope)
    click.echo(key)


@command.command("list")
def list_() -> None:
    """List each key's name, scope and dates."""
    with database().quick_read() as connection:
        for name, scope, created_at, revoked_at in keys.listed(connection):
            click.echo(
                f"{name}\t{scope}\tmade {created_at[:10]}" + (f"\trevoked {revoked_at[:10]}" if revoked_at else "")
            )


@command.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Revoke a key, and end the sessions opened with it."""
    with database().writing() as connection:
        keys.revoke(connection, name)
