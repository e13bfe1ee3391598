"""`referee convert`"""

import sys

import click

from referee.cli.sources import sources_in
from referee.cli.terminal import complain
from referee.formats import Form
from referee.formats.intake import converted
from referee.problem import Problem, refusal


@click.command("convert")
@click.argument("file")
@click.option("--to", type=click.Choice(["json", "text"]), required=True)
def command(file: str, to: Form) -> None:
    """Write a log or a note as JSON or as a transcript.

    A transcript leaves out meta, external_id and player_ids, which no ruling depends on.
    """
    found = sources_in(file)
    source = next(found, None)
    if source is None or next(found, None):
        raise refusal("This converts one log at a time.")
    try:
        written = converted(source.read(), to, source.form)
    except Problem as problem:
        complain(problem, source.name)
        sys.exit(2)
    sys.stdout.write(written)
