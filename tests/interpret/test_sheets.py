import io
import json
import random
import re
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee import limits
from referee.formats.media import XLSX
from tests.labelled import SHEETS, falling_short, notes_in
from tests.support import conforms, holds_up, problem

CORPUS = notes_in(SHEETS)
NAMES = ["An", "Bình", "Chi"]
HANDS = [[2, 1, 0], [0, 2, 1], [2, 0, 1]]


def lines(text):
    return text.replace(" // ", "\n")


def read(given):
    return json.loads(referee.convert(lines(given) if isinstance(given, str) else given, "json", confirm=True))


def scores(given):
    log = read(given)
    return log["players"], [[hand["scores"].get(name) for name in log["players"]] for hand in log["hands"]]


def assumed(text):
    return [each.code for each in referee.check(lines(text)).reading.assumed]


def workbook(rows, **formats):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, number_format in formats.items():
        book.active[place].number_format = number_format
    book.save(packed)
    return packed.getvalue()


def repacked(data, part, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return packed.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Ván\tAn\tBình\tChi // 1\t2\t1\t0 // 2\t0\t2\t1 // 3\t2\t0\t1",
        "\tAn\tBình\tChi // V1\t2\t1\t // V2\t\t2\t1 // V3\t2\t\t1 // V4\t\t\t",
        'Friday,,,, // Hand,An,Bình,Chi,Notes // 1,2,1,0,"late, again" // 2,0,2,1, // 3,2,0,1,',
        'Hand,An,Bình,Chi,Notes // 1,2,1,0," // 2,0,2,1, // 3,2,0,1,"',
        "sep=; // Date;#;Dealer;An;Bình;Chi;Check // 2/1;1;An;2;1;0;3 // 2/1;2;Chi;0;2;1;3 // ;3;An;2;0;1;3",
        "| | An | Bình | Chi | // |-|-|-|-| // | 1 | **2** | 1 | 0 | // | 2 | 0 | 2 | 1 | // | 3 | 2 | 0 | 1 |",
        "Tết 14/2 // An Bình Chi // 2 1 0 // 0 2 1 // 2 0 1",
        "     An   Bình   Chi // 1    2     1 // 2          2      1 // 3    2            1",
        "Thứ tự: An, Bình, Chi // V1: 2, 1, 0 // V2: 0, 2, 1 // V3: 2, 0, 1 (hên)",
        "An: 2 0 2 = 4 // Bình: 1 2 0 = 3 // Chi: 0 1 1 = 2",
        "An 2+0+2 // Bình 1+2+0 // Chi 0+1+1",
        "Tên;Tổng;V1;V2;V3;Hạng // An;4;2;0;2;1 // Bình;3;1;2;0;2 // Chi;2;0;1;1;3",
        "g1 An +2 Bình +1 Chi 0 // g2 Binh 2, Chi 1 // g3: An - 2, Bình - 0, Chi - 1",
        "[21:05] An: ván 1 An 2 Bình 1 Chi 0 // [21:06] Chi: xui // An: ván 2 An 0 Bình 2 Chi 1 // V3 An 2 Chi 1",
        "[21:05] An: V1 t 2 Bình 1 Chi 0 // 21:10 // [21:15] Chi: V2 An 0 Bình 2 tui 1 // V3 An 2 Chi 1",
        "#,An,Bình,Chi // 1,2,1,0 // 2,~~1~~,~~2~~,~~0~~ // 3,0,2,1 // 4,2,0,1",
        "#,An,Bình,Chi // 1,2,1,0 // 2,0,2,1 // ,2,3,1 // 3,2,0,1",
        "round,player,points // 1,An,2 // 1,Bình,1 // 1,Chi,0 // 2,Bình,2 // 2,Chi,1 // 2,An,0 // 3,An,2 // 3,Chi,1",
        "running totals // An Bình Chi // 2 1 0 // 2 3 1 // 4 3 2",
        "An,Bình,Chi // 2,1,0 // 2,3,1 // 4,3,2",
        "Hello! An had 2, 0 and 2, making 4. Bình had 1, 2 and 0, making 3. Chi had 0, 1 and 1, making 2. Thanks.",
        "Exported: 2025-09-03 // An (4): 2-0-2 // Bình (3): 1-2-0 // Chi (2): 0-1-1",
        "An // 2 // 0 // 2 // = 4 //  // Bình // 1 // 2 // 0 // = 3 //  // Chi // 0 // 1 // 1 // = 2",
        "1. An: ván một 2, ván hai 0, ván ba 2 // 2. Bình: ván một 1, ván hai 2, ván ba 0 // 3. Chi...0...1...1",
        "An: g1 me 2 Bình 1 Chi 0 // Chi: ugh // An: g2 Bình 2 Chi 1 An 0 // An: g3 An 2 Chi 1 Bình 0",
        "G1: 2 An, 1 Bình, 0 Chi // G2: 2 Bình, 1 Chi, 0 An // G3: 2 An, 1 Chi, 0 Bình",
        "     An  Bình  Chi // Mon  2   1     0 // Tue  0   2     1 // Wed  2   0     1",
        "Điểm (An, Bình, Chi）: // 2 1 0 // 0 2 1 // 2 0 1",
        "An Bình Chi // 2 1 0 ✓ // 0 2 1 ✓ // subtotal 2 3 1 // 2 0 1 // Total 4 3 2",
        "Điểm (An, Bình, Chi): // tối thứ 7 // hết ván 1: 2 1 0 // hết ván 2: 0 2 1 // hết ván 3: 2 0 1",
        "An Bình Chi // 1 2 1 0 // 2 1 0 2 the cat sat on it // 2 0 2 1 // 3 2 0 1 // Total 4 3 2",
        "An Bình Chi // V1: 2 1 0 // V2: 1 0 2 (rớt bài) // V2 đánh lại: 0 2 1 // V3: 2 0 1",
        "#,An,Bình,Chi // 1,2,1,0 // 2,0,2,1 // 2,1,0,2,ghi dư // 3,2,0,1 // Total,4,3,2",
        "    An  Bình  Chi // 1   2   1   💀 // 2   💀  2   1 // 3   2   💀  1",
        "An Bình Chi // 2 1 0 // 0 2 (was 1, rubbed out) 1 // 1→2 0 1 // Total 4 [2 rubbed out] 3 2",
        "G1: An 2pts, Bình 1pt, Chi - // G2: An -, Bình 2pts, Chi 1pt // G3: An 2pts, Bình -, Chi 1pt",
        '"V1: An 2"," Bình 1"," Chi 0" // "V2: An 0"," Bình 2"," Chi 1" // 🎴 V3: An 2, Bình 0, Chi 1',
        "Van 1 2 3 Tong // An 2 0 2 4 // Bình 1 2 0 3 // Chi 0 1 1 2",
        "1st: An 2, Bình 1, Chi 0 // 2nd: Bình 2, Chi 1, An 0 // 3rd: An 2, Chi 1, Bình 0",
        "tui là An nha // v1 tui 2 Bình 1 Chi 0 // v2 Bình 2 Chi 0 à nhầm Chi 1 tui 0 // v3 tui 2 Chi 1 Bình 0",
    ],
)
@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: unicodedata.normalize("NFD", text).replace("\n", "\r\n").encode("utf-16")]
)
def test_one_sheet_however_it_is_kept(text, saved):
    assert scores(saved(lines(text))) == (NAMES, HANDS)
    assert referee.check(lines(text), confirm=True).findings == []


