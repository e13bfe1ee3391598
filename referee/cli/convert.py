"""`referee convert`"""

import sys

import click

from referee.cli.sources import answer_options, sources_in
from referee.cli.terminal import reading
from referee.interpret import Form
from referee.problem import refusal
from referee.service import Answers, converted


@click.command("convert")
@click.argument("file")
@click.option("--to", type=click.Choice(["json", "text"]), required=True)
@answer_options
def command(file: str, to: Form, ids: tuple[str, ...], confirm: bool) -> None:
    """Write a log or a note as JSON or as a transcript.

    A transcript leaves out meta, external_id and player_ids, which no ruling depends on.
    Exits with 3 while a question about the reading is open.
    """
    found = sources_in(file)
    source = next(found, None)
    if source is None or next(found, None):
        raise refusal("This converts one log at a time.")
    with reading(source.name):
        written = converted(source.read(), to, source.form, Answers(ids, confirm))
    sys.stdout.write(written)
