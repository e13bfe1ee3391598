"""A hand may say how it was dealt: by a shuffle that anyone can check, or with a card over."""

import hashlib
import hmac
import json

import pytest

import referee
from tests.simulator.rules import code
from tests.support import conforms, problem

SEED, NONCE, PLAYERS = bytes(range(7, 39)), 'ván #1; "một"', ["An", "Bình", "Chi"]
SHUFFLE = {"commitment": hashlib.sha256(SEED).hexdigest(), "nonce": NONCE, "seed": SEED.hex()}
PACK = sorted(map(code, range(52)), key=lambda card: hmac.digest(SEED, f"{NONCE}:{card}".encode(), "sha256"))
SEVENTEEN = {"extends": "casual", "deal_size": {"3": 17}}


def dealt(each=13):
    return {name: PACK[seat * each : (seat + 1) * each] for seat, name in enumerate(PLAYERS)}


def logged(ruleset="casual", **hand):
    return {"ruleset": ruleset, "players": PLAYERS, "hands": [hand]}


@pytest.mark.parametrize(
    ("log", "fault"),
    [
        (logged(deal=dealt(), shuffle=SHUFFLE), None),
        (logged(deal={"Chi": [card[:-1] for card in dealt()["Chi"]]}, shuffle=SHUFFLE), None),
        (logged(deal=dealt(), shuffle=SHUFFLE | {"seed": SEED.hex().upper()}), None),
        (logged(deal=dealt() | {"Chi": PACK[39:]}, shuffle=SHUFFLE | {"seed": None}), None),
        (logged(deal=dealt() | {"Chi": PACK[39:]}, shuffle=SHUFFLE), "gives other cards to Chi"),
        (logged(held={"An": PACK[13:14]}, shuffle=SHUFFLE), "gives other cards to An"),
        (logged(deal=dealt(), shuffle=SHUFFLE | {"nonce": "other"}), "gives other cards to An, Bình and Chi"),
        (logged(shuffle=SHUFFLE | {"commitment": "0" * 64}), "not the one that was committed to"),
        (logged(SEVENTEEN, deal=dealt(17) | {"An": [*PACK[:17], PACK[51]]}, shuffle=SHUFFLE), None),
        (logged(SEVENTEEN, deal={"An": [*PACK[:16], PACK[51]]}, shuffle=SHUFFLE), "gives other cards to An"),
        (logged(extra_card="An"), "An cannot have had a card that was over"),
        (logged(SEVENTEEN, deal=dealt(17), extra_card="An"), "An cannot have had a card that was over"),
        (logged(SEVENTEEN, deal={"Chi": PACK[:18]}, extra_card="An"), "Chi has 18 cards"),
    ],
)
def test_the_cards_must_be_as_told(log, fault):
    for form in (conforms(log, "log"), referee.convert(log, "text"), referee.convert(log, "json")):
        findings = referee.check(form).findings
        assert [(each.code, fault in each.message) for each in findings] == [("bad_deal", True)] * bool(fault)
    assert json.loads(referee.convert(referee.convert(log, "text"), "json")) == json.loads(referee.convert(log, "json"))


def test_a_seed_is_32_bytes():
    for seed in ("abc", "g" * 64, "0" * 64 + "\n", 7):
        assert problem(logged(shuffle=SHUFFLE | {"seed": seed})).errors[0].pointer == "/hands/0/shuffle/seed"


def test_whoever_has_the_extra_card_is_counted_so():
    position = referee.check(logged(SEVENTEEN, extra_card="Bình")).position
    assert position.cards_left == {"An": 17, "Bình": 18, "Chi": 17}


def test_a_deal_that_is_left_out_is_taken_from_its_shuffle():
    log = logged(
        {"opening": "anyone", "instant_wins": []}, shuffle=SHUFFLE, moves=[{"player": "An", "cards": PACK[-1:]}]
    )
    assert [each.code for each in referee.check(log).findings] == ["card_not_held"]
    assert referee.check(log | {"seating": "unknown"}).findings == []