@pytest.mark.parametrize(
    "names",
    [
        ["Vân", "Nhi", "Ba"],
        ["Van", "Cong", "Hang"],
        ["Hiệp", "Thắng", "Diem"],
        ["H", "T", "K"],
        ["7Up", "=A1+", "<b>"],
        ["Quy", "Heo", "Kitty"],
        ["Cho", "Kevin N.", "Gio"],
    ],
)
def test_a_name_may_look_like_a_word_of_the_sheet(names):
    assert scores("\n".join(",".join(map(str, row)) for row in [names, *HANDS])) == (names, HANDS)


@pytest.mark.parametrize(
    "text",
    [
        "nhất 5, nhì 2, bét 0 // V1: An nhất, Chi nhì, Bình bét // V2: nhất Chi, nhì An",
        "5 for 1st, 2 for 2nd // 1. An > Chi > Bình // 2. Chi > An > Bình",
        "Game,1st,2nd,3rd // 1,An,Chi,Bình // 2,Chi,An,Bình // Points: 5/2/0",
        "Ván  Nhất  Nhì  Bét // 1    An    Chi  Bình // 2    Chi   An   Bình // nhất 5, nhì 2, bét 0",
        "5 for 1st, 2 for 2nd // An won the first game, Chi second, Bình last. Chi won the second, then An, then Bình.",
        "1st gets 5, 2nd gets 2, last gets nothing // An\tBình\tChi // 1\t3\t2 // 2\t3\t1",
    ],
)
def test_places_score_as_the_sheet_says(text):
    assert [hand["places"] for hand in read(text)["hands"]] == [["An", "Chi", "Bình"], ["Chi", "An", "Bình"]]
    assert referee.check(lines(text), confirm=True).totals == {"An": 7, "Bình": 0, "Chi": 7}


@pytest.mark.parametrize(
    ("cells", "stake", "paid"),
    [
        ("+20k -20k // -5k +5k", {"amount": "5000", "unit": "đ"}, "Bình pays An 15,000 đ"),
        ("20.000 -20.000 // -5.000 5.000", {"amount": "5000"}, "Bình pays An 15,000"),
        ("$2.50 -$2.50 // ($1.00) $1.00", {"amount": "0.50", "unit": "$"}, "Bình pays An $1.50"),
        ("20k -20k // -5k 5k // 1k một điểm", {"amount": "1000", "unit": "đ"}, "Bình pays An 15,000 đ"),
        ("4 -4 // -1 1 // 25 cents a point", {"amount": "0.25", "unit": "$"}, "Bình pays An $0.75"),
    ],
)
def test_money_is_read_as_points_at_a_stake(cells, stake, paid):
    text = f"An Bình // {cells}"
    assert read(text)["stake"] == stake
    assert [each["message"] for each in referee.check(lines(text), confirm=True).to_dict()["payments"]] == [paid]


def test_rules_that_score_in_thousands_are_not_money():
    text = (
        'Rules: standard, target=null, place_points={"2":[2000,-2000]} // Hand,An,Bình // 1,2000,-2000 // 2,2000,-2000'
    )
    assert scores(text)[1] == [[2000, -2000]] * 2
    assert referee.check(lines(text)).findings == []


def test_a_finding_names_its_row_and_column_and_its_money():
    text = lines("Tết // Ván\tAn\tBình // 1\t+20k\t-20k // 2\t-10k\t+10k // Tổng\t+10k\t-20k")
    report = conforms(referee.check(text).to_dict(), "report")
    assert [(each["line"], each["message"]) for each in report["findings"]] == [
        (
            5,
            "Bình's scores add up to −1, not −2. In money, that is −20,000 đ where −10,000 đ is expected. "
            "See row 5 (Tổng), column C (Bình).",
        )
    ]
    assert report["reading"]["grid"]["rows"][-1] == {
        "hand": None,
        "label": "Tổng",
        "cells": ["+10k", "-20k"],
        "note": None,
    }


def test_with_the_players_down_an_odd_hand_is_a_column():
    report = referee.check(lines("Name,G1,G2,G3 // An,1,-1,1 // Bình,-1,1,1")).to_dict()
    assert [note["message"] for note in report["notes"]] == [
        "The scores of hand 3 add up to 2, where most hands add up to 0. See column D (G3)."
    ]
    assert report["findings"] == []


def test_a_sheet_that_is_plainly_not_standard_is_only_added_up():
    table = "Players: An, Bình, Chi, Dũng // Hand 1: 2 1 -1 -2"
    assert (referee.check(lines(table)).verdict, assumed(table)) == ("valid", ["as_written"])
    assert [each.code for each in referee.check(lines(table), ruleset="standard").findings] == ["wrong_score"]
    swapped = "Players: An, Bình // Hand 1: An first // Scores: An 0, Bình 1"
    assert [each.code for each in referee.check(lines(swapped)).findings] == ["wrong_score"] * 2
    one_slip = "An Bình Chi // 2 1 0 // 0 1 2 // 2 2 0"
    assert [(each.code, each.hand) for each in referee.check(lines(one_slip), confirm=True).findings] == [
        ("wrong_score", 3)
    ]


def test_a_chop_in_the_notes_is_not_accused_under_rules_that_were_only_assumed():
    assert (
        referee.check(lines("An,Bình,Chi,Notes // 2,1,0, // 0,1,2, // 4,-1,0,An chopped a 2♥"), confirm=True).findings
        == []
    )


@pytest.mark.parametrize(
    ("said", "winner"),
    [("lowest wins", "An"), ("ai ít nhất thắng", "An"), ("cards left", "An"), ("", "An"), ("highest wins", "Chi")],
)
def test_who_wins(said, winner):
    assert referee.check(lines(f"{said} // An Bình Chi // 0 4 7 // 3 0 1 // 1 2 0"), confirm=True).winners == [winner]


def test_a_few_hands_are_not_taken_for_running_totals_by_chance():
    assert scores("An,Bình,Chi // 2,1,-3 // -1,3,-2 // 4,-2,-2")[1] == [[2, 1, -3], [-1, 3, -2], [4, -2, -2]]


def test_those_who_sit_out_are_not_dealt_in():
    log = read("Ván,An,Bình,Chi,Dũng,Em // 1,3,2,1,0,nghỉ // 2,,0,1,2,3 // 3,x,x,2,1,0")
    assert [hand["players"] for hand in log["hands"]] == [
        ["An", "Bình", "Chi", "Dũng"],
        ["Bình", "Chi", "Dũng", "Em"],
        ["Chi", "Dũng", "Em"],
    ]


def test_a_first_player_whose_scores_count_up_is_no_column_of_hand_numbers():
    assert scores("An Bình // 1 0 // 2 0 // 0 1 // Total 3 1") == (["An", "Bình"], [[1, 0], [2, 0], [0, 1]])


def test_a_column_that_balances_every_hand_is_a_player_whatever_its_name():
    assert scores("An,Bình,Chat // 2,-1,-1 // -3,1,2")[0] == ["An", "Bình", "Chat"]


def test_totals_may_stand_above_the_hands():
    report = referee.check(lines(",An,Bình // Total,3,1 // R1,1,0 // R2,1,0 // R3,0,1"))
    assert [(each.player, each.expected) for each in report.findings] == [("An", 2)]


def test_a_note_calls_off_a_hand_unless_the_totals_count_it():
    table = "#,An,Bình,Notes // 1,1,0, // 2,1,0,không tính // 3,0,1,"
    assert (referee.check(lines(table), confirm=True).totals, assumed(table)[-1]) == ({"An": 1, "Bình": 1}, "cancelled")
    assert referee.check(lines(table + " // Total,2,1,"), confirm=True).totals == {"An": 2, "Bình": 1}


