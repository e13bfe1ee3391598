"""Notes as people write them: each meaning with its spellings, and what must be marked rather than passed over."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.game.cards import BY_CODE
from tests.labelled import CORPUS, falling_short, notes_in
from tests.support import conforms, holds_up, problem

NOTES = notes_in(CORPUS)


def lines(text):
    return text.replace(" // ", "\n")


def moves(text):
    transcript = referee.check(lines(text)).reading.transcript
    return "; ".join(
        line.replace('"', "")
        for line in transcript.splitlines()
        if re.match(r"(?!Players|Passes|Seating|Rules|Title).*:|all", line)
    )


def assumed(text):
    return [each.code for each in referee.check(lines(text)).reading.assumed]


def doubted(text):
    """The words that a proposal marks as not understood."""
    report = referee.check(lines(text))
    assert ([question.code for question in report.questions][:1], report.findings) == (["reading"], [])
    return [each.text for each in report.reading.set_aside if each.doubtful]


def codes(text):
    return [finding.code for finding in referee.check(lines(text), confirm=True).findings]


SPELLINGS = {
    "An: 5; Bình: pass; Chi: K": [
        "An played a 5, Bình passed and then Chi dropped a king.",
        "An 5 -> Bình P -> Chi K",
        "• An led the five // • Bình x // • Chi: king",
        "Round 1: An 5, Bình skips, Chi K",
        "An ra 5, Bình thôi, Chi xuống già",
        "Vòng một An đi con 5 rồi Bình qua, Chi bắt K",
        "Hi ref! An played a 5. Bình passed. Chi played a king. Is that ok? Thanks",
        "An: 5 // Bình: pass // Chi: Q // typo, Chi played K",
        "An played a 5, Bình passed, Chi played a queen, sorry no, it was the king",
        "Question: An played 5, Bình passed, Chi played K",
        "Is this legal: An 5, Bình pass, Chi K",
        "Cho em hỏi: An đánh 5, Bình bỏ, Chi đánh K",
        "An: 5 // Bình: trời ơi, bỏ // Chi: K",
        "An had a 5 down, Bình passed, Chi topped it with a king",
        "An: 5 // Bình: pass // Chi: A // EDIT: Chi's card was the king, not the ace",
        "[3/2/25, 9:41:07 PM] An: I played 5 // [3/2/25, 9:41:15 PM] Bình: pass // [3/2/25, 9:41:30 PM] Chi: K",
        "3/8/25, 20:15 - An: 5 // 3/8/25, 20:15 - Bình: bỏ // 3/8/25, 20:16 - Chi: t đánh K // 3/8/25, 20:16 - An: ủa",
        "An — Today at 11:02 PM // 5 // Bình — Today at 11:02 PM // pass // Chi — Today at 11:03 PM // K",
        "An // con 5 // Bình // bỏ // Chi // con K",
        "An sent // 5 // Bình sent // pass // Chi sent // K",
        "[3.2.25, 9.41 p. m.] An: 5 // [3.2.25, 9.42 p. m.] Bình: pass // [3.2.25, 9.43 p. m.] Chi: ~Q~ K",
        "An // con 5 // /-strong // /-heart // :> // :o // :-(( // :-h // Bình // bỏ // Chi // con K",
        "An sent // 5 // Bình sent // pass // Chi replied to An // 5 // K",
        "An [TLMN], — 11:02 PM // 5 // Bình [TLMN], — 11:02 PM // pass // Chi — 11:03 PM // K",
        "An, [3/2/25 9:41 PM] // 5 // Bình, [3/2/25 9:42 PM] // pass // Chi, [3/2/25 9:43 PM] // K",
        "<An> 5 // <Bình> pass // <Chi> K",
        "A five from An, pass from Bình, the king from Chi",
        "An\tBình\tChi // 5\tpass\tK",
        "| An | Bình | Chi | // |---|---|---| // | 5 | - | K |",
        "turn,player,cards // 1,An,5 // 2,Bình,pass // 3,Chi,K",
        "Mùng hai Tết, 3 đứa chơi. An ra con 5, Bình không có heo nên bỏ, Chi chặn lại con K",
        "Grandma is 84. An played a 5, Bình passed and Chi played a king. She's six.",
        "Yesterday Chi played a 9 and we laughed. Today An played a 5, Bình passed, Chi played a king.",
        "An: 5 // Bình: pass // Chi: Q // Chi: *K",
    ],
    "An: 6 6 6; Bình: Q Q Q; Chi: J J J J": [
        "An played trip 6s, Bình three queens, Chi four jacks",
        "An sám 6, Bình ba con đầm, Chi tứ quý bồi",
        "An 666 / Bình QQQ / Chi JJJJ",
    ],
    "An: 9♠; Bình: 9♣; Chi: 9♦; An: 9♥": [
        "An 9b, Bình 9t, Chi 9r, An 9c",
        "An 9s, Bình 9c, Chi 9d, An 9h",
        "An đánh 9 bích, Bình 9 chuồn, Chi 9 rô, An 9 cơ",
        "An played the 9 of spades, Bình the 9 of clubs, Chi with the nine of diamonds, An the 9 of hearts",
    ],
    "An: 3; Bình: 6": ["An: 3 (ba) // Bình: 6", "An: 3 // Bình: 6 (ba)", "An: 3? // Bình: 6 ?"],
    "t: 5; Lan: 7; t: K": ["t đánh 5, Lan đánh 7, tui đè K"],
    "Bác Thành: 10; cô Liên: pass; Bác Thành: 4 4": ["Bác Thành đánh con 10, cô Liên thôi. Bác đánh tiếp đôi 4."],
    "Lan: 5; Huy: 7; Cho: 9": ["Lan 5 > Huy 7 > Cho 9"],
    "Mão: J; Hoá: A; Tí: pass; all pass": ["Mão đánh J, Hoá đánh A, Tí bỏ, hai ông kia bỏ"],
    "Lan: 5; Tom: pass; Amy: pass": ["Lan played a 5, Tom passed and so did Amy", "+ Lan: 5 // + Tom: x // + Amy: x"],
    "Minh: 5; Minh Anh: 7": ["Minh đánh 5, Minh Anh đánh 7"],
    "Thu: 5 5; Nguyen: 9 9": ["Thu danh doi 5, Nguyen doi 9. dung chua?"],
    "Vinh: A♥; Tram: 6 6 6 6": ["Vinh danh xi co, Tram chat tu quy 6. tu quy chat xi dc ha mn"],
    "Polly: 5 5; Reid: J J out": ["Polly played 5 5, Reid played J J and that was him out"],
    "I: 9; J.R. (2): 8": ['I led a 9, "J.R. (2)" played an 8'],
    "Mẹ: 5; I: 9; Lan: K": ["Mẹ played a 5, I played a 9 and Lan beat my 9 with a K"],
    "I: 5; Hannah: 9": ["Hannah beat my 5 with a 9"],
    "I: 6 6; Hannah: 9 9": ["Hannah beat my pair of 6s with a pair of 9s"],
    "Gary: 9; Hien: A; Gary: 2♣ out": ["Gary: 9 // Hien: A // Gary: 2♣ // Gary went out on the 2. Fair win?"],
    "I: 5 5; Hannah: 9 9": ["Hannah's pair of 9s went on my pair of 5s"],
    "father-in-law: 7; Mai: J": ["my father-in-law led a 7 and got beaten by Mai's jack"],
    "Lan: 5; Tom: 8; Lan: K": ["Lan led a 5, Tom played an 8, and she came back with a king"],
    "thằng Tùng: 7 7; con: 9 9": ["thằng Tùng ra đôi 7 xong con đè đôi 9 dc ko"],
    "An: K♠ K♥; Tom: K♣ K♦": ["An played K♠ K♥ and Tom put down the other two kings"],
    "An: 2; Tom: 3 3 3 3": ["An played a 2 and Tom chopped it with four of a kind"],
    "Ann: 5; Bob: pass; Cy: 9": ["Ann's turn // Ann plays 5 // Bob's turn // Bob has passed // Cy plays 9"],
    "Tom: 9; Amy: K": ["Tom played a 9, Amy played a K 2 minutes later", "Amy played a king on Tom's 9"],
}


@pytest.mark.parametrize(("meaning", "text"), [(key, text) for key, texts in SPELLINGS.items() for text in texts])
def test_spellings(meaning, text):
    assert moves(text) == meaning
    holds_up(lines(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Tom played a 9, I smashed a jack, Amy played a king", "smashed"),
        ("Lan played 5 5, Tom played a higher pair, Amy 6 6", "Tom played a higher pair"),
        ("Lan played a 5, Tom played a 6 and so did Amy, Lan played 9", "so did"),
        ("Phúc đôi đầm, Hân bỏ, Nghi đôi ôi heo, Phúc tứ quý 4", "đôi ôi"),
        ("Hòa đánh 6, Cúc đánh J, Lâm còn đúng một lá là 9 cơ", "một lá là 9 cơ"),
        ("Order: Amy, Ben, Carl. Amy led a 5. Ben had not passed. Carl played a 9", "Ben had not passed"),
        ("Tom played a 9, Amy played a K or Q", "or"),
        ("Nell played a 9, Vic played a 6. Or Vic played the 6 first", "Or Vic played the"),
        ("Tom played a 9, Amy played a K (I think), Lan played a J", "I think"),
        ("Tom played a 9, Amy played a K. Amy says she never played it", "she never played it"),
        ("An 5, Bình ?, Chi 9", "Bình ?"),
        ("Tom: 5 // Amy: 7 // ... // Tom: 3 3", "..."),
        ("Tuấn đánh 5, Lan 7, mấy vòng sau Tuấn đánh đôi 3", "mấy vòng sau"),
        ("Tom played a 5, Amy a 7. Next game Tom played a 3", "Next game"),
        ("(newest first) // Tom: K // Amy: 9", "newest first"),
        ("Tom played a 9, Amy played a king. It was Lan's turn!", "Lan's turn"),
        ("ở đây bích lớn hơn cơ. Tuấn đánh 9 cơ, Lan đánh 9 bích", "bích lớn hơn cơ"),
        ("house rule: triples can chop // An: 2 // Bình: 5 5 5", "triples can chop"),
        ("Tom: 2 // Amy: 3 3 3 // (triples can bomb in our game)", "triples can bomb"),
        ("Josh played trip 6s, Amy yeeted trip 10s, Lan played four jacks", "yeeted"),
        ("Greg led a full house, Paula passed", "full house"),
        ("Mom played 7 8 9 and then Dad put down a run", "a run"),
    ],
)
def test_what_could_change_the_ruling_is_marked(text, words):
    assert words in " ".join(doubted(text))


@pytest.mark.parametrize(
    "text",
    [
        "An: 5 // Bình yeeted 9",
        "An: 5 // Bình: yeeted 4",
        "[9:41] An: 5 // [9:42] Bình: Quạt 9",
        "[9:41] An: 2 // [9:42] Bình: k",
        "An had a pair of kings and Bình topped it with a pair of aces",
        "Lan đánh đôi 8 (8 bích 8 cơ) sau khi Hoa ra đôi 5",
        "Tom played a 9 after Amy played a king",
        "Before Tom played a 9, Amy played a king",
        "Final scores were Jo 7, Hai 5, Bec 4, Stu 2",
        "They played 3, 5, 10, Q and then Orla played a J",
        "Josh played a 5, Amy passed, Josh Lee played a 4",
        "2. An: K // 1. Bình: 9",
        "An: 5 // Bình: 4 (3)",
        "An: 5 5 // Bình: 7 ? // Chi: 9 9",
        "An played 5, Bình nearly pass, Chi played 4",
        "An played 5, Chi with 4",
        "Ngoại đôi sáu, mợ Hai đôi bồi, con đôi xì",
        "Players: An Bình Chi // An: 5 // Chi: 4",
        "An,Bình,Chi // 3,2,4 // 4,3,2",
        "Điểm tối qua // An: 10 // Bình: 7",
        "you can come back in after passing // Players: An, Bình // An: 5 // Bình: 4",
    ],
)
def test_a_guess_accuses_nobody(text):
    report = referee.check(lines(text))
    assert (report.verdict, "reading" in [each.code for each in report.questions]) == ("inconclusive", True)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Players: An, Bình, Chi // An: 5 // Bình: ??? // Chi: 9", "write the cards played"),
        ("An: 5 // Bình: ... // Chi: 9", "write the cards played"),
    ],
)
def test_what_leaves_nothing_to_propose_is_a_problem(text, says):
    assert says in problem(lines(text)).errors[0].message


COMES_BACK = "An: 5 // Bình: pass // Chi: 9 // Bình: K"


@pytest.mark.parametrize(
    ("rule", "play", "otherwise", "under_it"),
    [
        ("house rule: you can come back in after passing", COMES_BACK, ["already_passed"], []),
        ("nhà em chơi bỏ lượt rồi vẫn được đánh lại", COMES_BACK, ["already_passed"], []),
        ("luật miền Bắc", "An: 5♠ // Bình: 7♦", [], ["wrong_suit"]),
        ("We allow 2s in straights.", "An: 3 4 5 // Bình: K A 2", ["not_a_combination"], []),
        ("Bọn em thống nhất là không chơi chặt.", "An: 2 // Bình: 4444", [], ["wrong_shape"]),
        ("We let three pairs in a row chop a pair of 2s.", "An: 22 // Bình: 445566", ["wrong_shape"], []),
        ("Luật nhà: tứ quý không chặt được đôi heo", "An: 22 // Bình: 4444", [], ["wrong_shape"]),
        ("Our rule is that two consecutive pairs count.", "An: 3344 // Bình: pass", ["not_a_combination"], []),
        (
            "Our rule is that any bomb can be played even after you've passed.",
            "An: 8 // Bình: pass // Chi: 2 // Bình: 9999",
            ["already_passed"],
            [],
        ),
    ],
)
def test_rules_in_words(rule, play, otherwise, under_it):
    assert (codes(play), codes(f"{rule} // {play}")) == (otherwise, under_it)
    assert (assumed(play)[0], assumed(f"{rule} // {play}")[0]) == ("rules", "rules_in_words")


DEAL = "Bài chia: // An: 4♠ 5♠ 5♥ 6♠ 6♣ 7♦ 7♥ 8♠ 8♣ 10♣ J♦ Q♠ K♦ // Bình: 3♣ 3♥ 4♦ 6♥ 7♣ 9♥ 10♦ J♠ Q♥ K♠ A♣ 2♠ 8♥"


def test_the_deal_listed_first_is_the_deal():
    assert codes(f"{DEAL} // Bình đánh 3♣, An đánh K♦") == []
    assert codes(f"{DEAL} // Bình đánh 3♣, An đánh K♥") == ["card_not_held"]
    assert codes(f"{DEAL} // An đánh 4♠, Bình đánh 9♥") != []
    assert codes(f"{DEAL} // An thắng ván trước. // An đánh 4♠, Bình đánh 9♥") == []


@pytest.mark.parametrize("layout", ["Bài {}: {}", "{} còn: {}", "{}: {}"])
def test_short_lists_above_the_moves_are_what_was_left(layout):
    hands = " // ".join(layout.format(*each) for each in (("Liên", "4♣ 7♠ 7♦ K♥"), ("Mạnh", "3♦ 9♣ Q♠")))
    text = f"{hands} // Liên đánh 4♣, Mạnh đánh Q♠"
    assert (codes(text), assumed(text)) == ([], ["rules", "remaining"])
    holds_up(lines(text))


def test_a_card_that_was_held_counts_against_an_opening():
    finding = referee.check("Nam had the 3♠ but opened with a pair of sixes, Lan passed", confirm=True).findings[0]
    assert (finding.player, finding.move) == ("Nam", 1)
    assert "Nam was dealt 3♠" in finding.message
    assert codes("Nam cầm 3 bích. Nam đánh 6, Lan bỏ") == []


def test_a_pass_is_not_blamed_on_a_seating_that_was_never_given():
    text = "An đánh 5 // Ba 8 // Cy bỏ // Di đánh K // An bỏ // Ba đánh A // Cy đánh 2"
    assert "Cy passed at move 3" in referee.check(lines(text), confirm=True).findings[0].message


@pytest.mark.parametrize(("first", "second"), [("9♦", "9♣"), ("9r", "9♥")])
def test_the_letter_c_is_hearts_only_beside_vietnamese_letters(first, second):
    assert moves(f"Hà đánh {first} nha, Nam đánh 9c").endswith(second)


def test_a_long_transcript_is_read_but_as_much_prose_is_refused():
    def match(moves):
        return "".join(f"Hand {hand}\n{moves}\n" for hand in range(1, 1001))

    assert len(referee.check(match("1. An: 3♠; 2. Bình passes / An plays 7 7 # quickly; Bình bỏ")).hands) == 1000
    assert (
        "at most 20000" in problem(match("An played a 3 and then Bình passed, so An dropped two 7s")).errors[0].message
    )


def test_the_reading_accounts_for_every_line():
    report = conforms(referee.check("hey ref\nI led 9 9, Lan played 8 8\nwho is right?").to_dict(), "report")
    aside = [(each["line"], each["text"], each["moves"]) for each in report["reading"]["set_aside"]]
    assert aside == [(1, "hey ref", 0), (3, "who is right?", 2)]
    assert [(each["code"], each["line"]) for each in report["reading"]["assumed"]] == [("rules", None), ("you", 2)]
    assert referee.check(json.loads(referee.convert("An: 5\nLan: 6", "json"))).reading is None


@pytest.mark.parametrize(
    ("text", "lang", "summary", "message"),
    [
        ("Lan đôi J // Mai đôi 10", "vi", "Mai đánh sai luật.", "Đôi 10 của Mai nhỏ hơn đôi J của Lan"),
        ("An: QQ // me: JJ", "en", "You broke the rules.", "Your pair of jacks is lower than An's pair of queens"),
        ("An: 5 // Bình: 7", "en", "Every move here is legal.", None),
    ],
)
def test_rulings_speak_as_players_do(text, lang, summary, message):
    report = referee.check(lines(text)).to_dict(lang)
    first_sentences = (each["message"].partition(". ")[0] for each in report["findings"])
    assert (report["summary"], next(first_sentences, None)) == (summary, message)


def test_the_summary_says_where_other_rules_clear_a_fault():
    text = "An: 2 // Bình: pass // Chi: pass // Bình: 7777"
    assert "the casual rules" in referee.check(lines(text), confirm=True).to_dict()["summary"]
    assert (
        "the casual rules" not in referee.check(lines(f"Rules: standard // {text}"), confirm=True).to_dict()["summary"]
    )


def test_a_bracket_tells_a_suit_and_adds_no_card():
    assert moves("An: 4 5 6 (6 rô) // Bình: 4 5 6 (6♥)") == "An: 4 5 6♦; Bình: 4 5 6♥"


@pytest.mark.parametrize("called", ["played a seven card straight,", "played a 7 card run", "đánh sảnh bảy lá"])
def test_the_length_of_a_run_is_none_of_its_cards(called):
    assert moves(f"An {called} 3 4 5 6 7 8 9 // Bình: pass") == "An: 3 4 5 6 7 8 9; Bình: pass"


def test_a_count_of_people_is_no_card():
    assert moves("Bọn tớ chơi 3 người. An đánh 5, Bình đánh 7") == "An: 5; Bình: 7"


def test_a_word_for_cards_may_be_the_next_player():
    assert moves("Ngoại đôi sáu, mợ Hai đôi bồi, con đôi xì").endswith("J J; con: A A")


def test_a_black_two_keeps_its_colour_without_accents():
    assert moves("An danh heo den, Binh chat tu quy 9") == "An: 2black; Binh: 9 9 9 9"


@pytest.mark.parametrize("part", range(6))
def test_no_note_of_the_corpus_is_ruled_on_wrongly_and_only_the_hard_ones_need_mending(part):
    assert falling_short(NOTES[part::6]) == []


@settings(max_examples=250)
@given(st.integers(0, 2**32).map(random.Random))
def test_what_was_read_gets_the_same_ruling_however_a_note_is_cut_and_spliced(rng):
    words, others = (re.split("( )", note["text"]) for note in rng.sample(NOTES, 2))
    at, source = rng.randrange(len(words)), rng.randrange(len(others))
    words[at : at + rng.randrange(3)] = others[source : source + rng.randrange(4)]
    holds_up("".join(words))


@pytest.mark.parametrize("heading", ["", "Ván 1 // "])
@pytest.mark.parametrize("told", ["Chi nhất, An nhì, Bình ba, Dũng bét", "Chi first, An second, Bình third, Dũng last"])
def test_places_in_words_are_a_hand_with_no_moves(heading, told):
    assert moves(f"Players: An, Bình, Chi, Dũng // {heading}{told}") == "Places: Chi, An, Bình, Dũng"


def test_places_told_before_the_moves_are_not_this_hands():
    assert moves("Players: An, Bình, Chi // Chi nhất, An nhì, Bình ba // Chi: 5 // An: 7") == "Chi: 5; An: 7"


def test_of_a_long_chat_the_last_stretch_of_play_is_offered():
    def said(day, *messages):
        return [f"[3/{day}/25, 9:41 PM] {message}" for message in messages]

    talk = ["An: see you at seven, bring the folding table", "Chi: ok, running late"] * 600
    earlier, later = ["An: I played 3♠", "Chi: 4♠"], ["An: I played 9♦", "Bình: pass", "Chi: 9♣"]
    export = [*said(1, *earlier, *talk), *said(2, *talk, *later, "An: that is too low!", *talk[:40])]
    assert moves("\n".join(export)) == "An: 9♦; Bình: pass; Chi: 9♣"


def test_a_stake_inside_a_story_is_read():
    assert referee.check("We were playing for 5k a point. An led a 5 and Tom played a 9").stake["amount"] == "5000"


def test_a_story_on_one_line_may_have_any_number_of_commas():
    assert moves("An led a 5, Chi played a 9, " + "well, " * 150) == "An: 5; Chi: 9"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Chi's king went on Bình's 9, which he played because An had led a 5", "An: 5; Bình: 9; Chi: K"),
        ("Chi's king is the problem. An played a 5, Bình a 9 and Chi played the king.", "An: 5; Bình: 9; Chi: K"),
        ("An: 9 rô // Bình: Q // An: 9 rô // Ơ đánh rồi mà nhỉ?", "An: 9♦; Bình: Q; An: 9♦"),
        ("An went out on a 2! An led a 4, Chi a 5, An a 9, Chi a J.", "An: 4; Chi: 5; An: 9; Chi: J; An: 2 out"),
        ("An với Chi chơi tay đôi. An ra đôi 4, Chi đè đôi 9", "An: 4 4; Chi: 9 9"),
        ("An đi 9 rô, Chi đè xì cơ, An đè heo, Chi lại đè xì cơ", "An: 9♦; Chi: A♥; An: 2; Chi: A♥"),
        ("Our manager led a ten and the intern played a six. Legal?", "manager: 10; intern: 6"),
        ("An led a 2 and Chi chopped it with pairs of six, seven and eight", "An: 2; Chi: 6 6 7 7 8 8"),
        ("Mẹ chồng em đánh đôi J, bố chồng em đánh đôi Q", "Mẹ chồng em: J J; bố chồng em: Q Q"),
        ("Luan: ad oi // Luan: t di con 5 // Luan: roi Vinh chan con 9 // Luan: vay dung ko", "Luan: 5; Vinh: 9"),
    ],
)
def test_a_story_gives_its_plays_in_the_order_in_which_they_were_made(text, meant):
    assert moves(text) == meant


def test_a_few_cards_that_somebody_had_are_no_deal():
    text = "Lộc ra heo cơ. Em có 4 4 5 5 6 nên đành bỏ. Duyên cũng bỏ. Lộc đi tiếp đôi 3, em đè đôi 5."
    assert referee.check(text, confirm=True).findings == []


def test_a_tone_mark_may_stand_on_either_vowel():
    assert referee.check("Hoà đánh 5, Lan đánh 7, Hòa đánh 9").players == ["Hoà", "Lan"]


@pytest.mark.parametrize("text", ["Linh: 5 // Minh: 4 // Lan: 6", "Lan: 5 // Huy: 7 // Lam: 6"])
def test_names_that_look_alike_leave_a_fault_firm_where_it_does_not_turn_on_them(text):
    assert [each.code for each in referee.check(lines(text)).findings] == ["too_low"]


def test_the_other_two_are_nobodys_name_for_opening_with_a_capital():
    report = referee.check("An đánh 5, Lan đánh 7, Hai đứa bỏ, Lan đánh 3")
    assert (report.players, report.questions[0].code) == (["An", "Lan"], "reading")


@pytest.mark.parametrize(
    "text",
    [
        "An played a 10 J Q, Lan passed",
        "An đánh 5, Lan đánh 7 ạ",
        "An đánh 5, Lan đánh tạm con 7",
        "An đánh heo cơ, Lan đánh heo đó",
        "An đánh heo cơ, Lan chặt heo cơ",
        "An đánh 9 cơ, Lan chặn 9 cơ",
        "Thanh đánh 9, Lan bỏ, Thành đánh 7",
        "An đánh 5, Lan Chi Huy bỏ, An đánh 3",
        "Lan played 5, Huy played 7, He played 4",
        "Lan: 5 // Huy: 7 // Pile: 5 7",
        "Mike played 5, Lan played 7, Michael played 9, Lan passed, Mike played 3",
        "Linh: 5 // Huy: 7 // Lnih: 9 // Huy: pass // Linh: 3",
        "At Lan's, passing only lasts a turn // Players: An, Bình, Chi // An: 5 // Bình: pass // Chi: 6 // Bình: 9",
        "Dung đánh 5, Lan đánh 7, Dũng đánh 9, Huy đánh J",
        "Minh đánh 5, Lan đánh 6, mình đánh 9, Huy đánh 10",
        "Players: Hùng, Lan, Huy // Hùng: 5 // Lan: 6 // Hưng: 9 // Huy: 10",
        "An đánh 99, Lan đánh 2K, Huy bỏ",
        "An: 99 // Lan: 2 át",
        "An: 999 // Lan: 3Q // Huy: 3A",
        "An đánh heo, Lan chặt 4 J",
        "An: pair of 5s // Lan: 7s // Huy: Ks",
        "An: 55 // Lan: 7s // Huy: 99",
        "Cược: 5k // An: 5 // Lan: 9",
        "Bet: 10 // An: 5 // Lan: 9",
        "Hand: 2 // An: 9 // Lan: J",
        "Ván: 2 // An: 9 // Lan: J",
        "Bàn: 7 // An: 5 // Lan: J",
        "Cards: 3 4 5 9 J // An: 9 // Lan: J",
        "No lockout // Players: An, Lan, Huy // An: 5 // Lan: pass // Huy: 7 // An: 8 // Lan: 9",
        "Bỏ vẫn được đánh // Players: An, Lan, Huy // An: 5 // Lan: pass // Huy: 7 // An: 8 // Lan: 9",
        "Re-entry on // Players: An, Lan, Huy // An: 5 // Lan: pass // Huy: 7 // An: 8 // Lan: 9",
        "Spades high // Players: An, Lan // An: 5h // Lan: 5s",
        "Bích lớn nhất // Players: An, Lan // An: 5h // Lan: 5s",
        "An đánh 5, Lan đánh heo kkk",
        "An đánh 5, Lan đánh Q ah",
        "An: 5 // Lan: 6 // An: 7 kk",
        "An đánh heo, Lan chặt 567",
        "An: 9♦ // Lan: 9♣? // Huy: 10",
        "An: 3 4 5 6 7 // Lan: 5 6 7... // Huy: pass",
        "An: 5 // Lan: 9 // --- // An: 3 // Lan: 4",
        "## Ván 1 // An: 5 // Lan: 9 // ## Ván 2 // An: 3 // Lan: 4",
        "Players: An, Lan // Hand 1 // Places: An, Lan // Adjust: An 2 penalty",
        "Players: An, Lan, Huy // Hand 1 // Places: An, Lan // Adjust: Huy pays An 1, Lan 1",
        "Players: An, Lan // Hand 1 // Places: An, Lan // Adjust: An +2 from Lan",
        "An: 9 // Huy // Lan: Q",
        "An: 34567 // Lan: sảnh 5 78910J",
        "An: 88 // Lan: 2 K",
        "Players: An, Lan // An: 88 // Lan: 2 K",
        "An đánh K, Bình đánh 2 heo",
        "An: K♠ // Ben: A♠ // # new hand // An: 4♠ // Ben: 5♠",
        "#1 An: 3♠ // #2 Ben: 5♠ // Chi: 7♠ // An: 9♠",
        "An: 5♠ // Ben: 7♥ // Chi: 8♦ // An: out // Ben: 9♦ // Chi: out // Ben: 3♦ // Chi: 4♦",
        "An đánh K, Bình nghỉ, Chi đánh A, An bỏ, Chi đánh 3, Bình đánh 4",
        "An đánh con 2 heo, Bình chặt 334455",
        "An đánh K, Bình đánh heo 2 cơ",
        "An đánh Q, Bình đánh già K",
        "An đánh K, Bình Chi bỏ, An đánh 33",
        "An đánh K, Bình đánh A, làng bỏ, Bình đánh 3",
        "An đánh K, Bình đánh A, ae bỏ, Bình đánh 3",
        "Tuấn đánh 5, Lan đánh 7, T đánh 9, L bỏ",
        "An: 5s // Ben: 7s // Chi: 9s // An: pair of Js",
        "Lowest: 3♠ // An: 3♠ // Ben: 7♠",
        "Seat: 2 // An: 5♠ // Ben: 7♠",
        "Liz plays 5, Tom plays 7, Elizabeth plays 9, Tom passes, Liz plays 4",
        "Lan danh 7, Minh k co, Tuan danh 9",
        "Lan: 7 // Minh: kh // Tuan: 9",
        "lan danh 7, minh danh 9, tuan dinh danh 8",
        "Title: twos can end a run // An: K A 2 // Lan: pass",
        "Pigs go in straights // Players: An, Lan // An: K A 2 // Lan: pass",
        "Players: An, Lan // An: 5t // Lan: 7c",
        "Người chơi: An, Lan // An: 9 rô // Lan: 9c",
        "Players: An, Lan // Hand 1 // An: 3♠ // Lan: 2♥ // Chop: Lan 2♥ > An 7777 // An: 4",
        "Players: An, Lan // Hand 1: 1 0 // Hand 2: 1 0 // Hand 3 // Winner: Lan // Scores: An 0, Lan 1",
        *(
            f"Players: An, Lan, Huy // Hand 1 // Places: An, Lan // Adjust: {each}"
            for each in ("Huy pays An 1 and Lan 1", "Huy -1 to An", "Huy pays An 10k")
        ),
        "An: 9 // Bình: heo, 33, 456 về",
        "An: 3♠, 8♦, K♥ // Bob: 5♠, 9♦, A♥",
        "Lan đánh 9, Hùng bỏ, Mai đánh 10, Hùg đánh K",
        "Kevin: 9 // Sarah: pass // Tom: 10 // Kevin: J // Sara: K",
        "An: 9♦ // Bình: 9♥ // An: 9♥??",
        "Bài Lan: 3 5 K // Hùng: 9 // Lan: K",
        "Bài Lan: đôi 9 // Bài Hùng: đôi 8",
        "An: 4 // Bob: 7♦ // Board: 7♦",
        "An: 4 // Bình: 3♦ // Sửa: 8♦",
        "An đánh 5 bích, Bình đánh 9 tép, Chi đánh 9 c",
        "An: 9 // Bình: 8 # rút lại // Bình: 10",
        "An: 55 // Bob: 2Ks",
        "An: 99 // Bình: 2 10",
        "An played 777s, Bob played 888s",
        "An đánh 99, Bình qa, Chi đánh JJ",
        "An: 9 // Bình: 10 // An: Kkk",
        "An throws 9 out, Bob plays 10, An plays J",
        "1. An: 5 // 2. Bình: K // 7. An: 3 // 8. Bình: 4",
        "Lan: 9 // Hùng: 10 // Mai: J // Ba đứa bỏ // Lan: K",
        "AN PLAYS A 3, BOB PLAYS A 7",
        "Ván 1 // An: 3 // Bình: 2 // Ván 2 // An: 2 // Bình: 3",
        "Lowest wins // Players: An, Bình // Hand 1 // Scores: 2 7 // Winner: An",
        "Rules: mien-nam // Players: An, Bình // Hand 1 // Places: An, Bình // Chop: An 5555 > Bình 2♥",
        "Luật: mien-nam // Người chơi: An, Bình // Ván 1 // Thứ hạng: An, Bình // Thối: Bình 2 heo đen // Điểm: 5 -5",
        "Final scores // Players: An, Bình, Chi // An: 9 // Bình: 6 // Chi: 4",
        "Rules: dem-la // Players: An, Bình, Chi // Hand 1 // Places: An // Left: Bình 5, Chi 3 // Scores: 11 -8 -3",
        "Players: An, Bình // Hand 1: 1 0 // Hand 2: 1 0 // Hand 3: 0 1 // Totals: 2 1 // Places: An, Bình",
        "Players: An, Bình, Chi // Hand 1 // Places: Chi, An, Bình // Scores: 2, 1, 0",
        "Luật: mien-nam // Người chơi: An, Bình // Ván 1 // Thứ hạng: An, Bình // Thối: Bình 2c // Điểm: 4 -4",
        "Players: An, Bình // Hand 1: 1 0 // Hand 2: 1 0 # redeal, void // Hand 3: 0 1 // Totals: 1 1",
        "Chi đã bỏ lượt // Players: An, Bình, Chi // An: 5 // Bình: 8 // Chi: J",
    ],
)
def test_a_transcript_that_people_use_in_another_sense_accuses_nobody_unseen(text):
    report = referee.check(lines(text))
    assert (report.findings, report.questions[0].code) in (([], "reading"), ([], "house_rule"))


@pytest.mark.parametrize("text", ["An plays 6,6. Bình plays 10,10.", "An plays 6/6. Bình plays 10/10."])
def test_a_plays_last_card_is_not_the_next_moves_number(text):
    assert referee.check(text).reading.transcript.endswith("An: 6 6\nBình: 10 10\n")


BEN_COMES_BACK = "An: 5♠ // Ben: pass // Chi: 7♠ // An: 9♠ // Ben: K♠"


@pytest.mark.parametrize(
    ("text", "rule", "fault"),
    [
        (f"# house rule: can play after passing // {BEN_COMES_BACK}", "a pass lasts one turn", "already_passed"),
        (f"# we allow re-entry // {BEN_COMES_BACK}", "a pass lasts one turn", "already_passed"),
        (f"{BEN_COMES_BACK} # bỏ rồi vẫn được đánh lại", "a pass lasts one turn", "already_passed"),
        (
            "# no lockout // So An played a 5, Ben passed, Chi played 7, An 9, and Ben a king",
            "one turn",
            "already_passed",
        ),
        ("# twos allowed in straights // Ann: QKA // Bob: KA2", "two", "not_a_combination"),
        ("Rules: mien-nam # house rule: twos can be in runs // An: K A 2 // Ben: pass", "two", "not_a_combination"),
    ],
)
def test_a_rule_in_a_comment_is_proposed_and_asked_about(text, rule, fault):
    report = referee.check(lines(text))
    question = report.questions[0]
    stated, denied = question.answers
    assert (question.code, report.findings, report.proposed.findings) == ("house_rule", [], [])
    assert rule in stated.label and denied.label == "With no such house rule"
    confirmed = referee.check(lines(text), confirm=True)
    assert confirmed.findings == referee.check(confirmed.reading.transcript).findings == []
    assert [each.code for each in referee.check(lines(text), answers=[denied.id], confirm=True).findings] == [fault]


def test_a_rule_that_a_comment_only_hints_at_is_offered_from_those_that_would_clear_the_fault():
    text = lines(f"# our usual house rules // {BEN_COMES_BACK}")
    denied, offered = referee.check(text).questions[0].answers
    assert (denied.verdict, offered.label) == ("invalid", "By this rule: a pass lasts one turn")
    for answer in (denied, offered):
        report = referee.check(text, answers=[answer.id])
        assert (report.verdict, report.questions) == (answer.verdict, [])
    assert [each.code for each in referee.check(text, ruleset="standard").questions] == ["reading"]


def test_a_storys_comments_are_set_aside_where_they_stand():
    report = referee.check("So An played a 5 # slowly\nand then Ben slapped down a king")
    assert [(each.text, each.moves) for each in report.reading.set_aside] == [("slowly", 1)]


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("An đánh Q, Bình đánh già K", "An: Q // Bình: K"),
        ("An đánh K, Bình đánh heo 2 cơ", "An: K // Bình: 2♥"),
        ("An đánh đôi già K, Bình đánh đôi heo 2 cơ 2 rô", "An: K K // Bình: 2♦ 2♥"),
        ("Tuấn đánh 5, Lan đánh 7, T đánh 9, L bỏ", "Tuấn: 5 // Lan: 7 // Tuấn: 9 // Lan: pass"),
        ("An played 5♦/5♥ and Ben played 10♠/10♣", "An: 5♦ 5♥ // Ben: 10♠ 10♣"),
        ("tuan -> 3♣ // linh -> 7♣", "tuan: 3♣ // linh: 7♣"),
        ("An: 5 // Ben: 7 // Three pass // Ben: 3", "Ben: 7 // all pass // Ben: 3"),
        ("An: 5 // Ben: 7 // Everbody pass // Ben: 3", "Ben: 7 // all pass // Ben: 3"),
    ],
)
def test_nicknames_initials_and_unusual_marks_are_proposed_as_they_were_meant(text, moves):
    report = referee.check(lines(text))
    assert report.questions and report.reading.transcript.endswith(lines(moves) + "\n")


@pytest.mark.parametrize(
    "text",
    [
        "An: 5 // --- // Lan: 9? // An: J",
        "An: 5 // Lan: 4?",
        "An: 5♥ 5♦ // Lan: 7s",
        "Lan: 7d // Minh: kh // Tuan: 9s",
        "Players: lan, chiu // lan: 7 // chiu: 5",
        "An đánh K, Cô Ba bỏ, An đánh 33",
        "An: 9 # a good lead // Lan: 7 # too low",
        "Tom plays 5, Mike K passes, Bot 2 passes, Ann plays 7",
        "An đánh đôi 5, Bình đánh 2 heo",
        "Happy: 9 // Can: 7",
        "Title: ai giữ 2 heo // Rules: standard // An: 9 // Lan: 7",
        "chi lan danh 7, minh danh 5",
        "Title: Friday at Jack's, table 2 // An: K A 2 // Lan: pass",
        "Title: Tối thứ 7 ở nhà Chi // An: K A 2 // Lan: pass",
        "Title: twos can end a run // Rules: standard // An: K A 2 // Lan: pass",
        "Players: Hùng, Lan // Hung: 5 // Lan: 4",
        'Players: An, Lan // Hand 1 // Places: An, Lan // Adjust: An +2 "from the pot", Lan pays An 1',
    ],
)
def test_a_small_doubt_that_accuses_nobody_or_is_no_doubt_leaves_a_transcript_firm(text):
    assert referee.check(lines(text)).questions == []


def test_a_small_doubt_is_weighed_under_the_rules_that_judge_it_however_long_the_transcript():
    queried = lines("An: 9♦ // Lan: 10♣? // An: J♣")
    assert referee.check(queried).questions == []
    northern = referee.check(queried, ruleset={"matching": "northern"})
    assert (northern.findings, northern.questions[0].code) == ([], "reading")

    hands = "".join(f"Hand {number}\nAn: 5\nLan: 6\nAn: 7\nLan: 8\n" for number in range(1, 300))
    long = referee.check(f"Players: An, Lan\n{hands}An: 3...\nLan: 9")
    assert (long.findings, long.questions[0].code) == ([], "reading")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            "Player 1 plays 3s // Player 2 passes // Player 3 plays 7h",
            "Player 1: 3♠; Player 2: pass; Player 3: 7♥",
        ),
        ("Người 1 đánh 5, người 2 đánh 7 nha", "Người 1: 5; người 2: 7"),
        ("An đánh 1 con 5, Bình đánh 1 con 9", "An: 5; Bình: 9"),
    ],
)
def test_the_number_of_a_player_or_of_cards_is_neither_a_card_nor_a_score(text, read):
    assert moves(text) == read


def test_moves_that_end_in_a_jack_are_not_turned_away_as_a_question():
    assert problem(lines("Tom: 3-4-5 // Ben: 9-J")).to_dict()["code"] != "is_a_question"


def test_moves_in_a_notation_that_is_not_read_are_told_so():
    assert "“9x2” is not a card" in problem(lines("An: 5x2 // Ben: 9x2")).errors[-1].message


def test_first_plays_that_are_no_combinations_are_written_back_as_plays():
    report = referee.check(lines("Players: An, Lan // Passes: omitted // An: 4 6 8 // Lan: 3 5 7 // An: 8"))
    again = referee.check(report.reading.transcript)
    assert (again.questions, again.findings[0].code) == ([], "not_a_combination")


def test_a_run_of_pairs_may_be_told_by_its_first_pair_and_its_last():
    assert moves("An: 2 // Lan: 55-77") == "An: 2; Lan: 5 5 6 6 7 7"


@pytest.mark.parametrize("text", ["An: 99 đỏ // Bình: 99 đen", "An: KK red // Bob: KK black"])
def test_a_colour_after_a_doubled_rank_is_both_cards(text):
    assert [each.code for each in referee.check(lines(text)).findings] == ["too_low"]


@pytest.mark.parametrize("cards", ["5 6 8", "5-6-8", "5♠, 6♦, 8♥", "9 J"])
def test_cards_that_plainly_make_no_combination_are_a_firm_fault(cards):
    assert [each.code for each in referee.check(f"An: {cards}\nBình: pass").findings] == ["not_a_combination"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(sorted(BY_CODE)), min_size=1, max_size=4))
def test_any_cards_are_read_back_firmly_as_the_referee_writes_them(cards):
    holds_up(f"Well, An played {' '.join(cards).replace('red', ' red').replace('black', ' black')}, then Lan passed")
