import pytest

import referee
from tests.support import FOUR, endgame, faults, note, sample


def message(log):
    (finding,) = referee.check(log).findings
    return finding.message


def gaps(log):
    return [gap.code for gap in referee.check(log).unchecked]


def test_a_fifth_seven():
    assert message("An: 7 7 7\nBình: pass\nAn: 7 7") == (
        "An played a pair of 7s, but cannot have held 7 7: the pack has four of that rank, "
        "and An played 7 7 7 at move 1."
    )


def test_a_nine_on_the_diamond_when_the_heart_turns_up_later():
    assert faults(note("An: 9♦; Bình: 9")) == []
    log = note("An: 9♦; Bình: 9; all pass; Bình: 9♥")
    assert faults(log) == [("too_low", 2, "Bình")]
    assert "Bình played 9♥ at move 4" in message(log)


@pytest.mark.parametrize(
    ("moves", "players", "found"),
    [
        ("An: 3", FOUR, []),
        ("An: 3♣", FOUR, [("opening_card_missing", 1, "An")]),
        ("An: 5♣", "An, Bình", []),
        ("An: 5♣; Bình: 6; all pass; Bình: 4", "An, Bình", [("opening_card_missing", 1, "An")]),
        ("An: 5♣; Bình: 6; all pass; Bình: 3♠", "An, Bình", [("wrong_leader", 1, "An")]),
        ("An: K♣", "An, Bình", [("opening_card_missing", 1, "An")]),
    ],
)
def test_the_opening_without_a_deal(moves, players, found):
    assert faults(note(moves, players=players, head="Hand 1")) == found


def test_thirteen_cards_a_player():
    assert faults(note("An: run 3-A; all pass; An: 2 2")) == [("card_not_held", 3, "An")]


def test_cards_played_can_show_an_instant_win():
    assert faults(note("An: 2 2; all pass; An: 2 2", "standard")) == [("instant_win_ignored", 1, "An")]


def test_three_hands_played_out_reveal_the_fourth():
    log = sample("wrong-score.json")
    del log["hands"][0]["deal"]
    report = referee.check(log)
    assert ([(f.code, f.expected) for f in report.findings], report.unchecked) == ([("wrong_score", -4)], [])


def test_a_card_dealt_to_somebody_else_is_caught_with_part_of_a_deal():
    log = note("Deal Bình: 3♣ 4♣ 5♣ 6♣ 7♣ 8♣ 9♣ 10♣ J♣ Q♣ K♣ K♦ K♥\nAn: K♦")
    assert message(log) == "An played K♦, but K♦ was dealt to Bình."


def test_a_deal_without_suits_still_counts_its_ranks():
    deal = "Deal An: 3 3 4 5 6 7 8 9 10 J Q Q K\n"
    assert message(note(deal + "An: A")) == "An played the ace, but had not been dealt A."
    assert message(note(deal + "An: 4; all pass; An: 4")).endswith("An was dealt 4; An played 4 at move 1.")


def test_either_of_two_instant_winners_may_come_first_when_the_leader_is_unknown():
    deals = "Deal An: 3s4s5s6s7s8s9sTsJsQsKsAs2s\nDeal Bình: 3h4h5h6h7h8h9hThJhQhKhAh2h\nScores: An 0, Bình 1"
    assert faults(f"Players: An, Bình\nHand 1\nHand 2\n{deals}") == []
    assert len(faults(f"Players: An, Bình\nHand 1: An first\nHand 2\n{deals}")) == 2


def test_an_unseen_last_card_may_be_a_two():
    moves = "An: 5♠; all pass; Bình: 3♦"
    assert faults(endgame(moves, [2, 5, 5], "mien-bac")) == []
    assert faults(endgame(moves, [3, 5, 5], "mien-bac")) == [("out_of_turn", 3, "Bình")]


def test_pass_missing_needs_some_passes_written_and_some_not():
    assert "pass_missing" not in gaps(note("An: 5; Chi: 6", passes="omitted"))
    assert "pass_missing" not in gaps(note("An: 5; Bình: pass; Chi: 6", passes="omitted"))
    assert "pass_missing" in gaps(note("An: 5; Bình: pass; Dũng: 6", passes="omitted"))