def test_a_row_of_fines_adjusts_the_hand_above_it():
    report = referee.check(lines("#,An,Bình // 1,1,0 // Phạt,-3,0 // 2,0,1 // Tổng,-2,1"))
    assert (report.findings, report.totals) == ([], {"An": -2, "Bình": 1})


def test_a_wrong_total_says_which_words_were_not_counted():
    report = referee.check(lines("An Bình // 1 0 // 1 0 // Total 4 0 // An chopped a two"), confirm=True)
    assert report.findings[0].message.endswith("Nothing was added for words on the sheet, such as “An chopped a two”.")


def test_totals_may_have_no_label_or_start_from_earlier_scores():
    unlabelled = "An Bình Chi Dũng // 3 2 1 0 // 3 2 1 0 // 2 3 1 0 // 8 7 3 1"
    assert read(unlabelled)["totals"] == {"An": 8, "Bình": 7, "Chi": 3, "Dũng": 1}
    assert [question.code for question in referee.check(lines(unlabelled)).questions] == ["row_role"]
    carried = "Ván,An,Bình // Điểm cũ,5,3 // 1,1,0 // Tổng,1,0 // 2,0,1 // Tổng,6,5"
    assert [(each.player, each.expected) for each in referee.check(lines(carried)).findings] == [("Bình", 4)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("An;Bình // 1.500;-1.500 // -2.5;2.5", 2, "could be thousands"),
        ("An Bình // $2 -2€ // $1 -$1", 2, "other cells are in $"),
        ("Stake: 2k // An Bình // +5k -5k // -4k +4k", 3, "no whole number of points"),
        ("An,Bình // 1,0 // l,0 // 0,1", 3, "“l” is not a score"),
        ("An,Bình,Chi // 1e0,1,0 // 2e0,0,1", 2, "“1e0” is not a score"),
        ("An Bình Chi // 2 1 0 // 0 1 // 1 2 0", 3, "2 numbers for 3 players"),
        ("An: 1 0 1 // Bình: 0 1", 2, "Write 0 or x"),
        ("An: 3+2+3 = 8 // Bình: 2+3 = 5 // Chi: 1+1+2 = 4 // Dũng: 1 = 1", 2, "Write 0 or x"),
        ("An Bình // 1 0 // 0 1 // 5k a point // 1 0", 4, "only one stake"),
        ("An,An,Chi // 2,1,0 // 2,1,0", 1, "Two players are called An"),
        ("A,B,C,D,E // 4,3,2,1,-10 // 1,0,x,x,x", 2, "this one has 5"),
        ("Hand 1: An 1, Chi 0 // Hand 2: An 0, Chii 1 // Hand 3: An 1, Chi 0", 2, "Did you mean Chi?"),
        ("1. An > Bình > Chi // 2. Bình > Chi > An // Total: An 10, Bình 15, Chi 5", 3, "What does each place score"),
        ("An\tBình\tChi // 1st\t1st\t3rd // 1st\t2nd\t3rd", 2, "cannot take that place"),
    ],
)
def test_what_leaves_nothing_to_propose_is_a_problem(text, line, cause):
    first = problem(lines(text)).errors[0]
    assert (first.line, cause in first.message) == (line, True), first.message
    for choice in first.choices[:1]:
        assert choice.text != lines(text).split("\n")[line - 1]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("#,An,Bình // 1,1,0 // Pizza,-1,0 // 2,0,1", "row_role", 3),
        ("An Bình Chi // 2 1 0 // 2 1 0 // 1 2 0 // 2 0 1 // 8 5 2", "row_role", 6),
        ("#,An,Bình // 1,1,0 // 2,1,0 // Total,102,100", "row_role", 4),
        ("#,An,Bình // 1,1,0 // 2,1,0 // Total,2,0 // ,0,1", "row_role", 5),
        ("#,An,Bình // 1,1,0 // 2,1,0 // Total,2,0 // Phạt,-3,0", "row_role", 5),
        ("An,Bình,Notes // 1,0, // 0,1,ghi nhầm // 1,0,", "row_role", 3),
        ("An,Bình,Kitty // 2,-1,-1 // -3,1,2", "column_role", 1),
        ("An,Bình,Chi // 1,2,3 // 2,1,3 // 3,1,2", "places_or_points", None),
        ("An Bình // +20k -20k // +10k -10k", "running_totals", None),
        ("An Bình Chi // 0 4 7 // 3 0 1 // 1 2 0", "best_total", None),
        ("#,An,Bình // 1,1,0 // 2,0,1 // 2,0,1", "reading", None),
        ("An,Bình,,Chi,Dũng // 3,2,,1,0 // 0,1,,2,3", "reading", None),
        ("An\tBình // 20k\t-20 // -10k\t10k // Total\t10k\t-10k", "reading", None),
        ("An,Bình,Chi // 5,-2,-3 // -3,6,-3 // 4,2,-6 // 1,-3,2", "running_totals", None),
        ("#,An,Bình // 1,1,0 // 2,1,0 // Subtotal,2,1 // 3,0,1 // Total,2,1", "reading", None),
        ("An Bình Chi // 2 1 0 // 2 (+2 chop) 1 0 // 0 1 2", "brackets", None),
    ],
)
def test_what_reads_two_ways_is_asked(text, code, line):
    report = referee.check(lines(text))
    question = report.questions[0]
    assert (question.code, question.line, report.findings) == (code, line, [])
    for each in question.answers:
        answered = referee.check(lines(text), answers=[each.id], confirm=True)
        assert (answered.questions, answered.verdict) == ([], each.verdict)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("An Bình // 1 0 // 0 1 // An +5 bonus", "An +5 bonus"),
        ("An,Bình,Chi // 2,1,0 // Dũng took over from Chi // 0,1,2", "Dũng took over from Chi"),
        ("red means minus // An,Bình // 1,1 // 12,12", "red means minus"),
        ("V1: An 1, Bình 0 // V2: An ăn hết // V3: An 1, Bình 0", "V2: An ăn hết"),
        ("An Bình Chi // 2 1 0 // 2 (+2 chop) 1 0 // 0 1 2", "+2 chop"),
    ],
)
def test_words_that_have_no_role_are_marked_and_leave_no_total_firm(text, words):
    report = referee.check(lines(text))
    assert ([each.text for each in report.reading.set_aside if each.doubtful], report.totals) == ([words], {})


def test_each_worksheet_with_scores_is_an_answer():
    book, packed = openpyxl.load_workbook(io.BytesIO(workbook([NAMES, *HANDS]))), io.BytesIO()
    for row in [NAMES, *HANDS[1:]]:
        (book["Week 2"] if "Week 2" in book else book.create_sheet("Week 2")).append(row)
    book.save(packed)
    (question,) = referee.check(packed.getvalue()).to_dict()["questions"]
    assert [each["label"] for each in question["answers"]] == ["The worksheet “Sheet”", "The worksheet “Week 2”"]
    assert referee.check(packed.getvalue(), answers=[question["answers"][1]["id"]]).totals["An"] == 2


def test_a_worksheet_whose_scores_cannot_be_read_is_not_passed_over_unseen():
    book, packed = openpyxl.load_workbook(io.BytesIO(workbook([NAMES, *HANDS]))), io.BytesIO()
    tonight = book.create_sheet("Tonight")
    for row in [NAMES, *HANDS, ["-1o", 2, 0]]:
        tonight.append(row)
    book.save(packed)
    assert [each.code for each in referee.check(packed.getvalue()).questions] == ["reading"]


def comment_on_a_cell(sheet):
    sheet["A3"].comment = openpyxl.comments.Comment("Misdeal, does not count", "An")


