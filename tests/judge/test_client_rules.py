"""Suited runs, bombs that may not be led, ties and leavers, each on a case worked out by hand."""

import pytest

import referee
from tests.support import conforms, endgame, faults, note

A_TIE = [["Bình", "An"], ["An", "Bình"]]


def evening(ties, places, **more):
    rules = {"hand_limit": 2, "target": None, "ties": ties} | more.pop("rules", {})
    return {"ruleset": rules, "players": ["An", "Bình"], "hands": [{"places": each} for each in places], **more}


@pytest.mark.parametrize(
    ("kept", "moves", "at"),
    [
        ("plain", "An: 5♠ 6♠ 7♠; Bình: 8♥ 9♣ 10♦", None),
        ("led", "An: 5♠ 6♠ 7♠; Bình: 8♥ 9♣ 10♦", 2),
        ("led", "An: 5♠ 6♠ 7♠; Bình: 3♥ 4♣ 5♦", 2),
        ("led", "An: 5♠ 6♠ 7♠; Bình: 8♥ 9♥ 10♥", None),
        ("led", "An: 3♠ 4♦ 5♠; Bình: 6♥ 7♥ 8♥; Chi: 9♠ 10♦ J♠", None),
        ("any", "An: 3♠ 4♦ 5♠; Bình: 6♥ 7♥ 8♥; Chi: 9♠ 10♦ J♠", 3),
        ("any", "An: 5 6 7; Bình: 8♥ 9♣ 10♦", None),
        ("any", "An: 5♠ 6♠ 7♠; Bình: 8♥ 9 10; Chi: J♠ Q♦ K♠", 3),
        ("led", "An: 5♠ 6♠ 7♠; Bình: 8♥ 9♣ 10♦; Chi: J♠ Q♦ K♠", 2),
        ("led", "An: 5♠ 6♠ 7♠; all pass; An: 3♠ 4♦ 5♦; Bình: 8♥ 9♣ 10♦", None),
        ("any", "An: 5♠; Bình: 6♥; Chi: 7♣", None),
    ],
)
def test_a_run_of_one_suit(kept, moves, at):
    found = faults(note(moves, f"standard, suited_runs={kept}"))
    assert [each[:2] for each in found] == ([("wrong_suit", at)] if at else [])


def test_a_suited_run_is_explained_as_such():
    report = referee.check(note("An: 5♠ 6♠ 7♠; Bình: 8♥ 9♣ 10♦", "standard, suited_runs=led"), explain=True)
    assert "led with a run of one suit" in report.findings[0].message
    assert report.findings[0].allowed_by == [{"option": "suited_runs", "value": "plain"}]
    assert referee.ask("Does 8 9 10 beat 5 6 7?", ruleset={"suited_runs": "any"}).answer == "depends"


def test_a_bomb_that_may_not_be_led_still_stands_chops_and_jumps():
    rules = 'mien-nam, no_lead=["pair_run_3","pair_run_4"]'
    report = referee.check(note("An: 445566; Bình: 9999", rules), explain=True)
    assert [(each.code, each.move) for each in report.findings] == [("cannot_lead", 1)]
    assert {"option": "no_lead", "value": []} in conforms(report.to_dict("vi"), "report")["findings"][0]["allowed_by"]
    assert faults(note("An: 2♠; Bình: 445566", rules)) == []
    assert faults(endgame("An: 2♠; all pass; Bình: 44556677", [1, 10, 5], rules)) == []
    assert faults(f"Rules: {rules}\nPlayers: An, Bình\nHand 1\nPlaces: An, Bình\nChop: Bình 445566 > An 9999") == []
    assert referee.ask("Is 445566 a bomb?", ruleset={"no_lead": ["pair_run_3"]}).answer == "yes"


@pytest.mark.parametrize(
    ("ties", "places", "winners"),
    [
        ("shared", A_TIE, ["An", "Bình"]),
        ("earliest_seat", A_TIE, ["An"]),
        ("play_on", A_TIE, []),
        ("play_on", [*A_TIE, ["Bình", "An"]], ["Bình"]),
    ],
)
def test_a_tie_at_the_end(ties, places, winners):
    report = referee.check(evening(ties, places))
    assert (report.winners, report.match_over, report.findings) == (winners, bool(winners), [])
    for claimed in (["An"], ["Bình"], ["An", "Bình"]):
        found = referee.check(evening(ties, places, winners=claimed)).findings
        assert [each.code for each in found] == ["wrong_winner"] * (claimed != winners)
        assert all("nobody has reached" not in each.message and "2 of its 2" not in each.message for each in found)


def test_a_tie_is_played_off_even_where_the_totals_fall_below_the_target():
    rules = {"scoring": "as_written", "target": 5, "ties": "play_on"}
    rows = [(5, 5), (-3, -3), (1, 0), (0, 0)]
    report = referee.check(
        {
            "ruleset": rules,
            "players": ["An", "Bình"],
            "hands": [{"scores": {"An": one, "Bình": other}} for one, other in rows],
        }
    )
    assert ([(each.code, each.hand) for each in report.findings], report.winners) == ([("match_over", 4)], ["An"])


