"""`referee import`"""

import gc
import sys
from collections import Counter, deque
from collections.abc import Iterator

import click

from referee.archive.access.keys import OWNER
from referee.archive.chain.store import store_all
from referee.cli.sources import answer_options, database, ruleset_argument, ruleset_option, sources
from referee.cli.terminal import OPEN, UNREADABLE, complain, inert
from referee.interpret import Form
from referee.problem import Problem
from referee.service import Answers, Unsettled


@click.command("import")
@click.argument("files", nargs=-1, required=True)
@ruleset_option
@click.option(
    "--voided",
    type=click.Choice(["skip", "store"]),
    default="skip",
    show_default=True,
    help="What to do with a log that was stored before, and then voided or corrected.",
)
@answer_options
def command(files: tuple[str, ...], ruleset: str | None, voided: str, ids: tuple[str, ...], confirm: bool) -> None:
    """Judge logs and store them.

    Prints each match's id and verdict. Running it again stores nothing twice. Exits with 2 if any log was refused,
    else with 3 if any was left out because a question about its reading is open.
    """
    # A whole group of logs is alive at once, and the collector would go through each several times.
    gc.set_threshold(200_000)
    names: deque[str] = deque()
    counts: Counter[str] = Counter()

    def logs() -> Iterator[tuple[bytes, Form | None]]:
        for source in sources(files, "Importing"):
            if isinstance(source.data, Problem):
                complain(source.data, source.name)
                counts["refused"] += 1
            else:
                names.append(source.name)
                yield source.data, source.form

    for group in store_all(
        database(), logs(), ruleset_argument(ruleset), OWNER, voided == "skip", Answers(ids, confirm)
    ):
        for outcome in group:
            name = names.popleft()
            if isinstance(outcome, Problem):
                if outcome.status == 503:
                    raise outcome
                complain(outcome, name)
                counts["open" if isinstance(outcome, Unsettled) else "refused"] += 1
            else:
                record, state = outcome.record, outcome.state
                sys.stdout.write(f"{record.id} {state} {record.report['verdict']} {inert(name)}\n")
                counts[state] += 1
    click.echo(", ".join(f"{counts[state]} {state}" for state in ("stored", "duplicate", "refused")), err=True)
    if skipped := counts["skipped"]:
        click.echo(f"{skipped} skipped, as voided or corrected before. To store those too: --voided store", err=True)
    if unsettled := counts["open"]:
        click.echo(
            f"{unsettled} not stored, with a question open. See each with “referee check”, then --confirm", err=True
        )
    sys.exit(UNREADABLE if counts["refused"] else OPEN if unsettled else 0)
