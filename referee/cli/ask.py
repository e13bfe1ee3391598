"""`referee ask`"""

import sys

import click

from referee.cli.sources import (
    file_bytes,
    language_option,
    ruleset_argument,
    ruleset_option,
    saved_house_rules,
)
from referee.cli.terminal import inert
from referee.formats.json_text import json_line
from referee.language import language
from referee.problem import Problem
from referee.service import answered


@click.command("ask")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@ruleset_option
@click.option("--json", "as_json", is_flag=True, help="Print the answer, or the problem, as JSON.")
@language_option
def command(words: tuple[str, ...], ruleset: str | None, as_json: bool, lang: str) -> None:
    """Answer a question about the rules, in English or Vietnamese.

    - is standard input. Exits with 2 if the question fits no topic.
    """
    language.set(lang)
    try:
        text = file_bytes("-") if words == ("-",) else " ".join(words)
        answer = answered(text, ruleset_argument(ruleset), saved_house_rules).to_dict(lang)
    except Problem as problem:
        if not as_json:
            raise
        sys.stdout.write(json_line(problem.to_dict()))
        sys.exit(2)
    lines = [answer["understood"], *answer["message"].split("\n")]
    for other in answer["rules"][1:] if answer["answer"] is None else ():
        lines += ["", other["title"], *other["text"].split("\n")]
    sys.stdout.write(json_line(answer) if as_json else "".join(f"{inert(line)}\n" for line in lines))
