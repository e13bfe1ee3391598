"""Reads cards as people write them: `3♠ 3♦`, `KKAA22`, `queen of hearts`, `đôi heo ♥♦`, `sảnh 6-8`."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from referee import limits
from referee.formats.card_words import COUNTS, Token, tokens
from referee.formats.text import Rewrite, Unreadable
from referee.game.cards import ACE, ANY_SUIT, BLACK, BY_CODE, RANKS, RED, Card, card, rank_of
from referee.language import _
from referee.problem import clipped

_LONGEST = 1_000
WITH_SYMBOLS = {code.translate(str.maketrans("SCDH", "♠♣♦♥")): card for code, card in BY_CODE.items()}
_PLAINLY_WRITTEN = BY_CODE | WITH_SYMBOLS
_SHORTHAND = ("set", "run", "pair_run")


class _Ambiguous(Unreadable):
    """Cards that could be each of the `meanings`."""

    def __init__(self, message: str, offset: int, *meanings: str) -> None:
        super().__init__(message, offset)
        self.meanings = meanings


@dataclass(slots=True)
class _Written:
    """One rank as it was written, with the suits that stand by it."""

    token: Token
    suits: list[int]
    plural: bool
    after_dash: bool

    @property
    def rank(self) -> int:
        return self.token.value

    def card(self) -> Card:
        if self.plural:
            sets = (" ".join([RANKS[self.rank]] * count) for count in (2, 3, 4))
            raise _Ambiguous(_("Say how many, as in “pair of kings”, or write each card."), self.token.offset, *sets)
        if len(self.suits) > 1:
            raise Unreadable(_("One card cannot have two suits. Write each card, as in 8♥ 8♦."), self.token.offset)
        return card(self.rank, self.suits[0] if self.suits else ANY_SUIT)


def read_cards(text: str) -> tuple[Card, ...]:
    if len(text) > _LONGEST:
        raise Unreadable(_("This is too long to be a list of cards."))
    words = text.split(" ")
    if len(words) <= limits.CARDS and all(map(_PLAINLY_WRITTEN.__contains__, words)):
        return tuple(sorted(map(_PLAINLY_WRITTEN.__getitem__, words)))
    return _read_cards(text)


@lru_cache(maxsize=8192)
def _read_cards(text: str) -> tuple[Card, ...]:
    found = tokens(text)
    groups: list[list[Token]] = [[]]
    try:
        for token in _with_counts(_with_length(_without_article(found, text))):
            if token.kind in _SHORTHAND:
                groups.append([])
            groups[-1].append(token)
        cards = [card for group in groups if group for card in _group(group)]
    except _Ambiguous as error:
        # A meaning stands for the whole text, so it is offered only where the text holds no other cards.
        ranks = {RANKS[token.value] for token in found if token.kind in ("rank", "ranks")}
        whole = ranks <= {rank for meaning in error.meanings for rank in meaning.split()}
        rewrites = [Rewrite(meaning, meaning, 0, len(text)) for meaning in error.meanings if whole]
        raise Unreadable(error.message, error.offset, rewrites) from None
    if len(cards) > limits.CARDS:
        raise Unreadable(_("These are more cards than the pack holds."))
    return tuple(sorted(cards))


def read_card(text: str) -> Card:
    cards = read_cards(text)
    if len(cards) != 1:
        raise Unreadable(_("“{text}” is not one card. Give each card its own place in the list.", text=clipped(text)))
    return cards[0]


def _without_article(found: list[Token], text: str) -> list[Token]:
    if len(found) < 2 or found[0].text != "a" or found[1].glued:
        return found
    following, ranks = found[1], [token for token in found[1:] if token.kind == "rank"]
    suit_of_an_ace = following.kind == "suit" and following.text not in ("red", "black")
    if following.kind in _SHORTHAND or (len(ranks) == 1 and len(following.text) > 2 and not suit_of_an_ace):
        return found[1:]
    if ranks == [following] and following.value != ACE and text[found[0].offset] == "a":
        raise Unreadable(_("“a” could be an ace or just a word. Leave it out, or write the ace as A."), found[0].offset)
    return found


def _with_length(found: list[Token]) -> list[Token]:
    """In `sảnh 5 lá 3 4 5 6 7`, the first 5 is no card."""
    kinds = [token.kind for token in found]
    if kinds[:3] == ["run", "rank", "counter"] and kinds.count("counter") == 1 and RANKS[found[1].value].isdigit():
        return [found[0]._replace(value=int(RANKS[found[1].value])), *found[3:]]
    return found


def _counts_a_plural(found: list[Token]) -> bool:
    """As in `two red 9s` and `2 2s`, where the s is no spade."""
    match [token.text for token in found]:
        case ["two" | "2", "red" | "black", _, "s"] | ["2", "2", "s"]:
            return not found[1].glued and found[-2].kind == "rank"
    return False


def _with_counts(found: list[Token]) -> list[Token]:
    """Read `ba con 9` and `three kings` as sets. With nothing to mark it, a count could as well be a card."""
    ranks = [token for token in found if token.kind in ("rank", "ranks")]
    if _counts_a_plural(found):
        return [found[0]._replace(kind="set", value=2), *found[1:]]
    count = COUNTS.get(found[0].text, 0) if len(ranks) == 2 and found[:2] == ranks else 0
    if 2 <= count <= 4 and ranks[1].kind == "rank" and not ranks[1].glued:
        first, second = ranks
        plural = len(found) == 3 and found[2].text in ("s", "'s") and found[2].glued
        in_words = first.text.isalpha() or len(second.text) > 2 or second.text == "xi"
        if plural and first.text in ("two", "three", "four"):
            found = [first, second._replace(kind="ranks")]
        elif (in_words and not (count == 2 and first.value == second.value)) or (
            plural and first.value != second.value
        ):
            one, several = f"{RANKS[first.value]} {RANKS[second.value]}", " ".join([RANKS[second.value]] * count)
            message = _(
                "This could be the cards {one} or the cards {several}. Write the one that is meant.",
                one=one,
                several=several,
            )
            raise _Ambiguous(message, first.offset, one, several)
    read: list[Token] = []
    for token, following in zip(found, [*found[1:], None], strict=False):
        counts = following is not None and following.kind in ("counter", "ranks") and not read
        if counts and token.kind == "rank" and 2 <= COUNTS.get(token.text, 0) <= 4:
            read.append(token._replace(kind="set", value=COUNTS[token.text]))
        elif token.kind != "counter":
            read.append(token)
    return read


def _ranks(group: list[Token]) -> list[_Written]:
    written: list[_Written] = []
    before: list[int] = []
    dash = False
    for index, token in enumerate(group):
        if token.kind in ("rank", "ranks"):
            written.append(_Written(token, before, token.kind == "ranks", dash))
            before, dash = [], False
        elif token.kind == "dash" and written:
            dash = True
        elif token.kind == "suit" and _leads_its_rank(group[index : index + 3], written, group[0]):
            before = [token.value]
        elif not written:
            raise Unreadable(_("A suit needs a rank, as in 10♥ or “3 bích”."), token.offset)
        elif token.kind == "plural":
            written[-1].plural = True
        else:
            written[-1].suits.append(token.value)
    return written


def _leads_its_rank(ahead: list[Token], written: list[_Written], first: Token) -> bool:
    """Whether a suit belongs to the rank after it, as in `♠3`, `♠ 3 5 ♥ 4` and `black 2`."""
    suit, *rest = ahead
    if not rest or rest[0].kind not in ("rank", "ranks"):
        return False
    if suit.text in "♠♣♦♥":
        stands_as_the_first = first.text in "♠♣♦♥" and not suit.glued
        return not written or stands_as_the_first or (rest[0].glued and (not suit.glued or bool(written[-1].suits)))
    if suit.text not in ("red", "black") or suit.glued:
        return False
    return not written or bool(written[-1].suits) or len(rest) == 1 or rest[1].kind != "suit"


def _group(group: list[Token]) -> list[Card]:
    head = group[0]
    written = _ranks(group[1:] if head.kind in _SHORTHAND else group)
    if not written:
        raise Unreadable(_("Name the ranks too, as in “pair 5”, “run 6-8” or “3 đôi thông 5-7”."), head.offset)
    if head.kind == "set":
        return _set(head, written, spades_or_plural=group[-1].text == "s" and group[-1].glued)
    if head.kind in _SHORTHAND:
        return _run(head, written)
    _refuse_a_range_among(written)
    if len(written) == 2 and written[1].after_dash and abs(written[1].rank - written[0].rank) > 1:
        written.sort(key=lambda each: each.rank)
        low, high = (RANKS[each.rank] for each in written)
        message = _("This could be two cards or a run. Write “{low} {high}” or “run {low}-{high}”.", low=low, high=high)
        run = " ".join(RANKS[written[0].rank : written[1].rank + 1])
        raise _Ambiguous(message, head.offset, run, f"{low} {high}")
    if len(written) == 2 and written[1].token.glued and written[0].rank == written[1].rank and not written[0].suits:
        written[0].suits = [suit for suit in written[1].suits if suit in (RED, BLACK) and not group[-1].glued]
    return [each.card() for each in written]


def _refuse_a_range_among(written: list[_Written]) -> None:
    """In `55-77` and `3-7 99`, unlike `3-5-7`, the dash stands for the ranks between."""
    spanning = [after for before, after in pairwise(written) if after.after_dash and after.rank - before.rank > 1]
    if spanning and not all(each.after_dash for each in written[1:]):
        raise Unreadable(
            _("Give both ends with a dash, as in “run 6-8”, or write each card."), spanning[0].token.offset
        )


def _as_described(head: Token, ranks: list[int], spelled_out: list[_Written]) -> list[Card]:
    cards = [each.card() for each in spelled_out]
    if sorted(map(rank_of, cards)) != ranks:
        raise Unreadable(_("These cards are not what the words before them say. Write only the cards."), head.offset)
    return cards


def _suited(head: Token, ranks: list[int], suits: list[int]) -> list[Card]:
    if len(suits) > len(ranks):
        raise Unreadable(_("There are more suits than cards here. Write each card with its suit."), head.offset)
    return list(map(card, ranks, [ANY_SUIT] * (len(ranks) - len(suits)) + suits))


def _set(head: Token, written: list[_Written], spades_or_plural: bool) -> list[Card]:
    first, ranks = written[0], [written[0].rank] * head.value
    if len(written) > 1:
        return _as_described(head, ranks, written[1:] if len(written) > head.value else written)
    suits = first.suits[:-1] if spades_or_plural and head.value > 1 and first.suits[-1:] == [1] else first.suits
    if len(suits) == 1 and suits[0] in (RED, BLACK) and head.value == 2:
        suits = suits * 2
    return _suited(head, ranks, suits)


def _run(head: Token, written: list[_Written]) -> list[Card]:
    each = 2 if head.kind == "pair_run" else 1
    is_range = len(written) > 1 and written[1].after_dash and not any(rest.after_dash for rest in written[2:])
    if is_range and (len(written) == 2 or written[1].rank - written[0].rank > 1):
        cards = _range(head, written, each)
    else:
        _refuse_a_range_among(written)
        cards = [rank.card() for rank in written]
        if each == 2 and len({*map(rank_of, cards)}) == len(cards):
            cards += [card(rank_of(named)) for named in cards]
        if len(cards) < 3:
            raise Unreadable(_("Give both ends with a dash, as in “run 6-8”, or write each card."), head.offset)
    if head.kind == "run" and head.value not in (0, len(cards)):
        raise Unreadable(_("These cards are not what the words before them say. Write only the cards."), head.offset)
    if head.value and len(cards) != each * head.value:
        message = _("These ranks do not make {count} pairs. Write only the cards.", count=head.value)
        raise Unreadable(message, head.offset)
    return cards


def _range(head: Token, written: list[_Written], each: int) -> list[Card]:
    low, high, *spelled_out = written
    if low.rank >= high.rank:
        raise Unreadable(_("Write a run from its lowest rank to its highest, or write each card."), low.token.offset)
    ranks = sorted([*range(low.rank, high.rank + 1)] * each)
    if spelled_out:
        return _as_described(head, ranks, spelled_out)
    # One suit after a run may be every card's or only the top one's; the top card has it either way.
    if each < len(high.suits) < len(ranks):
        raise Unreadable(_("Give a suit for every card, or only for the top one."), high.token.offset)
    cards = _suited(head, ranks, high.suits)
    return [low.card(), *cards[1:]] if low.suits else cards
