"""`referee rebuild`"""

import sys

import click

from referee.archive.chain.entries import Chain
from referee.archive.rebuild import rebuild
from referee.cli.audit import tell
from referee.cli.sources import database
from referee.cli.terminal import progress


@click.command("rebuild")
def command() -> None:
    """Derive search and standings from the chain anew.

    Nothing can be stored meanwhile. Exits with 1 if the chain itself is damaged, which this cannot mend.
    """
    with database().writing() as connection:
        chain = Chain(connection)
        with progress("Rebuilding", chain.head.size) as advance:
            audit = rebuild(chain, advance)
    tell(audit)
    click.echo(f"Rebuilt {audit.checked} matches. Problems in the chain itself: {len(audit.problems)}.")
    sys.exit(1 if audit.problems else 0)