def add_a_worksheet_of_rules(sheet):
    sheet.parent.create_sheet("Rules").append(["Lowest wins"])


def name_it_for_a_rule(sheet):
    sheet.title = "Lowest wins"


@pytest.mark.parametrize("change", [comment_on_a_cell, add_a_worksheet_of_rules, name_it_for_a_rule])
def test_what_a_workbook_says_beside_its_scores_is_not_passed_over_unseen(change):
    assert referee.check(workbook([NAMES, *HANDS])).questions == []
    assert [each.code for each in referee.check(changed([NAMES, *HANDS], change)).questions] == ["reading"]


def test_a_rule_beside_the_headings_is_followed():
    assert referee.check(lines("Hand,An,Bình,Chi,,Lowest wins // 1,0,1,2 // 2,1,0,2 // 3,0,2,1")).winners == ["An"]


def test_a_choice_mends_its_line():
    text = ["Hand 1: An 1, Chi 0", "Hand 2: An 0, Chii 1", "Hand 3: An 1, Chi 0"]
    text[1] = problem("\n".join(text)).errors[0].choices[0].text
    assert scores("\n".join(text))[1] == [[1, 0], [0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("V1: An +2, others -1 // V2: Bình +2, Chi -1, An -1", [[2, -1, -1], [-1, 2, -1]]),
        (
            "Hand 1: An owes Bình 3, Chi owes Bình 2 // Hand 2: Bình owes An 1, Chi owes An 2",
            [[-3, 5, -2], [3, -1, -2]],
        ),
        ("20260214 // An Bình Chi // 2 1 0 // # An had 2♥ 2♦ // 0 2 1", HANDS[:2]),
        ("Round,An (4),Bình (3),Chi (2) // 3,2,0,1 // 2,0,2,1 // 1,2,1,0", HANDS),
        ("An,Bình,Chi // 1+1,1,0 // 0,~~1~~ 2,1 // 2?,0,1", HANDS),
    ],
)
def test_scores_that_must_be_worked_out(text, hands):
    assert scores(text) == (NAMES, hands)


def test_the_row_of_names_may_come_again_with_others():
    log = read("A B C // 2 1 0 //  // A B D // 0 1 2")
    assert [hand["scores"] for hand in log["hands"]] == [{"A": 2, "B": 1, "C": 0}, {"A": 0, "B": 1, "D": 2}]


def test_excels_line_about_its_separator_is_no_title():
    assert "title" not in read("sep=; // An;Bình;Chi // 2;1;0 // 0;2;1")


@pytest.mark.parametrize(
    "text",
    [
        "An: 3 4 5 // Bình: 6 7 8",
        "An: 3-4-5 // Bình: 6-7-8",
        "Round 1: An 33, Bình 55 // Round 2: Bình 456, An 789",
        "round,player,move // 1,An,5D // 1,Bình,8C // 1,Chi,9D",
        "Players: An, Bình // Hand 1: 1 0 // Hand 2: 0 1 // Hand 3 // Bình: 5 // An: K",
    ],
)
def test_cards_are_not_read_as_scores(text):
    assert read(text)["hands"][-1]["moves"]


def test_a_workbook_is_read_with_its_formulas():
    rows = [["Tết"], [], [None, "Ván", *NAMES], *([None, n, *row] for n, row in enumerate(HANDS, 1))]
    totals = [None, "Tổng", "=SUM(C4:C5)", "=SUM(D4:D6)", "=E4+E5+E6"]
    report = referee.check(workbook([*rows, totals]))
    assert scores(workbook(rows)) == (NAMES, HANDS)
    assert [each.message for each in report.findings] == [
        "An's scores add up to 4, not 2. See row 7 (Tổng), column C (An)."
    ]


def test_a_formula_s_saved_value_is_what_the_table_saw():
    data = workbook([["#", "An", "Bình"], [1, 1, 0], [2, 1, 0], ["Total", "=B2+B3+5", 0]])
    saved = repacked(data, "xl/worksheets/sheet1.xml", lambda xml: re.sub(rb"</f><v ?/?>(</v>)?", b"</f><v>7</v>", xml))
    assert [(each.player, each.claimed) for each in referee.check(saved).findings] == [("An", 7)]


def test_a_workbook_s_numbers_are_never_thousands_and_keep_their_currency():
    data = workbook([["An", "Bình"], [1.125, -1.125], [0.25, -0.25]], A2='"$"0.000')
    assert read(data)["stake"] == {"amount": "0.125", "unit": "$"}


def test_a_row_that_is_struck_through_in_a_workbook_does_not_count():
    book, packed = openpyxl.load_workbook(io.BytesIO(workbook([NAMES, [1, 2, 0], *HANDS]))), io.BytesIO()
    for cell in book.active[2]:
        cell.font = openpyxl.styles.Font(strike=True)
    book.save(packed)
    assert scores(packed.getvalue()) == (NAMES, HANDS)


def changed(rows, change):
    book, packed = openpyxl.load_workbook(io.BytesIO(workbook(rows))), io.BytesIO()
    change(book.active)
    book.save(packed)
    return packed.getvalue()


def hide_a_column(sheet):
    sheet.column_dimensions["B"].hidden = True


def hide_a_row(sheet):
    sheet.row_dimensions[3].hidden = True


@pytest.mark.parametrize(
    ("rows", "change", "hands"),
    [
        ([["An", "Em", "Bình", "Chi"], *([an, 9, *others] for an, *others in HANDS)], hide_a_column, HANDS),
        ([NAMES, *HANDS], hide_a_row, HANDS),
        ([["#", *NAMES], [1, 2, 1, 0], [2, 0, 2, 1], ["Total", *["=SUBTOTAL(109,B2:B3)"] * 3]], hide_a_row, HANDS[:1]),
        ([NAMES, [2, -1], [-1, 2, -1]], lambda sheet: sheet.merge_cells("B2:C2"), [[2, -1, -1], [-1, 2, -1]]),
    ],
)
def test_hidden_and_merged_cells_are_proposed_as_they_look(rows, change, hands):
    data = changed(rows, change)
    assert (scores(data), referee.check(data).questions[-1].code) == ((NAMES, hands), "reading")


def test_a_merged_title_and_empty_rows_ask_nothing():
    spaced = [row for hand in HANDS * 300 for row in (hand, [])]
    report = referee.check(changed([["Tết"], NAMES, *spaced], lambda sheet: sheet.merge_cells("A1:C1")))
    assert (report.questions, len(report.hands)) == ([], 900)


@pytest.mark.parametrize(
    ("last_row", "saved", "totals"),
    [
        ([3, None, '=IF(B4="","",1-B4)'], b'<c r="C4" t="str"><f>X</f><v></v></c>', None),
        (["Total", 2, "=SUM(C2:C3)"], b'<c r="C4"><f>SUM(C2:C3)</f><v>0</v></c>', {"An": 2, "Bình": -2}),
    ],
)
def test_an_empty_result_and_a_placeholder_are_no_score(last_row, saved, totals):
    data = workbook([["#", "An", "Bình"], [1, 3, -3], [2, -1, 1], last_row])
    data = repacked(data, "xl/worksheets/sheet1.xml", lambda xml: re.sub(rb'<c r="C4".*?</c>', saved, xml))
    log = read(data)
    assert ("placeholders" in [each.code for each in referee.check(data).reading.assumed]) == bool(totals)
    assert (len(log["hands"]), log.get("totals")) == (2, totals)


