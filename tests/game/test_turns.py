import pytest

import referee
from tests.support import endgame, faults, note

FOUR_PAIRS = "55667788"


@pytest.mark.parametrize(
    ("moves", "rules", "found"),
    [
        ("An: 5; Bình: pass; Chi: 6; Dũng: pass; An: 7; Bình: 8", "standard", [("already_passed", 6, "Bình")]),
        ("An: 5; Bình: pass; Chi: 6; Dũng: pass; An: 7; Bình: 8", "pass=turn", []),
        ("An: 5; Chi: 6; Dũng: 7", "standard", [("out_of_turn", 2, "Chi")]),
        ("An: 5; Chi: pass; Bình: 6; Dũng: 7", "standard", [("out_of_turn", 2, "Chi")]),
        ("An: 5; all pass; An: pass; Bình: 3", "standard", [("pass_on_lead", 3, "An")]),
        ("An: 5; Bình: pass; Chi: 6; Bình: pass; Dũng: 7", "standard", []),
        ("Bình: 5; Chi: 6", "standard", [("wrong_leader", 1, "Bình")]),
        ("An: 5 9; Bình: 10 10; Chi: 9 9", "standard", [("not_a_combination", 1, "An"), ("too_low", 3, "Chi")]),
        ("An: 5; Chi: 3 3; Dũng: 4 4", "standard", [("out_of_turn", 2, "Chi")]),
        ("An: 2; Bình: 9999; Chi: 556677", "standard", [("wrong_shape", 3, "Chi")]),
        (f"An: 2; Dũng: {FOUR_PAIRS}; An: pass", "mien-nam", []),
        ("An: 2; Dũng: 9999", "mien-nam", [("out_of_turn", 2, "Dũng")]),
        (f"An: 2; all pass; Chi: {FOUR_PAIRS}", "mien-nam", []),
        (f"An: A; Dũng: {FOUR_PAIRS}", "mien-nam", [("out_of_turn", 2, "Dũng")]),
        ("An: K; Bình: pass; Chi: 2; Bình: 9999", "casual", []),
        ("An: 5♠; Bình: 7♦", "mien-bac", [("wrong_suit", 2, "Bình")]),
        ("An: 5♠; Bình: 2♦", "mien-bac", []),
        ("An: 5♠ 5♣ 5♦; Bình: 7♠ 7♣ 7♥", "mien-bac", [("wrong_suit", 2, "Bình")]),
        ("An: 5; Bình leaves; Chi: 6; Bình: pass; Bình: 7", "standard", [("player_out", 5, "Bình")]),
        ("An leaves; Bình: 6", "standard", []),
    ],
)
def test_turns(moves, rules, found):
    assert faults(note(moves, rules)) == found


def test_a_players_last_cards_stay_on_the_table_and_the_next_holder_then_leads():
    moves = "An: 5; Bình: pass; Chi: pass; Dũng: 9; An: pass"
    position = referee.check(endgame(moves, [1 + 1, 3, 3, 1])).position
    assert (position.turn, position.leading, position.gone) == ("An", True, {"Dũng": "out"})


def test_a_leader_with_only_a_two_is_stuck():
    log = endgame("An: 5♠; all pass; An: 2♠; Bình: 3♦", [2, 1, 4], "mien-bac")
    assert faults(log) == [("finish_on_two", 3, "An")]
    assert referee.check(log).hands[0].places == ["Bình", "Chi", "An"]


def test_first_out_ends_the_hand_at_once():
    assert faults(endgame("An: 5; Bình: 6", [1, 3, 3], "casual, hand_ends=first_out")) == [("hand_over", 2, "Bình")]


def test_the_frozen_take_the_worst_places_in_any_order_and_blank_their_mirrors():
    moves = "An: run 3-8; Bình: run 9-A; all pass; Bình: 3 3 3; all pass; Bình: 4 4 4; all pass; Bình: 5"
    report = referee.check(note(moves + "\nPlaces: Bình, An, Dũng, Chi", "mien-nam, instant_wins=[], leftovers=off"))
    assert report.findings == []
    assert report.hands[0].places == ["Bình", "An", "Chi", "Dũng"]
    assert report.hands[0].scores == {"An": 0, "Bình": 8, "Chi": -4, "Dũng": -4}


def test_a_cancelled_hand_is_judged_and_scores_nothing_and_the_next_opens_as_it_did():
    report = referee.check(note("An: 3♠; Bình: 3♣ 4♣\nCancelled\nScores: An 9\nHand 2\nChi: 5♠", head="Hand 1"))
    assert [(f.code, f.hand) for f in report.findings] == [("not_a_combination", 1), ("opening_card_missing", 2)]
    assert set(report.hands[0].scores.values()) == {0}
