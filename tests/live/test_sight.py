"""Nothing that a viewer is shown names a card that they could not have seen."""

import json
import random
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import referee
from referee.game.presets import PRESETS
from tests.simulator.match import Match
from tests.simulator.rules import code
from tests.simulator.scorers import any_log
from tests.support import conforms, note, problem
from tests.unseen import cards_in, unseen_in_report

AN, BINH = "3S 4S 5S 6C 7C 8D 9D 9H JS QC KD AH 2H", "3H 4H 5D 6D 7H 8S 10S 10C JH QH KS KH 2S"


def two_hands(*moves, an=AN, binh=BINH, rules="standard", **more):
    played = [{"player": player, "cards": cards} for player, cards in moves]
    hand = {"deal": {"An": an, "Bình": binh}, "moves": played, **more}
    return {"ruleset": rules, "players": ["An", "Bình"], "player_ids": {"An": "u1"}, "hands": [hand]}


def spoil(rng, log):
    """Faults whose evidence is in the deal: cards that are not held or are dealt twice, and stops in mid-hand."""
    hand = rng.choice(log["hands"])
    moves, deal = hand.get("moves", []), list(hand.get("deal", {}).values())
    if moves and rng.random() < 0.6:
        at = rng.choice([0, rng.randrange(len(moves))])
        card = code(rng.randrange(52))
        moves[at] = {"player": rng.choice(moves).get("player"), "cards": [rng.choice([card, card[:-1]])]}
        moves[at:] = moves[at:] if moves[at]["player"] else []
    if len(deal) > 1 and rng.random() < 0.15:
        deal[0][-1] = deal[1][-1]
    if hand.get("scores") and rng.random() < 0.5:
        hand["scores"] = {name: score + 1 for name, score in hand["scores"].items()}
    if rng.random() < 0.5:
        last = log["hands"][-1]
        log["hands"][-1] = {key: last[key] for key in ("players", "deal") if key in last}
        log["hands"][-1]["moves"] = last.get("moves", [])[: rng.randrange(30)]


@settings(max_examples=400)
@given(st.integers(0, 2**32).map(random.Random))
def test_no_unseen_card_is_anywhere_in_a_report(rng):
    log = any_log(rng)
    spoil(rng, log)
    viewer = rng.choice([None, *log["players"]])
    given_as = referee.convert(log, "text") if rng.random() < 0.2 else log
    report = referee.check(given_as, viewer=viewer, public=not viewer, steps=True, explain=rng.random() < 0.1)
    assert unseen_in_report(report.to_dict(), log, viewer) == set()
    assert report.to_dict("vi")["summary"]
    whole = referee.check(log)
    assert [(f.code, f.hand, f.move) for f in report.findings] == [(f.code, f.hand, f.move) for f in whole.findings]
    assert report.totals == whole.totals


def redealt(rng, log, viewer):
    """With the cards that the viewer has not seen dealt anew, and often so that one player has all the twos left."""
    (hand,) = log["hands"]
    seen = {card for move in hand["moves"] for card in move.get("cards", ())} | {*hand["deal"].get(viewer, ())}
    hidden = [card for card in map(code, range(52)) if card not in seen]
    rng.shuffle(hidden)
    if rng.random() < 0.5:
        hidden.sort(key=lambda card: card[0] == "2")
    deal = {name: [card if card in seen else hidden.pop() for card in cards] for name, cards in hand["deal"].items()}
    return log | {"hands": [hand | {"deal": deal}]}


def what_happened(log):
    report = referee.check(log)
    findings = [(each.code, each.move, each.player) for each in report.findings]
    return findings, report.position and (report.position.gone, report.position.turn), report.hands[0].instant_win


@settings(max_examples=250)
@given(st.integers(0, 2**32).map(random.Random), st.sampled_from(list(PRESETS)))
def test_no_view_differs_between_two_deals_that_look_the_same(rng, preset):
    log = Match(rng, preset, most_hands=1).log
    moves = log["hands"][0].get("moves", [])[: rng.randrange(12)]
    if len(moves) > 2 and rng.random() < 0.5:
        moves.pop(rng.randrange(1, len(moves)))
    hands = [{"deal": log["hands"][0]["deal"], "moves": moves}]
    log = {"ruleset": preset, "players": log["players"], "start": rng.choice([None, {}]), "hands": hands}
    viewer = rng.choice([None, *log["players"]])
    other = redealt(rng, log, viewer)
    happened = what_happened(log)
    # The rules themselves tell who opens, and a move that only one deal makes a fault does not look the same.
    assume(happened == what_happened(other) and happened[1] is not None)
    given_as = rng.choice([lambda each: each, lambda each: referee.convert(each, "text")])
    views = [
        referee.check(given_as(each), viewer=viewer, public=not viewer, explain=True, steps=True).to_dict()
        for each in (log, other)
    ]
    assert views[0] == views[1]


