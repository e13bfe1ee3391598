"""The cards in a question, which may be named one by one or only by their kind."""

import re
from typing import NamedTuple

from referee.formats.card_words import COUNTS, WORDS
from referee.formats.notes.cards import SHAPES, TWOS, CardPhrases, Style
from referee.formats.notes.clauses import VERBS
from referee.formats.notes.words import Words
from referee.formats.text import Unreadable
from referee.game.cards import ACE, ANY_SUIT, PACK, RANKS, SUITS, TWO, Card, card, rank_of
from referee.judge.asked import Cards

_OF_A_RANK = {"single": 1, "pair": 2, "triple": 3, "quad": 4}
_SEVEN = RANKS.index("7")
COUNTED = re.compile(
    r"\b([234]|two|three|four|hai|ba|bon) (?:(red|black) )?(?:(10|[2-9jqka])'?s|twos|heo)(?: (do|den))?\b"
)


class Group(NamedTuple):
    """`shape` is what the cards are called, and `sized` whether that says how many they are."""

    start: int
    end: int
    cards: Cards
    shape: str | None = None
    sized: bool = True


def _of_a_kind(shape: str, size: int | None) -> Cards:
    """The lowest, the highest and one between stand for the rest. Twos are always asked about by name."""
    if shape == "bomb":
        kinds = (_of_a_kind("pair_run", 3), _of_a_kind("quad", None), _of_a_kind("pair_run", 4))
        return Cards(tuple(kind.examples[0] for kind in kinds), "bomb")
    each, length = (_OF_A_RANK[shape], 1) if shape in _OF_A_RANK else (1 + (shape == "pair_run"), size or 3)
    highest = ACE + 1 - length
    lows = dict.fromkeys((highest // 2, 0, highest))
    return Cards(
        tuple(tuple(card(rank) for rank in range(low, low + length) for _ in range(each)) for low in lows), shape
    )


def counted_cards(text: str) -> tuple[Card, ...] | None:
    """“Four 9s” and “2 heo đỏ”, where the first number is no card."""
    if found := COUNTED.fullmatch(text):
        count, colour, rank, after = found.groups()
        suits = WORDS[colour or after][1] if colour or after else ANY_SUIT
        return (card(RANKS.index(rank.upper()) if rank else TWO, suits),) * COUNTS[count]
    return None


def _group(phrases: CardPhrases, start: int, end: int) -> Group | None:
    words = phrases.words
    shape, size, _rest = phrases.described(start, end)
    if not phrases.is_ranked(start, end):
        shape = shape or next((each for each in ("bomb", "single") if words.find(start, end, each) is not None), None)
        if shape == "run" and not size and (words.at(start - 1, "longer") or words.at(end, "longer")):
            size = 4
        return (shape and Group(start, end, _of_a_kind(shape, size), shape, bool(size))) or None
    shape = "bomb" if words.at(end - 1, "bomb") else shape
    if end - start == 1 and (words.at(start, "ranks") or (phrases.style.plural_s and words[start].plain[-1] == "s")):
        return Group(start, end, Cards((tuple(map(card, phrases.ranks(start, end))),)))
    try:
        return Group(start, end, Cards((phrases.read(start, end),)), shape)
    except Unreadable:
        # In “is 5 6 a run?” the cards need not be what they are called.
        called = words.find(start + 1, end, *SHAPES)
        if called is None or not phrases.is_ranked(start, called) or phrases.is_ranked(called, end):
            raise
        return Group(start, end, Cards((phrases.read(start, called),)), shape)


def groups_in(words: Words, style: Style, start: int, end: int) -> list[Group]:
    def is_a_verb(at: int) -> bool:
        """As “chop” is in “can a quad chop a 2”, but not in “a quad chop” or “does a bomb beat”."""
        has_an_object = words.at(at + 1, "article", "whose", "single") or words[at + 1].plain in TWOS
        after_a_shape = words.at(at - 1, *SHAPES) and not has_an_object
        introduced = words.at(at - 1, "article", "with", "holds") or (
            words[at - 2].text == "a" and words.at(at - 1, "may")
        )
        noun = after_a_shape or introduced or words.at(at + 1, *VERBS, "may", "stop", "higher")
        return bool(words.at(at, "chops")) and not noun

    def stops(at: int) -> bool:
        two_plays = words.at(at, "and", "comma") and words.find(start, end, "which") is not None
        return (
            at >= end
            or is_a_verb(at)
            or bool(two_plays)
            or bool(words.at(at, "with") and words.at(words.past(at + 1, "article"), *SHAPES, "bomb"))
            or bool(words.at(at, "comma") and words.at(at + 1, *SHAPES, "article"))
            or bool(words.at(at, "comma") and words.at(at - 1, "suit") and words.at(at + 2, "me", "other", "of"))
        )

    phrases, found, at = CardPhrases(words, style, stops), [], start
    while at < end:
        first = None if is_a_verb(at) else phrases.start(at)
        last = at if first is None else phrases.end(first)
        longest = words.longest(at)
        only_a_word = (
            first == at
            and last - at == 1
            and words[at].text.islower()
            and words.at(at, "not", "title", "me", "chatter", "filler", "plain", "article")
        )
        if first is None or last <= first or last - at < longest or only_a_word:
            at += longest
            continue
        try:
            group = _group(phrases, first, last)
        except Unreadable:
            last = words.find(first + 1, last, "detail", "colon", "open", "comma", "one_suit", "and") or 0
            if not last:
                raise
            group = _group(phrases, first, last)
        found += [group] if group else []
        at = last
    return found


def suits_in(words: Words, start: int, end: int) -> list[Group]:
    """Suits are compared on cards of one rank."""
    signs = dict(zip("♠♣♦♥", SUITS, strict=True))
    named = {
        at: signs.get(words[at].plain) or (words.at(at, "suit") and WORDS[words[at].plain][1])
        for at in range(start, end)
    }
    suits = {at: suit for at, suit in named.items() if suit in SUITS and not words.only(at, "ask")}
    return [Group(at, at + 1, Cards(((card(_SEVEN, suit),),), f"suit_{suit}")) for at, suit in suits.items()]


def other_singles(cards: Cards) -> Cards | None:
    (first, *more), kind = cards.examples[0], cards.kind
    if more or (kind and not kind.startswith("suit")):
        return None
    rivals = [each for each in PACK if each != first and (rank_of(each) == rank_of(first) or not kind)]
    if first & ANY_SUIT == ANY_SUIT:
        rivals = [each for each in rivals if rank_of(each) != rank_of(first)]
    return Cards(tuple((each,) for each in rivals), "other_suit" if kind else "other_card")


def bombs_in(groups: list[Group]) -> Cards:
    """The bomb that a question names, or every kind."""
    bombs = [group.cards for group in groups if len(group.cards.examples[0]) > 3 and group.cards.kind != "run"]
    return min(bombs, key=lambda cards: cards.kind == "bomb") if bombs else _of_a_kind("bomb", None)


def are_twos(cards: Cards | None) -> bool:
    return cards is not None and {*map(rank_of, cards.examples[0])} == {TWO}