@pytest.mark.parametrize(
    ("number_format", "amount", "unit"),
    [
        ('0"k"', "5000", "đ"),
        ('#,##0,"k"', "5", None),
        ("[$USD] 0", "5.00", "$"),
        ("[$¥-411]#,##0", "5", "¥"),
        ('0".000"', "5000", "đ"),
        ('0" nghìn"', "5000", "đ"),
        ('0"¢"', "0.05", "$"),
    ],
)
def test_money_may_be_only_in_a_cells_format(number_format, amount, unit):
    log = read(workbook([["An", "Bình"], [20, -20], [-5, 5]], **dict.fromkeys(["A2", "B2", "A3", "B3"], number_format)))
    assert log.get("stake") == (unit and {"amount": amount, "unit": unit})


def test_a_stray_cell_far_away_and_other_worksheets_are_no_trouble():
    book, packed = openpyxl.load_workbook(io.BytesIO(workbook([NAMES, *HANDS]))), io.BytesIO()
    book.active["XFD3000"] = "x"
    book.create_sheet("Week 2").append([1, 2])
    book.save(packed)
    assert scores(packed.getvalue()) == (NAMES, HANDS)
    assert "Week 2" in referee.check(packed.getvalue()).to_dict()["reading"]["assumed"][-1]["message"]


def test_a_workbook_that_is_too_large_or_damaged_is_refused():
    data = workbook([NAMES, *HANDS])
    padded = repacked(data, "xl/styles.xml", lambda xml: xml + b" " * limits.WORKBOOK_BYTES)
    assert (len(padded) < 20_000, problem(padded).status) == (True, 413)
    assert problem(workbook([NAMES, *[[]] * limits.WORKSHEET_ROWS, *HANDS * 2])).status == 413
    entity = b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet>&b;</worksheet>'
    for damaged in (
        *(data[:end] for end in range(900, len(data) - 100, 400)),
        repacked(data, "xl/worksheets/sheet1.xml", lambda xml: entity),
    ):
        assert "damaged" in str(problem(damaged))


def test_other_spreadsheets_are_told_to_save_as_xlsx():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    xls = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0") + b"\x09\x08\x10\x00\x00\x06\x05\x00" + bytes(3000)
    assert all("Save it as xlsx" in str(problem(data)) for data in (packed.getvalue(), xls))


def test_a_sheet_past_its_limit_is_told_so():
    assert "at most 6500 lines" in str(problem("#,An,Bình\n" + "1,1,0\n" * limits.SHEET_LINES))


def test_a_sheet_of_more_than_a_thousand_hands_is_refused_and_never_cut():
    assert len(read("An,Bình\n" + "1,-1\n" * limits.HANDS)["hands"]) == limits.HANDS
    for more in (1, 2, 500):
        assert "1000" in str(problem("An,Bình\n" + "1,-1\n" * (limits.HANDS + more)))
        assert "1000" in str(problem(f"An: {'1 ' * (limits.HANDS + more)}\nBình: {'0 ' * (limits.HANDS + more)}"))


def test_an_upload_is_archived_as_it_came(archive):
    data = workbook([["#", *NAMES], *([n, *row] for n, row in enumerate(HANDS, 1)), ["Total", 4, 3, 3]])
    stored = archive.post("/v1/matches", data=data, content_type=XLSX)
    assert archive.get(f"{stored.location}/source").data == data
    explained = archive.get(f"{stored.location}?explain=true").json["report"]
    assert explained["findings"][0]["message"].endswith("See row 5 (Total), column D (Chi).")
    again = archive.post("/v1/matches", data={"file": (io.BytesIO(data), "scores.xlsx")})
    assert (again.json["duplicate"], archive.post(f"{stored.location}/audit").json["ok"]) == (True, True)
    assert archive.post("/v1/validations", data="An,Bình\n1,0\n0,1", content_type="text/csv").json["totals"]["An"] == 1


def test_no_sheet_of_the_corpus_is_ruled_on_wrongly_and_only_the_hard_ones_need_mending():
    assert falling_short(CORPUS) == []


@settings(max_examples=200)
@given(st.integers(0, 2**32).map(random.Random))
def test_what_was_read_gets_the_same_ruling_however_a_sheet_is_cut_and_spliced(rng):
    texts = [sheet["text"] for sheet in CORPUS if "text" in sheet]
    parts, others = (re.split(r"(\W)", text) for text in rng.sample(texts, 2))
    at, source = rng.randrange(len(parts)), rng.randrange(len(others))
    parts[at : at + rng.randrange(6)] = others[source : source + rng.randrange(8)]
    holds_up("".join(parts))


@pytest.mark.parametrize("below", ["", "Total,4,3,3"])
def test_the_empty_rows_that_a_spreadsheet_saves_change_nothing(below):
    assert scores("#,An,Bình,Chi\n1,2,1,0\n2,0,2,1\n3,2,0,1\n" + ",,,\r\n" * 10_000 + below) == (NAMES, HANDS)


@pytest.mark.parametrize("filler", ["\n" * 50_000, "x\n" * limits.LINES], ids=["empty", "filled"])
def test_too_many_lines_are_refused(filler):
    assert problem(f"An: 5\n{filler}Bình: 6").status == 413


def test_a_minus_may_follow_its_number_as_in_accounts():
    report = referee.check("Hand,An,Bình,Chi\n1,3,1-,2-\n2,4-,5,1-\nTotal,1-,4,3-", confirm=True)
    assert (report.totals, report.findings) == ({"An": -1, "Bình": 4, "Chi": -3}, [])


def test_hands_that_are_counted_in_words_start_from_one_so_that_the_totals_are_checked():
    text = "First game: An 2, Bình 1, Chi 0 // Second game: An 0, Bình 2, Chi 1 // Total: An 2, Bình 3, Chi 2"
    assert [(each.code, each.player) for each in referee.check(lines(text), confirm=True).findings] == [
        ("wrong_total", "Chi")
    ]


@pytest.mark.parametrize("legend", ["1 là nhất, 3 là bét", "1 = first, 3 = last"])
def test_a_legend_of_places_is_no_list_of_points(legend):
    text = f"ghi thứ hạng ({legend}) // An Bình Chi // 1 3 2 // 2 3 1"
    assert referee.check(lines(text), confirm=True).totals == {"An": 3, "Bình": 0, "Chi": 3}


def test_points_for_another_size_of_table_are_not_applied_in_silence():
    report = referee.check(lines("1st 5, 2nd 3, 3rd 1, last 0 // Game,1st,2nd // 1,An,Chi // 2,Chi,An"))
    assert [question.code for question in report.questions] == ["reading"]


def test_a_minus_with_no_space_before_it_is_still_a_minus():
    assert scores("An Bình Chi // 2 1-3 // -1 2 -1 // 3 -1 -2")[1][0] == [2, 1, -3]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "it was ivy tam and rex first hand ivy won four dollars the other two lost two each "
            "second hand tam plus two and a dollar from each of the others nobody added it up",
            ["ivy", "tam", "rex"],
        ),
        (
            "ghi hộ cô nhé có hải thu với mùi bàn đầu hải ăn bốn hai người kia mỗi người thua hai "
            "ván nhì thu cộng hai mỗi đứa mất một",
            ["hải", "thu", "mùi"],
        ),
    ],
)
def test_dictation_finds_a_player_who_is_named_only_at_the_start(text, names):
    assert scores(text) == (names, [[4, -2, -2], [-1, 2, -1]])
    assert referee.check(text).totals == {}


