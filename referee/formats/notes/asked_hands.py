"""The hand that a question about an instant win names: card by card, or by what it is made of."""

import re

from referee.formats.card_words import COUNTS, WORDS
from referee.formats.notes.asked_cards import COUNTED, counted_cards, groups_in
from referee.formats.notes.cards import RANKED, Style
from referee.formats.notes.words import Words
from referee.game.cards import BLACK, HAND_SIZE, PACK_SIZE, RED, THREE_OF_SPADES, TWO, Card, card
from referee.judge.asked import Cards

_LARGEST_DEAL = PACK_SIZE // 2
_COUNTS = COUNTS | {"ten": 10, "eleven": 11, "twelve": 12}
_IN_A_ROW = re.compile(r"in a row|consecutive|sequen|running|straight|lien tiep|lien nhau|\bthong\b|\blien\b")


def _sets(words: Words, start: int, end: int) -> Cards | None:
    """“Two quads” and “bốn sám cô”, where a number counts the sets and is not their rank."""
    for at in range(start, end):
        shape, count = "quad" if words.at(at + 1, "quad") else "triple", COUNTS.get(words[at].plain)
        length, each = words.at(at + 1, shape), 4 if shape == "quad" else 3
        counts = words.language != "en" or words[at + 1].plain[-1:] == "s" or length > 1
        if count and length and counts and not words.at(at + 1 + length, *RANKED) and not words.at(at - 1, *RANKED):
            in_a_row = shape == "triple" and _IN_A_ROW.search(words.between(start, end).plain)
            ranks = range(1, count + 1) if in_a_row else range(1, 2 * count, 2)
            cards = tuple(card(rank) for rank in ranks for _ in range(each))
            return Cards((cards,), "triple_run" if in_a_row else f"{shape}s")
    return None


def _of_one_colour(words: Words, start: int, end: int) -> Cards:
    """With nothing else in it that could win."""
    numbers = (words[at].plain for at in range(start, end) if words.at(at + 1, "cards", "suit"))
    counts = (int(each) if re.fullmatch("1[0-2]", each) else _COUNTS.get(each, 0) for each in numbers)
    count = next((count for count in counts if count >= 10), HAND_SIZE)
    ranks = [*range(0, TWO, 2), *range(0, TWO - 2, 2), 1, TWO][:count]
    return Cards(
        (tuple(card(rank, RED) for rank in sorted(ranks)),), "one_colour" if count == HAND_SIZE else "of_a_colour"
    )


def hand_in(words: Words, style: Style, start: int, end: int) -> Cards | None:
    if sets := _sets(words, start, end):
        return sets
    text = words.between(start, end).plain
    if len(counted := list(COUNTED.finditer(text))) > 1 and not re.search(r"\d", COUNTED.sub("", text)):
        return Cards((tuple(sorted(each for found in counted for each in counted_cards(found[0]) or ())),))
    groups = groups_in(words, style, start, end)
    named = [group.cards.examples[0] for group in groups if not group.cards.kind]
    if named and HAND_SIZE - 1 <= len(most := max(named, key=len)) <= _LARGEST_DEAL:
        return Cards((most,))
    cards: list[Card] = sorted(each for group in dict.fromkeys(named) for each in group)
    if len(cards) > HAND_SIZE:
        return None
    if len(cards) > 3 and (len(cards) > 9 or not any(group.cards.kind == "pair_run" for group in groups)):
        return Cards((tuple(cards),))
    for group in groups:
        size = len(group.cards.examples[0]) // 2
        if group.cards.kind == "pair_run" and group.sized and size <= 6:
            in_a_row = words.find(group.start, group.end, "pair_run") is not None
            if in_a_row and size == 3 and cards == [THREE_OF_SPADES]:
                return Cards(((THREE_OF_SPADES, *(card(rank) for rank in (0, 1, 1, 2, 2))),))
            apart = tuple(card(2 * pair) for pair in range(size) for _ in range(2))
            return group.cards if in_a_row else Cards((apart,), "pairs")
    if words.find(start, end, "dragon") is not None:
        return Cards((tuple(map(card, range(TWO))),), "dragon")
    colours = {WORDS[words[at].plain][1] for at in range(start, end) if words.at(at, "suit")} & {RED, BLACK}
    if not cards and (colours or words.find(start, end, "same_colour") is not None):
        return _of_one_colour(words, start, end)
    quads = [group.cards for group in groups if group.cards.kind == "quad"]
    return Cards((tuple(cards),)) if len(cards) > 2 else quads[0] if quads else None
