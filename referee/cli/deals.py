"""`referee deals`"""

import sys
import textwrap
from itertools import groupby
from typing import Any

import click

from referee.api.arguments import FilterArguments
from referee.api.fields import problems
from referee.archive.search.deals import audit_deals, chosen
from referee.archive.search.pages import Filters
from referee.cli.sources import database, language_option
from referee.cli.terminal import inert, progress
from referee.formats.json_text import json_line
from referee.language import speaking

_WIDTH = 100
_FILTERS = FilterArguments()


def _say(text: str, mark: str = "") -> None:
    lines = textwrap.wrap(inert(text), _WIDTH, initial_indent=mark, subsequent_indent=" " * len(mark))
    click.echo("\n".join(lines))


@click.command(
    "deals",
    params=[
        click.Option([f"--{name.replace('_', '-')}"], help=field.metadata["description"].replace("`", ""))
        for name, field in _FILTERS.fields.items()
    ],
)
@click.option("--json", "as_json", is_flag=True, help="Print what GET /v1/deals answers.")
@language_option
def command(as_json: bool, lang: str, **given: str | None) -> None:
    """Test whether the stored deals look fairly shuffled.

    The filters are those of the archive's list. A result that luck does not explain is marked with !, and then it
    exits with 1.
    """
    with speaking(lang):
        with problems():
            filters = Filters(**_FILTERS.present({name: value for name, value in given.items() if value is not None}))
        with database().snapshot() as connection:
            seqs = chosen(connection, filters)
            with progress("Reading", len(seqs)) as advance:
                found = audit_deals(connection, seqs, advance).to_dict()
    if as_json:
        sys.stdout.write(json_line(found))
    else:
        _print(found)
    sys.exit(1 if found["suspicious"] else 0)


def _print(found: dict[str, Any]) -> None:
    for text in (found["message"], *found["remarks"]):
        _say(text)
    tests = sorted(found["tests"], key=lambda test: not test["suspicious"])
    for _paragraph, some in groupby(tests, lambda test: test["suspicious"] or (test["player"], test["player_id"])):
        click.echo()
        for test in some:
            _say(test["message"], "! " if test["suspicious"] else "- ")
