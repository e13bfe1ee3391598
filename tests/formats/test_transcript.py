import unicodedata

import pytest

import referee
from referee.formats.json_writer import write_log
from referee.interpret import read_log
from tests.support import FOUR, SAMPLES, problem

TABLE = f"Players: {FOUR}\n"


def read(text):
    return write_log(read_log(text))


def moves(text):
    return [
        " ".join([m.get("player", "all"), *m.get("cards", ()), *(k for k in m if k not in ("player", "cards"))])
        for m in read(text)["hands"][0]["moves"]
    ]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("12. An - 7S,7D", ["An 7S 7D"]),
        ("- An: 7♠!", ["An 7S"]),
        ("1) an plays 7♠ # I think", ["An 7S"]),
        ("An 7 8 9; Bình bỏ qua / Chi skips.", ["An 7 8 9", "Bình pass", "Chi pass"]),
        ("An đánh heo cơ\nBình chặt tứ quý 6", ["An 2H", "Bình 6 6 6 6"]),
        ("An: 5; Bình đè 6; Chi chặn 7; Dũng bombs with 8888", ["An 5", "Bình 6", "Chi 7", "Dũng 8 8 8 8"]),
        ("An: 5\ncả làng bỏ\nEveryone passes", ["An 5", "all all_pass", "all all_pass"]),
        ("An: 2♥ out\nBình: 5 (hết bài)\nChi: 6, về", ["An 2H out", "Bình 5 out", "Chi 6 out"]),
        ("An đi heo; Bình: qua; mọi người bỏ", ["An 2", "Bình pass", "all all_pass"]),
        ("An: 5\n-----\nBình: 6", ["An 5", "Bình 6"]),
        ("An: 2♥\nAn out\nChi leaves\nDũng nghỉ", ["An 2H out", "Chi leave", "Dũng leave"]),
        ('“An”: 5\n"Bình" 6', ["An 5", "Bình 6"]),
    ],
)
def test_moves(lines, expected):
    assert moves(TABLE + lines) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thắng: 5\nDiễm: 6", ["Thắng 5", "Diễm 6"]),
        ("Players: Công, Vân\nCông: 5\nVân 6\nCong: bỏ", ["Công 5", "Vân 6", "Công pass"]),
        ("Cô Ba đánh đôi 5\nAnh Danh: đôi 6\nCô Ba bỏ", ["Cô Ba 5 5", "Anh Danh 6 6", "Cô Ba pass"]),
        ("Players: Ba, Nam\nBa ba bích\nNam năm cơ", ["Ba 3S", "Nam 5H"]),
        ("Players: An, An Khang\nAn Khang 5\nAn 6", ["An Khang 5", "An 6"]),
        ("Players: Player 1, Player 2\nPlayer 1 5\nPlayer 2: 6", ["Player 1 5", "Player 2 6"]),
        ("Binh: 5\nAn: 6\nBình: 7", ["Bình 5", "An 6", "Bình 7"]),
        ("Mom 7 8 9\nDad pass\nMom 4", ["Mom 7 8 9", "Dad pass", "Mom 4"]),
        ("Players: Mai-Anh, O’Neil\nMai-Anh - 5\nO'Neil: 6", ["Mai-Anh 5", "O’Neil 6"]),
        ("Players: A, B\nA: A\nB 2", ["A A", "B 2"]),
        ("Players: 🐷, 小明\n🐷: 5\n小明 6", ["🐷 5", "小明 6"]),
        ("Players: 1, 2\n1: 5\n2: 6", ["1 5", "2 6"]),
        ("Joker đánh 5\nDr. Le: ten\nMai-Anh chặn J\nYou played Q", ["Joker 5", "Dr. Le 10", "Mai-Anh J", "You Q"]),
        (
            "Bot 1 plays 5\nNguyễn Văn A: 6\ncarol - 7\nChú Tư - ten",
            ["Bot 1 5", "Nguyễn Văn A 6", "carol 7", "Chú Tư 10"],
        ),
        ("Chú Tư đánh 5\nTú bỏ", ["Chú Tư 5", "Tú pass"]),
        ("Players: me, I\nme: 5\nI: 6", ["me 5", "I 6"]),
        ("Nam chặn át cơ\nLan: 2C", ["Nam AH", "Lan 2C"]),
    ],
)
def test_names(text, expected):
    assert moves(text) == expected


