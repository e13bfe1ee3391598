"""Cuts a text into words, each with the senses that it may have."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from referee.formats.card_words import SPELLED
from referee.formats.text import INVISIBLE, plain
from referee.game.cards import RANKS
from referee.interpret.words import word_lists
from referee.language import LANGUAGES

Senses = frozenset[str]
_NONE: Senses = frozenset()
_LONGEST_PHRASE = 6
_WITH_CAPITALS = {"occasion", "both", "everyone", "mien-nam", "mien-bac"}
_FIGURE = (
    r"[$€£] ?\d[\d.,]*|\d+(?:[.,]000)+\w*|\d+(?:[.,]\d)?k\b|\d{1,2}(?::\d\d)+|\d+h\d+\b(?<!h10)|\d+/\d+/\d{2,4}|<3|:3"
    r"|\d+(?:st|nd|rd|th| ?[ap]m)\b"
)
_TOKEN = re.compile(
    rf"(?P<figure>{_FIGURE})|(?P<arrow>[-=]*>+)|(?P<gap>\.\.+)|(?P<whose_s>'s\b)|w/"
    r"|[^\W_]+(?:_+[^\W_]*)*(?:'(?:t|d|ll|ve|m|re)\b|(?<=\bo)'\w+)?|[^\s\u200b]"
)
_MARKS = {
    ".!?": "stop",
    ",": "comma",
    ";/|": "break",
    ":=": "colon",
    "-": "dash",
    "([": "open",
    ")]": "close",
    "\"'*_`~@": "filler",
    "♠♣♦♥": "suit",
}
_SIGN = r"(10|[2-9jqkat])([scdhbr]|t(?![scdh]))?"
SIGN, _SIGNS = re.compile(_SIGN), re.compile(f"(?:{_SIGN})+")
_SUIT_LETTER = re.compile(r"(?:(?<![\w:])|(?<=\d[a-z]))(?:10|[2-9])([cdhsbrt])(?![a-z])", re.IGNORECASE)
_LEGEND = re.compile(r"\b([btrc]) ?(?:=|la) ?(?:bich|tep|chuon|ro|co)\b")


@dataclass(slots=True, eq=False)
class Word:
    """It may be a phrase. A `proper` one is written as a name is. One for a person or for cards has a `meaning`."""

    text: str
    plain: str
    start: int
    senses: Senses = _NONE
    proper: bool = False
    meaning: Any = None

    def has(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    @property
    def end(self) -> int:
        return self.start + len(self.text)


EDGE = Word("", "", 0, frozenset(["edge"]))


class Words(list[Word]):
    def at(self, index: int) -> Word:
        return self[index] if 0 <= index < len(self) else EDGE

    def past(self, index: int, *senses: str) -> int:
        while self.at(index).has(*senses):
            index += 1
        return index

    def have(self, *senses: str) -> bool:
        return any(word.has(*senses) for word in self)

    def joined(self, start: int, end: int, sense: str, meaning: object) -> Word:
        words = self[start:end]
        text = words[0].text + "".join(" " * (word.start - before.end) + word.text for before, word in pairwise(words))
        return Word(text, plain(text), words[0].start, frozenset([sense]), meaning=meaning)


class Style(NamedTuple):
    """How a whole text is written. `letters` are those that it uses for suits."""

    languages: tuple[str, ...] = LANGUAGES
    accented: bool = True
    letters: str = ""

    @property
    def c_is_hearts(self) -> bool:
        """As cơ, beside b, t and r for bích, tép and rô."""
        return bool({*self.letters} & {*"btr"})


@cache
def _senses(language: str, accented: bool) -> dict[str, Senses]:
    found: dict[str, set[str]] = defaultdict(set)
    listed = [
        (sense, phrase) for sense, phrases in word_lists(language, "prose", "senses").items() for phrase in phrases
    ]
    listed += [(kind, word) for word, (kind, _value) in SPELLED[language].items() if kind in ("rank", "ranks", "suit")]
    for sense, phrase in listed:
        found[phrase if accented else plain(phrase)].add(sense)
    return {phrase: frozenset(senses) for phrase, senses in found.items()}


@cache
def _spellings(language: str, accented: bool) -> dict[str, str]:
    listed = word_lists(language, "prose", "spellings").items()
    return {each: word if accented else plain(word) for word, spellings in listed for each in spellings}


def spelt_in_full(word: str, language: str, accented: bool) -> str:
    return _spellings(language, accented).get(word, word)


def is_ordinary_english(word: str) -> bool:
    senses = _senses("en", True).get(word, _NONE)
    return bool(senses) and senses.isdisjoint(("name", "title", "kin")) and word not in _senses("vi", False)


def style_of(text: str) -> Style:
    words = re.findall(r"[^\W\d_]{2,}", text)
    lower = [word for word in words if not word.istitle()] or words
    english, folded = _senses("en", True), _senses("vi", False)
    accented = sum(not word.isascii() for word in lower)
    en = sum(word.lower() in english and word.lower() not in folded for word in lower)
    vi = sum(plain(word) in folded and word.lower() not in english for word in lower)
    languages = ("vi", "en") if vi > en else ("en", "vi")
    letters = "".join(_SUIT_LETTER.findall(text) + _LEGEND.findall(plain(text))).lower()
    return Style(languages, 4 * accented > vi, "".join(sorted(set(letters))))


@lru_cache(maxsize=65536)
def _lookup(parts: tuple[str, ...], style: Style) -> Senses:
    """A word of the text's other language counts only where its own has none like it."""
    ways = [
        (language, style.accented or language != style.languages[0] or language == "en") for language in style.languages
    ]
    # Any Vietnamese word may have lost its accents.
    ways += [("vi", False)] * all(each.isascii() and (each.islower() or style.languages[0] == "vi") for each in parts)
    for language, accented in ways:
        spellings, senses = _spellings(language, accented), _senses(language, accented)
        written = [each.lower().replace("’", "'") if accented else plain(each) for each in parts]
        spelled = [
            word if each in RANKS else spellings.get(word, word) for word, each in zip(written, parts, strict=True)
        ]
        if found := senses.get(" ".join(written), _NONE) | senses.get(" ".join(spelled), _NONE):
            # “gi” is a jack only where it cannot be “gì” without its accent.
            return found - {"rank"} if "ask" in found else found
    return _NONE


