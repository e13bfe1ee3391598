"""What chopped plays and leftover cards are worth. Where a two's colour is unknown, the worth has bounds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.game.cards import ACE, BLACK, RED, THREE_OF_SPADES, TWO, Card, may_be, rank_of
from referee.game.combinations import Play
from referee.game.ruleset import Ruleset


class Bounds(NamedTuple):
    least: int
    most: int


def _twos_among(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if rank_of(card) == TWO]


@lru_cache(maxsize=256)
def _price_of_two(card: Card, rules: Ruleset) -> Bounds:
    prices = [rules.prices.get(item, 0) for item, colour in (("black_two", BLACK), ("red_two", RED)) if card & colour]
    return Bounds(min(prices), max(prices))


def price_of_twos(cards: Sequence[Card], rules: Ruleset) -> Bounds:
    least = most = 0
    for two in cards:
        price = _price_of_two(two, rules)
        least, most = least + price.least, most + price.most
    return Bounds(least, most)


def chopped_value(play: Play, rules: Ruleset) -> Bounds:
    if play.kind and play.shape in ("quad", "pair_run"):
        price = rules.prices.get(play.kind, 0)
        return Bounds(price, price)
    return price_of_twos(_twos_among(play.cards), rules)


@lru_cache(maxsize=4096)
def _dearest(pairs: tuple[int, ...], rules: Ruleset) -> tuple[int, tuple[int, ...]]:
    """The worth of the dearest priced combinations, given the pairs of each rank, and the pairs that they use."""
    if not pairs:
        return 0, ()
    worth, used = _dearest(pairs[1:], rules)
    best = worth, (0, *used)
    if pairs[0] < 2 and not all(pairs[:3]):
        return best
    choices: list[tuple[str, tuple[int, ...]]] = [("quad", (2,))]
    if rules.min_pair_run is not None:
        choices += [(f"pair_run_{length}", (1,) * length) for length in range(3, min(6, len(pairs)) + 1)]
    for item, needs in choices:
        needs += (0,) * (len(pairs) - len(needs))
        rest = tuple(map(int.__sub__, pairs, needs))
        if rules.prices.get(item) and min(rest) >= 0:
            worth, used = _dearest(rest, rules)
            best = max(best, (worth + rules.prices[item], tuple(map(int.__add__, used, needs))))
    return best


def _combinations(cards: Sequence[Card], rules: Ruleset) -> tuple[int, list[Card]]:
    # A quad or three pairs takes at least three cards that repeat a rank.
    if len(cards) < 4 or len(cards) - len(set(map(rank_of, cards))) < 3:
        return 0, []
    by_rank: list[list[Card]] = [[] for _ in range(TWO + 1)]
    for card in cards:
        by_rank[rank_of(card)].append(card)
    worth, used = _dearest(tuple([min(len(of_rank) // 2, 2) for of_rank in by_rank[: ACE + 1]]), rules)
    return worth, [card for rank, pairs in enumerate(used) if pairs for card in by_rank[rank][: 2 * pairs]]


def leftover_value(
    sure: Sequence[Card], maybe: Sequence[Card], count: int, rules: Ruleset
) -> tuple[Bounds, tuple[Card, ...]]:
    """The worth of `count` cards: the `sure` ones and some of `maybe`. Also the sure cards that carry a price."""
    held_twos = _twos_among(sure)
    twos = price_of_twos(held_twos, rules)
    worth, priced = _combinations(sure, rules)
    least, most = twos.least + worth, twos.most + worth
    if maybe:
        more_twos = sorted((_price_of_two(card, rules).most for card in _twos_among(maybe)), reverse=True)
        most = twos.most + sum(more_twos[: max(0, count - len(sure))])
        if count >= 4:
            most += _combinations([*sure, *maybe], rules)[0]
    if price := rules.prices.get("three_of_spades"):
        possible = (*sure, *maybe) if count > len(sure) else sure
        most += price * any(may_be(card, THREE_OF_SPADES) for card in possible)
        if THREE_OF_SPADES in sure:
            least += price
            priced = priced if THREE_OF_SPADES in priced else [THREE_OF_SPADES, *priced]
    return Bounds(least, max(least, most)), (*priced, *held_twos)
