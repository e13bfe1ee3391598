"""Hands that win at the deal (tới trắng)."""

from collections.abc import Sequence

from referee.game.cards import ACE, BLACK, RED, THREE, TWO, Card, rank_of

_EACH_RANK = 0x1111111111111
_BELOW_TWO = _EACH_RANK >> 4
_ODD_SUITS, _BLACKS, _REDS = 0b0101 * _EACH_RANK, BLACK * _EACH_RANK, RED * _EACH_RANK


def held_win(bits: int, kinds: Sequence[str]) -> str | None:
    """The first of these kinds that thirteen known cards hold."""
    halves = bits - (bits >> 1 & _ODD_SUITS)
    counts = (halves & _BLACKS) + (halves >> 2 & _BLACKS)
    pairs = counts >> 1 & _EACH_RANK
    quads = counts >> 2 & _EACH_RANK
    paired = (pairs | quads) & _BELOW_TWO
    present = (counts | paired) & _BELOW_TWO
    one_colour = not bits & _REDS or not bits & _BLACKS
    # Most hands are ruled out at once: every kind takes a quad, five pairs, twelve ranks or one colour.
    if not (quads or pairs.bit_count() >= 5 or present == _BELOW_TWO or one_colour):
        return None
    for kind in kinds:
        if kind == "four_twos":
            held = bool(quads >> 4 * TWO)
        elif kind == "dragon":
            held = present == _BELOW_TWO
        elif kind == "six_pairs":
            held = pairs.bit_count() + 2 * quads.bit_count() >= 6
        elif kind == "five_pair_run":
            held = bool(paired & paired >> 4 & paired >> 8 & paired >> 12 & paired >> 16)
        elif kind == "one_colour":
            held = one_colour
        else:
            held = bool(quads & 1)
        if held:
            return kind
    return None


def may_win(kind: str, seen: Sequence[Card], unseen: Sequence[int], spare: int) -> bool:
    """Whether the cards seen, with `spare` more drawn from the `unseen` count of each rank, can hold this kind."""
    if kind == "one_colour":
        return all(card & RED for card in seen) or all(card & BLACK for card in seen)
    counts = [0] * len(unseen)
    for card in seen:
        counts[rank_of(card)] += 1

    def can_draw(each: int, ranks: Sequence[int]) -> bool:
        lacking = {rank: max(0, each - counts[rank]) for rank in ranks}
        return sum(lacking.values()) <= spare and all(lack <= unseen[rank] for rank, lack in lacking.items())

    if kind == "four_twos":
        return can_draw(4, [TWO])
    if kind == "four_threes":
        return can_draw(4, [THREE])
    if kind == "dragon":
        return can_draw(1, range(ACE + 1))
    if kind == "five_pair_run":
        return any(can_draw(2, range(low, low + 5)) for low in range(ACE - 3))
    completed = min(spare, sum(1 for count, more in zip(counts, unseen, strict=True) if count % 2 and more))
    return sum(count // 2 for count in counts) + completed + (spare - completed) // 2 >= 6
