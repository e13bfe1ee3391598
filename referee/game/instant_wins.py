"""Hands that win at the deal (tới trắng)."""

from collections.abc import Sequence

from referee.game.cards import (
    ACE,
    ANY_SUIT,
    BELOW_TWO,
    BLACK,
    EACH_RANK,
    RED,
    REDS,
    THREE,
    THREE_OF_SPADES,
    TWO,
    Card,
    in_a_row,
    may_be,
    rank_counts,
    rank_of,
)

FIRST_HAND_ONLY = ("four_threes", "three_pairs_from_three")
BY_SUIT = ("one_colour", "twelve_of_a_colour", "three_pairs_from_three")
_THREE_TO_FIVE = 0x111


def held_wins(bits: int, kinds: Sequence[str]) -> list[str]:
    """Those of these kinds that a whole hand of known cards holds."""
    counts = rank_counts(bits)
    quads = counts >> 2 & EACH_RANK
    pairs = counts >> 1 & EACH_RANK | quads
    triples = pairs & counts | quads
    dragon = (counts | pairs) & BELOW_TWO == BELOW_TWO
    reds = (bits & REDS).bit_count()
    of_a_colour = max(reds, bits.bit_count() - reds)
    from_three = bits & 1 == 1 and pairs & _THREE_TO_FIVE == _THREE_TO_FIVE
    # Most hands are ruled out at once.
    if not (quads or dragon or from_three or pairs.bit_count() >= 5 or triples.bit_count() >= 3 or of_a_colour >= 12):
        return []
    held = {
        "four_twos": bool(quads >> 4 * TWO),
        "dragon": dragon,
        "six_pairs": pairs.bit_count() + quads.bit_count() >= 6,
        "five_pair_run": in_a_row(pairs, 5),
        "one_colour": of_a_colour == bits.bit_count(),
        "four_threes": bool(quads & 1),
        "four_triples": triples.bit_count() >= 4,
        "three_triple_run": in_a_row(triples, 3),
        "two_quads": quads.bit_count() >= 2,
        "twelve_of_a_colour": of_a_colour >= 12,
        "three_pairs_from_three": from_three,
    }
    return [kind for kind in kinds if held[kind]]


def shows_suits_of(kind: str, cards: Sequence[Card], whole: bool) -> bool:
    """Whether cards, as far as their suits are written, are surely one of `BY_SUIT`. They may be the `whole` hand."""
    if kind == "three_pairs_from_three":
        ranks = list(map(rank_of, cards))
        return THREE_OF_SPADES in cards and all(ranks.count(rank) >= 2 for rank in range(3))
    of_a_colour = max(sum(not card & ANY_SUIT & ~colour for card in cards) for colour in (BLACK, RED))
    return of_a_colour >= 12 if kind == "twelve_of_a_colour" else whole and of_a_colour == len(cards)


def may_win(kind: str, seen: Sequence[Card], unseen: Sequence[int], spare: int) -> bool:
    """Whether the cards seen, with `spare` more drawn from the `unseen` count of each rank, can hold this kind."""
    of_a_colour = max(sum(bool(card & colour) for card in seen) for colour in (BLACK, RED))
    counts = [0] * len(unseen)
    for card in seen:
        counts[rank_of(card)] += 1

    def can_draw(each: int, ranks: Sequence[int], needed: int = 0) -> bool:
        """So many of `needed` of these ranks, or of all."""
        lacking = sorted(max(0, each - counts[rank]) for rank in ranks if counts[rank] + unseen[rank] >= each)
        needed = needed or len(ranks)
        return len(lacking) >= needed and sum(lacking[:needed]) <= spare

    def can_draw_a_row(each: int, length: int) -> bool:
        return any(can_draw(each, range(low, low + length)) for low in range(TWO - length + 1))

    if kind == "one_colour":
        return of_a_colour == len(seen)
    if kind == "twelve_of_a_colour":
        return of_a_colour + spare >= 12
    if kind == "three_pairs_from_three":
        spade = (spare > 0 and unseen[THREE] > 0) or any(may_be(card, THREE_OF_SPADES) for card in seen)
        return spade and can_draw(2, range(3))
    if kind in ("four_twos", "four_threes"):
        return can_draw(4, [TWO if kind == "four_twos" else THREE])
    if kind == "dragon":
        return can_draw(1, range(ACE + 1))
    if kind == "five_pair_run":
        return can_draw_a_row(2, 5)
    if kind == "three_triple_run":
        return can_draw_a_row(3, 3)
    if kind == "four_triples":
        return can_draw(3, range(TWO + 1), 4)
    if kind == "two_quads":
        return can_draw(4, range(TWO + 1), 2)
    completed = min(spare, sum(1 for count, more in zip(counts, unseen, strict=True) if count % 2 and more))
    return sum(count // 2 for count in counts) + completed + (spare - completed) // 2 >= 6
