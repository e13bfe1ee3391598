import pytest

import referee
from tests.support import FOUR, note, sample


@pytest.mark.parametrize(
    ("log", "option", "value"),
    [
        (note("An: 5; Bình: pass; Chi: 6; Dũng: pass; An: 7; Bình: 8"), "pass", "turn"),
        (note("An: K A 2"), "twos_in_runs", True),
        (note("An: 5566"), "min_pair_run", 2),
        (note("An: 2; Dũng: 9999"), "bombs_out_of_turn", ["quad"]),
        (note("An: 5♠; Bình: 7♦", "mien-bac"), "matching", "any"),
        (note("An: 5♠", head="Hand 1"), "opening", "anyone"),
        (f"Rules: mien-nam\nPlayers: {FOUR}\nPlaces: {FOUR}\nLeft: Dũng 2♥\nScores: 2 1 -1 -2", "leftovers", "off"),
        (f"Rules: mien-nam\nPlayers: {FOUR}\nPlaces: {FOUR}\nLeft: Dũng 2♥\nTotals: 2 1 -1 -2", "leftovers", "off"),
        ("Rules: standard, target=1\nPlayers: An, Bình\nHand 1: An first\nHand 2: An first", "target", None),
    ],
)
def test_the_house_rule_that_would_allow_it(log, option, value):
    report = referee.check(log, explain=True)
    assert {"option": option, "value": value} in report.findings[0].allowed_by
    assert not referee.check(log, ruleset=report.ruleset | {option: value}).findings


def test_only_rules_that_really_allow_it_are_offered():
    report = referee.check(
        f"Players: {FOUR}\nAn: 5; Bình: pass; Chi: 6; Dũng: pass; An: 7; Bình: 8", explain=True
    ).proposed
    assert report.to_dict()["findings"][0]["remedies"] == ["a pass lasts one turn"]


@pytest.mark.parametrize(
    ("log", "not_offered"),
    [
        (sample("wrong-score.json"), "leftovers"),
        (f"Rules: mien-nam\nPlayers: {FOUR}\nHand 1\nInstant win: An\nScores: 9 -3 -3 -3", "instant_wins"),
    ],
)
def test_a_change_that_brings_another_finding_is_not_offered(log, not_offered):
    report = referee.check(log, explain=True)
    offered = [change for finding in report.findings for change in finding.allowed_by]
    assert report.findings and not_offered not in [change["option"] for change in offered]
    for change in offered:
        assert referee.check(log, ruleset=report.ruleset | {change["option"]: change["value"]}).findings == []


def test_fits():
    assert referee.check(note("An: K♠ A♦ 2♠"), explain=True).fits == ["casual"]


def test_ten_findings_are_explained_and_a_long_log_only_in_part():
    hands = [{"places": ["An", "Bình"], "scores": {"An": 2}}] * 11
    log = {"ruleset": "casual", "players": ["An", "Bình"], "hands": hands}
    assert [bool(f.allowed_by) for f in referee.check(log, explain=True).findings] == [True] * 10 + [False]
    log |= {"hands": [{"places": ["An", "Bình"]}] * 1000, "totals": {"An": 1}}
    assert referee.check(log, explain=True).explained == "partly"
