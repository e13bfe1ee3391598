"""Finds a name and some cards among words that were not understood, as a start for whoever mends them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from referee import limits
from referee.formats.names import bare
from referee.formats.notation import read_cards
from referee.formats.text import Unreadable, plain
from referee.game.cards import codes

_LONGEST_PLAY, _LOOKED_AT = 14, 60
_A_CARD = re.compile(
    r"[\d♠♣♦♥]|\b[JQKA]{2,}\b|\b[JQK]s?\b|(?i:\b(?:heo|đầm|bồi|già|xì|át|(?:ace|king|queen|jack)s?)\b)"
)
_A_SHAPE = re.compile(r"\b(?:pair|trips?|triple|quad|doi|sam|tu quy|sanh|(?:two|three|four) [a-z]+s)\b")
_A_PASS = re.compile(r"\b(?:[Pp]ass(?:e[sd])?|[Bb]ỏ)\b")
_A_SENDER = re.compile(r"([^\W\d_][^\d:\]\-,.;]*):(?!\d)")
_A_NAME = re.compile(r"\b(?:I\b|[^\W\d_a-z][^\W\d_]+)")


class Spotted(NamedTuple):
    player: str | None
    cards: list[str]
    passes: bool


def cards_in(text: str) -> tuple[list[str], int]:
    """The most cards that some words in a row make, and where those start."""
    words = list(re.finditer(r"[^\s,.!?;:()\"“”]+", text))[:_LOOKED_AT]
    best: tuple[list[str], int] = [], len(text)
    for first, word in enumerate(words):
        for last in words[first : first + _LONGEST_PLAY]:
            written = text[word.start() : last.end()]
            with suppress(Unreadable):
                cards = codes(read_cards(written)) if _A_CARD.search(written) or _A_SHAPE.search(plain(written)) else []
                if (len(cards), len("".join(cards))) > (len(best[0]), len("".join(best[0]))):
                    best = cards, word.start()
    return best


def _last_named(text: str, players: Sequence[str]) -> str | None:
    folded = f" {re.sub(r'[^a-z0-9]+', ' ', plain(text))} "
    at, name = max((folded.rfind(f" {bare(name)} "), name) for name in players) if players else (-1, None)
    return name if at >= 0 else None


def spot(text: str, before: str, players: Sequence[str]) -> Spotted:
    """`before` is what stands ahead of the words on their line, such as a chat's sender."""
    cards, start = cards_in(text)
    stranger = next((found[0] for found in _A_NAME.finditer(text, 0, start) if found[0][0].isupper()), None)
    label = _A_SENDER.search(before[: limits.NAME])
    sender = label and (_last_named(label[1], players) or (label[1].strip() if stranger in (None, "I") else None))
    player = _last_named(text[:start], players) or sender or stranger
    return Spotted(player, cards, not cards and bool(_A_PASS.search(text)))
