"""`referee cases`"""

import sys
from itertools import islice

import click

from referee.cases.choosing import cases
from referee.cli.sources import ruleset_argument, saved_house_rules
from referee.formats.json_text import json_line
from referee.formats.rulesets import resolve
from referee.game.presets import spelt_out


@click.command("cases")
@click.option("--ruleset", metavar="NAME or FILE", help="The rules to play by; standard if absent.")
@click.option("--count", type=click.IntRange(0, 1_000_000), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same cases.")
def command(ruleset: str | None, count: int, seed: int) -> None:
    """Print cases for testing another engine, as NDJSON.

    Each line has a log, the position and hands that the referee gives it, and what it is about.
    """
    rules = resolve(ruleset_argument(ruleset), saved_house_rules)
    sys.stdout.writelines(map(json_line, islice(cases(spelt_out(rules.name, rules.options), rules, seed), count)))
