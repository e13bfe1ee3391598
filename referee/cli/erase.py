"""`referee erase`"""

from collections.abc import Iterator
from typing import Any

import click

from referee.archive.access.keys import OWNER
from referee.archive.chain.erase import erase
from referee.archive.chain.erasure import planned
from referee.archive.storage.scrub import has_traces
from referee.cli.sources import database
from referee.cli.terminal import inert
from referee.problem import refusal


def _going(plan: dict[str, Any]) -> Iterator[str]:
    for kind, key in (("Match", "matches"), ("Live table", "tables")):
        for each in plan[key]:
            yield " · ".join(
                filter(None, [f"{kind} {each['id']}", each.get("day"), each["title"], ", ".join(each["players"])])
            )
    yield from (f"The merge of {' and '.join(pair)}" for pair in plan["merges"])
    yield from (f"A repayment from {' to '.join(pair)}" for pair in plan["repayments"])


@click.command("erase")
@click.argument("ids", nargs=-1)
@click.option("--player", metavar="NAME|ID", help="Every match and live table of this player.")
@click.option("--reason", required=True, help="Kept in the chain, without the players' names.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(ids: tuple[str, ...], player: str | None, reason: str, yes: bool) -> None:
    """Destroy matches for good, and the versions that they corrected.

    They leave everybody's standings. Backups, exports and the files that they came from are not reached.
    """
    with database().snapshot() as connection:
        erasure = planned(connection, ids, player)
        plan, is_unfinished = erasure.to_dict(connection), has_traces(connection)
    if erasure.is_empty and not is_unfinished:
        raise refusal("Give the ids of matches, or with --player the whole name or the id of somebody in the archive.")
    for line in _going(plan):
        click.echo(inert(line), err=True)
    if erasure.renamed:
        click.echo(f"Live tables that keep their game, and lose an earlier name: {len(erasure.renamed)}", err=True)
    if erasure.is_empty:
        click.echo("Nothing more is found. Clearing the traces that an earlier erasure left.", err=True)
    elif not yes:
        counts = f"Matches: {len(erasure.matches)}. Live tables: {len(erasure.tables)}."
        click.confirm(f"Erase for good? {counts}", abort=True, err=True)
    done = erase(database(), list(ids), OWNER, reason, player)
    for match_id in done["erased"]:
        click.echo(inert(f"{match_id} erased"))
    for each in done["still_named"]:
        more = " They are also in a merge or a repayment." if "merged_or_repaid" in each else ""
        click.echo(
            inert("{player} is still named in matches ({matches}) or live tables ({tables}).".format(**each) + more)
        )
    click.echo("Backups, exports and the files that these came from still hold the names.")
