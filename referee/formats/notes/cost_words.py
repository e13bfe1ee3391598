"""Cuts a question about a cost into terms. Every word belongs to one, or the question is refused."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from referee.formats.card_words import COUNTS
from referee.formats.notes.asked_cards import counted_cards, groups_in
from referee.formats.notes.cards import RANKED, SHAPES, Style
from referee.formats.notes.vocabulary import Phrase, spelling, vocabularies
from referee.formats.notes.words import PUNCTUATION, Words
from referee.formats.text import Unreadable
from referee.game.presets import PRESETS
from referee.judge.asked import Cards

_NUMBERS = COUNTS | {"one": 1, "mot": 1}
_BEFORE_AN_AMOUNT = ("pays", "loses", "gets", "earns", "costs", "counts", "price")
_AFTER_CO = ("bi", "duoc", "dc", "phai", "mat", "tinh", "an", "sao")
PRONOUNS = ("me", "you", "other")


class Term(NamedTuple):
    """`sense` is one from the table, or name, cards, bomb, count, amount, cards_or_amount or unknown."""

    sense: str
    start: int
    end: int
    text: str = ""
    number: int | None = None
    cards: Cards | None = None


@cache
def _phrases(language: str) -> dict[str, list[Phrase]]:
    table = tomllib.loads(files("referee.formats.notes.vocabulary").joinpath("costs.toml").read_text("utf-8"))
    found = defaultdict(list)
    for sense, phrases in table[language].items():
        for phrase in phrases.split(","):
            words = tuple(map(spelling, phrase.split()))
            found[words[0].letters].append(Phrase(words, sense))
    return dict(found)


class CostWords:
    def __init__(self, words: Words, style: Style, language: str) -> None:
        self.words, self.style, self.language = words, style, language
        self._forms = [vocabularies()[language].forms(spelling(word.text)) for word in words.words]

    def terms(self) -> Iterator[Term]:
        at, before = 0, "apart"
        while at < self.words.end:
            term = self._number(at, before) or self._name(at) or self._cards(at) or self._phrase(at) or self._other(at)
            yield term
            # “It costs me 2.”
            at, before = term.end, before if term.sense in (*PRONOUNS, "name") else term.sense

    def _length(self, start: int, phrase: Phrase) -> int:
        words, at = self.words, start
        for known in phrase.words:
            at += at > start and words[at].plain == "-"
            if at >= words.end or not any(form.fits(known) for form in self._forms[at]):
                return 0
            at += 1
        return at - start

    def _phrase(self, at: int) -> Term | None:
        """The longest; and of those, one that is spelled just so, as “con” is not “còn”."""
        if at >= self.words.end:
            return None
        forms = self._forms[at]
        phrases = [each for form in forms for each in _phrases(self.language).get(form.letters, ())]
        found = [(self._length(at, each), each.words[0] == forms[0], each.sense) for each in phrases]
        found += [(self.words.at(at, preset), False, preset) for preset in PRESETS]
        length, _exact, sense = max(found, key=lambda each: each[:2])
        return Term(sense, at, at + length, self.words[at].plain) if length else None

    def _is(self, at: int, *senses: str) -> bool:
        return (phrase := self._phrase(at)) is not None and phrase.sense in senses

    def _number(self, at: int, before: str) -> Term | None:
        words, text = self.words, self.words[at].plain
        number = int(text) if re.fullmatch("[0-9]{1,9}", text) else _NUMBERS.get(text)
        counted = bool(words.at(at + 1, "cards"))
        if number is None or self._is_of_cards(at + 1 + counted, after_a_rank=not counted and before != "pays"):
            return None
        if self._is(at + 1, "points"):
            return Term("amount", at, at + 2, number=number)
        if before in _BEFORE_AN_AMOUNT:
            return None if words.at(at + 1, "suit") else Term("amount", at, at + 1 + counted, number=number)
        return Term("count", at, at + 2, number=number) if counted else None

    def _name(self, at: int) -> Term | None:
        words, end = self.words, at
        while (
            words.at(end, "title") and not self._is_of_cards(end) and (words[end + 1].capital or not self._phrase(end))
        ):
            end += words.at(end, "title")
        titled = end
        while self._is_a_name(end, after_a_title=titled > at):
            end += 1
        if end == at or (end == titled and self._phrase(at)):
            return None
        return Term("name", at, end, words.between(titled if end > titled else at, end).text)

    def _is_a_name(self, at: int, after_a_title: bool) -> bool:
        """A word that has another use is a name only in mid-sentence, or where it acts: An, Ba, “Phat danh heo”."""
        words, word, phrase = self.words, self.words[at], self._phrase(at)
        if not word.capital or words.at(at, "signs", "not") or (phrase and phrase.end > at + 1):
            return False
        acts = self._is(at + 1, "plays", "chops", "chops_again", "is", "wins") or bool(words.at(at + 1, "owns"))
        if not (word.strange or words.at(at, "name")):
            return acts and self.language == "vi" and word.text.isascii() and self._is(at, "pays", "price", "points")
        if self._is_of_cards(at) and (self._is_of_cards(at + 1, True) or self._is_of_cards(at - 1)):
            return False
        return acts or after_a_title or not words.at(at - 1, "stop") or not (phrase or self._is_of_cards(at))

    def _is_of_cards(self, at: int, after_a_rank: bool = False) -> bool:
        """Without accents, đen (black) is đền (pays) and cơ (hearts) is có; but a suit follows its rank."""
        words, word = self.words, self.words[at]
        length, phrase = words.at(at, *RANKED, *SHAPES, "suit"), self._phrase(at)
        if not length or not phrase or phrase.end - at != length:
            return length > (phrase.end - at if phrase else 0)
        if word.plain == "a":
            opens = words.at(at - 1, "stop") or (words.span.text.isupper() and not words.at(at - 1, *RANKED, *SHAPES))
            return word.text == "A" and not (opens and words[at + 1].text != "A")
        if words.at(at, "suit"):
            asks = word.text == "co" and words[at + 1].plain in _AFTER_CO and self._ends_in_a_bare_no()
            return after_a_rank and not asks
        return word.text.isupper() or bool(words.at(at - 1, *SHAPES))

    def _ends_in_a_bare_no(self) -> bool:
        words = self.words
        at = max((at for at in range(words.end) if self._is(at, "tag")), default=0)
        return at > 0 and not self._is(at - 1, "tag")

    def _cards(self, start: int) -> Term | None:
        words, end = self.words, start
        while True:
            joins = words[end].plain == "of" or words.at(end, "cards") or (words.at(end, "dash") and words.glued(end))
            listed = words.at(end, "comma") and words.at(end - 1, "signs") and words.at(end + 1, "signs")
            at = end + bool(end > start and (joins or listed))
            ranked = at > start and bool(words.at(at - 1, *RANKED))
            if not self._is_of_cards(at, ranked) or (end > start and self._number(at, "cards")):
                break
            end = at + words.at(at, *RANKED, *SHAPES, "suit")
        return self._read(start, end) if end > start else None

    def _read(self, start: int, end: int) -> Term:
        words = self.words
        if counted := counted_cards(words.between(start, end).plain):
            return Term("cards", start, end, cards=Cards((counted,)))
        if self._may_end_in_an_amount(start, end):
            return Term("cards_or_amount", start, end)
        try:
            groups = [] if self._runs_on(start, end) else groups_in(words, self.style, start, end)
        except Unreadable:
            groups = []
        if len(groups) != 1 or (groups[0].start, groups[0].end) != (start, end):
            return Term("unknown", start, end)
        cards = groups[0].cards
        if cards.kind not in (None, "quad", "pair_run") or (cards.kind == "pair_run" and not groups[0].sized):
            return Term("bomb" if cards.kind == "pair_run" else "unknown", start, end)
        return Term("cards", start, end, cards=cards)

    def _runs_on(self, start: int, end: int) -> bool:
        """“Heo tứ quý” and “two quads” would be read as one quad."""
        words = self.words
        counted = words.at(start + 1, "pair", "pair_run") and (words[start].plain in COUNTS or words.at(start, "suit"))
        places = range(start + 1 + bool(counted), end)
        return any(words.at(at, *SHAPES) and words.at(at - 1, *RANKED, "suit") for at in places)

    def _may_end_in_an_amount(self, start: int, end: int) -> bool:
        """As “heo đỏ 2”, “red 2 4” and “heo 5k” do."""
        words, last = self.words, self.words[end - 1].plain
        named = end - 1 > start and (words.at(end - 2, "rank") or (self.language == "vi" and words.at(end - 2, "suit")))
        coloured = end - 2 > start and words.at(end - 2, "number") and words.at(end - 3, "suit")
        return bool(re.fullmatch(r"\d+k", last) or (last.isdigit() and (named or coloured)))

    def _other(self, at: int) -> Term:
        words = self.words
        if words.at(at, "owns"):
            return Term("owns", at, at + 1)
        if words.at(at, "bomb"):
            return Term("bomb", at, at + 1)
        if words.at(at, "open", "close"):
            return Term("filler", at, at + 1)
        return Term("apart" if words.at(at, *PUNCTUATION) else "unknown", at, at + 1, words[at].plain)