def test_a_match_with_no_end_shares_its_tie_and_a_seat_that_wins_is_paid():
    assert referee.check(evening("earliest_seat", A_TIE, rules={"hand_limit": None})).winners == ["An", "Bình"]
    log = {
        "ruleset": {"scoring": "as_written", "target": 5, "ties": "earliest_seat", "settle": "to_winner"},
        "stake": {"amount": "1"},
        "players": ["An", "Bình", "Chi"],
        "hands": [{"scores": {"An": 1, "Bình": 5, "Chi": 5}}],
    }
    assert [(each.payer, each.payee, each.points) for each in referee.check(log).payments] == [("An", "Bình", 4)]


def test_leaving_can_be_made_to_cost_as_much_as_being_frozen():
    deal = "Deal An: 3♠ 4♠ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠ J♠ Q♠ K♦ 3♣ 3♦\nDeal Bình: 2♥ 4♣ 4♦ 6♣ 6♦ 8♣ 8♦ 10♣ 10♦ Q♣ K♣ A♣ A♠"
    log = f"Rules: dem-la, leave_payment=13\nPlayers: An, Bình\nHand 1\n{deal}\nAn: 3♠ 4♠ 5♠\nBình: leaves"
    report = referee.check(log)
    assert report.totals == {"An": 28, "Bình": -28}
    assert report.hands[0].ledger[-1].message == "Bình pays An 13 for leaving"
    assert referee.check(log, ruleset={"leave_payment": 2}).totals == {"An": 3, "Bình": -2}
    row = "Rules: standard, leave_payment=2\nPlayers: An, Bình\nHand 1\nPlaces: An, Bình\n"
    assert referee.check(row).totals == {"An": 1, "Bình": 0}
    assert faults(f"{row}Scores: An 3, Bình -2") == []
    assert faults(f"{row}Scores: An 2, Bình -1") != []


@pytest.mark.parametrize(
    ("rules", "facts", "expected"),
    [
        ("dem-la", "Places: An\nCards left: Bình 13, Chi 4", [30, -26, -4]),
        ("dem-la", "Places: An\nFrozen: Bình\nCards left: Bình 13, Chi 4", [30, -26, -4]),
        ("dem-la", "Places: An\nFrozen: Bình\nCards left: Bình 3, Chi 4", "must have had every card left, not 3"),
        ("dem-la", "Places: An\nChop: Chi 2♠ > Bình 9999\nCards left: Bình 13, Chi 4", "but played a card"),
        ("dem-la, frozen_payment=null", "Places: An\nCards left: Bình 13, Chi 4", [17, -13, -4]),
        ('dem-la, deal_size={"3":17}', "Places: An\nCards left: Bình 17, Chi 13", [39, -26, -13]),
        ('dem-la, deal_size={"3":17}', "Extra card: Bình\nPlaces: An\nCards left: Bình 17, Chi 13", [30, -17, -13]),
        ("mien-nam", "Places: An, Bình, Chi\nCards left: Chi 13", [4, 0, -4]),
        ("mien-nam", "Places: An, Bình, Chi\nCards left: Bình 13", "cannot be above anyone who played"),
    ],
)
def test_a_count_shows_who_is_frozen(rules, facts, expected):
    report = referee.check(f"Rules: {rules}\nPlayers: An, Bình, Chi\nHand 1\n{facts}")
    if isinstance(expected, str):
        assert [(each.code, each.player, expected in each.message) for each in report.findings] == [
            ("impossible_fact", "Bình", True)
        ]
    else:
        assert (list(report.hands[0].scores.values()), report.findings, report.notes) == (expected, [], [])


@pytest.mark.parametrize(
    ("facts", "asked"),
    [
        ("Places: An, Bình\nFrozen: Chi, Dũng", False),
        ("Places: An, Bình\nFrozen: Dũng", False),
        ("Places: An\nFrozen: Dũng", True),
    ],
)
def test_a_sheet_is_asked_only_for_places_that_it_lacks(facts, asked):
    (gap,) = referee.check(f"Rules: mien-nam\nPlayers: An, Bình, Chi, Dũng\nHand 1\n{facts}").unchecked
    assert ("Add the order" in gap.message) == asked


def test_a_record_that_begins_in_mid_round_may_not_begin_with_its_lead():
    for rules, moves in (('no_lead=["quad"]', "An: 5555"), ("suited_runs=led", "An: 6♥ 7♥ 8♥; Bình: 9♠ 10♥ J♠")):
        assert len(faults(note(moves, rules, head='Start: {"mid_hand": true}'))) == 1
        assert faults(note(moves, rules, head='Start: {"passed": ["Chi"]}')) == []


def test_somebody_may_have_left_before_a_record_begins():
    told = "Rules: leave_payment=5\nPlayers: An, Bình, Chi\nAn: 3♠ out\nChi: 5♠ out\nScores: An {}, Bình {}, Chi 1"
    assert faults(told.format(7, -5)) == faults(told.format(2, 0)) == [] != faults(told.format(3, -1))
