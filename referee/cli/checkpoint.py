"""`referee checkpoint`"""

import click

from referee.archive.chain.entries import head
from referee.cli.sources import database


@click.command("checkpoint")
def command() -> None:
    """Print the head of the chain, to keep somewhere else."""
    with database().quick_read() as connection:
        click.echo(str(head(connection)))
