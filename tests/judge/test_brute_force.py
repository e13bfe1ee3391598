"""The ruling on a log with gaps, against the rulings on every way of filling them."""

import random
from itertools import permutations, product

from hypothesis import given, settings
from hypothesis import strategies as st

import referee

NAMES = ["An", "Bình", "Chi"]
FILLINGS = {"": "SCDH", "red": "DH", "black": "SC"}


def is_legal(log):
    return not referee.check(log, confirm=True).findings


def with_suits(plays):
    """Each way of giving the cards distinct suits. Any other way repeats a card, so is a fault."""
    cards = [(index, card) for index, play in enumerate(plays) for card in play]
    by_rank = {rank: [(i, card) for i, card in cards if card[0] == rank] for rank in {card[0] for _, card in cards}}
    ways = [
        [
            [(index, rank + suit) for (index, _), suit in zip(of_rank, suits, strict=True)]
            for suits in permutations("SCDH", len(of_rank))
            if all(suit in FILLINGS.get(card[1:], card[1:]) for (_, card), suit in zip(of_rank, suits, strict=True))
        ]
        for rank, of_rank in sorted(by_rank.items())
    ]
    for way in product(*ways):
        yield [[card for of_rank in way for i, card in of_rank if i == index] for index in range(len(plays))]


@settings(max_examples=250)
@given(st.integers(0, 2**32).map(random.Random))
def test_unknown_suits(rng):
    size, opens, rounds, budget = rng.choice([3, 4]), rng.random() < 0.4, [], 7
    while budget > 1:
        count = rng.choice([1, 1, 2])
        ranks = sorted(rng.choices("34", k=min(rng.randint(1, 3), budget // count)))
        rounds.append(
            [[rank + rng.choice(["", "", "", "", "red", "black", *"SCDH"]) for _ in range(count)] for rank in ranks]
        )
        budget -= count * len(ranks) + rng.randrange(3)

    def log_with(plays):
        plays, moves, seat, names = iter(plays), [], 0, [*NAMES, "Dũng"][:size]
        for played in rounds:
            for step in range(len(played)):
                moves.append({"player": names[(seat + step) % size], "cards": next(plays)})
            seat = (seat + len(played) - 1) % size
            moves.append({"all_pass": True})
        return {"players": names, "hands": [{"moves": moves}], "start": None if opens else {}}

    plays = [play for played in rounds for play in played]
    assert is_legal(log_with(plays)) == any(is_legal(log_with(filled)) for filled in with_suits(plays))


def with_passes(log, written):
    """Whether passes by whoever's turn it is can be put in so that the log is legal."""
    moves = log["hands"][0]["moves"]
    report = referee.check(log, confirm=True)
    if report.findings or not written:
        return not report.findings
    ways = [(written[0], written[1:])]
    if report.position and report.position.can_pass:
        ways.append(({"player": report.position.turn, "pass": True}, written))
    return any(with_passes(log | {"hands": [{"moves": [*moves, move]}]}, rest) for move, rest in ways)


@settings(max_examples=300)
@given(st.integers(0, 2**32).map(random.Random))
def test_omitted_passes(rng):
    rules = rng.choice(
        ["standard", "casual", {"pass": "turn"}, {"bombs_after_pass": ["quad"]}, {"bombs_out_of_turn": ["quad"]}]
    )
    plays = [[c] for c in ("5S", "6S", "7S", "KS", "2S", "2H")] + [[rank + s for s in "SCDH"] for rank in "89"]
    moves = []
    for play in sorted(rng.sample(plays, rng.randint(2, 5)), key=lambda play: plays.index(play) + rng.gauss(0, 1.5)):
        moves.append({"player": rng.choice(NAMES), "cards": play, "out": rng.random() < 0.2})
        if rng.random() < 0.25:
            moves.append({"player": rng.choice(NAMES), "pass": True})
    log = {"ruleset": rules, "players": [*NAMES, "Dũng"], "start": {"mid_hand": True}}
    omitted = log | {"passes": "omitted", "hands": [{"moves": moves}]}
    assert is_legal(omitted) == with_passes(log | {"hands": [{"moves": []}]}, moves)
