"""Sheets in every mix of the usual labels, marks and layouts, whose scores are known."""

import random
from collections import Counter

import pytest

import referee
from referee.interpret import read_log

NAMES = (
    ("An", "Bình", "Chi", "Dũng"),
    ("tuan", "linh", "khoa", "mai"),
    ("NOOR", "PETE", "SASHA", "ED"),
    ("Diễm", "Thắng", "Vân", "Hằng"),
    ("Tư", "Năm", "Sáu", "Bảy"),
    ("Will", "May", "Jack", "Sue"),
)
LABELS = ("Round {}", "Game {}", "Hand #{}", "R{}", "Ván {}", "v{}", "Bàn {}")
AFTER_A_LABEL = (" ", ": ", " - ", " \u2013 ", " = ", " -> ")
BETWEEN = (" ", "  ", ", ", ",", " / ", ";", " · ")
AFTER_A_NAME = (" ", ": ", ":", " - ", " = ", "=", " \u2013 ", " ... ")
TOTALS_AT_THE_END = ("", " = {}", " ({})", " total {}", " -> {}", " | {}")


def tidy_sheet(rng, layout):
    names = rng.choice(NAMES)[: rng.randint(3, 4)]
    points = rng.choice([range(len(names)), [3, -1, -2] if len(names) == 3 else [2, 1, -1, -2]])
    hands = [rng.sample(points, len(names)) for _ in range(rng.randint(2, 5))]
    totals = list(map(sum, zip(*hands, strict=True)))
    label, after, between, joint, ending = map(
        rng.choice, (LABELS, AFTER_A_LABEL, BETWEEN, AFTER_A_NAME, TOTALS_AT_THE_END)
    )
    rows = [(label.format(number), hand) for number, hand in enumerate(hands, 1)]
    rows += [(rng.choice(["Total", "Tổng", "Final"]), totals)] * bool(ending)

    def named(scores):
        return [f"{name}{joint}{score}" for name, score in zip(names, scores, strict=True)]

    by_player = zip(names, zip(*hands, strict=True), totals, strict=True)
    lines = {
        "across": [between.join(names), *(head + after + between.join(map(str, row)) for head, row in rows)],
        "down": [name + after + between.join(map(str, own)) + ending.format(total) for name, own, total in by_player],
        "named": [head + after + between.join(named(row)) for head, row in rows],
        "unlabelled": [between.join(named(hand)) for hand in hands],
        "blocks": [line for head, row in rows for line in (head, *named(row))],
    }[layout]
    return "\n".join(lines), [dict(zip(names, hand, strict=True)) for hand in hands]


def scores_in(text):
    log = read_log(text)
    return [{log.dealt_into(hand)[seat]: score for seat, score in hand.scores.items()} for hand in log.hands]


def outcome(text, scores):
    try:
        return "right" if scores_in(text) == scores else "to mend" if referee.check(text).questions else text
    except referee.Problem:
        return "refused"


@pytest.mark.parametrize("layout", ["across", "down", "named", "unlabelled", "blocks"])
def test_none_is_misread_unseen_and_nearly_all_are_read_rightly(layout):
    rng = random.Random(1)
    outcomes = Counter(outcome(*tidy_sheet(rng, layout)) for _ in range(150))
    assert outcomes.keys() <= {"right", "to mend", "refused"} and outcomes["right"] >= 145, outcomes


@pytest.mark.parametrize(
    ("text", "first_hand"),
    [
        ("Ván 1: nhất Tài, nhì Oanh, ba Diễm\nVán 2: nhất Diễm, nhì Tài, ba Oanh", ["Tài", "Oanh", "Diễm"]),
        ("van 1 Dat nhat Nam nhi Thu ba\nvan 2 Thu nhat Dat nhi Nam ba\nvan 3 Nam nhat Thu nhi", ["Dat", "Nam", "Thu"]),
        ("1 - jo, kev, anh\n2 - anh, jo, kev", ["jo", "kev", "anh"]),
        ("      Ván 1  Ván 2\nTuệ   nhất   bét\nÁi    bét    nhì\nLĩnh  nhì    nhất", ["Tuệ", "Lĩnh", "Ái"]),
        ("      G1   G2\nElsa  1st  2nd\nFritz 3rd  1st\nGabe  2nd  3rd", ["Elsa", "Gabe", "Fritz"]),
    ],
)
def test_places_are_read_beside_any_name(text, first_hand):
    report = referee.check(text, confirm=True)
    assert report.hands[0].places == first_hand


