"""Finds cards among other words: “a pair of 8s (spade and heart)”, “ba con đầm”, “sảnh 5 lá từ 3 tới 7”."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.formats.card_words import COUNTS, WORDS
from referee.game.cards import ANY_SUIT, BLACK, CLUBS, DIAMONDS, HEARTS, RANKS, RED, SPADES, TWO, Card, card, rank_of
from referee.interpret.tokens import SIGN, Style, Word, Words

# Each rank, with the suits that stand by it.
Ranks = list[tuple[int, list[int]]]
_EACH = {"single": 1, "pair": 2, "triple": 3, "quad": 4, "run": 1, "pair_run": 2}
_SUITS = dict(zip("♠♣♦♥scdhbtr", [SPADES, CLUBS, DIAMONDS, HEARTS] * 2 + [SPADES, CLUBS, DIAMONDS], strict=True))
_FACES = {"quy": "Q", "ka": "K", "ay": "A", "ri": "J", "gi": "J", "lady": "Q", "cowboys": "K"}
_FACES |= {"boi j": "J", "dam q": "Q", "gia k": "K", "xi a": "A", "at a": "A", "heo 2": "2", "con 2 heo": "2"}
_SPOKEN = {word: RANKS.index(rank) for word, rank in _FACES.items()}
_AFTER_TALK = ("be", "verdict", "ask", "of", "beats", "answers", "holds")
_AFTER_CARDS = ("edge", "stop", "comma", "and", "close", "break", "arrow", "onto", "person", "top")
_NUMBERS = (
    COUNTS | {"seven": 7, "bay": 7, "eight": 8, "tam": 8, "nine": 9, "chin": 9} | {str(n): n for n in range(7, 11)}
)
_LONGEST = 120

# The patterns below match a text that has one letter for each word. Besides these, a rank is n if it is a small
# number in figures, w if in words, l if it is a larger one, z if it ends in s, and else r; a is the word “a”.
_LETTERS = {
    "pair_run": "Y",
    "quad": "4",
    "triple": "3",
    "pair": "2",
    "run": "X",
    "single": "1",
    "ranks": "p",
    "suit": "u",
    "cards": "c",
    "upto": "t",
    "dash": "-",
    "of_cards": "o",
    "one_suit": "e",
    "both": "b",
    "whose_s": "'",
    "comma": ",",
    "and": "&",
    "detail": "(",
    "open": "(",
    "colon": "(",
    "close": ")",
    "top": ")",
    "unit": "!",
}
_SHAPES = {"Y": "pair_run", "4": "quad", "3": "triple", "2": "pair", "X": "run", "1": "single"}
_RANK = "[nwlrza]"
_HEADS = [
    rf"e?(?P<count>[nwb])o*(?=k?(?:p|z(?!z)|{_RANK}'))",  # three kings, both red 7s
    rf"3?(?P<count>[nw])c(?={_RANK})",  # ba con 9
    r"(?P<count>w)(?=[nlr](?![nwlrzu]))",  # four 5
    r"(?P<count>[nw])?-?(?P<shape>Y|2X|Xo?2)(?:[nw]2)?",  # 3 đôi thông
    r"(?P<count>[nw])-?(?P<shape>2)",  # three pairs
    r"(?P<count>[nwl])-?c(?P<shape>X)",  # five-card run
    r"(?P<shape>X)o?(?P<count>[nwl])c",  # sảnh 5 lá
    r"1?(?P<shape>[234X])(?:[nw]c)?",
    r"(?P<shape>1)(?!\))",
    "",
]
_ITEM = r"[oc]*k?[nwlrzap]'?(?!!)(?:o?e?o?(?:u|k(?![nwlrzp])))*\*?"
_ANOTHER_GROUP = r"[nw]c[nwlrza]|[nw]Y|w[pz]|(?<=[nwlupz])a(?![ur])|(?<!r)a[nwlr1234XY]|o"
_RANKS = rf"(?P<ranks>(?:t?{_ITEM}(?:[-t]{_ITEM}|(?!{_ANOTHER_GROUP}){_ITEM})*)?)"
_GROUPS = [re.compile(rf"(?:a(?=[nwlrzk1234XY]))?o*{head}{_RANKS}") for head in _HEADS]
_SUITS_ALONE = re.compile(r"e?o*[uk](?:[,&]*[oa]*[uk])*")
# Okay, laughter, or an age
_SELDOM_CARDS = re.compile(r"k{1,3}|(\d)(?!\1)\d")
_BETWEEN = re.compile(r"[,&()-]+")


@dataclass(slots=True)
class Mention:
    """`cards` is empty where only `suits` are told, or a `shape` and its `count` of pairs or cards.

    A `plural` has one card for a set of untold size. A `weak` one may be just a number or a word."""

    cards: tuple[Card, ...] = ()
    shape: str | None = None
    count: int = 0
    plural: bool = False
    weak: bool = False
    others: bool = False
    suits: tuple[int, ...] = ()


def _spread(suits: list[int], count: int) -> list[int]:
    if count == 2 and suits in ([RED], [BLACK]):
        return [suits[0] // 3, 2 * suits[0] // 3]
    return [ANY_SUIT] * (count - len(suits)) + [suit for suit in suits if len(suits) == 1 or suit not in (RED, BLACK)]


def fits(some: Sequence[Card], cards: Sequence[Card]) -> bool:
    """Whether these can be among those."""
    enough = not Counter(map(rank_of, some)) - Counter(map(rank_of, cards))
    return enough and all(any(rank_of(a) == rank_of(b) and a & b & ANY_SUIT for b in cards) for a in some)


def refined(cards: Sequence[Card], details: Sequence[Card]) -> tuple[Card, ...]:
    """With the suits that some of them are told to have."""
    merged = sorted(cards)
    for detail in (each for each in details if each not in cards):
        vaguer = [
            at
            for at, each in enumerate(merged)
            if rank_of(each) == rank_of(detail) and each & detail == detail and (each & ANY_SUIT).bit_count() > 1
        ]
        if vaguer:
            merged[vaguer[-1]] = detail
    return tuple(sorted(merged))


def with_suits(cards: Sequence[Card], suits: Sequence[int], of_all: bool = False) -> tuple[Card, ...]:
    """Fewer suits than cards are the top ones'."""
    suits = _spread([*suits] * (len(cards) if of_all and len(cards) > 2 else 1), len(cards))[-len(cards) :]
    return refined(cards, [card(rank_of(each), suit) for each, suit in zip(sorted(cards), suits, strict=False)])


