"""How a card is drawn and spoken."""

from referee.game.cards import CODES, RANKS
from referee.language import _
from referee.wording.words import SUIT_NAMES, SUIT_SYMBOLS, card_text

# Without this, phones draw suits as emoji.
_AS_TEXT = "\ufe0e"


def card_face(code: str) -> dict[str, str]:
    rank = next(rank for rank in RANKS if code.startswith(rank))
    suit = code.removeprefix(rank)
    if suit in SUIT_SYMBOLS:
        label = _("{rank} of {suit}", rank=rank, suit=_(SUIT_NAMES[suit]))
        return {
            "rank": rank,
            "suit": SUIT_SYMBOLS[suit] + _AS_TEXT,
            "colour": "red" if suit in "DH" else "black",
            "label": label,
        }
    symbols = {"red": "♦♥", "black": "♠♣", "": "?"}[suit]
    return {
        "rank": rank,
        "suit": _AS_TEXT.join(symbols) + _AS_TEXT,
        "colour": f"{suit} vague",
        "label": card_text(code),
    }


def card_faces() -> dict[str, dict[str, str]]:
    return {code: card_face(code) for code in CODES.values()}
