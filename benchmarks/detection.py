"""How often a legal match is accused, and how often a single fault is found where it was put."""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import referee
from referee.game.presets import PRESETS
from tests.simulator.faults import KINDS, faulty_match
from tests.simulator.match import Match
from tests.simulator.strikes import GAPS, cut, strike

LEGAL, CUTS, EACH_FAULT, _CHUNK = 50_000, 10_000, 1_000, 250
_ONLY_UNDER = {
    "wrong_suit": ["mien-bac"],
    "finish_on_two": ["mien-bac"],
    "match_over": ["standard"],
    "player_out": ["standard", "casual", "mien-nam", "mien-bac"],
    "instant_win_ignored": ["standard", "mien-nam", "dem-la"],
}


def _legal(first: int) -> Counter:
    counts: Counter = Counter()
    for seed in range(first, first + _CHUNK):
        rng, preset = random.Random(seed), list(PRESETS)[seed % len(PRESETS)]
        match = Match(rng, preset, extras=True)
        struck = strike(rng, match, rng.sample(GAPS, rng.randint(1, 5)))
        for form, log in (("Legal, in full", match.log), ("Legal, with facts struck out", struck)):
            counts[form, "tried"] += 1
            if referee.check(log).findings:
                counts[form, "accused"] += 1
                print(f"accused: {form}, seed {seed}")
    return counts


def _cuts() -> Counter:
    counts: Counter = Counter()
    for seed in range(CUTS):
        rng = random.Random(seed)
        if log := cut(rng, Match(rng, list(PRESETS)[seed % len(PRESETS)], most_hands=1)):
            findings = referee.check(log).findings
            counts["clean" if not findings else "unless" if findings[0].unless else "accused"] += 1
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
        counts = sum(pool.map(_legal, range(0, LEGAL, _CHUNK)), Counter())
        print("\n| Matches | Tried | Accused |\n|---|---|---|")
        for form in dict.fromkeys(form for form, _ in counts):
            print(f"| {form} | {counts[form, 'tried']:,} | {counts[form, 'accused']} |", flush=True)
        cuts = _cuts()
        print("\n| Legal cuts | No finding | The first has `unless` | The first has none |\n|---|---|---|---|")
        print(f"| {cuts.total():,} | {cuts['clean']:,} | {cuts['unless']:,} | {cuts['accused']:,} |")
        print("\n| Fault | Injected | Found at its place | With no other finding |\n|---|---|---|---|")
        for kind, (placed, alone) in zip(KINDS, pool.map(_faulty, KINDS), strict=True):
            print(f"| `{kind}` | {EACH_FAULT:,} | {placed:,} | {alone:,} |", flush=True)
