"""Questions in words, answered by the engine."""

import pytest

import referee
from referee.game.presets import PRESETS
from referee.game.ruleset import INSTANT_WINS

ANSWERS = {
    "yes": [
        "Does 9♥ beat 9♠?",
        "Can a quad chop a pair of 2s?",
        "heo có bị tứ quý chặt không",
        "Is a king lower than an ace?",
        "Is Q K A a straight?",
        "Is it true that K A 2 is not a straight?",
        "bai t: 3 3 5 5 7 7 9 9 J J K K A. toi trang dc chua",
        "Can I finish on a 2?",
        "Am I allowed to go out with a pair of 2s?",
        "Our rule is that a pass only counts for that one turn. Can I come back in?",
        "Does the winner lead the next hand?",
        "It's my turn. Can I play a 9 on his 8?",
        "Tom passed. Can I play my king on Amy's 9?",
        "Lan bỏ lượt rồi, mình đánh K lên con 9 của Hùng được không?",
        "I passed last round. Can I play a king on his 9 now?",
        "I played a king on his 2, did I cheat?",
        "Bàn em chơi cho heo vào sảnh, vậy Q K A 2 hợp lệ chứ?",
    ],
    "no": [
        "can three pairs in a row beat a pair of 2s?",
        "Does a longer straight beat a shorter straight?",
        "tứ quý có bị heo chặt không",
        "He played a 2 and I played a king, is that ok?",
        "Is A 2 3 a run or not?",
        "Is 3 3 5 5 7 7 9 9 J J Q K A an instant win?",
        "Can I come back in after passing?",
        "Mình bỏ lượt rồi, đánh K lên con 9 được không?",
        "I passed earlier this round. Nobody has started a new round yet. Can I play?",
        "It's not my turn. Can I play a 9 on his 8?",
        "tui đánh heo đè con K, có sai không?",
        "We play you can't finish on a 2. My last card is a 2, can I play it on his ace?",
        "If I open the very first hand and I'm holding 3♠, can I lead a pair of 8s instead?",
    ],
    "depends": ["Does a 9 beat a 9?", "Who leads?"],
}


@pytest.mark.parametrize(
    "text",
    [
        "I have 7 7. Lan has 9 9. Does hers beat mine?",
        "Lan has 7 7 and I have 9 9. Does mine beat it?",
        "Lan has 9 9 and I have 7 7, can she beat me?",
        "Lan has 7 7, Tom has 9 9. Can Tom beat Lan?",
        "Lan played 9 9, Tom played 7 7. Does Lan beat Tom?",
        "Lan có đôi 9, mình có đôi 7, Lan chặn được mình không?",
    ],
)
def test_whose_cards_are_asked_to_beat_whose(text):
    swapped = text.translate(str.maketrans("79", "97"))
    assert (referee.ask(text).answer, referee.ask(swapped).answer) == ("yes", "no")


@pytest.mark.parametrize(("expected", "text"), [(key, text) for key, texts in ANSWERS.items() for text in texts])
def test_answers(expected, text):
    assert referee.ask(text).answer == expected


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("What is for lunch?", "not understood"),
        ("An: 5", "not understood"),
        ("Does a flush beat a straight?", "another game"),
        ("Should I play a 2 on a 5?", "points or tactics"),
        ("How much does a chopped 2 cost at Tết, with grandma watching?", "“at” is not understood here"),
        ("In our house spades are highest. Does 9♠ beat 9♥?", "seems to state a rule"),
        ("Ba đánh, má đè, anh Hai đè tiếp, con bỏ, rồi ba về nhất. Vậy đúng luật chưa?", "not understood"),
        ("Does 9 beat 8? " * 100, "at most 1000"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_not_answered(text, says):
    with pytest.raises(referee.Problem, match=says):
        referee.ask(text)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Can I come back in after passing?", {"pass": "turn"}),
        ("Is K A 2 a run?", {"twos_in_runs": True}),
        ("Can I finish on a 2?", {"finish_on_two": False}),
        ("Can a quad chop a 2 after I passed?", {"bombs_after_pass": ["quad"]}),
        ("Are four 2s an instant win?", {"instant_wins": []}),
        ("Does the winner lead the next hand?", {"later_lead": "opening"}),
    ],
)
def test_the_answer_follows_the_rules(text, rules):
    assert {referee.ask(text).answer, referee.ask(text, ruleset=rules).answer} == {"yes", "no"}


