"""How often a legal match is accused, and how often a single fault is found where it was put."""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import referee
from referee.game.presets import PRESETS
from tests.simulator.faults import KINDS, faulty_match
from tests.simulator.house import evening, house_match
from tests.simulator.match import Match
from tests.simulator.strikes import GAPS, cut, strike

LEGAL, HOUSE, EVENINGS, CUTS, EACH_FAULT, _CHUNK = 50_000, 20_000, 20_000, 10_000, 1_000, 250
_ONLY_UNDER = {
    "wrong_suit": ["mien-bac"],
    "finish_on_two": ["mien-bac"],
    "match_over": ["standard"],
    "player_out": ["standard", "casual", "mien-nam", "mien-bac"],
    "instant_win_ignored": ["standard", "mien-nam", "dem-la"],
}


def _under_a_preset(rng: random.Random, seed: int) -> Match:
    return Match(rng, list(PRESETS)[seed % len(PRESETS)], extras=True)


_LEGAL_MATCHES = {
    "Legal": (LEGAL, _under_a_preset),
    "Legal under house rules": (HOUSE, lambda rng, _: house_match(rng)),
    "Legal at changing tables": (EVENINGS, lambda rng, _: evening(rng)),
}


def _legal(kind: str, first: int) -> Counter:
    counts: Counter = Counter()
    for seed in range(first, first + _CHUNK):
        rng = random.Random(seed)
        match = _LEGAL_MATCHES[kind][1](rng, seed)
        struck = strike(rng, match, rng.sample(GAPS, rng.randint(1, 5)))
        for form, log in ((f"{kind}, in full", match.log), (f"{kind}, with facts struck out", struck)):
            counts[form, "tried"] += 1
            if referee.check(log, confirm=True).findings:
                counts[form, "accused"] += 1
                print(f"accused: {form}, seed {seed}")
    return counts


def _cuts(at_a_lead: bool) -> Counter:
    counts: Counter = Counter()
    for seed in range(CUTS):
        rng = random.Random(seed)
        if log := cut(rng, Match(rng, list(PRESETS)[seed % len(PRESETS)], most_hands=1), at_a_lead):
            report = referee.check(log)
            counts["accused" if report.findings else "asked" if report.questions else "clean"] += 1
    return counts


def _faulty(kind: str) -> tuple[int, int]:
    rng, placed, alone = random.Random(kind), 0, 0
    presets = _ONLY_UNDER.get(kind, list(PRESETS))
    for number in range(EACH_FAULT):
        while not (faulty := faulty_match(rng, presets[number % len(presets)], kind)):
            pass
        log, expected = faulty
        found = [(finding.code, finding.hand, finding.move) for finding in referee.check(log).findings]
        placed, alone = placed + (expected in found), alone + (found == [expected])
    return placed, alone


def run() -> None:
    with ProcessPoolExecutor() as pool:
        counts: Counter = Counter()
        for kind, (count, _) in _LEGAL_MATCHES.items():
            counts = sum(pool.map(partial(_legal, kind), range(0, count, _CHUNK)), counts)
        print("\n| Matches | Tried | Accused |\n|---|---|---|")
        for form in dict.fromkeys(form for form, _ in counts):
            print(f"| {form} | {counts[form, 'tried']:,} | {counts[form, 'accused']} |", flush=True)
        print("\n| Legal cuts | Tried | No finding | A question | Accused |\n|---|---|---|---|---|")
        for name, cuts in zip(("At a lead", "At any play"), pool.map(_cuts, (True, False)), strict=True):
            print(f"| {name} | {cuts.total():,} | {cuts['clean']:,} | {cuts['asked']:,} | {cuts['accused']:,} |")
        print("\n| Fault | Injected | Found at its place | With no other finding |\n|---|---|---|---|")
        for kind, (placed, alone) in zip(KINDS, pool.map(_faulty, KINDS), strict=True):
            print(f"| `{kind}` | {EACH_FAULT:,} | {placed:,} | {alone:,} |", flush=True)
