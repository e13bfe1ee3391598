from collections import Counter
from itertools import combinations, product
from math import comb

import pytest

from referee.formats.notation import read_cards
from referee.game.cards import PACK, card
from referee.game.combinations import Play, flaw
from referee.game.presets import PRESETS


def kinds(plays, preset):
    return Counter((play.shape, play.size) for play in map(Play, plays) if not flaw(play, PRESETS[preset]))


def test_every_choice_of_up_to_four_cards():
    plays = [cards for size in range(1, 5) for cards in combinations(PACK, size)]
    of_a_rank = {("single", 1): 52, ("pair", 2): 13 * comb(4, 2), ("triple", 3): 13 * comb(4, 3), ("quad", 4): 13}
    assert kinds(plays, "standard") == of_a_rank | {("run", 3): 10 * 4**3, ("run", 4): 9 * 4**4}
    assert kinds(plays, "casual") == of_a_rank | {("run", 3): 11 * 4**3, ("run", 4): 10 * 4**4}
    assert kinds(plays, "mien-bac") == of_a_rank | {("pair", 2): 12 * 2 + 6, ("run", 3): 10 * 4, ("run", 4): 9 * 4}


def rank_patterns(size, lowest=0):
    """Every way of taking so many cards, as (rank, how many) pairs."""
    if not size:
        yield ()
    for rank, count in product(range(lowest, 13), range(1, min(size, 4) + 1)):
        yield from (((rank, count), *rest) for rest in rank_patterns(size - count, rank + 1))


@pytest.mark.parametrize("size", [5, 6])
def test_every_pattern_of_ranks_weighted_by_its_suits(size):
    counts, every = Counter(), 0
    for pattern in rank_patterns(size):
        ways = 1
        for _, count in pattern:
            ways *= comb(4, count)
        every += ways
        play = Play(card(rank, 1 << suit) for rank, count in pattern for suit in range(count))
        if not flaw(play, PRESETS["standard"]):
            counts[play.shape] += ways
    assert every == comb(52, size)
    assert counts == {"run": (13 - size) * 4**size} | ({"pair_run": 10 * 6**3} if size == 6 else {})


@pytest.mark.parametrize(("preset", "ranks"), [("standard", 12), ("casual", 13)])
def test_runs_and_pair_runs_of_every_length(preset, ranks):
    chosen = [subset for length in range(2, 14) for subset in combinations(range(13), length)]
    runs = kinds(([card(rank, 1) for rank in subset] for subset in chosen), preset)
    assert runs == {("run", length): ranks - length + 1 for length in range(3, ranks + 1)}
    pairs = kinds(
        ([card(rank, suit) for rank in subset for suit in (1, 8)] for subset in chosen if len(subset) <= 6), preset
    )
    assert pairs == {("pair_run", 2 * length): ranks - length + 1 for length in range(3, 7)}


@pytest.mark.parametrize(
    ("cards", "preset", "why"),
    [
        ("A 2 3", "casual", "no_shape"),
        ("K A 2", "standard", "two_in_run"),
        ("5566", "standard", "short_pair_run"),
        ("556677", "mien-bac", "no_pair_runs"),
        ("5♠ 5♥", "mien-bac", "mixed_colours"),
        ("2♠ 2♥", "mien-bac", None),
        ("5♠ 6 7red", "mien-bac", "mixed_suits"),
        ("5♠ 6 7black", "mien-bac", None),
    ],
)
def test_why_cards_are_no_combination(cards, preset, why):
    assert flaw(Play(read_cards(cards)), PRESETS[preset]) == why
