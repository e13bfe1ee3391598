"""Each house rule on a hand worked out by hand. `test_house_properties` plays them together."""

import pytest

import referee
from tests.support import FOUR, conforms, endgame, faults, note, problem

CHAIN = "Chop: An 2♠ > Bình 2♥ > Chi 334455 > Dũng 9999"
NO_PLACE_POINTS = 'place_points={"2":[0,0],"3":[0,0,0],"4":[0,0,0,0]}'
SUIT = "3{0} 4{0} 5{0} 6{0} 7{0} 8{0} 9{0} 10{0} J{0} Q{0} K{0} A{0} 2{0}".format


def sheet(rules, facts, players=FOUR):
    return f"Rules: mien-nam, {rules}\nPlayers: {players}\nHand 1\nPlaces: {players}\n{facts}"


def scores(log):
    report = referee.check(log)
    assert conforms(report.to_dict("vi"), "report")["findings"] == []
    return report.hands[-1].scores and list(report.hands[-1].scores.values())


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("chops=last_pays_all", [0, 0, -5, 5]),
        ("chops=each_pays", [0, -2, -3, 5]),
        ("chops=each_alone", [0, -2, -1, 3]),
        ("chops=doubling", [0, 0, -4, 4]),
        ("chops=each_alone, chop_counts_twos=true", [0, -3, 0, 3]),
        ("chops=doubling, chop_counts_twos=true", [0, 0, -6, 6]),
    ],
)
def test_a_chain_of_chops_on_a_sheet_and_in_play(rules, expected):
    assert scores(sheet(f"{rules}, {NO_PLACE_POINTS}", CHAIN)) == expected
    position = referee.check(note("An: 2♠; Bình: 2♥; Chi: 334455; Dũng: 9999", f"mien-nam, {rules}")).position
    owed = [
        sum(e.points * ((e.payee == name) - (e.payer == name)) for e in position.ledger) for name in FOUR.split(", ")
    ]
    assert owed == expected


def test_who_pays_for_that_chop_is_in_the_summary():
    report = referee.check(note("An: 2; Bình: 9999", "mien-nam")).to_dict()
    assert "As the hand stands, An pays Bình 1 to 2 for the chop of 2." in report["summary"]


@pytest.mark.parametrize(
    ("rules", "facts", "expected"),
    [
        ("last_three_payment=3", "Last play: 3♠", [11, -2, -4, -5]),
        ("last_three_payment=3", "Last play: 3♠ 3♥", [2, 1, -1, -2]),
        ("last_three_payment=3", "Chop: none", [2, 1, -1, -2]),
        ("last_three_payment=3", "Last play: 3", None),
        ("last_three_times=3", "Last play: 3♠\nFrozen: Dũng\nLeft: Chi 2♥", [14, 3, -5, -12]),
        ('prices={"three_of_spades":5,"quad":4}', "Left: Dũng 3333", None),
        ('prices={"three_of_spades":5,"quad":4}', "Left: Dũng 3♠ 3♣ 3♦ 3♥", [11, 1, -1, -11]),
        ("frozen_replaces_place=false", "Frozen: Dũng", [6, 1, -1, -6]),
        ('blame=["feeding"]', "Blamed: Dũng\nLeft: Dũng 2♥", [4, 1, 0, -5]),
        ('blame=["frozen"]', "Frozen: Bình, Chi, Dũng\nBlamed: Bình", [12, -12, 0, 0]),
    ],
)
def test_what_a_sheet_s_facts_score(rules, facts, expected):
    assert scores(sheet(rules, facts)) == expected


@pytest.mark.parametrize(
    ("rules", "facts"),
    [
        ('blame=["frozen"]', "Blamed: Chi"),
        ('blame=["feeding"]', "Blamed: An"),
        ('blame=["feeding"], last_three_times=2', "Blamed: Chi\nLast play: 55"),
    ],
)
def test_a_blame_that_cannot_apply_scores_nothing_and_is_noted(rules, facts):
    assert scores(sheet(rules, facts)) == [2, 1, -1, -2]
    assert [each["code"] for each in referee.check(sheet(rules, facts)).notes] == ["facts_unscored"]