@pytest.mark.parametrize(
    "text",
    [
        "An 3 điểm (2, 0, 1)\nLan 3 điểm (1, 2, 0)\nMai 3 điểm (0, 1, 2)\nđánh 3 ván",
        "1. An: 3 pts\nRounds: 2, 0, 1\n2. Lan: 3 pts\nRounds: 1, 2, 0\n3. Mai: 3 pts\nRounds: 0, 1, 2",
        "An ...... 2 0 1\nLan ..... 1 2 0\nMai ..... 0 1 2",
        "An 2-0-1 (3)\nLan 1-2-0 (3)\nMai 0-1-2 (3)",
        "V1 An+2 Lan+1 Mai+0\nV2 An+0 Lan+2 Mai+1\nV3 An+1 Lan+0 Mai+2",
        "• R1 — An 2, Lan 1, Mai 0\n• R2 — An 0, Lan 2, Mai 1\n• R3 — An 1, Lan 0, Mai 2",
        "An Lan Mai\nhand 1: 2 1 0\nhand 3: 1 0 2\nhand 2 (forgot to write it at the time): 0 2 1",
        "An Lan Mai\n1. 2 1 0\n2. 0 1 2\n3. 1 0 2\nPS game 2 should be Lan 2 and Mai 1. Totals have the fix",
        "An: 2, 0, 1\nLan: 1, 1 (crossed out, should be 2), 0\nMai: 0, 1, 2",
        "  An 2 0 1\n  Lan 1 2 0\n  Mai 0 1 2",
        "Hand  Dealer  An  Lan  Mai\n1     An      2   1    0\n2     Lan     0   2    1\n3     Mai     1   0    2",
        "An | Lan | Mai\n2 | 1 | 0\n0 | 2 | 1\nsubtotal at dinner 2 | 3 | 1\n1 | 0 | 2\ngrand total 3 | 3 | 3",
        "An Lan Mai\nv1 2 1 0\nv3 1 0 2\nv2 (ghi bù) 0 2 1",
        "An,Lan,Mai\n2,1,0\n0,2,1\n1,0,2\nTotal,3,3,3",
        "An: 2, 0, 1 ... 3\nLan: 1, 2, 0 = 4 no wait 3\nMai: 0, 1, 2 = 3",
        "player,game,points\nAn,1,2\nAn,2,0\nAn,3,1\nLan,1,1\nLan,2,2\nLan,3,0\nMai,1,0\nMai,2,1\nMai,3,2",
        "A+2 L+1 M+0\nL+2 M+1 A+0\nM+2 A+1 L+0\nTotal: An 3, Lan 3, Mai 3",
        "An Lan Mai\n1. 2 1 0\n2. 0 1 2\n3. 1 0 2\n# correction: hand 2 Lan 2, Mai 1",
        "An 2-0-1 tong 3\nLan 1-2-0 tong 3\nMai 0-1-2 tong 3",
        "An | Lan | Mai\n1️⃣ 2 | 1 | 0\n2️⃣ 0 | 2 | 1\n3️⃣ 1 | 0 | 2",
        "> An / Lan / Mai\n> g1 2 / 1 / 0\n> g2 0 / 2 / 1\n> g3 1 / 0 / 2",
        "An Lan Mai\n2 1 0\n0 2 1\n1 0 2\nAn với Lan bằng điểm, chia đôi tiền ốc 180k",
        "An-Lan-Mai\n2-1-0\n0-2-1\n1-0-2",
        "An,Lan,Mai\n1\t2,1,0\n2\t0,2,1\n3\t1,0,2\nTổng\t3,3,3",
    ],
)
def test_other_ways_of_setting_out_the_same_three_hands(text):
    assert scores_in(text) == [
        {"An": 2, "Lan": 1, "Mai": 0},
        {"An": 0, "Lan": 2, "Mai": 1},
        {"An": 1, "Lan": 0, "Mai": 2},
    ]


@pytest.mark.parametrize(
    ("text", "second_hand"),
    [
        ("An Lan Mai\nv1 2 1 0\nv2 y chang ván trên\nv3 0 1 2", {"An": 2, "Lan": 1, "Mai": 0}),
        ('An Lan Mai\n1  2  1  0\n2  0  "  2\n3  1  0  2', {"An": 0, "Lan": 1, "Mai": 2}),
        (
            "An Lan Mai\n2 1 0\nEd takes over from Lan\n0 1 2\nTotals: An 2, Lan 1, Mai 2, Ed 1",
            {"An": 0, "Mai": 2, "Ed": 1},
        ),
        ("An Lan Mai\n1 2 1 0\n2 same as hand 1\n3 0 1 2", {"An": 2, "Lan": 1, "Mai": 0}),
        ("An: dương 5, âm 2, âm 1\nLan: âm 5, dương 2, dương 1", {"An": -2, "Lan": 2}),
        ("An 20 → 24 → 18 → 17\nLan 20 → 16 → 22 → 23", {"An": -6, "Lan": 6}),
        ("An Lan\nv1  ăn 5  thua 5\nv2  thua 2  ăn 2", {"An": -2, "Lan": 2}),
    ],
)
def test_words_that_stand_for_scores_or_move_a_column_are_followed_and_shown(text, second_hand):
    assert scores_in(text)[1] == second_hand
    assert referee.check(text).questions


def test_a_dash_beside_a_plus_is_a_minus():
    assert scores_in("1/ An+3 Lan-1 Mai-2\n2/ An-1 Lan-2 Mai+3")[0] == {"An": 3, "Lan": -1, "Mai": -2}


@pytest.mark.parametrize(("above", "faults"), [("An 2, Lan 3, Mai 2", ["wrong_total"]), ("An 12, Lan 9, Mai 8", [])])
def test_totals_above_the_table_are_its_own_only_where_most_add_up(above, faults):
    report = referee.check(f"Totals: {above}\nAn 2 0\nLan 1 2\nMai 0 1")
    assert [each.code for each in report.proposed.findings] == faults