CHOP = [[{"player": "An", "cards": ["2H"]}, {"player": "Bình", "cards": list("334455")}]]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Ván 1: 2 0 1 –3", {"scores": {"An": 2, "Bình": 0, "Chi": 1, "Dũng": -3}}),
        ("Game 1: An +2, Chi: -1", {"scores": {"An": 2, "Chi": -1}}),
        ("Điểm: An 2 Bình 1", {"scores": {"An": 2, "Bình": 1}}),
        ("Ván 1: Chi nhất, An nhì, Bình bét", {"places": ["Chi", "An", "Dũng", "Bình"]}),
        ("Hand 1: Chi first", {"places": ["Chi"]}),
        ("Thứ hạng: nhất Chi, nhì An, ba Dũng", {"places": ["Chi", "An", "Dũng", "Bình"]}),
        ("Places: 1. Chi, 2. An", {"places": ["Chi", "An"]}),
        ("Places: Chi, An and Bình.", {"places": ["Chi", "An", "Bình"]}),
        ("Chặt: An 2♥ > Bình 334455", {"chops": CHOP}),
        ("Chop: An heo cơ → Bình 3 đôi thông 3-5", {"chops": CHOP}),
        ("Chop: none", {"chops": []}),
        ("Thối: Bình heo đen, tứ quý 9, Chi 2♥", {"left": {"Bình": ["9", "9", "9", "9", "2black"], "Chi": ["2H"]}}),
        ("Cóng: Bình, Chi", {"frozen": ["Bình", "Chi"]}),
        ("Cong: Binh", {"frozen": ["Bình"]}),
        ("Cong: An +2 thưởng", {"adjustments": [{"to": "An", "points": 2, "note": "thưởng"}]}),
        (
            "Adjust: An -2, Chi pays An 1",
            {"adjustments": [{"from": "An", "points": 2}, {"from": "Chi", "to": "An", "points": 1}]},
        ),
        ("Còn: Bình 5 lá, Chi 3 lá", {"cards_left": {"Bình": 5, "Chi": 3}}),
        ("Tới trắng: Chi", {"instant_win": "Chi"}),
        ("Ván 1\nHuỷ", {"cancelled": True}),
        ("Bài An: 3♠ 4♦", {"deal": {"An": ["3S", "4D"]}}),
    ],
)
def test_results(lines, expected):
    assert read(TABLE + lines)["hands"] == [expected]


@pytest.mark.parametrize(
    ("text", "key", "expected"),
    [
        ("An: 5\nBình: 6", "ruleset", {"extends": "standard", "target": None}),
        ("An: 5\nBình: 6", "seating", "unknown"),
        ("An: 5\nBình: 6", "passes", "omitted"),
        ("An: 5\nBình: 6", "start", {"mid_hand": True}),
        (TABLE + "Hand 1\nAn: 5", "start", None),
        (TABLE + "Hand 4\nAn: 5", "start", {}),
        (TABLE + "Places: An", "start", None),
        (
            TABLE + "Đi trước: An\nBefore: An 3, Bình 1\nAn: 5",
            "start",
            {"leader": "An", "totals": {"An": 3, "Bình": 1}},
        ),
        (TABLE + "Start: {“mid_hand”: true, “out”: [“Chi”]}\nAn: 5", "start", {"mid_hand": True, "out": ["Chi"]}),
        (TABLE + "Luật: Miền Nam.", "ruleset", "mien-nam"),
        (TABLE + "Rules: Mien–bac, Pass = Turn", "ruleset", {"extends": "mien-bac", "pass": "turn"}),
        (
            TABLE + "Rules: instant_wins=[dragon, six_pairs], target=null",
            "ruleset",
            {"instant_wins": ["dragon", "six_pairs"], "target": None},
        ),
        (TABLE + 'Rules: bombs={"quad": ["two"]}', "ruleset", {"bombs": {"quad": ["two"]}, "target": None}),
        (TABLE + "Bỏ lượt: ghi đủ", "passes", None),
        (TABLE + "Ngày: 2026–12–18", "played_at", "2026-12-18"),
        (TABLE + "Giải: Tết 2027", "event", "Tết 2027"),
        ("Hand 1: An first, Bình second, Chi last\nTổng: An 2\nThắng: An", "winners", ["An"]),
        ("An 3\nBình 5\nChi pass\nAn 9♠\nBình pass", "players", ["An", "Bình", "Chi"]),
        ("Places: An, Bình\nScores: An 1, Bình 0, Chi 0", "players", ["An", "Bình", "Chi"]),
    ],
)
def test_the_match(text, key, expected):
    assert read(text).get(key) == expected


@pytest.mark.parametrize(
    "title",
    [
        "Friday at Chi's",
        "Game night?",
        "Table 3",
        "Tiến lên: tối 25/12",
        "An và Bình đi chơi",
        "Ngày Tết, 20h",
        "18/12/2026",
        "Bài tối thứ 7: nhà Chi",
        "First to 10",
        "Poker night",
        "Sunday 3 May",
        "Match 3 - semi final",
        "Round 2 of the cup",
    ],
)
def test_titles(title):
    assert read(f"{title}\n\n{TABLE}An: 5")["title"] == title
    assert moves(f"{title}\nLan: 5\nMai: 6") == ["Lan 5", "Mai 6"]