def test_tables_that_differ_are_named():
    text = "Does 7♦ beat 5♠?"
    answer = referee.ask(text)
    assert answer.elsewhere == [name for name in PRESETS if referee.ask(text, ruleset=name).answer != answer.answer]
    assert (answer.elsewhere, "no under the northern" in answer.message) == (["mien-bac"], True)


def test_which_is_higher_names_the_higher():
    assert referee.ask("Which is higher, 9♣ or 9♦?").message.startswith("9♦ ")


def test_the_question_is_said_back_in_either_language():
    answer = referee.ask("tứ quý 7 chặt được đôi heo không")
    assert answer.understood == "Does a quad of 7s beat a pair of twos?"
    assert "tứ quý 7" in answer.to_dict("vi")["understood"].lower()


EVERY_INSTANT_WIN = {"instant_wins": list(INSTANT_WINS)}
ORDINARY_BOMBS = {"bombs": {"quad": ["two", "single", "run"]}}


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        ("do two quads win instantly?", "standard", "no"),
        ("do two quads win instantly?", EVERY_INSTANT_WIN, "yes"),
        ("2 tứ quý có tới trắng không", "standard", "no"),
        ("Are four 7s and four 9s an instant win?", EVERY_INSTANT_WIN, "yes"),
        ("4 sám cô có tới trắng không", EVERY_INSTANT_WIN, "yes"),
        ("Are three triples in a row an instant win?", EVERY_INSTANT_WIN, "yes"),
        ("Are three triples an instant win?", EVERY_INSTANT_WIN, "no"),
        ("Are twelve red cards an instant win?", EVERY_INSTANT_WIN, "yes"),
        ("12 lá đồng màu có tới trắng không", "mien-nam", "no"),
        ("3 đôi thông có 3 bích có tới trắng không", EVERY_INSTANT_WIN, "yes"),
        ("Is 3 3 4 4 5 6 6 7 8 8 10 10 Q Q K A 2 an instant win?", {"deal_size": {"3": 17}}, "yes"),
        ("Is 3 3 3 4 4 4 6 6 6 8 8 10 10 Q K A 2 an instant win?", {"deal_size": {"3": 17}}, "no"),
        ("Can a quad beat a king?", ORDINARY_BOMBS, "yes"),
        ("tứ quý chặt được sảnh không", ORDINARY_BOMBS, "yes"),
        ("Can a quad beat a pair of aces?", ORDINARY_BOMBS, "no"),
    ],
)
def test_answers_under_house_rules(text, rules, expected):
    assert referee.ask(text, ruleset=rules).answer == expected