def test_a_last_play_counts_among_the_pack_s_cards():
    assert faults(sheet("last_three_payment=1", "Left: Dũng 3♠\nLast play: 3♠")) == [("impossible_fact", None, "An")]
    assert faults(sheet("last_three_payment=1", "Chop: Bình 2♥ > An 9999\nLast play: 9999")) == []


@pytest.mark.parametrize(("kept", "expected"), [("K♦", [25, 0, -25]), ("4♠", [25, -13, -12])])
def test_feeding_needs_a_higher_card_kept(kept, expected):
    rules = 'dem-la, instant_wins=[], blame=["feeding"], leftovers=off, frozen_payment=null'
    deals = f"Deal An: {SUIT('♥').replace('2♥', 'Q♠')}\nDeal Chi: 333 44 555 666 7♣ {kept}"
    moves = "Chi: 7♣; An: Q♠ out"
    run = "An: 4♥ 5♥ 6♥ 7♥ 8♥ 9♥ 10♥ J♥ Q♥ K♥ A♥; all pass; An: 3♥; Bình: pass"
    assert scores(note(f"Hand 1\n{deals}\n{run}; {moves}", rules, "An, Bình, Chi")) == expected


def test_where_the_cards_do_not_decide_the_blame_is_believed():
    text = endgame("Chi: 5♦; An: 9♥", [1, 2, 3], 'dem-la, blame=["feeding"], leftovers=off, chops=off')
    assert scores(text) is None
    assert scores(text + "Blamed: Chi") == [4, 0, -4]


def test_the_first_who_could_have_stopped_the_winner_is_to_blame():
    deals = f"Deal An: {SUIT('♦')}\nDeal Bình: {SUIT('♠')}\nDeal Chi: {SUIT('♥')}"
    moves = "An: 3♦ 4♦ 5♦ 6♦ 7♦ 8♦ 9♦ 10♦ J♦ Q♦ K♦ A♦; all pass; An: 2♦"
    text = note(f"Hand 1\n{deals}\n{moves}", 'mien-nam, instant_wins=[], blame=["frozen"]', "An, Bình, Chi")
    assert scores(text) == [11, 0, -11]
    assert "Chi pays Bình 5 to make good" in str(referee.check(text).to_dict()["hands"][0]["ledger"])


@pytest.mark.parametrize(
    ("kind", "cards", "one_short"),
    [
        ("four_triples", "333 555 777 999 J", "333 555 777 99 JJ"),
        ("three_triple_run", "555 666 777 9 J K A", "KKK AAA 222 3 5 7 9"),
        ("two_quads", "4444 9999 5 7 J K A", "4444 999 55 7 J K A"),
        ("twelve_of_a_colour", SUIT("♥").replace("2♥", "2♠"), SUIT("♥").replace("A♥ 2♥", "A♠ 2♠")),
        ("three_pairs_from_three", "3♠ 3♥ 44 55 7 8 9 J Q K 2", "3♣ 3♥ 44 55 7 8 9 J Q K 2"),
    ],
)
def test_more_instant_wins(kind, cards, one_short):
    def claim(dealt):
        return f'Rules: standard, instant_wins=["{kind}"]\nPlayers: An, Bình\nHand 1\nDeal An: {dealt}\nInstant win: An'

    assert faults(claim(cards)) == []
    assert faults(claim(one_short)) == [("false_instant_win", None, "An")]


def test_the_listed_order_of_instant_wins_decides_and_the_dearest_kind_is_paid():
    def dealt(order, claim=""):
        paid = '{"dragon":9,"one_colour":20,"six_pairs":2}'
        rules = f"mien-nam, instant_wins={order}, instant_win_order=listed, instant_win_payment={paid}"
        deals = f"Deal An: {SUIT('♥')}\nDeal Bình: 33 55 77 99 JJ KK 4"
        return f"Rules: {rules}\nPlayers: An, Bình\nHand 1\n{deals}\n{claim}"

    assert scores(dealt("[dragon,one_colour,six_pairs]")) == [20, -20]
    assert scores(dealt("[dragon,six_pairs]")) == [9, -9]
    assert referee.check(dealt("[six_pairs,dragon]")).hands[0].instant_win == "Bình"
    outranked = referee.check(dealt("[six_pairs,dragon]", "Instant win: An")).findings
    assert [each.message for each in outranked] == [
        "An is named as an instant winner, but Bình held six pairs, which comes first here."
    ]
    assert "four_twos" in str(problem(dealt("[four_twos]")))


