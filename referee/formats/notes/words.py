"""Cuts a line into words, each with the senses that the vocabulary gives it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from referee.formats.notes.span import Span
from referee.formats.notes.vocabulary import Phrase, Spelling, spelling, vocabularies
from referee.formats.text import INVISIBLE, plain
from referee.game.cards import RANKS

_RANK = "(?:10|[2-9jqka])"
_WORD = re.compile(
    r'(?P<quoted>"\x01*")'
    r"|(?P<stamp>[$€£]\d+|\d{4}-\d\d-\d\d|\d{1,2}(?::\d\d)+(?!\d)|\d{1,2}h\d\d(?![\w♠♣♦♥])|(?:1\d|2\d|3[01]|0\d)/\d\d?(?:/\d+)?)"
    r"|(?P<number>(?<![^ ])\+\d+)"
    r"|(?P<arrow>[-=]*>+|<-+)"
    r"|(?P<word>\bw/(?!o)|\b(?:mrs?|ms|dr)\.|(?:[\w♠♣♦♥]|(?<=\S)\u200b|(?<=\w)'(?=\w))+)"
    r"|(?P<mark>\S\u200b*)"
)
_CARD_SIGNS = re.compile(rf"(?:[♠♣♦♥]?(?:{_RANK}|t)(?:'?[♠♣♦♥scdhbr]|red|black|co|ro|bich|chuon|tep)?|[♠♣♦♥])+")
# Letters that spell a word, such as “ask” or “that”, as well as cards.
_ONLY_CARDS = re.compile(
    r".*[\d♠♣♦♥].*|[jqka]+|t[jqkat]*|(?:[jqka][scdhbrt]|t[scdh])+|[jqka](?:'s|red|black|co|ro|bich)"
)
_MARKS = {
    **dict.fromkeys(".!?", "stop"),
    **dict.fromkeys(";/|•·", "break"),
    **dict.fromkeys("([{", "open"),
    **dict.fromkeys(")]}", "close"),
    ",": "comma",
    ":": "colon",
    "-": "dash",
}
PUNCTUATION = (*dict.fromkeys(_MARKS.values()), "arrow")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}$")
_NOT_OF_CARDS = ("not", "title", "chatter", "filler", "article")
_NOT_OF_NAMES = {"article", "doubt", "says", "with", "filler", "then", "verdict", "chatter", "holds", "leaves"}
_AFTER_THE_ARTICLE_AN = ("8", *"aeiou")
_WITH_A_SUIT_LETTER = re.compile(r"\d[scdh]\b")
_LETTERS = re.compile(r"[^\W\d]{2,}")
_SAMPLE = 2_000


@dataclass(slots=True)
class Word:
    """`senses` has, for each sense, the number of words in the longest phrase that starts with this one.

    A word is `strange` where the note's language does not have it."""

    text: str
    plain: str
    start: int
    end: int
    senses: dict[str, int]
    strange: bool = False
    capital: bool = False


def language_of(text: str) -> str | None:
    """The language that more of a note's words belong to, if either."""
    lead = sum(map(_leaning, _LETTERS.findall(text, 0, _SAMPLE)))
    return "en" if lead > 0 else "vi" if lead else None


@lru_cache(maxsize=16384)
def _leaning(word: str) -> int:
    """1 for a word of English alone, and -1 for one of Vietnamese."""
    return vocabularies()["en"].knows(spelling(word)) - vocabularies()["vi"].knows(spelling(word))


class _Entry(NamedTuple):
    """A word's forms, the phrases that it may open, and whether the note's language lacks it."""

    forms: tuple[Spelling, ...]
    phrases: tuple[Phrase, ...]
    strange: bool


@lru_cache(maxsize=16384)
def _entry(text: str, language: str | None) -> _Entry:
    word, tables = spelling(_DRAWN_OUT.sub(r"\1", text)), vocabularies()
    initial = len(text) == 1 and text.isupper()
    own = [code for code in tables if language in (code, None) and tables[code].knows(word)]
    forms = tuple({form: None for code in own or tables for form in tables[code].forms(word)[: 1 if initial else None]})
    phrases = [
        phrase
        for code, table in tables.items()
        for form in forms
        for phrase in table.phrases.get(form.letters, ())
        if form.fits(phrase.words[0]) and (code in own or not own or len(phrase.words) > 1 or phrase.sense == "name")
    ]
    return _Entry(forms, tuple(phrases), not own)


