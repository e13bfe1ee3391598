"""Work stops at a counted budget, and what was not reached is never a fault."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee import limits
from tests.simulator.match import Match
from tests.simulator.strikes import strike
from tests.support import conforms, problem, sample


@settings(max_examples=150)
@given(st.integers(0, 2**32).map(random.Random), st.integers(0, 3000))
def test_a_legal_match_cut_short_anywhere_is_never_accused(rng, work):
    log = strike(rng, Match(rng, "mien-nam", 4, 4), ["seating", rng.choice(["deal", "passes", "sheet"])])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "WORK", work)
        report = conforms(referee.check(log, explain=work % 5 == 0, steps=work % 3 == 0).to_dict("vi"), "report")
    assert (report["findings"], len(report["hands"])) == ([], len(log["hands"]))


def test_faults_before_the_budget_ran_out_stand(monkeypatch):
    log = sample("illegal-move.json")
    log["hands"] *= 3
    log["totals"] = dict.fromkeys(log["players"], 99)
    monkeypatch.setattr(limits, "WORK", 150)
    report = referee.check(log)
    assert [(finding.code, finding.hand) for finding in report.findings] == [("too_low", 1)]
    assert [(gap.code, gap.hands) for gap in report.unchecked] == [("not_reached", [2, 3])]
    assert (report.complete, report.match_over, report.winners) == (False, False, [])


def test_explaining_says_when_it_stopped(monkeypatch):
    assert referee.check(sample("illegal-move.json"), explain=True).explained == "fully"
    monkeypatch.setattr(limits, "WORK_ON_EXPLAINING", 200)
    assert referee.check(sample("illegal-move.json"), explain=True).explained == "partly"


def test_steps_that_do_not_fit_can_be_asked_for_from_their_hand(monkeypatch):
    log = sample("clean-match.json")
    whole = referee.check(log, steps=True)
    monkeypatch.setattr(limits, "STEP_BYTES", 700 * max(len(hand["moves"]) for hand in log["hands"]))
    report = referee.check(log, steps=True)
    assert (report.verdict, report.hands[0].steps, report.hands[1].steps) == ("valid", whole.hands[0].steps, None)
    assert "from hand 2 on" in conforms(report.to_dict(), "report")["notes"][0]["message"]
    assert referee.check(log, steps=True, steps_from=2).hands[1].steps == whole.hands[1].steps


def test_a_log_has_a_limit_of_moves():
    log = {"players": ["A", "B"], "hands": [{"moves": [{"all_pass": True}] * 1000}] * 101}
    text = "".join(f"Hand {hand}\n" + "A: 5\nB: 6\n" * 500 for hand in range(1, 200))
    assert all("100000 moves in all" in str(problem(each)) for each in (log, text))


def test_a_note_has_a_limit_of_different_moves(monkeypatch):
    monkeypatch.setattr(limits, "DIFFERENT_MOVES", 5)
    note = "Players: An, Bình\n" + "".join(f"An: {rank}♠\nBình: {rank}♥\n" for rank in "3456")
    assert "at most 5 differently written moves" in str(problem(note))


@pytest.mark.parametrize("heading", ["Hand {}: ", "Ván {}:", "Hand {} - "])
@pytest.mark.parametrize("row", ["An +2, Bình +1, Chi -1, Dũng -2", "An nhất, Bình nhì, Chi ba, Dũng bét"])
def test_a_sheet_of_the_most_hands_is_ruled_on_whole(heading, row):
    rows = "".join(f"{heading.format(number)}{row}\n" for number in range(1, limits.HANDS + 1))
    report = referee.check(f"Rules: mien-nam\n{rows}")
    assert (report.findings, len(report.hands)) == ([], limits.HANDS)
    assert "not_reached" not in [gap.code for gap in report.unchecked]
