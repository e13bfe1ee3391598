"""Combinations, instant wins and prices. A card is 0 (3♠) to 51 (2♥)."""

from collections import Counter, namedtuple
from functools import cache
from itertools import combinations, product

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
Combo = namedtuple("Combo", "cards kind")
THREE_OF_SPADES = 0
WITHOUT_HOUSE_RULES = {
    "scoring": "rules",
    "best_total": "highest",
    "deal_size": {},
    "instant_win_order": "seats",
    "frozen_replaces_place": True,
    "chop_counts_twos": False,
    "last_three_payment": 0,
    "last_three_times": 1,
    "blame": [],
    "suited_runs": "plain",
    "no_lead": [],
    "ties": "shared",
    "leave_payment": 0,
}


def code(card):
    return RANKS[card // 4] + "SCDH"[card % 4]


def is_two(card):
    return card >= 48


def is_red(card):
    return card % 4 >= 2


def combos(hand, rules):
    north = rules["matching"] == "northern"
    ranks = [sorted(card for card in hand if card // 4 == rank) for rank in range(13)]
    found = []
    for cards in ranks:
        for size, kind in enumerate(["single", "pair", "triple", "quad"], 1):
            for pick in combinations(cards, size):
                if not (north and size == 2 and not is_two(pick[0]) and is_red(pick[0]) != is_red(pick[1])):
                    found.append(Combo(pick, kind))
    for low in range(13):
        for high in range(low + 1, 13 if rules["twos_in_runs"] else 12):
            span = ranks[low : high + 1]
            if not all(span):
                break
            if len(span) >= 3:
                found += [Combo(run, "run") for run in product(*span) if not north or len({c % 4 for c in run}) == 1]
            if len(span) >= (rules["min_pair_run"] or 99):
                for pairs in product(*(combinations(cards, 2) for cards in span)):
                    found.append(Combo(sum(pairs, ()), f"pair_run_{len(span)}"))
    return found


def label(combo):
    if combo.kind in ("single", "pair", "triple") and is_two(combo.cards[0]):
        return ["two", "two_pair", "two_triple"][len(combo.cards) - 1]
    return combo.kind


def is_twos(combo: Combo) -> bool:
    return label(combo) in ("two", "two_pair", "two_triple")


def is_suited(combo):
    return combo.kind == "run" and len({card % 4 for card in combo.cards}) == 1


def objection(play, table, rules):
    """Why a combination does not beat the table, whose kind is None if it is no combination."""
    if len(play.cards) != len(table.cards) or table.kind not in (None, play.kind):
        return None if label(table) in rules["bombs"].get(play.kind, ()) else "wrong_shape"
    if rules["matching"] == "northern" and table.kind and not label(play).startswith("two"):
        trait = is_red if play.kind == "pair" else lambda card: card % 4
        free = play.kind.startswith("pair_run")
        if not free and set(map(trait, play.cards)) != set(map(trait, table.cards)):
            return "wrong_suit"
    return None if play.cards[-1] > table.cards[-1] else "too_low"


def chops(play, table, rules):
    bombs = rules["bombs"]
    worth_it = table.kind in bombs or is_twos(table)
    return play.kind in bombs and worth_it and not objection(play, table, rules)


def instant_wins(hand: list[int], rules: dict, first_hand: bool) -> list[str]:
    count, red = Counter(card // 4 for card in hand), sum(map(is_red, hand))
    held = {
        "four_twos": count[12] == 4,
        "dragon": all(count[rank] for rank in range(12)),
        "six_pairs": sum(n // 2 for n in count.values()) >= 6,
        "five_pair_run": any(all(count[low + i] >= 2 for i in range(5)) for low in range(8)),
        "one_colour": len(set(map(is_red, hand))) == 1,
        "four_threes": first_hand and count[0] == 4,
        "four_triples": sum(n >= 3 for n in count.values()) >= 4,
        "three_triple_run": any(all(count[low + i] >= 3 for i in range(3)) for low in range(10)),
        "two_quads": sum(n == 4 for n in count.values()) >= 2,
        "twelve_of_a_colour": max(red, len(hand) - red) >= 12,
        "three_pairs_from_three": first_hand and THREE_OF_SPADES in hand and all(count[i] >= 2 for i in range(3)),
    }
    return [kind for kind in rules["instant_wins"] if held[kind]]


def price_of_twos(cards, rules):
    return sum(rules["prices"].get("red_two" if is_red(card) else "black_two", 0) for card in cards if is_two(card))


def chopped_price(combo, rules):
    if combo.kind == "quad" or combo.kind.startswith("pair_run"):
        return rules["prices"].get(combo.kind, 0)
    return price_of_twos(combo.cards, rules)


def leftover_price(hand: set[int], rules: dict) -> int:
    prices = rules["prices"]

    @cache
    def dearest(counts: tuple[int, ...]) -> int:
        """Of the cards counted rank by rank: the lowest rank starts a quad, a pair run or nothing."""
        if not counts:
            return 0
        ways = [dearest(counts[1:]) + (prices.get("quad", 0) if counts[0] == 4 else 0)]
        for pairs in range(rules["min_pair_run"] or 99, len(counts) + 1):
            if min(counts[:pairs]) < 2:
                break
            rest = tuple(count - 2 for count in counts[:pairs]) + counts[pairs:]
            ways.append(prices.get(f"pair_run_{pairs}", 0) + dearest(rest))
        return max(ways)

    count = Counter(card // 4 for card in hand)
    three = prices.get("three_of_spades", 0) if THREE_OF_SPADES in hand else 0
    return price_of_twos(hand, rules) + three + dearest(tuple(count[rank] for rank in range(12)))
