"""Questions in words: a yes or no only about cards, and otherwise the rule."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.game.presets import PRESETS
from referee.game.ruleset import INSTANT_WINS
from tests.labelled import answer_to, falling_short, notes_in
from tests.support import conforms

QUESTIONS = notes_in(Path(__file__).with_name("questions.jsonl"))
ANSWERS = {
    "yes": [
        "Does 9♥ beat 9♠?",
        "Can a quad chop a pair of 2s?",
        "heo có bị tứ quý chặt không",
        "Is a king lower than an ace?",
        "Is Q K A a straight?",
        "A pair of 9s beats a pair of 8s, right?",
        "A 7 of clubs beats a 4 of clubs?",
        "Is 3 3 5 5 7 7 9 9 J J K K A an instant win?",
        "I got dealt all four 2s. Do I just win automatically?",
        "Bài tui: 3 3 5 5 7 7 9 9 J J K K A. Vậy có tới trắng không?",
        "tu quy 6 co chat dc 3 doi thong 10 J Q k",
        "We allow 2s in straights. Is Q K A 2 a run?",
    ],
    "no": [
        "can three pairs in a row beat a pair of 2s?",
        "tứ quý có bị heo chặt không",
        "Is A 2 3 a run or not?",
        "Is 3 3 5 5 7 7 9 9 J J Q K A an instant win?",
        "My hand is 3 3 4 4 6 7 9 9 J J Q K K. Is that an instant win?",
        "Is 7 7 7 a bomb?",
        "Rules: mien-bac\nDoes 7♦ beat 5♠?",
    ],
    "depends": ["Does a 9 beat a 9?", "doi 9 co chan duoc doi 9 ko", "Can a quad beat a pair?"],
}


def topics(answer):
    return [each["topic"] for each in answer.rules]


@pytest.mark.parametrize(("expected", "text"), [(key, text) for key, texts in ANSWERS.items() for text in texts])
def test_closed_questions(expected, text):
    assert referee.ask(text).answer == expected


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Khoa passed but he had a pair. Is that cheating?", "passing"),
        ("Can I start with something other than the 3 of spades?", "opening"),
        ("ba đôi thông nghĩa là gì?", "combinations"),
        ("What does cóng mean?", "frozen"),
        ("den la gi", "blame"),
        ("về 3 bích được mấy điểm", "last_three"),
        ("How much is a chopped red 2?", "chops"),
        ("thoi heo den phat may diem vay", "leftovers"),
        ("Does the winner lead the next hand?", "later_lead"),
        ("Doesn't a 9 beat an 8?", "beating"),
        ("Can a pair of 9s chop a pair of 8s?", "bombs"),
        ("2s beat a pair of aces, right?", "beating"),
        ("Does 9♥ beat 9♠ after I have passed?", "passing"),
        ("sảnh 3 5 có hợp lệ không", "combinations"),
    ],
)
def test_any_other_question_gets_its_rule_and_no_yes_or_no(text, topic):
    answer = referee.ask(text)
    assert (answer.answer, topics(answer)[0], answer.message) == (None, topic, answer.rules[0]["text"])


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("What beats a pair of 2s?", "A pair of twos is beaten by a higher one, and by a quad and a run of 4 pairs."),
        ("Cái gì chặt được heo cơ?", "2♥ is beaten only by a run of 3 pairs, a quad and a run of 4 pairs."),
        (
            "tứ quý chặt được gì",
            "A quad chops a single two, a pair of twos and a run of 3 pairs, and beats a lower one.",
        ),
        ("What beats three 2s?", "Nothing beats a triple of twos."),
        ("Can I bomb a king?", "Only a higher one beats the king."),
        ("Which is higher, 9♣ or 9♦?", "9♦ beats 9♣."),
    ],
)
def test_an_open_question_about_cards_gets_a_list(text, opening):
    answer = referee.ask(text)
    assert (answer.answer, answer.message.partition("\n")[0]) == (None, opening)


@pytest.mark.parametrize(
    ("text", "says"), [("What is for lunch?", "No rule"), ("Does 9 beat 8? " * 100, "at most 1000")], ids=["no", "long"]
)
def test_what_is_not_answered(text, says):
    with pytest.raises(referee.Problem, match=says):
        referee.ask(text)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Is K A 2 a run?", {"twos_in_runs": True}),
        ("Are four 2s an instant win?", {"instant_wins": []}),
        ("Are four 7s and four 9s an instant win?", {"instant_wins": list(INSTANT_WINS)}),
        ("Can a quad beat a king?", {"bombs": {"quad": ["two", "single", "run"]}}),
    ],
)
def test_the_answer_follows_the_rules(text, rules):
    assert {referee.ask(text).answer, referee.ask(text, ruleset=rules).answer} == {"yes", "no"}


def test_tables_that_differ_are_named():
    text = "Does 7♦ beat 5♠?"
    answer = referee.ask(text)
    assert answer.elsewhere == [name for name in PRESETS if referee.ask(text, ruleset=name).answer != answer.answer]
    assert (answer.elsewhere, "no under the northern" in answer.message) == (["mien-bac"], True)


def test_the_question_is_said_back_in_either_language():
    answer = referee.ask("tứ quý 7 chặt được đôi heo không")
    assert answer.understood == "Does a quad of 7s beat a pair of twos?"
    assert "tứ quý 7" in answer.to_dict("vi")["understood"].lower()


def test_no_question_of_the_corpus_gets_a_wrong_yes_or_no_and_only_the_hard_ones_miss_their_topic():
    assert falling_short(QUESTIONS) == []


@settings(max_examples=300)
@given(st.sampled_from(ANSWERS["yes"][:8] + ANSWERS["no"][:5]), st.integers(0, 2**32).map(random.Random))
def test_one_foreign_word_anywhere_takes_the_yes_or_no_away(text, rng):
    words = re.sub("[?,]", "", text).split()
    words.insert(rng.randint(0, len(words)), rng.choice(["never", "unless", "zebra", "cấm", "yesterday"]))
    assert answer_to(" ".join(words))["answer"] is None


CHAIN = "Tam played 2 of hearts, Linh chopped with 445566, I chopped with 9999, everyone passed"


def test_a_chop_is_told_in_money_and_to_its_writer():
    report = referee.check(f"Rules: mien-nam\nStake: 10000 đ\n{CHAIN}", confirm=True).to_dict()
    assert all("Linh pays you 50,000 đ for the chop" in report[key] for key in ("summary", "settling"))


@pytest.mark.parametrize(
    ("note", "topic", "opening"),
    [
        (f"Rules: mien-nam\n{CHAIN}. Who pays?", "chops", "Linh pays you 5 for the chop"),
        (f"{CHAIN}. Who pays?", "chops", "Chops are not paid."),
        (
            "Luật miền Nam. An đánh heo cơ, Bình chặt tứ quý 7. Ai phải đền?",
            "chops",
            "An pays Bình 2 for the chop of 2♥",
        ),
        (
            "Lan led a 4 and Minh went out on a 6. Does Lan have to pay for everyone?",
            "blame",
            "Nobody pays for the other",
        ),
        ("An played a 9, Tom went out on a king. Did Tom hide a card?", "going_out", "Moves alone cannot show"),
    ],
)
def test_a_notes_own_question_is_answered_beside_its_ruling(note, topic, opening):
    first = conforms(referee.check(note, confirm=True).to_dict(), "report")["rules"][0]
    assert (first["topic"], first["text"][: len(opening)]) == (topic, opening)


def test_what_a_proposal_would_cost_is_not_said_as_a_fact():
    assert referee.check(f"Rules: mien-nam\n{CHAIN}. Who pays?").rules[0]["text"].startswith("If so, Linh pays you")


def test_a_note_that_asks_only_for_a_ruling_gets_no_rule():
    assert referee.check("I led 9 9, Lan played 8 8. Is that allowed?").rules == []


def test_a_number_after_cards_makes_no_closed_question():
    assert referee.ask("what beats a king 1").answer is None
