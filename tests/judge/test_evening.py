import random
from itertools import combinations

import pytest

import referee
from referee.game.settling_up import fewest_payments
from tests.support import conforms, faults, problem

TWELVE = ["An", "Bình", "Chi", "Dũng", "Em", "Giang", "Hải", "Khoa", "Lan", "Minh", "Nga", "Oanh"]
FIVE = "Players: An, Bình, Chi, Dũng, Em\n"


def three_tables(**more):
    hands = [
        {"players": TWELVE[first : first + 4], "places": TWELVE[first : first + 4], "chops": []} for first in (0, 4, 8)
    ]
    return {"ruleset": "mien-nam", "players": TWELVE, "hands": hands, **more}


def test_each_hand_is_scored_at_its_own_table():
    text = f"{FIVE}Hand 1\nDealt in: Em, An, Chi\nScores: 2 1 0\nHand 2: 0 1 2\nHand 3\nVào ván: Bình, Em\nPlaces: Em"
    report = referee.check(text)
    assert [hand.scores for hand in report.hands] == [
        {"Em": 2, "An": 1, "Chi": 0},
        {"Em": 0, "An": 1, "Chi": 2},
        {"Bình": 0, "Em": 1},
    ]
    assert report.totals == {"An": 2, "Bình": 0, "Chi": 2, "Dũng": 0, "Em": 3}
    assert referee.convert(referee.convert(text, "text"), "json") == referee.convert(text, "json")


def test_the_winner_leads_only_if_dealt_in():
    first = f"{FIVE}Hand 1\nDealt in: An, Bình\nPlaces: Bình\nHand 2\nDealt in: "
    assert faults(first + "Em, Chi, Bình\nChi: 5") == [("wrong_leader", 1, "Chi")]
    assert faults(first + "Em, Chi, An\nChi: 5") == []


def test_with_unknown_seating_each_hand_may_have_its_own_order():
    hands = [
        {
            "players": TWELVE[:3],
            "moves": [{"player": "An", "cards": "4"}, {"player": second, "cards": "5"}],
            "places": ["An"],
        }
        for second in ("Bình", "Chi")
    ]
    log = {"players": TWELVE[:3], "start": {"leader": "An"}, "hands": hands}
    assert faults(log) == [("out_of_turn", 2, "Chi")]
    assert faults(log | {"seating": "unknown"}) == []


def test_a_supposition_names_the_player_and_not_the_seat():
    text = f'{FIVE}Passes: recorded\nStart: {{"mid_hand": true}}\nHand 1\nDealt in: Em, Dũng, An\nEm: 8\nAn: 9'
    assert [(each.code, each.player) for each in referee.check(text).proposed.findings[0].unless] == [
        ("already_out", "Dũng")
    ]


@pytest.mark.parametrize(
    ("changes", "at", "cause"),
    [
        ({"players": [*TWELVE, "Phúc"]}, "/players", "limit is 12"),
        ({"hands": [{}]}, "/hands/0", "who was dealt into this hand"),
        ({"hands": [{"players": TWELVE[:5]}]}, "/hands/0/players", "limit is 4"),
        ({"hands": [{"players": TWELVE[:2]}, {"scores": {"Chi": 1}}]}, "/hands/1/scores/Chi", "Chi was not dealt"),
        ({"start": {"leader": "Em"}}, "/start/leader", "Em was not dealt"),
        ({"ruleset": {"place_points": {"2": [1, 0]}}}, "/ruleset/place_points", "table of 4"),
        ({"stake": {"amount": 5000}}, "/stake/amount", "in quotes"),
        ({"stake": {"amount": "0.00"}}, "/stake/amount", "above zero"),
    ],
)
def test_what_is_no_evening(changes, at, cause):
    assert [(each.pointer, cause in each.message) for each in problem(three_tables(**changes)).errors] == [(at, True)]


def test_twelve_settle_up_in_the_stake_s_decimal_places():
    log = three_tables(stake={"amount": "0.25", "unit": "$"})
    report = conforms(referee.check(conforms(log, "log")).to_dict(), "report")
    assert sorted(each["amount"] for each in report["payments"]) == ["0.25"] * 3 + ["0.50"] * 3
    assert referee.check(referee.convert(log, "text")).to_dict()["payments"] == report["payments"]


def test_nobody_is_told_to_pay_on_totals_that_do_not_balance_or_are_not_known():
    def settling(rest):
        report = referee.check(f"Stake: 5k\nPlayers: An, Bình\n{rest}").to_dict("en")
        return report["payments"], report["settling"]

    assert settling("Hand 1: 1 0") == (None, "The totals add up to 1, not 0, so they do not say who pays whom.")
    assert settling("Rules: mien-nam\nHand 1: 2 -2\nHand 2\nPlaces: An")[0] is None
    assert settling("Hand 1: 2 -2\nHand 2: -2 2") == ([], "Everyone is even, so nobody pays.")
    assert settling("Rules: scoring=as_written, best_total=lowest\nHand 1: 2 -2")[0][0]["from"] == "An"


def _most_circles(winnings):
    first, *rest = winnings or [None]
    groups = (group for size in range(len(rest) + 1) for group in combinations(range(len(rest)), size))
    balanced = (group for group in groups if winnings and first + sum(rest[index] for index in group) == 0)
    return max((1 + _most_circles([w for i, w in enumerate(rest) if i not in group]) for group in balanced), default=0)


def test_the_payments_settle_everyone_and_no_fewer_could():
    rng = random.Random(12)
    for _ in range(300):
        winnings = [rng.randint(-6, 6) for _ in range(rng.randint(1, 8))]
        winnings.append(-sum(winnings))
        payments = fewest_payments(winnings)
        paid = [sum(n * ((to == p) - (by == p)) for by, to, n in payments) for p in range(len(winnings))]
        assert (paid, payments) == (winnings, sorted(payments))
        assert len(payments) == len(winnings) - _most_circles(winnings)


def test_all_twelve_are_found_and_ranked(archive):
    for title in ("first", "second"):
        stored = archive.post("/v1/matches", json=three_tables(title=title)).json
        archive.post(f"/v1/matches/{stored['id']}/accept", json={"reason": "a sheet"})
    assert len(archive.get("/v1/matches?player=oanh").json["items"]) == 2
    rows = {
        row["player"]: (row["matches"], row["wins"], row["points"])
        for row in archive.get("/v1/standings").json["items"]
    }
    assert (len(rows), rows["Lan"], rows["Oanh"]) == (12, (2, 2, 4), (2, 0, -4))
    assert archive.post("/v1/audits").json["ok"]
