"""Shuffles and deals."""

from itertools import accumulate, pairwise
from random import Random


def deal_sizes(rng: Random, players: int, rules: dict) -> list[int]:
    sizes = [rules["deal_size"].get(str(players), 13)] * players
    if sum(sizes) == 51 and rng.random() < 0.6:
        sizes[rng.randrange(players)] += 1
    return sizes


def deal_cards(rng: Random, sizes: list[int], lumpy: bool) -> list[list[int]]:
    """A lumpy deal keeps cards of a rank together, which makes bombs and instant wins common."""
    pack = list(range(52))
    if lumpy:
        ranks = rng.sample(range(13), 13) if rng.random() < 0.5 else list(range(13))
        pack.sort(key=lambda card: ranks[card // 4] + rng.gauss(0, 2.5) * (rng.random() < 0.6))
    else:
        rng.shuffle(pack)
    undealt = [sizes[0]] * ((52 - sum(sizes)) // sizes[0])
    hands = [sorted(pack[start:end]) for start, end in pairwise(accumulate(sizes + undealt, initial=0))]
    return rng.sample(hands, len(sizes))


def stack_deal(rng: Random, sizes: list[int], wanted: list[tuple[int, list[int]]]) -> list[list[int]]:
    """Each seat gets the cards wanted for it, if they are free and fit. The rest are shuffled."""
    hands: list[list[int]] = [[] for _ in sizes]
    free = set(range(52))
    for seat, cards in wanted:
        if free.issuperset(cards) and len(hands[seat]) + len(cards) <= sizes[seat]:
            hands[seat] += cards
            free -= set(cards)
    pack = rng.sample(sorted(free), len(free))
    return [
        sorted(held + [pack.pop() for _ in range(size - len(held))]) for held, size in zip(hands, sizes, strict=True)
    ]


def _of_ranks(rng: Random, ranks: range | list[int], each: int) -> list[int]:
    return [rank * 4 + suit for rank in ranks for suit in rng.sample(range(4), each)]


def _in_a_row(rng: Random, ranks: int, each: int) -> list[int]:
    low = rng.randrange(13 - ranks)
    return _of_ranks(rng, range(low, low + ranks), each)


def _of_a_colour(rng: Random, count: int) -> list[int]:
    suits = rng.choice([(0, 1), (2, 3)])
    return rng.sample([card for card in range(52) if card % 4 in suits], count)


def a_bomb(rng: Random, kind: str) -> list[int]:
    return _in_a_row(rng, 1, 4) if kind == "quad" else _in_a_row(rng, int(kind[-1]), 2)


def an_instant_win(rng: Random, kind: str, size: int) -> list[int]:
    return {
        "four_twos": lambda: _of_ranks(rng, [12], 4),
        "dragon": lambda: _in_a_row(rng, 12, 1),
        "six_pairs": lambda: _of_ranks(rng, rng.sample(range(13), 6), 2),
        "five_pair_run": lambda: _in_a_row(rng, 5, 2),
        "one_colour": lambda: _of_a_colour(rng, size),
        "four_threes": lambda: _of_ranks(rng, [0], 4),
        "four_triples": lambda: _of_ranks(rng, rng.sample(range(13), 4), 3),
        "three_triple_run": lambda: _in_a_row(rng, 3, 3),
        "two_quads": lambda: _of_ranks(rng, rng.sample(range(13), 2), 4),
        "twelve_of_a_colour": lambda: _of_a_colour(rng, 12),
        "three_pairs_from_three": lambda: [0, rng.randint(1, 3), *_of_ranks(rng, [1, 2], 2)],
    }[kind]()
