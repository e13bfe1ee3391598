import pytest

from referee.formats.rulesets import resolve
from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS
from referee.language import LANGUAGES, speaking
from referee.wording.options import OPTION_WORDS
from referee.wording.our_rules import IDLE_WHERE, applies, our_rules

OTHER_VALUES = {
    "bombs": [{}, {"quad": []}, {"quad": ["two", "pair"]}],
    "bombs_after_pass": [["quad"]],
    "bombs_out_of_turn": [[]],
    "instant_wins": [[], ["two_quads"]],
    "target": [5],
    "hand_limit": [5],
    "place_points": [{"4": [9, 0, 0, -9]}],
    "card_points": [2],
    "prices": [{}, {"three_of_spades": 1}],
    "frozen_payment": [None, 0],
    "instant_win_payment": [None, dict.fromkeys(PRESETS["mien-nam"].instant_wins, 4)],
    "deal_size": [{"3": 17}],
    "last_three_payment": [3],
    "last_three_times": [2],
    "blame": [["frozen"], ["feeding"]],
}


def text(extends="mien-nam", **changes):
    sections = our_rules(resolve({"extends": extends, **changes}))
    return "\n".join(" ".join([line.text, *line.items]) for lines in sections.values() for line in lines)


@pytest.mark.parametrize("option", OPTIONS)
def test_each_value_of_an_option_reads_differently(option):
    values = OPTION_WORDS[option].named or [PRESETS["mien-nam"].options[option], *OTHER_VALUES[option]]
    for code in LANGUAGES:
        with speaking(code):
            texts = {text(**{option: value}) for value in values}
        assert len(texts) == len(values)
        assert not any("{" in each for each in texts)


@pytest.mark.parametrize(
    ("rules", "unsaid"),
    [
        ({"extends": "standard"}, ["Prices", "frozen", "3♠", "blame", "underneath"]),
        ({"scoring": "as_written", "blame": ["feeding"]}, ["pay", "Prices", "Points", "blame"]),
        ({"extends": "mien-bac", "leftovers": "to_winner"}, ["3 pairs", "instant"]),
        ({"extends": "dem-la", "leftovers": "to_place_above"}, ["Points for places", "one place up", "opposite"]),
        ({"frozen_payment": None, "blame": ["frozen"]}, ["blame", "frozen"]),
        ({"leftovers": "off", "prices": {"three_of_spades": 2, "quad": 1}}, ["3♠"]),
        ({"bombs": {}}, ["chop"]),
    ],
)
def test_what_does_not_apply_is_not_said(rules, unsaid):
    assert [words for words in unsaid if words in text(**rules)] == []


def test_ranked_instant_wins_keep_their_order_and_their_payments():
    payment = {"dragon": 8, "four_twos": 5, "six_pairs": 1}
    written = text(instant_win_order="listed", instant_wins=["dragon", "four_twos"], instant_win_payment=payment)
    assert "a dragon (3 to ace): 8 four twos: 5\n" in written


def test_only_first_place_scores_where_the_hand_ends_there():
    assert "4 players: first 2 3 players: first 2" in text(hand_ends="first_out").replace("\xa0", " ")


def test_every_condition_is_about_an_option():
    paths = {path for idle, cases in IDLE_WHERE.items() for case in cases for path in (idle, *case)}
    assert {path.partition(".")[0] for path in paths} <= set(OPTIONS)
    assert not applies("bombs_after_pass.pair_run_5", PRESETS["standard"].options)