@pytest.mark.parametrize(
    ("text", "expected", "points"),
    [
        ("How much is a chopped red 2?", "yes", "2"),
        ("chặt heo đen bao nhiêu?", "yes", "1"),
        ("what does a quad left in hand cost in dem la?", "yes", "4"),
        ("thối heo đỏ bị phạt mấy điểm", "yes", "2"),
        ("cóng thì đền bao nhiêu", "yes", "4"),
        ("An's 2♥ was chopped by three pairs and then by a quad, who pays?", "yes", "5"),
        ("chat heo den bao nhieu", "yes", "1"),
        ("cong thi den bao nhieu", "yes", "4"),
        ("thoi heo den phat may diem vay", "yes", "1"),
        ("What's the penalty for being frozen?", "yes", "4"),
        ("I chopped his black 2 with a quad. How many points do I get?", "yes", "1"),
        ("My pair of red 2s got bombed by four of a kind, what do I owe?", "yes", "4"),
        ("how much do you pay if you're stuck with a 2 at the end", "depends", "1 to 2"),
        ("Who pays when a two gets chopped?", "depends", "1 to 2"),
        ("Does a chopped red 2 cost 2 points?", "yes", "2"),
        ("Does a chopped red 2 cost 3?", "no", "2"),
        ("Is a black two left in hand worth 2 points?", "no", "1"),
        ("Do I have to pay for a 2 left in my hand?", "yes", "1 to 2"),
        ("If I never played a card, how much do I lose?", "yes", "4"),
        ("Tom played 2♠, Amy chopped it with 5 5 6 6 7 7, then Joe chopped her with four 9s. Does Tom pay?", "no", "4"),
        ("what is the fine for ending the game holding three consecutive pairs", "yes", "3"),
        ("how much does everyone pay for an instant win?", "yes", "4"),
        ("A quad is chopped by four pairs in a row - what does that cost?", "yes", "4"),
        ("Do you get anything for chopping a 2?", "yes", "1 to 2"),
        ("I had 5 cards left in dem la, how much do I pay?", "yes", "5"),
        ("price of a leftover 2 of diamonds?", "yes", "2"),
        ("how much if three pairs chop a pair of 2s", "no", None),
        ("Tứ quý chặt đôi heo thì được bao nhiêu điểm?", "depends", "2 to 4"),
        ("heo cơ bị 3 đôi thông chặt thì ai trả tiền", "yes", "2"),
        ("Cho em hỏi bị cóng thì mất mấy điểm ạ?", "yes", "4"),
        ("Lan đánh heo rô, Hùng chặt 3 đôi thông, Mai chặt chồng tứ quý. Ai phải đền?", "yes", "5"),
        ("chặt chồng thì tính sao", "depends", "4 to 5"),
        ("thối tứ quý tính bao nhiêu", "yes", "4"),
        ("chặt heo bằng tứ quý có được tiền không", "yes", "1 to 2"),
        ("chặt heo đỏ được 2 điểm đúng không", "yes", "2"),
        ("thối heo đen phạt 2 điểm phải không?", "no", "1"),
        ("tới trắng ăn bao nhiêu mỗi nhà", "yes", "4"),
        ("chơi đếm lá mà cóng thì chung bao nhiêu", "yes", "26"),
        ("tui bi chat doi heo do, mat bao nhieu diem", "yes", "4"),
        ("hết ván còn ôm heo bích với 3 đôi thông thì bị phạt nhiêu", "yes", "4"),
        ("cóng mà còn heo đỏ thì đền bao nhiêu", "yes", "6"),
        ("thoi 3 bich co bi phat khong", "no", None),
        ("tui chặt heo của nó, tui có phải trả tiền không", "no", "1 to 2"),
        ("4 đôi thông chặt tứ quý ăn mấy điểm", "yes", "4"),
        ("My brother chopped my 2♣ with four kings, does he pay?", "no", "1"),
        ("Does the chopper pay when a red 2 is chopped?", "no", "2"),
        ("thoi heo co bi phat khong", "yes", "1 to 2"),
        ("thoi heo co phat may diem", "yes", "2"),
        ("thối 2 heo đỏ phạt bao nhiêu", "yes", "4"),
        ("how much for 2 red 2s left in hand?", "yes", "4"),
        ("An bị Bình chặt heo đỏ, Bình mất bao nhiêu?", "no", "2"),
        ("Ba đôi thông chặt heo cơ được bao nhiêu", "yes", "2"),
        ("tui đánh heo đỏ bị chặt rồi bị chặt chồng, có phải trả không", "no", "5"),
        ("Công bị cóng thì Công đền mấy điểm?", "yes", "4"),
        ("cóng phạt 26 lá đúng không, chơi đếm lá", "yes", "26"),
        ("how much do four 2s pay as an instant win?", "yes", "4"),
        ("HOW MUCH IS A CHOPPED RED 2", "yes", "2"),
        ("thối 3 heo phạt mấy điểm", "depends", "4 to 5"),
    ],
)
def test_costs(text, expected, points):
    answer = referee.ask(text, ruleset=None if "dem la" in text or "đếm lá" in text else "mien-nam")
    said = answer.message.partition("That is by")[0]
    assert answer.answer == expected
    assert f" {points} point" in said if points else "Nothing is paid" in said


