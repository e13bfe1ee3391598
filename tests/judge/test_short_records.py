"""What a score sheet or a few moves cannot hide, and what they may."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.formats.json_writer import json_text
from referee.game.presets import PRESETS
from referee.interpret import read_log
from referee.judge.gaps.suppositions import supposing
from tests.simulator.match import Match
from tests.simulator.strikes import cut
from tests.support import FOUR, conforms, faults, note


def sheet(lines, rules="mien-nam"):
    return f"Rules: {rules}\nPlayers: {FOUR}\nHand 1\nPlaces: {FOUR}\n{lines}"


@pytest.mark.parametrize(
    ("lines", "player", "says"),
    [
        ("Chop: An 2♥ > Bình 3 4 5", "Bình", "must be answered in kind"),
        ("Chop: An 9999 > Bình 2♥", "Bình", "must be answered in kind"),
        ("Chop: An 2 5 > Bình 9999", "An", "no combination"),
        ("Chop: An 2♠ > An 9999", "An", "twice in a row"),
        ("Left: Dũng 2♥ 2♥ 2♥ 2♥ 2♥", "Dũng", "the pack has too few"),
        ("Chop: An red 2 red 2 > Bình 9999\nLeft: Dũng 2♦", "Dũng", "the pack has too few"),
        ("Frozen: An", "An", "placed above"),
        ("Frozen: Chi", "Chi", "placed above"),
        ("Frozen: Dũng\nChop: Dũng 2 > An 5555", "Dũng", "played a card"),
        ("Left: Chi 2♠", "Chi", "went out"),
        ("Cards left: Dũng 0", "Dũng", "at least one card"),
        ("Left: Dũng 2♠ 2♣\nCards left: Dũng 1", "Dũng", "count of only 1"),
    ],
)
def test_a_fact_that_cannot_be_true_is_the_one_finding_and_its_scores_count_as_claimed(lines, player, says):
    report = referee.check(sheet(f"{lines}\nScores: 50 1 -1 -2\nTotals: 50 1 -1 -2"), confirm="9999 >" in lines)
    assert [(finding.code, finding.player) for finding in report.findings] == [("impossible_fact", player)]
    assert says in conforms(report.to_dict(), "report")["findings"][0]["message"]
    assert report.totals["An"] == 50
    assert referee.check(sheet(lines)).hands[0].scores is None


def test_the_last_player_above_the_frozen_still_has_cards():
    assert faults(sheet("Frozen: Dũng\nLeft: Chi 2♠")) == []


def test_the_only_player_who_is_not_frozen_went_out_though_no_places_say_so():
    assert faults("Rules: mien-nam\nPlayers: An, Bình\nHand 1\nFrozen: Bình\nCards left: An 0, Bình 13") == []


def test_a_chain_is_paid_as_the_same_moves_are():
    def chops(report):
        return [(entry.payer, entry.payee, entry.points) for entry in report.hands[0].ledger if entry.reason == "chop"]

    as_moves = note(f"An: 2♠; Bình: 2♥; Chi: 9999\nPlaces: {FOUR}\nChop: none", "mien-nam")
    assert chops(referee.check(sheet("Chop: An 2♠ > Bình 2♥ > Chi 9999"))) == [("Bình", "Chi", 2)]
    assert chops(referee.check(as_moves)) == [("Bình", "Chi", 2)]


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ("Totals: 20 10 5 -2", [("wrong_total", None, None)]),
        ("Totals: 20 10 5 -35", []),
        ("Totals: An 20, Bình 10", []),
        ("Adjust: An +33\nTotals: 20 10 5 -2", []),
        ("Scores: 20 10 5 -2\nTotals: 20 10 5 -2", [("wrong_score", None, None)]),
    ],
)
def test_totals_must_be_possible_together(lines, found):
    assert faults(sheet(lines)) == found


def test_after_a_late_start_any_hand_may_be_the_last():
    late = "Rules: casual, hand_limit=8\nPlayers: An, Bình\nBefore: An 4, Bình 2\nHand 7: 1 0\nHand 8: 1 0\nWinner: "
    report = referee.check(late + "An")
    assert (report.findings, report.match_over, report.winners) == ([], False, [])
    assert faults(late + "Bình") == [("wrong_winner", None, None)]


@pytest.mark.parametrize(("line", "target"), [("pass=turn", None), ("standard, pass=turn", 10), ("target=5", 5)])
def test_only_a_named_preset_brings_a_target(line, target):
    assert referee.check(f"Rules: {line}\nAn: 5\nBình: 6").ruleset["target"] == target


@pytest.mark.parametrize(
    ("text", "unless", "says"),
    [
        (f"Players: {FOUR}\nChi: 8 out\nAn: 3", [("already_out", "Dũng", None)], "if Dũng had gone out"),
        (
            f"Players: {FOUR}\nPasses: recorded\nAn: 5; Dũng: 8",
            [("already_out", "Bình", None), ("already_out", "Chi", None)],
            "and Chi had gone out",
        ),
        (
            'Players: An, Bình, Chi\nPasses: recorded\nStart: {"cards_left": {"Bình": 4}}\nAn: 5; Chi: 8',
            [("passed_earlier", "Bình", None)],
            "if Bình had passed earlier",
        ),
        ("Players: An, Bình, Chi\nChi: J; An: pass; Bình: pass; An: 6 6", [("last_cards", "Chi", 1)], "at move 1"),
        (f"Rules: mien-bac\nPlayers: {FOUR}\nAn: 2♠; all pass; Bình: 7♦", [("last_cards", "An", 1)], "only a two"),
        ("Players: An, Bình\nAn: 9♦; Bình: 9♣", [], "diamonds"),
        ("Players: An, Bình, Chi\nChi: J; An: 6 6", [], "in kind"),
        (f"Rules: standard\nPlayers: {FOUR}\nLeader: Chi\nPasses: recorded\nChi: 8; An: 9", [], "turn"),
    ],
)
def test_a_finding_says_what_would_clear_it(text, unless, says):
    asked, report = referee.check(text), referee.check(text, confirm=True)
    (finding,) = report.findings
    assert [question.code for question in asked.questions] == [code for code, _player, _move in unless[:1]]
    assert (asked.verdict, (asked.proposed or asked).findings) == ("inconclusive" if unless else "invalid", [finding])
    for question in asked.questions:
        assert referee.check(text, answers=[question.answers[0].id]).findings == [finding]
        assert referee.check(text, answers=[question.answers[1].id]).findings == []
    assert [(each.code, each.player, each.move) for each in finding.unless] == unless
    assert says in conforms(report.to_dict(), "report")["findings"][0]["message"]
    assert ("unless" in report.to_dict()["summary"]) == bool(unless)


def test_nobody_is_supposed_stuck_to_excuse_a_return_after_a_pass():
    text = "An: 5♠\nBình: pass\nChi: 9♠\nBình: K♠"
    assert referee.check(text, ruleset="mien-bac", confirm=True).verdict == "invalid"
    assert referee.check(text, explain=True).fits == []


@settings(max_examples=200)
@given(st.integers(0, 2**32).map(random.Random), st.sampled_from(list(PRESETS)))
def test_saying_what_was_supposed_clears_the_finding(rng, preset):
    log = cut(rng, Match(rng, preset, most_hands=1))
    for finding in referee.check(log, confirm=True).findings[:1] if log else ():
        said = json_text(supposing(read_log(log), finding.unless))
        earlier = [
            each for each in referee.check(said, confirm=True).findings if each.move and each.move <= finding.move
        ]
        assert bool(earlier) == (not finding.unless)


@settings(max_examples=300)
@given(st.integers(0, 2**32).map(random.Random), st.sampled_from(list(PRESETS)))
def test_a_legal_stretch_from_a_lead_is_never_accused(rng, preset):
    log = cut(rng, Match(rng, preset, most_hands=1), at_a_lead=True)
    assert not log or referee.check(log).findings == []


def test_a_firm_finding_in_mid_hand_says_its_premise_once():
    report = referee.check("An: K\nBình: 4\nChi: 3")
    assert (report.questions, len(report.findings)) == ([], 2)
    assert [each.message.count("everyone not written as out still had cards") for each in report.findings] == [1, 1]


def test_a_mid_hand_record_that_says_who_is_frozen_is_believed():
    moves = "An: 5 out; Bình: 6 out"
    text = f"Rules: mien-nam\nPlayers: {FOUR}\n{moves}\nPlaces: {FOUR}\nFrozen: Dũng\nChop: none"
    assert [entry.payer for entry in referee.check(text).hands[0].ledger if entry.reason == "frozen"] == ["Dũng"]


@pytest.mark.parametrize(
    ("moves", "found"),
    [
        ("An: K; all pass; An: 4 lead; Bình: 5", []),
        ("An: K; Bình: 4 4 lead; Chi: 5 5", [("out_of_turn", 2, "Bình")]),
        ("An: K; Bình: pass; Chi: pass; Dũng: 4; Bình: 5", [("too_low", 4, "Dũng"), ("out_of_turn", 5, "Bình")]),
        ("An: K; Bình: pass; Chi: pass; Dũng: 4 4; An: 5 5; Bình: 6 6", [("wrong_shape", 4, "Dũng")]),
    ],
)
def test_a_lead_that_comes_too_soon_is_one_slip(moves, found):
    assert faults(note(moves)) == found


def test_a_play_out_of_turn_mentions_a_pass_that_stands():
    finding = referee.check(note("An: 5; Bình: pass; Chi: 9; Bình: 4")).findings[0]
    assert (finding.code, "Bình passed at move 2" in finding.message) == ("out_of_turn", True)


def test_a_leader_is_not_blamed_for_anothers_instant_win():
    report = referee.check(note("An: 3; Bình: 2; all pass; Bình: 2 2 2", "standard")).to_dict()
    assert report["findings"][0]["message"].endswith("So the hand was over before An's first move.")
    assert "broke the rules" not in report["summary"]