def test_the_presets_that_fit_do_not_show_an_opponents_four_twos():
    usual, lucky = (
        two_hands(("An", "3S"), an=AN.replace("2H", "AD"), binh=BINH.replace("KS KH 2S", last), rules="casual")
        for last in ("KS KH 2S", "2C 2D 2S")
    )
    lucky["hands"][0]["deal"]["Bình"] = lucky["hands"][0]["deal"]["Bình"].replace("QH", "2H")
    assert referee.check(usual, explain=True).fits != referee.check(lucky, explain=True).fits
    assert referee.check(usual, explain=True, viewer="An").fits == referee.check(lucky, explain=True, viewer="An").fits


def test_the_search_for_unseen_cards_finds_them_in_a_whole_report():
    log = two_hands(("An", "4S"))
    assert {"3S", "2S"} <= unseen_in_report(referee.check(log, steps=True).to_dict(), log, None)


FOUR_TWOS = "3S 4S 5S 6C 7C 8D 9D JS QC 2S 2C 2D 2H"
SIX_PAIRS = "3C 3D 4C 4D 6S 6H 8S 8H 10S 10C KS KH AS"
LISTED = {"instant_wins": ["four_twos", "six_pairs"], "instant_win_order": "listed"}


@pytest.mark.parametrize(
    ("log", "hidden", "instead"),
    [
        (two_hands(("An", "3S"), ("Bình", "AH")), "was dealt to An", "had not been dealt A♥"),
        (two_hands(("Bình", "4H")), "3♠", "An holds the lowest card dealt"),
        (two_hands(("An", "4S")), "3♠", "must include the lowest card dealt."),
        (two_hands(("An", "3 3")), "3♠", "cannot have held 3 3."),
        (two_hands(an=AN.replace("2H", "2S")), "2♠", "a card is dealt more often"),
        (two_hands(("An", "3S"), an=FOUR_TWOS, binh=SIX_PAIRS, rules=LISTED), "four twos", "An won at the deal"),
        (two_hands(an=FOUR_TWOS, binh=SIX_PAIRS, rules=LISTED, instant_win="Bình"), "four twos", "another winning"),
    ],
)
def test_a_message_keeps_its_reason_and_loses_only_the_hidden_cards(log, hidden, instead):
    def said(**view):
        return conforms(referee.check(log, **view).to_dict(), "report")["findings"][0]["message"]

    assert hidden in said()
    assert said(viewer="u1") == said()
    assert hidden not in said(public=True)
    assert instead in said(public=True)


def test_a_viewer_keeps_their_own_plays_and_cards():
    log = two_hands(("An", "3S"))
    whole, own, other = (referee.check(log, steps=True, viewer=name) for name in (None, "binh", "An"))
    assert own.position.legal_plays == whole.position.legal_plays != []
    assert (own.position.jumps, other.position.jumps, other.position.legal_plays) == ({"An": None}, {"An": []}, None)
    assert own.hands[0].steps[0]["held"] == {"Bình": BINH.split()}


def test_a_log_for_a_viewer_has_only_their_deal_and_no_meta():
    log = two_hands(("An", "3S"), meta={"seed": 7}, held={"Bình": "2S"}) | {"meta": {"seed": 7}}
    log["hands"][0]["moves"][0]["meta"] = {"seed": 7}
    game = referee.Game.from_log(log)
    assert game.log(viewer="An")["hands"] == [
        {"deal": {"An": AN.split()}, "moves": [{"player": "An", "cards": ["3S"]}]}
    ]
    assert cards_in(game.log(public=True)) == {"3S"}
    assert "seed" not in json.dumps(game.log(viewer="Bình"))


def test_the_reading_of_a_note_quotes_no_deal_and_no_talk():
    text = note("An: 3S\n# Bình still has the 2S", players="An, Bình", head=f"Deal An: {AN}\nDeal Bình: {BINH}")
    assert re.search("2[S♠]", json.dumps(referee.check(text).to_dict()["reading"], ensure_ascii=False))
    assert cards_in(referee.check(text, public=True).to_dict()) == {"3S"}


def test_a_viewer_must_be_at_the_table():
    (cause,) = problem(two_hands(), viewer="Chi").errors
    assert (cause.pointer, "not at this table" in cause.message) == ("/viewer", True)
