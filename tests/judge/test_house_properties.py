"""Seeded games from the simulator, under house rules and at changing tables."""

import random
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from itertools import pairwise

import pytest

import referee
from tests.simulator.blame import to_blame
from tests.simulator.house import NEWER_INSTANT_WINS, evening, house_match
from tests.simulator.ledger import twos_under
from tests.simulator.match import Match
from tests.simulator.rules import THREE_OF_SPADES, chops, code, combos, instant_wins, is_suited
from tests.simulator.strikes import GAPS, strike

SEEDS = 160
CARDS = {code(card): card for card in range(52)}
each_kind = pytest.mark.parametrize("kind", [house_match, evening])


@cache
def matches(kind) -> list[Match]:
    return [kind(random.Random(seed)) for seed in range(SEEDS)]


def net(entries) -> dict:
    """What each player gains for each reason, however the payments are split."""
    sums: Counter = Counter()
    for reason, payer, payee, points in entries:
        sums[reason, payee] += points
        sums[reason, payer] -= points
    return {key: points for key, points in sums.items() if points and key[1]}


def ruling(log) -> tuple:
    report = referee.check(log)
    findings = [(finding.code, finding.hand, finding.move, finding.player) for finding in report.findings]
    return (
        report.verdict,
        findings,
        [(hand.places, hand.scores) for hand in report.hands],
        report.totals,
        report.winners,
    )


def with_a_wrong_score(rng: random.Random, match: Match) -> tuple[dict, int, str]:
    log = deepcopy(match.log)
    index = rng.choice([index for index, hand in enumerate(log["hands"]) if "scores" in hand])
    name = rng.choice(match.tables[index])
    log["hands"][index]["scores"][name] += rng.choice([-1, 1])
    return log, index + 1, name


def played_events(hand) -> Iterator[str]:
    rules = hand.rules
    if blame := to_blame(hand):
        yield f"blamed for {blame[0]}"
    if hand.frozen and not rules["frozen_replaces_place"]:
        yield "frozen and placed"
    if hand.first_out and hand.first_out.play.cards == (THREE_OF_SPADES,) and rules["last_three_times"] > 1:
        yield "multiplied"
    if "three_of_spades" in rules["prices"] and any(THREE_OF_SPADES in held for held in hand.held):
        yield "3♠ left"
    if any(combo.kind in rules["no_lead"] for cards in hand.deal for combo in combos(cards, rules)):
        yield "bomb kept from the lead"
    yield from (f"dealt {len(cards)} of {hand.size}" for cards in hand.deal)
    for chain, plays in zip(hand.chains, hand.rounds, strict=True):
        if len(chain) > 1:
            yield f"chain under {rules['chops']}"
            if twos_under(chain[0][1], plays, rules):
                yield "chain over stacked twos"
        for (_, table), (_, play) in pairwise(plays):
            if rules["suited_runs"] != "plain" and rules["matching"] == "any" and is_suited(table) and is_suited(play):
                yield "suited run answered"
            if play.kind != table.kind and not chops(play, table, rules):
                yield f"bomb on a {table.kind}"


def events(match: Match) -> Iterator[str]:
    rules, winner = match.rules, None
    yield from (rules["scoring"], rules["best_total"], f"{len(match.names)} players")
    if rules["ties"] == "play_on" and match.counted > (rules["hand_limit"] or 99):
        yield "tie played off"
    if len(match.leaders()) > len(match.log.get("winners", match.names)):
        yield "tie broken by seat"
    for index, (written, hand) in enumerate(zip(match.log["hands"], match.hands, strict=True)):
        yield from (entry.reason for entry in match.ledgers[index])
        if winner and winner not in match.tables[index] and rules["later_lead"] == "winner":
            yield "winner sits out"
        winner = written.get("places", [winner])[0]
        if hand:
            yield from played_events(hand) if hand.over else ()
            continue
        first = not match.counted_before[index]
        held = {name: instant_wins([CARDS[c] for c in cards], rules, first) for name, cards in written["deal"].items()}
        yield from held[winner]
        if rules["instant_win_order"] == "listed" and len({kinds[0] for kinds in held.values() if kinds}) > 1:
            yield "an earlier kind wins"
        if isinstance(rules["instant_win_payment"], dict) and len(held[winner]) > 1:
            yield "paid for the dearest kind"


def test_the_matches_reach_every_house_rule():
    reached = {event for kind in (house_match, evening) for match in matches(kind) for event in events(match)}
    wanted = {
        *("place", "instant_win", "cards", "frozen", "chop", "adjustment", "leftovers", "last_three", "blame"),
        *("leave", "suited run answered", "bomb kept from the lead", "tie played off", "tie broken by seat"),
        *("as_written", "lowest", "frozen and placed", "multiplied", "3♠ left", "dealt 18 of 3", "dealt 26 of 2"),
        *("blamed for frozen", "blamed for feeding", "12 players", "winner sits out"),
        *("chain under each_alone", "chain under doubling", "chain over stacked twos"),
        *(f"bomb on a {kind}" for kind in ("single", "pair", "triple", "run")),
        *(*NEWER_INSTANT_WINS, "an earlier kind wins", "paid for the dearest kind"),
    }
    assert wanted - reached == set()


@each_kind
def test_a_legal_match_is_valid_and_scored_as_the_simulator_scores_it(kind):
    for seed, match in enumerate(matches(kind)):
        report = referee.check(match.log)
        assert (report.verdict, report.complete) == ("valid", True), seed
        assert (report.totals, list(report.winners)) == (match.log["totals"], match.log.get("winners", [])), seed
        for hand, written, ledger, table in zip(
            report.hands, match.log["hands"], match.ledgers, match.tables, strict=True
        ):
            assert hand.scores == written.get("scores", dict.fromkeys(table, 0)), seed
            if match.rules["scoring"] == "rules":
                names = dict(enumerate(table))
                expected = net((e.reason, names.get(e.payer), names[e.payee], e.points) for e in ledger)
                assert net((e.reason, e.payer, e.payee, e.points) for e in hand.ledger) == expected, seed


@each_kind
def test_striking_facts_out_never_yields_a_finding(kind):
    for seed, match in enumerate(matches(kind)):
        rng = random.Random(seed)
        for gaps in ([GAPS[seed % len(GAPS)]], rng.sample(GAPS, rng.randint(2, 5))):
            assert referee.check(strike(rng, match, gaps)).to_dict()["findings"] == [], (seed, gaps)


@each_kind
def test_a_score_that_is_wrong_by_one_is_found(kind):
    for seed, match in enumerate(matches(kind)):
        log, number, name = with_a_wrong_score(random.Random(seed), match)
        found = [(finding.code, finding.hand, finding.player) for finding in referee.check(log).findings]
        if match.rules["scoring"] == "as_written":
            assert ("wrong_total", None, name) in found, seed
        else:
            assert found == [("wrong_score", number, name)], seed


@each_kind
def test_a_transcript_gets_the_same_ruling(kind):
    for seed, match in enumerate(matches(kind)[:60]):
        rng = random.Random(seed)
        struck = strike(rng, match, ["sheet", *rng.sample(GAPS, 2)])
        for log in (with_a_wrong_score(rng, match)[0] if seed % 2 else match.log, struck):
            assert ruling(referee.convert(log, "text")) == ruling(log), seed
