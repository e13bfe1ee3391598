"""Round trips, and input of any kind."""

import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import referee
from referee.formats.json_writer import write_log
from referee.formats.names import name_key
from referee.formats.transcript.writer import write_transcript
from referee.interpret import read_log
from tests.simulator.match import NAMES, Match, random_ruleset
from tests.simulator.strikes import GAPS, strike
from tests.support import SAMPLES, holds_up

AWKWARD = [
    "Hand",
    "Hand 1",
    "Scores",
    "Thắng",
    "all",
    "none",
    "A",
    "2",
    "ba",
    "Deal An",
    "An",
    'a"b',
    "a\\",
    "x#y",
    "a,b",
    "Huy",
    "pass",
    "Title",
    "An: 5",
    "“x”",
    " x ",
    "Winner",
    "Cancelled",
    "first",
]
names = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12).filter(name_key)


def renamed(value, mapping):
    if isinstance(value, dict):
        return {mapping.get(key, key): renamed(inner, mapping) for key, inner in value.items()}
    return [renamed(inner, mapping) for inner in value] if isinstance(value, list) else mapping.get(value, value)


@settings(max_examples=400)
@given(
    st.integers(0, 2**32).map(random.Random),
    st.lists(names, min_size=4, max_size=4, unique_by=name_key),
    st.text(max_size=20),
)
def test_log_to_text_to_log_loses_nothing_whatever_the_names(rng, players, title):
    match = Match(rng, random_ruleset(rng), most_hands=2, extras=True)
    log = strike(rng, match, rng.sample(GAPS, 3))
    if rng.random() < 0.3:
        log["hands"][0].setdefault("moves", []).append({"all_pass": True})
    log = read_log(renamed(log, dict(zip(NAMES, players, strict=True))) | {"title": title, "event": title})
    again = read_log(write_transcript(log))
    again.ruleset.pop("extends", None)
    assert write_log(again) == write_log(log)


PIECES = [
    *{word for path in sorted(SAMPLES.glob("*.txt")) for word in path.read_text("utf-8").split(" ")},
    *'\n;/:,"“”\\#->{}=[]\u200b\x00²½٣İ',
    *["Start:", "Adjust:", "Left:", "Deal", "out", "leaves", "Ván", "Cancelled"],
]


@settings(max_examples=500)
@given(
    st.text()
    | st.binary()
    | st.lists(st.sampled_from(sorted(PIECES)), max_size=25).map(" ".join).map("Players: An, Bình, Chi\n{}".format)
)
def test_any_text_gives_a_report_or_a_problem(source):
    holds_up(source)


values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 14) | st.sampled_from([*NAMES, "3S", "2", "2red", "casual"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from([*NAMES, "player", "cards", "pass"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=500)
@given(st.integers(0, 2**32).map(random.Random), values)
def test_any_value_anywhere_in_a_log_gives_a_report_or_a_problem(rng, value):
    place = log = strike(rng, Match(rng, random_ruleset(rng), most_hands=1), rng.sample(GAPS, 2))
    while True:
        assume(place)
        key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not isinstance(place[key], dict | list) or not place[key] or rng.random() < 0.25:
            break
        place = place[key]
    place[key] = value
    holds_up(log)


@pytest.mark.parametrize("sample", ["bomb.json", "dispute.txt", "pasted-sheet.txt"])
def test_a_log_in_a_markdown_fence_is_the_same_log(sample):
    text = (SAMPLES / sample).read_text("utf-8")
    assert referee.convert(f"```txt\n{text}```\n", "json", confirm=True) == referee.convert(text, "json", confirm=True)