def _cut(span: Span) -> Iterator[Word]:
    for match in _WORD.finditer(span.plain):
        start, end, kind = match.start(), match.end(), match.lastgroup or ""
        text, folded = span.text[start:end], match[0].replace(INVISIBLE, "")
        if kind != "word":
            yield Word(text, folded, start, end, {_MARKS.get(folded, "sign") if kind == "mark" else kind: 1})
        elif (
            _CARD_SIGNS.fullmatch(folded)
            and _ONLY_CARDS.fullmatch(folded)
            and text.lower() != "that"
            and not spelling(text).accents
        ):
            yield Word(text, folded, start, end, {"signs": 1, **({"number": 1} if folded.isdigit() else {})})
        elif folded.endswith("'s") and not _entry(text, "en").phrases:
            yield Word(text[:-2], folded[:-2], start, end - 2, {})
            yield Word(text[-2:], "'s", end - 2, end, {"owns": 1})
        else:
            yield Word(text, folded, start, end, {"number": 1} if folded[:1].isdigit() else {})


def _unquoted(span: Span) -> Span:
    """Quotes hold a name where they open a clause. Anywhere else they hold more words."""
    shown = span.plain
    for quoted in re.finditer(r'(?<=[^\W\d]) *[:,]? *("\x01*")(?! *:)', span.plain):
        start, end = quoted.span(1)
        shown = f"{shown[:start]} {plain(span.text[start + 1 : end - 1])} {shown[end:]}"
    return Span(span.text, shown, span.start)


def _as_spelled(word: Word, found: dict[Phrase, int]) -> dict[Phrase, int]:
    """Among words with accents, “con” is not “còn”. But “danh” is still “đánh”, since it is nothing else."""
    exact = {
        phrase: length
        for phrase, length in found.items()
        if not (phrase.words[0].accents and phrase.words[0].letters == word.plain)
    }
    return exact if any(phrase.sense != "name" for phrase in exact) else found


def _drop_rival_senses(word: Word) -> None:
    """Without accents many words look alike: “K” is no “không”, and “Ba” is no “bả”."""
    senses = word.senses
    if "signs" in senses and word.text.isupper() and word.text != "A":
        word.senses = {sense: length for sense, length in senses.items() if sense not in _NOT_OF_CARDS or length > 1}
    if senses.get("other") == 1 and ("title" in senses or "name" in senses):
        del senses["other"]
    if "me" in senses and "name" in senses:
        del senses["me"]


