"""Small helpers that tests of every layer share."""

import json
import random
from contextlib import suppress
from functools import cache
from pathlib import Path

import jsonschema
import pytest
from referencing import Registry, Resource

import referee
from referee.archive.record import essence
from referee.formats import read_log
from referee.formats.json_text import json_line
from referee.formats.notes.writer import write_transcript
from referee.judge.report import unworded
from referee.schema_files import PUBLISHED, schema
from tests.simulator.match import Match

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "sample_logs"
FOUR = "An, Bình, Chi, Dũng"


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def faults(log, **options):
    """Each finding as (code, move, player)."""
    return [(finding.code, finding.move, finding.player) for finding in referee.check(log, **options).findings]


def note(moves, rules="standard, instant_wins=[]", players=FOUR, passes="recorded", head="Leader: An"):
    return f"Rules: {rules}\nPlayers: {players}\nPasses: {passes}\n{head}\n{moves}\n"


def endgame(moves, cards_left, rules="standard", passes="recorded", **start):
    """A note from near the end of a hand, where players hold these many cards."""
    counts = dict(zip(FOUR.split(", "), cards_left, strict=False))
    head = "Start: " + json.dumps({"mid_hand": True, "cards_left": counts, **start})
    return note(moves, rules, ", ".join(counts), passes, head)


def problem(log, **options):
    with pytest.raises(referee.Problem) as raised:
        referee.check(log, **options)
    conforms(raised.value.to_dict(), "problem")
    return raised.value


def one_hand(seed, **more):
    """A verified match of its own."""
    return Match(random.Random(seed), "casual", 4, 1, lumpy=False).log | more


@cache
def _validator(name):
    registry = Registry().with_resources((f"{each}.json", Resource.from_contents(schema(each))) for each in PUBLISHED)
    return jsonschema.Draft202012Validator(schema(name), registry=registry)


def conforms(document, name):
    _validator(name).validate(document)
    return document


def holds_up(source):
    """Any input gives a problem, or a report that can be worded and that its transcript gets as well."""
    try:
        report = referee.check(source, explain=len(source) % 8 == 0, steps=len(source) % 2 == 0)
    except referee.Problem as refused:
        assert json_line(refused.to_dict())
        with suppress(referee.Problem):
            assert json_line(referee.ask(source).to_dict("vi"))
        return
    assert json_line(report.to_dict("vi"))
    if report.hands:
        again = referee.check(write_transcript(read_log(source)))
        assert essence(unworded(again)) == essence(unworded(report))
    if report.reading:
        assert essence(unworded(referee.check(report.reading.transcript))) == essence(unworded(report))
