"""Questions in words, answered by the engine."""

import pytest

import referee
from referee.game.presets import PRESETS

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
        ("chặt heo bằng tứ quý có được tiền không", "points or tactics"),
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