def test_the_totals_tell_that_a_note_calls_off_its_hand_and_that_is_shown():
    text = lines("#,An,Bình,Notes // 1,1,0, // 2,1,-1,the dog ate a card // 3,0,1, // Total,1,1,")
    assert [hand.get("cancelled", False) for hand in read(text)["hands"]] == [False, True, False]
    assert referee.check(text).questions


def test_points_that_look_like_places_are_not_taken_for_them():
    text = "1st 2, 2nd 1, last 0 // G1: An 2, Bình 1 // G2: Chi 2, An 1 // G3: Chi 2, Bình 1"
    assert referee.check(lines(text), confirm=True).totals == {"An": 3, "Bình": 2, "Chi": 4}


def test_a_hand_missing_from_the_numbering_is_shown_before_any_ruling():
    assert referee.check(lines("#,An,Bình // 1,1,0 // 2,0,1 // 4,0,1 // Total,2,2")).findings == []


def test_a_told_hand_that_cannot_be_is_marked_and_the_rest_are_proposed():
    text = "Game 1: An won, Chi second // Game 2: An won, or so he says, Chi won // Game 3: Chi won, An second"
    report = referee.check(lines(text))
    assert (len(report.proposed.hands), [each.line for each in report.reading.set_aside if each.doubtful]) == (2, [2])


@pytest.mark.parametrize("name", ["Lan", "Lân", "Vân", "Van", "Trân", "Hiệp"])
@pytest.mark.parametrize(
    "text",
    [
        "{0} 2 0 2 // Bình 1 2 0 // Chi 0 1 1",
        "G1: {0} 2, Bình 1, Chi 0 // G2: {0} 0, Bình 2, Chi 1 // G3: {0} 2, Bình 0, Chi 1 // Tổng: {0} 4, Chi 2",
    ],
)
def test_a_name_before_its_score_is_no_label_of_a_hand(name, text):
    assert scores(text.format(name)) == ([name, "Bình", "Chi"], HANDS)


def test_one_who_wins_every_hand_is_not_taken_for_the_sum_of_the_others():
    assert referee.check("An,Bình,Chi,Dũng\n" + "3,2,1,0\n" * 3 + "3,1,2,0").questions == []


def test_scores_that_were_not_counted_on_a_line_that_was_are_marked():
    report = referee.check(lines("G1: An 2 Bình 1 game 7 Chi 0 // G2: An 0 Bình 2 Chi 1"))
    assert (report.totals, [each.text for each in report.reading.set_aside if each.doubtful]) == (
        {},
        ["game 7", "0"],
    )


