"""Finds the cards among a line's words, and puts them into the notation that a log's cards are read in."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from referee.formats.card_words import COUNTS, WORDS, Token, tokens
from referee.formats.notation import read_cards
from referee.formats.notes.clauses import Stretch
from referee.formats.notes.words import PUNCTUATION, Words
from referee.formats.text import Unreadable, plain
from referee.game.cards import ANY_SUIT, BIT, Card, card, rank_of
from referee.language import _

SHAPES = ("pair_run", "run", "quad", "triple", "pair")
RANKED = ("signs", "rank", "ranks")
TWOS = ("2", "2s", "2's", "two", "twos", "deuce", "deuces", "pig", "pigs", "heo", "hai")
_OPENING = (*RANKED, *SHAPES, "single", "bomb", "cards")
_JOINING = ("comma", "dash", "and", "open", "colon")
_SAYING_NO_MORE = ("single", "bomb", "top", "one_suit", "mixed_suits")
ALSO_WORDS = ("as", "at", "ah", "ad", "th", "t")
_LONG_COUNTS = {
    word: count
    for count, words in enumerate(("seven bay", "eight tam", "nine chin", "ten muoi"), 7)
    for word in (str(count), *words.split())
}
_LONGEST = 160
_SUIT_LETTERS = re.compile(r"(?:(?:10|[2-9jqka])[brtc])+")
VIETNAMESE_LETTERS = (("b", "♠"), ("t", "♣"), ("r", "♦"), ("c", "♥"))


class Style(NamedTuple):
    """What holds for a whole note. `letters` are its own letters for suits.

    `plural_s` is whether “9s” may be nines, and `names_suits` whether it has Vietnamese words for suits."""

    language: str | None = None
    letters: tuple[tuple[str, str], ...] = ()
    plural_s: bool = False
    names_suits: bool = False


class Described(NamedTuple):
    """Cards in words: a `shape` and its `size` where they are named, and the rest as notation."""

    shape: str | None
    size: int | None
    rest: str


def has_vietnamese_letters(word: str) -> bool:
    """“9t” may be a nine and a ten, and “at” is an ace."""
    return bool(_SUIT_LETTERS.fullmatch(word) and re.search("[brt]", word)) and word not in ("9t", "at")


class CardPhrases:
    """`next_move` says whether somebody's move starts at a place, which ends the cards before it."""

    def __init__(self, words: Words, style: Style, next_move: Callable[[int], bool] = lambda at: False) -> None:
        self.words, self.style, self.next_move = words, style, next_move

    def start(self, at: int) -> int | None:
        """Where cards start here, past any article."""
        words = self.words
        for _article in range(3):
            if self._is_article(at):
                at += 1
        if words.at(at, "open"):
            at += 1
        if self._is_both(at):
            return at
        word = words[at]
        everyday = word.text.lower() in ALSO_WORDS or (word.text, self.style.language) == ("a", "en")
        goes_on = words.at(at + 1, "signs", "suit", *PUNCTUATION, "out") and words[at + 1].text not in ("a", ":")
        if everyday and not word.text.isupper() and not goes_on:
            return None
        colour = words[at].plain in ("red", "black") and words.at(at + 1, *RANKED, "pair")
        one = words.at(at, "single") and words[at].plain in ("1", "one", "mot")
        if one and not words.at(words.past(at + 1, "cards"), *RANKED, *SHAPES, "suit"):
            return None
        return at if colour or words.at(at, *_OPENING) else None

    def _is_both(self, at: int) -> bool:
        """“Both red 2s” and “two black aces” are a pair."""
        words = self.words
        coloured = (
            words[at + 1].plain in ("red", "black") and words.at(at + 2, *RANKED) and words[at + 2].plain[-1] == "s"
        )
        return bool(
            words[at].plain in ("both", "two")
            and (coloured or (words[at].plain == "both" and words.at(at + 1, "ranks")))
        )

    def _is_article(self, at: int) -> bool:
        words = self.words
        if words[at].text != "a":
            return bool(words.only(at, "article")) and not words.at(at, *RANKED)
        following, then = words[at + 1], words[words.past(at + 2, "dash", most=1)]
        ace = following.plain == "a" or (following.plain, then.plain) in (("2", "3"), ("k", "q"))
        return not ace and self.style.language != "vi" and bool(words.at(at + 1, *_OPENING, "suit"))

    def end(self, start: int, with_details: bool = True) -> int:
        """Where the cards that start here end."""
        words, at, end, depth = self.words, start, start, 0
        ranked = False
        while at < min(words.end, start + _LONGEST):
            if at > start and self.next_move(at):
                break
            if length := self._part(at, start, ranked):
                ranked |= bool(words.at(at, *RANKED)) and length == 1
                at = end = at + length
            elif words.at(at, "close") and depth and at == end:
                at, end, depth = at + 1, at + 1, depth - 1
            elif length := self._link(at, ranked and with_details):
                depth += words.at(at, "open")
                at += length
            else:
                break
        return end

    def stretch(self, at: int, with_details: bool = True) -> Stretch | None:
        """The cards that start here, if any do."""
        start = self.start(at)
        end = at if start is None else self.end(start, with_details)
        return None if start is None or end == start else Stretch(start, end)

    def _part(self, at: int, start: int, ranked: bool) -> int:
        """The length of a phrase that names cards."""
        words, word = self.words, self.words[at]
        if length := words.at(at, *SHAPES) or self._is_both(at):
            return length if length >= words.at(at, "filler") else 0
        if word.plain in ("bomb", "hang", "chop") and words.at(at, "bomb"):
            return not ranked or (not words.at(at - 1, *PUNCTUATION, "upto") and word.plain != "hang")
        if (ranked or words[at + 1].text.islower()) and self._counts_something_else(at):
            return 0
        if words.at(at, "signs"):
            return not self._is_a_word_too(at, start, ranked)
        if words.at(at, "suit"):
            return not self._is_the_verb_co(at, ranked)
        if words.at(at, "rank", "ranks"):
            return 1
        if ranked and (length := words.at(at, "mixed_suits")):
            return length
        if ranked and (length := words.at(at, "top")) and words.at(at + length, *PUNCTUATION, *SHAPES, "and", "then"):
            return length
        return words.at(at, "single") if not ranked else 0

    def _counts_something_else(self, at: int) -> bool:
        """As in “2 minutes later” and “…, hai đứa kia bỏ”."""
        words = self.words
        if words.at(at, "number") and words.only(at + 1, "unit"):
            return True
        people = words.at(at + 1, "title", "unit", "roster") and not words.at(at + 1, "cards", "signs")
        return bool(words[at].plain in COUNTS and people and words.at(at - 1, "comma"))

    def _is_a_word_too(self, at: int, start: int, ranked: bool) -> bool:
        """Such as “a”, “as”, “ad” and “k”, which go on with cards only where they are written like them."""
        words, word = self.words, self.words[at]
        if word.text.isupper() or not word.plain.isalpha():
            return False
        if self._is_article(at) and (not ranked or words.at(at - 1, "and", "detail", "open", "comma")):
            return True
        if not ranked:
            return False
        if word.plain == "a" and self.style.language != "vi" and not words.at(at + 1, "signs", *PUNCTUATION, "and"):
            return not (words[at - 1].text == "k" and words.at(at + 1, *SHAPES, "then"))
        before = at - 1 - words.at(at - 1, "comma", "dash")
        everyday = bool(word.senses.keys() - {"signs", "name"}) or (len(word.plain) > 2 and "s" in word.plain)
        suited = words.at(before, "signs") and words[before].plain[-1] in "cdhbrt" + "s" * (not self.style.plural_s)
        if words.find(start, at, "pair", "triple", "quad") is not None:
            return everyday and not (suited and len(word.plain) > 1)
        return everyday and not (words.at(before, "signs") and (len(word.plain) == 1 or suited))

    def _is_the_verb_co(self, at: int, ranked: bool) -> bool:
        """Without accents, cơ (hearts) and the có of a question are one word."""
        words = self.words
        if words[at].text.lower() != "co":
            return False
        asks = words.at(at, "ask") or words.at(at + 1, "verdict", "answers", "chops", "higher", "means", "instant")
        asks = asks and (words.find(at, words.sentence_end(at), "not") or words[words.sentence_end(at)].plain == "?")
        return not ranked or bool(asks and (words.at(at - 1, "suit") or not self.style.names_suits))

    def _link(self, at: int, details: bool) -> int:
        words = self.words
        if self._is_article(at) or words[at].plain in ("of", "from", "tu"):
            return 1
        if (
            details
            and words.at(at, "dash")
            and words.glued(at + 1)
            and not words.glued(at)
            and words.at(at + 1, "number")
        ):
            return 0
        # In “đôi J, con đôi xì”, con is somebody.
        if words.at(at, "cards") and words.at(at - 1, "comma", "dash", "and") and words.at(at + 1, *SHAPES):
            return 0
        linking = ("detail", "one_suit") if details else ()
        return words.at(at, *_JOINING, "cards", "upto", *linking, "longer" if words.at(at - 1, "run") else "")

    def is_ranked(self, start: int, end: int) -> bool:
        """False for “a pair”, “hai sảnh”, and a number of cards."""
        if self.words[start].plain == "hai" and start + 1 + self.words.at(start + 1, *SHAPES) == end > start + 1:
            return False
        return any(token.kind in ("rank", "ranks") for token in self._tokens(self.described(start, end).rest))

    def names_a_suit(self, start: int, end: int) -> bool:
        return any(token.kind == "suit" for token in self._tokens(self.described(start, end).rest))

    def is_a_lone_number(self, bracket: int) -> bool:
        """After cards, “(3)” may be a place or a count."""
        words = self.words
        return words[bracket + 1].plain in COUNTS and bool(words.at(bracket + 2, "close"))

    def ranks(self, start: int, end: int) -> set[int]:
        """Leaving out a number that counts the cards after it."""
        found = self._tokens(self.described(start, end).rest)
        counted = len(found) > 1 and (
            found[1].kind in ("ranks", "counter") or found[0].text in ("two", "three", "four")
        )
        return {token.value for token in found[counted:] if token.kind in ("rank", "ranks")}

    @staticmethod
    def _tokens(text: str) -> list[Token]:
        try:
            return tokens(text)
        except Unreadable:
            return []

    def described(self, start: int, end: int) -> Described:
        words = self.words
        shape: str | None = None
        size: int | None = None
        rest, at = "", start
        several = sum(words.only(i, *SHAPES) > 0 and bool(words.at(i + 1, *RANKED)) for i in range(start, end)) > 1
        while at < end:
            word, length = words[at], 1
            named = next((each for each in SHAPES if words.only(at, each)), None)
            count = COUNTS.get(word.plain) or _LONG_COUNTS.get(word.plain)
            counted = words.past(at + 1, "dash", most=words.glued(at + 1))
            if self._is_both(at):
                shape = "pair"
            elif named:
                length = words.at(at, named)
                if several and not size:
                    rest += " " + named.replace("_", " ")
                elif shape != "pair_run":
                    shape = "pair_run" if {shape, named} == {"pair", "run"} or (size and named == "pair") else named
            elif count and self._counts_a_run(counted, start, end):
                size, length = count, counted - at + words.at(counted, "cards")
            elif words.at(at, *_SAYING_NO_MORE) and not words.at(at, *RANKED):
                length = words.at(at, *_SAYING_NO_MORE)
            elif not (self._is_article(at) and self._is_a_word_too(at, start, bool(rest.strip()))):
                length = words.at(at, "upto") or 1
                rest += ("" if words.glued(at) else " ") + self._notation(at, rest)
            at += length
        return Described(shape, size, rest.strip(" ,-"))

    def _counts_a_run(self, counted: int, start: int, end: int) -> bool:
        """As in “3 đôi thông”, “three pairs”, “a 5 card run” and “sảnh 5 lá”; but not “5 6 7 pair run”."""
        words = self.words
        if words.at(counted, "cards"):
            return bool(words.at(counted + 1, "run") or words.at(counted - 2, "run")) or counted + 1 >= end
        first = words.find(start, counted - 1, *RANKED) is None
        return first and not words.at(counted - 2, *SHAPES) and bool(words.at(counted, "pair_run", "pair"))

    def _notation(self, at: int, before: str) -> str:
        words, word = self.words, self.words[at]
        if word.text == "den" and words[at - 1].plain == "heo" and at:
            return word.text
        if words.at(at, "upto") or (word.text == "den" and words.at(at + 1, *RANKED) and before.count(" ") < 2):
            return "to"
        if word.text == "A" and not before and at and not words.at(at - 1, "colon"):
            return "ace"
        if words.at(at, "signs"):
            letters = self.style.letters or (VIETNAMESE_LETTERS if has_vietnamese_letters(word.plain) else ())
            own = letters and re.fullmatch(f"(?:(?:10|[2-9jqka])[{''.join(dict(letters))}])+", word.plain)
            return word.plain.translate(str.maketrans(dict(letters))) if own else word.plain.upper().replace("S", "s")
        if words.at(at, "cards"):
            return "con"
        return word.text if word.plain in WORDS or word.plain in ",-()" else ""

    def read(self, start: int, end: int) -> tuple[Card, ...]:
        try:
            return self._read(start, end)
        except Unreadable as error:
            span = self.words.between(start, end)
            raise span.unreadable(error.message, *(span.rewritten(r.label, r.text) for r in error.rewrites)) from None

    def _read(self, start: int, end: int) -> tuple[Card, ...]:
        words = self.words
        for at in range(start + 1, end):
            if words.only(at, "detail", "one_suit", "open") and not words.at(at, "suit") and self.is_ranked(start, at):
                try:
                    return self._refined(self._plainly(start, at), at, end)
                except Unreadable:
                    if not words.at(at, "open") or self.is_a_lone_number(at):
                        raise
        cards = self._plainly(start, end)
        of_a_suit = words[end - 2].plain == "of" and words.at(end - 1, "suit") and words.find(start, end - 1, "suit")
        if of_a_suit is None and len({*map(rank_of, cards)}) == len(cards) > 2:
            return in_one_suit(cards)
        return cards

    def _plainly(self, start: int, end: int) -> tuple[Card, ...]:
        shape, size, rest = self.described(start, end)
        if self.style.plural_s and (counted := re.fullmatch(r"([234]) (10|[2-9JQKA])'?s", rest)) and not shape:
            rest = f"{counted[1]} con {counted[2]}"
        if (counted := re.fullmatch(r"(\w+) con ((?:\w+ )+\w+)", rest)) and not shape:
            with suppress(Unreadable):
                if len(cards := read_cards(counted[2])) == COUNTS.get(plain(counted[1])):
                    return cards
        if shape is None:
            if size:
                raise Unreadable(_("This says how many cards, but not which. Write each card."))
            return read_cards(f"run {rest}" if " to " in rest else rest)
        if shape in ("pair", "triple", "quad"):
            rest = re.sub(r"^(?:of )?(\w+?)'?s(?=[ ,]+(?:spade|club|diamond|heart))", r"\1", rest)
        if shape == "pair_run":
            rest = re.sub(r"(?<=\w)'?s\b", "", rest) if self.style.plural_s else rest
        try:
            cards = read_cards(f"{size if size and shape == 'pair_run' else ''} {shape.replace('_', ' ')} {rest}")
        except Unreadable as error:
            cards = self._spelled_out(shape, size, rest, error)
        if shape == "run" and size not in (None, len(cards)):
            raise Unreadable(_("These cards are not what the words before them say. Write only the cards."))
        return cards

    @staticmethod
    def _spelled_out(shape: str, size: int | None, rest: str, error: Unreadable) -> tuple[Card, ...]:
        """Where the words after a shape name it again, as in “four of a kind, four 9s”."""
        try:
            cards = read_cards(rest)
        except Unreadable:
            raise error from None
        if len(cards) != {"pair": 2, "triple": 3, "quad": 4, "pair_run": 2 * (size or 0)}.get(shape):
            raise error
        return cards

    def _refined(self, cards: tuple[Card, ...], at: int, end: int) -> tuple[Card, ...]:
        """Give cards the suits that are told after them, as in “6 7 8 with the 8 of hearts”."""
        words, found = self.words, self._tokens(self.described(at, end).rest)
        kinds = {token.kind for token in found}
        if kinds == {"suit"}:
            told = [card(rank_of(cards[-1]), token.value) for token in found]
            if len(told) == 1 and words.find(at, end, "one_suit") is not None:
                return in_one_suit((*cards[:-1], *told))
            if len(told) == 1 and not BIT[told[0]]:
                told *= sum(rank_of(each) == rank_of(cards[-1]) for each in cards)
        elif found or not words.at(at, "open"):
            told = list(self._plainly(words.past(at, "detail", "open"), end))
        else:
            told = []
        left = list(cards)
        for each in told:
            same = next((held for held in left if rank_of(held) == rank_of(each) and held & each & ANY_SUIT), None)
            if same is None:
                raise Unreadable(_("These cards are not what the words before them say. Write only the cards."))
            left.remove(same)
            told[told.index(each)] = same & each
        return tuple(sorted([*left, *told]))


def in_one_suit(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Where only the top card has a suit, it is every card's."""
    if any(each & ANY_SUIT != ANY_SUIT for each in cards[:-1]):
        return cards
    return tuple(card(rank_of(each), cards[-1] & ANY_SUIT) for each in cards)