def _letter(word: Word) -> str:
    if word.plain in ("x2", "x3", "x4"):
        return "*"
    if word.has("everyone", "whose") and not word.has("of_cards", "one_suit"):
        return "w" if word.plain[4:] in _NUMBERS else "o"
    if word.has("signs", "rank") and not word.has("triple"):
        number = _NUMBERS.get(word.plain, 0)
        if number or word.text == "a":
            return "a" if not number else "l" if number > 6 else "n" if word.plain.isdigit() else "w"
        return "z" if re.fullmatch(r"(?:10|\w)s", word.text) else "r"
    if word.has("suit") and word.plain in ("red", "black"):
        return "k"
    return next((letter for sense, letter in _LETTERS.items() if word.has(sense)), ".")


class _Cards:
    def __init__(self, words: Words, style: Style) -> None:
        def article(found: re.Match[str]) -> str:
            return "a" if words[found.start()].text == "A" else "r"

        # “A pair of 9s” and “A 7 of clubs” have no ace in them.
        self.letters = re.sub("r(?=[1234XY])|^r(?=w|[nlr]o)", article, "".join(map(_letter, words)))
        self.words, self.style = words, style

    def _suit(self, sign: str) -> int:
        return HEARTS if sign == "c" and self.style.c_is_hearts else _SUITS.get(sign) or WORDS[sign][1]

    def _ranks(self, start: int, end: int, are_plural: bool) -> Ranks:
        ranks: Ranks = []
        ahead: list[int] = []
        for at in range(start, end):
            word, letter = self.words[at], self.letters[at]
            if letter in "uk":
                leads = not ranks or (letter == "k" and re.match("[nwlrzp]", self.letters[at + 1 : end]))
                (ahead if leads else ranks[-1][1]).append(self._suit(word.plain))
            elif word.has("rank", "ranks"):
                ranks.append((_SPOKEN.get(word.plain) or WORDS[word.plain][1], ahead))
            elif word.has("signs"):
                text = word.plain[: -1 if letter == "z" and are_plural else None]
                for rank, suit in SIGN.findall(text if self.style.c_is_hearts else text.replace("t", "10")):
                    suits = [self._suit(suit)] if suit else [*ahead]
                    ranks.append((RANKS.index(rank.upper().replace("T", "10")), suits))
            ahead = [] if letter in "nwlrzp" else ahead
        return ranks

    def _are_plural(self, found: re.Match[str], each: int, count: int) -> bool:
        """Whether “9s” are nines, and not the 9 of spades. There are `each` of a rank."""
        listed, before = found["ranks"], self.words.at(found.start() - 1)
        if "p" in listed or "'" in listed or "z" not in listed:
            return "p" in listed or "'" in listed
        is_listed = before.has("edge", "colon", "open") or (before.has("person") and not before.meaning.owning)
        if listed.count("z") == 1 and not (re.search("[nwlr]", listed) or self.style.letters.strip("s") or is_listed):
            return True
        return each > 1 and "r" not in listed and listed.count("z") != each

    def _group(self, start: int, before: Mention | None) -> tuple[Mention, int]:
        """One head and its ranks. With no head of its own, it goes on under the one `before` it."""
        found = next(filter(None, (group.match(self.letters, start, start + _LONGEST) for group in _GROUPS)))
        head, listed, words = found.groupdict(), found["ranks"], self.words[start : found.end()]
        shape = _SHAPES.get(head["shape"], "pair_run") if head.get("shape") else None
        count = _NUMBERS.get(self.words[found.start("count")].plain.removeprefix("all "), 2) if head.get("count") else 0
        if before and not (shape or count):
            shape, count = before.shape, before.count
        each = int(words[-1].plain[1]) if listed.endswith("*") else _EACH[shape] if shape else count or 1
        plural = shape != "single" and self._are_plural(found, each, count)
        in_a_row = shape in ("run", "pair_run") or (shape == "pair" and count > 2)
        ranks = _filled_in(self._ranks(*found.span("ranks"), plural), listed, in_a_row, count)
        if each > 1 and len(ranks) == each + 1 and not ranks[0][1] and ranks[0][0] == ranks[-1][0]:
            ranks = ranks[1:]
        is_spelt_out = len(dict(ranks)) < len(ranks) or (len(ranks) == each and not (plural or in_a_row))
        cards = tuple(card(rank, suit) for rank, suits in ranks for suit in _spread(suits, 1 if is_spelt_out else each))
        if ranks and re.fullmatch(r"[^uk]*(?:eo?|[nwlr]{2}o)[uk]", listed):
            cards = with_suits(cards, ranks[-1][1], of_all=True)
        is_a_number = len(cards) == 1 and re.fullmatch("a|o?[nwl]", found[0]) and not shape
        weak = bool(is_a_number) or (found[0] == "r" and _SELDOM_CARDS.fullmatch(words[0].text) is not None)
        others = any("other" in word.plain for word in words)
        return Mention(cards, shape, count, plural and len(cards) == 1, weak, others), found.end()

    def _suits(self, start: int) -> tuple[tuple[int, ...], int]:
        found = _SUITS_ALONE.match(self.letters, start)
        words = self.words[start : found.end()] if found else []
        return tuple(self._suit(word.plain) for word in words if word.has("suit")), start + len(words)

    def _with_more(self, mention: Mention, last: Mention, start: int, head: Word) -> tuple[Mention, int] | None:
        """Takes in what adds cards or tells more of these. `last` is the group before, `head` the first word."""
        found = _BETWEEN.match(self.letters, start)
        between, at, cards = found[0] if found else "", found.end() if found else start, mention.cards
        is_a_detail = bool(re.search("[()-]", between))
        are_plural = self.letters[start - 1] in "pz'" or head.plain == "pairs"
        lists_pairs = not is_a_detail and are_plural and mention.shape in ("pair", "pair_run")
        (more, end), (suits, after_suits) = (
            self._group(at, mention if lists_pairs or not cards else None),
            self._suits(at),
        )
        if cards and not found and (suits or more.weak):
            return (last, after_suits) if suits and self.letters[at] == "e" else None
        if not more.cards and suits and cards:
            mention.cards = with_suits(cards, suits, self.letters[at] == "e")
            return last, after_suits
        is_discussed = "," in between and self.words.at(end).has(*_AFTER_TALK)
        if not more.cards or is_discussed or (more.weak and not self.words.at(end).has(*_AFTER_CARDS)):
            return None
        is_a_set = len(cards) > 1 and (mention.shape or mention.count or len(more.cards) > 1)
        spells_them_out = is_a_detail and not self.words[start].has("with") and len(more.cards) == len(cards)
        if not cards or (mention.shape and spells_them_out):
            mention.cards, mention.plural = more.cards, more.plural
        elif fits(more.cards, cards) and (is_a_detail or is_a_set):
            mention.cards = refined(cards, more.cards)
        elif not is_a_detail and ("," not in between or "&" in between or len(more.cards) == len(last.cards)):
            mention.cards += more.cards
        else:
            return None
        return more, end

    def mention_at(self, start: int) -> tuple[Mention, int] | None:
        first, end = self._group(start, None)
        if not first.cards and first.shape in (None, "single"):
            suits, end = self._suits(start)
            return (Mention(suits=suits), end) if suits else None
        mention, last = replace(first), first
        while len(mention.cards) < _LONGEST and (more := self._with_more(mention, last, end, self.words[start])):
            (last, end), mention.weak = more, False
        are_pairs = self.letters[end : end + 1] == "Y" or (mention.plural and len(mention.cards) > 2)
        if are_pairs and len({*mention.cards}) == len(mention.cards):
            mention.cards *= 2
        mention.cards, mention.plural = tuple(sorted(mention.cards)), mention.plural and len(mention.cards) == 1
        closing = r"^[XY]?\)*" if "(" in self.letters[start:end] else "^[XY]?"
        return mention, end + len(re.findall(closing, self.letters[end : end + 3])[0])


