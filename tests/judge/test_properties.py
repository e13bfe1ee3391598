"""Seeded games from the simulator, under presets and random rulesets."""

import random
from collections import Counter
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.game.presets import PRESETS
from tests.simulator.faults import KINDS, faulty_match
from tests.simulator.match import Match, random_ruleset
from tests.simulator.rules import code, combos
from tests.simulator.strikes import GAPS, strike
from tests.support import conforms

seeds = st.integers(0, 2**32).map(random.Random)
rulesets = st.sampled_from(list(PRESETS)) | seeds.map(random_ruleset)


@settings(max_examples=300)
@given(seeds, rulesets)
def test_a_legal_match_ends_is_valid_and_its_ledger_adds_up(rng, ruleset):
    match = Match(rng, ruleset, extras=True)
    report = referee.check(match.log)
    assert (report.verdict, report.complete) == ("valid", True)
    assert report.totals == match.log["totals"]
    for hand, written in zip(report.hands, match.log["hands"], strict=True):
        sums = Counter()
        for entry in hand.ledger:
            sums[entry.payee] += entry.points
            sums[entry.payer] -= entry.points
        assert hand.scores == {name: sums[name] for name in match.names}
        points = match.rules["place_points"][str(len(match.names))]
        placed_all = len(hand.places) == len(match.names) or not any(points)
        if sum(points) == 0 and placed_all and "moves" in written:
            assert sum(hand.scores.values()) == 0


@settings(max_examples=40)
@given(seeds, rulesets, st.integers(1, 40))
def test_legal_plays_are_exactly_what_the_referee_accepts(rng, ruleset, stop):
    def halt(match, hand):
        match.halted = len(hand.moves) >= stop
        return match.halted

    match = Match(rng, ruleset, most_hands=1, lumpy=True, meddler=halt)
    if not match.halted:
        return
    hand, position = match.hands[0], referee.check(match.log).position
    assert position.turn == match.names[hand.turn]
    loosest = match.rules | {"matching": "any", "twos_in_runs": True, "min_pair_run": 2}
    for seat, name in enumerate(match.names):
        listed = position.legal_plays if seat == hand.turn else position.jumps[name]
        legal = hand.legal(seat) if seat in hand.playing else []
        assert listed == [list(map(code, c.cards)) for c in sorted(legal, key=lambda c: (len(c.cards), c.cards[::-1]))]
        tried = combos(hand.held[seat], loosest)
        for combo in [*rng.sample(tried, min(25, len(tried))), *legal[:10]]:
            log = deepcopy(match.log)
            log["hands"][0]["moves"].append({"player": name, "cards": list(map(code, combo.cards))})
            assert (not referee.check(log).findings) == (list(map(code, combo.cards)) in listed)


@pytest.mark.parametrize("kind", KINDS)
def test_one_slip_gives_one_finding_with_a_message_in_each_language(kind):
    rng, found = random.Random(kind), 0
    while found < 8:
        ruleset = "mien-bac" if kind in ("finish_on_two", "wrong_suit") else rng.choice([*PRESETS, random_ruleset(rng)])
        if faulty := faulty_match(rng, ruleset, kind):
            found += 1
            report = referee.check(faulty[0], explain=found == 1)
            assert [(f.code, f.hand, f.move) for f in report.findings] == [faulty[1]]
            english, vietnamese = (conforms(report.to_dict(lang), "report")["findings"][0] for lang in ("en", "vi"))
            assert english["message"] != vietnamese["message"]
            assert (english["player"] or "") in english["message"]


@settings(max_examples=600)
@given(seeds, rulesets, st.sets(st.sampled_from(GAPS), min_size=1))
def test_striking_facts_out_of_a_legal_match_never_yields_a_finding(rng, ruleset, gaps):
    log = strike(rng, Match(rng, ruleset, extras=True), gaps)
    assert referee.check(log).to_dict()["findings"] == []


@settings(max_examples=60)
@given(seeds, rulesets, st.sampled_from(KINDS))
def test_asking_for_steps_changes_no_ruling(rng, ruleset, kind):
    log = (faulty_match(rng, ruleset, kind) or [Match(rng, ruleset, extras=True).log])[0]
    moves = log["hands"][0].get("moves")
    if moves and rng.random() < 0.5:
        moves.insert(rng.randrange(len(moves)), moves.pop(rng.randrange(len(moves))))
    stepwise = referee.check(log, steps=True).to_dict()
    for hand in stepwise["hands"]:
        del hand["steps"]
    assert referee.check(log).to_dict() == stepwise