@pytest.mark.parametrize(
    "text",
    [
        "Do I pay for chopping a 2?",
        "does a chopped red 2 cost double?",
        "Is a red 2 worth more than a black 2 when chopped?",
        "How much if a red 2 is not chopped?",
        "Nobody chopped my 2, how much do I pay?",
        "is a chopped red 2 4?",
        "Does a chopped 2 cost $5?",
        "chặt heo 5k đúng không",
        "chặt heo đỏ được 10 nghìn phải không",
        "thối heo đỏ 2 phải không",
        "thối heo không bị phạt đúng không",
        "thối 2 tứ quý phạt bao nhiêu",
        "how much for two quads left in hand",
        "how much is a red or black 2 left in hand",
        "How much is a quad on a king chop?",
        "An bị Bình chặt heo đỏ, Chi mất bao nhiêu?",
        "tứ quý chặt được đôi heo không, bao nhiêu điểm?",
        "cóng cả làng thì ai đền",
        "còn 13 lá đếm lá mất bao nhiêu",
        "bao nhiêu lá thì bị cóng",
        "How many cards do you have left if you're frozen?",
        "How many 2s can a quad chop?",
        "tứ quý chặt được mấy con heo",
        "tứ quý chặt được bao nhiêu heo?",
        "3 đôi thông chặt được bao nhiêu con heo",
        "What does a quad chop?",
        "cóng là sao",
        "Who loses if a 2 is chopped?",
        "Do I lose if I have a 2 left?",
        "còn heo thì có thua không",
        "tới trắng cần bao nhiêu đôi",
        "mấy đôi thì tới trắng",
        "How many pairs for an instant win?",
        "who pays for that chop?",
        "How much is a red 2?",
        "We play that a red 2 costs 4. How much is a chopped red 2?",
        "How much is a chopped 2 in poker?",
        "Is the penalty for being frozen 13?",
        "Is a frozen hand 4 or 8 points?",
        "how much is a bomb left in hand",
        "thối đôi thông phạt bao nhiêu",
        "chặt heo đỏ với heo đen cái nào nhiều điểm hơn",
        "chặt heo đỏ và heo đen bao nhiêu",
        "Is a frozen player's 2♥ paid too?",
        "What do I get to play after a chop?",
        "Is it worth chopping a black 2?",
        "Is a black 2 worth chopping?",
        "Should I chop a 2 for the points?",
        "does the winner get 4 for an instant win?",
        "chặt heo ai trả, người chặt hay người bị chặt",
    ],
)
def test_a_cost_in_doubt_is_refused(text):
    with pytest.raises(referee.Problem):
        referee.ask(text, ruleset="mien-nam")


CHAIN = "An played 2♥, Bình chopped it with three pairs, then Chi chopped him with a quad. Who pays?"
UNDER = "An played 2♠, Bình played 2♥, Chi chopped with a quad. Who pays?"
BY_KIND = {"instant_wins": ["four_twos", "dragon"], "instant_win_payment": {"four_twos": 8, "dragon": 6}}


