"""The words and signs of card notation, and the tokens that they make."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from referee.formats.text import INVISIBLE, Unreadable, plain
from referee.game.cards import BLACK, CLUBS, DIAMONDS, HEARTS, RANKS, RED, SPADES
from referee.language import LANGUAGES, _
from referee.problem import clipped, nearest

_RANK_WORDS = {
    "en": "three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace, two deuce pig",
    "vi": "ba, bốn, năm, sáu, bảy, tám, chín, mười, bồi, đầm, già, xì át ách, hai heo",
}
_SUIT_WORDS = {
    "en": "spades spade, clubs club clover clovers, diamonds diamond, hearts heart, red, black",
    "vi": "bích, chuồn tép nhép, rô, cơ, đỏ, đen",
}
_SET_WORDS = {"en": "single, pair, triple trips, quad quads", "vi": "rác, đôi cặp, sám xám, "}
_OTHER_WORDS = {
    "en": {"run": "run straight sequence", "dash": "to", "filler": "of the an and from"},
    "vi": {"run": "sảnh dây", "dash": "tới", "counter": "con lá cây", "filler": "và"},
}
_PHRASES = {
    "pair_run": r"(?:(?P<pairs>[2-6]|hai|ba|bon|nam|sau|two|three|four|five|six)\s*)?"
    r"(?:doi\s+thong|pair[\s-]+run|consecutive\s+pairs|double\s+(?:run|sequence))",
    "four": r"tu\s*quy|four\s+of\s+a\s+kind",
    "three": r"sam\s+co(?=\s+\w)|three\s+of\s+a\s+kind",
}
COUNTS = {"hai": 2, "two": 2, "ba": 3, "three": 3, "bon": 4, "four": 4, "nam": 5, "five": 5, "sau": 6, "six": 6}
COUNTS |= {str(count): count for count in range(2, 7)}


def _spelled(language: str) -> dict[str, tuple[str, int]]:
    def each(kind: str, values: Iterable[int], words: dict[str, str]) -> dict[str, tuple[str, int]]:
        groups = zip(values, words[language].split(", "), strict=True)
        return {word: (kind, value) for value, group in groups for word in group.split()}

    ranks = each("rank", range(len(RANKS)), _RANK_WORDS)
    plurals = {word + ("es" if word == "six" else "s"): ("ranks", rank) for word, (_kind, rank) in ranks.items()}
    return {
        **ranks,
        **(plurals if language == "en" else {}),
        **each("suit", (SPADES, CLUBS, DIAMONDS, HEARTS, RED, BLACK), _SUIT_WORDS),
        **each("set", range(1, 5), _SET_WORDS),
        **{word: (kind, 0) for kind, words in _OTHER_WORDS[language].items() for word in words.split()},
    }


SPELLED = {language: _spelled(language) for language in LANGUAGES}
_SPELLED = {word: meaning for words in SPELLED.values() for word, meaning in words.items()}
WORDS = {plain(word): meaning for word, meaning in _SPELLED.items()}
_SIGNS: dict[str, tuple[str, int]] = {
    **{name.lower(): ("rank", rank) for rank, name in enumerate(RANKS)},
    "t": ("rank", RANKS.index("10")),
    **{sign: ("suit", 1 << index % 4) for index, sign in enumerate("♠♣♦♥scdh")},
    "-": ("dash", 0),
    "'s": ("plural", 0),
}
_TOKEN = re.compile(
    rf"(?P<gap>[\s,()\[\]+&]*)(?:(?:{'|'.join(f'(?P<{kind}>{phrase})' for kind, phrase in _PHRASES.items())})(?![a-z])"
    rf"|(?P<word>{'|'.join(WORDS)})(?![a-z])|(?P<sign>10|'s|[2-9tjqka♠♣♦♥scdh-])|$){INVISIBLE}*"
)
# Letters that spell a word such as “ask” or “that” as well as cards: a suit inside, and a card without one.
_LIKE_A_WORD = re.compile(r"(?<![a-z0-9])(?=[a-z]*[scdh][tjqka])(?![a-z]*\d)(?!(?:[tjqka][scdh])+(?![a-z]))[a-z]+")
# For tứ quý, đôi thông, and đen or đỏ.
_SHORT_IN_VIETNAMESE = re.compile(r"^tq |^[2-6]dt\b|(?<=[\djqka])đ(?:t?\b)", re.IGNORECASE)


@lru_cache(maxsize=8192)
def has_another_word(text: str) -> bool:
    """One that is a card only without its accents: “đó” is not “đỏ”, nor “ạ” an ace."""
    accented = () if text.isascii() else (word for word in re.findall(r"\w+", text.lower()) if not word.isascii())
    return any(word not in _SPELLED and (plain(word) in WORDS or plain(word) in _SIGNS) for word in accented)


class Token(NamedTuple):
    """`glued` is set where nothing stands between this token and the one before."""

    kind: str
    value: int
    text: str
    offset: int
    glued: bool


@lru_cache(maxsize=4096)
def _likely_meant(word: str) -> str | None:
    """Remembered, since prose is tried as cards again and again."""
    close = nearest(word, WORDS, cutoff=0.8)
    return close and {plain(known): known for known in _SPELLED}[close]


def _unknown(text: str, folded: str, offset: int) -> Unreadable:
    start = max(folded.rfind(mark, 0, offset) for mark in " ,(-") + 1
    word = re.split(r"[\s,)]", text[start:], maxsplit=1)[0] or text[offset]
    if word.endswith(":"):
        hint = _("Put a semicolon between two moves.")
    elif len(word) > 3 and (close := _likely_meant(plain(clipped(word)))):
        hint = _("Did you mean {name}?", name=close)
    else:
        hint = _("A card is a rank (3 to 10, J, Q, K, A, 2) and, if known, a suit (♠ ♣ ♦ ♥ or S C D H), as in 10♥.")
    return Unreadable(_("“{word}” is not a card. {hint}", word=clipped(word), hint=hint), start)


def _means_up_to(word: str, before: list[Token]) -> bool:
    """Without accents, đến (up to) and đen (black) are one word. After a run's first rank it is the former."""
    in_a_run = len(before) > 1 and before[-2].kind in ("run", "pair_run")
    return word.lower() == "đến" or (in_a_run and word.isascii())