@pytest.mark.parametrize(
    ("text", "line", "column", "says"),
    [
        (TABLE + "Binhh: 6", 2, 1, "Binhh is not at this table. Did you mean Bình?"),
        (TABLE + "An: 5; Bình: 6 1♦", 2, 16, "“1♦” is not a card"),
        (TABLE + "An: ba 9", 2, 5, "9 9 9"),
        (TABLE + "An: 2\nBình chặt heo", 3, 11, "what was chopped"),
        (TABLE + "An: J Khai", 2, 7, "“Khai” is not"),
        ("Chii: pas\n" + TABLE, 1, 1, "Did you mean Chi?"),
        ("Rulez: casual\n" + TABLE, 1, 1, "Did you mean “Rules:”?"),
        (TABLE + "Hnad 2", 2, 1, "Did you mean “Hand 2”?"),
        ("The 9♦ argument\n" + TABLE, 1, 1, "not understood as a move"),
        ("An: 11\nAn: 5\nBình: 6", 1, 5, "not a card"),
        ("Chi: 11\nAn: 5\nBình: 6", 1, 6, "not a card"),
        ("A: 3\nB: 4\nC: 5\nD: 6\nE: 7", 5, 1, "fifth player"),
        ("House rules: casual\nAn: 5\nBình: 6", 1, 1, "Did you mean “Rules:”?"),
        ("pass=turn\n" + TABLE, 1, 1, "Did you mean “Rules:”?"),
        (TABLE + "Chi: kng\nAn: 5\nBình: 6", 2, 6, "not a card"),
        (TABLE + "Places: " + "An, " * 200, 2, 9, "more than 100"),
        ('Here it is:\n{"players": []}', 1, 1, "not valid JSON"),
        (TABLE + "Hand 1: An" + " " * 100_000 + "x", 2, 1, "at most 50000 characters"),
        ("An: 5", 1, 1, "Fewer than two"),
        ("", 1, 1, "No moves"),
        (TABLE + "Rules: casual\nRules: standard", 3, 1, "already given on line 2"),
        (TABLE + "Rules: standard, pass=trun", 2, 1, "Did you mean turn?"),
        (TABLE + "Rules: standrd", 2, 1, "Did you mean standard?"),
        (TABLE + "Date: 12/11/2026", 2, 1, "ISO"),
        (TABLE + "Hand 1\nHand 3", 3, 1, "Hand 2 is missing"),
        (TABLE + "Hand 1: 2 0 1", 2, 9, "3 numbers for 4"),
        (TABLE + "Hand 1: An first, Chi last", 2, 9, "without holes"),
        (TABLE + "Scores: An - 2", 2, 12, "minus sign"),
        (TABLE + "Scores: An 1.5", 2, 12, "whole number"),
        (TABLE + "Hand 1: 3 2 1 0\nTotals: 3 2 1 0\nHand 2\nLeft: none", 4, 1, "ends the match"),
        (TABLE + "An: 5\nPlaces: An\nBình: 3", 4, 1, "follows the hand's result"),
        (TABLE + "An: 5\nLeader: An", 3, 1, "above the first move"),
        (TABLE + "Chi out", 2, 1, "after the last cards"),
        ("Players: An, Vân\nVan 3", 2, 1, "heading or a move"),
        ("Players: An, Huy\nHuy", 2, 1, "Huỷ"),
        ("Players: An, An 5\nAn 5 5", 2, 1, "by An 5 or by An"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_line_that_cannot_be_read(text, line, column, says):
    cause = problem(text).errors[0]
    assert (cause.line, cause.column) == (line, column)
    assert says in cause.message


def test_all_unreadable_lines_come_at_once():
    assert [cause.line for cause in problem(TABLE + "An: y\nAn: 5\nZed: 5\nRules: pas=1\nChi: 1").errors] == [
        2,
        4,
        5,
        6,
    ]


def test_a_title_that_looks_like_another_player_casts_no_doubt():
    report = referee.check("Players: chị Sáu, Chỉ\nchị Sáu: 8\nChỉ: 7")
    assert (report.verdict, list(report.questions)) == ("invalid", [])


def test_findings_carry_their_lines():
    report = referee.check(
        TABLE + "Before: 0 0 0 0\nAn: 5\n\nBình: 4\nPlaces: An, Bình, Chi, Dũng\nScores: An 9\nTotals: Chi 7"
    )
    assert [(f.code, f.line) for f in report.findings] == [("too_low", 5), ("wrong_score", 7), ("wrong_total", 8)]


SAVED = {
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "emoji": lambda text: text.translate({ord(suit): suit + "\ufe0f" for suit in "♠♣♦♥"}),
    "non-breaking": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace(": ", ":\t"),
    "long dashes": lambda text: text.replace("-", "–"),
    "full stops": lambda text: "\n".join(line and line + "." for line in text.split("\n")),
    "indented": lambda text: "\n".join(f"  {line} " for line in text.split("\n")),
}


@pytest.mark.parametrize("name", [path.name for path in sorted(SAMPLES.glob("*.txt"))])
@pytest.mark.parametrize("way", SAVED)
def test_files_as_they_are_really_saved(name, way):
    text = (SAMPLES / name).read_text("utf-8")
    assert len(referee.check(SAVED[way](text)).questions) == len(referee.check(text).questions)
    saved, clean = (referee.check(each, confirm=True).to_dict() for each in (SAVED[way](text), text))
    # The reading quotes the title and the talk just as they were typed.
    assert saved.pop("reading")["assumed"] == clean.pop("reading")["assumed"]
    assert saved == clean
    assert read(SAVED[way](text))["hands"] == read(text)["hands"]
