"""The words that notes are made of: one table for each language, which gives each phrase its senses."""

import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from referee.formats.card_words import SPELLED
from referee.formats.names import bare
from referee.language import LANGUAGES

_CARD_SENSES = {"rank", "ranks", "suit"}


class Spelling(NamedTuple):
    """A word without its accents, and those accents, wherever in the word they were put."""

    letters: str
    accents: str

    def fits(self, known: "Spelling") -> bool:
        return self.letters == known.letters and self.accents in ("", known.accents)


class Phrase(NamedTuple):
    words: tuple[Spelling, ...]
    sense: str


@lru_cache(maxsize=16384)
def spelling(word: str) -> Spelling:
    marks = (mark for mark in unicodedata.normalize("NFD", word.lower()) if unicodedata.combining(mark) or mark == "đ")
    return Spelling(bare(word), "".join(sorted(marks)))


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


class Vocabulary:
    """`phrases` go by their first word's letters. `in_full` has the word that each texting form stands for."""

    def __init__(self, language: str) -> None:
        table = tomllib.loads(files(__name__).joinpath(f"{language}.toml").read_text("utf-8"))
        self.in_full = {
            spelling(short): spelling(word) for word, forms in table["spellings"].items() for short in _listed(forms)
        }
        self.phrases: dict[str, list[Phrase]] = defaultdict(list)
        self.senses = {sense: _listed(phrases) for sense, phrases in table["senses"].items()}
        spoken = [(phrase, sense) for sense, phrases in self.senses.items() for phrase in phrases]
        cards = [(word, kind) for word, (kind, _value) in SPELLED[language].items() if kind in _CARD_SENSES]
        for phrase, sense in spoken + cards:
            words = tuple(map(spelling, phrase.split()))
            self.phrases[words[0].letters].append(Phrase(words, sense))

    def forms(self, word: Spelling) -> tuple[Spelling, ...]:
        return (word, self.in_full[word]) if word in self.in_full else (word,)

    def knows(self, word: Spelling) -> bool:
        """Whether this is a word of the language by itself, and not just a name."""
        return any(
            len(phrase.words) == 1 and phrase.sense != "name" and form.fits(phrase.words[0])
            for form in self.forms(word)
            for phrase in self.phrases.get(form.letters, ())
        )


@cache
def vocabularies() -> dict[str, Vocabulary]:
    return {language: Vocabulary(language) for language in LANGUAGES}