_TWO_HANDS = "Hand,An,Bình,Chi // 1,2,1,0 // 2,2,0,1"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Points // An,12 // Bình,6",
        "An: 3 2 5 // Bình: 4 7 9 // Chi: 5 10 8",
        "An\tBình\tQ // 4\t2\t3 // 3\t6\t5",
        "V1: Dũng 2, Lan 1, Chi 0 // V2: Dung 0, Lan 1, Chi 2",
        "V1: Khoa, Linh, Văn Nhất // V2: Linh, Khoa, Văn Nhất",
        "Tally: 2 1 = 3 // An: 1 2 = 3 // Bình: -1 -2 = -3 // Chi: -2 -1 = -3",
        "Ván,Sum,Khoa,Linh // 1,2,1,0 // 2,2,0,1 // 3,1,0,2",
        *(f"{line} // {_TWO_HANDS}" for line in ("1/2 dollar a point", "Bàn 5k", "An starts with 5")),
        *(f"{_TWO_HANDS} // {label},4,1,1" for label in ("1-2", "2025", "Games", "3")),
        *(f"{line} // {_TWO_HANDS}" for line in ("Cược 5000", "Mức cược 5 nghìn", "Stake,5000,VND")),
        "Hand,An,Bob,Chi,Winner // 1,0,1,2,An // 2,0,2,1,An // 3,1,0,2,Bob",
        "Rank,Player,G1,G2,Total // 1,An,0,0,0 // 2,Bob,1,2,3 // 3,Chi,2,1,3",
        "Ván,An,Bình,Chi,KT // 1,3,-1,-2,0 // 2,-1,3,-2,0",
        *(f"V1: An 3, Chi -3 // {hand} // V3: An 1, Chi -1" for hand in ("~V2: An 2, Chi -2~", "V2: An 2, Chi -2 ❌")),
        "Hand,An,Huy,Mai // ,12,10,8 // 1,2,1,0 // 2,0,2,1 // Total,14,13,9",
        "Hand,An,Lan,Mai,Cancelled // 1,2,1,0, // 2,0,2,1,x // 3,2,0,1,",
        "Hand,An ($),Huy ($),Mai ($) // 1,2,-1,-1 // 2,-1,2,-1",
        "Hand,An,Huy,Mai,Mins // 1,2,-1,-1,5 // 2,-1,2,-1,7",
        "Hand,An,Huy,Mai // 1,0,1,2 // 2,0,2,1 // Total,0,3,3 // Rank,1,2,2",
        "V1: An > Huy = Mai > Chi // V2: Huy > An > Mai > Chi",
        "5k 1đ // An Huy // 1 -1 // 2 -2 // Tổng 3 -3",
        ".25 cents a point // An Huy // 1 -1 // 2 -2 // Total 3 -3",
        "An Huy Mai // 2 1 0 // 2 0 1 // # hand 2 doesn't count // 0 1 2",
        "Round,An,Huy,Mai // 1,Out,-1,-2 // 2,-2,Out,-1 // 3,-1,-2,Out // Total,-3,-3,-3",
        "An-3 -2 -1 // Huy-2 -3 -4 // Mai-4 -1 -2",
        "An Huy Mai // 2 1 0 // 0 1 2 # x2 // Total 2 3 4",
        "An Huy Mai // 2 1 0 // 0 1 2 ❌ // 1 2 0",
        "Hạnh 1 Huy 0 Bàn 2 // Hạnh 0 Huy 1 Bàn 2",
        "Anh 2 -> 1 / 1 / 2 // Út -> 0 / 0 / 1 // Má -> 2 / 2 / 0",
        "An3 2 1 // Huy2 3 0 // Mai1 0 3 // Chi0 1 2",
        "Anh 2 2 1 -1 // Chị 3 1 2 -2 // Cậu 4 -1 -2 2 // Dì 5 -2 -1 1",
        "An 2 Huy 1 Mai 0 // An 0 Huy 1 Mai 2 // *An 1 Huy 0 Mai 2",
        *(f"{line} // {_TWO_HANDS}" for line in ("Rate: 0.25", "An chấp 5 điểm", "Drop worst hand", "Champion: Chi")),
        *(f"{_TWO_HANDS} // {line}" for line in ("3,12,8,6", "3,2,-2,0", "# Lan replaces Chi", "# stake now 10k")),
        "Hand,An,Lan,Beer fund // 1,2,-3,1 // 2,-2,1,1 // Total,0,-2,2",
        "Hand,An,Lan,Mai // 1,-,1,2 // 2,1,-,2 // Total,1,1,4",
        "An 1 -1 1 1 // Lan -1 1 -1 -1",
        "Hand (low wins),An,Bình,Chi // 1,0,1,2 // 2,1,0,2",
        "Hand,An,Bình,Chi // 1,0,1,2 // 2,1,0,2 // Total (lowest wins),1,1,4",
        "Ván,An,Bình,Chi // 1,1,0,-1 // 2,1,-1,0 // 3,0,1,-1 // Tổng,2,0,-2 // Chặt,-4,4,0 // Tổng cộng,-2,4,-2",
        "Ván,An,Bình,Chi,Dũng,Hệ số // 1,2,1,-1,-2,1 // 2,-1,2,1,-2,5 // 3,2,-2,-1,1,1",
        "Hand,An,Bình,Chi // 1,0,1,2 // 2,1,0,2 // 3,0,2,1 // Total,1,3,5 // Rank,1st,2nd,3rd",
        "Hand,An,Bình,Chi // 1,0,1,2 // 2,1,0,2 // 3,0,2,1 // Total,1,3,5 // Owes,$1,$3,$5",
        "An: 0 1 0 = 1 (winner) // Bình: 1 0 2 = 3 // Chi: 2 2 1 = 5",
        "G1: An 0, Bình 1 card, Chi 2 cards // G2: An 0, Bình 2 cards, Chi 1 card",
        "G1: An > Bình > Chi // G2: Chi > An > Bình // Chi > Bình > An",
        "Hand,An,Bình,Chi // Buy-in,20,50,20 // 1,1,0,-1 // 2,1,-1,0",
        "V1: An nhất, Bình nhì, Chi ba, Dũng bét // V2: An nhất, Dũng bét // V3: Chi nhất, Bình bét",
        "Players: An, Bình, Chi // Hand 1: 0 5 3 // Hand 2: 0 2 7 // Winner: An",
        "Players: An, Bình, Chi // Hand 1: 1 2 3 // Hand 2: 2 1 3",
    ],
)
def test_a_tidy_sheet_that_may_mean_something_else_is_not_ruled_on_unseen(text):
    report = referee.check(lines(text))
    assert (bool(report.questions), report.findings, report.stake) == (True, [], None)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (
            "Ván 1 // An +6 // Bình -2 // Chi -4 // Ván 2 // An: -3 // Bình: +9 // Chi: -6",
            {"An": 3, "Bình": 7, "Chi": -10},
        ),
        ("An\tBình\tQ // 4\t-2\t-2 // -3\t6\t-3", {"An": 1, "Bình": 4, "Q": -5}),
        ("V1: Hùng 1, Lan 0 // V2: Hưng 1, Lan 0 // V3: Hưng 1, Hùng 0", {"Hùng": 1, "Lan": 0, "Hưng": 2}),
        ("Mức cược: 5 // An,Bình,Chi // 15k,-5k,-10k // -5k,15k,-10k", {"An": 2, "Bình": 2, "Chi": -4}),
        ("Stake: 5000 // An,Huy,Mai // 2.00,-1.00,-1.00 // -1.00,2.00,-1.00", {"An": 1, "Huy": 1, "Mai": -2}),
        ("An: 5-3-4 = -2 // Lan: -5+3+4 = 2", {"An": -2, "Lan": 2}),
        ("An: 2 - 1 - 2 // Lan: -2 + 1 + 2", {"An": -1, "Lan": 1}),
        ("Mai owes Tom 3 // Tom owes Lan 4", {"Mai": -3, "Tom": -1, "Lan": 4}),
        ("1st - 5, 2nd - 2, last - 0 // G1: An > Huy > Lan // G2: Lan > Huy > An", {"An": 5, "Huy": 4, "Lan": 5}),
        ("Players: An, Lan // Mức cược: 1 điểm 5k // Hand 1: 10000 -10000", {"An": 2, "Lan": -2}),
        ("1) jo 5, my -2, tam -3 // 2) jo -4, my 7, tam -3", {"jo": 1, "my": 5, "tam": -6}),
        ("An Lan Mai // Round 1 - 3 -1 -2 // Round 2 - 2 +1 -3", {"An": 5, "Lan": 0, "Mai": -5}),
        ("An Lan Mai // Round 1 - 2 + 1 + 0 // Round 2 - 1 + 2 + 0", {"An": 3, "Lan": 3, "Mai": 0}),
        ("An: 2 // Lan: 1 // Huy: -3", {"An": 2, "Lan": 1, "Huy": -3}),
        ("Ván,An,Lan (lớn),Hiệp (em) // 1,2,1,0 // 2,0,2,1", {"An": 2, "Lan (lớn)": 3, "Hiệp (em)": 1}),
        ("25 cents a point // An,Huy,Mai // 2.00,-1.00,-1.00 // -1.00,2.00,-1.00", {"An": 4, "Huy": 4, "Mai": -8}),
        ("An +6, Bình -2, Chi -4", {"An": 6, "Bình": -2, "Chi": -4}),
        ("Name,H1,H2 // An,1,2 // Tong,2,1 // Duy,0,0", {"An": 3, "Tong": 3, "Duy": 0}),
        ("Hand,Linh,Ban,Duy" + " // ,2,-1,-1" * 3, {"Linh": 6, "Ban": -3, "Duy": -3}),
        ("V1: Hoà 1, Lan 0 // V2: Hòa 1, Lan 0", {"Hoà": 2, "Lan": 0}),
        ("V1: Khoa > Nhất > Linh // V2: Linh > Khoa > Nhất", {"Khoa": 3, "Nhất": 1, "Linh": 2}),
        ("Hand,An,Huy // 1,2E+00,-2.00E+00 // 2,1.2E+01,-12", {"An": 14, "Huy": -14}),
        ("Mike-1, 0, 1 // Sara-0, 1, 0", {"Mike": 2, "Sara": 1}),
        ("5k một điểm // An Huy Mai // 2 1 -3 // -1 2 -1 // Tổng 5k 15k -20k", {"An": 1, "Huy": 3, "Mai": -4}),
        ("5k một điểm // An Huy // 10 -10 // -5 5 // Tổng 5k -5k", {"An": 1, "Huy": -1}),
        ("game,round,player,points // 1,1,An,3 // 1,1,Huy,-3 // 2,1,An,-2 // 2,1,Huy,2", {"An": 1, "Huy": -1}),
        (
            "date,round,player,points // 2026-12-01,1,An,3 // 2026-12-01,1,Huy,-3 // 2026-12-08,1,An,-2 // "
            "2026-12-08,1,Huy,2",
            {"An": 1, "Huy": -1},
        ),
        ("Jo & Al: 2 2 1 // Khoa: 1 0 2 // Linh: 0 1 0", {"Jo & Al": 5, "Khoa": 3, "Linh": 1}),
    ],
)
def test_signs_and_names_are_read_as_they_are_written(text, totals):
    assert referee.check(lines(text), confirm=True).totals == totals


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("0 5k 10k // 0 10k 5k // Tổng thua 0 15k 15k", ["An"]),
        ("0 1 2 // 0 2 1 // Total owed 0 3 3", ["An"]),
        ("0 1 2 // 0 2 1 // Total cards left 0 3 3", ["An"]),
        ("0 5k 10k // 0 10k 5k // Tổng 0 15k 15k", ["Huy", "Mai"]),
    ],
)
def test_totals_that_may_be_losses_bring_the_question_of_who_wins(text, winner):
    report = referee.check(lines(f"An Huy Mai // {text}"))
    assert ([each.code for each in report.questions], report.proposed.winners) == (["best_total"], winner)


def test_entries_whose_hands_have_times_and_no_numbers_are_ruled_on_at_once():
    entries = "round,player,points // 20:10,An,1 // 20:10,Huy,0 // 20:25,An,0 // 20:25,Huy,1"
    assert referee.check(lines(f"Not cumulative // {entries}")).questions == []


@pytest.mark.parametrize("line", ["2k/1đ", "1đ = 2k", "Điểm x 2k", "Point value: 2k", "5 điểm 10k"])
def test_ways_to_give_a_stake(line):
    assert referee.check(lines(f"{line} // {_TWO_HANDS}")).stake == {"amount": "2000", "unit": "đ"}


