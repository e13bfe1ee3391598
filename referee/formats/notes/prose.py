"""Sentences are never read. This only shows their writer how the same thing is written as moves."""

import re

from referee.formats.card_words import is_card_word
from referee.formats.notation import read_cards
from referee.formats.notes import keywords
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.text import Unreadable, plain
from referee.game.cards import codes
from referee.judge.wording.words import cards_text
from referee.language import _

_MOST_WORDS = 60


def _words(span: Span) -> list[str]:
    return re.findall(r"[^\s,.;:!?/]+", span.text[: 20 * _MOST_WORDS])[:_MOST_WORDS]


def is_prose(span: Span) -> bool:
    """Whether there are more strange words than a name, a verb and a slip of the finger would make."""
    strange = [word for word in _words(span) if word.isalpha() and not is_card_word(word)]
    return len(strange) > 4 or (len(strange) > 2 and any(plain(word) in keywords.PROSE for word in strange))


def _is_name(word: str, roster: Roster) -> bool:
    if roster.listed or roster.players.matches(word):
        return bool(roster.players.matches(word))
    return (
        word.istitle()
        and word.isalpha()
        and plain(word) not in keywords.PROSE
        and (word == "An" or not is_card_word(word))
    )


def _did(words: list[str]) -> str | None:
    if any(keywords.PASS.match(plain(word)) for word in words):
        return _("pass")
    try:
        return (
            cards_text(codes(read_cards(" ".join(word for word in words if is_card_word(word) and word != "a"))))
            or None
        )
    except Unreadable:
        return None


def refused(span: Span, roster: Roster) -> Unreadable:
    turns: list[list[str]] = []
    for word in _words(span):
        if _is_name(word, roster) and (roster.listed or word[0].isupper()):
            turns.append([word])
        elif turns:
            turns[-1].append(word)
    moves = [f"{name}: {did}" for name, *rest in turns[:4] if (did := _did(rest))]
    example = " / ".join(moves) or "An: 7 8 9 / Bình: " + _("pass")
    return span.unreadable(
        _("Sentences are not read. Write each move as a name and its cards, as in “{example}”.", example=example)
    )
