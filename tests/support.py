"""Small helpers that tests of every layer share."""

import io
import json
import random
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import jsonschema_rs
import pytest

import referee
from referee.archive.chain.record import lasting_parts
from referee.formats.json_text import json_line
from referee.formats.transcript.writer import write_transcript
from referee.interpret import read_log
from referee.report.parts import SUPPOSITIONS
from referee.report.whole import unworded
from referee.schema_files import PUBLISHED, schema
from tests.simulator.match import Match

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "sample_logs"
FOUR = "An, Bình, Chi, Dũng"


def _zipped(*names):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in names:
            archive.writestr(name, "<x/>")
    return packed.getvalue()


# Each file, and what its sender is told that it is.
OTHER_MEDIA = {
    "score.png": ((ROOT / "docs" / "check.png").read_bytes(), "a photo"),
    "score.jpg": (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00" + bytes(300), "a photo"),
    "score.heic": (b"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic" + bytes(300), "a photo"),
    "game.pdf": (b"%PDF-1.7\n1 0 obj\n<<>>\nendobj\n", "a PDF"),
    "game.docx": (_zipped("[Content_Types].xml", "_rels/.rels", "word/document.xml"), "a Word file"),
    "games.zip": (_zipped("game.txt"), "a packed file"),
}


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
    registry = jsonschema_rs.Registry([(f"json-schema:///{each}.json", schema(each)) for each in PUBLISHED])
    return jsonschema_rs.Draft202012Validator(schema(name), registry=registry)


def conforms(document, name):
    _validator(name).validate(document)
    return document


def holds_up(source):
    """Any input gives a problem, or a report that can be worded and that its transcript gets, firmly, as well."""
    try:
        report = referee.check(source, explain=len(source) % 8 == 0, steps=len(source) % 2 == 0)
    except referee.Problem as refused:
        assert json_line(refused.to_dict())
        with suppress(referee.Problem):
            assert isinstance(source, dict) or json_line(referee.ask(source).to_dict("vi"))
        return
    assert json_line(report.to_dict("vi"))
    report = report.proposed or report
    for transcript in filter(None, [report.hands and write_transcript(read_log(source)), *_readings(report)]):
        again = referee.check(transcript)
        assert all(question.code in SUPPOSITIONS for question in again.questions)
        assert lasting_parts(unworded(again.proposed or again)) == lasting_parts(unworded(report))


def _readings(report):
    return [report.to_dict(lang)["reading"]["transcript"] for lang in ("en", "vi") if report.reading]
