import pytest

import referee
from tests.support import SAMPLES, conforms

RULINGS = {
    "clean-match.json": ("valid", [], ["Dũng"]),
    "bomb.json": ("valid", [], ["Dũng"]),
    "instant-win.json": ("valid", [], ["Chi"]),
    "illegal-move.json": ("invalid", ["too_low"], []),
    "wrong-score.json": ("invalid", ["wrong_score"], ["Chi"]),
    "dispute.txt": ("invalid", ["already_passed"], []),
    "tieng-viet.txt": ("invalid", ["wrong_shape"], []),
    "in-words.txt": ("invalid", ["too_low"], []),
    "chat.txt": ("inconclusive", [], []),
    "no-deal.txt": ("inconclusive", [], []),
    "pasted-sheet.txt": ("invalid", ["wrong_total"], ["Bình"]),
    "score-sheet.txt": ("invalid", ["wrong_score"], ["An", "Chi"]),
}
RULINGS |= {
    "loi-ke.txt": RULINGS["in-words.txt"],
    "so-diem.txt": RULINGS["score-sheet.txt"],
    "bang-tinh.txt": RULINGS["pasted-sheet.txt"],
}
PROPOSALS = ("in-words.txt", "loi-ke.txt", "chat.txt", "pasted-sheet.txt", "bang-tinh.txt")


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir() if path.suffix in (".json", ".txt")))
def test_each_sample_tells_its_story(name):
    report = referee.check((SAMPLES / name).read_bytes(), explain=True, steps=True)
    conforms(report.to_dict(), "report")
    assert bool(report.questions) == (name in PROPOSALS)
    report = report.proposed or report
    assert (report.verdict, [finding.code for finding in report.findings], report.winners) == RULINGS[name]


def test_steps_follow_each_move():
    hand = referee.check((SAMPLES / "illegal-move.json").read_bytes(), steps=True).hands[0]
    step = hand.steps[12]
    assert (step["move"], step["turn"], step["table"]) == (13, "An", {"player": "Chi", "cards": ["2D"]})
    assert "2C" in step["held"]["An"]
    assert "2C" not in hand.steps[13]["held"]["An"]
