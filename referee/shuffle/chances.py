"""The chance that a fair hand holds a bomb or an instant win, counted in a large sample by the game's own rules."""

from collections import Counter
from functools import cache

import numpy as np

from referee.game.cards import PACK_SIZE
from referee.game.combinations import held_bombs
from referee.game.instant_wins import held_wins
from referee.game.ruleset import BOMB_KINDS, INSTANT_WINS

SAMPLE, _AT_ONCE = 200_000, 10_000


@cache
def _holdings(size: int) -> Counter[frozenset[str]]:
    """Seeded, so that an archive gets the same figures each time."""
    rng, found = np.random.default_rng(size), Counter[frozenset[str]]()
    packs = np.tile(1 << np.arange(PACK_SIZE, dtype=np.int64), (_AT_ONCE, 1))
    for _ in range(SAMPLE // _AT_ONCE):
        hands = rng.permuted(packs, axis=1)[:, :size].sum(axis=1).tolist()
        found.update(frozenset(held_bombs(hand, BOMB_KINDS) + held_wins(hand, INSTANT_WINS)) for hand in hands)
    return found


@cache
def chance_of(kinds: tuple[str, ...], size: int) -> float:
    """That a hand of this size holds any of these kinds."""
    return sum(count for held, count in _holdings(size).items() if held.intersection(kinds)) / SAMPLE
