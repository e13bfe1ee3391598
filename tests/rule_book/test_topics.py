import pytest

import referee
from referee.formats.rulesets import resolve
from referee.game.idleness import IDLE_WHERE, applies
from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS
from referee.language import LANGUAGES, speaking
from referee.rule_book.answers import entry
from referee.rule_book.who_pays import Facts, ruling_on_facts
from referee.wording.topics import TOPICS, lines_on, worded_topic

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
    "no_lead": [["quad"], ["pair_run_3"]],
    "leave_payment": [13],
}


def text(extends="mien-nam", **changes):
    rules = resolve({"extends": extends, **changes})
    lines = (line for topic in TOPICS for line in lines_on(topic, rules))
    return "\n".join(" ".join([line.text, *line.items]) for line in lines)


@pytest.mark.parametrize("option", OPTIONS)
def test_each_value_of_an_option_reads_differently(option):
    values = OPTIONS[option].words.named or [PRESETS["mien-nam"].options[option], *OTHER_VALUES[option]]
    for code in LANGUAGES:
        with speaking(code):
            texts = {text(**{"hand_limit": 9, option: value}) for value in values}
        assert len(texts) == len(values)
        assert not any("{" in each for each in texts)


@pytest.mark.parametrize(
    ("rules", "unsaid"),
    [
        ({"extends": "standard"}, ["Prices", "frozen player pays", "multiplies", "blame", "underneath"]),
        ({"scoring": "as_written", "blame": ["feeding"]}, ["pays the", "Prices", "Points", "blame"]),
        ({"extends": "mien-bac", "leftovers": "to_winner"}, ["3 pairs", "instant"]),
        ({"extends": "dem-la", "leftovers": "to_place_above"}, ["Points for places", "one place up", "opposite"]),
        ({"frozen_payment": None, "blame": ["frozen"]}, ["blame", "frozen player"]),
        ({"leftovers": "off", "prices": {"three_of_spades": 2, "quad": 1}}, ["3♠ left"]),
        ({"bombs": {}}, ["may chop", "is chopped"]),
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


ALLOWED, FREE = "That is allowed.", "Nothing is paid for that."
NOT_ALLOWED = "That is not allowed."
# How each example ends under the standard rules, and under any preset where it ends otherwise.
ENDINGS = {
    "cards": {"standard": "2♠ beats A♥."},
    "combinations": {"standard": "a two cannot stand in a run at this table.", "casual": "it is a run of 4."},
    "beating": {"standard": "and this is a run of 4."},
    "bombs": {
        "standard": "chops a pair of twos.",
        **dict.fromkeys(["casual", "mien-bac"], "a quad chops only a single two."),
    },
    "dealing": {"standard": NOT_ALLOWED},
    "opening": {"standard": NOT_ALLOWED},
    "later_lead": {"standard": NOT_ALLOWED},
    "passing": {"standard": NOT_ALLOWED},
    "going_out": {"standard": ALLOWED, "mien-bac": NOT_ALLOWED},
    "instant_wins": {"standard": ALLOWED, "casual": NOT_ALLOWED, "mien-bac": NOT_ALLOWED},
    "places": {
        "standard": "An: +1 for first place.",
        "mien-nam": "An: +2 for first place; Bình: −2 for second place.",
        "dem-la": "Bình pays An 5 for cards left in hand (5).",
    },
    "chops": {"standard": FREE, **dict.fromkeys(["mien-nam", "dem-la"], "An pays Bình 2 for the chop of 2♥.")},
    "leftovers": {"standard": FREE, **dict.fromkeys(["mien-nam", "dem-la"], "Bình pays An 2 for 2♥ left in hand.")},
    "frozen": {
        "standard": FREE,
        "mien-nam": "Bình pays An 4 for being frozen.",
        "dem-la": "Bình pays An 26 for being frozen.",
    },
    "blame": {"standard": FREE},
    "last_three": {"standard": FREE},
    "match_end": {"standard": "The match goes to An."},
}


def example_line(topic, rules):
    (line,) = (each for each in worded_topic(entry(topic, rules), rules)["text"].split("\n") if "For example" in each)
    return line


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("topic", TOPICS)
def test_each_example_ends_as_its_preset_has_it(topic, preset):
    assert example_line(topic, PRESETS[preset]).endswith(ENDINGS[topic].get(preset, ENDINGS[topic]["standard"]))


@pytest.mark.parametrize(
    ("topic", "change", "ending"),
    [
        ("dealing", {"deal_size": {"3": 17}}, ALLOWED),
        ("opening", {"opening": "lowest_holder"}, ALLOWED),
        ("later_lead", {"later_lead": "opening"}, ALLOWED),
        ("passing", {"pass": "turn"}, ALLOWED),
        ("blame", {"blame": ["frozen"]}, "Bình pays Chi 4 to make good the loss (đền)."),
        ("last_three", {"last_three_payment": 3}, "Bình pays An 3 for the win on the 3♠."),
        ("match_end", {"target": 20}, "The match is not over."),
    ],
)
def test_an_example_follows_a_house_rule(topic, change, ending):
    assert example_line(topic, resolve({"extends": "mien-nam", **change})).endswith(ending)


def test_every_topic_is_listed_in_the_rules_asked_for(client):
    items = client.get("/v1/rules?ruleset=dem-la", headers={"Accept-Language": "vi"}).json["items"]
    assert [each["topic"] for each in items] == list(TOPICS)
    assert "26" in next(each["text"] for each in items if each["topic"] == "frozen")
    assert client.get("/v1/rules?ruleset=nothing").status_code == 422


def test_each_bomb_of_a_chain_takes_ranks_that_beat_the_one_before():
    chain = [("An", "2red"), ("Bình", "pair_run_3"), ("Chi", "pair_run_3"), ("An", "quad"), ("Bình", "pair_run_4")]
    report = ruling_on_facts(Facts(["An", "Bình", "Chi"], chain), PRESETS["mien-nam"])
    paid = [(each.payer, each.payee, each.points) for each in report.hands[0].ledger if each.reason == "chop"]
    assert (report.findings, paid) == ([], [("An", "Bình", 12)])


@pytest.mark.parametrize(
    ("options", "totals", "paid"),
    [
        ({}, (3, 2, 1), None),
        ({"settle": "differences"}, (3, 2, 1), [("Chi", "An", 3)]),
        ({"settle": "to_winner"}, (3, 2, 1), [("Bình", "An", 1), ("Chi", "An", 2)]),
        ({"settle": "to_winner", "best_total": "lowest"}, (3, 2, 1), [("An", "Chi", 2), ("Bình", "Chi", 1)]),
        ({"settle": "to_winner"}, (3, 3, 1), None),
        ({"settle": "differences"}, (2, 2, 2), []),
    ],
)
def test_ways_to_settle(options, totals, paid):
    players = ["An", "Bình", "Chi"]
    log = {"players": players, "stake": {"amount": "5"}, "hands": [{"scores": dict(zip(players, totals, strict=True))}]}
    payments = referee.check(log, ruleset={"scoring": "as_written"} | options).payments
    assert (payments and [(each.payer, each.payee, each.points) for each in payments]) == paid
