"""`referee erase`"""

import click

from referee.archive.erase import erase, matches_of
from referee.archive.keys import OWNER
from referee.archive.tables.heads import seated
from referee.cli.sources import database
from referee.cli.terminal import inert
from referee.formats.names import name_key
from referee.problem import refusal


@click.command("erase")
@click.argument("ids", nargs=-1)
@click.option("--player", metavar="NAME|ID", help="Every match and live table of this player.")
@click.option("--reason", required=True, help="Kept in the chain, without the players' names.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(ids: tuple[str, ...], player: str | None, reason: str, yes: bool) -> None:
    """Destroy matches for good, and the versions that they corrected.

    They leave everybody's standings. Backups, exports and the files that they came from are not reached.
    """
    match_ids, table_ids = list(ids), []
    if player is not None:
        with database().glance() as connection:
            match_ids, table_ids = match_ids + matches_of(connection, player), seated(connection)[name_key(player)]
    if not match_ids and not table_ids:
        raise refusal("Give the ids of matches, or with --player the whole name or the id of somebody in the archive.")
    if not yes:
        click.confirm(
            f"Erase for good? Matches: {len(match_ids)}. Live tables: {len(table_ids)}.", abort=True, err=True
        )
    done = erase(database(), match_ids, OWNER, reason, table_ids)
    for match_id in done["erased"]:
        click.echo(inert(f"{match_id} erased"))
    for each in done["still_named"]:
        click.echo(inert("{player} is still named in matches ({matches}) or live tables ({tables}).".format(**each)))
    click.echo("Backups, exports and the files that these came from still hold the names.")
