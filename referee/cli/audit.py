"""`referee audit`"""

import logging
import multiprocessing
import os
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import IO

import click

from referee.archive.audits.checks import Audit, check_pages
from referee.archive.audits.flags import note
from referee.archive.audits.pages import all_pages, stated_head
from referee.archive.chain.entries import Checkpoint
from referee.archive.export import export_pages
from referee.cli.sources import database
from referee.cli.terminal import inert, progress
from referee.problem import refusal
from referee.version import VERSION


def _installed_version() -> str:
    return VERSION


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise refusal("--scheduler needs the dask extra: pip install '.[dask]' in the checkout.") from None
    try:
        client = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise refusal(f"No Dask scheduler answers at {address}: {error}") from None
    # Dask would log the traceback of what is reported below.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with client:
        try:
            # The scheduler unpacks each task too.
            versions = client.run(_installed_version, on_error="return")
            scheduler = client.run_on_scheduler(_installed_version)  # type: ignore[no-untyped-call]
            fit = versions and {*versions.values(), scheduler} == {VERSION}
        except ImportError:
            fit = False
        if not fit:
            raise refusal(f"The cluster needs a scheduler and workers that each have version {VERSION} of the referee.")
        yield client.get_executor(pure=False), sum(client.nthreads().values())  # type: ignore[no-untyped-call]


@contextmanager
def _executor(workers: int, scheduler: str | None) -> Iterator[tuple[Executor | None, int]]:
    if scheduler is not None:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif workers == 1:
        yield None, 1
    else:
        # Spawned, since a forked worker would share this process's database connections.
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
            yield pool, workers


def tell(audit: Audit, err: bool = False) -> None:
    found = audit.to_dict()
    for kind, label in (("problems", "PROBLEM"), ("changed_rulings", "changed")):
        for each in found[kind]:
            match = f"match {each['id']}: " if each["id"] else ""
            click.echo(inert(f"{label} {match}{each['message']}"), err=err)


@click.command("audit")
@click.option("--checkpoint", metavar="SIZE:HASH", help="A checkpoint that the chain must pass through.")
@click.option("--file", type=click.Path(exists=True, dir_okay=False), help="Audit this export, with no database.")
@click.option(
    "--workers", type=click.IntRange(1, 256), default=os.cpu_count() or 1, help="Processes. [default: one a core]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Send the work to this Dask cluster.")
def command(checkpoint: str | None, file: str | None, workers: int, scheduler: str | None) -> None:
    """Check the archive's hashes, chain and search columns, and replay every log.

    Exits with 1 on any problem, and flags the matches that fail. A changed ruling is listed, and is no problem.
    """
    kept = None if checkpoint is None else Checkpoint.read(checkpoint)
    if file is None:
        with database().quick_read() as connection:
            size = stated_head(connection).size
        pages = all_pages(database(), kept)
    else:
        export: IO[bytes] = click.get_current_context().with_resource(open(file, "rb"))  # noqa: SIM115
        size, pages = export_pages(export, kept)
    checked, changed, problems = 0, 0, []
    with _executor(workers, scheduler) as (executor, count), progress("Auditing", size) as advance:
        for audit in check_pages(pages, executor, 2 * count):
            tell(audit)
            checked, changed = checked + audit.checked, changed + len(audit.changed_rulings)
            problems += audit.problems
            advance(audit.entries)
    if file is None:
        note(database(), problems)
    outcome = "FAILED" if problems else "ok"
    click.echo(f"{outcome}: {checked} matches checked, {len(problems)} problems, {changed} changed rulings")
    sys.exit(1 if problems else 0)
