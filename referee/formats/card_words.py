"""The words and signs of card notation, and the tokens that they make."""

import re
from typing import NamedTuple

from referee.formats.text import INVISIBLE, Unreadable, plain
from referee.game.cards import BLACK, CLUBS, DIAMONDS, HEARTS, RANKS, RED, SPADES
from referee.language import _
from referee.problem import clipped, nearest

_RANK_WORDS = (
    "three ba",
    "four bốn",
    "five năm",
    "six sáu",
    "seven bảy",
    "eight tám",
    "nine chín",
    "ten mười",
    "jack bồi",
    "queen đầm",
    "king già",
    "ace xì át ách",
    "two deuce hai heo",
)
_SUIT_WORDS = {
    SPADES: "spades spade bích",
    CLUBS: "clubs club chuồn tép nhép",
    DIAMONDS: "diamonds diamond rô",
    HEARTS: "hearts heart cơ",
    RED: "red đỏ",
    BLACK: "black đen",
}
_SETS = {1: "single rác", 2: "pair đôi cặp", 3: "triple trips sám xám", 4: "quad quads"}
_PHRASES = {
    "pair_run": r"(?:(?P<pairs>[2-6]|hai|ba|bon|nam|sau|two|three|four|five|six)\s*)?"
    r"(?:doi\s+thong|pair[\s-]+run|consecutive\s+pairs|double\s+(?:run|sequence))",
    "four": r"tu\s*quy|four\s+of\s+a\s+kind",
    "three": r"sam\s+co(?=\s+\w)|three\s+of\s+a\s+kind",
}
COUNTS = {"hai": 2, "two": 2, "ba": 3, "three": 3, "bon": 4, "four": 4, "nam": 5, "five": 5, "sau": 6, "six": 6}
COUNTS |= {str(count): count for count in range(2, 7)}

_SPELLED: dict[str, tuple[str, int]] = {
    **{word: ("rank", rank) for rank, words in enumerate(_RANK_WORDS) for word in words.split()},
    **{words.split()[0] + "s": ("ranks", rank) for rank, words in enumerate(_RANK_WORDS)},
    "sixes": ("ranks", RANKS.index("6")),
    **{word: ("suit", suits) for suits, words in _SUIT_WORDS.items() for word in words.split()},
    **{word: ("set", size) for size, words in _SETS.items() for word in words.split()},
    **dict.fromkeys(["run", "straight", "sequence", "sảnh", "dây"], ("run", 0)),
    **dict.fromkeys(["to", "tới"], ("dash", 0)),
    **dict.fromkeys(["con", "lá", "cây"], ("counter", 0)),
    **dict.fromkeys(["of", "the", "an", "and", "và", "from"], ("filler", 0)),
}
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
_SIGNS_ALONE = re.compile(rf"(?:(?:10|[2-9jqka])[♠♣♦♥scdh]?{INVISIBLE}?-?)+")
# Letters that spell a word such as “ask” or “that” as well as cards: a suit inside, and a card without one.
_LIKE_A_WORD = re.compile(r"(?<![a-z0-9])(?=[a-z]*[scdh][tjqka])(?![a-z]*\d)(?!(?:[tjqka][scdh])+(?![a-z]))[a-z]+")


class Token(NamedTuple):
    """`glued` is set where nothing stands between this token and the one before."""

    kind: str
    value: int
    text: str
    offset: int
    glued: bool


def _unknown(text: str, folded: str, offset: int) -> Unreadable:
    start = max(folded.rfind(mark, 0, offset) for mark in " ,(-") + 1
    word = re.split(r"[\s,)]", text[start:], maxsplit=1)[0] or text[offset]
    spelled = {plain(known): known for known in _SPELLED}
    if word.endswith(":"):
        hint = _("Put a semicolon between two moves.")
    elif len(word) > 3 and (close := nearest(plain(word), spelled, cutoff=0.8)):
        hint = _("Did you mean {name}?", name=spelled[close])
    else:
        hint = _("A card is a rank (3 to 10, J, Q, K, A, 2) and, if known, a suit (♠ ♣ ♦ ♥ or S C D H), as in 10♥.")
    return Unreadable(_("“{word}” is not a card. {hint}", word=clipped(word), hint=hint), start)


def _means_up_to(word: str, before: list[Token]) -> bool:
    """Without accents, đến (up to) and đen (black) are one word. After a run's first rank it is the former."""
    in_a_run = len(before) > 1 and before[-2].kind in ("run", "pair_run")
    return word.lower() == "đến" or (in_a_run and word.isascii())


def is_card_word(word: str) -> bool:
    folded = plain(word)
    return folded in WORDS or folded in ("tu", "quy", "thong") or bool(_SIGNS_ALONE.fullmatch(folded))


def tokens(text: str) -> list[Token]:
    folded = plain(text)
    for chunk in _LIKE_A_WORD.finditer(folded):
        if chunk[0] not in WORDS and not chunk[0].strip("tjqkascdh"):
            raise _unknown(text, folded, chunk.start())
    found: list[Token] = []
    offset = len(folded) - len(folded.lstrip(INVISIBLE))
    while offset < len(folded):
        match = _TOKEN.match(folded, offset)
        if match is None:
            raise _unknown(text, folded, len(folded) - len(folded[offset:].lstrip(" ,()[]+&")))
        start, written = match.end("gap"), match["word"] or match["sign"]
        if written:
            kind, value = WORDS[written] if match["word"] else _SIGNS[written]
            if written == "den" and _means_up_to(text[start : start + 3], found):
                kind = "dash"
            found.append(Token(kind, value, written, start, bool(found) and not match["gap"]))
        elif match["pair_run"]:
            found.append(Token("pair_run", COUNTS.get(match["pairs"], 0), match["pair_run"], start, False))
        elif match["four"] or match["three"]:
            found.append(Token("set", 4 if match["four"] else 3, match["four"] or match["three"], start, False))
        offset = match.end()
    return [token for token in found if token.kind != "filler"]