class Words:
    """Places are indexes into the line's words. One past the end holds a full stop."""

    def __init__(self, span: Span, language: str | None) -> None:
        self.span = span = _unquoted(span) if '"' in span.plain else span
        self.language = language
        self.words = words = list(_cut(span))
        self.end = len(words)
        self._stop = Word("", "", len(span.text), len(span.text), {"stop": 1})
        entries = [_entry(word.text[:40], language) for word in words]
        self._forms = [entry.forms for entry in entries]
        self._shouted = span.text.isupper()
        self._accented = any(not word.text.isascii() and word.text.islower() for word in words)
        for at, entry in enumerate(entries):
            self._give_senses(at, entry)
        self._lettered = bool(_WITH_A_SUIT_LETTER.search(span.plain))
        for at, word in enumerate(words):
            if "ask" in word.senses and self._only_seems_to_ask(at):
                del word.senses["ask"]
            for sense in self._ruled_out(at):
                word.senses.pop(sense, None)

    def _only_seems_to_ask(self, at: int) -> bool:
        """“Luật không” and “is that” ask, but not in “luật không được…” and “our rule is that…”."""
        after = at + self.at(at, "ask")
        denies = after > at + 1 and self.at(after - 1, "not") and self.at(after, "may", "plays")
        return bool(denies and self.language == "vi") or self[at - 1].plain == "rule"

    def _ruled_out(self, at: int) -> tuple[str, ...]:
        """The senses that a word cannot have among its neighbours."""
        word = self.words[at]
        # “Ad” is the admin, and the ace of diamonds only among other such cards.
        if word.text == "ad" and self.language == "vi" and not (self.at(at - 1, "colon", "signs") or self._lettered):
            return ("signs",)
        if word.text == "An" or (word.text == "an" and self.at(at - 1, *PUNCTUATION)):
            return () if self[at + 1].plain.startswith(_AFTER_THE_ARTICLE_AN) else ("article",)
        if word.text == "A" and word.capital and self.at(at - 1, "plays", "answers", "chops"):
            return ("filler", "chatter")
        # “6 (ba)” is a six that came third.
        if word.plain == "ba" and self.at(at - 1, "open") and self.at(at + 1, "close"):
            return ("rank",) if self.at(at - 2, "signs", "suit", "rank") and self[at - 2].plain != "3" else ()
        return ("suit",) if word.text == "co" and self._tells_of_a_card_again(at) else ()

    def _tells_of_a_card_again(self, at: int) -> bool:
        """In “8 9 10 co con 10 bich”, co is có (with) and not cơ (hearts)."""
        if not (self.at(at + 1, "cards") and self.at(at + 2, "signs")) or self.at(at - 2, "cards"):
            return False
        ranks = takewhile(lambda each: self.at(each, "signs"), range(at - 1, at - len(RANKS) - 1, -1))
        return any(self[each].plain == self[at + 2].plain for each in ranks)

    def _give_senses(self, at: int, entry: _Entry) -> None:
        word = self.words[at]
        word.strange = entry.strange and not word.senses and word.plain[:1].isalpha()
        word.capital = word.text[:1].isupper() and not self._shouted
        found = {phrase: length for phrase in entry.phrases if (length := self._length(at, phrase))}
        if self._accented and word.text.isascii():
            found = _as_spelled(word, found)
        for phrase, length in found.items():
            word.senses[phrase.sense] = max(length, word.senses.get(phrase.sense, 0))
        _drop_rival_senses(word)
        # Where accents would be written, “Danh” is a name and not “đánh”.
        if word.capital and word.text.isascii() and (self.language != "vi" or not self.span.text.isascii()):
            only_with_accents = all(phrase.words[0].accents or len(phrase.words) > 1 for phrase in entry.phrases)
            alone = max(word.senses.values(), default=1) == 1 and "signs" not in word.senses
            word.strange |= only_with_accents and alone and word.text.isalpha()

    def take_as_names(self, is_a_player: Callable[[str], bool]) -> None:
        """With its capital, a player's name is not the everyday word that it spells: Nguyên, Định, Bằng."""
        for at, word in enumerate(self.words):
            if not word.capital or len(word.text) == 1 or not word.senses.keys() & _NOT_OF_NAMES:
                continue
            acts = at and self.at(at - 1, "comma") and self.at(at + 1, "plays", "answers", "chops", "pass", "pair")
            if is_a_player(word.text) or (acts and not self.at(at, "then", "chatter")):
                kept = {sense: length for sense, length in word.senses.items() if sense not in _NOT_OF_NAMES}
                word.senses = kept | {"name": 1}

    def _length(self, start: int, phrase: Phrase) -> int:
        """Hyphens may join a phrase's words, as in “four-of-a-kind”."""
        at = start + 1
        for known in phrase.words[1:]:
            at += self[at].plain == "-" and self.glued(at)
            if at >= self.end or not any(form.fits(known) for form in self._forms[at]):
                return 0
            at += 1
        return at - start

    def __getitem__(self, at: int) -> Word:
        return self.words[at] if 0 <= at < self.end else self._stop

    def at(self, at: int, *senses: str) -> int:
        """The length of the longest phrase here that has one of these senses."""
        found, longest = self[at].senses, 0
        for sense in senses:
            if found.get(sense, 0) > longest:
                longest = found[sense]
        return longest

    def only(self, at: int, *senses: str) -> int:
        """The same, unless it is only the start of a longer phrase, as “bỏ” is of “bỏ xuống”."""
        length = self.at(at, *senses)
        return length if length and length == self.longest(at) else 0

    def past(self, at: int, *senses: str, most: int = 8) -> int:
        for _phrase in range(most):
            if at >= self.end or not (length := self.at(at, *senses)):
                break
            at += length
        return at

    def longest(self, at: int) -> int:
        return max(self[at].senses.values(), default=1)

    def glued(self, at: int) -> bool:
        return 0 < at < self.end and self[at].start == self[at - 1].end

    def between(self, start: int, end: int) -> Span:
        return self.span[self[start].start : self[end - 1].end]

    def phrases(self, start: int, end: int) -> Iterator[tuple[int, set[str]]]:
        """Where each longest phrase starts, and its senses."""
        while start < end:
            senses = self[start].senses
            length = max(senses.values(), default=1)
            yield start, {sense for sense, words in senses.items() if words == length}
            start += length

    def senses(self, start: int, end: int) -> set[str]:
        return {sense for _at, senses in self.phrases(start, end) for sense in senses}

    def find(self, start: int, end: int, *senses: str) -> int | None:
        """The first place with one of these senses, inside a longer phrase too."""
        return next((at for at in range(start, end) if self.at(at, *senses)), None)

    def sentence_end(self, at: int) -> int:
        while not self.at(at, "stop"):
            at += 1
        return at