def test_without_a_deal_anyone_may_have_had_the_eighteenth_card():
    rules = 'standard, instant_wins=[], deal_size={"3":17}'
    seventeen = "An: 3 4 5 6 7 8 9 10 J Q K A; all pass; An: 3 4 5 6 7; all pass"
    assert faults(note(f"{seventeen}; An: 9", rules, "An, Bình, Chi")) == []
    assert faults(note(f"{seventeen}; Bình: 9", rules, "An, Bình, Chi")) == []
    assert faults(note(f"{seventeen}; An: 99", rules, "An, Bình, Chi"))[0][1] == 5
    assert referee.check(note("An: 3", rules, "An, Bình, Chi")).position.cards_left == {"An": 16, "Bình": 17, "Chi": 17}


def test_a_count_may_be_as_large_as_the_deal():
    counted = "Players: An, Bình, Chi\nHand 1\nPlaces: An\nCards left: Bình 17, Chi 2"
    assert scores(f'Rules: dem-la, deal_size={{"3":17}}\n{counted}') == [28, -26, -2]
    assert [(each.line, each.message) for each in problem(f"Rules: dem-la\n{counted}").errors] == [
        (5, "This must be from 0 to 13.")
    ]
    assert "13 to 13" in str(problem('Rules: standard, deal_size={"4":14}\nPlayers: An, Bình'))


def test_a_bomb_on_an_ordinary_play_is_no_chop():
    rules = 'mien-nam, bombs={"quad":["two","run"]}, bombs_out_of_turn=["quad"], bombs_after_pass=[]'
    report = referee.check(note("An: 456; Bình: 9999; Chi: JJJJ", rules))
    assert (report.findings, [(each.payer, each.points) for each in report.position.ledger]) == ([], [("Bình", 4)])
    assert faults(note("An: 456; Chi: 9999", rules)) == [("out_of_turn", 2, "Chi")]
    assert faults(note("An: 44; Bình: 9999", rules)) == [("wrong_shape", 2, "Bình")]


def test_as_written_judges_all_but_the_scores():
    def check(rows):
        return referee.check(f"Rules: scoring=as_written, place_points={{}}\nPlayers: An, Bình, Chi\n{rows}")

    sums = check("Hand 1: 5 -2 -3\nHand 2: 1 -1 0\nHand 3: 1 1 1\nTotals: 7 -2 0")
    assert [(each.code, each.player) for each in sums.findings] == [("wrong_total", "Chi")]
    assert (sums.unchecked, [(each["code"], each["hand"]) for each in sums.notes]) == ([], [("odd_hand", 3)])
    zeros = check("Hand 1: 0 4 7\nHand 2: 3 0 2\nHand 3: 1 1 1")
    assert zeros.to_dict()["notes"][0]["message"].endswith("in hand 3 nobody does.")
    assert [each.code for each in check("Leader: An\nHand 1\nAn: 9\nBình: 5 5\nScores: 9 9 9").findings] == [
        "wrong_shape"
    ]


def test_the_lowest_total_wins_though_the_highest_ends_the_match():
    text = "Rules: scoring=as_written, best_total=lowest, target=10\nPlayers: An, Bình\nHand 1: 0 12\nWinner: Bình"
    report = referee.check(text)
    assert (report.match_over, report.winners) == (True, ["An"])
    assert "the lowest total wins, and that belongs to An" in report.findings[0].message


def test_explain_offers_a_house_rule_but_never_to_stop_checking():
    finding = referee.check(sheet("target=null", f"{CHAIN}\nScores: 2 1 -5 2"), explain=True).findings[0]
    assert {"option": "chops", "value": "doubling"} in finding.allowed_by
    assert "scoring" not in [change["option"] for change in finding.allowed_by]


def test_a_ruling_says_that_adjustments_were_taken_on_trust():
    report = referee.check("Players: An, Bình\nHand 1: An 9001, Bình 0\nAdjust: An +9000").to_dict()
    assert "Adjustments in hand 1 were taken on trust." in report["summary"]
    assert [(each["code"], each["data"]["points"]) for each in report["notes"]] == [("adjustments_trusted", 9000)]