@pytest.mark.parametrize(
    "title",
    ["Thứ 5 là 10k", "Table 4 points 10k", "First to 50 points $20", "To 100 points $20", "Đánh tới 100 điểm ăn 50k"],
)
def test_a_day_or_a_target_does_not_divide_a_stake(title):
    report = referee.check(lines(f"{title} // {_TWO_HANDS}"))
    assert (report.questions[-1].code, report.proposed.stake) == ("reading", None)


@pytest.mark.parametrize(
    ("head", "first", "second"),
    [
        ("Stake: 5k", (15000, -5000, -10000), (-5000, 10000, -5000)),
        ("Stake: 5k // Passes: recorded", (15000, -5000, -10000), (-5000, 10000, -5000)),
        ("", (1, 2, 3), (1, 3, 2)),
    ],
)
def test_lines_of_scores_that_may_be_money_or_places_are_proposed_as_written(head, first, second):
    rows = [dict(zip(NAMES, row, strict=True)) for row in (first, second)]
    hands = [
        f"Hand {at} // Scores: An {row['An']}, Bình {row['Bình']}, Chi {row['Chi']}" for at, row in enumerate(rows, 1)
    ]
    text = " // ".join(["Players: An, Bình, Chi", head, *hands])
    report = referee.check(lines(text))
    assert (report.questions[-1].code, report.payments, report.proposed.findings) == ("reading", None, [])
    assert [hand["scores"] for hand in read(text)["hands"]] == rows


@pytest.mark.parametrize(
    "title", ["Tết 2026", "Mùng 3 Tết", "Week 6, table 2", "Lớp 12A3", "Sat 14/2 7pm", "Nan's 80th", "13s night #4"]
)
def test_a_title_may_have_the_numbers_of_an_occasion(title):
    assert referee.check(lines(f"{title} // {_TWO_HANDS}")).totals["An"] == 4


def test_a_row_of_zeros_among_places_is_no_hand_and_accuses_nobody():
    report = referee.check(lines(f"{_TWO_HANDS} // 3,0,0,0 // Total,4,1,1"))
    assert (report.findings, report.questions, len(report.hands)) == ([], [], 2)


def test_where_the_lowest_wins_the_places_themselves_are_added_up():
    report = referee.check(lines("Lowest wins // #,An,Lan,Mai // 1,1st,2nd,3rd // 2,1st,3rd,2nd // Total,2,5,5"))
    assert (report.findings, report.winners) == ([], ["An"])


@pytest.mark.parametrize(("heading", "winner"), [("{} owes", "Chi"), ("{} thua", "Chi"), ("Điểm {}", "An")])
def test_a_word_in_every_heading_is_no_part_of_a_name(heading, winner):
    report = referee.check(",".join(map(heading.format, NAMES)) + "\n2,1,0\n0,2,1\n2,0,1", confirm=True)
    assert (report.players, report.winners) == (NAMES, [winner])


@pytest.mark.parametrize(
    "text",
    [
        "h1: Bình -2, Chi -2 // h2: An -1, Chi -1 // h3: An -3, Bình -3",
        "g1 An $4 // g2 Bình $2 // g3 Chi $6 // Total: An 0, Bình -$3, Chi +$3",
        "V1: An ăn 4, Bình thua 2, Chi 2 // V2: Bình ăn mỗi nhà 1 // V3: nó ăn 6, An thua 3, Bình thua 3",
    ],
)
def test_those_whom_a_hand_leaves_out_balance_it_and_that_is_shown(text):
    assert [dict(sorted(hand["scores"].items())) for hand in read(text)["hands"]] == [
        dict(zip(NAMES, hand, strict=True)) for hand in ([4, -2, -2], [-1, 2, -1], [-3, -3, 6])
    ]
    report = referee.check(lines(text))
    assert ("balanced" in assumed(text), report.totals) == (True, {})
    assert all(cell for row in report.reading.grid["rows"] for cell in row["cells"])


def test_a_column_headed_as_a_total_is_asked_about_unless_it_holds_each_hands_sum():
    question = referee.check("An,Lan,Tong\n5,1,0\n0,1,7\n1,0,2").questions[0]
    assert (question.code, question.data["column"]) == ("column_role", "Tong")
    summed = referee.check("An,Lan,Mai,Tong\n2,1,0,3\n0,1,2,3\n1,0,2,3")
    assert (summed.players, summed.questions) == (["An", "Lan", "Mai"], [])


def test_a_second_total_that_counts_something_else_does_not_replace_one_that_adds_up():
    report = referee.check(lines("Hand,An,Huy,Mai // 1,2,-1,-1 // 2,-1,2,-1 // Total,1,1,-2 // Total wins,1,1,0"))
    assert (report.verdict, report.totals["Mai"]) == ("valid", -2)


@pytest.mark.parametrize("mark", ",;\t")
def test_a_keyword_may_have_a_cell_to_itself(mark):
    report = referee.check(lines(f"Stake,$0.25,, // Winner,Chi // {_TWO_HANDS}").replace(",", mark), confirm=True)
    assert (report.stake["amount"], [each.code for each in report.findings]) == ("0.25", ["wrong_winner"])


@pytest.mark.parametrize(
    "text",
    [
        f"5k một điểm, từ ván 2 lên 10k // {_TWO_HANDS}",
        f"5k a point, winner takes all // {_TWO_HANDS}",
        "Hand,An,Lan,Mai // 1,$1,-50,-50 // 2,-50,$1,-50",
        "An: 100,200,100 // Lan: 200,100,300",
        "Stake,$1 // Hand,An,Bình,Chi,Dũng,Multiplier // 1,2,1,-1,-2,1 // 2,-1,2,1,-2,5 // 3,2,-2,-1,1,1",
        "Players: An, Bình // Stake: 5k // Hand 1: 10000 -10000 // Hand 2: 5000 -5000 // Totals: 15000 -15000",
        "nhất 10k bét -10k // V1: An > Chi // nhất 20k bét -20k // V2: Chi > An",
    ],
)
def test_nobody_is_told_to_pay_by_a_stake_that_may_be_misread(text):
    report = referee.check(lines(text))
    assert (report.questions[-1].code, report.payments) == ("reading", None)


@pytest.mark.parametrize("above", ["25 cents a point // Amounts in dollars", "Đơn vị: 1.000đ // Mức cược: 5k"])
def test_cells_that_may_be_money_are_not_multiplied_by_the_stake_unseen(above):
    assert [each.code for each in referee.check(lines(f"{above} // {_TWO_HANDS}")).questions] == ["reading"]


def test_whole_numbers_with_cents_beside_a_stake_in_cents_are_only_proposed_as_money():
    report = referee.check(lines("25 cents a point // Hand,An,Huy // 1,2.00,-2.00 // 2,-1.00,1.00 // Total,1.00,-1.00"))
    assert ([each.code for each in report.questions], report.proposed.totals["An"]) == (["reading"], 4)


@pytest.mark.parametrize(
    ("line", "stake", "rules"),
    [("Stake: 0", None, "standard"), ("Rules: mien nam", None, "mien-nam"), ("Rules: casual", None, "casual")],
)
def test_a_line_above_a_sheet_may_give_its_rules_or_say_that_there_is_no_stake(line, stake, rules):
    report = referee.check(lines(f"{line} // {_TWO_HANDS}"))
    assert (report.questions, report.stake, report.ruleset_name) == ([], stake, rules)


def test_players_may_be_known_by_their_numbers():
    assert scores("Player 1: 3 0 2 = 5 // Player 2: 2 3 3 = 8") == (["Player 1", "Player 2"], [[3, 2], [0, 3], [2, 3]])