def test_unknown_seating_tries_each_order_and_unnamed_players():
    report = referee.check("Passes: recorded\nAn: 5; Bình: pass; Chi: 6; An: 7; Chi: 8")
    assert (report.findings, report.players) == ([], ["An", "Bình", "Chi"])
    assert faults("An: 5 out\nBình: 6\nBình: 3") == []
    assert faults("Players: An, Bình\nAn: 5 out\nBình: 6") == [("hand_over", 2, "Bình")]


def test_without_earlier_totals_nothing_about_the_match_is_faulted():
    sheet = "Rules: standard\nPlayers: An, Bình\n{}\nHand 7: An first\nTotals: An 10\nWinner: An"
    assert (faults(sheet.format("")), referee.check(sheet.format("")).winners) == ([], [])
    assert referee.check(sheet.format("Before: An 9, Bình 2")).winners == ["An"]
    assert [code for code, *_ in faults(sheet.format("Before: An 8, Bình 2"))] == ["wrong_total", "wrong_winner"]


@pytest.mark.parametrize(
    ("rules", "lines", "found"),
    [
        ("standard", "Hand 1: 3 2 1 0", []),
        ("standard", "Hand 1: 3 0 0 0", []),
        ("standard", "Hand 1: 3 2 1 1", [None]),
        ("standard", "Hand 1: 3 3 0 0", [None]),
        ("standard", "Scores: An 7", ["An"]),
        ("mien-nam", "Hand 1: 9 -1 -3 -5", []),
        ("mien-nam", "Hand 1: 9 -1 -3 -4", [None]),
        ("mien-nam", f"Places: {FOUR}\nScores: 5 1 -1 -5", []),
        ("mien-nam", f"Places: {FOUR}\nChop: none\nScores: 5 1 -1 -5", ["An", "Dũng"]),
        ("mien-nam", f"Places: {FOUR}\nLeft: Dũng 2\nScores: 4 1 -1 -4", []),
        ("mien-nam", f"Places: {FOUR}\nLeft: Dũng 2\nScores: 3 1 -1 -4", [None]),
    ],
)
def test_a_sheets_scores_are_checked_as_far_as_its_facts_decide(rules, lines, found):
    assert faults(f"Rules: {rules}\nPlayers: {FOUR}\n{lines}") == [("wrong_score", None, name) for name in found]


def test_what_is_taken_on_trust_goes_into_the_totals_and_the_ledger():
    report = referee.check(f"Rules: mien-nam\nPlayers: {FOUR}\nHand 1: 9 -1 -3 -5\nHand 2: 2 1 -1 -2")
    assert report.totals == {"An": 11, "Bình": 0, "Chi": -4, "Dũng": -7}
    assert [entry.points for entry in report.hands[0].ledger if entry.reason == "on_trust"] == [9, -1, -3, -5]
    (gap,) = report.unchecked
    assert (gap.hands, "hands 1–2" in gap.message, "Chop: none" in gap.message) == ([1, 2], True, True)


def test_claimed_places_must_agree_with_the_play_so_far():
    assert faults(endgame("An: 5\nPlaces: Bình, An, Chi", [1, 3, 3])) == [("wrong_places", None, None)]


def test_a_hand_that_simply_stops_is_in_progress():
    report = referee.check(note("An: 5"))
    assert (report.complete, report.hands[0].scores, report.position.legal_plays) == (False, None, None)
    assert "moves_missing" not in gaps(note("An: 5"))


def test_an_out_that_the_count_denies_is_noted_and_not_followed():
    report = referee.check(note("An: 5 out")).to_dict()
    assert "marked as out" in report["notes"][0]["message"]
    assert report["position"]["cards_left"]["An"] == 12


def test_facts_that_the_rules_do_not_score_are_noted():
    sheet = f"Players: {FOUR}\nPlaces: {FOUR}\nLeft: Dũng 2♥"
    assert "score nothing under these rules (leftovers)" in referee.check(sheet).to_dict()["notes"][0]["message"]
    assert referee.check(sheet, ruleset="mien-nam").notes == []