@pytest.mark.parametrize(
    ("text", "options", "expected", "opening"),
    [
        (CHAIN, {}, "yes", "Bình pays Chi 5 points."),
        (CHAIN, {"chops": "each_pays"}, "yes", "An pays Bình 2 points; Bình pays Chi 5 points."),
        (CHAIN, {"chops": "each_alone"}, "yes", "An pays Bình 2 points; Bình pays Chi 3 points."),
        (CHAIN, {"chops": "doubling"}, "yes", "Bình pays Chi 4 points."),
        (CHAIN, {"scoring": "as_written"}, "no", "Nothing is paid, since scores are taken as written"),
        (UNDER, {}, "yes", "Bình pays Chi 2 points."),
        (UNDER, {"chop_counts_twos": True}, "yes", "Bình pays Chi 3 points."),
        (
            "How much is a chopped 2?",
            {"prices": {"black_two": 3, "red_two": 3}},
            "yes",
            "The player who is chopped pays the chopper 3 ",
        ),
        (
            "Does a chopped 2 cost 2 points?",
            {},
            "depends",
            "It depends. The player who is chopped pays the chopper 1 to 2",
        ),
        ("How much is a chopped king?", {}, "no", "No bomb chops the king"),
        (
            "My king was chopped by a quad, what do I pay?",
            {"bombs_after_pass": [], "bombs_out_of_turn": []} | ORDINARY_BOMBS,
            "no",
            "Nothing is paid, since only a bomb on twos",
        ),
        (
            "thối 3 bích phạt bao nhiêu",
            {"prices": {"three_of_spades": 2}},
            "yes",
            "The loser pays the winner 2 points.",
        ),
        (
            "Does the winner get paid for a leftover red 2?",
            {"leftovers": "to_place_above"},
            "no",
            "No. The winner is paid nothing. The loser pays the player one place up 2",
        ),
        (
            "What does a quad left in hand cost?",
            {"card_points": 2},
            "yes",
            "The loser pays the winner 12 points (8 points for the number of cards and 4 ",
        ),
        (
            "cóng đền bao nhiêu",
            {"frozen_replaces_place": False},
            "yes",
            "The frozen player pays the winner 4 points. Every place keeps its points",
        ),
        ("tới trắng được bao nhiêu", BY_KIND, "depends", "Each other player pays the winner 6 to 8 points."),
        ("tứ quý heo tới trắng được bao nhiêu", BY_KIND, "yes", "Each other player pays the winner 8 points."),
        (
            "tới trắng được bao nhiêu",
            {"instant_win_payment": None},
            "yes",
            "The winner scores 2 points, as for first place.",
        ),
    ],
)
def test_a_cost_follows_the_rules(text, options, expected, opening):
    answer = referee.ask(text, ruleset={"extends": "mien-nam"} | options)
    assert (answer.answer, answer.message[: len(opening)]) == (expected, opening)


def test_rules_that_charge_nothing_say_what_others_charge():
    answer = referee.ask("I was frozen, how much do I pay?")
    assert (answer.answer, answer.elsewhere) == ("no", ["mien-nam", "dem-la"])
    assert answer.message == (
        "Nothing is paid, since nobody is frozen. That is by the standard southern rules. "
        "Under the southern Miền Nam rules, you pay the winner 4 points. "
        "Under the southern Đếm lá rules, you pay the winner 26 points."
    )


@pytest.mark.parametrize(
    "note",
    [
        "Rules: mien-nam\nAn: 2♥\nBình: 5 5 6 6 7 7\nwho pays for that chop?",
        "Southern rules. An played 2♥, Bình chopped it with 7 7 7 7. Who pays for that chop?",
        "Luật miền Nam. An đánh heo cơ, Bình chặt tứ quý 7. Ai phải đền?",
        "Luật: mien-nam\nAn: heo cơ\nBình: tứ quý 7\nai trả tiền chặt?",
    ],
)
def test_a_record_that_ends_by_asking_who_pays_is_ruled_on(note):
    assert "An pays Bình 2 for the chop of 2♥" in referee.check(note).to_dict()["summary"]