def tokens(text: str) -> list[Token]:
    folded = plain(text)
    for chunk in _LIKE_A_WORD.finditer(folded):
        if chunk[0] not in WORDS and not chunk[0].strip("tjqkascdh"):
            raise _unknown(text, folded, chunk.start())
    if short := _SHORT_IN_VIETNAMESE.search(text):
        raise _unknown(text, folded, short.start())
    found: list[Token] = []
    offset = len(folded) - len(folded.lstrip(INVISIBLE))
    while offset < len(folded):
        match = _TOKEN.match(folded, offset)
        if match is None:
            raise _unknown(text, folded, len(folded) - len(folded[offset:].lstrip(" ,()[]+&")))
        start, written = match.end("gap"), match["word"] or match["sign"]
        if written:
            kind, value = WORDS[written] if match["word"] else _SIGNS[written]
            # Khai is not a king and “hai”, nor Dần a diamond and “an”.
            if match["word"] and kind != "suit" and folded[start - 1 : start].isalpha():
                raise _unknown(text, folded, start)
            if written == "den" and _means_up_to(text[start : start + 3], found):
                kind = "dash"
            found.append(Token(kind, value, written, start, bool(found) and not match["gap"]))
        elif match["pair_run"]:
            found.append(Token("pair_run", COUNTS.get(match["pairs"], 0), match["pair_run"], start, False))
        elif match["four"] or match["three"]:
            found.append(Token("set", 4 if match["four"] else 3, match["four"] or match["three"], start, False))
        offset = match.end()
    return [token for token in found if token.kind != "filler"]
