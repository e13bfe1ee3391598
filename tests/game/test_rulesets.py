import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.formats.rulesets import read_ruleset
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, OPTIONS, STANDARD
from referee.wording.topics import TOPICS
from tests.support import conforms, problem


def with_rules(ruleset):
    return {"ruleset": ruleset, "players": ["An", "Bình"], "hands": []}


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_resolved_options_are_themselves_a_ruleset(name):
    options = conforms(referee.check(with_rules(name)).ruleset, "ruleset")
    assert referee.check(with_rules(options)).ruleset == options


def test_every_option_has_its_words():
    assert {option.topic for option in OPTIONS.values()} <= set(TOPICS)


@pytest.mark.parametrize(
    ("ruleset", "at", "says"),
    [
        ("standrd", "", "Did you mean standard?"),
        ("standard\n", "", "not a known ruleset"),
        ({"extends": "south"}, "/extends", "not a known ruleset"),
        ({"pas": "turn"}, "/pas", "Did you mean pass?"),
        ({"pass": "trun"}, "/pass", "Did you mean turn?"),
        ({"pass": None}, "/pass", "pass:"),
        ({"target": 0}, "/target", "from 1 to"),
        ({"target": True}, "/target", "whole number"),
        ({"twos_in_runs": 1}, "/twos_in_runs", "true or false"),
        ({"place_points": {"2": [1, 0, 0]}}, "/place_points/2", "needs 2 numbers, not 3"),
        ({"place_points": {"4": [3, 2, 1, 0]}}, "/place_points", "table of 2"),
        ({"bombs": {"quad": ["quad"]}}, "/bombs/quad", "cannot beat itself"),
        ({"bombs": {"quad": ["pair_run_3"], "pair_run_3": ["quad"]}}, "/bombs/pair_run_3", "each other"),
        ({"bombs": {"quad": ["ace"]}}, "/bombs/quad/0", "not allowed"),
        ({"bombs_after_pass": ["pair_run_5"]}, "/bombs_after_pass/0", "no bomb at this table"),
        ({"extends": "mien-bac", "bombs": {"pair_run_3": ["two"]}}, "/bombs/pair_run_3", "min_pair_run"),
        (7, "", "A ruleset is a name"),
    ],
)
def test_an_impossible_ruleset_is_refused_at_its_option(ruleset, at, says):
    (cause,) = problem(with_rules(ruleset)).errors
    assert cause.pointer == "/ruleset" + at
    assert says in cause.message


_ITEMS = [*STANDARD, *BOMB_KINDS, "two", "2", "4", "red_two", "winner", "off", "dragon"]
_VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 2, 3, -1, 10**6 + 1, 2.5, *_ITEMS]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_ITEMS), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=600)
@given(st.sampled_from(["extends", *STANDARD]), _VALUES)
def test_no_ruleset_is_read_that_the_schema_refuses(option, value):
    try:
        read_ruleset({option: value})
    except referee.Problem:
        with pytest.raises(jsonschema_rs.ValidationError):
            conforms({option: value}, "ruleset")
    else:
        conforms({option: value}, "ruleset")


def test_a_table_without_bombs_has_no_jumps():
    options = referee.check(with_rules({"extends": "mien-nam", "bombs": {}})).ruleset
    assert options["bombs_after_pass"] == options["bombs_out_of_turn"] == []


def test_changing_a_report_does_not_change_the_preset():
    referee.check(with_rules("standard")).to_dict()["ruleset"]["bombs"].clear()
    assert referee.check(with_rules("standard")).ruleset["bombs"]
    referee.check("An: A\nBình: 5555", ruleset="standard").findings[0].data["beats"].clear()
    assert referee.check("An: 2\nBình: 5555", ruleset="standard").findings == []