def _spells_cards(word: Word, style: Style) -> bool:
    """As KKAA22 and 3s4d do. So do “ah” and “as”, where other cards have letters for suits; but “ask” never does."""
    if not (_SIGNS.fullmatch(word.plain) and word.text.isascii()) or word.text == "t":
        return False
    if len(word.text) == 1 or word.text.isupper() or not word.text.isalpha():
        return True
    suits = [suit for _rank, suit in SIGN.findall(word.plain)]
    if not any(suits):
        return not word.senses and not word.text.istitle() and "t" not in word.plain
    letters = "scdhbtr" if style.c_is_hearts else "scdh" if style.letters.strip("s") or not word.senses else ""
    return all(suit and suit in letters for suit in suits) and (len(suits) == 1 or bool(style.letters.strip("s")))


def _single(text: str, found: re.Match[str], opens: bool, style: Style) -> Word:
    word = Word(text[found.start() : found.end()], found[0], found.start())
    mark = found.lastgroup or next((sense for marks, sense in _MARKS.items() if found[0] in marks), None)
    word.senses = frozenset([mark]) if mark else _lookup((word.text,), style)
    if not mark and _spells_cards(word, style):
        word.senses = (word.senses if word.text.islower() or opens else _NONE) | {"signs"}
    elif not word.senses and not word.plain[0].isalnum():
        word.senses = frozenset(["emoji"])
    elif word.text[0].isupper() and len(word.text) > 1 and not word.text.isupper() and word.text.isalnum():
        is_english = word.text.lower() in _senses("en", True) and style.languages[0] == "en"
        word.proper = (
            word.has("name") or not word.senses or not (opens or is_english or word.has("pass", "pair", "run"))
        )
    return word


@cache
def _phrase_words() -> frozenset[str]:
    """Those that are in any phrase, or are a spelling of any word."""
    phrases = [each for language in LANGUAGES for each in _senses(language, False) if " " in each]
    spellings = [plain(each) for language in LANGUAGES for each in _spellings(language, False)]
    return frozenset(" ".join(["-", *phrases, *spellings]).split())


def _phrase(text: str, singles: list[Word], style: Style) -> Word | None:
    """These words as one, unless a name is among them. A hyphen is as good as a space."""
    parts = [each for each in singles if each.text != "-"]
    senses = _lookup(tuple(each.text for each in parts), style) if len(parts) > 1 else _NONE
    if not senses or "-" in (singles[0].text, singles[-1].text):
        return None
    has_a_name = (parts[0].has("name") and parts[0].proper) or any(each.proper for each in parts[1:])
    written = text[parts[0].start : parts[-1].end]
    return None if has_a_name and not senses & _WITH_CAPITALS else Word(written, plain(written), parts[0].start, senses)


def words_of(text: str, style: Style) -> Words:
    singles: list[Word] = []
    for found in _TOKEN.finditer(plain(text).replace(INVISIBLE, " ")):
        opens = not singles or singles[-1].has("stop", "colon", "emoji", "close")
        singles.append(_single(text, found, opens, style))
    for before, slash, after in zip(singles, singles[1:], singles[2:], strict=False):
        if slash.text == "/" and after.start == before.end + 1 and before.has("signs", "suit") and after.has("signs"):
            slash.senses = frozenset(["and"])
    words, at = Words(), 0
    while at < len(singles):
        usable = takewhile(lambda each: each.plain in _phrase_words(), singles[at : at + _LONGEST_PHRASE])
        sizes = range(len(list(usable)), 1, -1)
        phrases = ((phrase, size) for size in sizes if (phrase := _phrase(text, singles[at : at + size], style)))
        word, size = next(phrases, (singles[at], 1))
        words.append(word)
        at += size
    return words