def _filled_in(ranks: Ranks, listed: str, in_a_row: bool, count: int) -> Ranks:
    """A run may be told by its two ends, or by one end and its length."""
    if len(ranks) == 1 and in_a_row and count:
        (end, suits), low = ranks[0], ranks[0][0] - (count - 1) * ("t" in listed)
        return [(rank, suits * (rank == end)) for rank in range(max(low, 0), min(low + count, TWO + 1))]
    if len(ranks) == 2 and (in_a_row or re.search("[-t]", listed)):
        return [ranks[0], *((rank, []) for rank in range(ranks[0][0] + 1, ranks[1][0])), ranks[1]]
    if len(ranks) == 4 and ranks[::2] == ranks[1::2] and re.fullmatch("r[-t]r", listed):
        return [each for each in _filled_in(ranks[::2], listed, True, 0) for _copy in range(2)]
    return ranks


def with_cards(words: Words, style: Style) -> Words:
    """Each stretch of them becomes one word, whose meaning is a `Mention`."""
    cards, found, at = _Cards(words, style), Words(), 0
    while at < len(words):
        word = words[at]
        mention, end = (cards.letters[at] not in ".o,&()-!t'" and cards.mention_at(at)) or (None, at + 1)
        may_be_a_word = end == at + 1 and word.text.islower() and len(word.senses) > 1 and word.has("suit", "signs")
        is_a_word = may_be_a_word and not words.at(end).has("edge", "stop", "comma", "break", "arrow")
        found.append(words.joined(at, end, "mention", mention) if mention and not is_a_word else word)
        at = end
    return found


def starts_cards(words: Words, at: int) -> bool:
    letters = "".join(map(_letter, words[at : at + 4]))
    return bool(re.match(r"(?:[oc1]|a(?=[^.]))*(?:[234XY]|k?[nwlrzap](?!!))", letters))
